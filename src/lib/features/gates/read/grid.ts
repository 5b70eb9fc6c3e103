import type { Code, Table, TableRow } from 'mdast';
import { descendants, endLineOf, lineOf, textOf } from '../../../core/read/markdown.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import type { Cell, GridRow } from '../model.ts';

/** A table in either notation. */
export interface Grid {
  line: number;
  /** In lower case. */
  headers: string[];
  rows: GridRow[];
}

export function cellText(row: GridRow, column: number | undefined): string {
  return row.cells[column ?? -1]?.text ?? '';
}

export function findHeader({ headers }: Grid, pattern: RegExp): number | undefined {
  const column = headers.findIndex((header) => pattern.test(header));
  return column < 0 ? undefined : column;
}

/** The first column, other than those `taken`, in which at least half of the filled cells pass the test. */
export function findColumn(grid: Grid, test: (text: string) => unknown, taken: (number | undefined)[] = []) {
  return [...grid.headers.keys()].find((column) => !taken.includes(column) && isMostly(grid, column, test));
}

export function isMostly({ rows }: Grid, column: number, test: (text: string) => unknown): boolean {
  const filled = rows.map((row) => cellText(row, column)).filter(Boolean);
  return filled.length > 0 && filled.filter(test).length * 2 >= filled.length;
}

export function markdownGrid(table: Table, lines: string[]): Grid {
  const [head, ...body] = table.children;
  const headers = head?.children.map((cell) => collapseSpace(textOf(cell)).toLowerCase()) ?? [];
  const headLine = lines[lineOf(table) - 1] ?? '';
  const rows = body.map((row) => {
    const line = lineOf(row);
    const source = withEveryCell(lines[line - 1] ?? '', headers.length);
    const spans = cellSpans(source);
    const cells = headers.map((_, column) => {
      const [start, end] = spans[column] ?? [0, 0];
      const isLinedUp = headLine[start - 1] === '|' && headLine[end] === '|';
      const side = source.slice(start, end).startsWith('  ') || table.align?.[column] === 'right' ? 'before' : 'after';
      return { ...contentOf(row, column), start, end, padding: isLinedUp ? side : undefined } as const;
    });
    return { line, endLine: line, source, cells };
  });
  return { line: lineOf(table), headers, rows: rows.filter(({ cells }) => cells.some(({ text }) => text)) };
}

function contentOf(row: TableRow, column: number): { text: string; link?: string } {
  const cell = row.children[column];
  if (!cell) return { text: '' };
  return { text: collapseSpace(textOf(cell)), link: descendants(cell).find((node) => node.type === 'link')?.url };
}

/** A short row gets the cells that it lacks, so that a repair has somewhere to write. */
function withEveryCell(source: string, count: number): string {
  const closed = /\|\s*$/.test(source) ? source.trimEnd() : `${source.trimEnd()} |`;
  const lacking = count - (cellSpans(closed).length - 1);
  return lacking > 0 ? closed + ' |'.repeat(lacking) : source;
}

/** Where each cell lies in its line, between the pipes. */
function cellSpans(source: string): [start: number, end: number][] {
  const pipes = [...source.matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  const edges = [...(/^[\s>]*\|/.test(source) ? [] : [-1]), ...pipes, source.length];
  return edges.slice(1).map((end, index) => [(edges[index] ?? 0) + 1, end]);
}

const RULE = /^\s*[-=─]+(?:\s+[-=─]+)*\s*$/;
/** Text that only single spaces break. */
const PHRASE = /\S+(?: \S+)*/g;
/** A line with more is code or a drawing, and cutting lines by it would be slow. */
const MOST_COLUMNS = 50;
const WORD = /\(?alias of \S+|\S+/gi;

/** The fixed-width tables in a code block. A line of dashes marks a header; with none, the first line is the header. */
export function fixedWidthGrids(code: Code, lines: string[]): Grid[] {
  const block = lines
    .slice(lineOf(code) - 1, endLineOf(code))
    .map((source, index) => ({ source, line: lineOf(code) + index }))
    .filter(({ source }) => source.trim() !== '' && !/^\s*(```|~~~)/.test(source));
  const tables: { grid: Grid; columns: Cell[] }[] = [];
  for (const [index, { source, line }] of block.entries()) {
    if (RULE.test(source)) continue;
    const next = block[index + 1]?.source ?? '';
    const table = tables.at(-1);
    // A rule under a row of figures or IDs sets off a total; it starts no table.
    if (table && !(RULE.test(next) && !/(^|\s)(M?\d+(\s|$)|gate\.)/.test(source))) {
      addLine(table.grid.rows, { line, endLine: line, source, cells: cut(source, table.columns) });
      continue;
    }
    const dashes = RULE.test(next) ? piecesOf(next, WORD) : [];
    const columns = dashes.length > 1 ? dashes : piecesOf(source, PHRASE);
    if (columns.length > MOST_COLUMNS) break;
    const headers = cut(source, columns).map(({ text }) => text.toLowerCase());
    tables.push({ grid: { line, headers, rows: [] }, columns });
  }
  return tables.map(({ grid }) => grid);
}

function piecesOf(source: string, pattern: RegExp): Cell[] {
  return [...source.matchAll(pattern)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

/** By position where the line keeps to its columns, and by counting where a long value or a tab has pushed it out. */
function cut(source: string, columns: Cell[]): Cell[] {
  const columnAt = (position: number) =>
    Math.max(
      0,
      columns.findLastIndex(({ start }) => start <= position),
    );
  const phrases = piecesOf(source, PHRASE);
  const words = piecesOf(source, WORD);
  const fits = phrases.every(
    ({ start, end }, index) =>
      columnAt(start) === columnAt(end - 1) &&
      (index === 0 || columnAt(start) > columnAt(phrases[index - 1]?.start ?? 0)),
  );
  const counted = fits ? undefined : [phrases, words].find(({ length }) => length === columns.length);
  return columns.map((column, index) => {
    const pieces = counted?.slice(index, index + 1) ?? words.filter(({ start }) => columnAt(start) === index);
    const start = pieces[0]?.start ?? column.start;
    const end = pieces.at(-1)?.end ?? start;
    return { text: source.slice(start, end), start, end, padding: start > column.start ? 'before' : 'after' };
  });
}

/** A line with nothing in its first column carries on the row above, unless it has a gate or a count of its own. */
function addLine(rows: GridRow[], row: GridRow): void {
  const above = rows.at(-1);
  const namesGate = (cell?: Cell) => /^\(?(alias of )?gate\./i.test(cell?.text ?? '');
  const isCount = (cell?: Cell) => /^\d+$/.test(cell?.text ?? '');
  const repeats = (test: typeof isCount) => row.cells.some((cell, index) => test(cell) && test(above?.cells[index]));
  if (!above || row.cells[0]?.text || repeats(namesGate) || repeats(isCount)) {
    rows.push(row);
    return;
  }
  above.endLine = row.line;
  for (const [index, cell] of above.cells.entries()) {
    const more = row.cells[index]?.text;
    if (more) cell.text += cell.text === '' || /\w[-_]$/.test(cell.text) ? more : ` ${more}`;
  }
}
