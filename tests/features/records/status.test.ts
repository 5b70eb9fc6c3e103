import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { needsTest } from '../../../src/lib/core/model/requirement.ts';
import { methodsIn } from '../../../src/lib/core/read/methods.ts';
import { analyzeFiles, findingsOf, statesOf, TODAY } from '../../support/project.ts';
import { analyzeRecords, record, spec, test } from './sample.ts';

const stateWith = async (records, files = {}) => statesOf(await analyzeRecords(records, files))['UI-001'];
const fail = (fields = {}) => record({ result: 'fail', ...fields });
const LATER = '2026-12-02T10:00:00Z';

describe('REC-001 the newest record decides', () => {
  it.each([
    ['a pass', [record()], 'attested'],
    ['a failure', [fail()], 'failing'],
    ['a pass after a failure', [record({ date: LATER }), fail()], 'attested'],
    ['a failure after a pass', [record(), fail({ date: LATER })], 'failing'],
    ['a later time in another zone', [record(), fail({ date: '2026-12-01T08:00:00-05:00' })], 'failing'],
    ['a tie', [record(), fail(), record()], 'failing'],
    ['a day with no time', [record(), fail({ date: '2026-12-01' })], 'failing'],
    ['the last day', [record({ expires: TODAY })], 'attested'],
    ['the day after', [record({ expires: '2027-01-01' })], 'not-run'],
    ['an expired pass after a lasting one', [record(), record({ date: LATER, expires: '2026-12-03' })], 'not-run'],
    ['other wording', [record({ wording: 'Colour — A critical value must be amber.' })], 'not-run'],
    ['other fields', [record({ fields: ['threshold: 5'] })], 'not-run'],
    ['a file saved on Windows', [`\uFEFF${record({ result: 'PASS' }).replaceAll('\n', '\r\n')}`], 'attested'],
  ])('%s', async (_, records, state) => expect(await stateWith(records)).toBe(state));

  it('outlives a change of layout', async () => {
    expect(await stateWith([record()], { 'spec/ui.md': '## UI-001: Colour\nA critical value\nmust be **red**.' })).toBe(
      'attested',
    );
  });

  it.each([
    ['**Traces to:** SYS-001, SYS-002', 'attested'],
    ['Refines:\n- [SYS-003](sys.md)\n- SYS-004', 'attested'],
    ['', 'attested'],
    ['**Traces to:** SYS-001\nIt must blink.', 'not-run'],
    ['**Format:** ISO-8601', 'not-run'],
  ])('outlives a change of links, and no other: %s', async (more, state) => {
    const records = [record({ wording: 'Colour — A critical value must be red. Traces to: SYS-001' })];
    expect(await stateWith(records, { 'spec/ui.md': spec(more) })).toBe(state);
  });

  it('outlives a change to a column of links', async () => {
    const files = { 'spec/ui.md': '| ID | Statement | Traces to |\n|-|-|-|\n| UI-001 | It must be red. | SYS-2 |\n' };
    const records = [record({ wording: 'It must be red.', fields: ['traces to: SYS-1'] })];
    expect(await stateWith(records, files)).toBe('attested');
  });

  it('takes accents in either Unicode form', async () => {
    const records = [record({ wording: 'Café — It must be red.'.normalize('NFD') })];
    expect(await stateWith(records, { 'spec/ui.md': '## UI-001: Café\nIt must be red.' })).toBe('attested');
  });

  it('needs its evidence as it was, whatever the line ends', async () => {
    const records = [record({ evidence: [{ file: 'log.txt', sha256: hash('sha256', 'red\n') }] })];
    expect(await stateWith(records, { 'log.txt': 'red\r\n' })).toBe('attested');
    expect(await stateWith(records, { 'log.txt': 'blue\n' })).toBe('not-run');
    expect(await stateWith(records)).toBe('not-run');
  });

  it('gives the same state in any order of files, and keeps every record', async () => {
    const date = fc.constantFrom('2026-12-01', '2026-12-01T10:00:00Z', '2026-12-01T11:00:00Z', '2026-12-02', LATER);
    const fields = fc.record({
      date,
      result: fc.constantFrom('pass', 'fail'),
      expires: fc.constantFrom('2026-12-09', TODAY),
    });
    const property = fc.asyncProperty(fc.array(fields, { minLength: 1, maxLength: 5 }), async (all) => {
      const analysis = await analyzeRecords(all.map(record));
      expect(analysis.records.byRequirement.get('UI-001')).toHaveLength(all.length);
      expect(await stateWith(all.toReversed().map(record))).toBe(statesOf(analysis)['UI-001']);
    });
    await fc.assert(property, { seed: 21, numRuns: 40 });
  });
});

describe('REC-002 methods', () => {
  it.each([
    ['Demonstration', ['demonstration']],
    ['Test, Inspection', ['test', 'inspection']],
    ['T/D', ['test', 'demonstration']],
    ['Unit tests and code review', ['test', 'review']],
    ['Verified visually via GUI demonstration (tiles cycle through', ['demonstration']],
    ['Architecture review — `main.c` has no test data', ['review']],
    ['Simulation, Inspection', ['inspection']],
    ['Demonstation', ['demonstration']],
    ['Manual test', ['manual']],
    ['Analysis of worst-case timing', ['analysis']],
    ['Visual regression test', ['test']],
    ['Tests for upload and review', ['test']],
    ['Test or inspection', []],
    ['Run the analysis', []],
    ['No review', []],
    ['The user opens a review and saves it', []],
  ])('reads "%s"', (text, methods) => expect(methodsIn(text)).toEqual(methods));

  it.each([
    ['a label', { 'spec/ui.md': spec('**Verification:** Demonstration') }],
    ['the tail of a list', { 'spec/ui.md': spec('1. It is bright.\n**Verified by:** GUI demonstration.') }],
    ['a list of tests', { 'spec/ui.md': spec('**Verified by:** Architecture review — `src/a.c` has no globals') }],
    [
      'a column',
      { 'spec/ui.md': '| ID | Statement | Verification method |\n|-|-|-|\n| UI-001 | It must be red. | I |\n' },
    ],
  ])('asks for a record, not a test, in %s', async (_, files) => {
    const { diagnostics, requirements } = await analyzeFiles({ ...files, ...test() });
    expect(requirements.filter(needsTest)).toEqual([]);
    expect(diagnostics).toMatchObject([
      { rule: 'requirement-uncovered', hint: expect.stringContaining('attest UI-001') },
    ]);
  });

  it('needs both where it names both', async () => {
    const files = { 'spec/ui.md': spec('**Verified by:** Test and demonstration') };
    expect(await stateWith([record()], files)).toBe('uncovered');
    expect(await stateWith([], { ...files, ...test() })).toBe('uncovered');
    expect(await stateWith([record()], { ...files, ...test() })).toBe('attested');
  });

  describe('that are both manual', () => {
    const files = { 'spec/ui.md': spec('**Verified by:** Inspection, Analysis') };
    const [inspection, analysis] = [{ method: 'inspection' }, { method: 'analysis', date: LATER }];
    it.each([
      ['one of them', [record(inspection)], 'uncovered'],
      ['neither of them', [record()], 'uncovered'],
      ['both', [record(inspection), record(analysis)], 'attested'],
      ['a failure, and then a pass by the other', [fail(inspection), record(analysis)], 'failing'],
      ['one that has expired', [record({ ...inspection, expires: '2026-12-09' }), record(analysis)], 'not-run'],
      ['a failure by a third', [record(inspection), record(analysis), fail({ date: '2026-12-03' })], 'failing'],
      [
        'a bad record that only the other follows',
        [record({ ...inspection, date: '2026-11-01' }), record({ ...inspection, result: 'nok' }), record(analysis)],
        'not-run',
      ],
    ])('with %s', async (_, records, state) => expect(await stateWith(records, files)).toBe(state));

    it('names the one that is missing', async () => {
      const { diagnostics } = await analyzeRecords([record(inspection)], files);
      expect(diagnostics).toMatchObject([{ hint: expect.stringContaining('attest UI-001 --method analysis') }]);
    });
  });

  it('does not stand in for a named test that is gone', async () => {
    expect(await stateWith([record()], { 'spec/ui.md': spec('**Tests:** `tests/gone.test.js`') })).toBe('uncovered');
  });

  it('hides no skipped test, and is not hidden by a live one', async () => {
    expect(await stateWith([record()], test('it.skip'))).toBe('skipped');
    expect(await stateWith([fail()], test())).toBe('failing');
    expect(await stateWith([fail({ expires: '2026-12-09' })], test())).toBe('not-run');
    expect(await stateWith([record({ expires: '2026-12-09' })], test())).toBe('tested');
  });

  it('brings a manual requirement into the count', async () => {
    const files = { 'spec/ui.md': spec('**Status:** manual') };
    expect([await stateWith([], files), await stateWith([record()], files)]).toEqual(['process', 'attested']);
  });

  it('warns of another method', async () => {
    const analysis = await analyzeRecords([record()], { 'spec/ui.md': spec('**Verified by:** Inspection') });
    expect(findingsOf(analysis)).toEqual(['spec/records/0.yaml:1 warning record-method UI-001']);
  });
});

describe('REC-003 a bad record', () => {
  it.each([
    ['an unknown result', record({ date: LATER, result: 'ok' }), 3],
    ['nobody', record({ date: LATER, by: 'TBD' }), 5],
    ['no date', record({ date: 'soon' }), 6],
    ['a future date', record({ date: '2027-02-01' }), 1],
    ['a later format', record({ format: 2 }), 1],
    ['an unknown key', record({ date: LATER, valid_until: '2026-12-03' }), 8],
    ['two results', `${fail({ date: LATER })}result: pass\n`, 8],
    ['evidence with no hash', record({ date: LATER, evidence: ['log.txt'] }), 9],
    ['broken YAML', 'format: 1\nresult: fail: yes\n', 2],
    ['nothing', '', 1],
  ])('with %s gets its line, and no older pass stands', async (_, text, line) => {
    const analysis = await analyzeRecords([record(), text]);
    expect(statesOf(analysis)).toEqual({ 'UI-001': 'not-run' });
    expect(analysis.diagnostics.filter(({ file }) => file === 'spec/records/1.yaml')).toMatchObject([
      { line, severity: 'error' },
    ]);
  });

  it('leaves a newer record, and those of other requirements, standing', async () => {
    expect(await stateWith([record({ date: LATER }), record({ result: 'ok' })])).toBe('attested');
    const files = {
      'spec/more.md': '- **UI-002:** It must beep.',
      'spec/records/2027-01-01-UI-002-0123abcd.yaml': '[',
    };
    expect(statesOf(await analyzeRecords([record()], files))).toEqual({ 'UI-001': 'attested', 'UI-002': 'not-run' });
  });

  it("is not a team's own YAML in the default folder, unless `records` names it", async () => {
    const records = [record(), 'title: Use Postgres\nstatus: accepted\n'];
    expect(findingsOf(await analyzeRecords(records))).toEqual([]);
    expect(await stateWith(records, { 'tracebook.yaml': 'records: spec/records/*.yaml' })).toBe('not-run');
    expect(await stateWith([record()], { 'spec/records/2027-01-01-UI-001-0123abcd.yaml': 'format: 1' })).toBe(
      'not-run',
    );
  });

  it('is reported when it names no requirement', async () => {
    const analysis = await analyzeRecords([record({ requirement: 'UI-009' })]);
    expect(findingsOf(analysis, 'record-unknown')).toEqual(['spec/records/0.yaml:1 error record-unknown UI-009']);
  });
});

it('REC-005 a release that names a gap is a finding', async () => {
  const files = {
    'spec/more.md': '- **UI-002:** It must beep.\n\n### UI-003: Old\nIt must ring.\n\n**Status:** retired\n',
    'spec/releases.yaml': '- version: 1.0.0\n  requirements: [UI-001, UI-002, UI-003]\n',
  };
  expect(findingsOf(await analyzeRecords([record()], files), 'release-unproven')).toEqual([
    'spec/releases.yaml:1 warning release-unproven UI-002',
  ]);
});
