import type { Problem } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { nearest } from '../../../core/util/text.ts';
import { fieldOf, parseSdoc, type SdocNode, syntaxProblem } from './parse.ts';

/** The fields that each tag may have. */
export type Grammar = Record<string, string[] | undefined>;

/** What a grammar is checked against. */
export interface NodeShape {
  tag: string;
  line: number;
  fields: { name: string; line: number }[];
}

export function grammarOf(nodes: SdocNode[]): Grammar | undefined {
  const elements = fieldOf(
    nodes.find(({ tag }) => tag === 'GRAMMAR'),
    'ELEMENTS',
  );
  if (!elements) return undefined;
  const grammar: Grammar = {};
  let fields: string[] = [];
  for (const { name, text } of elements.entries) {
    if (name === 'TAG') {
      fields = [];
      grammar[text] = fields;
    } else if (name === 'TITLE') fields.push(text);
  }
  return grammar;
}

export function readGrammarFile(source: SourceText): { grammar?: Grammar; problems: Problem[] } {
  const { nodes, problems } = parseSdoc(source);
  return { grammar: grammarOf(nodes), problems };
}

/** A misspelt tag or field would turn prose into a requirement, or a statement into an own field. */
export function checkGrammar(file: string, shapes: NodeShape[], grammar: Grammar): Problem[] {
  const unknown = (kind: string, name: string, line: number, known: string[]) => {
    const meant = nearest(name, known);
    const hint = meant ? `Did you mean ${meant}?` : 'Add it to the grammar.';
    return syntaxProblem(file, line, `uses the ${kind} ${name}, which its grammar does not define`, hint);
  };
  return shapes.flatMap(({ tag, line, fields }) => {
    // The older syntax had no element of its own for a composite requirement.
    const known = grammar[tag] ?? grammar[tag.replace(/^COMPOSITE_/, '')];
    if (!known) return unknown('tag', tag, line, ['TEXT', ...Object.keys(grammar)]);
    return fields
      .filter(({ name }) => !known.includes(name) && !/^(MID|LEVEL|RELATIONS|REFS)$/.test(name))
      .map(({ name, line }) => unknown('field', name, line, known));
  });
}
