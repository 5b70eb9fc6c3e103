// With `levels`, a requirement is as proven as the least proven of its children and of its own evidence.
import type { Project } from '../../core/model/analysis.ts';
import { type Requirement, typesInUse } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { cappedByRival, childrenFirst, settleWhole } from '../../core/status/parts.ts';
import { plural } from '../../core/util/text.ts';
import { levelIndexer } from './model.ts';

/** `own` are the requirements as they stood before any whole took account of its parts. */
export function rollUp(requirements: Requirement[], { config, relatives }: Project, own: Requirement[]): Requirement[] {
  const indexOf = levelIndexer(config);
  const before = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const ownById = new Map(own.map((requirement) => [requirement.id, requirement]));
  const active = new Map([...before].filter(([, { state }]) => state !== 'inactive'));
  const childrenOf = new Map(
    [...active.keys()].map((id) => [id, (relatives.get(id)?.children ?? []).filter((child) => active.has(child))]),
  );
  const traced = typesInUse(requirements);
  const bottom = (config.levels?.length ?? 0) - 1;
  /** By ID, the requirement at which its state starts. */
  const origins = new Map<string, string>();

  function takeFrom(parent: Requirement, child: Requirement): Requirement {
    const origin = origins.get(child.id) ?? child.id;
    origins.set(parent.id, origin);
    const count = plural(childrenOf.get(parent.id)?.length ?? 0, 'child', 'children');
    const source = origin === child.id ? child.id : `${child.id}, which has it from ${origin}`;
    const reason = `It has ${count}, and takes the state of ${source}.`;
    return { ...parent, state: child.state, reason, weakestPart: child.id };
  }

  function settle(requirement: Requirement, children: Requirement[]): Requirement {
    const weakest = leastProven(children);
    if (!weakest) {
      if ((indexOf(requirement) ?? bottom) === bottom || !awaitsChildren(requirement)) return requirement;
      return { ...requirement, reason: `No active requirement has it as a parent. ${requirement.reason}` };
    }
    if (requirement.markdown?.needs) {
      // A whole may need more than its parts, and they may since have been proven from below.
      const hasChanged = children.some(({ id, state }) => state !== before.get(id)?.state);
      const whole = hasChanged
        ? settleWhole(ownById.get(requirement.id) ?? requirement, children, traced)
        : requirement;
      return holdsBack(weakest, whole) ? takeFrom(whole, weakest) : whole;
    }
    return awaitsChildren(requirement) || holdsBack(weakest, requirement)
      ? takeFrom(requirement, weakest)
      : requirement;
  }

  const unsettled = new Set(active.keys());
  for (const id of childrenFirst(childrenOf)) {
    const children = (childrenOf.get(id) ?? []).flatMap((child) => active.get(child) ?? []);
    active.set(id, cappedByRival(settle(active.get(id) as Requirement, children)));
    unsettled.delete(id);
  }

  // The rest are on a cycle or above one. No proof goes round a cycle, but a gap or a failure still goes up.
  for (const id of unsettled) {
    const requirement = active.get(id) as Requirement;
    if (awaitsChildren(requirement))
      active.set(id, { ...requirement, reason: 'Its children lead into a cycle, so they prove nothing.' });
  }
  const queue = unsettled.size > 0 ? [...active.keys()] : [];
  for (const id of queue) {
    const child = active.get(id) as Requirement;
    for (const parentId of relatives.get(id)?.parents ?? []) {
      const parent = active.get(parentId);
      if (!parent || !unsettled.has(parentId) || !holdsBack(child, parent)) continue;
      active.set(parentId, takeFrom(parent, child));
      queue.push(parentId);
    }
  }
  return requirements.map((requirement) => active.get(requirement.id) ?? requirement);
}

/** It has no evidence of its own, and promises none. */
function awaitsChildren({ state, tests, deadReferences, needsOwnProof }: Requirement): boolean {
  return state === 'uncovered' && tests.length === 0 && deadReferences.length === 0 && !needsOwnProof;
}

/** A deferred parent already says that tests are missing below it. */
function holdsBack(child: Requirement, parent: Requirement): boolean {
  return rankOf(child) < rankOf(parent) && !(parent.state === 'deferred' && STATE_TRAITS[child.state].needsTest);
}

function leastProven(requirements: Requirement[]): Requirement | undefined {
  return requirements.reduce<Requirement | undefined>(
    (least, next) => (least && rankOf(least) <= rankOf(next) ? least : next),
    undefined,
  );
}

/** Gaps, then `process`, then what is covered: a process child is no gap, but nothing shows that it is met. */
function rankOf({ state }: Requirement): number {
  const { partRank, covered } = STATE_TRAITS[state];
  return covered ? STATE_TRAITS.process.partRank + partRank : partRank;
}
