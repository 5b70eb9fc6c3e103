import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from '../../src/lib/languages/python/syntax/statements.ts';
import { read } from '../features/results/support.ts';

const VALID = [
  'from ..a.b import (c as d, e,)\nfrom ... import *\nimport a.b as c, d',
  '@a.b(c, d=1, *e, **f)\n# note\nasync def f(self, a: int, /, b=1, *c: *Ts, d: int | None = 2, **e) -> X[int]: ...',
  'class A[T: int = str, *Ts = *tuple[int], **P = [int]](B, metaclass=C): pass',
  'type Pair[T] = tuple[T, T]\ntype = match = print = 1',
  'a, *b = (c, [d.e, f[0]]) = g = 1, *h,',
  'x: int\ny: int = yield\nz //= yield from w; (yield)',
  'if a: b\nelif not c not in d is not e: pass\nelse:\n\tdel a, b[1:2, ::3, ...]',
  'try: pass\nexcept* (A, B) as e: raise X from e\nelse: assert a, b\nfinally: global a',
  'with a as b, c as (d, e): pass\nwith (a as b, c,): pass',
  'for a, b in c, d: continue\nelse: pass\nwhile x := -1 ** ~await y: break',
  'f(x for x in y if z)\n{a: b async for a, b in c}, {*a}, {**a, b: c}, {}, (), [], lambda *, a=1: a if b else c',
  'match a, b:\n    case A(b, c=1 as d) | [x, *_] | {"k": -1, **r} as z if q: pass\nmatch(a)\nmatch[a]: int = 1',
  'f"{a!r:>{w}} {b=} {n:#x} {{}} {c:=5} {d["k"]} {f"{e}"} \\N{EM DASH}" rb\'\\\'\' t"{x}" """a"\n""" ""',
  'lazy import a\nlazy from a import b\nlazy = [*a for a in b], f"{a:\\N{EM DASH}>9}"',
  'naïve = 0x_FF + 1_0.5e-3j + .5 + 1. if 1else 2 \\\n  + 3',
];

const INVALID = [
  'x = = 1',
  'x y',
  'f(a b)',
  'f(a.b=1)',
  'f(yield)',
  'f() = 1',
  'a, 1 = b',
  'x = 1 +',
  'x = a if b',
  'x = [1, 2)',
  'x = {1: 2, 3}',
  'x = {1: *a}',
  'x = a[]',
  'x = "open',
  'x = f"{}"',
  'x = f"a}"',
  'x = $',
  'def f(*a=1): pass',
  'def f: pass',
  'class: pass',
  'if a pass',
  'for 1 in a: pass',
  'else: pass',
  'import',
  'from a import',
  '<<<<<<< HEAD',
];

const around = (code) => `def test_a():\n    run()\n${code}\ndef test_b():\n    run()\n`;
const indented = (code) => code.replace(/^/gm, '    ');
async function outcomeOf(text) {
  const { tests, problems } = await read('test_a.py', text);
  return [tests.map(({ path }) => path.join()), problems.map(({ rule, line }) => `${rule} ${line}`)];
}

it.each(VALID)('SRC-005 finds no fault in %j', async (code) => {
  expect(await outcomeOf(around(code))).toEqual([['test_a', 'test_b'], []]);
});

it.each(INVALID)('SRC-005 reports %j, and drops the test that holds it', async (code) => {
  const [tests, problems] = await outcomeOf(around(`def test_x():\n    run()\n${indented(code)}`));
  expect(problems).toEqual(['test-syntax 5']);
  expect(tests).toContain('test_a');
  expect(tests).not.toContain('test_x');
});

it.each([
  ['def test_x():\n    run(\n        1,\n        2 3,\n    )', ['test_a', 'test_b'], 6],
  ['def test_x(:\n    """\ndef test_y(): run()\n"""', ['test_a'], 3],
  ['def test_x():\n    a b("""\ndef test_y(): run()\n""")', ['test_a', 'test_b'], 4],
  ['x = (1,', ['test_a'], 3],
  ['x = """', ['test_a'], 3],
  [`x = ${'['.repeat(50_000)}${']'.repeat(50_000)}`, ['test_a', 'test_b'], 3],
])('SRC-005 keeps the tests that error %# leaves in no doubt', async (code, tests, line) => {
  expect(await outcomeOf(around(code))).toEqual([tests, [`test-syntax ${line}`]]);
});

it.each([1500, 100_000])('SRC-005 refuses a file with %i operators inside one another', async (depth) => {
  const { tests, problems } = await read('test_a.py', around(`x = ${'-'.repeat(depth)}1`));
  expect([tests, problems[0].message]).toEqual([[], expect.stringMatching(/nests more than/)]);
});

const leavesOf = (node) => (node.children.length > 0 ? node.children.flatMap(leavesOf) : [node]);
const shapeOf = (node) => [node.type, ...node.namedChildren.filter(({ isExtra }) => !isExtra).map(shapeOf)];
const programs = fc.array(fc.constantFrom(...VALID), { minLength: 1, maxLength: 4 });

it('SRC-005 reads statements alike wherever they stand, and whatever lies between them', () => {
  const gaps = fc.constantFrom('\n', '\n\n', '  # "(\n', '\n# :\n', '\n        # \\\n  \n');
  fc.assert(
    fc.property(programs, gaps, fc.constantFrom('\n', '\r\n'), (parts, gap, lineBreak) => {
      const text = `def f():\n${parts.map(indented).join(gap)}`.replaceAll('\n', lineBreak);
      const alone = parts.flatMap((part) => shapeOf(parse(part)).slice(1));
      expect(shapeOf(parse(text).firstChild.childForFieldName('body'))).toEqual(['block', ...alone]);
    }),
  );
});

it('SRC-005 gives damaged code a tree whose nodes are nested, in order, and found by their offsets', () => {
  const pieces = fc.constantFrom('', ...'()[]{}:,="\'\\#@\n\t', '"""', ' if ', 'f"{', '\n  ');
  const isSound = (node) =>
    node.children.every(
      (child, index) =>
        child.startIndex >= (node.children[index - 1]?.endIndex ?? node.startIndex) &&
        child.startIndex <= child.endIndex &&
        child.endIndex <= node.endIndex &&
        isSound(child),
    );
  fc.assert(
    fc.property(programs, fc.nat(), fc.nat(3), pieces, (parts, place, length, piece) => {
      const whole = parts.join('\n');
      const at = place % whole.length;
      const root = parse(whole.slice(0, at) + piece + whole.slice(at + length));
      expect(isSound(root)).toBe(true);
      const leaves = leavesOf(root).filter(({ text }) => text);
      expect(leaves.every((leaf) => root.descendantForIndex(leaf.startIndex).id === leaf.id)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
