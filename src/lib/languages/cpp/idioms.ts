import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false nullptr NULL void (std::)?endl RecordProperty (GTEST_)?SUCCEED TEST_PASS'),
  asserts: oneOf(
    'assert (EXPECT|ASSERT)_(TRUE|FALSE|EQ|NE|LT|LE|GT|GE|STREQ) (CHECK|REQUIRE)(_FALSE|_EQ)?',
    'TEST_ASSERT(_TRUE|_FALSE|_EQUAL(_INT)?)?(_MESSAGE)? zassert_(true|false|equal) ck_assert(_msg|_int_eq)?',
    'ASSERT_IS_(TRUE|FALSE)',
  ),
  fails: oneOf('FAIL ADD_FAILURE TEST_FAIL'),
  logs: oneOf('(std::)?(cout|cerr|printf|puts) printk TC_PRINT INFO MESSAGE TEST_MESSAGE'),
  hasCharacters: true,
  declarers: oneOf('auto const constexpr int long double bool std::string'),
};
