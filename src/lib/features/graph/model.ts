import * as z from 'zod';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import { locationSchema, type Provenance, provenanceSchema } from '../../core/model/location.ts';
import { METHODS, writtenFieldSchema } from '../../core/model/requirement.ts';
import type { VerificationRecord } from '../records/model.ts';

const NODE_KINDS = ['decision', 'requirement', 'gate', 'document', 'code', 'test'] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

/** How each relation reads from its start, and from its end. */
export const RELATIONS = {
  'comes-from': ['comes from', 'is the source of'],
  supersedes: ['supersedes', 'is superseded by'],
  refines: ['refines', 'is refined by'],
  proves: ['proves', 'is proven by'],
  'links-to': ['links to', 'is linked from'],
  follows: ['follows', 'is followed by'],
  implements: ['implements', 'is implemented by'],
  'evidenced-by': ['cites as evidence', 'is evidence for'],
  'tested-by': ['is tested by', 'tests'],
  runs: ['has tests that run', 'is run by the tests of'],
  'may-be-tested-by': ['may be tested by', 'may test'],
  'may-relate-to': ['may relate to', 'may relate to'],
  resembles: ['resembles', 'resembles'],
} as const;
export type Relation = keyof typeof RELATIONS;

const externalSchema = z.enum(['external-derived', 'external-authored', 'external-inferred']);
type External = z.infer<typeof externalSchema>;

/** A fact from another project keeps its kind, and is external once, however many projects pass it on. */
export function external(provenance: Provenance | External): External {
  return `external-${provenance.replace('external-', '') as Provenance}`;
}

const originSchema = z
  .object({ name: z.string(), title: z.string().optional(), commit: z.string().optional() })
  .describe('The project that an external fact comes from: its name under `peers`, its own title, and its commit.');
export type Origin = z.infer<typeof originSchema>;

const nodeSchema = z.object({
  key: z.string().describe('The kind and the ID, joined by a colon. Unique in the graph.'),
  kind: z.enum(NODE_KINDS),
  id: z.string().describe('An ID; for code, `path` or `path#Symbol`; for a test, `path::suite::name`.'),
  title: z.string(),
  state: z
    .string()
    .optional()
    .describe("A requirement's or gate's state, a decision's status, a test's outcome or mode, or `broken` for code."),
  reason: z.string().optional().describe('Why a requirement or gate has its state.'),
  statement: z.string().optional().describe('What a requirement or gate promises, as Markdown.'),
  fields: z.array(writtenFieldSchema).optional().describe('All else that is written about a requirement, as Markdown.'),
  file: locationSchema.shape.file,
  line: locationSchema.shape.line.optional(),
  tracing: z
    .object({
      marker: z.string().optional(),
      clauses: z.array(z.string()).optional(),
      named: z.literal(true).optional(),
      testCases: z.array(z.string()).optional(),
      needs: z.array(z.string()).optional(),
      methods: z.array(z.enum(METHODS)).optional(),
    })
    .optional()
    .describe('How a test may cite a requirement besides its ID, and what proof the requirement asks for.'),
  sharedTestsAt: z
    .string()
    .optional()
    .describe("Only in a site's graph.json: the key of the node whose `sharedTests` also test this requirement."),
  sharedTests: z
    .array(z.string())
    .optional()
    .describe('The keys of tests that many requirements name. They have no edges.'),
  provenance: externalSchema.optional().describe('Present on what another project wrote.'),
  peer: originSchema.optional(),
});
export type GraphNode = z.infer<typeof nodeSchema>;

const edgeSchema = z.object({
  from: z.string().describe("A node's key."),
  relation: z.enum(Object.keys(RELATIONS) as [Relation, ...Relation[]]),
  to: z.string().describe("A node's key."),
  provenance: provenanceSchema,
  score: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe(
      'The text similarity of an inferred link, or the confidence of the tool that found it. No other has one.',
    ),
  agent: z.string().optional().describe('The agent that recorded the link, where no person has confirmed it.'),
  at: locationSchema.optional().describe('Where a `[[…]]` link or an annotation is written.'),
});
export type Edge = z.infer<typeof edgeSchema>;

const exportedEdgeSchema = edgeSchema.extend({
  provenance: z.enum([...provenanceSchema.options, ...externalSchema.options]),
  peer: originSchema.optional(),
  outdated: z.literal(true).optional().describe('The peer made this link for other wording than ours.'),
});
export type ExportedEdge = z.infer<typeof exportedEdgeSchema>;

/** What `export --format json` prints. */
export const graphSchema = z.object({
  schema: z.literal(1),
  title: z.string().optional(),
  commit: z.string().optional(),
  nodes: z.array(nodeSchema),
  edges: z.array(exportedEdgeSchema),
});

/** An edge as it is seen from one of its ends. */
export interface Connection extends Omit<Edge, 'from' | 'to'> {
  direction: 'out' | 'in';
  /** Reads between the near end and `node`. */
  phrase: string;
  node: GraphNode;
}

export function nodeKey(kind: NodeKind, id: string): string {
  return `${kind}:${id}`;
}

/** `derived`, `authored`, `authored by an agent` or `inferred 0.42`. */
export function provenanceLabel({ provenance, score, agent }: Pick<Edge, 'provenance' | 'score' | 'agent'>): string {
  if (agent) return `${provenance} by an agent`;
  return score === undefined ? provenance : `${provenance} ${score.toFixed(2)}`;
}

/** What `explain` and the MCP server answer. */
export interface Explanation {
  schema: 1;
  /** The requirement, gate or decision; or a `code` node that stands for the path that was asked about. */
  subject: GraphNode;
  /** For a path: the requirements, gates and decisions that are written in it. */
  declares: GraphNode[];
  /** `near` is the symbol, test or decision at which a link starts, when that is not the subject itself. */
  links: (Connection & { near?: string })[];
  /** For a requirement that a person has checked. The one that decides comes first. */
  records?: VerificationRecord[];
  findings: Omit<Diagnostic, 'repair'>[];
}

export function hasId({ kind }: Pick<GraphNode, 'kind'>): boolean {
  return kind === 'requirement' || kind === 'gate' || kind === 'decision';
}
