// What fixtures, `conftest.py` files, imported markers and base classes do to a file's tests.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isKnownBroken, isLive, restrictMode } from '../../core/model/test.ts';
import { groupBy } from '../../core/util/collections.ts';
import { foldersAbove } from '../../core/util/paths.ts';
import { joinLists } from '../reading.ts';
import type {
  Effect,
  Fixture,
  Imported,
  PytestUsage,
  PythonClass,
  PythonFile,
  PythonModule,
  PythonTest,
  PythonTestFile,
} from './model.ts';
import { ANY_NAME, allImported } from './model.ts';

/** What the tests of a class, or those outside any, have in common. */
interface ClassScope {
  fixtures: FixtureScope;
  /** From the bases of the class, and of the classes around it. */
  inherited: Effect[];
}

export function linkTests(testFile: PythonTestFile, hasReports: boolean): PythonTestFile {
  const { data: python, ...plain } = testFile;
  if (!python?.context) return plain;
  const { context } = python;
  const wholeFile = conftestEffects(testFile.file, context.conftests, hasReports);
  const fixtures = [...python.fixtures, ...context.fixtures];
  const hasFixtures = fixtures.some(affectsTests) || python.classes.some((each) => each.fixtures.some(affectsTests));
  const stops = context.conftests.flatMap(({ hooks }) => hooks?.stops ?? []);
  const generated = [...(python.generated ?? []), ...context.conftests.flatMap(({ hooks }) => hooks?.parameters ?? [])];
  if (!hasFixtures && wholeFile.length + stops.length === 0 && context.imported.size === 0) return plain;

  const { tests, candidates, classes } = withInheritance(testFile, context.imported);
  const scopes = new Map<string, ClassScope>([['', { fixtures: new FixtureScope(fixtures), inherited: [] }]]);
  const scopeOf = (path: string[]): ClassScope => {
    const key = path.join('.');
    const known = scopes.get(key);
    if (known) return known;
    const outer = scopeOf(path.slice(0, -1));
    const { fixtures = [], effects = [] } = classes.get(key) ?? {};
    const scope = { fixtures: outer.fixtures.within(fixtures), inherited: [...outer.inherited, ...effects] };
    scopes.set(key, scope);
    return scope;
  };
  const linkTest = (written: PythonTest): PythonTest => {
    const around = written.generates ? written.path : written.path.slice(0, -1);
    const scope = scopeOf(around);
    const marked = applied(withImportedMarkers(written, context.imported), scope.inherited.concat(wholeFile));
    const { data } = marked;
    const hooked = stops.filter(({ mark }) => !mark || data?.marks?.includes(mark));
    const mayBeFilled = data?.requests?.some((name) => generated.includes(name));
    const ofFixtures = scope.fixtures.effectsOn(mayBeFilled ? joinLists(data, { parameters: [ANY_NAME] }) : data);
    const test = applied(marked, [...hooked, ...ofFixtures]);
    const isSkipInferred = isLive(written) && test.mode === 'skipped';
    return isSkipInferred ? { ...test, isSkipInferred } : test;
  };
  return { ...plain, tests: tests.map(linkTest), candidates: candidates.map(linkTest) };
}

/** A citation from another file is shown at the test's own line. */
function applied(original: PythonTest, effects: Effect[]): PythonTest {
  if (effects.length === 0) return original;
  const test = { ...original };
  for (const effect of effects) {
    const { citations, rows, data } = effect;
    restrictMode(test, effect);
    if (citations) test.citations = test.citations.concat(citations.map((each) => ({ ...each, line: test.line })));
    if (effect.hasExpectedFailure) test.hasExpectedFailure = true;
    if (rows) test.rows = (test.rows ?? 1) * rows;
    if (effect.rowsMaySkip) test.rowsMaySkip = true;
    // Its imported names mean nothing in the test's file.
    if (data) test.data = joinLists(test.data, { ...data, imported: undefined, importedByRows: undefined });
  }
  return test;
}

function withImportedMarkers(test: PythonTest, imported: ReadonlyMap<string, Imported>): PythonTest {
  if (imported.size === 0) return test;
  const ofRows = importedEffects({ data: { imported: test.data?.importedByRows } }, imported);
  const broken: Effect[] = ofRows.some(isKnownBroken) ? [{ hasExpectedFailure: true }] : [];
  return applied(test, [...importedEffects(test, imported), ...broken]);
}

/** A marker may be a list of others, which it imports in turn. */
function importedEffects({ data }: Effect, imported: ReadonlyMap<string, Imported>): Effect[] {
  if (!data?.imported) return [];
  const markers = data.imported.flatMap((name) => imported.get(name) ?? []).filter((each) => !each.class);
  return [...allImported(markers)].flatMap((each) => (each.class ? [] : (each.effect ?? [])));
}

/**
 * What the `conftest.py` files above a file do to all of its tests. pytest runs an ignored file when a command names
 * it, so where there are reports, they say whether it ran.
 */
function conftestEffects(file: string, conftests: PythonModule[], hasReports: boolean): Effect[] {
  const stops = conftests.flatMap(({ stop }) => stop ?? []);
  const ignoring = hasReports ? [] : conftests.filter((each) => each.ignoredPaths ?? each.ignoredGlobs);
  const ignorer = ignoring.length > 0 && ignorerOf(file, ignoring);
  return ignorer ? [...stops, { mode: 'skipped', reason: `${ignorer.file} tells pytest not to collect it.` }] : stops;
}

/** For the file and each folder above it, pytest asks only the nearest `conftest.py` that sets each list. */
function ignorerOf(file: string, conftests: PythonModule[]): PythonModule | undefined {
  for (const path of [file, ...foldersAbove(file)]) {
    const above = conftests.filter((conftest) => foldersAbove(path).includes(foldersAbove(conftest.file)[0] ?? ''));
    for (const [list, matches] of LISTS) {
      const nearest = above.find((conftest) => conftest[list]);
      const entries = nearest?.[list]?.map((entry) => posix.join(posix.dirname(nearest.file), entry));
      if (entries?.some((entry) => matches(path, entry.replace(/\/$/, '')))) return nearest;
    }
  }
  return undefined;
}

const LISTS = [
  ['ignoredPaths', (path: string, entry: string) => path === entry],
  // In Python's `fnmatch`, a wildcard also matches a slash.
  ['ignoredGlobs', (path: string, glob: string) => picomatch.isMatch(flat(path), flat(glob), FNMATCH)],
] as const;

const FNMATCH = { dot: true, nobrace: true, noextglob: true, nonegate: true, posix: true };
const flat = (path: string) => path.replaceAll('/', '\u2215');

/** Most fixtures neither skip nor have parameters. */
function affectsTests({ mode, rows }: Effect): boolean {
  return mode !== undefined || rows !== undefined;
}

/** The fixtures that the tests of one file or class can see. */
class FixtureScope {
  private readonly all: Fixture[];
  private readonly byName: Map<string, Fixture[]>;
  private readonly automatic: string[];
  private readonly known = new Map<string, Effect[]>();

  /** Nearest first, since a fixture overrides those of its name that are further out. */
  constructor(fixtures: Fixture[]) {
    this.all = fixtures;
    this.byName = groupBy(fixtures.some(affectsTests) ? new Set(fixtures) : [], ({ name }) => name);
    this.automatic = fixtures.filter(({ autouse }) => autouse).map(({ name }) => name);
  }

  within(nearer: Fixture[]): FixtureScope {
    return nearer.length > 0 ? new FixtureScope([...nearer, ...this.all]) : this;
  }

  /** What the fixtures that run for a test do to it, however indirectly it asks for them. */
  effectsOn({ requests = [], parameters = [], indirect = [] }: PytestUsage = {}): Effect[] {
    if (this.byName.size === 0) return [];
    const names = requests.filter((name) => this.byName.has(name));
    const filled = parameters.filter((name) => name === ANY_NAME || this.byName.has(name));
    const key = `${names} ${filled} ${indirect}`;
    const effects = this.known.get(key) ?? this.resolve(names, filled, indirect);
    this.known.set(key, effects);
    return effects;
  }

  private resolve(requests: string[], parameters: string[], indirect: string[]): Effect[] {
    const used = this.usedFor(requests, parameters);
    const sure = parameters.includes(ANY_NAME) ? this.usedFor([], parameters) : used;
    // Of the fixtures that share a name, only the nearest with parameters makes rows.
    const counted = new Set(indirect);
    return [...used].filter(affectsTests).map((fixture): Effect => {
      const { name, mode, reason, rows, rowsMaySkip } = fixture;
      const isCounted = sure === used && !counted.has(name);
      const hasExpectedFailure = isCounted ? fixture.hasExpectedFailure : undefined;
      if (rows) counted.add(name);
      return {
        mode: sure.has(fixture) ? mode : mode && 'conditional',
        reason,
        rows: isCounted ? rows : undefined,
        rowsMaySkip,
        hasExpectedFailure,
      };
    });
  }

  private usedFor(requests: string[], parameters: string[]): Set<Fixture> {
    const used = new Set<Fixture>();
    const request = (name: string, by?: Fixture) => {
      const namesakes = parameters.includes(name) ? [] : (this.byName.get(name) ?? []);
      // A fixture that asks for its own name gets the one that it overrides.
      const fixture = namesakes[by?.name === name ? namesakes.indexOf(by) + 1 : 0];
      if (fixture) used.add(fixture);
    };
    for (const name of [...this.automatic, ...requests]) request(name);
    for (const fixture of used) for (const name of fixture.data?.requests ?? []) request(name, fixture);
    return used;
  }
}

interface Inheritance {
  tests: PythonTest[];
  candidates: PythonTest[];
  /** What each class, by its dotted path, has from itself and all of its bases. */
  classes: Map<string, { fixtures: Fixture[]; effects: Effect[] }>;
}

type Base = Imported & Required<Pick<Imported, 'class'>>;

const UNCOLLECTED: Effect = { mode: 'skipped', reason: 'Its class inherits `__test__ = False`.' };

/** Adds the tests that classes inherit from other files, and sets aside those that their bases show not to be tests. */
function withInheritance(testFile: PythonTestFile, imported: ReadonlyMap<string, Imported>): Inheritance {
  const classes: Inheritance['classes'] = new Map();
  const all = [...testFile.tests];
  const [explained, mixins] = [new Set<string>(), new Set<string>()];
  for (const own of testFile.data?.classes ?? []) {
    const { path } = own.self;
    const key = path.join('.');
    const bases = ancestorsOf(own, imported);
    const lineage = [own, ...bases.map((base) => base.class)];
    // Two bases may have the same table from an ancestor in their own file, so theirs are not counted.
    const effects = bases
      .flatMap(({ effect = {}, imported }) => [effect, ...importedEffects(effect, imported)])
      .filter(({ mode, citations, data }) => mode ?? citations ?? data)
      .map((effect): Effect => ({ ...effect, rows: undefined }));
    const collect = lineage.find((each) => each.collect !== undefined)?.collect;
    if (collect === false) effects.push(UNCOLLECTED);
    classes.set(key, { fixtures: lineage.flatMap(({ fixtures }) => fixtures), effects });
    if (bases.length === 0) continue;

    const inherited = inheritedTests(own, bases);
    all.push(...inherited);
    const unread = [{ class: own, imported }, ...bases].flatMap((each) =>
      each.class.bases.filter((name) => !each.imported.get(name)?.class),
    );
    if (inherited.length > 0 || unread.every((name) => name.endsWith('TestCase'))) explained.add(key);
    const mayBeTestCase = unread.length > 0 || lineage.some(({ hasUnknownBases }) => hasUnknownBases);
    const isMixin = !mayBeTestCase && !collect && !path.at(-1)?.startsWith('Test');
    if (isMixin || (unread.length === 0 && isAbstract(lineage))) mixins.add(key);
  }
  // A report may yet show these: a base can generate tests, and `python_classes` can name other classes.
  const isCandidate = ({ generates, path }: PythonTest) =>
    generates ? explained.has(path.join('.')) : mixins.size > 0 && mixins.has(path.slice(0, -1).join('.'));
  const candidates = [...(testFile.candidates ?? []), ...all.filter(isCandidate)];
  return { tests: all.filter((test) => !isCandidate(test)), candidates, classes };
}

/** Nearest first. A base that several share comes after all of them. */
function ancestorsOf(own: PythonClass, imported: ReadonlyMap<string, Imported>): Base[] {
  const farthestFirst = new Set<Base>();
  const visit = ({ bases }: PythonClass, known: typeof imported) => {
    for (const base of bases.toReversed().map((name) => known.get(name))) {
      if (!isBase(base) || farthestFirst.has(base)) continue;
      visit(base.class, base.imported);
      farthestFirst.add(base);
    }
  };
  visit(own, imported);
  return [...farthestFirst].reverse();
}

function isBase(imported: Imported | undefined): imported is Base {
  return imported?.class !== undefined;
}

function isAbstract(lineage: PythonClass[]): boolean {
  return lineage.some(({ abstract }, index) =>
    abstract.some((name) => !lineage.slice(0, index).some(({ members }) => members.includes(name))),
  );
}

function inheritedTests({ members, self }: PythonFile['classes'][number], bases: Base[]): PythonTest[] {
  const overridden = new Set(members);
  return bases.flatMap((base) => {
    const tests = base.class.tests.filter(({ path: [name = ''] }) => !overridden.has(name));
    for (const name of base.class.members) overridden.add(name);
    return tests.map((test) => {
      const inherited = { ...self, path: [...self.path, ...test.path] };
      if (test.templated) inherited.templated = true;
      return applied(inherited, [withImportedMarkers(test, base.imported)]);
    });
  });
}
