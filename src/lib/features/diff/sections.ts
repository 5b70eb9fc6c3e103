import type { Diagnostic, Severity } from '../../core/model/diagnostic.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import { shortHash } from '../../core/model/revision.ts';
import type { GateState } from '../../core/model/state.ts';
import { formatCounts, formatPercent } from '../../core/model/summary.ts';
import type { Direction } from '../../core/status/direction.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { describeRange } from '../proof/lines.ts';
import { spell } from './fields.ts';
import { diffWords } from './items.ts';
import type { Comparison, Item, ItemChanges, RecordChange, WordRun } from './model.ts';

interface Section {
  key: keyof ReturnType<typeof changesOf>;
  direction: Direction;
  title: string;
  /** The label of one change, as on its badge. */
  mark: string;
  changes: Change[];
}

/** What needs a reviewer most comes first. */
const HEADINGS: [key: Section['key'], direction: Direction, title: string, mark: string][] = [
  ['regressed', 'worse', 'Regressions', 'Regressed'],
  ['unproven', 'worse', 'Failing or not run now', 'Failing or not run'],
  ['removed', 'worse', 'Removed', 'Removed'],
  ['loosened', 'worse', 'Checks loosened', 'Loosened'],
  ['tests-lost', 'worse', 'Tests lost', 'Lost tests'],
  ['exceptions', 'worse', 'Exceptions added or extended', 'Excused'],
  ['debt', 'worse', 'Debt added or extended', 'Taken as debt'],
  ['new-findings', 'worse', 'New findings', 'New finding'],
  ['agent-links', 'neutral', 'Linked by an agent', 'Linked by an agent'],
  ['reworded', 'neutral', 'Reworded', 'Reworded'],
  ['retired', 'neutral', 'Retired', 'Retired'],
  ['rescheduled', 'neutral', 'Rescheduled', 'Rescheduled'],
  ['reprioritised', 'neutral', 'Priority changed', 'Reprioritised'],
  ['edited', 'neutral', 'Other fields edited', 'Edited'],
  ['added', 'neutral', 'Added', 'Added'],
  ['state-changed', 'neutral', 'Other changes of state', 'Changed state'],
  ['improved', 'better', 'Improvements', 'Improved'],
  ['paid', 'better', 'Exceptions and debt removed', 'No longer excused'],
  ['fixed-findings', 'better', 'Fixed findings', 'Fixed finding'],
  ['touched', 'neutral', 'Tests or code touched', 'Touched'],
];

/** A comparison in the words that the text, the Markdown and the page share. */
export function describeComparison(comparison: Comparison) {
  const { base, head, basis, notes } = comparison;
  const sections = sectionsOf(comparison);
  const branch = head.branch ? ` (${head.branch})` : '';
  return {
    base: shortHash(base.commit) + (base.commit.startsWith(base.ref) ? '' : ` (the merge base with ${base.ref})`),
    head: shortHash(head.commit) + branch + (head.uncommitted ? ' with uncommitted changes' : ''),
    basis: [BASES[basis], ...notes],
    headline: sections.length > 0 ? `${describeCounts(sections)}.` : NO_CHANGES,
    coverage: describeCoverageChange(comparison),
    sections,
  };
}

export const NO_CHANGES = 'Nothing changed in the requirements, the gates or their proof.';

const BASES = {
  results: "States compare test results with those in the base's snapshot.",
  source: 'States compare source with source, without test results.',
};

/** The sections that list any change. */
export function sectionsOf(comparison: Comparison): Section[] {
  const changes = changesOf(comparison);
  const used = HEADINGS.filter(([key]) => changes[key].length > 0);
  return used.map(([key, direction, title, mark]) => ({ key, direction, title, mark, changes: changes[key] }));
}

type ItemKind = 'requirement' | 'gate';

export interface Change extends Location {
  subject: string;
  /** Where the subject is a requirement or a gate. */
  kind?: ItemKind;
  title?: string;
  /** Its state, and the one that it had if that changed. */
  states?: { from?: GateState; to: GateState };
  /** Where the subject is a finding's rule. */
  severity?: Severity;
  words?: WordRun[];
  /** Sentences, each with the place that it is about. */
  details: { text: string; at?: Location & { inBase?: boolean } }[];
  /** Its file and line are the base's. */
  inBase?: boolean;
}

const LOSS_REASONS = {
  removed: 'was removed',
  replaced: 'was replaced by one with another name and body',
  unlinked: 'no longer proves it',
  disabled: 'no longer runs',
  hollowed: 'no longer checks anything',
};

/** A comparison's changes in one shape, by the section that lists them. */
function changesOf(comparison: Comparison) {
  const { requirements, gates, exceptions, debt, findings } = comparison;
  const both = <Key extends keyof ItemChanges>(key: Key) =>
    (['requirement', 'gate'] as const).flatMap((kind) => {
      const items: ItemChanges[Key][number][] = (kind === 'gate' ? gates : requirements)[key];
      return items.map((item) => ({ item, change: itemChange(item, kind) }));
    });
  const withDetail = (change: Change, text: string): Change => ({ ...change, details: [{ text }] });
  const gone = (change: Change): Change => ({ ...change, inBase: true });

  // A lost test is the likeliest cause of a regression, so it is listed there and not again.
  const losses = new Map(
    both('testsLost').map(({ item, change }) => [item.id, { ...change, details: item.tests.map(describeLoss) }]),
  );
  const retired = new Set(both('retired').map(({ item }) => item.id));
  const moved = (direction: Direction) =>
    both('stateChanged')
      .filter(({ item }) => item.direction === direction && !retired.has(item.id))
      .map(({ item: { id, from, to, reason, implementations }, change }): Change => {
        const where = implementations ? [{ text: `In ${inWords(implementations, 8)}.` }] : [];
        const causes = direction === 'worse' ? (losses.get(id)?.details ?? []) : [];
        return {
          ...change,
          states: { from, to },
          details: direction === 'better' ? where : [...where, { text: reason }, ...causes],
        };
      });
  const regressed = moved('worse');
  for (const { subject } of regressed) losses.delete(subject);
  const sources = new Map(requirements.sourceNotUpdated.map(({ id, decisions }) => [id, inWords(decisions)]));

  return {
    regressed,
    unproven: comparison.unproven.map((item) =>
      withDetail({ ...itemChange(item, item.kind), states: { to: item.state } }, item.reason),
    ),
    removed: both('removed').map(({ change }) => gone(change)),
    loosened: comparison.loosened.map(recordChange),
    'tests-lost': [...losses.values()],
    exceptions: [...exceptions.added, ...exceptions.extended].map(
      (row): Change => ({ ...recordChange(row), kind: 'requirement' }),
    ),
    debt: [...debt.added, ...debt.extended].map(recordChange),
    'new-findings': findings.new.map(findingChange),
    'agent-links': requirements.linkedByAgent.map((item) => ({
      ...itemChange(item, 'requirement'),
      details: item.tests.map(({ test, by }) => ({ text: `${by} linked ${test}.` })),
    })),
    reworded: both('reworded').map(({ item: { id, words, implementations }, change }) => {
      const worded = { ...change, title: undefined, words };
      const notes = [
        sources.has(id) && `Its source, ${sources.get(id)}, was not updated.`,
        implementations && `Its proof needs another look in ${inWords(implementations, 8)}.`,
      ].filter(Boolean);
      return notes.length > 0 ? withDetail(worded, notes.join(' ')) : worded;
    }),
    retired: both('retired').map(({ item, change }) => withDetail(change, `Its status is now ${item.status}.`)),
    rescheduled: both('rescheduled').map(({ item, change }) => withDetail(change, describeMove('Milestone', item))),
    reprioritised: requirements.reprioritised.map((item) =>
      withDetail(itemChange(item, 'requirement'), describeMove('Priority', item)),
    ),
    edited: requirements.edited.map((item) => ({
      ...itemChange(item, 'requirement'),
      words: diffWords(spell('', item.fields, 'from'), spell('', item.fields, 'to')),
    })),
    added: both('added').map(({ item, change }): Change => ({ ...change, states: { to: item.state } })),
    'state-changed': moved('neutral'),
    improved: moved('better'),
    paid: [...exceptions.removed, ...debt.removed].map(recordChange).map(gone),
    'fixed-findings': findings.fixed.map(findingChange).map(gone),
    touched: requirements.touched.map((item) => withDetail(itemChange(item, 'requirement'), describeTouch(item))),
  } satisfies Record<string, Change[]>;
}

function describeTouch({ tests, code, ran }: Comparison['requirements']['touched'][number]): string {
  const run = ran.length > 0 && `its tests run ${inWords(ran.map(describeRange), 3)}`;
  return [inWords([...tests, ...code], 3), run].filter(Boolean).join('; ');
}

function describeMove(what: string, { from, to }: Record<'from' | 'to', string | number | null>): string {
  return `${what} ${from ?? 'none'} → ${to ?? 'none'}`;
}

function itemChange(item: Item, kind: ItemKind): Change {
  return { subject: item.id, kind, title: item.title, details: [], ...locationOf(item) };
}

function describeLoss(test: ItemChanges['testsLost'][number]['tests'][number]): Change['details'][number] {
  return {
    text: `The test "${test.name}" ${LOSS_REASONS[test.how]}.`,
    at: { ...locationOf(test), inBase: test.how === 'removed' || test.how === 'replaced' },
  };
}

function recordChange(record: RecordChange): Change {
  return { subject: record.id, details: [{ text: record.message }], ...locationOf(record) };
}

function findingChange(finding: Diagnostic): Change {
  const { rule, severity, message } = finding;
  return { subject: rule, severity, details: [{ text: message }], ...locationOf(finding) };
}

/** Empty for a project that has no requirements on either side. */
export function describeCoverageChange({ coverage }: Comparison): string {
  if (Object.values(coverage).every(({ counted, excluded }) => counted + excluded === 0)) return '';
  const [before, after] = [coverage.before, coverage.after].map(
    (share) => `${formatPercent(share.percent)} (${formatCounts(share)})`,
  );
  return before === after ? `Coverage stays at ${after}.` : `Coverage ${before} → ${after}.`;
}

export function describeCounts(sections: readonly Section[]): string {
  return sections
    .map(({ key, mark, changes: { length } }) =>
      key.endsWith('findings') ? plural(length, mark.toLowerCase()) : `${length} ${mark.toLowerCase()}`,
    )
    .join(', ');
}
