import { type BodyDialect, bodyTraits, withHelpers } from '../body.ts';
import { verifiesAbove } from '../comments.ts';
import { allSteps, and, FLAGS, not, or, type Truth } from '../flow.ts';
import { hollowTraits } from '../hollow/traits.ts';
import type { Reading, Scope, Title, Traits } from '../reading.ts';
import {
  addHelper,
  addTest,
  cites,
  combine,
  computedTitle,
  DETACHED,
  enter,
  FILE_SCOPE,
  mayHoldId,
  stringsIn,
  titleTraits,
  UNREACHED,
} from '../reading.ts';
import { childOfType, field, isInside, type Node, partsOf } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';

const TEST_NAME = /^(Test|Fuzz)(?!\p{Ll}|Main$)/u;

type GoReading = Reading & { dialect: BodyDialect };

const DIALECT: BodyDialect = {
  mayStop: /\.Skip(f|Now)?\(/,
  stopTypes: ['call_expression'],
  stopOf: (call) =>
    /^\w+(\.T\(\))?\.Skip(f|Now)?$/.test(field(call, 'function')?.text ?? '')
      ? { mode: 'skipped', reason: stringsIn(call)[0] }
      : undefined,
  isFiller: ({ text }) => /^\w+\.((Parallel|Helper)\(\)|Attr\("[^"]*", "[^"]*"\))$/.test(text),
};

export function findTests(root: Node, start: Reading): void {
  const declarations = root.namedChildren;
  const file = combine(FILE_SCOPE, fileTraits(start.found.file, declarations));
  const functions = declarations.filter(({ type }) => type === 'function_declaration' || type === 'method_declaration');
  const runners = functions.filter(({ text }) => text.includes('suite.Run('));
  const helpers = functions
    .filter(({ text }) => /^func (?!Test|Fuzz|\()/.test(text) && DIALECT.mayStop.test(text))
    .map((node) => ({ name: field(node, 'name')?.text ?? '', body: statementsOf(field(node, 'body')) }));
  const reading = { ...start, dialect: withHelpers(DIALECT, helpers) };
  for (const node of functions) {
    const name = field(node, 'name')?.text ?? '';
    const receiver = field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text;
    const parameters = field(node, 'parameters')?.text ?? '';
    // A method is a test only in a testify suite, which reports it under the function that runs the suite.
    const collected = receiver ? parameters === '()' : /^\(\s*\w*\s*\*(\w+\.)?[TF],?\s*\)$/.test(parameters);
    const example = name.startsWith('Example') && /\/\/\s*(unordered )?output:/i.test(node.text);
    if (!reading.found.file.endsWith('_test.go') || !(example || (collected && TEST_NAME.test(name)))) {
      addHelper(reading, receiver ? [receiver, name] : [name], node);
      continue;
    }
    const runner = receiver && runners.find(({ text }) => text.match(/\w+/g)?.includes(receiver));
    const outer = runner ? enter(file, field(runner, 'name')?.text ?? '', verifiesAbove(runner, reading)) : file;
    const own = [cites('name', name, node), verifiesAbove(node, reading), receiver && !runner ? DETACHED : {}];
    readTest(node, field(node, 'body'), enter(outer, name, ...own), reading);
  }
}

/** A test with subtests is a suite: it passes even when every one of them skips. */
function readTest(node: Node, block: Node | undefined, outer: Scope, reading: GoReading): void {
  const body = statementsOf(block);
  const subtests = body?.text.includes('.Run(') ? subtestsIn(body) : [];
  const scope = combine(
    outer,
    body ? bodyTraits(body, outside(subtests, reading.dialect), reading.settings.patterns) : {},
  );
  if (subtests.length === 0) addTest(reading, combine(scope, body ? hollowTraits(body, IDIOMS, reading) : {}), node);
  const steps = body && subtests.length > 0 ? allSteps(body, FLAGS, true) : [];
  const unreached = steps.filter(({ runs }) => runs === false).map(({ node }) => node);
  for (const call of subtests) {
    const [name, callback] = partsOf(field(call, 'arguments'));
    const title = titleOf(name ?? call);
    const reach = isInside(call, unreached) ? UNREACHED : {};
    const inner = enter(scope, title.text, titleTraits(title), verifiesAbove(call, reading), reach);
    // A report does not tell the rows of one call from those of a call beside it.
    inner.rows = title.templated && subtests.length === 1 ? rowsRunBy(call) : undefined;
    readTest(call, field(callback, 'body'), inner, reading);
  }
  const hasTable = body && subtests.length > 0 && reading.settings.properties.length > 0;
  for (const row of hasTable ? body.descendantsOfType('keyed_element') : []) {
    const [key, value] = partsOf(row);
    const title = value && reading.settings.properties.includes(key?.text ?? '') && titleOf(partsOf(value)[0] ?? value);
    if (title && mayHoldId(title))
      addTest(reading, { ...enter(scope, title.text, titleTraits(title), DETACHED), rows: undefined }, row);
  }
}

function subtestsIn(body: Node): Node[] {
  const subtests: Node[] = [];
  for (const call of body.descendantsOfType('call_expression')) {
    if (call.startIndex < (subtests.at(-1)?.endIndex ?? 0)) continue;
    const callee = field(call, 'function')?.text ?? '';
    const values = callee.endsWith('.Run') ? partsOf(field(call, 'arguments')) : [];
    const takesT = /\.T\)$/.test(field(values[1], 'parameters')?.text ?? '');
    if (values.length === 2 && (callee === 't.Run' || takesT)) subtests.push(call);
  }
  return subtests;
}

function titleOf(node: Node): Title {
  const formatted = field(node, 'function')?.text === 'fmt.Sprintf';
  const literal = formatted ? partsOf(field(node, 'arguments'))[0] : node;
  if (literal?.type.endsWith('string_literal'))
    return { text: stringsIn(literal).join(''), templated: formatted, node };
  if (node.type !== 'binary_expression') return computedTitle(node);
  const parts = partsOf(node).map(titleOf);
  return { text: parts.map(({ text }) => text).join(''), templated: parts.some(({ templated }) => templated), node };
}

function statementsOf(block: Node | undefined): Node | undefined {
  return childOfType(block, 'statement_list') ?? block;
}

/** A skip in a subtest is not its parent's. */
function outside(subtests: Node[], dialect: BodyDialect): BodyDialect {
  return { ...dialect, stopOf: (call) => (isInside(call, subtests) ? undefined : dialect.stopOf(call)) };
}

/** Whatever is given `t` may skip. */
const MAY_LEAVE = /\b(continue|break|return|goto|t)\b|\.Skip(f|Now)?\(/;

/** How many times a call of `t.Run` is made, where a loop surely makes it for each row of a literal table. */
function rowsRunBy(call: Node): number | undefined {
  const statements = call.parent?.parent ?? undefined;
  const loop = (statements?.type === 'statement_list' ? statements.parent : statements)?.parent;
  if (loop?.type !== 'for_statement') return undefined;
  if (partsOf(statements).some(({ id, text }) => id !== call.parent?.id && MAY_LEAVE.test(text))) return undefined;
  const range = field(childOfType(loop, 'range_clause'), 'right');
  const table = range?.type === 'identifier' ? tableNamed(range.text, loop) : range;
  const rows = table?.type === 'composite_literal' ? partsOf(field(table, 'body')).length : 0;
  return rows > 1 ? rows : undefined;
}

/** The value of a variable that is declared in a block around the loop, and that is only read there. */
function tableNamed(name: string, loop: Node): Node | undefined {
  const declares = new RegExp(`^(var ${name} =|${name} :=)`);
  const mayWrite = new RegExp(String.raw`(?<!range |len\()\b${name}(?=[,)]| :?=| \[\]| map\[)`, 'g');
  for (let block = loop.parent; block; block = block.parent) {
    const declaration = block.namedChildren.find(
      (each) => each.type.endsWith('var_declaration') && declares.test(each.text),
    );
    if (!declaration) continue;
    const values = field(declaration, 'right') ?? field(declaration.firstNamedChild, 'value');
    return block.text.match(mayWrite)?.length === 1 ? partsOf(values)[0] : undefined;
  }
  return undefined;
}

/** Whether `go test` runs a file's tests at all, by its path, its build constraint and its `TestMain`. */
function fileTraits(file: string, declarations: Node[]): Traits {
  if (/(^|\/)(testdata\/|[_.][^/]*$)/.test(file)) return { mode: 'skipped', reason: 'Go passes over this path.' };
  const main = declarations.find(
    (node) => node.type === 'function_declaration' && node.text.startsWith('func TestMain('),
  );
  const namesIn = (part: string) => (field(main, part)?.descendantsOfType('identifier') ?? []).map(({ text }) => text);
  const runsTests = namesIn('body').includes(namesIn('parameters')[0] ?? '');
  if (main && !runsTests) return { mode: 'skipped', reason: 'TestMain never runs the tests.' };
  const headerEnd = declarations.findIndex(({ type }) => type === 'package_clause');
  const reason = declarations.slice(0, headerEnd).find(({ text }) => text.startsWith('//go:build '))?.text;
  if (!reason) return {};
  const tokens = reason.slice('//go:build '.length).match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  return { mode: isBuilt(tokens.reverse()) === false ? 'skipped' : 'conditional', reason };
}

/** Takes tokens from the end of the list. By convention no build sets `ignore`; any other tag may be set. */
function isBuilt(tokens: string[]): Truth {
  const series = (operator: string, join: typeof and, operand: () => Truth) => {
    let value = operand();
    while (tokens.at(-1) === operator && tokens.pop()) value = join(value, operand());
    return value;
  };
  const term = (): Truth => {
    const token = tokens.pop();
    if (token === '!') return not(term());
    if (token !== '(') return token === 'ignore' ? false : undefined;
    const value = isBuilt(tokens);
    tokens.pop();
    return value;
  };
  return series('||', or, () => series('&&', and, term));
}
