export const format = 'openfasttrace';
export const requirements = ['spec/cart.md'];
export const ids = ['req~add~1', 'dsn~tax~1'];
export const test = `// [utest->dsn~tax~1]
it('taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'spec/cart.md': `# Cart

## Adding
\`req~add~1\`

The cart shall add items.

Needs: dsn

## Tax
\`dsn~tax~1\`

The total shall include tax.

Covers:
* req~add~1

Needs: utest
`,
};
