export const format = 'csv';
export const requirements = ['spec/requirements.csv'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;

export const files = {
  'spec/requirements.csv': `ID,Statement,Parent
REQ-001,The cart shall add items.,
REQ-002,The total shall include tax.,REQ-001
`,
};
