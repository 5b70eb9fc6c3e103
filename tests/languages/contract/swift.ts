export const language = 'Swift';

export const host = {
  file: 'Tests/ShopTests/CartTests.swift',
  around: 'import Testing\n%s',
  classname: 'ShopTests',
  name: 'testREQ_001_AddsItems()',
};

export const files = {
  'Tests/SumTests/SumTests.swift': `import Testing
@Test("REQ-001 adds") func adds() {
  // REQ-005
  check("REQ-005")
}
@Suite(.tags(.req002)) struct Sum {
  @Test func nested() { check() }
}
@Test(.disabled("later")) func req003Skipped() { check() }
@Test func req004Empty() { /* later */ }
// Verifies REQ-005.
func helper() { check() }
`,
};
