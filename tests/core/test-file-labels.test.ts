import { expect, it } from 'vitest';
import { analyzeFiles, lines } from '../support/project.ts';

it.each([
  ['**Test Coverage:**\n- E2E Tests: `test_cart.py`', 'tested'],
  ['**Test files:**\n- `tests/test_cart.py`', 'tested'],
  ['**Test file:** `tests/test_cart.py`', 'tested'],
  ['**Test coverage:**\n- **Unit:** `tests/test_cart.py` ✅', 'tested'],
  ...['TODO', 'Related', 'Skipped tests', 'Fixtures'].map((label) => [
    `**Test coverage:**\n- ${label}: \`tests/test_cart.py\``,
    'uncovered',
  ]),
  ['**Test coverage:**\n- `tests/test_cart.py` ❌', 'uncovered'],
  ['**Test coverage:**\n- `tests/test_cart.py` (0%)', 'uncovered'],
  ['**Test coverage:**\n- `tests/test_cart.py`\n  - not written yet', 'uncovered'],
  ['**Test file:** `tests/test_cart.py`\n(to be written)', 'uncovered'],
  ['**Test coverage:** 90%', 'uncovered'],
  ['**Test coverage:** none; extend `tests/test_cart.py`', 'uncovered'],
  ['**Test coverage:**\n- Planned: `tests/test_cart.py`', 'uncovered'],
  ['**Test coverage:**\n- Planned:\n  - `tests/test_cart.py`', 'uncovered'],
  ['**Test coverage:**\n- ❌ `tests/test_cart.py`', 'uncovered'],
  ['**Test coverage:**\n- [ ] `tests/test_cart.py`', 'uncovered'],
  ['#### Future ideas\n\n**Test file:** `tests/test_cart.py`', 'uncovered'],
])('CITE-005 takes %j for %s', async (field, state) => {
  const { requirements, diagnostics } = await analyzeFiles({
    'spec/a.md': lines('### FR-1: Cart', 'It must add.', '', field),
    'tests/test_cart.py': 'def test_it():\n    assert run()',
  });
  expect(requirements[0].state).toBe(state);
  expect(diagnostics.filter(({ file, line }) => file === 'spec/a.md' && line > 1)).toEqual([]);
});
