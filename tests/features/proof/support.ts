import { lines } from '../../support/project.ts';
import { requirements } from '../results/support.ts';

export const CODE = lines(
  '// @implements REQ-001',
  'export function tax(amount) {',
  '  return amount / 4;',
  '}',
  'export function total(a, b) {',
  '  return a + b;',
  '}',
);

export const TESTS = lines(
  "import { tax, total } from '../src/cart.js';",
  "it('REQ-001 taxes', () => { expect(total(1, 2)).toBe(tax(12)); });",
  "it('REQ-002 adds', () => { expect(total(1, 2)).toBe(3); });",
  "it('other', () => { expect(tax(4)).toBe(1); });",
);

/** The tests of `TESTS` have the IDs 1, 2 and 3. */
export function mutant(line, status, coveredBy, killedBy = [], more = {}) {
  const location = { start: { line, column: more.column ?? 1 }, end: { line, column: 30 } };
  const ids = { coveredBy: coveredBy?.map(String), killedBy: killedBy.map(String) };
  return { id: '0', mutatorName: 'ArithmeticOperator', replacement: 'a - b', status, location, ...ids, ...more };
}

export function stryker(
  mutants,
  { disableBail = true, source = CODE, names = ['REQ-001 taxes', 'REQ-002 adds', 'other'] } = {},
) {
  const tests = names.map((name, index) => ({ id: String(index + 1), name }));
  return JSON.stringify({
    files: { 'src/cart.js': { language: 'javascript', source, mutants } },
    testFiles: { 'tests/cart.test.js': { tests } },
    config: { disableBail },
  });
}

export function cart(report, files = {}) {
  return {
    'spec/cart.md': requirements(2),
    'src/cart.js': CODE,
    'tests/cart.test.js': TESTS,
    'reports/measured': report,
    ...files,
  };
}

/** `state runs catches` */
export function verdictOf({ requirements, proof }, id = 'REQ-001') {
  const { runs = '-', catches = '-' } = proof.strengths.get(id) ?? {};
  return `${requirements.find((each) => each.id === id).state} ${runs} ${catches}`;
}
