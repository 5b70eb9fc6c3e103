export const language = 'Java';

export const host = {
  file: 'src/test/java/CartTest.java',
  around: 'class CartTest {\n%s\n}',
  classname: 'CartTest',
  name: 'testREQ_001_AddsItems()',
};

export const files = {
  'src/test/java/SumTest.java': `package demo;
class SumTest { @Test void req001Adds() {
    // REQ-005
    check("REQ-005");
  }
  @Nested @Tag("REQ-002") class Sum { @Test void nested() { check(); } }
  @Test @Disabled void req003Skipped() { check(); }
  @Test void req004Empty() { /* later */ }
  @Tag("REQ-005") void helper() { check(); }
}
`,
};
