import { expect, it } from 'vitest';
import { analyzeFiles, lines, statesOf } from '../support/project.ts';

it.each([
  ['src/test/CartTest.java', '@ExtendWith(Guard.class)', '@Test void adds() { run(); }'],
  ['tests/CartTests.cs', '[TestFixture]', '[Test] public void Adds() { Run(); }'],
])('CITE-001 gives a class each comment between its annotations and its name in %s', async (file, annotation, test) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["@req {ids}"] }',
    'spec/a.md': lines('- **REQ-1:** It must add.', '- **REQ-2:** It must sum.'),
    [file]: lines(annotation, '// @req REQ-1', '// @req REQ-2', 'class CartTest {', test, '}'),
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-1': 'tested', 'REQ-2': 'tested' });
});

it.each([
  [['// @req REQ-1', 'use a::b;', 'pub fn add() {}'], 'uncovered'],
  [['use a::b;', '', '// @req REQ-1', '', 'pub struct Cart;'], 'uncovered'],
  [['// @req REQ-1', 'use a::b;', 'pub mod cart;'], 'uncovered'],
  [['// @req REQ-1', 'use a::b;', 'fn helper() {}'], 'tested'],
])('CITE-001 gives unit tests no comment that is about the code beside them: %j', async (code, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["@req {ids}"] }',
    'spec/a.md': '- **REQ-1:** It must add.',
    'src/lib.rs': lines(...code, '#[cfg(test)]', 'mod tests {', '#[test]', 'fn sums() { assert!(sum()); }', '}'),
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-1': state });
});

it('SRC-002 cites by the strings that follow the names in a TEST macro', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(...[1, 2, 3].map((number) => `- **REQ-${number}:** It must work.`)),
    'tests/test_cart.cpp': 'TEST(cart, adds, "REQ-1",\n     "REQ-2") { CHECK(add("REQ-3")); }',
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-1': 'tested', 'REQ-2': 'tested', 'REQ-3': 'uncovered' });
});

it('CITE-001 gives a comment to the test below it inside proptest!', async () => {
  const test = (name) => ['#[test]', `fn ${name}(n in 0..9) { prop_assert!(run(n)); }`];
  const { requirements } = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["@req {ids}"] }',
    'spec/a.md': '- **REQ-1:** It must add.',
    'tests/cart.rs': lines('proptest! {', ...test('sums'), '// @req REQ-1', ...test('adds'), ...test('pays'), '}'),
  });
  expect(requirements[0].tests.map(({ test }) => test.path)).toEqual([['adds']]);
});

it.each([
  ['a.test.js', '//', [], "it('old', () => run());", ["it('new', () => run());"]],
  ['tests/test_a.py', '#', [], 'def test_old(): run()', ['def test_new(): run()']],
  ['a_test.go', '//', ['package a'], 'func TestOld(t *testing.T) {}', ['func TestNew(t *testing.T) { run(t) }']],
  ['src/test/ATest.java', '//', ['class ATest {'], '@Test void old() {}', ['@Test void adds() { run(); }', '}']],
  ['tests/a.rs', '//', [], 'fn old() { run(); }', ['#[test]', 'fn adds() { run(); }']],
  ['spec/a_spec.rb', '#', ['describe Cart do'], "it 'was' do", ["it 'adds' do", 'expect(run).to be 1', 'end', 'end']],
])(
  'CITE-001 gives the next test nothing that is said above a commented-out one in %s',
  async (file, mark, start, old, end) => {
    const comments = ['Verifies REQ-1', '@req REQ-2', old, 'Verifies REQ-3', '@req REQ-4', 'It calls run("now").'];
    const analysis = await analyzeFiles({
      'tracebook.yaml': 'citations: { comments: true, patterns: ["@req {ids}"] }',
      'spec/a.md': lines(...[1, 2, 3, 4].map((number) => `- **REQ-${number}:** It must do step ${number}.`)),
      [file]: lines(...start, ...comments.map((text) => `${mark} ${text}`), ...end),
    });
    expect(statesOf(analysis)).toEqual({
      'REQ-1': 'uncovered',
      'REQ-2': 'uncovered',
      'REQ-3': 'tested',
      'REQ-4': 'tested',
    });
  },
);
