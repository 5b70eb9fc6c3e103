import { type Test, testAddress } from '../../core/model/test.ts';
import { memoise, uniqueBy } from '../../core/util/collections.ts';
import { compareText } from '../../core/util/text.ts';
import type { Answer, JoinedReport, Mark, PlacedProbe, ProofLinks, Strength } from './model.ts';

const MOST_SURVIVORS = 100;

/** What became of a fault under one requirement's tests. Of two reports on one fault, the earlier in this list wins. */
const FATES = ['caught', 'undecided', 'survived', 'unreached'] as const;
type Fate = (typeof FATES)[number];

export interface Measured {
  strength: Strength;
  /** The IDs of the faults. */
  caught: number[];
  survived: number[];
}

/** What one report says of one requirement's tests. */
interface Reach {
  report: JoinedReport;
  /** The indexes of its tests: those that surely are, and those that may be. */
  own: Set<number>;
  possible: Set<number>;
  ran: Set<PlacedProbe>;
  mayHaveRun: Set<PlacedProbe>;
}

interface View extends Reach {
  /** The probes in the requirement's code. */
  probes: PlacedProbe[];
}

/**
 * Gives a function that says how far these tests run the marked code and catch faults in it. What depends on the tests
 * alone is done once, since many requirements may have the same tests.
 */
export function strengthOf(tests: readonly Test[], links: ProofLinks): (marks: readonly Mark[]) => Measured {
  const reaches = links.reports.map((report) => reachOf(report, tests));
  // Of marked code, the reaches say what ran. Beyond that, only what the tools could see of a test matters.
  const oneOfEachSort = uniqueBy(tests, (test) => {
    const { mayRunUnseen, mayUseCache } = links.blindSpots.get(testAddress(test)) ?? {};
    return [mayRunUnseen, mayUseCache, ...links.reports.map((report) => isWatched(test, report, links))].join();
  });
  return (marks) => {
    const views = reaches.map((reach) => ({ ...reach, probes: probesOfCode(reach, marks) }));
    return measure(marks.length > 0 ? oneOfEachSort : tests, marks, views, links);
  };
}

/** An answer is `no` only where that is certain. */
function measure(tests: readonly Test[], marks: readonly Mark[], views: View[], links: ProofLinks): Measured {
  const fates = new Map<number, { probe: PlacedProbe; fate: Fate }>();
  for (const view of views) {
    for (const probe of view.probes) {
      if (probe.faultId === undefined) continue;
      const [fate, known] = [fateOf(probe, view), fates.get(probe.faultId)];
      if (!known || FATES.indexOf(fate) < FATES.indexOf(known.fate)) fates.set(probe.faultId, { probe, fate });
    }
  }
  const having = (...wanted: Fate[]) => [...fates.values()].filter(({ fate }) => wanted.includes(fate));
  const [caught, undecided] = [having('caught'), having('undecided')];

  const runs = answerRuns(tests, marks, views, links);
  // Tests that may work out of the tool's sight may catch what it shows them to miss.
  const isSeen = tests.every((test) => views.some((view) => showsFaultsOf(test, marks, view, links)));
  const mayRunUnseen = tests.some((test) => links.blindSpots.get(testAddress(test))?.mayRunUnseen);
  const missed = (mayRunUnseen ? having('survived') : having('survived', 'unreached')).filter(
    ({ probe }) => isSeen || probe.fault?.outcome === 'survived',
  );
  const isBlind = isSeen && undecided.length === 0 && (runs === 'no' || having('survived').length > 0);
  const survivors = missed
    .sort((a, b) => compareText(a.probe.file, b.probe.file) || a.probe.line - b.probe.line)
    .slice(0, MOST_SURVIVORS)
    .map(({ probe: { file, line, fault, isShared }, fate }) => ({
      file,
      line,
      description: fault?.description ?? '',
      replacement: fault?.replacement,
      reached: fate === 'survived' || isShared,
    }));
  const idsOf = (list: typeof caught) => list.map(({ probe }) => probe.faultId as number);
  return {
    strength: {
      scope: marks.length > 0 ? 'marked' : 'reached',
      runs,
      catches: caught.length > 0 ? 'yes' : isBlind ? 'no' : 'unknown',
      faults: { caught: caught.length, survived: missed.length, undecided: fates.size - caught.length - missed.length },
      survivors,
    },
    caught: idsOf(caught),
    survived: idsOf(missed),
  };
}

function reachOf(report: JoinedReport, tests: readonly Test[]): Reach {
  const addresses = tests.map(testAddress);
  const own = new Set(addresses.flatMap((address) => report.own.get(address) ?? []));
  const keys = new Set([...addresses, ...tests.map(({ file }) => file)]);
  const possible = new Set([...own, ...[...keys].flatMap((key) => report.doubtful.get(key) ?? [])]);
  const probesOf = (indexes: Set<number>) => {
    const probes = new Set<PlacedProbe>();
    for (const index of indexes) for (const probe of report.probesByTest[index] ?? []) probes.add(probe);
    return probes;
  };
  const ran = probesOf(own);
  const mayHaveRun = possible.size === own.size ? ran : probesOf(possible);
  return { report, own, possible, ran, mayHaveRun };
}

function probesOfCode(reach: Reach, marks: readonly Mark[]): PlacedProbe[] {
  const { report, mayHaveRun } = reach;
  if (marks.length > 0) return marks.flatMap((mark) => probesIn(report, mark));
  // A fault that the report gives to no test, such as one that runs on import, may concern any that uses its file.
  const files = new Set([...mayHaveRun].map(({ file }) => file));
  const shared = [...files].flatMap((file) => sharedFaultsOf(report.probesByFile.get(file) ?? []));
  const open = shared.filter((probe) => probe.fault?.outcome === 'survived' || fateOf(probe, reach) === 'undecided');
  return [...mayHaveRun, ...open];
}

const sharedFaultsOf = memoise((probes: PlacedProbe[]) => probes.filter(({ isShared, fault }) => isShared && fault));

/** The probes that start in the marked lines. */
function probesIn({ probesByFile }: JoinedReport, { file, extent }: Mark): PlacedProbe[] {
  const probes = probesByFile.get(file) ?? [];
  return extent ? probes.slice(firstFrom(probes, extent.line), firstFrom(probes, extent.endLine + 1)) : probes;
}

function firstFrom(probes: PlacedProbe[], line: number): number {
  let [low, high] = [0, probes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((probes[middle] as PlacedProbe).line < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

function fateOf(probe: PlacedProbe, { report, own, possible, ran, mayHaveRun }: Reach): Fate {
  const { outcome, killedBy = [] } = probe.fault ?? {};
  if (killedBy.some((index) => own.has(index))) return 'caught';
  if (!probe.isShared && !mayHaveRun.has(probe)) return 'unreached';
  const isOthersKill = report.listsEveryKiller && killedBy.length > 0 && !killedBy.some((index) => possible.has(index));
  if (outcome === 'undecided' || (outcome === 'killed' && !isOthersKill)) return 'undecided';
  return ran.has(probe) ? 'survived' : 'unreached';
}

function answerRuns(tests: readonly Test[], marks: readonly Mark[], views: View[], links: ProofLinks): Answer {
  if (marks.length === 0) return views.some(({ ran }) => ran.size > 0) ? 'yes' : 'unknown';
  const inBodies = views.map((view) => ({ view, probes: marks.flatMap((mark) => probesInBodies(view.report, mark)) }));
  if (inBodies.some(({ view, probes }) => probes.some((probe) => view.ran.has(probe)))) return 'yes';
  const mayUseCache = tests.some((test) => links.blindSpots.get(testAddress(test))?.mayUseCache);
  const isForAnyTest = (probe: PlacedProbe) =>
    probe.isShared ? !isDefinition(probe) : mayUseCache && probe.ranBy.length > 0;
  const mayRun = inBodies.some(({ view, probes }) =>
    probes.some((probe) => view.mayHaveRun.has(probe) || isForAnyTest(probe)),
  );
  const isShown = (test: Test, mark: Mark) =>
    views.some(({ report }) => watchesEntry(report, mark) && isWatched(test, report, links));
  return !mayRun && tests.every((test) => marks.every((mark) => isShown(test, mark))) ? 'no' : 'unknown';
}

/** Stryker swaps an arrow function where it is defined, so that fault runs on import whether or not anything calls it. */
function isDefinition({ fault }: PlacedProbe): boolean {
  return fault?.description === 'ArrowFunction';
}

/** Leaves out the line that defines a function, which runs on import. */
function probesInBodies(report: JoinedReport, mark: Mark): PlacedProbe[] {
  const bodies = mark.extent?.bodies;
  return probesIn(report, mark).filter(
    ({ line, endLine, fault }) => fault || !bodies || bodies.some(([first, last]) => endLine >= first && line <= last),
  );
}

/** Whether no call of the marked code could go unrecorded. With faults, one must be planted at each body's start. */
function watchesEntry(report: JoinedReport, mark: Mark): boolean {
  const probes = probesInBodies(report, mark).filter((probe) => !(probe.isShared && isDefinition(probe)));
  const isWatching = ([first, last]: [number, number]) =>
    probes.some(({ line, endLine, fault }) => endLine >= first && line <= (fault ? first : last));
  return mark.extent?.bodies?.every(isWatching) ?? false;
}

/** Whether the test was in the report's run, and did all its work where the tool could see it. */
function isWatched(test: Test, report: JoinedReport, { blindSpots }: ProofLinks): boolean {
  const address = testAddress(test);
  const spot = blindSpots.get(address);
  if (!spot || spot.mayRunUnseen || report.doubtful.has(address)) return false;
  const indexes = report.own.get(address);
  if (indexes?.some((index) => report.probesByTest[index]?.length)) return true;
  // It ran nothing that is measured. It may have skipped itself, or its whole file may test from outside.
  if (test.mode === 'conditional' || !report.activeFiles.has(test.file)) return false;
  return indexes !== undefined || (report.omitsIdleTests && !spot.usesProject);
}

/** Whether the report tried the test against faults in all the code that it is there to check. */
function showsFaultsOf(test: Test, marks: readonly Mark[], { report, probes }: View, links: ProofLinks): boolean {
  if (!probes[0]?.fault || !isWatched(test, report, links)) return false;
  if (marks.length > 0) return marks.every((mark) => probesIn(report, mark).length > 0);
  const address = testAddress(test);
  const reachesFault = report.own.get(address)?.some((index) => report.probesByTest[index]?.length) ?? false;
  const modules = links.blindSpots.get(address)?.modules ?? [];
  return reachesFault && modules.every((files) => files.some((file) => report.probesByFile.has(file)));
}
