import { countLinks, firstTests, type Link, type LinkFilter } from '../link/shared-lists.ts';
import type { TestRun } from '../model/run.ts';
import type { State } from '../model/state.ts';
import { isKnownBroken, isLive, type Test } from '../model/test.ts';
import { inWords, plural } from '../util/text.ts';

interface Proof {
  state: Extract<State, 'failing' | 'not-run' | 'verified' | 'tested' | 'hollow' | 'skipped' | 'uncovered'>;
  reason: string;
}

type Links = readonly Link[];

const FAILED: LinkFilter = ({ test }) => hasFailed(test);
export const LIVE: LinkFilter = ({ test }) => isLive(test);
const LIVE_BY_FILE: LinkFilter = ({ test, isWholeFile = false }) => isWholeFile && isLive(test);
const MISSING: LinkFilter = ({ test }) => isMissing(test);
const BROKEN: LinkFilter = ({ test }) => isKnownBroken(test);
const PASSED: LinkFilter = ({ test }) => hasPassed(test);
const PASSED_IN_FULL: LinkFilter = ({ test, isPartial }) => !isPartial && hasPassed(test);
const REPORTED_AS_PASSED: LinkFilter = ({ test }) => test.result?.outcome === 'passed';
const HOLLOW: LinkFilter = ({ test }) => test.mode === 'hollow';
const TODO: LinkFilter = ({ test }) => test.mode === 'todo';

/** What a set of tests proves. Requirements and gates are both judged by this. */
export function proofOf(tests: Test[], run: Pick<TestRun, 'supplied'>): Proof {
  return judge(
    tests.map((test) => ({ test })),
    run,
  );
}

/** What a requirement's links prove. */
export function proofOfLinks(links: Links, run: Pick<TestRun, 'supplied'>) {
  const { state, reason } = judge(links, run);
  const hasPass = countLinks(links, REPORTED_AS_PASSED) > 0;
  return { state, reason, hasPass, hasFullPass: hasPass && countLinks(links, PASSED_IN_FULL) > 0 };
}

export function hasBrokenTest(links: Links): boolean {
  return countLinks(links, BROKEN) > 0;
}

export function firstLiveTest(links: Links): Test | undefined {
  return firstTests(links, LIVE, 1)[0];
}

/** Whether it has live tests, and each is linked only by its file. */
export function restsOnWholeFiles(links: Links): boolean {
  const live = countLinks(links, LIVE);
  return live > 0 && countLinks(links, LIVE_BY_FILE) === live;
}

function judge(links: Links, run: Pick<TestRun, 'supplied'>): Proof {
  if (links.length === 0) return { state: 'uncovered', reason: 'No test is linked to it.' };
  if (countLinks(links, FAILED) > 0) return { state: 'failing', reason: `${namesOf(links, FAILED)} failed.` };
  if (run.supplied && countLinks(links, MISSING) > 0) return { state: 'not-run', reason: whyNotRun(links) };
  if (hasBrokenTest(links)) return { state: 'skipped', reason: `A failure is expected of ${namesOf(links, BROKEN)}.` };
  const live = countLinks(links, LIVE);
  if (!run.supplied && live > 0) {
    const reason = `It has ${plural(live, 'live test')} in source. No reports were supplied, so no result is known.`;
    return { state: 'tested', reason };
  }
  const passed = countLinks(links, PASSED);
  if (passed > 0) return { state: 'verified', reason: `${plural(passed, 'test')} ran and passed.` };
  if (live === 0 && countLinks(links, HOLLOW) > 0) return { state: 'hollow', reason: whyHollow(links) };
  if (countLinks(links, TODO) === links.length)
    return {
      state: 'skipped',
      reason: `${namesOf(links, TODO)} ${links.length === 1 ? 'is' : 'are'} not written yet.`,
    };
  return { state: 'skipped', reason: 'Every linked test is skipped, a todo or empty.' };
}

export function hasPassed(test: Test): boolean {
  return isLive(test) && test.result?.outcome === 'passed';
}

export function hasFailed(test: Test): boolean {
  return test.result?.outcome === 'failed';
}

/** A runner shows a filtered-out test as skipped, so only a test that can skip itself may have. */
function isMissing(test: Test): boolean {
  const { mode, result } = test;
  return isLive(test) && (!result || (result.outcome === 'skipped' && mode !== 'conditional'));
}

function missingIn(doubt: Test['doubt']): LinkFilter {
  return ({ test }) => isMissing(test) && test.doubt === doubt;
}

const CAUSES: [LinkFilter, (names: string) => string][] = [
  [({ test }) => isMissing(test) && Boolean(test.result), (names) => `The run skipped or filtered out ${names}.`],
  [missingIn('stale'), (names) => `The reports hold only a stale result for ${names}.`],
  [missingIn('ambiguous'), (names) => `The reports do not tell ${names} from a namesake.`],
  [missingIn('unexplained'), (names) => `A report holds an unexplained failure that could concern ${names}.`],
];

/** Gives the cause where all the missing tests have the same one. */
function whyNotRun(links: Links): string {
  const names = namesOf(links, MISSING);
  const [, describe] = CAUSES.find(([cause]) => countLinks(links, cause) === countLinks(links, MISSING)) ?? [];
  return describe?.(names) ?? `The reports hold no current result for ${names}.`;
}

function whyHollow(links: Links): string {
  if (countLinks(links, HOLLOW) > 1) return `${namesOf(links, HOLLOW)} check nothing.`;
  const [{ reason } = {}] = firstTests(links, HOLLOW, 1);
  return `${namesOf(links, HOLLOW)} checks nothing${reason ? `: ${reason}` : ''}.`;
}

function namesOf(links: Links, isWanted: LinkFilter): string {
  const names = firstTests(links, isWanted, 2).map(({ path }) => `"${path.join(' › ')}"`);
  return inWords(names, 2, 'and', countLinks(links, isWanted));
}
