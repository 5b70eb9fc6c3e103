import { type Analysis, type Assessment, blocksMilestone, type Rule } from '../../core/model/analysis.ts';
import { type Diagnostic, findingIdentity, type Problem, unfolded } from '../../core/model/diagnostic.ts';
import { describeDrop } from '../../core/status/coverage.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { daysBetween } from '../../core/util/dates.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { hasReliableFigures } from '../baseline/status.ts';
import { describeArea, fingerprintOf, isFindingIn } from './areas.ts';
import { amendmentOf, narrowingOf, removalOf } from './file.ts';
import type { DebtEntryStatus, DebtFacts, DebtStatus, Terms, TermsStatus } from './model.ts';

export function assessDebt(debt: DebtFacts, today: string): DebtStatus {
  const entries = debt.entries.map((entry) => ({ ...entry, ...assessTerms(entry, today) }));
  const allowlists = debt.allowlists.map((allowlist) => ({
    ...allowlist,
    ...assessTerms(allowlist, today),
    size: allowlist.live ?? allowlist.count,
  }));
  return { ...debt, entries, allowlists };
}

/** The accepted findings, and the summed size of the allowlists. */
export function debtTotals(analysis: Analysis) {
  const allowlisted = analysis.debt.allowlists.reduce((sum, { size }) => sum + size, 0);
  return { accepted: carriedEntries(analysis).reduce((sum, { size }) => sum + size, 0), allowlisted };
}

/**
 * The entries that stand for a fault that is still owed, expired ones included. One that is settled stands for none,
 * and one that is incomplete accepts none. `size` is how many findings an entry stands for.
 */
export function carriedEntries(analysis: Analysis): (DebtEntryStatus & { size: number })[] {
  const { debt, registry } = analysis;
  if (debt.entries.length === 0) return [];
  const { findingOf, isSettled, sizeOf } = reconcileDebt(analysis);
  const isWhole = (entry: DebtEntryStatus) => missingFields(entry, findingOf.get(entry)).length === 0;
  return debt.entries
    .filter(
      (entry) => !isAboutAllowlist(entry) && isAcceptable(entry, registry.rules) && !isSettled(entry) && isWhole(entry),
    )
    .map((entry) => ({ ...entry, size: sizeOf(entry) }));
}

/** Pairs the entries with a run's findings. An entry is settled only if the run could have made its finding. */
export function reconcileDebt(assessment: Assessment & Pick<Analysis, 'diagnostics'>) {
  const diagnostics = unfolded(assessment.diagnostics);
  const { rules } = assessment.registry;
  const acceptable = diagnostics.filter((finding) => isAcceptable(finding, rules));
  const pairs = matchDebt(acceptable, assessment);
  const findingsOf = groupBy(pairs.keys(), (finding) => pairs.get(finding) as DebtEntryStatus);
  const findingOf = new Map([...pairs].map(([finding, entry]) => [entry, finding]));
  const canJudge = hasReliableFigures(diagnostics, rules);
  const canSee = visibleToRun(assessment);
  const isSettled = (entry: DebtEntryStatus) => !findingOf.has(entry) && canJudge && canSee(entry);
  /** The fingerprints in an area's entry whose findings are gone. */
  const settledIn = (entry: DebtEntryStatus) => {
    if (!entry.holds || !canJudge || !canSee(entry)) return [];
    const standing = groupBy(findingsOf.get(entry) ?? [], fingerprintOf);
    return entry.holds.filter((fingerprint) => !standing.get(fingerprint)?.pop());
  };
  const sizeOf = (entry: DebtEntryStatus) => (entry.holds?.length ?? 1) - settledIn(entry).length;
  return { pairs, findingOf, findingsOf, canJudge, isSettled, settledIn, sizeOf };
}

export function assessTerms({ owner, issue, since, until }: Terms, today: string): TermsStatus {
  const needed = { owner, issue, 'exit date': until };
  const daysLeft = until === undefined ? undefined : daysBetween(today, until);
  return {
    lacking: Object.entries(needed).flatMap(([name, text]) => (text ? [] : name)),
    age: since === undefined ? undefined : Math.max(0, daysBetween(since, today)),
    daysLeft,
    expired: daysLeft !== undefined && daysLeft < 0,
  };
}

/** An entry about an allowlist only supplies its owner and dates. The allowlist's size is what counts as debt. */
export function isAboutAllowlist({ rule }: { rule: string }): boolean {
  return rule.startsWith('allowlist-');
}

const RENEW = '`tracebook debt accept --renew`';

/** Marks the findings that are accepted as debt, and reports on the debt itself. */
export function applyDebt(diagnostics: Diagnostic[], assessment: Assessment): Diagnostic[] {
  const { rules } = assessment.registry;
  const { entries } = assessment.debt;
  if (entries.length === 0) return diagnostics;
  const { pairs, findingOf, canJudge, isSettled, settledIn } = reconcileDebt({ ...assessment, diagnostics });

  const faults = entries.flatMap((entry) => {
    const finding = findingOf.get(entry);
    if (isSettled(entry)) return drainedProblem(entry, isAcceptable(entry, rules));
    if (entry.holds) return termsProblem(entry, finding) ?? partlyDrainedProblems(entry, settledIn(entry));
    const isComparable = canJudge && (isAboutAllowlist(entry) || Boolean(entry.reports) === assessment.run.supplied);
    return termsProblem(entry, finding) ?? (finding && isComparable ? slackProblems(entry, finding) : []);
  });
  const graded = faults.flatMap((fault) => {
    const severity = assessment.config.rules[fault.rule] ?? rules.get(fault.rule)?.severity ?? 'error';
    return severity === 'off' ? [] : { ...fault, severity };
  });
  const marked = diagnostics.map((finding) => {
    const entry = pairs.get(finding);
    if (!entry || blocksMilestone(finding, assessment.question)) return finding;
    // Once the finding is repaired its entry matches nothing, so the same `fix` removes the entry.
    const repair = !entry.holds && finding.repair && [...finding.repair, ...(removalOf(entry) ?? [])];
    return withAcceptance(repair ? { ...finding, repair } : finding, entry);
  });
  return [...marked, ...graded];
}

/** Tells whether this run would have made an entry's finding, were the fault still there. */
function visibleToRun({ run, question, debt }: Assessment): (entry: DebtEntryStatus) => boolean {
  const unmeasured = new Set(debt.allowlists.filter(({ live }) => live === undefined).map(({ name }) => name));
  return ({ rule, subject, reports }) =>
    question.milestone === undefined &&
    question.implementation === undefined &&
    (run.supplied || !reports) &&
    !((rule === 'allowlist-grown' || rule === 'allowlist-slack') && unmeasured.has(subject));
}

function withAcceptance(finding: Diagnostic, entry: DebtEntryStatus): Diagnostic {
  if (!isInForce(entry)) return finding;
  const { owner = '', issue = '', until = '', figure = 0 } = entry;
  const moved = compareFigure(finding, entry);
  if (moved === 'same' || moved === 'better')
    return { ...finding, severity: 'info', accepted: { owner, issue, until } };
  if (moved === 'unheld') return finding;
  const [held, now] = isAboutAllowlist(entry) ? [figure, finding.figure] : describeDrop(figure, finding.figure ?? 0);
  return { ...finding, message: `${finding.message} It was accepted as debt at ${held}, and is worse at ${now}.` };
}

/** `fault` continues "The debt entry for RULE on SUBJECT". */
function entryProblem(rule: string, entry: DebtEntryStatus, fault: string, hint: string): Problem {
  const { subject, detail, file, line } = entry;
  const name = entry.holds ? describeArea(subject) : `${entry.rule} on ${subject}${detail ? ` (${detail})` : ''}`;
  const message = `The debt entry for ${name} ${fault}.`;
  return { rule, subject, detail: [entry.rule, detail].filter(Boolean).join(' '), message, hint, file, line };
}

function drainedProblem(entry: DebtEntryStatus, couldMatch: boolean): Problem {
  const repair = removalOf(entry);
  const fault = couldMatch ? 'no longer matches a finding' : 'names a finding that can never be accepted';
  const hint = repair ? 'Remove it, or run `tracebook fix`.' : 'Remove it.';
  return { ...entryProblem('debt-drained', entry, fault, hint), repair };
}

function partlyDrainedProblems(entry: DebtEntryStatus, settled: string[]): Problem[] {
  if (settled.length === 0) return [];
  const repair = narrowingOf(entry, settled);
  const hint = repair ? 'Run `tracebook fix` to hold the gain.' : `Remove ${settled.join(' ')} from \`holds\`.`;
  return [
    {
      ...entryProblem('debt-drained', entry, `still holds ${plural(settled.length, 'settled finding')}`, hint),
      repair,
    },
  ];
}

export function missingFields(entry: DebtEntryStatus, finding: Diagnostic | undefined): string[] {
  return finding && compareFigure(finding, entry) === 'unheld' ? [...entry.lacking, 'figure'] : entry.lacking;
}

function termsProblem(entry: DebtEntryStatus, finding: Diagnostic | undefined): Problem | undefined {
  const lacking = missingFields(entry, finding);
  if (lacking.length > 0) {
    const hint = `Fill that in, with quotes around a value that starts with #, or run ${RENEW}.`;
    return entryProblem('debt-incomplete', entry, `has no ${inWords(lacking, 4, 'or')}`, hint);
  }
  if (!entry.expired) return undefined;
  const hint = `${entry.owner} owns it (${entry.issue}). Settle the finding, or agree a new date with ${RENEW}.`;
  return entryProblem('debt-expired', entry, `expired on ${entry.until}`, hint);
}

function slackProblems(entry: DebtEntryStatus, finding: Diagnostic): Problem[] {
  if (compareFigure(finding, entry) !== 'better') return [];
  const repair = amendmentOf(entry, { figure: finding.figure });
  const hint = repair ? 'Run `tracebook fix` to hold the gain.' : `Set its figure to ${finding.figure}.`;
  return [{ ...entryProblem('debt-slack', entry, "holds a worse figure than today's", hint), repair }];
}

/**
 * Rules that are not locked, and still cannot become debt: findings about debt itself, a rewording (which is
 * acknowledged), a gate that fails before it is due, and a path that matches nothing (whose input was not read).
 */
const SETTLED_OTHERWISE = /^(debt-.*|requirement-reworded|parent-reworded|gate-failing-early|glob-empty)$/;

/** Whether a finding may become debt. A failing or missing result never may, nor may unreadable input. */
export function isAcceptable({ rule }: Pick<Diagnostic, 'rule'>, rules: ReadonlyMap<string, Rule>): boolean {
  return !rules.get(rule)?.locked && !SETTLED_OTHERWISE.test(rule);
}

/**
 * Pairs each finding with an entry, or with one fingerprint in an area's entry. Entries in force go first, to the
 * findings that they already accept.
 */
export function matchDebt(findings: readonly Diagnostic[], assessment: Assessment): Map<Diagnostic, DebtEntryStatus> {
  const lastFirst = assessment.debt.entries.toSorted((a, b) => Number(isInForce(b)) - Number(isInForce(a))).reverse();
  const waiting = groupBy(lastFirst, findingIdentity);
  const held = new Map<string, DebtEntryStatus[]>();
  for (const entry of lastFirst) for (const fingerprint of entry.holds ?? []) append(held, fingerprint, entry);
  const takeArea = (finding: Diagnostic) => {
    const areas = (held.size > 0 && held.get(fingerprintOf(finding))) || [];
    const index = areas.findLastIndex(({ subject }) => isFindingIn(finding, subject, assessment));
    return index < 0 ? undefined : areas.splice(index, 1)[0];
  };
  const pairs = new Map<Diagnostic, DebtEntryStatus>();
  for (const finding of findings.toSorted((a, b) => Number(!a.accepted) - Number(!b.accepted))) {
    const entry = waiting.get(findingIdentity(finding))?.pop() ?? takeArea(finding);
    if (entry) pairs.set(finding, entry);
  }
  return pairs;
}

export function isInForce({ lacking, expired }: DebtEntryStatus): boolean {
  return lacking.length === 0 && !expired;
}

/** How a finding's figure stands to the one that its entry holds. Coverage is better higher, an allowlist smaller. */
function compareFigure({ figure }: Diagnostic, entry: DebtEntryStatus): 'worse' | 'same' | 'better' | 'unheld' {
  if (figure === undefined || figure === entry.figure) return 'same';
  if (entry.figure === undefined) return 'unheld';
  return figure < entry.figure === isAboutAllowlist(entry) ? 'better' : 'worse';
}
