export const format = 'kiro';
export const requirements = ['.kiro/specs/cart/requirements.md'];
export const ids = ['cart/1', 'cart/1.1'];
export const test = `// Feature: cart
// Validates: Requirements 1.1
it('taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  '.kiro/specs/cart/requirements.md': `# Requirements Document

## Requirements

### Requirement 1

**User Story:** The cart shall add items.

#### Acceptance Criteria

1. The total shall include tax.
`,
};
