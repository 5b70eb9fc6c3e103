import { analyze, analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { analyzeWithoutReports, type CommonOptions, openEditableFile, say, stop } from '../../core/command.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { isInArea, normaliseArea } from '../../core/model/area.ts';
import { type Diagnostic, findingIdentity, UsageError, unfolded } from '../../core/model/diagnostic.ts';
import { saysNothing } from '../../core/read/fields.ts';
import { groupBy, uniqueBy } from '../../core/util/collections.ts';
import { isIsoDay } from '../../core/util/dates.ts';
import { collapseSpace, compareText, plural } from '../../core/util/text.ts';
import { hasReliableFigures } from '../baseline/status.ts';
import { describeArea, fingerprintOf, isFindingIn } from './areas.ts';
import { amendmentOf, debtText } from './file.ts';
import { AREA, type DebtRecord, debtFile } from './model.ts';
import { isAboutAllowlist, isAcceptable, matchDebt } from './status.ts';

type AcceptOptions = CommonOptions &
  Record<'owner' | 'issue' | 'until', string> & { renew?: boolean; area?: string[] | false };

/** More gaps than this go under one entry, since nobody reviews them one by one. */
const MOST_LISTED_GAPS = 100;
const GAP_RULES = ['requirement-uncovered', 'test-file-orphan'];

export async function acceptDebt(options: AcceptOptions): Promise<void> {
  const workspace = await openWorkspace(options);
  const { today } = workspace.question;
  const terms = checkedTerms(options, today);
  const stored = openEditableFile(workspace, 'debt', debtFile(workspace.config));
  const analysis = await analyzeRepository(workspace);
  // What an unread file holds looks deleted, so the other findings may be false.
  const unread = analysis.diagnostics.filter(
    ({ rule, file }) =>
      rule === 'file-unreadable' || rule === 'baseline-damaged' || (rule === 'schema' && file === stored.file),
  );
  if (unread.length > 0) return stop(workspace, unread, 'Nothing was accepted, because some input cannot be read.');

  const fails = ({ severity }: Diagnostic) =>
    severity === 'error' || (severity === 'warning' && options.strict === true);
  const areas = options.area ? options.area.map(normaliseArea) : undefined;
  const items = [...analysis.requirements, ...analysis.testFiles, ...analysis.diagnostics];
  const unknown = areas?.find((area) => !items.some((item) => isInArea(item, area)));
  if (unknown)
    throw new UsageError(
      `${unknown} holds no requirement, test or finding. Name a folder from the root, a family or an ID.`,
    );
  const open = openFindings(analysis, await analyzeWithoutReports(workspace, analysis)).filter(
    ({ finding }) => areas?.some((area) => isFindingIn(finding, area, analysis)) ?? true,
  );
  const fresh = open.filter(({ finding, entry }) => !entry && fails(finding));
  const added = recordsFor(fresh, areas ?? options.area !== false, analysis).map((record) => ({
    ...record,
    ...terms,
    since: today,
  }));
  const lapsed = uniqueBy(
    open.filter(({ entry }) => entry),
    ({ entry }) => entry,
  );
  const renewals = (options.renew ? lapsed : []).map(
    ({ record: { figure, reports }, entry }) =>
      entry &&
      amendmentOf(entry, entry.holds ? terms : { figure, reports: reports ?? (entry.reports && false), ...terms }),
  );
  const edits = renewals.flatMap((renewal) => renewal ?? []);
  const renewed = renewals.filter((renewal) => renewal?.length).length;
  if (added.length + edits.length > 0) stored.write(debtText(stored, added, edits));

  const held = `in ${stored.file}, until ${terms.until} (${terms.owner}, ${terms.issue})`;
  if (added.length > 0) say(`Accepted ${plural(fresh.length, 'finding')} ${held}:`);
  for (const [rule, group] of groupBy(fresh, ({ finding }) => finding.rule))
    say(`${String(group.length).padStart(6)}  ${rule}`);
  for (const { subject, holds } of added)
    if (holds)
      say(
        `One entry holds ${holds.length} of them, for ${describeArea(subject)}. \`tracebook debt adopt AREA\` brings a part under the check.`,
      );
  if (renewed > 0) say(`Renewed ${plural(renewed, 'entry', 'entries')} ${held}.`);

  const left = (await analyze(options)).diagnostics.filter(fails);
  const remedy = options.renew
    ? ' An entry in braces, or with an alias or a value on several lines, is renewed by hand.'
    : ' To change the terms of an entry, add --renew.';
  const advice = lapsed.some((_, index) => !renewals[index]) ? remedy : '';
  if (left.length > 0) stop(workspace, left, `These were not accepted, and still fail.${advice}`);
  else if (added.length + edits.length === 0) say('Nothing to accept.');
  if (options.warn) process.exitCode = 0;
}

/**
 * An entry for each area that was asked for. Unasked, a great many gaps go under the whole project, so that their files
 * may move as they may under single entries. A finding that has a figure or depends on reports needs its own entry.
 */
function recordsFor(
  fresh: ReturnType<typeof openFindings>,
  areas: string[] | boolean,
  analysis: Analysis,
): DebtRecord[] {
  const plain = fresh
    .filter(({ record }) => record.figure === undefined && !record.reports)
    .map(({ finding }) => finding);
  const gaps = plain.filter(({ rule }) => GAP_RULES.includes(rule));
  const groups = Array.isArray(areas)
    ? groupBy(plain, (finding) => areas.find((area) => isFindingIn(finding, area, analysis)) as string)
    : new Map(areas && gaps.length > MOST_LISTED_GAPS ? [['.', gaps]] : []);
  const grouped = new Set([...groups.values()].flat());
  const singles = fresh.flatMap(({ finding, record }) => (grouped.has(finding) ? [] : record));
  return [
    ...singles.sort((a, b) => compareText(findingIdentity(a), findingIdentity(b))),
    ...[...groups].map(([subject, findings]) => ({ rule: AREA, subject, holds: findings.map(fingerprintOf) })),
  ];
}

/** The findings that could be debt and are not, each with what its entry would say, and the entry that it has. */
function openFindings(analysis: Analysis, fromSource: Analysis) {
  const { diagnostics, run } = analysis;
  const acceptable = unfolded(diagnostics).filter((finding) => isAcceptable(finding, fromSource.registry.rules));
  const entries = matchDebt(acceptable, analysis);
  const seenInSource = new Set(unfolded(fromSource.diagnostics).map(findingIdentity));
  const hasTrueFigures = hasReliableFigures(
    diagnostics.filter(({ rule }) => rule !== 'baseline-missing'),
    fromSource.registry.rules,
  );
  return acceptable.flatMap((finding) => {
    const { rule, subject, detail, figure } = finding;
    const isPercentage = figure !== undefined && !isAboutAllowlist(finding);
    // A failing test lowers coverage, so accepting that figure would accept the failure.
    if (finding.accepted || (isPercentage && !hasTrueFigures)) return [];
    const reports = (run.supplied && (isPercentage || !seenInSource.has(findingIdentity(finding)))) || undefined;
    return { finding, record: { rule, subject, detail, figure, reports }, entry: entries.get(finding) };
  });
}

function checkedTerms(options: AcceptOptions, today: string): Pick<AcceptOptions, 'owner' | 'issue' | 'until'> {
  const terms = { owner: collapseSpace(options.owner), issue: collapseSpace(options.issue), until: options.until };
  if (saysNothing(terms.owner)) throw new UsageError('--owner must name the person or team who answers for the debt.');
  if (saysNothing(terms.issue)) throw new UsageError('--issue must name the issue that tracks the debt.');
  if (!isIsoDay(terms.until)) throw new UsageError(`"${terms.until}" is not a date. Write --until as YYYY-MM-DD.`);
  if (terms.until < today) throw new UsageError(`--until ${terms.until} is already past; today is ${today}.`);
  return terms;
}
