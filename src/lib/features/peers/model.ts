import * as z from 'zod';
import type { SettingsOf } from '../../core/model/config.ts';
import type { State } from '../../core/model/state.ts';
import type { ExportedEdge, GraphNode, Origin } from '../graph/model.ts';

const peerSetting = z.strictObject({
  file: z.string().describe("The pinned copy of the project's `export --format json`."),
  from: z.string().optional().describe("The address that `tracebook pull` refreshes it from: a site's graph.json."),
  requirements: z
    .boolean()
    .optional()
    .describe('Whether to take its requirements. True unless it is an implementation.'),
});
export type PeerSetting = z.infer<typeof peerSetting>;

export const peerSettings = {
  peers: z
    .record(z.string().regex(/^[\p{L}\d][\p{L}\d_.-]*$/u), z.union([z.string(), peerSetting]))
    .optional()
    .describe("Other projects, by name. Each is the path of that project's pinned export."),
};

export function peersIn({ peers = {} }: SettingsOf<typeof peerSettings>): Map<string, PeerSetting> {
  return new Map(Object.entries(peers).map(([name, file]) => [name, typeof file === 'string' ? { file } : file]));
}

/** A requirement as a peer knows it. `pinnedLine` is its line in the pinned file. */
export type PeerRequirement = GraphNode & { state: State; pinnedLine: number };

/** What a pinned export holds. */
export interface PeerGraph {
  title?: string;
  commit?: string;
  nodes: ReadonlyMap<string, GraphNode>;
  edges: ExportedEdge[];
  /** By ID. */
  requirements: ReadonlyMap<string, PeerRequirement>;
}

export interface Peer extends PeerGraph {
  name: string;
  file: string;
}

export function originOf({ name, title, commit }: Peer): Origin {
  return { name, title, commit };
}

export function describeOrigin({ name, commit }: Origin): string {
  return commit ? `${name} at ${commit.slice(0, 7)}` : name;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    /** The peers whose files could be read. */
    peers: { facts: Peer[]; links: Peer[]; status: Peer[] };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof peerSettings> {}
}

declare module '../../core/model/requirement.ts' {
  interface Declaration {
    /** The project that wrote it, where it is taken from a peer. */
    peer?: Origin;
  }
}
