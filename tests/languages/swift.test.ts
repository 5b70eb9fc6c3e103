import { describe, expect, it } from 'vitest';
import { analyzeWithReports, requirements, testcase } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

const FILE = 'Tests/ShopTests/CartTests.swift';
const OTHER = 'Tests/ShopTests/Support.swift';
const inCase = (members) => `import XCTest\nfinal class CartTests: XCTestCase {\n${members}\n}\n`;

async function testsIn(text, others = {}) {
  const analysis = await analyzeFiles({ 'spec/requirements.md': requirements(1), [FILE]: text, ...others });
  expect(findingsOf(analysis, 'test-syntax')).toEqual([]);
  return analysis.testFiles.flatMap(({ tests }) => tests.map(({ path, mode }) => `${path.join('.')}: ${mode}`));
}

it('KTS-003 says where a Quick spec, which is not read, mentions an ID', async () => {
  const text = 'class CartSpec: QuickSpec {\n  override class func spec() { it("REQ-001 adds") { check() } }\n}\n';
  const analysis = await analyzeFiles({ 'spec/requirements.md': requirements(1), [FILE]: text });
  expect(analysis.requirements[0].reason).toContain(`${FILE}:2 mentions it`);
});

describe('XCTest', () => {
  it.each([
    ['XCTAssertEqual(1, total)', 'live'],
    ['try XCTSkipIf(false)\ncheck()', 'live'],
    ['guard let cart else { return }\ntry cart.pay { }', 'live'],
    ['#if false\nreturn\n#endif\nXCTAssert(ok)', 'live'],
    ['#if os(Linux)\nreturn\n#endif\nXCTAssert(ok)', 'live'],
    ['if true, ready { return }\nXCTAssert(ok)', 'live'],
    ['throw XCTSkip("later")', 'skipped'],
    ['try XCTSkipUnless(false, "later")\ncheck()', 'skipped'],
    ['try XCTSkipIf(true && offline)\ncheck()', 'conditional'],
    ['guard online else { throw XCTSkip() }\ncheck()', 'conditional'],
    ['#if os(Linux)\nthrow XCTSkip()\n#else\ncheck()\n#endif', 'conditional'],
    ['try needsNetwork()\ncheck()', 'conditional'],
    ['XCTExpectFailure("known")\ncheck()', 'expected-failure'],
    ['XCTFail("Not implemented")', 'todo'],
    ['// later', 'empty'],
    ['return;\nXCTAssert(ok)', 'empty'],
    ['if false { XCTAssert(ok) }', 'empty'],
    ['for row in [] { XCTAssert(row) }', 'empty'],
    ['#if false\nXCTAssert(ok)\n#endif', 'empty'],
  ])('KTS-003 %j is %s', async (body, mode) => {
    const members = `func testA() throws {\n${body}\n}\nfunc needsNetwork() throws { try XCTSkipIf(offline) }`;
    expect(await testsIn(inCase(members))).toEqual([`CartTests.testA: ${mode}`]);
  });

  it('KTS-003 finds only what the runner collects', async () => {
    const members = `
      private func testHidden() { check() }
      static func testStatic() { check() }
      func testWith(size: Int) { check() }
      func testValue() -> Int { 1 }
      func disabled_testOff() { check() }
      @MainActor func testFound() async throws { check() }`;
    const rest = `
      private extension CartTests { func testPrivate() { check() } }
      class Plain { func testPlain() { check() } }
      class Mock: NSObject { func testConnection() { check() } }
      struct Value: Tests { func testStruct() { check() } }
      func testFree() { check() }`;
    expect(await testsIn(inCase(members) + rest)).toEqual(['CartTests.testFound: live']);
  });

  it('KTS-003 follows a skip through helpers in other files', async () => {
    const helpers = `extension XCTestCase {
      func connect() async throws { try requireNetwork() }
      func requireNetwork() throws { try XCTSkipIf(offline) }
    }`;
    const members = `
      func testA() async throws { try await self.connect(); check() }
      func testB() throws { try XCTSkipOnWindows(); check() }
      func testC() throws { try parser.skipSpace(); check() }`;
    expect(await testsIn(inCase(members), { [OTHER]: helpers })).toEqual([
      'CartTests.testA: conditional',
      'CartTests.testB: conditional',
      'CartTests.testC: live',
    ]);
  });

  it('KTS-003 takes extensions, superclasses and their set-up from other files', async () => {
    const base = `class Base: XCTestCase {
      override func setUpWithError() throws { try XCTSkipIf(offline) }
      func testShared() { check() }
      func testReplaced() { check() }
    }
    extension CartTests { func testExtra() { check() } }`;
    expect(await testsIn('class CartTests: Base { override func testReplaced() { } }', { [OTHER]: base })).toEqual([
      'CartTests.testReplaced: empty',
      'Base.testShared: conditional',
      'CartTests.testShared: conditional',
      'Base.testReplaced: conditional',
      'CartTests.testExtra: conditional',
    ]);
  });
});

describe('Swift Testing', () => {
  it.each([
    ['@Test(arguments: [1, 2]) func a(n: Int) { #expect(n > 0) }', 'live'],
    ['@Test(.enabled(if: true)) func a() { check() }', 'live'],
    ['@Test func a() { @Option() var size: Int\ncheck() }', 'live'],
    ['@Test("A", .disabled()) func a() { check() }', 'skipped'],
    ['@Test(.enabled(if: false)) func a() { check() }', 'skipped'],
    ['@Test(arguments: []) func a(n: Int) { check() }', 'skipped'],
    ['@available(*, unavailable) @Test func a() { check() }', 'skipped'],
    ['@Test func a() throws { try Test.cancel("later") }', 'skipped'],
    ['#if false && DEBUG\n@Test func a() { check() }\n#endif', 'skipped'],
    ['#if true\n#else\n@Test func a() { check() }\n#endif', 'skipped'],
    ['#if false\n#elseif os(iOS)\n@Test func a() { check() }\n#endif', 'conditional'],
    ['@Test(.disabled(if: offline, "No network")) func a() { check() }', 'conditional'],
    ['@Test(.disabled { await offline() }) func a() { check() }', 'conditional'],
    ['@Test func a() async throws { try await withKnownIssue("a") { check() } when: { slow } }', 'expected-failure'],
    ['@Test func a() { Testing::check((@convention(c) () -> Int).self) }', 'live'],
    ['@Test func a() { withKnownIssue { check() } }', 'expected-failure'],
    ['@Test func a() { if slow { withKnownIssue { check() } } }', 'expected-failure'],
  ])('KTS-003 %j is %s', async (text, mode) => {
    expect(await testsIn(text)).toEqual([`a: ${mode}`]);
  });

  it("KTS-003 gives a suite's traits to its extensions and inner suites, within its module", async () => {
    const others = { [OTHER]: '@Suite(.disabled()) struct Cart {}', 'Tests/ApiTests/Cart.swift': 'struct Cart {}' };
    const text = 'extension Cart { struct Inner { @Test func `adds two`() { check() } } }';
    expect(await testsIn(text, others)).toEqual(['Cart.Inner.adds two: skipped']);
  });

  it.each([
    '@Test func `REQ-001 adds`() { check() }',
    '@Test(.requirement("REQ-001")) func a() { check() }',
    '@Suite("REQ-001 cart") struct Cart { @Test func a() { check() } }',
    '/// Verifies REQ-001.\nextension Cart { @Test func a() { check() } }',
    'struct Cart {\n  // @llr REQ-001\n  @Test func a() { check() }\n}',
  ])('KTS-003 %j cites', async (text) => {
    const config = 'citations: { patterns: ["@llr {ids}"] }';
    const analysis = await analyzeFiles({
      'spec/requirements.md': requirements(1),
      'tracebook.yaml': config,
      [FILE]: text,
    });
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested' });
  });

  it('KTS-003 takes no ID from arguments or from the reason for a skip', async () => {
    const text =
      '@Test(.bug("REQ-001"), .disabled(if: a, "REQ-001"), arguments: ["REQ-001"]) func a(id: String) { check() }';
    const analysis = await analyzeFiles({ 'spec/requirements.md': requirements(1), [FILE]: text });
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
  });
});

describe('reports', () => {
  async function statesWith(files, suite, ...cases) {
    const report = `<testsuites><testsuite name="${suite}">${cases.map((each) => testcase(...each)).join('')}</testsuite></testsuites>`;
    const analysis = await analyzeWithReports({
      'spec/requirements.md': requirements(2),
      ...files,
      'reports/junit.xml': report,
    });
    const warnings = analysis.diagnostics.filter(({ rule }) => rule === 'skip-unreported');
    return [...Object.values(statesOf(analysis)), ...warnings.map(({ rule, line }) => `${rule}:${line}`)].join(' ');
  }
  const CASE = {
    [FILE]: inCase(
      '// Verifies REQ-001\nfunc testAdd() { check() }\n// Verifies REQ-002\nfunc testAddTwice() { check() }',
    ),
  };
  const SUITE = {
    [FILE]: `struct Cart { @Suite("When empty") struct Empty {
      // Verifies REQ-001
      @Test("Adds one", arguments: [1]) func add(_ n: Int) { check() }
      // Verifies REQ-002
      @Test func add() { check() }
    } }`,
  };

  it.each([
    ['ShopTests.CartTests', 'testAdd'],
    ['CartTests', 'testAdd()'],
    ['Shop_iOS_Tests.CartTests', 'testAdd'],
  ])('KTS-004 %s %s verifies its own method', async (type, name) => {
    expect(await statesWith(CASE, 'TestResults', [type, name])).toBe('verified not-run');
  });

  it.each([
    ['ShopTests.Cart.Empty', 'add(_:)'],
    ['Empty', 'add(_:) [1]'],
    ['When empty', 'Adds one'],
    ['SwiftTesting', '&quot;Adds one&quot;'],
  ])('KTS-004 %s %s fails its own function', async (type, name) => {
    expect(await statesWith(SUITE, 'TestResults', [type, name, 'failed'])).toBe('failing not-run');
  });

  it('KTS-004 takes no case from a namesake in another module or language', async () => {
    const files = { ...CASE, 'Tests/ApiTests/CartTests.swift': inCase('func testOther() { check() }') };
    const cases = [
      ['ApiTests.CartTests', 'testAdd'],
      ['shop.CartTests', 'testAddTwice'],
    ];
    expect(await statesWith(files, 'TestResults', ...cases)).toBe('not-run not-run');
  });

  it("KTS-004 does not believe SwiftPM's pass of a method that may have skipped itself", async () => {
    const files = { [FILE]: CASE[FILE].replace('{ check() }', 'throws { try XCTSkipIf(offline); check() }') };
    const cases = [
      ['ShopTests.CartTests', 'testAdd'],
      ['ShopTests.CartTests', 'testAddTwice'],
    ];
    expect(await statesWith(files, 'TestResults', ...cases)).toBe('skipped verified skip-unreported:4');
    expect(await statesWith(files, 'ShopTests.CartTests', ...cases)).toBe('verified verified');
  });
});

it.each(['return label as? String ?? ""', 'while true { if await door.isOpen { return }\nawait Task.yield() }'])(
  'KTS-003 reads the tests beside a helper that holds %j',
  async (body) => {
    const text = inCase(`func helper() async {\n${body}\n}\nfunc testAdd() { check() }`);
    expect(await testsIn(text)).toEqual(['CartTests.testAdd: live']);
  },
);
