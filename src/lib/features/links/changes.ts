import type { Analysis } from '../../core/model/analysis.ts';
import { groupBy } from '../../core/util/collections.ts';
import type { LinkEntry } from './model.ts';

/** The links that agents made or confirmed between two analyses, by requirement. One that only moved is not new. */
export function newAgentLinks(before: Analysis, after: Analysis) {
  const byAgents = ({ links }: Analysis) =>
    links.all.filter(({ entry, status }) => entry.agent && status === 'sound').map(({ current }) => current);
  const contentOf = ({ statement, wording, body }: LinkEntry) => `${statement ?? wording}\0${body}`;
  const had = new Set(byAgents(before).map(contentOf));
  const added = groupBy(
    byAgents(after).filter((entry) => !had.has(contentOf(entry))),
    ({ id }) => id,
  );
  return after.requirements.flatMap((requirement) => {
    const tests = added.get(requirement.id)?.map(({ test, by }) => ({ test, by }));
    return tests ? { requirement, tests } : [];
  });
}
