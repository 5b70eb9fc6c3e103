import { createHash } from 'node:crypto';
import picomatch from 'picomatch';
import { LIMITS } from '../model/config.ts';
import type { Revision } from '../model/revision.ts';

/** A folder that a glob may have matches in, and that cannot be opened. */
export interface ClosedFolder {
  path: string;
  /** Words that follow the folder's name. */
  fault: string;
  /** What to do about it, where that is not to make it readable. */
  remedy?: string;
  /** It is a link, which may stand for a file as well. */
  isLink?: boolean;
  /** Only a wildcard reaches it, and git tracks no match in it. It may be a database volume, say. */
  isUntracked?: boolean;
}

/** The files of a project: the working tree, or one git commit. Paths are relative to the root, with forward slashes. */
export interface Repository {
  /** The root folder on disk. A commit has none, and so has no reports. */
  readonly directory?: string;
  revision(): Promise<Revision>;
  /** The files that a glob matches, in any order. `onClosed` hears of each folder that may hide more. */
  glob(pattern: string, onClosed?: (folder: ClosedFolder) => void): Promise<string[]>;
  /** Whether the path is a file inside the root. Where the disk will not say, it is, and `read` gives the failure. */
  has(path: string): boolean;
  /** The git blob hash, where it is known without reading the file. */
  blobHash?(path: string): string | undefined;
  /** The bytes of each file, in order, or why they cannot be had, as words that follow the file's name. */
  read(paths: readonly string[]): Promise<(Uint8Array | Error)[]>;
}

export function tooLarge(): Error {
  return new Error(`is larger than the limit of ${LIMITS.fileBytes / 1024 / 1024} MB`);
}

/** Git knows no empty folder, so a folder exists when some file lies below it. */
export async function hasFileOrFolder(repository: Repository, path: string): Promise<boolean> {
  if (path === '' || path === '.' || repository.has(path)) return true;
  const escaped = path.replace(/\/$/, '').replace(/[()[\]{}*?!+@|]/g, '\\$&');
  const closed: ClosedFolder[] = [];
  for (const below of ['*', '.*', '**'])
    if ((await repository.glob(`${escaped}/${below}`, (folder) => closed.push(folder))).length > 0) return true;
  return closed.length > 0;
}

/** Wildcards skip dot files and `node_modules`, unless the pattern names them. */
export function globMatcher(pattern: string): (path: string) => boolean {
  const expression = picomatch.makeRe(pattern);
  const mayMatch = nameMatcher(pattern);
  const namesModules = pattern.includes('node_modules');
  // A name with brackets or the like in it also matches itself.
  return (path) =>
    path !== '' &&
    (path === pattern || (mayMatch(path) && expression.test(path))) &&
    (namesModules || !/(^|\/)node_modules\//.test(path));
}

/** `**` and then a last part of only letters, stars and lists, such as `*.test.{js,ts}`. */
const ANY_FOLDER_THEN_NAME = /^[^|()[\]!\\"]*\*\*\/((?!.*\*\*)(?:[\w.*-]|\{[\w.*,-]+\})+)$/;

/** Rules out most files by name alone, which takes a tenth of the time that `**` takes to go through a path. */
function nameMatcher(pattern: string): (path: string) => boolean {
  const name = ANY_FOLDER_THEN_NAME.exec(pattern)?.[1];
  if (name === undefined) return () => true;
  const expression = picomatch.makeRe(name, { dot: true, fastpaths: false });
  return (path) => expression.test(path.slice(path.lastIndexOf('/') + 1));
}

/** The folder below which all of a pattern's matches lie, and how many levels down they can be. */
export function globReach(pattern: string): { base: string; depth: number } {
  const { base, glob, isGlob } = picomatch.scan(pattern, { unescape: true });
  if (!isGlob) return { base, depth: 0 };
  return { base, depth: glob.includes('**') ? Number.POSITIVE_INFINITY : glob.split('/').length };
}

/**
 * Whether a pattern spells out the name of a folder, or of one around it: `tests/**` does for `tests/unit`, and not for
 * `pgdata`. Of a folder that cannot be opened, that is the only sign that the pattern means its files.
 */
export function namesFolder(pattern: string, folder: string): boolean {
  const names = pattern.split(/[/{},]/);
  return folder.split('/').some((name) => names.includes(name));
}

/** `{docs,spec}/adr/**` has the name of `tests/spec`, and yet matches nothing in it. */
function canReach(pattern: string, folder: string): boolean {
  const names = folder.split('/');
  // From a `**`, or a list that has a slash in it, the parts no longer line up with the names.
  const parts = pattern.replace(/[^/]*(\*\*|[{(][^})]*\/).*/, '').split(/\/+/);
  return parts.slice(0, -1).every((part, at) => at >= names.length || globMatcher(part)(names[at] as string));
}

/** Whether a pattern starts inside a folder, or names it and reaches into it. */
export function looksInside(pattern: string, folder: string): boolean {
  const { base, depth } = globReach(pattern);
  if (`${base}/`.startsWith(`${folder}/`)) return true;
  const below = base ? folder.slice(base.length + 1) : folder;
  const isWithinReach = folder.startsWith(base && `${base}/`) && below.split('/').length < depth;
  return isWithinReach && namesFolder(pattern, folder) && canReach(pattern, folder);
}

/** A submodule that is not checked out, as a pattern that looks inside it meets it. */
export function absentSubmodule(path: string, pattern: string): ClosedFolder {
  return {
    path,
    fault: 'is a submodule that is not checked out',
    remedy: 'Run `git submodule update --init`',
    isUntracked: !`${globReach(pattern).base}/`.startsWith(`${path}/`),
  };
}

/** The hash that git gives a file. Its header holds the size, so the content is read twice. */
export function blobHash(algorithm: string, content: () => Iterable<Uint8Array>): string {
  let size = 0;
  for (const chunk of content()) size += chunk.length;
  const hash = createHash(algorithm).update(`blob ${size}\0`);
  for (const chunk of content()) hash.update(chunk);
  return hash.digest('hex');
}
