export const language = 'C and C++';

export const host = {
  file: 'tests/cart_test.cpp',
  around: '#include <gtest/gtest.h>\n%s',
  classname: 'Requirements',
  name: 'REQ_001_AddsItems',
};

export const files = {
  'tests/sum_test.cpp': `#include <gtest/gtest.h>
TEST(Plain, REQ_001_Adds) {
  // REQ-005
  EXPECT_EQ(add(1, 2), 3) << "REQ-005";
}
TEST_F(Sum, Nested) {
  RecordProperty("Verifies", "REQ-002");
  check();
}
TEST(Plain, DISABLED_REQ_003_Skipped) { check(); }
TEST(Plain, REQ_004_Empty) { /* later */ }
// Verifies REQ-005.
void helper() { RecordProperty("Verifies", "REQ-005"); }
`,
  'tests/sum_test.cc': `#include <catch2/catch_test_macros.hpp>
TEST_CASE("REQ-001 adds") {
  // REQ-005
  CHECK(label() == "REQ-005");
}
TEST_CASE("sum", "[REQ-002]") {
  SECTION("nested") { check(); }
}
TEST_CASE("REQ-003 skipped") { SKIP("later"); check(); }
TEST_CASE("REQ-004 empty") { /* later */ }
// Verifies REQ-005.
static void helper() { check(); }
`,
  'tests/sum/src/main.c': `#include <zephyr/ztest.h>
ZTEST(plain, test_req_001_adds) {
  /* REQ-005 */
  zassert_equal(add(1, 2), 3, "REQ-005");
}
/** @verifies REQ-002 */
ZTEST_F(sum, test_nested) { check(); }
ZTEST(plain, test_req_003_skipped) { ztest_test_skip(); check(); }
ZTEST(plain, test_req_004_empty) { /* later */ }
/** @verifies REQ-005 */
static void helper(void) { check(); }
`,
};
