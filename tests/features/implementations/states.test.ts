import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toReport } from '../../../src/lib/core/report/json.ts';
import { findLoosened } from '../../../src/lib/features/diff/loosened.ts';
import { figuresOf } from '../../../src/lib/features/history/measure.ts';
import { lists, matrix, requirementPanel } from '../../../src/lib/features/implementations/site.ts';
import { registry } from '../../../src/lib/registry.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';
import { project, siteOf } from '../baseline/support.ts';
import { requirements } from '../results/support.ts';
import { config, statesIn, tests } from './support.ts';

const SHOP = {
  'tracebook.yaml': config(),
  'spec/a.md': requirements(2),
  'web/a.test.js': tests('REQ-001', 'REQ-002'),
  'cli/a.test.js': tests('REQ-001'),
};
const shop = (files = {}, question = {}) => analyzeFiles({ ...SHOP, ...files }, question);
const exceptions = (row) => ({
  'spec/coverage-exceptions.md': lines('| ID | Status | Reason | Owner |', '|---|---|---|---|', row),
  'tracebook.yaml': config({ more: 'exceptions: spec/coverage-exceptions.md' }),
});
const OPT_OUT = { 'tracebook.yaml': config({ cli: 'except: { REQ-002: It has no cart. }' }) };

describe('IMPL-001 states', () => {
  it("takes nothing from another implementation's test", async () => {
    const analysis = await shop();
    expect(statesIn(analysis, 'REQ-002')).toEqual({ overall: 'uncovered', web: 'tested', cli: 'uncovered' });
    expect(analysis.diagnostics).toMatchObject([{ rule: 'requirement-uncovered', subject: 'REQ-002', detail: 'cli' }]);
    expect(toReport(analysis).summary.byImplementation).toMatchObject({ web: { covered: 2 }, cli: { covered: 1 } });
  });

  it('gives each the state that it would have in a project of its own', async () => {
    const test = fc.tuple(fc.constantFrom('it', 'it.skip', 'it.fails'), fc.constantFrom('REQ-001', 'REQ-002'));
    const file = fc
      .array(test, { maxLength: 3 })
      .map((all) => all.map(([call, id], n) => `${call}('${id} case ${n}', () => expect(run()).toBe(1));`).join('\n'));
    const property = fc.asyncProperty(file, file, async (web, cli) => {
      const both = await shop({ 'web/a.test.js': web, 'cli/a.test.js': cli });
      const alone = (text) => analyzeFiles({ 'spec/a.md': SHOP['spec/a.md'], 'a.test.js': text }).then(statesOf);
      const [inWeb, inCli] = [await alone(web), await alone(cli)];
      for (const id of ['REQ-001', 'REQ-002']) {
        const overall = ['uncovered', 'skipped', 'tested'].find((state) => [inWeb[id], inCli[id]].includes(state));
        expect(statesIn(both, id)).toEqual({ overall, web: inWeb[id], cli: inCli[id] });
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('reports a test of no implementation, and counts it for none', async () => {
    const analysis = await shop({ 'e2e/a.test.js': tests('REQ-002') });
    expect(statesIn(analysis, 'REQ-002').cli).toBe('uncovered');
    expect(findingsOf(analysis, 'test-unassigned')).toEqual(['e2e/a.test.js:1 warning test-unassigned e2e/a.test.js']);
  });

  it('reads the files that a pattern names, and reports a folder with no test', async () => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': 'implementations: { web: { tests: web/checks/*.js }, cli: { tests: cli/** } }',
      'spec/a.md': requirements(1),
      'web/checks/cart.js': tests('REQ-001'),
      'cli/fixtures/a.test.js': tests('REQ-001'),
    });
    expect(statesIn(analysis, 'REQ-001')).toMatchObject({ web: 'tested', cli: 'uncovered' });
    expect(findingsOf(analysis, 'implementation-empty')).toEqual([
      'tracebook.yaml:1 warning implementation-empty implementations.cli',
    ]);
  });

  it('keeps a deferred row while one implementation needs it', async () => {
    const row = exceptions('| REQ-002 | deferred | Later. | Ann |');
    const analysis = await shop(row);
    expect(statesIn(analysis, 'REQ-002')).toEqual({ overall: 'deferred', web: 'tested', cli: 'deferred' });
    expect(findingsOf(analysis)).toEqual([]);
    expect(findingsOf(await shop(row, { implementation: 'web' }))).toEqual([]);
    const closed = await shop({ ...row, 'cli/b.test.js': tests('REQ-002') });
    expect(closed.diagnostics).toMatchObject([{ rule: 'exception-stale' }]);
  });

  it("takes no evidence from another implementation's folder", async () => {
    const analysis = await shop({
      ...exceptions('| REQ-002 | evidence | `web/cart.js` | |'),
      'web/a.test.js': tests('REQ-001'),
      'web/cart.js': 'export const total = 1;',
    });
    expect(statesIn(analysis, 'REQ-002')).toEqual({ overall: 'uncovered', web: 'evidence', cli: 'uncovered' });
  });

  it('rolls up the children of each by themselves', async () => {
    const analysis = await shop({
      'tracebook.yaml': config({ more: 'levels: [{ name: A, families: SYS }, { name: B, families: REQ }]' }),
      'spec/a.md': lines(
        '### SYS-001: Sells\nIt sells.\n',
        ...['REQ-001', 'REQ-002'].map((id) => `### ${id}: Works\nIt works.\n\n**Traces to:** SYS-001\n`),
      ),
    });
    expect(statesIn(analysis, 'SYS-001')).toEqual({ overall: 'uncovered', web: 'tested', cli: 'uncovered' });
  });
});

describe('IMPL-003 opting out', () => {
  it('leaves the requirement out for that implementation alone', async () => {
    const analysis = await shop(OPT_OUT);
    expect(statesIn(analysis, 'REQ-002')).toEqual({ overall: 'tested', web: 'tested', cli: 'inactive' });
    expect(analysis.summary.byImplementation.cli).toMatchObject({ covered: 1, counted: 1 });
    expect(findingsOf(analysis)).toEqual([]);
    expect(findingsOf(await shop(OPT_OUT, { implementation: 'cli' }))).toEqual([]);
  });

  it('still counts a requirement that all opt out of', async () => {
    const except = 'except: { REQ-003: No. }';
    const analysis = await shop({
      'tracebook.yaml': config({ web: except, cli: except }),
      'spec/a.md': requirements(3),
    });
    expect(findingsOf(analysis)).toContain('spec/a.md:3 error requirement-uncovered REQ-003');
  });

  it.each(['{ REQ-002: "" }', '{ REQ-002: }', '[REQ-002]'])('refuses %s, which gives no reason', async (except) => {
    await expect(shop({ 'tracebook.yaml': config({ cli: `except: ${except}` }) })).rejects.toThrow(/reason/);
  });

  it('reports an ID that is not declared', async () => {
    const analysis = await shop({ 'tracebook.yaml': config({ cli: 'except: { REQ-009: No. }' }) });
    expect(findingsOf(analysis, 'id-unknown')).toEqual(['tracebook.yaml:3 error id-unknown REQ-009']);
  });

  it.each([
    [OPT_OUT['tracebook.yaml'], 'REQ-002: no longer applies to cli: It has no cart.'],
    [
      'implementations: { web: { tests: web/** } }',
      'implementations.cli: removed, so it no longer has to prove anything',
    ],
    [
      'implementations: { web: { tests: web/** }, cli: { tests: [cli/**, web/**] } }',
      "implementations.cli.tests: now takes another's tests: web/a.test.js",
    ],
  ])('shows %s as a loosened check', async (text, expected) => {
    const loosened = findLoosened(await shop(), await shop({ 'tracebook.yaml': text }), registry.rules);
    expect(loosened.map(({ id, message }) => `${id}: ${message}`)).toEqual([expected]);
  });
});

describe('IMPL-004 checks', () => {
  it('lets a threshold decide for its own implementation alone', async () => {
    const analysis = await shop({
      'tracebook.yaml': config({ more: 'thresholds: { implementations: { cli: 60 } }' }),
      'web/a.test.js': tests('REQ-001'),
    });
    expect(analysis.diagnostics.map(({ severity, subject, detail }) => [severity, subject, detail])).toEqual([
      ['error', 'REQ-002', 'web'],
      ['error', 'thresholds.implementations.cli', undefined],
      ['warning', 'REQ-002', 'cli'],
    ]);
    expect(figuresOf(analysis).requirements.byImplementation.cli).toEqual({ covered: 1, counted: 2, threshold: 60 });
  });

  it('accepts debt in one implementation and not in another', async () => {
    const entry =
      '{ rule: requirement-uncovered, subject: REQ-002, detail: cli, owner: Ann, issue: A-1, until: 2030-01-01 }';
    const debt = { 'spec/debt.yaml': `format: 1\nentries:\n  - ${entry}` };
    const analysis = await shop({ ...debt, 'web/a.test.js': tests('REQ-001') });
    expect(analysis.diagnostics.map(({ severity, detail }) => `${severity} ${detail}`)).toEqual([
      'error web',
      'info cli',
    ]);
    expect(findingsOf(await shop(debt, { implementation: 'web' }))).toEqual([]);
  });

  it('names those that must look again after a rewording', async () => {
    const { update, write, check } = project({
      ...SHOP,
      'tracebook.yaml': config({ more: 'thresholds: { overall: 0 }' }),
    });
    await update();
    write({ 'spec/a.md': SHOP['spec/a.md'].replaceAll('Holds', 'Holds twice') });
    const reworded = async (options) =>
      (await check(options)).diagnostics
        .filter(({ rule }) => rule === 'requirement-reworded')
        .map(({ message }) => message);
    expect(await reworded()).toEqual([
      'REQ-001 was reworded, so its evidence needs another look in web and cli.',
      'REQ-002 was reworded, so its evidence needs another look in web.',
    ]);
    expect(await reworded({ implementation: 'cli' })).toEqual([
      'REQ-001 was reworded, so its evidence needs another look in cli.',
    ]);
  });

  it('lets no opt-out hide a lost test from the baseline', async () => {
    const { update, write, check } = project({ ...SHOP, 'cli/a.test.js': tests('REQ-001', 'REQ-002') });
    await update();
    write({ ...OPT_OUT, 'cli/a.test.js': tests('REQ-001') });
    expect((await check()).diagnostics).toMatchObject([
      { rule: 'requirement-weakened', message: 'REQ-002 had a test in cli, and now has none that counts there.' },
    ]);
    await update();
    expect((await check()).findings.warnings).toBe(1);
  });

  it("judges one alone, without the faults of another's tests", async () => {
    const files = { 'cli/b.test.js': tests('REQ-009') };
    expect(findingsOf(await shop(files, { implementation: 'web' }))).toEqual([]);
    expect((await shop(files, { implementation: 'cli' })).findings.errors).toBe(2);
  });
});

describe('IMPL-005 the site', () => {
  it('has a column for each implementation, and the reason on the page', async () => {
    const analysis = await shop(OPT_OUT);
    const { columns, rows } = matrix(siteOf(analysis));
    expect(columns).toEqual(['ID', 'Title', 'web', 'cli']);
    expect(rows[1].html).toMatch(/Tested.*Opted out/);
    expect(requirementPanel(siteOf(analysis), analysis.requirements[1]).rows[1].reason).toBe('It has no cart.');
  });

  it('has nothing of it without the setting', async () => {
    const analysis = await shop({ 'tracebook.yaml': '' });
    expect(lists(siteOf(analysis))).toEqual([]);
    expect(JSON.stringify(toReport(analysis))).not.toMatch(/implementation/i);
  });
});
