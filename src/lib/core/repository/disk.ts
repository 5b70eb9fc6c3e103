import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type GlobOptions, globSync } from 'tinyglobby';
import { UsageError } from '../model/diagnostic.ts';

/** The disk's codes for a path at which nothing can be. Any other failure leaves open what is there. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];

/** A failure of the disk, as words that follow the name of the file or folder. */
export class OpenError extends Error {
  /** The folder above the path that cannot be opened, where that is the cause. */
  folder?: string;

  constructor(cause: unknown) {
    super(`cannot be opened (${(cause as NodeJS.ErrnoException).code})`, { cause });
  }
}

/** What a call to the disk gives: its result, undefined if nothing is at the path, or the failure. */
export function tryDisk<Result>(call: () => Result): Result | OpenError | undefined {
  try {
    return call();
  } catch (error) {
    return ABSENT.includes((error as NodeJS.ErrnoException).code ?? '') ? undefined : new OpenError(error);
  }
}

/** Undefined for anything but a file. Reading a pipe would never end. */
export function readIfFile(path: string): Buffer | OpenError | undefined {
  return tryDisk(() => (statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined));
}

/** Globs with no regard to git. The library passes over what it cannot open, so `failures` lists that, by full path. */
export function globDisk(pattern: string, options: GlobOptions): { files: string[]; failures: Map<string, OpenError> } {
  const failures = new Map<string, OpenError>();
  const recording =
    (call: (path: string, ...rest: never[]) => unknown) =>
    (path: string, ...rest: never[]) => {
      const result = tryDisk(() => call(path, ...rest));
      if (result instanceof OpenError) failures.set(path, result);
      if (result === undefined || result instanceof OpenError) throw new Error(`${path} is passed over`);
      return result;
    };
  const fs = {
    readdirSync: recording(readdirSync),
    realpathSync: recording(realpathSync),
    statSync: recording(statSync),
  } as GlobOptions['fs'];
  return { files: globSync(pattern, { ...options, fs }), failures };
}

/** A file's text as it is on disk. Edits are written in UTF-8, which would ruin a file in any other encoding. */
export function readForEditing(root: string, file: string): string {
  const bytes = readFileSync(join(root, file));
  if (!isUtf8(bytes)) throw new UsageError(`${file} cannot be edited, because it is not in UTF-8. Save it as UTF-8.`);
  return bytes.toString();
}

/** Readers see the old file or the new one, never a part. A link and the file's mode are kept. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${randomUUID()}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(temporary, data);
    if (exists) chmodSync(temporary, statSync(target).mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Whether `writeAtomically` gives a name like this to the new version of a file, before it takes the file's place. */
export function isTemporaryOf(file: string, name: string): boolean {
  return name.startsWith(file) && /^\.[\da-f-]{36}\.tmp$/.test(name.slice(file.length));
}
