import type { Assessment } from '../../core/model/analysis.ts';
import { indexById, type Requirement } from '../../core/model/requirement.ts';
import { hasLevels } from '../levels/model.ts';

type IsWanted = (requirement: Requirement) => boolean;

/**
 * Searches a requirement and all those that it may take its state from. The nearest wanted one is found, and of two as
 * near, the one under the earlier child. One walk up from the wanted ones answers for every requirement, where a walk
 * down from each would be quadratic.
 */
export function descendantSearch(assessment: Assessment) {
  const { config, relatives, requirements } = assessment;

  function walkUp(isWanted: IsWanted): Map<string, Requirement | undefined> {
    const takesState = (id: string) => hasLevels(config) || indexById(assessment).get(id)?.parts;
    const wanted = requirements.filter((each) => each.state !== 'inactive' && isWanted(each));
    const found = new Map<string, Requirement | undefined>(wanted.map((each) => [each.id, each]));
    let layer = new Set(found.keys());
    while (layer.size > 0) {
      const parents = [...layer].flatMap((id) => relatives.get(id)?.parents ?? []);
      const above = new Set(parents.filter((id) => !found.has(id) && takesState(id)));
      for (const id of above) {
        const child = relatives.get(id)?.children.find((each) => layer.has(each));
        found.set(id, found.get(child ?? ''));
      }
      layer = above;
    }
    return found;
  }

  return (isWanted: IsWanted) => {
    let found: ReturnType<typeof walkUp> | undefined;
    return (id: string) => {
      found ??= walkUp(isWanted);
      return found.get(id);
    };
  };
}
