// https://docs.python.org/3/reference/simple_stmts.html and compound_stmts.html
import type { Node } from '../../syntax.ts';
import {
  annotation,
  argumentList,
  bracketed,
  commaList,
  expression,
  item,
  name,
  operation,
  parameter,
  targets,
  toTarget,
  values,
} from './expressions.ts';
import { Parser, type Rule, UnexpectedToken } from './parser.ts';

/**
 * The tree of a file. A statement that does not parse becomes an `ERROR` node. Some faults that leave no doubt about the
 * tree are let pass, such as an empty block, a line that is indented too far, or arguments in the wrong order.
 */
export function parse(text: string): Node {
  const p = new Parser(text);
  p.next();
  lines(p, 0, statement);
  p.tree.add('module', 0, text.length, 0);
  return p.tree.rootNode;
}

/** The statements and comments that are indented this far. */
function lines(p: Parser, least: number, rule: Rule): void {
  while (p.indent >= least) {
    const { start, indent } = p;
    const mark = p.open();
    try {
      rule(p);
    } catch (error) {
      if (error instanceof RangeError) p.tree.isTooDeep = true;
      else if (!(error instanceof UnexpectedToken)) throw error;
      recover(p, mark, start, indent);
    }
  }
  p.takeComments(least);
}

/** Passes over the rest of a broken statement, up to the next line that is indented no further than it is. */
function recover(p: Parser, mark: number, start: number, indent: number): void {
  const { text, tree, lineStart } = p;
  const stringsAndBreaks = /("""|''')[\s\S]*?(?:\1|$)|#.*|\n([ \t]*)(?=[^\s#)\]}])/g;
  stringsAndBreaks.lastIndex = lineStart;
  let match = stringsAndBreaks.exec(text);
  while (match && (match[2] === undefined || match[2].replaceAll('\t', ' '.repeat(8)).length > indent))
    match = stringsAndBreaks.exec(text);
  const end = start + text.slice(start, match?.index).trimEnd().length;
  tree.size = mark;
  // After a bracket that is never closed, the token lies in a later statement, which is not the one to report.
  const fault = p.start < end ? p.start : Math.min(lineStart, end);
  tree.addLeaf('partial_statement', start, fault);
  tree.addLeaf('unexpected', fault, end);
  tree.add('ERROR', start, end, mark);
  tree.hasRecovered = true;
  p.restartAt(Math.max(end, start + 1));
}

function statement(p: Parser): void {
  const mark = p.open();
  const { indent } = p;
  if (p.accept('async') && !p.at('def') && !p.at('for') && !p.at('with')) p.fail();
  const compound = COMPOUND.get(p.token);
  if (compound) p.close(compound(p, indent), mark);
  else if (p.text.startsWith('match', p.start) && p.end - p.start === 'match'.length) matchOrSimple(p, mark, indent);
  else simpleStatements(p);
}

/** Each reads a statement that starts with its key, and returns the type of its node. */
const COMPOUND = new Map<string, (p: Parser, indent: number) => string>(
  Object.entries({
    '@'(p: Parser) {
      while (p.at('@')) p.prefixed('decorator', decorator);
      if (!p.at('def') && !p.at('class') && !p.at('async')) p.fail();
      statement(p);
      return 'decorated_definition';
    },
    def(p: Parser, indent: number) {
      p.take();
      declaredName(p);
      if (!p.at('(')) p.fail();
      parameters(p, 'function');
      if (p.accept('->')) annotation(p);
      suite(p, indent);
      return 'function_definition';
    },
    class(p: Parser, indent: number) {
      p.take();
      declaredName(p);
      if (p.at('(')) argumentList(p);
      suite(p, indent);
      return 'class_definition';
    },
    if(p: Parser, indent: number) {
      headed(p, indent, item);
      while (clause(p, indent, 'elif', item));
      clause(p, indent, 'else');
      return 'if_statement';
    },
    while(p: Parser, indent: number) {
      headed(p, indent, item);
      clause(p, indent, 'else');
      return 'while_statement';
    },
    for(p: Parser, indent: number) {
      headed(p, indent, loopHead);
      clause(p, indent, 'else');
      return 'for_statement';
    },
    try(p: Parser, indent: number) {
      headed(p, indent);
      while (clause(p, indent, 'except', exceptions));
      clause(p, indent, 'else');
      clause(p, indent, 'finally');
      return 'try_statement';
    },
    with(p: Parser, indent: number) {
      headed(p, indent, withClause);
      return 'with_statement';
    },
  }),
);

/** A keyword, what follows it up to the colon, and a block. */
function headed(p: Parser, indent: number, head?: Rule, rule = statement): void {
  p.take();
  head?.(p);
  suite(p, indent, rule);
}

/** Reads a further part of the statement at this indent, if one with the keyword comes next. */
function clause(p: Parser, indent: number, keyword: string, head?: Rule): boolean {
  if (!p.at(keyword) || p.indent !== indent) return false;
  const mark = p.open();
  headed(p, indent, head);
  p.close(`${keyword}_clause`, mark);
  return true;
}

function suite(p: Parser, outer: number, rule = statement): void {
  p.expect(':');
  const isInline = !p.at('newline');
  if (!isInline) p.endLine();
  if (isInline || p.indent > outer) {
    const mark = p.open();
    if (isInline) simpleStatements(p);
    else lines(p, p.indent, rule);
    p.close('block', mark);
  } else p.tree.addEmpty('block');
}

function decorator(p: Parser): void {
  item(p);
  p.endLine();
}

function declaredName(p: Parser): void {
  name(p);
  if (p.at('[')) parameters(p, 'type');
}

function parameters(p: Parser, owner: 'function' | 'type'): void {
  const mark = p.open();
  if (bracketed(p, owner === 'type' ? ']' : ')', () => parameter(p, owner)) === 'comprehension') p.fail();
  p.close(owner === 'type' ? 'type_parameters' : 'parameters', mark);
}

function loopHead(p: Parser): void {
  targets(p);
  p.expect('in');
  values(p);
}

function exceptions(p: Parser): void {
  p.accept('*');
  if (!p.at(':')) commaList(p, item);
}

function withClause(p: Parser): void {
  const mark = p.open();
  commaList(p, item);
  p.close('with_clause', mark);
}

/** `match` is a keyword only where the line is no other statement. */
function matchOrSimple(p: Parser, mark: number, indent: number): void {
  const { start } = p;
  try {
    simpleStatements(p);
  } catch (error) {
    if (!(error instanceof UnexpectedToken)) throw error;
    p.tree.size = mark;
    p.restartAt(start);
    headed(p, indent, () => commaList(p, item), caseClause);
    p.close('match_statement', mark);
  }
}

/** A pattern is written like an expression, and is read as one. */
function caseClause(p: Parser): void {
  const mark = p.open();
  if (p.text.slice(p.start, p.end) !== 'case') p.fail();
  headed(p, p.indent, () => {
    commaList(p, () => item(p, operation));
    if (p.at('if')) p.prefixed('if_clause', item);
  });
  p.close('case_clause', mark);
}

function simpleStatements(p: Parser): void {
  do simpleStatement(p);
  while (p.accept(';') && !p.at('newline'));
  p.endLine();
}

const isAtEnd = (p: Parser) => p.at('newline') || p.at(';');
const nothing: Rule = () => {};

/** By keyword: the type of the statement's node, and what follows the keyword. */
const SIMPLE = new Map<string, [type: string, rest: Rule]>([
  ['assert', ['assert_statement', (p) => commaList(p, item)]],
  ['return', ['return_statement', (p) => isAtEnd(p) || values(p)]],
  ['raise', ['raise_statement', raised]],
  ['del', ['delete_statement', values]],
  ['pass', ['pass_statement', nothing]],
  ['break', ['break_statement', nothing]],
  ['continue', ['continue_statement', nothing]],
  ['global', ['global_statement', (p) => commaList(p, name)]],
  ['nonlocal', ['nonlocal_statement', (p) => commaList(p, name)]],
  ['import', ['import_statement', (p) => commaList(p, imported)]],
  ['from', ['import_from_statement', importedFrom]],
]);
const FUTURE_IMPORT = /from\s+__future__\s/y;
const LAZY_IMPORT = /lazy[ \t]+(?:import|from)\b/y;
const AUGMENTED = new Set('+= -= *= /= //= %= @= &= |= ^= >>= <<= **='.split(' '));

function simpleStatement(p: Parser): void {
  // A lazy import binds the same names as any other.
  if (p.at('identifier') && p.matchEnd(LAZY_IMPORT, p.start)) p.next();
  const simple = SIMPLE.get(p.token);
  if (simple) {
    p.prefixed(p.at('from') && p.matchEnd(FUTURE_IMPORT, p.start) ? 'future_import_statement' : simple[0], simple[1]);
    return;
  }
  const mark = p.open();
  const { start, end } = p;
  assignment(p);
  const word = p.tree.lastType === 'identifier' && !isAtEnd(p) ? p.text.slice(start, end) : '';
  if (word === 'type') {
    declaredName(p);
    p.expect('=');
    annotation(p);
    p.close('type_alias_statement', mark);
  } else if (word === 'print' || word === 'exec') {
    // These were statements in Python 2.
    values(p);
    p.close(`${word}_statement`, mark);
  } else p.close('expression_statement', mark);
}

/** An assignment, or only values. */
function assignment(p: Parser): void {
  const mark = p.open();
  values(p);
  const isAugmented = AUGMENTED.has(p.token);
  if (!isAugmented && !p.at('=') && !p.at(':')) return;
  toTarget(p);
  if (p.accept(':')) annotation(p);
  if (isAugmented || p.at('=')) {
    p.take();
    assignment(p);
  }
  p.close(isAugmented ? 'augmented_assignment' : 'assignment', mark);
}

function raised(p: Parser): void {
  if (isAtEnd(p)) return;
  values(p);
  if (p.accept('from')) expression(p);
}

function importedFrom(p: Parser): void {
  const isRelative = p.at('.') || p.at('...');
  while (p.accept('.') || p.accept('...'));
  if (!isRelative || !p.at('import')) dottedName(p);
  p.expect('import');
  if (p.accept('*')) return;
  const isBracketed = p.accept('(');
  commaList(p, imported);
  if (isBracketed) p.expect(')');
}

function imported(p: Parser): void {
  const mark = p.open();
  dottedName(p);
  if (!p.accept('as')) return;
  name(p);
  p.close('aliased_import', mark);
}

function dottedName(p: Parser): void {
  const mark = p.open();
  do name(p);
  while (p.accept('.'));
  p.close('dotted_name', mark);
}
