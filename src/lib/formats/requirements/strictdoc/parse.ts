// The syntax of `.sdoc` and `.sgra` files: nodes that start with a `[TAG]`, and their fields.
import { LIMITS } from '../../../core/model/config.ts';
import { type Problem, unreadable } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';

export interface Field {
  name: string;
  text: string;
  line: number;
  /** What is indented or listed under it, such as the entries of `RELATIONS`. */
  entries: { name: string; text: string; line: number; startsItem: boolean }[];
}

export interface SdocNode {
  tag: string;
  line: number;
  endLine: number;
  /** How many sections and composite nodes stand around it. */
  depth: number;
  fields: Field[];
}

const TAG = /^\[(\[?)(\/?)([A-Z][A-Z\d_]*)\]\]?$/;
const FIELD = /^([A-Z][\w-]*):(?: +(.*))?$/;
const ENTRY = /^(?=[ -]) *(- )?([A-Za-z_][\w-]*)(?::(?: +(.*))?)?$/;
/** The older syntax, in which these hold other nodes though they have single brackets. */
const OLD_COMPOSITES = new Set(['SECTION', 'COMPOSITE_REQUIREMENT']);

export function parseSdoc(source: SourceText): { nodes: SdocNode[]; problems: Problem[] } {
  return new Parser(source).parse();
}

class Parser {
  private readonly file: string;
  private readonly lines: string[];
  private readonly nodes: SdocNode[] = [];
  private readonly problems: Problem[] = [];
  /** The sections and composite nodes that are not closed yet. */
  private readonly open: SdocNode[] = [];
  /** The node that takes fields. */
  private current: SdocNode | undefined;
  /** The number of the line that was read last, and so the index of the next. */
  private line = 0;
  private lastStrayLine = -1;

  constructor({ file, text }: SourceText) {
    this.file = file;
    this.lines = text.split('\n').map((line) => line.trimEnd());
  }

  parse() {
    const { file, lines, nodes, problems, open } = this;
    while (this.line < lines.length) {
      const written = lines[this.line++] as string;
      if (written !== '' && !this.readTag(written) && !this.readField(written)) this.reportStray();
      if (open.length > LIMITS.nesting) {
        const message = `${file} nests deeper than ${LIMITS.nesting} levels.`;
        return { nodes: [], problems: [unreadable(file, message, 'Close each section, or flatten it.', this.line)] };
      }
    }
    for (const { tag, line } of open)
      this.report(line, `has a ${tag} that is never closed`, `End it with [[/${tag}]], in the brackets that open it.`);
    return { nodes, problems };
  }

  private readTag(written: string): boolean {
    const [, double, closes, tag] = TAG.exec(written) ?? [];
    if (!tag) return false;
    this.current = undefined;
    if (closes) {
      if (this.open.at(-1)?.tag === tag) this.open.pop();
      else
        this.report(this.line, `closes a ${tag} that is not open`, 'Close the innermost node first, or remove this.');
      return true;
    }
    const node: SdocNode = { tag, line: this.line, endLine: this.line, depth: this.open.length, fields: [] };
    this.nodes.push(node);
    if (tag === 'FREETEXT') node.fields.push(this.fieldOf('STATEMENT', '[/FREETEXT]'));
    else this.current = node;
    if (double || OLD_COMPOSITES.has(tag)) this.open.push(node);
    return true;
  }

  private readField(written: string): boolean {
    const node = this.current;
    if (!node) return false;
    const [, name, text = ''] = FIELD.exec(written) ?? [];
    if (name)
      node.fields.push(text === '>>>' ? this.fieldOf(name, '<<<') : { name, text, line: this.line, entries: [] });
    else {
      const [, dash, key, value = ''] = ENTRY.exec(written) ?? [];
      const list = node.fields.at(-1);
      if (!key || list?.text !== '') return false;
      list.entries.push({ name: key, text: value, line: this.line, startsItem: Boolean(dash) });
    }
    node.endLine = this.line;
    return true;
  }

  /** Reads the lines of a text up to its closing mark. If that was forgotten, the text ends where the syntax resumes. */
  private fieldOf(name: string, closing: string): Field {
    const { lines, line } = this;
    let end = line;
    let resumes: number | undefined;
    for (; end < lines.length && lines[end] !== closing; end++) {
      const written = lines[end] as string;
      const opensText = /^[A-Z][\w-]*: >>>$|^\[FREETEXT\]$/.test(written);
      if (opensText || written === 'RELATIONS:' || TAG.test(written)) resumes ??= end;
      if (opensText) break;
    }
    const isClosed = lines[end] === closing;
    if (!isClosed)
      this.report(line, `has a ${name} that is never closed`, `End it with a line that holds only ${closing}.`);
    const last = isClosed ? end : (resumes ?? end);
    this.line = isClosed ? end + 1 : last;
    return { name, text: lines.slice(line, last).join('\n').trimEnd(), line, entries: [] };
  }

  /** Lines that follow one another are one fault. */
  private reportStray(): void {
    const hint = 'Write a [TAG], or NAME: value under one. Text of several lines goes between NAME: >>> and <<<.';
    if (this.lastStrayLine !== this.line - 1) this.report(this.line, 'has a line that is no tag and no field', hint);
    this.lastStrayLine = this.line;
  }

  private report(line: number, fault: string, hint: string): void {
    this.problems.push(syntaxProblem(this.file, line, fault, hint));
  }
}

export function syntaxProblem(file: string, line: number, fault: string, hint: string): Problem {
  return { rule: 'schema', subject: file, detail: fault, message: `${file} ${fault}.`, hint, file, line };
}

export function fieldOf(node: SdocNode | undefined, name: string): Field | undefined {
  return node?.fields.find((field) => field.name === name);
}

/** The items of a list such as `RELATIONS`, each with its values by name. */
export function itemsOf({ entries }: Field): { line: number; values: Record<string, string | undefined> }[] {
  const items: ReturnType<typeof itemsOf> = [];
  for (const { name, text, line, startsItem } of entries) {
    if (startsItem || items.length === 0) items.push({ line, values: {} });
    Object.assign(items.at(-1)?.values ?? {}, { [name]: text });
  }
  return items;
}
