import * as z from 'zod';
import { STATES } from '../../core/model/state.ts';
import { type GraphNode, graphSchema, nodeKey } from '../graph/model.ts';
import type { PeerGraph, PeerRequirement } from './model.ts';

/** An ID becomes part of addresses and commands, so it has no space at an end, control character or `..` folder. */
const SAFE_ID = /^(?![\s/-]|(?:.*\/)?\.\.?(?:\/|$))[^\p{C}<>"\\]{1,300}(?<![\s/])$/u;

/** A peer's export, or else what is wrong with it, as words that follow its name. Any fault refuses the whole file. */
export function readPeerGraph(text: string): PeerGraph | { fault: string; line?: number } {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { fault: 'is not JSON' };
  }
  const outline = z.object({ schema: z.int(), nodes: z.array(z.unknown()), edges: z.array(z.unknown()) });
  const { data: outer } = outline.safeParse(json);
  if (!outer) return { fault: 'is not what `tracebook export --format json` writes' };
  if (outer.schema !== 1) return { fault: `has format ${outer.schema}, and this release reads format 1` };
  // Entries are checked one at a time, so that a million bad ones cost no more than the first.
  const { nodes: nodeList, edges: edgeList } = graphSchema.shape;
  const head = graphSchema.omit({ nodes: true, edges: true }).safeParse(json);
  if (head.error) return { fault: `has a wrong \`${head.error.issues[0]?.path.join('.')}\`` };
  const lines = linesOfKeys(text);
  const nodes = new Map<string, GraphNode>();
  const requirements = new Map<string, PeerRequirement>();
  for (const [index, entry] of outer.nodes.entries()) {
    const { data: node, error } = nodeList.element.safeParse(entry);
    if (error) return wrongEntry('nodes', index, error);
    const line = lines.get(JSON.stringify(node.key)) ?? 1;
    if (node.key !== nodeKey(node.kind, node.id) || nodes.has(node.key))
      return { fault: `has a repeated or wrong key at nodes.${index}`, line };
    nodes.set(node.key, node);
    if (node.kind !== 'requirement') continue;
    const state = STATES.find((each) => each === node.state);
    if (!state || !SAFE_ID.test(node.id))
      return { fault: `has a requirement with ${state ? 'an unusable ID' : 'no known state'} at nodes.${index}`, line };
    requirements.set(node.id, { ...node, state, pinnedLine: line });
  }
  const edges: PeerGraph['edges'] = [];
  for (const [index, entry] of outer.edges.entries()) {
    const { data: edge, error } = edgeList.element.safeParse(entry);
    if (error) return wrongEntry('edges', index, error);
    if (!nodes.has(edge.from) || !nodes.has(edge.to)) return { fault: `has a link to no node at edges.${index}` };
    edges.push(edge);
  }
  return { title: head.data.title, commit: head.data.commit, nodes, edges, requirements };
}

function wrongEntry(list: string, index: number, { issues: [issue] }: z.ZodError): { fault: string } {
  return { fault: `has a wrong value at ${[list, index, ...(issue?.path ?? [])].join('.')}` };
}

/** The line of each node, by its key as JSON, in a file that is laid out as `export` writes it. */
function linesOfKeys(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [index, line] of text.split('\n').entries()) {
    const trimmed = line.trim();
    if (trimmed.startsWith('"key": ')) lines.set(trimmed.slice('"key": '.length, -1), index + 1);
  }
  return lines;
}
