import type { Problem } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { grammarOf } from '../../../languages/index.ts';
import { commentAround } from '../../../languages/owners.ts';
import { lineOf, type Node, withTree } from '../../../languages/syntax.ts';
import { isUnparsed } from '../../../languages/tree.ts';
import type { Definition, WrittenAnnotation } from '../model.ts';
import { bodiesOf, definitionsIn } from './definitions.ts';
import { type AnnotationKind, type AnnotationSyntax, patternsFor, toolMarkers } from './markers.ts';

type Found = Omit<WrittenAnnotation, 'file'>;

export async function readAnnotations(
  source: SourceText,
  syntax: AnnotationSyntax,
): Promise<{ annotations: WrittenAnnotation[]; problems: Problem[] }> {
  const { file, text } = source;
  const patterns = patternsFor(syntax.marker);
  const grammar = grammarOf(file);
  if (!grammar) return { annotations: [], problems: [unread(source, patterns)] };
  return withTree(grammar, source, (root) => {
    if (isUnparsed(root)) return { annotations: [], problems: [unparsedProblem(file, root)] };
    const found = annotationsIn(root.descendantsOfType(['comment', 'line_comment', 'block_comment']), patterns);
    for (const { written, start } of toolMarkers(text, syntax)) {
      const comment = commentAround(root.descendantForIndex(start, start + 1));
      const before = comment && text.slice(comment.startIndex, start).split('\n');
      if (before && !isQuoted(before))
        found.push({ kind: 'requirement', written, line: lineOf(comment) + before.length - 1 });
    }
    const nodes = new Map<Definition, Node>();
    const definitions = found.length > 0 ? definitionsIn(root, file, nodes) : [];
    const lines = text.split('\n');
    const annotations = found.map((annotation) => {
      const definition = definitionAt(annotation.line, definitions, lines);
      const symbol = definition?.path.join(grammar.separator ?? '.');
      const node = definition && nodes.get(definition);
      const extent = node && { line: definition.line, endLine: definition.endLine, bodies: bodiesOf(node) };
      return { ...annotation, file, symbol, extent };
    });
    return { annotations, problems: [] };
  });
}

export function unparsedProblem(file: string, root: Node): Problem {
  const message = `${file} seems to hold an annotation, but does not parse here, so its comments were not read.`;
  const hint = 'Fix the syntax, or leave the file out of `sources`.';
  return { rule: 'annotation-unread', subject: file, message, hint, file, line: lineOf(root) };
}

/** Whether the lines of a comment end inside a code span or a fence. */
function isQuoted(lines: string[]): boolean {
  return (lines.join('').match(/`+/g)?.length ?? 0) % 2 === 1;
}

/** Code spans and fences in a comment are examples. A fence can run over several line comments. */
function annotationsIn(comments: Node[], patterns: [AnnotationKind, RegExp][]): Found[] {
  const found: Found[] = [];
  let isFenced = false;
  let lastLine = 0;
  for (const comment of comments) {
    if (lineOf(comment) > lastLine + 1) isFenced = false;
    for (const [offset, text] of comment.text.trimEnd().split('\n').entries()) {
      lastLine = lineOf(comment) + offset;
      if (/^[\s/*!#]*```[^`]*$/.test(text)) isFenced = !isFenced;
      if (isFenced || !text.match(/\d/)) continue;
      const prose = text.replace(/(`+)[^`]*\1/g, ' ');
      for (const [kind, pattern] of patterns)
        for (const [, list = ''] of prose.matchAll(pattern))
          for (const written of list.match(/[^\s,]*\d[^\s,]*/g) ?? []) found.push({ kind, written, line: lastLine });
    }
  }
  return found;
}

/** The definition that starts below the comment, past any more comments and attributes; or else the one around it. */
function definitionAt(line: number, definitions: Definition[], lines: string[]): Definition | undefined {
  const own = lines[line - 1] ?? '';
  let below = line;
  if (/^\s*(\/\/(?!!)|\/\*|\*|#)/.test(own)) while (/^\s*(\/\/|\/?\*|[#@[])/.test(lines[below++] ?? ''));
  return (
    definitions.find((definition) => definition.line === below) ??
    definitions.findLast((definition) => definition.line <= line && line <= definition.endLine)
  );
}

function unread({ file, text }: SourceText, patterns: [AnnotationKind, RegExp][]): Problem {
  const index = text.split('\n').findIndex((line) => patterns.some(([, pattern]) => line.search(pattern) >= 0));
  return {
    rule: 'annotation-unread',
    subject: file,
    message: `${file} seems to hold an annotation, but there is no grammar to tell its comments from its code.`,
    hint: `Link to it from the decision with [[${file}]], or leave it out of \`sources\`.`,
    file,
    line: Math.max(1, index + 1),
  };
}
