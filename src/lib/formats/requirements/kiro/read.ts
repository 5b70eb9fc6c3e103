import { stripVTControlCharacters } from 'node:util';
import type { List, Paragraph, RootContent } from 'mdast';
import { statesObligation } from '../../../core/model/wording.ts';
import { endLineOf, lineOf, sourceOf, textOf, writtenOf } from '../../../core/read/markdown.ts';
import { memoise } from '../../../core/util/collections.ts';
import type { DialectContext, MarkdownDialect, Section } from '../markdown/body.ts';
import { textEntry } from '../markdown/leads.ts';

// Kiro writes its headings in the language of the prompt.
const REQUIREMENT_WORD =
  '(?:(?:requirement|requisito|requerimiento|exigence|anforderung|требование) |(?:需求|要求|要件|요구사항) ?)';
const CRITERIA_WORDS =
  "acceptance criteria|crit[eé]rios de ace(?:ptación|itação|ite)|critères d['’]acceptation|akzeptanzkriterien|критерии при[её]мки|验收标准|驗收標準|受け?入れ?(?:基準|条件)|(?:수용|인수|승인) 기준";
const REQUIREMENT = new RegExp(
  String.raw`^${REQUIREMENT_WORD}(\d{1,4}(?:\.\d{1,4})?)(?:$|\s*[:：.–—-]\s*|\s+)(.*)$`,
  'i',
);
const LABEL = new RegExp(String.raw`(?:^|\n)(?:${CRITERIA_WORDS})[:：]?$`, 'i');
const NEXT_LABEL_OR_REQUIREMENT = new RegExp(
  String.raw`^(?:[#*_ ]*(${CRITERIA_WORDS})[*_:： ]*$|#+ +${REQUIREMENT_WORD}\d)`,
  'gim',
);
/** The sections of a bugfix spec, whose lines are numbered `1.1`, `2.1` and `3.1`. */
const BUGFIX_PARTS = [/^current behaviou?r \(/i, /^expected behaviou?r \(/i, /^unchanged behaviou?r \(/i];
/** A criterion's number typed in full, as in `3.1 WHEN…` or `**3.1.** WHEN…`. */
const FULL_NUMBER = /^\**(\d+(?:\.\d+)?)\.(\d+)[.:)]?\**[.:]?\s+/;
/** A number that Markdown takes for no list marker, as in `2.WHEN…` and `2、…`, or that follows a line of prose. */
const TYPED_MARKER = /^(\d{1,3})([)、]|[.．](?!\d))\s*/;

interface Criterion {
  /** The number in its list marker, if it has one. */
  marker?: number;
  written: string;
  line: number;
  endLine: number;
}

/** Kiro: `### Requirement 3`, a user story, and numbered criteria, which become `3.1`, `3.2` and so on. */
export const kiro: MarkdownDialect = {
  open(heading, context) {
    const [, id, title] = REQUIREMENT.exec(heading) ?? inAnyLanguage(heading, context) ?? [];
    if (id !== undefined) return context.declare(id, { scoped: true, needs: [], fields: title ? { title } : {} });
    const part = bugfixPart(heading, context);
    if (!part) return undefined;
    // Tests cite the description of the defect, but it promises nothing.
    const fields = { title: heading, ...(part.isDefect && { status: 'deprecated' }) };
    return context.declare(part.id, { scoped: true, needs: [], fields });
  },
  readBlock(block, section, { declare, text }) {
    const words = block.type === 'heading' || block.type === 'paragraph' ? textOf(block).trim() : '';
    if (LABEL.test(words)) {
      section.inCriteria = true;
      return !words.includes('\n');
    }
    if (LABEL.test(words.split('\n', 1)[0]?.trim() ?? '')) section.inCriteria = true;
    if (block.type === 'heading' && section.inCriteria && !/criteria/i.test(words)) section.inCriteria = false;
    const whole = section.body.declared;
    const criteria = criteriaIn(block, section, text);
    for (const { marker = 1, written, line, endLine } of criteria) {
      const [prefix = '', own, typed] = FULL_NUMBER.exec(written) ?? [];
      const statement = own === whole.id ? written.slice(prefix.length) : written;
      // The number that is typed is the one that tests cite. A bullet, or a `1.` after others, counts on.
      const counted = marker === 1 ? (section.lastCriterion ?? 0) + 1 : marker;
      section.lastCriterion = own === whole.id ? Number(typed) : counted;
      const status = /^~~[^~]*~~$/.test(statement) ? 'retired' : whole.fields.status;
      const fields = { statement, parents: [whole.id], ...(status && { status }) };
      declare(`${whole.id}.${section.lastCriterion}`, { scoped: true, form: 'list', line, endLine, fields });
    }
    // Words above the first criterion stay in the requirement's own text.
    return criteria[0]?.line === lineOf(block);
  },
};

/** A word and a number, as in `Wymaganie 1`. */
const NUMBERED = /^\p{L}+ (\d{1,4})(?:$|\s*[:：.–—-]\s*)(.*)$/u;

/** In Kiro's own file, a requirement's heading is known by its place, whatever the language. */
function inAnyLanguage(heading: string, { file, blocks }: DialectContext): RegExpExecArray | null {
  const word = /\.kiro\/specs\/.+\/requirements\.md$/.test(file) && requirementWord(blocks);
  return word && heading.startsWith(word) ? NUMBERED.exec(heading) : null;
}

/** The word of the first numbered heading that has a sub-heading, in a file with no word that is known. */
const requirementWord = memoise((blocks: RootContent[]) => {
  const headings = blocks.filter((block) => block.type === 'heading');
  if (headings.some((heading) => REQUIREMENT.test(textOf(heading)))) return undefined;
  const first = headings.find(
    (heading, at) => heading.depth === 3 && headings[at + 1]?.depth === 4 && NUMBERED.test(textOf(heading)),
  );
  return first && /^\S+ /.exec(textOf(first))?.[0];
});

/** A section of a bugfix spec is known by its usual heading or, in `bugfix.md`, by the number of its first line. */
function bugfixPart(heading: string, { file, text, block }: DialectContext) {
  if (!file.includes('.kiro/specs/')) return undefined;
  const usual = BUGFIX_PARTS.findIndex((each) => each.test(heading));
  if (usual >= 0) return { id: String(usual + 1), isDefect: usual === 0 };
  if (!file.endsWith('/bugfix.md')) return undefined;
  const start = block.position?.end.offset ?? 0;
  const end = text.indexOf('\n#', start);
  const body = text.slice(start, end < 0 ? undefined : end);
  const id = /^[-* ]*(\d)\.1\b/m.exec(body)?.[1];
  return id === undefined ? undefined : { id, isDefect: id === '1' && !statesObligation(body) };
}

function criteriaIn(block: RootContent, section: Section, text: string): Criterion[] {
  // Under a further heading, such as "SEO requirements", a list that counts on holds more criteria.
  const countsOn = block.type === 'list' && section.lastCriterion && block.start === section.lastCriterion + 1;
  if (countsOn) return listItems(block, text);
  if (section.inCriteria === false) return [];
  if (block.type === 'paragraph') {
    const inFull = numberedLines(block, section.body.declared.id, text);
    return inFull.length > 0 || !section.inCriteria ? inFull : typedLines(block, section, text);
  }
  if (block.type !== 'list') return [];
  const items = listItems(block, text);
  if (block.ordered) return section.inCriteria || !isBeforeLabel(block, text) ? items : [];
  // Bullets are criteria under the label, unless they have IDs of their own or remark on numbered ones.
  const first = items[0]?.written ?? '';
  const isNumbered = FULL_NUMBER.exec(first)?.[1] === section.body.declared.id;
  if (isNumbered || (section.inCriteria && !section.lastCriterion && textEntry(first)?.isCandidate !== false))
    return items;
  // Markdown joins the next criterion to the last bullet of the one before.
  return section.inCriteria ? typedLines(block, section, text) : [];
}

/** The criteria in a block that is no numbered list. After other words, lines that start the count again are notes. */
function typedLines(block: RootContent, { lastCriterion = 0 }: Section, text: string): Criterion[] {
  const whole = { written: sourceOf(text, block), line: lineOf(block), endLine: endLineOf(block) };
  const pieces = atTypedMarkers(whole, writtenOf(text, block), block);
  const typed = pieces.filter(({ marker }) => marker !== undefined);
  return typed.length < pieces.length && (typed[0]?.marker ?? 0) <= lastCriterion ? [] : typed;
}

function listItems(list: List, text: string): Criterion[] {
  const delimiter = list.ordered ? /[.)]/.exec(sourceOf(text, list))?.[0] : undefined;
  return list.children.flatMap((item) => {
    const [first] = item.children;
    const joined = {
      marker: list.ordered ? Number.parseInt(sourceOf(text, item).trimStart().slice(0, 10), 10) : undefined,
      written: first ? sourceOf(text, first, item.children.at(-1)).trim() : '',
      line: lineOf(item),
      endLine: endLineOf(item),
    };
    return first ? atTypedMarkers(joined, writtenOf(text, first, item.children.at(-1)), item, delimiter) : joined;
  });
}

/**
 * Splits off the lines that Markdown joined to the text above, though they start with a number of their own. A line that is
 * indented further in `source`, or that has another mark after its number, is a step of the criterion.
 */
function atTypedMarkers(joined: Criterion, source: string, node: RootContent, listDelimiter?: string): Criterion[] {
  const asTyped = source.split('\n');
  const column = node.position?.start.column ?? 1;
  const pieces: Criterion[] = [];
  let usual = listDelimiter;
  // A line that was pasted from a terminal may have a colour code before its number.
  for (const [at, written] of stripVTControlCharacters(joined.written).split('\n').entries()) {
    const line = joined.line + at;
    const mayStart = (at > 0 || joined.marker === undefined) && (asTyped[at] ?? '').search(/\S/) <= column;
    const [typed, number, delimiter] = (mayStart && TYPED_MARKER.exec(written.trimStart())) || [];
    usual ??= delimiter;
    const last = pieces.at(-1);
    if (typed && (delimiter === usual || Number(number) === nextAfter(pieces))) {
      if (last) last.endLine = line - 1;
      pieces.push({ ...joined, marker: Number(number), written: written.trimStart().slice(typed.length), line });
    } else if (last) last.written += `\n${written}`;
    else pieces.push({ ...joined, written });
  }
  return pieces;
}

/** The number that would carry on the count, unless the last criterion has numbered steps, which it may carry on instead. */
function nextAfter(pieces: Criterion[]): number | undefined {
  const { marker, written = '' } = pieces.at(-1) ?? {};
  return marker === undefined || /\n\s*1[.)、．]/.test(written) ? undefined : marker + 1;
}

/** `3.1` is no list marker, so Markdown joins such lines into a paragraph. */
function numberedLines(paragraph: Paragraph, whole: string, text: string): Criterion[] {
  const source = sourceOf(text, paragraph);
  if (FULL_NUMBER.exec(source)?.[1] !== whole) return [];
  let line = lineOf(paragraph);
  return source.split(new RegExp(`\\n(?=\\**${whole.replace('.', '\\.')}\\.\\d)`)).map((written) => {
    const start = line;
    line += written.split('\n').length;
    return { written, line: start, endLine: line - 1 };
  });
}

/** A numbered list above the label is part of the story. */
function isBeforeLabel(list: List, text: string): boolean {
  NEXT_LABEL_OR_REQUIREMENT.lastIndex = list.position?.end.offset ?? 0;
  return NEXT_LABEL_OR_REQUIREMENT.exec(text)?.[1] !== undefined;
}
