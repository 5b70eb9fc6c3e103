import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { tracebook } from '../../support/disk.ts';
import { findingsOf, statesOf, writeProject } from '../../support/project.ts';
import { analyzeWithReports, junit, requirements, suite, testcase } from './support.ts';

/** The states of REQ-001 and REQ-002, then the rule of each error about a report. */
async function judge(files, ...reports) {
  const written = Object.fromEntries(reports.map((text, index) => [`reports/${index}`, text]));
  const analysis = await analyzeWithReports({ 'spec/requirements.md': requirements(2), ...files, ...written });
  const errors = analysis.diagnostics.filter(({ severity, file }) => severity === 'error' && /^reports/.test(file));
  return [...Object.values(statesOf(analysis)), ...errors.map(({ rule }) => rule)].join(' ');
}

const SCRIPTS = {
  'a.test.js': "describe('cart', () => { describe('db', () => { it('REQ-001 a', run); it('c', run); }); });",
  'b.test.js': "it('REQ-002 b', run);",
};
const JAVA = {
  'src/test/java/ATest.java': 'class ATest { @Test void req001() { run(); } @Test void c() { run(); } }',
  'src/test/java/BTest.java': 'class BTest { @Test void req002() { run(); } }',
};
const PYTHON = {
  'tests/test_a.py': 'def test_req_001(): run()\ndef test_c(): run()\n',
  'tests/test_b.py': 'def test_req_002(): run()\n',
};
const GO = {
  'go.mod': 'module m\n',
  'a/a_test.go': 'package a\nfunc TestReq001(t *testing.T) { run() }\nfunc TestC(t *testing.T) { run() }\n',
  'b/b_test.go': 'package b\nfunc TestReq002(t *testing.T) { run() }\n',
};

const a = testcase('a.test.js', 'cart > db > REQ-001 a');
const b = testcase('b.test.js', 'REQ-002 b');
const jest = (name, outcome) => testcase(name, name, outcome);
const JEST_HOOK = jest(' Test execution failure: could be caused by test hooks like &apos;afterAll&apos;.', 'failed');
const MOCHA_HOOK = '&quot;after all&quot; hook for &quot;c&quot;';
const nodeTotals = (fail) => `<!-- fail ${fail} -->\n<!-- cancelled 0 -->`;
const node = (...content) => `<testsuites>${content.join('\n')}</testsuites>`;
const nodeSuite = (...cases) => suite('name="cart"', suite('name="db"', testcase('test', 'REQ-001 a'), ...cases));
const nodeB = testcase('test', 'REQ-002 b');
const events = (...all) => all.map((event) => `${JSON.stringify(event)}\n`).join('');

it.each([
  ['Jest', junit(suite('', jest('cart db REQ-001 a'), JEST_HOOK), suite('', jest(' REQ-002 b')))],
  ['Vitest, in a nested suite', junit(a, testcase('a.test.js', 'db', 'failed'), b)],
  [
    'Vitest, beside a failed test',
    junit(a, testcase('a.test.js', 'cart > db > c', 'failed'), testcase('a.test.js', 'a.test.js', 'failed'), b),
  ],
  ['Mocha', junit(testcase('cart db', 'REQ-001 a'), testcase('cart db', MOCHA_HOOK, 'failed'), b)],
  [
    'Node 20',
    node(nodeSuite(), '<testcase name="/ci/a.test.js" classname="test" failure="x"><failure/></testcase>', nodeB),
  ],
  ['an outer suite', junit(suite('', suite('', a), '<error/>'), suite('', b))],
])('RPT-011 a failed hook fails its scope and no more: %s', async (_, report) => {
  expect(await judge(SCRIPTS, report)).toBe('failing verified');
});

it("RPT-011 Mocha's root hook fails every file", async () => {
  const hook = `<testcase classname="" name="${MOCHA_HOOK}" file="undefined"><failure/></testcase>`;
  expect(await judge(SCRIPTS, junit(a, b, hook))).toBe('failing failing');
  const root = suite('name="Root Suite"', testcase(MOCHA_HOOK, MOCHA_HOOK, 'failed'));
  expect(await judge(SCRIPTS, junit(root, suite('', a, b)))).toBe('failing failing');
});

it.each([
  ['@pytest.fixture', 'verified verified'],
  ['@pytest.fixture(autouse=True, scope="function")', 'verified verified'],
  ['def teardown_method(self):', 'verified verified'],
  ['@pytest.fixture(scope=from_options)', 'not-run not-run failure-unexplained'],
  ['test_a.py:6: in db', 'not-run not-run failure-unexplained'],
  ['test_a.py:6: in teardown_module', 'failing verified'],
  ['@pytest.fixture(scope="module")', 'failing verified'],
  ['def teardown_module():', 'failing verified'],
  ["@pytest.fixture(autouse=True, scope='session')", 'failing failing'],
])('RPT-011 the failed teardown of %s, which pytest charges to one test, fails its scope', async (source, states) => {
  const last = testcase('tests.test_a', 'test_c', `<error message="failed on teardown with x">${source}</error>`);
  const report = junit(testcase('tests.test_b', 'test_req_002'), testcase('tests.test_a', 'test_req_001'), last);
  expect(await judge(PYTHON, report)).toBe(states);
});

it('RPT-011 a teardown of unknown scope withholds no scope that the next test is still in', async () => {
  const broken = testcase('tests.test_a', 'test_c', '<error message="failed on teardown with x">def close():</error>');
  const [first, second] = [testcase('tests.test_a', 'test_req_001'), testcase('tests.test_b', 'test_req_002')];
  expect(await judge(PYTHON, junit(broken, first, second))).toBe('verified verified');
  expect(await judge(PYTHON, junit(first, broken, second))).toBe('not-run verified failure-unexplained');
});

const TRACED = { ...SCRIPTS, 'a.test.js': "test.afterAll(close);\ntest('REQ-001 a', run);\ntest('c', run);\n" };
const thrownAt = (...lines) =>
  `\n\n    Error: x\n        at f (/ci/shop.js:3:1)\n${lines.map((line) => `        at /ci/a.test.js:${line}:9\n`).join('')}`;
const PLAYWRIGHT = '  a.test.js:3:1 › c ───';

it.each([
  ["Playwright, the test's own", PLAYWRIGHT + thrownAt(3), 'verified verified'],
  ['Playwright, through a helper', PLAYWRIGHT + thrownAt(1, 3), 'verified verified'],
  ['Playwright, a timeout', `${PLAYWRIGHT}\n\n    Test timeout of 30000ms exceeded.`, 'verified verified'],
  ['Playwright, afterAll', PLAYWRIGHT + thrownAt(1), 'not-run verified failure-unexplained'],
  ['Playwright, an imported hook', PLAYWRIGHT + thrownAt(), 'not-run verified failure-unexplained'],
  ['Playwright, both', PLAYWRIGHT + thrownAt(3) + thrownAt(1), 'not-run verified failure-unexplained'],
  [
    'Playwright, a slow hook',
    `${PLAYWRIGHT}\n\n    "afterAll" hook timeout of 30000ms exceeded.`,
    'not-run verified failure-unexplained',
  ],
  ["Mocha, another test's late assertion", thrownAt(2), 'not-run verified failure-unexplained'],
  ['Mocha, a callback of its own', thrownAt(1), 'verified verified'],
])('RPT-011 tells from its trace whose error a test is charged with: %s', async (_, trace, states) => {
  const cases = [testcase('a.test.js', 'REQ-001 a'), testcase('a.test.js', 'c', `<failure>${trace}</failure>`)];
  expect(await judge(TRACED, junit(...cases, b))).toBe(states);
});

it.each([
  ['panic: leak\n', 'failing not-run'],
  ['exit status 1\n', 'verified not-run'],
])('RPT-011 judges a Go package that prints %j after a failed test', async (Output, states) => {
  const ran = [
    { Action: 'pass', Test: 'TestReq001' },
    { Action: 'fail', Test: 'TestC' },
    { Action: 'output', Output: 'FAIL\n' },
    { Action: 'output', Output },
    { Action: 'fail' },
  ];
  expect(await judge(GO, events(...ran.map((event) => ({ ...event, Package: 'm/a' }))))).toBe(states);
});

it('RPT-011 warns of a failed test that is linked to nothing, and of no other', async () => {
  const cases = [a, testcase('a.test.js', 'cart > db > c', 'failed'), testcase('b.test.js', 'REQ-002 b', 'failed')];
  const files = { 'spec/requirements.md': requirements(2), ...SCRIPTS, 'reports/a.xml': junit(...cases) };
  expect(findingsOf(await analyzeWithReports(files), 'test-failing')).toEqual([
    'a.test.js:1 warning test-failing a.test.js::cart::db::c',
  ]);
});

it('RPT-011 totals that count a failure in a report with no case withhold every report', async () => {
  const reports = { 'reports/TEST-a.xml': junit(a, b), 'reports/TEST-b.xml': suite('errors="1"') };
  expect(await judge({ ...SCRIPTS, ...reports })).toBe('not-run not-run failure-unexplained');
});

it.each([
  ['<skipped type="pytest.xfail"/>', true],
  ['<skipped type="todo"/><failure/>', true],
  ['<skipped/>', undefined],
])('RPT-002 remembers whether %s is an expected failure, though another job passes', async (inside, expected) => {
  const job = (outcome) => junit(testcase('tests.test_a', 'test_req_001', outcome));
  const files = { 'spec/requirements.md': requirements(2), ...PYTHON, 'reports/1': job(inside), 'reports/2': job() };
  const {
    requirements: [first],
  } = await analyzeWithReports(files);
  expect(first.tests[0].test.hasExpectedFailure).toBe(expected);
});

it('RPT-011 a failed hook fails the own tests of a suite that also calls a shared one', async () => {
  const files = { 'a.test.js': "describe('disk', () => { it('REQ-001 a', run); contract(); });" };
  const report = junit(testcase('a.test.js', 'disk > REQ-001 a'), testcase('a.test.js', 'disk', 'failed'));
  expect(await judge(files, report)).toBe('failing uncovered');
});

it('RPT-011 a failed hook fails the rows and cases that only the report names', async () => {
  const rows = [testcase('a.test.js', 'REQ-001 row'), testcase('a.test.js', 'a.test.js', 'failed')];
  expect(await judge({ 'a.test.js': "it.each(rows)('%s row', run);" }, junit(...rows))).toBe('failing uncovered');
  const kotlin = [testcase('A', 'REQ-001 a'), testcase('A', 'executionError', 'failed'), testcase('B', 'REQ-002 b')];
  expect(await judge({}, junit(...kotlin))).toBe('failing verified');
});

it('RPT-011 totals that no case explains withhold their suite, though another report passes it', async () => {
  const report = `<testsuites errors="2">${suite('errors="2"', a)}${suite('', b)}</testsuites>`;
  expect(await judge(SCRIPTS, report, junit(a, b))).toBe('not-run verified failure-unexplained');
});

it('RPT-011 says where the totals are, and why the requirement is not verified', async () => {
  const files = {
    'spec/requirements.md': requirements(1),
    ...SCRIPTS,
    'reports/a.xml': node(nodeSuite(), nodeTotals(1)),
  };
  const analysis = await analyzeWithReports(files);
  expect(findingsOf(analysis, 'failure-unexplained')).toEqual([
    'reports/a.xml:2 error failure-unexplained reports/a.xml',
  ]);
  expect(analysis.requirements[0].tests[0].test.doubt).toBe('unexplained');
});

it.each([
  ['a marked retry', suite('failures="1"', a, b, testcase('x', 'y', '<flakyFailure/>'))],
  ['each failed assertion', suite('failures="2"', a, b, testcase('x', 'y', '<failure/><failure/>'))],
  ['a failed todo', suite('failures="1"', a, b, testcase('x', 'y', '<skipped type="todo"/><failure/>'))],
  ['the parents of a failed subtest', node(nodeSuite(testcase('test', 'c', 'failed')), nodeB, nodeTotals(3))],
  [
    'a failure as an error too',
    suite('name="Chrome_puppeteer_/x" failures="1" errors="1"', a, b, testcase('x', 'y', 'failed')),
  ],
  ["gotestsum's warnings", `<testsuites errors="2">${suite('', '<property name="go.version"/>', a, b)}</testsuites>`],
])('RPT-011 raises no alarm over totals that count %s', async (_, report) => {
  expect(await judge(SCRIPTS, report)).toBe('verified verified');
});

it('RPT-003 does not take the parameters of a JUnit class for retries', async () => {
  const report = junit(testcase('ATest', 'req001()', 'failed'), testcase('ATest', 'req001()'));
  expect(await judge(JAVA, report)).toBe('failing not-run');
});

it('RPT-007 gives the attributes of a Go test to its subtests', async () => {
  const source = 'package m\nfunc TestA(t *testing.T) { t.Run("row", func(t *testing.T) { run() }) }\n';
  const report = (Action) =>
    events(
      ...[
        { Action: 'run', Test: 'TestA' },
        { Action: 'attr', Test: 'TestA', Key: 'requirement', Value: 'REQ-001' },
        { Action, Test: 'TestA/row' },
        { Action, Test: 'TestA' },
        { Action },
      ].map((event) => ({ ...event, Package: 'm' })),
    );
  const files = { 'go.mod': 'module m\n', 'a_test.go': source };
  expect(await judge(files, report('pass'))).toBe('verified uncovered');
  expect(await judge(files, report('fail'))).toBe('failing uncovered');
});

it.each([
  ['windows.log', `> shop@1.0.0 test\n\n${junit(a)}`, 'report-incomplete'],
  ['windows.xml', 'Killed\n', 'report-incomplete'],
  ['windows.xml', '<!DOCTYPE html><html>Not found</html>', 'report-incomplete'],
  ['windows.xml', '<assemblies><assembly failed="1"/></assemblies>', 'report-incomplete'],
  ['windows.txt', '[vitest]\nnot ok 1 - a\n', 'report-incomplete'],
  ['go.txt', '=== RUN   TestA\n--- FAIL: TestA (0.00s)\n', 'report-incomplete'],
  ['jest.json', '{"numFailedTests":1,"testResults":[]}', 'report-incomplete'],
  ['coverage-final.json', '{"src/tests.js":{"s":{}}}', 'report-unknown'],
  ['index.html', '<!DOCTYPE html><html>Coverage</html>', 'report-unknown'],
])('RPT-005 tells whether an unread %s may hold results (%#)', async (name, text, rule) => {
  const files = { 'spec/requirements.md': requirements(2), ...SCRIPTS, 'reports/a.xml': junit(a, b) };
  const analysis = await analyzeWithReports({ ...files, [`reports/${name}`]: text });
  expect(analysis.diagnostics.map((each) => each.rule).filter((each) => each.startsWith('report-'))).toEqual([rule]);
  expect(statesOf(analysis)['REQ-001']).toBe(rule === 'report-unknown' ? 'verified' : 'not-run');
});

const teardown = (traceback) => `<error message="failed on teardown with x">${traceback}</error>`;

/**
 * Each runner's cases as `[class, name]`: REQ-001's test, REQ-002's in another file, the tests beside the first that
 * cite nothing, and the failures that could concern the first. `charged` is how it writes a shared hook's failure into
 * the last test of the scope.
 */
const RUNNERS = [
  {
    files: SCRIPTS,
    linked: [
      ['a.test.js', 'cart > db > REQ-001 a'],
      ['b.test.js', 'REQ-002 b'],
    ],
    unlinked: [
      ['a.test.js', 'cart > db > c'],
      ['untraced.test.js', 'd'],
    ],
    failures: ['a.test.js', 'cart', 'db', 'cart > db > unknown', '']
      .map((name) => ['a.test.js', name])
      .concat([['', 'Uncaught error outside test suite']]),
    charged: [`<error>${PLAYWRIGHT}${thrownAt(9)}</error>`],
  },
  {
    files: JAVA,
    linked: [
      ['ATest', 'req001()'],
      ['BTest', 'req002()'],
    ],
    unlinked: [
      ['ATest', 'c()'],
      ['UntracedTest', 'd()'],
    ],
    failures: ['', 'executionError', 'ATest', 'closeDatabase']
      .map((name) => ['ATest', name])
      .concat([['Gradle Test Executor 1', 'failed to execute tests']]),
  },
  {
    files: PYTHON,
    linked: [
      ['tests.test_a', 'test_req_001'],
      ['tests.test_b', 'test_req_002'],
    ],
    unlinked: [
      ['tests.test_a', 'test_c'],
      ['tests.test_a', 'test_generated'],
    ],
    failures: [
      ['', 'tests.test_a'],
      ['', 'tests'],
      ['tests.test_a', 'tearDownModule'],
      ['pytest', 'internal'],
    ],
    charged: [teardown(''), teardown('@pytest.fixture(scope="module")')],
  },
  {
    files: GO,
    linked: [
      ['m/a', 'TestReq001'],
      ['m/b', 'TestReq002'],
    ],
    unlinked: [
      ['m/a', 'TestC'],
      ['m/a', 'ExampleSum'],
    ],
    failures: [
      ['m/a', 'TestMain'],
      ['m/a', 'TestReq001/row'],
    ],
  },
];

const failedIn = (cases) => cases.filter(({ status }) => status === 'failed').length;
const xmlOf = (cases) => cases.map(({ id, status }) => testcase(...id, status));

/** Each writes the cases, with `hidden` failures that no case shows. */
const WRITERS = {
  suiteTotals: (cases, hidden) => suite(`failures="${failedIn(cases)}" errors="${hidden}"`, ...xmlOf(cases)),
  rootTotals: (cases, hidden) =>
    `<testsuites failures="${failedIn(cases) + hidden}">${suite('', ...xmlOf(cases))}</testsuites>`,
  suiteError: (cases, hidden) => junit(...xmlOf(cases), '<error/>'.repeat(hidden)),
  rootError: (cases, hidden) => node(suite('name="run"', ...xmlOf(cases)), '<error/>'.repeat(hidden)),
  trailer: (cases, hidden) => node(...xmlOf(cases), nodeTotals(failedIn(cases) + hidden)),
  ctrf(cases, hidden) {
    const tests = cases.map(({ id: [place, name], status }) => ({ name, status, suite: place ? [place] : [] }));
    return JSON.stringify({ results: { summary: { failed: failedIn(cases) + hidden }, tests } });
  },
  go(cases, hidden) {
    const packageOf = (Package) => {
      const own = cases.filter(({ id }) => id[0] === Package);
      const tests = own.map(({ id, status }) => ({ Package, Test: id[1], Action: status.slice(0, 4) }));
      return events(...tests, { Package, Action: failedIn(own) > 0 ? 'fail' : 'pass' });
    };
    return `${packageOf('m/a')}${packageOf('m/b')}${'FAIL\tm/a [build failed]\n'.repeat(hidden)}`;
  },
};

const RUNS = fc.constantFrom(...RUNNERS).chain(({ files, linked, unlinked, failures }) =>
  fc.record({
    unlinked: fc.constantFrom(...unlinked),
    files: fc.constant(files),
    write: fc.constantFrom(...Object.keys(WRITERS).filter((name) => name !== 'go' || files === GO)),
    cases: fc
      .shuffledSubarray(unlinked)
      .map((failed) => [
        ...linked.map((id) => ({ id, status: 'passed' })),
        ...failed.map((id) => ({ id, status: 'failed' })),
      ]),
    // Go lists a retry under the same name, so there a failure before a pass is one.
    added: fc.constantFrom('hidden', ...failures, ...(files === GO ? [] : [linked[0]])),
    at: fc.nat(4),
    hasOtherJob: fc.boolean(),
  }),
);

it('RPT-011 a failure added anywhere in any format is never lost, unless it is one unlinked test', async () => {
  await fc.assert(
    fc.asyncProperty(RUNS, async ({ files, write, cases, added, at, hasOtherJob }) => {
      const clean = WRITERS[write](cases, 0);
      expect(await judge(files, clean)).toBe('verified verified');
      const more = added === 'hidden' ? cases : cases.toSpliced(at, 0, { id: added, status: 'failed' });
      const broken = WRITERS[write](more, added === 'hidden' ? 1 : 0);
      expect(await judge(files, broken, ...(hasOtherJob ? [clean] : []))).toMatch(
        /^failing|^not-run .* failure-unexplained/,
      );
    }),
    { seed: 13, numRuns: 150 },
  );
}, 60_000);

it('RPT-011 a hook that is charged to an unlinked test is never lost, wherever its file ran', async () => {
  for (const { files, linked, unlinked, charged = [] } of RUNNERS) {
    const [first, other] = linked.map((id) => testcase(...id));
    for (const last of charged.map((inside) => testcase(...unlinked[0], inside))) {
      for (const report of [junit(first, last, other), junit(other, first, last)])
        expect(await judge(files, report, junit(first, other))).toMatch(/^failing|^not-run .* failure-unexplained/);
    }
  }
});

it('RPT-011 a stamped run that failed never passes the check, and an unlinked test changes no state', async () => {
  await fc.assert(
    fc.asyncProperty(RUNS, fc.integer({ min: 1, max: 125 }), async (drawn, exitCode) => {
      const { files, write, cases, unlinked } = drawn;
      const report = WRITERS[write]([...cases, { id: unlinked, status: 'failed' }], 0);
      const root = writeProject({ 'spec/requirements.md': requirements(2), ...files });
      const script = `fs.writeFileSync('report', ${JSON.stringify(report)}); process.exitCode = ${exitCode}`;
      await tracebook(root, 'run', '--reports', 'report', '--', process.execPath, '-e', script);
      const analysis = await analyze({ root, reports: ['report'] });
      expect(statesOf(analysis)).toEqual({ 'REQ-001': 'verified', 'REQ-002': 'verified' });
      expect([analysis.ok, findingsOf(analysis, 'run-failed')]).toEqual([false, ['report:1 error run-failed report']]);
    }),
    { seed: 13, numRuns: 16 },
  );
}, 60_000);
