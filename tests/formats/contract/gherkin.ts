export const format = 'gherkin';
export const requirements = ['features/*.feature'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'features/cart.feature': `Feature: Cart

  @REQ-001
  Rule: Items
    The cart shall add items.

    @REQ-002 @smoke @P1 @ie-11
    Scenario: The total shall include tax
      Given an item that costs 10
      Then the total is 12
`,
};
