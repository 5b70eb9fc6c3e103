import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const SPEC = lines('- **REQ-001:** It adds.', '- **REQ-002:** It sums.', '- **REQ-003:** It pays.');
const NUMBERS = lines('id,statement', '1.1,It starts.', '1.1.1,It adds.', '1.2.1,It sums.');

async function analyze(citations, files) {
  const spec = files['spec/r.csv'] ? { requirements: 'spec/r.csv' } : {};
  const config = JSON.stringify({ ...spec, citations });
  return analyzeFiles({ 'tracebook.yaml': config, 'spec/shop.md': SPEC, ...files });
}

/** Each link as `ID test`, and then each unknown ID. */
async function linksOf(citations, files) {
  const { requirements, diagnostics } = await analyze(
    Array.isArray(citations) ? { patterns: citations } : citations,
    files,
  );
  return [
    ...requirements.flatMap(({ id, tests }) =>
      tests.map(
        ({ test }) =>
          `${id} ${test.path
            .at(-1)
            .replace(/^test_?/i, '')
            .toLowerCase()}`,
      ),
    ),
    ...diagnostics.filter(({ rule }) => rule === 'id-unknown').map(({ subject }) => `unknown ${subject}`),
  ];
}

/** Two tests and a helper. `above` stands over the first test and the helper, and `inside` in both of them. */
const HOSTS = {
  'a.test.js': (above, inside) =>
    lines(
      "describe('s', () => {",
      above,
      "it('one', () => {",
      inside,
      'run(); });',
      "it('two', () => run());",
      above,
      'function helper() {',
      inside,
      'run(); }',
      '});',
    ),
  'test_a.py': (above, inside) =>
    lines(
      'class TestS:',
      `    ${above}`,
      '    def test_one(self):',
      `        ${inside}`,
      '        run()',
      '    def test_two(self): run()',
      `    ${above}`,
      '    def helper(self):',
      `        ${inside}`,
      '        run()',
    ).replaceAll('//', '#'),
  'a_test.go': (above, inside) =>
    lines(
      'package a',
      above,
      'func TestOne(t *testing.T) {',
      inside,
      'run() }',
      'func TestTwo(t *testing.T) { run() }',
      above,
      'func helper() {',
      inside,
      'run() }',
    ),
  'src/test/ATest.java': (above, inside) =>
    lines(
      'class ATest {',
      above,
      '@Test void one() {',
      inside,
      'run(); }',
      '@Test void two() { run(); }',
      above,
      'void helper() {',
      inside,
      'run(); }',
      '}',
    ),
  'ATests.cs': (above, inside) =>
    lines(
      'public class ATests {',
      above,
      '[Fact] public void One() {',
      inside,
      'Run(); }',
      '[Fact] public void Two() { Run(); }',
      above,
      'void Helper() {',
      inside,
      'Run(); }',
      '}',
    ),
  'src/a.rs': (above, inside) =>
    lines(
      'mod s {',
      above,
      '#[test]',
      'fn one() {',
      inside,
      'run(); }',
      '#[test]',
      'fn two() { run(); }',
      above,
      'fn helper() {',
      inside,
      'run(); }',
      '}',
    ),
};

it.each(Object.keys(HOSTS))('CITE-001 reads a comment or a call in %s for its own test alone', async (file) => {
  const links = (above, inside) => linksOf(['@llr {ids}', 'covers(t, "{id}")'], { [file]: HOSTS[file](above, inside) });
  expect(await links('// @llr REQ-001, REQ-002', '')).toEqual(['REQ-001 one', 'REQ-002 one']);
  expect(await links('', '// Adds. @LLR REQ-001 unlike REQ-002')).toEqual(['REQ-001 one']);
  expect(await links('', 'covers( t,"REQ-003", "as REQ-002 says");')).toEqual(['REQ-003 one']);
  expect(await links('', '// covers(t, "REQ-003");')).toEqual([]);
  expect(await links('', 'parse("@llr REQ-001");')).toEqual([]);
  expect(await links('// @llr RQE-001', 'covers(t, "cart");')).toEqual(['unknown RQE-001', 'unknown cart']);
});

it.each([
  ['Spec(number = "{id}")', 'src/test/ATest.java', '@Spec(\n  text = "adds (1), as REQ-002",\n  number = "REQ-001")'],
  ['Spec("{id}")', 'ATests.cs', '[Spec("REQ-001", "REQ-002")]'],
  ['proves({id})', 'src/a.rs', '#[proves(REQ_001)]'],
  ['link(..., "{ids}")', 'test_a.py', "@link(TRACKER, ['REQ-001'])"],
  ['Tests_{id}', 'a.test.js', '/*Tests_REQ_001: [It shall throw if the method is not implemented.]*/'],
  ['{id}:', 'a_test.go', '// REQ-001: It adds, as REQ-002: says\n// UTF-8: too'],
  ['a fixed requirement ({ids})', 'test_a.py', '# Validates a fixed\n    # requirement (REQ-001, in part).'],
  ['r[verify {id}]', 'src/a.rs', '// r[verify REQ-001]'],
])('CITE-001 reads %s', async (pattern, file, above) => {
  expect(await linksOf([pattern], { [file]: HOSTS[file](above, '') })).toEqual(['REQ-001 one']);
});

it('CITE-001 gives a citation on a class, or in a test with subtests, to each test inside', async () => {
  const java = lines(
    '@Spec("REQ-001")',
    'class ATest {',
    '@Test void one() { run(); }',
    '@Test void two() { run(); }',
    '}',
  );
  const go = lines(
    'package a',
    'func TestA(t *testing.T) {',
    'Spec("REQ-002")',
    't.Run("sub", func(t *testing.T) { run() })',
    '}',
  );
  expect(await linksOf(['Spec("{id}")'], { 'src/test/ATest.java': java, 'a_test.go': go })).toEqual([
    'REQ-001 one',
    'REQ-001 two',
    'REQ-002 sub',
  ]);
});

it('CITE-001 reads bare numbers from names, and drops no number to make one fit', async () => {
  const names = ['Req_1_1_1__1_2_1', 'Req_1_1_Starts', 'Req_1_1_9', 'Req_handles_errors', 'Other_1_1'];
  const go = lines('package a', ...names.map((name) => `func Test${name}(t *testing.T) { run() }`));
  expect(await linksOf(['TestReq_{id}'], { 'spec/r.csv': NUMBERS, 'a_test.go': go })).toEqual([
    '1.1 req_1_1_starts',
    '1.1.1 req_1_1_1__1_2_1',
    '1.2.1 req_1_1_1__1_2_1',
    'unknown 1.1.9',
  ]);
});

it('CITE-001 takes the feature from a pattern, by its number', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml':
      "{ requirements: 'specs/*/spec.md', scope: folder, citations: { patterns: 'Test_S_{feature}_{id}' } }",
    'specs/001-cart/spec.md': '- **FR-001**: It adds.\n',
    'specs/002-pay/spec.md': '- **FR-001**: It pays.\n',
    'a_test.go': lines('package a', 'func Test_S_002_FR_001_Pays(t *testing.T) { run() }'),
  });
  expect(findingsOf(analysis)).toEqual(['specs/001-cart/spec.md:1 error requirement-uncovered 001-cart/FR-001']);
});

it.each(['@llr', '{id} {ids}', '@llr {req}', '... {id}'])('CITE-001 refuses the pattern %s', async (pattern) => {
  await expect(analyze({ patterns: [pattern] }, {})).rejects.toThrow(/tracebook\.yaml:1 .*expected/s);
});

it('CITE-001 takes any wording as plain text', async () => {
  const wording = fc
    .string({ unit: fc.constantFrom(...'ab+*?|^$\\()[].-=:é '), maxLength: 8 })
    .filter((text) => !text.includes('...'));
  await fc.assert(
    fc.asyncProperty(wording, async (text) => {
      const file = HOSTS['a.test.js'](`// tag${text} REQ-001`, '');
      expect(await linksOf([`tag${text} {id}`], { 'a.test.js': file })).toEqual(['REQ-001 one']);
    }),
    { numRuns: 40 },
  );
});

it.each([
  'TODO: @llr REQ-001',
  '@llr REQ-001 (FIXME)',
  '@llr REQ-001 is not implemented yet',
  '@llr REQ-001: not covered',
  'This test does not cover @llr REQ-001',
  "Doesn't verify:\n// - @llr REQ-002\n// - @llr REQ-001",
  'TODO: write a test that has\n// the tag @llr REQ-001',
  'Tag tests with `@llr REQ-001`',
  'Verifies REQ-001, but not implemented yet',
])('CITE-002 reads no citation from the remark %j', async (comment) => {
  expect(await linksOf(['@llr {ids}'], { 'a_test.go': HOSTS['a_test.go'](`// ${comment}`, '') })).toEqual([]);
});

it.each([
  '@llr `REQ-001`',
  '@llr REQ-001: a TODO_LIST that is not yet saved cannot be shared',
  'Fails when the user is not logged in. @llr REQ-001',
  'The user does not exist\n// @llr REQ-001',
  '@llr REQ-001; does not cover REQ-002',
  'TODO: tidy this\n// @llr REQ-001',
])('CITE-002 takes no claim for a remark: %j', async (comment) => {
  expect(await linksOf(['@llr {ids}'], { 'a_test.go': HOSTS['a_test.go'](`// ${comment}`, '') })).toEqual([
    'REQ-001 one',
  ]);
});

it.each([
  ['// Requirement 1.1 needs a server', []],
  ['// Requirement 1.1, but not requirement 1.2.1', ['1.1 one']],
  ['// Requirement 1.1: it starts', ['1.1 one']],
])('CITE-002 tells a numbered tag from a sentence: %s', async (comment, links) => {
  expect(await linksOf([], { 'spec/r.csv': NUMBERS, 'a.test.js': HOSTS['a.test.js']('', comment) })).toEqual(links);
});

it.each([
  ['ATests.cs', '[Spec("REQ-001", "It adds, unlike REQ-002")]'],
  ['src/test/ATest.java', '@Spec(text = "It adds, unlike REQ-002", number = "REQ-001")'],
  ['test_a.py', '@pytest.mark.Spec("REQ-001", reason="unlike REQ-002")'],
  ['test_a.py', '@pytest.mark.Spec("REQ-001: REQ-002 is another")'],
  ['src/a.rs', '#[Spec("REQ-001", "It adds, unlike REQ-002")]'],
])('CITE-002 reads no ID from the prose of a marker in %s: %s', async (file, above) => {
  expect(await linksOf({ markers: ['Spec'] }, { [file]: HOSTS[file](above, '') })).toEqual(['REQ-001 one']);
});

it('SRC-002 reports a misspelt prefix after Verifies, but no other word with a number', async () => {
  const file = HOSTS['a_test.go']('// Verifies RQE-001 and SHA-256', '');
  expect(await linksOf([], { 'a_test.go': file })).toEqual(['unknown RQE-001']);
});

it('CITE-001 reads a comment between a class and its annotation', async () => {
  const java = lines('@Tag("slow")', '// @llr REQ-001', 'class ATest {', '@Test void one() { run(); }', '}');
  expect(await linksOf(['@llr {ids}'], { 'src/test/ATest.java': java })).toEqual(['REQ-001 one']);
});

it('SRC-002 reports a misspelt OpenSpec ID, but no path', async () => {
  const analysis = await analyzeFiles({
    'openspec/specs/auth/spec.md': lines(
      '### Requirement: Sign in',
      'It SHALL.',
      '#### Scenario: Locked',
      '- **THEN** refuse',
    ),
    'a.test.js': lines(
      ...['auth/sign-in.lokced', 'auth/sing-in', 'auth/sign-in.ts', 'auth/routes'].map(
        (title) => `it('${title}', () => run());`,
      ),
    ),
  });
  expect(findingsOf(analysis, 'id-unknown')).toEqual([
    'a.test.js:1 error id-unknown auth/sign-in.lokced',
    'a.test.js:2 error id-unknown auth/sing-in',
  ]);
});

it('CITE-001 gives a comment on a row to the test that the table runs', async () => {
  const file = lines(
    '[',
    '// @llr REQ-001',
    '1,',
    "].forEach((row) => it('one', () => run(row)));",
    "it('two', () => run());",
  );
  expect(await linksOf(['@llr {ids}'], { 'a.test.js': file })).toEqual(['REQ-001 one']);
});

const inProse = (...source) => linksOf(['... {ids}'], { 'tests/test_a.py': lines(...source) });
const described = (comment) => [`# ${comment}`, 'def test_a():', '    run()'];

it.each([
  ['Adds twice (REQ-001).', ['REQ-001 a']],
  ['TC-001 -> REQ-001, REQ-002', ['REQ-001 a', 'REQ-002 a']],
  ['A missing item is not added: REQ-001/REQ-003', ['REQ-001 a', 'REQ-003 a']],
  ['確認REQ-002の合計', ['REQ-002 a']],
  ['Adds (REQ-009), unlike REG-001.', ['unknown REQ-009']],
  ['Adds (REQ-001). See REQ-002, REQ-003.', ['REQ-001 a']],
  ['Related to REQ-001', []],
  ['Other rules (REQ-001 adding,\n# REQ-002 sums) are NOT covered here.', []],
  ['REQ-001, for guests, is asserted in test_b.py', []],
  ['TODO REQ-001', []],
  ['check("REQ-001 adds")', []],
  ['noqa: S603 REQ-001', []],
])('CITE-001 CITE-002 the pattern for any words reads %j', async (comment, links) => {
  expect(await inProse(...described(comment))).toEqual(links);
});

it('CITE-001 gives an ID in a comment on a file to the tests that name it, where some do', async () => {
  const second = ['def test_b():', '    run()'];
  expect(await inProse('"""The cart: REQ-001, REQ-002."""', ...described('Adds (REQ-001)'), ...second)).toEqual([
    'REQ-001 a',
    'REQ-002 a',
    'REQ-002 b',
  ]);
});

it('CITE-001 takes a list of IDs at the top of a file for its contents, where the tests name them', async () => {
  const header = ['"""', '- REQ-001: adding', '- REQ-002: sums', '"""'];
  const source = lines(...header, ...described('REQ-001: adds'), 'def test_b():', '    """REQ-002：sums"""');
  expect(await linksOf(['{ids}:'], { 'tests/test_a.py': source })).toEqual(['REQ-001 a', 'REQ-002 b']);
});

it.each([
  ['tests/test_a.py', ['"""References:', '- REQ-001: adding', '"""', 'def test_a(): run()']],
  ['a.test.js', ['// - REQ-001: adding', "import { run } from './cart';", "it('a', () => run());"]],
  ['a.test.js', ["import { run } from './cart';", '', '// REQ-001: adding', '', 'let n;', "it('a', () => run());"]],
])('CITE-001 links no test by a list with no words on the whole of %s', async (file, source) => {
  const { requirements } = await analyze({ patterns: ['{ids}:'] }, { [file]: lines(...source) });
  expect(requirements[0].state).toBe('uncovered');
  expect(requirements[0].reason).toContain('mentions it in a comment on the whole file');
});

it('CITE-001 links a suite that opens its file by the comment with no words above it', async () => {
  const source = lines('// REQ-001: adding', "describe('cart', () => {", "  it('a', () => run());", '});');
  expect(await linksOf(['{ids}:'], { 'a.test.js': source })).toEqual(['REQ-001 a']);
});

it('CITE-001 gives the heading of a section to its first test, and to none if that is commented out', async () => {
  const section = (id, ...test) => ['# -----', `# Cart (${id})`, '# -----', '', ...test, ''];
  expect(
    await inProse(
      'import cart',
      ...section('REQ-001', '# def test_a(): run()'),
      ...section('REQ-002', 'def test_b(): run()', 'def test_c(): run()'),
    ),
  ).toEqual(['REQ-002 b']);
});

it('CITE-001 takes an ID with none of the same letters for no slip', async () => {
  const files = { 'spec/shop.md': '- **FR-001:** It adds.\n', 'tests/test_a.py': lines(...described('TC-001: adds')) };
  expect(await linksOf(['{ids}:'], files)).toEqual([]);
});

it.each([
  ['above a helper', ['const cart = [];'], ['REQ-001 a', 'REQ-001 b']],
  ['above the first test', [], ['REQ-001 a']],
  ['above a test that is commented out', ["// it('old', () => {", '// });', ''], []],
])('CITE-001 reads a comment that stands apart after the imports, %s', async (_, between, links) => {
  const tests = ["it('a', () => run());", "it('b', () => run());"];
  const source = lines("import { run } from './cart';", '', '// Covers REQ-001', '', ...between, ...tests);
  expect(await linksOf(['Covers {ids}'], { 'a.test.js': source })).toEqual(links);
});

it('CITE-002 takes a number in a name for a mistyped ID only if it is padded as its family is', async () => {
  const source = lines('def test_card_08_wins(): run()', 'def test_card_009_wins(): run()');
  const files = { 'spec/shop.md': '- **CARD-001:** It deals.\n', 'tests/test_a.py': source };
  expect(await linksOf([], files)).toEqual(['unknown CARD-009']);
});

it.each([
  ['TestAdd checks that the total changes', 'REQ-001: It adds', 'tested'],
  ['TestAdd checks that the total changes', 'REQ-001: is another matter', 'uncovered'],
  ['TestAdd leaves the sums to the test for', 'REQ-001: It adds', 'uncovered'],
  ['TestAdd does not cover', 'REQ-001: It adds', 'uncovered'],
  ['@test The total changes', 'REQ-001: It adds', 'tested'],
  ['TEST: The total changes', 'REQ-001: It adds', 'tested'],
  ['@test Leaves the sums to the test for', 'REQ-001: It adds', 'uncovered'],
  ['TestAdd says nothing about', 'REQ-001: It adds', 'uncovered'],
  ['TestAdd checks sums but skips', 'REQ-001: It adds', 'uncovered'],
  ['TestAdd checks sums. Another test handles', 'REQ-001: It adds', 'uncovered'],
  ['TestAdd assumes', 'REQ-001: It adds', 'uncovered'],
])('CITE-001 tells a label from a wrapped sentence under "%s": %s', async (summary, label, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["{ids}:"] }',
    'spec/a.md': '- **REQ-001:** It must add.',
    'a_test.go': `package a\n\n// ${summary}\n// ${label}\nfunc TestAdd(t *testing.T) { run(t) }\n`,
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': state });
});

it.each([
  ['failure path', ['REQ-001 a']],
  ['not yet', []],
  ...['partial', 'skipped', 'Deferred', 'manual only', 'out of scope', 'covered by e2e'].map((gloss) => [gloss, []]),
])('CITE-001 reads the gloss "%s" between an ID and its colon', async (gloss, links) => {
  const source = lines(...described(`REQ-001 (${gloss}): adds`));
  expect(await linksOf(['{ids}:'], { 'tests/test_a.py': source })).toEqual(links);
});

it('CITE-001 reads on past a gloss in a list, though it starts with "partial"', async () => {
  const source = lines(...described('Covers: REQ-001 (partial refund), REQ-002'));
  expect(await linksOf(['Covers: {ids}'], { 'tests/test_a.py': source })).toEqual(['REQ-001 a', 'REQ-002 a']);
});
