import { localId } from '../model/id.ts';
import { fieldLocation, type Relatives, type RememberedId } from '../model/requirement.ts';
import { findCycles } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { unknownId } from './citations.ts';
import { reportUnresolved, type Unresolved } from './external.ts';
import type { Linker } from './linker.ts';

const RELATIONS = [
  { field: 'parents', inverse: 'children', role: 'parent' },
  { field: 'successors', inverse: 'predecessors', role: 'successor' },
] as const;

const LONGEST_RING_SHOWN = 8;

/** Resolves parents and successors, and gives each link its other direction. */
export function linkRelatives(linker: Linker, remembered: RememberedId[]): Map<string, Relatives> {
  const { requirements, everyId: ids, problems } = linker;
  const relatives = new Map<string, Relatives>();
  const relativesOf = (id: string) => {
    const found = relatives.get(id) ?? { parents: [], children: [], successors: [], predecessors: [] };
    relatives.set(id, found);
    return found;
  };
  const join = (id: string, { field, inverse }: (typeof RELATIONS)[number], targets: string[]) => {
    for (const target of new Set(targets)) {
      relativesOf(id)[field].push(target);
      relativesOf(target)[inverse].push(id);
    }
  };

  const unresolved: Unresolved[] = [];
  for (const relation of RELATIONS) {
    const { field, role } = relation;
    for (const requirement of requirements.values()) {
      const { id } = requirement;
      const targets = requirement[field].flatMap((written) => {
        const target = ids.resolve(id.slice(0, -localId(id).length) + written) ?? ids.resolve(written);
        if (target) return target;
        const where = fieldLocation(requirement, field);
        const problem = () => unknownId(written, `${id} has the ${role}`, where, ids);
        if (field === 'parents' && requirement.markdown?.mayLinkOutside)
          unresolved.push({ text: written, ...where, problem });
        else problems.push(problem());
        return [];
      });
      join(id, relation, targets);
    }
    for (const ring of findCycles(relatives.keys(), (id) => relatives.get(id)?.[field] ?? [], LONGEST_RING_SHOWN + 1)) {
      const subject = requirements.get(ring.toSorted(compareText)[0] ?? '');
      if (!subject) continue;
      const shown = ring.length > LONGEST_RING_SHOWN ? [...ring.slice(0, -1), '…'] : ring;
      problems.push({
        rule: 'requirement-cycle',
        subject: subject.id,
        detail: field,
        message: `${subject.id} is among its own ${field}: ${[...shown, ring[0]].join(' → ')}.`,
        hint: 'Remove one of these links.',
        ...fieldLocation(subject, field),
      });
    }
  }
  for (const problem of reportUnresolved(unresolved, 'parents', ids)) problems.push(problem);
  for (const { id, successors = [] } of remembered) {
    if (!requirements.has(id)) join(id, RELATIONS[1], successors);
  }
  return relatives;
}
