import { formatLocation } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { groupBy, memoise, uniqueBy } from '../../core/util/collections.ts';
import { firstOf } from '../../site/html.ts';
import type { Panels, SiteData } from '../../site/site.ts';
import { type ExportedEdge, external, type GraphNode, nodeKey } from '../graph/model.ts';
import { describeOrigin, type Peer } from './model.ts';
import { isOutdated } from './results.ts';

export const panels: Panels = {
  requirement: [{ component: 'peers/components/RequirementPanel.astro', order: 45, view: requirementPanel }],
};

const testsIn = memoise(({ edges }: Peer) =>
  groupBy(
    edges.filter(({ relation, peer }) => relation === 'tested-by' && !peer),
    ({ from }) => from,
  ),
);

const sharedLinks = memoise(({ sharedTests = [] }: GraphNode) =>
  sharedTests.map((to): Pick<ExportedEdge, 'to' | 'provenance'> => ({ to, provenance: 'authored' })),
);

/** Who wrote the requirement, and the tests that peers have for it. */
export function requirementPanel({ analysis }: SiteData, requirement: Requirement) {
  const origin = requirement.markdown?.peer;
  const peers = analysis.peers.flatMap((peer) => {
    const key = nodeKey('requirement', requirement.id);
    const own = testsIn(peer).get(key) ?? [];
    const holder = peer.nodes.get(peer.nodes.get(key)?.sharedTestsAt ?? '');
    const shared = holder ? sharedLinks(holder) : [];
    const links = own.length > 0 ? uniqueBy([...own, ...shared], ({ to }) => to) : shared;
    const tests = firstOf(links, 50, peer.file, ({ to, provenance }) => {
      const { title, state, file = '', line } = peer.nodes.get(to) ?? {};
      return { title, state, place: line ? formatLocation({ file, line }) : file, label: external(provenance) };
    });
    const outdated = isOutdated(peer, requirement);
    return links.length > 0 || outdated ? { name: describeOrigin(peer), outdated, tests } : [];
  });
  return origin || peers.length > 0 ? { writer: origin && describeOrigin(origin), peers } : undefined;
}
