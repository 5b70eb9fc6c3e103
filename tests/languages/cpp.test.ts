import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sampleTest } from '../../src/lib/core/language.ts';
import { cpp } from '../../src/lib/languages/cpp/index.ts';
import { analyzeWithReports, junit, outline, read, requirements, testcase } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

const FILE = 'tests/a_test.cpp';
const modesOf = async (text) => (await read(FILE, text)).tests.map(({ mode }) => mode).join(' ');
const states = async (files, count = 2) =>
  Object.values(statesOf(await analyzeFiles({ 'spec/requirements.md': requirements(count), ...files }))).join(' ');

describe('what is a test', () => {
  it.each([
    ['namespace a::b { namespace { TEST_F(A, B) { f(); } } }', ['A > B: live']],
    ['extern "C" {\n#include "a.h"\n}\nTYPED_TEST(A,\n B)\n{ f(); }', ['A > B: live']],
    [
      'BEGIN_TEST_SUITE(s)\nTEST_FUNCTION_INITIALIZE(i) { f(); }\nTEST_FUNCTION(a) { f(); }\nEND_TEST_SUITE(s)',
      ['a: live'],
    ],
    ['PARAMETERIZED_TEST_FUNCTION(a, ARGS(int, n), CASE((1), one)) { f(n); }', ['a: live']],
    ['PARAMETERIZED_TEST_FUNCTION(a, ARGS(int, n)) { f(n); }', []],
    ['GPU_TEST_F(A, B) { f(); }', ['A > B: conditional']],
    [
      'START_TEST(a) { f(); }\nEND_TEST\nSTART_TEST(b) { f(); }\nEND_TEST\nvoid s() { tcase_add_loop_test(t, a, 0, 2); }',
      ['a: live', 'b: skipped'],
    ],
    [
      'START_TEST(a) { f(); }\nEND_TEST\n#define ADD(n) tcase_add_test(t, n);\nvoid s() { tcase_add_test(t, b); ALL(ADD) }',
      ['a: live'],
    ],
    ['START_TEST(a) { f(); }\nEND_TEST\nvoid s() { tcase_add_test(t, all[i]); }', ['a: live']],
    ['START_TEST(a) { f(); }\nEND_TEST\nvoid s() {\n// tcase_add_test(t, a);\n}', ['a: skipped']],
    [
      'void a(void) { f(); }\nvoid test_b(void) { f(); }\n#define SLOW(t) RUN_TEST(t)\nint main() { RUN_TEST(a); }',
      ['a: live', 'test_b: skipped'],
    ],
    ['TEST_SETUP(A) { f(); }\nMATCHER_P(A, b, "") { f(); }\nFOREACH(a, b) { f(); }', []],
    ['// TEST(A, B) { f(); }\nauto s = R"x(TEST(A, B) { )" })x";\n#define T(a) \\\n TEST(A, a) { f(); }', []],
    ['TEST_CASE("a " "b", "[x][REQ-001]") { f(); }', ['a b: live REQ-001']],
    ['TEMPLATE_TEST_CASE_METHOD(F<int, long>, "a", "[REQ-001]", int) { f(); }', ['a: live REQ-001']],
    [
      'SCENARIO("a") { GIVEN("REQ-001") { THEN("b") { f(); } AND_THEN("c") {} } }',
      ['Scenario: a > Given: REQ-001 > Then: b: live REQ-001', 'Scenario: a > Given: REQ-001 > And: c: empty REQ-001'],
    ],
    ['TEST_CASE("a") { DYNAMIC_SECTION("n" << i) { SECTION("b") { f(); } } }', ['a: live']],
    [
      '// Verifies REQ-001\nTEST_SUITE("s") {\nTEST_CASE("a") { f(); }\n}\nTEST_CASE("b") { f(); }',
      ['s > a: live REQ-001', 'b: live'],
    ],
    [
      'TEST_SUITE_BEGIN("REQ-001");\nTEST_CASE("a") { f(); }\nTEST_SUITE_END();\nTEST_CASE("b") { f(); }',
      ['REQ-001 > a: live REQ-001', 'b: live'],
    ],
    [
      '#include "unity.h"\nvoid test_a(void) { f(); }\nvoid test_with(int n) { f(); }\nint test_n(void) { f(); }',
      ['test_a: live'],
    ],
    [
      '#include "unity.h"\n// Verifies REQ-001\nTEST_CASE(1)\nTEST_CASE(2)\nvoid test_a(int n) { f(); }',
      ['test_a: live REQ-001'],
    ],
    ['// TEST\nvoid test_a(void) { f(); }', []],
  ])('CPP-001 reads %s', async (text, expected) => {
    expect(await outline(FILE, text)).toEqual(expected);
  });

  it('CPP-001 takes from RecordProperty only the keys that name what a test verifies', async () => {
    const text = `class A : public Test { void SetUp() override { RecordProperty("Requirement", "REQ-001"); } };
TEST_F(A, B) {
  this->RecordProperty("PartiallyVerifies", "REQ-002, " "REQ-003");
  ::testing::Test::RecordProperty("llr", "REQ-004");
  RecordProperty("Description", "REQ-005");
  // RecordProperty("Verifies", "REQ-006");
#if 0
  RecordProperty("Verifies", "REQ-007");
#endif
  f();
}`;
    expect(await outline(FILE, text, { markers: ['llr'] })).toEqual(['A > B: live REQ-001 REQ-002 REQ-003 REQ-004']);
  });

  it.each([
    ['PartiallyVerifies', 'passed', 'tested'],
    ['PartiallyVerifies', 'failed', 'failing'],
    ['FullyVerifies', 'passed', 'verified'],
  ])('CPP-001 judges a partial test beside one with %s that %s', async (key, outcome, expected) => {
    const analysis = await analyzeWithReports({
      'spec/requirements.md': requirements(1),
      [FILE]: `TEST(A, REQ_001) { RecordProperty("PartiallyVerifies", "REQ-001"); EXPECT_TRUE(f()); }
TEST(A, B) { RecordProperty("${key}", "REQ-001"); EXPECT_TRUE(f()); }`,
      'reports/a.xml': junit(testcase('A', 'REQ_001'), testcase('A', 'B', outcome)),
    });
    expect(statesOf(analysis)).toEqual({ 'REQ-001': expected });
  });

  it('CPP-001 gives a comment to the test below it or around it, and to no other', async () => {
    const text = `#include <gtest/gtest.h>
/** @req REQ-001 */
int helper() { return 1; }
TEST(A, B) { f(); }
/** @req REQ-002 */
TEST(A, C) {
  // @req REQ-003
  f();
#if 0
  // @req REQ-004
#endif
}`;
    expect(await outline(FILE, text, { patterns: ['@req {ids}'] })).toEqual([
      'A > B: live',
      'A > C: live REQ-002 REQ-003',
    ]);
  });

  it.each([
    ['a_test.cpp', 'TEST(Cart, Old) { f(); }', 'TEST(Cart, '],
    ['a_test.cpp', '#include <doctest/doctest.h>', 'TEST_CASE("REQ-001 adds")'],
    ['test_a.c', '#include "unity.h"', 'void test_req_001_adds(void)'],
    ['main.c', 'ZTEST(cart, test_old) { f(); }', 'ZTEST(cart, test_req_001_adds)'],
  ])('CPP-001 offers a todo in the framework of %s with %s', async (file, text, head) => {
    const sample = sampleTest(cpp, 'REQ-001', 'Adds', { settings: { patterns: [] }, host: { file, text } });
    expect(sample.text).toContain(head);
    expect((await outline(file, `${text}\n${sample.text}`)).at(-1)).toMatch(/: todo REQ-001$/);
  });
});

describe('in a project', () => {
  const verifiedBy = (name) => `### REQ-001: Holds\n\nIt holds.\n\n**Verified by:** \`${FILE}\` — \`${name}\`\n`;

  it.each([
    ['A.*', ['TC_1_Adds', 'TC_10_Removes']],
    ['TC_1', ['TC_1_Adds']],
    ['TC', []],
  ])('CPP-001 links what a requirement names as %s', async (name, expected) => {
    const text = 'TEST(A, TC_1_Adds) { f(); }\nTEST(A, TC_10_Removes) { f(); }\nTEST(B, Other) { f(); }';
    const { requirements } = await analyzeFiles({ 'spec/requirements.md': verifiedBy(name), [FILE]: text });
    expect(requirements[0].tests.map(({ test }) => test.path[1])).toEqual(expected);
  });

  it.each([
    ['int main() { assert(f()); }', 'evidence'],
    ['// TEST(A, B) { f(); }', 'uncovered'],
  ])('CPP-001 judges %s as evidence', async (text, state) => {
    const row = `| ID | Kind | Reason |\n|---|---|---|\n| REQ-001 | evidence | \`${FILE}\` shows it |\n`;
    expect(await states({ [FILE]: text, 'spec/exceptions.md': row }, 1)).toBe(state);
  });

  it('CPP-001 reports a file that cites in a framework that is not read', async () => {
    const text = '// Verifies REQ-001\nBOOST_AUTO_TEST_CASE(adds) { f(); }';
    const analysis = await analyzeFiles({ 'spec/requirements.md': requirements(1), [FILE]: text });
    expect(findingsOf(analysis, 'test-unread')).toHaveLength(1);
  });
});

describe('whether a test runs', () => {
  it.each([
    ['TEST(DISABLED_A, B) { f(); }\nIGNORE_TEST(A, C) { f(); }', 'skipped skipped'],
    ['TEST(A, B) { GTEST_SKIP() << "later"; f(); }', 'skipped'],
    ['TEST(A, B) { if (!gpu()) GTEST_SKIP(); f(); }', 'conditional'],
    ['TEST(A, B) { if (true) { GTEST_SKIP(); } f(); }', 'skipped'],
    ['TEST(A, B) {\n#ifdef _WIN32\n GTEST_SKIP();\n#endif\n f(); }', 'conditional'],
    ['TEST(A, B) {\n#ifdef _WIN32\n return;\n#endif\n EXPECT_TRUE(f()); }', 'live'],
    ['TEST(A, B) { setUp(); return; EXPECT_TRUE(f()); }', 'empty'],
    ['TEST_CASE("a") { setUp(); if (0) { REQUIRE(f()); } }', 'empty'],
    ['TEST(A, B) {\n#if 0\n f(); {\n#endif\n}', 'empty'],
    ['TEST(A, B) { RecordProperty("a", "b"); SUCCEED(); }', 'empty'],
    ['TEST(A, B) { FAIL() << "Not implemented"; }', 'todo'],
    ['#define NEEDS_GPU() if (!gpu) GTEST_SKIP()\nTEST(A, B) { NEEDS_GPU(); f(); }', 'conditional'],
    [
      'struct A : Test { void SetUp() { GTEST_SKIP(); } };\nTEST_F(A, B) { f(); }\nTEST_F(C, D) { f(); }',
      'skipped live',
    ],
    ['void A::SetUp() { if (x) GTEST_SKIP(); }\nTEST_F(A, B) { f(); }', 'conditional'],
    ['struct A : Test { void SetUp() { GTEST_SKIP(); } };\nstruct B : public A {};\nTEST_F(B, C) { f(); }', 'skipped'],
    [
      'struct A : Test { void SetUp() { GTEST_SKIP(); } };\nstruct B : A { void SetUp() { g(); } };\nTEST_F(B, C) { f(); }',
      'live',
    ],
    ["#if 0\nit's off\nTEST(A, B) { f(); }\n#else\nTEST(A, C) { f(); }\n#endif", 'skipped live'],
    ['#if 1\nTEST(A, B) { f(); }\n#elif X\nTEST(A, C) { f(); }\n#endif', 'live skipped'],
    ['#if 0 && X\nTEST(A, B) { f(); }\n#endif\n#if 0 || X\nTEST(A, C) { f(); }\n#endif', 'skipped conditional'],
    ['#ifndef A_H\n#define A_H\nTEST(A, B) { f(); }\n#endif', 'live'],
    ['#if X\n#define MAYBE_B DISABLED_B\n#else\n#define MAYBE_B B\n#endif\nTEST(A, MAYBE_B) { f(); }', 'conditional'],
    ['#define MAYBE_B DISABLED_B\nTEST(A, MAYBE_B) { f(); }', 'skipped'],
    ['#if X\nTEST(A, B)\n#else\nTEST(A, DISABLED_B)\n#endif\n{ f(); }', 'conditional skipped'],
    ['TEST_CASE("a", "[.slow]") { f(); }\nTEST_CASE("b", "[!shouldfail]") { f(); }', 'skipped expected-failure'],
    ['TEST_CASE("a") { SECTION("b") { SKIP(); } SECTION("c") { f(); } }', 'skipped live'],
    ['TEST_CASE("a") { SECTION("b") { f(); } return; SECTION("c") { f(); } }', 'live skipped'],
    ['TEST_CASE("a") { SECTION("b") { f(); } SKIP(); SECTION("c") { f(); } }', 'skipped skipped'],
    [
      'TEST_CASE("a" * doctest::skip(x())) { f(); }\nTEST_CASE("b" * doctest::skip(false)) { f(); }',
      'conditional live',
    ],
    ['TEST_SUITE("s" * doctest::skip()) { TEST_CASE("a") { f(); } }', 'skipped'],
    ['void setUp(void) { TEST_IGNORE(); }\nvoid test_a(void) { TEST_ASSERT(f()); }', 'skipped'],
    ['TEST(G, A) { f(); }\nTEST(G, B) { f(); }\nTEST_GROUP_RUNNER(G) { RUN_TEST_CASE(G, A); }', 'live skipped'],
    ['ZTEST(a, b) { Z_TEST_SKIP_IFDEF(X); f(); }\nZTEST(a, c) { zassume_true(x); f(); }', 'conditional conditional'],
    ['ZTEST_EXPECT_FAIL(a, b);\nZTEST(a, b) { f(); }\nZTEST(a, c) { f(); }', 'expected-failure live'],
  ])('CPP-002 judges %s', async (text, modes) => {
    expect(await modesOf(text)).toBe(modes);
  });

  it('CPP-002 skips a parameterised test that no file instantiates', async () => {
    const files = {
      'tests/shared.h': 'TEST_P(A, REQ_001) { f(); }\nTEST_P(B, REQ_002) { f(); }',
      [FILE]: 'INSTANTIATE_TEST_SUITE_P(All, A, Range(1, 3));\nGTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(B);',
    };
    expect(await states(files)).toBe('tested skipped');
  });
});

describe('code that the grammar cannot parse', () => {
  const ODD = [
    'BEGIN_NAMESPACE(a)',
    'class API A final : public B<C> { MOCK_METHOD((std::map<int, int>), f, (int), (const, override)); };',
    'static DEFINE_LIST(a, struct b, unsigned int) __aligned(4) = { .a = { [0 ... 3] = 1 } };',
    '#ifdef X\nvoid g(int a) {\n#else\nvoid g() {\n#endif\n}',
    "int n = 1'000; char c = '}'; char d = '\"';",
    'auto g = [](int a) { return a; };',
    '#define OPEN { (\n',
    'template <class T, std::enable_if_t<is<T>(), int> = 0> T g(T a) noexcept(true) { return a; }',
  ];
  const BODIES = [
    'EXPECT_THROW({ f(); g(); }, std::out_of_range);',
    'FOR_EACH(struct item *, a, b) { EXPECT_TRUE(a); }',
    'TRY f(); CATCH(unsigned int, ...) g(); END_TRY',
    'EXPECT_OP(a, <=, b) CHECK_TYPE(const char *, class, template <) if else',
    'if (a\n#ifdef X\n && b) {\n#else\n) {\n#endif\n f(); }',
    'switch case :: ? struct class { < } operator',
  ];

  it('CPP-003 keeps every test, with its own citations and mode', async () => {
    const parts = fc.array(fc.tuple(fc.constantFrom(...ODD), fc.constantFrom(...BODIES)), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(parts, async (all) => {
        const pieces = all.map(
          ([odd, body], n) => `${odd}\n// @req REQ-00${n}\nTEST(A, B${n}) { ${body} }\nTEST(A, C${n}) {}`,
        );
        const text = pieces.join('\n');
        expect((await read(FILE, text)).problems).toEqual([]);
        expect(await outline(FILE, text, { patterns: ['@req {ids}'] })).toEqual(
          all.flatMap((_, n) => [`A > B${n}: live REQ-00${n}`, `A > C${n}: empty`]),
        );
      }),
      { numRuns: 60 },
    );
  });

  it.each([
    ['GTEST_SKIP(); ODD', 'skipped'],
    ['ODD if (0 == n) { GTEST_SKIP(); } else f();', 'conditional'],
    ['if (false) { ODD }', 'empty'],
    ['return; ODD', 'empty'],
    ['try { ODD } catch (...) { FAIL(); } do { f(); } while (0);', 'live'],
  ])('CPP-003 still follows the branches of %s', async (body, mode) => {
    expect(await modesOf(`TEST(A, B) { ${body.replace('ODD', 'EXPECT_OP(class, <=, unsigned int);')} }`)).toBe(mode);
  });

  it.each([
    ['TEST(A, B) { f(); }\nTEST(A, C) {\n f(;\n}', 4],
    ['TEST(A, B) { f(); }\nTEST(A, C) {\n f();', 2],
  ])('CPP-003 reports the bracket with no partner in %j', async (text, line) => {
    expect(await read(FILE, text)).toMatchObject({
      tests: [{ path: ['A', 'B'] }],
      problems: [{ rule: 'test-syntax', line }],
    });
  });

  it('CPP-003 refuses a file that nests too deeply', async () => {
    const { tests, problems } = await read(FILE, `TEST(A, B) ${'{'.repeat(5000)}${'}'.repeat(5000)}`);
    expect([tests, problems[0].message]).toEqual([[], expect.stringMatching(/nests more than/)]);
  });
});
