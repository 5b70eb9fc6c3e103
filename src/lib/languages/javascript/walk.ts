import { restrictMode, type Test } from '../../core/model/test.ts';
import { verifiesAbove } from '../comments.ts';
import { inSequence, isEmptyList, type Step, stepsIn } from '../flow.ts';
import { hollowTraits } from '../hollow/traits.ts';
import type { Reading, Scope, Traits } from '../reading.ts';
import { addTest, combine, DETACHED, enter, mayHoldId, reachTraits, titleTraits, UNREACHED } from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';
import { HOOK, isCurried, mayBeMethodOfData, type Registrar, registrarOf, rowsOf } from './callee.ts';
import { IDIOMS } from './idioms.ts';
import { functionTraits, optionTraits, stopOf } from './traits.ts';
import type { Bindings, CallGraph, Value } from './values.ts';
import { bindParameters, constantsIn, declare, isFunction, propertiesOf, resolve, titleOf, truthOf } from './values.ts';

/** The state of one pass over a file, which follows the code as a runner does while it collects tests. */
export interface Walk extends Reading {
  /** Matches all code that might register a test. Other declarations are passed over unvisited. */
  mayRegister: RegExp;
  /** Named functions that might register tests, by node. Each is read where it is called. */
  uncalled: Map<number, { node: Node; bindings: Bindings }>;
  called: Set<number>;
  calls: CallGraph;
  /** The functions being read, outermost first. */
  calling: number[];
  helperCalls: number;
  isInTest?: boolean;
  /** Each `.only`, with the tests that it keeps. */
  focus: { node: Node; tests: Test[] }[];
}

/** Where the walk is: the suites around it, and the variables that it can see. */
interface Position {
  scope: Scope;
  bindings: Bindings;
  /** The nearest suite. What is said of it anywhere in its body applies to all of its tests. */
  suite: { traits: Traits; callsOut: boolean };
}

// Helpers that each call several others multiply, so a file has only this many calls followed.
const HELPER_CALLS = 20_000;
const REGISTERS_NOTHING = /^(expect|assert|require|vi|jest|console|this|test|it|describe|process|set[Uu]p\w*)\b/;

export function visit(node: Node, position: Position, walk: Walk): void {
  const { type } = node;
  if (type === 'expression_statement') {
    const expression = node.firstNamedChild;
    if (expression) visit(expression, position, walk);
  } else if (type === 'call_expression') visitCall(node, position, walk);
  else if (type === 'statement_block' || type === 'program') {
    const statements = node.namedChildren;
    const inner = { ...position, bindings: declare(statements, position.bindings) };
    visitSteps(inSequence(statements, constantsIn(inner.bindings)), inner, walk);
  } else if (type === 'variable_declarator' || type === 'function_declaration') visitDeclaration(node, position, walk);
  else if (isFunction(node)) {
    if (walk.mayRegister.test(node.text) && !walk.calls.canBeCalled(node)) return;
    visitFunction(node, { ...position, bindings: bindParameters(node, position.bindings) }, walk);
  } else if (type === 'object') visitObject(node, position, walk);
  else if (!/^(comment|string|identifier|import_statement|type_alias_declaration)$/.test(type)) {
    if (type === 'array' && !walk.mayRegister.test(node.text)) return;
    const usual = type === 'binary_expression' || type === 'switch_statement' ? undefined : true;
    const steps =
      stepsIn(node, constantsIn(position.bindings)) ??
      node.namedChildren.map((child) => ({ node: child, runs: usual }));
    // A loop is a table of tests, which is taken to have rows unless it surely has none.
    const isLoop = /^(for|while)_/.test(type);
    visitSteps(isLoop ? steps.map((step) => ({ ...step, runs: step.runs ?? true })) : steps, position, walk);
  }
}

function visitSteps(steps: Step[], position: Position, walk: Walk): void {
  for (const step of steps) {
    const { node, runs } = step;
    walk.calls.note(step);
    const scope = runs ? position.scope : combine(position.scope, reachTraits(runs));
    visit(node, runs ? position : { ...position, scope }, walk);
  }
}

export function visitFunction(callback: Node, position: Position, walk: Walk): void {
  const body = field(callback, 'body');
  if (body) visit(body, position, walk);
}

function visitDeclaration(node: Node, position: Position, walk: Walk): void {
  if (!walk.mayRegister.test(node.text)) return;
  const value = field(node, 'value') ?? node;
  if (isFunction(value)) walk.uncalled.set(value.id, { node: value, bindings: position.bindings });
  else if (value !== node) visit(value, { ...position, suite: { traits: {}, callsOut: false } }, walk);
}

function visitCall(call: Node, position: Position, walk: Walk): void {
  const callee = field(call, 'function');
  if (!callee) return;
  const { bindings, suite } = position;
  const values = partsOf(field(call, 'arguments'));
  const registrar = registrarOf(callee, bindings, walk.settings.functions);
  const applyToSuite = ({ mode, reason }: Traits = {}) => {
    if (!mode || mode === 'empty' || position.scope.mode === 'skipped') return;
    suite.traits = combine(suite.traits, { mode: position.scope.mode ? 'conditional' : mode, reason });
  };
  if (registrar) {
    if (!isCurried(registrar) && !register(call, registrar, values, position, walk))
      applyToSuite(stopOf(call, bindings));
    return;
  }
  const name = (field(callee, 'property') ?? callee).text;
  if (HOOK.test(name)) {
    if (name.startsWith('before')) for (const hook of values) applyToSuite(functionTraits(hook, bindings));
    return;
  }
  if (callee.type !== 'identifier') visit(callee, position, walk);
  const local = callee.type === 'identifier' && visitHelper(callee, values, position, walk);
  if (!local && !REGISTERS_NOTHING.test(callee.text)) suite.callsOut = true;
  const list = name === 'forEach' || name === 'map' ? field(callee, 'object') : undefined;
  const isEmpty = list && isEmptyList(list, constantsIn(bindings));
  const inner = isEmpty ? { ...position, scope: combine(position.scope, UNREACHED) } : position;
  for (const value of values) {
    if (value.type !== 'identifier') visit(value, inner, walk);
    else if (list) visitHelper(value, [], inner, walk);
  }
}

/** Reads a function of this file as though its body stood at the call. */
function visitHelper(name: Node, values: Node[], position: Position, walk: Walk): boolean {
  const { node, bindings } = resolve(name, position.bindings);
  if (!isFunction(node)) return false;
  if (walk.calling.includes(node.id) || walk.helperCalls++ >= HELPER_CALLS) return true;
  const bound = bindParameters(node, bindings, { values, bindings: position.bindings });
  visitCalled(node, { ...position, bindings: bound }, walk);
  return true;
}

/** A function that calls itself is read once. */
function visitCalled(callback: Node, position: Position, walk: Walk): void {
  walk.called.add(callback.id);
  if (walk.calling.includes(callback.id)) return;
  walk.calling.push(callback.id);
  visitFunction(callback, position, walk);
  walk.calling.pop();
}

/** An object may be a row of a table-driven suite. */
function visitObject(object: Node, position: Position, walk: Walk): void {
  if (!walk.mayRegister.test(object.text)) return;
  const properties = propertiesOf(object);
  const { properties: titleKeys, markers } = walk.settings;
  const title = titleKeys
    .flatMap((key) => properties.get(key) ?? [])
    .map((value) => titleOf(value, position.bindings))
    .find(mayHoldId);
  if (title) {
    const traits = [titleTraits(title), optionTraits(properties, position.bindings, markers), DETACHED];
    addTest(walk, enter({ ...position.scope, path: [] }, title.text, ...traits), object);
  } else for (const value of properties.values()) visit(value, position, walk);
}

const MAY_NEST = /\b(test|it)(\.\w+)*\s*\(\s*['"`]/;

/** Reads one call of `it` or `describe`. False if it registers nothing, as with `test.skip(condition, reason)`. */
function register(call: Node, registrar: Registrar, values: Node[], position: Position, walk: Walk): boolean {
  const resolved = values.map((value) => resolve(value, position.bindings));
  const object = resolved.find(({ node }) => node.type === 'object');
  const options = object && propertiesOf(object.node);
  const [first, ...rest] = resolved;
  if (!first) return false;
  const body =
    rest.findLast(({ node }) => isFunction(node)) ??
    rest.findLast(mayBeBody) ??
    inlineBody(first, options, rest.length === 0);
  const named =
    first === object ? options?.get('name') : isFunction(first.node) && rest.length === 0 ? undefined : values[0];
  const title = named && titleOf(named, position.bindings);
  if (!body && (!title || title.text.startsWith('${'))) return false;
  if (!title && registrar.kind === 'test') return false;
  if (isHelperCall(call, body, position, walk)) return false;

  const own: Traits[] = [registrar.traits];
  if (walk.isInTest && isRefusedInTest(call, walk)) own.push(NESTED);
  if (title) own.push(titleTraits(registrar.traits.templated ? { ...title, templated: true } : title));
  if (object && options) own.push(optionTraits(options, object.bindings, walk.settings.markers));
  if (walk.settings.comments) own.push(verifiesAbove(call, walk));
  const scope = title ? enter(position.scope, title.text, ...own) : combine(position.scope, ...own);

  const { tests } = walk.found;
  const before = tests.length;
  const suite = { traits: {}, callsOut: false };
  const callback = body && isFunction(body.node) ? body : undefined;
  if (callback && (registrar.kind !== 'test' || MAY_NEST.test(callback.node.text))) {
    const inner =
      registrar.kind === 'test' ? { ...walk, isInTest: true, settings: { ...walk.settings, properties: [] } } : walk;
    visitCalled(callback.node, { scope, suite, bindings: bindParameters(callback.node, callback.bindings) }, inner);
  }
  const ofBody = (): Traits =>
    callback ? functionTraits(callback.node, callback.bindings, walk.settings.patterns) : body ? {} : { mode: 'todo' };
  if (tests.length > before) applyTo(walk, before, registrar.kind === 'test' ? ofBody() : suite.traits);
  else if (title && registrar.kind !== 'suite') {
    // Rows that share one name cannot be filtered apart, so they need no count.
    const rows = scope.templated && rowsOf(call, registrar.table, position.bindings);
    const ofItself = ofBody();
    const test = combine(scope, ofItself, callback ? hollowTraitsOf(callback.node, walk) : {}, { rows });
    // `node:test` runs a todo that has a body, and forgives its failure. A placeholder that throws just fails.
    const isMarked = () => scope.mode === 'todo' || /\.todo\(/.test(callback?.node.text ?? '');
    const isForgiven =
      test.mode === 'todo' && isMarked() && body && ofItself.mode !== 'empty' && /['"]node:test['"]/.test(walk.text);
    addTest(walk, isForgiven ? combine(test, { mode: 'expected-failure', reason: test.reason }) : test, call);
  } else if (title) {
    // A suite with no tests of its own may hand its body to a shared one.
    const delegates = suite.callsOut || (body && !callback);
    const ofItself: Traits = delegates ? { generates: true } : { mode: body ? 'empty' : 'todo' };
    addTest(walk, combine(scope, suite.traits, ofItself), call);
  }
  if (registrar.table && walk.settings.properties.length > 0) {
    visit(registrar.table, { ...position, scope: combine(scope, { mode: tests[before]?.mode }) }, walk);
  }
  if (registrar.focused || truthOf(options?.get('only'), position.bindings)) {
    walk.focus.push({ node: call, tests: tests.slice(before) });
  }
  return true;
}

function hollowTraitsOf(callback: Node, walk: Walk): Traits {
  const body = field(callback, 'body');
  const written = field(callback, 'parameters')?.text ?? '';
  // Playwright and Vitest set up the fixtures that a test's parameter names.
  if (!body || /^\{(?!\s*(expect\s*)?\})/.test(written)) return {};
  return hollowTraits(body, IDIOMS, walk, { parameters: written === 'done' ? ['done'] : [] });
}

const NESTED: Traits = { mode: 'skipped', reason: 'It is declared inside another test.' };
/** `it` or `test`, imported from `node:test` or from a module that may wrap it. */
const MAY_HAVE_SUBTESTS =
  /\b(it|test)\b[^;'"(]{0,200}(from|require\()\s*['"](?!vitest|@jest\/|mocha|@playwright\/|bun:)/;

/** Jest, Vitest and Playwright refuse a test inside a test, and Mocha never runs it. `t.test` is a real subtest. */
function isRefusedInTest(call: Node, { text }: Walk): boolean {
  return /^(it|test)\b/.test(field(call, 'function')?.text ?? '') && !MAY_HAVE_SUBTESTS.test(text);
}

/** Applies what a suite's body says of itself to the tests found since `start`. */
export function applyTo({ found: { tests } }: Walk, start: number, traits: Traits): void {
  if (!traits.mode) return;
  for (const test of tests.slice(start)) restrictMode(test, traits);
}

/** A helper may share the runner's name, as in `test(input, expected)`. */
function isHelperCall(call: Node, body: Value | undefined, { bindings }: Position, { isInTest }: Walk): boolean {
  const callee = field(call, 'function');
  if (!callee) return false;
  if (callee.type !== 'identifier')
    return !(body && isFunction(body.node)) && mayBeMethodOfData(callee, Boolean(body), bindings);
  const isLocal = isFunction(resolve(callee, bindings).node);
  return isInTest ? isLocal || !body || !isFunction(body.node) : isLocal && !body;
}

/** A call or an imported name may be the test's function; a number is its timeout. */
function mayBeBody({ node }: Value): boolean {
  return /^(call_expression|member_expression|subscript_expression|identifier|ternary_expression)$/.test(node.type);
}

/** The body of `describe(() => {})` and of `Deno.test({ name, fn })`. */
function inlineBody(first: Value, options: Map<string, Node> | undefined, isAlone: boolean): Value | undefined {
  const node = options?.get('fn');
  if (node) return resolve(node, first.bindings);
  return isAlone && isFunction(first.node) ? first : undefined;
}
