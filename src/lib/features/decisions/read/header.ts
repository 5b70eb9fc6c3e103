import type { Nodes, Root, RootContent, Table } from 'mdast';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { descendants, lineOf, sourceOf, textOf } from '../../../core/read/markdown.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { itemsOf, parseYaml, scalarText } from '../../../core/read/yaml.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import { type FieldValue, statusNamed, type TextAtLine } from '../model.ts';

const LABELS = {
  id: ['id', 'adr id', 'adr'],
  title: ['title'],
  status: ['status', 'state', 'decision status', 'adr status', 'current status'],
  date: ['date', 'decision date', 'decided', 'created'],
  version: ['version', 'document version', 'revision'],
  lastModified: ['last modified', 'modified', 'last updated', 'updated'],
  successors: ['superseded by', 'superceded by', 'supersededby', 'replaced by', 'successor'],
  predecessors: ['supersedes', 'supercedes', 'replaces'],
  partSuccessors: ['partially superseded by', 'partly superseded by', 'superseded in part by', 'partially replaced by'],
  partPredecessors: ['partially supersedes', 'partly supersedes', 'supersedes in part', 'partially replaces'],
};
export type FieldName = keyof typeof LABELS;
export type Field = FieldValue & { name: FieldName };

const LABELLED = /^[*_]*([A-Za-z][\w /-]{0,30}?)[*_]*\s?:[*_]*(?!\/\/)(.*)$/;
const LOG_ENTRY = /^[\W_]*(\d{4}-\d\d-\d\d|(Super[sc]eded|SUPER[SC]EDED|Replaced)\b.{0,30}\b(by|BY)\b)/;
const HEADER_SECTION = /^(meta ?data|(document |decision )?(information|info|details|control))$/;

export function readFrontMatter({ file }: SourceText, tree: Root): { fields: Field[]; problems: Problem[] } {
  const [first] = tree.children;
  if (first?.type !== 'yaml') return { fields: [], problems: [] };
  const { documents, problems } = parseYaml({ file, text: `\n${first.value}` });
  const fields = (documents[0]?.kind === 'map' ? documents[0].entries : []).flatMap(({ key, line, value }) => {
    const text = itemsOf(value).flatMap((item) => scalarText(item) ?? []);
    return fieldOf(key, { text: text.join(', '), line }, 'front matter');
  });
  return { fields, problems };
}

/** The fields above the first section, and in sections named for one. A `Status:` further down is about something else. */
export function readHeader(text: string, tree: Root): Field[] {
  const fields: Field[] = [];
  let isHeader = true;
  let isFirstHeading = true;
  let awaited: string | undefined;
  let isStatusSection = false;
  for (const [index, block] of tree.children.entries()) {
    if (block.type === 'heading') {
      const words = textOf(block);
      const inline = labelledLines(words, lineOf(block), undefined, text).filter(({ name }) => name === 'status');
      fields.push(...inline);
      awaited = fieldNamed(words) && words;
      isHeader = isFirstHeading || inline.length > 0 || awaited !== undefined || HEADER_SECTION.test(wordsOf(words));
      isStatusSection = fieldNamed(words) === 'status';
      isFirstHeading = false;
    } else if (isHeader && block.type !== 'html' && !(isStatusSection && isGuidance(block))) {
      const found = fieldsIn(text, block, tree.children[index + 1]);
      const isGiven = found.some(({ name }) => name === fieldNamed(awaited ?? ''));
      if (awaited && !isGiven) fields.push(...fieldOf(awaited, { text: sourceOf(text, block), line: lineOf(block) }));
      for (const field of found) fields.push(field);
      if (isStatusSection) for (const entry of logEntries(text, block)) fields.push(...fieldOf('status', entry));
      awaited = undefined;
    }
  }
  return fields;
}

/** Templates explain the Status section in a quotation, which authors often leave in. */
function isGuidance(block: Nodes): boolean {
  return (
    block.type === 'blockquote' &&
    /\b(may|must|can|should) be\b/.test(textOf(block)) &&
    statusNamed(textOf(block)) === 'unknown'
  );
}

/** The lines of a Status section that may record a change: each runs on to the next, as a wrapped link does. */
function logEntries(text: string, block: Nodes): TextAtLine[] {
  const entries: TextAtLine[] = [];
  for (const [index, line] of sourceOf(text, block).split('\n').entries()) {
    const last = entries.at(-1);
    if (LOG_ENTRY.test(line)) entries.push({ text: line, line: lineOf(block) + index });
    else if (last) last.text += `\n${line}`;
  }
  return entries;
}

function fieldsIn(text: string, block: Nodes, next: RootContent | undefined): Field[] {
  if (block.type === 'table') return tableFields(text, block);
  if (block.type === 'paragraph') return labelledLines(sourceOf(text, block), lineOf(block), next, text);
  if (block.type !== 'list' && block.type !== 'listItem' && block.type !== 'blockquote') return [];
  return block.children.flatMap((child, index) => fieldsIn(text, child, block.children[index + 1]));
}

/** A value runs on to the next label. A label with none takes the list that follows it. */
function labelledLines(source: string, firstLine: number, next: RootContent | undefined, text: string): Field[] {
  const entries: (TextAtLine & { label: string })[] = [];
  for (const [index, line] of source.split('\n').entries()) {
    for (const part of line.split(/ [|·•] |<br ?\/?>/)) {
      const [, label, value = ''] = LABELLED.exec(part.trim()) ?? [];
      const last = entries.at(-1);
      if (label) entries.push({ label, text: value, line: firstLine + index });
      else if (last) last.text += `\n${part}`;
    }
  }
  const last = entries.at(-1);
  if (last && !last.text.trim() && next?.type === 'list') last.text = sourceOf(text, next);
  return entries.flatMap((entry) => fieldOf(entry.label, entry));
}

/** Labels down the first column, or across the head of a table with one row. */
function tableFields(text: string, table: Table): Field[] {
  const value = (cell: Nodes | undefined): TextAtLine => {
    const links = cell ? descendants(cell).some(({ type }) => type === 'link') : false;
    return { text: !cell ? '' : links ? sourceOf(text, cell) : textOf(cell), line: lineOf(cell ?? table) };
  };
  const [head = [], ...rows] = table.children.map((row) => row.children);
  if (rows.length === 1 && head.filter((cell) => fieldNamed(textOf(cell))).length > 1)
    return head.flatMap((cell, column) => fieldOf(textOf(cell), value(rows[0]?.[column])));
  if (head.length !== 2) return [];
  return [head, ...rows].flatMap(([label, cell]) => (label ? fieldOf(textOf(label), value(cell)) : []));
}

function fieldOf(label: string, value: TextAtLine, place: FieldValue['place'] = 'header'): Field[] {
  const name = fieldNamed(label);
  return name && value.text.trim() ? [{ name, place, text: value.text.trim(), line: value.line }] : [];
}

function fieldNamed(label: string): FieldName | undefined {
  const words = wordsOf(label);
  return (Object.keys(LABELS) as FieldName[]).find((name) => LABELS[name].includes(words));
}

/** A heading or label in lower case, less its number, emoji and punctuation. */
export function wordsOf(label: string): string {
  return collapseSpace(label.replace(/[^\p{L}/]+/gu, ' ')).toLowerCase();
}
