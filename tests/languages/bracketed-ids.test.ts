import { expect, it } from 'vitest';
import { initIn } from '../features/init/support.ts';
import { analyzeFiles, lines, statesOf } from '../support/project.ts';

const python = (docstring, step = '') =>
  lines('def test_a():', `    """${docstring}"""`, `    # ${step}`, '    assert run()');
const script = (comment) => lines('import a from "a";', 'setUp();', comment, "it('pays', () => run());");

it.each([
  ['test_a.py', python('Pays by card (REQ-1).'), 'tested'],
  ['test_a.py', python('Pays by card (REQ-1)'), 'tested'],
  ['a.test.js', script('/** Pays by card (REQ-1). */'), 'tested'],
  ['a.test.js', script('// Pays by card (REQ-1)'), 'tested'],
  ['a.test.js', script('// A card (REQ-1)\n// is needed first.'), 'uncovered'],
  ['test_a.py', python('With a card (REQ-1), refunds work.'), 'uncovered'],
  ['test_a.py', python('Pays (see REQ-1).'), 'uncovered'],
  ['test_a.py', python('Cards are not covered here (REQ-1).'), 'uncovered'],
  ['test_a.py', python('Pays.', 'Sign in first (REQ-1).'), 'uncovered'],
  ['test_a.py', lines('"""Cart tests (REQ-1)."""', python('Pays.')), 'uncovered'],
])('CITE-001 cites by brackets that end a description: %s %j', async (file, text, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: ["... ({ids})"] }',
    'spec/a.md': '- **REQ-1:** It must pay.',
    [file]: text,
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-1': state });
});

it.each([
  [4, true],
  [3, false],
])('INIT-003 only offers brackets after %i descriptions, if they are a habit', async (count, isOffered) => {
  const verbs = ['Adds', 'Sums', 'Pays', 'Ships'].slice(0, count);
  const { config, said } = await initIn({
    'spec.md': lines(...verbs.map((_, at) => `- **REQ-${at + 1}:** It must work.`)),
    ...Object.fromEntries(verbs.map((verb, at) => [`test_${verb}.py`, python(`${verb} (REQ-${at + 1}).`)])),
  });
  expect(config.citations?.patterns).toBeUndefined();
  expect(said.includes('... ({ids})')).toBe(isOffered);
});

it('INIT-003 learns a label after a paragraph tag, whose list wraps after "and"', async () => {
  const comment = (ids) => script(`/**\n * <p>Traceability: ${ids}\n */`);
  const { config, said } = await initIn({
    'spec.md': lines(...[1, 2, 3].map((number) => `- **UC-${number}:** It must work.`)),
    'a.test.js': comment('UC-1 (Sign in) and\n * UC-2.'),
    'b.test.js': comment('UC-3.'),
  });
  expect(config.citations.patterns).toEqual(['Traceability: {ids}']);
  expect(said).toContain('3 linked to tests');
});
