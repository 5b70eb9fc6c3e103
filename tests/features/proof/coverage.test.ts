import { describe, expect, it } from 'vitest';
import { linesRunBy } from '../../../src/lib/features/proof/lines.ts';
import { findingsOf, lines } from '../../support/project.ts';
import { analyzeWithReports, requirements } from '../results/support.ts';
import { cart, verdictOf } from './support.ts';

describe('coverage.py', () => {
  const CODE = lines(
    '# @implements REQ-001',
    'def tax(amount):',
    '    return amount / 4',
    'def total(a):',
    '    return a',
  );
  const testsWith = (body) =>
    lines(
      'from shop.cart import tax, total',
      '@pytest.mark.requirement("REQ-001")',
      'def test_tax():',
      `    ${body}`,
      'def test_other():',
      '    assert tax(4) == 1',
    );
  const OWN = 'tests/test_cart.py::test_tax|run';
  const OTHER = 'tests/test_cart.py::test_other|run';

  function analyse(contexts, files = {}) {
    const file = { executed_lines: [2, 3, 4], missing_lines: [5], contexts: { 2: [''], 4: [''], ...contexts } };
    const report = { files: { 'shop/cart.py': file }, meta: { format: 3 } };
    const project = {
      'tracebook.yaml': 'sources: [shop/**]',
      'spec/cart.md': requirements(1),
      'shop/cart.py': CODE,
      'tests/test_cart.py': testsWith('assert total(1) == 1'),
      'reports/coverage.json': JSON.stringify(report),
    };
    return analyzeWithReports({ ...project, ...files }, ['reports/coverage.json']);
  }

  it.each([
    ['runs it', { 3: [OWN] }, 'tested yes'],
    ['runs it in one row, under a label', { 3: ['linux|tests/test_cart.py::test_tax[a|b::c]|run'] }, 'tested yes'],
    ['runs it, by its dotted name', { 3: ['tests.test_cart.test_tax'] }, 'tested yes'],
    ['runs other code', { 3: [OTHER], 5: [OWN] }, 'hollow no'],
    ['only imports it', { 2: [OWN], 3: [OTHER] }, 'hollow no'],
    ['may use what ran on import', { 3: [''], 5: [OWN] }, 'tested unknown'],
    ["may use another test's fixture", { 3: [OTHER.replace('run', 'setup')], 5: [OWN] }, 'tested unknown'],
    ['may be an unknown context', { 3: ['worker'], 5: [OWN] }, 'tested unknown'],
    ['was left out of the run', { 3: [OTHER] }, 'tested unknown'],
  ])('STR-001 STR-003 judges a test that %s', async (_, contexts, verdict) => {
    expect(verdictOf(await analyse(contexts))).toBe(`${verdict} unknown`);
  });

  it('STR-001 takes a test that uses nothing of the project, and is in no context, to have run none of it', async () => {
    const files = { 'tests/test_cart.py': testsWith('assert Path("a").exists()') };
    expect(verdictOf(await analyse({ 3: [OTHER] }, files))).toMatch(/^hollow/);
  });

  it.each([
    ['calls a server', { 'tests/test_cart.py': `import requests\n${testsWith('assert requests.get(total(url)).ok')}` }],
    ['starts a process', { 'tests/test_cart.py': testsWith('subprocess.run(total(1), check=True)') }],
    [
      'starts a process through a chain of helpers',
      {
        'tests/test_cart.py': `from tests.steps import buy\n${testsWith('assert buy(total(1))')}`,
        'tests/steps.py': 'from tests.shell import run\ndef buy(a):\n    return run(a)',
        'tests/shell.py': 'from tests.launch import start\ndef run(a):\n    return start(a)',
        'tests/launch.py': 'import subprocess\ndef start(a):\n    return subprocess.run(a)',
      },
    ],
    ['may get what a caller cached for another test', { 'shop/cart.py': `${CODE}\ntotal = lru_cache(total)` }],
    [
      'may get a cached result',
      {
        'shop/cart.py': CODE.replace(
          '# @implements REQ-001\ndef tax(amount):',
          '@cache\ndef tax(amount):  # @implements REQ-001',
        ),
      },
    ],
  ])('STR-003 holds nothing against a test that %s', async (_, files) => {
    expect(verdictOf(await analyse({ 3: [OTHER], 5: [OWN] }, files))).toBe('tested unknown unknown');
  });

  it('STR-001 takes no cache for an excuse where no test ran the code', async () => {
    const file = { executed_lines: [5], missing_lines: [3], contexts: { 5: [OWN, OTHER] } };
    const files = {
      'shop/cart.py': `${CODE}\ntotal = lru_cache(total)`,
      'reports/coverage.json': JSON.stringify({ files: { 'shop/cart.py': file }, meta: { format: 3 } }),
    };
    expect(verdictOf(await analyse({}, files))).toBe('hollow no unknown');
  });

  it('STR-001 gives the lines that each test ran, and line coverage', async () => {
    const analysis = await analyse({ 2: [OWN], 3: [OWN], 5: [OWN, OTHER] });
    const [test] = analysis.testFiles[0].tests;
    expect(linesRunBy(analysis, test).get('shop/cart.py').join(' ')).toBe('2,3 5,5');
    expect(analysis.summary.lines).toEqual({ covered: 3, total: 4 });
  });

  it('STR-006 refuses contexts of another shape', async () => {
    expect(findingsOf(await analyse({ 3: 'all' }), 'report-incomplete')).toHaveLength(1);
  });
});

describe('LCOV', () => {
  const record = (name, tax, total) => `TN:${name}\nSF:src/cart.js\nDA:3,${tax}\nDA:6,${total}\nend_of_record\n`;

  it.each([
    ['runs it', record('REQ_001_taxes', 1, 0), 'tested yes unknown'],
    ['runs other code', record('REQ_001_taxes', 0, 1) + record('other', 1, 0), 'hollow no unknown'],
    ['may be in a record with no name', record('REQ_001_taxes', 0, 1) + record('', 1, 0), 'tested unknown unknown'],
    ['has no record', record('other', 1, 0), 'tested unknown unknown'],
    ["is under a project's name", record('shop', 0, 1), 'tested - -'],
  ])('STR-001 STR-003 judges a test that %s', async (_, report, verdict) => {
    const analysis = await analyzeWithReports(cart(report), ['reports/measured']);
    expect(verdictOf(analysis)).toBe(verdict);
    expect(findingsOf(analysis, 'strength-unmatched')).toEqual([]);
  });
});
