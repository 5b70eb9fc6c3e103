// Which tests a comment, or a piece of code, belongs to. It goes by the shape of the tree, so it serves every language.
import type { Test } from '../core/model/test.ts';
import { endLineOf, isComment, lineOf, type Node } from './syntax.ts';

/** The comment or docstring that a node is, or is part of. */
export function commentAround(node: Node | null): Node | undefined {
  // In tree-sitter each property of a node is a call into WebAssembly, and `parent` searches down from the root.
  const parent = node?.parent;
  const around = [node, parent, parent?.parent].filter((each) => each != null);
  const isDocstring = (each: Node) =>
    each.type === 'expression_statement' && each.namedChildCount === 1 && each.firstNamedChild?.type === 'string';
  return around.findLast((each) => isComment(each) || isDocstring(each));
}

const RULE = /([-=─━═*#~])\1{2}\W{0,4}$/;
/** The start of a function, or a call with a title. */
const CODE = /\)[^()\n]{0,40}[{:]\s*$|\w\(['"`]|\b(?:def|fn|func|void) \w+\(/m;
/** A line that starts a function or a test. `CODE` is too loose here, since a test's description may quote a call. */
const STARTS_TEST =
  /^[ \t/*#]{0,80}(?:(?:[@\w]+ ){0,4}(?:def|fn|func?|function|void|Task) \w+\(|def test|(?:it|test|describe|t\.Run|TEST\w*)(?:\.\w+){0,3}(?:\(| ['"].{0,300} do$))/m;
/** It may show a whole example. */
const DOCUMENTATION = /^\/(?:\*\*|\/\/|[/*]!)/;

/** What is said above a test that is commented out is about that test, and not the next one. */
export function isCommentedOutTest({ text }: Node): boolean {
  return !DOCUMENTATION.test(text) && STARTS_TEST.test(text);
}

/** The tests below a comment, the test around it, or all those of the class or file that it opens. */
export function testsOfComment(comment: Node, tests: Test[], { mayOpenFile = true } = {}): Test[] {
  const inside = (node: Node) => testsInside(node, tests);
  const inMacro = comment.parent?.type === 'token_tree' && functionTokenBelow(comment);
  if (inMacro) return inside(inMacro);
  let [last, next] = [comment, nextAfter(comment)];
  let isDetached = false;
  let isBanner = false;
  let hasLaterComment = false;
  let holdsCode = CODE.test(comment.text);
  let isOfOldTest = isCommentedOutTest(comment);
  for (; next; [last, next] = [next, nextAfter(next)]) {
    // After line comments, a gap may be all that sets a commented-out test apart from the next one.
    const isGap =
      lineOf(next) - endLineOf(last) > 1 &&
      !(last.id === comment.id && comment.text.startsWith('/*') && !isComment(next));
    // A ruled line ends the heading of a section. Where the section ends is unknown, so only its first test is meant.
    if (isGap && !isBanner && !isDetached && RULE.test(last.text)) isBanner = true;
    else isDetached ||= isGap;
    isDetached ||= isBanner && isComment(next) && RULE.test(next.text);
    if (!isComment(next) && !isAttribute(next)) break;
    hasLaterComment ||= isDetached && isComment(next);
    holdsCode ||= isComment(next) && CODE.test(next.text);
    isOfOldTest ||= isComment(next) && isCommentedOutTest(next);
  }
  next &&= firstStatement(next);
  const previous = comment.previousNamedSibling;
  const trails = previous !== null && !isComment(previous) && endLineOf(previous) === lineOf(comment);
  const below = next && isComment(comment) && !trails ? inside(next) : [];
  // Above the first test, a comment that stands apart is about the file or that test, unless a test was commented out.
  const isAboutTests = () => mayOpenFile && !isProductFile(comment.tree.rootNode);
  const isPreface = isDetached && !trails && !holdsCode && followsImports(comment) && isAboutTests();
  // At the head of a class, it is about the class or that test, unless the test has a comment of its own.
  const isHeading = isPreface || (isDetached && !trails && !holdsCode && !hasLaterComment && opensSuite(comment));
  if (below.length > 0) return isOfOldTest || (isDetached && !isHeading) ? [] : below;
  if (isPreface) return tests;
  const around = testsAround(comment, tests);
  if (around.length > 0) return around;
  const { parent } = comment;
  // It is on a row of `[…].forEach(row => it(…))`.
  if (parent?.type === 'array' && parent.parent?.type === 'member_expression')
    return inside(parent.parent.parent ?? parent);
  const decorator = (trails || isAboveRow(comment)) && decoratorAround(comment);
  // It is on a row of `parametrize`. The other rows must not vouch for one that may not run.
  if (decorator) return inside(decorator.parent ?? decorator).filter(({ rowsMaySkip }) => !rowsMaySkip);
  // It stands among the annotations of a class.
  if (parent?.type === 'modifiers') return inside(parent.parent ?? parent);
  let above = previous;
  while (above && isComment(above)) above = above.previousNamedSibling;
  const isAnnotated = parent?.type === 'decorated_definition' || /^(modifiers|attribute_list)$/.test(above?.type ?? '');
  if (parent && isAnnotated) return inside(parent);
  const isCode = (child: Node) => !isComment(child) && child.type !== 'php_tag' && child.text !== 't.Parallel()';
  const opens = parent?.namedChildren.find((child) => isCode(child) || child.id === comment.id)?.id === comment.id;
  // A Go test with subtests is read as a suite, and a comment that opens it is about all of it.
  const block = parent?.type === 'statement_list' ? parent.parent : parent;
  const isAboutAll = block?.parent
    ? !isComment(comment) || (block.type === 'block' && isFunction(block.parent))
    : opens && isAboutTests();
  return parent && opens && isAboutAll ? inside(parent) : [];
}

/** The Python decorator whose arguments hold the comment. A decorator lies outside the lines of its test. */
function decoratorAround(comment: Node): Node | undefined {
  let outer = comment.parent;
  while (outer && /^(list|tuple|dictionary|call|argument_list|keyword_argument)$/.test(outer.type))
    outer = outer.parent;
  return outer?.type === 'decorator' ? outer : undefined;
}

/** Whether code comes next. Any further comment, or a comma that ends code in this one, may be a row that is switched off. */
function isAboveRow({ text, nextNamedSibling: next }: Node): boolean {
  return next !== null && !isComment(next) && !/,\s*(#|$)/.test(text);
}

/** Rust's, which stands beside its item. Inside a macro such as `proptest!`, it is only tokens in square brackets. */
function isAttribute(node: Node): boolean {
  return node.type === 'attribute_item' || (node.type === 'token_tree' && node.text.startsWith('['));
}

/** In a Rust macro such as `proptest!`, the `fn` that only comments and attributes part from the comment. */
function functionTokenBelow(comment: Node): Node | undefined {
  const previous = comment.previousNamedSibling;
  // A comment after a function's closing brace is about that function.
  if (previous?.type === 'token_tree' && !isAttribute(previous) && endLineOf(previous) === lineOf(comment))
    return undefined;
  // A doc comment's node takes in the end of its line.
  const lineAfter = (node: Node) => lineOf(node) + node.text.trimEnd().split('\n').length;
  for (let last = comment; last.nextSibling; last = last.nextSibling) {
    const next = last.nextSibling;
    if (lineOf(next) > lineAfter(last)) break;
    if (!isComment(next) && !/^[#[]/.test(next.text)) return next.text === 'fn' ? next : undefined;
  }
  return undefined;
}

/** A comment that opens a block may stand before the node that holds all of its statements. */
export function firstStatement(next: Node): Node | null {
  return /^(block|statement_list|statements|body_statement|block_body)$/.test(next.type) ? next.firstNamedChild : next;
}

/** Kotlin's grammar makes a comment the end of the import or statement above, though it lines up with what follows. */
export function nextAfter(node: Node): Node | null {
  let outer = node;
  while (outer.parent && isLastIn(outer.parent, outer)) outer = outer.parent;
  const next = outer.nextNamedSibling;
  return outer === node || next?.startPosition.column === node.startPosition.column ? next : null;
}

/** Not every tree has a node for a closing bracket. */
function isLastIn(parent: Node, child: Node): boolean {
  return !child.nextSibling && !parent.text.slice(child.endIndex - parent.startIndex).trim();
}

/** Rust keeps unit tests in the file of the code that they test, and a comment on such a file is about that code. */
function isProductFile({ type, namedChildren: items }: Node): boolean {
  return (
    type === 'source_file' &&
    items.some((item) => item.type === 'attribute_item' && /^#\[cfg\(.*\btest\b/.test(item.text)) &&
    items.some((item) => /_item$|^use_/.test(item.type) && PRODUCT_ITEM.test(item.text))
  );
}

const PRODUCT_ITEM = /^(pub|impl|(async )?fn main)\b/;
const IMPORT = /^(import|package|using|use|extern_crate|future_import|file_scoped_namespace)_/;

/** Whether it is at the top level, with nothing above it but imports and other comments. */
function followsImports(comment: Node): boolean {
  if (comment.parent?.parent) return false;
  let above = comment.previousNamedSibling;
  while (above && (isComment(above) || IMPORT.test(above.type))) above = above.previousNamedSibling;
  return !above;
}

/** Whether only a docstring and other comments stand above it in a block. */
function opensSuite(comment: Node): boolean {
  let above = comment.previousNamedSibling;
  while (above && commentAround(above)) above = above.previousNamedSibling;
  // Python's tree has it between the name of the class and its block.
  return comment.parent?.type === 'class_definition' || (!above && Boolean(comment.parent?.parent));
}

/** The test that holds the code, or those of the declaration or suite that it is on. A helper's code is no test's. */
export function testsOfCode(code: Node, tests: Test[]): Test[] {
  const around = testsAround(code, tests);
  if (around.length > 0) return around;
  for (let node: Node | null = code; node?.parent; node = node.parent) {
    // Rust's attributes stand beside their item.
    while (node && (node.type === 'attribute_item' || isComment(node))) node = node.nextNamedSibling;
    if (!node) break;
    const inside = testsInside(node, tests);
    if (inside.length > 0 || isFunction(node) || DECLARATION.test(node.type)) return inside;
  }
  return [];
}

const DECLARATION =
  /^(decorated_definition|class|(class|interface|record|enum|field)_(declaration|definition)|\w+_item)$/;

function isFunction({ type }: Node): boolean {
  return /^(func_literal|(arrow|anonymous)_function|(singleton_)?method|do_block|function_\w+|(method|constructor)_(declaration|definition))$/.test(
    type,
  );
}

function testsInside(node: Node, tests: Test[]): Test[] {
  const [first, last] = [lineOf(node), endLineOf(node)];
  return tests.filter(({ line }) => line >= first && line <= last);
}

/** Several tests share their lines where a helper is called twice, or a class is extended twice. */
function testsAround(node: Node, tests: Test[]): Test[] {
  const at = lineOf(node);
  const around = tests.filter(({ line, endLine }) => line <= at && at <= endLine);
  return around.filter(({ line }) => line === around.at(-1)?.line);
}

/** The string literal that a node is, or is part of. */
export function stringAround(node: Node | null): Node | undefined {
  return (
    [node, node?.parent].findLast((each) => /(^|_)string(_literal)?$|^heredoc_body$/.test(each?.type ?? '')) ??
    undefined
  );
}
