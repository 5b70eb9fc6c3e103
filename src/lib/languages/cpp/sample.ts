import type { Sample, SampleSubject } from '../../core/language.ts';
import { braced, commentCitation, ownCitation, pascalName, snakeName, UNWRITTEN } from '../sample.ts';

/** A test in the framework of its host, or else in GoogleTest. */
export function sampleTest(subject: SampleSubject): Sample | undefined {
  const { host, id, words } = subject;
  const source = host?.text ?? '';
  const cited = ownCitation(subject, {}) ?? commentCitation(subject, {});
  if (!cited) return undefined;
  const write = (head: string, failure: string) =>
    [...cited.above, ...braced(head, [cited.statement, failure], '  ')].join('\n');
  const zephyrSuite = /^ZTEST\w*\((\w+)/m.exec(source)?.[1];
  if (zephyrSuite)
    return { text: write(`ZTEST(${zephyrSuite}, test_${snakeName(subject)})`, `zassert_unreachable(${UNWRITTEN})`) };
  const isUnity = /unity\w*\.h|TEST_ASSERT/.test(source) || host?.file.endsWith('.c');
  if (isUnity) return { text: write(`void test_${snakeName(subject)}(void)`, `TEST_FAIL_MESSAGE(${UNWRITTEN})`) };
  if (/\b(TEST_CASE\w*|SCENARIO)\s*\(.*"|catch2?[./]|doctest/.test(source) && !/gtest|gmock/.test(source))
    return { text: write(`TEST_CASE(${JSON.stringify([id, ...words].join(' '))})`, `FAIL(${UNWRITTEN})`) };
  const suite = /^TEST\((\w+)/m.exec(source)?.[1]?.replace(/^DISABLED_/, '') ?? 'Requirements';
  const text = write(`TEST(${suite}, ${pascalName(subject)})`, `FAIL() << ${UNWRITTEN}`);
  return host
    ? { text }
    : { text: `#include <gtest/gtest.h>\n\n${text}`, newFile: `tests/${snakeName(subject)}_test.cpp` };
}
