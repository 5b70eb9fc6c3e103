import type { Assessment } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { coverageOf } from '../../core/status/coverage.ts';
import { groupBy } from '../../core/util/collections.ts';
import { hasLevels, type LevelsStatus, levelIndexer } from './model.ts';
import { reasonForNoParent } from './traces.ts';

export function assessLevels({ config, requirements, relatives }: Assessment): LevelsStatus {
  const [orphans, derived] = [new Set<string>(), new Map<string, string>()];
  if (!hasLevels(config)) return { all: [], orphans, derived };
  const indexOf = levelIndexer(config);
  const indexes = new Map(requirements.map((requirement) => [requirement.id, indexOf(requirement)]));

  function hasParent({ id, parents }: Requirement, level: number): boolean {
    const known = relatives.get(id)?.parents ?? [];
    // A parent that is not declared here has a finding of its own. One from a lower level is a link the wrong way round.
    return known.length === 0 ? parents.length > 0 : known.some((parent) => (indexes.get(parent) ?? 0) <= level);
  }

  for (const requirement of requirements) {
    const level = indexOf(requirement);
    if (!level || requirement.state === 'inactive' || hasParent(requirement, level)) continue;
    const reason = reasonForNoParent(requirement);
    if (reason) derived.set(requirement.id, reason);
    else orphans.add(requirement.id);
  }
  const members = groupBy(requirements, indexOf);
  const all = (config.levels ?? []).map(({ name }, index) => ({
    name,
    coverage: coverageOf(members.get(index) ?? []),
  }));
  return { all, orphans, derived };
}
