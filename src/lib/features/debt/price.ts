import type { Analysis } from '../../core/model/analysis.ts';
import { groupBy } from '../../core/util/collections.ts';
import { compareText } from '../../core/util/text.ts';
import { isMeasured, type Snapshot } from '../history/snapshot.ts';
import type { AllowlistStatus, DebtStatus, Terms, TermsStatus } from './model.ts';
import { assessTerms, carriedEntries } from './status.ts';

/** Entries that are carried on the same terms, and what they have cost. */
interface Agreement extends Terms, TermsStatus {
  entries: number;
  /** Unknown where nothing says when they were taken on. */
  entryDays?: number;
  /** The recorded CI runs that have carried them. */
  runs: number;
  entryRuns: number;
}

/** Each allowlist with its own terms, or else with those on which it was accepted as debt. */
export function allowlistsWithTerms({ allowlists, entries }: DebtStatus, today: string): AllowlistStatus[] {
  const accepted = new Map(
    entries
      .filter(({ rule }) => rule === 'allowlist-unowned' || rule === 'allowlist-expired')
      .map((entry) => [entry.subject, entry]),
  );
  return allowlists.map((allowlist) => {
    const entry = accepted.get(allowlist.name);
    if (!entry || (allowlist.lacking.length === 0 && !allowlist.expired)) return allowlist;
    const terms = { owner: entry.owner, issue: entry.issue, until: entry.until, since: allowlist.since ?? entry.since };
    return { ...allowlist, ...terms, ...assessTerms(terms, today) };
  });
}

/** Prices what is carried today. The agreements come soonest exit first, after those with no exit date. */
export function priceDebt(analysis: Analysis, snapshots: readonly Snapshot[]) {
  const { today } = analysis.question;
  const runs = snapshots.filter(({ origin }) => origin === 'recorded');
  const carried = [
    ...carriedEntries(analysis),
    ...allowlistsWithTerms(analysis.debt, today).filter(({ size }) => size > 0),
  ];
  const groups = groupBy(carried, ({ owner, issue, since, until }) => JSON.stringify([owner, issue, since, until]));
  const agreements = [...groups.values()].map((items): Agreement => {
    const { owner, issue, since, until } = items[0] as Terms;
    const status = assessTerms({ owner, issue, since, until }, today);
    const entries = sum(items, ({ size }) => size);
    const carrying = runs.filter((run) => (since ? run.date >= since : hadDebt(run))).length;
    const entryDays = status.age === undefined ? undefined : entries * status.age;
    return { owner, issue, since, until, ...status, entries, entryDays, runs: carrying, entryRuns: entries * carrying };
  });
  const entriesWhere = (test: (agreement: Agreement) => boolean) =>
    sum(agreements.filter(test), ({ entries }) => entries);
  return {
    agreements: agreements.sort((a, b) => compareText(a.until ?? '', b.until ?? '')),
    runs: runs.length,
    entryDays: sum(agreements, ({ entryDays = 0 }) => entryDays),
    entryRuns: sum(agreements, ({ entryRuns }) => entryRuns),
    isDated: agreements.some(({ age }) => age !== undefined),
    undated: entriesWhere(({ age }) => age === undefined),
    expired: entriesWhere(({ expired }) => expired),
    unowned: entriesWhere(({ lacking }) => lacking.length > 0),
  };
}

function hadDebt(run: Snapshot): boolean {
  return isMeasured(run) && run.debt !== undefined && run.debt.findings + run.debt.allowlisted > 0;
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
