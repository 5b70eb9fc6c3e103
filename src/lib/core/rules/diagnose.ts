import { withFileParts } from '../link/file-parts.ts';
import { type Analysis, type Assessment, blocksMilestone } from '../model/analysis.ts';
import { type Diagnostic, type Problem, severitySchema } from '../model/diagnostic.ts';
import { extended, groupBy, uniqueBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';

/** Runs every rule, and settles each finding's severity. */
export function diagnose(assessment: Assessment): Analysis {
  const { rules, features } = assessment.registry;
  const found = [...rules.values()].flatMap(
    ({ name, check }) => check?.(assessment).map((finding) => extended(finding, { rule: name })) ?? [],
  );
  const problems = withFileParts([...confirmedProblems(assessment), ...found], assessment.locationsInParts);
  const graded = withoutRepeats(problems).flatMap((problem) => grade(problem, assessment));
  const diagnostics = features
    .reduce((all, feature) => feature.reviseFindings?.(all, assessment) ?? all, graded)
    .sort(compareDiagnostics);
  const count = (wanted: Diagnostic['severity']) => diagnostics.filter(({ severity }) => severity === wanted).length;
  const findings = { errors: count('error'), warnings: count('warning'), infos: count('info') };
  return { ...assessment, diagnostics, findings, ok: findings.errors === 0 };
}

function confirmedProblems(assessment: Assessment): Problem[] {
  const confirmOf = ({ rule }: Problem) => assessment.registry.rules.get(rule)?.confirm;
  const groups = groupBy(assessment.problems, confirmOf);
  const confirmed = [...groups].flatMap(([confirm, problems]) => confirm?.(problems, assessment) ?? []);
  return [...(groups.get(undefined) ?? []), ...confirmed];
}

/** A suite's citation is met once for each test in it, and a file can be read for several purposes. */
function withoutRepeats(problems: Problem[]): Problem[] {
  return uniqueBy(problems, ({ rule, file, line, message }) => `${rule}\0${file}\0${line}\0${message}`);
}

function grade(problem: Problem, { config, question, registry }: Assessment): Diagnostic[] {
  const rule = registry.rules.get(problem.rule);
  if (!rule) throw new Error(`No rule is named ${problem.rule}.`);
  if (blocksMilestone(problem, question)) return [extended(problem, { severity: 'error' as const })];
  const severity = config.rules[rule.name] ?? problem.severity ?? rule.severity;
  return severity === 'off' ? [] : [extended(problem, { severity })];
}

function compareDiagnostics(a: Diagnostic, b: Diagnostic): number {
  const { options } = severitySchema;
  return options.indexOf(a.severity) - options.indexOf(b.severity) || compareText(a.file, b.file) || a.line - b.line;
}
