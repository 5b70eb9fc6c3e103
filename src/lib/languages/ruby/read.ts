// Finds the tests of RSpec, Minitest, Rails and test-unit, which one file may mix.

import { type BodyDialect, bodyTraits, withHelpers } from '../body.ts';
import { verifiesAbove } from '../comments.ts';
import { inSequence, LITERALS_ONLY, type Step, stepsIn } from '../flow.ts';
import { applyFocus, focused } from '../focus.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addHelper,
  addTest,
  cites,
  combine,
  computedTitle,
  enter,
  FILE_SCOPE,
  reachTraits,
  type Scope,
  setUpTraits,
  type Traits,
  titleTraits,
  UNREACHED,
} from '../reading.ts';
import { addGroup, addUse, type SharingReading } from '../shared.ts';
import { childOfType, field, lastName, type Node, partsOf } from '../syntax.ts';
import { argumentsOf, isMetadata, metadataTraits, methodOf, RUBY, titleOf } from './calls.ts';
import { IDIOMS } from './idioms.ts';

const GROUP = /^([xf]?(describe|context|feature)|example_group|sub_test_case)$/;
const EXAMPLE = /^([xf]?(it|specify|example|scenario|its)|test|focus|skip|pending)$/;
const SHARED = /^shared_(examples(_for)?|context)$/;
const HOOK = /^((prepend_|append_)?before|background|setup|around)$/;
/** The group that RSpec puts around the examples that each of these includes. */
const INCLUDES = new Map([
  ['it_behaves_like', 'behaves like'],
  ['it_should_behave_like', 'it should behave like'],
  ['include_examples', ''],
  ['include_context', ''],
]);
/** Their blocks run later, inside a test, where `skip` and `example` mean something else. */
const DEFERRED = /^(let\w*!?|subject!?|given!?|\w*after|teardown|define\w*|matcher|lambda|proc|new|configure)$/;
const ROW_BY_ROW = /^(each(_with_index|_pair|_key|_value)?|map)$/;
const FRAMEWORK_CLASS = /^(::)?(Mini[tT]est|Test::Unit|Acti(ve|on)\w+)::/;

interface RubyReading extends SharingReading {
  dialect: BodyDialect;
}

/** A place in the file, with the modules and classes around it. */
interface Place {
  scope: Scope;
  modules: string[];
  /** Tests may be declared here: it is the body of a group, a test class or a mixin. */
  holdsTests: boolean;
  /** What the methods that are defined here have as members of a class or mixin. */
  member?: Traits;
}

export function findTests(root: Node, start: SharingReading): void {
  const helpers = (RUBY.mayStop.test(start.text) ? root.descendantsOfType('method') : [])
    .map((node) => ({ name: field(node, 'name')?.text ?? '', body: field(node, 'body') }))
    .filter(({ name }) => /^(?!test_|setup$)\w+!?$/.test(name));
  const reading = { ...start, dialect: withHelpers(RUBY, helpers) };
  readBody(root, { scope: FILE_SCOPE, modules: [], holdsTests: false }, reading);
  dropReplacedMethods(reading);
  const { found } = reading;
  const shared = new Set(found.data?.filter(({ runsAlone }) => !runsAlone).map(({ key }) => key));
  applyFocus(
    found,
    found.tests.filter(({ data }) => !shared.has(data?.group?.at(-1) ?? '')),
    'focus',
  );
}

function readBody(body: Node | undefined, place: Place, reading: RubyReading): void {
  const scope = place.holdsTests ? combine(place.scope, setUpIn(body, reading)) : place.scope;
  readSteps(inSequence(partsOf(body), LITERALS_ONLY), { ...place, scope }, reading);
}

function readSteps(steps: Step[], place: Place, reading: RubyReading): void {
  let isPrivate = false;
  /** What `data` and `focus` say of the next test. */
  let announced: Traits[] = [];
  for (const { node, runs } of steps) {
    const name = methodOf(node);
    const isBare = !field(node, 'block') && !field(node, 'receiver');
    if (node.type === 'identifier' && /^(private|protected|public)$/.test(name)) isPrivate = name !== 'public';
    else if (node.type === 'identifier' && name === 'focus') announced.push(focused(node));
    else if (isBare && name === 'data') announced.push(dataRows(node));
    else {
      const here = { ...place, scope: combine(place.scope, reachTraits(runs), ...announced) };
      if (node.type === 'method') readMethod(node, isPrivate ? { ...here, holdsTests: false } : here, reading);
      else readStatement(node, here, reading);
      announced = [];
    }
  }
}

function readStatement(node: Node, place: Place, reading: RubyReading): void {
  const branches = stepsIn(node, LITERALS_ONLY);
  if (node.type === 'class' || node.type === 'module') readClass(node, place, reading);
  else if (node.type === 'call' || node.type === 'identifier') readCall(node, place, reading);
  else if (branches) readSteps(branches, place, reading);
  else if (/^(begin|rescue|case|when|for|ERROR)$/.test(node.type)) {
    // A `rescue` usually forgives a library that is not installed, and with it the tests that follow its `require`.
    const runs = node.type === 'ERROR' || (node.type === 'begin' && !childOfType(node, 'rescue')) || undefined;
    readSteps(
      partsOf(node).map((part) => ({ node: part, runs })),
      place,
      reading,
    );
  }
}

/** A module's tests run only in the classes that include it. */
function readClass(node: Node, outer: Place, reading: RubyReading): void {
  const [name = node, body] = [field(node, 'name'), field(node, 'body')];
  const base = field(node, 'superclass')?.firstNamedChild?.text;
  const isModule = node.type === 'module';
  const modules = [...outer.modules, name.text];
  const own = lastName(name.text);
  const above = verifiesAbove(node, reading);
  if (!isModule && !/Test|Spec|Case\b/.test(`${own} ${base}`)) {
    readBody(body, { scope: outer.scope, modules, holdsTests: false }, reading);
    return;
  }
  // test-unit does not run a class's tests again in its subclasses.
  const isInherited = isModule || !reading.text.includes('Test::Unit');
  const setUp = setUpIn(body, reading);
  const member = isInherited ? addGroup(reading, { name: own, path: [own], runsAlone: !isModule }, node, setUp) : {};
  const around = combine(outer.scope, cites('name', own, name), above);
  const scope = { ...around, path: [own], namespace: modules.join('::').replace(/^(.*::)?::/, '') };
  const statements = partsOf(body);
  const mixins = statements.filter((each) => methodOf(each) === 'include').flatMap(argumentsOf);
  const parents = [
    ...mixins.map(({ text }) => text).reverse(),
    ...(base && isInherited && !FRAMEWORK_CLASS.test(base) ? [base] : []),
  ];
  const overrides = statements.flatMap((each) => (each.type === 'method' && field(each, 'name')?.text) || []);
  addUse(reading, combine(scope, member, setUp), { names: parents.map(lastName), overrides }, name);
  readBody(body, { scope, modules, holdsTests: true, member }, reading);
}

function readMethod(node: Node, { scope, holdsTests, member = {} }: Place, reading: RubyReading): void {
  const name = field(node, 'name') ?? node;
  if (!holdsTests || !name.text.startsWith('test_')) {
    addHelper(reading, [...scope.path, name.text], node);
    return;
  }
  const own = [cites('name', name.text, name), verifiesAbove(node, reading), traitsOfTest(node, reading)];
  addTest(reading, enter(scope, name.text, member, ...own, { data: { method: [] } }), node);
}

function readCall(call: Node, place: Place, reading: RubyReading): void {
  const [name, receiver, block] = [methodOf(call), field(call, 'receiver')?.text, field(call, 'block')];
  const isOwn = receiver === undefined || /^(::)?RSpec$/.test(receiver);
  const isExample = EXAMPLE.test(name) || reading.settings.functions.includes(name);
  if (isOwn && block && GROUP.test(name)) readGroup(call, place, reading);
  else if (isOwn && block && SHARED.test(name)) readShared(call, place, reading);
  else if (isOwn && place.holdsTests && INCLUDES.has(name)) readInclude(call, place, reading);
  else if (isOwn && place.holdsTests && !place.member && name === 'include')
    addUse(reading, place.scope, { names: argumentsOf(call).map(({ text }) => lastName(text)) }, call);
  else if (isOwn && place.holdsTests && (isExample || name === 'define_method')) readExample(call, place, reading);
  else if (block && !HOOK.test(name) && !DEFERRED.test(name))
    readBody(field(block, 'body'), { ...place, scope: combine(place.scope, loopTraits(call)) }, reading);
}

/** A group that stands in a module or a class is not named after it. */
function groupScope({ scope, member }: Place): Scope {
  return member ? { ...scope, path: [], namespace: undefined } : scope;
}

function readGroup(call: Node, place: Place, reading: RubyReading): void {
  const [first, second, ...others] = argumentsOf(call);
  const titles = [first, second?.type.endsWith('symbol') ? undefined : second].filter(
    (node) => node && !isMetadata(node),
  );
  const rest = [second, ...others].flatMap((node) => node ?? []);
  const isSubclass = methodOf(call) === 'sub_test_case' || (methodOf(call) === 'context' && place.member);
  let scope = combine(isSubclass ? place.scope : groupScope(place), ...callTraits(call, rest, reading));
  for (const title of titles.flatMap((node) => (node ? titleOf(node) : [])))
    scope = enter(scope, title.text, titleTraits(title));
  readBody(field(field(call, 'block'), 'body'), { scope, modules: place.modules, holdsTests: true }, reading);
}

function readShared(call: Node, place: Place, reading: RubyReading): void {
  const [first = call, ...rest] = argumentsOf(call);
  const title = titleOf(first);
  const path = [...groupScope(place).path, title.text];
  const body = field(field(call, 'block'), 'body');
  const member = addGroup(reading, { name: title.text, path, runsAlone: false }, call, setUpIn(body, reading));
  const scope = combine({ path }, member, titleTraits(title), ...callTraits(call, rest, reading));
  readBody(body, { scope, modules: place.modules, holdsTests: true }, reading);
}

function readInclude(call: Node, place: Place, reading: RubyReading): void {
  const [first] = argumentsOf(call);
  if (!first) return;
  const [name, title] = [methodOf(call), titleOf(first)];
  const prefix = INCLUDES.get(name);
  const own = combine(place.scope, verifiesAbove(call, reading));
  const scope = prefix ? enter(own, `${prefix} ${title.text}`, titleTraits(title)) : own;
  const body = field(field(call, 'block'), 'body');
  const use = { names: [title.text], hasTests: name !== 'include_context' };
  addUse(reading, combine(scope, setUpIn(body, reading)), use, field(call, 'method') ?? call);
  readBody(body, { ...place, scope }, reading);
}

function readExample(call: Node, { scope: outer, member = {} }: Place, reading: RubyReading): void {
  const [name, block, values] = [methodOf(call), field(call, 'block'), argumentsOf(call)];
  const written = values[0] && !isMetadata(values[0]) ? titleOf(values[0]) : undefined;
  const isMethod = name === 'define_method';
  if (isMethod ? !written?.text.startsWith('test_') : !written && !block && !/^(pending|skip)$/.test(name)) return;
  const isPassed = values.at(-1)?.type === 'block_argument';
  const body: Traits = block ? traitsOfTest(block, reading) : isPassed ? {} : { mode: 'todo' };
  const modifier: Traits = name === 'pending' && block ? { mode: 'expected-failure' } : {};
  const scope = combine(outer, member, body, modifier, ...callTraits(call, values.slice(written ? 1 : 0), reading));
  if (written && !name.endsWith('its')) {
    const cited = isMethod && !written.templated ? cites('name', written.text, call) : titleTraits(written);
    addTest(reading, enter(scope, written.text, cited, isMethod ? { data: { method: [] } } : {}), call);
    return;
  }
  // RSpec words an example that has no title from its last matcher.
  const group = written ? enter(scope, written.text, titleTraits(written)) : scope;
  const { text } = computedTitle(field(block, 'body') ?? call);
  addTest(reading, enter(group, text, { templated: true, data: { untitled: [] } }), call);
}

/** What a group or an example gets from its method's name, its metadata and the comment above it. */
function callTraits(call: Node, metadata: Node[], reading: RubyReading): Traits[] {
  const name = methodOf(call);
  const isBuiltIn = GROUP.test(name) || EXAMPLE.test(name);
  const modifier: Traits = /^(x|skip)/.test(name)
    ? { mode: 'skipped' }
    : /^f(?!eature)/.test(name)
      ? focused(call)
      : {};
  return [isBuiltIn ? modifier : {}, verifiesAbove(call, reading), ...metadataTraits(metadata, reading)];
}

function traitsOfTest(owner: Node, reading: RubyReading): Traits {
  const body = field(owner, 'body');
  return combine(traitsOfBody(owner, reading), body ? hollowTraits(body, IDIOMS, reading) : {});
}

/** `owner` is a method or a block. */
function traitsOfBody(owner: Node, { dialect, settings }: RubyReading): Traits {
  const body = field(owner, 'body');
  if (!body) return { mode: 'empty' };
  // The body of `def test_adds = skip` is the statement itself.
  const isList = body.type === 'body_statement' || body.type === 'block_body';
  return isList ? bodyTraits(body, dialect, settings.patterns) : (dialect.stopOf(body) ?? {});
}

/** What the set-ups in a body do to every test beside them. */
function setUpIn(body: Node | undefined, reading: RubyReading): Traits {
  return partsOf(body).reduce<Traits>((all, statement) => combine(all, hookTraits(statement, reading)), {});
}

/** A set-up that takes metadata applies only to some tests. */
function hookTraits(node: Node, reading: RubyReading): Traits {
  const isMethod = node.type === 'method' && /^(before_)?setup$/.test(field(node, 'name')?.text ?? '');
  const owner = isMethod ? node : HOOK.test(methodOf(node)) ? field(node, 'block') : undefined;
  const { mode, reason } = setUpTraits(owner ? traitsOfBody(owner, reading) : {});
  if (!mode) return {};
  const isFiltered = argumentsOf(node).some(({ text }) => !/^:(each|example|all|context)$/.test(text));
  return { mode: isFiltered ? 'conditional' : mode, reason };
}

/** A block that is given to any other method is taken to run, once for each row if that is a loop over a literal list. */
function loopTraits(call: Node): Traits {
  const list = field(call, 'receiver');
  if (!list || !/^((string_|symbol_)?array|hash)$/.test(list.type) || !ROW_BY_ROW.test(methodOf(call))) return {};
  const rows = partsOf(list).filter(({ type }) => !type.includes('splat')).length;
  return partsOf(list).length === 0 ? UNREACHED : rows > 1 ? { rows } : {};
}

/** test-unit's `data('one' => 1, 'two' => 2)`. */
function dataRows(call: Node): Traits {
  const rows = argumentsOf(call).filter(({ type }) => type === 'pair').length;
  return rows > 1 ? { rows } : {};
}

/** A later method replaces one of the same name, unless a condition decides which is defined. */
function dropReplacedMethods({ found }: RubyReading): void {
  const keyOf = ({ namespace, path }: Scope) => [namespace, ...path].join('\0');
  const methods = found.tests.filter(({ data, templated }) => data?.method && !templated);
  const last = new Map(
    methods
      .filter(({ mode, reason }) => mode !== 'conditional' && reason !== UNREACHED.reason)
      .map((test) => [keyOf(test), test]),
  );
  const replaced = new Set(methods.filter((test) => test.line < (last.get(keyOf(test))?.line ?? 0)));
  found.tests = found.tests.filter((test) => !replaced.has(test));
}
