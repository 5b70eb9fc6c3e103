import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const IDS = [
  'FR-008',
  'FR-009',
  'FR-010',
  'FR-011',
  'FR-013',
  'AC-1.1',
  'AC-1.2',
  'AC-1.3',
  'US-3a',
  'US-3b',
  'R-1',
  'R-2',
  'R-3',
];
const SPEC = lines(...IDS.map((id) => `- **${id}:** It must work.`));
const linked = ({ requirements }) =>
  requirements
    .flatMap(({ id, tests }) => (tests.length > 0 ? id : []))
    .sort()
    .join(' ');

const PLACES = {
  title: (ids) => ({ 'a.test.js': `it('${ids} works', () => run());` }),
  verifies: (ids) => ({ 'a_test.go': `package a\n// Verifies ${ids}\nfunc TestA(t *testing.T) { run(t) }` }),
  marker: (ids) => ({ 'test_a.py': `@pytest.mark.requirement("${ids}")\ndef test_a(): run()` }),
  pattern: (ids) => ({
    'tracebook.yaml': 'citations: { patterns: "{ids}:" }',
    'test_a.py': `# ${ids}: works\ndef test_a(): run()`,
  }),
};

it.each([
  ['FR-008..011', 'FR-008 FR-009 FR-010 FR-011'],
  ['FR-008–FR-010', 'FR-008 FR-009 FR-010'],
  ['FR-008–10, FR-013', 'FR-008 FR-009 FR-010 FR-013'],
  ['FR-008-FR-010', 'FR-008 FR-009 FR-010'],
  ['FR-008 through FR-010', 'FR-008 FR-009 FR-010'],
  ['FR-008/010/013', 'FR-008 FR-010 FR-013'],
  ['FR-008, 010', 'FR-008 FR-010'],
  ['AC-1.1..1.3', 'AC-1.1 AC-1.2 AC-1.3'],
  ['AC-1.1/3', 'AC-1.1 AC-1.3'],
  ['US-3a/b', 'US-3a US-3b'],
])('CITE-006 reads %s wherever it is cited', async (written, ids) => {
  for (const [place, filesFor] of Object.entries(PLACES)) {
    if (place === 'verifies' && written === 'US-3a/b') continue;
    const analysis = await analyzeFiles({ 'spec/a.md': SPEC, ...filesFor(written) });
    expect([place, linked(analysis), findingsOf(analysis, 'id-unknown')]).toEqual([place, ids, []]);
  }
});

it.each([
  ['FR-010..FR-013', 'FR-010 FR-013'],
  ['FR-011..008', 'FR-011'],
  ['FR-011/012', 'FR-011'],
  ['FR-008-010', ''],
  ['R-1 - 3 retries', 'R-1'],
  ['R-1 to 3 users', 'R-1'],
  ['R-1, 2 users', 'R-1'],
  ['R-1 — R-3', 'R-1 R-3'],
  ['R-1..FR-010', 'FR-010 R-1'],
])('CITE-006 adds nothing to %s', async (written, ids) => {
  expect(linked(await analyzeFiles({ 'spec/a.md': SPEC, ...PLACES.title(written) }))).toBe(ids);
});

it('CITE-006 keeps a range in the feature that its first ID names', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'scope: folder',
    'spec/login/a.md': SPEC,
    'spec/cart/a.md': SPEC,
    ...PLACES.title('cart/R-1..3'),
  });
  expect(linked(analysis)).toBe('cart/R-1 cart/R-2 cart/R-3');
});
