// Reads the table in one sheet of a workbook.
import { seePart } from '../../../core/link/file-parts.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { fieldKey } from '../../../core/model/written-fields.ts';
import { groupBy } from '../../../core/util/collections.ts';
import type { OwnNames } from '../columns.ts';
import type { DocumentBlock } from '../document.ts';
import { KIND_FIELD, kindNamed } from '../kinds.ts';
import { HEADER_REACH, type Header, layoutOf, type Row, readRow } from '../rows.ts';
import type { Sheet } from './workbook.ts';

export interface Table extends Header {
  sheet: Sheet;
  /** The header's row. */
  line: number;
  /** The column that says whether a row is a requirement, or -1. */
  kinds: number;
}

/** The headers that DOORS exports. */
const DOORS = new Map([
  ['object identifier', 'ID'],
  ['object heading', 'Title'],
  ['object text', 'Statement'],
]);

export function tableIn(sheet: Sheet, names: OwnNames): Table | undefined {
  let table: Table | undefined;
  for (const { line, cells } of sheet.rows.slice(0, HEADER_REACH)) {
    const keys = cells.map(fieldKey);
    const layout = layoutOf(
      cells.map((cell, at) => DOORS.get(keys[at] ?? '') ?? cell),
      names,
    );
    if (!layout) continue;
    const kinds = keys.findIndex((key) => KIND_FIELD.test(key));
    const columns = layout.columns.map((field, at) => (at === kinds ? undefined : field));
    table = { sheet, line, headers: cells, ids: layout.ids, columns, kinds };
    if (!isTitleBlock(table)) break;
  }
  return table;
}

/** `Document ID | D-1 | Title | Cart` has a value where a header would name its next column. */
function isTitleBlock({ headers, ids }: Header): boolean {
  return /\d/.test(headers[ids + 1] ?? '');
}

export function partOf({ name }: Sheet): string {
  return `sheet "${name}"`;
}

/** The requirements in the table, with the headings and information between them, and the rows that hold those. */
export function readTable(file: string, table: Table, problems: Problem[]) {
  const { sheet, ids, columns, kinds } = table;
  const part = partOf(sheet);
  const found: Problem[] = [];
  const otherRows: Row[] = [];
  const isFromDoors = table.headers.some((header) => fieldKey(header) === 'object heading');
  const rows = unmerged(sheet, ids).filter(({ line }) => line > table.line);
  const blocks = rows.flatMap((row): DocumentBlock[] => {
    const { cells } = row;
    const [title = '', statement = ''] = (['title', 'statement'] as const).map(
      (field) => cells[columns.indexOf(field)],
    );
    const kind = kindNamed(cells[kinds] ?? '') ?? (isFromDoors && title && !statement ? 'heading' : undefined);
    if (kind) {
      otherRows.push(row);
      return [kind === 'heading' ? { heading: title || statement, depth: 1 } : { prose: statement || title }];
    }
    // No separator can slip in a workbook, so a cell beyond the header is only a column with no name.
    const headers = cells.length > table.headers.length ? cells.map((_, at) => table.headers[at] ?? '') : table.headers;
    const declarations = isCaption(row, table) ? [] : readRow(file, row, { ...table, headers }, found);
    return declarations.map((declared) => ({
      requirement: { ...declared, part },
      depth: otherRows.length > 0 ? 2 : 1,
    }));
  });
  for (const problem of found)
    problems.push({ ...problem, message: `${problem.message} ${seePart(part, problem.line)}` });
  return { blocks, otherRows };
}

/** A table may start in any column, and its captions start where it does. */
function isCaption({ cells }: Row, { headers, ids }: Header): boolean {
  const start = headers.findIndex(Boolean);
  return start !== ids && cells.length === start + 1 && cells.findIndex(Boolean) === start;
}

/** Rows that share a merged ID become one. Any other merged cell holds for each row that it spans. */
function unmerged({ rows, merges }: Sheet, ids: number): Row[] {
  const starting = groupBy(merges, ({ line }) => line);
  const spanning = new Map<number, { endLine: number; text: string }>();
  const joined: Row[] = [];
  for (const { line, cells: written } of rows) {
    for (const [column, { endLine }] of spanning) if (endLine < line) spanning.delete(column);
    const above = spanning.has(ids) ? joined.at(-1) : undefined;
    if (above) {
      above.endLine = line;
      for (const [at, cell] of written.entries()) above.cells[at] = [above.cells[at], cell].filter(Boolean).join('\n');
    } else {
      const cells = [...written];
      for (const [column, { text }] of spanning) cells[column] ||= text;
      joined.push({ line, endLine: line, cells: Array.from(cells, (cell = '') => cell) });
    }
    for (const { column, endLine } of starting.get(line) ?? [])
      if (written[column]) spanning.set(column, { endLine, text: written[column] });
  }
  return joined;
}
