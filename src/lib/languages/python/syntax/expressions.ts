// https://docs.python.org/3/reference/expressions.html
import type { Parser, Rule } from './parser.ts';
import { strings } from './strings.ts';

/** From the loosest to the tightest. The two empty levels are those of the prefixes `not` and `-`. */
const OPERATORS = [
  'or',
  'and',
  '',
  '< > == >= <= != <> in not is',
  '|',
  '^',
  '&',
  '<< >>',
  '+ -',
  '* / // % @',
  '',
  '**',
];
const LEVELS = new Map(OPERATORS.flatMap((all, level) => all.split(' ').map((each) => [each, level] as const)));
const [NOT, COMPARISON, UNARY] = [2, 3, 10];

const LITERALS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'none'],
  ['...', 'ellipsis'],
  ['number', 'number'],
]);

/** What may follow the comma that ends a list with no brackets. */
const AFTER_LIST = new Set(['newline', ';', '=', ':', 'in', 'if', '!', ')', '}']);

export function name(p: Parser): void {
  p.expect('identifier');
}

export function expression(p: Parser): void {
  const mark = p.open();
  if (p.accept('lambda')) {
    while (!p.at(':')) {
      parameter(p, 'lambda');
      if (!p.accept(',')) break;
    }
    p.expect(':');
    expression(p);
    p.close('lambda', mark);
    return;
  }
  operation(p);
  if (!p.accept('if')) return;
  operation(p);
  p.expect('else');
  expression(p);
  p.close('conditional_expression', mark);
}

/** An expression whose operators are at this level or tighter. */
export function operation(p: Parser, least = 0): void {
  const mark = p.open();
  const { token } = p;
  if (token === 'not' && least <= NOT) p.prefixed('not_operator', negated);
  else if (token === '-' || token === '+' || token === '~') p.prefixed('unary_operator', signed);
  else if (token === 'await') p.prefixed('await', signed);
  else primary(p);
  for (let level = levelOf(p); level >= least; level = levelOf(p)) {
    if (level === COMPARISON) comparisons(p);
    else {
      p.take();
      operation(p, Math.min(level + 1, UNARY));
    }
    p.close(level < NOT ? 'boolean_operator' : level === COMPARISON ? 'comparison_operator' : 'binary_operator', mark);
  }
}

const levelOf = (p: Parser) => LEVELS.get(p.token) ?? -1;
const negated: Rule = (p) => operation(p, NOT);
const signed: Rule = (p) => operation(p, UNARY);
const compared: Rule = (p) => operation(p, COMPARISON + 1);

function comparisons(p: Parser): void {
  while (levelOf(p) === COMPARISON) {
    if (p.accept('not')) p.expect('in');
    else if (p.accept('is')) p.accept('not');
    else p.take();
    compared(p);
  }
}

/** An atom, with the attributes, calls and subscripts that follow it. */
function primary(p: Parser): void {
  const mark = p.open();
  atom(p, mark);
  for (;;) {
    if (p.accept('.')) {
      name(p);
      p.close('attribute', mark);
    } else if (p.at('(')) {
      argumentList(p);
      p.close('call', mark);
    } else if (p.at('[')) {
      if (bracketed(p, ']', slice) === 'empty') p.fail();
      p.close('subscript', mark);
    } else return;
  }
}

const ROUND = { empty: 'tuple', one: 'parenthesized_expression', many: 'tuple', comprehension: 'generator_expression' };
const itemOrYield: Rule = (p) => (p.at('yield') ? values(p) : item(p));

function atom(p: Parser, mark: number): void {
  const { token } = p;
  if (token === 'identifier') p.take();
  else if (token === 'string_start') strings(p, values);
  else if (token === '(') p.close(ROUND[bracketed(p, ')', itemOrYield)], mark);
  else if (token === '[') p.close(bracketed(p, ']', item) === 'comprehension' ? 'list_comprehension' : 'list', mark);
  else if (token === '{') dictionaryOrSet(p, mark);
  else p.take(LITERALS.get(token) ?? p.fail());
}

/** Python's own limit. */
const MOST_BRACKETS = 200;

/** Reads from an opening bracket to its partner, and says what lay between them. */
export function bracketed(p: Parser, closer: string, member: Rule): 'empty' | 'one' | 'many' | 'comprehension' {
  if (p.brackets > MOST_BRACKETS) p.fail();
  p.take();
  if (p.accept(closer)) return 'empty';
  member(p);
  const shape = p.at(',') ? 'many' : p.at(closer) ? 'one' : 'comprehension';
  if (shape === 'comprehension') clauses(p);
  else while (p.accept(',') && !p.at(closer)) member(p);
  p.expect(closer);
  return shape;
}

function clauses(p: Parser): void {
  do {
    const mark = p.open();
    p.accept('async');
    p.expect('for');
    targets(p);
    p.expect('in');
    operation(p);
    p.close('for_in_clause', mark);
    while (p.at('if')) p.prefixed('if_clause', operation);
  } while (p.at('for') || p.at('async'));
}

/** A member of a list, or a condition. `as` is for the heads of `with`, `except` and `case`, and the brackets in them. */
export function item(p: Parser, rule = expression): void {
  const mark = p.open();
  value(p, rule);
  if (p.at(':=') && p.tree.lastType === 'identifier') {
    p.take();
    expression(p);
    p.close('named_expression', mark);
  }
  if (!p.accept('as')) return;
  compared(p);
  p.close('as_pattern', mark);
}

/** What follows the key of a dictionary, or the name of an argument. */
const namedValue: Rule = (p) => (p.at('*') ? p.fail() : item(p));

function yielded(p: Parser): void {
  if (p.accept('from')) expression(p);
  else if (!AFTER_LIST.has(p.token)) values(p);
}

/** Reads members with commas between them and no brackets, and says whether there was a comma. */
export function commaList(p: Parser, member: Rule): boolean {
  member(p);
  const hasComma = p.at(',');
  while (p.accept(',') && !AFTER_LIST.has(p.token)) member(p);
  return hasComma;
}

/** One value, a tuple with no brackets, or a `yield`. */
export function values(p: Parser): void {
  const mark = p.open();
  if (p.at('yield')) p.prefixed('yield', yielded);
  else if (commaList(p, value)) p.close('expression_list', mark);
}

export function value(p: Parser, rule = expression): void {
  if (p.at('*')) p.prefixed('list_splat', rule);
  else rule(p);
}

/** What a `for` assigns to. */
export function targets(p: Parser): void {
  const mark = p.open();
  if (commaList(p, target)) p.close('expression_list', mark);
  toTarget(p);
}

const target: Rule = (p) => value(p, compared);
const TARGET = new Set(['identifier', 'attribute', 'subscript']);
const PATTERNS = new Map([
  ['expression_list', 'pattern_list'],
  ['tuple', 'tuple_pattern'],
  ['parenthesized_expression', 'tuple_pattern'],
  ['list', 'list_pattern'],
  ['list_splat', 'list_splat_pattern'],
]);
const IN_PATTERN = new Set(['(', ')', '[', ']', ',', '*', 'comment']);

/** Makes the latest expression the target of an assignment. Only the `=` after it tells the two apart. */
export function toTarget(p: Parser, id = p.tree.size - 1): void {
  const type = p.tree.typeOf(id);
  if (TARGET.has(type) || IN_PATTERN.has(type)) return;
  p.tree.rename(id, PATTERNS.get(type) ?? p.fail());
  for (const child of p.tree.childrenOf(id)) toTarget(p, child);
}

function dictionaryOrSet(p: Parser, mark: number): void {
  let kind: string | undefined;
  const shape = bracketed(p, '}', () => {
    const own = entry(p) ? 'dictionary' : 'set';
    kind ??= own;
    if (own !== kind) p.fail();
  });
  p.close(shape === 'comprehension' ? `${kind}_comprehension` : (kind ?? 'dictionary'), mark);
}

/** Says whether it was a dictionary's. */
function entry(p: Parser): boolean {
  const mark = p.open();
  if (p.at('**')) p.prefixed('dictionary_splat', expression);
  else {
    item(p);
    if (p.tree.lastType === 'list_splat' || !p.accept(':')) return false;
    namedValue(p);
    p.close('pair', mark);
  }
  return true;
}

function slice(p: Parser): void {
  const mark = p.open();
  if (!p.at(':')) item(p);
  if (!p.at(':')) return;
  for (let colons = 0; colons < 2 && p.accept(':'); colons++) if (!p.at(':') && !p.at(',') && !p.at(']')) expression(p);
  p.close('slice', mark);
}

export function argumentList(p: Parser): void {
  const mark = p.open();
  p.close(bracketed(p, ')', argument) === 'comprehension' ? 'generator_expression' : 'argument_list', mark);
}

function argument(p: Parser): void {
  const mark = p.open();
  if (p.at('**')) p.prefixed('dictionary_splat', expression);
  else item(p);
  if (p.tree.lastType !== 'identifier' || !p.accept('=')) return;
  namedValue(p);
  p.close('keyword_argument', mark);
}

export function parameter(p: Parser, owner: 'function' | 'lambda' | 'type'): void {
  const mark = p.open();
  if (p.accept('/')) return;
  const hasStar = p.accept('*');
  if (hasStar && !p.at('identifier')) return;
  const isSplat = hasStar || p.accept('**');
  name(p);
  if (isSplat) p.close('splat_parameter', mark);
  if (owner !== 'lambda' && p.accept(':')) {
    annotation(p);
    p.close('typed_parameter', mark);
  }
  if ((isSplat && owner !== 'type') || !p.accept('=')) return;
  value(p);
  p.close('default_parameter', mark);
}

export function annotation(p: Parser): void {
  const mark = p.open();
  value(p);
  p.close('type', mark);
}
