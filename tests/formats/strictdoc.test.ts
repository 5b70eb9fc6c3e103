import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

const document = (...nodes) => `[DOCUMENT]\nTITLE: Shop\n\n${nodes.join('\n\n')}\n`;
const requirement = (id, more = '') => `[REQUIREMENT]\nUID: ${id}\nSTATEMENT: It shall work.${more && `\n${more}`}`;
const relation = (type, value, more = '') => `RELATIONS:\n- TYPE: ${type}\n  VALUE: ${value}${more && `\n  ${more}`}`;
const read = (text, files = {}) =>
  analyzeFiles({ 'tracebook.yaml': 'requirements: docs/*.sdoc', 'docs/a.sdoc': text, ...files });
const idsOf = ({ requirements }) => requirements.map(({ id }) => id);
const faultsOf = (analysis) =>
  findingsOf(analysis).filter((finding) => !/uncovered|orphan|nothing-linked/.test(finding));

const GRAMMAR = `[GRAMMAR]
ELEMENTS:
- TAG: HAZARD
  FIELDS:
${['UID', 'STATUS', 'ASIL', 'USER_STORY', 'DESCRIPTION'].map((name) => `  - TITLE: ${name}\n    TYPE: String\n    REQUIRED: False`).join('\n')}
  RELATIONS:
  - TYPE: Parent`;

it('SDOC-001 reads the fields of the default grammar', async () => {
  const node = `[REQUIREMENT]
MID: 0123456789abcdef
UID: SHOP-1
STATUS: Deleted
TAGS: cart, tax
TITLE: Adds
STATEMENT: >>>
It shall call \`\`add\`\`, as [LINK: SHOP-1] says.

.. code:: text

    [REQUIREMENT]
    UID: SHOP-9
<<<
RATIONALE: Because.
COMMENT: One.
COMMENT: Two.`;
  const analysis = await read(document(node));
  expect(analysis.requirements).toMatchObject([
    {
      id: 'SHOP-1',
      line: 4,
      endLine: 20,
      title: 'Adds',
      status: 'retired',
      rationale: 'Because.',
      notes: 'One.\n\nTwo.',
    },
  ]);
  expect(analysis.requirements[0].statement).toMatch(/^It shall call `add`, as SHOP-1 says.\n\n```/);
  expect(analysis.requirements[0].ownFields).toEqual([{ name: 'Tags', text: 'cart, tax' }]);
  expect(faultsOf(analysis)).toEqual([]);
});

it.each([
  [GRAMMAR, {}],
  ['[GRAMMAR]\nIMPORT_FROM_FILE: ../team.sgra', { 'team.sgra': GRAMMAR }],
])('SDOC-001 reads a custom grammar (%#), and reports what it does not define', async (grammar, files) => {
  const hazard = '[HAZARD]\nUID: HAZ-1\nASIL: B\nUSER_STORY: As a *.\nDESCRIPTION: Fire.';
  const analysis = await read(document(grammar, hazard, '[HAZARD]\nUID: HAZ-2\nDESCRIPTON: Ice.'), files);
  expect(analysis.requirements[0]).toMatchObject({
    statement: 'Fire.',
    ownFields: [
      { name: 'Element', text: 'HAZARD' },
      { name: 'ASIL', text: 'B' },
      { name: 'User story', text: 'As a \\*.' },
    ],
  });
  expect(analysis.diagnostics.filter(({ rule }) => rule === 'schema')).toMatchObject([
    { hint: 'Did you mean DESCRIPTION?' },
  ]);
});

it('SDOC-001 reads any nesting of sections and composite nodes, old and new', async () => {
  const wrappers = fc.constantFrom(
    ['[SECTION]\nUID: SEC-%\nTITLE: Old', '[/SECTION]'],
    ['[[SECTION]]\nTITLE: New\n\n[TEXT]\nUID: SHOP-9%\nSTATEMENT: Prose.', '[[/SECTION]]'],
    ['[SECTION]\nTITLE: Old\n\n[FREETEXT]\nUID: prose\n[/FREETEXT]', '[/SECTION]'],
    ['[COMPOSITE_REQUIREMENT]\nUID: PART-%\nSTATEMENT: All.', '[/COMPOSITE_REQUIREMENT]'],
    ['[[REQUIREMENT]]\nUID: PART-%\nSTATEMENT: All.', '[[/REQUIREMENT]]'],
  );
  await fc.assert(
    fc.asyncProperty(fc.array(wrappers, { maxLength: 6 }), async (nesting) => {
      const openings = nesting.map(([opening], depth) => opening.replace('%', depth));
      const analysis = await read(
        document(...openings, requirement('SHOP-1'), ...nesting.map(([, end]) => end).reverse()),
      );
      expect(idsOf(analysis).sort()).toEqual([...(openings.join().match(/PART-\d/g) ?? []), 'SHOP-1']);
      expect(faultsOf(analysis)).toEqual([]);
    }),
    { numRuns: 20 },
  );
});

it('SDOC-001 takes the MID for the ID where the document says so', async () => {
  const text =
    '[DOCUMENT]\nTITLE: Shop\nOPTIONS:\n  RELATION_FIELD: MID\n\n[REQUIREMENT]\nMID: abc123\nSTATEMENT: Works.\n';
  expect(idsOf(await read(text))).toEqual(['abc123']);
});

it('SDOC-002 reads an included document, listed or not, and shows it in its place', async () => {
  const analysis = await read(document('[DOCUMENT_FROM_FILE]\nFILE: b.sdoc', requirement('SHOP-1')), {
    'docs/b.sdoc': document(requirement('SHOP-2'), '[DOCUMENT_FROM_FILE]\nFILE: parts/c.sdoc'),
    'docs/parts/c.sdoc': document(requirement('SHOP-3')),
  });
  expect(idsOf(analysis).sort()).toEqual(['SHOP-1', 'SHOP-2', 'SHOP-3']);
  expect(analysis.documents.map(({ text }) => text.match(/^#+ SHOP.*/gm))).toEqual([
    ['### SHOP-2', '#### SHOP-3', '## SHOP-1'],
  ]);
  expect(faultsOf(analysis)).toEqual([]);
});

it('SDOC-002 gives parents from both kinds of relation, and keeps roles', async () => {
  const analysis = await read(
    document(requirement('SYS-1', relation('Child', 'SHOP-1')), '[TEXT]\nUID: SYS-9\nSTATEMENT: Prose.'),
    {
      'docs/b.sdoc': document(
        requirement('SHOP-1'),
        requirement('SHOP-2', relation('Parent', 'SYS-1', 'ROLE: Refines')),
        requirement('SHOP-3', relation('Parent', 'SYS-9')),
      ),
    },
  );
  expect(analysis.relatives.get('SYS-1').children.sort()).toEqual(['SHOP-1', 'SHOP-2']);
  expect(analysis.requirements.flatMap(({ ownFields = [] }) => ownFields)).toEqual([
    { name: 'Parent (Refines)', text: 'SYS-1' },
    { name: 'Parent node', text: 'SYS-9' },
  ]);
  expect(faultsOf(analysis)).toEqual([]);
});

it.each([
  ['[TEXT]\nSTATEMENT: >>>\nNever closed.', '5 error schema'],
  ['[TEXT]\nSTATEMENT: One line,\nand two\nmore.', '6 error schema'],
  ['[[SECTION]]\nTITLE: Open', '4 error schema'],
  ['[[/SECTION]]', '4 error schema'],
  ['[requirement]\nUID: SHOP-8', '4 error schema'],
  ['[REQUIREMENT]\nSTATEMENT: It has no ID.', '4 warning id-unread'],
  ['[GRAMMAR]\nIMPORT_FROM_FILE: gone.sgra', '5 error schema'],
  ['[DOCUMENT_FROM_FILE]\nFILE: gone.sdoc', '4 error schema'],
  ['[DOCUMENT_FROM_FILE]\nFILE: a.sdoc', '4 error schema'],
  [requirement('SHOP-2', 'UID: SHOP-3'), '7 error schema'],
  [requirement('SHOP-2', relation('Parnet', 'SHOP-1')), '8 error schema'],
  [requirement('SHOP-2', relation('Parent', 'SHOP-7')), '8 error id-unknown'],
  [requirement('SHOP-2', relation('Child', 'SHOP-7')), '8 error id-unknown'],
  [requirement('SHOP-2', relation('File', 'gone.c')), '8 error test-file-not-found'],
])('SDOC-003 reports %j, and reads on', async (broken, finding) => {
  const analysis = await read(document(broken, '[REQUIREMENT]\nUID: SHOP-1\nSTATEMENT: >>>\nWorks.\n<<<'));
  expect(faultsOf(analysis)).toEqual([expect.stringContaining(`docs/a.sdoc:${finding}`)]);
  expect(analysis.requirements.find(({ id }) => id === 'SHOP-1').statement).toBe('Works.');
});

it('SDOC-003 refuses sections that nest too deeply', async () => {
  const analysis = await read(document(...Array(101).fill('[[SECTION]]\nTITLE: Deep')));
  expect(findingsOf(analysis, 'file-unreadable')).toEqual(['docs/a.sdoc:304 error file-unreadable docs/a.sdoc']);
});

const PYTHON = `#TOP
def helper():
    #HELPER
    return 1

#FIRST
def test_first():
    #INSIDE
    assert helper()
#AFTER

class TestCart:
    #CLASS
    def test_second(self):
        assert helper()
`;
const python = (marks) => PYTHON.replace(/#([A-Z]+)/g, (_, place) => marks[place] ?? '');
const linkedIn = ({ requirements }) => requirements[0].tests.map(({ test }) => test.path.at(-1));
const marker = (options) => `@relation(SHOP-1, ${options})`;

it.each([
  [{ TOP: `"""${marker('scope=file')}"""` }, ['test_first', 'test_second']],
  [{ TOP: `# ${marker('scope=function')}` }, []],
  [{ HELPER: `"""${marker('scope=function')}"""` }, []],
  [{ FIRST: `# ${marker('scope=function')}` }, ['test_first']],
  [{ FIRST: '# @relation{SHOP-2,\n# SHOP-1, scope=function, role=Test}' }, ['test_first']],
  [{ FIRST: `# ${marker('scope=function, role=Implementation')}` }, []],
  [{ FIRST: '# @relation(Posts)' }, []],
  [{ INSIDE: `"""${marker('scope=function')}"""` }, ['test_first']],
  [{ INSIDE: `# ${marker('scope=line')}` }, ['test_first']],
  [{ INSIDE: `sample = "${marker('scope=file')}"` }, []],
  [{ CLASS: `"""${marker('scope=class')}"""` }, ['test_second']],
  [{ FIRST: `# ${marker('scope=range_start')}`, AFTER: `# ${marker('scope=range_end')}` }, ['test_first']],
  [{ FIRST: `# ${marker('scope=range_start')}` }, []],
])('SDOC-004 links the tests in the scope of %j', async (marks, tests) => {
  const analysis = await read(document(requirement('SHOP-1'), requirement('SHOP-2')), {
    'tests/test_a.py': python(marks),
  });
  expect(linkedIn(analysis)).toEqual(tests);
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it.each([
  ['', ['test_first', 'test_second'], []],
  ['FUNCTION: test_first', ['test_first'], []],
  ['ELEMENT: function\n  ID: TestCart.test_second', ['test_second'], []],
  ['CLASS: TestCart', ['test_second'], []],
  ['LINE_RANGE: 7, 9', ['test_first'], []],
  ['FUNCTION: helper', [], []],
  ['FUNCTION: test_gone', [], ['docs/a.sdoc:8 error test-not-found SHOP-1']],
])('SDOC-004 links the tests that a File relation names with %j', async (part, tests, findings) => {
  const analysis = await read(document(requirement('SHOP-1', relation('File', 'test_a.py', part))), {
    'strictdoc.toml': '[project]\nsource_root_path = "tests"',
    'tests/test_a.py': python({}),
  });
  expect(linkedIn(analysis)).toEqual(tests);
  expect(faultsOf(analysis)).toEqual(findings);
});

it('SDOC-004 takes a relation to code for an implementation, even where the file has tests too', async () => {
  const code = `//! ${marker('scope=file')}\nfn add() {}\n\n#[test]\nfn adds() { assert!(add()); }\n`;
  const text = document(requirement('SHOP-1'), requirement('SHOP-2', relation('File', 'src/lib.rs')));
  const analysis = await read(text, { 'src/lib.rs': code });
  expect(statesOf(analysis)).toEqual({ 'SHOP-1': 'uncovered', 'SHOP-2': 'uncovered' });
  expect(analysis.decisions.implementations.map(({ id, file }) => `${id} ${file}`).sort()).toEqual([
    'SHOP-1 src/lib.rs',
    'SHOP-2 src/lib.rs',
  ]);
  expect(faultsOf(analysis)).toEqual([]);
});

it('SDOC-003 refuses a document that is not saved as UTF-8', async () => {
  const analysis = await read(Buffer.from(document(requirement('SHOP-1', 'RATIONALE: Café.')), 'latin1'));
  expect(findingsOf(analysis, 'file-unreadable')).toEqual(['docs/a.sdoc:1 error file-unreadable docs/a.sdoc']);
});

it.each([
  [
    'tests/cart_test.cpp',
    '#include <gtest/gtest.h>\n\n/**\n * Adds.\n *\n * %\n */\nTEST(Cart, adds) { EXPECT_TRUE(add()); }\n\nTEST(Cart, other) { EXPECT_TRUE(add()); }\n',
  ],
  [
    'tests/test_cart.c',
    '#include <zephyr/ztest.h>\n\n// %\nZTEST(cart, adds) { zassert_true(add()); }\n\nZTEST(cart, other) { zassert_true(add()); }\n',
  ],
  ['tests/cart.rs', '/// %\n#[test]\nfn adds() { assert!(add()); }\n\n#[test]\nfn other() { assert!(add()); }\n'],
  [
    'src/test/java/CartTest.java',
    'class CartTest {\n  /** % */\n  @Test void adds() { assertTrue(add()); }\n\n  @Test void other() { assertTrue(add()); }\n}\n',
  ],
])('SDOC-004 links only the test under a marker in %s', async (file, code) => {
  const analysis = await read(document(requirement('SHOP-1')), { [file]: code.replace('%', marker('scope=function')) });
  expect(linkedIn(analysis)).toEqual(['adds']);
});
