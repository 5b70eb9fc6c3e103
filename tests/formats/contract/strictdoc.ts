export const format = 'strictdoc';
export const requirements = ['docs/*.sdoc'];
export const ids = ['CART-1', 'CART-2'];
export const test = `// @relation(CART-2, scope=function)
it('taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'docs/cart.sdoc': `[DOCUMENT]
TITLE: Cart
PREFIX: CART-

[[SECTION]]
UID: CART-100
TITLE: Totals

[REQUIREMENT]
UID: CART-1
STATEMENT: The cart shall add items.

[REQUIREMENT]
UID: CART-2
TITLE: Tax
STATEMENT: >>>
The total shall include tax.
<<<
RELATIONS:
- TYPE: Parent
  VALUE: CART-1

[[/SECTION]]
`,
};
