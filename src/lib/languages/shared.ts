// Tests that are written once and run wherever they are included: shared examples, mixins, traits and base classes.
// A reader notes each group and each use of one. Once every file is read, a use becomes a copy of the group's tests.
import { isLive, restrictMode, type Test, type TestFile } from '../core/model/test.ts';
import { groupBy } from '../core/util/collections.ts';
import { addTest, combine, joinLists, type Lists, type Reading, type Scope, type Traits } from './reading.ts';
import type { Node } from './syntax.ts';

export interface SharedGroup {
  /** Unique in its file. */
  key: string;
  name: string;
  /** The path that its tests start with, and that a use replaces with its own. */
  path: string[];
  /** Its tests also run where they are written, as those of a concrete class do. */
  runsAlone: boolean;
  /** What its set-up does to the tests of the class or group that uses it. */
  setUp?: SetUp;
}

type SetUp = Pick<Traits, 'mode' | 'reason'>;

export type SharingReading = Reading<SharedGroup[]>;
type SharingFile = TestFile<Lists, SharedGroup[]>;

/** Notes a group, and returns the traits that make a test, or a use of another group, a part of it. */
export function addGroup(
  { found }: SharingReading,
  group: Omit<SharedGroup, 'key'>,
  node: Node,
  { mode, reason }: SetUp,
): Traits {
  const key = `${node.startPosition.row}:${node.startPosition.column}`;
  found.data ??= [];
  found.data.push({ ...group, key, ...(mode && { setUp: { mode, reason } }) });
  return { data: { group: [key] } };
}

interface Use {
  /** The groups that it brings. For a class, the one that wins a method's name comes first. */
  names: string[];
  /** The methods that a class defines itself. */
  overrides?: string[];
  /** A group that was not read surely holds tests. Otherwise it is passed over, unless a report shows that a class inherits some. */
  hasTests?: boolean;
}

export function addUse(reading: Reading, scope: Scope, { names, overrides, hasTests }: Use, node: Node): void {
  const data = { uses: names, ...(overrides && { overrides }), ...(hasTests && { hasTests: [] }) };
  if (names.length > 0) addTest(reading, combine(scope, { generates: true, data }), node);
}

/** Groups that include one another several times over multiply, so a use past either limit is left to the reports. */
const MOST_COPIES = 10_000;
const MOST_NESTED = 50;
const UNUSED: Traits = {
  mode: 'skipped',
  reason: 'No file among the tests includes or extends the code that holds it.',
};

interface Group extends SharedGroup {
  file: string;
  members: Test<Lists>[];
}

export function includeSharedTests(testFiles: SharingFile[]): SharingFile[] {
  const groupsOfFile = new Map(testFiles.map((testFile) => [testFile, groupsOf(testFile)]));
  const byName = groupBy([...groupsOfFile.values()].flat(), ({ name }) => name);
  const expanded = new Map<Group, Test<Lists>[]>();

  /** The tests of a group, with what is left of its uses. One that includes itself adds nothing the second time. */
  function testsOf(group: Group, depth: number): Test<Lists>[] {
    if (!expanded.has(group)) {
      expanded.set(group, []);
      expanded.set(
        group,
        group.members.flatMap((member) => expand(member, depth + 1)),
      );
    }
    return expanded.get(group) ?? [];
  }

  function expand(use: Test<Lists>, depth: number): Test<Lists>[] {
    const { uses, overrides } = use.data ?? {};
    if (!uses || depth > MOST_NESTED) return [use];
    const taken = new Set(overrides);
    const copies: Test<Lists>[] = [];
    let isComplete = true;
    for (const name of uses) {
      const group = visibleFrom(use, byName.get(name) ?? []);
      const tests = group ? testsOf(group, depth) : [];
      if (!group || tests.length > MOST_COPIES) {
        isComplete = false;
        continue;
      }
      for (const test of tests) {
        const method = overrides && !test.generates ? test.path.at(-1) : undefined;
        if (method === undefined || !taken.has(method)) copies.push(copyTo(use, test, group));
        if (method !== undefined) taken.add(method);
      }
    }
    if (isComplete) return copies;
    // A class has one stand-in for all that it inherits from code that was not read.
    return [...copies.filter(({ generates }) => !overrides || !generates), use];
  }

  const setUps = new Map<Group, SetUp>();

  /** What the set-ups of the groups that a use brings, and of those that they bring, do to the tests around it. */
  function setUpOf(use: Test<Lists>, depth: number): SetUp {
    const setUp: SetUp = {};
    for (const name of depth > MOST_NESTED ? [] : (use.data?.uses ?? [])) {
      const group = visibleFrom(use, byName.get(name) ?? []);
      if (!group) continue;
      if (!setUps.has(group)) {
        const own = { ...group.setUp };
        setUps.set(group, own);
        for (const member of group.members)
          if (member.path.length === group.path.length) restrictMode(own, setUpOf(member, depth + 1));
      }
      restrictMode(setUp, setUps.get(group) ?? {});
    }
    // A class's own set-up may or may not call the one that it replaces.
    const isReplaced = use.data?.overrides?.some((method) => /^setup$/i.test(method));
    return setUp.mode && isReplaced ? { ...setUp, mode: 'conditional' } : setUp;
  }

  function withSetUps(tests: Test<Lists>[], written: Test<Lists>[]): Test<Lists>[] {
    const uses = written.map((use) => ({ use, setUp: setUpOf(use, 0) })).filter(({ setUp }) => setUp.mode);
    if (uses.length === 0) return tests;
    const placeOf = ({ namespace }: Test, path: string[]) => [namespace, ...path].join('\0');
    const byPlace = groupBy(uses, ({ use }) => placeOf(use, use.path));
    return tests.map((test) => {
      const copy = { ...test };
      for (let end = 1; end <= test.path.length; end++)
        for (const { setUp } of byPlace.get(placeOf(test, test.path.slice(0, end))) ?? []) restrictMode(copy, setUp);
      return copy.mode === 'skipped' && isLive(test) ? { ...copy, isSkipInferred: true } : copy;
    });
  }

  const direct = testFiles.map((testFile) => {
    const shared = (groupsOfFile.get(testFile) ?? []).filter(({ runsAlone }) => !runsAlone);
    const members = new Set(shared.flatMap((group) => group.members));
    const written = testFile.tests.filter((test) => !members.has(test));
    const tests = written.flatMap((test) => expand(test, 0));
    return { testFile, shared, all: withSetUps(tests, written) };
  });
  return direct.map(({ testFile, shared, all }) => {
    const unused = shared.filter((group) => !expanded.has(group)).flatMap(({ members }) => members);
    const skipped = unused.filter(({ generates }) => !generates).map((test) => ({ ...test, ...UNUSED }));
    const isSure = ({ generates, data }: Test<Lists>) => !generates || data?.hasTests;
    const reliesOn = new Set(all.flatMap(({ data }) => data?.from ?? []).filter((file) => file !== testFile.file));
    return {
      ...testFile,
      tests: [...all.filter(isSure), ...skipped].sort((a, b) => a.line - b.line),
      candidates: all.filter(({ generates, data }) => generates && data?.overrides),
      ...(reliesOn.size > 0 && { reliesOn: [...reliesOn] }),
    };
  });
}

function groupsOf({ file, tests, data = [] }: SharingFile): Group[] {
  const members = groupBy(tests, (test) => test.data?.group?.at(-1));
  return data.map((group) => ({ ...group, file, members: members.get(group.key) ?? [] }));
}

/** The innermost group of that name around a use, or else its file's or the project's only one. */
function visibleFrom({ file, path }: Test, namesakes: Group[]): Group | undefined {
  const local = namesakes.filter((group) => group.file === file);
  const around = local.filter((group) => group.path.slice(0, -1).every((name, index) => name === path[index]));
  if (around.length > 0) return around.sort((a, b) => a.path.length - b.path.length).at(-1);
  const [only, another] = local.length > 0 ? local : namesakes;
  return another ? undefined : only;
}

/** A test from another file takes the lines of the use, since every place in a test is in one file. */
function copyTo(use: Test<Lists>, test: Test<Lists>, group: Group): Test<Lists> {
  const isLocal = test.file === use.file;
  const { line, endLine } = isLocal ? test : use;
  const { uses, hasTests, overrides, ...around } = use.data ?? {};
  const copy: Test<Lists> = {
    ...test,
    file: use.file,
    line,
    endLine,
    path: [...use.path, ...test.path.slice(group.path.length)],
    citations: [...use.citations, ...test.citations.map((citation) => (isLocal ? citation : { ...citation, line }))],
    data: joinLists(joinLists(around, test.data ?? {}), { from: [group.file] }),
    namespace: use.namespace,
    templated: use.templated ?? test.templated,
    rows: use.rows ? use.rows * (test.rows ?? 1) : test.rows,
  };
  if (use.isSkipInferred && test.mode === 'live') copy.isSkipInferred = true;
  restrictMode(copy, use);
  return copy;
}
