import { posix } from 'node:path';
import type { SpecFacts, SpecOptions } from '../../../core/format.ts';
import type { DeclarationSettings } from '../../../core/model/config.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { isId } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { withoutComments } from '../../../core/read/comments.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { scanIds, type WrittenId } from '../../../core/read/scan.ts';
import { collapseSpace, inWords, plural } from '../../../core/util/text.ts';
import { type DocumentBlock, writeDocument } from '../document.ts';
import { addOwnField, schemaProblem } from '../fields.ts';
import { HEADER_HINT } from '../rows.ts';
import { orUnreadable } from '../xml.ts';
import { partOf, readTable, type Table, tableIn } from './sheet.ts';
import { type Sheet, sheetsIn } from './workbook.ts';

/** These sheets have IDs and descriptions too. */
const OTHER_LIST =
  /^[^\p{L}]*((revision|version|change|document)s?[ _-]?(history|log|control)?|history|cover( page| sheet)?|glossary|legend|references|abbreviations|stakeholders|(open )?(issues|questions)|defects|risks?( register)?|test[ _-]?(s|cases?|plan|results?))$/iu;
const MATRIX = /trac(e|ing)|matrix|\brtm\b|coverage/i;

/** Reads each sheet that has a column of IDs and one of wording. */
export function readWorkbook({ file, bytes = new Uint8Array() }: SourceText, options: SpecOptions): SpecFacts {
  return orUnreadable(file, () => {
    const sheets = sheetsIn(bytes).filter(({ rows }) => rows.length > 0);
    const tables = chooseTables(sheets.flatMap((sheet) => tableIn(sheet, options.declarations.columns) ?? []));
    const problems: Problem[] = [];
    const declarations: Declaration[] = [];
    const first = new Map<string, Declaration>();
    const otherIds = new Set<string | undefined>();
    const blocks = tables.flatMap((table): DocumentBlock[] => {
      const { sheet, ids } = table;
      const { blocks, otherRows } = readTable(file, table, problems);
      for (const { cells } of otherRows) otherIds.add(cells[ids]);
      if (otherRows[0]) problems.push(otherRowsNote(file, sheet, otherRows.length, otherRows[0].line));
      const own = blocks.filter((block) => {
        if (!('requirement' in block)) return true;
        const { requirement } = block;
        const earlier = first.get(requirement.id);
        if (earlier && mergeRepeat(requirement, earlier, MATRIX.test(sheet.name))) return false;
        first.set(requirement.id, earlier ?? requirement);
        declarations.push(requirement);
        return true;
      });
      if (tables.length === 1 || own.length === 0) return own;
      return [
        { heading: sheet.name, depth: 1 },
        ...own.map((each) => ('depth' in each ? { ...each, depth: each.depth + 1 } : each)),
      ];
    });
    const read = new Map(tables.map(({ sheet, line }) => [sheet, line]));
    const unread = sheets.filter((sheet) => !read.has(sheet));
    if (read.size === 0)
      problems.push(schemaProblem({ id: file, file }, 1, 'has no sheet with a header row', HEADER_HINT));
    else if (unread.length > 0) problems.push(unreadNote(file, unread));
    const scanned = sheets.filter((sheet) => read.has(sheet) || !OTHER_LIST.test(sheet.name));
    return {
      declarations,
      writtenIds: scanned
        .flatMap((sheet) => idsIn(sheet, options.declarations, read.get(sheet)))
        .filter(({ id }) => !otherIds.has(id)),
      document: withoutComments(writeDocument(posix.parse(file).name, blocks)),
      problems,
    };
  });
}

/** The tables of requirements, with any matrix after those that it repeats. */
function chooseTables(tables: Table[]): Table[] {
  const wanted = tables.filter(({ sheet }) => !OTHER_LIST.test(sheet.name));
  const rank = ({ sheet }: Table) => Number(MATRIX.test(sheet.name));
  return (wanted.length > 0 ? wanted : tables).toSorted((a, b) => rank(a) - rank(b));
}

/** A matrix, or a sheet with the same wording, lists a requirement again. What it adds goes to the first. */
function mergeRepeat(again: Declaration, first: Declaration, isInMatrix: boolean): boolean {
  const { status, title, statement, parents = [], ...added } = again.fields;
  const news = [title, statement].filter(
    (text) => text && text !== first.fields.title && text !== first.fields.statement,
  );
  if (first.part === again.part || (news.length > 0 && !isInMatrix)) return false;
  first.fields = { ...added, ...first.fields };
  if (parents.length > 0) first.fields.parents = [...new Set([...(first.fields.parents ?? []), ...parents])];
  for (const reference of again.references) first.references.push({ ...reference, line: first.line });
  for (const { name, text } of again.ownFields ?? []) addOwnField(first, name, text);
  // A matrix's status and wording are often those of a test, so they do not become the requirement's.
  addOwnField(first, `Status (in ${again.part})`, status ?? '');
  addOwnField(first, `Text (in ${again.part})`, news.join('\n\n'));
  return true;
}

/** The raw scan tells of a requirement under no header. Below one, each row was read or refused, so an ID is a mention. */
function idsIn(sheet: Sheet, own: DeclarationSettings, headerLine = Infinity): WrittenId[] {
  const text = sheet.rows.map(({ cells }) => cells.map(collapseSpace).join('\t')).join('\n');
  return scanIds({ file: 'sheet.tsv', text }, own).flatMap(({ id, line: index, lead }) => {
    const line = sheet.rows[index - 1]?.line ?? 1;
    if (line < headerLine) return { id, line, lead, part: partOf(sheet) };
    return isId(id) ? { id, line, part: partOf(sheet) } : [];
  });
}

function unreadNote(file: string, sheets: Sheet[]): Problem {
  const message = `No requirement is read from ${inWords(sheets.map(partOf))} of ${file}.`;
  const hint = `A sheet is read if it has a header row, and is not named as a history, glossary, or list of risks or tests. ${HEADER_HINT}`;
  return { rule: 'left-out', subject: file, detail: 'sheets', message, hint, file, line: 1 };
}

function otherRowsNote(file: string, sheet: Sheet, count: number, line: number): Problem {
  const message = `In ${partOf(sheet)} of ${file}, headings, information or test cases fill ${plural(count, 'row')}.`;
  const hint = 'Only requirements count. To make a row one, give it text, and change its type.';
  return { rule: 'left-out', subject: file, detail: sheet.name, message, hint, file, line };
}
