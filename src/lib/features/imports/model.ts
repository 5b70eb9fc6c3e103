import * as z from 'zod';
import type { SettingsOf } from '../../core/model/config.ts';
import type { Location } from '../../core/model/location.ts';
import type { GraphNode, Relation } from '../graph/model.ts';

export const importSettings = {
  imports: z
    .strictObject({
      lat: z.string().optional().describe('The folder of a lat.md knowledge graph, usually lat.md.'),
      graphify: z.string().optional().describe("Graphify's graph, usually graphify-out/graph.json."),
    })
    .optional()
    .describe('What other tools have recorded, read in place.'),
};

export interface ImportedLink {
  from: GraphNode;
  relation: Relation;
  to: GraphNode;
  score?: number;
  at?: Location;
}

export const importSummarySchema = z.object({
  tool: z.enum(['lat.md', 'Graphify']),
  taken: z.record(z.string(), z.int()).describe('How many links of each kind it took.'),
  dropped: z.record(z.string(), z.int()).describe('How many of each kind it has no use for.'),
  unresolved: z.int().describe('How many lead nowhere. The `import-unresolved` findings name them.'),
});
export type ImportSummary = z.infer<typeof importSummarySchema>;

/** A `@lat:` comment that names a test spec. */
export interface SpecComment extends Location {
  requirement: string;
  /** The lines of the statement that it stands directly above. */
  above?: { line: number; endLine: number };
}

export interface Imports {
  summaries: ImportSummary[];
  authored: ImportedLink[];
  /** Nothing that computes a state may read these. */
  inferred: ImportedLink[];
  comments: SpecComment[];
}

export function tally(counts: Record<string, number>, kind: string): void {
  counts[kind] = (counts[kind] ?? 0) + 1;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    imports: { facts: Imports; links: Imports; status: Imports };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof importSettings> {}
}
