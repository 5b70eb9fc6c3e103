// A comment is an author's private note, so it is taken out before any reader or page sees the text.
import type { Nodes } from 'mdast';
import { isId, isNamedId, meansRequirement } from '../model/id.ts';
import { parseMarkdown } from './markdown.ts';
import type { SourceText } from './reader.ts';

/** The offsets at which a comment starts and ends. */
export type Span = [start: number, end: number];

const HOLDS_TEXT = new Set(['paragraph', 'heading', 'tableRow', 'definition', 'yaml', 'html']);

/** OpenFastTrace's switch is written in a comment, and is meant for the reader. */
const SWITCH = /\boft:(?:on|off)\b/;

function openerIn(file: string): RegExp {
  return /\.mdx$/i.test(file) ? /<!--|\{\s*\/\*/g : /<!--/g;
}

export function mayHoldComment({ file, text }: SourceText): boolean {
  return openerIn(file).test(text);
}

/** The HTML comments of some Markdown, and in MDX its own comments too. What stands in code is no comment. */
export function findComments(source: SourceText): Span[] {
  const { file, text } = source;
  const around = nodesAround(parseMarkdown(source).tree);
  const [htmlEnd, mdxEnd] = [nextEnd(text, /-->/g), nextEnd(text, /\*\/\s*\}/g)];
  const comments: Span[] = [];
  for (const { 0: opener, index: start } of text.matchAll(openerIn(file))) {
    if (start < (comments.at(-1)?.[1] ?? 0)) continue;
    const nodes = around(start);
    const isEscaped = text[start - 1] === '\\' && nodes.at(-1)?.type !== 'html';
    if (isEscaped || nodes.some(({ type }) => type === 'code' || type === 'inlineCode')) continue;
    const block = nodes.find(({ type }) => HOLDS_TEXT.has(type));
    const blockEnd = block?.position?.end.offset ?? start;
    const end = (opener === '<!--' ? htmlEnd : mdxEnd)(start + 2);
    // HTML that is never closed hides the rest of its block. In a sentence, such an opener is shown as text.
    if (end === undefined) {
      if (block?.type === 'html') comments.push([start, blockEnd]);
    } else if (end <= blockEnd || block?.type === 'html' || opener !== '<!--') comments.push([start, end]);
  }
  return comments;
}

/** Gives the end of the first match after an offset. Offsets must not go down, which keeps the time linear. */
function nextEnd(text: string, pattern: RegExp): (offset: number) => number | undefined {
  const matches = text.matchAll(pattern);
  let match = matches.next().value;
  return (offset) => {
    while (match && match.index < offset) match = matches.next().value;
    return match && match.index + match[0].length;
  };
}

/** Gives the nodes that hold an offset, outermost first. Offsets must not go down. */
function nodesAround(root: Nodes): (offset: number) => Nodes[] {
  const passed = new Map<Nodes, number>();
  return (offset) => {
    const nodes: Nodes[] = [];
    for (let node = root; 'children' in node; ) {
      let index = passed.get(node) ?? 0;
      while (index < node.children.length && (node.children[index]?.position?.end.offset ?? 0) <= offset) index++;
      passed.set(node, index);
      const child: Nodes | undefined = node.children[index];
      if (!child || (child.position?.start.offset ?? 0) > offset) break;
      nodes.push(child);
      node = child;
    }
    return nodes;
  };
}

/**
 * The text with nothing left of its comments' words, and every line where it was. A comment that starts a block or
 * spans lines shapes the Markdown around it, so an empty one takes its place. One that holds only a requirement's ID,
 * before wording on the same line, is that wording's label and no note.
 */
export function emptyComments(text: string, comments: readonly Span[]): string {
  return replaceComments(text, comments, (comment, start) => {
    const lineSoFar = text.slice(Math.max(0, start - 80), start).replace(/^.*\n/s, '');
    const startsBlock = /^[\s>]*((?:[-*+]|\d+[.)])\s+)*$/.test(lineSoFar);
    const word = comment.slice('<!--'.length, -'-->'.length).trim();
    const end = start + comment.length;
    const labelsWording = startsBlock && !comment.includes('\n') && /^ +[^\s<]/.test(text.slice(end, end + 10));
    if (labelsWording && (isId(word) || isNamedId(word)) && meansRequirement(word)) return `**${word}:**`;
    if (!comment.includes('\n') && !startsBlock && !SWITCH.test(comment)) return '';
    // Each line keeps the indentation and quote marks that hold it in its list or quotation.
    const lines = comment.split('\n').map((line) => `${/^[\s>]*/.exec(line)?.[0]}${SWITCH.exec(line)?.[0] ?? '.'}`);
    return `<!--${lines.join('\n')}-->`;
  });
}

/** A piece of Markdown, such as a statement, with no trace of its comments. */
export function withoutComments(text: string): string {
  const source = { file: '', text };
  return mayHoldComment(source) ? replaceComments(text, findComments(source), () => '').trim() : text;
}

function replaceComments(
  text: string,
  comments: readonly Span[],
  replace: (comment: string, start: number) => string,
): string {
  let [result, from] = ['', 0];
  for (const [start, end] of comments) {
    const [before, replacement] = [text.slice(from, start), replace(text.slice(start, end), start)];
    // A comment between two spaces leaves one, since two at the end of a line would be a line break.
    const leavesGap = replacement === '' && before.endsWith(' ') && /^[\s.,;:]?$/.test(text.charAt(end));
    result += (leavesGap ? before.slice(0, -1) : before) + replacement;
    from = end;
  }
  return result + text.slice(from);
}
