import { reqif, requirement, specification, specObject } from '../interchange/support.ts';

export const format = 'reqif';
export const requirements = ['spec/cart.reqif'];
export const ids = ['REQ-001', 'REQ-002'];
export const test = `it('REQ-002 taxes', () => expect(total()).toBe(2));`;
export const hasParents = true;
export const hasDocument = true;

export const files = {
  'spec/cart.reqif': reqif(
    [
      specObject('_heading', { 'ReqIF.ForeignID': 'REQ-000', 'ReqIF.ChapterName': 'Shopping' }),
      requirement('REQ-001', { 'ReqIF.Text': 'The cart shall add items.' }),
      requirement('REQ-002', { 'ReqIF.Text': '<x:div>The total shall include tax.</x:div>' }),
    ],
    {
      relations: [['REQ-002', 'Derived from', 'REQ-001']],
      specifications: [specification('Cart', ['_heading', '_REQ-001', '_REQ-002'])],
    },
  ),
};
