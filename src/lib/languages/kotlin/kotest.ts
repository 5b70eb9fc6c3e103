// Kotest's specs, which register their tests by calls in a constructor's lambda or in `init`.

import { type ClassReading, citing } from '../annotated.ts';
import { bodyTraits } from '../body.ts';
import { type Argument, argumentsIn, callOf, statementsIn } from '../calls.ts';
import { verifiesAbove } from '../comments.ts';
import { allSteps, evaluate, FLAGS } from '../flow.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addTest,
  combine,
  computedTitle,
  enter,
  type Scope,
  stringsIn,
  type Title,
  type Traits,
  titleTraits,
  UNREACHED,
} from '../reading.ts';
import { childOfType, lastName, type Node, partsOf } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';

export const STYLES = /^(Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect|Annotation)Spec$/;

/** An `x` before the word disables, and an `f` focuses. */
const FUNCTION = /^([xf]?)(?:(test|it|should|then|expect|scenario)|context|describe|given|when|and|feature)$/i;
const DATA_FUNCTION = /^with(Data|Tests|Contexts|Its|Shoulds|Thens|Describes|Expects|Scenarios)$/;
/** Their lambdas run, if at all, after the tests have been registered. */
const HOOK = /^((before|after|around|prepare|finalize)[A-Z]\w*|lazy)$/;

/** A call that registers a test or a container. */
interface Registration {
  node: Node;
  title: Title;
  lambda: Node;
  config: Argument[];
  isContainer: boolean;
  isDisabled: boolean;
  isFocused: boolean;
}

interface Found {
  /** Absent for `withData`, whose tests only a run names. */
  registration?: Registration;
  node: Node;
  isReached: boolean;
}

export function readSpec(type: Node, outer: Scope, reading: ClassReading): void {
  const bases = reading.dialect.basesOf(type).flatMap((base) => childOfType(base, 'constructor_invocation') ?? []);
  const isSpec = (base: Node) => /Spec$/.test(base.firstNamedChild?.text ?? '') || reading.text.includes('io.kotest.');
  if (!bases.some(isSpec)) return;
  const blocks = [
    ...bases.flatMap(argumentsIn).flatMap(({ value }) => (value.type === 'lambda_literal' ? value : [])),
    ...reading.dialect.membersOf(type).filter((member) => member.type === 'anonymous_initializer'),
  ].map(statementsIn);
  const tags = blocks.flatMap(partsOf).filter((statement) => callOf(statement)?.callee.text === 'tags');
  const scope = combine(outer, { data: { kotest: [] } }, citing('title', tags));
  const roots = blocks.flatMap((block) => registrationsIn(block));
  const hasFocus = roots.some(({ registration }) => registration?.isFocused);
  for (const found of roots) {
    const isLeftOut = hasFocus && !found.registration?.isFocused;
    read(found, combine(scope, isLeftOut ? { mode: 'skipped', reason: 'Another test has the focus.' } : {}), reading);
  }
}

function read({ registration, node, isReached }: Found, outer: Scope, reading: ClassReading): void {
  const placed = combine(outer, verifiesAbove(node, reading), isReached ? {} : UNREACHED);
  if (!registration) {
    const lambda = callOf(node)?.lambda;
    const inner = lambda ? registrationsIn(statementsIn(lambda)) : [];
    const scope = enter(placed, computedTitle(node.firstNamedChild ?? node).text, { templated: true });
    for (const found of inner) read(found, scope, reading);
    if (inner.length === 0) addTest(reading, combine(placed, { generates: true }, traitsOfBody(lambda, reading)), node);
    return;
  }
  const { title, lambda, config, isContainer, isDisabled } = registration;
  const scope = enter(
    placed,
    title.text,
    titleTraits(title),
    isDisabled ? { mode: 'skipped' } : {},
    ...config.map(configTraits),
  );
  const inner = isContainer ? registrationsIn(statementsIn(lambda)) : [];
  for (const found of inner) read(found, scope, reading);
  // A container with no test inside is itself reported as one.
  if (inner.length === 0) addTest(reading, combine(scope, traitsOfBody(lambda, reading)), node);
}

function traitsOfBody(lambda: Node | undefined, reading: ClassReading): Traits {
  if (!lambda) return {};
  const { dialect, settings } = reading;
  const body = dialect.statementsOf?.(lambda) ?? lambda;
  return combine(bodyTraits(body, dialect, settings.patterns), hollowTraits(body, IDIOMS, reading));
}

function configTraits({ key = '', value }: Argument): Traits {
  if (key === 'tags') return citing('title', [value]);
  if (!key.startsWith('enabled')) return {};
  const isEnabled = evaluate(value.type === 'lambda_literal' ? partsOf(statementsIn(value)).at(-1) : value, FLAGS);
  if (isEnabled) return {};
  return { mode: isEnabled === false ? 'skipped' : 'conditional', reason: `${key} = ${value.text}` };
}

/** Looks through branches, loops and lambdas such as `forEach`, but not into what it finds. */
function registrationsIn(block: Node, isReached = true): Found[] {
  const within = (node: Node, isReached: boolean): Found[] => {
    const registration = registrationOf(node);
    const called = callOf(node)?.callee.text ?? '';
    if (registration || DATA_FUNCTION.test(called)) return [{ registration, node, isReached }];
    if (HOOK.test(called) || /^(function|property|class)_declaration$|^object_literal$/.test(node.type)) return [];
    if (node.type === 'statements') return registrationsIn(node, isReached);
    return node.namedChildren.flatMap((child) => within(child, isReached));
  };
  if (block.type !== 'statements') return [];
  return allSteps(block, FLAGS, true).flatMap(({ node, runs }) => within(node, isReached && runs !== false));
}

function registrationOf(node: Node): Registration | undefined {
  const written = operatorForm(node) ?? callForm(node);
  if (!written) return undefined;
  const { name, word, lambda, config } = written;
  const [, prefix = '', leaf] = FUNCTION.exec(word) ?? [];
  const title = titleOf(name);
  const [marked = ''] = /^\s*(!|f:)\s*/.exec(title.text) ?? [];
  return {
    node,
    title: { ...title, text: title.text.slice(marked.length) },
    lambda,
    config,
    isContainer: node.type !== 'call_expression' || (word !== '' && !leaf),
    isDisabled: prefix === 'x' || marked.includes('!'),
    isFocused: prefix === 'f' || marked.includes('f:'),
  };
}

interface Written {
  /** The function, unless a string is called or subtracted from. */
  word: string;
  name: Node;
  lambda: Node;
  config: Argument[];
}

/** `"cart" - { }` and `"a cart" should { }`. */
function operatorForm(node: Node): Written | undefined {
  if (node.type !== 'additive_expression' && node.type !== 'infix_expression') return undefined;
  const [left, lambda] = [node.firstNamedChild, node.lastNamedChild];
  const word = node.child(1)?.text.replaceAll('`', '') ?? '';
  if (!left || lambda?.type !== 'lambda_literal' || !/^(-|[xf]?(should|when))$/i.test(word)) return undefined;
  const { target, config } = withoutConfig(left);
  return target.type === 'string_literal' ? { word, name: target, lambda, config } : undefined;
}

/** `test("adds") { }` and `"adds" { }`, with or without `.config(…)`. */
function callForm(node: Node): Written | undefined {
  const { lambda } = callOf(node) ?? {};
  if (!lambda) return undefined;
  const { target, config } = withoutConfig(node);
  const call = callOf(target);
  const callee = call?.callee ?? target;
  if (callee.type === 'string_literal') return { word: '', name: callee, lambda, config };
  const word = callee.text.replaceAll('`', '').replace(/^this\./, '');
  const name = call?.arguments[0]?.value;
  return name && FUNCTION.test(word) ? { word, name, lambda, config } : undefined;
}

function withoutConfig(node: Node): { target: Node; config: Argument[] } {
  const call = callOf(node);
  const isConfig = call?.callee.type === 'navigation_expression' && lastName(call.callee.text) === 'config';
  return isConfig
    ? { target: call.callee.firstNamedChild ?? node, config: call.arguments }
    : { target: node, config: [] };
}

function titleOf(node: Node): Title {
  if (node.type !== 'string_literal') return computedTitle(node);
  const [text = ''] = stringsIn(node);
  return { text, templated: node.namedChildren.some(({ type }) => type.startsWith('interpolated')), node };
}
