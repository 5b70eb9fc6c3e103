import type { Analysis } from '../../core/model/analysis.ts';
import { type Diagnostic, findingIdentity, unfolded } from '../../core/model/diagnostic.ts';
import { indexById, testedIn } from '../../core/model/requirement.ts';
import { type GateState, STATES, type State } from '../../core/model/state.ts';
import type { TestLink } from '../../core/model/test.ts';
import { wordingFields } from '../../core/model/written-fields.ts';
import { coverageOf } from '../../core/status/coverage.ts';
import { memoise } from '../../core/util/collections.ts';
import { type Figures, statesFromRanges } from '../history/snapshot.ts';
import { withImplementationChanges } from '../implementations/changes.ts';
import { newAgentLinks } from '../links/changes.ts';
import type { CodeRange } from '../proof/lines.ts';
import { loosenedRecords } from '../records/loosened.ts';

import { compareOtherFields } from './fields.ts';
import { type Comparable, compareItems, itemOf, lostTestsIn, numbered, onlyIn, pairsOf } from './items.ts';
import { compareDebt, compareExceptions, findLoosened, type Severities } from './loosened.ts';
import type { Comparison } from './model.ts';
import { type Renames, renamedFiles, renamedFinding, revisedIds } from './renames.ts';
import { type ChangedFiles, editedDocuments, touchedBy, unchangedSources } from './touched.ts';

interface Sides {
  /** The base and the working tree, both analysed without reports. */
  before: Analysis;
  after: Analysis;
  /** The working tree with its reports, if it has any. */
  current: Analysis;
  /** The base's snapshot, where it and `current` both hold results. */
  recorded?: Figures;
  changedFiles: ChangedFiles;
  /** By requirement: the edits that its tests ran. */
  ran?: ReadonlyMap<string, CodeRange[]>;
}

type Changes = Omit<Comparison, 'schema' | 'base' | 'head' | 'basis' | 'notes'>;

/** States use test results only if both sides have them. Everything else is compared without results. */
export function compareSides(sides: Sides, rules: Severities): Changes {
  const { before, after, current, recorded, changedFiles } = sides;
  const judged = recorded ? current : after;
  const revised = revisedIds(before.requirements, after.requirements);
  const idNow = (id: string) => revised.get(id) ?? id;
  const had = {
    requirements: withStates(requirementsOf(before), statesFromRanges(recorded?.requirements.ids ?? {})).map((was) => ({
      ...was,
      id: idNow(was.id),
    })),
    gates: withStates(gatesOf(before), statesFromRanges(recorded?.gates?.ids ?? {})),
  };
  const has = {
    requirements: withStatesAndReasons(requirementsOf(after), judged.requirements),
    gates: withStatesAndReasons(gatesOf(after), judged.gates.all),
  };
  const lostTests = lostTestsIn(after.testFiles, changedFiles);
  const requirements = compareItems(had.requirements, has.requirements, lostTests);
  requirements.stateChanged = withImplementationChanges(requirements.stateChanged, { before, judged, recorded });
  const gates = compareItems(had.gates, has.gates, lostTests);

  const earlier = new Map(before.requirements.map((was) => [idNow(was.id), was]));
  const pairs = after.requirements.flatMap((now) => {
    const was = earlier.get(now.id);
    return was ? { was, now } : [];
  });
  const exceptions = compareExceptions(before, after, revised);
  const extended = new Set(exceptions.extended.map(({ id }) => id));
  const items = new Map(has.requirements.map((item) => [item.id, item]));
  const item = (now: Comparable | (typeof pairs)[number]['now']) => itemOf(items.get(now.id) ?? now);
  const touches = touchedBy(changedFiles, after);
  const sourcesOf = unchangedSources(before, after);
  const moved = [requirements, gates].flatMap(({ added, stateChanged }) => [...added, ...stateChanged]);
  const renames = new Map([...revised, ...renamedFiles(changedFiles)]);
  return {
    coverage: { before: shareOf(had.requirements), after: shareOf(has.requirements) },
    requirements: {
      ...requirements,
      reworded: requirements.reworded.map((reworded) => {
        const implementations = testedIn(indexById(after).get(reworded.id) ?? {});
        return implementations.length > 0 ? { ...reworded, implementations } : reworded;
      }),
      reprioritised: pairs
        .filter(({ was, now }) => was.priority !== now.priority)
        .map(({ was, now }) => ({ ...item(now), from: was.priority ?? null, to: now.priority ?? null })),
      edited: pairs
        .map(({ was, now }) => ({ ...item(now), fields: compareOtherFields(was, now, extended.has(now.id)) }))
        .filter(({ fields }) => fields.length > 0),
      linkedByAgent: newAgentLinks(before, after).map(({ requirement, tests }) => ({ ...item(requirement), tests })),
      touched: pairs
        .map(({ was, now }) => ({ ...item(now), ...touches(was, now), ran: sides.ran?.get(now.id) ?? [] }))
        .filter(({ tests, code, ran }) => tests.length + code.length + ran.length > 0),
      sourceNotUpdated: requirements.reworded
        .map((reworded) => ({ ...itemOf(reworded), decisions: sourcesOf(reworded.id) }))
        .filter(({ decisions }) => decisions.length > 0),
    },
    gates,
    unproven: recorded ? [] : unprovenIn(current),
    exceptions,
    debt: compareDebt(before, after),
    loosened: [...findLoosened(before, after, rules), ...loosenedRecords(before, after)],
    documents: editedDocuments(before, after),
    findings: compareFindings(sides, new Set(moved.map(({ id }) => id)), renames),
  };
}

/** Requirements that share a list of links share these too, so that the lists are compared once. */
const testsOf = memoise((links: TestLink[]) => links.map(({ test }) => test));

function requirementsOf({ requirements }: Analysis): Comparable[] {
  return requirements.map((one) => ({
    ...one,
    wording: { ...one, fields: wordingFields(one) },
    tests: testsOf(one.tests),
  }));
}

/** A gate's title comes from its statement or its ID, so it adds nothing to the wording. */
function gatesOf({ gates }: Analysis): Comparable[] {
  return gates.all.map((gate) => ({ ...gate, wording: { statement: gate.statement, fields: [] } }));
}

function withStates(items: Comparable[], states: ReadonlyMap<string, GateState>): Comparable[] {
  return items.map((item) => ({ ...item, state: states.get(item.id) ?? item.state }));
}

function withStatesAndReasons(
  items: Comparable[],
  judged: readonly Pick<Comparable, 'id' | 'state' | 'reason'>[],
): Comparable[] {
  const byId = new Map(judged.map(({ id, state, reason }) => [id, { state, reason }]));
  return items.map((item) => ({ ...item, ...byId.get(item.id) }));
}

function shareOf(items: Comparable[]): Comparison['coverage']['after'] {
  const { covered, byEvidence, counted, excluded, percent } = coverageOf(
    items.filter((item): item is Comparable & { state: State } => STATES.some((state) => state === item.state)),
  );
  return { covered, byEvidence, counted, excluded, percent };
}

function unprovenIn({ requirements, gates }: Analysis): Comparison['unproven'] {
  return [
    ...requirements.map((one) => ({ ...itemOf(one), kind: 'requirement' as const, reason: one.reason })),
    ...gates.all.map((one) => ({ ...itemOf(one), kind: 'gate' as const, reason: one.reason })),
  ].filter(({ state }) => state === 'failing' || state === 'not-run');
}

/** Snapshots hold no findings, so a finding that comes from results is new only if its subject is new or changed state. */
function compareFindings(
  { before, after, current, recorded }: Sides,
  moved: ReadonlySet<string>,
  renames: Renames,
): Changes['findings'] {
  const keyed = ({ diagnostics }: Analysis) => numbered(unfolded(diagnostics), findingIdentity);
  const had = numbered(unfolded(before.diagnostics), (finding) => findingIdentity(renamedFinding(finding, renames)));
  const [has, reported] = [keyed(after), keyed(current)];
  const fromResults = recorded ? onlyIn(reported, has).filter(({ entry }) => moved.has(entry.subject)) : [];
  // Reports can settle a finding that source alone would raise, as where a test is generated.
  const stillReported = pairsOf(onlyIn(has, had), reported).map(({ now }) => now);
  const shown = (findings: { entry: Diagnostic }[]) =>
    findings.filter(({ entry }) => entry.severity !== 'info').map(({ entry: { repair: _, ...finding } }) => finding);
  return {
    new: shown([...fromResults, ...stillReported]),
    fixed: shown(onlyIn(had, has)).filter(({ rule }) => after.config.rules[rule] !== 'off'),
  };
}
