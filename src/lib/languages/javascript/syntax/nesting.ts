// The parser recurses in native code, where running out of stack kills the process and cannot be caught.
import type { ParserOptions } from 'oxc-parser';
import { crashes } from '../../../core/load/crash-trial.ts';

/** The parser takes up to 2 KB of stack for a level, and a worker thread has 4 MB. */
const SAFE_LEVELS = 1000;

/** Whether parsing the text would overflow the stack. Only the rare file that might is put to a trial. */
export function overflowsParser(text: string, options: ParserOptions): boolean {
  return text.length > SAFE_LEVELS && !isShallow(text) && crashes('oxc-parser', 'parseSync', ['', text, options]);
}

const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|[\w$]+|\S/g;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]|\$(?!\{))*(?:`|\$\{)?/y;
const REGEX = /(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,1000}\]){1,1000}\//y;
/** What a regular expression may follow, and a division may not. */
const BEFORE_REGEX = /^(?:[(,=:[!&|?;{>]|return)$/;
const CLOSERS = new Map(['()', '[]', '{}'].map(([opener = '', closer = '']) => [opener, closer]));

/**
 * Each level of nesting takes a token, and none outlasts its bracket. A comma or a semicolon ends the rest, but for
 * those of `else` and `<`. So this counts the tokens that may still be open, and says no if it loses its place.
 */
export function isShallow(text: string): boolean {
  const outer: { closer: string; levels: number; lasting: number }[] = [];
  let [levels, lasting, previous] = [0, 0, ';'];
  /** Passes over what a sticky pattern matches at the place reached. */
  const skip = (pattern: RegExp) => {
    pattern.lastIndex = TOKEN.lastIndex;
    if (pattern.test(text)) TOKEN.lastIndex = pattern.lastIndex;
  };
  const open = (closer: string) => {
    outer.push({ closer, levels, lasting });
    lasting = levels;
  };
  const readTemplate = () => {
    skip(TEMPLATE_TEXT);
    if (text[TOKEN.lastIndex - 1] === '{') open('`');
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const token = match[0];
    if (token.length > 1 && token[0] === '/') continue;
    if (++levels > SAFE_LEVELS) return false;
    if (token === ',' || token === ';') levels = lasting;
    else if (token === 'else' || token === '<') lasting++;
    else if (token === '`') readTemplate();
    else if (token === '/' && BEFORE_REGEX.test(previous)) skip(REGEX);
    else if (token === '(' || token === '[' || token === '{') open(CLOSERS.get(token) ?? '');
    else if (token === ')' || token === ']' || token === '}') {
      const bracket = outer.pop();
      if (bracket?.closer === '`' && token === '}') {
        ({ levels, lasting } = bracket);
        readTemplate();
      } else if (bracket?.closer === token) ({ levels, lasting } = bracket);
      else return false;
    }
    previous = token;
  }
  return outer.length === 0;
}
