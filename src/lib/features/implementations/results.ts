// Joins each implementation's reports to its own tests alone, so that none proves a namesake in another.
import { withExpectedFailures } from '../../core/link/tests.ts';
import type { Facts, Project } from '../../core/model/analysis.ts';
import type { TestReport } from '../../core/model/report.ts';
import type { Test, TestFile } from '../../core/model/test.ts';
import { hasFailed, hasPassed } from '../../core/status/proof.ts';
import { groupBy } from '../../core/util/collections.ts';
import { belongsToOthers, implementationsOf, ownersOfReport } from './config.ts';
import type { Implementation } from './model.ts';

declare module '../../core/model/test.ts' {
  interface TestRuns {
    /** By name, the test as each implementation's reports show it. Absent where no implementation has its own. */
    byImplementation?: Record<string, Test>;
  }
}

type Joined = Pick<Project, 'testFiles' | 'run'>;

/** The test with the result that it has in one implementation, if it is one of that implementation's. */
export function testIn({ name, hasFile }: Implementation, test: Test): Test | undefined {
  const { byImplementation } = test;
  if (!byImplementation) return hasFile(test.file) ? test : undefined;
  return Object.hasOwn(byImplementation, name) ? byImplementation[name] : undefined;
}

export function joinByImplementation(facts: Facts, join: (facts: Facts) => Joined): Joined {
  const { config, results } = facts;
  const all = implementationsOf(config);
  const reportsOf = (implementation: Implementation) =>
    results.tests.filter(({ file }) => ownersOfReport(config, file).includes(implementation));
  const apart = all.filter((implementation) => reportsOf(implementation).length > 0);
  if (apart.length === 0) return join(facts);

  const joinSome = (testFiles: TestFile[], tests: TestReport[]) => {
    const joined = join({ ...facts, testFiles, results: { ...results, tests } });
    const files = new Map(withExpectedFailures(joined.testFiles).map((testFile) => [testFile.file, testFile]));
    return { files, run: joined.run };
  };
  const unowned = results.tests.filter(({ file }) => ownersOfReport(config, file).length === 0);
  const common = joinSome(facts.testFiles, unowned);
  const own = new Map(
    apart.map((each) => {
      const testFiles = facts.testFiles.filter(({ file }) => !belongsToOthers(config, each.name, file));
      return [each, joinSome(testFiles, reportsOf(each))];
    }),
  );

  /** A join keeps the tests of the source first and in order. Those that only reports know come after them. */
  const sizes = new Map(facts.testFiles.map(({ file, tests }) => [file, tests.length]));
  function testsOf(file: string): Test[] {
    const size = sizes.get(file) ?? 0;
    const shared = (common.files.get(file)?.tests ?? []).map((test, index) => {
      const copies = all.flatMap((each): [string, Test][] => {
        const isListed = each.hasFile(file);
        // Where an implementation has reports of its own, other reports can only fail its tests.
        if (isListed && (!own.has(each) || hasFailed(test))) return [[each.name, test]];
        if (index >= size || belongsToOthers(config, each.name, file)) return [];
        const copy = own.get(each)?.files.get(file)?.tests[index];
        return copy && (isListed || copy.result) ? [[each.name, copy]] : [];
      });
      return asOneTest(copies, test);
    });
    const reported = [...own].flatMap(([{ name }, { files }]) => {
      const tests = files.get(file)?.tests ?? [];
      // A case that names another's file proves nothing for either.
      const cases = belongsToOthers(config, name, file) ? tests.filter(hasFailed) : tests.slice(size);
      return cases.map((test) => asOneTest([[name, test]], test));
    });
    return [...shared, ...reported];
  }

  const joins = [common, ...own.values()];
  const byFile = groupBy(
    joins.flatMap(({ files }) => [...files.values()]),
    ({ file }) => file,
  );
  const uncounted = joins.reduce((sum, { run }) => sum + (run.uncountedPasses ?? 0), 0);
  return {
    testFiles: [...byFile].map(([file, [first]]) => ({ ...(first as TestFile), tests: testsOf(file) })),
    run: {
      ...common.run,
      uncountedPasses: Math.min(uncounted, common.run.totals.passed),
      filesNotRun: common.run.filesNotRun?.filter((file) => !byFile.has(file)),
    },
  };
}

/** A test that several implementations run shows the worst of its results. */
function asOneTest(copies: [name: string, test: Test][], fallback: Test): Test {
  const tests = copies.map(([, test]) => test);
  const worst = [...tests, fallback].find(hasFailed) ?? tests.find((test) => !hasPassed(test)) ?? tests[0] ?? fallback;
  return { ...worst, byImplementation: Object.fromEntries(copies) };
}
