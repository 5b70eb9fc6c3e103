import { posix } from 'node:path';

/** A path as written in a document, in the form that the repository uses. */
export function normalisePath(path: string): string {
  return path
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '');
}

/** A path from any machine, with forward slashes and no scheme or drive. */
export function plainPath(written: string): string {
  const path = written.startsWith('file://') ? written.slice('file://'.length).replaceAll('%20', ' ') : written;
  return posix.normalize(
    path
      .trim()
      .replaceAll('\\', '/')
      .replace(/^\/?[A-Za-z]:\//, '/'),
  );
}

/** From the file's own folder up to the root, which is empty. */
export function foldersAbove(file: string): string[] {
  const names = file.split('/');
  return names.map((_, index) => names.slice(0, -1 - index).join('/'));
}

/** The file of this name in the folder of `file`, or in the nearest folder above it. */
export function nearestFile(file: string, name: string, files: { has(path: string): boolean }): string | undefined {
  return foldersAbove(file)
    .map((folder) => posix.join(folder, name))
    .find((path) => files.has(path));
}

export function isOutsideRoot(path: string): boolean {
  return /^(\/|\.\.\/|[a-z]:)/i.test(path);
}

export function isSameOrEndsWith(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}

export function encodePath(path: string): string {
  return path.replace(/[^\w./-]+/g, percentEncoded);
}

/** Half of a surrogate pair, which YAML can spell, would make `encodeURIComponent` throw. */
export function percentEncoded(text: string): string {
  return encodeURIComponent(text.replace(/\p{Cs}/gu, '\uFFFD'));
}

/** Text that is no valid encoding, such as `100%`, stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The path from the root that a relative link in `file` leads to. Empty for a link with no path, such as `#top`. */
export function linkedPath(url: string, file: string): string {
  const path = percentDecoded(url.trim().replace(/[?#].*/s, ''));
  return path && posix.join(path.startsWith('/') ? '.' : posix.dirname(file), path);
}

/** The names that Windows keeps for devices, with any extension. */
export const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** Whether the file's name starts with the whole ID, as `UC-7-pay.md` does with `UC-7`. */
export function isNamedFor(file: string, id: string): boolean {
  const name = file.slice(file.lastIndexOf('/') + 1).toLowerCase();
  return name.startsWith(id.toLowerCase()) && /^[-_. ]\D/.test(name.slice(id.length));
}
