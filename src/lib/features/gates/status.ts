import { type Analysis, blocksMilestone, type Project, type Question } from '../../core/model/analysis.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { TestRun } from '../../core/model/run.ts';
import { GATE_STATES, type GateState, STATE_TRAITS } from '../../core/model/state.ts';
import { isKnownBroken, isLive, type Test } from '../../core/model/test.ts';
import { countStates } from '../../core/status/coverage.ts';
import { hasFailed, proofOf } from '../../core/status/proof.ts';
import { groupBy, memoisePair } from '../../core/util/collections.ts';
import { inWords, plural } from '../../core/util/text.ts';
import {
  type CensusColumn,
  GATE_KINDS,
  type Gate,
  type GateStatus,
  type LinkedGate,
  lacksMembers,
  type Milestone,
  type MilestoneRecord,
  type Tally,
} from './model.ts';

export function assessGates({ gates, run }: Project, requirements: Requirement[], question: Question): GateStatus {
  const { all: linked, ...rest } = gates;
  const current = question.milestone ?? gates.current;
  const all = linked.map((gate) => {
    const due = isDue(gate.milestone, current);
    return { due, ...assessGate(gate, due, run), ...gate };
  });
  const milestones = assessMilestones(all, requirements, gates.records, { current, configured: gates.current });
  return { ...rest, all, current, milestones };
}

type GateOutcome = Pick<Gate, 'state' | 'reason' | 'holds'>;

function assessGate(gate: LinkedGate, due: boolean, run: Pick<TestRun, 'supplied'>): GateOutcome {
  const unproven = (reason: string): GateOutcome => ({ state: due ? 'uncovered' : 'pending', reason, holds: false });
  if (gate.faults.length > 0 && !gate.tests.some(hasFailed))
    return unproven(`Its entry has a fault in ${inWords(gate.faults)}.`);
  if (gate.tests.length === 0) {
    const fault = gate.checks.length > 0 ? 'Its check cannot be found' : 'Its check is not written';
    return unproven(`${fault}${due ? '' : ' yet'}.`);
  }
  const outcome = assessCheck(gate, run);
  // A check that passes over too small a corpus has proven nothing.
  return outcome.holds && lacksMembers(gate)
    ? { state: 'uncovered', reason: describeCorpus(gate), holds: false }
    : outcome;
}

const judgeTests = memoisePair((run: Pick<TestRun, 'supplied'>, tests: Test[]) => ({
  // Only a skip at run time is excused. A test that is disabled in source never checked its precondition.
  wasReached: tests.every((test) => isLive(test) && !isKnownBroken(test) && test.result !== undefined),
  isBroken: tests.some(isKnownBroken),
  ...proofOf(tests, run),
}));

function assessCheck({ tests, precondition }: LinkedGate, run: Pick<TestRun, 'supplied'>): GateOutcome {
  const { state, reason, wasReached, isBroken } = judgeTests(run, tests);
  if (precondition && wasReached && (state === 'skipped' || state === 'not-run')) {
    const excuse = `It is optional, and its check skipped. Its precondition: ${precondition.replace(/\.$/, '')}.`;
    return { state: 'skipped', reason: excuse, holds: true };
  }
  return {
    state,
    reason: state === 'skipped' && !isBroken ? 'Its check is skipped, a todo or empty.' : reason,
    holds: STATE_TRAITS[state].covered,
  };
}

export function describeCorpus({ corpus, members = 0 }: Pick<Gate, 'corpus' | 'members'>): string {
  return `Its corpus, ${corpus?.path}, has ${plural(members, 'member')} and needs ${corpus?.minimum}.`;
}

function assessMilestones(
  gates: Gate[],
  requirements: Requirement[],
  records: MilestoneRecord[],
  { current, configured }: { current?: number; configured?: number },
): Milestone[] {
  const gatesAt = groupBy(gates, ({ milestone }) => milestone);
  const requirementsAt = groupBy(requirements, ({ milestone }) => milestone);
  const recordAt = new Map(records.map((record) => [record.number, record]));
  const named = [...gatesAt.keys(), ...requirementsAt.keys(), ...recordAt.keys(), configured];
  const numbers = [...new Set(named.filter((number) => number !== undefined))].sort((a, b) => a - b);
  let cumulative = 0;
  let open = { gates: 0, requirements: 0 };
  return (records.length > 0 ? numbers : withGapsFilled(numbers)).map((number) => {
    const own = { gates: gatesAt.get(number) ?? [], requirements: requirementsAt.get(number) ?? [] };
    const opened = openAt(number, own.gates, own.requirements);
    cumulative += own.gates.length;
    open = { gates: open.gates + opened.gates.length, requirements: open.requirements + opened.requirements.length };
    return {
      ...recordAt.get(number),
      number,
      current: number === current,
      due: isDue(number, current),
      gates: tallyOf(own.gates),
      cumulative,
      requirements: tallyOf(own.requirements),
      open,
    };
  });
}

/** Where nothing lists the milestones, 1, 2 and 4 imply a 3; 10, 20 and 30 imply nothing. */
function withGapsFilled(numbers: number[]): number[] {
  return numbers.flatMap((number, index) => {
    const step = (numbers[index + 1] ?? number + 1) - number;
    return Array.from({ length: step <= 3 ? step : 1 }, (_, offset) => number + offset);
  });
}

/** What stands in a milestone's way. What is promised for a milestone must hold at every later one too. */
export function openAt(milestone: number, gates: Gate[], requirements: Requirement[]) {
  return {
    gates: gates.filter((gate) => gate.milestone <= milestone && !gate.holds),
    requirements: requirements.filter(
      (each) => each.milestone !== undefined && each.milestone <= milestone && isOpen(each),
    ),
  };
}

export function tallyOf(items: readonly { state: GateState }[]): Tally {
  return { total: items.length, byState: countStates(items, GATE_STATES) };
}

function isDue(milestone: number, current: number | undefined): boolean {
  return current === undefined || milestone <= current;
}

export function isOpen({ state }: Requirement): boolean {
  return STATE_TRAITS[state].counted && !STATE_TRAITS[state].covered;
}

export type CensusFigures = Partial<Record<CensusColumn, number>>;

/** The figures that a census should show for each of these milestones, each milestone with gates, and in total. */
export function deriveCensus(gates: Gate[], milestones: number[]): Map<number | 'total', CensusFigures> {
  const gatesAt = groupBy(gates, ({ milestone }) => milestone);
  const census = new Map<number | 'total', CensusFigures>();
  let cumulative = 0;
  for (const milestone of [...new Set([...milestones, ...gatesAt.keys()])].sort((a, b) => a - b)) {
    const added = gatesAt.get(milestone) ?? [];
    cumulative += added.length;
    census.set(milestone, { ...countKinds(added), added: added.length, cumulative });
  }
  return census.set('total', { ...countKinds(gates), added: gates.length, cumulative });
}

function countKinds(gates: Gate[]): CensusFigures {
  return Object.fromEntries(GATE_KINDS.map((kind) => [kind, gates.filter((gate) => gate.kind === kind).length]));
}

type Readiness = 'blocked' | 'in-doubt' | 'empty' | 'untried' | 'excused' | 'proven';

/** Errors that only say that a gate is open, which matters to its own milestone and later ones alone. */
const OPEN_GATE_RULES = new Set([
  'gate-failing',
  'gate-not-run',
  'gate-placeholder',
  'gate-skipped',
  'gate-hollow',
  'gate-corpus-small',
]);

/** The errors that would fail `check --milestone` for every milestone alike. */
export function generalErrors({ diagnostics }: Pick<Analysis, 'diagnostics'>): Diagnostic[] {
  return diagnostics.filter(({ severity, rule }) => severity === 'error' && !OPEN_GATE_RULES.has(rule));
}

export function readinessOf(analysis: Analysis, { number, open }: Milestone): Readiness {
  if (open.gates + open.requirements > 0) return 'blocked';
  const isBlocking = (finding: Diagnostic) => blocksMilestone(finding, { milestone: number });
  if (generalErrors(analysis).length > 0 || analysis.diagnostics.some(isBlocking)) return 'in-doubt';
  const states = analysis.gates.milestones
    .filter((each) => each.number <= number)
    .flatMap(({ gates, requirements }) => Object.keys({ ...gates.byState, ...requirements.byState }))
    .filter((state) => state !== 'inactive');
  if (states.length === 0) return 'empty';
  if (states.includes('tested')) return 'untried';
  return states.every((state) => state === 'verified') ? 'proven' : 'excused';
}
