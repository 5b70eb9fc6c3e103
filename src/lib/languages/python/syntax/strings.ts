// String literals, and the code in f-strings and t-strings.
import type { Parser, Rule } from './parser.ts';

/** A run of characters that mean nothing special in any string. */
const PLAIN = /[^"'\\{}\n]*/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|\d{1,3}|\r?\n|["'\\abfnrtv]|N\{[\w -]+\})/y;
/** Even in a raw string, a backslash keeps these from ending it. */
const KEPT = /\\(?:["'\\]|\r?\n)/y;
const FORMAT_TEXT = /(?:\\N\{[\w -]+\}|[^{}])*/y;

/** One string, or several side by side. `code` reads what stands between an f-string's braces. */
export function strings(p: Parser, code: Rule): void {
  const mark = p.open();
  string(p, code);
  if (!p.at('string_start')) return;
  while (p.at('string_start')) string(p, code);
  p.close('concatenated_string', mark);
}

function string(p: Parser, code: Rule): void {
  const { text, tree } = p;
  const mark = p.open();
  const opening = text.slice(p.start, p.end);
  const quote = opening.length === 1 ? opening : opening.replace(/^\w+/, '');
  const isRaw = quote !== opening && /r/i.test(opening);
  const holdsCode = quote !== opening && /[ft]/i.test(opening);
  tree.addLeaf('string_start', p.start, p.end);
  let at = content(p, p.end, quote, isRaw, holdsCode);
  while (text.charAt(at) === '{') at = content(p, interpolation(p, at, code), quote, isRaw, holdsCode);
  p.start = at;
  p.end = at + quote.length;
  p.token = 'string_end';
  p.take();
  p.close('string', mark);
}

/** Reads up to the closing quote or to the next piece of code, and returns its offset. */
function content(p: Parser, start: number, quote: string, isRaw: boolean, holdsCode: boolean): number {
  const { text, tree } = p;
  const mark = tree.size;
  let at = p.matchEnd(PLAIN, start);
  for (; !text.startsWith(quote, at); at = p.matchEnd(PLAIN, at)) {
    const character = text.charAt(at);
    if (character === '' || (character === '\n' && quote.length === 1)) p.fail();
    if (character === '\\') {
      const end = p.matchEnd(isRaw ? KEPT : ESCAPE, at);
      if (end && !isRaw) tree.addLeaf('escape_sequence', at, end);
      at = end || at + 1;
    } else if (holdsCode && (character === '{' || character === '}')) {
      if (text.charAt(at + 1) === character) at += 2;
      else if (character === '{') break;
      else p.fail();
    } else at++;
  }
  if (at > start) tree.add('string_content', start, at, mark);
  return at;
}

/** Reads `{value=!r:>{width}}`, and returns the offset after it. */
function interpolation(p: Parser, start: number, code: Rule): number {
  const { text, tree, brackets } = p;
  const mark = tree.size;
  p.end = start;
  p.next();
  p.take();
  code(p);
  p.accept('=');
  if (p.accept('!')) p.expect('identifier');
  p.open();
  let at = p.start;
  // A format is text and not tokens: in `{n:#x}` no comment starts.
  if (text.charAt(at) === ':')
    for (at = p.matchEnd(FORMAT_TEXT, at); text.charAt(at) === '{'; )
      at = p.matchEnd(FORMAT_TEXT, interpolation(p, at, code));
  if (text.charAt(at) !== '}') p.fail();
  tree.addLeaf('}', at, at + 1);
  p.close('interpolation', mark);
  p.brackets = brackets;
  return at + 1;
}
