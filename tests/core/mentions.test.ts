import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const SPEC = lines(
  '### REQ-001: Doors',
  '',
  '1. It MUST open.',
  '2. It MUST close.',
  '',
  '### REQ-002: Locks',
  'It locks.',
);

function analyze(...test) {
  return analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "@llr {ids}" }',
    'spec/doors.md': SPEC,
    'test_a.py': lines(...test, "@pytest.mark.requirement('REQ-002')", 'def test_locks(): run()'),
  });
}

it('CITE-003 links a test to the requirement whose clauses it cites', async () => {
  const analysis = await analyze(
    '# @llr REQ-001.1, REQ-001.2',
    'def test_one(): run()',
    '# @llr REQ-001.3',
    'def test_two(): run()',
  );
  expect(analysis.requirements[0]).toMatchObject({
    state: 'tested',
    tests: [{ test: { line: 2 }, clauses: ['1', '2'] }],
  });
  expect(findingsOf(analysis)).toEqual(['test_a.py:3 error id-unknown REQ-001.3']);
  expect(analysis.diagnostics[0].hint).toBe('REQ-001 has no clause 3. Cite 1 or 2, or the whole.');
});

it.each([
  [['# Covers REQ-001', 'def test_one(): run()'], '1 mentions it in a comment that fits none of citations.patterns'],
  [['# Tests_REQ_001', 'def test_one(): run()'], '1 mentions it in a comment that fits none of citations.patterns'],
  [['import a', '# @llr REQ-001', 'def helper(): run()'], '2 mentions it in a comment that belongs to no test'],
  [
    ['# TODO @llr REQ-001', 'def test_one(): run()'],
    '1 mentions it in a comment that denies it, puts it off or quotes it',
  ],
  [['def test_one():', '    x = "REQ-001"'], '2 mentions it in a string, which cites nothing'],
  [
    ['X = "REQ-001"', '@covers("REQ-001")', 'def test_one(): run()'],
    '2 mentions it in a call or annotation that fits none of citations.patterns',
  ],
])('CITE-004 says why %j does not count', async (test, note) => {
  const { requirements, diagnostics } = await analyze(...test);
  expect(requirements[0].reason).toBe(
    `No test is linked to it, and no exception row explains that. test_a.py:${note}.`,
  );
  expect(diagnostics[0].message).toContain(note);
});

it('CITE-004 takes no longer ID for a mention', async () => {
  const { requirements } = await analyze('# REQ-0011 and NEG-REQ-001', 'def test_one(): run()');
  expect(requirements[0].reason).not.toContain('mentions');
});

it("CITE-004 takes the end of the spec's longer ID, in a test's name, for no citation", async () => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': lines(
      '### FR-02-01: Doors',
      'It MUST open.',
      '### FR-02-02: Bells',
      'It MUST ring.',
      '',
      '| Criterion | Check |',
      '|---|---|',
      '| AC-FR02-01 | It rings twice. |',
    ),
    'tests/test_a.py': lines('def test_AC_FR02_01_rings(): run()', 'def test_API_FR02_02_rings(): run()'),
  });
  const linked = requirements.filter(({ id, tests }) => id.startsWith('FR') && tests.length > 0);
  expect(linked.map(({ id }) => id)).toEqual(['FR-02-02']);
});
