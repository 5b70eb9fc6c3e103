// Respells a file so that the grammar can parse it whatever its macros are. Every offset stays as it was.
import { blank } from '../syntax.ts';
import type { Call, Definition, Outline } from './outline.ts';
import type { Token } from './tokens.ts';

/** A definition that the tree must have, with the token at which it starts there. */
export interface Kept {
  definition: Definition;
  first: Token;
}

const STATEMENT_START = /^([;{})]|else)$/;
const CONTROL = /^(if|for|while|switch|catch|constexpr)$/;

/**
 * Only comments, suites and the `kept` functions remain. Each head becomes `_()`, and any other line a lone `;`, which
 * keeps a comment from the test below that line. Of a `flattened` body, only comments and strings remain.
 */
export function skeletonOf(text: string, outline: Outline, asides: Token[], kept: Kept[], flattened: Set<Definition>) {
  const { code } = outline;
  const spellings = new Map<Token, string>();
  const keep = (token: Token | undefined) => token && spellings.set(token, token.text);
  const respell = ({ open, close }: Call, first: Token, word: string) => {
    spellings.set(first, word);
    keep(open);
    keep(close);
  };
  for (const { suite, close } of outline.containers) {
    if (suite && keep(code[close])) spellings.set(suite.name, '{');
  }
  for (const { definition, first } of kept) {
    const { calls, open, close } = definition;
    const own = calls.at(-1) as Call;
    const { branch } = code[open] as Token;
    for (let index = open; code[index] && (code[index] as Token).start >= first.start; index--)
      spellings.set(code[index] as Token, '');
    respell(own, first, '_');
    for (let index = open; index <= close; index++) {
      const token = code[index] as Token;
      const isOptional = token.branch !== branch;
      // A `return` that only some builds have does not end the test.
      const isDropped = isOptional && (token.branch.isCompiled === false || token.text === 'return');
      const isFlattened = flattened.has(definition) && token.kind !== 'string' && token.text !== ';';
      spellings.set(token, isDropped || isFlattened ? '' : token.text);
      const block = isDropped || isFlattened ? undefined : macroWithBlockAt(index, outline);
      if (!block) continue;
      // `SECTION("a") { … }` and `FOR_EACH(a, b) { … }` read as `if (_) { … }`.
      for (const each of code.slice(index, block.end)) spellings.set(each, '');
      respell(block.call, token, 'if');
      spellings.set(code[index + 2] as Token, '_');
      index = block.end;
    }
    keep(code[open]);
    keep(code[close]);
  }

  const pieces: string[] = [];
  let [end, line, next] = [0, 0, 0];
  for (const token of [...code, ...asides].sort((a, b) => a.start - b.start)) {
    while ((code[kept[next]?.definition.close ?? -1]?.start ?? token.start) < token.start) next++;
    const around = (kept[next]?.first.start ?? token.start) < token.start ? kept[next]?.first : undefined;
    const isHidden = around && around.branch !== token.branch && token.branch.isCompiled === false;
    const filler = around || token.line === line ? '' : ';';
    const spelling = token.kind === 'comment' && !isHidden ? token.text : (spellings.get(token) ?? filler);
    if (!spelling) continue;
    pieces.push(blank(text.slice(end, token.start)), spelling);
    end = token.start + spelling.length;
    if (token.kind !== 'comment') line = token.line;
  }
  return pieces.join('') + blank(text.slice(end));
}

function macroWithBlockAt(index: number, outline: Outline): { call: Call; end: number } | undefined {
  const { code } = outline;
  const [name, end] = [code[index]?.text ?? '', outline.partnerOf(index + 1) ?? index];
  if (end < index + 3 || code[end + 1]?.text !== '{' || name.length < 2 || CONTROL.test(name)) return undefined;
  const call = STATEMENT_START.test(code[index - 1]?.text ?? '') ? outline.callAt(index) : undefined;
  return call && { call, end };
}
