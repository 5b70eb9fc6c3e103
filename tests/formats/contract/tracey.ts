export const format = 'tracey';
export const requirements = ['spec/cart.md'];
export const ids = ['cart.add', 'cart.tax'];
export const test = `// r[verify cart.tax+2]
it('taxes', () => expect(total()).toBe(2));`;
export const hasDocument = true;

export const files = {
  'spec/cart.md': `# Cart

r[cart.add]
The cart shall add items.

> r[cart.tax+2]
> The total shall include tax.
`,
};
