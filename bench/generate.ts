import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeCorpus } from './inputs/corpus.ts';
import type { Style } from './inputs/projects.ts';

/** Writes a project of `size` requirements in one style. The same arguments give the same bytes. */
export function generate(folder: string, style: Style, size: number, seed?: number): string {
  for (const [path, text] of Object.entries(style(makeCorpus(size, seed)))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
