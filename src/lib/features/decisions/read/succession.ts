import type { Root } from 'mdast';
import { descendants, isPlaceholder, lineOf, sourceOf } from '../../../core/read/markdown.ts';
import { uniqueBy } from '../../../core/util/collections.ts';
import { mentionsIn } from '../ids.ts';
import { type DecisionRecord, type NamedDecision, statusNamed, type TextAtLine } from '../model.ts';
import type { Field, FieldName } from './header.ts';

type Succession = Pick<DecisionRecord, 'successors' | 'predecessors' | 'unnamed'>;

const LEADING_NUMBERS = /^[\s[#"'`*]*(\d{1,6}(?:(?:[\s,#]|and\b)+\d{1,6})*)(?!\d|-\d\d-|[\w-]*\.md)/;
const SEPARATOR = /^(?:[\s,;&*_`"'[\]<>+-]|and\b|ADR\b)*$|\n\s*[*+-] [\s*_`[]*$/;
const PLURAL = /\bADRs \d+(?:(?:,? and|,| &) \d+)+/g;
const IN_PART = /\b(?:partial(?:ly)?|partly|in part|parts? of|amends)\b/i;
/** A sentence about the record itself: "Supersedes…", "This ADR partially supersedes…" or "Partly superseded by…". */
const STATEMENT =
  /(?:^|\n|[.;,(—–]|\s-)[ \t>*_+-]*(?:this (?:adr|decision|record) (?:is |was |has been )?)?((?:partially |partly )?super[sc]ede([sd])\b)[\s:*_]*/gi;
const SUCCEEDED = /^[\W_]*(?:this (?:adr|decision|record) (?:is|was|has been) )?(?:super[sc]eded|replaced)\b/i;
const NOTICE = /^[\W_]*(?:partial(?:ly)? )?super(?:[sc]eded|session)\b/i;

/** What a record says that it replaces and is replaced by. Where it names a decision twice, its fields count. */
export function readSuccession(text: string, tree: Root, fields: Field[], statuses: TextAtLine[]): Succession {
  const unnamed: TextAtLine[] = [];
  const listed = (wanted: FieldName) =>
    fields
      .filter(({ name }) => name === wanted)
      .flatMap((field) => {
        const named = namedDecisions(field);
        if (named.length === 0 && !saysNone(field.text)) unnamed.push({ text: field.text, line: field.line });
        return wanted.startsWith('part') || isQualified(field.text) ? named.map(inPart) : named;
      });
  const paragraphs = (/super[sc]e|replaced/i.test(text) ? descendants(tree) : [])
    .filter(({ type }) => type === 'paragraph')
    .map((node) => ({ text: sourceOf(text, node), line: lineOf(node) }));
  const superseded = statuses.filter((status) => statusNamed(status.text) === 'superseded');
  const stated = [...superseded.flatMap(successorsIn), ...listed('successors')];
  if (stated.length === 0 && superseded.length > 0) {
    const notices = paragraphs.filter((paragraph) => SUCCEEDED.test(paragraph.text) || NOTICE.test(paragraph.text));
    stated.push(...(notices.map(successorsIn).find((named) => named.length > 0) ?? []));
  }
  const firstSection = tree.children.filter(({ type }) => type === 'heading')[1];
  const sentences = [...fields.filter(({ name }) => name === 'status'), ...paragraphs].flatMap((paragraph) =>
    statementsIn(paragraph, firstSection !== undefined && paragraph.line > lineOf(firstSection)),
  );
  const said = (side: keyof Succession) =>
    sentences.flatMap((sentence) => (sentence.side === side ? sentence.named : []));
  const once = (named: NamedDecision[]) => uniqueBy(named, ({ text }) => text);
  return {
    successors: once([...stated, ...listed('partSuccessors'), ...said('successors')]),
    predecessors: once([...listed('predecessors'), ...listed('partPredecessors'), ...said('predecessors')]),
    unnamed,
  };
}

/** In a section, "Superseded by ADR-0009" is about that section, and not the whole record. */
function statementsIn({ text, line }: TextAtLine, isInSection: boolean) {
  return [...text.matchAll(STATEMENT)].map(({ 0: opening, 1: verb = '', 2: ending = '', index }) => {
    const [rest = ''] = text.slice(index + opening.length, index + opening.length + 500).split(/[.;]\s+(?![^[]*\])/, 1);
    const isSuccessor = ending.toLowerCase() === 'd';
    const named = isSuccessor ? successorsIn({ text: rest, line }) : namedDecisions({ text: rest, line });
    // In "Accepted; decision 4 superseded by ADR-0009" the subject comes before the verb, and is not the record.
    const isOfRecord = !isInSection && (index === 0 || /[Tt]his |S/.test(opening));
    const isWhole = !IN_PART.test(verb) && (isSuccessor ? isOfRecord && !IN_PART.test(rest) : !isQualified(rest));
    // In running text a bare number is seldom a record, as in "supersedes 3 older notes".
    const records = named.filter((each) => !/^\d+$/.test(each.text) || each.text.startsWith('0'));
    return { side: isSuccessor ? 'successors' : 'predecessors', named: isWhole ? records : records.map(inPart) };
  });
}

/** "Point 5 of ADR-0002", "ADR-0002's cache" and "ADR-0002 (in part)" leave the rest of that decision standing. */
function isQualified(value: string): boolean {
  return (
    IN_PART.test(value) || /^[\s*_`"'[<+-]*(?!ADR|https?:)[A-Za-z]+ [^\]]|\d[\])]*(['’]s| ?§| \(?section)/.test(value)
  );
}

function inPart(named: TextAtLine): NamedDecision {
  return { ...named, inPart: true };
}

function saysNone(value: string): boolean {
  return isPlaceholder(value) || /^\W*($|(none|nothing|n\/a|null|no)\b)/i.test(value);
}

/** The decisions that a value lists. The list ends where prose starts, so a "see also" after it names no successor. */
function namedDecisions({ text, line }: TextAtLine): TextAtLine[] {
  if (saysNone(text)) return [];
  const plain = text
    .replace(/\[[^[\]]*\]\(<?([^()<>\s]+)[^()]*\)/g, ' $1 ')
    .replace(/\([^()]*\)/g, ' ')
    .replace(PLURAL, (list) => list.replace(/^ADRs/, '').replace(/\d+/g, 'ADR-$&'));
  const numbers = LEADING_NUMBERS.exec(plain)?.[1]?.match(/\d+/g);
  if (numbers) return numbers.map((number) => ({ text: number, line }));
  const mentions = mentionsIn(plain);
  const end = mentions.findIndex(({ index }, at) => {
    const before = mentions[at - 1];
    return before !== undefined && !SEPARATOR.test(plain.slice(before.index + before.text.length, index));
  });
  return mentions.slice(0, end < 0 ? undefined : end).map((mention) => ({ text: mention.text, line }));
}

/** What a sentence such as "Superseded on 5 April by ADR-0009" names. */
export function successorsIn({ text, line }: TextAtLine): TextAtLine[] {
  return namedDecisions({ text: text.replace(/^.{0,60}?\bby\b:?/is, ''), line });
}
