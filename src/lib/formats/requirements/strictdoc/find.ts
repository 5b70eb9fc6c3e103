import type { Loader } from '../../../core/load/loader.ts';
import { filesMatching, globsFor } from '../../../core/load/survey.ts';

/** Tests' inputs, examples, and the copies that StrictDoc's own export leaves. Under `docs`, a `test` folder holds test specs. */
const NOT_THE_SPEC = /^(?!(docs?|specs?|requirements|reqs)\/)(.*\/)?(tests?|examples?|samples?|output)\//i;

export async function findStrictDocs(loader: Loader): Promise<string[]> {
  const files = await filesMatching(loader, '**/*.sdoc');
  const isSpec = (file: string) => !NOT_THE_SPEC.test(file);
  return globsFor(
    files.filter(isSpec),
    files.filter((file) => !isSpec(file)),
  );
}
