// A type's tests may lie in extensions and superclasses anywhere in its module, so they are settled across files.
import { restrictMode, type Test, type TestFile } from '../../core/model/test.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { joinLists, type Lists, type Traits } from '../reading.ts';
import { moduleOf, type SwiftFile, type SwiftType } from './model.ts';

type File = TestFile<Lists, SwiftFile>;
type Declared = SwiftType & { file: string };

/** How a test class is named, for one whose declaration is not among the tests. */
const TEST_CLASS = /(Tests?|TestCase|Spec)(Base)?$/;
/** How a function that skips is named, for one whose source is not among the tests. */
const SKIP_HELPER = /^XCTSkip(?!(If|Unless)?$)|^skip(If|Unless|On)[A-Z]/;

export function joinTypes(testFiles: File[]): File[] {
  const types = new Types(testFiles);
  const skippers = skippersIn(testFiles);
  return testFiles.map((testFile) => {
    const { file } = testFile;
    const [tests, candidates, helpers] = [[] as Test<Lists>[], [] as Test<Lists>[], [...testFile.helpers]];
    const reliesOn = new Set<string>();
    const settle = (test: Test<Lists>, from: Declared[]) => {
      for (const type of from) if (type.file !== file) reliesOn.add(type.file);
      const settled = withTypes(test, from);
      const skipper = settled.data?.calls?.find((name) => skippers.has(name) || SKIP_HELPER.test(name));
      if (!skipper) return settled;
      const source = skippers.get(skipper) ?? file;
      if (source !== file) reliesOn.add(source);
      restrictMode(settled, { mode: 'conditional', reason: `It calls ${skipper}, which may skip.` });
      return { ...settled, data: { ...settled.data, maySkip: [] } };
    };
    for (const test of testFile.tests) {
      const around = test.path.slice(0, -1);
      if (!test.data?.xctest) {
        tests.push(
          settle(
            test,
            around.flatMap((_, depth) => types.find(around.slice(0, depth + 1).join('.'), file) ?? []),
          ),
        );
        continue;
      }
      const name = around.join('.');
      const own = types.find(name, file);
      const lineage = own ? types.lineageOf(own) : [];
      const root = own ? lineage.at(-1)?.base : name;
      if (!root || own?.isClass === false || name === 'XCTestCase') {
        helpers.push({ path: test.path, line: test.line });
        continue;
      }
      const list = TEST_CLASS.test(root) ? tests : candidates;
      list.push(settle(test, lineage));
      const method = test.path.at(-1) ?? '';
      for (const subclass of own ? types.inheritorsOf(own, method) : [])
        list.push(settle({ ...test, path: [...subclass.name.split('.'), method] }, types.lineageOf(subclass)));
    }
    return { ...testFile, tests, candidates, helpers, reliesOn: [...reliesOn] };
  });
}

/** The file of each function that may skip its caller. Functions are known by name alone, which errs towards a skip. */
function skippersIn(testFiles: File[]): Map<string, string> {
  const all = testFiles.flatMap(({ file, data }) => (data?.throwers ?? []).map((thrower) => ({ ...thrower, file })));
  const callers = new Map<string, typeof all>();
  for (const thrower of all) for (const name of thrower.calls) append(callers, name, thrower);
  const direct = all.filter(({ skips, calls }) => skips || calls.some((name) => SKIP_HELPER.test(name)));
  const skippers = new Map(direct.map(({ name, file }) => [name, file]));
  for (const name of skippers.keys()) {
    for (const caller of callers.get(name) ?? [])
      if (!skippers.has(caller.name)) skippers.set(caller.name, caller.file);
  }
  return skippers;
}

function withTypes(test: Test<Lists>, types: Declared[]): Test<Lists> {
  const settled = { ...test };
  const add = ({ citations = [], data = {}, ...traits }: Traits, file: string) => {
    restrictMode(settled, traits);
    // A citation's line is taken to be in the test's own file.
    const placed = file === test.file ? citations : citations.map((each) => ({ ...each, line: test.line }));
    settled.citations = [...placed, ...settled.citations];
    settled.data = joinLists(settled.data, data);
  };
  for (const { traits, setUp, file } of types) {
    add(traits, file);
    if (test.data?.xctest) add(setUp, file);
  }
  const suite = types.find(({ name }) => name === test.path.slice(0, -1).join('.'))?.displayName;
  return suite ? { ...settled, data: { ...settled.data, suite: [suite] } } : settled;
}

class Types {
  private readonly byName: Map<string, Declared[]>;
  private readonly subclasses = new Map<Declared, Declared[]>();
  private readonly methods = new Set<string>();

  constructor(testFiles: File[]) {
    const all = testFiles.flatMap(({ file, data }) => (data?.types ?? []).map((type) => ({ ...type, file })));
    this.byName = groupBy(all, ({ name }) => name);
    for (const type of all) {
      const base = this.lineageOf(type)[1];
      if (base) append(this.subclasses, base, type);
    }
    for (const { file, tests } of testFiles)
      for (const { path } of tests) this.methods.add([moduleOf(file), ...path].join('.'));
  }

  /** The type that a name means in a file: one of that file, else of its module, else the only one. */
  find(name: string, from: string): Declared | undefined {
    const all = this.byName.get(name) ?? [];
    const near = all.find(({ file }) => file === from) ?? all.find(({ file }) => moduleOf(file) === moduleOf(from));
    return near ?? (all.length === 1 ? all[0] : undefined);
  }

  /** A class, and then its superclasses as far as they were read. */
  lineageOf(type: Declared): Declared[] {
    const lineage = new Set([type]);
    for (const { base, file } of lineage) {
      const found = base ? this.find(base, file) : undefined;
      if (found?.isClass) lineage.add(found);
    }
    return [...lineage];
  }

  /** The subclasses that run a class's method, since they do not override it. */
  inheritorsOf(type: Declared, method: string): Declared[] {
    const found = new Set([type]);
    for (const each of found) {
      for (const subclass of this.subclasses.get(each) ?? [])
        if (!this.methods.has([moduleOf(subclass.file), subclass.name, method].join('.'))) found.add(subclass);
    }
    return [...found].slice(1);
  }
}
