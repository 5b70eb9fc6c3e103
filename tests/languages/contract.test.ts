import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { read, requirements } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';
import { SAMPLES } from './samples.ts';

const analyzeOne = (file, text) => analyzeFiles({ 'spec/requirements.md': requirements(5), [file]: text });

describe.each(SAMPLES.flatMap(({ files }) => Object.entries(files)))('%s', (file, text) => {
  it('SRC-001 SRC-002 SRC-003 finds what tests cite, and whether they run', async () => {
    const analysis = await analyzeOne(file, text);
    expect(Object.values(statesOf(analysis))).toEqual(['tested', 'tested', 'skipped', 'skipped', 'uncovered']);
    expect(findingsOf(analysis, 'test-syntax')).toEqual([]);
  });

  it('SRC-001 gives each test its line and its suites, and lists helpers apart', async () => {
    const { tests, helpers } = await read(file, text);
    expect(text.split('\n')[tests[0].line - 1]).toMatch(/adds/i);
    expect(tests[1].path.slice(-2).join(' ')).toMatch(/sum nested|Sum test_nested/i);
    expect(tests.map(({ mode }) => mode)).toEqual(['live', 'live', 'skipped', 'empty']);
    expect(helpers.map(({ path }) => path.at(-1).toLowerCase())).toEqual(['helper']);
  });

  it('SRC-001 reads a file saved on Windows the same', async () => {
    const saved = await analyzeOne(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(saved.testFiles).toEqual((await analyzeOne(file, text)).testFiles);
  });

  it('SRC-005 reports a syntax error, and the test that holds it proves nothing', async () => {
    const analysis = await analyzeOne(file, text.replace('"REQ-005"', '1 +* ) 2').replace("'REQ-005')", '1 +* ) 2)'));
    expect(analysis.diagnostics.filter(({ rule }) => rule === 'test-syntax')).toHaveLength(1);
    expect(statesOf(analysis)['REQ-001']).toBe('uncovered');
  });

  it('SRC-005 reads a file that is cut anywhere without throwing or inventing a line', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(40), async (start, length) => {
        const cut = text.slice(0, start) + text.slice(start + length);
        const found = await read(file, cut);
        expect(JSON.parse(JSON.stringify(found))).toEqual(found);
        for (const { line } of [...found.tests, ...found.problems]) expect(cut.split('\n')[line - 1]).toBeDefined();
      }),
    );
  });
});

it.each([
  ['test_a.py', 'class Box[T = list[int], U = str]: pass\ndef test_a(): run()'],
  ['a_test.go', 'package a\nfunc TestA(t *testing.T) { run(new(1 + 2), new(f(x)), new([]int)) }\n'],
  ['a.rs', 'fn b() { let S { #[cfg(unix)]\n c, } = s; }\n#[test]\nfn a() { run(f as fn(&mut _), str![["x"]]); }'],
  ['a.rs', 'unsafe extern "C" { pub safe fn b(); }\n#[test]\nfn a() { rule!(x ~ y); }'],
  [
    'A.cs',
    'class A : B\n#if X\n, C\n#else\n, D\n#endif\n{ int[] e = []; [Fact] public void F() { G([], [h]); i?.j = 1; } }',
  ],
  [
    'ATest.php',
    '<?php class A { function __construct(readonly private int $b) {} } it("a", function () { (void) clone($a, []); });',
  ],
  ['ATests.cs', 'class A { [Fact] public void Adds() { Assert.True(Add((ref _) => 1)); } }'],
])('SRC-005 raises no alarm over valid code that the grammar for %s lacks: %#', async (file, text) => {
  expect(await read(file, text)).toMatchObject({ problems: [], tests: [{ mode: 'live' }] });
});
