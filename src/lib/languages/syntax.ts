import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type { Parser } from 'web-tree-sitter';
import type { Grammar } from '../core/language.ts';
import type { Node } from '../core/model/node.ts';
import { readBundledGrammar } from '../core/package.ts';

export type { Node };

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function startRuntime() {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init();
  return treeSitter;
}

async function loadParser({ name, isBundled }: Grammar): Promise<Parser> {
  runtime ??= startRuntime();
  const { Language, Parser } = await runtime;
  const wasm = isBundled
    ? await readBundledGrammar(name)
    : createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
  // A grammar's lexer is one huge function. Optimising it gains little and takes seconds, which the process waits for
  // before it exits. V8 reads `dynamic-tiering` as it loads a module, so tree-sitter itself is still optimised.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  const language = await Language.load(wasm).finally(() => setFlagsFromString('--wasm-dynamic-tiering'));
  return new Parser().setLanguage(language);
}

/**
 * Tree-sitter's tree lives in WebAssembly memory, so it is deleted once `read` returns. A `skeleton` with the same
 * offsets is parsed in place of the text.
 */
export async function withTree<Result>(
  grammar: Grammar,
  { text, skeleton = text }: { text: string; skeleton?: string },
  read: (root: Node) => Result,
): Promise<Result> {
  if (grammar.parse) return read(await grammar.parse(text));
  const { name, simplify, disambiguate } = grammar;
  const loading = parsers.get(name) ?? loadParser(grammar);
  parsers.set(name, loading);
  const parser = await loading;
  const parse = (spelling: string) => {
    // A tree asks this callback for its nodes' text, which must be the file's own once parsing is over.
    let source = spelling;
    const tree = parser.parse((index) => source.slice(index));
    source = text;
    if (!tree) throw new Error(`The ${name} grammar did not load.`);
    return tree;
  };
  let tree = parse(skeleton);
  const simpler = tree.rootNode.hasError ? simplify?.(text) : undefined;
  const parseAgain = (spelling: string | undefined) => {
    if (spelling === undefined) return;
    tree.delete();
    tree = parse(spelling);
  };
  parseAgain(simpler);
  parseAgain(disambiguate?.(simpler ?? skeleton, tree.rootNode));
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** For a grammar's `simplify`, these two replace code with spaces, or with a name, of the same length. */
export const blank = (code: string) => code.replace(/[^\n]/g, ' ');
export const asIdentifier = (code: string) => code.replace(/./g, '_');

/** Readers recurse, so deeper code would overflow the stack. */
export const MAX_DEPTH = 1000;

/** Only a node with more descendants than there are levels left is entered, so this visits few. */
export function isTooDeep(node: Node, levels = MAX_DEPTH): boolean {
  if (node.descendantCount <= levels) return false;
  return levels === 0 || node.namedChildren.some((child) => isTooDeep(child, levels - 1));
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function endLineOf(node: Node): number {
  return node.endPosition.row + 1;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function isInside({ startIndex }: Node, others: Node[]): boolean {
  return others.some((other) => other.startIndex <= startIndex && startIndex < other.endIndex);
}

export function isComment(node: Node): boolean {
  return node.type.endsWith('comment');
}

/** The named children, less comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !isComment(child)) ?? [];
}

export function childOfType(node: Node | undefined, wanted: string): Node | undefined {
  return node?.namedChildren.find(({ type }) => type === wanted);
}

/** `skip` of `pytest.mark.skip`, and `test` of `tokio::test`. */
export function lastName(qualified: string): string {
  return qualified.slice(Math.max(qualified.lastIndexOf('.'), qualified.lastIndexOf(':')) + 1).trim();
}

/** A parser that gives up wraps the statements that it had finished in the error too. They can still be read. */
export function finishedPartsOf(error: Node): Node[] {
  const { children } = error;
  const end = children.findIndex(
    (child) => child.hasError || !/(statement|declaration|definition|comment)$/.test(child.type),
  );
  return children.slice(0, Math.max(0, end));
}
