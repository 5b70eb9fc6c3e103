// Splits C and C++ into tokens, and notes which of them the preprocessor keeps.
import { and, not, or, type Truth } from '../flow.ts';

/** The lines between two directives of one `#if`, or the whole file. */
export interface Branch {
  isCompiled: Truth;
  /** The directive that opens it. */
  directive?: string;
}

export interface Token {
  kind: 'word' | 'string' | 'mark' | 'comment' | 'directive';
  text: string;
  start: number;
  line: number;
  branch: Branch;
}

export interface Source {
  /** Without comments and directives. */
  code: Token[];
  /** Comments and directives. */
  asides: Token[];
  /** What each macro of the file is replaced with, once for each definition. */
  macros: Map<string, string[]>;
}

const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const LINE_COMMENT = String.raw`//(?:\\\n|.)*`;
const QUOTED = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'(?:\\.|[^'\\\n]){1,12}'`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<end>[^\s()\\]{0,16})\([^]*?(?:\)\k<end>"|$)`;
const TOKEN = new RegExp(
  [
    `(?<comment>${BLOCK_COMMENT}|${LINE_COMMENT})`,
    String.raw`(?<directive>#(?:${BLOCK_COMMENT}|${QUOTED}|\\\n|(?!//).)*)`,
    `(?<string>${RAW_STRING}|${QUOTED})`,
    String.raw`(?<word>\d(?:'?\w)*|[\w$\u00c0-\uffff]+)`,
    String.raw`::|\S`,
  ].join('|'),
  'g',
);
const KINDS = ['word', 'string', 'comment', 'directive'] as const;
/** Each kind of bracket has its own weight, so that `) {` does not look as if it left the depth alone. */
const DEPTHS: Record<string, number> = { '(': 1, ')': -1, '[': 1e3, ']': -1e3, '{': 1e6, '}': -1e6 };

/** An open `#if`. */
interface Choice {
  outer: Branch;
  /** Whether one of its branches so far is compiled. */
  isTaken: Truth;
  /** Where its current branch starts in the code, and the depth of brackets there. */
  start: number;
  depth: number;
  /** One of its branches has opened or closed a bracket for the code after it. */
  hasShiftedDepth: boolean;
}

export function tokenize(text: string): Source {
  const source: Source = { code: [], asides: [], macros: new Map() };
  const { code, asides, macros } = source;
  const choices: Choice[] = [];
  let branch: Branch = { isCompiled: true };
  let [line, lineEnd, depth] = [0, -1, 0];

  /** Branches may each open the same function. Brackets pair up only if just one of those is kept. */
  function closeBranch(choice: Choice): void {
    if (depth === choice.depth) return;
    if (choice.hasShiftedDepth || branch.isCompiled === false) {
      code.length = choice.start;
      depth = choice.depth;
    } else choice.hasShiftedDepth = true;
  }

  function obey(directive: string, end: number): void {
    const [, keyword = '', rest = ''] = /^#\s*(\w*)\s*(.*)/s.exec(directive.replace(/\\\n|\/\*.*?\*\//gs, ' ')) ?? [];
    const [, name, replacement = ''] = (keyword === 'define' && /^(\w+)(.*)/s.exec(rest)) || [];
    if (name && branch.isCompiled !== false)
      macros.set(name, [...(macros.get(name) ?? []), replacement.trim()].slice(-8));
    if (!/^(if|el(if|se)|endif)/.test(keyword)) return;
    if (keyword.startsWith('if'))
      choices.push({ outer: branch, isTaken: false, start: code.length, depth, hasShiftedDepth: false });
    const choice = choices.at(-1);
    if (!choice) return;
    closeBranch(choice);
    if (keyword === 'endif') {
      branch = choice.outer;
      choices.pop();
      return;
    }
    const isGuard =
      keyword === 'ifndef' && /^\s*#\s*define\s+(\w+)/.exec(text.slice(end, end + 500))?.[1] === rest.trim();
    const holds = keyword === 'else' || isGuard || (keyword.endsWith('if') ? truthOf(rest.trim()) : undefined);
    const own = and(holds, not(choice.isTaken));
    branch = own
      ? choice.outer
      : { isCompiled: and(choice.outer.isCompiled, own), directive: `#${keyword} ${rest}`.trim() };
    Object.assign(choice, { isTaken: or(choice.isTaken, holds), start: code.length, depth });
  }

  for (const { 0: written, index: start, groups = {} } of text.matchAll(TOKEN)) {
    for (; lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1) >>> 0;
    const kind = KINDS.find((each) => groups[each] !== undefined) ?? 'mark';
    (kind === 'comment' || kind === 'directive' ? asides : code).push({ kind, text: written, start, line, branch });
    if (kind === 'directive') obey(written, start + written.length);
    else if (kind === 'mark') depth += DEPTHS[written] ?? 0;
  }
  return source;
}

/** A build may define any macro, so only literals decide: `0`, `(false)`, `0 && X` or `1 || X`. */
function truthOf(condition: string): Truth {
  const [, literal, operator] = /^\(?\s*(\d+|true|false)\s*\)?\s*(?:$|(&&(?!.*\|\|)|\|\|))/.exec(condition) ?? [];
  if (!literal) return undefined;
  const holds = !/^(0+|false)$/.test(literal);
  return !operator || holds === (operator === '||') ? holds : undefined;
}
