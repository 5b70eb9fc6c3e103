import type * as z from 'zod';
import { widelySharedLists } from '../../core/link/shared-lists.ts';
import { showWhile } from '../../core/load/progress.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { withPeers } from '../peers/export.ts';
import { rankerOf } from '../suggestions/ranker.ts';
import { graphOf } from './graph.ts';
import { type Connection, type Edge, type GraphNode, type graphSchema, nodeKey } from './model.ts';
import { suggestionsOf } from './suggestions.ts';

interface ExportOptions {
  /** Writes a long list of tests that many requirements share once, in place of an edge for each pair. */
  sharesTests?: boolean;
}

/** What `export --format json` prints. */
export function graphJson(analysis: Analysis): string {
  return `${JSON.stringify(exportGraph(analysis), null, 2)}\n`;
}

/** What each site publishes as graph.json. A line for each node and edge is compact, and a peer's copy still diffs well. */
export function siteGraphJson(analysis: Analysis): string {
  const { nodes, edges, ...head } = showWhile('Making suggestions', () => exportGraph(analysis, { sharesTests: true }));
  // Every suggestion is now known, and the pages that show them need not rank again.
  rankerOf(analysis).release();
  const lines = (items: object[]) => items.map((item) => JSON.stringify(item)).join(',\n');
  return `${JSON.stringify(head).slice(0, -1)},"nodes":[\n${lines(nodes)}\n],"edges":[\n${lines(edges)}\n]}\n`;
}

/** The whole graph, with its inferred links. */
export function exportGraph(analysis: Analysis, { sharesTests }: ExportOptions = {}): z.infer<typeof graphSchema> {
  const graph = graphOf(analysis);
  const nodes = new Map(graph.nodes);
  const inferred = new Map<string, Edge>();
  for (const from of graph.nodes.values()) {
    for (const { node, relation, provenance, score } of suggestionsOf(analysis).for(from)) {
      nodes.set(node.key, node);
      // Two similar requirements suggest each other, which is one link.
      if (!inferred.has(`${node.key}\0${from.key}`))
        inferred.set(`${from.key}\0${node.key}`, { from: from.key, relation, to: node.key, provenance, score });
    }
  }
  for (const { from, relation, to, score } of analysis.imports.inferred) {
    for (const node of [from, to]) if (!nodes.has(node.key)) nodes.set(node.key, node);
    if (from.key !== to.key)
      inferred.set(`${from.key}\0${relation}\0${to.key}`, {
        from: from.key,
        relation,
        to: to.key,
        provenance: 'inferred',
        score,
      });
  }
  const ownLinks = new Map<GraphNode, Connection[]>();
  for (const { id, tests } of sharesTests ? analysis.requirements : []) {
    const wide = widelySharedLists(analysis.requirements).get(id);
    const node = wide && graph.nodes.get(nodeKey('requirement', id));
    if (!wide || !node) continue;
    ownLinks.set(node, wide.ownLinks(tests).map(graph.testLink));
    const sharedTestsAt = nodeKey('requirement', wide.sharers[0]?.id ?? id);
    const sharedTests =
      sharedTestsAt === node.key ? wide.links.map((link) => graph.testLink(link).node.key) : undefined;
    nodes.set(node.key, { ...node, sharedTestsAt, sharedTests });
  }
  const { config, revision } = analysis;
  const edges = [...graph.edges(ownLinks), ...inferred.values()];
  return {
    schema: 1,
    title: config.title,
    commit: revision.commit,
    ...withPeers(analysis, { nodes: [...nodes.values()], edges }),
  };
}
