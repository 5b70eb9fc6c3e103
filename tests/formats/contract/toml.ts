export const format = 'toml';
export const requirements = ['spec/cart.toml'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;

export const files = {
  'spec/cart.toml': `# Cart
[[requirement]]
id = "REQ-001"
statement = """
The cart shall add items.
"""

[[requirement]]
id = "REQ-002"
statement = "The total shall include tax."
parents = ["REQ-001"]
`,
};
