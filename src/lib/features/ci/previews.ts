import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { encodePath } from '../../core/util/paths.ts';
import { plural } from '../../core/util/text.ts';

/**
 * Replaces each page of a preview that says the same as the main site's with a redirect to that. The pages at the top
 * stay, so the reader of a preview keeps its dashboard and lists.
 */
export function sharePages(preview: string, main: string): void {
  for (const page of globSync('*/**/*.html', { cwd: preview })) {
    const [ours, theirs] = [join(preview, page), join(main, page)];
    const content = contentOf(ours);
    if (content === undefined || !existsSync(theirs) || content !== contentOf(theirs)) continue;
    const address = '../'.repeat(page.split('/').length) + encodePath(page);
    writeFileSync(
      ours,
      '<!DOCTYPE html><meta name="robots" content="noindex"><title>Unchanged</title>' +
        `<script>location.replace("${address}"+location.search+location.hash)</script>` +
        `<a href="${address}">This page is unchanged.</a>\n`,
    );
  }
}

/** What differs between two builds of the same spec, and so is no reason to keep a page. */
const INCIDENTAL = [
  /<p class="stamp">.*?<\/p>/gs,
  /<div class="banner">.*?<\/div>/gs,
  /<h2 id="history">.*?(?=<h2|<\/main>)/gs,
  // The commit in a link to source, and how long a test took.
  /(?<=\/blob\/)[0-9a-f]{40,}/g,
  /<span>(&lt;)?[\d.]+ m?s<\/span>/g,
];

function contentOf(page: string): string | undefined {
  const main = /<main\b.*<\/main>/s.exec(readFileSync(page, 'utf8'))?.[0];
  return main && INCIDENTAL.reduce((text, pattern) => text.replace(pattern, ''), main);
}

export interface Limits {
  /** The host's limit on the whole site, in megabytes. */
  maxSize: number;
  /** How long a preview outlives its last update. */
  keepDays: number;
}

interface Preview {
  number: number;
  published: number;
  bytes: number;
}

const MEGABYTE = 1e6;
const DAY = 86_400_000;
/** The share of the limit from which each update warns. */
const NEARLY_FULL = 0.8;

/** Chooses the previews to remove: those that have expired, then the oldest until the site's `total` bytes fit. */
export function fitPreviews(previews: Preview[], total: number, { maxSize, keepDays }: Limits, now: number) {
  const limit = maxSize * MEGABYTE;
  const mainBytes = previews.reduce((rest, { bytes }) => rest - bytes, total);
  const removed: number[] = [];
  const notes: string[] = [];
  // One that could never fit goes first, or it would push out all the others on its way.
  const isTooLarge = ({ bytes }: Preview) => mainBytes + bytes > limit;
  const inOrder = previews.toSorted((a, b) => +isTooLarge(b) - +isTooLarge(a) || a.published - b.published);
  let left = total;
  for (const { number, published, bytes } of inOrder) {
    const isExpired = now - published > keepDays * DAY;
    if (!isExpired && left <= limit) continue;
    const reason = isExpired ? `had no update for ${plural(keepDays, 'day')}` : `did not fit in ${maxSize} MB`;
    notes.push(`The preview pr-${number} ${reason}, and was removed.`);
    removed.push(number);
    left -= bytes;
  }
  const taken = `The site takes ${Math.ceil(left / MEGABYTE)} MB, and the host allows ${maxSize} MB.`;
  if (left > limit) notes.push(`${taken} It has no previews left to remove, so the host may refuse it.`);
  else if (left > limit * NEARLY_FULL) notes.push(`${taken} At the limit, the oldest previews will be removed.`);
  return { removed, notes };
}
