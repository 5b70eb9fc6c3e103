import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false nil not and or then end ensure double eq eql equal be be_(truthy|falsey|nil) pass'),
  asserts: oneOf('expect _ (assert|refute)(_equal|_nil)? assert_not'),
  fails: oneOf('raise fail flunk'),
  logs: oneOf('puts print p pp warn'),
  members: oneOf('to not_to to_not must_equal size length message'),
  hasHashComments: true,
  hasSymbols: true,
  interpolates: /#[{@$]|^`/,
  assignment: / *=(?![=~>])/y,
  // A key with no value calls the method of that name.
  key: /: +(?![\s,)}])/y,
  catchesAll: /^rescue +Exception\b(?: *=> *(\w+))?/,
  recordsFailures: /aggregate_failures/,
  hooks: /\b(before|after|around|setup|teardown)\b/g,
};
