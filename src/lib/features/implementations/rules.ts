import type { Assessment, Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import { locationOf } from '../../core/model/location.ts';
import type { Test, TestLink } from '../../core/model/test.ts';
import { groupBy, memoise, uniqueBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { belongsToOthers, implementationsOf, judgedImplementations } from './config.ts';
import { testIn } from './results.ts';

export const implementationRules: Rule[] = [
  {
    name: 'test-unassigned',
    severity: 'warning',
    summary: 'A linked test belongs to no implementation',
    explanation: 'Its pass proves nothing for any implementation. Its failure still fails the requirement.',
    check({ config, requirements }) {
      const all = implementationsOf(config);
      const isStray = (test: Test) => !all.some((each) => each.hasFile(test.file) || testIn(each, test));
      const oneStrayPerFile = memoise((links: TestLink[]) =>
        uniqueBy(links.map(({ test }) => test).filter(isStray), ({ file }) => file),
      );
      const strays = requirements
        .filter(({ implementations }) => implementations?.some(({ optedOut }) => !optedOut))
        .flatMap(({ id, tests }) => oneStrayPerFile(tests).map((test) => ({ id, test })));
      return [...groupBy(strays, ({ test }) => test.file)].map(([file, links]) => ({
        subject: file,
        message: `${file} belongs to no implementation, so it proves nothing for ${inWords([...new Set(links.map(({ id }) => id))], 3)}.`,
        hint: 'List it under the `tests` or `reports` of each implementation that it tests.',
        ...locationOf(links[0]?.test ?? { file, line: 1 }),
      }));
    },
  },
  {
    name: 'implementation-empty',
    severity: 'warning',
    summary: 'An implementation has no test files',
    explanation: "A folder in its `tests` stands for the project's test files in that folder, and there are none.",
    check: ({ config, question, testFiles, requirements }) =>
      judgedImplementations(config, question)
        .filter(({ tests }) => tests.length > 0 && requirements.length > 0)
        .filter(({ hasFile }) => !testFiles.some(({ file }) => hasFile(file)))
        .map(({ name }) => ({
          subject: `implementations.${name}`,
          message: `No test file belongs to ${name}.`,
          hint: 'Correct its `tests`. Where the files have unusual names, give those, as in web/checks/*.js.',
          ...settingLocation(config, 'implementations', name, 'tests'),
        })),
  },
];

/** With `--implementation`, a fault in another's test or report is not this run's concern. */
export function withoutOthersFindings(diagnostics: Diagnostic[], assessment: Assessment): Diagnostic[] {
  const { config, question, testFiles, run } = assessment;
  const name = question.implementation;
  if (name === undefined) return diagnostics;
  const files = [...testFiles, ...run.reports].map(({ file }) => file);
  const others = new Set(files.filter((file) => belongsToOthers(config, name, file)));
  return diagnostics.filter(({ file }) => !others.has(file));
}
