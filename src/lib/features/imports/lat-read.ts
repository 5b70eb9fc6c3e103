import type { Problem } from '../../core/model/diagnostic.ts';
import { descendants, endLineOf, lineOf, parseMarkdown, textOf } from '../../core/read/markdown.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { grammarOf } from '../../languages/index.ts';
import { commentAround, firstStatement, nextAfter } from '../../languages/owners.ts';
import { endLineOf as endOf, isComment, type Node, lineOf as startOf, withTree } from '../../languages/syntax.ts';
import { isUnparsed } from '../../languages/tree.ts';
import { unparsedProblem } from '../decisions/read/annotations.ts';
import { bracketedLinks } from '../decisions/read/links.ts';
import type { SpecComment } from './model.ts';

export interface Section {
  /** The headings down to its own. */
  path: string[];
  /** The same as lat.md names them, which leaves out code and emphasis. */
  plainPath: string[];
  line: number;
  endLine: number;
  /** Present on a test spec: a section with no others under it, in a file that sets `require-code-mention`. */
  statement?: string;
}

interface Written {
  target: string;
  line: number;
}

export function readLatFile(source: SourceText): { sections: Section[]; links: Written[]; problems: Problem[] } {
  const { tree, problems } = parseMarkdown(source);
  const [first] = tree.children;
  const holdsSpecs = first?.type === 'yaml' && /^[ \t]*require-code-mention:[ \t]*true\b/im.test(first.value);
  const lines = source.text.split('\n');
  const headings = descendants(tree).filter((node) => node.type === 'heading');
  const open: typeof headings = [];
  const sections = headings.map((heading, index): Section => {
    while ((open.at(-1)?.depth ?? 0) >= heading.depth) open.pop();
    open.push(heading);
    const next = headings[index + 1];
    const endLine = next ? lineOf(next) - 1 : lines.length;
    const isSpec = holdsSpecs && (!next || next.depth <= heading.depth);
    return {
      path: open.map(textOf),
      plainPath: open.map(({ children }) =>
        children.map((child) => (child.type === 'text' ? child.value : '')).join(''),
      ),
      line: lineOf(heading),
      endLine,
      statement: isSpec ? lines.slice(endLineOf(heading), endLine).join('\n').trim() : undefined,
    };
  });
  const links = bracketedLinks(source.text, tree).map(({ text, line }) => ({ target: text, line }));
  return { sections, links, problems };
}

const LAT_COMMENT = /(?:\/\/|#)[ \t]{0,20}@lat:[ \t]{0,20}\[\[([^\]]{1,500})\]\]/g;

/** A line that starts a test or ends a statement. The comment above it was meant for code that no longer runs. */
const COMMENTED_OUT = /[{};]$|^[\s/#*]{0,80}(?:[\w.]+\(['"`]|(?:async )?(?:def|fn|func) )/m;

/** Text in a string is an example, and no comment. */
export async function readLatComments(
  source: SourceText,
): Promise<{ comments: (Written & Pick<SpecComment, 'above'>)[]; problems: Problem[] }> {
  const { file, text } = source;
  const grammar = grammarOf(file);
  if (!grammar) return { comments: [], problems: [] };
  return withTree(grammar, source, (root) => {
    const comments = [...text.matchAll(LAT_COMMENT)].flatMap(({ 0: written, 1: target = '', index }) => {
      const comment = commentAround(root.descendantForIndex(index, index + 1));
      if (!comment) return [];
      const line = startOf(comment) + text.slice(comment.startIndex, index).split('\n').length - 1;
      const isCutOff = COMMENTED_OUT.test(text.slice(index + written.length, comment.endIndex));
      return { target: target.trim(), line, above: isCutOff ? undefined : codeBelow(comment) };
    });
    return { comments, problems: isUnparsed(root) ? [unparsedProblem(file, root)] : [] };
  });
}

/** The statement that a comment stands directly above. A blank line or a commented-out statement cuts it off. */
function codeBelow(comment: Node): SpecComment['above'] {
  const previous = comment.previousNamedSibling;
  if (!isComment(comment) || (previous && !isComment(previous) && endOf(previous) === startOf(comment)))
    return undefined;
  let last = comment;
  for (let next = nextAfter(last); next && startOf(next) - endOf(last) <= 1; next = nextAfter(last)) {
    if (isComment(next) && COMMENTED_OUT.test(next.text)) break;
    if (!isComment(next) && next.type !== 'attribute_item')
      return { line: startOf(comment), endLine: endOf(firstStatement(next) ?? next) };
    last = next;
  }
  return undefined;
}
