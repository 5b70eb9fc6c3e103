import { countLinks, linkedTestsOf, requirementsByTest } from '../link/shared-lists.ts';
import type { Assessment, Rule } from '../model/analysis.ts';
import type { Finding } from '../model/diagnostic.ts';
import { STATE_TRAITS } from '../model/state.ts';
import { isLive, type Test, type TestMode, testAddress } from '../model/test.ts';
import { firstLiveTest, LIVE } from '../status/proof.ts';
import { append } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';

const IDLE_MODES: Partial<Record<TestMode, string>> = {
  skipped: 'is skipped',
  todo: 'is a todo',
  'expected-failure': 'is expected to fail',
  empty: 'has an empty body',
  hollow: 'is hollow',
};

/** A finding for each linked test that is not live and is of the wanted kind. */
function idleTests({ requirements }: Assessment, isWanted: (test: Test) => boolean, hint: string): Finding[] {
  const active = requirements.filter(({ state }) => state !== 'inactive');
  const idle = requirementsByTest(active, (test) => !isLive(test) && isWanted(test), 3);
  return [...idle].map(([{ file, line, path, mode, reason }, { ids, count }]) => ({
    subject: ids[0] as string,
    detail: testAddress({ file, path }),
    message: `"${path.join(' › ')}" ${IDLE_MODES[mode]}${reason ? ` (${reason})` : ''}, so it proves nothing for ${inWords(ids, 3, 'and', count)}.`,
    hint,
    file,
    line,
  }));
}

/** One scenario can fairly prove a handful of requirements. */
const MANY_REQUIREMENTS = 10;

function overloadedTests({ requirements }: Assessment): Finding[] {
  const resting = new Map<Test, string[]>();
  for (const { id, state, tests } of requirements) {
    const only = countLinks(tests, LIVE) === 1 ? firstLiveTest(tests) : undefined;
    // Rows that cite their own IDs, and the cases that a macro or a base class defines, are tests of their own.
    if (only && !only.citesByRow && !only.generates && STATE_TRAITS[state].counted) append(resting, only, id);
  }
  return [...resting]
    .filter(([, ids]) => ids.length >= MANY_REQUIREMENTS)
    .map(([test, ids]) => ({
      subject: testAddress(test),
      message: `"${test.path.join(' › ')}" is the only test of ${ids.length} requirements: ${inWords(ids, 3)}.`,
      hint: 'Give them tests of their own, or unlink those that this test does not check.',
      file: test.file,
      line: test.line,
    }));
}

export const testRules: Rule[] = [
  {
    name: 'test-syntax',
    severity: 'error',
    locked: true,
    summary: 'A test file does not parse',
    explanation: 'The part that cannot be read proves nothing, and the runner is likely to refuse the whole file.',
  },
  {
    name: 'test-file-not-found',
    severity: 'error',
    summary: 'A cited test file does not exist',
    explanation: 'The reference proves nothing. An ID on the test itself survives moves and renames; a path does not.',
  },
  {
    name: 'test-not-found',
    severity: 'error',
    summary: 'A cited test is not in its file',
    explanation: 'The test was renamed or removed, or the name fits several. The reference proves nothing.',
  },
  {
    name: 'test-reference-partial',
    severity: 'warning',
    summary: 'A reference leaves out the class or suite',
    explanation:
      'Only one test fits, so it counts. A runner would not find it by that name, and a namesake would make it ambiguous.',
  },
  {
    name: 'test-reference-prose',
    severity: 'warning',
    summary: 'A list of tests holds prose',
    explanation:
      'Words such as "see the wiki" link no test. For a check that people make, write its method, such as "Demonstration".',
  },
  {
    name: 'test-skipped',
    severity: 'warning',
    summary: 'A linked test does not run',
    explanation: 'A skipped, todo, expected-to-fail or empty test looks like proof and is none.',
    check: (assessment) =>
      idleTests(assessment, ({ mode }) => mode !== 'hollow', 'Finish the test and let it run, or unlink it.'),
  },
  {
    name: 'test-hollow',
    severity: 'warning',
    summary: 'A linked test checks nothing',
    explanation: 'Its source shows that it cannot fail, or that it touches none of the project.',
    check: (assessment) =>
      idleTests(
        assessment,
        ({ mode }) => mode === 'hollow',
        'Call the code and assert on what it does, or unlink the test.',
      ),
  },
  {
    name: 'test-overloaded',
    severity: 'warning',
    summary: 'One test is the only proof of many requirements',
    explanation: `${MANY_REQUIREMENTS} or more requirements have no other live test. It is unlikely to check them all, and its failure would not say which is broken.`,
    check: overloadedTests,
  },
  {
    name: 'test-file-orphan',
    severity: 'warning',
    summary: 'A test file is linked to nothing',
    explanation:
      'Either its tests prove a requirement and should say so, or they guard behaviour that nobody wrote down.',
    check({ requirements, exceptions, referencedFiles, testFiles }) {
      if (requirements.length === 0) return [];
      const linked = new Set(referencedFiles);
      for (const { file } of linkedTestsOf(requirements)) linked.add(file);
      for (const { files } of exceptions) for (const { path } of files) linked.add(path);
      return testFiles
        .filter(({ file, tests }) => tests.length > 0 && !linked.has(file))
        .map(({ file, tests }) => ({
          subject: file,
          message: `${file} holds ${plural(tests.length, 'test')}, and none is linked to a requirement.`,
          hint: 'Cite an ID in a test title or marker, or leave the file out of `tests`.',
          file,
          line: 1,
        }));
    },
  },
];
