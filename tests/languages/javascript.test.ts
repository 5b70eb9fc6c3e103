// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, it } from 'vitest';
import { outline, read } from '../features/results/support.ts';

const script = (text, settings) => outline('a.test.ts', text, settings);

it.each([
  ["it.effect(\n  'a',\n  () => run())", 'live'],
  ["test('a', withDatabase(run), 5000)", 'live'],
  ["test.concurrent.skip('a', run)", 'skipped'],
  ["xit('a', run)", 'skipped'],
  ["it('a')", 'todo'],
  ["it.fails('a', run)", 'expected-failure'],
  ["it.skipIf(windows)('a', run)", 'conditional'],
  ["it.skipIf(true)('a', run)", 'skipped'],
  ["const on = false; it.runIf(on)('a', run)", 'skipped'],
  ["let on = false; on = probe(); it.runIf(on)('a', run)", 'conditional'],
  ["(ci ? it : it.skip)('a', run)", 'conditional'],
  ["const later = it.skip; later('a', run)", 'skipped'],
  ["import { test as base } from 'x'; const mine = base.extend({}); mine('a', run)", 'live'],
  ["test('a', { skip: 'why' }, run)", 'skipped'],
  ["test('a', { skip: !url }, run)", 'conditional'],
  ["test('a', { skip: false }, run)", 'live'],
  ["it('a', function () { this.skip(); run(); })", 'skipped'],
  ["it('a', ({ skip }) => { if (slow) skip(); run(); })", 'conditional'],
  ["test('a', () => { test.fail(); run(); })", 'expected-failure'],
  ["test('a', () => { test.skip(mobile, 'why'); run(); })", 'conditional'],
  ["test.skip(({ mobile }) => mobile, 'why'); test('a', run)", 'conditional'],
  ["test('a', run); test.fixme()", 'skipped'],
  ["before(function () { if (!url) this.skip(); }); it('a', run)", 'conditional'],
  ["it('a', () => { query.skip(10); assert.fail(); })", 'live'],
  ["it('a', () => { return; run(); })", 'empty'],
  ["const noop = () => {}; it('a', noop)", 'empty'],
  ["it.each([])('a', run)", 'empty'],
  ["if (linux) it('a', run)", 'conditional'],
  ["if (false) { it('a', run) }", 'skipped'],
  ["describe('a', () => { beforeEach(run); })", 'empty'],
  ["describe('a', () => { conformance(store); })", 'live'],
  ["Deno.test({ name: 'a', ignore: true, fn() { run(); } })", 'skipped'],
])('SRC-003 %j is %s', async (text, mode) => {
  expect(await script(text)).toEqual([`a: ${mode}`]);
});

it.each([
  "// it('REQ-001', run)",
  "const source = `it('REQ-001', run)`",
  "/REQ/.test('REQ-001')",
  "context.on('REQ-001', () => run())",
  "test.beforeEach('REQ-001', () => run())",
  "const rows = [{ name: 'REQ-001' }]",
])('SRC-002 %j registers no test', async (text) => {
  expect(await script(text)).toEqual([]);
});

it('SRC-001 passes titles, tags and skips down from suites', async () => {
  const tests = await script(
    `
describe.skipIf(x)('REQ-001 outer', { tag: ['@REQ-002'] }, () => {
  layer(Live)('REQ-003 ' + 'layer', (it) => {
    it.effect('a', { annotation: { type: 'requirement', description: 'REQ-004' } }, () => {
      return test.step('REQ-009', run);
    });
  });
  describe.skip('inner', () => it('b', run));
});`,
    { functions: ['layer'] },
  );
  expect(tests).toEqual([
    'REQ-001 outer > REQ-003 layer > a: conditional REQ-001 REQ-002 REQ-003 REQ-004',
    'REQ-001 outer > inner > b: skipped REQ-001 REQ-002',
  ]);
});

it('SRC-003 skips what `.only` leaves out, and says so', async () => {
  const text = "it('a', run);\ndescribe.only('s', () => { it('b', run); it.only('c', run); });";
  expect(await script(text)).toEqual(['a: skipped', 's > b: skipped', 's > c: live']);
  expect((await read('a.test.ts', text)).problems).toMatchObject([{ rule: 'test-focused', line: 2 }]);
});

it('SRC-004 reads a helper where it is called, with its arguments', async () => {
  const tests = await script(`
const TITLE = 'REQ-001';
describe('memory', () => contract(TITLE));
describe.skip('disk', () => contract('REQ-002'));
function contract(id) { it(\`\${id} stores\`, run); contract(id); }
export function shared() { it('REQ-003 shared', run); }
`);
  expect(tests).toEqual([
    'memory > REQ-001 stores: live REQ-001',
    'disk > REQ-002 stores: skipped REQ-002',
    'REQ-003 shared: live REQ-003',
  ]);
});

it('SRC-004 cites no ID that a placeholder completes', async () => {
  const tests = await script("it.each([1])('REQ-001 REQ-00%i', run); for (const n of all) it(`REQ-00${n} b`, run);");
  expect(tests).toEqual(['REQ-001 REQ-00%i: live REQ-001', 'REQ-00${n} b: live']);
});

it('SRC-004 takes titles from the rows of a table when configured, but not from data in a test', async () => {
  const text = `
export const rows = () => [{ name: 'REQ-001 a', run }, { name: 'REQ-002 b', skip: true }, { name: 'plain' }];
it.skip.each([{ name: 'REQ-003 c' }])('$name', run);
it('d', () => { save({ name: 'REQ-004' }); });`;
  expect(await script(text, { properties: ['name'] })).toEqual([
    '$name: skipped',
    'REQ-003 c: skipped REQ-003',
    'd: live',
    'REQ-001 a: live REQ-001',
    'REQ-002 b: skipped REQ-002',
  ]);
});

it('SRC-004 treats a test with subtests as their suite', async () => {
  const text = "test('REQ-001 a', async (t) => { await t.test('b', run); await t.test('c', { todo: true }, run); });";
  expect(await script(text)).toEqual(['REQ-001 a > b: live REQ-001', 'REQ-001 a > c: todo REQ-001']);
});

it.each([
  'const rows = sql<{ id: Array<number> }>`select 1`;',
  'let exit: import("effect").Exit.Exit<unknown, Error>;',
  'export type * from "./types";',
  'export { default } from "./a.json" with { type: "json" };',
  'interface Box<in out T> {}',
  'await using file = open();',
  'const nul = "\0";',
])('SRC-005 raises no alarm over the valid code %j, and keeps titles as written', async (code) => {
  const { tests, problems } = await read('a.test.ts', `${code}\nit(\`renders a<b>\`, run);`);
  expect(problems).toEqual([]);
  expect(tests.map(({ path }) => path)).toEqual([['renders a<b>']]);
});

it('SRC-005 does not let an unclosed suite shed its skip', async () => {
  const { tests, problems } = await read('a.test.js', "it('a', run);\ndescribe.skip('s', () => {\n  it('b', run);\n");
  expect(tests).toEqual([]);
  expect(problems).toMatchObject([{ rule: 'test-syntax', line: 3 }]);
});

it('SRC-005 refuses code that nests without end', async () => {
  const { tests, problems } = await read('a.test.js', `${'{'.repeat(20_000)}it('a', run)${'}'.repeat(20_000)}`);
  expect(tests).toEqual([]);
  expect(problems).toMatchObject([{ rule: 'test-syntax', line: 1 }]);
});

it.each([
  "function test(input, expected) { check(input, expected); } it('REQ-001 a', () => { test('1+1', 2); });",
  "it('REQ-001 a', () => { const test = (input, make) => check(make(input)); test('1+1', () => 2); });",
  "const suite = (name) => name; suite('REQ-002'); it('REQ-001 a', run);",
  "import { test } from './help.js'; it('REQ-001 a', () => { test('1+1', expected); });",
])("SRC-001 takes a helper with a runner's name for no test (%#)", async (source) => {
  expect(await outline('a.test.js', source)).toEqual(['REQ-001 a: live REQ-001']);
});
