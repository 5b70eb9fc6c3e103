// The sheets of an Office Open XML workbook, as rows of the text that their cells show.
import { posix } from 'node:path';
import { format, getFormatInfo, isValidFormat } from 'numfmt';
import { LIMITS } from '../../../core/model/config.ts';
import { Archive } from '../archive.ts';
import type { Row } from '../rows.ts';
import { FileError, SAVE_AGAIN, SPLIT, select, textIn, type XmlElement } from '../xml.ts';

export interface Sheet {
  name: string;
  /** Those that hold something. `line` is the row's number. */
  rows: Row[];
  /** The cells that are merged with those below them. `column` counts from 0. */
  merges: { column: number; line: number; endLine: number }[];
}

export function sheetsIn(bytes: Uint8Array): Sheet[] {
  const archive = new Archive(bytes);
  const path = relationsOf(archive, '').find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const workbook = archive.xml(path);
  const relations = relationsOf(archive, path);
  const partOf = (wanted: string) => {
    const found = relations.find(({ type }) => type === wanted);
    return found && archive.xml(found.path);
  };
  const isFrom1904 = /^(true|1)$/.test(select(workbook, 'workbookPr')[0]?.attributes.date1904 ?? '');
  const reader = new CellReader(
    select(partOf('sharedStrings'), 'si').map(stringIn),
    formatsIn(partOf('styles')),
    isFrom1904,
  );
  const paths = new Map(relations.map(({ id, path }) => [id, path]));
  return select(workbook, 'sheets', 'sheet').map(({ attributes }) => {
    const { name = '' } = attributes;
    const sheetPath = paths.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
    if (!sheetPath) throw new FileError(`lacks its sheet "${name}"`, SAVE_AGAIN);
    const sheet = archive.xml(sheetPath);
    const merges = select(sheet, 'mergeCells', 'mergeCell').flatMap(({ attributes: { ref = '' } }) => {
      const [from, to] = ref.split(':').map(addressOf);
      return from && to && to.line > from.line ? { ...from, endLine: to.line } : [];
    });
    const rows = reader.rowsOf(sheet);
    const cellsAt = new Map(rows.map(({ line, cells }) => [line, cells]));
    // A merged cell is repeated in each row that it spans.
    for (const { column, line, endLine } of merges) {
      const text = cellsAt.get(line)?.[column];
      if (text) reader.spend(Math.min(endLine - line, rows.length) * (text.length + BLANK_COST * (column + 1)));
    }
    return { name, rows, merges };
  });
}

/** The parts that a part refers to. Only the archive is ever opened. */
function relationsOf(archive: Archive, part: string) {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  return select(archive.has(list) ? archive.xml(list) : undefined, 'Relationship').map(
    ({ attributes: { Id, Type = '', Target = '' } }) => ({
      id: Id,
      type: posix.basename(Type),
      path: posix.resolve('/', folder, Target).slice(1),
    }),
  );
}

/** Column 1 and line 3 for `B3`. */
function addressOf(address = ''): { column: number; line: number } | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(address) ?? [];
  const column = [...(letters ?? '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return letters ? { column, line: Number(digits) } : undefined;
}

/** Plain or rich text, less its phonetic hints. */
function stringIn(element: XmlElement | undefined): string {
  return unescaped([...select(element, 't'), ...select(element, 'r', 't')].map(textIn).join(''));
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n')
    .trim();
}

const DATE = 'yyyy-mm-dd';

/** The number formats that a workbook names without spelling them out, where they change what a number says. */
const BUILT_IN: Record<string, string> = {
  1: '0',
  2: '0.00',
  9: '0%',
  10: '0.00%',
  14: DATE,
  15: DATE,
  16: DATE,
  17: DATE,
  18: 'h:mm',
  19: 'h:mm:ss',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: `${DATE} hh:mm`,
};

/** The number format of each cell style. Dates are written one way, whatever the author's country. */
function formatsIn(styles: XmlElement | undefined): (string | undefined)[] {
  const codes = new Map(Object.entries(BUILT_IN));
  for (const { attributes } of select(styles, 'numFmts', 'numFmt')) {
    const { numFmtId = '', formatCode = '' } = attributes;
    // Excel allows no longer code.
    if (formatCode.length > 255 || !isValidFormat(formatCode)) continue;
    const { type } = getFormatInfo(formatCode);
    if (type === 'general' || type === 'text') continue;
    codes.set(numFmtId, type === 'date' ? DATE : type === 'datetime' ? `${DATE} hh:mm` : formatCode);
  }
  return select(styles, 'cellXfs', 'xf').map(({ attributes }) => codes.get(attributes.numFmtId ?? ''));
}

/** The bytes that a cell takes in memory besides its text. */
const BLANK_COST = 8;

class CellReader {
  private readonly strings: string[];
  private readonly formats: (string | undefined)[];
  private readonly isFrom1904: boolean;
  /** A shared string counts in each cell that shows it, and a blank counts in each cell left of a filled one. */
  private charactersLeft: number = LIMITS.unpackedBytes;

  constructor(strings: string[], formats: (string | undefined)[], isFrom1904: boolean) {
    this.strings = strings;
    this.formats = formats;
    this.isFrom1904 = isFrom1904;
  }

  spend(characters: number): void {
    this.charactersLeft -= characters;
    if (this.charactersLeft < 0)
      throw new FileError(`has cells that hold more than the limit of ${LIMITS.unpackedBytes / 1024 / 1024} MB`, SPLIT);
  }

  rowsOf(sheet: XmlElement): Row[] {
    let line = 0;
    return select(sheet, 'sheetData', 'row').flatMap((row) => {
      line = Math.max(line + 1, Number.parseInt(row.attributes.r ?? '', 10) || 0);
      const cells: string[] = [];
      let column = -1;
      for (const cell of select(row, 'c')) {
        column = addressOf(cell.attributes.r)?.column ?? column + 1;
        const text = this.textOf(cell);
        if (text === '') continue;
        this.spend(text.length + BLANK_COST * Math.max(1, column - cells.length));
        while (cells.length < column) cells.push('');
        cells[column] = text;
      }
      return cells.length > 0 ? { line, endLine: line, cells } : [];
    });
  }

  /** A formula gives the value that was saved with it. */
  private textOf(cell: XmlElement): string {
    const { t: type = 'n', s: style, r: address = 'a cell' } = cell.attributes;
    if (type === 'inlineStr') return stringIn(select(cell, 'is')[0]);
    const value = textIn(select(cell, 'v')[0]).trim();
    // A program that writes a workbook cannot work out its formulas, and a blank would hide the cell.
    if (value === '') return type === 'n' && select(cell, 'f').length > 0 ? `=${textIn(select(cell, 'f')[0])}` : '';
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    if (type === 's') {
      const shared = this.strings[Number(value)];
      if (shared === undefined) throw new FileError(`lacks the text of ${address}`, SAVE_AGAIN);
      return shared;
    }
    if (type !== 'n' || !Number.isFinite(Number(value))) return unescaped(value);
    // Excel keeps 15 digits, and saves 1.1 as 1.1000000000000001.
    const number = Number(Number(value).toPrecision(15));
    const code = this.formats[Number(style ?? 0)];
    if (!code) return String(number);
    return format(code, this.isFrom1904 && code.startsWith(DATE) ? number + 1462 : number, { throws: false }).trim();
  }
}
