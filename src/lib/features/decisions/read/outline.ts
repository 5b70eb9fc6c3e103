import GithubSlugger from 'github-slugger';
import { ID_PATTERN } from '../../../core/model/id.ts';
import { descendants, lineOf, parseMarkdown, textOf } from '../../../core/read/markdown.ts';
import { isMarkdownFile, type SourceText } from '../../../core/read/reader.ts';
import { parseYaml, type YamlNode } from '../../../core/read/yaml.ts';
import { grammarOf } from '../../../languages/index.ts';
import { withTree } from '../../../languages/syntax.ts';
import type { Definition, Outline } from '../model.ts';
import { definitionsIn } from './definitions.ts';

const LEADING_ID = new RegExp(`^${ID_PATTERN}`);

/** What a link can point at inside a file. */
export async function readOutline(source: SourceText): Promise<Outline> {
  return { ...(await contentsOf(source)), lineCount: source.text.trimEnd().split('\n').length, problems: [] };
}

async function contentsOf(source: SourceText): Promise<Omit<Outline, 'lineCount' | 'problems'>> {
  const grammar = grammarOf(source.file);
  if (grammar) {
    return withTree(grammar, source, (root) => ({
      kind: 'symbols',
      separator: grammar.separator ?? '.',
      definitions: definitionsIn(root, source.file),
      errorLine: root.hasError ? (root.descendantsOfType('ERROR')[0]?.startPosition.row ?? 0) + 1 : undefined,
    }));
  }
  if (isMarkdownFile(source.file)) return { kind: 'anchors', separator: '', definitions: anchorsIn(source) };
  const { documents, problems } = parseYaml(source);
  const definitions = documents.flatMap((document) => keysIn(document, []));
  return { kind: 'symbols', separator: '.', definitions, errorLine: problems[0]?.line };
}

function anchorsIn(source: SourceText): Definition[] {
  const slugger = new GithubSlugger();
  return descendants(parseMarkdown(source).tree).flatMap((node) => {
    const anchors: (string | undefined)[] = [];
    if (node.type === 'heading') {
      const words = textOf(node);
      anchors.push(slugger.slug(words), /\{ ?#([\w-]+) ?\}\s*$/.exec(words)?.[1], LEADING_ID.exec(words)?.[0]);
    }
    if (node.type === 'html')
      for (const [, name] of node.value.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g)) anchors.push(name);
    const line = lineOf(node);
    return anchors.flatMap((anchor) => (anchor ? { path: [anchor], implied: 0, line, endLine: line } : []));
  });
}

function keysIn(node: YamlNode, outer: string[]): Definition[] {
  return (node.kind === 'map' ? node.entries : []).flatMap(({ key, line, value }) => {
    const path = [...outer, key];
    return [{ path, implied: 0, line, endLine: value.endLine }, ...keysIn(value, path)];
  });
}
