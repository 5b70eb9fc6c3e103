import { type Idioms, oneOf, XUNIT_ASSERTIONS } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false null finally', String.raw`\$this->(expectNotToPerformAssertions|addToAssertionCount)`),
  asserts: oneOf(
    'expect assert',
    String.raw`(\$this->|self::|static::)?(${XUNIT_ASSERTIONS}|assert(Count|ArrayHasKey|(Not)?Empty))`,
  ),
  fails: oneOf(String.raw`\$this->fail`),
  logs: oneOf('echo print print_r var_dump'),
  members: oneOf('toBe(True|False|Null|Truthy)? toEqual not getMessage'),
  interpolates: /^".*\$|^`/s,
  assignment: / *=(?![=>])/y,
  catchesAll: /^catch\s*\(\\?Throwable(?: (\$\w+))?\)/,
  hooks: /\bfunction (setUp|tearDown|assert(Pre|Post)Conditions)|\b(before|after)Each\(|#\[(Before|After)/g,
};
