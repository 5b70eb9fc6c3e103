import { workbook } from '../interchange/support.ts';

export const format = 'xlsx';
export const requirements = ['spec/cart.xlsx'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'spec/cart.xlsx': workbook({
    Cart: [
      ['ID', 'Statement', 'Parent'],
      ['Shopping'],
      ['REQ-001', 'The cart shall add items.'],
      ['REQ-002', 'The total shall include tax.', 'REQ-001'],
    ],
  }),
};
