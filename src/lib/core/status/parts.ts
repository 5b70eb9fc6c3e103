import { isTestType, localId } from '../model/id.ts';
import { formatLocation } from '../model/location.ts';
import { type Relatives, type Requirement, typesInUse } from '../model/requirement.ts';
import { STATE_TRAITS } from '../model/state.ts';
import { isLive, type Test } from '../model/test.ts';
import { append, memoise } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';
import { coverageOf } from './coverage.ts';
import { hasBrokenTest } from './proof.ts';

type Verdict = Pick<Requirement, 'state' | 'reason' | 'weakestPart'>;

/**
 * Settles the state of each whole. Proof goes up and never down: a whole is proven by its own tests or by all its
 * parts, and a part only by a test that names it.
 */
export function withParts(requirements: Requirement[], relatives: ReadonlyMap<string, Relatives>): Requirement[] {
  const wholes = requirements.filter(({ markdown }) => markdown?.needs);
  if (wholes.length === 0) return requirements;
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const partsOf = new Map(wholes.map(({ id }) => [id, relatives.get(id)?.children ?? []]));
  const traced = typesInUse(requirements);
  for (const id of childrenFirst(partsOf)) {
    const whole = byId.get(id) as Requirement;
    if (whole.state === 'inactive') continue;
    const parts = (partsOf.get(id) ?? []).flatMap((part) => byId.get(part) ?? []);
    byId.set(id, settleWhole(whole, parts, traced));
  }
  return [...byId.values()];
}

/** `traced` are the types of item and tag that the project uses. */
export function settleWhole(whole: Requirement, allParts: Requirement[], traced: ReadonlySet<string>): Requirement {
  const parts = allParts.filter(({ state }) => state !== 'inactive').sort((a, b) => rankOf(a) - rankOf(b));
  const { covered, counted } = coverageOf(parts);
  const tally = parts[0] && { covered, counted, weakest: parts[0].state };
  const verdict = verdictOn(whole, parts, traced);
  const keepsOwn = whole.needsOwnProof && rankOf(whole) < rankOf(verdict);
  return cappedByRival({ ...whole, ...(!keepsOwn && verdict), parts: tally });
}

/**
 * Tests and children name a requirement by its ID, so they verify neither of two wordings that share one. It is applied
 * wherever a state is settled, before a parent can take that state.
 */
export function cappedByRival(requirement: Requirement): Requirement {
  const { state, rival } = requirement;
  if (state !== 'verified' || !rival) return requirement;
  const reason = `Its ID is declared again at ${formatLocation(rival)}, so the tests that passed may be about that wording.`;
  return { ...requirement, state: 'tested', reason };
}

/** `parts` are the active ones, with the least proven first. */
function verdictOn(whole: Requirement, parts: Requirement[], traced: ReadonlySet<string>): Verdict {
  const [weakest] = parts;
  if (whole.state === 'failing') return whole;
  if (weakest?.state === 'failing') return verdictFrom(weakest, parts);
  if (['not-run', 'process', 'deferred'].includes(whole.state) || isBroken(whole)) return whole;

  const needs = whole.markdown?.needs ?? [];
  const tags = whole.coveringTags ?? [];
  const supplied = new Set([...parts.map(({ family }) => family), ...tags.map(({ type }) => type)]);
  const open = needs.filter((need) => !supplied.has(need));
  const missing = open.filter((need) => !isTestType(need) && traced.has(need));
  if (missing.length > 0 && whole.state !== 'evidence')
    return { state: 'uncovered', reason: `It needs ${inWords(missing)}, and no such item or tag covers it.` };

  const own = ownVerdict(whole, open);
  if (!weakest) return own;
  // What nothing else supplies, the whole must prove itself. Only code can go untraced, since its tests run it.
  const unmet = open.filter((need) => need !== 'impl');
  if (unmet.length > 0 && rankOf(own) <= rankOf(weakest))
    return { state: own.state, reason: `${own.reason} Its parts do not meet its need for ${inWords(unmet)}.` };
  const needsParts = parts.some(({ family }) => needs.includes(family));
  const isAttested = own.state === 'attested' && rankOf(weakest) < rankOf(own);
  if (!(isTested(own) || isAttested) || needsParts) return verdictFrom(weakest, parts);
  // A part with no test leaves the whole's own proof standing. One that did not run, or is known to be broken, does not.
  const doubtful = parts.find((part) => part.state === 'not-run' || isBroken(part));
  if (doubtful) return verdictFrom(doubtful, parts);
  const gaps = parts.filter(({ state }) => STATE_TRAITS[state].counted && !STATE_TRAITS[state].covered);
  if (gaps.length === 0) return own;
  const named = inWords(
    gaps.map(({ id }) => id),
    3,
  );
  return { state: own.state, reason: `${own.reason} That is proof of the whole, and not of ${named}.` };
}

/** What its own tests and tags show. `open` are the needs that no part or tag supplies. */
function ownVerdict(whole: Requirement, open: string[]): Verdict {
  const { id, state, reason, tests, coveringTags = [], markdown } = whole;
  const needed = coveringTags.filter(({ type }) => markdown?.needs?.includes(type));
  if (state === 'uncovered' && open.length === 0 && needed.length > 0) {
    const files = [...new Set(needed.map(({ file }) => file))];
    return { state: 'evidence', reason: `It needs no test, and tags cover it in ${inWords(files, 3)}.` };
  }
  if (!isTested(whole)) return { state, reason };
  // `Needs: utest, itest` asks for one of each. A test that is linked with no tag has no kind, and may be of any.
  const meets = (test: Test, need: string) => {
    if (!isLive(test) || test.result?.outcome === 'skipped') return false;
    const kinds = tagKindsById(test).get(localId(id)) ?? [];
    return kinds.length === 0 || kinds.includes(need);
  };
  const unmet = open.filter((need) => isTestType(need) && !tests.some(({ test }) => meets(test, need)));
  return unmet.length > 0
    ? { state: 'uncovered', reason: `None of its live tests is tagged ${inWords(unmet, 3, 'or')}.` }
    : { state, reason };
}

function verdictFrom(part: Requirement, parts: Requirement[]): Verdict {
  const reason = `It has ${plural(parts.length, 'part')}, and takes the state of ${part.id}.`;
  return { state: part.state, reason, weakestPart: part.id };
}

function rankOf({ state }: Verdict): number {
  return STATE_TRAITS[state].partRank;
}

function isTested({ state }: Verdict): boolean {
  return state === 'tested' || state === 'verified';
}

function isBroken({ state, tests }: Requirement): boolean {
  return state === 'skipped' && hasBrokenTest(tests);
}

/** `utest` for `dsn~a~1`, where the test has the tag `[utest->dsn~a~1]`. */
const tagKindsById = memoise(({ citations }: Test) => {
  const kinds = new Map<string, string[]>();
  for (const { text } of citations) {
    const [kind = '', ids] = text.split(' -> ');
    for (const id of ids?.split(/, ?/) ?? []) append(kinds, id, kind.toLowerCase());
  }
  return kinds;
});

/** The map's keys, each after those among its parts. Those on or above a cycle, which is an error, are left out. */
export function childrenFirst(partsOf: Map<string, string[]>): string[] {
  const waiting = new Map([...partsOf].map(([id, parts]) => [id, parts.filter((part) => partsOf.has(part)).length]));
  const wholes = new Map<string, string[]>();
  for (const [id, parts] of partsOf) for (const part of parts) append(wholes, part, id);
  const order = [...partsOf.keys()].filter((id) => waiting.get(id) === 0);
  for (const id of order) {
    for (const whole of wholes.get(id) ?? []) {
      waiting.set(whole, (waiting.get(whole) ?? 0) - 1);
      if (waiting.get(whole) === 0) order.push(whole);
    }
  }
  return order;
}
