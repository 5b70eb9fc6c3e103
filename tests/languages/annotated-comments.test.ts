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
