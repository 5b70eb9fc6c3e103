// The syntax of `citations.patterns`: a team's own wording, with a slot where the IDs stand.
import { CASE_PREFIX } from '../model/id.ts';

export interface CitationPattern {
  /**
   * `name`: one identifier, such as `TestRequirement_{id}`. `code`: a call, annotation or assignment. `bare`: no words,
   * only marks, as in `- {id}:`.
   */
  kind: 'name' | 'code' | 'phrase' | 'bare' | 'prose';
  /** Global. Its groups are `ids`, `feature` and `margin`, the marks that open a comment's line. */
  expression: RegExp;
}

/** The pattern for IDs that stand anywhere in a test's comment or docstring, among any words. */
export const IN_PROSE = '... {ids}';

/** Why a pattern cannot be used, if it cannot. */
export function patternFault(pattern: string): string | undefined {
  if (pattern === IN_PROSE) return undefined;
  const slots = pattern.match(/\{(?!n\})\w*\}/g) ?? [];
  const unknown = slots.find((slot) => !/^\{(ids?|feature)\}$/.test(slot));
  if (unknown) return `expected {id}, {ids} or {feature} in place of ${unknown}`;
  const features = slots.filter((slot) => slot === '{feature}').length;
  if (slots.length - features !== 1) return 'expected one {id} or {ids}, as in "@covers {ids}"';
  if (features > 1) return 'expected {feature} only once';
  return /^\.{3}|\.{3}.*\.{3}/s.test(pattern) ? 'expected at most one "...", after some text' : undefined;
}

const ALPHANUMERIC = String.raw`[\p{L}\d]`;
const WORD = `${ALPHANUMERIC}{1,100}(?:(?:[-_.~/]|#(?<=/[\\w-]{1,200}#))${ALPHANUMERIC}{1,100}){0,30}(?!${ALPHANUMERIC}|[-.~/]${ALPHANUMERIC})`;
/** Regular expression source for what stands between the ends of a range. */
export const RANGE_MARK = String.raw`(?: ?(?:\.{2,3}|[–…]) ?| (?:through|thru|to|-) )`;
/** The rest of a range. After a space, a whole number with no leading zero starts a remark. */
export const RANGE_END = String.raw`(?:(?<=\d)${RANGE_MARK}(?:[A-Z][A-Z_.-]{0,40}|(?<! )|(?=0|\d+\.\d))\d{1,12}(?:[-.]\d{1,12}){0,7}\b)`;
/** Among other words, only a digit or a joining mark sets an ID apart. */
const ID = String.raw`(?=\p{L}{0,100}(?:\d|[-_.~/]${ALPHANUMERIC}))${WORD}${RANGE_END}?`;
const QUOTE = '["\'`]';
const QUOTED = new RegExp(QUOTE);
/** A space, or the end of a line with the marks that carry a comment on. */
const GAP = String.raw`(?:[ \t]{0,40}\n[ \t/*#!]{0,80}|[ \t]{0,40})`;
/** The criteria of a requirement, as in `REQ-001 #2, #3`, or its revision, as in `REQ-001@r2`. */
export const CRITERIA = String.raw`(?:,? ?#\d{1,3}\b|@[rv]?\d{1,4}\b){1,20}`;
/** A few words in brackets after an ID of a list, as in `REQ-1 (login), REQ-2`. Words that take the claim back end the list. */
export const GLOSS = String.raw` \((?![^()]{0,80}\b(?:no|not|never|todo|tbd|wip|pending|planned|later|untested|see|elsewhere)\b)[^()\n]{1,80}\)`;
/** Regular expression source for a word that makes the IDs beside it a remark, and no claim. */
export const REMARK_WORD = String.raw`not?|never|without|see|cf|related?|relates|similar|like|unlike|notes?|todo|fixme|later|pending|planned|future|missing|gaps?|un(tested|covered|verified|implemented)|block\w*|depend\w*|requires|needs?|assum\w*|given|pre(condition|requisite)s?|setup|skip\w*|ignored?|disabled?|xfail|was|formerly|replac\w*|supersede\w*|removed|deprecated|obsolete|workaround|partial\w*|partly|example|background|context|manual\w*|elsewhere|violat\w*|breaks?|contradicts?|exclud\w*|defer\w*`;
/** Before a colon, a gloss may be a verdict on the claim, as in `REQ-1 (skipped):`. */
const GLOSS_OF_LABEL = String.raw`(?! \([^()]{0,80}\b(?:${REMARK_WORD}|n/a|to do|in part|out of scope|(?:covered|tested) (?:by|in))\b)${GLOSS}`;
/** `TC-4 -> REQ-1` says what a test case proves. Between two requirements, an arrow may mean "became" or "comes before". */
const ARROW = String.raw` (?:->|→) (?<=\b${CASE_PREFIX}[\w.-]{1,40}\x60? \S{1,2} )`;
/** After a mere space, a whole number is likelier to start a remark, as in "1.2 3 retries". */
const SEPARATOR = `\`?(?:${CRITERIA})?(?:${GLOSS}(?=[,;]| [&/+] | and\\s))?(?:__| ?[,;&/+|]${GAP}(?:and )?| and(?=\\s)${GAP}|${ARROW}| (?!\\d+\\b(?![._]\\d)))\`?`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const SKIPPED = `(?:${STRING}|[^()"']){0,300}?`;
const MARGIN = String.raw`(?<margin>(?:^|//|/\*|#(?!\d))[ \t/*#!"'=─━═—–-]{0,80}?)`;
const DECLARING = /^(?:func|def|fn|void|class|mod) +(?=[\w{}]+$)/;

/** With no wording to go by, a word is taken for an ID only if it has a capital before a number or a dashed capital. */
const ID_IN_PROSE = String.raw`(?=[\w.~/-]{0,200}?[A-Z](?:[a-z]{0,30}[-_.]\d|\d|-[A-Z]))\w{1,100}(?:[-.~/]\w{1,100}){0,30}${RANGE_END}?`;
const IDS_IN_PROSE = `\`?(?<ids>${ID_IN_PROSE}(?:${SEPARATOR}${ID_IN_PROSE}){0,200})\`?`;
const PROSE = new RegExp(`(?<!\\w[-.~/]?)${IDS_IN_PROSE}`, 'gu');

const compiled = new Map<string, CitationPattern>([[IN_PROSE, { kind: 'prose', expression: PROSE }]]);

export function compilePattern(pattern: string): CitationPattern {
  const known = compiled.get(pattern) ?? compile(pattern.replace(DECLARING, ''));
  compiled.set(pattern, known);
  return known;
}

function compile(pattern: string): CitationPattern {
  const isName = /^[\w{}]+$/.test(pattern) && !/^\{\w+\}$/.test(pattern);
  const isCode = /\w[([]|\w ?=|\w:? ?["'`]\{/.test(pattern);
  const isBare = !/\p{L}/u.test(pattern.replace(/\{ids?\}/, ''));
  // The call may have more arguments, and the brackets more words.
  const open = pattern.replace(/(?<=\{ids?\}["'`]?)[)\]]+[.;]?$/, '');
  const parts = open.match(/["'`]\{ids?\}["'`]|\{\w+\}|\.{3}|[\p{L}\d_]+|\S/gu) ?? [];
  const spaced = new Set([...open.matchAll(/(\S)\s+(?=(\S))/g)].map(([, left, right]) => `${left}${right}`));
  const source = parts.map((part, index) => {
    const previous = parts[index - 1];
    if (previous === undefined) return sourceOf(part);
    const isJoined = /^[\p{L}\d_}][\p{L}\d_{]$/u.test(`${previous.at(-1)}${part[0]}`);
    const gap = !isJoined ? GAP : spaced.has(`${previous.at(-1)}${part[0]}`) ? `(?=\\s)${GAP}` : '';
    // A named argument need not come first.
    const others = previous === '(' && /^[=:]$/.test(parts[index + 1] ?? '') ? `(?:${SKIPPED},)??` : '';
    const gloss = /^\{ids?\}$/.test(previous) && part === ':' ? `(?:${GLOSS_OF_LABEL})?` : '';
    return others + gloss + gap + sourceOf(part);
  });
  const leadsLine = /^([-*] )?\{/.test(pattern);
  const start = leadsLine ? MARGIN : /^[\p{L}\d_]/u.test(pattern) ? String.raw`(?<![\p{L}\d_])` : '';
  return {
    kind: isName ? 'name' : isCode ? 'code' : isBare ? 'bare' : 'phrase',
    expression: new RegExp(start + source.join(''), 'gimu'),
  };
}

function sourceOf(part: string): string {
  if (part === '...') return SKIPPED;
  if (part === '{n}') return String.raw`\d{1,4}[a-z]?`;
  if (/^[:：]$/.test(part)) return String.raw`(?:\*\*)?[:：](?:\*\*)?`;
  if (part === '{feature}') return String.raw`(?<feature>[\p{L}\d][\p{L}\d_.-]{0,100}?)`;
  if (part === '{id}') return `\`?(?<ids>${ID}(?:__${ID}){0,100})\`?`;
  if (part === '{ids}') return `\`?(?<ids>${ID}(?:${SEPARATOR}${ID}){0,200})\`?`;
  if (part.includes('{id')) {
    const more = part.includes('{ids}')
      ? String.raw`(?:(?:${QUOTE}\s*,\s*${QUOTE}|[,; ]+)${WORD}${RANGE_END}?){0,200}`
      : '';
    return String.raw`[\[\{]?\s*${QUOTE}(?<ids>${WORD}${RANGE_END}?${more})${QUOTE}`;
  }
  return QUOTED.test(part) ? QUOTE : part.replace(/[$()*+./?[\\\]^{|}]/, '\\$&');
}

/** The pattern as a test would write it for one ID. */
export function fillPattern(pattern: string, id: string, feature: string): string {
  const isBare = compilePattern(pattern).kind === 'name' || /\w\(\{id/.test(pattern);
  const spell = (text: string) => (isBare ? text.replace(/\W/g, '_') : text);
  return pattern
    .replace(DECLARING, '')
    .replace(/\{ids?\}/, () => spell(id))
    .replaceAll('{n}', '1')
    .replace('{feature}', () => spell(feature));
}
