// Reads code word by word, and stops at the first word that may reach the project. For most tests that is the first line.
import type { Idioms } from './idioms.ts';

/** Where code that touches none of the project first does each thing, as offsets. */
export interface InertCode {
  asserts?: number;
  logs?: number;
  returns?: number;
}

const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:[!?](?![=.?]))?`;
const END_OF_ARGUMENT = /\s*[,)]/y;
const INITIALISER = /(?:\[\])? =(?!=)/y;
const CALL = /\(/y;
const SEPARATOR = /\??\.|::|->/;
/** An error may be the project's, so any other member of it may run the project's code, or be missing. */
const ERROR_MEMBER = /^((get)?message|printStackTrace)$/i;
/** A comment that a type checker acts on. */
const TYPE_DIRECTIVE = /@ts-|\$Expect|type: *ignore/;
/** `${name}`, `#{name}`, `{name}`, `\(name)` or `$name`. */
const INTERPOLATED_NAME = /[$#]?\{(\w+)\}|\\\((\w+)\)|\$(\w+)(?![\w[-])/g;

const tokenPatterns = new WeakMap<Idioms, RegExp>();

/** Its groups are a comment, a string, a member and a name. It matches nothing that it does not understand. */
function tokenPatternOf(idioms: Idioms): RegExp {
  const known = tokenPatterns.get(idioms);
  if (known) return known;
  const comment = idioms.hasHashComments ? '#.*' : String.raw`//.*|/\*[^]*?\*/`;
  const quoted = (quote: string) => String.raw`${quote}(?:[^${quote}\\\n]|\\.)*${quote}`;
  const single = idioms.hasCharacters ? String.raw`'(?:[^'\\]|\\.)'` : `'''[^]*?'''|${quoted("'")}`;
  const string = String.raw`(?:[fFrb]{1,2}|\$)?(?:"""[^]*?"""|${quoted('"')}|${single})|\x60[^\x60\\]*\x60`;
  const number = String.raw`(?:0x[\da-fA-F]+|\d+(?:_\d+)*(?:\.\d+)?[LlFfUuMm]?)(?!\w)`;
  // A slash with no digit before it and no space after it may open a regular expression, and `&:name` calls a method.
  const operator = String.raw`\.{2,3}|/ |(?<=\d)/|&(?!:)|[-+*%=<>!|^~?:;,()[\]{}]`;
  const other = String.raw`\s+|${number}|${idioms.hasSymbols ? String.raw`(?<=[\s([]):\w+|` : ''}${operator}`;
  const pattern = new RegExp(String.raw`(${comment})|(${string})|(?:\.|->)(${NAME})|(#?${NAME})|${other}`, 'y');
  tokenPatterns.set(idioms, pattern);
  return pattern;
}

/** Undefined if the code may touch the project. It has `parameters` and caught `errors` from the start. */
export function readInertCode(
  text: string,
  idioms: Idioms,
  { parameters, errors }: Record<'parameters' | 'errors', string[]>,
  isRedefined: (name: string) => boolean,
): InertCode | undefined {
  const pattern = tokenPatternOf(idioms);
  /** Each with the depth of the brackets that it is known in. */
  const locals = new Map([...parameters, ...errors].map((name) => [name, 0]));
  const keys = new Set<string>();
  const found: InertCode = {};
  const known: string[] = [];
  /** A new variable is not yet in scope in its own statement: `x := x` reads another. */
  let declared: [name: string, depth: number][] = [];
  let depth = 0;
  let previous = '';
  let hasCondition = false;
  const isMember = (name: string) => {
    if (keys.has(name) || idioms.members?.test(name)) return true;
    known.push(name);
    return idioms.methods?.test(name);
  };
  const isLocal = (name = '') => locals.has(name) || locals.has(`$${name}`);

  for (let start = 0; start < text.length; start = pattern.lastIndex) {
    pattern.lastIndex = start;
    const [token, comment, string, member, name] = pattern.exec(text) ?? [];
    if (!token || (comment && TYPE_DIRECTIVE.test(comment))) return undefined;
    if (member && !member.split(SEPARATOR).every(isMember)) return undefined;
    if (string) {
      const rest = string.replace(INTERPOLATED_NAME, (all, a, b, c) => (isLocal(a ?? b ?? c) ? '' : all));
      if (idioms.interpolates?.test(rest)) return undefined;
    }
    if (name) {
      const [root = '', ...members] = name.split(SEPARATOR);
      const isBefore = (next: RegExp | undefined) => {
        if (!next || members.length > 0) return false;
        next.lastIndex = pattern.lastIndex;
        return next.test(text);
      };
      if (/^[({,]$/.test(previous) && isBefore(idioms.key)) keys.add(name);
      else if (locals.has(root)) {
        const isPlain = errors.includes(root) ? (each: string) => ERROR_MEMBER.test(each) : isMember;
        if (!members.every(isPlain)) return undefined;
      } else if (isBefore(idioms.assignment)) declared.push([name, depth]);
      else if (isBefore(idioms.parameter)) locals.set(name, isBefore(END_OF_ARGUMENT) ? depth - 1 : depth);
      else {
        const role =
          previous === ':' && isBefore(INITIALISER) && idioms.types?.test(name)
            ? 'inert'
            : roleOf(name, idioms, hasCondition);
        // `EXPECT_EQ(INFO, 1)` reads a constant that has a logger's name.
        if (role === 'logs' && isBefore(END_OF_ARGUMENT)) return undefined;
        if (role) known.push(name);
        else if (members.length === 0 && idioms.declarers?.test(previous) && !isBefore(CALL))
          declared.push([name, depth]);
        else return undefined;
        if (role && role !== 'inert') found[role] ??= start;
        hasCondition ||= name === 'if';
      }
    }
    if (declared.length > 0 && (token === ';' || (token.includes('\n') && previous !== '='))) {
      for (const each of declared) locals.set(...each);
      declared = [];
    }
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) {
      depth--;
      declared = declared.filter(([, at]) => at <= depth || token === ')');
      for (const [each, at] of locals) if (at > Math.max(depth, 0)) locals.delete(each);
    }
    if (!comment && token.trim()) previous = token;
  }
  return known.some(isRedefined) ? undefined : found;
}

function roleOf(name: string, idioms: Idioms, hasCondition: boolean): keyof InertCode | 'inert' | undefined {
  const { asserts, fails, logs, inert, builtins, declarers } = idioms;
  if (asserts.test(name) || (hasCondition && fails?.test(name))) return 'asserts';
  if (logs.test(name)) return 'logs';
  if (name === 'return') return 'returns';
  return /^(if|else)$/.test(name) || inert.test(name) || builtins?.test(name) || declarers?.test(name)
    ? 'inert'
    : undefined;
}
