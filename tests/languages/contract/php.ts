export const language = 'PHP';

export const host = {
  file: 'tests/CartTest.php',
  around: '<?php\nclass CartTest extends TestCase {\n%s\n}',
  classname: 'CartTest',
  name: 'testREQ_001_AddsItems',
};

export const files = {
  'tests/SumTest.php': `<?php
class FirstTest extends \\PHPUnit\\Framework\\TestCase {
  public function testReq001Adds() {
    // REQ-005
    check("REQ-005");
  }
}
#[Group('REQ-002')]
class Sum extends \\PHPUnit\\Framework\\TestCase { #[Test] public function nested() { check(); } }
class LastTest extends \\PHPUnit\\Framework\\TestCase {
  public function testReq003Skipped() { $this->markTestSkipped(); check(); }
  public function testReq004Empty() { /* later */ }
  /** @group REQ-005 */
  public function helper() { check(); }
}
`,
  'tests/Unit/SumTest.php': `<?php
test('REQ-001 adds', function () {
  // REQ-005
  check("REQ-005");
});
describe('sum', function () { test('nested', fn () => check()); })->group('REQ-002');
test('REQ-003 skipped', fn () => check())->skip();
test('REQ-004 empty', function () { /* later */ });
function helper() { test('REQ-005', fn () => check()); }
`,
};
