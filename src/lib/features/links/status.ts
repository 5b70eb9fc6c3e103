import { countLinks, type LinkFilter } from '../../core/link/shared-lists.ts';
import type { Assessment, Project } from '../../core/model/analysis.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import type { TestLink } from '../../core/model/test.ts';
import { withStates } from '../../core/status/assess.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import type { RecordedLink, RecordedLinks } from './model.ts';

export const REVIEW_HINT = 'Read both with `tracebook link --review`, or vouch for it with `tracebook link --confirm`.';

/** The links that are doubted or broken, by the ID of their requirement. */
export const faultyLinks = memoise(({ all }: RecordedLinks) =>
  groupBy(
    all.filter(({ status }) => status === 'doubted' || status === 'broken'),
    ({ current }) => current.id,
  ),
);

export function describeFault({ status, current, fault }: RecordedLink): string {
  return `link to ${current.test} is ${status === 'doubted' ? 'in doubt' : 'broken'}, because ${fault}`;
}

/** Says so where a requirement is uncovered only because its link no longer holds. */
export function withLinkReasons(requirements: Requirement[], { links }: Project): Requirement[] {
  if (faultyLinks(links).size === 0) return requirements;
  return requirements.map((requirement) => {
    const [link] = (requirement.state === 'uncovered' && faultyLinks(links).get(requirement.id)) || [];
    return link ? { ...requirement, reason: `Its ${describeFault(link)}.` } : requirement;
  });
}

export function withLinkHints(diagnostics: Diagnostic[], { links }: Assessment): Diagnostic[] {
  if (faultyLinks(links).size === 0) return diagnostics;
  return diagnostics.map((finding) => {
    const faulty = finding.rule === 'requirement-uncovered' && faultyLinks(links).get(finding.subject);
    return faulty && faulty[0]?.status === 'doubted' ? { ...finding, hint: REVIEW_HINT } : finding;
  });
}

const BY_AGENT: LinkFilter = ({ agent }) => Boolean(agent);

/** Judges the project again without the agents' links, so that a whole which is proven by such parts counts too. */
export function assessLinks(project: Project, { requirements, question }: Assessment): Assessment['links'] {
  const { links } = project;
  if (!links.all.some(({ entry }) => entry.agent)) return { ...links, restingOnAgents: new Set() };
  const byPeople = (tests: TestLink[]) =>
    countLinks(tests, BY_AGENT) > 0 ? tests.filter(({ agent }) => !agent) : tests;
  const unaided = project.requirements.map((each) => ({ ...each, tests: byPeople(each.tests) }));
  const covered = (judged: Requirement[]) => judged.filter(({ state }) => STATE_TRAITS[state].covered);
  const restingOnAgents = new Set(covered(requirements).map(({ id }) => id));
  for (const { id } of covered(withStates({ ...project, requirements: unaided }, question))) restingOnAgents.delete(id);
  return { ...links, restingOnAgents };
}

export function linkTotals({ links: { all, restingOnAgents } }: Pick<Assessment, 'links'>) {
  const recorded = all.filter(({ status }) => status !== 'rejected' && status !== 'obsolete');
  return {
    recorded: recorded.length,
    doubted: recorded.filter(({ status }) => status === 'doubted').length,
    broken: recorded.filter(({ status }) => status === 'broken').length,
    byAgents: recorded.filter(({ entry }) => entry.agent).length,
    restingOnAgents: restingOnAgents.size,
  };
}

/** "40 recorded, 2 in doubt, 12 by agents; 9 requirements rest on agents' links alone" */
export function describeLinks(assessment: Assessment): string | undefined {
  const { recorded, doubted, broken, byAgents, restingOnAgents } = linkTotals(assessment);
  if (recorded === 0) return undefined;
  const counts = Object.entries({ recorded, 'in doubt': doubted, broken, 'by agents': byAgents })
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${count} ${label}`);
  const resting = `; ${plural(restingOnAgents, 'requirement rests', 'requirements rest')} on agents' links alone`;
  return counts.join(', ') + (byAgents > 0 ? resting : '');
}
