import { posix } from 'node:path';
import * as z from 'zod';
import { type Loader, selectFile } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import { unreadable } from '../../core/model/diagnostic.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { plural } from '../../core/util/text.ts';
import { codeNode } from '../graph/graph.ts';
import { type GraphNode, nodeKey } from '../graph/model.ts';
import { type ImportSummary, type Imports, tally } from './model.ts';

const idSchema = z.union([z.string(), z.number()]);
const text = z.string().nullish();
const nodeSchema = z.object({ id: idSchema, label: text, file_type: text, source_file: text });
const linkSchema = z.object({
  source: idSchema,
  target: idSchema,
  source_file: text,
  confidence_score: z.number().nullish(),
});
const list = z.array(z.unknown());
/** NetworkX, which writes the file, calls the links `links` or `edges`. */
const graphSchema = z
  .object({ nodes: list, links: list.optional(), edges: list.optional(), hyperedges: list.nullish() })
  .refine(({ links, edges }) => links ?? edges);
type Node = z.infer<typeof nodeSchema>;

const KINDS = new Map([
  ['document', 'from documents'],
  ['paper', 'from papers'],
  ['image', 'from images'],
]);

/** Undefined for code. A concept or rationale may come from a docstring as well, so its file decides. */
function kindOf({ file_type: type, source_file: file }: Node): string | undefined {
  if (type !== 'concept' && type !== 'rationale') return KINDS.get(type ?? '');
  if (/\.pdf$/i.test(file ?? '')) return KINDS.get('paper');
  if (/\.(png|jpe?g|gif|webp|svg)$/i.test(file ?? '')) return KINDS.get('image');
  return !file || /\.(mdx?|qmd|txt|rst|html|ya?ml|docx|xlsx)$/i.test(file) ? KINDS.get('document') : undefined;
}

/** Takes what Graphify found in documents, papers and images as inferred links, and drops its code structure. */
export async function importGraphify(
  loader: Loader,
  setting: string,
  { declarations }: LoadState,
  found: Imports,
): Promise<void> {
  const selected = selectFile(loader, 'imports.graphify', setting);
  const [source] = selected ? await loader.texts([selected]) : [];
  if (!source) return;
  const { file } = source;
  const hint = 'Run Graphify again on this repository, with paths relative to its root.';
  const graph = readGraph(source.text);
  if (typeof graph === 'string') return void loader.problems.push(unreadable(file, `${file} ${graph}.`, hint));

  const summary: ImportSummary = { tool: 'Graphify', taken: {}, dropped: {}, unresolved: 0 };
  found.summaries.push(summary);
  const declared = new Set(declarations.map(({ id }) => id));
  // Paths start at the folder that Graphify was run on, which holds its output folder.
  const bases = [posix.dirname(posix.dirname(file)), '.'];
  /** Our node, or else what is missing. */
  const resolve = (id: Node['id'], linkFile: Node['source_file']): GraphNode | string => {
    const node = graph.nodes.get(id);
    if (!node) return `the node ${id}, which the graph does not have`;
    const written = node.source_file || linkFile || '';
    const path = bases
      .map((base) => posix.join(base, normalisePath(written)))
      .find((each) => loader.repository.has(each));
    if (!path) return written ? `${written}, which is no file here` : `the node ${id}, which has no file`;
    const title = node.label ?? String(id);
    if (!kindOf(node))
      return codeNode(path, title === posix.basename(path) ? undefined : title.replace(/^\.|\(\)$/g, ''));
    const [lead = ''] = title.split(/[\s:]/, 1);
    const [kind, name] = declared.has(lead)
      ? (['requirement', lead] as const)
      : (['document', `${path}#${title}`] as const);
    return { key: nodeKey(kind, name), kind, id: name, title, file: path };
  };
  const missing = new Map<string, number>();
  for (const { source, target, source_file: linkFile, confidence_score: confidence } of graph.links) {
    const ends = [source, target].flatMap((id) => graph.nodes.get(id) ?? []);
    const kind = ends.map(kindOf).find(Boolean);
    if (!kind && ends.length > 0) {
      tally(summary.dropped, 'of code structure');
      continue;
    }
    const [from, to] = [resolve(source, linkFile), resolve(target, linkFile)];
    if (kind && typeof from !== 'string' && typeof to !== 'string') {
      tally(summary.taken, kind);
      found.inferred.push({
        from,
        relation: 'may-relate-to',
        to,
        score: confidence == null ? undefined : Math.min(1, Math.max(0, confidence)),
      });
    } else {
      const what = String(typeof from === 'string' ? from : to);
      missing.set(what, (missing.get(what) ?? 0) + 1);
      summary.unresolved++;
    }
  }
  if (graph.groups > 0) summary.dropped.hyperedges = graph.groups;
  for (const [what, count] of missing) {
    const message = `${file} has ${plural(count, 'link')} to ${what}.`;
    loader.problems.push({ rule: 'import-unresolved', subject: file, detail: what, message, hint, file, line: 1 });
  }
}

/** The graph, or else what is wrong with it, as words that follow the file's name. */
function readGraph(content: string) {
  let json: unknown;
  try {
    json = JSON.parse(content);
  } catch {
    return 'is not JSON';
  }
  const { data } = graphSchema.safeParse(json);
  if (!data) return "is not Graphify's graph: it lacks a list of nodes or of links";
  const links = data.links ?? data.edges ?? [];
  const badNode = data.nodes.findIndex((node) => !nodeSchema.safeParse(node).success);
  const badLink = links.findIndex((link) => !linkSchema.safeParse(link).success);
  if (badNode >= 0 || badLink >= 0)
    return `has a wrong value in ${badNode >= 0 ? `node ${badNode + 1}` : `link ${badLink + 1}`}`;
  return {
    nodes: new Map((data.nodes as Node[]).map((node) => [node.id, node])),
    links: links as z.infer<typeof linkSchema>[],
    groups: data.hyperedges?.length ?? 0,
  };
}
