// The one grammar for an ID at the start of a heading, list item, paragraph or cell. It says how the ID is written.
// A reader decides whether that declares a requirement, and the raw scan whether one went unread.
import { familyOf, isId, isNamedId } from '../model/id.ts';
import { collapseSpace } from '../util/text.ts';

export interface Lead {
  id: string;
  /** The ID has no number, as in `REQ-LOGIN`. */
  named: boolean;
  /** It matched one of the team's own patterns. */
  custom?: true;
  /** The marks before the ID, such as `✅ **`, less any bullet, check box or anchor. */
  opening: string;
  bold: boolean;
  struck: boolean;
  /** Where the ID links to, if it is a link. */
  link?: string;
  /** The words in the same bold as the ID. */
  title: string;
  /** What stands in brackets between the ID and its separator: `high` in `REQ-1 (high): …`. */
  remark?: string;
  /** The colon, dash or full stop after the ID. */
  separator?: string;
  /** The Markdown after all of these. */
  rest: string;
}

const BLOCK_MARKS = /(?:\s*(?:#{1,6}|[-*+]|\d{1,9}[.)]|\[[^\d\]\n]\]|`\[[^\d\]\n]\]`)\s){0,4}\s*/;
const ANCHOR = /(?:<(?:a|span) (?:id|name)=[^<>]{1,200}>(?:<\/(?:a|span)>)?|\{#[\w.-]{1,200}\})\s*/;
/** Tags, emoji by name, the number or letter of a section, a ticked box, the word "Requirement", and any other mark. */
const OPENING =
  /(?:<\/?[a-z][^<>]{0,300}>|:[a-z_]{1,30}:|\d[\d.]{0,12}\)? |[a-z][.)] |\[[xX]\](?= )|Requirement:?(?=[ *])|[^\p{L}\d\n]){0,80}/u;
const BEFORE_WORD = new RegExp(`^${BLOCK_MARKS.source}(?:${ANCHOR.source})?(${OPENING.source})`, 'u');
/** An ID after one of these is quoted, or starts a numbered point of an argument, or is the value of a label. */
const MENTIONING = /["“'](?![^<>]*>)|<(?!\/?[a-z][^<>]*>)|\) |Requirement:?\*/;
/** In `002 §FR-1`, the ID is of the spec with that number. */
export const OF_OTHER_SPEC = /^0\d+ §/;
/** Regular expression source for one word that may be an ID. It takes in other alphabets, so that `AC-Б1` is reported. */
export const WORD = String.raw`[A-Za-z][A-Za-z\d]*(?:\\?[-_.~][A-Za-z\d\u0391-\u052f]+){0,20}`;
const FIRST_WORD = new RegExp(`^${WORD}`);
/** Word processors turn the hyphen of `REQ-7` into a dash. After the number, a dash is a separator. */
const DASHED_PREFIX = /^[A-Z]{1,20}(?:[-‐-―−][A-Z]{1,20}){0,7}[-‐-―−](?=\d)/;
const CLOSING =
  /^(?:\]\([^()\s]{0,500}(?: "[^"]{0,200}")?\)|\]\[[^[\]]{1,200}\](?!\()|<\/[a-z]+>|\\?\]|[*_~`)】]){0,12}/;
const REMARK = /^ {0,20}(?:[(（]([^()（）\n]{1,80})[)）]|\{([^{}\n]{1,80})\}|\[([^[\]\n]{1,80})\](?!\())/;
const SEPARATOR = /^\s*([:：–—―→]|[-‐−]{1,2}(?=\s)|(?<=^)\.(?=\s|$))(?:(?:[*_]{1,3}|<\/[a-z]+>)(?=\s|$))?/;
/** It also stands between the IDs of a list, so unlike a separator it is no sign that wording follows. */
const MIDDLE_DOT = /^\s*[·•]\s+/;
/** The second ID of `**REQ-1** through **REQ-5**` or `**REQ-1**, **REQ-2**`. */
const NEXT_IN_BOLD = /^(?: (?:to|through|thru|and) |, ?| ?[–/] ?)\*\*([^*]{1,60})\*\*/;
const COLON_OR_DASH = /^\s*([:：–—]|-(?=\s))|([:：])\s*$/;

/** The first word of a block, between the marks before it and the rest. */
export function startOf(markdown: string): { opening: string; before: string; word: string; rest: string } {
  const marks = BEFORE_WORD.exec(markdown) as RegExpExecArray;
  const text = markdown.slice(marks[0].length);
  const dashed = DASHED_PREFIX.exec(text)?.[0];
  const start = dashed ? dashed.replace(/[^A-Z]/g, '-') + text.slice(dashed.length, 400) : text.slice(0, 400);
  const word = FIRST_WORD.exec(start)?.[0] ?? '';
  const plain = word.includes('\\') ? word.replaceAll('\\', '') : word;
  return { opening: marks[1] as string, before: marks[0], word: plain, rest: text.slice(word.length) };
}

/** The lead of a block's Markdown, with or without its `#`, bullet or check box. */
export function leadOf(markdown: string, patterns: readonly string[] = []): Lead | undefined {
  return customLead(markdown, patterns) ?? usualLead(markdown);
}

function usualLead(markdown: string): Lead | undefined {
  const { opening, word: id, rest } = startOf(markdown);
  if (!/[-\d]/.test(id) || MENTIONING.test(opening) || OF_OTHER_SPEC.test(opening)) return undefined;
  const named = !isId(id);
  if (named && !isNamedId(id)) return undefined;
  const closing = CLOSING.exec(rest)?.[0] ?? '';
  const after = rest.slice(closing.length);
  const strong = /\*\*|__/.exec(opening)?.[0];
  const bold = strong !== undefined || /<(b|strong)>/.test(opening);
  const end = strong && !closing.includes(strong) ? after.slice(0, 302).indexOf(strong) : -1;
  const tail = end < 0 ? plainTail(after, bold) : boldTail(after.slice(0, end), after.slice(end + 2));
  if (!tail || endsRange(tail.title, id) || endsRange(NEXT_IN_BOLD.exec(after)?.[1] ?? '', id)) return undefined;
  const struck = /~~|<(del|s|strike)>/.test(opening);
  const link = /\][([]([^\s)\]]*)/.exec(closing)?.[1] ?? /href=["']?([^"' >]*)/.exec(opening)?.[1];
  const { title, remark, separator } = tail;
  return { id, named, opening, bold, struck, link, title, remark, separator, rest: tail.rest };
}

/** In `**REQ-001 to REQ-009**: Login`, what looks like a title makes the ID one of several. */
function endsRange(title: string, id: string): boolean {
  const last = title.replace(/^(to|through|thru|and) /, '');
  return isId(last) && familyOf(last) === familyOf(id);
}

type Tail = Pick<Lead, 'title' | 'remark' | 'separator' | 'rest'>;

/** What follows an ID whose marks are closed. After a bold ID, a remark is the start of the wording. */
function plainTail(after: string, isBold: boolean): Tail | undefined {
  const [bracketed = '', ...remarks] = (!isBold && REMARK.exec(after)) || [];
  const [marks = '', separator] = SEPARATOR.exec(after.slice(bracketed.length)) ?? [];
  const rest = after.slice(bracketed.length + marks.length);
  // `REQ-1's` and `REQ-1, REQ-2` are words of a sentence.
  if (!separator && !isBold && /^[^\s\p{sc=Han}]/u.test(rest)) return undefined;
  return { title: '', remark: remarks.find(Boolean), separator, rest: (isBold ? withoutDot(rest) : rest).trimStart() };
}

/** What follows an ID, less the dot in `REQ-1 · Title`. */
export function withoutDot(text: string): string {
  return text.replace(MIDDLE_DOT, '');
}

/** `**ID: Title** text`, where `inside` is the rest of the bold. */
function boldTail(inside: string, outside: string): Tail | undefined {
  if (/^[^\s:：.–—（]/.test(inside)) return undefined;
  const [marks = '', following] = /^(?:~~)?\s*([:：–—]|-\s)?\s*/.exec(outside) ?? [];
  const [, leading, trailing] = COLON_OR_DASH.exec(inside) ?? [];
  const separator = leading ?? following?.trim() ?? trailing;
  // `**FR-011 simplifies** to…` is a sentence about the ID.
  if (!separator && /^ [a-z]/.test(inside)) return undefined;
  const rest = withoutDot(outside.slice(marks.length));
  const title = collapseSpace(withoutDot(inside))
    .replace(/^[:：.–—\s-]+|[:：.\s[]+$/g, '')
    .replace(/^[(（](.*)[)）]$/, '$1');
  return {
    title,
    separator,
    // `**ID: [** text **]**` puts the wording in bold brackets.
    rest: inside.trimEnd().endsWith('[') ? rest.replace(/\*\* ?\] ?\*\*/, '').trimEnd() : rest,
  };
}

const compiled = new Map<string, RegExp>();

/** A pattern is plain text, in which `{id}` stands for one word and a space for any white space. */
function expressionFor(pattern: string): RegExp {
  const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+');
  const source = pattern.split('{id}').map(literal).join('([\\p{L}\\d]+(?:[-_.~][\\p{L}\\d]+){0,40})');
  const expression = compiled.get(pattern) ?? new RegExp(source, 'uy');
  compiled.set(pattern, expression);
  return expression;
}

/** The lead of a block that starts with one of the team's own patterns. */
export function customLead(markdown: string, patterns: readonly string[]): Lead | undefined {
  if (patterns.length === 0) return undefined;
  const { opening, before } = startOf(markdown);
  const written = markdown.slice(before.length - opening.length);
  for (const pattern of patterns) {
    const expression = expressionFor(pattern);
    // The pattern may itself start with some of the marks, as `[[{id}]]` does.
    for (let start = 0; start <= opening.length; start++) {
      expression.lastIndex = start;
      const [matched = '', id] = expression.exec(written) ?? [];
      // With only punctuation around it, as in `{id}:`, a plain word would make `Note:` a requirement.
      if (
        id === undefined ||
        !/[-_.\d]|\p{L}/u.test(matched.replace(id, id.replace(/\p{L}/gu, '')).replace(/[.-]$/, ''))
      )
        continue;
      if (MENTIONING.test(opening.slice(0, start))) break;
      const rest = written
        .slice(start + matched.length)
        .replace(CLOSING, '')
        .replace(SEPARATOR, '')
        .trimStart();
      const struck = opening.includes('~~');
      return { id, named: !isId(id), custom: true, opening, bold: false, struck, title: '', separator: ':', rest };
    }
  }
  return undefined;
}

const AFTER_TITLE = /^(.{1,300}?\S)\s*(?:(?<!\])[([{]#?([^\s()[\]{}]{3,200})[)\]}]|\s[-–—]\s(\S{3,200}))$/;

/** The ID that ends a title, as in `Backups run nightly (REQ-011)`. The title is plain text. */
export function idAfterTitle(text: string): { id: string; title: string } | undefined {
  const [, title = '', bracketed, dashed] = AFTER_TITLE.exec(text) ?? [];
  const id = loneId(bracketed ?? dashed ?? '');
  return id === undefined ? undefined : { id, title };
}

/** The ID, if the text holds nothing else but marks and a remark: `REQ-011 (new)`, `✅ **REQ-011**`. */
export function loneId(text: string): string | undefined {
  const lead = leadOf(text);
  return lead && !/[\p{L}\d]/u.test(lead.title + lead.rest) ? lead.id : undefined;
}

const FIELD = /^[\s>*_+-]{0,12}([^:：*\n]{2,40}?)[*_]{0,2} ?[:：](.{1,300})$/;
/** A field in brackets, which other tags may follow: `**[ID: REQ-1] [Parent: SYS-1]**`. */
const TAG = /^[\s*_+-]{0,12}\[([^[\]\n]{1,300})\](?![([])(?:[\s*_]{1,6}\[[^[\]\n]{1,300}\]){0,20}[\s*_]*$/;
/** Regular expression source for the label of an ID, in lower case. */
export const ID_LABEL = String.raw`(?:(?:req(?:uirement)?\.?|use[ _-]?case|(?:user[ _-]?)?story)[ _-]?)?(?:u?id|identifier)`;
const WHOLE_LABEL = new RegExp(`^${ID_LABEL}$`);

const END_OF_LABEL = /[:：](?<=id(?:entifier)?[*_]{0,2} ?.)/i;

/** A quick test, for one line or many, that nearly all text without an ID field fails. */
export function mayHoldIdField(text: string, labels: readonly string[] = []): boolean {
  return labels.length > 0 || END_OF_LABEL.test(text);
}

/** The ID in a line such as `**ID**: REQ-012`. `labels` are more names for the field. */
export function idField(line: string, labels: readonly string[] = []): string | undefined {
  if (!mayHoldIdField(line, labels)) return undefined;
  const [, written, value = ''] = FIELD.exec(TAG.exec(line)?.[1] ?? line) ?? [];
  const label = written?.toLowerCase();
  if (label === undefined || !(WHOLE_LABEL.test(label) || labels.some((own) => own.toLowerCase() === label)))
    return undefined;
  return loneId(value.replace(/["']/g, ''));
}

/** Three words, or a run of a script that is written without spaces. */
const SENTENCE = /\p{L}\S* +[^\s|]+ +\S*\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u;

/** Whether the text after an ID starts with enough words to be its wording. */
export function isSentence(text: string): boolean {
  return SENTENCE.test(text.slice(0, 400).replaceAll('\n', ' '));
}

const REFERENCE_TITLE =
  /^[^\p{L}]{0,12}(change ?log|(change|document|revision|version) history|revisions|release notes|(table of )?contents|references|see also|related( \p{L}+)?|depends on)[^\p{L}]{0,4}$/iu;

/** Whether a heading or label introduces a list of IDs that are declared elsewhere, as "Changelog" does. */
export function isReferenceTitle(text: string): boolean {
  return REFERENCE_TITLE.test(text);
}
