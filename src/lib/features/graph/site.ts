import * as z from 'zod';
import { sourceUrl } from '../../core/model/revision.ts';
import { GATE_STATES, type GateState } from '../../core/model/state.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { capitalise, plural } from '../../core/util/text.ts';
import { sourceOf } from '../../site/refs.ts';
import { type Contribution, collection, type Panels, type SiteData, type Tone } from '../../site/site.ts';
import { documentUrl, requirementUrl } from '../../site/urls.ts';
import { shortId } from '../decisions/ids.ts';
import { DECISION_STATUSES } from '../decisions/model.ts';
import { decisionUrl, STATUS_TONES } from '../decisions/views/refs.ts';
import { gateUrl } from '../gates/views/refs.ts';
import { loadRanker, SOURCE_BUDGET } from '../suggestions/ranker.ts';
import { graphOf, outlineOf } from './graph.ts';
import { siteGraphJson } from './json.ts';
import { type Connection, type GraphNode, hasId, nodeKey, provenanceLabel, RELATIONS } from './model.ts';
import { suggestionsOf } from './suggestions.ts';

export const load: Contribution['load'] = async ({ repository }, analysis, { dev }) => {
  if (dev) suggestionsOf(analysis).shareWith(repository);
  if (analysis.requirements.some(({ state }) => state === 'uncovered'))
    await loadRanker(analysis, repository, SOURCE_BUDGET.site);
  return {};
};

export const collections = {
  // Not one of `pages`, whose views stay in memory for the rest of the build.
  graph: collection({
    schema: z.object({ id: z.string() }),
    items: () => [{ id: 'json' }],
    id: ({ id }) => id,
    page: ({ analysis }) => siteGraphJson(analysis),
  }),
};

export const panels: Panels = {
  requirement: [
    {
      component: 'graph/components/ConnectionsPanel.astro',
      order: 90,
      view: (site, { id }) => connectionsPanel(site, 'requirement', id),
    },
  ],
};

/**
 * For a requirement's or gate's page: the links that it does not list elsewhere, a picture of how they join the others,
 * and suggestions. Undefined where it would only repeat the page.
 */
export function connectionsPanel(site: SiteData, kind: 'requirement' | 'gate', id: string) {
  const outline = outlineOf(site.analysis);
  const subject = outline.nodes.get(nodeKey(kind, id));
  if (!subject) return undefined;
  if (!outline.hasLink(subject, isUnlisted) && suggestionsOf(site.analysis).for(subject).length === 0) return undefined;
  const tests = graphOf(site.analysis).testsOf(subject);
  const drawable = drawableTests(tests);
  const { connections: all } = connectionsOf(site, subject.key, drawable);
  // Parents and children are listed, with their titles, just above.
  const connections = all.filter(({ relation }) => relation !== 'refines');
  const links = connectionList(site, connections.filter(isUnlisted));
  const suggestions = connectionList(
    site,
    connections.filter(({ provenance }) => provenance === 'inferred'),
  );
  const total = connections.length + tests.length - drawable.length;
  return { picture: links && neighbourhood(site, subject, connections, total), links, suggestions };
}

/** Those of a requirement's tests that the picture could show. */
const drawableTests = memoise((tests: Connection[]) => pick(tests));

/** Tests, gates, evidence and replacements each have their own part of the page. */
function isUnlisted({ relation }: Connection): boolean {
  return relation === 'comes-from' || relation === 'links-to' || relation === 'implements';
}

export function connectionsOf(
  site: SiteData,
  key: string,
  testLinks?: Connection[],
): { subject?: GraphNode; connections: Connection[] } {
  const graph = graphOf(site.analysis);
  const subject = graph.nodes.get(key);
  if (!subject) return { connections: [] };
  return { subject, connections: [...graph.connections(key, testLinks), ...suggestionsOf(site.analysis).for(subject)] };
}

/** Each link with what is at its far end, how it reads, and how we know it. Undefined if there are none. */
export function connectionList(site: SiteData, connections: Connection[]) {
  if (connections.length === 0) return undefined;
  return connections.map(({ node, relation, provenance, score, at, direction }) => {
    const { state, tone } = provenance === 'inferred' ? {} : markOf(node);
    const location = node.kind === 'test' ? node : direction === 'in' && node.kind === 'code' ? at : undefined;
    return {
      kind: node.kind,
      name: nameOf(node),
      title: node.title,
      href: nodeUrl(site, node),
      state,
      badge: tone && node.state ? { label: capitalise(node.state), tone } : undefined,
      phrase: capitalise(RELATIONS[relation][direction === 'out' ? 1 : 0].replace(/^is /, '')),
      provenance,
      score,
      source: location && sourceOf(site.analysis.revision, location),
    };
  });
}

/** Three boxes fit across a phone. The style sheet gives each a third of the width. */
const IN_A_ROW = 3;

/**
 * A small picture of a node: above it its reasons, below it its code and tests. Undefined unless it has links of several
 * sorts, since a list shows one sort better.
 */
export function neighbourhood(
  site: SiteData,
  subject: GraphNode | undefined,
  connections: Connection[],
  total = connections.length,
) {
  const sorts = new Set(connections.filter(({ provenance }) => provenance !== 'inferred').map(({ phrase }) => phrase));
  if (!subject || sorts.size < 2) return undefined;
  const seen = new Set<GraphNode>();
  const distinct = connections.filter(({ node }) => !seen.has(node) && seen.add(node));
  const sides = groupBy(distinct, isAbove);
  const above = boxesOf(site, sides.get(true) ?? []);
  const below = boxesOf(site, sides.get(false) ?? []);
  const shown = above.length + below.length;
  const caption = shown < total ? `Showing ${shown} of ${plural(total, 'link')}` : undefined;
  return { above, self: { name: nameOf(subject), ...markOf(subject) }, below, caption };
}

function isAbove({ relation, direction, node }: Connection): boolean {
  if (relation === 'links-to') return direction === 'in' || node.kind === 'decision';
  if (relation === 'supersedes' || relation === 'resembles') return true;
  return direction === 'out' && (relation === 'comes-from' || relation === 'refines' || relation === 'proves');
}

/** One row of the picture. `x` is the middle of a box, as a percentage of the width. */
function boxesOf(site: SiteData, connections: Connection[]) {
  return pick(connections).map((connection, index, row) => {
    const { node, phrase, provenance } = connection;
    const [name, hint] = hasId(node) ? [nameOf(node), node.title] : [node.title, node.id];
    // A suggested test may well pass, but not for this requirement, so it gets neither a colour nor an outcome.
    const isGuess = provenance === 'inferred';
    const { state, tone } = isGuess ? {} : markOf(node);
    const note = (isGuess || !node.state ? '' : `${node.state} · `) + provenanceLabel(connection);
    const x = Math.round(50 + ((index - (row.length - 1) / 2) * 100) / IN_A_ROW);
    return { name, hint, href: nodeUrl(site, node), phrase, note, isGuess, state, tone, x };
  });
}

/** One of each sort of link before a second of any, and what fails before what does not. */
function pick(connections: Connection[]): Connection[] {
  const ordered = connections.some(fails) ? connections.toSorted((a, b) => +fails(b) - +fails(a)) : connections;
  const sorts = [...groupBy(ordered, ({ phrase }) => phrase).values()];
  const rounds = Array.from({ length: IN_A_ROW }, (_, round) => sorts.flatMap((sort) => sort[round] ?? []));
  return rounds.flat().slice(0, IN_A_ROW);
}

function fails({ node: { state } }: Connection): boolean {
  return state === 'failing' || state === 'failed' || state === 'broken';
}

/** Its page; for code and tests, the source at the analysed commit. */
function nodeUrl(site: SiteData, node: GraphNode): string | undefined {
  const { kind, id, file, state } = node;
  if (kind === 'requirement') return requirementUrl(site, id);
  if (kind === 'gate') return gateUrl(site, id);
  if (kind === 'decision') return decisionUrl(site, id);
  if (kind === 'document') return documentUrl(site, file);
  return state === 'broken' ? undefined : sourceUrl(site.analysis.revision, node);
}

/** A dated decision's ID is its whole file name, which its title would repeat. */
function nameOf({ kind, id }: GraphNode): string {
  return kind === 'decision' ? shortId(id) : id;
}

const TONES: Record<string, Tone> = { passed: 'good', failed: 'bad', broken: 'bad', live: 'info', conditional: 'info' };

/** A requirement or gate is drawn by its state, and anything else by a tone. */
function markOf({ kind, state }: GraphNode): { state?: GateState; tone?: Tone } {
  if (kind === 'requirement' || kind === 'gate') return { state: GATE_STATES.find((each) => each === state) };
  const status = kind === 'decision' && DECISION_STATUSES.find((each) => each === state);
  return { tone: status ? STATUS_TONES[status] : (TONES[state ?? ''] ?? 'neutral') };
}
