import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { analyzeWithoutReports, type CommonOptions, openEditableFile, say, stop } from '../../core/command.ts';
import { IdIndex } from '../../core/link/ids.ts';
import type { Analysis, Assessment } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Coverage } from '../../core/model/summary.ts';
import { fieldsFingerprintOf, fingerprintOf } from '../../core/model/wording.ts';
import { describeCoverage } from '../../core/report/text.ts';
import { git, hasCommits } from '../../core/repository/git.ts';
import { describeDrop, exactPercent } from '../../core/status/coverage.ts';
import { collapseSpace, inWords, plural } from '../../core/util/text.ts';
import { deletionOf, lowerings } from './lowered.ts';
import { type Baseline, type BaselineContent, baselineFile, type RecordedRequirement, scopeLabel } from './model.ts';
import { parentLinks, storedParents } from './parents.ts';
import {
  assessFloors,
  changesSince,
  countsSince,
  hasFallen,
  hasReliableFigures,
  implementationsWithTests,
  proofKindOf,
  recordedStateOf,
} from './status.ts';
import { baselineText } from './write.ts';

const DECREASES_SHOWN = 20;

export async function updateBaseline(
  options: CommonOptions & { allowDecrease?: boolean; reason?: string },
): Promise<void> {
  const reason = collapseSpace(options.reason ?? '');
  if (options.allowDecrease && reason === '')
    throw new UsageError('--allow-decrease needs --reason, which the baseline keeps.');
  const workspace = await openWorkspace(options);
  const stored = openEditableFile(workspace, 'baseline', baselineFile(workspace.config));
  const analysis = await analyzeRepository(workspace);

  // With any of these findings today's figures are wrong, and must not become the baseline.
  const obstacles = analysis.diagnostics.filter((finding) =>
    ['requirement-removed', 'id-reused'].includes(finding.rule)
      ? finding.severity === 'error'
      : !['baseline-missing', 'baseline-lowered'].includes(finding.rule) &&
        !hasReliableFigures([finding], workspace.registry.rules),
  );
  if (obstacles.length > 0) return stop(workspace, obstacles, 'The baseline was not changed. Settle these first.');

  // Deleting the file and starting again would be a way to lower it with no reason.
  const { directory } = workspace.repository;
  const isDeleted =
    stored.text === undefined &&
    (await hasCommits(directory)) &&
    (await git(directory, 'ls-tree', 'HEAD', '--', stored.file)) !== '';
  const changes = isDeleted ? [deletionOf(stored.file)] : decreasesOf(analysis);
  const listed = changes.slice(0, DECREASES_SHOWN).map((change) => `  ${change}`);
  if (changes.length > DECREASES_SHOWN) listed.push(`  … and ${changes.length - DECREASES_SHOWN} more.`);
  if (changes.length > 0 && !options.allowDecrease) {
    const remedy = 'To agree that, add --allow-decrease --reason "…". The reason is kept in the baseline.';
    return stop(workspace, [], 'The baseline was not changed, because it would be lowered:', ...listed, remedy);
  }

  const next = nextBaseline(analysis, (await analyzeWithoutReports(workspace, analysis)).requirements);
  const agreed = changes.length > 0 ? [{ date: analysis.question.today, reason, changes }] : [];
  const isChanged = stored.write(baselineText(stored.text, { ...next, concessions: [...next.concessions, ...agreed] }));
  if (changes.length > 0) say(`Lowered, because: ${reason}`, ...listed);
  const holds = `coverage ${describeCoverage(analysis.summary)} and ${plural(next.requirements.size, 'ID')}`;
  say(`${stored.file} ${isChanged ? 'now' : 'already'} holds ${holds}.`);

  const reworded = needingLook(analysis);
  if (analysis.debt.entries.some(({ rule }) => rule === 'baseline-regressed'))
    say('Run `tracebook fix` to remove the debt that the earlier baseline left.');
  if (reworded.size > 0)
    say(`Still to look at after rewording: ${inWords([...reworded])}. Then run \`tracebook baseline acknowledge\`.`);
  if (workspace.config.baseline === undefined && stored.text === undefined)
    say(`Add \`baseline: ${stored.file}\` to ${workspace.config.file}, so that deleting the file is an error.`);
}

/** The baseline that would record today. `fromSource` is the same requirements as judged with no reports. */
function nextBaseline(assessment: Assessment, fromSource: Requirement[]): Required<BaselineContent> {
  const { summary, run, baseline, debt } = assessment;
  const { byPriority, byDomain } = summary;
  return {
    coverage: { overall: exactPercent(summary), by_priority: figures(byPriority), by_domain: figures(byDomain) },
    reports: run.supplied,
    concessions: baseline.stored?.concessions ?? [],
    allowlists: Object.fromEntries(debt.allowlists.map(({ name, count }) => [name, count])),
    requirements: nextRecords(assessment, fromSource),
  };
}

/** The percentage of each group in which something is counted. */
function figures(groups: Record<string, Coverage>): Map<string, number> {
  const percents = Object.entries(groups).map(([name, coverage]) => [name, exactPercent(coverage)]);
  return new Map(percents.filter((entry): entry is [string, number] => entry[1] !== null));
}

/** An update keeps deleted IDs and unacknowledged wording, since `retire` and `acknowledge` are what settle those. */
function nextRecords(assessment: Assessment, fromSource: Requirement[]) {
  const { requirements, baseline, relatives } = assessment;
  const links = parentLinks(assessment, baseline.stored);
  const earlier = recordsOf(baseline.stored);
  const records = new Map([...earlier].filter(([, { standing }]) => standing !== 'proposed'));
  const seenInSource = new Set(fromSource.filter((each) => recordedStateOf(each) === 'covered').map(({ id }) => id));
  for (const requirement of requirements) {
    const { id, priority } = requirement;
    const before = earlier.get(id);
    const standing = recordedStateOf(requirement);
    if (before?.standing === 'retired' && standing !== 'retired') continue;
    const keepsWording = before && (standing === 'retired' || baseline.reworded.has(id));
    const successors = relatives.get(id)?.successors;
    records.set(id, {
      wording: keepsWording ? before.wording : fingerprintOf(requirement),
      fields: keepsWording ? before.fields : fieldsFingerprintOf(requirement),
      standing: standing === 'covered' && !seenInSource.has(id) ? 'reported' : standing,
      proof: proofKindOf(requirement),
      priority,
      successors: successors?.length ? successors : undefined,
      parents: storedParents(links.get(id), 'seen'),
      implementations: implementationsWithTests(requirement),
    });
  }
  return records;
}

function needingLook({ baseline }: Assessment): Set<string> {
  return new Set([...baseline.reworded, ...baseline.inDoubt.keys()]);
}

function recordsOf(baseline: Baseline | undefined): Map<string, RecordedRequirement> {
  return new Map(baseline?.requirements.map(({ id, line: _, ...record }) => [id, record]));
}

/** Each way in which recording today would lower the baseline, as a sentence. */
function decreasesOf(assessment: Assessment): string[] {
  const { requirements, run, debt } = assessment;
  const baseline = assessment.baseline.stored;
  if (!baseline) return [];
  const drops = assessFloors(baseline, requirements)
    .filter(hasFallen)
    .map(
      ({ scope, percent, exact }) => `${scopeLabel(scope)} falls from ${describeDrop(percent, exact).join(' to ')}.`,
    );
  const weakenings = changesSince(baseline, requirements).flatMap((change) =>
    change.kind === 'weakened' ? `${change.id} ${change.fault}.` : [],
  );
  const growth = [...countsSince(baseline, debt.allowlists).growth].map(
    ([name, how]) => `The allowlist ${name} ${how}.`,
  );
  const basis = baseline.reports && !run.supplied ? ['It was recorded with test reports, and none are supplied.'] : [];
  const edits = lowerings(assessment).map(({ name, fault }) => `${name} ${fault} in the baseline.`);
  return [...edits, ...basis, ...drops, ...weakenings, ...growth];
}

type AmendOptions = CommonOptions & { all?: boolean };

/** Changes what the baseline remembers of some IDs, and leaves its figures alone. `change` returns what to print. */
async function amend(
  written: string[],
  options: AmendOptions,
  change: (named: string[], content: BaselineContent, analysis: Analysis) => string,
): Promise<void> {
  if (written.length > 0 === Boolean(options.all)) throw new UsageError('Name the IDs, or pass --all.');
  const workspace = await openWorkspace(options);
  const stored = openEditableFile(workspace, 'baseline', baselineFile(workspace.config));
  const analysis = await analyzeRepository(workspace);
  const unread = analysis.diagnostics.filter(({ rule }) => ['file-unreadable', 'baseline-damaged'].includes(rule));
  if (unread.length > 0)
    return stop(workspace, unread, 'The baseline was not changed, because some input cannot be read.');
  // Once this edit was committed, the lowered version would be the one that later checks compare with.
  const lowered = analysis.diagnostics.filter(({ rule }) => rule === 'baseline-lowered');
  if (lowered.length > 0) return stop(workspace, lowered, 'The baseline was not changed. Settle these first.');
  const baseline = analysis.baseline.stored;
  if (baseline?.reports === undefined)
    throw new UsageError('No baseline remembers any ID yet. Run `tracebook baseline update`.');
  const content = { ...baseline, reports: baseline.reports, requirements: recordsOf(baseline) };
  const ids = new IdIndex(content.requirements.keys());
  const named = written.map((text) => resolve(text, ids, 'is not in the baseline'));
  const outcome = change([...new Set(named)], content, analysis);
  stored.write(baselineText(stored.text, content));
  say(outcome);
}

function resolve(text: string, ids: IdIndex, fault: string): string {
  const id = ids.resolve(text);
  if (id === undefined) throw new UsageError(`${text} ${fault}. ${ids.hintFor(text)}`);
  return id;
}

export function acknowledge(ids: string[], options: AmendOptions): Promise<void> {
  return amend(ids, options, (named, content, analysis) => {
    const { requirements, baseline, question } = analysis;
    const wanted = options.all ? needingLook(analysis) : new Set(named);
    const done: string[] = [];
    // Every child in doubt is written down, or acknowledging its parent would lose the wording that it was held against.
    for (const [id, links] of parentLinks(analysis, baseline.stored)) {
      const record = content.requirements.get(id);
      if (!record || !baseline.inDoubt.has(id)) continue;
      content.requirements.set(id, { ...record, parents: storedParents(links, wanted.has(id) ? 'current' : 'seen') });
      if (wanted.has(id)) done.push(id);
    }
    for (const requirement of requirements.filter(({ id }) => wanted.has(id))) {
      const { id } = requirement;
      const record = content.requirements.get(id);
      const [wording, standing] = [fingerprintOf(requirement), recordedStateOf(requirement)];
      const isBack = record?.standing === 'retired' && standing !== 'retired';
      if (!record || !(isBack || baseline.reworded.has(id))) continue;
      if (isBack && wording !== record.wording)
        throw new UsageError(`${id} was retired with other wording. Give the new requirement a new ID.`);
      // One that comes back with another threshold or note is then reworded, and still needs its look.
      const fields = isBack ? record.fields : fieldsFingerprintOf(requirement);
      content.requirements.set(id, isBack ? { wording, fields, standing: 'gap' } : { ...record, wording, fields });
      if (isBack) {
        const decrease = { reason: 'Brought back as it was.', changes: [`${id} is active again.`] };
        content.concessions = [...content.concessions, { date: question.today, ...decrease }];
      }
      done.push(id);
    }
    return done.length > 0 ? `Acknowledged ${inWords([...new Set(done)], 20)}.` : 'Nothing there needs another look.';
  });
}

export function retire(ids: string[], options: AmendOptions & { reason: string; successor?: string[] }): Promise<void> {
  const reason = collapseSpace(options.reason);
  if (reason === '') throw new UsageError('--reason is empty. Say why; the baseline keeps it.');
  return amend(ids, options, (named, content, { requirements, baseline, question }) => {
    const declared = new IdIndex(requirements.map(({ id }) => id));
    const stillDeclared = named.find((id) => declared.all.has(id));
    if (stillDeclared)
      throw new UsageError(`${stillDeclared} is still declared. Give it the status retired where it is written.`);
    const successors = options.successor?.map((text) => resolve(text, declared, 'is not a requirement'));
    const wanted = new Set(named);
    const changes = baseline.changes.flatMap((change) => {
      const record = content.requirements.get(change.id);
      if (!record || change.kind !== 'removed' || !(options.all || wanted.has(change.id))) return [];
      const replacements = successors ?? (change.renamedTo ? [change.renamedTo] : undefined);
      content.requirements.set(change.id, { ...record, standing: 'retired', successors: replacements });
      return `${change.id} is retired${replacements ? `, and replaced by ${inWords(replacements, replacements.length)}` : ''}.`;
    });
    if (changes.length === 0) return 'No deleted requirement is waiting to be retired.';
    content.concessions = [...content.concessions, { date: question.today, reason, changes }];
    return changes.length === 1 ? changes.join('') : `Retired ${changes.length} requirements.`;
  });
}
