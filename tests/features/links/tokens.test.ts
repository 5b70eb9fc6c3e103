import fc from 'fast-check';
import { expect, it } from 'vitest';
import { codeTokens } from '../../../src/lib/features/links/tokens.ts';

it.each([
  ['a.ts', "it('it\\'s', x => f({ 'a': 1 }))", 'it("it\'s", (x) =>\n  f({\n    a: 1,\n  }),\n); // why'],
  ['a.ts', 'const x = a && b; g(x)', 'const x = (\n  a &&\n  b\n)\n/* note */ g(x)'],
  ['a.ts', "m(/it's/); n('a')", 'm(\n  /it\'s/\n);\nn("a");'],
  [
    'a.py',
    "def t():\n  assert f('a') == b",
    '    def t():\n        """Why."""\n\n        assert (\n            f("a") == b\n        )  # so',
  ],
  ['a.py', 'def t():\n  assert a == \\\n    b.c, "m"', 'def t():\n  assert a == (\n    b.c\n  ), (\n  "m"\n  )'],
  ['a.ts', "if (a === 1) f(`$\u007bg('x')}`)", 'if (a === 1)\n  f(`$\u007bg("x")}`);'],
  [
    'a.py',
    'from a import b, c\nwith d as e, f:\n  g(f"{h[\'k\']}")',
    'from a import (\n  b,\n  c,\n)\nwith (\n  d as e,\n  f,\n):\n  g(f\'{h["k"]}\')',
  ],
  ['a.go', 'func T(t *T) { f(1, 2) }', 'func T(t *T) {\n\tf(\n\t\t1,\n\t\t2,\n\t)\n}'],
  ['a.rs', "fn t<'a>() { f(1); }", "fn t<'a>() {\n  // it's\n  f(1);\n}"],
  ['a.rb', 'expect(f).to eq 1', "# it's so\nexpect(f).to eq 1 # why"],
])('LINK-003 takes two layouts in %s for the same code: %s', (file, one, other) => {
  expect(codeTokens(file, other)).toEqual(codeTokens(file, one));
});

it.each([
  ['a.ts', "f('a b')", "f('a  b')"],
  ['a.ts', "f('http://a')", "f('http://b')"],
  ['a.ts', 'f(/a\\/\\/b/, 1)', 'f(/a\\/\\/b/, 2)'],
  ['a.ts', 'f((a + b) * c)', 'f(a + b * c)'],
  ['a.ts', 'f(!(a && b))', 'f(!a && b)'],
  ['a.ts', 'expect(a).toThrow()', 'expect(a).toThrow'],
  ['a.ts', 'f(); g()', 'f(); // g()'],
  ['a.ts', "f('a')", 'f(a)'],
  ['a.ts', 'f([a, , b])', 'f([a, b])'],
  ['a.py', 'assert a // 2 == 1', 'assert a // 2 == 3'],
  ['a.py', 'x = (1,)', 'x = (1)'],
  ['a.py', 'assert (a, "m")', 'assert a, "m"'],
  ['a.py', 'if a:\n  f()\n  g()', 'if a:\n  f()\ng()'],
  ['a.php', '#[Row(1)]\nfunction t() {}', '#[Row(2)]\nfunction t() {}'],
  ['a.rb', 'expect(x).to match /a#b/', 'expect(x).to match /a#c/'],
  ['a.rb', 'expect(x).to eq <<~T\n  # one\nT', 'expect(x).to eq <<~T\n  # two\nT'],
  ['a.php', 'same(<<<T\n  # one\nT);', 'same(<<<T\n  # two\nT);'],
  ['a.tsx', 'f(<a>http://x</a>, 1)', 'f(<a>http://x</a>, 2)'],
  ['a.ts', '// @ts-expect-error\nf(1)', 'f(1)'],
  ['a.rs', 'f(r#"{"u":"a b"}"#)', 'f(r#"{"u":"a  b"}"#)'],
  ['a.cpp', 'f(R"({"u":"//x"})", 1)', 'f(R"({"u":"//x"})", 2)'],
  ['a.cs', 'f(@"C:\\", "//x", 1)', 'f(@"C:\\", "//x", 2)'],
  ['a.swift', 'f(#"{"u":"//x"}"#, 1)', 'f(#"{"u":"//x"}"#, 2)'],
  ['a.go', 'f(`a\\`, `//x`, 1)', 'f(`a\\`, `//x`, 2)'],
  ['a.go', 'f()\n// Output:\n// 1', 'f()\n// Output:\n// 2'],
])('LINK-003 tells apart in %s: %s', (file, one, other) => {
  expect(codeTokens(file, other)).not.toEqual(codeTokens(file, one));
});

it('LINK-003 ignores any spacing and comments between tokens', () => {
  const parts = "it ( 'a b' , async ( ) => { expect ( f ( 1 , [ 2 ] ) ) . toBe ( 3 ) ; } )".match(/'.*'|\S+/g);
  const gaps = fc.array(fc.constantFrom(' ', '\n', '\n\t', " /* ' */ ", ' // "\n'), { minLength: parts.length });
  const check = (between) => {
    expect(codeTokens('a.js', parts.map((part, at) => part + between[at]).join(''))).toEqual(
      codeTokens('a.js', parts.join(' ')),
    );
  };
  fc.assert(fc.property(gaps, check), { seed: 1 });
});
