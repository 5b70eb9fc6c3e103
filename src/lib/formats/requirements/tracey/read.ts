import type { RootContent } from 'mdast';
import type { Declaration } from '../../../core/model/requirement.ts';
import { statesObligation } from '../../../core/model/wording.ts';
import { lineOf, sourceOf } from '../../../core/read/markdown.ts';
import { markerFor, VERSIONED_ID } from '../../../core/read/markers.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { capitalise } from '../../../core/util/text.ts';
import { addOwnField, newDeclaration } from '../fields.ts';
import type { MarkdownDialect } from '../markdown/body.ts';

/** Attributes such as `status=draft` may follow the ID. A bracket after it would make it the text of a link. */
const MARKER = new RegExp(String.raw`^([a-z\d]{1,20})\[${VERSIONED_ID}((?: +\w+=[^\s\]]+){0,9}) *\](?![([]):?\s*(.*)$`);

/** tracey: a paragraph or a block quote that starts with `r[auth.login]`, under any prefix. */
export const tracey: MarkdownDialect = { readFile };

/** A marker with the lines that it leads. The first line has lost the marker. */
interface Entry {
  prefix: string;
  id: string;
  version?: string;
  attributes: string;
  line: number;
  lines: string[];
}

function readFile(blocks: RootContent[], { file, text }: SourceText): Declaration[] {
  if (!/^[> ]*[a-z\d]+\[/m.test(text)) return [];
  const entries = blocks.flatMap((block, index) => {
    const own = entriesIn(block, text);
    const [last, next] = [own.at(-1), blocks[index + 1]];
    // A marker with a blank line under it is about the next paragraph.
    if (last?.lines.join('') === '' && next?.type === 'paragraph' && !MARKER.test(linesOf(next, text)[0] ?? ''))
      last.lines = [...Array<string>(lineOf(next) - last.line).fill(''), ...linesOf(next, text)];
    return own;
  });
  const prefixes = new Set(entries.filter(isPlainlyMarker).map(({ prefix }) => prefix));
  return entries.filter(({ prefix }) => prefixes.has(prefix)).map((entry) => declarationOf(entry, file));
}

function linesOf(block: RootContent, text: string): string[] {
  const lines = sourceOf(text, block).split('\n');
  return block.type === 'blockquote' ? lines.map((line) => line.replace(/^ {0,3}> ?/, '')) : lines;
}

/** In a block that starts with a marker, another starts after a finished sentence, but not in an example. */
function entriesIn(block: RootContent, text: string): Entry[] {
  if (block.type !== 'paragraph' && block.type !== 'blockquote') return [];
  const paragraphs = block.type === 'blockquote' ? block.children.filter(({ type }) => type === 'paragraph') : [block];
  const prose = new Set(paragraphs.flatMap((each) => linesOf(each, text).map((_, index) => lineOf(each) + index)));
  const entries: Entry[] = [];
  for (const [index, written] of linesOf(block, text).entries()) {
    const [line, open] = [lineOf(block) + index, entries.at(-1)];
    const mayStart = prose.has(line) && (!open || /(^|[.!?])\s*$/.test(open.lines.at(-1) ?? ''));
    const [, prefix, id = '', version, attributes = '', rest = ''] = (mayStart && MARKER.exec(written)) || [];
    if (prefix) entries.push({ prefix, id, version, attributes, line, lines: [rest] });
    else if (open) open.lines.push(written);
    else if (written.trim() !== '') break;
  }
  return entries;
}

/** A sentence may start with `argv[1]` or `row[index]` too. One plain marker shows that its prefix is in use. */
function isPlainlyMarker({ prefix, id, lines: [rest = ''] }: Entry): boolean {
  if (id.length < 3 || !/[A-Za-z]/.test(id)) return false;
  return rest === '' || id.includes('.') || (/^r(eq)?$/.test(prefix) && statesObligation(rest));
}

function declarationOf({ prefix, id, version, attributes, line, lines }: Entry, file: string): Declaration {
  const declared: Declaration = {
    ...newDeclaration(id, 'list', file, line),
    variant: 'custom',
    marker: markerFor(prefix, id, version),
    endLine:
      line +
      Math.max(
        0,
        lines.findLastIndex((each) => each.trim() !== ''),
      ),
    fields: { statement: lines.join('\n').trim(), domain: id.split('.', 1)[0] },
  };
  if (version && version !== '1') addOwnField(declared, 'Version', version);
  for (const [, name = '', value = ''] of attributes.matchAll(/(\w+)=(\S+)/g)) {
    if (name === 'status') declared.fields.status = value.toLowerCase().replace('removed', 'retired');
    else if (name === 'level') declared.fields.priority = value.toLowerCase();
    else addOwnField(declared, capitalise(name), value);
  }
  return declared;
}
