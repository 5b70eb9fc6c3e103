import { normalisePath } from '../util/paths.ts';

/** An area is a folder, a file, a family, or an ID with its parts. The root is `.`. */
export function normaliseArea(area: string): string {
  return normalisePath(area).replace(/\/+$/, '') || '.';
}

/** Whether a requirement, or anything else that has a file, lies in the area. */
export function isInArea(
  { file, id, family }: { file: string; id?: string; family?: string },
  written: string,
): boolean {
  const area = normaliseArea(written);
  const isUnder = (name: string, separator: string) => (name + separator).startsWith(area + separator);
  if (area === '.' || area === family || isUnder(file, '/')) return true;
  return id !== undefined && (isUnder(id, '/') || isUnder(id, '.'));
}
