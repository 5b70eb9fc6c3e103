export const language = 'Kotlin';

export const host = {
  file: 'src/test/kotlin/CartTest.kt',
  around: 'class CartTest {\n%s\n}',
  classname: 'CartTest',
  name: 'testREQ_001_AddsItems()',
};

export const files = {
  'src/test/kotlin/SumTest.kt': `package demo
class SumTest {
  @Test fun \`REQ-001 adds\`() {
    // REQ-005
    check("REQ-005")
  }
  @Nested @Tag("REQ-002") inner class Sum {
    @Test fun nested() = check()
  }
  @Test @Ignore fun req003Skipped() { check() }
  @Test fun req004Empty() = runTest { /* later */ }
  @Tag("REQ-005") fun helper() { check() }
}
`,
  'src/commonTest/kotlin/SumSpec.kt': `package demo
class SumSpec : FunSpec({
  test("REQ-001 adds") {
    // REQ-005
    check("REQ-005")
  }
  // Verifies REQ-002.
  context("sum") {
    test("nested") { check() }
  }
  xtest("REQ-003 skipped") { check() }
  test("REQ-004 empty") { /* later */ }
})
fun helper() { test("REQ-005") { check() } }
`,
};
