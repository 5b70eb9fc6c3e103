import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false null await finally Task.(CompletedTask|Delay) Is.(True|False|EqualTo|Not.Null)'),
  asserts: oneOf('(Classic)?Assert.((Is)?(True|False|Null|NotNull)|(Are)?(Not)?Equal|Contains|That|Pass)'),
  fails: oneOf('Assert.Fail throw new Exception'),
  logs: oneOf('(System.)?(Console|Debug|TestContext).Write(Line)?'),
  members: oneOf('Should Be(True|False)? ShouldBe(True|False)? Length Message'),
  hasCharacters: true,
  interpolates: /^\$.*\{/s,
  declarers: oneOf('var const int long double decimal bool string'),
  catchesAll: /^catch\s*(?:\((?:System\.)?Exception(?: (\w+))?\)\s*)?(?=\{)/,
  // NUnit's assertions are recorded before they throw.
  recordsFailures: /\[Test(Case)?[\](,]|AssertionScope/,
  hooks: /\[(SetUp|TearDown|TestInitialize|TestCleanup)\b|\b(Dispose|InitializeAsync|DisposeAsync)\(\)\s*[{=]/g,
};
