import { describe, expect, it } from 'vitest';
import { BASELINE, briefly, project, tested } from '../baseline/support.ts';
import { LEVELS, spec, under } from './support.ts';

const SPEC = { 'UN-1': '', 'SYS-1': under('UN-1'), 'SW-1': under('SYS-1'), 'SW-2': under('SYS-1') };
const reworded = (words) => spec({ ...SPEC, 'SYS-1': `${words}\n\n${under('UN-1')}` });
const doubted = async (repo) => [...(await repo.check()).baseline.inDoubt.keys()];

async function recorded(config = LEVELS, tests = tested('SW-1', 'SW-2')) {
  const repo = project({ ...config, ...spec(SPEC), ...tests, 'spec/claims.yaml': 'top: UN-1' });
  await repo.update();
  return repo;
}

describe('LEVEL-004 a reworded parent', () => {
  it('keeps each child in doubt until that child is acknowledged', async () => {
    const repo = await recorded();
    repo.write(reworded('Within 1 s.'));
    expect(briefly(await repo.check(), 'parent-reworded')).toEqual([
      'warning parent-reworded SW-1',
      'warning parent-reworded SW-2',
    ]);
    await repo.acknowledge(['SYS-1']);
    expect((await repo.update()).output).toContain('Still to look at after rewording: SW-1 and SW-2');
    expect((await repo.acknowledge(['SW-1'])).output).toBe('Acknowledged SW-1.\n');
    expect(await doubted(repo)).toEqual(['SW-2']);
    const [claim] = (await repo.check()).claims;
    expect(claim.blockers.map(({ reason }) => reason)).toEqual(['UN-1 rests on SW-2, which needs another look.']);

    await repo.acknowledge([], { all: true });
    expect((await repo.check()).claims[0].holds).toBe(true);
    repo.write(reworded('Within 2 s.'));
    expect(await doubted(repo)).toEqual(['SW-1', 'SW-2']);
  });

  it('does so where nothing is proven yet, and ends when the wording is put back', async () => {
    const repo = await recorded(LEVELS, {});
    repo.write(reworded('Within 1 s.'));
    await repo.update();
    expect(await doubted(repo)).toEqual(['SW-1', 'SW-2']);
    repo.write(spec(SPEC));
    expect(await doubted(repo)).toEqual([]);
  });

  it('works from a baseline that is older than the levels, which reword nothing', async () => {
    const repo = await recorded({});
    expect(repo.read(BASELINE)).not.toContain('parents');
    repo.write(LEVELS);
    expect(briefly(await repo.check(), 'parent-reworded', 'requirement-reworded')).toEqual([]);
    repo.write(reworded('Within 1 s.'));
    await repo.acknowledge(['SYS-1']);
    expect(await doubted(repo)).toEqual(['SW-1', 'SW-2']);
  });
});
