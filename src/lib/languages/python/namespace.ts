// What a module defines once Python has run it, and the skips that its statements and hooks make.
import type { BodyDialect } from '../body.ts';
import { verifiesAbove, verifiesIn } from '../comments.ts';
import { allSteps, and, type Constants, inSequence, stepsIn, type Truth } from '../flow.ts';
import { combine, type Reading, type Traits } from '../reading.ts';
import { field, finishedPartsOf, isComment, type Node, partsOf } from '../syntax.ts';
import type { Bindings, Call, MarkerContext } from './markers.ts';
import {
  asConditional,
  callOf,
  constantsIn,
  Imports,
  isList,
  isPatch,
  markerListTraits,
  markerTraits,
  membersOf,
  stringOf,
  truthOf,
} from './markers.ts';
import type { Hooks, PythonFile } from './model.ts';

export interface Definition {
  name: string;
  node: Node;
  decorators: Call[];
  traits: Traits;
  /** Present for a class. */
  members?: Namespace;
  /** A class's bases: the definition where this file has it, otherwise the name. */
  bases?: (Definition | string)[];
}

/** A module or a class body, as it stands once Python has run it. */
export interface Namespace {
  definitions: Map<string, Definition>;
  /** Definitions that a later one replaced, or that a branch never reaches. */
  lost: Definition[];
  /** What `pytestmark` says. */
  traits: Traits;
  /** A skip that may run when the module is imported. */
  stop?: Traits;
  /** The value of `__test__`. */
  collect?: boolean;
  outer?: Namespace;
  /** The variables that a class's attributes hide until its body ends. */
  hidden: [string, Node][];
}

export type PythonReading = Reading<PythonFile> &
  MarkerContext & { dialect: BodyDialect; classes: PythonFile['classes'] };

export function startReading(reading: Reading<PythonFile>): PythonReading {
  const bindings: Bindings = new Map();
  const { markers } = reading.settings;
  return {
    ...reading,
    bindings,
    unsure: new Set(),
    markers,
    imports: new Imports(),
    dialect: pythonDialect(bindings),
    classes: [],
  };
}

const BRANCHES = /^((if|try|with|for|while)_statement|(elif|else|except|finally)_clause|block)$/;

export function readNamespace(block: Node | undefined, reading: PythonReading, outer?: Namespace): Namespace {
  const namespace: Namespace = { definitions: new Map(), lost: [], traits: {}, outer, hidden: [] };
  for (const statement of block?.namedChildren ?? []) readStatement(statement, namespace, true, reading);
  for (const [name, value] of namespace.hidden) reading.bindings.set(name, value);
  return namespace;
}

/** `reached` is undefined where a condition decides. */
function readStatement(node: Node, namespace: Namespace, reached: Truth, reading: PythonReading): void {
  const { type } = node;
  if (type === 'function_definition' || type === 'class_definition' || type === 'decorated_definition') {
    const definition = readDefinition(node, namespace, reading);
    if (reached === undefined)
      definition.traits = { ...combine(definition.traits, { mode: 'conditional' }), rows: undefined };
    if (reached === false) namespace.lost.push(definition);
    else define(namespace, definition.name, definition);
    if (reached) bindMarkerFunction(definition, reading);
  } else if (type === 'ERROR') {
    for (const part of finishedPartsOf(node)) readStatement(part, namespace, reached, reading);
  } else if (BRANCHES.test(type)) {
    const usual = type === 'with_statement' ? true : undefined;
    const steps =
      stepsIn(node, constantsIn(reading.bindings)) ?? node.namedChildren.map((part) => ({ node: part, runs: usual }));
    // A `raise` in a block stops the whole module, which `readEffect` notes.
    for (const { node: part, runs } of steps)
      readStatement(part, namespace, and(reached, type === 'block' || runs), reading);
  } else if (reached !== false) {
    readEffect(node, namespace, reached, reading);
  }
}

function readEffect(node: Node, namespace: Namespace, certain: true | undefined, reading: PythonReading): void {
  const { bindings, dialect, imports } = reading;
  // A later `pytestmark` may replace an earlier one's table.
  const added = (known: Traits, traits: Traits) =>
    combine({ ...known, rows: undefined }, certain ? traits : asConditional(traits));
  const stopAt = (statement: Node) => {
    const stop = dialect.stopOf(statement);
    // A class's body runs when its module is imported, so a skip there is the module's.
    let module = namespace;
    while (module.outer) module = module.outer;
    if (stop) module.stop = added(module.stop ?? {}, module === namespace ? stop : { ...stop, mode: 'conditional' });
  };
  if (node.type.startsWith('import_')) {
    const { text } = node;
    imports.read(text, certain);
    for (const alias of text.includes(' as ')
      ? node.namedChildren.filter(({ type }) => type === 'aliased_import')
      : []) {
      const [name, as] = partsOf(alias);
      if (name && as) bindings.set(as.text, name);
    }
  } else if (node.type === 'delete_statement') {
    for (const name of node.descendantsOfType('identifier')) define(namespace, name.text, undefined);
    forgetLists(node, bindings);
  } else if (node.type === 'raise_statement') {
    if (node.text.includes('SkipTest')) stopAt(node);
  } else if (node.type === 'expression_statement') {
    const expression = node.firstChild;
    const target = field(expression, 'left')?.text;
    const value = target ? field(expression, 'right') : expression;
    if (value?.type === 'call') stopAt(value);
    if (!target && value?.type === 'call') forgetChangedList(value, bindings);
    if (!target || !value) return;
    if (target === 'pytestmark') namespace.traits = added(namespace.traits, markerListTraits(value, reading));
    else assign(target, value, namespace, reading);
    if (/[,[]/.test(target)) forgetLists(field(expression, 'left'), bindings);
    if (expression?.type === 'augmented_assignment' && !isList(value, bindings)) bindings.delete(target);
    if (certain) return;
    // A variable that a branch sets has no one value.
    if (truthOf(value, bindings) !== undefined || isList(value, bindings)) bindings.delete(target);
    else reading.unsure.add(value.id);
  }
}

function forgetLists(target: Node | undefined, bindings: Bindings): void {
  for (const name of target?.descendantsOfType('identifier') ?? [])
    if (isList(name, bindings)) bindings.delete(name.text);
}

/** A list stays known only while it surely holds what was written, and is not known to be empty. */
function forgetChangedList(call: Node, bindings: Bindings): void {
  const [, name = '', method = ''] = /^(\w+)\.(append|extend|insert|remove|pop|clear)\(/.exec(call.text) ?? [];
  const list = bindings.get(name);
  if (list && (/remove|pop|clear/.test(method) || membersOf(list, bindings).length === 0)) bindings.delete(name);
}

/** A function that only returns a marker which skips is one more name for that marker. */
function bindMarkerFunction({ name, node, members }: Definition, { bindings, markers }: PythonReading): void {
  if (members || name.startsWith('test') || markers.includes(name)) return;
  const last = field(node, 'body')?.lastNamedChild;
  const returnsMarker = last && /^return (pytest\.mark|mark|unittest)\.(skip|xfail)/.test(last.text);
  if (returnsMarker && last.firstNamedChild && node.text.match(/^\s*return\b/gm)?.length === 1)
    bindings.set(name, last.firstNamedChild);
}

function assign(target: string, value: Node, namespace: Namespace, { bindings }: PythonReading): void {
  if (target.endsWith('__test__')) {
    const owner = target.slice(0, -'.__test__'.length);
    const collect = truthOf(value, bindings);
    const members = target === '__test__' ? namespace : namespace.definitions.get(owner)?.members;
    if (members) members.collect = collect;
    else if (collect === false) define(namespace, owner, undefined);
    return;
  }
  const aliased = value.type === 'identifier' ? lookUp(value.text, namespace) : undefined;
  // `test_x = decorate(test_x)` keeps the test; `test_x = None` in a subclass removes an inherited one.
  // An attribute hides an inherited member, such as an abstract property.
  const isAttribute = namespace.outer && !/^test/i.test(target) && !namespace.definitions.has(target);
  if (aliased) define(namespace, target, { ...aliased, name: target });
  else if (isAttribute || value.type === 'none')
    define(namespace, target, { name: target, node: value, decorators: [], traits: {} });
  const hidden = namespace.outer && bindings.get(target);
  if (hidden) namespace.hidden.unshift([target, hidden]);
  bindings.set(target, value);
}

function define(namespace: Namespace, name: string, definition: Definition | undefined): void {
  const replaced = namespace.definitions.get(name);
  if (replaced) namespace.lost.push(replaced);
  namespace.definitions.delete(name);
  if (definition) namespace.definitions.set(name, definition);
}

function lookUp(name: string, namespace: Namespace | undefined): Definition | undefined {
  return namespace && (namespace.definitions.get(name) ?? lookUp(name, namespace.outer));
}

function readDefinition(statement: Node, namespace: Namespace, reading: PythonReading): Definition {
  const parts = statement.type === 'decorated_definition' ? statement.namedChildren : [statement];
  const node = parts.at(-1) ?? statement;
  const decorators = parts
    .filter(({ type }) => type === 'decorator')
    .map((decorator) => callOf(decorator.firstNamedChild ?? decorator, reading.bindings));
  // A function's own parameters show which of them `patch` fills.
  const markers = node.type === 'class_definition' ? decorators : decorators.filter((each) => !isPatch(each));
  const traits = markers.map((decorator) => markerTraits(decorator, reading));
  if (reading.settings.comments) {
    const docstring = field(node, 'body')?.firstNamedChild?.firstChild;
    const within = [...parts.filter(isComment), ...(docstring?.type === 'string' ? [docstring] : [])];
    traits.push(verifiesAbove(statement, reading), ...within.map(verifiesIn));
  }
  const definition = { name: field(node, 'name')?.text ?? '', node, decorators, traits: combine({}, ...traits) };
  if (node.type !== 'class_definition') return definition;
  const bases = partsOf(field(node, 'superclasses'))
    .filter((base) => base.type !== 'keyword_argument')
    .map((base) => (field(base, 'value') ?? base).text)
    .map((name) => lookUp(name, namespace) ?? name);
  return { ...definition, bases, members: readNamespace(field(node, 'body'), reading, namespace) };
}

function pythonDialect(bindings: Bindings): BodyDialect {
  return {
    mayStop: /(skip|skipTest|xfail|getfixturevalue)\s*\(|SkipTest|NotImplementedError/,
    stopTypes: ['call', 'raise_statement'],
    stopOf: (node) => stopOf(node, bindings),
    constants: constantsIn(bindings, isNeverSetAgain),
    isFiller: (statement) =>
      statement.type === 'pass_statement' ||
      (statement.type === 'expression_statement' &&
        /^(string|concatenated_string|ellipsis|none)$/.test(statement.firstChild?.type ?? '')),
  };
}

/** A function may hide or patch a module's variable, so its name must be assigned once and be in no string. */
function isNeverSetAgain({ text: name, tree }: Node): boolean {
  const assignment = new RegExp(String.raw`\b${name}(["']|\s*(:[^=\n]*)?[-+|&]?=(?!=))`, 'g');
  return name === name.toUpperCase() && tree.rootNode.text.match(assignment)?.length === 1;
}

function stopOf(node: Node, bindings: Bindings): Traits | undefined {
  const raises = node.type === 'raise_statement';
  const { name, qualified, positional, keywords } = callOf((raises && partsOf(node)[0]) || node, bindings);
  const reason = stringOf(keywords.get('reason') ?? positional[0], bindings);
  if (raises) {
    if (name === 'NotImplementedError') return { mode: 'todo', reason };
    return name === 'SkipTest' || qualified === 'pytest.skip.Exception' ? { mode: 'skipped', reason } : undefined;
  }
  // The fixture that it picks may skip.
  if (name === 'getfixturevalue') return { mode: 'conditional' };
  if (name === 'skipTest') return { mode: 'skipped', reason };
  if (name === 'importorskip') return { mode: 'conditional', reason: reason && `Needs ${reason}.` };
  // `cursor.skip(10)` is not pytest's.
  const owner = qualified.slice(0, -name.length - 1);
  if (qualified !== name && (bindings.get(owner)?.text ?? owner) !== 'pytest') return undefined;
  if (name === 'skip') return { mode: 'skipped', reason };
  return name === 'xfail' ? { mode: 'expected-failure', reason } : undefined;
}

/** `"slow" in item.keywords` or `item.get_closest_marker("slow")`. */
const HAS_MARK = /^["'](\w+)["'] in \w+\.keywords$|^\w+\.get_closest_marker\(["'](\w+)["']\)(?: is not None)?$/;

/** What a module's pytest hooks surely do. Most depend on an option or on the machine, and so say nothing here. */
export function hooksIn({ definitions }: Namespace, reading: PythonReading): Hooks | undefined {
  const bodyOf = (name: string) => field(definitions.get(name)?.node, 'body');
  const setUp = bodyOf('pytest_runtest_setup');
  const loops = inSequence(partsOf(bodyOf('pytest_collection_modifyitems')), constantsIn(reading.bindings))
    .filter(({ node, runs }) => runs && node.type === 'for_statement' && field(node, 'right')?.text === 'items')
    .flatMap(({ node }) => field(node, 'body') ?? []);
  const stops = [...(setUp ? [setUp] : []), ...loops].flatMap((body) => stopsOfEachTest(body, reading));
  const parameters = bodyOf('pytest_generate_tests')
    ?.descendantsOfType('string_content')
    .flatMap(({ text }) => text.match(/\w+/g) ?? []);
  return stops.length > 0 || parameters ? { stops, parameters: parameters ?? [] } : undefined;
}

/** Follows the code once for any test, and once for a test with each mark that it asks about. */
function stopsOfEachTest(body: Node, outer: PythonReading): Hooks['stops'] {
  const markOf = ({ text }: Node) => HAS_MARK.exec(text)?.slice(1).join('');
  const marks = new Set(body.descendantsOfType(['comparison_operator', 'call']).map(markOf));
  const reading = { ...outer, bindings: new Map(outer.bindings) };
  // The marker is usually made once, above the loop.
  for (const assignment of body.parent?.parent?.descendantsOfType('assignment') ?? []) {
    const [name, value] = [field(assignment, 'left'), field(assignment, 'right')];
    if (name && value && assignment.parent?.parent?.id === body.parent?.parent?.id)
      reading.bindings.set(name.text, value);
  }
  return [...marks.add(undefined)].flatMap((mark) => {
    const constants: Constants = { truthOf: (node) => (mark && markOf(node) === mark) || undefined };
    return allSteps(body, constants, true).flatMap(({ node, runs }) => {
      const call = node.firstNamedChild;
      if (!runs || call?.type !== 'call') return [];
      const { name, positional } = callOf(call, reading.bindings);
      const marker = name === 'add_marker' && positional[0];
      const { mode, reason } =
        (marker ? markerTraits(callOf(marker, reading.bindings), reading) : reading.dialect.stopOf(call)) ?? {};
      return mode && mode !== 'conditional' ? { mark, mode, reason } : [];
    });
  });
}
