import { expect, it } from 'vitest';
import { findLoosened } from '../../../src/lib/features/diff/loosened.ts';
import { figuresOf } from '../../../src/lib/features/history/measure.ts';
import { strengthPanel, strengthSummary } from '../../../src/lib/features/proof/site.ts';
import { analyzeFiles, findingsOf } from '../../support/project.ts';
import { siteOf } from '../baseline/support.ts';
import { analyzeWithReports, junit, testcase } from '../results/support.ts';
import { cart, mutant, stryker, TESTS } from './support.ts';

const REPORT = stryker([mutant(3, 'Killed', [1], [1]), mutant(3, 'Survived', [1], [], { column: 9 })]);
const RESULTS = junit(...['REQ-001 taxes', 'REQ-002 adds'].map((name) => testcase('tests/cart.test.js', name)));
const analyse = (files = {}, reports = ['reports/*']) =>
  analyzeWithReports(cart(REPORT, { 'reports/junit.xml': RESULTS, ...files }), reports);

it('STR-004 shows each step, what is not measured, and the faults that survive', async () => {
  const analysis = await analyse();
  const [measured, unmeasured] = analysis.requirements.map((each) => strengthPanel(siteOf(analysis), each));
  const answersOf = ({ steps }) => steps.map(({ answer }) => answer.label);
  expect(answersOf(measured)).toEqual(['Yes', 'Yes', 'Yes', 'Yes']);
  expect(measured.summary).toBe('Its tests catch 1 of 2 faults planted in the code that implements it.');
  expect(measured.survivors).toMatchObject([{ description: 'ArithmeticOperator', source: { text: 'src/cart.js:3' } }]);
  expect(JSON.stringify(measured)).not.toContain('a - b');
  expect(answersOf(unmeasured)).toEqual(['Yes', 'Yes', 'Not measured', 'Not measured']);
});

it('STR-004 gives the dashboard and a snapshot the same totals', async () => {
  const analysis = await analyse();
  const half = { covered: 1, counted: 2 };
  expect(figuresOf(analysis).strength).toEqual({ runs: half, catches: half, faults: half });
  expect(strengthSummary(siteOf(analysis)).stats.map(({ value }) => value)).toEqual(['1 of 2', '1 of 2', '50%']);
  expect(strengthSummary(siteOf(await analyse({}, ['reports/junit.xml']))).note).toMatch(/^Not measured/);
});

it("STR-006 does not take Stryker's HTML page for lost results", async () => {
  const page = `<!DOCTYPE html><mutation-test-report-app></mutation-test-report-app><script>${REPORT}</script>`;
  expect((await analyse({ 'reports/mutation.html': page })).summary.byState).toEqual({ verified: 2 });
});

it('STR-005 fails a threshold that is missed or not measured, unless there are no reports', async () => {
  const files = { 'tracebook.yaml': 'thresholds:\n  strength:\n    runs: 50\n    faults: 51' };
  const [runs, faults] = [
    '3 error strength-missed thresholds.strength.runs',
    '4 error strength-missed thresholds.strength.faults',
  ].map((finding) => `tracebook.yaml:${finding}`);
  expect(findingsOf(await analyse(files))).toEqual([faults]);
  expect(findingsOf(await analyse(files, ['reports/junit.xml']))).toEqual([runs, faults]);
  expect(findingsOf(await analyzeFiles(cart('', files)))).toEqual([]);
});

it('STR-005 holds a claim to the strength that it asks for', async () => {
  const claims = 'tax: { requirements: REQ-001, strength: catches }\nboth: { requirements: all, strength: runs }';
  const analysis = await analyse({ 'spec/claims.yaml': claims });
  expect(analysis.claims.map(({ blockers }) => blockers.map(({ reason }) => reason))).toEqual([
    [],
    ['No current report shows that the tests of REQ-002 run its code.'],
  ]);
});

it('STR-005 lists a lowered or removed threshold among the loosened checks', async () => {
  const having = (limits) => analyzeFiles(cart('', { 'tracebook.yaml': `thresholds: { strength: { ${limits} } }` }));
  const changes = findLoosened(await having('runs: 90, faults: 80'), await having('faults: 70, catches: 5'), new Map());
  expect(changes.map(({ message }) => message)).toEqual(['removed; it was 90%', 'lowered from 80% to 70%']);
});

it('STR-004 keeps a requirement whose test cannot fail in the totals', async () => {
  const { proof } = await analyse({ 'tests/cart.test.js': TESTS.replace('total(1, 2)).toBe(3)', '3).toBe(3)') });
  expect(proof.totals.catches).toEqual({ yes: 1, no: 1, unknown: 0 });
});
