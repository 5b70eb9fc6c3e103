import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false _ Ok Some None vec! [iu](8|16|32|64|size) f(32|64) bool String::(from|new)'),
  asserts: oneOf('(debug_)?assert(_eq|_ne)?!'),
  fails: oneOf('panic!'),
  logs: oneOf('e?print(ln)?! dbg!'),
  members: oneOf('len is_empty contains to_string'),
  hasCharacters: true,
  interpolates: /\{[A-Za-z_]/,
  declarers: oneOf('let mut'),
};
