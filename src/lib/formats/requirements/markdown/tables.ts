import type { Paragraph, Table } from 'mdast';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { ANY_ID_PATTERN, canBeId, familyOf, isId, withDottedPart } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { leadOf, loneId } from '../../../core/read/leads.ts';
import type { Cell, MarkdownTable } from '../../../core/read/markdown.ts';
import { lineOf, parseMarkdown, readTable, sourceOf, underBlankHeader } from '../../../core/read/markdown.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { addOwnColumns, type Columns, codeColumn, fieldColumns, ID_HEADER, inEnglish, isWorded } from '../columns.ts';
import { isStruck, newDeclaration } from '../fields.ts';
import { setMarkdownField } from './body.ts';
import { isExceptionTable } from './exceptions.ts';
import { headsTests } from './matrices.ts';

/** The column with an ID's heading in which IDs stand, or -1. */
function idColumn({ headers, rows }: MarkdownTable): number {
  const holdsIds = (column: number) => rows.some(({ cells }) => isId(withoutRemark(cells[column]?.text ?? '')));
  const named = headers.findIndex((header, column) => ID_HEADER.test(header) && holdsIds(column));
  const code = codeColumn(headers);
  return named < 0 && code >= 0 && holdsIds(code) ? code : named;
}

const ONLY_IDS = /^(?:[A-Z][A-Z-]{0,20}\d[\d.]{0,12}(?:[ ,/]{1,4}|$)){1,20}$/;

/** One declaration for each row with an ID. A table with no wording in it only mentions IDs. */
export function readRequirementTable(table: MarkdownTable, file: string, problems: Problem[]): Declaration[] {
  const english = { ...table, headers: table.headers.map(inEnglish) };
  const named = idColumn(table);
  const ids = named >= 0 ? named : idColumn(english);
  const columns = fieldColumns(english.headers, ids);
  if (ids < 0 || !isWorded(columns)) return [];
  const wording = columns.includes('statement') ? 'statement' : 'title';
  const isTranslated = named < 0 || !fieldColumns(table.headers, ids).includes(wording);
  if (isTranslated && isExceptionTable(english)) return [];
  // In `| FR-1 | F2 |`, the column that is headed `Feature` maps one ID to another.
  const maps = ({ cells }: MarkdownTable['rows'][number]) =>
    columns.every(
      (field, column) => (field !== 'statement' && field !== 'title') || ONLY_IDS.test(cells[column]?.text ?? ''),
    );
  if (table.rows.every(maps)) return [];
  const isMatrix = table.headers.some(headsTests);
  const layout = table.headers.join('|');
  // `FR-001/2` may be short for two IDs, but parts start at one.
  const hasParts = table.rows.some(({ cells }) => cells[ids]?.text.endsWith('/1'));
  return table.rows.flatMap(({ line, cells }) => {
    const cell = cells[ids];
    const label = hasParts ? withDottedPart(cell?.text ?? '') : (cell?.text ?? '');
    const id = withoutRemark(label);
    // Beside IDs of the usual shape, `C-SEQ` and `C-007-mirror` are IDs too.
    if (!cell || !(isId(id) || (canBeId(id) && /^[A-Z]+-(?!\d+-[A-Z]+-\d)/.test(id)))) return [];
    const title = titled(label)?.title;
    // Under `Test ID`, an ID with its title names a test case that is set out elsewhere.
    if (title && headsTests(table.headers[ids] ?? '')) return [];
    const declared = newDeclaration(id, 'table', file, line);
    declared.layout = layout;
    if (!columns.includes('statement') || id !== label) declared.tentative = true;
    if (table.isHtml) declared.variant = 'html';
    if (isMatrix) declared.isInMatrix = true;
    if (isTranslated) declared.translated = true;
    if (title) declared.fields.title = title;
    const written = aligned(cells, columns);
    for (const [column, field] of columns.entries()) {
      if (field) setMarkdownField(declared, field, written[column] ?? '', line, problems);
    }
    addOwnColumns(declared, written, { labels: table.labels, ids, columns });
    if (cell.markdown.includes('~~') || isStruck(declared.fields.title ?? declared.fields.statement ?? ''))
      declared.fields.status = 'retired';
    return [declared];
  });
}

export function idsDeclaredBy(table: MarkdownTable): string[] {
  return readRequirementTable(table, '', []).map(({ id }) => id);
}

/** `REQ-011 (new)`, `REQ-011 ✅` and `REQ-011: Backups` are all `REQ-011`. */
function withoutRemark(cell: string): string {
  return loneId(cell) ?? titled(cell)?.id ?? cell;
}

/** A cell that gives its ID a title. In `REQ-1 – REQ-5` and `REQ-1 – 5`, the dash makes a range. */
function titled(cell: string): { id: string; title: string } | undefined {
  const { id, named, separator, rest = '' } = leadOf(cell) ?? {};
  return id && !named && separator && /^\p{L}/u.test(rest) && !leadOf(rest) ? { id, title: rest } : undefined;
}

/** A row with a cell too many or too few, which shows as prose in a one-word column, is read from its end. */
function aligned(cells: Cell[], columns: Columns): string[] {
  const written = cells.map(({ markdown }) => markdown);
  const extra = written.length - columns.length;
  const wording = columns.lastIndexOf('statement');
  if (extra === 0 || wording < 0) return written;
  const end = wording + 1 + Math.max(extra, 0);
  const filler = Array<string>(Math.max(-extra, 0)).fill('');
  const shifted = [
    ...written.slice(0, wording),
    written.slice(wording, end).join(' | '),
    ...filler,
    ...written.slice(end),
  ];
  const fit = (row: string[]) =>
    columns.filter((field, column) => /^(status|priority)$/.test(field ?? '') && /^\S+$/.test(row[column] ?? ''))
      .length;
  return fit(shifted) > fit(written) ? shifted : written;
}

const ROW_WITH_ID = new RegExp(`^\\|[ *~\`]*(${ANY_ID_PATTERN})[ *~\`]*\\|`, 'm');
/** How many tables back the one that was interrupted may be. */
const REACH = 4;

/** Rows with no header of their own make a table whose header is the first of them. */
export function isHeadless({ headers: [first = ''], rows }: MarkdownTable): boolean {
  const startsWithId = (cell: string) => ROW_WITH_ID.test(`|${cell}|`);
  return startsWithId(first) && rows.every(({ cells }) => startsWithId(cells[0]?.text ?? ''));
}

/**
 * A blank line ends a table, and Markdown takes the rows after it for prose. They belong to the table above.
 * Returns them under its header, if the block holds nothing else.
 */
export function readStrayRows(
  { file, text }: SourceText,
  block: Paragraph | Table,
  tables: readonly MarkdownTable[],
): MarkdownTable | undefined {
  const written = sourceOf(text, block);
  if (!written.includes('|') || !ROW_WITH_ID.test(written)) return undefined;
  const lines = written.split('\n');
  const strays = lines.flatMap((row, index) => (ROW_WITH_ID.test(row) ? { row, index } : []));
  const { row, index } = strays[0] as (typeof strays)[number];
  const above = interruptedTable(tables, familyOf(ROW_WITH_ID.exec(row)?.[1] ?? ''));
  const hasOwnHeader = lines[index - 1]?.startsWith('|') && above?.rows.length !== 0;
  if (!above || hasOwnHeader) return undefined;
  const rows = strays.map((stray) => stray.row);
  const source = underBlankHeader(above.headers.length, rows);
  const [table] = parseMarkdown({ file, text: source }).tree.children;
  const known = above.rows.length;
  for (const { line, cells } of table?.type === 'table' ? readTable(source, table).rows : [])
    above.rows.push({ line: lineOf(block) + (strays[line - 3]?.index ?? 0), cells });
  return lines.every((line) => line.startsWith('|')) ? { ...above, rows: above.rows.slice(known) } : undefined;
}

/** The nearest table with IDs of this family, or else the last one, if it starts with a column of IDs. */
function interruptedTable(tables: readonly MarkdownTable[], family: string): MarkdownTable | undefined {
  const last = tables.at(-1);
  const takesIds = ID_HEADER.test(inEnglish(last?.headers[0] ?? ''));
  if (takesIds && last?.rows.length === 0) return last;
  const holdsFamily = ({ rows }: MarkdownTable) =>
    rows.findLast(({ cells }) => familyOf(cells[0]?.text ?? '') === family);
  return tables.slice(-REACH).findLast(holdsFamily) ?? (takesIds ? last : undefined);
}
