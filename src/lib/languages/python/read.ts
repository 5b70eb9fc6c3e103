// Which of a module's definitions pytest collects as tests and fixtures, and what the module offers to other files.

import type { CitationSettings } from '../../core/model/config.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { bodyTraits, withHelpers } from '../body.ts';
import { hollowTraits } from '../hollow/traits.ts';
import type { Reading, Scope, Traits } from '../reading.ts';
import { addHelper, addSubclass, addTest, cites, combine, enter, FILE_SCOPE, testOf } from '../reading.ts';
import { field, lastName, lineOf, type Node, partsOf, withTree } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';
import { type Call, callOf, isPatch, markerListTraits, membersOf, stringOf } from './markers.ts';
import { type Export, type Fixture, grammarOf, type PythonClass, type PythonFile, type PythonModule } from './model.ts';
import type { Definition, Namespace, PythonReading } from './namespace.ts';
import { hooksIn, readNamespace, startReading } from './namespace.ts';

export function findTests(root: Node, start: Reading<PythonFile>): void {
  const reading = startReading(start);
  const { found, imports, classes } = reading;
  const module = readNamespace(root, reading);
  const definitions = [...module.definitions.values()];
  if (module.collect === false || /(^|\/)conftest\.py$/.test(found.file)) addHelpers(definitions, [], reading);
  else {
    const inModule = withSkippingHelpers(definitions, reading);
    collect(definitions, combine(FILE_SCOPE, module.traits, module.stop ?? {}), inModule);
    const fixtures = fixturesAmong(definitions, inModule);
    const requested = new Set<string>();
    for (const { data } of [...found.tests, ...fixtures]) for (const name of data?.requests ?? []) requested.add(name);
    const named = [...imports.named].filter(([name, source]) => requested.has(name) || /fixture/i.test(source));
    const fixtureImports = [...named.map(([, source]) => source), ...imports.stars];
    found.data = { fixtures, fixtureImports, classes, generated: hooksIn(module, reading)?.parameters };
  }
  addUncollected(module.lost, [], reading);
}

function collect(definitions: Definition[], scope: Scope, reading: PythonReading): void {
  for (const definition of definitions) {
    const { name, node, traits } = definition;
    if (definition.members) collectClass(definition, scope, reading);
    else if (!isTestFunction(definition)) addUncollected([definition], scope.path, reading);
    else {
      const own = functionTraits(definition, reading);
      const hollow = hollowTraitsOf(definition, own.data?.requests ?? [], reading);
      addTest(reading, enter(scope, name, cites('name', name, node), traits, own, hollow), node);
    }
  }
}

function collectClass(definition: Definition, outer: Scope, reading: PythonReading): void {
  const { name, node } = definition;
  const lineage = lineageOf(definition);
  if (!isCollected(name, lineage)) {
    addHelpers([definition], outer.path, reading);
    return;
  }
  const scope = enter(outer, name, cites('name', name, node), inheritedTraits(lineage));
  const before = reading.found.tests.length;
  const facts = collectMembers(lineage, scope, reading);
  // Most classes need nothing from linking, and every run would read them from the cache.
  if (facts.bases.length > 0) reading.classes.push({ ...facts, self: testOf(reading, scope, node) });
  else if (facts.fixtures.length > 0)
    reading.classes.push({ ...facts, members: [], self: testOf(reading, { path: scope.path }, node) });
  addUncollected(definition.members?.lost ?? [], scope.path, reading);
  if (inheritsUnseenTests(lineage)) addSubclass(reading, scope, node, reading.found.tests.length > before);
}

/** Adds a class's tests, and returns what else it holds. */
function collectMembers(
  { classes, members, foreign, collect: isTest }: Lineage,
  scope: Scope,
  outer: PythonReading,
): PythonClass {
  const reading = withSkippingHelpers([...members.values()], outer);
  collect([...members.values()], scope, reading);
  const overriddenToo = classes.flatMap((each) => [...(each.members?.definitions.values() ?? [])]);
  const sources = foreign.map((base) => reading.imports.sourcesOf(base));
  return {
    fixtures: fixturesAmong(overriddenToo, reading),
    bases: sources.flat(),
    hasUnknownBases: sources.some(({ length }) => length === 0),
    members: [...members.keys()],
    abstract: abstractAmong(members),
    collect: isTest,
  };
}

function isTestFunction({ name, node, decorators }: Definition): boolean {
  if (!name.startsWith('test') || node.type !== 'function_definition') return false;
  return !decorators.some((decorator) => /^(\w*fixture|property|nottest|overload)$/.test(decorator.name));
}

/** A class with everything that it inherits from classes in the same file. */
interface Lineage {
  /** The class, then its ancestors, nearest first. */
  classes: Definition[];
  members: Map<string, Definition>;
  /** Bases from other modules, which may bring tests of their own. */
  foreign: string[];
  /** The nearest value of `__test__`. */
  collect?: boolean;
}

function lineageOf(definition: Definition): Lineage {
  const classes = new Set([definition]);
  const foreign: string[] = [];
  for (const { bases = [] } of classes) {
    for (const base of bases) {
      if (typeof base !== 'string') classes.add(base);
      else if (!/^(object|ABC|Generic|Protocol)$/.test(lastName(base))) foreign.push(base);
    }
  }
  const members = new Map([...classes].reverse().flatMap((each) => [...(each.members?.definitions ?? [])]));
  const collect = [...classes].find((each) => each.members?.collect !== undefined)?.members?.collect;
  return { classes: [...classes], members, foreign, collect };
}

/** The markers of the class and of its ancestors. */
function inheritedTraits({ classes }: Lineage): Traits {
  return combine({}, ...classes.flatMap(({ traits, members }) => [traits, members?.traits ?? {}]));
}

function abstractAmong(members: Lineage['members']): string[] {
  const abstract = [...members.values()].filter(({ decorators }) =>
    decorators.some((d) => d.name === 'abstractmethod'),
  );
  return abstract.map(({ name }) => name);
}

/** By the default rules of pytest and unittest. */
function isCollected(name: string, { members, foreign, collect }: Lineage): boolean {
  if (collect !== undefined) return collect;
  if (abstractAmong(members).length > 0) return false;
  // A base from another module is taken for a `TestCase` when either name suggests it.
  if (foreign.map(lastName).some((base) => /Test|Case$/.test(base) || /Test(s|Case)?$/.test(name))) return true;
  return name.startsWith('Test') && !members.has('__init__') && !members.has('__new__');
}

/** Whether a base from another module may bring tests that this file does not show. */
function inheritsUnseenTests({ foreign }: Lineage): boolean {
  return foreign
    .map(lastName)
    .some((base) => !base.endsWith('TestCase') && /Test|Contract|Conformance|Suite|Mixin|Base/.test(base));
}

const SET_UP = /^(setUp(Class|Module)?|asyncSetUp|setup_(method|class|function|module))$/;

function isFixture({ decorators }: Definition): boolean {
  return decorators.some(({ name }) => name.endsWith('fixture'));
}

function fixturesAmong(definitions: Definition[], reading: PythonReading): Fixture[] {
  const fixtures = definitions.filter((each) => !each.members && (isFixture(each) || SET_UP.test(each.name)));
  return fixtures.map((definition): Fixture => {
    const { name, node, decorators, traits } = definition;
    const keywords = decorators.find((decorator) => decorator.name.endsWith('fixture'))?.keywords;
    const { mode, reason, data } = functionTraits(definition, reading);
    const stops = mode && mode !== 'empty' && mode !== 'todo';
    const callsBase = !keywords && node.text.includes(`.${name}(`);
    return {
      name: stringOf(keywords?.get('name'), reading.bindings) ?? name,
      // One that a branch defines may never exist.
      ...(stops && { mode: traits.mode === 'conditional' ? traits.mode : mode, reason }),
      ...((!keywords || keywords.get('autouse')?.text === 'True') && { autouse: true }),
      rows: keywords?.has('params') ? (traits.rows ?? 1) : undefined,
      rowsMaySkip: traits.rowsMaySkip,
      hasExpectedFailure: traits.hasExpectedFailure,
      data: keywords ? data : { requests: callsBase ? [name] : [] },
    };
  });
}

/** What the body and the parameters of a test or a fixture say. */
function functionTraits({ node, decorators }: Definition, { dialect, settings }: PythonReading): Traits {
  const body = field(node, 'body');
  const requests = requestsIn(node, decorators);
  const traits = body ? bodyTraits(body, dialect, settings.patterns) : {};
  return requests.length > 0 ? { data: { requests }, ...traits } : traits;
}

/** pytest's own fixtures, which run none of the project. */
const PLAIN_FIXTURE = /^(tmp_path|tmpdir|monkeypatch|capsys|capfd|caplog|mocker|request)$/;

function hollowTraitsOf({ node, decorators }: Definition, requests: string[], reading: PythonReading): Traits {
  const body = field(node, 'body');
  if (!body || !requests.every((name) => PLAIN_FIXTURE.test(name))) return {};
  // One of pytest's marks only labels a test, unless it asks for a fixture.
  const marks = decorators.filter(({ name, qualified }) => name === 'usefixtures' || !/\bmark\./.test(qualified));
  return hollowTraits(body, IDIOMS, reading, { marks });
}

function requestsIn(definition: Node, decorators: Call[]): string[] {
  return requestsOf(field(definition, 'parameters')).slice(decorators.filter(passesMock).length);
}

/** `patch` fills the next parameter with its mock, unless it is given the replacement. */
function passesMock(decorator: Call): boolean {
  const { name, positional, keywords } = decorator;
  return isPatch(decorator) && positional.length <= (name === 'patch' ? 1 : 2) && !keywords.has('new');
}

/** pytest gives no fixture to a parameter with a default. */
function requestsOf(parameters: Node | undefined): string[] {
  return partsOf(parameters)
    .map((each) => (each.type === 'typed_parameter' ? each.firstNamedChild : each))
    .filter((each): each is Node => each?.type === 'identifier')
    .map(({ text }) => text)
    .filter((name) => name !== 'self');
}

/** The reading of a module or class in which calls to its helpers that skip are understood. */
function withSkippingHelpers(definitions: Definition[], reading: PythonReading): PythonReading {
  const helpers = definitions
    .filter((each) => !each.members && !each.name.startsWith('test') && !SET_UP.test(each.name) && !isFixture(each))
    .map(({ name, node }) => ({ name, body: field(node, 'body') }));
  return helpers.length > 0 ? { ...reading, dialect: withHelpers(reading.dialect, helpers) } : reading;
}

function addHelpers(definitions: Definition[], path: string[], reading: Reading): void {
  for (const { name, node, members } of definitions) {
    if (!node.type.endsWith('_definition')) continue;
    addHelper(reading, [...path, name], node);
    if (members) addHelpers([...members.definitions.values()], [...path, name], reading);
  }
}

/** A marker on a function that never runs is a slip. On a class it may be meant for subclasses elsewhere. */
function addUncollected(definitions: Definition[], path: string[], reading: Reading): void {
  addHelpers(definitions, path, reading);
  const { file, problems } = reading.found;
  for (const { name, node, members, traits } of definitions) {
    const marker = traits.citations?.find(({ form }) => form === 'marker');
    if (members || !marker) continue;
    problems.push({
      rule: 'test-not-collected',
      subject: marker.text,
      detail: [file, ...path, name].join('::'),
      message: `${name} cites ${marker.text}, but pytest does not collect it, so it proves nothing.`,
      hint: 'Give it a name that starts with `test` and that nothing later in the file takes, or move the marker.',
      file,
      line: lineOf(node),
    });
  }
}

/** Tests also import the code under test, which is not worth parsing. */
const MAY_MATTER = /\b(py|unit)test|def test|Test|__test__|collect_ignore/;

/** Reads what a `conftest.py` or an imported module holds for tests in other files. */
export async function readPythonModule({ file, text }: SourceText, settings: CitationSettings): Promise<PythonModule> {
  const module: PythonModule = { file, exports: [], imports: [], plugins: [], problems: [] };
  if (!MAY_MATTER.test(text) && !(/(__init__|conftest)\.py$/.test(file) && text.includes('import'))) return module;
  return withTree(grammarOf(), { text }, (root) => {
    try {
      const reading = startReading({ text, settings, found: { file, tests: [], helpers: [], problems: [] } });
      const namespace = readNamespace(root, reading);
      const { named, stars } = reading.imports;
      const listed = (name: string) => stringsListed(name, root, reading);
      return {
        ...module,
        exports: exportsOf(namespace, reading),
        imports: [...named, ...stars.map((star): [string, string] => ['*', star])],
        plugins: listed('pytest_plugins') ?? [],
        stop: namespace.stop,
        hooks: hooksIn(namespace, reading),
        ignoredPaths: listed('collect_ignore'),
        ignoredGlobs: listed('collect_ignore_glob'),
      };
    } catch (error) {
      if (error instanceof RangeError) return module;
      throw error;
    }
  });
}

function exportsOf(namespace: Namespace, outer: PythonReading): Export[] {
  const definitions = [...namespace.definitions.values()];
  const reading = withSkippingHelpers(definitions, outer);
  const defined = definitions.flatMap((definition): Export[] => {
    const { name } = definition;
    if (isFixture(definition)) return [{ name, fixture: fixturesAmong([definition], reading)[0] }];
    if (!definition.members) return [];
    const lineage = lineageOf(definition);
    const facts = collectMembers(lineage, FILE_SCOPE, reading);
    return [{ name, effect: inheritedTraits(lineage), class: { ...facts, tests: reading.found.tests.splice(0) } }];
  });
  const markers = [...reading.bindings].flatMap(([name, value]): Export[] => {
    const effect = reading.imports.named.has(name) ? {} : markerListTraits(value, reading);
    return effect.mode || effect.citations || effect.data ? [{ name, effect }] : [];
  });
  return [...defined, ...markers];
}

/** The strings that a module's list holds however the module runs. */
function stringsListed(name: string, root: Node, { text, bindings }: PythonReading): string[] | undefined {
  if (!new RegExp(`^ *${name} *[:=]`, 'm').test(text)) return undefined;
  let members: Node[] = [];
  for (const statement of partsOf(root)) {
    if (!statement.text.includes(name)) continue;
    const expression = statement.type === 'expression_statement' ? statement.firstChild : undefined;
    const value = field(expression, 'left')?.text === name ? field(expression, 'right') : undefined;
    const call = expression?.type === 'call' ? callOf(expression, bindings) : undefined;
    const isAdded = call?.qualified === `${name}.append` || call?.qualified === `${name}.extend`;
    const undoes = new RegExp(String.raw`\b${name}(\s*=(?!=)|\[|\.(remove|pop|clear)\b)`);
    if (expression?.type === 'assignment' ? value : undoes.test(statement.text)) members = [];
    members.push(...(value ? [value] : isAdded ? call.positional : []).flatMap((each) => membersOf(each, bindings)));
  }
  return members.flatMap((member) => stringOf(member, bindings) ?? []);
}
