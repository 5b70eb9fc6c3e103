export const format = 'openspec';
export const requirements = ['openspec/specs/cart/spec.md'];
export const ids = ['cart/adding', 'cart/adding.tax'];
export const test = `it('cart/adding.tax', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'openspec/specs/cart/spec.md': `# Cart

## Requirements

### Requirement: Adding

The cart shall add items.

#### Scenario: Tax

The total shall include tax.
`,
};
