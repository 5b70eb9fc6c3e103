// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isShallow } from '../../src/lib/languages/javascript/syntax/nesting.ts';
import { parseScript } from '../../src/lib/languages/javascript/syntax/parse.ts';
import { read } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const TEST = "it('REQ-001 a', () => { run(); });";

it.each([
  ['a.test.js', 'const page = <a href="?a=1&b=2">Tom & Jerry\'s</a>;'],
  ['a.test.js', '@sealed class A { @field accessor b = 1; static { c(); } }'],
  ['a.test.js', 'if (process.env.OFF === 1) { log(); }\nwith (a) { b = 010; }'],
  ['a.test.js', '#!/usr/bin/env node\nawait ready();'],
  ['a.test.js', "// @flow\nimport type { A } from './a';\nfunction f(a: ?string, b: Array<A>): void {}"],
  ['a.test.ts', 'const a = <number>b;\nclass A { constructor(@Inject() private b: B) {} }'],
  ['a.test.ts', '// @ts-expect-error\nfunction f(a?: number, b: number) {}'],
  ['a.test.cts', "import a = require('a');\nconst same = <T>(b: T) => b;"],
  ['a.test.tsx', 'const same = <T,>(a: T) => <List<T> of={a} />;'],
])('SRC-005 raises no alarm in %s over %j', async (file, code) => {
  expect(await read(file, lines(code, TEST))).toMatchObject({ tests: [{ mode: 'live' }], problems: [] });
});

it('SRC-005 reads a return at the top of a CommonJS file', async () => {
  const { tests, problems } = await read('a.test.js', lines('if (isWindows) return;', TEST, 'return;', TEST));
  expect([tests.map(({ mode }) => mode), problems]).toEqual([['conditional', 'skipped'], []]);
});

it.each([
  ['a.test.js', 'run(;'],
  ['a.test.js', 'let a: number = 1;'],
  ['a.test.js', 'class A { private b() {} }'],
  ['a.test.ts', 'const a;'],
  ['a.test.ts', 'function f() { await run(); }'],
])('SRC-005 takes no proof from any test of %s, which its runner cannot load with %j', async (file, code) => {
  const analysis = await analyzeFiles({ 'spec/a.md': '- **REQ-001:** A.\n', [file]: lines(TEST, '// é 😀', code) });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
  expect(findingsOf(analysis, 'test-syntax')).toEqual([expect.stringContaining(`${file}:3 error`)]);
});

it('SRC-005 reports the annotations of a source file that does not parse', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **REQ-001:** A.\n',
    'spec/decisions/0001-a.md': '# ADR-0001: A\n\nStatus: accepted\n',
    'src/a.js': lines('// @adr:0001', 'function a( {'),
  });
  expect(findingsOf(analysis, 'annotation-unread')).toEqual([expect.stringContaining('src/a.js:2 warning')]);
});

const DEPTH = 200_000;
it.each([
  ['brackets', `${'('.repeat(DEPTH)}a${')'.repeat(DEPTH)}`],
  ['brackets that never close', '['.repeat(DEPTH)],
  ['brackets with their partners in strings', '[")]",'.repeat(DEPTH)],
  ['operators', `${'!'.repeat(DEPTH)}a`],
  ['a sum', `'é'${" + ','".repeat(DEPTH)}`],
  ['alternatives', `${'if (a) b(); else '.repeat(DEPTH)};`],
  ['templates', '`${'.repeat(DEPTH)],
  ['type arguments', `let a: ${'A<B, '.repeat(DEPTH)}`],
])('SRC-005 refuses endless nesting of %s, and the process lives', async (_, code) => {
  const { tests, problems } = await read('a.test.ts', lines(TEST, code));
  expect([tests, problems[0].message]).toEqual([[], expect.stringContaining('more than 1000 levels')]);
});

it('SRC-005 reads a long file that only looks deep', async () => {
  const text = lines(`const list = <ul>${'<li>1) a</li>'.repeat(1000)}</ul>;`, TEST);
  expect(isShallow(text)).toBe(false);
  expect(await read('a.test.jsx', text)).toMatchObject({ tests: [{ mode: 'live' }], problems: [] });
});

const PIECES = [
  TEST,
  '/* é */',
  '// 😀\n',
  'a = `😀${/* b */ b}é${`${c}`}`;',
  'function f(/* a */ { a = 1, b: [c] }, /* é */ ...d) { /* e */ }',
  'class A { /* a */ static async *[b](/* c */) {} d = /é`/; }',
  "x = { a, 'é': 1, /* b */ get c() {} }?.[d]?.(/* e */ import('f'));",
  'for (const /* a */ a of b) if (c /* d */ && e) f(); /* g */ else h`i`;',
];

it('SRC-001 gives each node its own text and each comment one node, whatever the characters before it', () => {
  const sources = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(' '));
  fc.assert(
    fc.property(sources, fc.constantFrom('jsx', 'ts'), (text, dialect) => {
      const root = parseScript(text, dialect);
      const textsOf = (type) => root.descendantsOfType(type).map((node) => node.text);
      expect(isShallow(text)).toBe(true);
      expect(textsOf('comment')).toEqual(text.match(/\/\*.*?\*\/|\/\/.*/g) ?? []);
      expect(textsOf('string')).toEqual(text.match(/'.*?'/g) ?? []);
      expect(textsOf('string_fragment').join('')).toMatch(/^(😀é|i)*$/u);
      for (const comment of root.descendantsOfType('comment'))
        expect(root.descendantForIndex(comment.startIndex + 1)).toBe(comment);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it.each([
  ['tests/input/a.ts', '', 0],
  ['tests/a.test.ts', '', 1],
  ['tests/a.ts', TEST, 1],
  ['tests/a.ts', "import check from 'node:test';", 1],
])('SRC-005 reports %s, which does not parse, only if it may hold a test: %j', async (file, code, count) => {
  const { problems } = await read(file, lines('@external("env")', 'declare function print(a: i32): void;', code));
  expect(problems).toHaveLength(count);
});

it.each([
  ['#[test]\nfn a() { run(); }', 'live'],
  ['#[test]\n#[ignore]\nfn a() { run(); }', 'skipped'],
])('SRC-005 leaves the head of a Rust function to the compiler, and still reads %j', async (code, mode) => {
  const head = 'fn range<T>(low: T) -> Range::<T, WHOLE> { make(low) }';
  expect(await read('src/a.rs', lines(head, code))).toMatchObject({ tests: [{ mode }], problems: [] });
  expect((await read('src/a.rs', lines('fn range(low: T -> Range { make(low) }', code))).problems).toHaveLength(1);
});

it('SRC-005 reports a Rust constant that swallows the skip of the test below it', async () => {
  const { problems } = await read('src/a.rs', lines('const A: u8 =', '#[ignore]', '#[test]', 'fn a() { run(); }'));
  expect(problems).toHaveLength(1);
});
