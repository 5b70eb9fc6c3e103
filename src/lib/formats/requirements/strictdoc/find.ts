import type { Loader } from '../../../core/load/loader.ts';
import { filesMatching, globsFor } from '../../../core/load/survey.ts';

export async function findStrictDocs(loader: Loader, isWanted: (path: string) => boolean): Promise<string[]> {
  const files = await filesMatching(loader, '**/*.sdoc');
  // StrictDoc's own export leaves copies under `output`.
  const own = new Set(files.filter((file) => isWanted(file) && !/(^|\/)output\//.test(file)));
  return globsFor(
    [...own],
    files.filter((file) => !own.has(file)),
  );
}
