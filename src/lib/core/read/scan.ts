// Finds the IDs in a requirements file from its raw text. No parser is used, so broken markup cannot hide one.
import type { DeclarationSettings } from '../model/config.ts';
import { ANY_ID_PATTERN, isId } from '../model/id.ts';
import { customLead, ID_LABEL, idAfterTitle, idField, isSentence, OF_OTHER_SPEC, startOf, WORD } from './leads.ts';
import { isMarkdownFile, type SourceText } from './reader.ts';

/** A word that may be an ID, where it first leads a block or else where it is first named, and wherever it is lost. */
export interface WrittenId {
  id: string;
  line: number;
  /** Present where it leads a heading, item, row, paragraph or field. */
  lead?: Lead;
  /** As in a `Declaration`. */
  part?: string;
}

export interface Lead {
  /** It is set off from its wording, by a colon, a dash, emphasis or a cell of its own. */
  isLabel?: true;
  /** It is written in one of the team's own patterns, so it is meant as a requirement whatever its shape. */
  isCustom?: true;
  /** It has a form that declares, which markup or an open quote may hide. A declaration elsewhere does not excuse it. */
  isLost?: true;
  /** What follows it. An `obligation` is a sentence with "must" or "shall". */
  wording?: 'sentence' | 'obligation';
  /** The first line of the table that it leads a row of. */
  table?: number;
  /** Markup that makes Markdown take the line for code or HTML, or a row for prose. */
  hiddenBy?: { markup: 'fence' | 'comment' | 'html' | 'header'; line: number };
  /** The first word of a heading that has no ID of its own, as `Scenario: Locked` has none. `id` is the heading. For `r[auth.login]` it is `r[]`. */
  keyword?: string;
}

/** What surrounds a line of Markdown: an example, a closed comment, or markup that swallows it by mistake. */
type Context = 'example' | 'comment' | Lead['hiddenBy'];

/** A quick test that most lines of prose fail. It seeks a digit or a mark, which are rare, and looks back for the letter. */
const MAY_HOLD_ID =
  /[-_.#\d](?:(?<=[A-Za-z][^\sA-Za-z\d]{0,2}\d)|(?<=[A-Za-z][-_.])[A-Z]|(?<=[A-Z][-_.])[a-z]|(?<=#) +(?:Requirement|Scenario))/;
/** A key of YAML or JSON, which may follow others on its line. */
const ID_KEY = new RegExp(`(?:^|[,{])[^\\p{L},{]{0,40}${ID_LABEL}[*"' ]{0,3}[:=][^\\p{L}\\d]{0,8}(${WORD})`, 'iu');
const ID_CELL = new RegExp(`^[^\\p{L}\\d]{0,12}(${WORD})(?:[^\\p{L}\\d]{0,12}$|[^\\p{L}\\d]{1,4}\\()`, 'u');
/** A cell and then words. A sentence inside a quoted cell has a space after its comma. */
const SHEET_ROW = /^[\w.-]+[,;\t]"?\p{L}+ /u;
const KEYWORD_HEADING = /^[\s>]*#+ +((Requirement|Scenario)(?: \d| ?:).*)/;
/** A line that holds only a tracey marker, well formed or not. */
const MARKER_LINE = /^(?:> ?)?(([a-z\d]{1,20})\[[^[\]]{1,300}\])\s*$/;
/** After `/`, `#` or a hyphen, an ID is part of a path, a link or another project's name for it. */
const MENTION = new RegExp(`(?<![\\w/#.~-])(?=[A-Z])${ANY_ID_PATTERN}(?![A-Za-z\\d]|[-_.][A-Za-z]|_\\d)`, 'g');
const RANGE = /\b([A-Z][A-Z_-]{0,40})\d[\d.]{0,12}[*`]*(?: ?(?:[-–—…]|\.\.+|to|through) ?[*`]*\1|[–…]|\.\.+)\d[\d.]*/g;
const GONE = '(?:retired|withdrawn|removed|deleted|dropped|superseded|replaced|obsolete|reserved)';
const SAID_TO_BE_GONE = new RegExp(
  `^[*\`\\] ]*(?:~~|\\(${GONE}|(?:(?:is|was|has been|now) )+${GONE}|(?:folded|merged) into )`,
);
/** What follows an ID that a sentence is about, as in `REQ-1 is met by…`. */
const SUBJECT_OF_SENTENCE = /^[*`\]]*(?:,? (?:is|are|was|were|has|have|and|or) |, and$|['’]s )/;
/** What follows a team's own mark in `NEW **REQ-1**: …` or `[D] **REQ-1:** …`. */
const AFTER_MARK = new RegExp(String.raw`^[\])\x60]{0,2} ?\*\*(${WORD})(?:\*\*)?:(.*)`);
const NO_PROMISES = /^#+ [\d. ]*(?:assumptions|open (?:items|issues|questions|points))\W*$/i;
const BLOCK_TAG = /<(?:tr|li|p|h\d|dt|div|br|summary)\b[^<>]*>/i;
/** A lead stands near the start of its block. Looking no further keeps the time linear. */
const LEAD_LENGTH = 400;

export function scanIds(
  { file, text }: SourceText,
  own: DeclarationSettings = { patterns: [], columns: {} },
): WrittenId[] {
  const lines = text.split('\n');
  const syntax = isMarkdownFile(file) ? 'markdown' : /\.[ct]sv$/i.test(file) ? 'sheet' : 'other';
  const contexts = syntax === 'markdown' ? contextsOf(lines) : [];
  const found = new Map<string, WrittenId>();
  let table: number | undefined;
  let isHeadless = false;
  /** An ID has led the HTML row that is open, whose cells may each have a line. */
  let isRowLed = false;
  /** The last heading is one such as "Open items", whose rows may borrow the prefix of the requirements. */
  let promisesNothing = false;

  for (let index = 0; index < lines.length; index++) {
    const written = lines[index] as string;
    const context = contexts[index];
    if (written === '') table = undefined;
    if (written === '' || context === 'example') continue;
    const line = index + 1;
    if (written[0] === '#') promisesNothing = NO_PROMISES.test(written);
    const isRow =
      syntax !== 'sheet' &&
      (/^[\s>]{0,40}\|/.test(written) || (written.includes('<') && /<\/?t[rdh]\b/i.test(written)));
    const isCell = isRow && /^\s*<t[dh]\b/i.test(written);
    if (!isCell) isRowLed = false;
    if (isRow && !table) isHeadless = syntax === 'markdown' && lacksHeader(written, lines[line] ?? '');
    table = isRow ? (table ?? line) : undefined;
    const marker = syntax === 'markdown' && context !== 'comment' && MARKER_LINE.exec(written);
    if (marker) {
      const lead = { keyword: `${marker[2]}[]`, ...(typeof context === 'object' && { hiddenBy: context }) };
      found.set(`${line}`, { id: marker[1] as string, line, lead });
      continue;
    }
    if (syntax !== 'sheet' && own.patterns.length === 0 && !MAY_HOLD_ID.test(written)) continue;
    const plain = withPlainIds(written);
    const isComment = context === 'comment' || (syntax === 'other' && /^\s*#/.test(written));
    const blocks = isComment || isRowLed ? [] : plain.includes('<') ? plain.split(BLOCK_TAG) : [plain];
    for (const [at, block] of blocks.entries()) {
      const startsBlock = at > 0 || (syntax === 'markdown' && !/^[^#<`~]*?\p{L}/u.test(lines[index - 1] ?? ''));
      const [id, lead] = leadOf(block, { syntax, startsBlock, isRow, next: lines[index + 1] ?? '' }, own) ?? [];
      if (!id || !lead || (promisesNothing && isRow && lead.wording !== 'obligation')) continue;
      if (table && lead.wording !== 'obligation' && namesTest(id, plain, lines[table - 1] ?? '')) continue;
      if (table) lead.table = table;
      isRowLed = isCell;
      if (typeof context === 'object' && !(isCell && context.markup === 'html')) lead.hiddenBy = context;
      else if (table && isHeadless) lead.hiddenBy = { markup: 'header', line: table };
      if (syntax === 'sheet' ? SHEET_ROW.test(plain) : isLost(lead, written)) lead.isLost = true;
      // Headings such as `Scenario: Locked` repeat, and each is a requirement of its own.
      const key = lead.keyword || (lead.isLost && found.get(id)?.lead) ? `${line}` : id;
      if (!found.get(key)?.lead) found.set(key, { id, line, lead });
    }
    if (!/[A-Z][-_.]?\d/.test(plain)) continue;
    // `matchAll` would copy the expression for each line.
    for (let match = MENTION.exec(plain); match; match = MENTION.exec(plain)) {
      const id = match[0];
      if (!found.has(id) && !isSaidToBeGone(plain, MENTION.lastIndex)) found.set(id, { id, line });
    }
  }
  return [...found.values()];
}

/** HTML is meant to hold HTML, and a row that promises nothing may only refer to a requirement. */
function isLost({ hiddenBy, isLabel, table, wording }: Lead, written: string): boolean {
  if (!hiddenBy || !isLabel) return false;
  if (hiddenBy.markup === 'html' && !/^\s*(?:#+ |[-*+] |\*\*|\|)/.test(written)) return false;
  return !table || wording === 'obligation';
}

/** Rows of pipes make a table only if the second is a rule with as many cells as the first. */
function lacksHeader(first: string, second: string): boolean {
  const widthOf = (row: string) => row.trimEnd().split(/(?<!\\)\|(?!$)/).length;
  return /^[\s>]*\|/.test(first) && !(/^[\s>|:-]+$/.test(second) && widthOf(first) === widthOf(second));
}

/** The line less its ranges, whose ends need not exist, and with `REQ\-1` and `REQ–1` spelled `REQ-1`. */
function withPlainIds(line: string): string {
  if (!/\d/.test(line)) return line;
  return line
    .replace(/\\(?=[-_.*[\]])|[\u00ad\u200b-\u200d\u2060]/g, '')
    .replace(/[\u2010-\u2015\u2212](?<=[A-Z].)(?=\d)/g, '-')
    .replace(RANGE, ' range');
}

function isSaidToBeGone(text: string, end: number): boolean {
  return SAID_TO_BE_GONE.test(text.slice(end, end + 40));
}

interface Position {
  syntax: 'markdown' | 'sheet' | 'other';
  /** False where the text may only continue the sentence on the line above. */
  startsBlock: boolean;
  isRow: boolean;
  next: string;
}

/** Under a header such as `Test ID`, `REQ_CART_001` is the name of a test. */
function namesTest(id: string, row: string, header: string): boolean {
  const column = row.split('|').findIndex((cell) => cell.includes(id));
  return /^\W*test (id|case|name)s?\b/i.test(header.slice(0, LEAD_LENGTH).split('|')[column] ?? '');
}

function leadOf(
  block: string,
  { syntax, startsBlock, isRow, next }: Position,
  own: DeclarationSettings,
): [id: string, lead: Lead] | undefined {
  const text = withoutTags(block.trimStart().slice(0, LEAD_LENGTH));
  const custom = syntax === 'markdown' && !isRow ? customLead(text, own.patterns) : undefined;
  if (custom) return custom.struck ? undefined : [custom.id, { isLabel: true, isCustom: true }];
  if (isRow || syntax === 'sheet') {
    const cells = text.split(isRow ? '|' : /[,;\t|]/).filter((cell) => cell.trim() !== '');
    const id = idAmong(cells, syntax);
    // Each cell of an HTML row may have a line of its own.
    if (id) return [id, { isLabel: true, wording: wordingOf(cells.length > 1 ? text : withoutTags(next)) }];
  }
  const { opening, before, word: first, rest } = startOf(text);
  if (OF_OTHER_SPEC.test(opening)) return undefined;
  if (mayBeId(first)) {
    if (isSaidToBeGone(rest, 0) || (SUBJECT_OF_SENTENCE.test(rest) && !before.includes('#'))) return undefined;
    const isLabel =
      /^(?:(?:\*+|__)(?![*`]*[),])|[`"'\]]*(?:\([^()]*\))?\s*(?:[:：–—|]|-\s))/.test(rest) || /^#+ /.test(before);
    const isItem = /^(?:[-*+]|\d+[.)])\s/.test(before);
    // An item that holds nothing but IDs is one of a list of references.
    const isBare = () => !/[\p{L}:]/u.test(rest.replace(MENTION, '')) && !/^\s+[^-*+\s\d][^:]*$/.test(next);
    const isLead = isItem ? !isBare() : startsBlock || isLabel || isRow || /^\S* \p{Lu}/u.test(rest);
    return isLead ? [first, { isLabel: isLabel || undefined, wording: wordingOf(rest) }] : undefined;
  }
  const [, marked = '', promise = ''] = (syntax === 'markdown' && !isRow && AFTER_MARK.exec(rest)) || [];
  if (isId(marked) && wordingOf(promise) === 'obligation') return [marked, { isLabel: true, wording: 'obligation' }];
  const title = before.includes('#') && syntax === 'markdown' ? text.replace(/[\s#]+$/, '') : '';
  const named = ID_KEY.exec(text)?.[1] ?? idField(text, own.columns.id) ?? (title && idAfterTitle(title)?.id);
  if (named && mayBeId(named)) return [named, { isLabel: true }];
  const [, heading, keyword] = KEYWORD_HEADING.exec(text) ?? [];
  return heading ? [heading.trim(), { keyword }] : undefined;
}

/** A row is led by the first cell that holds only an ID, unless an earlier cell starts with one. */
function idAmong(cells: string[], syntax: Position['syntax']): string | undefined {
  for (const cell of cells) {
    const id = ID_CELL.exec(cell)?.[1];
    // `REQ-UI-` is a prefix, in a table that explains the numbering.
    if (id && !isId(id) && cell.includes(`${id}-`)) return undefined;
    if (id && mayBeId(id)) return cell.includes('~~') ? undefined : id;
    if (isId(startOf(cell).word)) return undefined;
  }
  // In a sheet, any one word can be an ID, such as `1.10` or `auth.login`.
  return syntax === 'sheet' && cells.length > 1
    ? /^"?(\d[\d.]*|\w+[-.][\w.-]+)"?$/.exec(cells[0] ?? '')?.[1]
    : undefined;
}

/** `REQ-1`, `FR1`, `REQ-LOGIN`, `Shop-Cart-Total` or `dsn~name~1`, but not `Follow-up`. */
function mayBeId(word: string): boolean {
  // `FR-AUTH.md` names a document.
  return /^[A-Za-z].*\d|^[A-Z]{2,}[-_.]|^[A-Z]\w*[-_.][A-Z]/.test(word) && !isMarkdownFile(word);
}

function wordingOf(text: string): Lead['wording'] {
  if (!isSentence(text)) return undefined;
  return /\b(must|shall)\b/i.test(text) ? 'obligation' : 'sentence';
}

/** A cell's tag becomes a pipe, and other tags and entities become nothing. */
function withoutTags(text: string): string {
  if (!/[<&]/.test(text)) return text;
  return text
    .replace(/<t[dh]\b[^<>]*>/gi, '|')
    .replace(/<[^<>]*>|&\w+;/g, '')
    .replace(/^<!--/, '')
    .trimStart();
}

const FENCE = /^[\s>]{0,80}(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/;

const OPENS_MARKUP = ['```', '~~~', '<'];

/** The context of each line of Markdown that has one. */
function contextsOf(lines: string[]): Context[] {
  const contexts = Array<Context>(lines.length).fill(undefined);
  let open: { markup: 'fence' | 'comment'; at: number; fence?: string; info?: string } | undefined;
  let html: Context;
  const swallow = (end: number) => open && contexts.fill({ markup: open.markup, line: open.at + 1 }, open.at, end);

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    if (!open && !html && !OPENS_MARKUP.some((mark) => line.includes(mark))) continue;
    const [, fence, info = ''] = open?.markup === 'comment' ? [] : (FENCE.exec(line) ?? []);
    const opensComment = !open?.fence && /^\s*<!--/.test(line);
    if (fence?.startsWith(open?.fence ?? '') || opensComment) {
      if (open?.fence && info.trim() === '') {
        contexts.fill('example', open.at, at + 1);
        open = undefined;
        continue;
      }
      // A second opening shows that the first was never closed.
      swallow(at);
      open = fence ? { markup: 'fence', at, fence, info: info.trim() } : { markup: 'comment', at };
    }
    if (open?.markup === 'comment' && line.includes('-->')) {
      const endsLine = line.trimEnd().endsWith('-->');
      contexts.fill('comment', open.at, endsLine ? at + 1 : at);
      open = undefined;
    } else if (!open) {
      if (line.trim() === '') html = undefined;
      contexts[at] = html;
      if (/^\s*<\/?[a-z][^<>]*>(?:<[^<>]*>|\s)*$/i.test(line)) html ??= { markup: 'html', line: at + 1 };
    }
  }
  swallow(lines.length);
  if (open?.info !== '') return contexts;
  // A bare fence that is left over may be the closing one of a pair, after any earlier fence lost its own.
  const leftOver = contexts[open.at];
  return contexts.map((context) => (context === 'example' ? leftOver : context));
}
