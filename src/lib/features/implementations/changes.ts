import type { Analysis } from '../../core/model/analysis.ts';
import type { State } from '../../core/model/state.ts';
import { directionOf } from '../../core/status/direction.ts';
import { itemOf, regressionsFirst } from '../diff/items.ts';
import type { StateChange } from '../diff/model.ts';
import { type Figures, statesFromRanges } from '../history/snapshot.ts';

/** By implementation and then by ID. With a snapshot they are its states, so that both sides rest on results. */
function statesInBase(before: Analysis, recorded: Figures | undefined): Map<string, Map<string, State>> {
  const { idsByImplementation = {} } = recorded?.requirements ?? {};
  const states = new Map(Object.entries(idsByImplementation).map(([name, ids]) => [name, statesFromRanges(ids)]));
  for (const { id, implementations = [] } of recorded ? [] : before.requirements)
    for (const { name, state } of implementations) states.set(name, (states.get(name) ?? new Map()).set(id, state));
  return states;
}

/** Names the implementations behind each change of state, and adds the changes that another's gap would hide. */
export function withImplementationChanges(
  overall: StateChange[],
  { before, judged, recorded }: { before: Analysis; judged: Analysis; recorded?: Figures },
): StateChange[] {
  const had = statesInBase(before, recorded);
  const keyOf = ({ id, from, to }: Pick<StateChange, 'id' | 'from' | 'to'>) => `${from} ${to} ${id}`;
  const changes = new Map(overall.map((change) => [keyOf(change), change]));
  for (const requirement of judged.requirements) {
    for (const { name, state: to, reason, optedOut } of requirement.implementations ?? []) {
      const from = had.get(name)?.get(requirement.id);
      // A new opt-out is listed among the loosened checks.
      if (!from || from === to || optedOut) continue;
      const change = { ...itemOf(requirement), from, to, direction: directionOf(from, to), reason };
      const known = changes.get(keyOf(change));
      const implementations = [...(known?.implementations ?? []), name];
      changes.set(keyOf(change), { ...(known?.implementations ? known : change), implementations });
    }
  }
  return [...changes.values()].sort(regressionsFirst);
}
