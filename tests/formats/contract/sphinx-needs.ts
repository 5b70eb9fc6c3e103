export const format = 'sphinx-needs';
export const requirements = ['docs/*.rst'];
export const ids = ['REQ_001', 'REQ_002'];
export const test = `it('REQ_002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'docs/cart.rst': `Cart
====

.. req:: Adding
   :id: REQ_001

   The cart shall add items.

.. req:: Tax
   :id: REQ_002
   :links: REQ_001

   The total shall include tax.
`,
};
