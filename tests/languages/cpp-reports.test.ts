import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { analyzeWithReports, junit, requirements, suite, testcase } from '../features/results/support.ts';
import { findingsOf, PACKAGE_ROOT, statesOf } from '../support/project.ts';

const specOf = (count) =>
  Array.from({ length: count }, (_, index) => `- **REQ-${String(index + 1).padStart(3, '0')}:** Holds.\n`).join('');
const LETTERS = { verified: 'V', failing: 'F', skipped: 's', 'not-run': '-' };

/** One letter for each requirement, in the order of their IDs. */
it.each([
  // This version leaves a failed TearDownTestSuite, that of REQ-012, out of its report.
  ['googletest', 'junit.xml', 'VFssssVVFVVVV'],
  ['googletest', 'ctest.xml', 'VFssssVVFVVFV'],
  ['googletest', 'filtered.xml', 'V-ss-s-------'],
  ['catch2', 'junit.xml', 'VFssssVFVVVFs'],
  // CTest runs a test case as a whole, so one section's failure is every section's.
  ['catch2', 'ctest.xml', 'VFssssFFVVVFs'],
  ['catch2', 'filtered.xml', '--ss-sV-----s'],
  ['doctest', 'junit.xml', 'VFssVsVFVVVF'],
  ['unity', 'parse-output.xml', 'VFssVs'],
  ['unity', 'stylize.xml', 'VFssVs'],
])('CPP-004 %s joins through %s', async (runner, report, expected) => {
  const contentOf = (path) => readFileSync(join(PACKAGE_ROOT, 'tests/fixtures/runners', runner, path), 'utf8');
  const [source] = readdirSync(join(PACKAGE_ROOT, 'tests/fixtures/runners', runner, 'tests'));
  const analysis = await analyzeWithReports({
    'spec/requirements.md': specOf(expected.length),
    [`tests/${source}`]: contentOf(`tests/${source}`),
    'reports/junit.xml': contentOf(`reports/${report}`).replace(/timestamp="[^"]*"/g, ''),
  });
  expect(
    Object.values(statesOf(analysis))
      .map((state) => LETTERS[state])
      .join(''),
  ).toBe(expected);
  expect(findingsOf(analysis, 'result-ambiguous', 'failure-unexplained')).toEqual([]);
  expect(analysis.testFiles.flatMap(({ tests }) => tests).filter(({ reportOnly }) => reportOnly)).toEqual([]);
});

async function states(files, ...cases) {
  const project = { 'spec/requirements.md': requirements(2), ...files, 'reports/junit.xml': junit(...cases) };
  return Object.values(statesOf(await analyzeWithReports(project))).join(' ');
}

const cited = (number, head) => `// Verifies REQ-00${number}\n${head} { f(); }\n`;
const command = (name) => `<testcase classname="${name}" name="${name}" status="run"/>`;
const NAMESAKES = { 'a/x_test.cc': cited(1, 'TEST(A, B)'), 'b/x_test.cc': cited(2, 'TEST(A, B)') };

it.each([
  ['file="/ci/src/b/x_test.cc"', 'not-run verified'],
  ['file="/ci/src/c/other.cc"', 'not-run not-run'],
  ['', 'not-run not-run'],
])('CPP-004 tells namesakes apart only by the file of a case: %j', async (file, expected) => {
  expect(await states(NAMESAKES, suite('name="A"', `<testcase classname="A" name="B" ${file}/>`))).toBe(expected);
});

it('CPP-004 takes the one case that gtest_add_tests makes of a table for all its rows', async () => {
  const text = `${cited(1, 'TEST_P(A, B)')}${cited(2, 'TEST_P(A, C)')}INSTANTIATE_TEST_SUITE_P(X, A, Values(1, 2));`;
  expect(await states({ 'a_test.cc': text }, command('*/A.B/*'), command('unit.X/A.C/1'))).toBe('verified not-run');
});

it('CPP-004 verifies nothing when the global environment of GoogleTest fails', async () => {
  const files = { 'a_test.cc': cited(1, 'TEST(A, B)') };
  const broken = suite('name="NonTestSuiteFailure"', testcase('', '', 'failed'));
  expect(await states(files, suite('name="A"', testcase('A', 'B')), broken)).toBe('not-run uncovered');
});

it('CPP-004 fails a test case for a section that only a helper shows', async () => {
  const cases = [testcase('app.global', 'adds'), testcase('app.global', 'adds/in helper', 'failed')];
  expect(await states({ 'a_test.cc': cited(1, 'TEST_CASE("adds")') }, suite('name="app"', ...cases))).toBe(
    'failing uncovered',
  );
});

it.each([
  ['TEMPLATE_TEST_CASE("a", "", int, (pair<int, long>))', ['a - int', 'a - (pair)']],
  ['TEST_CASE_TEMPLATE("a", T, int, pair<int, long>)', ['a&lt;int>', 'a&lt;pair>']],
])('CPP-004 needs a case for each type of %s', async (head, names) => {
  const judge = (some) =>
    states({ 'a_test.cc': cited(1, head) }, suite('name="app"', ...some.map((name) => testcase('app.global', name))));
  expect(await judge(names)).toBe('verified uncovered');
  expect(await judge(names.slice(0, 1))).toBe('not-run uncovered');
});

it('CPP-004 counts a hidden test that a run was asked for', async () => {
  const files = { 'a_test.cc': cited(1, 'TEST_CASE("a", "[.]")') + cited(2, 'TEST_CASE("b", "[.]")') };
  expect(await states(files, suite('name="app"', testcase('app.global', 'a')))).toBe('verified skipped');
});

it("CPP-004 joins Twister's cases by suite and name", async () => {
  const files = { 'tests/sem/src/main.c': cited(1, 'ZTEST(sem, test_take)') + cited(2, 'ZTEST(mutex, test_take)') };
  expect(await states(files, suite('name="qemu_x86"', testcase('kernel.sem', 'kernel.sem.sem.take')))).toBe(
    'verified not-run',
  );
});

it('CPP-004 gives a C++ test no case of a JavaScript test with its title', async () => {
  const files = { 'a_test.cc': cited(1, 'TEST_CASE("adds")'), 'a.test.js': "it('adds', () => f());" };
  expect(await states(files, testcase('adds', 'adds'))).toBe('not-run uncovered');
});
