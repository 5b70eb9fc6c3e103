import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyzeFiles, findingsOf } from '../support/project.ts';

const RULES = ['id-unread', 'table-unread', 'id-undeclared', 'file-unread'];
const FIRST = { 'spec/a.md': '- **SYS-001:** An item can be added.\n' };
const lines = (...each) => `${each.join('\n')}\n`;
const beside = (text, file = 'spec/b.md') => analyzeFiles({ ...FIRST, [file]: text });
const leftOver = async (...input) => findingsOf(await beside(...input), ...RULES);

describe('an ID that leads a block', () => {
  it.each([
    ['a fence that is never closed', lines('```json', '{}', '', '### SYS-002: Totals'), 4, 'fence at line 1'],
    ['a fence that the next one closes', lines('```js', '### SYS-002: A', '```js', 'x', '```'), 2, 'fence at line 1'],
    ['a bare fence that takes the next one', lines('```', '### SYS-002: A', '```', 'x', '```'), 2, 'fence at line 5'],
    ['a comment that is never closed', lines('<!-- later', '', '- **SYS-002:** A.'), 3, 'comment that opens at line 1'],
    ['a comment that the next one closes', lines('<!-- a', '- **SYS-002:** A.', '<!-- b -->'), 2, 'opens at line 1'],
    ['HTML with no blank line after it', lines('<div></div>', '### SYS-002: Totals'), 2, 'HTML at line 1'],
    ['indentation', lines('Text.', '', '    - **SYS-002:** A.'), 3, '- **SYS-002:** wording'],
  ])('ACC-001 is an error under %s', async (_, text, line, remedy) => {
    const analysis = await beside(text);
    expect(findingsOf(analysis, ...RULES)).toEqual([`spec/b.md:${line} error id-unread SYS-002`]);
    expect(analysis.diagnostics.find(({ rule }) => rule === 'id-unread').hint).toContain(remedy);
  });

  it('ACC-001 is an error when markup hides the whole of its family', async () => {
    expect(await leftOver(lines('~~~', '- **PAY-1:** Cards are taken.'))).toEqual([
      'spec/b.md:2 error id-unread PAY-1',
    ]);
  });

  it.each([
    ['requirements.csv', lines('ID,Title', 'SYS-002,"Undo', 'SYS-003,Refund', 'SYS-004,24"'), ['SYS-003', 'SYS-004']],
    ['requirements.csv', lines('ID,Title', '1.1,"Undo', '1.2,Refund"'), ['1.2']],
    ['ledger.yaml', lines('SYS-002:', '  statement: |', '    Undo.', '    SYS-003:', '      title: B'), ['SYS-003']],
    ['ledger.yaml', lines('- id: SYS-002', '  text: "Undo', '    - id: SYS-003', '    Refund"'), ['SYS-003']],
    ['ledger.yaml', lines('groups:', '- id: SYS-100', '  requirements:', '  - { id: SYS-101, text: A }'), []],
  ])('ACC-001 is accounted for in %s: %j', async (file, text, ids) => {
    const { diagnostics } = await beside(text, `spec/${file}`);
    expect(diagnostics.filter(({ rule }) => rule === 'id-unread').map(({ subject }) => subject)).toEqual(ids);
  });

  it('ACC-001 names a hidden heading of a style that has no IDs', async () => {
    const text = lines('### Requirement: Sign in', '#### Scenario: Locked', '```', '#### Scenario: Expired');
    const analysis = await analyzeFiles({ 'openspec/specs/auth/spec.md': text });
    expect(findingsOf(analysis, ...RULES)).toEqual(['openspec/specs/auth/spec.md:4 error id-unread Scenario: Expired']);
  });

  it("ACC-001 does not take another folder's ID for its own", async () => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': 'scope: folder',
      'spec/a/spec.md': lines('- **FR-001:** A.', '- **FR-002:** B.', '- **FR-003:** C.'),
      'spec/b/spec.md': lines('- **FR-001:** As FR-003 does elsewhere.', '', '<hr>', '- **FR-002:** B.'),
    });
    expect(findingsOf(analysis, ...RULES)).toEqual(['spec/b/spec.md:4 error id-unread FR-002']);
  });

  it('ACC-001 is reported once where another rule already names it', async () => {
    const analysis = await beside(lines('| ID | Status | Reason |', '|-|-|-|', '| SYS-009 | deferred | Later. |'));
    expect(findingsOf(analysis, 'id-unknown', ...RULES)).toEqual(['spec/b.md:3 error id-unknown SYS-009']);
  });
});

describe('an ID elsewhere', () => {
  it.each([
    lines('See SYS-009, and again SYS-009.', '', 'Also SYS-009.'),
    lines('- SYS-009'),
    lines('- SYS-009 is met by the cache.'),
    lines('<!-- - **SYS-009:** Later. -->'),
  ])('ACC-002 is one warning in %j', async (text) => {
    expect(await leftOver(text)).toEqual(['spec/b.md:1 warning id-undeclared SYS-009']);
  });

  it.each([
    lines('```md', '- **SYS-009:** An example.', '```'),
    lines('````md', '```md', '- **SYS-009:** An example.', '```', '````'),
    lines('Hashes use SHA-256.', '', '## ISO-8601 dates', '', 'SHA-512 must not be used.'),
    lines('The numbers SYS-100 to SYS-199 and SYS-200–299 are kept for later.'),
    lines('Write new ones as SYS-XXX or SYS-00N.'),
    lines('Unlike ~~SYS-009~~.', '', 'SYS-008 was withdrawn.'),
    lines('See SYS-001a, [this](other.md#SYS-009) and billing/SYS-008.'),
    lines('| Hash | Use |', '|-|-|', '| SHA-1 | Never for new data. |', '| SHA-256 | For all new data. |'),
  ])('ACC-002 raises nothing in %j', async (text) => {
    expect(await leftOver(text)).toEqual([]);
  });
});

describe('a table that is not read', () => {
  const table = (prefix) =>
    lines(
      '| Tunnus | Vaatimus |',
      '|-|-|',
      ...[2, 3].map((n) => `| ${prefix}${n} | Istunto päättyy tunnin jälkeen. |`),
    );

  it.each([
    ['SYS-', 'error'],
    ['REQ-', 'error'],
    ['VAA-', 'warning'],
    ['V', 'warning'],
  ])('ACC-003 is one finding for the prefix %s', async (prefix, severity) => {
    expect(await leftOver(table(prefix))).toEqual([`spec/b.md:1 ${severity} table-unread ${prefix}2`]);
  });

  it.each([
    ['Test ID', 'An item is added to the cart', false],
    ['Test ID', 'The cart must add an item', true],
    ['Entry', 'An item is added to the cart', true],
  ])('ACC-003 is, under the header %s and beside "%s", an error: %s', async (header, cell, isError) => {
    const table = lines(`| Suite | ${header} | Why |`, '|---|---|---|', `| \`Cart\` | \`REQ_CART_001\` | ${cell} |`);
    const { diagnostics } = await beside(table);
    expect(diagnostics.some(({ rule }) => rule === 'table-unread')).toBe(isError);
  });

  it('ACC-003 is an error for any prefix where its header is broken', async () => {
    expect(await leftOver(lines('| ID | Text |', '|-|', '| PAY-1 | Cards |'))).toEqual([
      'spec/b.md:1 error table-unread PAY-1',
    ]);
  });

  it('ACC-003 is left alone where `families` leaves its prefix out', async () => {
    const analysis = await analyzeFiles({ ...FIRST, 'spec/b.md': table('VAA-'), 'tracebook.yaml': 'families: SYS' });
    expect(findingsOf(analysis, ...RULES)).toEqual([]);
  });
});

describe('in random markup, then damaged', () => {
  const WORDING = 'The total must add up.';
  const emphasis = fc.constantFrom('%', '**%**', '*%*', '__%__', '`%`', '[%]', '[%](http://x.example)', '<b>%</b>');
  const spelling = fc.constantFrom('SYS-002', 'SYS\\-002', 'SYS–002', 'SYS‑002');
  const label = fc.tuple(emphasis, spelling).map(([form, id]) => form.replace('%', id));
  const start = fc.constantFrom('', '- ', '* ', '1. ', '- [x] ', '- ✅ ', '## ', '#### 2.1 ', '> ', '  - ', '    ');
  const separator = fc.constantFrom(': ', ' — ', ' - ', ' ', '. ', ' (high): ', '：');
  const markdown = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(start, label, separator).map((parts) => parts.join('') + WORDING) },
    label.chain((id) =>
      fc.constantFrom(
        `| ID | Requirement |\n|-|-|\n| ${id} | ${WORDING} |`,
        `| No | Tunnus | Vaatimus |\n|-|-|-|\n| 1 | ${id} | ${WORDING} |`,
        `ID | Requirement\n-|-\n${id} | ${WORDING}`,
        `<table>\n<tr>\n<td>${id}</td>\n<td>${WORDING}</td>\n</tr>\n</table>`,
        `<ul><li>${id}: ${WORDING}</li></ul>`,
        `## Totals\n\n- ID: ${id}\n- Statement: ${WORDING}`,
        `### Totals (SYS-002)\n\n${WORDING}`,
      ),
    ),
  );
  const FORMATS = {
    'spec/b.md': markdown.map(
      (block) => `# Shop\n\nText.\n\n${block}\n\nText.\n\n\`\`\`sh\nrun\n\`\`\`\n\n<!-- end -->`,
    ),
    'spec/ledger.yaml': fc.constantFrom(
      `requirements:\n  SYS-001:\n    title: A\n  SYS-002:\n    title: ${WORDING}\n  SYS-003:\n    title: B`,
      `- id: SYS-001\n  text: A\n- text: ${WORDING}\n  id: SYS-002\n- id: SYS-003\n  text: "B"`,
      `reqs:\n  - { id: SYS-001, text: A }\n  - { text: ${WORDING}, id: "SYS-002" }`,
    ),
    'spec/requirements.csv': fc.constantFrom(
      `ID,Title\nSYS-001,A\nSYS-002,${WORDING}\nSYS-003,24"`,
      `Title;ID\nA;SYS-001\n${WORDING};"SYS-002"\n"B";SYS-003`,
    ),
  };
  const insert = (added) => (line) => `${added}\n${line}`;
  const damage = fc.constantFrom(
    ...['```', '```json', '~~~', '<div>', '<pre>', '<!--', '---', '$$', '  notes: |', '| a |', '>'].map(insert),
    (line) => `    ${line}`,
    (line) => line.replace(/([,;:] ?)/, '$1"'),
    (line) => (line.includes('002') ? line.replace(/[*`_|\]"]/, '') : ''),
    (line) => (line.includes('002') ? line : line.slice(1)),
  );

  it.each(Object.keys(FORMATS))('ACC-004 an ID in %s is read, or named by an error', async (file) => {
    const property = fc.asyncProperty(FORMATS[file], fc.nat(), damage, async (text, place, harm) => {
      const written = text.split('\n');
      const at = place % written.length;
      const { requirements, diagnostics } = await beside(written.with(at, harm(written[at])).join('\n'), file);
      const errors = diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      expect([...requirements.map(({ id }) => id), ...errors].join('\n')).toContain('SYS-002');
    });
    await fc.assert(property, { seed: 15, numRuns: 300 });
  });
});

it('ACC-004 reads a ledger field with a non-breaking space after its key', async () => {
  const { requirements } = await analyzeFiles({ 'spec/ledger.yaml': 'REQ-001:\n  title:\u00a0Cart\n' });
  expect(requirements).toMatchObject([{ id: 'REQ-001', title: 'Cart', statement: '' }]);
});

it('ACC-001 an ID with a letter of another alphabet is an error, until a pattern declares it', async () => {
  const text = '- **SYS-Б1-1** Плагин регистрирует живое расширение.\n';
  expect(await leftOver(text)).toEqual(['spec/b.md:1 error id-unread SYS-Б1-1']);
  const taught = await analyzeFiles({
    'spec/a.md': text,
    'tracebook.yaml': 'declarations: { patterns: ["**{id}**"] }',
  });
  expect(taught.requirements.map(({ id }) => id)).toEqual(['SYS-Б1-1']);
});

describe('an ID that is declared elsewhere', () => {
  it.each([
    ['a fence', lines('```json', '{}', '', '### SYS-001: Totals'), 4],
    ['a comment', lines('- **SYS-001:** An item can be added.', '', '<!-- later', '- **SYS-001:** It sums.'), 4],
    ['HTML', lines('<div></div>', '### SYS-001: Totals'), 2],
    ['a table with no header', lines('| SYS-001 | It must sum the items. |'), 1],
  ])('ACC-004 is an error where %s hides a second declaration', async (_, text, line) => {
    const [first] = await leftOver(text, text.startsWith('-') ? 'spec/a.md' : 'spec/b.md');
    expect(first).toMatch(new RegExp(`:${line} error (id|table)-unread SYS-001`));
  });

  it('ACC-002 raises nothing in HTML that is meant as HTML', async () => {
    expect(await leftOver(lines('<details>', '<summary>SYS-001: Adding</summary>', '</details>'))).toEqual([]);
  });
});

describe("the team's own forms", () => {
  const withOwn = async (...text) =>
    findingsOf(
      await analyzeFiles({
        'tracebook.yaml': 'declarations: { patterns: ["@req({id})"], columns: { id: Kod } }',
        'spec/a.md': lines('@req(cart.add)', 'It adds.', '', '- **SYS-001:** It pays.', '', ...text),
      }),
      ...RULES,
    );

  it('ACC-004 are errors under broken markup', async () => {
    expect(await withOwn('```js', '', '@req(login)', 'It signs in.', '', 'Kod: SYS-002')).toEqual([
      'spec/a.md:8 error id-unread login',
      'spec/a.md:11 error id-unread SYS-002',
    ]);
  });

  it('ACC-002 raise nothing in an example or a sentence', async () => {
    expect(await withOwn('```', '@req(login)', '```', '', 'Write @req(login) above it.')).toEqual([]);
  });
});

it.each([
  ['the later cells of an HTML row', ['<table>', '<tr>', '<td>SYS-001</td>', '<td>TC-001</td>', '</tr>', '</table>']],
  ['a variable with the prefix of a family', ['- `SYS_API_KEY`: the key that the shop uses']],
  ["a template's blank", ['**Requirement ID:** SYS-UVW-XYZ']],
  ['a word with the prefix of a family', ['- **SYS-wide:** the limit holds for every shop']],
  ['a range whose end is short', ['| SYS-A1..A3 | The tests of the cart cover these. |']],
  ["a link's address in a heading", ['#### Argument for [SYS-001](#SYS-1X1)']],
])('ACC-002 raises nothing for %s', async (_, text) => {
  const analysis = await beside(lines(...text));
  expect(findingsOf(analysis, ...RULES)).toEqual([]);
  expect(analysis.requirements).toHaveLength(1);
});

it.each([
  [['ID,Title', 'REQ-1,Save works', 'REQ-2,"Undo works', 'REQ-1,Fits a screen of 24"'], [4]],
  [['ID,Title', 'REQ-2,"Undo works', 'REQ-1,Fits a screen of 24"', 'REQ-1,Save works'], [3]],
  [['ID,Title', 'REQ-1,Save works', 'REQ-2,"Undo works, after', 'REQ-1, which saves"'], []],
  [['ID,Title', 'REQ-1,"Save', 'works,"', 'REQ-2,"Undo ""all"""', 'REQ-3,Redo works'], []],
])('ACC-001 names a second use of an ID that an open quote swallows in a sheet: %j', async (text, expected) => {
  const { diagnostics } = await analyzeFiles({ 'spec/requirements.csv': lines(...text) });
  expect(diagnostics.filter(({ rule }) => /^(id|file)-/.test(rule)).map(({ line }) => line)).toEqual(expected);
});

it.each([
  ['- `[DEF]` **REQ-002**: It must pay.', ['spec/a.md:3 error id-unread REQ-002']],
  ['XX**REQ-002: [** It shall pay. **]**', ['spec/a.md:3 error id-unread REQ-002']],
  ['See **REQ-001**: it must add.', []],
])("ACC-001 reports a promise whose ID follows a mark of the team's own: %s", async (line, findings) => {
  const analysis = await analyzeFiles({ 'spec/a.md': lines('- **REQ-001**: It must add.', '', line) });
  expect(findingsOf(analysis, 'id-unread')).toEqual(findings);
});
