import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf(
    'true false null undefined NaN await async typeof void for of finally as expect.any(thing)?',
    '(vi|jest|mock|t.mock).fn sinon.(stub|spy) Promise.resolve',
  ),
  builtins: oneOf(
    'Array(.isArray)? Object(.(keys|values|entries))? String Number Boolean JSON.(parse|stringify)',
    'Math.(min|max|abs|round|floor|ceil)',
  ),
  methods: oneOf(
    'includes indexOf startsWith endsWith trim split join slice to(Upper|Lower)Case toFixed',
    'push map filter reduce find some every forEach sort',
  ),
  loadsPolyfill: /^(import |require\()['"]\.|polyfill|\bshims?\b|\.prototype\b/im,
  asserts: oneOf(
    'expect expect.(assertions|hasAssertions) t.(pass|ok|is|true|truthy|equal)',
    '(t.)?assert(.(ok|isOk|isTrue|isFalse|equal|notEqual|strictEqual|notStrictEqual|deepEqual|deepStrictEqual))?',
    'assertEquals',
  ),
  fails: oneOf('throw new Error assert.fail'),
  logs: oneOf('console.(log|info|warn|error|debug) t.(log|diagnostic)'),
  members: oneOf(
    'toBe(Truthy|Falsy|True|False|Defined|Undefined|Null|CloseTo|(Greater|Less)Than(OrEqual)?)? to(Strict)?Equal',
    'toContain toHaveLength toHaveProperty toMatch(Object)? toThrow toBeInstanceOf to(HaveBeen|Be)Called(Times|With|Once)? not resolves',
    'to be deep equal eql ok true false mock(Return|Resolved)Value(Once)? mockImplementation mock calls callCount',
    'returns called calledOnce length message',
  ),
  interpolates: /^`.*\$\{/s,
  declarers: oneOf('const let var'),
  types: oneOf('number string boolean any'),
  parameter: /\s*=>|(?:\s*,\s*\w+){0,5}\s*\)\s*=>/y,
  key: /\s*:/y,
  imports: /^(?:import\s([^'"]{0,2000})|(?:const|let|var)\s([^=;]{0,2000})=)/gm,
  catchesAll: /^catch\s*(?:\((\w+)(?:: \w+)?\))?/,
  recordsFailures: /jasmine|qunit|@angular\/|(?<!\.)spyOn\(/i,
  hooks: /\b(before|after)(Each|All)?\(/g,
};
