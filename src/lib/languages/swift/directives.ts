// Swift's `#if`. The grammar does not nest code inside it, and cannot read it in every place, so it is read by line.
import { and, type Constants, not, or, type Truth } from '../flow.ts';
import type { Node } from '../syntax.ts';

const DIRECTIVE = /^[ \t]*#(if|elseif|else|endif)\b(.*)/gm;

/** Says of any code in the file whether it is compiled. */
export function readDirectives(root: Node, text: string): Required<Pick<Constants, 'isCompiled' | 'truthOf'>> {
  const regions: { start: number; isCompiled: Truth }[] = [];
  const open: { outer: Truth; isTaken: Truth }[] = [];
  let isCompiled: Truth = true;
  for (const { 0: line, 1: word, 2: rest = '', index } of text.matchAll(DIRECTIVE)) {
    const start = index + line.indexOf('#');
    if (/str_|comment/.test(root.descendantForIndex(start, start + 1)?.type ?? '')) continue;
    if (word === 'if') open.push({ outer: isCompiled, isTaken: false });
    const block = word === 'endif' ? open.pop() : open.at(-1);
    if (!block) continue;
    const holds = word === 'else' || truthOf(rest.replace(/\/[/*].*/, ''));
    isCompiled = word === 'endif' ? block.outer : and(block.outer, and(not(block.isTaken), holds));
    block.isTaken = or(block.isTaken, holds);
    regions.push({ start, isCompiled });
  }
  return {
    truthOf: () => undefined,
    isCompiled: ({ startIndex }) =>
      (regions.findLast(({ start }) => start < startIndex) ?? { isCompiled: true }).isCompiled,
  };
}

const LITERALS = new Map([
  ['true', true],
  ['!false', true],
  ['false', false],
  ['!true', false],
]);

/** A condition with a group in parentheses is left unknown. */
function truthOf(condition: string): Truth {
  const plain = condition.replace(/\s/g, '').replace(/(?<=\w)\([^()]*\)/g, '');
  if (plain.includes('(')) return undefined;
  const all = (terms: string) =>
    terms
      .split('&&')
      .map((term): Truth => LITERALS.get(term))
      .reduce(and);
  return plain.split('||').map(all).reduce(or);
}
