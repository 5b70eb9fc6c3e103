// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyzeFiles } from '../support/project.ts';

const AROUND = {
  js: ['a.test.ts', "it('a', async () => {\n%s\n});"],
  py: ['test_a.py', 'def test_a():\n    %s\n'],
  go: ['a_test.go', 'package a\nfunc TestA(t *testing.T) {\n%s\n}\n'],
  rs: ['tests/a.rs', '#[test]\nfn a() {\n%s\n}'],
  java: ['src/test/java/ATest.java', 'class ATest { @Test void a() {\n%s\n} }'],
  cs: ['ATests.cs', 'public class ATests { [Fact] public void A() {\n%s\n} }'],
  kt: ['src/test/kotlin/ATest.kt', 'class ATest {\n@Test fun a() {\n%s\n}\n}'],
  swift: ['Tests/ATests/ATests.swift', '@Test func a() throws {\n%s\n}'],
  rb: ['spec/a_spec.rb', "describe 'A' do\nit 'a' do\n%s\nend\nend"],
  php: ['tests/ATest.php', '<?php class ATest extends TestCase { public function testA() {\n%s\n} }'],
  cpp: ['tests/a_test.cpp', '#include <gtest/gtest.h>\nTEST(A, B) {\n%s\n}'],
};

async function testsIn(language, text, config = {}) {
  const files = { 'tracebook.yaml': JSON.stringify(config), 'spec/a.md': '### REQ-001: Opens' };
  const { testFiles } = await analyzeFiles({ ...files, [AROUND[language][0]]: text });
  return testFiles.flatMap(({ tests }) => tests);
}

const withBody = (language, body, config?) =>
  testsIn(
    language,
    AROUND[language][1].replace('%s', () => body),
    config,
  );
const rowsOf = (table) => Object.entries(table).flatMap(([language, texts]) => texts.map((text) => [language, text]));

const HOLLOW = {
  js: [
    'expect(true).toBe(true);',
    'const a = { b: [1] }; expect(a.b).not.toEqual([]); // total()',
    'const f = vi.fn().mockReturnValue(3); expect(f()).toBe(3); expect(f).toHaveBeenCalled();',
    "assert.ok(1 + 1 === 2, 'total()');",
    "const roles = ['admin']; expect(roles.includes('admin')).toBe(true); expect(Array.isArray(roles)).toBe(true);",
    'const limit: number = 10/2; expect([1, 9].filter((x) => x > limit).reduce((a, b) => a + b)).toBe(9);',
    'try { expect(total()).toBe(3); } catch { expect(true).toBe(true); }',
    'const n = 1; console.log(`${n}`);',
    'try { expect(await total()).toBe(3); } catch (error) { console.log(error.message); }',
  ],
  py: [
    '"""Adds."""\n    assert True',
    'limit: int = 5\n    assert round(limit) == pytest.approx(5)',
    'try:\n        assert total() == 3\n    except (AssertionError, Exception):\n        assert True',
    'assert (1 == 2, "never checked")',
    'm = Mock(return_value=3)\n    assert m() == 3\n    m.assert_called_once()',
    'try:\n        assert total() == 3\n    except Exception:\n        pass',
  ],
  go: ['t.Log("later")', 'got, want := 1, 1\nif got != want { t.Fatal("no") }', 'require.True(t, true)'],
  rs: ['assert!(true);', 'let mut a = 2; a += 2; assert_eq!(a, 4, "{a}");', 'println!("later");'],
  java: [
    'assertTrue(true);',
    'int a = 1; Assertions.assertEquals(1, a);',
    'try { assertEquals(3, total()); } catch (Throwable t) { }',
  ],
  cs: ['Assert.True(true);', 'Console.WriteLine("later");', 'try { Assert.Equal(3, Total()); } catch { }'],
  kt: ['assertTrue(true)', 'val a = 1\na shouldBe 1', 'try { assertEquals(3, total()) } catch (e: Throwable) { }'],
  swift: ['#expect(true)', 'let a = 1\nXCTAssertEqual(a, 1)', 'print("later")'],
  rb: [
    'expect(true).to be true',
    'd = double(total: 3)\nexpect(d.total).to eq(3)',
    'expect(total).to eq(3)\nrescue Exception',
  ],
  php: [
    '$this->assertTrue(true);',
    '$a = 1; self::assertSame(1, $a);',
    'try { $this->assertSame(3, total()); } catch (\\Throwable $e) { }',
  ],
  cpp: ['EXPECT_TRUE(true);', 'int a = 1; ASSERT_EQ(a, 1) << "no";', 'std::cout << "later" << std::endl;'],
};

const LIVE = {
  js: [
    'checkInvariants();',
    "parse('{}'); expect(true).toBe(true);",
    'expect(total());',
    'expect(result).toBe(3);',
    'result = 3;',
    'if (1) { const total = 1; } expect(total).toBe(3);',
    '[1].map((total) => total); expect(total).toBe(3);',
    '[1].map(total, (x) => x);',
    'let r; try { r = run(); } catch {} r.length;',
    'expect(done).toBe(true);',
    'expect(string()).toBeDefined();',
    "expect('a').toBeValidId();",
    "expect('a'.slug()).toBe('a');",
    'console.log(`${total()}`);',
    'const a = { total }; expect(a).toEqual({});',
    'const a: Cart = {}; expect(true).toBe(true);',
    '// @ts-expect-error\nconst a: number = "";',
    'expect(/"/ + total + /"/).toBeTruthy();',
    "throw new Error('broken');",
    "try { parse('{'); } catch { expect(true).toBe(false); }",
    'try { run(); } catch (error) { throw error; }',
    'let ok = false; try { run(); ok = true; } catch {} expect(ok).toBe(true);',
    'expect.assertions(1); try { expect(total()).toBe(3); } catch {}',
    'try { expect.soft(total()).toBe(3); } catch {}',
    'try { run(); } catch {} finally { close(); }',
  ],
  py: [
    'import shop\n    assert True',
    'assert 4 // total() == 2',
    'print(f"{total()}")',
    'self.assertTrue(self.ok)',
    'try:\n        run()\n    except Exception as e:\n        e.verify()',
    'try:\n        run()\n    except Exception:\n        assert True == False',
    'try:\n        assert total() == 3\n    except AssertionError:\n        pass',
    'try:\n        run()\n        pytest.fail("no error")\n    except Exception:\n        pass',
    'try:\n        run()\n    except Exception:\n        return\n    assert False',
  ],
  go: ['var _ Store = nil', 'limit := limit\nrequire.Equal(t, 1, limit)', 't.Log(total())', 't.Fatal("broken")'],
  rs: [
    'let _: Cart;',
    'let a = &mut total();',
    'assert_eq!("a".slug(), "a");',
    'println!("{LIMIT}");',
    "let a: &'static Cart<'static>;",
  ],
  java: ['new Cart(); assertTrue(true);', 'try { assertEquals(3, total()); } catch (Exception e) { }'],
  cs: [
    'Console.WriteLine($"{Total()}");',
    'try { Run(); } catch (IOException) { }',
    'try { Run(); } catch (Exception e) when (e.IsMild) { }',
  ],
  kt: ['println("$total")', 'assertEquals("a", "a".slug)'],
  swift: ['print("\\(total)")', 'let a: Money = 1\n#expect(a == 1)', '#expect(.zero == 0)'],
  rb: [
    'expect(total).to eq(3)',
    'puts "#{total}"',
    'expect(1).to be_valid',
    'expect(p).to eq(3)',
    'd = double(total:)',
    'expect(total).to eq(3)\nrescue => e',
  ],
  php: ['$this->assertTrue($this->ok);', 'echo "{$this->total()}";', '$this->expectOutputString("a"); echo "a";'],
  cpp: [
    'static_assert(true); EXPECT_TRUE(true);',
    'EXPECT_EQ(1_km, 1000);',
    'EXPECT_EQ(INFO, 1);',
    'Cart cart; EXPECT_TRUE(true);',
  ],
};

describe('a body', () => {
  it.each(rowsOf(HOLLOW))('HOL-001 in %s of %j is hollow', async (language, body) => {
    expect(await withBody(language, body)).toMatchObject([
      { mode: 'hollow', reason: expect.stringMatching(/line \d/) },
    ]);
  });

  it.each(rowsOf(LIVE))('HOL-002 in %s of %j is live', async (language, body) => {
    expect(await withBody(language, body)).toMatchObject([{ mode: 'live' }]);
  });

  it.each([
    ['py', 'assert False'],
    ['js', 'expect(true).toBe(false);'],
    ['rs', 'assert!(false);'],
    ['cs', 'Assert.True(false, "later");'],
    ['cpp', 'EXPECT_TRUE(false);'],
  ])('HOL-002 in %s of %j can only fail, so is a todo', async (language, body) => {
    expect(await withBody(language, body)).toMatchObject([{ mode: 'todo' }]);
  });

  it.each([
    ['const a = 1;\nexpect(a).toBe(1);', "line 3 asserts only on constants or mocks of the test's own"],
    ['const a = 1;\nexpect(a);', 'the assertion on line 3 has no matcher'],
    ["console.log('later');", 'line 2 only logs'],
    ['\nreturn 1 === 2;', 'line 3 returns a value that nothing checks'],
    ['try {\nexpect(total()).toBe(3);\n} catch {}', 'the handler on line 4 swallows every failure'],
    ["covers('REQ-001');\nconst a = 1;", 'its body, from line 3, runs none of the project'],
  ])('HOL-001 of %j says why, with LF or CRLF', async (body, reason) => {
    for (const end of ['\n', '\r\n']) {
      const tests = await withBody('js', body.replaceAll('\n', end), { citations: { patterns: ['covers("{id}")'] } });
      expect(tests).toMatchObject([{ mode: 'hollow', reason }]);
    }
  });

  it('HOL-002 is live wherever a call to the project stands among hollow statements', async () => {
    const statements = fc.array(fc.constantFrom(...HOLLOW.js), { maxLength: 3 });
    const property = fc.asyncProperty(statements, statements, async (before, after) => {
      expect(await withBody('js', [...before, 'total();', ...after].join('\n'))).toMatchObject([{ mode: 'live' }]);
    });
    await fc.assert(property, { seed: 19, numRuns: 20 });
  });
});

describe('what runs around a body', () => {
  const CONSTANT = "it('a', () => expect(1).toBe(1));";

  it.each(
    rowsOf({
      js: [
        `afterEach(() => server.verify());\n${CONSTANT}`,
        "import '../src/includes.js';\nit('a', () => expect([1].includes(1)).toBe(true));",
        "import { Array } from '../src/index.js';\nit('a', () => expect(Array.isArray([])).toBe(true));",
        `function expect() {}\n${CONSTANT}`,
        "it('a', ({ app }) => expect(1).toBe(1));",
        "jasmine.clock();\nit('a', () => { try { expect(total()).toBe(3); } catch {} });",
      ],
      py: [
        'def test_a(migrated):\n    assert True',
        '@pytest.mark.usefixtures("migrated")\ndef test_a():\n    assert True',
        '@golden("a.txt")\ndef test_a():\n    return "a"',
        'from shop import sum\ndef test_a():\n    assert sum([1]) == 1',
        'sum = Summer()\ndef test_a():\n    assert sum(1) == 1',
        'from shop import *\ndef test_a():\n    assert max(1, 2) == 2',
        '@pytest.fixture(autouse=True)\ndef sound():\n    yield\n    assert ok()\ndef test_a():\n    assert True',
        'class TestA(TestCase):\n    def tearDown(self):\n        self.assertTrue(ok())\n    def test_a(self):\n        assert True',
      ],
      rs: ['#[rstest]\nfn a(cart: Cart) { assert!(true); }'],
      java: [
        '@SpringBootTest class ATest { @Test void a() { assertTrue(true); } }',
        'class ATest { @Test @Sql("a.sql") void a() { assertTrue(true); } }',
        'class ATest { @AfterEach void end() { verify(store).close(); } @Test void a() { assertTrue(true); } }',
      ],
      kt: ['class ATest : FunSpec({\nafterTest { store.size shouldBe 0 }\ntest("a") { 1 shouldBe 1 }\n})'],
      cs: ['public class ATests { [Test] public void A() { try { Assert.AreEqual(3, Total()); } catch { } } }'],
      swift: [
        '@Test(.migrated) func a() { #expect(true) }',
        '@testable import Testing\n@Test func a() { #expect(true) }',
      ],
      rb: ["describe 'A' do\nafter { expect(store).to be_empty }\nit('a') { expect(1).to eq(1) }\nend"],
      cpp: [
        '#include <gtest/gtest.h>\nclass A : public testing::Test {\nvoid TearDown() override { EXPECT_TRUE(ok()); }\n};\nTEST_F(A, B) { EXPECT_TRUE(true); }',
        '#include <catch2/catch.hpp>\nTEST_CASE("a") { run(); SECTION("b") { CHECK(true); } }',
      ],
    }),
  )('HOL-002 keeps a test live in %s: %j', async (language, text) => {
    expect(await testsIn(language, text)).toMatchObject([{ mode: 'live' }]);
  });

  it.each(
    rowsOf({
      js: [
        "it('a', (done) => { expect(1).toBe(1); done(); });",
        `beforeEach(() => reset());\n${CONSTANT}`,
        `describe('b', () => { afterEach(() => verify()); it('b', run); });\n${CONSTANT}`,
      ],
      py: ['@pytest.mark.slow\n@pytest.mark.requirement("REQ-001")\ndef test_a(tmp_path):\n    assert True'],
      java: ['class ATest { @Test @DisplayName("a") @Verifies("REQ-001") void a() { assertTrue(true); } }'],
      kt: ['class ATest : FunSpec({\ntest("a") { 1 shouldBe 1 }\n})'],
      php: ["<?php it('a', fn () => expect(true)->toBeTrue());"],
      swift: ['@Test("Adds", .tags(.cart)) func a() { #expect(true) }'],
    }),
  )('HOL-001 leaves a test hollow in %s: %j', async (language, text) => {
    expect((await testsIn(language, text)).at(-1)).toMatchObject({ mode: 'hollow' });
  });
});

it('SRC-001 takes no method of a parameter named test for a test', async () => {
  const text = `const names = tests.map((test) => test.path.join('REQ-001'));
    tests.forEach((test) => { test.name.replace('a', other); test.log('b'); });
    layer(store)((it) => { it.effect('c', body); it.todo('d'); });`;
  expect((await testsIn('js', text)).map(({ path }) => path)).toEqual([['c'], ['d']]);
});
