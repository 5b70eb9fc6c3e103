export const language = 'JavaScript and TypeScript';

export const host = {
  file: 'src/cart.test.ts',
  around: '%s',
  classname: 'src/cart.test.ts',
  name: 'REQ-001 adds items',
};

export const files = {
  'tests/sum.test.js': `
it('REQ-001 adds', () => {
  // REQ-005
  assert(add(1, 2) === 3, 'REQ-005');
});
describe('REQ-002 sum', () => { it('nested', () => check()); });
it.skip('REQ-003 skipped', () => check());
it('REQ-004 empty', () => { /* later */ });
function helper() { it('REQ-005', () => check()); }
`,
  'tests/sum.test.tsx': `
it('REQ-001 adds', (): void => {
  // REQ-005
  render(<Sum label="REQ-005" />);
});
describe('REQ-002 sum', () => { it('nested', () => check<number>()); });
it.skip('REQ-003 skipped', () => check());
it('REQ-004 empty', async () => {});
const helper = () => it('REQ-005', () => check());
`,
};
