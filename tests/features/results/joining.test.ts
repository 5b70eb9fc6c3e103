import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CaseTally } from '../../../src/lib/features/results/link/tally.ts';
import { findingsOf, statesOf } from '../../support/project.ts';
import { analyzeWithReports, junit, requirements, resultsOf, suite, testcase } from './support.ts';

/** The states of REQ-001 and REQ-002, given source files and the reports' XML. */
async function join(files, ...reports) {
  const written = Object.fromEntries(reports.map((xml, index) => [`reports/${index}.xml`, xml]));
  const analysis = await analyzeWithReports({ 'spec/requirements.md': requirements(2), ...files, ...written });
  return { analysis, states: Object.values(statesOf(analysis)).join(' ') };
}

const TWO = { 'a.test.js': "it('REQ-001 a', run); it('REQ-002 b', run);" };
const a = (outcome) => testcase('a.test.js', 'REQ-001 a', outcome);
const b = (outcome) => testcase('a.test.js', 'REQ-002 b', outcome);

it('RPT-003 merges shards, and a skip in one job yields to a pass in another', async () => {
  expect((await join(TWO, junit(a(), b('skipped')), junit(b()))).states).toBe('verified verified');
});

it('RPT-003 lets a failure in any report, project or row win', async () => {
  expect((await join(TWO, junit(a('failed'), b()), junit(a(), b()))).states).toBe('failing verified');
  const projects = junit(suite('hostname="one"', a('failed'), b()), suite('hostname="two"', a(), b()));
  expect((await join(TWO, projects)).states).toBe('failing verified');
  expect((await join(TWO, junit(a('failed'), a(), b()))).states).toBe('failing verified');
});

it('RPT-003 does not take the repeats of `go test -count` for retries', async () => {
  const files = {
    'go.mod': 'module example.com/m\n',
    'a_test.go': 'package a\nfunc TestA_REQ_001(t *testing.T) { run() }\nfunc TestB_REQ_002(t *testing.T) { run() }\n',
  };
  const [first, second] = ['TestA_REQ_001', 'TestB_REQ_002'].map((name) => (o) => testcase('example.com/m', name, o));
  expect((await join(files, junit(first('failed'), first(), second()))).states).toBe('verified verified');
  expect((await join(files, junit(first('failed'), first(), second(), second()))).states).toBe('failing verified');
});

it('RPT-003 gives the same result for cases in any order, and never passes over a failure', () => {
  const found = fc.record({ name: fc.constantFrom('a', 'b'), outcome: fc.constantFrom('passed', 'failed', 'skipped') });
  const mergeCases = (cases, needsEveryRow) => {
    const tally = new CaseTally({ file: 'a.test.js' });
    const skipped = new Set(cases.filter(({ outcome }) => outcome === 'skipped').map(({ name }) => name));
    for (const each of cases) tally.add(each, skipped);
    return tally.result(needsEveryRow);
  };
  fc.assert(
    fc.property(fc.array(found, { minLength: 1 }), fc.boolean(), (cases, needsEvery) => {
      const result = mergeCases(cases, needsEvery);
      expect(mergeCases(cases.toReversed(), needsEvery)).toEqual(result);
      expect(result.outcome === 'failed').toBe(cases.some(({ outcome }) => outcome === 'failed'));
      if (result.outcome === 'passed') expect(result.cases.passed).toBeGreaterThan(0);
    }),
  );
});

it('RPT-002 does not let one row of a table speak for rows that were filtered out', async () => {
  const files = { 'a.test.js': "it.each(rows)('REQ-001 row %i', run); it('REQ-002 b', run);" };
  const rows = [testcase('a.test.js', 'REQ-001 row 1'), testcase('a.test.js', 'REQ-001 row 2', 'skipped')];
  expect((await join(files, junit(...rows, b()))).states).toBe('not-run verified');
});

it('RPT-002 accepts a conditional skip only beside a pass', async () => {
  const files = { 'a.test.js': "it.skipIf(x)('REQ-001 REQ-002 a', run); it('REQ-002 b', run);" };
  const report = junit(testcase('a.test.js', 'REQ-001 REQ-002 a', 'skipped'), b());
  expect((await join(files, report)).states).toBe('skipped verified');
});

it('RPT-002 takes no pass from an expected failure that only the report shows', async () => {
  const files = { 'a.test.js': "test('REQ-001 a', () => { test.fail(x); run(); }); it('REQ-002 b', run);" };
  const report = junit(a('<properties><property name="fail" value=""/></properties>'), b());
  expect((await join(files, report)).states).toBe('skipped verified');
});

it('RPT-002 fails the tests of a suite whose hook failed', async () => {
  const files = { 'a.test.js': "describe('db', () => it('REQ-001 a', run)); it('REQ-002 b', run);" };
  const report = junit(testcase('a.test.js', 'db', 'failed'), testcase('a.test.js', 'db > REQ-001 a'), b());
  const { analysis, states } = await join(files, report);
  expect(states).toBe('failing verified');
  expect(resultsOf(analysis, 'REQ-001')[0].failure).toEqual({ kind: 'suite' });
});

const NAMESAKES = {
  'x/a.test.js': "it('same', { tag: 'REQ-001' }, run);",
  'y/a.test.js': "it('same', { tag: 'REQ-002' }, run);",
};
const same = (outcome) => testcase('a.test.js', 'same', outcome);

it.each([
  ['one pass', junit(same()), 'not-run not-run', 1],
  ['a pass and a failure', junit(same(), same('failed')), 'failing failing', 1],
  ['a pass and a skip', junit(same(), same('skipped')), 'not-run not-run', 1],
  [
    'one pass in each of two projects',
    junit(suite('hostname="1"', same()), suite('hostname="2"', same())),
    'not-run not-run',
    1,
  ],
  ['a pass for each', junit(same(), same()), 'verified verified', 0],
  ['a Windows path', junit(testcase('D:\\a\\demo\\x\\a.test.js', 'same')), 'verified not-run', 0],
])('RPT-004 namesakes with %s', async (_, report, expected, findings) => {
  const { analysis, states } = await join(NAMESAKES, report);
  expect(states).toBe(expected);
  expect(findingsOf(analysis, 'result-ambiguous')).toHaveLength(findings);
});

it('RPT-004 tells namesakes apart by the other cases of their file, or by where the report lies', async () => {
  const files = { ...NAMESAKES, 'y/a.test.js': `${NAMESAKES['y/a.test.js']} it('other', run);` };
  const jest = junit(suite('name="undefined"', testcase(' same', ' same'), testcase(' other', ' other')));
  expect((await join(files, jest)).states).toBe('not-run verified');
  const project = { 'spec/requirements.md': requirements(2), ...NAMESAKES, 'x/reports/junit.xml': junit(same()) };
  expect(statesOf(await analyzeWithReports(project, ['*/reports/*']))).toEqual({
    'REQ-001': 'verified',
    'REQ-002': 'not-run',
  });
});

it.each([
  [
    {
      'tracebook.yaml': 'tests: tests/*',
      'tests/test_a.py': '@mark.requirement("REQ-001")\ndef test_a(): run()',
      'other/tests/test_a.py': '',
    },
    testcase('other.tests.test_a', 'test_a'),
  ],
  [
    { 'Cargo.toml': '[package]\nname = "mine"', 'src/lib.rs': '/// Verifies REQ-001\n#[test]\nfn a() { run() }' },
    testcase('other', 'a'),
  ],
  [
    { 'go.mod': 'module m', 'a/a_test.go': 'package a\n// Verifies REQ-001\nfunc TestA(t *testing.T) { run() }' },
    testcase('m/other/a', 'TestA'),
  ],
  [
    { 'a.test.js': "describe('REQ-001', () => it(name, run)); it(other, { tag: 'REQ-001' }, run);" },
    testcase('', 'stray'),
  ],
])('RPT-004 takes no pass from a namesake that is not traced: %#', async (files, found) => {
  expect((await join(files, junit(found))).states).toBe('not-run uncovered');
});

it('RPT-001 joins C# by class, nested class, parameters and full name', async () => {
  const files = {
    'SumTests.cs': `namespace Demo; public class SumTests {
      [Theory, Category("REQ-001")] public void Adds(double a) { Run(); }
      public class Inner { [Fact, Category("REQ-002")] public void Adds() { Run(); } } }`,
  };
  const report = junit(testcase('Demo.SumTests', 'Adds(a: 1.5)'), testcase('', 'Demo.SumTests+Inner.Adds', 'failed'));
  expect((await join(files, report)).states).toBe('verified failing');
});

it('RPT-001 joins a shared suite wherever it was registered', async () => {
  const files = {
    'tests/contract.js': "export function contract() { it('REQ-001 stores', run); }",
    'tests/a.test.js': "describe('REQ-002 memory', () => { contract(); });",
  };
  const stores = (outcome) => junit(testcase('tests/a.test.js', 'REQ-002 memory > REQ-001 stores', outcome));
  expect((await join(files, stores())).states).toBe('verified verified');
  expect((await join(files, stores('failed'))).states).toBe('failing failing');
});

it('RPT-007 takes IDs from the names and properties of cases in any language', async () => {
  const property = '<properties><property name="requirement" value="REQ-002"/></properties><failure/>';
  const report = junit(testcase('spec.sum_spec', 'Sum REQ-001 adds'), testcase('spec.sum_spec', 'divides', property));
  expect((await join({}, report)).states).toBe('verified failing');
  const named = junit(testcase('SumTest', 'test_req_001_adds', 'skipped'), testcase('SumTest', 'SHA-256'));
  expect((await join({}, named)).states).toBe('skipped uncovered');
});

it('RPT-007 gives each row of a table the IDs in its own name, and the mode of its test', async () => {
  const rows = junit(testcase('a.test.js', 'REQ-001 row'), testcase('a.test.js', 'REQ-002 row', 'failed'));
  expect((await join({ 'a.test.js': "it.each(rows)('%s row', run);" }, rows)).states).toBe('verified failing');
  expect((await join({ 'a.test.js': "it.fails.each(rows)('%s row', run);" }, rows)).states).toBe('skipped failing');
});

it('RPT-007 fails evidence when a case in its file failed, whatever the language', async () => {
  const files = {
    'tracebook.yaml': 'exceptions: docs/exceptions.md',
    'docs/exceptions.md':
      '| Requirement | Status | Evidence |\n|---|---|---|\n| REQ-001 | evidence | `spec/a_spec.lua` |\n',
    'spec/a_spec.lua': 'it { adds }',
  };
  const report = (inside) => junit(`<testcase name="adds" file="./spec/a_spec.lua">${inside}</testcase>`);
  expect((await join(files, report(''))).states).toBe('evidence uncovered');
  expect((await join(files, report('<error/>'))).states).toBe('failing uncovered');
});

it('RPT-002 counts the failure of a test that a marked class inherits from another file', async () => {
  const files = {
    'test_a.py': '@mark.requirement("REQ-001")\nclass TestA(StoreContract):\n    def test_own(self): run()',
  };
  const own = testcase('test_a.TestA', 'test_own');
  expect((await join(files, junit(own))).states).toBe('verified uncovered');
  expect((await join(files, junit(own, testcase('test_a.TestA', 'test_put', 'failed')))).states).toBe(
    'failing uncovered',
  );
});

it('RPT-001 joins a jest suite that is named after the file that it tests', async () => {
  const files = { 'src/sum.js': '', 'a.test.js': "describe('src/sum.js', () => it('adds', { tag: 'REQ-001' }, run));" };
  const report = junit(suite('name="src/sum.js"', testcase('src/sum.js adds', 'src/sum.js adds')));
  expect((await join(files, report)).states).toBe('verified uncovered');
});

it('RPT-001 joins a pytest node ID in CTRF', async () => {
  const files = { 'tests/test_a.py': '@mark.requirement("REQ-001")\nclass TestA:\n    def test_b(self, x): run()' };
  const tests = [{ name: 'tests/test_a.py::TestA::test_b[a::b]', status: 'passed' }];
  expect((await join(files, JSON.stringify({ results: { tests } }))).states).toBe('verified uncovered');
});

it('RPT-001 joins a shared suite that is run for each row of a table', async () => {
  const files = {
    'tests/contract.js': "export function contract() { it('REQ-001 stores', run); }",
    'tests/a.test.js': "describe.each(stores)('%s', () => { it('REQ-002 opens', run); contract(); });",
  };
  const cases = [
    testcase('tests/a.test.js', 'disk > REQ-002 opens'),
    testcase('tests/a.test.js', 'disk > REQ-001 stores', 'failed'),
  ];
  expect((await join(files, junit(...cases))).states).toBe('failing verified');
});

const CONTRACT = {
  'tests/contract.js': `export function contract() {
    it('stores', run); it('loads', run); it.skip('expires', run); it.todo('streams');
  }`,
};
const shared = (name, outcome) => testcase('tests/a.test.js', `REQ-001 memory > ${name}`, outcome);

it.each([
  ['not-run', [shared('stores'), shared('loads', 'skipped')]],
  ['verified', [shared('stores'), shared('loads'), shared('expires', 'skipped')]],
  ['not-run', [shared('streams')]],
])('RPT-002 leaves a suite that only calls a shared one %s (%#)', async (state, cases) => {
  const files = { ...CONTRACT, 'tests/a.test.js': "describe('REQ-001 memory', () => { contract(); });" };
  expect((await join(files, junit(...cases))).states).toBe(`${state} uncovered`);
});

it('RPT-002 takes no pass from a Go test whose subtests all skipped', async () => {
  const files = { 'go.mod': 'module m\n', 'a_test.go': 'package m\nfunc TestReq001(t *testing.T) { contract(t) }\n' };
  const report = (outcome) => junit(testcase('m', 'TestReq001/a', outcome), testcase('m', 'TestReq001'));
  expect((await join(files, report('skipped'))).states).toBe('not-run uncovered');
  expect((await join(files, report('passed'))).states).toBe('verified uncovered');
});

it('RPT-003 does not take .NET rows with one name for retries', async () => {
  const files = { 'tests/ATests.cs': 'class ATests { [Theory] public void Req001(string s) { Run(); } }' };
  const row = (outcome) => testcase('ATests', 'Req001(s: long...)', outcome);
  expect((await join(files, junit(row('failed'), row()))).states).toBe('failing uncovered');
});

const inPython = (name, outcome) => testcase('tests.test_a', name, outcome);

it('RPT-002 does not let other rows speak for a pytest row that cites an ID', async () => {
  const rows = '[pytest.param(1, marks=pytest.mark.requirement("REQ-001")), 2]';
  const files = { 'tests/test_a.py': `@pytest.mark.parametrize("x", ${rows})\ndef test_a(x): run()\n` };
  const [first, second] = [junit(inPython('test_a[1]')), junit(inPython('test_a[2]'))];
  expect((await join(files, second, second)).states).toBe('not-run uncovered');
  expect((await join(files, first, second)).states).toBe('verified uncovered');
});

it('RPT-001 joins the names that pytest-xdist and parameterized write', async () => {
  const source = 'def test_req_001(): run()\n@parameterized.expand(rows)\ndef test_req_002(x): run()\n';
  const report = junit(inPython('test_req_001@db'), inPython('test_req_002_0_empty'));
  expect((await join({ 'tests/test_a.py': source }, report)).states).toBe('verified verified');
});

it('RPT-002 skips the tests of a module that skipped itself', async () => {
  const files = { 'tests/test_a.py': 'np = pytest.importorskip("numpy")\ndef test_req_001(): run()\n' };
  expect((await join(files, junit(testcase('', 'tests.test_a', 'skipped')))).states).toBe('skipped uncovered');
});

it.each([
  ['status="untested"', 'skipped'],
  ['result="Failed"', 'failing'],
  ['status="run" result="completed"', 'verified'],
])('RPT-002 reads a case with %s as %s', async (attributes, state) => {
  expect((await join({}, junit(`<testcase name="REQ-001" ${attributes}/>`))).states).toBe(`${state} uncovered`);
});

it.each([
  ['failed', 'failing'],
  ['skipped', 'not-run'],
  ['passed', 'verified'],
])('RPT-002 counts a shared case that %s for a suite with tests of its own', async (outcome, state) => {
  const caller = { 'tests/a.test.js': "describe('REQ-001 memory', () => { it('opens', run); contract(); });" };
  const report = junit(shared('opens'), shared('stores', outcome));
  expect((await join({ ...CONTRACT, ...caller }, report)).states).toBe(`${state} uncovered`);
  expect((await join(caller, report)).states).toBe(`${state} uncovered`);
});

it('RPT-007 keeps apart the rows of a suite table that cite different IDs', async () => {
  const files = { 'a.test.js': "describe.each(rows)('%s', () => { it('works', run); });" };
  const report = junit(testcase('a.test.js', 'REQ-001 > works'), testcase('a.test.js', 'REQ-002 > works', 'failed'));
  expect((await join(files, report)).states).toBe('verified failing');
});

it.each([
  ['describe.skip', "it('opens', run); contract();"],
  ['describe.skipIf(x)', "it('opens', run); contract();"],
  ['describe.skipIf(x)', 'contract();'],
])('RPT-002 takes no filter from the shared cases of %s with %s', async (call, body) => {
  const caller = {
    'tests/a.test.js': `${call}('REQ-001 memory', () => { ${body} }); describe('disk', () => { contract(); });`,
  };
  const contract = { 'tests/contract.js': "export function contract() { it('REQ-002 stores', run); }" };
  const report = junit(
    ...(body.includes('opens') ? [shared('opens', 'skipped')] : []),
    shared('REQ-002 stores', 'skipped'),
    testcase('tests/a.test.js', 'disk > REQ-002 stores'),
  );
  expect((await join({ ...contract, ...caller }, report)).states).toBe('skipped verified');
  expect((await join(caller, report)).states).toBe('skipped verified');
});

it("RPT-002 lays a suite's own error on its cases in a language that is not parsed", async () => {
  const suite = (id, error) => `<testsuite name="${id}s"><testcase name="${id} adds"/>${error}</testsuite>`;
  const report = `<testsuites>${suite('REQ-001', '<error/>')}${suite('REQ-002', '')}</testsuites>`;
  expect((await join({}, report)).states).toBe('failing verified');
});
