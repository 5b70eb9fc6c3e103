import type { Assessment, Rule } from '../../core/model/analysis.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import { evidenceOf } from '../../core/model/exception.ts';
import { locationOf } from '../../core/model/location.ts';
import {
  comparePriorities,
  fieldLocation,
  isPriority,
  isRetired,
  type Requirement,
  testedIn,
} from '../../core/model/requirement.ts';
import { STATE_TRAITS, type State } from '../../core/model/state.ts';
import { isLive, type TestLink } from '../../core/model/test.ts';
import { fieldsFingerprintOf, fingerprintOf } from '../../core/model/wording.ts';
import { coverageOf, exactPercent } from '../../core/status/coverage.ts';
import { firstLiveTest, hasBrokenTest } from '../../core/status/proof.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import type { Allowlist } from '../debt/model.ts';
import {
  type Baseline,
  type BaselineFacts,
  type BaselineStatus,
  type Change,
  type Floor,
  type FloorStatus,
  type RecordedRequirement,
  type RecordedState,
  scopeKey,
} from './model.ts';
import { parentLinks } from './parents.ts';

export function assessBaseline(facts: BaselineFacts, assessment: Assessment): BaselineStatus {
  const { requirements, run, problems } = assessment;
  const { stored } = facts;
  if (!stored) return { ...facts, floors: [], changes: [], reworded: new Set(), inDoubt: new Map() };
  const comparable = asBaselineSawThem(requirements, stored, run.supplied);
  const recordsIds = stored.reports !== undefined;
  // The requirements of a file that cannot be read only look deleted.
  const hasUnreadFile = problems.some(({ rule }) => rule === 'file-unreadable');
  // The baseline holds the standing of all implementations together, so only a rewording concerns one alone.
  const isWhole = assessment.question.implementation === undefined;
  const changes = (recordsIds ? changesSince(stored, comparable) : []).filter(
    ({ kind }) => !(hasUnreadFile && kind === 'removed') && (isWhole || kind === 'reworded'),
  );
  const reworded = new Set(changes.filter(({ kind }) => kind === 'reworded').map(({ id }) => id));
  const inDoubt = new Map(
    [...parentLinks(assessment, stored)]
      .map(([id, links]) => [id, links.filter(({ seen, current }) => seen !== current)] as const)
      .filter(([, links]) => links.length > 0),
  );
  return { ...facts, floors: isWhole ? assessFloors(stored, comparable) : [], changes, reworded, inDoubt };
}

export function recordedStateOf(requirement: Pick<Requirement, 'state' | 'status'>): RecordedState {
  const { state } = requirement;
  if (state === 'inactive') return isRetired(requirement) ? 'retired' : 'proposed';
  if (state === 'process') return 'process';
  return STATE_TRAITS[state].covered ? 'covered' : 'gap';
}

/** What covers a requirement itself. A whole that has the state `evidence` from one of its parts has neither. */
export function proofKindOf({ state, tests, exception, hasRecord }: Requirement): RecordedRequirement['proof'] {
  if (state === 'attested' && !firstLiveTest(tests)) return hasRecord ? 'record' : undefined;
  if (state !== 'evidence') return STATE_TRAITS[state].covered ? 'test' : undefined;
  return exception?.status === 'evidence' && !firstLiveTest(tests) ? 'evidence' : undefined;
}

const hasLiveTestInSource = memoise((links: TestLink[]) => links.some(({ test }) => isLive(test) && !test.reportOnly));

/** Only the source decides this, so that it is the same with reports as without. */
export function implementationsWithTests({ implementations }: Requirement): string[] | undefined {
  return implementations
    ?.filter(({ optedOut, tests }) => !optedOut && hasLiveTestInSource(tests))
    .map(({ name }) => name);
}

export function wasCovered(standing: RecordedState | undefined): boolean {
  return standing === 'covered' || standing === 'reported';
}

/**
 * The requirements as the baseline would have seen them, so that passing or leaving out reports is never a drop.
 * These states serve the comparison alone.
 */
function asBaselineSawThem(requirements: Requirement[], baseline: Baseline, hasReports: boolean): Requirement[] {
  if (baseline.reports === undefined || baseline.reports === hasReports) return requirements;
  const reported = new Set(baseline.requirements.filter(({ standing }) => standing === 'reported').map(({ id }) => id));
  const stateThen = ({ id, state, tests, exception }: Requirement): State => {
    if (!hasReports) return reported.has(id) && STATE_TRAITS[state].counted ? 'tested' : state;
    // A baseline made without reports could not see what only a run shows. It did see what the source shows.
    if (!['skipped', 'hollow', 'deferred'].includes(state) || hasBrokenTest(tests)) return state;
    if (firstLiveTest(tests)) return 'tested';
    return tests.length === 0 && exception && evidenceOf(exception).length > 0 ? 'evidence' : state;
  };
  const seen = new Map(requirements.map((each) => [each.id, { ...each, state: stateThen(each) }]));
  // A state that was taken from a part or a child changes with it.
  const takers = groupBy(requirements, ({ weakestPart }) => weakestPart);
  const changed = requirements.filter(({ id, state }) => seen.get(id)?.state !== state);
  for (const { id } of changed) {
    for (const taker of takers.get(id) ?? []) {
      if (seen.get(taker.id)?.state !== taker.state) continue;
      seen.set(taker.id, { ...taker, state: seen.get(id)?.state ?? taker.state });
      changed.push(taker);
    }
  }
  return [...seen.values()];
}

/** How the requirements differ from those that the baseline remembers. */
export function changesSince(baseline: Baseline, requirements: Requirement[]): Change[] {
  const records = new Map(baseline.requirements.map((record) => [record.id, record]));
  const declared = new Set(requirements.map(({ id }) => id));
  const added = requirements.filter(({ id }) => !records.has(id));
  const removed = baseline.requirements.filter(
    ({ id, standing }) => !declared.has(id) && standing !== 'retired' && standing !== 'proposed',
  );
  const addedByWording = new Map(removed.length > 0 ? added.map((each) => [fingerprintOf(each), each.id]) : []);
  const removals = removed.map(({ id, line, wording }): Change => {
    return { kind: 'removed', id, renamedTo: addedByWording.get(wording), file: baseline.file, line };
  });
  return [...removals, ...requirements.flatMap((each) => compare(each, records.get(each.id)))];
}

function compare(requirement: Requirement, record: RecordedRequirement | undefined): Change[] {
  const about = { id: requirement.id, ...locationOf(requirement) };
  if (!record) return [{ kind: 'added', ...about }];
  const standing = recordedStateOf(requirement);
  if (standing === 'retired' || record.standing === 'proposed') return [];
  const wording = fingerprintOf(requirement);
  const sameWording = wording === record.wording || fingerprintOf(withComments(requirement)) === record.wording;
  if (record.standing === 'retired') return [{ ...about, kind: 'reused', sameWording }];
  const hasEvidence = requirement.tests.length > 0 || requirement.exception?.status === 'evidence';
  const fields = record.fields === undefined ? undefined : fieldsFingerprintOf(requirement);
  const sameFields = fields === record.fields;
  const needsLook = !(sameWording && sameFields) && standing !== 'proposed' && (hasEvidence || standing === 'covered');
  // Debt is accepted for one wording, so a further edit to any part of it must make another finding.
  const reworded: Change = { ...about, kind: 'reworded', wording: sameFields ? wording : `${wording}.${fields}` };
  if (testedIn(requirement).length > 0) reworded.implementations = testedIn(requirement);
  return [...(needsLook ? [reworded] : []), ...weakenings(requirement, record)];
}

/** The requirement as older baselines saw it, when comments were part of the wording. */
function withComments(requirement: Requirement): Requirement {
  const [ledger, markdown] = [requirement.ledger, requirement.markdown].map(
    (declared) => declared && { ...declared, fields: { ...declared.fields, ...declared.commented } },
  );
  const statement = ledger?.fields.statement ?? markdown?.fields.statement ?? requirement.statement;
  return { ...requirement, ledger, markdown, statement };
}

/** Steps back that a percentage can miss, or that even raise it. */
function weakenings(requirement: Requirement, record: RecordedRequirement): Change[] {
  const { id, state, priority, milestone } = requirement;
  const standing = recordedStateOf(requirement);
  const about = { kind: 'weakened', id, ...fieldLocation(requirement, 'status') } as const;
  if (standing === 'proposed')
    return [{ ...about, aspect: 'proposed', fault: 'was active and is now only proposed', milestone }];
  const found: Change[] = [];
  if (standing === 'process' && record.standing !== 'process')
    found.push({ ...about, aspect: 'process', fault: 'was counted and is now left out as process' });
  // A failing or not-run requirement has an error of its own.
  if (standing === 'gap' && wasCovered(record.standing) && state !== 'failing' && state !== 'not-run')
    found.push({ ...about, ...locationOf(requirement), aspect: 'proof', fault: `was covered and is now ${state}` });
  // The overall state hides this where another implementation had a gap already, or where this one opts out.
  const lost = record.implementations?.filter((name) => !implementationsWithTests(requirement)?.includes(name)) ?? [];
  if (lost.length > 0 && found.length === 0) {
    const fault = `had a test in ${inWords(lost, 8)}, and now has none that counts there`;
    found.push({ ...about, ...locationOf(requirement), aspect: 'implementation', fault });
  }
  if ((record.proof === 'test' || record.standing === 'reported') && proofKindOf(requirement) === 'evidence') {
    const fault = 'had a test and now has only an evidence row';
    found.push({ ...about, ...locationOf(requirement.exception ?? requirement), aspect: 'evidence', fault });
  }
  if ((record.proof === 'test' || record.standing === 'reported') && proofKindOf(requirement) === 'record') {
    const fault = "had a test and now has only a person's record";
    found.push({ ...about, ...locationOf(requirement), aspect: 'record', fault });
  }
  if (record.proof === 'record' && proofKindOf(requirement) === 'evidence') {
    const fault = "had a person's record and now has only an evidence row";
    found.push({ ...about, ...locationOf(requirement.exception ?? requirement), aspect: 'evidence', fault });
  }
  if (isLower(priority, record.priority)) {
    const fault = `had the priority ${record.priority} and now has ${priority ?? 'none'}`;
    found.push({ ...about, ...fieldLocation(requirement, 'priority'), aspect: 'priority', fault });
  }
  return found;
}

/** The order of a team's own words is known only where they are numbered, as P0 and P1 are. */
function isLower(now: string | undefined, before: string | undefined): boolean {
  if (now === undefined || before === undefined) return before !== undefined;
  const onOneScale = [now, before].every(isPriority) || [now, before].every((word) => /^p\d$/.test(word));
  return onOneScale && comparePriorities(now, before) > 0;
}

/** Compares each stored percentage with today's. */
export function assessFloors(baseline: Baseline, requirements: Requirement[]): FloorStatus[] {
  const anyCase = new Map([
    ['overall', requirements],
    ...groupBy(requirements, ({ priority = '' }) => `priority.${priority.toLowerCase()}`),
    ...groupBy(requirements, ({ domain }) => `domain.${domain.toLowerCase()}`),
  ]);
  const exactDomains = groupBy(requirements, ({ domain }) => `domain.${domain}`);
  const knownGaps = new Set(baseline.requirements.filter(({ standing }) => standing === 'gap').map(({ id }) => id));

  return baseline.floors.map((floor) => {
    const key = scopeKey(floor.scope);
    const members = exactDomains.get(key) ?? anyCase.get(key.toLowerCase()) ?? [];
    const coverage = coverageOf(members);
    const exact = exactPercent(coverage);
    const newGaps = members.filter((member) => recordedStateOf(member) === 'gap' && !knownGaps.has(member.id));
    return { ...floor, coverage, exact, verdict: compareWithFloor(floor, exact), newGaps: newGaps.map(({ id }) => id) };
  });
}

/** Another tool's 66.7 may be two thirds, so it is met by whatever rounds to it. Its 100 is met only by 100. */
export function compareWithFloor({ percent, decimals }: Floor, exact: number | null): FloorStatus['verdict'] {
  if (exact === null) return 'empty';
  const tolerance = decimals === undefined || percent === 100 ? 0 : 0.5 / 10 ** Math.max(1, decimals);
  // Another tool may have divided before it multiplied, which changes the last binary digit.
  if (Math.abs(exact - percent) <= tolerance + 1e-9) return 'level';
  return exact < percent ? 'below' : 'above';
}

/** Overall coverage has also fallen when nothing is left to count. An empty priority or domain has not. */
export function hasFallen({ verdict, scope, percent }: FloorStatus): boolean {
  return verdict === 'below' || (verdict === 'empty' && scope.kind === 'overall' && percent > 0);
}

/** How the counts of `analysis.debt.allowlists` differ from those that the baseline remembers. */
export function countsSince(baseline: Baseline | undefined, allowlists: readonly Allowlist[]) {
  const remembered = new Map(Object.entries(baseline?.allowlists ?? {}));
  const present = new Set(allowlists.map(({ name }) => name));
  const gone = [...remembered.keys()].filter((name) => !present.has(name));
  const added = allowlists.filter(({ name }) => !remembered.has(name));
  const room = gone.reduce((sum, name) => sum + (remembered.get(name) ?? 0), 0);
  const taken = added.reduce((sum, { count }) => sum + count, 0);
  // A rename must not be a way to grow, so new names share what the vanished ones held.
  const renamed = gone.length > 0 && taken > room ? added.filter(({ count }) => count > 0) : [];
  const raised = allowlists.flatMap(({ name, count }) => {
    const before = remembered.get(name) ?? count;
    return count > before ? [[name, `grows from ${before} to ${count}`] as const] : [];
  });
  const replacing = `takes the place of ${inWords(gone, 3)}, and the total grows from ${room} to ${taken}`;
  return {
    gone,
    /** By name, words that continue "The allowlist NAME". */
    growth: new Map([...raised, ...renamed.map(({ name }) => [name, replacing] as const)]),
    /** Those that are new or lower. */
    unrecorded: allowlists.filter(({ name, count }) => count < (remembered.get(name) ?? Infinity)).length,
  };
}

/** False after a failing test or unread input: coverage is then too low, and some findings may be hidden. */
export function hasReliableFigures(diagnostics: readonly Diagnostic[], rules: ReadonlyMap<string, Rule>): boolean {
  return !diagnostics.some(({ rule, severity }) =>
    rule === 'glob-empty' ? severity === 'error' : rules.get(rule)?.locked && rule !== 'claim-unmet',
  );
}
