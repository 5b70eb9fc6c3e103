import { posix } from 'node:path';
import type { SpecFacts, SpecOptions } from '../../../core/format.ts';
import { seePart } from '../../../core/link/file-parts.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { withoutComments } from '../../../core/read/comments.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { scanIds, type WrittenId } from '../../../core/read/scan.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { collapseSpace, inWords } from '../../../core/util/text.ts';
import type { OwnNames } from '../columns.ts';
import { type DocumentBlock, writeDocument } from '../document.ts';
import { addOwnField, schemaProblem } from '../fields.ts';
import { HEADER_HINT, HEADER_REACH, type Header, layoutOf, type Row, readRow } from '../rows.ts';
import { orUnreadable } from '../xml.ts';
import { type Sheet, sheetsIn } from './workbook.ts';

/** These sheets have IDs and descriptions too. */
const OTHER_LIST =
  /^[\d\W]*((revision|version|change|document)s?[ _-]?(history|log|control)?|history|glossary|legend|references|abbreviations|(open )?(issues|questions)|risks?|test[ _-]?(s|cases?|plan|results?))$/i;

/** Reads each sheet that has a column of IDs and one of wording. */
export function readWorkbook({ file, bytes = new Uint8Array() }: SourceText, options: SpecOptions): SpecFacts {
  return orUnreadable(file, () => {
    const sheets = sheetsIn(bytes).filter(({ rows }) => rows.length > 0);
    const headed = sheets.flatMap((sheet) => {
      const header = headerOf(sheet, options.declarations.columns);
      return header ? { sheet, header } : [];
    });
    const wanted = headed.filter(({ sheet }) => !OTHER_LIST.test(sheet.name));
    const problems: Problem[] = [];
    const first = new Map<string, Declaration>();
    const read = (wanted.length > 0 ? wanted : headed).map(({ sheet, header }) => {
      const declarations = readSheet(file, sheet, header, problems).filter(
        (each) => !mergeRepeat(each, first.get(each.id)),
      );
      for (const each of declarations) if (!first.has(each.id)) first.set(each.id, each);
      return { sheet, declarations };
    });
    if (read.length === 0)
      problems.push(schemaProblem({ id: file, file }, 1, 'has no sheet with a header row', HEADER_HINT));
    const readSheets = new Set(read.map(({ sheet }) => sheet));
    const unread = sheets.filter((sheet) => !readSheets.has(sheet));
    if (read.length > 0 && unread.length > 0) problems.push(leftOut(file, unread));
    const blocks = read.flatMap(({ sheet, declarations }): DocumentBlock[] => [
      ...(read.length > 1 && declarations.length > 0 ? [{ heading: sheet.name, depth: 1 }] : []),
      ...declarations.map((requirement) => ({ requirement, depth: read.length > 1 ? 2 : 1 })),
    ]);
    return {
      declarations: read.flatMap(({ declarations }) => declarations),
      writtenIds: sheets.filter((sheet) => readSheets.has(sheet) || !OTHER_LIST.test(sheet.name)).flatMap(idsIn),
      document: withoutComments(writeDocument(posix.parse(file).name, blocks)),
      problems,
    };
  });
}

function headerOf({ rows }: Sheet, names: OwnNames): (Header & { line: number }) | undefined {
  for (const { line, cells } of rows.slice(0, HEADER_REACH)) {
    const layout = layoutOf(cells, names);
    if (layout) return { ...layout, headers: cells, line };
  }
  return undefined;
}

function readSheet(file: string, sheet: Sheet, header: Header & { line: number }, problems: Problem[]): Declaration[] {
  const part = partOf(sheet);
  const found: Problem[] = [];
  const declarations = unmerged(sheet, header.ids)
    .filter(({ line }) => line > header.line)
    .flatMap((row) => {
      // No separator can slip in a workbook, so a cell beyond the header is only a column with no name.
      const headers =
        row.cells.length > header.headers.length ? row.cells.map((_, at) => header.headers[at] ?? '') : header.headers;
      return isCaption(row, header) ? [] : readRow(file, row, { ...header, headers }, found);
    });
  for (const problem of found)
    problems.push({ ...problem, message: `${problem.message} ${seePart(part, problem.line)}` });
  return declarations.map((declared) => ({ ...declared, part }));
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

/** A later sheet, such as a traceability matrix, may list a requirement again. What it adds goes to the first. */
function mergeRepeat(again: Declaration, first: Declaration | undefined): boolean {
  if (!first || first.part === again.part) return false;
  const said = [first.fields.title, first.fields.statement];
  if (![again.fields.title, again.fields.statement].every((text) => !text || said.includes(text))) return false;
  const parents = [...(first.fields.parents ?? []), ...(again.fields.parents ?? [])];
  // A matrix's status is often that of a test, so it does not become the requirement's.
  const { status, title, statement, ...added } = again.fields;
  first.fields = { ...added, ...first.fields, ...(parents.length > 0 && { parents }) };
  for (const reference of again.references) first.references.push({ ...reference, line: first.line });
  for (const { name, text } of again.ownFields ?? []) addOwnField(first, name, text);
  return true;
}

/** The raw scan, which tells of a requirement that no header let be read. */
function idsIn(sheet: Sheet): WrittenId[] {
  const text = sheet.rows.map(({ cells }) => cells.map(collapseSpace).join('\t')).join('\n');
  return scanIds({ file: 'sheet.tsv', text }).map((id) => ({
    ...id,
    line: sheet.rows[id.line - 1]?.line ?? 1,
    part: partOf(sheet),
  }));
}

function partOf({ name }: Sheet): string {
  return `sheet "${name}"`;
}

function leftOut(file: string, sheets: Sheet[]): Problem {
  const message = `No requirement is read from ${inWords(sheets.map(partOf))} of ${file}.`;
  const hint = `A sheet is read if it has a header row, and is not named as a history, glossary, or list of risks or tests. ${HEADER_HINT}`;
  return { rule: 'left-out', subject: file, detail: 'sheets', message, hint, file, line: 1 };
}
