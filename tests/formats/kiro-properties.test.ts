import { expect, it } from 'vitest';
import { analyzeFiles, lines, statesOf } from '../support/project.ts';

const spec = lines('### Requirement 1', '', '#### Acceptance Criteria', '', '1. A', '2. B', '3. C', '4. D');
const design = lines(
  '### Property 1: Totals add up',
  '*For any* cart, the total is the sum of its lines.',
  '**Validates: Requirements 1.1, 1.2**',
  '',
  '**Property 2: Lines keep their order**',
  '**Validates: Requirements 1.3**',
  '',
  '### Property 3: Has no criteria',
  '## Notes',
  '**Validates: Requirements 1.4**',
  '### Property 4: Is begun',
  '**Validates: Requirements 1.4 (in part)**',
  '**Property 6: Is followed by a part**',
  '**Property 6a: The part**',
  '**Validates: Requirements 1.4**',
  '**Property 7: Is followed by an example**',
  '**Example 1: An empty cart**',
  '**Validates: Requirements 1.4**',
  '```md',
  '### Property 8: Is a sample',
  '**Validates: Requirements 1.4**',
  '```',
  '<!--',
  '### Property 5: Is withdrawn',
  '**Validates: Requirements 1.4**',
  '-->',
);
const header = lines('// Property 1: Totals add up', "import { run } from './cart';", '');
const test = (title = 'works') => `it('${title}', () => { run(); });`;

async function testedBy(text, others = {}) {
  const files = { '.kiro/specs/cart/requirements.md': spec, '.kiro/specs/cart/design.md': design, 'a.test.ts': text };
  const states = statesOf(await analyzeFiles({ ...files, ...others }));
  return Object.keys(states).filter((id) => states[id] === 'tested');
}

it.each([
  [test('Property 1: Totals add up'), ['cart/1.1', 'cart/1.2']],
  [test('Property 2: lines keep their order - after a reload'), ['cart/1.3']],
  [`// Feature: cart, Property 2: Lines keep their order\n${test()}`, ['cart/1.3']],
  [`// Validates: Requirements 1.2\n${test('Property 1: Totals add up')}`, ['cart/1.2']],
  [test('Property 1: Removing an item'), []],
  [test('Property 2: Totals add up'), []],
  [test('Property 1: Totals add upwards'), []],
  [test('Property 1: Totals add up across currencies'), []],
  [test('Property 6: Is followed by a part'), []],
  [test('Property 7: Is followed by an example'), []],
  [test('Property 8: Is a sample'), []],
  [test('Property 1: Totals add up (not implemented)'), []],
  [`// Property 1: Totals add up - covered by the browser suite\n${test()}`, []],
  [`// Property 1: Totals add up is tested in b.test.ts\n${test()}`, []],
  [lines(header, test(), test('again')), ['cart/1.1', 'cart/1.2']],
  [lines(header, '// Property 1: Totals add up', test(), test('again')), ['cart/1.1', 'cart/1.2']],
  [lines(header, test('Property 1: Totals add up').replace('it', 'it.skip'), test()), []],
  [lines(header, test('Property 2 - order')), []],
  [test('Property 3: Has no criteria'), []],
  [test('Property 4: Is begun'), []],
  [test('Property 5: Is withdrawn'), []],
  [test('Property 1: Totals add up').replace('it', 'it.skip'), []],
  [`// Feature: old-till, Property 2: Lines keep their order\n${test()}`, []],
  [`// TODO Property 2: Lines keep their order\n${test()}`, []],
  [`// Property 2: Lines keep their order (not implemented yet)\n${test()}`, []],
  [`// Not covered:\n// - Property 2: Lines keep their order\n${test()}`, []],
  [`// Property 1: Totals add up\n// Property 2: Lines keep their order\n${test()}`, []],
])('STYLE-002 follows a property of the design to its criteria: %j', async (text, ids) => {
  expect(await testedBy(text)).toEqual(ids);
});

it('STYLE-002 needs the feature where two designs have one property', async () => {
  const twin = { '.kiro/specs/till/requirements.md': spec, '.kiro/specs/till/design.md': design };
  expect(await testedBy(test('Property 2: Lines keep their order'), twin)).toEqual([]);
  expect(await testedBy(test('Feature: till, Property 2: Lines keep their order'), twin)).toEqual(['till/1.3']);
});
