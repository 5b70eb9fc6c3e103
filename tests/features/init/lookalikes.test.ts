import { describe, expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../../support/project.ts';
import { initIn, listing } from './support.ts';

const NUMBERS = [1, 2, 3];
const idsOf = ({ requirements }) => requirements.map(({ id }) => id);
const read = (...text) => analyzeFiles({ 'spec/a.md': lines(...text) });
const table = (header, id) => lines(`| ${header} |`, '|---|---|', `| ${id} | Input must be valid. |`);

describe('INIT-002 what only looks like requirements', () => {
  it('leaves a design note whose one list item remarks on a requirement', async () => {
    const { config } = await initIn({
      'requirements/a.md': lines(...NUMBERS.map((n) => `### REQ-00${n}: Door\n\nIt must open.\n`)),
      'docs/specs/align-runner.md': '- `REQ-002`: do not treat as approved in the evidence.\n',
    });
    expect(config.requirements).toEqual(['requirements/*.md']);
  });

  it('takes the sheet with a Code column, and leaves the map of its scenarios', async () => {
    const scenarios = NUMBERS.flatMap((n) => [`REQ-00${n},Cart,Empty`, `REQ-00${n},Cart,Full`]);
    const { config } = await initIn({
      'docs/requirements.csv': lines('Code,Requirement', ...NUMBERS.map((n) => `REQ-00${n},It must do ${n}.`)),
      'docs/requirements_map.csv': lines('Requirement,Feature,Scenario', ...scenarios),
    });
    expect(config.requirements).toEqual(['docs/requirements.csv']);
  });

  it.each([
    ['test cases', 'Checks REQ-001.', '', ['REQ']],
    ['test cases with a result', 'Expected result: a total.', '', ['REQ']],
    ['technical constraints', 'It must run offline.', '', undefined],
    ['test cases that tests cite', 'Checks REQ-001.', 'TC-001', undefined],
  ])('sets families by whether TC numbers %s', async (_, text, cited, families) => {
    const { config } = await initIn({
      'docs/requirements.md': lines(listing('REQ'), ...NUMBERS.map((n) => `### TC-00${n}: Case\n\n${text}\n`)),
      'tests/a.test.js': `it('${cited} adds', () => { expect(add()).toBe(1); });`,
    });
    expect(config.families).toEqual(families);
  });

  it.each([
    ['Operators must review each dispute.', undefined],
    ['Sellers may leave the platform.', ['REQ']],
  ])('sets families by the wording under a heading about risk: %s', async (text, families) => {
    const items = NUMBERS.map((n) => `- **OPS-00${n}:** ${text}`);
    const { config } = await initIn({
      'docs/requirements.md': lines(listing('REQ'), '## Disputes and risk\n', ...items),
    });
    expect(config.families).toEqual(families);
  });

  it.each([
    ['## Open questions', 'Q', ['REQ']],
    ['## 7. Risks', 'R', ['REQ']],
    ['## Background', 'ADR', ['REQ']],
    ['## Requirements from risks', 'SAFE', undefined],
  ])('sets families by what %s numbers', async (heading, family, families) => {
    const { config } = await initIn({ 'docs/srs.md': lines(listing('REQ'), heading, '', listing(family)) });
    expect(config.families).toEqual(families);
  });

  it.each([
    ['an edited copy', 'A cart sums its items, with tax.', ['docs/srs.md']],
    ['another spec with the same IDs', 'A door locks at night.', ['docs/*.md']],
  ])('tells %s by its words', async (_, wording, globs) => {
    const files = { 'docs/srs.md': listing('FR', 'A cart sums its items.'), 'docs/prd.md': listing('FR', wording) };
    expect((await initIn(files)).config.requirements).toEqual(globs);
  });

  it.each([
    ['REQ-001', ['docs/gaps.md']],
    ['AUD-001', undefined],
  ])('takes a table about %s for exceptions only if that is a requirement', async (id, exceptions) => {
    const gaps = lines('| ID | Status | Reason |', '|---|---|---|', `| ${id} | deferred | It needs a server. |`);
    expect((await initIn({ 'spec/a.md': listing('REQ'), 'docs/gaps.md': gaps })).config.exceptions).toEqual(exceptions);
  });

  it('keeps the table that alone shows a loosely written family to be one', async () => {
    const { said } = await initIn({
      'docs/srs.md': lines(listing('UC'), ...NUMBERS.map((n) => `- **RF-A${n} (Must)** Login works.`)),
      'docs/requirements.md': lines(
        '| ID | Requirement |',
        '|---|---|',
        ...NUMBERS.map((n) => `| RF-A${n} | Login works. |`),
      ),
    });
    expect(said).toContain('6 requirements');
  });

  it('learns the header over short titles in the file that is named as the spec, and none over versions', async () => {
    const rows = (prefix) => NUMBERS.map((n) => `| ${prefix}${n} | Cart ${n} |`);
    const { config, said } = await initIn({
      'spec/requirements.md': lines(
        '| Rev | Change |',
        '|---|---|',
        ...rows('V1.'),
        '',
        '| ID | Thing |',
        '|---|---|',
        ...rows('F-00'),
      ),
    });
    expect(config.declarations.columns.statement).toEqual(['Thing']);
    expect(said).toContain('3 requirements (F)');
  });

  it('takes no column of priorities for the IDs of a table that is read', async () => {
    const rows = NUMBERS.map((n) => `| FR-00${n} | P${n} | The shop must sum ${n} items. |`);
    const { config, said } = await initIn({
      'docs/srs.md': lines(listing('US'), '| ID | Priority | Requirement |', '|---|---|---|', ...rows),
    });
    expect(config.declarations).toBeUndefined();
    expect(said).toContain('6 requirements');
  });

  it('learns no header from a table of risks', async () => {
    const rows = NUMBERS.map((n) => `| SR-00${n} | The server may be down for a day. |`);
    const { config } = await initIn({ 'docs/srs.md': lines(listing('REQ'), '| ID | Risk |', '|---|---|', ...rows) });
    expect(config.declarations).toBeUndefined();
  });

  it('learns the header of a table in a spec that has other requirements', async () => {
    const rows = [1, 2].map((n) => `| Speed | NFR-00${n} | A page loads within ${n} seconds. |`);
    const { config, said } = await initIn({
      'docs/srs.md': lines(listing('REQ'), '| Kind | ID | Target |', '|---|---|---|', ...rows),
    });
    expect(config.declarations.columns.statement).toEqual(['Target']);
    expect(said).toContain('5 requirements');
  });
});

describe('ACC-001 what stands around an ID', () => {
  it.each([
    ['# L1 - High-Level Requirements', 'L1-001'],
    ['## PARSE-UTF8: Validation of the input', 'PARSE-UTF8-001'],
    ['## PARSE-GRAM: Grammar of the input', 'PARSE-GRAM-001'],
    ['## PROF-NUM: Limits on all numbers', 'PROF-ZERO-001'],
  ])('takes %s for the heading of a group', async (heading, id) => {
    const analysis = await read(heading, '', table('ID | Requirement', id));
    expect(idsOf(analysis)).toEqual([id]);
    expect(findingsOf(analysis, 'id-unread', 'id-undeclared')).toEqual([]);
  });

  it('takes no column about a requirement for its wording', async () => {
    const sheet = lines('ID,Requirement Type,Description', 'PAY-001,Functional,It must pay.');
    const { requirements } = await analyzeFiles({ 'spec/requirements.csv': sheet });
    expect(requirements.map(({ statement }) => statement)).toEqual(['It must pay.']);
  });

  it.each(['- **REQ-001（核心）**：系統應顯示列表。', '- REQ-001（核心）：系統應顯示列表。'])(
    'reads a remark in full-width brackets, in %s',
    async (text) => {
      const { requirements } = await read(text);
      expect(requirements.map(({ id, statement }) => [id, statement])).toEqual([['REQ-001', '系統應顯示列表。']]);
    },
  );

  it.each([
    [
      ['AC-1', 'AC-1'],
      ['FR-1', 'FR-1/AC-1', 'FR-2', 'FR-2/AC-1'],
    ],
    [
      ['AC-1', 'AC-2'],
      ['AC-1', 'AC-2', 'FR-1', 'FR-2'],
    ],
  ])('gives criteria %j to their headings only if they are numbered afresh', async (criteria, ids) => {
    const analysis = await read(...criteria.map((id, n) => `### FR-${n + 1}: Cart\n\n- ${id}: It sums ${n} items.\n`));
    expect(idsOf(analysis).sort()).toEqual(ids);
    expect(findingsOf(analysis, 'id-duplicate', 'id-unread')).toEqual([]);
  });

  it.each([
    [['AC1', 'AC2', 'AC3'], 3],
    [['EC2', 'EC3'], 0],
    [['P1', 'P2'], 0],
    [['AF1', 'AF2', 'AF1', 'AF2'], 0],
  ])('takes bold %j for a family only if it has two letters and counts from one, once', async (ids, count) => {
    expect((await read(...ids.map((id) => `- **${id}:** It answers at once.`))).requirements).toHaveLength(count);
  });

  it('takes user stories that are numbered by role for a family', async () => {
    const story = (id) => `### ${id}: Search\nAs an auditor, I want to search.\n`;
    expect(idsOf(await read(story('US-A1'), story('US-A2'), story('US-B1')))).toEqual(['US-A1', 'US-A2', 'US-B1']);
  });

  it('reads an ID in brackets whose wording is short', async () => {
    expect(idsOf(await read('- **PAY-001:** It pays.', '- [PAY-002] `refund()` rules:'))).toEqual([
      'PAY-001',
      'PAY-002',
    ]);
  });

  it('keeps a named heading that makes a promise', async () => {
    const analysis = await read('## PROF-NUM: Limits', '', 'It must round.', '', table('ID | Requirement', 'PROF-001'));
    expect(idsOf(analysis).sort()).toEqual(['PROF-001', 'PROF-NUM']);
  });

  it('reads a Code column beside Requirement, but not a table of error codes', async () => {
    const analysis = await read(table('Code | Requirement', 'PAY-001'), table('Code | Description', 'ERR-001'));
    expect(idsOf(analysis)).toEqual(['PAY-001']);
  });

  it.each(['### REQ-001 · Totals', '- **REQ-001 · Totals** They include tax.', '- **REQ-001** · Totals'])(
    'leaves the dot out of the title in %s',
    async (text) => {
      expect((await read(text)).requirements.map(({ title }) => title)).toEqual(['Totals']);
    },
  );
});

it.each([
  ['MUST', ['Mechanism']],
  ['The host must be told', undefined],
])('INIT-003 takes rows for requirements by a cell that is only an obligation: %s', async (cell, statement) => {
  const rows = [1, 2, 3].map((number) => `| SP-0${number} | A queue holds the extra requests | ${cell} |`);
  const { config } = await initIn({
    'docs/requirements.md': lines(listing('REQ'), '', '| ID | Mechanism | Level |', '|-|-|-|', ...rows),
  });
  expect(config.declarations?.columns.statement).toEqual(statement);
});
