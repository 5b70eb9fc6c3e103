import { describe, expect, it } from 'vitest';
import { initialise } from '../../../src/lib/features/init/run.ts';
import { proposeLevels } from '../../../src/lib/features/levels/propose.ts';
import { registry } from '../../../src/lib/registry.ts';
import { analyzeFiles, statesOf } from '../../support/project.ts';
import { project, tested } from '../baseline/support.ts';
import { spec, under } from './support.ts';

const proposed = async (requirements) => proposeLevels(await analyzeFiles(spec(requirements)));

describe('LEVEL-005 init', () => {
  it('writes levels that the check then uses', async () => {
    const written = spec({
      'UN-001': '',
      'SYS-001': under('UN-001'),
      'SWR-GUI-001': under('SYS-001', 'UN-001'),
      'SWR-DB-001': 'Parent: SYS-001',
    });
    const repo = project({ ...written, ...tested('SWR-GUI-001', 'SWR-DB-001') });
    expect(await initialise(repo.root, registry)).toContain('Levels: User needs > System > Software.');
    expect(repo.read('tracebook.yaml')).toContain('  - {name: Software, families: [SWR]}');
    expect(statesOf(await repo.check())['UN-001']).toBe('tested');
  });

  it('knows which way a trace between usual prefixes runs, and names other levels by their families', async () => {
    const [{ value }] = await proposed({
      'UN-1': under('SYS-1'),
      'SYS-1': '',
      'REQ-A-1': 'Refines: SYS-1',
      'REQ-B-1': '',
    });
    expect(value).toEqual([
      { name: 'User needs', families: ['UN'] },
      { name: 'System', families: ['SYS'] },
      { name: 'REQ-A', families: ['REQ-A'] },
    ]);
  });

  it('keeps a family at the top if only a few of its requirements have a parent', async () => {
    const system = { 'SYS-1': 'Parent: ISO-1', 'SYS-2': '', 'SYS-3': '' };
    const [{ value }] = await proposed({ 'ISO-1': '', ...system, 'SW-1': under('SYS-1'), 'SW-2': under('SYS-2') });
    expect(value.map(({ families }) => families)).toEqual([['SYS'], ['SW']]);
  });

  it('only offers levels for a stray link, and has none for links within a family or both ways', async () => {
    expect(await proposed({ 'AUTH-1': '', 'UI-1': 'Parent: AUTH-1', 'UI-2': '', 'UI-3': '' })).toMatchObject([
      { isOffered: true },
    ]);
    expect(await proposed({ 'AUTH-1': '', 'AUTH-2': 'Parent: AUTH-1' })).toEqual([]);
    expect(await proposed({ 'AUTH-1': under('UI-1'), 'UI-1': under('AUTH-1') })).toEqual([]);
  });
});
