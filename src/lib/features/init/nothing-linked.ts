import type { Assessment, Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import { plural } from '../../core/util/text.ts';

/** Fewer gaps than this are as quick to read one by one. */
const FEWEST_GAPS = 10;
/** In a large project, a title or two can repeat a requirement's name by chance. */
const BY_CHANCE = 0.005;

export const nothingLinkedRule: Rule = {
  name: 'nothing-linked',
  severity: 'error',
  summary: 'No test is linked to any requirement',
  explanation: `It stands for the \`requirement-uncovered\` and \`test-file-orphan\` findings of a project with ${FEWEST_GAPS} or more gaps and no link, or at most one in 200 requirements linked, and has their severity. \`check --all\` lists them, and \`debt accept\` carries them. Turn it off to get them one by one in every format.`,
};

/** Puts one finding in place of those that all say that linking has not begun. */
export function foldUnlinked(diagnostics: Diagnostic[], assessment: Assessment): Diagnostic[] {
  const { config, requirements, testFiles } = assessment;
  const rule = nothingLinkedRule.name;
  const setting = config.rules[rule];
  const linked = requirements.filter(({ tests }) => tests.length > 0).length;
  if (setting === 'off' || linked > requirements.length * BY_CHANCE) return diagnostics;
  const isFolded = (finding: Diagnostic) => ['requirement-uncovered', 'test-file-orphan'].includes(finding.rule);
  const folded = diagnostics.filter(isFolded);
  const gaps = folded.filter((finding) => finding.rule === 'requirement-uncovered');
  const [first] = gaps;
  // A team that carries gaps as debt is past its first run, and needs to see which gaps are new.
  if (!first || gaps.length < FEWEST_GAPS || folded.some(({ accepted }) => accepted)) return diagnostics;

  const tests = testFiles.reduce((sum, testFile) => sum + testFile.tests.length, 0);
  const none =
    linked > 0 ? `Tests are linked to only ${plural(linked, 'requirement')}` : 'No test is linked to a requirement';
  const cause = tests > 0 ? `${none} (${plural(tests, 'test')} read)` : 'No test was found';
  const step =
    tests > 0
      ? `Cite an ID such as ${first.subject} in a test's title, or describe your own way of citing in \`citations.patterns\`.`
      : 'List the test files under `tests`, or pass their reports to --reports.';
  const finding: Diagnostic = {
    rule,
    severity: setting ?? (folded.some(({ severity }) => severity === 'error') ? 'error' : first.severity),
    subject: config.file,
    message: `${cause}, so ${gaps.length} requirements are uncovered.`,
    hint: `${step} \`tracebook link --review\` links tests with no edit to them. \`tracebook debt accept\` carries the gaps meanwhile, and \`tracebook check --all\` lists them.`,
    ...settingLocation(config, tests > 0 ? 'citations' : 'tests'),
    folded,
  };
  return [...diagnostics.filter((other) => !isFolded(other)), finding];
}
