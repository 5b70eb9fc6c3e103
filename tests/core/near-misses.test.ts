// Wording that looks like a link, a whole or a repeat, and is none.
import { expect, it } from 'vitest';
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
