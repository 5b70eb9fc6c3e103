import type { Linker } from '../../core/link/linker.ts';
import { Selection } from '../../core/link/selection.ts';
import type { Assessment, Facts } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { formatLocation, locationOf } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS, type State } from '../../core/model/state.ts';
import { coverageOf, gapCount } from '../../core/status/coverage.ts';
import { firstLiveTest } from '../../core/status/proof.ts';
import { inWords, nearest } from '../../core/util/text.ts';
import type { Change } from '../baseline/model.ts';
import { hasLevels } from '../levels/model.ts';
import { nearestBelow } from '../lifecycle/status.ts';
import { strengthShortfall } from '../proof/status.ts';
import { descendantSearch } from './descendants.ts';
import { type Blocker, type Claim, claimSlug, type LinkedClaim, type WrittenClaim } from './model.ts';

export function linkClaims({ claims }: Facts, linker: Linker): LinkedClaim[] {
  const selection = new Selection(linker);
  const bySlug = new Map<string, WrittenClaim>();
  for (const claim of claims) {
    const { name, slug, file, line } = claim;
    const first = bySlug.get(slug);
    if (first) {
      const message = `The claim ${name} has the name of the one at ${formatLocation(first)}.`;
      linker.problems.push({ rule: 'schema', subject: name, message, hint: 'Rename or merge them.', file, line });
    } else bySlug.set(slug, claim);
  }
  return [...bySlug.values()].map((claim) => {
    const parts = claim.selectors.map((selector) => ({
      selector,
      ids: selection.select(selector, `The claim ${claim.name} names`),
    }));
    return {
      ...claim,
      members: [...new Set(parts.flatMap(({ ids }) => ids))],
      named: new Set(
        parts.flatMap(({ selector, ids }) => (selector.kind === 'id' || ids[0] === selector.text ? ids : [])),
      ),
      unresolved: parts.filter(({ ids }) => ids.length === 0).map(({ selector }) => selector),
    };
  });
}

/** After one of these, what a file holds may look gone. */
const UNREAD_INPUT = new Set(['file-unreadable', 'schema', 'baseline-damaged', 'test-syntax', 'report-incomplete']);

const HIDING_STATES = new Set<State>(['process', 'evidence', 'attested']);

/** A claim is judged by states alone, so accepted debt never makes it hold. */
export function assessClaims(claims: LinkedClaim[], assessment: Assessment): Claim[] {
  if (claims.length === 0) return [];
  const { baseline, lifecycle, relatives, problems } = assessment;
  const requirements = new Map(assessment.requirements.map((each) => [each.id, each]));
  const isCounted = (id: string) => STATE_TRAITS[requirements.get(id)?.state ?? 'inactive'].counted;
  const withdrawn = withdrawals(baseline.changes);
  // With levels, a parent's proof rests on its children, and so on any doubt about them.
  const doubted = hasLevels(assessment.config) ? [...baseline.reworded, ...baseline.inDoubt.keys()] : [];
  const doubtBelow = nearestBelow(doubted, relatives);
  const unread = problems.find(
    ({ rule, severity }) => UNREAD_INPUT.has(rule) || (rule === 'glob-empty' && severity === 'error'),
  );

  const firstBelow = descendantSearch(assessment);
  const onRecordBelow = firstBelow(isOnRecord);
  const testedBelow = firstBelow(({ tests }) => firstLiveTest(tests) !== undefined);
  const searches = new Map<string, ReturnType<typeof firstBelow>>();

  /** Claims that ask for the same proof share one search. */
  function shortfallBelow(id: string, claim: LinkedClaim): Requirement | undefined {
    const key = `${claim.needs} ${claim.allowsAttested}`;
    const search = searches.get(key) ?? firstBelow((each) => proofShortfalls(each, claim).length > 0);
    searches.set(key, search);
    return search(id);
  }

  function restsOnRecord(id: string): boolean {
    const requirement = requirements.get(id);
    if (!requirement) return false;
    return requirement.state === 'attested' || (mayHide(requirement) && onRecordBelow(id) !== undefined);
  }

  /** For a requirement with no shortfall of its own. */
  function hiddenShortfall(requirement: Requirement, claim: LinkedClaim): string | undefined {
    const { id } = requirement;
    const hides = mayHide(requirement);
    const below = hides && shortfallBelow(id, claim);
    if (below) return `${id} rests on ${below.id}. ${proofShortfalls(below, claim).join(' ')}`;
    if (!claim.allowsAttested && hides && onRecordBelow(id))
      return `${id} rests in part on a person's word, which the claim refuses.`;
    const hidesTests = requirement.state === 'attested' || hides;
    return claim.needs === 'verified' && hidesTests && !assessment.run.supplied && testedBelow(id)
      ? `${id} rests on tests as well, and no reports say that they passed.`
      : undefined;
  }

  /** Every cause, so that mending one does not just bring up the next. */
  function blockingReasons(id: string, claim: LinkedClaim): string[] {
    const { named, strength } = claim;
    const requirement = requirements.get(id);
    const withdrawal = withdrawn.get(id);
    if (!requirement || requirement.state === 'inactive') {
      if (withdrawal) return [withdrawal];
      const successors = relatives.get(id)?.successors ?? [];
      const instead = successors.length > 0 ? `; name ${inWords(successors)} in its place` : '';
      return named.has(id) ? [`${id} is ${requirement?.status ?? 'retired'}${instead}.`] : [];
    }
    const shortfalls = proofShortfalls(requirement, claim);
    const failing = lifecycle.failingBelow.get(id);
    return [
      withdrawal,
      ...(shortfalls.length > 0 ? shortfalls : [hiddenShortfall(requirement, claim)]),
      strength && isCounted(id) && strengthShortfall(id, strength, assessment, isCounted),
      baseline.reworded.has(id) && `${id} was reworded, and its evidence needs another look.`,
      baseline.inDoubt.has(id) && `${id} is in doubt, because a parent of it was reworded.`,
      doubtBelow.has(id) && `${id} rests on ${doubtBelow.get(id)}, which needs another look.`,
      failing && `${id} has a failure below it, in ${failing}.`,
    ].flatMap((reason) => reason || []);
  }

  return claims.map((claim) => {
    const coverage = coverageOf(claim.members.flatMap((id) => requirements.get(id) ?? []));
    const blockers: Blocker[] = [
      ...claim.unresolved.map(({ text, file, line }) => ({ reason: `"${text}" names no requirement.`, file, line })),
      ...claim.members.flatMap((id) => {
        const reason = blockingReasons(id, claim).join(' ');
        return reason ? { id, reason, ...locationOf(requirements.get(id) ?? claim) } : [];
      }),
    ];
    if (unread) {
      const reason = `Some input could not be read, so it may have members or failures that are not seen. ${unread.message}`;
      blockers.unshift({ reason, ...locationOf(unread) });
    }
    if (blockers.length === 0 && coverage.counted === 0)
      blockers.push({ reason: 'None of its requirements is counted, so nothing proves it.', ...locationOf(claim) });
    return {
      ...claim,
      coverage,
      blockers,
      attested: claim.members.filter(restsOnRecord),
      holds: blockers.length === 0,
    };
  });
}

/** A parent shows only its lowest state. One that is no gap, such as `process`, may hide one that a claim refuses. */
function mayHide({ weakestPart, state }: Requirement): boolean {
  return Boolean(weakestPart) && HIDING_STATES.has(state);
}

function isOnRecord({ state, needsOwnProof, hasRecord }: Requirement): boolean {
  return state === 'attested' || Boolean(needsOwnProof && hasRecord);
}

function proofShortfalls({ id, state, reason, parts }: Requirement, { needs, allowsAttested }: LinkedClaim): string[] {
  const accepts = (other: State) =>
    other === 'attested' ? allowsAttested : needs === 'covered' || other === 'verified';
  const { counted, covered } = STATE_TRAITS[state];
  if (!counted) return [];
  const reasons: string[] = [];
  if (!covered) reasons.push(`${id} is ${state}. ${reason}`);
  else if (state === 'attested' && !allowsAttested)
    reasons.push(`${id} rests on a person's word, which the claim takes only with "attested: allow". ${reason}`);
  else if (!accepts(state)) reasons.push(`${id} is ${state}, and the claim needs it verified. ${reason}`);
  // A claim on a whole promises all of it, which the whole's own tests do not show.
  const hasWeakPart = parts?.counted && (gapCount(parts) > 0 || !accepts(parts.weakest));
  if (hasWeakPart && parts.weakest !== state) reasons.push(`${id} has a part that is ${parts.weakest}.`);
  return reasons;
}

/** Why each ID left the count, or was reused, without agreement. Neither may be a way to make a claim hold. */
function withdrawals(changes: readonly Change[]): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const change of changes) {
    const { id } = change;
    if (change.kind === 'removed') reasons.set(id, `${id} was deleted without being retired.`);
    if (change.kind === 'reused' && !change.sameWording)
      reasons.set(id, `${id} was retired and now has other wording, so its tests may be those of the old promise.`);
    if (change.kind === 'weakened' && (change.aspect === 'proposed' || change.aspect === 'process'))
      reasons.set(id, `${id} ${change.fault}, and the baseline does not record that as agreed.`);
  }
  return reasons;
}

/** The claim that `--claim` names. A wrong name is bad usage: it must never pass for a claim that holds. */
export function claimNamed(name: string, claims: readonly Claim[]): Claim {
  const slug = claimSlug(name);
  const claim = claims.find((each) => each.slug === slug) ?? claims.find(({ title }) => claimSlug(title) === slug);
  if (claim && slug !== '') return claim;
  const names = claims.map((each) => each.name);
  const meant = nearest(name, names);
  const choice = names.length > 0 ? `The claims are ${inWords(names, 10)}.` : 'Write claims in spec/claims.yaml.';
  throw new UsageError(`No claim is named "${name}". ${meant ? `Did you mean ${meant}?` : choice}`);
}
