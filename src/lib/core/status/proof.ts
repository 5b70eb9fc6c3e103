import type { TestRun } from '../model/run.ts';
import type { State } from '../model/state.ts';
import { isKnownBroken, isLive, type Test, type TestLink } from '../model/test.ts';
import { memoise } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';

interface Proof {
  state: Extract<State, 'failing' | 'not-run' | 'verified' | 'tested' | 'hollow' | 'skipped' | 'uncovered'>;
  /** The tests that decide the state. */
  tests: Test[];
  reason: string;
}

/** What a set of tests proves. Requirements and gates are both judged by this. */
export function proofOf(tests: Test[], run: Pick<TestRun, 'supplied'>): Proof {
  const failed = tests.filter(hasFailed);
  if (failed.length > 0) return proof('failing', failed, `${namesOf(failed)} failed.`);
  const live = tests.filter(isLive);
  // A runner shows a filtered-out test as skipped, so only a test that can skip itself may have.
  const missing = live.filter(
    ({ mode, result }) => !result || (result.outcome === 'skipped' && mode !== 'conditional'),
  );
  if (run.supplied && missing.length > 0) return proof('not-run', missing, whyNotRun(missing));
  const broken = tests.filter(isKnownBroken);
  if (broken.length > 0) return proof('skipped', broken, `A failure is expected of ${namesOf(broken)}.`);
  if (!run.supplied && live.length > 0) {
    return proof(
      'tested',
      live,
      `It has ${plural(live.length, 'live test')} in source. No reports were supplied, so no result is known.`,
    );
  }
  const passed = tests.filter(hasPassed);
  if (passed.length > 0) return proof('verified', passed, `${plural(passed.length, 'test')} ran and passed.`);
  const hollow = live.length === 0 ? tests.filter(({ mode }) => mode === 'hollow') : [];
  if (hollow.length > 0) return proof('hollow', hollow, whyHollow(hollow));
  if (tests.length > 0 && tests.every(({ mode }) => mode === 'todo'))
    return proof('skipped', tests, `${namesOf(tests)} ${tests.length === 1 ? 'is' : 'are'} not written yet.`);
  if (tests.length > 0) return proof('skipped', tests, 'Every linked test is skipped, a todo or empty.');
  return proof('uncovered', tests, 'No test is linked to it.');
}

const proofsIn = memoise((run: Pick<TestRun, 'supplied'>) =>
  memoise((links: readonly TestLink[]) => {
    const tests = links.map(({ test }) => test);
    const { state, reason } = proofOf(tests, run);
    return {
      state,
      reason,
      hasPass: tests.some(({ result }) => result?.outcome === 'passed'),
      hasFullPass: links.some(({ test, isPartial }) => !isPartial && hasPassed(test)),
    };
  }),
);

/** What a requirement's links prove. Requirements that share a list of links share its verdict. */
export function proofOfLinks(links: readonly TestLink[], run: Pick<TestRun, 'supplied'>) {
  return proofsIn(run)(links);
}

export function hasPassed(test: Test): boolean {
  return isLive(test) && test.result?.outcome === 'passed';
}

export function hasFailed(test: Test): boolean {
  return test.result?.outcome === 'failed';
}

function proof(state: Proof['state'], tests: Test[], reason: string): Proof {
  return { state, tests, reason };
}

function whyNotRun(missing: Test[]): string {
  const names = namesOf(missing);
  if (missing.every(({ result }) => result)) return `The run skipped or filtered out ${names}.`;
  if (missing.every(({ doubt }) => doubt === 'stale')) return `The reports hold only a stale result for ${names}.`;
  if (missing.every(({ doubt }) => doubt === 'ambiguous')) return `The reports do not tell ${names} from a namesake.`;
  if (missing.every(({ doubt }) => doubt === 'unexplained'))
    return `A report holds an unexplained failure that could concern ${names}.`;
  return `The reports hold no current result for ${names}.`;
}

function whyHollow(hollow: Test[]): string {
  const [{ reason } = {}] = hollow;
  if (hollow.length > 1) return `${namesOf(hollow)} check nothing.`;
  return `${namesOf(hollow)} checks nothing${reason ? `: ${reason}` : ''}.`;
}

function namesOf(tests: Test[]): string {
  return inWords(
    tests.map(({ path }) => `"${path.join(' › ')}"`),
    2,
  );
}
