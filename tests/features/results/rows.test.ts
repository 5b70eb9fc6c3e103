// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are JavaScript source
import { expect, it } from 'vitest';
import { statesOf } from '../../support/project.ts';
import { analyzeWithReports, junit, read, requirements, suite, testcase } from './support.ts';

/** The state of REQ-001, given source files and each report's cases. */
async function stateOf(files, ...reports) {
  const written = Object.fromEntries(reports.map((cases, index) => [`reports/${index}.xml`, junit(...cases)]));
  const analysis = await analyzeWithReports({ 'spec/requirements.md': requirements(1), ...files, ...written });
  return statesOf(analysis)['REQ-001'];
}

const pytestRow = (id, outcome) => testcase('test_a', `test_req_001[${id}]`, outcome);
const pytestTable = (above, body = 'run()') => ({ 'test_a.py': `${above}\ndef test_req_001(x):\n    ${body}` });
const TWO_ROWS = '@mark.parametrize("x", [1, 2])';

it('RPT-002 needs every row of a literal pytest table, from any shard', async () => {
  const files = pytestTable(TWO_ROWS);
  expect(await stateOf(files, [pytestRow(1)], [pytestRow(1)])).toBe('not-run');
  expect(await stateOf(files, [pytestRow(1)], [pytestRow(2)])).toBe('verified');
  expect(await stateOf(files, [pytestRow(1, 'failed')])).toBe('failing');
  expect(await stateOf(files, [testcase('test_a', 'test_req_001')])).toBe('verified');
});

it('RPT-002 tells a row that skipped itself from one that was filtered out', async () => {
  const files = pytestTable(TWO_ROWS, 'if x == 2: pytest.skip("x")');
  expect(await stateOf(files, [pytestRow(1), pytestRow(2, 'skipped')])).toBe('verified');
  expect(await stateOf(files, [pytestRow(1)])).toBe('not-run');
});

it("RPT-002 counts a fixture's parameters as rows, unless the test replaces them", async () => {
  const conftest = { 'conftest.py': '@pytest.fixture(params=["disk", "memory"])\ndef x(request): run()' };
  expect(await stateOf({ ...conftest, ...pytestTable('') }, [pytestRow('disk')])).toBe('not-run');
  const replaced = pytestTable('@mark.parametrize("x", ["disk"], indirect=True)');
  expect(await stateOf({ ...conftest, ...replaced }, [pytestRow('disk')])).toBe('verified');
});

const stores = (params, parameters = '') => `@pytest.fixture(params=${params})\ndef x(${parameters}): run()`;
const BASES = `${TWO_ROWS}\nclass Root: pass\nclass Left(Root): pass\nclass Right(Root): pass\nimport pytest`;

it.each([
  pytestTable(stores('[1, 2]', 'x')),
  pytestTable(stores('load()', 'x')),
  pytestTable(`STORES = [1, 2]\n${stores('STORES')}\nSTORES = [1, 2, 3]`),
  pytestTable(`if FULL:\n    ${stores('[1, 2, 3]').replace('\n', '\n    ')}`),
  pytestTable('@mark.parametrize(NAMES, [1, 2])'),
  pytestTable('@mock.patch("os.getcwd")'),
])('RPT-002 counts no rows that may not run in %j', async (files) => {
  const conftest = { 'conftest.py': stores('[1, 2, 3]') };
  expect(await stateOf({ ...conftest, ...files }, [pytestRow(1), pytestRow(2)])).toBe('verified');
});

it('RPT-002 does not count a table twice when two bases inherit it', async () => {
  const text = 'from bases import Left, Right\nclass TestA(Left, Right):\n    def test_req_001(self, x): run()';
  const cases = [1, 2].map((id) => testcase('test_a.TestA', `test_req_001[${id}]`));
  expect(await stateOf({ 'bases.py': BASES, 'test_a.py': text }, cases)).toBe('verified');
});

it.each([
  [`${TWO_ROWS}\n@mark.parametrize("y", (1, 2, 3))`, 6],
  ['ROWS = [1, 2, *more]\n@mark.parametrize("x", ROWS)', 2],
  ['@parameterized.expand([(1,), (2,)])', 2],
  ['ROWS = [1, 2]\nclass Other:\n    ROWS = [1, 2, 3]\n@mark.parametrize("x", ROWS)', 2],
  ['pytestmark = mark.parametrize("x", [1, 2, 3])\npytestmark = mark.parametrize("x", [1, 2])', 2],
  ['ROWS = [1, 2]\ndel ROWS[0]\n@mark.parametrize("x", ROWS)', undefined],
  ['ROWS = [1, 2]\nROWS[:] = fast()\n@mark.parametrize("x", ROWS)', undefined],
  ['ALL = [1, 2]\nif FULL:\n    ROWS = ALL\n@mark.parametrize("x", ROWS)', undefined],
  ['ROWS = [1, 2]\nROWS.pop()\n@mark.parametrize("x", ROWS)', undefined],
  ['ROWS = [1]\nif FULL:\n    ROWS = [1, 2]\n@mark.parametrize("x", ROWS)', undefined],
  ['ROWS = []\nfor row in load():\n    ROWS.append(row)\n@mark.parametrize("x", ROWS)', undefined],
])('SRC-004 %j lists %s rows', async (above, rows) => {
  const [test] = (await read('test_a.py', pytestTable(above)['test_a.py'])).tests;
  expect([test.mode, test.rows]).toEqual(['live', rows]);
});

const RUN = 't.Run(n, func(t *testing.T) { run() })';
const TABLE = 'names := []string{"a", "b"}\n';
const goTest = (body) => `package a\nfunc TestREQ_001(t *testing.T) {\n${body}\n}\n`;
const loop = (body) => `for _, n := range names {\n${body}\n}`;

it.each([
  [TABLE + loop(RUN), [2]],
  [`for n := range map[string]int{"a": 1, "b": 2} {\n${RUN}\n}`, [2]],
  [
    TABLE + loop('t.Run(n, func(t *testing.T) { t.Run("x", check); if y { t.Run("y", check) } })'),
    [undefined, undefined],
  ],
  [TABLE + loop(`needDocker(t, n)\n${RUN}`), [undefined]],
  [`${TABLE}keepFast(&names)\n${loop(RUN)}`, [undefined]],
  [`${TABLE}func(names []string) {\n${loop(RUN)}\n}(fast)`, [undefined]],
  [`${TABLE}check(len(names), names[0])\n${loop(RUN)}`, [2]],
  [TABLE + loop(`if n == "b" { continue }\n${RUN}`), [undefined]],
  [`${TABLE}names = names[:1]\n${loop(RUN)}`, [undefined]],
  [`${TABLE}t.Run("a", check)\n${loop(RUN)}`, [undefined, undefined]],
])('SRC-004 the subtests of %j have %j rows', async (body, rows) => {
  expect((await read('a_test.go', goTest(body))).tests.map((test) => test.rows)).toEqual(rows);
});

it('RPT-002 needs every row of a Go table, even where one name is a prefix of another', async () => {
  const files = { 'go.mod': 'module m\n', 'a_test.go': goTest(TABLE + loop(RUN)) };
  const ran = (...names) => ['', ...names].map((name) => testcase('m', `TestREQ_001${name}`));
  expect(await stateOf(files, ran('/a'))).toBe('not-run');
  expect(await stateOf(files, ran('/api', '/api/v1'))).toBe('verified');
});

it('RPT-002 needs every case of an rstest', async () => {
  const files = { 'src/lib.rs': '#[rstest]\n#[case(1)]\n#[case::two(2)]\nfn req_001(#[case] n: u8) { run(); }' };
  const ran = (...names) => names.map((name) => testcase('shop', `req_001::${name}`));
  expect(await stateOf(files, ran('case_1'))).toBe('not-run');
  expect(await stateOf(files, ran('case_1', 'case_2_two'))).toBe('verified');
});

it("RPT-004 does not take one file's rows for a pass of its namesake in another", async () => {
  const text = '@mark.parametrize("x", load())\ndef test_req_001(x): run()';
  expect(await stateOf({ 'a/test_a.py': text, 'b/test_a.py': text }, [pytestRow(1), pytestRow(2)])).toBe('not-run');
});

it('RPT-002 needs a pass of a skipped row, unless the source explains the skip', async () => {
  const report = [pytestRow(1), pytestRow(2, 'skipped')];
  const marked = '[1, pytest.param(2, marks=mark.skipif(WINDOWS, reason="x"))]';
  const computed = '[pytest.param(n, marks=marks_for(n)) for n in load()]';
  const inConftest = { 'conftest.py': stores(marked), ...pytestTable('') };
  expect(await stateOf(pytestTable(TWO_ROWS), report)).toBe('not-run');
  expect(await stateOf(pytestTable('@mark.parametrize("x", load())'), report)).toBe('not-run');
  expect(await stateOf(pytestTable(TWO_ROWS), report, [pytestRow(2)])).toBe('verified');
  expect(await stateOf(pytestTable(`@mark.parametrize("x", ${marked})`), report)).toBe('verified');
  expect(await stateOf(pytestTable(`@mark.parametrize("x", ${computed})`), report)).toBe('verified');
  expect(await stateOf(inConftest, report)).toBe('verified');
});

it('RPT-002 does not verify a row that cites an ID when some row skipped itself', async () => {
  const table = '@mark.parametrize("x", [1, pytest.param(2, marks=mark.requirement("REQ-001"))])';
  const files = { 'test_a.py': `${table}\ndef test_a(x):\n    if x == 2: pytest.skip("x")\n    run()` };
  const report = [testcase('test_a', 'test_a[1]'), testcase('test_a', 'test_a[2]', 'skipped')];
  expect(await stateOf(files, report)).toBe('skipped');
});

const IT = "it('adds ' + n, run);";

it.each([
  ["it.each([1, 2, ...more])('adds %i', run);", 2],
  ["it.each`\n a | b\n ${1} | ${2}\n ${3} | ${4}\n ${5} | ${6}\n`('adds $a', run);", 3],
  ["describe.each([1, 2])('%i', () => { it.for([1, 2, 3])('adds %i', run); });", 6],
  [`const ROWS = [1, 2] as const; describe('a', () => { for (const n of ROWS) ${IT} });`, 2],
  [`[1, 2, 3].forEach((n) => { ${IT} });`, 3],
  [`for (const a of load()) for (const n of [1, 2]) ${IT}`, 2],
  [`for (const a of [1, 2]) for (const n of a.items) ${IT}`, undefined],
  [`for (const n of [1, 2]) if (n > 1) ${IT}`, undefined],
  [`for (const n of [1, 2]) { if (slow(n)) continue; ${IT} }`, undefined],
  [`[1, 2].forEach((n) => { if (slow(n)) return; ${IT} });`, undefined],
  [`[1, 2].filter(fast).forEach((n) => { ${IT} });`, undefined],
  [`const ROWS = [1, 2]; ROWS.pop(); for (const n of ROWS) ${IT}`, undefined],
  [`const ROWS = [1, 2]; keepFast(ROWS); for (const n of ROWS) ${IT}`, undefined],
  [`let ROWS = [1, 2]; if (CI) ROWS = [1]; for (const n of ROWS) ${IT}`, undefined],
  [`const ROWS = [1, 2]; for (const { ROWS } of load()) for (const n of ROWS) ${IT}`, undefined],
])('SRC-004 the JavaScript table %j lists %s rows', async (text, rows) => {
  expect((await read('a.test.ts', text)).tests.map((test) => test.rows)).toEqual([rows]);
});

const inJavaScript = (...names) => names.map((name) => testcase('a.test.js', name));

it('RPT-002 needs every row of a JavaScript loop, though rows may share a name', async () => {
  const files = { 'a.test.js': "for (const n of [1, 1, 2]) it('REQ-001 adds ' + n, run);" };
  const [one, two] = inJavaScript('REQ-001 adds 1', 'REQ-001 adds 2');
  expect(await stateOf(files, [one, one], [one, one])).toBe('not-run');
  expect(await stateOf(files, [one, one], [two])).toBe('verified');
});

it('RPT-002 does not take a pass in one suite of a table for its skipped namesake in another', async () => {
  const files = { 'a.test.js': "for (const kind of load()) describe('kind ' + kind, () => it('REQ-001 works', run));" };
  const row = (kind, outcome) => suite(`name="kind ${kind}"`, testcase('test', 'REQ-001 works', outcome));
  expect(await stateOf(files, [row('x'), row('y', 'skipped')])).toBe('not-run');
  expect(await stateOf(files, [row('x'), row('y', 'skipped')], [row('y')])).toBe('verified');
});

it("RPT-002 does not miss a row whose name fits another table's title better", async () => {
  const text = "it.each(['a', 'b twice'])('REQ-001 adds %s', run); it.each(['c', 'd'])('REQ-001 adds %s twice', run);";
  const ran = (...rows) => inJavaScript(...rows.map((row) => `REQ-001 adds ${row}`));
  expect(await stateOf({ 'a.test.js': text }, ran('a', 'b twice', 'c twice', 'd twice'))).toBe('verified');
  expect(await stateOf({ 'a.test.js': text }, ran('a', 'c twice', 'd twice'))).toBe('not-run');
});

const javaTable = (source) => `class ATest { @ParameterizedTest ${source} void req_001(String x) { run(); } }`;
const csharpTable = (attributes) => `public class ATests { ${attributes} public void Req_001(int x) { Run(); } }`;

it.each([
  ['ATest.java', javaTable('@NullAndEmptySource @ValueSource(strings = {"a", /* b */ "c"})'), 4],
  ['ATest.java', javaTable('@CsvSource(value = {"x", "a", "b"}, useHeadersInDisplayName = true)'), 2],
  ['ATest.java', javaTable(`@CsvSource(textBlock = """\n  # don't count\n  a\n\n  'b\n  c'\n  """)`), 2],
  ['ATest.java', javaTable('@EnumSource(names = {"A", "B"})'), 2],
  ['ATest.java', javaTable('@EnumSource(names = {"A", "B"}, mode = EXCLUDE)'), undefined],
  ['ATest.java', javaTable('@MethodSource({"few", "more"})'), undefined],
  ['ATest.java', 'class ATest { @RepeatedTest(3) void req_001() { run(); } }', 3],
  ['ATests.cs', csharpTable('[Theory, InlineData(1), InlineData(2)] [InlineData(2)]'), 2],
  ['ATests.cs', csharpTable('[TestCase(1)] [TestCase(2)] [TestCase(3, TestName = Odd)]'), 2],
  ['ATests.cs', csharpTable('[TestMethod] [DataRow(1)] [DataRow(2)] [DataRow(3, IgnoreMessage = "x")]'), 3],
])('SRC-004 in %s, %j lists %s rows', async (file, text, rows) => {
  const { tests } = await read(file, text.replace('public class', '[TestClass] $&'));
  expect(tests.map((test) => test.rows)).toEqual([rows]);
});

it('RPT-002 needs every row of a Java table', async () => {
  const files = { 'src/test/java/ATest.java': javaTable('@ValueSource(strings = {"a", "b"})') };
  const row = (index, outcome) => testcase('ATest', `req_001(String)[${index}]`, outcome);
  expect(await stateOf(files, [row(1)])).toBe('not-run');
  expect(await stateOf(files, [row(1), row(2, 'skipped')])).toBe('not-run');
  expect(await stateOf(files, [row(1), row(2)])).toBe('verified');
});

it('RPT-002 needs every row of a C# table, and accepts a skip that the source lists', async () => {
  const files = { 'ATests.cs': csharpTable('[Theory] [InlineData(1)] [InlineData(2)] [InlineData(3, Skip = "x")]') };
  const row = (x, outcome) => testcase('ATests', `Req_001(x: ${x})`, outcome);
  expect(await stateOf(files, [row(1)])).toBe('not-run');
  expect(await stateOf(files, [row(1), row(3, 'skipped')])).toBe('not-run');
  expect(await stateOf(files, [row(1), row(2), row(3, 'skipped')])).toBe('verified');
});

it.each([
  ['REQ-001 trims the text %s', 'REQ-001 trims the text '],
  ['REQ-001 trims %s at both ends', 'REQ-001 trims  at both ends'],
  ['%s is trimmed by REQ-001', ' is trimmed by REQ-001'],
  ['REQ-001 joins %s %s', 'REQ-001 joins  '],
])('RPT-002 joins a row whose placeholders are empty to %j', async (title, emptyRow) => {
  const files = { 'a.test.js': `it.each([['', ''], ['a', 'b']])('${title}', (text) => run(text));` };
  const filled = testcase('a.test.js', title.replaceAll('%s', 'a'));
  expect(await stateOf(files, [filled, testcase('a.test.js', emptyRow)])).toBe('verified');
  expect(await stateOf(files, [filled, testcase('a.test.js', emptyRow, 'failed')])).toBe('failing');
  expect(await stateOf(files, [filled, testcase('a.test.js', 'REQ-001 trims both ends')])).toBe('not-run');
});
