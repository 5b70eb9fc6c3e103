import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/lib/index.ts';
import { analyzeFiles, findingsOf, lines, statesOf, writeProject } from '../support/project.ts';

const HOLLOW = "it('REQ-001 opens', () => expect(true).toBe(true));";
const project = (...tests) => ({ 'spec/a.md': '### REQ-001: Opens', 'a.test.js': lines(...tests) });
const withRow = (row) => ({
  ...project(HOLLOW),
  'tracebook.yaml': 'exceptions: [EXCEPTIONS.md]',
  'EXCEPTIONS.md': lines('| ID | Status | Evidence | Reason | Owner |', '|---|---|---|---|---|', row),
  'b.test.js': "it('opens', () => console.log('later'));",
});

describe('HOL-003 a requirement whose test is hollow', () => {
  it('is an error that says why', async () => {
    const analysis = await analyzeFiles(project(HOLLOW, "it.skip('REQ-001 closes', () => close());"));
    expect(analysis.requirements[0].reason).toBe(
      `"REQ-001 opens" checks nothing: line 1 asserts only on constants or mocks of the test's own.`,
    );
    expect(findingsOf(analysis).sort()).toEqual([
      'a.test.js:1 warning test-hollow REQ-001',
      'a.test.js:2 warning test-skipped REQ-001',
      'spec/a.md:1 error requirement-hollow REQ-001',
    ]);
  });

  it('is left to the thresholds, if there are any', async () => {
    const analysis = await analyzeFiles({ ...project(HOLLOW), 'tracebook.yaml': 'thresholds: { overall: 0 }' });
    expect(findingsOf(analysis, 'requirement-hollow')).toEqual(['spec/a.md:1 warning requirement-hollow REQ-001']);
    expect(analysis.summary).toMatchObject({ covered: 0, counted: 1 });
  });

  it('is proven by a live test beside it', async () => {
    const analysis = await analyzeFiles(project(HOLLOW, "it('REQ-001 closes', () => close());"));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested' });
  });

  it.each([
    ['', 'hollow'],
    ['<skipped/>', 'hollow'],
    ['<failure/>', 'failing'],
  ])('with the result %j is %s', async (result, state) => {
    const report = `<testsuite name="a.test.js"><testcase classname="a.test.js" name="REQ-001 opens">${result}</testcase></testsuite>`;
    const analysis = await analyze({
      root: writeProject({ ...project(HOLLOW), 'junit.xml': report }),
      reports: ['junit.xml'],
    });
    expect(analysis.testFiles[0].tests[0].result).toBeDefined();
    expect(statesOf(analysis)).toEqual({ 'REQ-001': state });
  });

  it.each([
    ['| REQ-001 | deferred | - | No rig yet | Checkout team |', 'deferred'],
    ['| REQ-001 | evidence | `b.test.js` | Shown there | Checkout team |', 'hollow'],
  ])('with the row %s is %s', async (row, state) => {
    expect(statesOf(await analyzeFiles(withRow(row)))).toEqual({ 'REQ-001': state });
  });
});
