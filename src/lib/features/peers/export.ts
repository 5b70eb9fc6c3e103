import type { Assessment } from '../../core/model/analysis.ts';
import type { Config } from '../../core/model/config.ts';
import { indexById } from '../../core/model/requirement.ts';
import { uniqueBy } from '../../core/util/collections.ts';
import { type ExportedEdge, external, type GraphNode, nodeKey, type Origin } from '../graph/model.ts';
import { originOf, type Peer } from './model.ts';
import { hiddenStatement, isOutdated } from './results.ts';

interface Facts {
  nodes: GraphNode[];
  edges: ExportedEdge[];
}

/**
 * Whether a fact is a peer's copy of what we have at first hand: our own, or another of our peers'. Two projects that pin
 * each other would otherwise pass a deleted requirement back and forth for ever.
 */
export function isSecondHandCopy({ peer }: { peer?: Origin }, peers: Peer[], config: Config): boolean {
  return peer?.title !== undefined && [config, ...peers].some(({ title }) => title === peer.title);
}

/** Our graph with what a peer needs to take its requirements, and with the facts of our own peers, labelled as theirs. */
export function withPeers(analysis: Assessment, own: Facts): Facts {
  const nodes = new Map(
    own.nodes.map((node) => [node.key, node.kind === 'requirement' ? portable(node, analysis) : node]),
  );
  const edges = own.edges.map((edge) => {
    // The child names its parent, and the replaced requirement its successor.
    const writer = edge.relation === 'refines' ? edge.from : edge.relation === 'supersedes' ? edge.to : '';
    const peer = nodes.get(writer)?.peer;
    return peer ? { ...edge, provenance: external(edge.provenance), peer } : edge;
  });
  if (analysis.peers.length === 0) return { nodes: [...nodes.values()], edges };
  for (const peer of analysis.peers) {
    const theirs = factsOf(peer, analysis);
    for (const node of theirs.nodes) if (!nodes.has(node.key)) nodes.set(node.key, node);
    for (const edge of theirs.edges) edges.push(edge);
  }
  const identity = ({ from, relation, to, peer }: ExportedEdge) => JSON.stringify([from, relation, to, peer?.name]);
  return { nodes: [...nodes.values()], edges: uniqueBy(edges, identity) };
}

function portable(node: GraphNode, analysis: Assessment): GraphNode {
  const requirement = indexById(analysis).get(node.id);
  if (!requirement) return node;
  const {
    marker,
    clauses,
    named,
    testCases,
    needs,
    methods = requirement.ledger?.methods,
  } = requirement.markdown ?? {};
  const tracing = { marker, clauses, named, testCases, needs, methods };
  const hidden = hiddenStatement(requirement);
  return {
    ...node,
    ...(hidden.length > 0 && { fields: [...(node.fields ?? []), ...hidden] }),
    ...(Object.values(tracing).some(Boolean) && { tracing }),
  };
}

/** A peer's links to our requirements. The far ends get the peer's name in their IDs, since its paths are not ours. */
function factsOf(peer: Peer, analysis: Assessment): Facts {
  const ours = indexById(analysis);
  const origin = originOf(peer);
  const facts: Facts = { nodes: [], edges: [] };
  for (const edge of peer.edges) {
    if (isSecondHandCopy(edge, analysis.peers, analysis.config)) continue;
    const ends = [edge.from, edge.to].flatMap((key) => peer.nodes.get(key) ?? []);
    const shared = ends.filter(({ kind }) => kind === 'requirement').map(({ id }) => ours.get(id));
    if (shared.length === 0 || shared.includes(undefined)) continue;
    const [from = '', to = ''] = ends.map((node) => {
      if (node.kind === 'requirement') return node.key;
      const id = node.peer ? node.id : `${peer.name}:${node.id}`;
      const key = nodeKey(node.kind, id);
      const provenance = external(
        node.provenance ?? (node.kind === 'test' || node.kind === 'code' ? 'derived' : 'authored'),
      );
      facts.nodes.push({ ...node, key, id, provenance, peer: node.peer ?? origin });
      return key;
    });
    const outdated = edge.outdated || shared.some((each) => each && isOutdated(peer, each)) || undefined;
    facts.edges.push({ ...edge, from, to, provenance: external(edge.provenance), peer: edge.peer ?? origin, outdated });
  }
  return facts;
}
