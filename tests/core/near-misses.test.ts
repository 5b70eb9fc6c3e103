// Wording that looks like a link, a whole or a repeat, and is none.
import { expect, it } from 'vitest';
import { looksInside } from '../../src/lib/core/repository/repository.ts';
import { initIn } from '../features/init/support.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

it('STYLE-001 lets no part stand in for a heading that makes a promise of its own', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('## FR-1: An account shall lock', '- **FR-1.1:** It must show a form.'),
    'a.test.js': "it('FR-1.1', () => run());",
  });
  expect(statesOf(analysis)).toEqual({ 'FR-1': 'uncovered', 'FR-1.1': 'tested' });
});

it('MD-002 takes a heading that makes another promise for a duplicate', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('## FR-1: Export', 'It must export all data.'),
    'spec/b.md': '## FR-1: An export must be encrypted',
  });
  expect(findingsOf(analysis, 'id-duplicate')).toHaveLength(1);
});

it('CITE-001 cites nothing through an arrow between two requirements', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/a.md': lines('- **FR-1:** It must add.', '- **FR-2:** It must pay.'),
    'test_a.py': lines('# Covers FR-1 -> FR-2 comes next', 'def test_a(): run()'),
  });
  expect(statesOf(analysis)).toEqual({ 'FR-1': 'tested', 'FR-2': 'uncovered' });
});

it('CITE-001 takes no method that returns a value for a JUnit 3 test', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **REQ-001:** It must add.',
    'src/test/CartTest.java': 'class CartTest extends ShopTestCase { public Cart testReq001() { return run(); } }',
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
});

it('CITE-007 links through no test case that two documents give to different requirements', async () => {
  const spec = (id) => lines(`## ${id}: A`, 'It must work.', '', 'Verified by: TC-001');
  const analysis = await analyzeFiles({
    'spec/cart.md': spec('CART-1'),
    'spec/till.md': spec('TILL-1'),
    'a.test.js': "it('TC-001 adds', () => run());",
  });
  expect(statesOf(analysis)).toEqual({ 'CART-1': 'uncovered', 'TILL-1': 'uncovered' });
  expect(findingsOf(analysis, 'test-reference-prose')).toHaveLength(2);
});

it.each([
  ['has a case of that ID', '### TC-001: Pays', 'uncovered'],
  ['only mentions it', 'This follows TC-001.', 'tested'],
])("CITE-007 judges a feature's test case where another feature %s", async (_, text, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': lines('requirements: specs/*/*.md', 'scope: folder', 'families: [FR]'),
    'specs/cart/spec.md': lines('## FR-1: A', 'It must add.', '', 'Verified by: TC-001'),
    'specs/till/spec.md': lines('## FR-1: B', 'It must pay.'),
    'specs/till/acceptance.md': text,
    'a.test.js': "it('TC-001 works', () => run());",
  });
  expect(statesOf(analysis)).toEqual({ 'cart/FR-1': state, 'till/FR-1': 'uncovered' });
});

it.each([
  ['spec/matrix.md', ['## 001-login'], ['001-login/FR-1']],
  ['spec/matrix.md', ['# Since 001-login', '## 009-export'], []],
  ['spec/002-cart/matrix.md', ['## Changes since 001-login'], ['002-cart/FR-1']],
])('CITE-007 gives the row in %s under %j to %j', async (file, headings, tested) => {
  const { requirements } = await analyzeFiles({
    'tracebook.yaml': 'scope: folder',
    'spec/001-login/spec.md': '- **FR-1:** It must lock.',
    'spec/002-cart/spec.md': '- **FR-1:** It must add.',
    [file]: lines(...headings, '', '| ID | Tests |', '|-|-|', '| FR-1 | test_a.py |'),
    'test_a.py': 'def test_a(): run()',
  });
  expect(requirements.filter(({ state }) => state === 'tested').map(({ id }) => id)).toEqual(tested);
});

it.each([
  ['spec/requirements.md', ['- **SEC-2:** It must lock.']],
  ['specs/001-cart/spec.md', ['- **SEC-001:** It must lock.', '- **SEC-002:** It must log.']],
])('INIT-002 keeps a family that makes promises in %s', async (file, items) => {
  const { config } = await initIn({
    [file]: lines('- **REQ-001:** It must add.', '- **REQ-002:** It must pay.', '## Security', ...items),
  });
  expect(config.families).toBeUndefined();
});

it.each([
  ['it forgets the fee', 'inactive'],
  ['it SHALL log the fee', 'uncovered'],
])('STYLE-002 knows the sections of a bugfix spec by their numbers, where the first says %j', async (first, state) => {
  const analysis = await analyzeFiles({
    '.kiro/specs/fee/bugfix.md': lines(
      '### Today',
      `1.1 WHEN it sells THEN ${first}`,
      '### Expected Behavior',
      '2.1 WHEN it sells THEN it SHALL deduct the fee',
    ),
  });
  expect(statesOf(analysis)).toMatchObject({ 'fee/1.1': state, 'fee/2.1': 'uncovered' });
});

it('CITE-001 gives the next test in proptest! no comment that trails a skipped one', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/a.md': '- **FR-1:** It must add.',
    'tests/a.rs': lines(
      'proptest! {',
      '#[test] #[ignore] fn adds(x in 0..3) { run(x); } // Covers FR-1',
      '#[test] fn sums(x in 0..3) { run(x); }',
      '}',
    ),
  });
  expect(statesOf(analysis)).toEqual({ 'FR-1': 'skipped' });
});

it('ACC-006 lets a pattern with a doubled slash reach a submodule', () => {
  expect(looksInside('*//spec/*.md', 'a/spec')).toBe(true);
});

it.each(['account', 'till'])(
  'CITE-007 links through a page of cases beside %s.md, which is of no feature',
  async (name) => {
    const analysis = await analyzeFiles({
      'tracebook.yaml': lines('requirements: specs/*.md', 'scope: file', 'families: [FR]'),
      'specs/cart.md': lines('## FR-1: A', 'It must add.', '', 'Verified by: TC-001'),
      [`specs/${name}.md`]: lines('## FR-1: B', 'It must pay.'),
      'specs/cases.md': '### TC-001: Adds',
      'a.test.js': "it('TC-001 adds', () => run());",
    });
    expect(statesOf(analysis)['cart/FR-1']).toBe('tested');
  },
);

it('CITE-001 finds a family of several words in a name that joins them', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '- **REQ-NODE-001:** It must join.',
      '- **REQ-NODE-002:** It must leave.',
      '- **US-B-2:** It must charge.',
    ),
    'a_test.go': lines('package a', 'func TestREQNODE002LeavesUSB2(t *testing.T) { run(t) }'),
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-NODE-001': 'uncovered', 'REQ-NODE-002': 'tested', 'US-B-2': 'uncovered' });
});

it.each([
  ['above a row', ['# Covers FR-1', '("a", 1),'], 'tested'],
  ['beside a row', ['("a", 1),  # Covers FR-1'], 'tested'],
  ['beside a row that is commented out', ['# ("a", 1),  # Covers FR-1'], 'uncovered'],
  ['above a row that is commented out', ['# Covers FR-1', '# ("a", 1),'], 'uncovered'],
  ['above a longer one', ['# Covers FR-1', '# pytest.param(', '#     "a", 1', '# ),'], 'uncovered'],
  ['beside a bare value that is commented out', ['# None,  # Covers FR-1'], 'uncovered'],
  ['beside a row, above one that is commented out', ['("a", 1),  # Covers FR-1', '# ("c", 3),'], 'tested'],
  ['inside a row', ['("a", {', '"b": 1,  # Covers FR-1', '}),'], 'tested'],
  ['above a row that is skipped', ['# Covers FR-1', 'pytest.param("a", 1, marks=pytest.mark.skip),'], 'uncovered'],
])('CITE-001 judges a comment in parametrize %s', async (_, rows, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["Covers {ids}"] }',
    'spec/a.md': '- **FR-1:** It must add.',
    'test_a.py': lines('@pytest.mark.parametrize("a, b", [', ...rows, '("b", 2),', '])', 'def test_a(a, b): run(a, b)'),
  });
  expect(statesOf(analysis)).toEqual({ 'FR-1': state });
});
