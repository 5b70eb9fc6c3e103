import { distance } from 'fastest-levenshtein';

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** "a, b and c", or "a, b, c and 4 more" past the limit. With a `total`, the items need only reach the limit. */
export function inWords(items: readonly string[], limit = 5, conjunction = 'and', total = items.length): string {
  const shown = total > limit ? [...items.slice(0, limit), `${total - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** The candidate that a typo most likely meant, if any is near enough to suggest. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  maxEdits = Math.max(2, Math.floor(word.length / 3)),
): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let limit = maxEdits;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits > limit) continue;
    best = candidate;
    limit = edits - 1;
  }
  return best;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A name less its letter case, spacing and code marks. Its punctuation stays, since `C#` is not `C++`. */
export function foldName(name: string): string {
  return collapseSpace(name.normalize('NFC').replaceAll('`', '')).toLowerCase();
}

/** `Task Counting (default)` is `task-counting-default`. */
export function slugOf(name: string): string {
  const lower = name.normalize('NFC').toLowerCase();
  const words = lower.match(/[\p{L}\p{M}\d]+/gu) ?? ['unnamed'];
  return words.join('-').slice(0, 100).replace(/-$/, '');
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A plain copy. A slice keeps alive the whole text that it was cut from, and a joined string keeps all its parts. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
