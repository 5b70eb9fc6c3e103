export const format = 'markdown';
export const requirements = ['spec/cart.md'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'spec/cart.md': `# Cart

## REQ-001: Adding

The cart shall add items.

## REQ-002: Tax

**Parent**: REQ-001

The total shall include tax.
`,
};
