export const language = 'Gherkin';

export const host = {
  file: 'features/cart.feature',
  around: 'Feature: Cart\n%s',
  classname: 'Cart',
  name: 'Adds items',
  hasNoCalls: true,
};

// The suite makes its syntax error by replacing "REQ-005" with its quotes, so that stands where a doc string opens.
export const files = {
  'features/sum.feature': `Feature: Sum
  Background: helper
    Given REQ-005

  @REQ-001
  Scenario: adds
    # REQ-005
    Then the sum is
      """REQ-005"
      3
      """

  @REQ-002
  Rule: sum
    Scenario: nested
      Then it is checked

  Rule: later
    @REQ-003 @skip
    Scenario: skipped
      Then it is checked

    Scenario: REQ-004 empty
      It has a description, and no step.
`,
};
