import { expect, it } from 'vitest';
import { lines } from '../../support/project.ts';
import { SPEC, spec, TESTS, tests } from '../history/support.ts';
import { compareEdits, messagesOf } from './support.ts';

const PROJECT = { [SPEC]: spec(1, 2, 3), [TESTS]: tests(1) };

it('DIFF-003 lists a lost test even where another keeps the state', async () => {
  const more = (title, call = 'it') => `${call}('REQ-001 ${title}', () => { check(); });\n`;
  const { requirements } = await compareEdits(
    { ...PROJECT, [TESTS]: tests(1) + more('at night') + more('in rain') },
    { [TESTS]: tests(1) + more('in rain', 'it.skip') },
  );
  expect(requirements.stateChanged).toEqual([]);
  expect(requirements.testsLost).toMatchObject([
    {
      id: 'REQ-001',
      tests: [
        { name: 'REQ-001 at night', how: 'removed' },
        { name: 'REQ-001 in rain', how: 'disabled', line: 2 },
      ],
    },
  ]);
});

it('DIFF-003 lists a test that gave way to another, and not one that was renamed or moved', async () => {
  const test = (title, body) => `it('REQ-001 ${title}', () => { ${body}(); });\n`;
  const lost = async (edits) => {
    const base = { [SPEC]: spec(1), [TESTS]: test('locks', 'lock') + test('opens', 'open') };
    const { requirements } = await compareEdits(base, edits);
    return requirements.testsLost.flatMap(({ tests }) => tests.map(({ name, how }) => `${name}: ${how}`));
  };
  expect(await lost({ [TESTS]: test('exists', 'nothing') + test('is opened', 'open') })).toEqual([
    'REQ-001 locks: replaced',
  ]);
  expect(await lost({ [TESTS]: test('is opened', 'open') })).toEqual(['REQ-001 locks: removed']);
  expect(
    await lost({ [TESTS]: null, 'tests/b.test.js': test('is locked', 'lock') + test('opens', 'openWide') }),
  ).toEqual([]);
});

it('DIFF-003 lists exceptions that are added or last longer', async () => {
  const table = (...rows) =>
    lines('| Requirement | Status | Reason | Owner | Until |', '|---|---|---|---|---|', ...rows);
  const { exceptions } = await compareEdits(
    { ...PROJECT, 'spec/exceptions.md': table('| REQ-002 | deferred | No rig | hardware | 2027-03-01 |') },
    {
      'spec/exceptions.md': table(
        '| REQ-003 | process | Seen by eye | | |',
        '| REQ-002 | deferred | No rig yet | hardware | 2027-09-01 |',
      ),
    },
  );
  expect(messagesOf(exceptions.added)).toEqual(['REQ-003: process: Seen by eye']);
  expect(messagesOf(exceptions.extended)).toEqual(['REQ-002: exit date moved from 2027-03-01 to 2027-09-01']);
});

it('DIFF-003 lists debt that is added or extended, and does not call its finding fixed', async () => {
  const entry = (id, until) =>
    `  - { rule: requirement-uncovered, subject: ${id}, owner: locks, issue: "#1", until: ${until} }`;
  const { debt, findings } = await compareEdits(
    {
      ...PROJECT,
      'tracebook.yaml': 'allowlists: counts.yaml',
      'counts.yaml': 'slow: 2',
      'spec/debt.yaml': lines('format: 1', 'entries:', entry('REQ-002', '2027-03-01')),
    },
    {
      'counts.yaml': 'slow: 5',
      'spec/debt.yaml': lines('format: 1', 'entries:', entry('REQ-003', '2027-03-01'), entry('REQ-002', '2028-01-01')),
    },
  );
  expect(messagesOf(debt.added)).toEqual(['REQ-003: requirement-uncovered (locks, #1, until 2027-03-01)']);
  expect(messagesOf(debt.extended)).toEqual([
    'REQ-002: requirement-uncovered: exit date moved from 2027-03-01 to 2028-01-01',
    'slow: allowlist grew from 2 to 5',
  ]);
  expect(findings.fixed).toEqual([]);
});

it.each([
  ['thresholds: { overall: 90 }', 'thresholds: { overall: 80 }', ['thresholds.overall: lowered from 90% to 80%']],
  ['thresholds: { overall: 80 }', 'thresholds: { overall: 90 }', []],
  [
    'thresholds: { overall: 9, domain: { REQ: 99 } }',
    'thresholds: { overall: 9 }',
    ['thresholds.domain.REQ: removed; it was 99%'],
  ],
  [
    'title: A',
    'thresholds: { overall: 9 }',
    ['thresholds: added, so an uncovered, skipped or hollow requirement is a warning, no longer an error'],
  ],
  ['title: A', 'rules: { requirement-uncovered: off }', ['rules.requirement-uncovered: lowered from error to off']],
  ['rules: { duplicate-key: error }', 'title: A', ['rules.duplicate-key: lowered from error to warning']],
])('DIFF-003 judges the config %s becoming %s', async (before, after, expected) => {
  const { loosened, findings } = await compareEdits(
    { ...PROJECT, 'tracebook.yaml': before },
    { 'tracebook.yaml': after },
  );
  expect(messagesOf(loosened)).toEqual(expected);
  expect(findings.fixed.filter(({ rule }) => rule === 'requirement-uncovered')).toEqual([]);
});

it('DIFF-003 lists a baseline that is lowered or gone', async () => {
  const baseline = (overall) => ({ '.spec-baseline.json': overall && JSON.stringify({ coverage: { overall } }) });
  const base = { ...PROJECT, 'tracebook.yaml': 'baseline: .spec-baseline.json', ...baseline(33.3) };
  expect(messagesOf((await compareEdits(base, baseline(20.5))).loosened)).toEqual([
    'baseline.overall: Overall coverage lowered from 33.3% to 20.5%',
  ]);
  expect(messagesOf((await compareEdits(base, baseline(null))).loosened)).toEqual([
    'baseline: .spec-baseline.json is no longer read',
  ]);
});

it('DIFF-003 lists a current milestone that moves back', async () => {
  const registry = lines(
    '- id: gate.door.a',
    '  milestone: 2',
    '  kind: case',
    `  spec: ${SPEC}`,
    '  statement: Locks.',
  );
  const { loosened } = await compareEdits(
    { ...PROJECT, 'tracebook.yaml': 'gates: { current: 2 }', 'spec/gates/door.yaml': registry },
    { 'tracebook.yaml': 'gates: { current: 1 }' },
  );
  expect(messagesOf(loosened)).toEqual(['gates.current: moved back to 1 from 2, so fewer gates are due']);
});

it('DIFF-003 HOL-003 lists a test that was made hollow', async () => {
  const withBody = (body) => `${tests(1)}it('REQ-001 in rain', () => ${body});\n`;
  const { requirements } = await compareEdits(
    { ...PROJECT, [TESTS]: withBody('check()') },
    { [TESTS]: withBody('expect(true).toBe(true)') },
  );
  expect(requirements.testsLost).toMatchObject([{ id: 'REQ-001', tests: [{ how: 'hollowed' }] }]);
});
