import { isEmptyList } from '../flow.ts';
import { cites, combine, type Traits } from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';
import { type Bindings, constantsIn, isFunction, lookUp, resolve, stringOf, truthOf, unwrap } from './values.ts';

/** A function that registers tests, with the modifiers chained to it: `describe.skipIf(x).each(rows)`. */
export interface Registrar {
  /** `either` is a function from the config: a suite if tests turn up inside it, otherwise a test. */
  kind: 'test' | 'suite' | 'either';
  traits: Traits;
  focused?: boolean;
  /** The table given to `each` or `for`. */
  table?: Node;
  /** The last modifier, which says what a call of it means. */
  modifier?: string;
}

const SKIPPED: Traits = { mode: 'skipped' };
const TEST: Registrar = { kind: 'test', traits: {} };
const SUITE: Registrar = { kind: 'suite', traits: {} };

export const GLOBALS = new Map<string, Registrar>([
  ...['it', 'test', 'specify'].map((name) => [name, TEST] as const),
  ...['describe', 'suite', 'context'].map((name) => [name, SUITE] as const),
  ...['xit', 'xtest', 'xspecify'].map((name) => [name, { ...TEST, traits: SKIPPED }] as const),
  ...['xdescribe', 'xcontext'].map((name) => [name, { ...SUITE, traits: SKIPPED }] as const),
  ['fit', { ...TEST, focused: true }],
  ['fdescribe', { ...SUITE, focused: true }],
]);

const MODES = new Map<string, Traits>([
  ...['skip', 'fixme', 'ignore'].map((name) => [name, SKIPPED] as const),
  ...['fail', 'fails', 'failing', 'expectFailure'].map((name) => [name, { mode: 'expected-failure' }] as const),
  ['todo', { mode: 'todo' }],
]);

export const HOOK = /^((before|after|around)(Each|All)?|setup|teardown|suiteSetup|suiteTeardown)$/;
const NOT_A_TEST = /^(step|use|slow|setTimeout|info|configure|expect|mock|override|on|once|bind|call|apply)$/;
const SUITE_MODIFIER = /^(only|each|for|skipIf|runIf|if|todoIf|concurrent|sequential|serial|parallel|shuffle)$/;
const CURRIED = /^(each|for|skipIf|runIf|if|todoIf|failingIf|extend)$/;

export function registrarOf(callee: Node, bindings: Bindings, functions: string[], steps = 24): Registrar | undefined {
  if (steps === 0) return undefined;
  const follow = (node: Node | undefined, from = bindings) => node && registrarOf(node, from, functions, steps - 1);
  switch (callee.type) {
    case 'identifier': {
      const name = callee.text;
      if (functions.includes(name)) return GLOBALS.get(name) ?? { kind: 'either', traits: {} };
      const bound = lookUp(name, bindings);
      return (bound && follow(bound.node, bound.bindings)) ?? GLOBALS.get(name);
    }
    case 'property_identifier':
      return GLOBALS.get(callee.text);
    case 'member_expression': {
      const name = field(callee, 'property')?.text ?? '';
      const object = field(callee, 'object');
      if (functions.includes(callee.text)) return { kind: 'either', traits: {} };
      const base = follow(object);
      if (base) return modified(base, name, functions);
      // `t.test` in a test of node:test, `Deno.test`, and a runner imported whole.
      return /^(t|tap|ctx|Deno|QUnit|vitest|mocha|globalThis)$/.test(object?.text ?? '')
        ? GLOBALS.get(name)
        : undefined;
    }
    case 'call_expression': {
      const base = follow(field(callee, 'function'));
      return base && applied(base, field(callee, 'arguments'), bindings);
    }
    case 'ternary_expression': {
      const [yes, no] = [follow(field(callee, 'consequence')), follow(field(callee, 'alternative'))];
      const holds = truthOf(field(callee, 'condition'), bindings);
      if (holds !== undefined || !yes || !no) return holds ? yes : no;
      // A report shows an expected failure as a pass, so it would never tell which branch was taken.
      const fails = [yes, no].find(({ traits }) => traits.mode === 'expected-failure');
      if (fails) return fails;
      const runs = [yes, no].find(({ traits }) => !traits.mode);
      return runs ? { ...runs, traits: yes.traits.mode || no.traits.mode ? { mode: 'conditional' } : {} } : yes;
    }
    default: {
      const inner = unwrap(callee);
      return inner === callee ? undefined : follow(inner);
    }
  }
}

/** Whether a call of it only configures the next call, as `it.each(rows)` does. */
export function isCurried({ modifier = '' }: Registrar): boolean {
  return CURRIED.test(modifier);
}

/**
 * Whether the call may be a method of some data that is named `test`, as in `tests.map((test) => test.path.join('/'))`.
 * A runner can be a parameter too, and has modifiers of its own, as in `layer(…)((it) => it.effect(…))`.
 */
export function mayBeMethodOfData(callee: Node, hasBody: boolean, bindings: Bindings): boolean {
  const [root = '', ...names] = /^[\w.?]+$/.test(callee.text) ? callee.text.split(/\??\./) : [];
  const isKnown = (name: string) => MODES.has(name) || GLOBALS.has(name) || SUITE_MODIFIER.test(name);
  const bound = lookUp(root, bindings);
  return bound !== undefined && !bound.node && names.filter((name) => !isKnown(name)).length > (hasBody ? 1 : 0);
}

function modified(base: Registrar, modifier: string, functions: string[]): Registrar | undefined {
  const mode = MODES.get(modifier);
  if (mode) return { ...base, modifier, traits: combine(base.traits, mode) };
  if (modifier === 'only') return { ...base, modifier, focused: true };
  // `context` and `suite` are common names for other things, so only a known modifier keeps one a suite.
  if (base.kind === 'suite' && !GLOBALS.has(modifier)) {
    return SUITE_MODIFIER.test(modifier) ? { ...base, modifier } : undefined;
  }
  if (HOOK.test(modifier) || NOT_A_TEST.test(modifier)) return undefined;
  const kind = GLOBALS.get(modifier)?.kind ?? (functions.includes(modifier) ? 'either' : base.kind);
  return { ...base, kind, modifier };
}

function applied(base: Registrar, list: Node | undefined, bindings: Bindings): Registrar {
  const [argument] = partsOf(list);
  const registrar = { ...base, modifier: undefined };
  const adding = (traits: Traits) => ({ ...registrar, traits: combine(base.traits, traits) });
  if (base.modifier === 'each' || base.modifier === 'for') {
    const mode = argument && isEmptyList(argument, constantsIn(bindings)) ? 'empty' : undefined;
    return { ...adding({ templated: true, mode }), table: list };
  }
  // A team's wrapper may name the scenario apart from the title: `test.scenario('Locked')('refuses', …)`.
  const scenario = /^(scenario|openspec)$/.test(base.modifier ?? '') && stringOf(argument, bindings);
  if (argument && scenario) return adding(cites('title', `Scenario: ${scenario.replace(/^Scenario: /, '')}`, argument));
  if (!/^(skipIf|todoIf|failingIf|runIf|if)$/.test(base.modifier ?? '')) return registrar;
  const holds = truthOf(argument, bindings);
  if (base.modifier === 'failingIf') return holds === false ? registrar : adding({ mode: 'expected-failure' });
  if (holds === undefined) return adding({ mode: 'conditional' });
  return holds === (base.modifier === 'runIf' || base.modifier === 'if') ? registrar : adding(SKIPPED);
}

const JUMPS = ['return_statement', 'continue_statement', 'break_statement'];

/**
 * How many times a call of `it` is surely made: the product of the literal tables and loops around it. The count
 * stops at the first condition, computed table or helper, since some of the rows outside it may not reach the call.
 */
export function rowsOf(call: Node, table: Node | undefined, bindings: Bindings): number | undefined {
  let rows = table ? countEach(table, bindings) : 1;
  if (rows === undefined) return undefined;
  for (let node = call.parent; node; node = node.parent) {
    const times = timesRunBy(node, bindings);
    if (!times) break;
    rows *= times;
  }
  return rows > 1 ? rows : undefined;
}

function timesRunBy(node: Node, bindings: Bindings): number | undefined {
  switch (node.type) {
    case 'expression_statement':
    case 'await_expression':
    case 'arguments':
      return 1;
    case 'statement_block':
      return partsOf(node).some(mayLeave) ? undefined : 1;
    case 'for_in_statement':
      return countArray(field(node, 'right'), bindings);
    case 'call_expression':
      return timesCalledBy(node, bindings);
    default:
      return isFunction(node) && node.parent?.type === 'arguments' ? 1 : undefined;
  }
}

function timesCalledBy(call: Node, bindings: Bindings): number | undefined {
  const callee = field(call, 'function');
  if (!callee) return undefined;
  if (/^(forEach|map)$/.test(field(callee, 'property')?.text ?? '')) {
    return countArray(field(callee, 'object'), bindings);
  }
  const registrar = registrarOf(callee, bindings, []);
  if (!registrar || registrar.traits.mode) return undefined;
  return registrar.table ? countEach(registrar.table, bindings) : 1;
}

/** A jump in a callback leaves only that callback, so statements that are calls or declarations need no look. */
function mayLeave(statement: Node): boolean {
  if (/^expression_statement$|_declaration$/.test(statement.type)) return false;
  return statement.descendantsOfType(JUMPS).length > 0;
}

/** The table of `each([…])`, or of the tagged template whose first line names the columns. */
function countEach(table: Node, bindings: Bindings): number | undefined {
  if (table.type !== 'template_string') return countArray(partsOf(table)[0], bindings);
  const [header = ''] = table.text.split('${', 1);
  const cells = partsOf(table).filter(({ type }) => type === 'template_substitution');
  return Math.floor(cells.length / header.split('|').length);
}

function countArray(written: Node | undefined, bindings: Bindings): number | undefined {
  if (!written) return undefined;
  const { node } = resolve(written, bindings);
  if (node.type !== 'array') return undefined;
  if (unwrap(written).id !== node.id && !isOnlyRead(unwrap(written).text, node)) return undefined;
  return partsOf(node).filter(({ type }) => type !== 'spread_element').length;
}

/** Whether the variable that holds an array is never set again, shortened, shadowed or handed to other code. */
function isOnlyRead(name: string, array: Node): boolean {
  let declarator = array.parent;
  while (declarator && declarator.type !== 'variable_declarator') declarator = declarator.parent;
  if (field(declarator, 'name')?.text !== name || !/^\w+$/.test(name)) return false;
  const statement = declarator?.parent;
  const block = statement?.parent?.type === 'export_statement' ? statement.parent.parent : statement?.parent;
  const mayWrite = new RegExp(
    String.raw`(?<!\.| of |\.each\(|\.for\()\b${name}(?=\s*[,:=)}\]]| of |\.(pop|shift|splice|length\s*[-=](?!=)))`,
    'g',
  );
  return block?.text.match(mayWrite)?.length === 1;
}
