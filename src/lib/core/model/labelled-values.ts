// Finds a field by its name, wherever a format keeps it. A column or key is one of `ownFields`. In Markdown, a line such
// as `**ASIL:** B` stays in the text, so that asking for a field never changes a requirement's wording.
import type { LinkedRequirement, WrittenField } from './requirement.ts';
import { fieldKey } from './written-fields.ts';

type Written = Pick<LinkedRequirement, 'ownFields' | 'statement' | 'rationale' | 'notes' | 'markdown' | 'ledger'>;

const NAME = String.raw`[\p{L}][\p{L}\d _-]{0,38}?`;
/** `Name:`, with or without emphasis, at the start of a line, item, sentence, bracket or cell, or in bold anywhere. */
const LABEL = new RegExp(
  String.raw`(?:^[\s>]{0,20}(?:[-*+] )?|(?<=[.;,·|—–] )|(?<=[([])|(?=\*\*))[*_]{0,2}(${NAME})[*_]{0,2} ?:[*_]{0,2}(?!//)`,
  'gu',
);
/** A heading or a bold line that is only a name, and a table's row of a name and a value. */
const LONE_LABEL = new RegExp(String.raw`^(?:#{1,6} |\*\*)(${NAME}):?(?:\*\*)?$`, 'u');
const ROW = new RegExp(String.raw`^\| *\*{0,2}(${NAME}):?\*{0,2} *\|([^|]*)\|$`, 'u');
/** Each of the forms above holds one of these. */
const LABEL_MARKS = [':', '**', '#', '|'];
const ITEM = /^\s*(?:[-*+]|\d+[.)]) /;
const FENCE = /^\s*(```|~~~)/;

/** The fields whose key, as `fieldKey` gives it, passes the test. Their texts are Markdown. */
export function labelledValues(requirement: Written, isWanted: (key: string) => boolean): WrittenField[] {
  const { ownFields = [], statement, rationale, notes, markdown, ledger } = requirement;
  const wanted = (name: string) => isWanted(fieldKey(name));
  const found = ownFields.filter(({ name }) => wanted(name));
  // A ledger's statement hides the document's.
  const texts = [statement, rationale, notes, ledger && markdown?.fields.statement];
  texts.forEach((text, index) => {
    if (text && texts.indexOf(text) === index && LABEL_MARKS.some((mark) => text.includes(mark)))
      for (const field of inText(text, wanted)) found.push(field);
  });
  return found;
}

function inText(markdown: string, isWanted: (name: string) => boolean): WrittenField[] {
  const found: WrittenField[] = [];
  /** The field whose value may go on in the next line. */
  let open: { field: WrittenField; last: string; isList: boolean } | undefined;
  let isCode = false;
  for (const line of markdown.split('\n')) {
    if (FENCE.test(line)) isCode = !isCode;
    if (isCode || line.trim() === '') continue;
    const fields = inLine(line.trim());
    const isItem = ITEM.test(line);
    // An item may itself look like a field, as `- SYS-001: Alarm` does.
    const isMember = open?.isList && isItem && !fields.some(({ name }) => !/\d/.test(name));
    if (open && (isMember || (fields.length === 0 && (open.last === '' || open.last.endsWith(','))))) {
      const text = line.replace(ITEM, '').trim();
      open.field.text += open.last === '' ? text : `\n${text}`;
      open = { ...open, last: text, isList: open.isList && isItem };
      continue;
    }
    for (const field of fields) if (isWanted(field.name)) found.push(field);
    const last = fields.at(-1);
    open = last && found.at(-1) === last ? { field: last, last: last.text, isList: last.text === '' } : undefined;
  }
  return found.filter(({ text }) => text !== '');
}

function inLine(line: string): WrittenField[] {
  const [, name, text = ''] = LONE_LABEL.exec(line) ?? ROW.exec(line) ?? [];
  if (name) return [{ name, text: text.trim() }];
  if (!line.includes(':')) return [];
  // In `Traces to: SYS-001: Alarm, SYS-002: Display`, an ID with a colon is part of the value.
  const labels = [...line.matchAll(LABEL)].filter(([, name = ''], index) => index === 0 || !/[-_]\d/.test(name));
  return labels.map(({ 0: label, 1: name = '', index }, position) => {
    const value = line.slice(index + label.length, labels[position + 1]?.index).trim();
    const closing = { '(': ')', '[': ']' }[line[index - 1] ?? ''];
    const text = closing && value.includes(closing) ? value.slice(0, value.lastIndexOf(closing)) : value;
    return { name, text: text.replace(/ ?[·|—–([\\]$/, '') };
  });
}
