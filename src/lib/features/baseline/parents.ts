// With `levels`, the baseline remembers for each child the wording of its parents when it was last looked at.
import type { Assessment } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { fieldsFingerprintOf, fingerprintOf } from '../../core/model/wording.ts';
import { memoise } from '../../core/util/collections.ts';
import { hasLevels } from '../levels/model.ts';
import type { Baseline, ParentLink, RecordedRequirement } from './model.ts';

type Related = Pick<Assessment, 'config' | 'requirements' | 'relatives'>;

/** By the child's ID. Empty without `levels`. */
export function parentLinks(
  { config, requirements, relatives }: Related,
  stored?: Baseline,
): Map<string, ParentLink[]> {
  const links = new Map<string, ParentLink[]>();
  if (!hasLevels(config)) return links;
  const active = new Map(requirements.filter(({ state }) => state !== 'inactive').map((each) => [each.id, each]));
  const records = new Map(stored?.requirements.map((record) => [record.id, record]));
  const currentOf = memoise((parent: Requirement) => `${fingerprintOf(parent)}.${fieldsFingerprintOf(parent)}`);
  for (const id of active.keys()) {
    const record = records.get(id);
    const remembered = new Map(Object.entries(record?.parents ?? {}));
    const own = (relatives.get(id)?.parents ?? []).flatMap((parent) => {
      const requirement = active.get(parent);
      if (!requirement) return [];
      const current = currentOf(requirement);
      // A baseline from before `levels` knows only the parent's own record.
      const seen = record && (remembered.get(parent) ?? recordedWording(records.get(parent)));
      return { parent, current, seen: seen === undefined || current.startsWith(`${seen}.`) ? current : seen };
    });
    if (own.length > 0) links.set(id, own);
  }
  return links;
}

/** An old record has no fingerprint of its fields, and so guards only the first half. */
function recordedWording(record: RecordedRequirement | undefined): string | undefined {
  if (!record || record.standing === 'proposed') return undefined;
  return record.fields === undefined ? record.wording : `${record.wording}.${record.fields}`;
}

/** What a child's record stores of its links: `seen` keeps any doubt, and `current` ends it. */
export function storedParents(
  links: ParentLink[] | undefined,
  wording: 'seen' | 'current',
): RecordedRequirement['parents'] {
  return links && Object.fromEntries(links.map((link) => [link.parent, link[wording]]));
}
