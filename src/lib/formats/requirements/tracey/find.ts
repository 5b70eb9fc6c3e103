import { posix } from 'node:path';
import type { Loader } from '../../../core/load/loader.ts';
import { filesMatching, textsMatching } from '../../../core/load/survey.ts';
import { isMarkdownFile } from '../../../core/read/reader.ts';
import { isOutsideRoot } from '../../../core/util/paths.ts';

/** The Markdown that tracey's own config includes. In each syntax that it has had, a key is followed by its globs. */
export async function findTraceySpecs(loader: Loader): Promise<string[]> {
  const globs = new Set<string>();
  for (const { text } of await textsMatching(loader, '.config/tracey/config.{styx,yaml,kdl}')) {
    let key = '';
    for (const word of text.replace(/(?:^|\s)(?:\/\/|#).*/g, ' ').match(/(?:\{[^\s{}]+\}|[^\s"'(){}[\],:])+/g) ?? []) {
      if (/^[a-z_]+$/.test(word)) key = word;
      const glob = posix.normalize(word.endsWith('*') ? word.replace(/\*\*$/, '**/*').concat('.md') : word);
      const isSpec = /^(include|rules_glob)$/.test(key) && isMarkdownFile(glob) && !isOutsideRoot(glob);
      if (isSpec && (await filesMatching(loader, glob)).length > 0) globs.add(glob);
    }
  }
  return [...globs];
}
