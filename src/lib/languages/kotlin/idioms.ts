import { type Idioms, oneOf, XUNIT_ASSERTIONS } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false null finally Unit Int String Boolean listOf'),
  asserts: oneOf(`assert shouldBe shouldNotBe (Assert(ions)?.)?(${XUNIT_ASSERTIONS}|assertThat)`),
  fails: oneOf('fail throw AssertionError'),
  logs: oneOf('print(ln)?'),
  members: oneOf(
    'is(True|False|EqualTo|NotNull) shouldBe(True|False)? size length is(Not)?Empty message printStackTrace',
  ),
  hasCharacters: true,
  interpolates: /\$/,
  declarers: oneOf('val var'),
  catchesAll: /^catch\s*\((\w+): Throwable\)/,
  recordsFailures: /assertSoftly/i,
  hooks: /@(Before|After)\w*|\b(before|after)(Test|Each|Any|Spec)\b/g,
};
