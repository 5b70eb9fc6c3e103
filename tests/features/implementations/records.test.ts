import { describe, expect, it } from 'vitest';
import { graphJson } from '../../../src/lib/features/graph/json.ts';
import { tracebook, writeProject } from '../../support/project.ts';
import { analyzeRecords, record as anyRecord, spec } from '../records/sample.ts';
import { config, statesIn } from './support.ts';

const FILES = { 'tracebook.yaml': config(), 'spec/ui.md': spec('**Verification:** Demonstration') };
const record = (fields = {}) =>
  anyRecord({ wording: 'Colour — A critical value must be red. Verification: Demonstration', ...fields });

describe('IMPL-001 manual records', () => {
  it('asks which implementation was checked, and attests that one alone', () => {
    const root = writeProject(FILES);
    const attest = (...flags) => tracebook(root, 'attest', 'UI-001', '--result', 'pass', '--by', 'qa', ...flags);
    expect(attest().stderr).toContain('--implementation web or cli');
    expect(attest('--implementation', 'web').stdout).toContain('qa recorded a pass in web');
    const report = JSON.parse(tracebook(root, 'check', '--format', 'json').stdout);
    expect(statesIn(report, 'UI-001')).toEqual({ overall: 'uncovered', web: 'attested', cli: 'uncovered' });
  });

  it("keeps one implementation's failure when another passes later", async () => {
    const later = record({ implementation: 'web', date: '2026-12-02' });
    const analysis = await analyzeRecords([record({ result: 'fail' }), later], FILES);
    expect(statesIn(analysis, 'UI-001')).toEqual({ overall: 'failing', web: 'attested', cli: 'failing' });
    expect(analysis.records.byRequirement.get('UI-001')).toMatchObject([
      { result: 'fail', status: 'current' },
      { result: 'pass', status: 'current' },
    ]);
  });

  it('lets no pass stand beside a record of an unknown implementation', async () => {
    const analysis = await analyzeRecords([record(), record({ implementation: 'wbe', result: 'fail' })], FILES);
    expect(statesIn(analysis, 'UI-001').overall).toBe('not-run');
    expect(analysis.diagnostics).toContainEqual(expect.objectContaining({ rule: 'record-invalid' }));
  });

  it("takes a peer's own record, and lends it none of ours", async () => {
    const gather = async (theirs, ours) =>
      analyzeRecords(ours, {
        ...FILES,
        'tracebook.yaml': 'peers: { js: js.json }\nimplementations: { js: { peer: js } }',
        'js.json': graphJson(await analyzeRecords(theirs, { 'spec/ui.md': FILES['spec/ui.md'] })),
      });
    expect(statesIn(await gather([record()], []), 'UI-001').js).toBe('attested');
    expect(statesIn(await gather([], [record()]), 'UI-001').js).toBe('uncovered');
  });
});
