/**
 * The words of one language that cannot reach the project. Any other word may, and so makes a test live. A name is
 * matched with its qualifiers, as in `console.log`.
 */
export interface Idioms {
  /** Keywords, literals, primitive types, and what makes a mock. */
  inert: RegExp;
  /** Pure functions that need no import, and that a wildcard import may therefore hide. */
  builtins?: RegExp;
  asserts: RegExp;
  /** What fails the test outright. Behind an `if` it is an assertion. */
  fails?: RegExp;
  logs: RegExp;
  /** What may follow a dot after one of the test's own values: standard matchers, and a few properties. */
  members?: RegExp;
  /** Pure methods of the standard library's strings and lists. */
  methods?: RegExp;
  /** Matches a file that may load the project's own version of `builtins` and `methods`. */
  loadsPolyfill?: RegExp;
  /** Comments start with `#`, and not with `//`. */
  hasHashComments?: boolean;
  /** Single quotes hold one character. */
  hasCharacters?: boolean;
  /** `:name` is a literal. */
  hasSymbols?: boolean;
  /** Matches a string literal that holds code. */
  interpolates?: RegExp;
  /** The words that come before a new variable's name. */
  declarers?: RegExp;
  /** What follows a new variable's name, where no word comes before it. Sticky. */
  assignment?: RegExp;
  /** Primitive types whose names are not reserved, and so count only in a declaration: `limit: number = 5`. */
  types?: RegExp;
  /** What follows a parameter of a lambda. Sticky. */
  parameter?: RegExp;
  /** What follows the key of an object, or the name of an argument. Sticky. */
  key?: RegExp;
  /** Its groups hold the names that the file imports or assigns. Global. */
  imports?: RegExp;
  /** The head of a handler that catches failed assertions and all other errors. Its first group is the variable. */
  catchesAll?: RegExp;
  /** Matches a file whose assertions are recorded, so that catching them changes nothing. */
  recordsFailures?: RegExp;
  /** Matches a file in which the assertions are themselves the code under test. */
  testsAssertions?: RegExp;
  /** Where code that runs around each test starts. Global. */
  hooks?: RegExp;
}

/** Matches a whole name that is one of these patterns, which spaces or line breaks separate. */
export function oneOf(...lists: string[]): RegExp {
  return new RegExp(`^(?:${lists.join(' ').trim().split(/\s+/).join('|').replaceAll('.', '\\.')})$`);
}

/** The assertions that JUnit, kotlin.test, PHPUnit and unittest share. */
export const XUNIT_ASSERTIONS = 'assert(True|False|(Not)?(Equals?|Same|Null))';
