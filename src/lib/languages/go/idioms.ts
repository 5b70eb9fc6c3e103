import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false nil _ t t.(Parallel|Helper|Attr) int string bool'),
  builtins: oneOf('len'),
  asserts: oneOf('(assert|require).(True|False|Equal|NotEqual|Nil|NotNil|NoError)'),
  fails: oneOf('t.(Errorf?|Fatalf?|Fail|FailNow) panic'),
  logs: oneOf('t.Logf? fmt.Print(f|ln)? println'),
  hasCharacters: true,
  declarers: oneOf('var const'),
  assignment: /(?:, *\w+){0,5} *:=/y,
  hooks: /\) (Setup|TearDown|Before|After)(Test|Suite)\(/g,
};
