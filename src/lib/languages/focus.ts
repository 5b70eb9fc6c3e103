import { isLive, restrictMode, type Test, type TestFile } from '../core/model/test.ts';
import { type Lists, type Traits, UNREACHED } from './reading.ts';
import { lineOf, type Node } from './syntax.ts';

/** Skips the tests that a focus, written as `word` on that line, leaves out, and reports the focus. */
export function skipUnfocused({ file, problems }: TestFile, others: Test[], word: string, line: number): void {
  for (const test of others)
    restrictMode(test, { mode: 'skipped', reason: `The ${word} on line ${line} leaves it out.` });
  const message = `${file} focuses a test, so its other tests do not run and prove nothing.`;
  problems.push({ rule: 'test-focused', subject: file, file, line, message, hint: `Remove the \`${word}\`.` });
}

/** Marks a test, or each test of a suite, for `applyFocus`. */
export function focused(node: Node): Traits {
  return { data: { focus: [String(lineOf(node))] } };
}

/** A runner's settings may have it ignore a focus, so a pass in a report overrules these skips. */
export function applyFocus(found: TestFile, tests: Test<Lists>[], word: string): void {
  const [line] = tests.find(({ data, reason }) => data?.focus && reason !== UNREACHED.reason)?.data?.focus ?? [];
  if (!line) return;
  const others = tests.filter(({ data }) => !data?.focus);
  for (const test of others.filter(isLive)) test.isSkipInferred = true;
  skipUnfocused(found, others, word, Number(line));
}
