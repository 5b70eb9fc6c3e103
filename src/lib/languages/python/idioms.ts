import { type Idioms, oneOf, XUNIT_ASSERTIONS } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf(
    'True False None not and or in is elif pass await finally pytest.approx',
    '(unittest.|mocker.)?(mock.)?(Magic|Async)?Mock',
  ),
  builtins: oneOf(
    'print len str int float bool list dict set tuple isinstance sorted sum min max abs all any range round time.sleep',
  ),
  asserts: oneOf('assert', `self.${XUNIT_ASSERTIONS} self.assert(Is|IsNot|IsNone|IsNotNone|In|NotIn|Greater|Less)`),
  fails: oneOf('raise AssertionError pytest.fail self.fail'),
  logs: oneOf('print logging.(debug|info|warning|error)'),
  // Nothing can add a method to a built-in type.
  members: /./,
  hasHashComments: true,
  interpolates: /^r?f.*\{/is,
  declarers: oneOf('for'),
  assignment: /(?:: (?:int|float|str|bool|list|dict))? *=(?!=)/y,
  key: /=(?!=)/y,
  imports: /^(?:[ \t]*from \S+ import (\([^)]*\)|.*)|(\w+) *=)/gm,
  catchesAll: /^except(?: +(?:(?:Base)?Exception|\((?:\w+, *)*(?:Base)?Exception(?:, *\w+)*\))(?: +as +(\w+))?)? *:/,
  hooks: /\bautouse *= *True|\bdef (async)?(set_?up|tear_?down)/gi,
};
