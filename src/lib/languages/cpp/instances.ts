// The values and types that GoogleTest runs a suite with.
import type { TestFile } from '../../core/model/test.ts';
import { type Outline, textOf } from './outline.ts';
import type { CppTest } from './reports.ts';
import type { Token } from './tokens.ts';

export interface CppFile {
  /** Each suite that the file instantiates, with the prefix that it gives. */
  instances: [suite: string, prefix: string][];
  /** Any tests that it has are written for a framework that is not read. */
  isOfOtherFramework: boolean;
}

const INSTANTIATES = /INSTANTIATE/;

export function instancesIn({ calls }: Outline): CppFile['instances'] {
  return (
    calls
      .filter(
        ({ name }) =>
          INSTANTIATES.test(name.text) && !/UNINSTANTIATED/.test(name.text) && name.branch.isCompiled !== false,
      )
      // A project's own macro may take the suite in any place.
      .flatMap(({ values }) =>
        values
          .slice(0, 3)
          .map((value): [string, string] => [textOf(value.slice(0, 1)), textOf(values[0]?.slice(0, 1))]),
      )
  );
}

/** How many rows each suite has at least, where the file lists them in `Values(…)`, `Bool()` or `Types<…>`. */
export function rowsBySuite(outline: Outline): Map<string, number> {
  const rows = new Map<string, number>();
  const aliases = typeLists(outline.code);
  for (const { name, values } of outline.calls) {
    const isTyped = /^TYPED_TEST_(SUITE|CASE)$/.test(name.text);
    if (name.branch.isCompiled !== true || !(isTyped || /^INSTANTIATE_(TYPED_)?TEST_(SUITE|CASE)_P$/.test(name.text)))
      continue;
    const [suite = [], list = []] = values.slice(isTyped ? 0 : 1);
    const count = aliases.get(textOf(list)) ?? valuesIn(list);
    rows.set(textOf(suite), (rows.get(textOf(suite)) ?? 0) + count);
  }
  return rows;
}

function valuesIn(list: Token[]): number {
  const start = list.findIndex(({ text }) => text !== '::' && text !== 'testing');
  const [generator, open] = list.slice(start, start + 2).map(({ text }) => text);
  if (generator === 'Bool' && open === '(') return 2;
  return generator === 'Values' && open === '(' ? countItems(list, start + 1).count : 0;
}

/** The lengths of `using Name = Types<…>` and `typedef Types<…> Name`. A name with two meanings has none. */
function typeLists(code: Token[]): Map<string, number> {
  const lengths = new Map<string, number>();
  for (let index = 0; index < code.length; index++) {
    if (code[index]?.text !== 'Types' || code[index + 1]?.text !== '<') continue;
    const before = code.slice(Math.max(0, index - 6), index).map(({ text }) => text);
    const { count, end } = countItems(code, index + 1);
    const name = /using (\w+) = (:: )?(testing ::)?$/.exec(`${before.join(' ')}`)?.[1] ?? code[end + 1]?.text ?? '';
    lengths.set(name, lengths.has(name) ? 0 : count);
    index = end;
  }
  return lengths;
}

/** Counts the items in the brackets that open at an index. There is no count where an `#if` or a comparison blurs it. */
function countItems(tokens: Token[], open: number): { count: number; end: number } {
  let [count, depth] = [1, 0];
  for (let end = open; end < tokens.length; end++) {
    const { text, branch } = tokens[end] as Token;
    if (branch !== tokens[open]?.branch || text === ';') return { count: 0, end };
    if (/^[({[<]$/.test(text)) depth++;
    else if (text === ',' && depth === 1) count++;
    else if (/^[)}\]>]$/.test(text) && --depth === 0) return { count: tokens[end + 1]?.text === '=' ? 0 : count, end };
  }
  return { count: 0, end: tokens.length };
}

/** A suite may be instantiated in any file. Its tests do not run if it is in none. */
export function addInstances(testFiles: TestFile<CppTest, CppFile>[]): TestFile<CppTest, CppFile>[] {
  const prefixes = new Map<string, Set<string>>();
  for (const [suite, prefix] of testFiles.flatMap(({ data }) => data?.instances ?? []))
    prefixes.set(suite, (prefixes.get(suite) ?? new Set<string>()).add(prefix));
  return testFiles.map((testFile) => ({
    ...testFile,
    tests: testFile.tests.map((test) => {
      if (!test.data?.prefixes) return test;
      const found = prefixes.get(test.path[0] ?? '');
      if (found) return { ...test, data: { ...test.data, prefixes: [...found] } };
      if (test.mode !== 'live' && test.mode !== 'conditional') return test;
      return { ...test, mode: 'skipped', reason: 'No test file instantiates its suite.', isSkipInferred: true };
    }),
  }));
}
