import type { Problem } from '../../core/model/diagnostic.ts';
import { descendants, endLineOf, lineOf, parseMarkdown, textOf } from '../../core/read/markdown.ts';
import type { SourceText } from '../../core/read/reader.ts';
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
  const headings = [...descendants(tree)].filter((node) => node.type === 'heading');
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

export function readLatComments({ text }: SourceText): {
  comments: (Written & Pick<SpecComment, 'above'>)[];
  problems: Problem[];
} {
  const lines = text.split('\n');
  const code = codeBelow(lines);
  const comments = lines.flatMap((content, index) => {
    const matches = [...content.matchAll(LAT_COMMENT)];
    const before = content.slice(0, matches[0]?.index ?? 0);
    // After an open quote it is an example in a string.
    if (["'", '"', '`'].some((quote) => before.split(quote).length % 2 === 0)) return [];
    const above = /^[\s/]*$/.test(before) ? code[index] : undefined;
    return matches.map(([, target = '']) => ({ target: target.trim(), line: index + 1, above }));
  });
  return { comments, problems: [] };
}

/** For each comment line, the code that it stands directly above. A blank line or a commented-out statement cuts it off. */
function codeBelow(lines: string[]): SpecComment['above'][] {
  const below: SpecComment['above'][] = lines.map(() => undefined);
  /** The nearest later line at each indentation that is no decorator, comment or closing bracket. */
  const headings = new Map<number, number>();
  let current: SpecComment['above'];
  for (let index = lines.length - 1; index >= 0; index--) {
    const content = lines[index] ?? '';
    const [text, indent] = [content.trim(), content.search(/\S/)];
    const isComment = /^(\/\/|#(?!\[))/.test(text);
    if (text === '' || (isComment && /[{};]$|^#\s*(async )?def /.test(text))) current = undefined;
    else if (!isComment) {
      if (!/^([@)\]]|#\[)/.test(text)) headings.set(indent, index);
      const heading = /^(@|#\[)/.test(text) ? (headings.get(indent) ?? index) : index;
      current = { line: index + 1, endLine: heading + 1, heading: lines[heading]?.slice(0, 500) ?? '' };
    }
    below[index] = current;
  }
  return below;
}
