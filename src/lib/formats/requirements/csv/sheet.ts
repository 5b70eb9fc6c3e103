import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Draft, SpecFacts, SpecOptions } from '../../../core/format.ts';
import type { LineEdit, Problem } from '../../../core/model/diagnostic.ts';
import type { Declaration, MatrixRow } from '../../../core/model/requirement.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import type { OwnNames } from '../columns.ts';
import { inCaseOf, insertAfter, sampleOf, valuesFor } from '../draft.ts';
import { schemaProblem } from '../fields.ts';
import { headsTests, readMatrix } from '../markdown/matrices.ts';
import { HEADER_HINT, HEADER_REACH, layoutOf, type Row, readRow } from '../rows.ts';

type Sheet = NonNullable<ReturnType<typeof readSheet>>;

/** Reads a sheet with a column of IDs and one of wording. */
export function readCsv({ file, text }: SourceText, { declarations }: SpecOptions): SpecFacts {
  const problems: Problem[] = [];
  try {
    const sheet = readSheet(text, declarations.columns);
    if (!sheet) problems.push(schemaProblem({ id: file, file }, 1, 'has no header row', HEADER_HINT));
    const read = sheet?.rows.flatMap((row) => readRow(file, row, sheet, problems)) ?? [];
    return { declarations: read, matrixRows: sheet && namedTests(sheet, file), problems };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message = `${file} is not valid CSV: ${error.message}.`;
    const hint = 'Close the quote, and double any quote inside a cell.';
    return { declarations: [], problems: [{ rule: 'file-unreadable', subject: file, message, hint, file, line: 1 }] };
  }
}

/**
 * A sheet is also a matrix, as with the columns `test_module` and `test_function`. Only a test that is named in its file counts:
 * scripts fill such columns with every file that mentions the ID.
 */
function namedTests({ headers, ids, rows }: Sheet, file: string): MatrixRow[] {
  const names = headers.map((header) => header.replaceAll('_', ' ').toLowerCase());
  if (!names.some(headsTests)) return [];
  const grid = rows.map(({ line, cells }) => ({
    line,
    cells: cells.map((text) => ({ text, markdown: asSpan(text) })),
  }));
  return readMatrix({ headers: names, idColumn: ids, rows: grid }, file).map((row) => ({
    ...row,
    references: row.references.filter(({ target }) => target.file !== '' && target.path.length > 0),
    caseIds: [],
  }));
}

/** A sheet has no markup, so a cell that holds one test's name stands for what Markdown puts in a code span. */
function asSpan(cell: string): string {
  return /^test\w+$/i.test(cell) ? `\`${cell}\`` : cell;
}

export function draftCsv(model: Declaration, lines: string[], draft: Draft, { declarations }: SpecOptions): LineEdit {
  const { delimiter, ids, columns, rows } = readSheet(lines.join('\n'), declarations.columns) as Sheet;
  const example = rows.find(({ line }) => line === model.line)?.cells ?? [];
  const values: Record<string, string | undefined> = valuesFor(model, draft);
  const cells = columns.map((field, column) => {
    if (column === ids) return draft.id;
    const value = (field && columns.indexOf(field) === column && values[field]) || '';
    return field === 'status' || field === 'priority' ? inCaseOf(example[column] ?? '', value) : value;
  });
  const quoted = lines[model.line - 1]?.startsWith('"');
  return insertAfter(sampleOf(model, lines, draft), [
    stringify([cells], { delimiter, quoted, escape_formulas: true, eof: false }),
  ]);
}

/** The rows under the header, which shows what separator the sheet uses. Throws a `CsvError`. */
function readSheet(text: string, names: OwnNames) {
  const lines = text.split('\n');
  for (const [skipped, line] of lines.slice(0, HEADER_REACH).entries()) {
    const delimiter = [',', ';', '\t', '|'].find((mark) => layoutOf(line.replaceAll('"', '').split(mark), names));
    if (!delimiter) continue;
    const [header, ...rows] = rowsOf(lines.slice(skipped).join('\n'), delimiter, skipped);
    const layout = header && layoutOf(header.cells, names);
    if (layout) return { delimiter, headers: header.cells, rows, ...layout };
  }
  return undefined;
}

function rowsOf(text: string, delimiter: string, skipped: number): Row[] {
  let line = skipped + 1;
  return parse(text, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: true }).map((cells) => {
    const first = line;
    line += cells.join('').split('\n').length;
    return { line: first, endLine: line - 1, cells: cells.map((cell) => cell.trim()) };
  });
}
