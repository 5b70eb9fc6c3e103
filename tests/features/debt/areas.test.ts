import { describe, expect, it } from 'vitest';
import { debtTotals } from '../../../src/lib/features/debt/status.ts';
import { compareDebt } from '../../../src/lib/features/diff/loosened.ts';
import { lines, TODAY, tracebook } from '../../support/project.ts';
import { briefly, DEBT, declared, project, tested } from '../baseline/support.ts';

const spec = (...ids) => lines(...ids.map((id) => `### ${id}: About ${id}\n\nIt MUST hold.\n`));
const TWO_AREAS = {
  'tracebook.yaml': 'requirements: [specs/**/*.md]\n',
  'specs/pay/spec.md': spec('PAY-1', 'PAY-2'),
  'specs/payroll/spec.md': spec('ROLL-1', 'ROLL-2'),
};
const run = (repo, ...words) => tracebook(repo.root, ...words, '--today', TODAY);
const errors = async (repo, options) =>
  briefly(await repo.check(options)).flatMap((finding) => (finding.startsWith('error') ? finding.slice(6) : []));

async function carrying() {
  const repo = project(TWO_AREAS);
  await repo.accept({ area: ['./specs/'] });
  return repo;
}

describe('DEBT-009 an entry for an area', () => {
  it('carries each gap of today, and none that comes later, even in place of an old one', async () => {
    const repo = await carrying();
    const analysis = await repo.check();
    expect([analysis.ok, analysis.debt.entries.length, debtTotals(analysis).accepted]).toEqual([true, 1, 4]);
    repo.write({ 'specs/pay/spec.md': spec('PAY-1', 'PAY-3') });
    expect(await errors(repo)).toEqual(['requirement-uncovered PAY-3']);
  });

  it.each(['specs/pay', 'specs\\pay\\spec.md', 'PAY'])('takes only what lies in %s', async (area) => {
    const repo = project(TWO_AREAS);
    await repo.accept({ area: [area] });
    expect(await errors(repo)).toEqual(['requirement-uncovered ROLL-1', 'requirement-uncovered ROLL-2']);
  });

  it('lets go of an area that is adopted, or that its `area` no longer takes in', async () => {
    const [adopted, narrowed] = [await carrying(), await carrying()];
    expect(run(adopted, 'debt', 'adopt', 'specs/pay').status).toBe(0);
    narrowed.write({ [DEBT]: narrowed.read(DEBT).replace('area: specs', 'area: ROLL') });
    for (const repo of [adopted, narrowed])
      expect(await errors(repo)).toEqual(['requirement-uncovered PAY-1', 'requirement-uncovered PAY-2']);
    expect(run(adopted, 'debt', 'adopt', 'PAY').status).toBe(2);
    run(adopted, 'debt', 'adopt', 'ROLL');
    expect((await adopted.check()).debt.entries).toEqual([]);
  });

  it('drops a closed gap on `fix`, so that it cannot open again, and keeps CRLF', async () => {
    const repo = await carrying();
    repo.write({ ...tested('PAY-1'), [DEBT]: repo.read(DEBT).replaceAll('\n', '\r\n') });
    const linked = await repo.check();
    expect([briefly(linked, 'debt-drained'), debtTotals(linked).accepted]).toEqual([['warning debt-drained specs'], 3]);
    run(repo, 'fix');
    expect(repo.read(DEBT)).toMatch(/holds: \|\r\n {6}\S{6} \S{6} \S{6}\r\n$/);
    repo.write(tested('PAY-2'));
    expect(await errors(repo)).toEqual(['requirement-uncovered PAY-1']);
  });

  it('expires as one, and is renewed as one with no new finding taken in', async () => {
    const repo = await carrying();
    const later = { today: '2027-04-01' };
    expect(await errors(repo, later)).toHaveLength(5);
    const { output } = await repo.accept({ ...later, until: '2027-05-01', renew: true });
    expect([output, await errors(repo, later)]).toEqual([expect.stringContaining('Renewed 1 entry'), []]);
  });

  it('accepts nothing when its fingerprints are missing or damaged', async () => {
    const repo = await carrying();
    const whole = repo.read(DEBT);
    for (const text of [whole.replace(/ {4}holds.*/s, ''), whole.replace(/\S\n$/, '\n')]) {
      repo.write({ [DEBT]: text });
      const { findings, diagnostics } = await repo.check();
      expect([findings.errors, diagnostics.filter(({ file }) => file === DEBT).length]).toEqual([5, 1]);
    }
  });

  it('shows in a diff when it gains a fingerprint', async () => {
    const repo = await carrying();
    const all = await repo.check();
    run(repo, 'debt', 'adopt', 'PAY');
    const some = await repo.check();
    expect(JSON.stringify(compareDebt(some, all).extended)).toContain('holds 2 new findings');
    expect(compareDebt(all, some).extended).toEqual([]);
  });

  it('takes an ID as an area, as `link` does, and refuses an area that holds nothing', async () => {
    const repo = await carrying();
    expect(run(repo, 'debt', 'adopt', 'PAY-1').status).toBe(0);
    expect(await errors(repo)).toEqual(['requirement-uncovered PAY-1']);
    await expect(repo.accept({ area: ['spces'] })).rejects.toThrow('spces holds no requirement');
  });

  it('lets specs move to another folder when nobody asked for an area', async () => {
    const many = spec(...Array.from({ length: 101 }, (_, index) => `REQ-${index}`));
    const repo = project({ 'tracebook.yaml': TWO_AREAS['tracebook.yaml'], 'specs/old/spec.md': many });
    await repo.accept();
    repo.write({ 'specs/old/spec.md': spec(), 'specs/new/spec.md': many });
    expect(await errors(repo)).toEqual([]);
  });

  it('is written unasked for a great many gaps, unless --no-area says otherwise', async () => {
    const many = declared(...Array.from({ length: 101 }, (_, index) => `REQ-${index}`));
    const [grouped, listed] = [project(many), project(many)];
    await grouped.accept();
    await listed.accept({ area: false });
    expect((await grouped.check()).debt.entries).toMatchObject([{ subject: '.', holds: { length: 101 } }]);
    expect((await listed.check()).debt.entries).toHaveLength(101);
  });
});
