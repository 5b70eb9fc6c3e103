import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { findingsOf, PACKAGE_ROOT, statesOf, writeProject } from '../../support/project.ts';
import { renewReports, requirements, resultsOf } from './support.ts';

const FIXTURES = join(PACKAGE_ROOT, 'tests/fixtures/runners');

/** With `everything`, the broken and edge tests are traced too, as REQ-DEMO-009 to 012. */
function analyzeRunner(runner, report, everything = false) {
  const root = writeProject();
  cpSync(join(FIXTURES, runner), root, { recursive: true });
  cpSync(join(FIXTURES, 'requirements.md'), join(root, 'requirements.md'));
  if (everything) {
    for (const n of ['009', '010', '011', '012'])
      appendFileSync(join(root, 'requirements.md'), `- **REQ-DEMO-${n}:** x\n`);
    writeFileSync(join(root, 'tracebook.yaml'), 'requirements: requirements.md\ntests: "**/*.{py,js,go}"\n');
  }
  renewReports(root);
  return analyze({ root, reports: [`reports/${report}`] });
}

const USUAL = 'verified failing skipped failing verified verified skipped verified';
const NO_RETRY = 'verified failing skipped failing verified failing skipped verified';

it.each([
  ['pytest', 'junit.xml', USUAL],
  ['pytest', 'junit-xunit1.xml', USUAL],
  ['pytest', 'junit-properties.xml', USUAL],
  ['vitest', 'junit.xml', USUAL],
  ['jest', 'junit.xml', USUAL],
  ['jest', 'junit-file-attribute.xml', USUAL],
  ['jest', 'ctrf.json', USUAL],
  ['playwright', 'junit.xml', USUAL],
  ['playwright', 'junit-retries.xml', USUAL],
  ['playwright', 'ctrf.json', USUAL],
  ['mocha', 'junit.xml', USUAL],
  ['mocha', 'xunit.xml', USUAL],
  ['node-test', 'junit.xml', NO_RETRY],
  ['go', 'junit.xml', NO_RETRY],
  ['go', 'go-test.jsonl', NO_RETRY],
  ['go', 'junit-rerun.xml', USUAL],
  ['go', 'go-test-rerun.jsonl', USUAL],
  ['nextest', 'junit.xml', 'verified failing skipped failing verified verified verified verified'],
  ['kotlin', '*.xml', NO_RETRY],
  ['java', 'gradle/*.xml', NO_RETRY],
  ['java', 'surefire-3.5/*.xml', USUAL],
  // This version writes the retry to another file, and across reports any failure wins.
  ['java', 'surefire-3.2/*.xml', NO_RETRY],
])('RPT-001 %s joins through %s', async (runner, report, states) => {
  const analysis = await analyzeRunner(runner, report);
  expect(Object.values(statesOf(analysis)).join(' ')).toBe(states);
  expect(findingsOf(analysis, 'report-incomplete', 'report-stale', 'result-ambiguous')).toEqual([]);
  expect(analysis.testFiles.flatMap(({ tests }) => tests).filter(({ reportOnly }) => reportOnly)).toEqual([]);
});

it.each([
  ['rspec', 'junit.xml', 'verified failing skipped skipped skipped verified verified verified verified'],
  ['rspec', 'filtered.xml', 'verified not-run skipped skipped skipped not-run not-run not-run not-run'],
  ['minitest', 'junit.xml', 'verified failing skipped verified skipped verified uncovered uncovered uncovered'],
  // PHPUnit 9 writes a test with no assertion as an error.
  ['phpunit', 'junit.xml', 'verified failing skipped skipped failing verified verified uncovered uncovered'],
  ['phpunit', 'filtered.xml', 'verified not-run skipped skipped skipped not-run not-run uncovered uncovered'],
])('RUBY-004 PHP-004 %s joins through %s', async (runner, report, states) => {
  const root = writeProject({ 'spec/requirements.md': requirements(9).replaceAll('REQ-', 'REQ-DEMO-') });
  cpSync(join(FIXTURES, runner), root, { recursive: true });
  renewReports(root);
  const analysis = await analyze({ root, reports: [`reports/${report}`] });
  expect(Object.values(statesOf(analysis)).join(' ')).toBe(states);
  expect(findingsOf(analysis, 'failure-unexplained', 'result-ambiguous')).toEqual([]);
  expect(analysis.testFiles.flatMap(({ tests }) => tests).filter(({ reportOnly }) => reportOnly)).toEqual([]);
});

it.each([
  ['pytest', 'junit.xml'],
  ['jest', 'ctrf.json'],
  ['playwright', 'junit-retries.xml'],
  ['go', 'junit-rerun.xml'],
  ['go', 'go-test-rerun.jsonl'],
  ['nextest', 'junit.xml'],
  ['java', 'surefire-3.5/*.xml'],
])('RPT-003 %s marks a pass on retry as flaky in %s', async (runner, report) => {
  const analysis = await analyzeRunner(runner, report);
  expect(resultsOf(analysis, 'REQ-DEMO-006')).toMatchObject([{ outcome: 'passed', flaky: true }]);
  expect(resultsOf(analysis, 'REQ-DEMO-001')).toMatchObject([{ outcome: 'passed', flaky: false }]);
});

it.each([
  ['pytest', 'junit-collection-error.xml', { '001': 'not-run', '009': 'failing' }],
  ['pytest', 'junit-edge.xml', { '010': 'skipped', '011': 'failing', '012': 'failing' }],
  ['vitest', 'junit-filtered.xml', { '001': 'verified', '002': 'not-run', '004': 'not-run', '008': 'not-run' }],
  ['vitest', 'junit-collection-error.xml', { '001': 'verified', '009': 'failing' }],
  ['jest', 'junit-collection-error.xml', { '001': 'verified', '009': 'skipped' }],
  ['jest', 'junit-collection-error-reported.xml', { '001': 'verified', '009': 'failing' }],
  ['node-test', 'junit-collection-error.xml', { '001': 'verified', '009': 'failing' }],
  ['playwright', 'junit-collection-error.xml', { '001': 'not-run', '009': 'skipped' }],
  ['playwright', 'junit-edge.xml', { '001': 'not-run', '010': 'skipped', '011': 'skipped' }],
  ['go', 'junit-collection-error.xml', { '001': 'not-run', '008': 'verified', '009': 'failing' }],
  ['go', 'go-test-collection-error.jsonl', { '001': 'not-run', '008': 'verified', '009': 'failing' }],
])('RPT-002 %s verifies only what passed in %s', async (runner, report, expected) => {
  const states = statesOf(await analyzeRunner(runner, report, true));
  for (const [number, state] of Object.entries(expected)) expect(states[`REQ-DEMO-${number}`], number).toBe(state);
});

it.each(['gradle', 'surefire-3.2', 'surefire-3.5'])(
  'RPT-002 %s fails a test whose class cannot set up',
  async (name) => {
    const { testFiles } = await analyzeRunner('java', `${name}/*.xml`);
    const test = testFiles.flatMap(({ tests }) => tests).find(({ path }) => path.at(-1) === 'neverReached');
    expect(test.result.failure).toEqual({ kind: 'suite', type: 'java.lang.IllegalStateException' });
  },
);

it.each([
  ['pytest', 'cobertura.xml', { src: { covered: 3, counted: 6 } }],
  ['pytest', '{cobertura.xml,lcov.info,junit.xml}', { src: { covered: 3, counted: 6 } }],
  ['vitest', '{cobertura.xml,lcov.info,junit.xml}', { src: { covered: 1, counted: 3 } }],
  ['go', 'cover.out', { calc: { covered: 1, counted: 6 } }],
])('RPT-009 %s gives line totals in %s', async (runner, report, byFolder) => {
  const { run } = await analyzeRunner(runner, report);
  expect(run.lineCoverage).toEqual({ ...Object.values(byFolder)[0], byFolder });
});
