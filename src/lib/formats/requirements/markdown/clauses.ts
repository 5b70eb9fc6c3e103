import type { List } from 'mdast';
import { sourceOf } from '../../../core/read/markdown.ts';

const LETTERED = /\n[ \t]*\(?([a-z])[.)] /g;

/** The clauses that Markdown takes for prose: a line that starts `A.`, and a list that goes on at `4.` with no blank line. */
export function clausesInProse(paragraph: string): string[] {
  return paragraph.match(/^(?:[A-Z](?=\. )|\d{1,3}(?=[.)] ))/gm) ?? [];
}

/** The numbers by which the items of a numbered list can be cited: `2`, `2.1` for a nested item, `2a` for a lettered line. */
export function clausesOf(list: List, text: string): string[] {
  if (!list.ordered) return [];
  let number = 0;
  return list.children.flatMap((item) => {
    const source = sourceOf(text, item).trimStart();
    const typed = Number.parseInt(source, 10);
    // The number that is typed is the one that tests cite, but a `1.` after others counts on.
    number = typed === 1 ? number + 1 : typed;
    const nested = item.children.flatMap((block) => (block.type === 'list' ? clausesOf(block, text) : []));
    const letters = [...source.matchAll(LETTERED)].map(([, letter]) => `${number}${letter}`);
    return [String(number), ...nested.map((clause) => `${number}.${clause}`), ...letters];
  });
}
