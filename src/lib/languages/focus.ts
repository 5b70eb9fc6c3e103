import { restrictMode, type Test, type TestFile } from '../core/model/test.ts';

/** Skips the tests that a focus, written as `word` on that line, leaves out, and reports the focus. */
export function skipUnfocused({ file, problems }: TestFile, others: Test[], word: string, line: number): void {
  for (const test of others)
    restrictMode(test, { mode: 'skipped', reason: `The ${word} on line ${line} leaves it out.` });
  const message = `${file} focuses a test, so its other tests do not run and prove nothing.`;
  problems.push({ rule: 'test-focused', subject: file, file, line, message, hint: `Remove the \`${word}\`.` });
}
