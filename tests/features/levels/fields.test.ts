import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { toReport } from '../../../src/lib/core/report/json.ts';
import { findLoosened } from '../../../src/lib/features/diff/loosened.ts';
import { formatMatrix } from '../../../src/lib/features/graph/export.ts';
import { registry } from '../../../src/lib/registry.ts';
import { analyzeFiles, findingsOf, lines } from '../../support/project.ts';
import { briefly, ledger, tested } from '../baseline/support.ts';
import { LEVELS, spec, under } from './support.ts';

const SCALE = 'fields: [{ name: asil, values: [QM, A, B, C, D] }]';
const analyse = (config, requirements, more = {}) =>
  analyzeFiles({ 'tracebook.yaml': config, ...spec(requirements), ...more });

describe('LEVEL-007 own fields', () => {
  it('reads one from a line, a column and a key, however its value is spelled', async () => {
    const analysis = await analyse(
      SCALE,
      { 'A-1': '**ASIL:** d', 'A-2': 'Asil: ASIL-D (decomposed)', 'A-3': 'ASIL: A, B.', 'A-4': '' },
      {
        'spec/b.md': lines('| ID | Requirement | ASIL |', '|-|-|-|', '| B-1 | It must. | `ASIL D` |'),
        ...ledger({ 'C-1': { asil: 'qm' } }),
      },
    );
    const values = toReport(analysis).requirements.map(({ fields }) => fields?.asil.join());
    expect(values).toEqual(['D', 'D', 'A,B', undefined, 'D', 'QM']);
    const groups = Object.entries(analysis.summary.byField.asil).map(([value, { total }]) => `${value} ${total}`);
    expect(groups).toEqual(['D 3', 'B 1', 'A 1', 'QM 1']);
  });

  it('exports each as a column, beside the level', async () => {
    const config = `${LEVELS['tracebook.yaml']}\n${SCALE}`;
    const analysis = await analyse(config, { 'UN-1': 'ASIL: d' }, ledger({ 'SYS-1': { asil: 'ASIL B' } }));
    const rows = parse(formatMatrix(analysis), { bom: true, columns: true });
    expect(rows.map(({ ID, Level, asil }) => `${ID} ${Level} ${asil}`)).toEqual(['UN-1 Needs D', 'SYS-1 System B']);
  });

  it('holds each value to its threshold', async () => {
    const config = lines('thresholds:', '  fields:', '    ASIL:', '      d: 100', '      B: 50', '      X: 10');
    const files = { 'A-1': 'ASIL: D', 'A-2': 'ASIL: D', 'A-3': 'ASIL: B', 'A-4': 'ASIL: B' };
    const analysis = await analyse(config, files, tested('A-1', 'A-3'));
    expect(findingsOf(analysis, 'threshold-missed', 'threshold-unused')).toEqual([
      'tracebook.yaml:4 error threshold-missed thresholds.fields.ASIL.d',
      'tracebook.yaml:6 warning threshold-unused thresholds.fields.ASIL.X',
    ]);
    expect(analysis.findings.errors).toBe(1);
  });

  it('reports a value that is not listed, and a field that nothing has', async () => {
    const analysis = await analyse('fields: [{ name: sil, values: [1, 2] }, risk]', {
      'A-1': 'SIL: SIL2',
      'A-2': 'SIL: 5',
    });
    expect(briefly(analysis, 'field-value-unknown', 'field-unused')).toEqual([
      'error field-value-unknown A-2',
      'warning field-unused risk',
    ]);
  });
});

describe('LEVEL-008 checks loosened', () => {
  const loosened = async (before, after) =>
    findLoosened(await analyse(...before), await analyse(...after), registry.rules).map(
      ({ id, message }) => `${id}: ${message}`,
    );
  const asil = (value) => ({ 'A-1': value && `ASIL: ${value}` });
  const limit = (least) => `thresholds: { fields: { asil: { D: ${least} } } }`;

  it.each([
    [SCALE, 'D', 'B', ['A-1: asil lowered from D to B']],
    [SCALE, 'B', 'D', []],
    [SCALE, 'D', 'ASIL d', []],
    [SCALE, 'B', '', ['A-1: asil removed; it was B']],
    [SCALE, '', 'B', []],
    [limit(100), 'D', 'B', ['A-1: asil lowered from D to B']],
    [limit(100), 'B', 'D', []],
    ['fields: [asil]', 'D', 'B', ['A-1: asil changed from D to B']],
    ['', 'D', 'B', []],
  ])('with %j, from %j to %j', async (config, was, now, expected) => {
    expect(await loosened([config, asil(was)], [config, asil(now)])).toEqual(expected);
  });

  it('lists a lowered threshold, and a field that is dropped', async () => {
    expect(await loosened([limit(100), asil('D')], [limit(90), asil('D')])).toEqual([
      'thresholds.fields.asil.D: lowered from 100% to 90%',
    ]);
    expect(await loosened([SCALE, asil('D')], ['', asil('B')])).toEqual([
      'fields.asil: removed, so lowering it is no longer seen',
    ]);
  });

  it('lists levels that are added, removed or narrowed, and a child that leaves its parent', async () => {
    const config = LEVELS['tracebook.yaml'];
    const files = { 'UN-1': '', 'SYS-1': under('UN-1'), 'SW-1': under('SYS-1') };
    const from = (...after) => loosened([config, files], after);
    expect(await from(config, files)).toEqual([]);
    expect(await loosened(['', files], [config, files])).toEqual([expect.stringMatching(/^levels: added/)]);
    expect(await from('', files)).toEqual([expect.stringMatching(/^levels: removed/)]);
    expect(await from(config.replace('[SW]', '[XX]'), files)).toEqual(['levels: no longer asks for parents of SW']);
    expect(await from(config, { ...files, 'SW-1': 'Derived: design' })).toEqual([
      'SW-1: no longer needs a parent: design',
      'SW-1: no longer counts towards SYS-1',
    ]);
  });
});
