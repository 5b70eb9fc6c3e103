import { expect, it } from 'vitest';
import { analyze } from '../../src/lib/index.ts';
import { analyzeFiles, findingsOf, lines, statesOf, writeProject } from '../support/project.ts';

const idsOf = ({ requirements }) => requirements.map(({ id }) => id);

it('MD-008 reads an item whose ID ends in a full stop', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- FR-9. Exports work.', '- FR-10. login is by password.'),
  });
  expect(idsOf(analysis)).toEqual(['FR-9', 'FR-10']);
});

it.each([
  [['| Mobile app | Deferred | No demand |', '| Audit | Out of scope | Later |'], []],
  [['| D-1 | Deferred | No demand |'], []],
  [['| FR-2 | Deferred | No demand |'], ['spec/a.md:5 error id-unknown FR-2']],
])('MD-008 tells deferred topics from exceptions in %j', async (rows, findings) => {
  const spec = lines('- **FR-1:** It must add.', '', '| Requirement | Status | Reason |', '|-|-|-|', ...rows);
  expect(findingsOf(await analyzeFiles({ 'spec/a.md': spec }), 'schema', 'id-unknown')).toEqual(findings);
});

const FULL = lines(
  '- **FR-1:** The system must lock an account after five failures.',
  '- **FR-2:** Sessions must expire.',
);
const table = (...rows) => lines('| ID | Description |', '|-|-|', ...rows);

it('MD-002 takes a reworded table in another file for a summary, and keeps the full wording', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': table('| FR-1 | Account lock |', '| FR-2 | Session expiry |'),
    'spec/b.md': FULL,
  });
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
  expect(analysis.requirements.map(({ file }) => file)).toEqual(['spec/b.md', 'spec/b.md']);
});

const RESTARTING = { 'spec/cart.md': table('| FR-1 | Add an item |', '| FR-2 | Pay |'), 'spec/login.md': FULL };

it('MD-002 reports a table that gives the same IDs to other things', async () => {
  expect(findingsOf(await analyzeFiles(RESTARTING), 'id-duplicate')).toHaveLength(2);
});

it('STYLE-001 lets IDs restart in each file, and a bare one reach only the file that its test names', async () => {
  const analysis = await analyzeFiles({
    ...RESTARTING,
    'tracebook.yaml': 'scope: file',
    'login.test.js': "it('FR-1 locks', () => run());",
    'other.test.js': "it('FR-2 pays', () => run());",
  });
  expect(analysis.requirements.map(({ id, state }) => `${id} ${state}`)).toEqual([
    'cart/FR-1 uncovered',
    'cart/FR-2 uncovered',
    'login/FR-1 tested',
    'login/FR-2 uncovered',
  ]);
  expect(findingsOf(analysis, 'id-duplicate', 'id-ambiguous')).toEqual(['other.test.js:1 warning id-ambiguous FR-2']);
});

it('CITE-001 takes no wrapped sentence for a line that leads with an ID', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "{ids}" }',
    'spec/a.md': FULL,
    'test_a.py': lines('# FR-1 locks.', '# This differs from', '# FR-2 in its timer.', 'def test_a(): run()'),
  });
  expect(analysis.requirements.map(({ state }) => state)).toEqual(['tested', 'uncovered']);
});

it('MD-001 reads a translated header that has a qualifier', async () => {
  const spec = lines('| ID | Atributo | Requisito verificável |', '|-|-|-|', '| NFR-1 | Segurança | Tudo é cifrado |');
  expect((await analyzeFiles({ 'spec/a.md': spec })).requirements).toMatchObject([{ statement: 'Tudo é cifrado' }]);
});

it.each([
  ['| ID | Feature |', '| FR-1 | F2 / F10 |'],
  ['| ID | Description | Verification |', '| FR-1 | Brute force | TC-4 |'],
])('MD-002 takes %s for a map of what another file declares', async (header, row) => {
  const analysis = await analyzeFiles({
    'spec/a.md': FULL,
    'spec/b.md': lines(header, header.replace(/[^|]+/g, '-'), row),
  });
  expect(findingsOf(analysis, 'id-duplicate', 'table-unread')).toEqual([]);
  expect(analysis.requirements[0].file).toBe('spec/a.md');
});

it('CITE-003 reads a letter before a long number, and clauses that have capital letters', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "{ids}:" }',
    'spec/a.md': lines(
      '# REQ-d00080: Doors',
      'A. It SHALL open.',
      '',
      'B. It SHALL close.',
      '# REQ-p00001: Locks',
      'It locks.',
    ),
    'test_a.py': lines(
      '# ── REQ-d00080-B: closes ──',
      'def test_a(): run()',
      '# REQ-d00080-C: jams',
      'def test_REQ_p00001_locks(): run()',
    ),
  });
  expect(analysis.requirements.map(({ tests }) => tests)).toMatchObject([[{ clauses: ['B'] }], [{ via: 'name' }]]);
  expect(findingsOf(analysis)).toEqual(['test_a.py:3 error id-unknown REQ-d00080-C']);
});

it('CITE-003 reads the lettered parts of a statement as clauses', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **FR-1:** A user must (a) join or (b) leave.',
    'a.test.js': lines("it('FR-1b leaves', () => run());", "it('FR-1c waits', () => run());"),
  });
  expect(analysis.requirements[0].tests).toMatchObject([{ clauses: ['b'] }]);
  expect(findingsOf(analysis)).toEqual(['a.test.js:2 error id-unknown FR-1c']);
});

it('CITE-003 reads numbered clauses that go on straight after a line of prose', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Files', '1. It must list them.', '', 'In all cases:', '2. It must sort them.'),
    'a.test.js': lines("it('FR-1.2 sorts', () => run());", "it('FR-1.3 waits', () => run());"),
  });
  expect(analysis.requirements[0].tests).toMatchObject([{ clauses: ['2'] }]);
  expect(findingsOf(analysis)).toEqual(['a.test.js:2 error id-unknown FR-1.3']);
});

it('CITE-003 takes no ID for a claim if its gloss puts it off', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/a.md': lines('- **FR-1:** It must add.', '- **FR-2:** It must remove.'),
    'test_a.py': lines('# Covers FR-1 (planned), FR-2 (later)', 'def test_a(): run()'),
  });
  expect(analysis.requirements.map(({ state }) => state)).toEqual(['uncovered', 'uncovered']);
});

it('CITE-005 only warns of a document that is given as a test', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: A', 'Verified by: `docs/plan.md`'),
    'docs/plan.md': 'A',
  });
  expect(analysis.requirements[0].state).toBe('uncovered');
  expect(findingsOf(analysis, 'test-not-found', 'test-reference-prose')).toEqual([
    'spec/a.md:2 warning test-reference-prose FR-1',
  ]);
});

it('ACC-002 takes the name of a family for no ID, and reads IDs that a plus joins', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "{ids}:" }',
    'spec/a.md': lines('# E2E · Navigation and its layout', '### E2E-NAV-01: Opens', '### E2E-NAV-02: Closes'),
    'test_a.py': lines('# E2E-NAV-01 + E2E-NAV-02: both', 'def test_a(): run()'),
  });
  expect(findingsOf(analysis)).toEqual([]);
});

it.each([
  ['FR-1 (locks, unlike FR-9) and FR-2 (expiry)', ['tested', 'tested']],
  ['FR-1 (not covered), FR-2', ['uncovered', 'uncovered']],
])('CITE-001 reads the list %s', async (list, states) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/a.md': FULL,
    'test_a.py': lines(`# Covers ${list}`, 'def test_a(): run()'),
  });
  expect(analysis.requirements.map(({ state }) => state)).toEqual(states);
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it('CITE-003 reads the parts that a table numbers after a slash, and takes none for a short list', async () => {
  const rows = ['LPC-001', 'LPC-001/1', 'LPC-001/2', 'LPC-002', 'LPC-003'].map((id) => `| ${id} | It must limit. |`);
  const analysis = await analyzeFiles({
    'spec/a.md': lines('| ID | Requirement |', '|-|-|', ...rows),
    'a.test.js': lines("it('LPC-001/2 limits', () => run());", "it('LPC-001/3 waits', () => run());"),
  });
  expect(analysis.requirements.map(({ id, tests }) => `${id} ${tests.length}`)).toEqual([
    'LPC-001 0',
    'LPC-001.1 0',
    'LPC-001.2 1',
    'LPC-002 0',
    'LPC-003 0',
  ]);
  expect(findingsOf(analysis, 'id-unknown')).toEqual(['a.test.js:2 error id-unknown LPC-001.3']);
});

it('STYLE-001 takes a heading with no wording for the whole of the requirements numbered under it', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '### FR-1: Cart',
      '- **FR-1.1:** It must add.',
      '### FR-2: Till',
      '- **FR-2.1:** It must charge.',
      '- **FR-2.2:** It must refund.',
      '### FR-3: Receipt',
      'It must print one.',
      '- **FR-3.1:** It must show tax.',
    ),
    'a.test.js': "it('FR-1.1 FR-2.1 FR-3.1', () => run());",
  });
  const uncovered = analysis.requirements.filter(({ state }) => state === 'uncovered');
  expect(uncovered.map(({ id }) => id)).toEqual(['FR-2', 'FR-2.2', 'FR-3']);
});

it('MD-008 declares nothing by a range of IDs in bold', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '- **REQ-001:** It must add.',
      '## Ranges',
      '- **REQ-001 to REQ-009**: Cart',
      '- **REQ-010 – REQ-019**: Till',
      '- [x] **REQ-020** through **REQ-029**: Door',
    ),
    'a.test.js': "it('REQ-001', () => run());",
  });
  expect(analysis.requirements).toHaveLength(1);
  expect(findingsOf(analysis).filter((finding) => finding.includes(' error '))).toEqual([]);
});

it('CITE-005 takes two words with a slash for no missing file', async () => {
  const analysis = await analyzeFiles({ 'spec/a.md': lines('### FR-1: A', 'Tests: Manual/visual') });
  expect(findingsOf(analysis, 'test-file-not-found', 'test-reference-prose')).toEqual([
    'spec/a.md:2 warning test-reference-prose FR-1',
  ]);
});

it.each([
  [['- **FR-1**: Matters most to buyers', '- **FR-2**: A slip here is costly'], 0],
  [['- **FR-1**: Accounts must lock', '- **FR-2**: Sessions must expire soon'], 0],
  [['- **FR-1**: Exports must be signed', '- **FR-2**: Logs must rotate'], 2],
  [['- **FR-1**: Signed exports'], 1],
])('MD-002 tells a list of remarks on sections from duplicates in %j', async (items, count) => {
  const sections = ['## FR-1: Lock', 'Accounts must lock.', '## FR-2: Expiry', 'Sessions must expire.', '## Risks'];
  expect(findingsOf(await analyzeFiles({ 'spec/a.md': lines(...sections, ...items) }), 'id-duplicate')).toHaveLength(
    count,
  );
});

it('MD-008 takes the name of a family in a table for no unread ID', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '### SWR-BSW-001: Bus',
      'It must send.',
      '## Parts',
      '| Part | About |',
      '|-|-|',
      '| SWR-BSW | What the base software must do |',
    ),
  });
  expect(findingsOf(analysis, 'table-unread', 'id-unread')).toEqual([]);
});

it('CITE-001 gives a class the second comment after its annotations', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/a.md': '- **FR-1:** It must add.',
    'src/test/CartIT.java': lines(
      '@Slow // It needs a till',
      '// Covers FR-1',
      'class CartIT {',
      '@Test void adds() { run(); } }',
    ),
  });
  expect(analysis.requirements[0].state).toBe('tested');
});

it.each(['Customers can return goods.', 'It must be quick.'])(
  'MD-008 takes a titled item that says %j for a duplicate',
  async (text) => {
    const analysis = await analyzeFiles({
      'spec/a.md': lines('- **FR-1**: It must add.', '## More', `- **FR-1 (Till)**: ${text}`),
    });
    expect(findingsOf(analysis, 'id-duplicate')).toEqual(['spec/a.md:3 error id-duplicate FR-1']);
  },
);

it.each([
  ['', 'tested'],
  ['@Test public void other() { run(); }', 'uncovered'],
])('CITE-001 takes a subclass of a TestCase base for JUnit 3 unless it has %j', async (other, state) => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **REQ-001:** It must add.',
    'src/test/CartTest.java': `class CartTest extends PlatformTestCase {\npublic void testReq001() { run(); }\n${other} }`,
  });
  expect(analysis.requirements[0].state).toBe(state);
});

it('MD-008 reads a plain item whose ID has an area before NFR', async () => {
  const { requirements } = await analyzeFiles({ 'spec/a.md': '- PERF_NFR001 — 100+ bookings at once.' });
  expect(requirements.map(({ id }) => id)).toEqual(['PERF_NFR001']);
});

it('CITE-003 takes an ID of another short prefix for no slip', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "{ids}:" }',
    'spec/a.md': '- **C-06:** It must add.',
    'test_a.py': lines('# AC-06: adds', 'def test_a(): run()'),
  });
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it("CITE-001 leaves nightly syntax in Rust's types and traits to the compiler", async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **REQ-001:** It must add.',
    'src/lib.rs': lines(
      'trait Dep { type Gates: Bit = No; }',
      'struct Cart { total: Sum = Sum::ZERO, }',
      '#[test]',
      'fn req_001() { run(); }',
    ),
  });
  expect(findingsOf(analysis)).toEqual([]);
});

it('MD-008 takes the label REQ-IDs for no ID', async () => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': lines('- **REQ-001:** It must add.', '- **REQ-IDs:** All of them.'),
  });
  expect(requirements).toHaveLength(1);
});

it('CITE-001 gives a marker inside a Rust macro to the test below it', async () => {
  const test = (name) => `#[test]\nfn ${name}(n in 0..9) { run(n); }`;
  const { requirements } = await analyzeFiles({
    'spec/a.md': lines('r[zip.add]', 'It MUST add.', '', 'r[zip.drop]', 'It MUST drop.'),
    'src/lib.rs': lines(
      'proptest! {',
      '// r[verify zip.drop]',
      '',
      '// r[verify zip.add]',
      '/// Any size.',
      test('adds'),
      test('other'),
      '}',
    ),
  });
  expect(requirements.map(({ tests }) => tests.map(({ test }) => test.path.join()))).toEqual([['adds'], []]);
});

it("MD-008 takes no word that starts like a marker's ID for an unread one", async () => {
  const analysis = await analyzeFiles({ 'spec/a.md': lines('r[zip.add]', 'ZIP-compressed FASTQ files MUST be read.') });
  expect(findingsOf(analysis, 'id-unread')).toEqual([]);
});

it.each([
  ['002 §FR-001', 0],
  ['002 §FR-007', 0],
  ['§FR-001', 1],
  ['3.1 §FR-001', 1],
])("MD-002 takes an ID after another spec's number for a reference: %s", async (lead, count) => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '- **FR-001**: It must add.',
      '',
      '## Elsewhere',
      '',
      `- ${lead} — The proxy must keep headers.`,
    ),
  });
  expect(findingsOf(analysis, 'id-duplicate', 'id-unread')).toHaveLength(count);
});

it('ACC-001 takes the scenarios of a requirement that has an ID for its text', async () => {
  const spec = (heading) =>
    [`### Requirement: ${heading}`, 'It MUST work.', '#### Scenario: Usual', 'It works.'].join('\n\n');
  const analysis = await analyzeFiles({
    'openspec/specs/bank/spec.md': spec('FR-BANK-01 Accounts'),
    'openspec/specs/cart/spec.md': spec('Sums'),
  });
  expect(idsOf(analysis).sort()).toEqual(['FR-BANK-01', 'cart/sums', 'cart/sums.usual']);
  expect(findingsOf(analysis, 'id-unread')).toEqual([]);
});

it.each([
  ['another wording', '- **FR-1:** A refund must be paid.', 'FR-1 adds', 'tested'],
  ['a copy', '- **FR-1:** It must\n  add.', 'FR-1 adds', 'verified'],
  ['another wording, through a part', '- **FR-1:** A refund must be paid.', 'FR-1.AC1 sums', 'tested'],
])('STATE-002 judges a passing test of an ID that is also given to %s', async (_, second, title, state) => {
  const root = writeProject({
    'spec/a.md': lines('- **FR-1:** It must add.', '- **FR-1.AC1:** It must sum.'),
    'spec/b.md': second,
    'a.test.js': `it('${title}', () => expect(add()).toBe(1));`,
    'junit.xml': `<testsuite><testcase classname="a.test.js" name="${title}"/></testsuite>`,
  });
  expect(statesOf(await analyze({ root, reports: ['junit.xml'] }))['FR-1']).toBe(state);
});

it.each([
  ['a part', '- **FR-1.AC1:** It must sum.', 'FR-1.AC1'],
  ['a child', '### SW-1: Sum\n\nParents: FR-1\n\nIt must sum.', 'SW-1'],
])('STATE-002 verifies no parent of an ID with two wordings, through %s of that ID', async (_, below, title) => {
  const root = writeProject({
    'tracebook.yaml': `levels: [${['UN', 'FR', 'SW'].map((name) => `{ name: ${name}, families: [${name}] }`)}]`,
    'spec/a.md': ['### UN-1: Buy', 'It must sell.', '### FR-1: Add', 'Parents: UN-1', 'It must add.', below].join(
      '\n\n',
    ),
    'spec/b.md': '- **FR-1:** A refund must be paid.',
    'a.test.js': `it('${title}', () => expect(add()).toBe(1));`,
    'junit.xml': `<testsuite><testcase classname="a.test.js" name="${title}"/></testsuite>`,
  });
  const states = statesOf(await analyze({ root, reports: ['junit.xml'] }));
  expect(states).toEqual({ 'UN-1': 'tested', 'FR-1': 'tested', [title]: 'verified' });
});
