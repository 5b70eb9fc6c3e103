import { posix } from 'node:path';
import type { SourceText } from '../read/reader.ts';
import { globMatcher } from '../repository/repository.ts';
import { groupBy } from '../util/collections.ts';
import type { Loader } from './loader.ts';

/** One setting that `init` writes. With `isOffered` it is left as a comment, and the remark is printed too. */
export interface Proposal {
  key: string;
  value: string | number | boolean | string[] | object[] | Record<string, unknown>;
  remark: string;
  isOffered?: boolean;
  /** The setting names something to trace, so the project needs no example. */
  isTraced?: boolean;
  /** The feature's own files, which would otherwise be taken for requirements. */
  ownFiles?: string[];
}

export const NOT_OURS = '!**/{fixtures,__fixtures__,testdata,vendor,site-packages,templates,src/test/resources}/**';

/** A setting that is left as a comment. */
export function offer(key: string, value: Proposal['value'], remark: string): Proposal {
  return { key, value, remark, isOffered: true };
}

export function filesMatching(loader: Loader, ...patterns: string[]): Promise<string[]> {
  return loader.select({ setting: 'init', patterns: undefined, defaults: [...patterns, NOT_OURS] });
}

export async function textsMatching(loader: Loader, ...patterns: string[]): Promise<SourceText[]> {
  return loader.texts(await filesMatching(loader, ...patterns));
}

export async function codeTexts(
  loader: Loader,
  registry: { languageOf(file: string): unknown },
): Promise<SourceText[]> {
  return loader.texts((await filesMatching(loader, '**/*')).filter((file) => registry.languageOf(file)));
}

/** Tests' inputs and examples. Under `docs`, a `test` folder holds test specs. */
const SAMPLE = /^(?!(docs?|specs?|requirements|reqs)\/)(.*\/)?(tests?|examples?|samples?)\//i;

export function isSample(path: string): boolean {
  return SAMPLE.test(path);
}

/** A path as a glob that matches only itself. */
export function literal(path: string): string {
  return path.replace(/[()[\]{}*?!]/g, '[$&]').replaceAll('[!]', '?');
}

/** The distinct values, commonest first. */
export function commonestFirst(values: string[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

/**
 * Globs for the chosen files, wide enough that new files are found too. A wildcard is used where it takes in few of the
 * files that were passed over, and those are then left out by name.
 */
export function globsFor(chosen: string[], passedOver: string[]): string[] {
  const folders = groupBy(chosen, (file) => `${literal(posix.dirname(file))}/*${posix.extname(file)}`);
  const matching = (glob: string, files: string[]) => files.filter(globMatcher(glob));
  const samples = [...folders.values()].map(([file = '']) => file);
  const span = (glob: string) => matching(glob, samples).length;
  const widened = (own: string) =>
    widerGlobs(own)
      .filter((glob) => span(glob) >= 3 && matching(glob, passedOver).length < span(glob) / 3)
      .sort((a, b) => span(b) - span(a))[0];
  const globs: string[] = [];
  const covered = new Set<string>();
  for (const [own, files] of folders) {
    if (files.every((file) => covered.has(file))) continue;
    const isAtRoot = own.startsWith('./');
    const wider = isAtRoot ? undefined : widened(own);
    const glob = wider ?? (isAtRoot || matching(own, passedOver).length >= files.length ? undefined : own);
    globs.push(...(glob ? [glob] : files.map(literal)));
    if (glob) for (const file of matching(glob, chosen)) covered.add(file);
  }
  const leftOut = new Set(globs.filter((glob) => glob.includes('*')).flatMap((glob) => matching(glob, passedOver)));
  return [...globs, ...[...leftOut].map((file) => `!${literal(file)}`)];
}

/** For the files in `a/b`: those below `a/b`, those below `a`, and those in any folder named `b`. */
function widerGlobs(glob: string): string[] {
  const folders = glob.split('/');
  const name = folders.pop();
  const below = folders.map((_, depth) => `${folders.slice(0, depth + 1).join('/')}/**/${name}`).reverse();
  return folders.some((folder) => folder.startsWith('.')) ? below : [...below, `**/${folders.at(-1)}/${name}`];
}
