import fc from 'fast-check';
import { expect, it } from 'vitest';
import { IdIndex } from '../../src/lib/core/link/ids.ts';
import { idsInText } from '../../src/lib/core/link/mentions.ts';
import { readDate } from '../../src/lib/core/util/dates.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const read = (file, text) => analyzeFiles({ 'tracebook.yaml': `requirements: ${file}`, [file]: text });
const fieldsOf = ({ requirements }) =>
  requirements.map(({ id, statement, priority, status }) => [id, statement, priority, status]);

const FORMS = [
  ['a.md', '', ({ id, text, priority }) => `### ${id}: Title\n**PRIORITY:** ${priority}\n\n${text}\n\n`],
  ['a.md', '', ({ id, text, priority }) => `- **${id}**: ${text}\n  - Priority: ${priority}\n`],
  [
    'a.md',
    '| Priority | id | Extra | Statement |\n|-|-|-|-|\n',
    ({ id, text, priority }) => `| ${priority} | ${id} | x | ${text} |\n| | | | |\n`,
  ],
  ['a.yml', 'requirements:\n', ({ id, text, priority }) => `  ${id}: { Statement: ${text}, priority: ${priority} }\n`],
  [
    'a.yml',
    'groups:\n- name: One\n  requirements:\n',
    ({ id, text, priority }) => `  - { id: ${id}, text: ${text}, priority: ${priority} }\n`,
  ],
  ['a.csv', 'Export;;\nPriority;ID;Statement\n', ({ id, text, priority }) => `${priority};${id};"${text}"\n;;\n`],
];
const requirement = fc.record({
  id: fc
    .tuple(fc.constantFrom('REQ-', 'REQ-UI-', 'REQ_', 'REQ.', 'REQ', 'REQ-2.'), fc.nat(99))
    .map((parts) => parts.join('')),
  text: fc.constantFrom('It works.', 'Größe zählt 😀', '必须保存'),
  priority: fc.constantFrom('High', 'low', 'MUST'),
});

it('MD-001 MD-004 reads the same requirements from every form, however it is saved', () => {
  const list = fc.uniqueArray(requirement, { minLength: 1, maxLength: 4, selector: ({ id }) => id });
  return fc.assert(
    fc.asyncProperty(list, fc.constantFrom(...FORMS), fc.boolean(), async (all, [file, head, write], onWindows) => {
      const text = head + all.map(write).join('');
      const analysis = await read(file, onWindows ? `\uFEFF${text.replaceAll('\n', '\r\n')}` : text);
      expect(fieldsOf(analysis)).toEqual(
        all.map((each) => [each.id, each.text, each.priority.toLowerCase(), 'active']),
      );
      expect(findingsOf(analysis, 'schema', 'id-duplicate')).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

it('MD-002 passes over fences, summaries and remarks, and reports a real repeat', async () => {
  const analysis = await read(
    'a.md',
    lines(
      '| ID | Title | Priority |',
      '|-|-|-|',
      '| REQ-1 | One | low |',
      '',
      '### REQ-1: One',
      '```',
      '### REQ-9: Sample',
      '```',
      '#### REQ-1 Details',
      '### REQ-2: Two',
      '## Notes',
      '- **REQ-2 is late** again',
      '- **Q1**: Why?',
      '',
      '**REQ-3**: Three.',
      '### REQ-2: Other',
    ),
  );
  expect(analysis.requirements.map(({ id, line, priority }) => [id, line, priority])).toEqual([
    ['REQ-1', 5, 'low'],
    ['REQ-2', 10, undefined],
    ['REQ-3', 15, undefined],
  ]);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual(['a.md:16 error id-duplicate REQ-2']);
});

it('MD-003 keeps the fields of rough rows in place', async () => {
  const analysis = await read(
    'a.md',
    lines(
      '| ID | Requirement | Priority | Status |',
      '|-|-|-|-|',
      '| REQ-1 | Takes `a|b` | High | Open |',
      '| REQ-2a | One | and two | Low | Proposed |',
      '| ~~REQ-3~~ | Gone | Low | Open |',
      '| REQ-4 | ~~Old~~ **WITHDRAWN** | Low | Open |',
      '| REQ-5 | ~~Old~~ New | Low | Open |',
    ),
  );
  expect(fieldsOf(analysis)).toEqual([
    ['REQ-1', 'Takes `a|b`', 'high', 'open'],
    ['REQ-2a', 'One | and two', 'low', 'proposed'],
    ['REQ-3', 'Gone', 'low', 'retired'],
    ['REQ-4', '~~Old~~ **WITHDRAWN**', 'low', 'retired'],
    ['REQ-5', '~~Old~~ New', 'low', 'open'],
  ]);
});

it('MD-003 reads rows after a blank line, and reports rows that form no table', async () => {
  const split = await read('a.md', lines('| ID | Text |', '|-|-|', '| REQ-1 | A |', '', '| REQ-2 | B |'));
  expect(split.requirements.map(({ id, line }) => [id, line])).toEqual([
    ['REQ-1', 3],
    ['REQ-2', 5],
  ]);
  const broken = await read('a.md', lines('| ID | Text |', '|-|', '| REQ-1 | A |'));
  expect(findingsOf(broken, 'table-unread')).toEqual(['a.md:1 error table-unread REQ-1']);
});

it.each([
  ['prose and another table', ['| REQ-1 | A |', '', '| id | Size |', '|-|-|', '| `x` | 1 |', '', 'Prose.'], 10],
  ['a remark in place of a first row', ['> Revised.', '', '| _(done)_ | A |'], 6],
])('MD-003 reads a row that %s cut off from its header', async (_, between, line) => {
  const analysis = await read('a.md', lines('| ID | Text |', '|-|-|', ...between, '| REQ-2 | B |'));
  expect(analysis.requirements.at(-1)).toMatchObject({ id: 'REQ-2', statement: 'B', line });
  expect(findingsOf(analysis, 'schema')).toEqual([]);
});

it('MD-003 reads or reports a table whose header is its first row', async () => {
  const headless = ['| REQ-2 | B |', '|-|-|', '| REQ-3 | C |'];
  const continued = await read('a.md', lines('| ID | Text |', '|-|-|', '| REQ-1 | A |', '', ...headless));
  expect(continued.requirements.map(({ line }) => line)).toEqual([3, 5, 7]);
  const alone = await read('a.md', lines('| Term | Meaning |', '|-|-|', '| a | b |', '', ...headless));
  expect(findingsOf(alone, 'table-unread')).toEqual(['a.md:5 error table-unread REQ-2']);
});

it.each([
  '- [REQ-1] Works.',
  '- **[REQ-1]** Works.',
  '- *REQ-1*: Works.',
  '- REQ-1 — Works.',
  '- <a id="req-1"></a>**REQ-1**: Works.',
  '- **REQ\u20111**: Works.',
  '| ID | Text |\n|-|-|\n| REQ-1 (new) | Works. |',
])('MD-001 reads %j, and no list of references', async (written) => {
  const references = ['- ISO-8601 — dates', '- [ADR-001] Why', '- [REQ-2](a.md) is near'];
  const analysis = await read('a.md', lines(written, '', '## See also', ...references));
  expect(fieldsOf(analysis)).toEqual([['REQ-1', 'Works.', undefined, 'active']]);
});

it('MD-004 keeps 1.10 apart from 1.1, follows anchors, and reports what it cannot read', async () => {
  const list = await read(
    'a.yml',
    lines('- &a { id: 1.1, statement: A, level: MAY }', '- { <<: *a, id: 1.10 }', '- statement: B'),
  );
  expect(fieldsOf(list)).toEqual([
    ['1.1', 'A', 'may', 'active'],
    ['1.10', 'A', 'may', 'active'],
  ]);
  expect(findingsOf(list, 'schema')).toEqual(['a.yml:3 error schema a.yml']);
  const sheet = await read('a.csv', lines('ID,Statement', 'REQ-1,"Two', 'lines"', 'REQ-2,One, two', ',No ID'));
  expect(findingsOf(sheet, 'schema')).toEqual(['a.csv:4 error schema REQ-2', 'a.csv:5 error schema a.csv']);
  expect(statesOf(sheet)).toEqual({ 'REQ-1': 'uncovered' });
});

it('MD-004 tells groups from requirements that hold others', async () => {
  const analysis = await read(
    'a.yml',
    lines(
      'modules:',
      '- id: PAY',
      '  description: A group.',
      '  functional:',
      '  - { id: REQ-1, description: A, sub_requirements: [{ id: REQ-1.1, description: B }] }',
      '  - { id: REQ-2, title: C, criteria: [{ id: REQ-2.1, text: D }] }',
      '  - { id: REQ-3, description: E, related_requirements: [{ id: REQ-1 }], system_requirements: { os: x } }',
      'non_functional_requirements:',
      '- { id: REQ-4, title: F }',
      '- { id: GROUP-1, description: Another group., requirements: [{ id: REQ-5, title: G }] }',
    ),
  );
  const found = analysis.requirements.map(({ id, parents }) => [id, ...parents].join(' of '));
  expect(found).toEqual(['REQ-1', 'REQ-1.1 of REQ-1', 'REQ-2', 'REQ-2.1 of REQ-2', 'REQ-3', 'REQ-4', 'REQ-5']);
  expect(findingsOf(analysis, 'schema', 'id-duplicate')).toEqual([]);
});

it.each([
  ['a.csv', 'Issue id,Issue key,Description,Prio\n10001,REQ-1,Works.,High'],
  ['a.md', '| Req # | Details | Prio |\n|-|-|-|\n| REQ-1 | Works. | High |'],
  ['a.md', '| Requirement No. | Feature | Priority |\n|-|-|-|\n| REQ-1 | Works. | High |'],
  ['a.md', '| Normative Statement Number | Normative Statement | Prio |\n|-|-|-|\n| [REQ-1] | Works. | High |'],
])('MD-003 MD-004 finds the columns of %s under other names (%#)', async (file, text) => {
  expect(fieldsOf(await read(file, text))).toEqual([['REQ-1', 'Works.', 'high', 'active']]);
});

it('MD-005 finds an ID only whole', () =>
  fc.assert(
    fc.property(requirement, fc.constantFrom('0', '.1', '-1', 'b'), ({ id }, more) => {
      const found = (text) => idsInText(text, new IdIndex([id])).flatMap((each) => each.id ?? []);
      expect(found(`pre-${id}/${id}: it works (${id}).`)).toEqual([id, id, id]);
      expect(found(`${id}${more} X${id} NEG-${id}`)).toEqual([]);
    }),
  ));

it.each([
  ['a.md', `${'> - '.repeat(50_000)}a`],
  ['a.md', `${'*a '.repeat(500)}b${' a*'.repeat(500)}`],
  ['a.yml', '["]",'.repeat(100_000)],
  ['a.yml', `${'- '.repeat(100_000)}a`],
  ['a.yml', Array.from({ length: 30 }, (_, n) => `k${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 'x'}]`).join('\n')],
])('MD-006 refuses %s past a limit (%#)', async (file, text) => {
  expect(findingsOf(await read(file, text), 'file-unreadable')).toHaveLength(1);
});

it('MD-007 reads dates, and refuses one that could mean two days', () => {
  for (const text of ['2027-03-14', '14.3.2027', '3/14/2027', 'March 14th, 2027'])
    expect(readDate(text)).toEqual({ day: '2027-03-14' });
  expect(readDate('01/02/2027')).toEqual({ fault: 'could mean 2027-02-01 or 2027-01-02' });
});

it.each([
  ['a table', '| ID | Requirement |', '|-|-|', '| REQ-2 | Part. |'],
  ['rows after a blank line', '| ID | Requirement |', '|-|-|', '| REQ-3 | Other. |', '', '| REQ-2 | Part. |'],
  ['a table in a list', '- Rest.', '', '  | ID | Requirement |', '  |-|-|', '  | REQ-2 | Part. |'],
  ['a list in a list', '- Rest.', '  - **REQ-2:** Part.'],
  ['a label and a list', 'Notes:', '', '- **REQ-2:** Part.'],
  ['exceptions', '- **REQ-2:** Part.', '', '| ID | Status | Reason |', '|-|-|-|', '| REQ-2 | process | Audited. |'],
])('BASE-007 leaves what %s says of others out of the statement above it', async (_, ...block) => {
  const { requirements } = await read('a.md', lines('### REQ-1: Whole', 'Own.', '', ...block, '', 'More.'));
  const statements = Object.fromEntries(requirements.map(({ id, statement }) => [id, statement]));
  const rest = block[0] === '- Rest.' ? 'Rest.\n\n' : '';
  expect(statements).toMatchObject({ 'REQ-1': `Own.\n\n${rest}More.`, 'REQ-2': 'Part.' });
});

it.each([
  ['limits', '| Plan | Limit |\n|-|-|\n| Free | 5 |'],
  ['its own ID', '| ID | Requirement |\n|-|-|\n| REQ-1 | It holds. |'],
])('BASE-007 keeps a table of %s in the statement', async (_, table) => {
  const { requirements } = await read('a.md', lines('### REQ-1: Whole', 'Own.', '', table));
  expect(requirements.map(({ statement }) => statement)).toEqual([`Own.\n\n${table}`]);
});

it.each([
  '| ID | Description |\n|-|-|\n| ERR-1 | Not found. |',
  '- AC-1: It locks.\n- **AC-2:** It opens.',
  '- Cases\n  - AC-1: It locks.',
])('BASE-007 keeps what IDs outside `families` say in the statement: %j', async (block) => {
  const spec = lines('### REQ-1: Whole', 'Own.', '', block);
  const { requirements } = await analyzeFiles({ 'tracebook.yaml': 'families: [REQ]', 'spec/a.md': spec });
  expect(requirements.map(({ statement }) => statement)).toEqual([`Own.\n\n${block}`]);
});

const table = (header, ...rows) => lines(header, header.replace(/[^|]+/g, '-'), ...rows);

it.each([
  ['a.md', table('| Kennung | Anforderung | Priorität |', '| REQ-1 | Es geht. | high |')],
  ['a.md', table('| 编号 | 需求 | 优先级 |', '| REQ-1 | Es geht. | high |')],
  ['a.md', table('| ID | ÉNONCÉ | Priorite\u0301 |', '', '| REQ-1 | Es geht. | high |')],
  ['a.md', table('| Требование | Описание | Приоритет |', '| REQ-1 | Es geht. | high |')],
  ['a.csv', lines('Nr.;Kennung;Beschreibung;Priorität', '1;REQ-1;Es geht.;high')],
])('MD-001 reads %s with a header in another language: %j', async (file, text) => {
  const analysis = await read(file, text);
  expect(fieldsOf(analysis)).toEqual([['REQ-1', 'Es geht.', 'high', 'active']]);
  expect(findingsOf(analysis, 'schema', 'table-unread')).toEqual([]);
});

const beside = (text) => analyzeFiles({ 'spec/a.md': text, 'spec/b.md': '- **SYS-1:** It works.\n' });

it.each([
  ['| Tunnus | Vaatimus |', 'REQ-1'],
  ['| ID | Vaatimus |', 'SYS-2'],
  ['| Tunnus | Description |', 'FR-3'],
])('MD-001 reports a table of requirements headed %s', async (header, id) => {
  const analysis = await beside(table(header, `| ${id} | Istunto päättyy tunnin jälkeen. |`));
  expect(findingsOf(analysis, 'table-unread')).toEqual([`spec/a.md:1 error table-unread ${id}`]);
});

it('MD-001 still reports such a table when one of its many IDs is declared elsewhere', async () => {
  const rows = [1, 2, 3].map((number) => `| SYS-${number} | Istunto päättyy tunnin jälkeen. |`);
  expect(findingsOf(await beside(table('| Tunnus | Vaatimus |', ...rows)), 'table-unread')).toHaveLength(1);
});

it.each([
  ['| Anforderung | Test |', '| SYS-1 | TC-1 |'],
  ['| Anforderung | Beschreibung | Test |', '| SYS-1 | Es geht immer gut. | – |'],
  ['| Kennung | Anforderung |', '| SYS-1 | Es geht immer gut. |'],
  ['| ID | Name | Beschreibung |', '| SYS-1 | Gut | Es geht immer gut. |'],
  ['| Kennung | Status | Beschreibung |', '| SYS-1 | process | Wird jedes Jahr geprüft. |'],
  ['| 编号 | 状态 | 原因 |', '| SYS-1 | 推迟 | 下个版本实现 |'],
  ['| Tunnus | Todiste |', '| ~~SYS-9~~ | Ei ole enää käytössä. |', '| SYS-1 | Katso testit ja loki. |'],
  ['| Ticket | Outcome |', '| JIRA-12 | It was put off. |'],
  ['| Old | New |', '| REQ-1 | SYS-1 |'],
])('MD-002 takes a table headed %s for a mention', async (header, ...rows) => {
  const analysis = await beside(table(header, ...rows));
  expect(findingsOf(analysis)).toEqual(['spec/b.md:1 error requirement-uncovered SYS-1']);
});

it('MD-002 reports a real repeat in a table headed in another language', async () => {
  const analysis = await read('a.md', table('| Kennung | Anforderung |', '| REQ-1 | Eins. |', '| REQ-1 | Zwei. |'));
  expect(findingsOf(analysis, 'id-duplicate')).toEqual(['a.md:4 error id-duplicate REQ-1']);
});

it('MD-001 takes a priority in another language for no slip, unless it would escape a threshold', async () => {
  const spec = { 'spec/a.md': table('| Kennung | Anforderung | Priorität |', '| REQ-1 | Es geht. | hoch |') };
  expect(findingsOf(await analyzeFiles(spec), 'priority-unknown')).toEqual([]);
  const limited = await analyzeFiles({ ...spec, 'tracebook.yaml': 'thresholds: { priority: { high: 90 } }' });
  expect(findingsOf(limited, 'priority-unknown')).toEqual(['spec/a.md:3 error priority-unknown REQ-1']);
});

it.each([
  ['**REQ-1 — Speed**', [['REQ-1', 'Speed']]],
  ['REQ-1: Speed', [['REQ-1', 'Speed']]],
  ['REQ-1 – REQ-5', []],
  ['REQ-1 – 5', []],
])('MD-003 reads the ID cell %s', async (cell, expected) => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': `| ID | Requirement |\n|-|-|\n| ${cell} | It must be fast. |`,
  });
  expect(requirements.map(({ id, title }) => [id, title])).toEqual(expected);
});

it('MD-003 takes no titled cell under Test ID for a requirement', async () => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': '| Test ID | Gap description |\n|-|-|\n| TEST-NET-001: Diagnostics | Capture is not automated |',
  });
  expect(requirements).toEqual([]);
});
