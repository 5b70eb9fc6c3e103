import { describe, expect, it } from 'vitest';
import {
  analyzeWithReports,
  junit,
  outline,
  read,
  requirements,
  suite,
  testcase,
} from '../features/results/support.ts';
import { analyzeFiles, statesOf } from '../support/project.ts';

const SPEC = { 'spec/requirements.md': requirements(2) };
const inClass = (body) =>
  `<?php\nnamespace Shop;\nuse PHPUnit\\Framework\\TestCase;\nclass CartTest extends TestCase {\n${body}\n}\n`;
const modes = async (text) => (await outline('ATest.php', text)).map((line) => line.replace(/.*: /, '')).join(', ');

async function statesWith(text, ...cases) {
  const files = { ...SPEC, 'tests/CartTest.php': text, 'reports/junit.xml': junit(...cases) };
  return Object.values(statesOf(await analyzeWithReports(files))).join(' ');
}

describe('PHPUnit', () => {
  it.each([
    ['function testA() { check(); }', 'live'],
    ['/** @test */ public function a() { check(); }', 'live'],
    ['/** @testdox a */ public function a() { check(); }', ''],
    ['/* @test */ public function a() { check(); }', ''],
    ['#[\\PHPUnit\\Framework\\Attributes\\Test] public function a() { check(); }', 'live'],
    ['private function testA() { check(); } #[Test] protected function b() { check(); }', ''],
    ['function testA() { self::markTestIncomplete(); check(); }', 'skipped'],
    ['function testA() { if (!extension_loaded("x")) { $this->markTestSkipped("x"); } check(); }', 'conditional'],
    ['function testA() { if (false) { $this->markTestSkipped(); } check(); }', 'live'],
    ['function testA() { if (false) { a(); } elseif (true) { $this->markTestSkipped(); } check(); }', 'skipped'],
    ['function setUp(): void { $this->markTestSkipped(); } function testA() { check(); }', 'skipped'],
    ['function need() { $this->markTestSkipped(); } function testA() { $this->need(); check(); }', 'skipped'],
    ['function testA() { $this->expectNotToPerformAssertions(); }', 'empty'],
    ['function testA() { return; $this->assertTrue(a()); }', 'empty'],
    ['function testA() { foreach ([] as $row) { $this->assertTrue($row); } }', 'empty'],
    ['function testA() { $this->fail("Not implemented"); }', 'todo'],
    ['#[RequiresPhp("8.3")] function testA() { check(); }', 'conditional'],
    ['/** @requires extension intl */ function testA() { check(); }', 'conditional'],
    ['#[DataProvider("rows")] function testA($a) { check(); } static function rows() { return []; }', 'skipped'],
    ['#[Group("REQ-001"), TestDox("REQ-002 adds")] function testA() { check(); }', 'live REQ-001 REQ-002'],
    ['/**\n * @requirement REQ-001\n * @see REQ-002\n */ function testA() { check(); }', 'live REQ-001'],
    ['#[Test]\n// Verifies REQ-001\npublic function a() { check(); }', 'live REQ-001'],
  ])('PHP-001 reads %j as %j', async (body, expected) => {
    expect(await modes(inClass(body))).toBe(expected);
  });

  it.each([
    ['#[TestWith([1])] #[TestWith([2])]', '', 2],
    ['/**\n * @testWith [1]\n *   [2]\n *   [3]\n */', '', 3],
    ['/** @dataProvider rows */', "return ['a' => [1], [2]];", 2],
    ['#[DataProvider("rows")]', 'yield [1]; yield "b" => [2];', 2],
    ['#[DataProvider("rows")]', 'yield [1]; yield from more();', undefined],
    ['#[DataProvider("rows")]', 'return [...more()];', undefined],
  ])('PHP-001 counts the rows of %j %j', async (marks, provider, rows) => {
    const { tests } = await read(
      'ATest.php',
      inClass(`${marks} function testA($a) { check(); } static function rows() { ${provider} }`),
    );
    expect(tests).toMatchObject([{ mode: 'live' }]);
    expect(tests[0].rows).toBe(rows);
  });

  it('PHP-003 gives a class the tests of its traits and its base, by their full names', async () => {
    const { testFiles } = await analyzeFiles({
      ...SPEC,
      'tests/A/ListTestCase.php':
        '<?php namespace A; abstract class ListTestCase extends Base { use SumTrait; function testCounts() { check(); } }',
      'tests/A/SumTrait.php':
        '<?php namespace A; trait SumTrait { function testSums() { check(); } function testAdds() { check(); } }',
      'tests/B/ListTestCase.php':
        '<?php namespace B; abstract class ListTestCase extends Base { function testOther() { check(); } }',
      'tests/CartTest.php':
        '<?php use A\\{ListTestCase as Lists};\nclass CartTest extends Lists {\nfunction testAdds() {} }',
    });
    expect(
      testFiles.flatMap(({ tests }) => tests.map(({ path, mode }) => `${path.join('::')} ${mode}`)).sort(),
    ).toEqual([
      'CartTest::testAdds empty',
      'CartTest::testCounts live',
      'CartTest::testSums live',
      'ListTestCase::testOther skipped',
    ]);
  });

  const TABLE = inClass(
    '#[Group("REQ-001"), TestWith([1]), TestWith([2])] function testA($a) { check(); }\n#[Group("REQ-002")] function testB() { check(); }',
  );
  const [first, second, plain] = ['testA with data set #0', 'testA with data set #1', 'testB'].map((name) =>
    testcase('Shop.CartTest', name),
  );

  it.each([
    ['every row', [first, second, plain], 'verified verified'],
    ['a filtered run', [first], 'not-run not-run'],
    [
      'a failed tear-down',
      [first, second, plain, testcase('Shop.CartTest', 'tearDownAfterClass', 'failed')],
      'failing failing',
    ],
    [
      'a provider that failed',
      [suite('name="Shop\\CartTest::testA"', '<testcase name="Error"><error/></testcase>')],
      'failing not-run',
    ],
    [
      'a provider with a warning',
      [suite('name="Shop\\CartTest::testB"', '<testcase name="Warning"><warning/></testcase>')],
      'not-run not-run',
    ],
  ])('PHP-004 joins %s', async (_, cases, states) => {
    expect(await statesWith(TABLE, ...cases)).toBe(states);
  });
});

describe('Pest', () => {
  it.each([
    ["it('a');", 'todo'],
    ["todo('a');", 'todo'],
    ["it('a', fn () => check())->todo();", 'todo'],
    ["it('a')->expect(1)->toBe(1);", 'live'],
    ["it('a')->group('REQ-001');", 'todo REQ-001'],
    ["it('a', fn () => check())->skip('later');", 'skipped'],
    ["it('a', fn () => check())->skip(false, 'later');", 'live'],
    ["it('a', fn () => check())->skip(fn () => slow());", 'conditional'],
    ["it('a', fn () => check())->skipOnWindows();", 'conditional'],
    ["it('a', fn () => check())->fails();", 'expected-failure'],
    ["it('a', fn () => check())->with([]);", 'skipped'],
    ["it('a', function () { $this->markTestSkipped(); });", 'skipped'],
    ["it('a', fn () => check()); beforeEach()->skip();", 'skipped'],
    ["describe('b', function () { it('a', fn () => check()); })->skip();", 'skipped'],
    ["uses()->group('REQ-001'); uses()->group('REQ-002')->in('Unit'); it('a', fn () => check());", 'live REQ-001'],
    ["if (false) { it('a', fn () => check()); }", 'skipped'],
    ["it('a', fn () => check())->only(); it('b', fn () => check());", 'live, skipped'],
  ])('PHP-002 reads %j as %j', async (body, expected) => {
    expect(await modes(`<?php\n${body}\n`)).toBe(expected);
  });

  it.each(['file="tests/CartTest.php::it adds"', 'file="Cart (Tests\\Cart)::it adds"', ''])(
    'PHP-004 joins its cases, with %j',
    async (file) => {
      const text =
        "<?php describe('cart', function () { it('adds', fn ($a) => check())->with([1, 2])->group('REQ-001'); });\ntest('REQ-002', fn () => check());";
      const row = (n) =>
        `<testcase classname="Tests.CartTest" ${file} name="\`cart\` → it adds with data set &quot;(${n})&quot;"/>`;
      expect(await statesWith(text, row(1), row(2))).toBe('verified not-run');
      expect(await statesWith(text, row(1))).toBe('not-run not-run');
    },
  );
});

it('PHP-003 skips a class whose base skips in its set-up', async () => {
  const analysis = await analyzeFiles({
    ...SPEC,
    'tests/DbTestCase.php':
      '<?php\nabstract class DbTestCase extends TestCase { function setUp(): void { $this->markTestSkipped(); } }\n',
    'tests/CartTest.php': '<?php\nclass CartTest extends DbTestCase { function test_req_001() { check(); } }\n',
  });
  expect(statesOf(analysis)['REQ-001']).toBe('skipped');
});
