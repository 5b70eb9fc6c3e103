import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const GUARD = lines(
  'class TestGuard:',
  '    def test_exit_code(self): run()',
  '    def test_shared(self): run()',
  'class TestLock:',
  '    def test_shared(self): run()',
  'def check_setup(): run()',
);

async function citing(reference) {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'rules: { requirement-uncovered: off, test-file-orphan: off }',
    'spec/ledger.yml': lines('REQ-001:', '  tests:', `    - '${reference}'`),
    'tests/test_guard.py': GUARD,
    'tests/run.sh': '',
    'checks/outside.py': 'def test_named(): run()\n',
  });
  const [{ tests, state }] = analysis.requirements;
  return {
    state,
    lines: tests.map(({ test }) => test.line),
    findings: findingsOf(analysis),
    hint: analysis.diagnostics[0]?.hint,
  };
}

it.each([
  ['tests/test_guard.py', [2, 3, 5]],
  ['tests/test_guard.py::TestGuard', [2, 3]],
  ['tests/test_guard.py::TestLock::test_shared', [5]],
  ['tests/test_guard.py::TestLock::test_shared[a-1]', [5]],
  ['.\\tests\\test_guard.py::TestLock', [5]],
  ['checks/outside.py::test_named', [1]],
])('STATE-005 resolves %s', async (reference, expected) => {
  expect(await citing(reference)).toMatchObject({ state: 'tested', lines: expected, findings: [] });
});

it('STATE-005 resolves a name without its class, with a warning', async () => {
  expect(await citing('tests/test_guard.py::test_exit_code')).toEqual({
    state: 'tested',
    lines: [2],
    findings: ['spec/ledger.yml:3 warning test-reference-partial REQ-001'],
    hint: 'Write tests/test_guard.py::TestGuard::test_exit_code.',
  });
});

it.each([
  ['test/test_guard.py', 'error test-file-not-found', 'Did you mean tests/test_guard.py?'],
  ['tests/test_guard.py::test_exit_cod', 'error test-not-found', 'Did you mean TestGuard::test_exit_code (line 2)?'],
  ['tests/test_guard.py::test_shared', 'error test-not-found', 'TestGuard::test_shared or TestLock::test_shared'],
  ['tests/test_guard.py::check_setup', 'error test-not-found', 'Cite a test'],
  ['tests/run.sh', 'error test-not-found', 'evidence'],
  ['Ask the team', 'warning test-reference-prose', 'method'],
])('STATE-005 links nothing for %s', async (reference, finding, hint) => {
  expect(await citing(reference)).toEqual({
    state: 'uncovered',
    lines: [],
    findings: [`spec/ledger.yml:3 ${finding} REQ-001`],
    hint: expect.stringContaining(hint),
  });
});

it('STATE-006 warns of a skipped test and an orphan file, but not of a helper file', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **REQ-001:** It works.\n',
    'tests/a.test.js': lines("it('REQ-001 runs', () => run());", "it.skip('REQ-001 waits', () => run());"),
    'tests/b.test.js': "it('runs', () => run());",
    'tests/helpers.js': 'export const run = () => 1;',
  });
  expect(findingsOf(analysis)).toEqual([
    'tests/a.test.js:2 warning test-skipped REQ-001',
    'tests/b.test.js:1 warning test-file-orphan tests/b.test.js',
  ]);
});

it.each([
  [['api'], []],
  [['api', 'web'], ['spec/a.md:2 error test-file-not-found REQ-001']],
])('CITE-005 a path from the folder of a package links its file, if only one of %j has it', async (packages, found) => {
  const tests = packages.map((name) => [`${name}/tests/test_a.py`, 'def test_a():\n    run()\n']);
  const analysis = await analyzeFiles({
    'spec/a.md': '### REQ-001: Adds\n**Tests:** `tests/test_a.py`\n',
    ...Object.fromEntries(tests),
  });
  expect(findingsOf(analysis, 'test-file-not-found')).toEqual(found);
  expect(analysis.requirements[0].tests).toHaveLength(1 - found.length);
});
