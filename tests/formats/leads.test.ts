import fc from 'fast-check';
import { expect, it } from 'vitest';
import { leadOf } from '../../src/lib/core/read/leads.ts';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const FIRST = '- **SRS-001:** A file can be opened.\n';
const WORDING = 'Totals include the tax.';

/** A project in which the family SRS is in use, in another file than `text`. */
function read(text, config = '') {
  return analyzeFiles({ 'spec/a.md': FIRST, 'spec/b.md': text, ...(config && { 'tracebook.yaml': config }) });
}

function inSecondFile({ requirements }) {
  return requirements.filter(({ file }) => file === 'spec/b.md');
}

function wordings(analysis) {
  return Object.fromEntries(inSecondFile(analysis).map(({ id, statement }) => [id, statement]));
}

const ids = fc.constantFrom(
  'SRS-002',
  'SRS-7',
  'SRS-IO-010',
  'SRS-io-010',
  'SRS_IO_16_001',
  'SRS-2.1.3.4',
  'SRS-028a',
  'SRS-CorrFull.1',
);
const spellings = fc.constantFrom(
  (id) => id,
  (id) => id.replace(/[-_]/g, '\\$&'),
  (id) => id.replace(/^SRS-(?=\d)/, 'SRS–'),
);
const wrappers = fc.constantFrom(
  '%',
  '**%**',
  '__%__',
  '*%*',
  '[%]',
  '**[%]**',
  '[%](https://tracker.example/1)',
  '<b>%</b>',
  '***%***',
);
const decorations = fc.constantFrom('', '✅ ', ':warning: ', '<a id="x"></a>');
const separators = fc.constantFrom(': ', '：', ' - ', ' – ', ' — ', '—', ' -- ', ' ');
const blocks = fc.constantFrom('- ', '* ', '1. ', '- [ ] ', '- [x] ', '- `[x]` ', '');
const leads = fc
  .tuple(ids, spellings, wrappers, decorations, separators, blocks)
  .map(([id, spell, wrapper, decoration, separator, block]) => ({
    id,
    text: block + decoration + wrapper.replace('%', spell(id)) + separator + WORDING,
  }));

it('MD-008 finds the ID and the wording in any mix of markup', () => {
  fc.assert(
    fc.property(leads, ({ id, text }) => {
      expect(leadOf(text)).toMatchObject({ id, rest: WORDING });
    }),
    { seed: 15, numRuns: 3000 },
  );
});

it('MD-008 declares an ID of a family in use in any mix of markup, and nothing from a code fence', async () => {
  await fc.assert(
    fc.asyncProperty(leads, async ({ id, text }) => {
      const fenced = text.replace('SRS', 'SRS-OLD');
      expect(wordings(await read(`${text}\n\n~~~\n${fenced}\n~~~\n`))).toEqual({ [id]: WORDING });
    }),
    { seed: 15, numRuns: 150 },
  );
});

it.each([
  '- SRS-002 (high): Totals include the tax.',
  '- [SRS-002]{SYS-001} Totals include the tax.',
  '- `SRS-002` — Totals include the tax.',
  '- **Totals (SRS-002):** Totals include the tax.',
  '**SRS-002: [** Totals include the tax. **]**',
  '**SRS-002**\n\nTotals include the tax.',
  '## Totals (SRS-002)\n\nTotals include the tax.',
  '## Totals {#SRS-002}\n\nTotals include the tax.',
  '## Totals\n\nTotals include the tax.\n\n**ID**: SRS-002',
  '## Totals\n\n- ID: SRS-002\n- Statement: Totals include the tax.',
  '| ID | SRS-002 |\n|-|-|\n| Description | Totals include the tax. |',
  '<table>\n<tr><th>Area<th>ID<th>Text\n\n<tr><td rowspan="2">Cart<td>-<td>-\n\n<tr><td><b>SRS-002</b><td>Totals include\nthe tax.\n</table>',
])('MD-008 reads %j', async (text) => {
  expect(wordings(await read(text))).toEqual({ 'SRS-002': WORDING });
});

it('MD-008 reads a remark in the same bold as the ID, and wording in lower case', async () => {
  const text = lines('- **SRS-002 (by hand)** Saves.', '- [SRS-003] the tool shall print.');
  expect(wordings(await read(text))).toEqual({ 'SRS-002': 'Saves.', 'SRS-003': 'the tool shall print.' });
});

it('MD-008 gives each record in a list its own fields', async () => {
  const text = lines('- ID: SRS-002', '- Text: Saves.', '- ID: SRS-003', '- Text: Prints.', '- Status: Proposed');
  const found = inSecondFile(await read(text)).map(({ id, statement, status }) => [id, statement, status]);
  expect(found).toEqual([
    ['SRS-002', 'Saves.', 'active'],
    ['SRS-003', 'Prints.', 'proposed'],
  ]);
});

it('MD-008 reads named IDs, but not words or the name of a family', async () => {
  const text = lines(
    '## SRS-IO: Input',
    '- **SRS-IO-1:** Reads.',
    '- **SRS-LOGIN:** Logs in.',
    '- **REQ-user-name:** Names.',
    '- **SRS-based:** A word.',
    '- **READ-ONLY:** A word.',
    '- **SRS-XXX:** A blank.',
  );
  expect(Object.keys(wordings(await read(text)))).toEqual(['SRS-IO-1', 'SRS-LOGIN', 'REQ-user-name']);
});

it('MD-008 takes the quotation under a numbered heading for its wording', async () => {
  const text =
    '#### Requirement 1.1.1\n\n> It MUST be shared.\n\nA remark.\n\n#### Condition 1.1.2\n\n##### Conditional Requirement 1.1.2.1\n\n> It MUST close.\n';
  expect(wordings(await read(text))).toEqual({ '1.1.1': 'It MUST be shared.', '1.1.2.1': 'It MUST close.' });
});

it('MD-008 keeps the wording and tests of a paragraph from the requirement above it', async () => {
  const analysis = await read('## SRS-002: Carts\n\nAdds.\n\n**SRS-003:** Sums.\n\n**Tests**: tests/a.test.js\n');
  expect(wordings(analysis)).toEqual({ 'SRS-002': 'Adds.', 'SRS-003': 'Sums.' });
  expect(inSecondFile(analysis).map(({ markdown }) => markdown.references.length)).toEqual([0, 1]);
});

it('MD-008 takes a family for one in use when two of its loose items make promises', async () => {
  const text = lines(
    '- [SYS-001] It shall start.',
    '- [SYS-002] It shall stop.',
    '- [BUG-311] It should not crash.',
    '- [BUG-340] It should not hang.',
  );
  expect(Object.keys(wordings(await read(text)))).toEqual(['SYS-001', 'SYS-002']);
});

it('MD-008 records the numbered clauses of a requirement', async () => {
  const text = lines(
    '## SRS-002: Doors',
    '',
    '1. It opens.',
    '   1. Slowly.',
    '2. It shuts:',
    '   a. by hand',
    '5. It locks.',
  );
  expect(inSecondFile(await read(text))[0].markdown.clauses).toEqual(['1', '1.1', '2', '2a', '5']);
});

it.each([
  '- [SRS-009: Printing](#srs-009)',
  '- [SRS-009](old.md#srs-009) Printing of files',
  '- SRS-009 was dropped from this release.',
  '- SRS-008, SRS-009',
  '- SRS-008 – SRS-009',
  '## Changelog\n\n### 2.0\n\n- **SRS-009:** Removed from scope.\n- SRS-001: Reworded for clarity.',
  'See also:\n\n- SRS-009 — Printing of files',
  '## ISO-8601 dates\n\n- SHA-256: Used for hashes.\n- EC2: Hosts the site.',
  '- **P1** — Must be done first.\n- **P2** — Should follow.',
  '- [ADR-001] Use one database.',
  '### Notes on opening (SRS-001)\n\nIt must be quick.',
  '- ✅ **SRS-001**: Done in May.',
  '**SRS-001: why not sooner.** It waited for the parser.',
  'It depends on\nSRS-009. That is old.',
  '> **SRS-009:** A quotation.',
])('MD-002 declares nothing in %j', async (text) => {
  const analysis = await read(text);
  expect(analysis.requirements.map(({ id, file }) => [id, file])).toEqual([['SRS-001', 'spec/a.md']]);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
});

it('MD-002 leaves a reference in the statement that it stands under', async () => {
  const text = '## SRS-002: Saving\n\nIt needs:\n\n- SRS-001 — Opening of files\n- [BUG-7] A lost file\n';
  expect(wordings(await read(text))).toEqual({
    'SRS-002': 'It needs:\n\n- SRS-001 — Opening of files\n- [BUG-7] A lost file',
  });
});

it.each([
  '**SRS-001:** A refund is paid.',
  '- [SRS-001] A refund must be paid.',
  'ID: SRS-001\nText: A refund must be paid.',
])('MD-002 reports the other wording in %j', async (text) => {
  const { diagnostics } = await read(text);
  expect(diagnostics.filter(({ rule }) => rule === 'id-duplicate')).toMatchObject([{ file: 'spec/b.md', line: 1 }]);
});

it.each([
  ['## SRS-002: A\n\nText.\n\n### An idea\n\n**Status**: Proposed', 'active'],
  ['## SRS-002: A\n\nAn order is created with:\n\n- Status: Proposed\n- Total: 0', 'active'],
  ['## SRS-002: A\n\nAn order is created with:\nTotal: 0\nStatus: Proposed', 'active'],
  ['- **SRS-002:** An order is created with:\n  - Status: Proposed', 'active'],
  ['## SRS-002: A\n\nText.\n\n- Status: Proposed', 'proposed'],
  ['## SRS-002: A\n\nText.\n\n### Metadata\n\nStatus: Proposed', 'proposed'],
  ['## SRS-002: A\n\n### An idea\n\nText.\n\n### Status\n\nProposed', 'proposed'],
  ['- **SRS-002:** DELETED', 'retired'],
  ['- **SRS-002:** [Deleted]', 'retired'],
  ['## SRS-002: Printing (DELETED)\n\nIt prints.', 'retired'],
  ['## SRS-002: A\n\nStatus: Deleted', 'retired'],
  ['| ID | Text |\n|-|-|\n| SRS-002 | DELETED |', 'retired'],
  ['- **SRS-002:** DELETED rows must be purged.', 'active'],
  ['## SRS-002: Deleted\n\nA deleted file goes to the bin.', 'active'],
])('MD-009 reads %j as %s', async (text, status) => {
  expect(inSecondFile(await read(text)).map((each) => [each.id, each.status])).toEqual([['SRS-002', status]]);
});

it("MD-010 reads a team's own pattern in a paragraph, an item or a quotation", async () => {
  const text =
    'r[auth.login]\nLogs in.\nr[auth.logout] Logs out.\n\n- r[save]: Saves.\n\n> r[print]\n> Prints.\n\nSee r[other] too.\n';
  expect(wordings(await read(text, 'declarations: { patterns: "r[{id}]" }'))).toEqual({
    'auth.login': 'Logs in.',
    'auth.logout': 'Logs out.',
    save: 'Saves.',
    print: 'Prints.',
  });
});

it.each([
  ['a.md', '| ID | Tunnus | Description | Vaatimus |\n|-|-|-|-|\n| 7 | REQ-1 | Other. | Works. |\n'],
  ['a.md', '## A title\n\nTunnus: REQ-1\nVaatimus: Works.\n'],
  ['a.csv', 'id,TUNNUS,vaatimus\n7,REQ-1,Works.\n'],
  ['a.yml', 'requirements:\n  - { tunnus: REQ-1, vaatimus: Works. }\n'],
])("MD-010 reads a team's own names in %s (%#)", async (file, text) => {
  const config = `requirements: ${file}\ndeclarations: { columns: { id: Tunnus, statement: Vaatimus } }`;
  const { requirements } = await analyzeFiles({ [file]: text, 'tracebook.yaml': config });
  expect(requirements.map(({ id, statement }) => [id, statement])).toEqual([['REQ-1', 'Works.']]);
});

it('MD-010 refuses a pattern with no place for the ID', async () => {
  await expect(read('', 'declarations: { patterns: "r[id]" }')).rejects.toThrow('expected `{id}` once');
});

it('MD-008 reads ID fields in brackets, whatever the language of their wording', async () => {
  const entry = (n) => `## 功能 ${n}\n\n**[ID: PRD-00${n}] [Implements: RD-1]**\n\n系统记录需求。\n`;
  const analysis = await read([1, 2, 3].map(entry).join('\n'));
  expect(inSecondFile(analysis).map(({ id, title }) => `${id} ${title}`)).toEqual([
    'PRD-001 功能 1',
    'PRD-002 功能 2',
    'PRD-003 功能 3',
  ]);
});

it.each([
  ['SRS-002', { 'SRS-002': WORDING }],
  ['DOC-002', {}],
  ['intro', {}],
])('MD-008 reads the front matter "id: %s" only if its family is in use', async (id, expected) => {
  expect(wordings(await read(`---\nid: ${id}\n---\n\n# Totals\n\n${WORDING}\n`))).toEqual(expected);
});

it.each([
  ['title: Totals', ''],
  ['', '# Totals'],
])('MD-008 takes the title, status and priority of a page from %j or %j', async (key, heading) => {
  const page = lines('---', 'id: SRS-002', key, 'status: Proposed', 'priority: high', '---', '', heading, '', WORDING);
  expect(inSecondFile(await read(page))).toMatchObject([
    { id: 'SRS-002', title: 'Totals', statement: WORDING, status: 'proposed', priority: 'high' },
  ]);
});

it("MD-008 keeps a page's title and text where a later heading is of the first level", async () => {
  const page = lines('---', 'id: SRS-002', 'title: Totals', '---', '', WORDING, '', '# Rationale', '', 'Because.');
  expect(inSecondFile(await read(page))).toMatchObject([{ title: 'Totals', statement: WORDING }]);
});

it('MD-008 retires a requirement whose prefix was changed to DELETED', async () => {
  const analysis = await read(lines('## DELETED-7 Old', 'It must beep.', '## SRS-DELETED-8 Bin', 'It must empty.'));
  expect(inSecondFile(analysis).map(({ status }) => status)).toEqual(['retired', 'active']);
});

it('MD-008 takes a table of prefixes for no requirements', async () => {
  const table = lines('| Prefix | Use |', '|---|---|', '| `SRS-UI-` | All that users see |');
  expect(findingsOf(await read(table), 'table-unread', 'id-unread')).toEqual([]);
});

it('MD-008 reads a heading with a no-break space after its marks', async () => {
  expect(wordings(await read(`###\u00a0SRS-002: Totals\n\n${WORDING}\n`))).toEqual({ 'SRS-002': WORDING });
});

it.each(['[D]', '[!]', '[/]', '`[D]`'])('MD-008 reads an item whose check box is %s', async (box) => {
  expect(wordings(await read(`- ${box} **SRS-002**: ${WORDING}`))).toEqual({ 'SRS-002': WORDING });
});

it('MD-008 takes the wording from a column of rules', async () => {
  expect(wordings(await read(lines('| ID | Rule |', '|-|-|', `| SRS-002 | ${WORDING} |`)))).toEqual({
    'SRS-002': WORDING,
  });
});
