import { describe, expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { findingsOf, TODAY, writeProject } from '../../support/project.ts';
import { junit, renewReports, requirements, testcase } from '../results/support.ts';
import { config, statesIn, tests } from './support.ts';

const OWN = { web: 'reports: reports/web.xml', cli: 'reports: reports/cli.xml' };
const report = (outcome, file = 'a.test.js') => junit(testcase(file, 'REQ-001 works', outcome));
const OTHER = junit(testcase('a.test.js', 'starts'));

function run(files, options = {}) {
  const root = writeProject({
    'tracebook.yaml': config(OWN),
    'spec/a.md': requirements(1),
    'web/a.test.js': tests('REQ-001'),
    'cli/a.test.js': tests('REQ-001'),
    ...files,
  });
  renewReports(root);
  return analyze({ root, today: TODAY, ...options });
}
const states = async (files, options) => statesIn(await run(files, options), 'REQ-001');

describe('IMPL-002 reports', () => {
  it.each([
    [report('passed'), 'verified'],
    [report('failed'), 'failing'],
    [OTHER, 'not-run'],
    [report('passed', 'web/a.test.js'), 'not-run'],
  ])('keeps namesakes apart: %#', async (cli, state) => {
    const analysis = await run({ 'reports/web.xml': report('passed'), 'reports/cli.xml': cli });
    expect(statesIn(analysis, 'REQ-001')).toEqual({ overall: state, web: 'verified', cli: state });
    expect(findingsOf(analysis, 'result-ambiguous')).toEqual([]);
  });

  it('asks for no job of another implementation when it judges one alone', async () => {
    const files = {
      'tracebook.yaml': config({ ...OWN, more: 'jobs:\n  - cli\n  - web' }),
      'reports/web.xml': report('passed'),
    };
    const { diagnostics } = await run(files, { implementation: 'web' });
    expect(diagnostics.filter(({ rule }) => rule === 'report-incomplete')).toMatchObject([{ subject: 'web', line: 6 }]);
  });

  it('gives a report to the implementation in whose folder it lies', async () => {
    const files = { 'tracebook.yaml': config(), 'web/reports/a.xml': report('passed') };
    expect(await states(files, { reports: ['*/reports/*'] })).toMatchObject({ web: 'verified', cli: 'not-run' });
  });

  it.each([
    ['web/a.test.js', 'verified'],
    ['a.test.js', 'not-run'],
  ])('takes from a report of nobody only what it places: %s', async (file, web) => {
    const files = { 'tracebook.yaml': config(), 'reports/a.xml': report('passed', file) };
    expect(await states(files, { reports: ['reports/*'] })).toEqual({ overall: 'not-run', web, cli: 'not-run' });
  });

  it('counts a failure in a report of nobody', async () => {
    const files = {
      'tracebook.yaml': config({ ...OWN, more: 'reports: reports/all.xml' }),
      'reports/web.xml': report('passed'),
      'reports/cli.xml': report('passed'),
      'reports/all.xml': report('failed', 'cli/a.test.js'),
    };
    expect(await states(files)).toEqual({ overall: 'failing', web: 'verified', cli: 'failing' });
  });

  it.each([
    [report('failed', 'both/b.test.js'), 'failing'],
    [OTHER, 'not-run'],
  ])('gives a shared test a result in each: %#', async (cli, state) => {
    const both = (name) => `${name}: { tests: both/**, reports: reports/${name}.xml }`;
    const files = {
      'tracebook.yaml': `tests: both/**\nimplementations: { ${both('web')}, ${both('cli')} }`,
      'both/b.test.js': tests('REQ-001'),
      'reports/web.xml': report('passed', 'both/b.test.js'),
      'reports/cli.xml': cli,
    };
    expect(await states(files)).toEqual({ overall: state, web: 'verified', cli: state });
  });

  it('reads the source of an unlisted test that a report shows', async () => {
    const files = {
      'web/a.test.js': '',
      'e2e/b.test.js': "it('REQ-001 works', () => expect(1).toBe(1));",
      'reports/web.xml': report('passed', 'e2e/b.test.js'),
      'reports/cli.xml': report('passed'),
    };
    expect(await states(files)).toEqual({ overall: 'hollow', web: 'hollow', cli: 'verified' });
  });

  it('judges from source an implementation for which no report is asked', async () => {
    const files = { 'tracebook.yaml': config({ web: OWN.web }), 'reports/web.xml': report('passed') };
    expect(await states(files)).toEqual({ overall: 'tested', web: 'verified', cli: 'tested' });
  });
});

describe('IMPL-004 one alone', () => {
  it("does not ask for the others' reports", async () => {
    const files = { 'reports/web.xml': report('passed') };
    expect((await run(files)).ok).toBe(false);
    const alone = await run(files, { implementation: 'web' });
    expect([statesIn(alone, 'REQ-001'), alone.ok]).toEqual([{ overall: 'verified', web: 'verified' }, true]);
  });

  it('refuses a name that is not configured', async () => {
    await expect(run({}, { implementation: 'wbe' })).rejects.toThrow('no implementation named "wbe". Use web or cli.');
  });
});
