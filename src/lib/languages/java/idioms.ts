import { type Idioms, oneOf, XUNIT_ASSERTIONS } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false null finally'),
  asserts: oneOf(
    `assert ((org.junit.(jupiter.api.)?)?Assert(ions)?.)?(${XUNIT_ASSERTIONS}|assertThat|assertDoesNotThrow)`,
  ),
  fails: oneOf('(Assert(ions)?.)?fail throw new AssertionError'),
  logs: oneOf('System.(out|err).print(ln|f)?'),
  members: oneOf('is(True|False|EqualTo|NotNull) length size isEmpty contains equals getMessage printStackTrace'),
  hasCharacters: true,
  declarers: oneOf('var final int long double boolean String'),
  catchesAll: /^catch\s*\((?:final )?(?:Throwable|AssertionError \| Exception|Exception \| AssertionError) (\w+)\)/,
  hooks: /@(Before|After)\w*|\bvoid (setUp|tearDown)\(/g,
};
