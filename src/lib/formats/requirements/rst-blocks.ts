// The block structure of reStructuredText. Sphinx projects add directives freely, so any name is accepted.
import { LIMITS } from '../../core/model/config.ts';

export interface Line {
  text: string;
  number: number;
}

export interface Option {
  name: string;
  value: string;
  line: number;
}

interface Span {
  line: number;
  endLine: number;
}

export interface Directive extends Span {
  kind: 'directive';
  name: string;
  argument: string;
  options: Option[];
  /** The content as it is written. */
  text: string;
  /** The content as blocks. It is empty where the content is code. */
  body: Block[];
  /** In MyST, its fence has no end of its own. */
  isUnclosed?: boolean;
}

type Content =
  | Omit<Directive, keyof Span>
  | { kind: 'heading'; text: string; style: string }
  /** `markdown` is a passage of a MyST file. `too-deep` is what nests past the limit, and was not parsed. */
  | { kind: 'paragraph' | 'lines' | 'comment' | 'markdown' | 'too-deep'; text: string }
  /** Only a fence in MyST has a language, which may be empty, and can be left open. */
  | { kind: 'code'; text: string; language?: string; isUnclosed?: boolean }
  | { kind: 'target'; name: string; url: string }
  | { kind: 'list'; start?: number; items: Block[][] }
  | { kind: 'field' | 'definition' | 'footnote'; text: string; body: Block[] }
  | { kind: 'quote'; body: Block[] }
  | { kind: 'table'; rows: Block[][][]; hasHeader: boolean }
  | { kind: 'rule' };

export type Block = Content & Span;

/** What starts at a line, and the index of the line after it. */
type Match = [content: Content, end: number] | undefined;

const CODE_DIRECTIVE =
  /^(code|code-block|code-cell|sourcecode|parsed-literal|raw|math|doctest|test(code|output|setup|cleanup)|uml|plantuml|mermaid|graphviz|(di)?graph|need(uml|arch|pie|bar)|toctree|csv-table)$/;
const DIRECTIVE = /^\.\. +(\w[\w.+-]*(?::\w[\w.+-]*)*) ?::(?: +|$)/;
const FIELD = /^:([^\s:`][^:`]*):(?: +|$)/;
const BULLET = /^[-*+•](?: +|$)/;
const ENUMERATOR = /^\(?(\d{1,9}|#|[a-zA-Z])[.)] +/;
const ADORNMENT = /^([!-/:-@[-`{-~])\1+$/;

export function holdsCode(directive: string): boolean {
  return CODE_DIRECTIVE.test(directive);
}

export function linesOf(text: string): Line[] {
  return text.split('\n').map((line, index) => ({ text: line.trimEnd(), number: index + 1 }));
}

export function joinLines(lines: Line[]): string {
  const last = lines.findLastIndex(({ text }) => text !== '');
  const first = lines.findIndex(({ text }) => text !== '');
  return lines
    .slice(first, last + 1)
    .map(({ text }) => text)
    .join('\n');
}

export function dedent(lines: Line[]): Line[] {
  const least = lines.reduce((least, { text }) => (text ? Math.min(least, text.search(/\S/)) : least), Infinity);
  return least === 0 ? lines : lines.map(({ text, number }) => ({ text: text.slice(least), number }));
}

export function parseRst(lines: Line[], depth = 0): Block[] {
  const spaced = lines.map((line) => (line.text.includes('\t') ? { ...line, text: expandTabs(line.text) } : line));
  return new BlockParser(dedent(spaced), depth).parse();
}

/** The blocks directly inside one. */
export function childrenOf(block: Block): Block[] {
  if (block.kind === 'list') return block.items.flat();
  if (block.kind === 'table') return block.rows.flat(2);
  return 'body' in block ? block.body : [];
}

/** The `:name: value` lines of a directive. Any other line continues the value above it. */
export function readOptions(lines: Line[]): Option[] {
  const options: Option[] = [];
  for (const { text, number } of lines) {
    const [marker, name] = FIELD.exec(text) ?? [];
    const last = options.at(-1);
    if (marker && name) options.push({ name, value: text.slice(marker.length), line: number });
    else if (last) last.value += `${last.value && '\n'}${text.trim()}`;
  }
  return options;
}

export function optionOf({ options }: Directive, wanted: string): string | undefined {
  return options.find(({ name }) => name === wanted)?.value;
}

function expandTabs(text: string): string {
  return text.replace(/([^\t]*)(\t|$)/g, (_, before, tab) => before + (tab && ' '.repeat(8 - (before.length % 8))));
}

class BlockParser {
  private readonly lines: Line[];
  private readonly depth: number;

  constructor(lines: Line[], depth: number) {
    this.lines = lines;
    this.depth = depth;
  }

  parse(): Block[] {
    const blocks: Block[] = [];
    for (let at = this.skipBlanks(0); at < this.lines.length; ) {
      const [content, end] = this.blockAt(at, blocks.at(-1));
      const [line = 1, endLine = line] = [this.lines[at]?.number, this.lines[end - 1]?.number];
      blocks.push({ ...content, line, endLine });
      at = this.skipBlanks(end);
    }
    return blocks;
  }

  private blockAt(at: number, previous: Block | undefined): NonNullable<Match> {
    if (this.depth > LIMITS.nesting) return [{ kind: 'too-deep', text: joinLines(this.lines) }, this.lines.length];
    return (
      this.heading(at) ??
      this.indented(at, previous) ??
      this.explicit(at) ??
      this.list(at) ??
      this.field(at) ??
      this.gridTable(at) ??
      this.simpleTable(at) ??
      this.paragraph(at)
    );
  }

  private heading(at: number): Match {
    const [first, second, third] = [this.text(at), this.text(at + 1), this.text(at + 2)];
    const underlines = (title: string, line: string) =>
      ADORNMENT.test(line) && line.length >= Math.min(title.trim().length, 4);
    if (!ADORNMENT.test(first))
      return /^(?!\.\. )\S/.test(first) && underlines(first, second)
        ? [{ kind: 'heading', text: first, style: second.charAt(0) }, at + 2]
        : undefined;
    if (second && third === first && underlines(second, third))
      return [{ kind: 'heading', text: second.trim(), style: first.slice(0, 2) }, at + 3];
    return first.length >= 4 && !second ? [{ kind: 'rule' }, at + 1] : undefined;
  }

  private indented(at: number, previous: Block | undefined): Match {
    if (!/^\s/.test(this.text(at))) return undefined;
    const end = this.endOfIndent(at);
    const lines = dedent(this.lines.slice(at, end));
    const isCode = previous?.kind === 'paragraph' && previous.text.endsWith('::');
    return [isCode ? { kind: 'code', text: joinLines(lines) } : { kind: 'quote', body: this.nested(lines) }, end];
  }

  /** Directives, link targets, footnotes and comments all start with two dots. */
  private explicit(at: number): Match {
    const text = this.text(at);
    if (!/^\.\.( |$)/.test(text)) return undefined;
    // Two dots alone, before a blank line, take in nothing that follows.
    if (text === '..' && !this.text(at + 1)) return [{ kind: 'comment', text: '' }, at + 1];
    const [marker, name] = DIRECTIVE.exec(text) ?? [];
    const [note, label] = /^\.\. +\[([^\s\]]+)\] +/.exec(text) ?? [];
    const [lines, end] = this.item(at, marker ?? note ?? '.. ');
    if (name) return [this.directive(name.toLowerCase(), lines), end];
    if (label) return [{ kind: 'footnote', text: label, body: this.nested(lines) }, end];
    const written = lines.map(({ text }) => text).join('\n');
    const [, target, url = ''] = /^_`?([^:`]+)`?:\s*(\S*)$/.exec(written) ?? [];
    return [target ? { kind: 'target', name: target, url } : { kind: 'comment', text: written }, end];
  }

  private directive(name: string, lines: Line[]): Content {
    const blank = lines.findIndex(({ text }, index) => index > 0 && text === '');
    const head = blank < 0 ? lines : lines.slice(0, blank);
    const firstOption = head.findIndex(({ text }) => FIELD.test(text));
    const content = lines.slice(head.length);
    return {
      kind: 'directive',
      name,
      argument: joinLines(firstOption < 0 ? head : head.slice(0, firstOption)),
      options: readOptions(head),
      text: joinLines(dedent(content)),
      body: holdsCode(name) ? [] : this.nested(content),
    };
  }

  private list(at: number): Match {
    const pattern = [BULLET, ENUMERATOR].find((each) => each.test(this.text(at)));
    // `A. Smith wrote…` starts a sentence if an ordinary line follows it.
    if (!pattern || (pattern === ENUMERATOR && /^\S/.test(this.text(at + 1)) && !pattern.test(this.text(at + 1))))
      return undefined;
    const items: Block[][] = [];
    let end = at;
    for (let next = at; pattern.test(this.text(next)); next = this.skipBlanks(end)) {
      const [lines, after] = this.item(next, pattern.exec(this.text(next))?.[0] ?? '');
      items.push(this.nested(lines));
      end = after;
    }
    const start = pattern === BULLET ? undefined : Number(pattern.exec(this.text(at))?.[1]) || 1;
    return [{ kind: 'list', start, items }, end];
  }

  private field(at: number): Match {
    const [marker, text] = FIELD.exec(this.text(at)) ?? [];
    if (!marker || !text) return undefined;
    const [lines, end] = this.item(at, marker);
    return [{ kind: 'field', text, body: this.nested(lines) }, end];
  }

  private gridTable(at: number): Match {
    if (!/^\+-[-+]*\+$/.test(this.text(at))) return undefined;
    const end = this.endOfRun(at, /^[+|]/);
    const lines = this.lines.slice(at, end);
    const rows: Line[][] = [];
    for (const line of lines) line.text.startsWith('+') ? rows.push([line]) : rows.at(-1)?.push(line);
    const cellsOf = ([border, ...row]: Line[]) => {
      // A cell that spans columns has no bar under the corner above it.
      const edges = [...(border?.text.matchAll(/\+/g) ?? [])]
        .map(({ index }) => index)
        .filter((column) => row.every(({ text }) => /[|+]/.test(text.charAt(column))));
      return edges.map((edge, index) => this.cell(row, edge + 1, edges[index + 1])).slice(0, -1);
    };
    const filled = rows.filter((row) => row.length > 1);
    const isAligned = lines.every(({ text }) => text.length === this.text(at).length);
    if (!isAligned || filled.length === 0) return [{ kind: 'code', text: joinLines(lines) }, end];
    const hasHeader = lines.some(({ text }) => text.startsWith('+='));
    return [{ kind: 'table', rows: filled.map(cellsOf), hasHeader }, end];
  }

  private simpleTable(at: number): Match {
    const border = this.text(at);
    if (!/^=+( +=+)+$/.test(border)) return undefined;
    const starts = [...border.matchAll(/=+/g)].map(({ index }) => index);
    const rows: Line[][] = [];
    let [end, hasHeader] = [at + 1, false];
    for (const line of this.following(at)) {
      end++;
      const isBorder = /^=[= ]*$/.test(line.text);
      if (isBorder && !this.text(end)) break;
      if (isBorder) hasHeader = true;
      else if (rows.length > 0 && line.text.slice(0, starts[1]).trim() === '') rows.at(-1)?.push(line);
      else if (!/^[- ]*$/.test(line.text)) rows.push([line]);
    }
    const cellsOf = (row: Line[]) => {
      const width = row.reduce((most, { text }) => Math.max(most, text.length), 0);
      return starts.filter((start) => start < width).map((start, index) => this.cell(row, start, starts[index + 1]));
    };
    return [{ kind: 'table', rows: rows.map(cellsOf), hasHeader }, end];
  }

  private paragraph(at: number): NonNullable<Match> {
    const first = this.text(at);
    if (/^\|( |$)/.test(first)) {
      const end = this.endOfRun(at, /^[| ]/);
      return [{ kind: 'lines', text: joinLines(this.lines.slice(at, end)).replace(/^\| ?/gm, '') }, end];
    }
    if (first.startsWith('>>> ')) {
      const end = this.endOfRun(at, /./);
      return [{ kind: 'code', text: joinLines(this.lines.slice(at, end)) }, end];
    }
    if (/^\s/.test(this.text(at + 1)) && !first.endsWith('::')) {
      const end = this.endOfIndent(at + 1);
      return [{ kind: 'definition', text: first, body: this.nested(this.lines.slice(at + 1, end)) }, end];
    }
    const end = this.endOfRun(at + 1, /^\S/);
    return [{ kind: 'paragraph', text: joinLines(this.lines.slice(at, end)) }, end];
  }

  /** The text after a marker such as a bullet, with the indented lines under it. */
  private item(at: number, marker: string): [lines: Line[], end: number] {
    const end = this.endOfIndent(at + 1);
    const { text, number } = this.lines[at] as Line;
    const rest = this.lines.slice(at + 1, end);
    // Under a bullet, the column of the first word is the margin, so a directive there keeps its indented options.
    const hasMargin = !/^[.:]/.test(marker) && rest.every((line) => line.text.slice(0, marker.length).trim() === '');
    const under = hasMargin ? rest.map((line) => ({ ...line, text: line.text.slice(marker.length) })) : dedent(rest);
    return [[{ text: text.slice(marker.length), number }, ...under], end];
  }

  private cell(row: Line[], start: number, end: number | undefined): Block[] {
    return this.nested(row.map(({ text, number }) => ({ text: text.slice(start, end).trimEnd(), number })));
  }

  private nested(lines: Line[]): Block[] {
    return new BlockParser(dedent(lines), this.depth + 1).parse();
  }

  private *following(at: number): Generator<Line> {
    for (let next = at + 1; next < this.lines.length; next++) yield this.lines[next] as Line;
  }

  private text(at: number): string {
    return this.lines[at]?.text ?? '';
  }

  private skipBlanks(at: number): number {
    return this.endOfRun(at, /^$/);
  }

  private endOfRun(at: number, pattern: RegExp): number {
    let end = at;
    while (end < this.lines.length && pattern.test(this.text(end))) end++;
    return end;
  }

  /** The end of the indented lines that start here, less any blank ones after them. */
  private endOfIndent(at: number): number {
    let end = this.endOfRun(at, /^(\s|$)/);
    while (end > at && !this.text(end - 1)) end--;
    return end;
  }
}
