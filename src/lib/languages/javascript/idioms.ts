import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf(
    'true false null undefined NaN await async typeof void for of finally',
    '(vi|jest|mock|t.mock).fn sinon.(stub|spy) Promise.resolve',
  ),
  asserts: oneOf(
    'expect expect.(assertions|hasAssertions) t.(pass|ok|is|true|truthy|equal)',
    '(t.)?assert(.(ok|isOk|isTrue|isFalse|equal|notEqual|strictEqual|notStrictEqual|deepEqual|deepStrictEqual))?',
    'assertEquals',
  ),
  fails: oneOf('throw new Error assert.fail'),
  logs: oneOf('console.(log|info|warn|error|debug) t.(log|diagnostic)'),
  members: oneOf(
    'toBe(Truthy|Falsy|True|False|Defined|Undefined|Null|CloseTo|(Greater|Less)Than(OrEqual)?)? to(Strict)?Equal',
    'toContain toHaveLength toHaveProperty toMatchObject to(HaveBeen|Be)Called(Times|With|Once)? not resolves',
    'to be deep equal eql ok true false mock(Return|Resolved)Value(Once)? mockImplementation mock calls callCount',
    'returns called calledOnce length message',
  ),
  interpolates: /^`.*\$\{/s,
  declarers: oneOf('const let var'),
  key: /\s*:/y,
  catchesAll: /^catch\s*(?:\((\w+)(?:: \w+)?\))?/,
  recordsFailures: /jasmine|qunit|@angular\/|(?<!\.)spyOn\(/i,
  hooks: /\b(before|after)(Each|All)?\(/g,
};
