import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const analyze = (header, ...rows) =>
  analyzeFiles({
    'spec/a.md': lines('- **FR-1:** It must add.', '- **FR-2:** It must remove.'),
    'spec/matrix.md': lines(header, header.replace(/[^|]+/g, '-'), ...rows),
    'src/cart.py': 'def add(): pass',
    'tests/test_cart.py': lines('def test_adds(): run()', 'def test_removes(): run()'),
  });
const linksOf = ({ requirements }) =>
  requirements.flatMap(({ id, tests }) => tests.map(({ test }) => `${id} ${test.path}`)).join(', ');

it.each([
  ['| Requirement | Tests |', '| FR-1 | `tests/test_cart.py::test_adds` |', 'FR-1 test_adds'],
  ['| Req | Test file |', '| FR-1: Add | test_cart.py |', 'FR-1 test_adds, FR-1 test_removes'],
  [
    '| Test name | Test file | Req |',
    '| test_adds | tests/test_cart.py | FR-1, FR-2 |',
    'FR-1 test_adds, FR-2 test_adds',
  ],
  ['| ID | Covered by |', '| FR-2 | [test_removes](../tests/test_cart.py#L2) |', 'FR-2 test_removes'],
  ['| Test ID | ID | Test |', '| TC-1 | FR-2 | `test_removes` |', 'FR-2 test_removes'],
  [
    '| ID | Needs | Verification |',
    '| FR-2 | FR-1 | `src/cart.py`, by test_cart.py::test_removes |',
    'FR-2 test_removes',
  ],
  ['| ID | Code | Tests |', '| FR-1 | src/cart.py | Manual, e.g. TC-4 |', ''],
  ['| ID | Tests | Status |', '| FR-1 | tests/test_cart.py | Not covered |', ''],
  ['| ID | Tests |', '| FR-2 | tests/test_cart.py:2, `tests/test_cart.py:90` |', 'FR-2 test_removes'],
  ['| ID | Places (verified today) |', '| FR-1 | tests/test_cart.py |', ''],
  ['| ID | Tests | Status |', '| FR-1 | tests/test_cart.py | Pending manual audit |', ''],
  ['| ID | About | Test |', '| FR-1 | Pending orders | test_adds |', 'FR-1 test_adds'],
  ...['No', 'N/A', 'TBD', 'To do', 'Not verified', '⬜', '🔴', '[ ]', '0%'].map((status) => [
    '| ID | Tests | Status |',
    `| FR-1 | tests/test_cart.py, tests/test_new.py | ${status} |`,
    '',
  ]),
  ['| ID | Tests | Tested? |', '| FR-1 | tests/test_cart.py | No |', ''],
  ['| ID | Safety | Priority | Test |', '| FR-1 | No | 🔴 | test_adds |', 'FR-1 test_adds'],
  ['| ID | Tests |', '| FR-1 | tests/test_cart.py (planned) |', ''],
  ['| ID | Tests |', '| FR-1 | None yet; add to tests/test_cart.py |', ''],
  ['| ID | Tests |', '| FR-1 | test_adds (pending orders) |', 'FR-1 test_adds'],
  ['| ID | Test file | Test name |', '| FR-1 | tests/test_cart.py | TBD |', ''],
  ['| ID | Expected result | Test |', '| FR-1 | No error | test_adds |', 'FR-1 test_adds'],
  ['| ID | Test status | Implemented in |', '| FR-1 | Covered | test_cart.py::test_adds |', 'FR-1 test_adds'],
  ['| ID | Evidence |', '| FR-1 | `test_cart.py::test_adds` |', 'FR-1 test_adds'],
  ['| ID | Tests | Will go in |', '| FR-1 | | tests/test_cart.py |', ''],
  ['| ID | Test file | Method |', '| FR-1 | test_cart.py | `GET` |', 'FR-1 test_adds, FR-1 test_removes'],
  ['| ID | Test file | Method |', '| FR-1 | test_cart.py | `test_adds` |', 'FR-1 test_adds'],
  ['| ID | No coverage in |', '| FR-1 | tests/test_cart.py |', ''],
  ['| ID | Tests not yet run |', '| FR-1 | tests/test_cart.py |', ''],
  ['| ID | Files to change |', '| FR-1 | tests/test_cart.py |', ''],
  ['| ID | Tests to add |', '| FR-1 | tests/test_cart.py |', ''],
  ['| Test | Does not cover |', '| test_adds | FR-1 |', ''],
  ['| ID | Planned tests |', '| FR-1 | tests/test_cart.py |', ''],
])('CITE-007 reads %s %s', async (header, row, links) => {
  const analysis = await analyze(header, row);
  expect(linksOf(analysis)).toBe(links);
  expect(findingsOf(analysis).filter((finding) => finding.includes('matrix.md'))).toEqual([]);
});

it.each([
  ['- **FR-1** — Tests: `tests/test_cart.py::test_adds` — Code: `src/cart.py` — Status: Implemented', 'FR-1 test_adds'],
  ['- **FR-1** — Tests: `tests/test_cart.py` — Status: Planned', ''],
  ['- FR-2: tests/test_cart.py::test_removes', 'FR-2 test_removes'],
])('CITE-007 reads the item %s', async (item, links) => {
  const analysis = await analyze('', item);
  expect(linksOf(analysis)).toBe(links);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
});

it('CITE-007 links nothing under a heading of tests that are still to come', async () => {
  const table = (row) => ['', '| ID | Tests |', '|-|-|', row, ''];
  const analysis = await analyze(
    '',
    '## Planned tests',
    ...table('| FR-1 | tests/test_cart.py, tests/test_new.py |'),
    '- FR-1: tests/test_cart.py',
    '## Test plan',
    ...table('| FR-2 | test_removes |'),
  );
  expect(linksOf(analysis)).toBe('FR-2 test_removes');
  expect(findingsOf(analysis, 'test-file-not-found')).toEqual([]);
});

it('CITE-007 takes an item that has wording for a requirement', async () => {
  expect((await analyze('', '- FR-3: Tests: every module has one.')).requirements).toHaveLength(3);
});

it.each([
  ['| ID | Tests |\n|-|-|\n| FR-1 | CartTest#adds |', 'FR-1 CartTest,adds'],
  ['| ID | Tests |\n|-|-|\n| FR-1 | CartTest |', 'FR-1 CartTest,adds, FR-1 CartTest,removesAll'],
  ['Verified by: `CartTest.removesAll`, `CartTest.adds`', 'FR-1 CartTest,removesAll, FR-1 CartTest,adds'],
  ['| ID | Class(es) of test | Method(s) |\n|-|-|-|\n| FR-1 | `CartTest` | `adds` |', 'FR-1 CartTest,adds'],
  ['| ID | Test class | Test method |\n|-|-|-|\n| FR-1 | `CartTest` | `adds()` |', 'FR-1 CartTest,adds'],
  ['| ID | Test-Methode | Test-Klasse |\n|-|-|-|\n| FR-1 | `adds` | CartTest |', 'FR-1 CartTest,adds'],
  ['| ID | Test class | Test method |\n|-|-|-|\n| FR-1 | CartTest | testGone |', ''],
  ['| ID | Test class | Method |\n|-|-|-|\n| FR-1 | CartTest | `adds` (via `pay`) |', 'FR-1 CartTest,adds'],
  ['| ID | Test class | Test method |\n|-|-|-|\n| FR-1 | CartTest | adds() |', 'FR-1 CartTest,adds'],
  ['| ID | Tests |\n|-|-|\n| FR-1 | `CartTest` (`adds`) |', 'FR-1 CartTest,adds'],
  ['Verified by: CartTest::adds.', 'FR-1 CartTest,adds'],
  ['Verified by: CartTest.isGone', ''],
])('CITE-005 finds a class with no file in %j', async (text, links) => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Cart', '', text),
    'src/test/CartTest.java': 'class CartTest {\n@Test void adds() { run(); }\n@Test void removesAll() { run(); } }',
  });
  expect(linksOf(analysis)).toBe(links);
  expect(findingsOf(analysis, 'test-not-found', 'test-file-not-found')).toHaveLength(links ? 0 : 1);
});

it('CITE-007 reports a test that is gone, and does not fall back to its file', async () => {
  const analysis = await analyze(
    '| ID | Tests |',
    '| FR-1 | tests/test_cart.py::test_gone |',
    '| FR-2 | test_old.py |',
  );
  expect(linksOf(analysis)).toBe('');
  expect(findingsOf(analysis, 'test-not-found', 'test-file-not-found').sort()).toEqual([
    'spec/matrix.md:3 error test-not-found FR-1',
    'spec/matrix.md:4 error test-file-not-found FR-2',
  ]);
});

it('CITE-005 reads the whole of a wrapped "Verified by" sentence', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '### FR-1: Cart',
      'It must add.',
      'Verified by: `tests/test_cart.py::test_adds` and, for the',
      'other way, `tests/test_cart.py::test_removes`.',
      'It must be quick.',
    ),
    'tests/test_cart.py': lines('def test_adds(): run()', 'def test_removes(): run()'),
  });
  expect(linksOf(analysis)).toBe('FR-1 test_adds, FR-1 test_removes');
  expect(analysis.requirements[0].statement).toBe('It must add.\n\nIt must be quick.');
});

it('CITE-007 lets the tests that cite a requirement narrow the file that a matrix gives it', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- **FR-1:** It must add.', '', '| ID | Tests |', '|-|-|', '| FR-1 | test_cart.py |'),
    'test_cart.py': lines('def test_fr_1_adds(): assert True', 'def test_removes(): run()'),
  });
  expect(linksOf(analysis)).toBe('FR-1 test_fr_1_adds');
  expect(analysis.requirements[0].state).toBe('hollow');
});

it('CITE-007 takes a matrix that copies the rows of another for no duplicate', async () => {
  const matrix = (wording) => lines('| ID | Requirement | Tests |', '|-|-|-|', `| FR-1 | It must ${wording}. | |`);
  const duplicates = async (wording) =>
    findingsOf(await analyzeFiles({ 'spec/a.md': matrix('add'), 'spec/b.md': matrix(wording) }), 'id-duplicate');
  expect(await duplicates('add')).toEqual([]);
  expect(await duplicates('remove')).toHaveLength(1);
});

it('CITE-007 links through the ID of a test case, unless several files carry it', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- **FR-1:** It must add.', '- **FR-2:** It must remove.', '- **FR-3:** It must pay.'),
    'spec/matrix.md': lines(
      '| ID | Test cases |',
      '|-|-|',
      '| FR-1 | TC-001 <br> TC-009 |',
      '| FR-2 | TC-002 |',
      '| FR-3 | With FR-1 |',
    ),
    'a.test.js': lines(
      "it('TC-001 adds', () => run());",
      "it('TC-002 removes', () => run());",
      "it('FR-1', () => run());",
    ),
    'b.test.js': "it('TC-002 logs in', () => run());",
  });
  expect(linksOf(analysis)).toBe('FR-1 TC-001 adds, FR-1 FR-1');
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it.each([
  ['Tests', 'HIL-1', 'HIL-1', 'tested'],
  ['Verification', 'Unit test TC-1', 'TC-1', 'tested'],
  ['Validates', 'US-1', 'US-1', 'uncovered'],
  ['Tests', 'Review against ISO-9001', 'ISO-9001', 'uncovered'],
  ['Tests', 'Manual, see BUG-12', 'BUG-12', 'uncovered'],
  ['Tests', 'None (TC-1 is about sums)', 'TC-1', 'uncovered'],
])('CITE-007 tells a test case from another ID under %s in %j', async (header, cell, id, state) => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- **FR-1:** It must add.', '', `| ID | ${header} |`, '|-|-|', `| FR-1 | ${cell} |`),
    'a.test.js': `it('${id} works', () => run());`,
  });
  expect(analysis.requirements[0].state).toBe(state);
});

it('CITE-005 links through the test cases under "Verified by", and warns of one that no test carries', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Cart', 'It must add.', '', 'Verified by: TC-001, TC-002'),
    'a.test.js': "it('TC-001 adds', () => run());",
  });
  expect(linksOf(analysis)).toBe('FR-1 TC-001 adds');
  expect(analysis.diagnostics.map(({ rule, message }) => `${rule} ${/TC-\d+/.exec(message)}`)).toEqual([
    'test-reference-prose TC-002',
  ]);
});

it.each([
  ['`tests/test_cart.py::test_adds`, `tests/test_new.py::test_x` (planned)', 'FR-1 test_adds'],
  ['tests/test_cart.py (planned)', ''],
  ['`tests/test_cart.py`: `test_new` (planned)', ''],
  ['`tests/test_cart.py`: `test_adds`, `test_new` (planned)', 'FR-1 test_adds'],
  ['`tests/`', ''],
  ['inline `#[cfg(test)]` in `tests/test_cart.py`', 'FR-1 test_adds'],
])('CITE-005 finds no dead reference in %s', async (text, links) => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Cart', '', `**Tests:** ${text}`),
    'tests/test_cart.py': 'def test_adds(): run()',
  });
  expect(linksOf(analysis)).toBe(links);
  expect(findingsOf(analysis, 'test-not-found', 'test-file-not-found')).toEqual([]);
});

it('CITE-001 reads a number that a name pads with a zero', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- **REQ-1:** It must add.', '- **R-1:** It must sum.'),
    'test_a.py': lines('def test_req01_adds(): run()', 'def test_resistor_r01(): run()'),
  });
  expect(linksOf(analysis)).toBe('REQ-1 test_req01_adds');
});

it("CITE-007 keeps a requirement's wording beside the label that a matrix gives it", async () => {
  const analysis = await analyzeFiles({
    'spec/matrix.md': lines('| ID | Description | Tests |', '|-|-|-|', '| REQ-001 | Adding | |'),
    'spec/shop.md': lines('**REQ-001**', 'The cart SHALL add an item.'),
  });
  expect(analysis.requirements).toMatchObject([{ statement: 'The cart SHALL add an item.' }]);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
});

it.each([
  ['`test_adds`, `test_removes`, `test_gone`', ['spec/matrix.md:3 warning test-reference-prose FR-1']],
  ['`test_adds`, `test_removes`, `pytest`, `MAX_ITEMS`, `make test`', []],
  ['`test_adds`, `add_item`, `remove_item`', []],
])('CITE-007 reports a name that no test has, where most names are those of tests: %s', async (cell, findings) => {
  const analysis = await analyze('| ID | Tests |', `| FR-1 | ${cell} |`);
  expect(findingsOf(analysis).filter((finding) => finding.includes('matrix.md'))).toEqual(findings);
});

it.each([
  ['FR-1, FR-2', 'FR-2 test_adds'],
  ['FR-1', 'FR-1 test_adds'],
])("CITE-007 lets no list of IDs overrule a requirement's own row: %s", async (ids, links) => {
  const rows = [`| ${ids} | test_adds | Passing |`, '| FR-1 | test_adds | ❌ Not tested |'];
  expect(linksOf(await analyze('| ID | Tests | Status |', ...rows))).toBe(links);
});

it.each([
  ['tests/test_cart.py,test_adds,COMPLETE', 'FR-1 test_adds', []],
  ['tests/test_cart.py,test_gone,COMPLETE', '', ['a.csv:2 error test-not-found FR-1']],
  ['tests/test_cart.py,test_adds,MISSING', '', []],
  ['tests/test_cart.py,test_adds,NOT_COVERED', '', []],
  ['tests/test_cart.py,test_adds,in_progress', '', []],
  ['tests/test_cart.py,,COMPLETE', '', []],
])('CITE-007 reads a test that a sheet names in its file: %s', async (cells, links, findings) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'requirements: a.csv',
    'a.csv': lines('req_id,requirement_text,test_module,test_function,coverage', `FR-1,It must add.,${cells}`),
    'tests/test_cart.py': lines('def test_adds(): run()', 'def test_removes(): run()'),
  });
  expect(linksOf(analysis)).toBe(links);
  expect(findingsOf(analysis, 'test-not-found')).toEqual(findings);
});

it.each([
  ['a.csv', ['replaces,id,requirement,tests', ',FR-1,Adds.,', 'FR-1,FR-2,Sums.,test_cart.py::test_adds']],
  [
    'a.md',
    ['|Parent|ID|Requirement|Tests|', '|-|-|-|-|', '||FR-1|Adds.||', '|FR-1|FR-2|Sums.|`test_cart.py::test_adds`|'],
  ],
])("CITE-007 gives a row's tests to its own requirement, and not to an ID before it in %s", async (file, rows) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': `requirements: ${file}`,
    [file]: lines(...rows),
    'test_cart.py': 'def test_adds(): run()',
  });
  expect(linksOf(analysis)).toBe('FR-2 test_adds');
});

it('CITE-007 links nothing through a pattern that fits any test, and calls it no dead file', async () => {
  const analysis = await analyze('| ID | Tests |', '| FR-1 | tests/test_*.py |');
  expect(linksOf(analysis)).toBe('');
  expect(findingsOf(analysis, 'test-file-not-found')).toEqual([]);
  expect(findingsOf(analysis, 'test-reference-prose')).toHaveLength(1);
});

it.each(['`CartTest` (`testAdds`)', '`CartTest`（`testAdds`）', '`CartTest`: `testAdds()`'])(
  'CITE-007 narrows a class in %s',
  async (cell) => {
    const analysis = await analyzeFiles({
      'spec/a.md': lines('- **FR-1:** It must add.', '', '| ID | Tests |', '|-|-|', `| FR-1 | ${cell} |`),
      'src/test/CartTest.java':
        'class CartTest {\n@Test void testAdds() { run(); }\n@Test void testSums() { run(); } }',
    });
    expect(linksOf(analysis)).toBe('FR-1 CartTest,testAdds');
  },
);

it('CITE-007 does not widen a command that picks some tests of a file', async () => {
  expect(linksOf(await analyze('| ID | Tests |', '| FR-1 | `pytest tests/test_cart.py -k adds` |'))).toBe('');
});

it.each([
  ['one feature', {}, 'FR-1 test_adds', 0],
  ['two features', { 'specs/002-mail/spec.md': '- **FR-2:** It must send.' }, '', 1],
])('CITE-007 judges a matrix outside the folders of %s', async (_, more, links, errors) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': lines('requirements: [specs/*/spec.md, docs/matrix.md]', 'scope: folder'),
    'specs/001-cart/spec.md': '- **FR-1:** It must add.',
    'docs/matrix.md': lines('| FR | Requisito | Tests |', '|-|-|-|', '| FR-1 | Sumar los precios | `test_cart.py` |'),
    'tests/test_cart.py': 'def test_adds(): run()',
    ...more,
  });
  expect(linksOf(analysis).replace('001-cart/', '')).toBe(links);
  expect(findingsOf(analysis, 'table-unread')).toHaveLength(errors);
});
