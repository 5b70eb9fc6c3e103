import { describe, expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../../support/project.ts';
import { briefly, ledger } from '../baseline/support.ts';
import { LEVELS, spec, under } from './support.ts';

const ABOVE = { 'UN-001': '', 'SYS-001': under('UN-001'), 'SYS-002': under('UN-001'), 'SYS-003': under('UN-001') };
const withChild = (text) => analyzeFiles({ ...LEVELS, ...spec({ ...ABOVE, 'SW-001': text }) });
const parentsOf = ({ relatives }, id = 'SW-001') => relatives.get(id)?.parents ?? [];

describe('LEVEL-002 traces', () => {
  it.each([
    '**Traces to:** SYS-001, SYS-002',
    '**Traces To**: `SYS-001` and `SYS-002`.',
    'Refines: SYS-001; SYS-002',
    '- *Satisfies:* [SYS-001](a.md#sys-003), [SYS-002](a.md)',
    'Derived from: SYS-001 (was SYS-003), SYS-002',
    'Traces to: Alarm (SYS-001), Display (SYS-002)',
    'Traces to: SYS-001: Alarm, SYS-002: Display',
    '**Traces to:** SYS-001,\nSYS-002\n**Risk:** SYS-003',
    '**Traces to:**\n\n- SYS-001: Alarm\n- SYS-002: Display\n\nSee SYS-003.',
    'Traces to:\n- SYS-001 Alarm\n- **SYS-002** — Display',
    'Parents:\n- SYS-001: Alarm\n- SYS-002: Display',
    '#### Traces to\n\n- SYS-001\n- SYS-002',
    '| Field | Value |\n|---|---|\n| Traces to | SYS-001, SYS-002 |',
    '**Kind:** Safety | **Traces to:** SYS-001, SYS-002 | **See:** SYS-003',
    'It is fast (refines: SYS-001, SYS-002), unlike SYS-003.',
    'Traces to: SYS-001 to SYS-002',
    'Traces to: SYS-001..002',
    'Traces to: SYS-001/002',
    'Traces to: SYS-001, 002, IEC 62304 §5.2',
    'Parent: SYS-001\nTraces to: SYS-001, SYS-002',
    'Traces to: SYS-001, SYS-002\n\n```\nTraces to: SYS-003\n```',
  ])('reads %j', async (text) => {
    const analysis = await withChild(text);
    expect(parentsOf(analysis)).toEqual(['SYS-001', 'SYS-002']);
    expect(findingsOf(analysis, 'id-unknown', 'id-external', 'id-duplicate', 'selector-invalid')).toEqual([]);
  });

  it('reads a column and a key', async () => {
    const table = lines('| ID | Requirement | Traces to |', '|-|-|-|', '| SYS-1 | It must. | UN-1<br>UN-2 |');
    const entries = ledger({ 'UN-1': {}, 'UN-2': {}, 'SW-1': { traces_to: ['SYS-1', 'UN-2'] } });
    const analysis = await analyzeFiles({ ...LEVELS, ...entries, 'spec/a.md': table });
    expect([parentsOf(analysis, 'SYS-1'), parentsOf(analysis, 'SW-1')]).toEqual([
      ['UN-1', 'UN-2'],
      ['SYS-1', 'UN-2'],
    ]);
  });

  it('reads links that are written from above', async () => {
    const files = spec({ 'UN-1': under('SYS-1'), 'SYS-1': `${under('UN-1')}\nSatisfied by: SW-1`, 'SW-1': '' });
    const analysis = await analyzeFiles({ ...LEVELS, ...files });
    expect(['UN-1', 'SYS-1', 'SW-1'].map((id) => parentsOf(analysis, id))).toEqual([[], ['UN-1'], ['SYS-1']]);
  });

  it('reports a slip as an error, and an ID that is kept elsewhere as a warning', async () => {
    const analysis = await withChild(under('SYS-001', 'SYS-009', 'HAZARD-4'));
    expect(briefly(analysis, 'id-unknown', 'id-external')).toEqual([
      'error id-unknown SYS-009',
      'warning id-external parents',
    ]);
  });

  it('reports an unknown parent in lower case, and no word of another family', async () => {
    const analysis = await withChild('Traces to: sys-001, sys-009, for utf-8');
    expect(briefly(analysis, 'id-unknown', 'id-external')).toEqual(['error id-unknown sys-009']);
  });
});

describe('LEVEL-003 orphans', () => {
  it.each(['', 'Traces to: none', 'Traces to: TBD', 'Derived: no', 'Derived: TBD', 'Traces to: the manual'])(
    'reports %j',
    async (text) => {
      expect(briefly(await withChild(text), 'requirement-orphan')).toEqual(['error requirement-orphan SW-001']);
    },
  );

  it.each([
    ['**Derived:** It follows from the design.', 'It follows from the design.'],
    ['No parent: 设计决定', '设计决定'],
    ['Derived: yes', 'It is marked as derived.'],
    ['Traces to: none (a design choice, unlike SYS-001)', 'a design choice, unlike SYS-001'],
    ['Traces to: N/A — a design choice', 'a design choice'],
    ['Parent: none (a design choice)', 'a design choice'],
  ])('takes %j for a reason', async (text, reason) => {
    const analysis = await withChild(text);
    expect([...analysis.levels.derived]).toEqual([['SW-001', reason]]);
    expect([parentsOf(analysis), findingsOf(analysis, 'requirement-orphan', 'id-unknown')]).toEqual([[], []]);
  });

  it("takes Doorstop's derived for a reason", async () => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': `${LEVELS['tracebook.yaml']}\nrequirements: reqs/**/*.yml`,
      'reqs/.doorstop.yml': 'settings: { prefix: SW, digits: 3, sep: "" }',
      'reqs/SW001.yml': 'level: 1\nderived: true\ntext: It must log.',
      'reqs/SW002.yml': 'level: 2\nderived: false\ntext: It must ring.',
    });
    expect([...analysis.levels.orphans]).toEqual(['SW002']);
  });

  it('asks nothing of the top, of what is inactive or of what is in no level, and takes no parent from below', async () => {
    const files = spec({
      'UN-1': '',
      'SYS-1': 'Parent: SW-2',
      'SW-1': 'Status: retired',
      'SW-2': under('UN-1'),
      'NFR-1': '',
    });
    expect([...(await analyzeFiles({ ...LEVELS, ...files })).levels.orphans]).toEqual(['SYS-1']);
  });

  it('gives a family to the level with the longest prefix, and reports a prefix that matches nothing', async () => {
    const config = lines('levels:', '- { name: A, families: [REQ] }', '- { name: B, families: [REQ-SW, SWX] }');
    const analysis = await analyzeFiles({ 'tracebook.yaml': config, ...spec({ 'REQ-1': '', 'REQ-SW-1': '' }) });
    expect([...analysis.levels.orphans]).toEqual(['REQ-SW-1']);
    expect(findingsOf(analysis, 'level-unused')).toEqual(['tracebook.yaml:3 warning level-unused SWX']);
  });

  it('refuses a family in two levels', async () => {
    const config = lines('levels:', '- { name: A, families: SYS }', '- { name: B, families: [sys] }');
    await expect(analyzeFiles({ 'tracebook.yaml': config })).rejects.toThrow(
      /:3 .*an earlier level has the family sys/,
    );
  });
});

it('LEVEL-002 points at the line of a trace that names an unknown ID', async () => {
  const analysis = await analyzeFiles({ ...LEVELS, ...spec({ 'SYS-1': '', 'SW-1': 'More.\n**Traces to:** SYS-9' }) });
  expect(findingsOf(analysis, 'id-unknown')).toEqual(['spec/a.md:10 error id-unknown SYS-9']);
});

it('LEVEL-002 reads an ID with a space or a dash for its hyphen', async () => {
  expect(parentsOf(await withChild(under('SYS-001', 'SYS 002', 'SYS–003')))).toEqual(['SYS-001', 'SYS-002', 'SYS-003']);
});

it.each(['', 'It must do these:\n'])('LEVEL-002 reads the labels straight after a list: %j', async (lead) => {
  const labels = '**Parent:** SYS-002\n**Tests:** `tests/a.test.js`,\n`tests/b.test.js`';
  const analysis = await withChild(`${lead}- ring\n- stop\n${labels}`);
  const { statement, deadReferences } = analysis.requirements.find(({ id }) => id === 'SW-001');
  expect(parentsOf(analysis)).toEqual(['SYS-002']);
  expect(deadReferences).toHaveLength(2);
  expect(statement).toContain(labels);
});
