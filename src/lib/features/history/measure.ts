import type { Analysis } from '../../core/model/analysis.ts';
import type { Commit } from '../../core/model/revision.ts';
import { GATE_STATES, STATES } from '../../core/model/state.ts';
import type { Coverage } from '../../core/model/summary.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { debtTotals } from '../debt/status.ts';
import { strengthShares } from '../proof/status.ts';
import { type Figures, type Share, SNAPSHOT_VERSION, type Snapshot, toRanges } from './snapshot.ts';

/** The same commit and reports always give the same bytes. `measured` is the analysis, or why there is none. */
export function snapshotOf(commit: Commit, origin: Snapshot['origin'], measured: Analysis | string): Snapshot {
  const head = { schema: SNAPSHOT_VERSION, ...commit, origin } as const;
  if (typeof measured === 'string') return { ...head, gap: measured };
  const gap = whyIncomplete(measured);
  return gap ? { ...head, gap } : { ...head, ...figuresOf(measured) };
}

/** Why an analysis's totals would be too low, if they would. */
export function whyIncomplete(analysis: Analysis): string | undefined {
  const files = unreadFiles(analysis);
  if (files.length > 0) return `${inWords(files, 3)} cannot be read.`;
  const isEmpty = analysis.diagnostics.some(({ rule }) => rule === 'nothing-to-trace');
  return isEmpty ? 'It has no requirements, gates or decisions.' : undefined;
}

export function unreadFiles({ diagnostics }: Analysis): string[] {
  return [...new Set(diagnostics.filter(({ rule }) => rule === 'file-unreadable').map(({ file }) => file))];
}

/** Decisions have no states, so a project of those alone has no trend. */
export function hasStates({ requirements, gates }: Analysis): boolean {
  return requirements.length + gates.all.length > 0;
}

export function figuresOf(analysis: Analysis): Figures {
  const { summary, requirements, gates, run } = analysis;
  const countExceptions = (status: string) =>
    requirements.filter(({ exception }) => exception?.status === status).length;
  const { accepted, allowlisted } = debtTotals(analysis);
  const isPartial = run.reports.some(({ status }) => status === 'incomplete' || status === 'stale');
  return {
    requirements: {
      total: summary.total,
      ...shareOf(summary),
      byState: summary.byState,
      byPriority: sharesOf(summary.byPriority),
      byDomain: sharesOf(summary.byDomain),
      byImplementation: summary.byImplementation && sharesOf(summary.byImplementation),
      ids: idsByState(requirements, STATES),
      idsByImplementation: summary.byImplementation && idsByImplementation(requirements),
    },
    gates: {
      total: gates.all.length,
      due: gates.all.filter(({ due }) => due).length,
      holding: gates.all.filter(({ holds }) => holds).length,
      ids: idsByState(gates.all, GATE_STATES),
    },
    exceptions: {
      evidence: countExceptions('evidence'),
      deferred: countExceptions('deferred'),
      process: countExceptions('process'),
    },
    debt: analysis.unread.debt ? undefined : { findings: accepted, allowlisted },
    results: run.supplied
      ? { ...summary.results, uncounted: run.uncountedPasses || undefined, partial: isPartial || undefined }
      : undefined,
    lines: run.lineCoverage && { covered: run.lineCoverage.covered, counted: run.lineCoverage.counted },
    strength: analysis.proof.totals && strengthShares(analysis.proof.totals, analysis.config.thresholds?.strength),
  };
}

function shareOf({ covered, counted, threshold }: Coverage): Share {
  return { covered, counted, threshold };
}

function sharesOf(groups: Record<string, Coverage>): Record<string, Share> {
  return Object.fromEntries(Object.entries(groups).map(([name, coverage]) => [name, shareOf(coverage)]));
}

function idsByImplementation(requirements: Analysis['requirements']) {
  const states = requirements.flatMap(({ id, implementations = [] }) =>
    implementations.map(({ name, state }) => ({ id, name, state })),
  );
  return Object.fromEntries(
    [...groupBy(states, ({ name }) => name)].map(([name, own]) => [name, idsByState(own, STATES)]),
  );
}

function idsByState<Name extends string>(items: readonly { id: string; state: Name }[], states: readonly Name[]) {
  const groups = groupBy(items, ({ state }) => state);
  const lists = states.map((state) => [state, toRanges(groups.get(state)?.map(({ id }) => id) ?? [])] as const);
  return Object.fromEntries(lists.filter(([, ranges]) => ranges.length > 0)) as Partial<Record<Name, string[]>>;
}
