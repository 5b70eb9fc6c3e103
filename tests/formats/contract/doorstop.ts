export const format = 'doorstop';
export const requirements = ['reqs/.doorstop.yml'];
export const ids = ['REQ002', 'REQ003'];
export const test = `it('REQ003 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'reqs/.doorstop.yml': 'settings:\n  prefix: REQ\n',
  'reqs/REQ001.yml': 'level: 1.0\nnormative: false\ntext: Cart\n',
  'reqs/REQ002.yml': 'level: 1.1\ntext: |\n  The cart shall add items.\n',
  'reqs/REQ003.yml': 'level: 1.2\nlinks:\n- REQ002: Ab3-9xQ_7=\ntext: |\n  The total shall include tax.\n',
};
