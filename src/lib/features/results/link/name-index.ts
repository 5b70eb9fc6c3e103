import { WILDCARD } from '../../../core/language.ts';
import { append } from '../../../core/util/collections.ts';

/** With wildcards counted as letters, so that a word that touches one is seen to be incomplete. */
const WORD = new RegExp(String.raw`[\p{L}\d${WILDCARD}]+`, 'gu');

interface Pattern<Item> {
  parts: string[];
  /** How many characters it spells out. */
  weight: number;
  /** A wildcard between two words may stand for nothing, which leaves one space. */
  mayBeEmpty: boolean;
  item: Item;
  /** When it was added. */
  order: number;
}

/** Finds items by a key, which may hold wildcards. */
export class NameIndex<Item> {
  private readonly exact = new Map<string, Item[]>();
  /** Each under the rarest word that it spells out, if it has one, so that a name is tried against few of them. */
  private readonly patterns = new Map<string, Pattern<Item>[]>();
  private count = 0;

  add(key: string, item: Item, mayBeEmpty = false): void {
    if (!key.includes(WILDCARD)) {
      if (this.exact.get(key)?.at(-1) !== item) append(this.exact, key, item);
      return;
    }
    const parts = ` ${key} `.split(WILDCARD);
    const uses = (word: string) => this.patterns.get(word)?.length ?? 0;
    const words = key.match(WORD)?.filter((word) => !word.includes(WILDCARD)) ?? [];
    const [rarest = ''] = words.sort((a, b) => uses(a) - uses(b));
    const weight = parts.join('').trim().length;
    append(this.patterns, rarest, { parts, weight, mayBeEmpty, item, order: this.count++ });
  }

  named(key: string): Item[] {
    return this.exact.get(key) ?? [];
  }

  /** The items whose patterns fit one of the keys and spell out the most, which must be at least `least` characters. */
  fitting(keys: string[], least = 0): Item[] {
    if (this.patterns.size === 0) return [];
    const best = new Set<Item>();
    let most = least;
    for (const key of keys) {
      const near = [...new Set(key.match(WORD)), ''].flatMap((word) => this.patterns.get(word) ?? []);
      const fitted = near.filter((pattern) => fits(` ${key} `, pattern)).sort((a, b) => a.order - b.order);
      for (const { weight, item } of fitted) {
        if (weight < most) continue;
        if (weight > most) best.clear();
        most = weight;
        best.add(item);
      }
    }
    return [...best];
  }
}

/**
 * The key and the pattern each come between spaces, so that a wildcard at either end is between two spaces too.
 * A regular expression would backtrack over titles with many placeholders.
 */
function fits(key: string, { parts, mayBeEmpty }: Pattern<unknown>): boolean {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (!key.startsWith(first) || !key.endsWith(last)) return false;
  let position = first.length;
  const earliest = (part: string) => position - Number(mayBeEmpty && key[position - 1] === ' ' && part[0] === ' ');
  for (const part of parts.slice(1, -1)) {
    const start = key.indexOf(part, earliest(part));
    if (start < 0) return false;
    position = start + part.length;
  }
  return earliest(last) <= key.length - last.length;
}
