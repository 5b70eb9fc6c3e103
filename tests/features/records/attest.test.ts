import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { analyzeFiles, commitAll, git, tracebook, writeFiles, writeProject } from '../../support/project.ts';
import { analyzeRecords, record, spec, test } from './sample.ts';

const checked = (root) => JSON.parse(tracebook(root, 'check', '--format', 'json').stdout);
const attest = (root, result, ...flags) =>
  tracebook(root, 'attest', 'UI-001', '--result', result, '--by', 'qa', ...flags);

describe('REC-004 attest', () => {
  it('adds records that merge, and shows the commits that git knows', () => {
    const root = writeProject({ 'spec/ui.md': spec('**Verification:** Inspection'), 'shots/red.txt': 'red\n' });
    const first = commitAll(root);
    git(root, 'checkout', '-qb', 'other');
    expect(attest(root, 'fail').stdout).toContain('UI-001 is failing');
    const failed = commitAll(root);
    git(root, 'checkout', '-q', 'main');
    attest(root, 'pass', '--evidence', 'shots/red.txt', '--note', 'seen: "red"');
    const passed = commitAll(root);
    git(root, 'merge', '-q', '--no-edit', 'other');
    const [{ state, records }] = checked(root).requirements;
    expect(state).toBe('attested');
    expect(records).toMatchObject([
      { status: 'current', method: 'inspection', commit: first, note: 'seen: "red"', added: { commit: passed } },
      { status: 'superseded', result: 'fail', added: { commit: failed, author: 'Test' } },
    ]);

    const { file } = records[1];
    writeFiles(root, { [file]: readFileSync(join(root, file), 'utf8').replace('fail', 'pass') });
    const edit = commitAll(root);
    expect(tracebook(root, 'explain', 'UI-001').stdout).toContain(`Edited in ${edit.slice(0, 7)} by Test`);
    expect(tracebook(root, 'diff', 'HEAD~1').stdout).toContain('a record was edited: qa recorded a failure');

    const shallow = writeProject();
    git(shallow, 'clone', '-q', '--depth=1', `file://${root}`, '.');
    expect(checked(shallow).requirements[0].records.map(({ added }) => added)).toEqual([undefined, undefined]);
  });

  it('asks which method was used, where the requirement names two', () => {
    const root = writeProject({ 'spec/ui.md': spec('**Verification:** Inspection, Analysis') });
    expect(attest(root, 'pass')).toMatchObject({ status: 2, stderr: expect.stringContaining('--method') });
    expect(attest(root, 'pass', '--method', 'analysis').stdout).toContain('UI-001 is uncovered');
    expect(attest(root, 'pass', '--method', 'inspection').stdout).toContain('UI-001 is attested');
  });

  it.each([
    [['UI-009'], 'UI-009 is not one known requirement'],
    [['--evidence', 'gone.png'], 'gone.png is not a file inside the root'],
    [['--expires', '2001-01-01'], 'before the day of the check'],
    [['--date', '2999-01-01'], 'in the future'],
    [['--by', ' '], 'Give --by NAME'],
  ])('writes nothing for %s', (flags, message) => {
    const root = writeProject({ 'spec/ui.md': spec() });
    expect(attest(root, 'pass', ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(join(root, 'spec/records'))).toBe(false);
  });

  it('writes where `records` reads', () => {
    const root = writeProject({ 'spec/ui.md': spec(), 'tracebook.yaml': 'records: [qa/*.yml]' });
    expect(attest(root, 'pass').stdout).toContain('UI-001 is attested');
    expect(readdirSync(join(root, 'qa'))).toEqual([expect.stringMatching(/-UI-001-\w{8}\.yml$/)]);
  });
});

describe("REC-006 a person's word", () => {
  const claims = {
    'spec/claims.yaml': `
covered: UI-001
strict: { requirements: UI-001, attested: refuse }
verified: { requirements: UI-001, needs: verified }
lenient: { requirements: UI-001, needs: verified, attested: allow }`,
  };
  const holding = (analysis) => analysis.claims.filter(({ holds }) => holds).map(({ name }) => name);

  it('is listed, and allowed or refused, by a claim', async () => {
    const analysis = await analyzeRecords([record()], claims);
    expect(holding(analysis)).toEqual(['covered', 'lenient']);
    expect(analysis.claims[0].attested).toEqual(['UI-001']);
  });

  it('does not make a test with no result verified', async () => {
    const files = { ...claims, ...test(), 'spec/ui.md': spec('**Verified by:** Test, Demonstration') };
    expect(holding(await analyzeRecords([record()], files))).toEqual(['covered']);
  });

  it('does not make a child with no result verified', async () => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': 'levels: [{ name: System, families: [SYS] }, { name: Software, families: [UI] }]',
      'spec/ui.md': `### SYS-001: Alarm\nIt must alarm.\n\n${spec('**Parent:** SYS-001')}\n### UI-002: Beep\nIt must beep.\n\n**Parent:** SYS-001\n`,
      'tests/a.test.js': test()['tests/a.test.js'].replace('UI-001', 'UI-002'),
      'spec/records/a.yaml': record(),
      'spec/claims.yaml': claims['spec/claims.yaml'].replaceAll('UI-001', 'SYS-001'),
    });
    expect(holding(analysis)).toEqual(['covered']);
  });

  it.each([
    ['attested', { 'spec/records/a.yaml': record() }, ['covered', 'lenient']],
    ['tested', test(), ['covered', 'strict']],
  ])('is not hidden by a process child, beside one that is %s', async (_, proof, holds) => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': 'levels: [{ name: System, families: [SYS] }, { name: Software, families: [UI] }]',
      'spec/ui.md': `### SYS-001: Alarm\nIt must alarm.\n\n${spec('**Parent:** SYS-001')}`,
      'spec/more.md': '### UI-002: Beep\nIt must beep.\n\n**Parent:** SYS-001\n**Status:** manual\n',
      'spec/claims.yaml': claims['spec/claims.yaml'].replaceAll('UI-001', 'SYS-001'),
      ...proof,
    });
    const accepting = analysis.claims.filter(({ blockers }) => blockers.every(({ id }) => id !== 'SYS-001'));
    expect(accepting.map(({ name }) => name)).toEqual(holds);
  });

  it('is reported in place of a test', () => {
    const root = writeProject({ 'spec/ui.md': spec(), ...test() });
    tracebook(root, 'baseline', 'update');
    commitAll(root);
    rmSync(join(root, 'tests'), { recursive: true });
    attest(root, 'pass');
    expect(tracebook(root, 'check').stdout).toContain("had a test and now has only a person's record");
    expect(tracebook(root, 'diff', 'HEAD').stdout).toMatch(/Checks loosened[\s\S]*now rests on a person's word/);
  });
});
