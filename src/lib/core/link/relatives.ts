import { localId } from '../model/id.ts';
import { fieldLocation, type Relatives, type RememberedId } from '../model/requirement.ts';
import { findCycles, getOrCompute } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { unknownId } from './citations.ts';
import { reportUnresolved, type Unresolved } from './external.ts';
import type { Linker } from './linker.ts';

const RELATIONS = [
  { field: 'parents', inverse: 'children', role: 'parent' },
  { field: 'successors', inverse: 'predecessors', role: 'successor' },
] as const;

const LONGEST_RING_SHOWN = 8;

function noRelatives(): Relatives {
  return { parents: [], children: [], successors: [], predecessors: [] };
}

/** Resolves parents and successors, and gives each link its other direction. */
export function linkRelatives(linker: Linker, remembered: RememberedId[]): Map<string, Relatives> {
  const { requirements, everyId: ids, problems } = linker;
  const relatives = new Map<string, Relatives>();
  const relativesOf = (id: string) => getOrCompute(relatives, id, noRelatives);
  const join = (id: string, { field, inverse }: (typeof RELATIONS)[number], targets: string[]) => {
    for (const target of targets.length > 1 ? new Set(targets) : targets) {
      relativesOf(id)[field].push(target);
      relativesOf(target)[inverse].push(id);
    }
  };

  const unresolved: Unresolved[] = [];
  for (const relation of RELATIONS) {
    const { field, role } = relation;
    const related = [...requirements.values()].filter((requirement) => requirement[field].length > 0);
    if (related.length === 0) continue;
    for (const requirement of related) {
      const { id } = requirement;
      const targets: string[] = [];
      for (const written of requirement[field]) {
        const target = ids.resolve(id.slice(0, -localId(id).length) + written) ?? ids.resolve(written);
        if (target) {
          targets.push(target);
          continue;
        }
        const where = fieldLocation(requirement, field);
        const problem = () => unknownId(written, `${id} has the ${role}`, where, ids);
        if (field === 'parents' && requirement.markdown?.mayLinkOutside)
          unresolved.push({ text: written, ...where, problem });
        else problems.push(problem());
      }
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
