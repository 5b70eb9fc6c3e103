import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

it.each([
  ['tests/test_cart_*.py', 2],
  ['tests/test_cart_{add,sum}.py', 2],
  ['tests/test_refund_*.py', 0],
  ['tests/*.py', 0],
  ['tests/test_*.py', 0],
  ['tests/test_cart_{add,gone}.py', 0],
])('CITE-005 links the files that %s singles out', async (pattern, count) => {
  const test = 'def test_it():\n    assert run()';
  const analysis = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Cart', `Verified by: \`${pattern}\``),
    'tests/test_cart_add.py': test,
    'tests/test_cart_sum.py': test,
    'tests/test_till.py': test,
  });
  expect(analysis.requirements[0].tests).toHaveLength(count);
  expect(findingsOf(analysis, 'test-file-not-found')).toHaveLength(count > 0 ? 0 : 1);
});

it("CITE-007 lets a citing test narrow a matrix's pattern, whichever file it is in", async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': lines('- **FR-1:** It must add.', '', '| ID | Tests |', '|-|-|', '| FR-1 | `test_cart_*.py` |'),
    'test_cart_a.py': 'def test_sums(): run()',
    'test_cart_b.py': 'def test_fr_1_adds(): assert True',
  });
  expect(analysis.requirements[0].state).toBe('hollow');
});
