import { expect, it } from 'vitest';
import { cautions } from '../../../src/lib/features/proof/site.ts';
import { analyzeFiles, findingsOf, lines } from '../../support/project.ts';
import { siteOf } from '../baseline/support.ts';

const IDS = Array.from({ length: 10 }, (_, index) => `REQ-${String(index + 1).padStart(3, '0')}`);
const SPEC = lines(...IDS.map((id) => `### ${id}: Works\n\nIt must work.\n`));
const ALL = `it('${IDS.join(' ')}', () => { run(); });`;
const overloaded = async (tests) =>
  findingsOf(await analyzeFiles({ 'spec/a.md': SPEC, ...tests }), 'test-overloaded').map((each) =>
    each.split(' ', 2).join(' '),
  );

it('CODE-004 warns of the only live test of ten requirements, and not of nine', async () => {
  const withSecond = (call) => overloaded({ 'tests/a.test.js': lines(ALL, `${call}('REQ-001', () => { run(); });`) });
  expect(await withSecond('it.skip')).toEqual(['tests/a.test.js:1 warning']);
  expect(await withSecond('it')).toEqual([]);
});

it('CODE-004 does not warn of a table with a row for each requirement', async () => {
  const rows = IDS.map((id, index) => `pytest.param(${index}, marks=pytest.mark.requirement("${id}"))`);
  const file = lines('import pytest', `@pytest.mark.parametrize("n", [${rows}])`, 'def test_rule(n):', '    run(n)');
  expect(await overloaded({ 'tests/test_a.py': file })).toEqual([]);
});

it.each([
  ['tests/test_a.py', [true, true], ['Whole file only']],
  ['tests/test_a.py, tests/test_a.py::test_b', [true, undefined], []],
  ['tests/test_a.py::test_b', [undefined], []],
  ['test_b', [undefined], []],
])('CODE-004 marks the tests that %s reaches only by their file', async (references, marks, labels) => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines(
      '### REQ-001: Works',
      '',
      'It must work.',
      '',
      `**Tests**: ${references.replace(/[^, ]+/g, '`$&`')}`,
    ),
    'tests/test_a.py': lines('def test_a():', '    run()', 'def test_b():', '    run()'),
  });
  const [requirement] = analysis.requirements;
  expect(requirement.state).toBe('tested');
  expect(requirement.tests.map(({ isWholeFile }) => isWholeFile)).toEqual(marks);
  expect(cautions(siteOf(analysis), requirement).map(({ label }) => label)).toEqual(labels);
});
