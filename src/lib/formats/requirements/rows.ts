// Reads the rows of a sheet, whether a CSV file or a workbook holds it.
import type { Problem } from '../../core/model/diagnostic.ts';
import { canBeId } from '../../core/model/id.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { collapseSpace } from '../../core/util/text.ts';
import {
  addOwnColumns,
  type Columns,
  codeColumn,
  fieldColumns,
  ID_HEADER,
  inEnglish,
  isWorded,
  type OwnNames,
  withOwnNames,
} from './columns.ts';
import { type FieldName, newDeclaration, schemaProblem, setField } from './fields.ts';

export type Row = { line: number; endLine: number; cells: string[] };
export type Header = { headers: string[]; ids: number; columns: Columns };

/** How many rows may stand above the header, such as a title and a date. */
export const HEADER_REACH = 50;
export const HEADER_HINT = 'Name one column `ID`, and another `Statement` or `Title`.';

/** What each column stands for, if the cells head a column of IDs and one of wording. */
export function layoutOf(cells: string[], names: OwnNames): Omit<Header, 'headers'> | undefined {
  const headers = withOwnNames(cells, names).map((cell) => collapseSpace(cell.replaceAll('_', ' ')).toLowerCase());
  const english = headers.map(inEnglish);
  // A tracker's export has both `Issue key`, which people cite, and `Issue id`, which they never see.
  const candidates = [/^(req(uirement)? ?)?id$/, /^(issue |work item )?key$/, ID_HEADER];
  const places = [headers, english].flatMap((row) =>
    candidates.map((name) => row.findIndex((cell) => name.test(cell))),
  );
  const named = places.find((at) => at >= 0) ?? -1;
  const ids = english[named] === 'requirement' && codeColumn(english) >= 0 ? codeColumn(english) : named;
  const columns = fieldColumns(english, ids);
  return ids >= 0 && isWorded(columns) ? { ids, columns } : undefined;
}

/** The requirement in a row under the header, if it holds one. */
export function readRow(
  file: string,
  { line, endLine, cells }: Row,
  { headers, ids, columns }: Header,
  problems: Problem[],
): Declaration[] {
  const refuse = (fault: string, hint: string, id = file) => {
    problems.push(schemaProblem({ id, file }, line, fault, hint));
    return [];
  };
  const id = cells[ids] ?? '';
  const filled = cells.filter(Boolean).length;
  // Blank rows, a repeated header, and a caption alone in its row are part of the sheet's layout.
  const isCaption = filled === 1 && (id === '' ? cells[0] !== '' : !(canBeId(id) && /\d/.test(id)));
  if (filled === 0 || id === headers[ids] || isCaption) return [];
  if (!canBeId(id)) return refuse(`has a row whose ID is "${id}"`, 'Give it an ID with no spaces, or remove it.');
  if (cells.slice(headers.length).some(Boolean))
    return refuse('has more cells than the header', 'Put quotes around a cell that holds the separator.', id);
  const declared: Declaration = { ...newDeclaration(id, 'entry', file, line), variant: 'row', endLine };
  for (const [column, field] of columns.entries())
    if (field) setFromCell(declared, field, cells[column] ?? '', line, problems);
  addOwnColumns(declared, cells, { labels: headers.map(collapseSpace), ids, columns });
  return [declared];
}

/** As `setField`, where one cell may list several tests. */
export function setFromCell(declared: Declaration, field: FieldName, cell: string, line: number, problems: Problem[]) {
  const values = field === 'tests' ? cell.split(/\n|[,;]\s*(?=\S+[./]\w)/) : [cell];
  for (const value of values) setField(declared, field, value.trim(), line, problems);
}
