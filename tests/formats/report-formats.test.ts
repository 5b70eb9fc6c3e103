import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { readReport } from '../../src/lib/formats/reports/read.ts';
import { registry } from '../../src/lib/registry.ts';
import { analyzeWithReports, junit, requirements, testcase } from '../features/results/support.ts';
import { findingsOf, statesOf } from '../support/project.ts';

/** A sample project, with the reports that its real runner wrote. */
function sample(name) {
  const cwd = join(import.meta.dirname, '../fixtures/report-formats', name);
  return Object.fromEntries(globSync('**', { cwd }).map((file) => [file, readFileSync(join(cwd, file), 'utf8')]));
}

const read = (...pieces) => readReport(pieces, registry.reportFormats, { markers: ['requirement'], failureText: true });
const casesOf = ({ cases }) =>
  [...cases].map(({ origin, name, outcome }) => `${[...origin.suites, name].join(' > ')}: ${outcome}`);

/** The states in order, then the rules of the findings about reports. */
async function judge(count, files, reports) {
  const analysis = await analyzeWithReports({ 'spec/requirements.md': requirements(count), ...files }, reports);
  const rules = analysis.diagnostics
    .map(({ rule }) => rule)
    .filter((rule) => /^(report-inc|failure-|result-)/.test(rule));
  return [...Object.values(statesOf(analysis)), ...rules].join(' ');
}

const CLASSES = {
  'CartTests.cs': `namespace Shop {
class CartTests { [Test] public void REQ_001_Adds() { Check(); } [Test] public void REQ_002_Totals() { Check(); } }
class TillTests { [Test] public void REQ_003_Opens() { Check(); } }
}`,
};
const METHODS = [
  ['Shop.CartTests', 'REQ_001_Adds'],
  ['Shop.CartTests', 'REQ_002_Totals'],
  ['Shop.TillTests', 'REQ_003_Opens'],
];

describe('TRX', () => {
  const info = (outcome, text) => `<RunInfo outcome="${outcome}"><Text>${text}</Text></RunInfo>`;
  const trx = ({
    first = 'Passed',
    name = 'REQ_001_Adds',
    rows = '',
    more = '',
    run = 'Completed',
    failed = 0,
    log = '',
  }) => `
<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>
<UnitTestResult testId="0" testName="${name}" outcome="${first}" duration="00:01:02.5">${rows}</UnitTestResult>
<UnitTestResult testId="1" testName="Shop.CartTests.REQ_002_Totals" outcome="Passed"/>
<UnitTestResult testId="2" testName="REQ_003_Opens" outcome="Passed"/>${more}
</Results><TestDefinitions>
${METHODS.map(([type, method], id) => `<UnitTest id="${id}"><TestMethod className="${type}, Shop, Version=1.0" name="${method}"/></UnitTest>`).join('')}
</TestDefinitions>
<ResultSummary outcome="${run}"><Counters failed="${failed}"/><RunInfos>${log}</RunInfos></ResultSummary></TestRun>`;
  const row = (outcome) =>
    `<InnerResults><UnitTestResult testId="0" testName="REQ_001_Adds (1)" outcome="${outcome}"/></InnerResults>`;
  const failing = { first: 'Failed', run: 'Failed', failed: 1 };
  const WITHHELD = 'not-run not-run not-run failure-unexplained';

  it.each([
    [{}, 'verified verified verified'],
    [{ name: 'A name made at run time' }, 'verified verified verified'],
    ...['Inconclusive', 'NotExecuted', 'Pending', 'Warning', 'PassedButRunAborted', ''].map((first) => [
      { first },
      'not-run verified verified',
    ]),
    ...['Failed', 'Error', 'Timeout', 'Aborted'].map((first) => [{ first }, 'failing verified verified']),
    [{ rows: row('Inconclusive') }, 'not-run verified verified'],
    [{ ...failing, rows: row('Passed') }, 'failing verified verified'],
    [{ ...failing, log: info('Error', '[xUnit.net 00:00:00.39] Adds [FAIL]') }, 'failing verified verified'],
    [{ log: info('Warning', 'No test is available in Other.dll') }, 'verified verified verified'],
    [
      {
        ...failing,
        log: info('Error', "Exit code indicates failure: '2'. See https://aka.ms/testingplatform/exitcodes"),
      },
      'failing verified verified',
    ],
    [{ failed: 1 }, WITHHELD],
    [{ run: 'Aborted' }, WITHHELD],
    [
      { ...failing, log: info('Error', 'The active test run was aborted.') },
      'failing not-run not-run failure-unexplained',
    ],
    [
      { run: 'Failed', log: info('Error', 'TearDown failed for test fixture Shop.CartTests') + info('Error', 'Why') },
      'failing failing verified',
    ],
    [{ log: info('Warning', 'TearDown failed for test fixture Shop') }, 'failing failing failing'],
    [{ log: info('Warning', 'TearDown failed for test fixture Shop.dll') }, WITHHELD],
    [
      { more: '<UnitTestResult testName="[Test Class Cleanup Failure (REQ_003_Opens)]" outcome="Failed"/>' },
      'verified verified failing',
    ],
  ])('RES-001 judges a run with %j', async (run, expected) => {
    expect(await judge(3, { ...CLASSES, 'reports/a.trx': trx(run) })).toBe(expected);
  });

  it('RES-001 keeps times, categories and marked properties', async () => {
    const labels = `<TestCategory><TestCategoryItem TestCategory="REQ-001"/></TestCategory>
<Properties><Property><Key>Requirement</Key><Value>REQ-002</Value></Property></Properties>`;
    const [first, second] = (await read(trx({}).replace('<UnitTest id="0">', `$&${labels}`))).cases;
    expect(first).toMatchObject({ seconds: 62.5, labels: [{ text: 'REQ-001' }, { form: 'marker', text: 'REQ-002' }] });
    expect(second.labels).toBeUndefined();
  });

  it('RES-001 keeps only the failures of a report that is cut short', async () => {
    const cut = trx(failing).replace(/<ResultSummary.*/, '');
    expect(await judge(3, { ...CLASSES, 'reports/a.trx': cut })).toBe('failing not-run not-run report-incomplete');
  });
});

describe('NUnit XML', () => {
  const nunit = ({ first = 'Passed', cart = 'result="Passed"', failed = 0, more = '' }) => {
    const [adds, totals, opens] = METHODS.map(
      ([type, name], index) => `<test-case name="${name}" classname="${type}" result="${index ? 'Passed' : first}"/>`,
    );
    return `<test-run failed="${failed}"><test-suite type="TestFixture" name="CartTests" ${cart}>${adds}${totals}</test-suite>
<test-suite type="TestFixture" name="TillTests" result="Passed">${opens}</test-suite>${more}</test-run>`;
  };

  it('RES-001 reads what NUnit 2.6 wrote', async () => {
    expect(await judge(6, sample('nunit'))).toBe('verified failing not-run verified skipped failing');
  });

  it.each([
    [{}, 'verified verified verified'],
    ...['Inconclusive', 'Warning', 'Skipped'].map((first) => [{ first }, 'not-run verified verified']),
    [{ first: 'Failed', cart: 'result="Failed" site="Child" failed="1"', failed: 1 }, 'failing verified verified'],
    [{ first: 'Failed', cart: 'result="Failed" site="TearDown"', failed: 1 }, 'failing failing verified'],
    [{ cart: 'result="Failed" site="TearDown"' }, 'failing failing verified'],
    [{ cart: 'failed="1"', failed: 1 }, 'not-run not-run verified failure-unexplained'],
    [{ failed: 1 }, 'not-run not-run not-run failure-unexplained'],
    [
      { more: '<test-suite type="Assembly" result="Failed" label="Invalid"/>' },
      'not-run not-run not-run failure-unexplained',
    ],
  ])('RES-001 judges a run of NUnit 3 with %j', async (run, expected) => {
    expect(await judge(3, { ...CLASSES, 'reports/a.xml': nunit(run) })).toBe(expected);
  });

  it("RES-001 gives a class's categories to its own tests", async () => {
    const category = '<properties><property name="Category" value="REQ-009"/></properties>';
    const { cases } = await read(nunit({}).replace('<test-case', `${category}$&`));
    expect([...cases].map(({ labels }) => labels?.[0].text)).toEqual(['REQ-009', 'REQ-009', undefined]);
  });
});

describe('TAP', () => {
  it('RES-002 reads what node:test wrote', async () => {
    expect(await judge(8, sample('tap'))).toBe('verified failing skipped skipped failing verified verified skipped');
  });

  it.each([
    ['1..2\nok 2 b\nok 1 - a \\# SKIP \\\\', ['b: passed', 'a # SKIP \\: passed']],
    ['> shop test\n\nTAP version 14\nok\nnot ok\nokay\n1..2', [': passed', ': failed']],
    ['1..3\nok 1 a # Skipped: no\nnot ok 2 b #todo\nok 3 c # TODO', ['a: skipped', 'b: skipped', 'c: skipped']],
    ['1..1\nok 1 see a.html#skip', ['see a.html#skip: passed']],
    ['1..0 # SKIP no database', [': skipped']],
    ['1..1\nok 1 a\n1..1\nnot ok 1 b\nok 1 c\n1..1', ['a: passed', 'b: failed', 'c: passed']],
    ['1..1\nnot ok 1 a\n  ---\n  got: |\n    ok 2\n    ...\n    Bail out!\n  ...', ['a: failed']],
    ['1..1\n# Subtest: a\n    ok 1 b\n    1..1\nok 1 a', ['a > b: passed', 'a: passed']],
    ['1..1\n    ok 1 b # SKIP\n    1..1\nok 1 a', ['a > b: skipped']],
    ['1..1\n    not ok 1 b\n    1..1\nnot ok 1 a # TODO', ['a > b: skipped']],
    ['1..1\n    1..0\nok 1 a', ['a: skipped']],
    [
      '1..1\nnot ok 1 - a # time=2ms {\n    1..2\n    ok 1 - b {\n    not ok 2 - c\n}',
      ['a > b {: passed', 'a > c: failed'],
    ],
  ])('RES-002 reads %j', async (text, expected) => {
    const content = await read(text);
    expect([content.error, content.cases.hidden, casesOf(content)]).toEqual([undefined, [], expected]);
  });

  it.each([
    ['ok 1 REQ-001', 'not-run uncovered report-incomplete'],
    ['1..2\nok 1 REQ-001', 'not-run uncovered report-incomplete'],
    ['1..1\nok 1 REQ-001\nok 2 b', 'not-run uncovered report-incomplete'],
    ['1..2\nok 1 REQ-001\nok 3 b', 'not-run uncovered report-incomplete'],
    ['1..2\nok 1 REQ-001\nnot ok 2 REQ-002\nBail out! No database', 'not-run failing report-incomplete'],
    ['1..2\nok 1 REQ-001\n    not ok 1 REQ-002', 'not-run failing report-incomplete'],
    ['1..1\n    1..2\n    ok 1 REQ-001\nok 1 a', 'not-run uncovered failure-unexplained'],
    ['1..1\n    ok 1 REQ-001\n    1..1\nnot ok 1 a', 'failing uncovered'],
    ['1..2\nok 1 REQ-001\nnot ok 2 - tests/a.test.js', 'failing uncovered'],
    ['1..1\nok 1 - tests/a.test.js > REQ-001 # time=1.5ms', 'verified uncovered'],
  ])('RES-002 judges %j', async (text, expected) => {
    expect(await judge(2, { 'tests/a.test.js': "it('REQ-001', () => run());", 'reports/a.tap': text })).toBe(expected);
  });
});

describe("Cucumber's messages", () => {
  const files = sample('cucumber');
  const messages = files['reports/messages.ndjson'];
  const judgeWith = (text) => judge(9, { ...files, 'reports/messages.ndjson': text }, ['reports/*.ndjson']);
  const ending = (line) => messages.replace(/^\{"testRunFinished".*/m, line);

  it('RES-003 RES-005 proves nothing by an undefined, pending or empty scenario', async () => {
    expect(await judgeWith(messages)).toBe(
      'failing failing verified failing verified not-run not-run skipped verified',
    );
  });

  it('RES-003 cites by tags where the feature files are not at hand', async () => {
    const states = await judge(9, { 'reports/messages.ndjson': messages });
    expect(states).toBe('failing failing verified failing verified skipped skipped skipped verified');
  });

  it('RES-003 fails every scenario when a hook of the whole run fails', async () => {
    const hook = '{"testRunHookFinished":{"result":{"status":"FAILED"}}}\n$&';
    expect(await judgeWith(ending(hook))).not.toMatch(/verified|not-run/);
  });

  it.each([
    ['', 'report-incomplete'],
    ['{"testRunFinished":{"success":false,"exception":{"type":"Error"}}}', 'failure-unexplained'],
    ['{"testCase":{"id":"a","pickleId":"b"}}\n$&', 'report-incomplete'],
    ['{"testStepFinished":7}\n$&', 'report-incomplete'],
  ])('RES-003 verifies nothing when the run ends in %j', async (line, rule) => {
    const judged = await judgeWith(ending(line));
    expect([judged.includes('verified'), judged.endsWith(rule)]).toEqual([false, true]);
  });

  it('RES-003 takes the last attempt, and calls a pass on retry flaky', async () => {
    const attempt = /^\{"testCaseStarted"[\s\S]*?^\{"testCaseFinished".*\n/m;
    const retried = messages.replace(
      attempt,
      (lines) =>
        lines.replace('PASSED', 'FAILED').replace('"willBeRetried":false', '"willBeRetried":true') +
        lines.replace('"attempt":0', '"attempt":1'),
    );
    const { cases } = await read(retried);
    expect([cases.length, cases.at(0)]).toMatchObject([10, { outcome: 'passed', flaky: true }]);
  });

  it("RES-003 does not take coverage.py's JSON for messages", async () => {
    expect((await read('{"meta": {"version": "7"}, "files": {}}')).format).toBeUndefined();
  });
});

describe('scenarios in JUnit XML', () => {
  it('RES-005 joins what cucumber-js wrote', async () => {
    const states = await judge(9, sample('cucumber'), ['reports/junit.xml']);
    expect(states).toBe('failing failing verified failing verified failing failing skipped verified');
  });

  it('RES-005 joins what behave wrote', async () => {
    const states = await judge(9, sample('behave'));
    expect(states).toBe('failing uncovered verified failing verified failing not-run skipped verified');
  });

  const CART = `@REQ-001
Feature: My cart
  Scenario: My cart
    * a step
  Scenario Outline: Adds an item
    * a step
    Examples: Small
      | count |
      | 1     |
      | 2     |
`;
  it.each([
    ['My cart', ['Adds an item - Small - #1.1', 'Adds an item - Small - #1.2'], 'verified'],
    ['My cart', ['Adds an item - Small - #1.1'], 'not-run'],
    ['My cart', ['Adds an item - Small - #1.1', 'Adds an item - Small - #1.1'], 'not-run'],
    ['My cart', [1, 2].map((row) => `My cart - Adds an item - Small - Example #1.${row}`), 'verified'],
    ['My cart', [1, 2].map((row) => `Adds an item (outline example : | ${row} |)`), 'verified'],
    ['My cart', ['Adds an item'], 'not-run result-ambiguous'],
    ['Shop.Features.MyCartFeature', ['AddsAnItem(1,null)', 'AddsAnItem(2,null)'], 'verified'],
    ['other.My cart', ['Adds an item -- @1.1 Small', 'Adds an item -- @1.2 Small'], 'not-run'],
  ])('RES-005 judges the class %s with the rows %j', async (classname, rows, expected) => {
    const report = junit(...['My cart', ...rows].map((name) => testcase(classname, name)));
    expect(await judge(1, { 'features/cart.feature': CART, 'reports/a.xml': report })).toBe(expected);
  });

  it('RES-005 joins what pytest-bdd wrote', async () => {
    expect(await judge(4, sample('pytest-bdd'))).toBe('verified failing verified failing');
  });

  it('RES-005 gives a scenario no result of a Python test with its name', async () => {
    const files = {
      'features/cart.feature': 'Feature: Cart\n  @REQ-001\n  Scenario: Adds\n    * a step\n',
      'tests/test_cart.py': 'def test_adds():\n    assert add()\n',
      'reports/a.xml': junit(testcase('tests.test_cart', 'test_adds')),
    };
    expect(await judge(1, files)).toBe('not-run');
  });
});

it('RES-004 counts the lines that JaCoCo counts', async () => {
  const analysis = await analyzeWithReports(sample('jacoco'), ['reports/jacoco.xml']);
  expect(analysis.run.lineCoverage.byFolder).toEqual({ 'src/main/java/shop': { covered: 2, counted: 4 } });
  expect(findingsOf(analysis, 'report-incomplete', 'coverage-unmatched')).toEqual([]);
  expect((await read('<report><issue line="1"/></report>')).format).toBeUndefined();
});

describe.each([
  ['nunit', 'TestResult.xml'],
  ['tap', 'node.tap'],
  ['cucumber', 'messages.ndjson'],
  ['jacoco', 'jacoco.xml'],
])('a real report in %s', (name, file) => {
  const text = sample(name)
    [`reports/${file}`].replace(/(^# .*\n)+$(?!\n)/m, '')
    .trimEnd();

  it('RPT-005 is never whole when it is cut anywhere', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length - 1), async (end) => {
        const { error, format } = await read(text.slice(0, end));
        expect(error !== undefined || format === undefined).toBe(true);
      }),
    );
  });

  it('RPT-001 is read the same in any pieces, and as Windows saves it', async () => {
    const whole = await read(text);
    const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 300, max: saved.length }), async (at) => {
        const content = await read(saved.slice(0, at), saved.slice(at));
        expect([content.error, casesOf(content), content.lines]).toEqual([undefined, casesOf(whole), whole.lines]);
      }),
      { numRuns: 20 },
    );
  });
});
