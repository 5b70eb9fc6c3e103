// Some formats let a link name what another repository or tool keeps. Those links are reported together.
import type { Problem } from '../model/diagnostic.ts';
import { familyOf, idKey } from '../model/id.ts';
import type { Mention } from '../model/location.ts';
import { groupBy } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';
import type { IdIndex } from './ids.ts';

/** A link that does not resolve, with the error that it is if it was meant for this project. */
export interface Unresolved extends Mention {
  problem(): Problem;
}

const HINTS = {
  parents: 'Those links cannot be checked here. To check them, list their files under `requirements`.',
  tests: 'Those citations prove nothing here. To trace them, list the files that declare them under `requirements`.',
};

/** An ID of a family that is declared here is a slip, and so is the only ID of its family if it is nearly a declared one. */
export function reportUnresolved(links: Unresolved[], from: keyof typeof HINTS, ids: IdIndex): Problem[] {
  const families = groupBy(new Set(links.map(({ text }) => text)), familyOf);
  const isSlip = ({ text }: Mention) => {
    const family = familyOf(text);
    const isAlone = family === 'Requirement' || families.get(family)?.length === 1;
    return ids.families.has(idKey(family)) || ids.knows(text) || (isAlone && ids.resembles(text));
  };
  const slips = links.filter(isSlip).map(({ problem }) => problem());
  const external = links.filter((link) => !isSlip(link));
  const [first] = external;
  if (!first) return slips;
  const names = [...new Set(external.map(({ text }) => text))];
  const examples = [...groupBy(names, familyOf).values()].flatMap((own) => own.slice(0, 2));
  const listed = inWords([...new Set([...examples, ...names])], 4);
  const message = `${from === 'tests' ? 'Tests cite' : 'Requirements have as parents'} ${plural(names.length, 'name')} that this project does not declare, in ${plural(external.length, 'link')}: ${listed}.`;
  const { file, line } = first;
  return [...slips, { rule: 'id-external', subject: from, message, hint: HINTS[from], file, line }];
}
