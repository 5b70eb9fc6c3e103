import type { Assessment } from '../../core/model/analysis.ts';
import { locationOf } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { type Test, type TestLink, testAddress } from '../../core/model/test.ts';
import { writtenFields } from '../../core/model/written-fields.ts';
import { append, groupBy, memoise } from '../../core/util/collections.ts';
import type { Annotation, Decision } from '../decisions/model.ts';
import type { Gate } from '../gates/model.ts';
import type { Connection, Edge, GraphNode, NodeKind, Relation } from './model.ts';
import { nodeKey, RELATIONS } from './model.ts';

const AUTHORED = { provenance: 'authored' } as const;

/** The graph behind the pages, `explain`, `export` and `mcp`. It is built when first asked for, so `check` never pays. */
export const graphOf = memoise((analysis: Assessment) => buildGraph(analysis, { isWhole: true }));

/** The same without the requirements' tests and parents, which take most of the time, and which most pages do without. */
export const outlineOf = memoise((analysis: Assessment) => buildGraph(analysis, { isWhole: false }));

/** Decisions, requirements and gates are the same nodes in both. */
const itemNodes = memoise(({ decisions, requirements, gates }: Assessment) => [
  ...decisions.all.map(decisionNode),
  ...requirements.map((requirement) => itemNode('requirement', requirement)),
  ...gates.all.map((gate) => itemNode('gate', gate)),
]);

function buildGraph(analysis: Assessment, { isWhole }: { isWhole: boolean }): Graph {
  const { requirements, gates, decisions, relatives } = analysis;
  const graph = new Graph();
  for (const item of itemNodes(analysis)) graph.add(item);
  const find = (kind: NodeKind, id: string) => graph.nodes.get(nodeKey(kind, id));

  for (const { id, tests, exception } of requirements) {
    const { parents = [], successors = [] } = relatives.get(id) ?? {};
    if (!isWhole && !exception && successors.length === 0) continue;
    const node = find('requirement', id);
    if (node && isWhole) graph.joinTests(node, tests);
    for (const parent of isWhole ? parents : []) graph.join(node, 'refines', find('requirement', parent), AUTHORED);
    for (const successor of successors) graph.join(find('requirement', successor), 'supersedes', node, AUTHORED);
    for (const { path, exists } of exception?.files ?? [])
      graph.join(node, 'evidenced-by', codeNode(path, undefined, undefined, exists ? undefined : 'broken'), AUTHORED);
  }
  for (const gate of gates.all) {
    const node = find('gate', gate.id);
    for (const test of gate.tests) graph.join(node, 'tested-by', graph.nodeOf(test), AUTHORED);
    for (const { id } of gate.requirements) graph.join(node, 'proves', find('requirement', id), AUTHORED);
  }
  joinCodeLinks(graph, analysis);
  for (const { from, relation, to, at } of analysis.imports.authored)
    graph.join(from, relation, to, { ...AUTHORED, at });

  const annotate = (annotation: Annotation, relation: 'follows' | 'implements', target: GraphNode | undefined) => {
    const { file, symbol, line, provenance } = annotation;
    const code = codeNode(file, symbol, symbol ? line : undefined);
    graph.join(code, relation, target, { provenance, at: locationOf(annotation) });
  };
  for (const decision of decisions.all) {
    const node = find('decision', decision.id);
    for (const id of decision.requirements) graph.join(find('requirement', id), 'comes-from', node, AUTHORED);
    for (const id of decision.supersedes) graph.join(node, 'supersedes', find('decision', id), AUTHORED);
    for (const annotation of decision.annotations) annotate(annotation, 'follows', node);
  }
  for (const annotation of decisions.implementations)
    annotate(annotation, 'implements', find('requirement', annotation.id));
  return graph;
}

/** A link belongs to the decision or requirement whose text holds it, or else to its document. */
function joinCodeLinks(graph: Graph, { decisions, requirements, documents }: Assessment): void {
  if (decisions.codeLinks.length === 0) return;
  const pages = new Map([
    ...documents.map(({ file }) => [file, node('document', file, { title: file, file })] as const),
    ...decisions.all.map((decision) => [decision.file, decisionNode(decision)] as const),
  ]);
  const declared = groupBy(requirements, ({ file }) => file);
  for (const [file, links] of groupBy(decisions.codeLinks, (link) => link.file)) {
    const ahead = declared.get(file)?.toSorted((a, b) => b.line - a.line) ?? [];
    // One requirement can stand inside another, and the inner one holds its own links.
    const begun: typeof ahead = [];
    for (const link of links) {
      const { path, symbol, targetLine, state, provenance, line } = link;
      while ((ahead.at(-1)?.line ?? Infinity) <= line) begun.push(...ahead.splice(-1));
      while ((begun.at(-1)?.endLine ?? line) < line) begun.pop();
      const holder = begun.at(-1);
      const from = holder ? itemNode('requirement', holder) : pages.get(file);
      const code = codeNode(path, symbol, targetLine, state === 'resolved' ? undefined : state);
      const to = (state !== 'broken' && pages.get(path)) || code;
      graph.join(from, 'links-to', to, { provenance, at: locationOf(link) });
    }
  }
}

const NO_TESTS: Connection[] = [];
const RANKS = new Map(Object.keys(RELATIONS).map((relation, rank) => [relation, rank]));

/** The links to some tests, kept once however many requirements have them. */
interface TestList {
  links: Connection[];
  requirements: { node: GraphNode; position: number }[];
}

/** Nodes, and the derived and authored links between them. Inferred links are kept apart, in `Suggestions`. */
class Graph {
  readonly nodes = new Map<string, GraphNode>();
  /** Each link is kept at both of its ends, but for those between requirements and tests. */
  private readonly links = new Map<GraphNode, Connection[]>();
  private readonly testLists = new Map<readonly TestLink[], TestList>();
  private readonly testsOfRequirement = new Map<GraphNode, Connection[]>();
  private readonly testLinks = new Map<TestLink, Connection>();
  /** Made when a test is first asked about, which a site never does. */
  private listsOfTest?: Map<GraphNode, { list: TestList; link: Connection }[]>;
  private readonly tests = new Map<Test, GraphNode>();
  private readonly addresses = new Set<string>();

  add(node: GraphNode): GraphNode {
    const known = this.nodes.get(node.key);
    if (!known) this.nodes.set(node.key, node);
    return known ?? node;
  }

  /** A test's node, which is in the graph only once something is joined to it. */
  nodeOf(test: Test): GraphNode {
    const known = this.tests.get(test);
    if (known) return known;
    const address = testAddress(test);
    // A file can hold two tests of one name; the later ones are told apart by their lines.
    const node = testNode(test, this.addresses.has(address) ? `${address}@${test.line}` : address);
    this.tests.set(test, node);
    this.addresses.add(address);
    return node;
  }

  /** An end that does not exist has been reported by a rule, and makes no link. */
  join(
    from: GraphNode | undefined,
    relation: Relation,
    to: GraphNode | undefined,
    { provenance, agent, at }: Pick<Edge, 'provenance' | 'agent' | 'at'>,
  ) {
    if (!from || !to || from.key === to.key) return;
    const start = this.add(from);
    const end = this.add(to);
    const phrases = RELATIONS[relation];
    append(this.links, start, { relation, direction: 'out', phrase: phrases[0], node: end, provenance, agent, at });
    append(this.links, end, { relation, direction: 'in', phrase: phrases[1], node: start, provenance, agent, at });
  }

  joinTests(requirement: GraphNode, tests: readonly TestLink[]): void {
    const list = this.testLists.get(tests) ?? this.addTestList(tests);
    list.requirements.push({ node: requirement, position: this.testsOfRequirement.size });
    this.testsOfRequirement.set(requirement, list.links);
  }

  /** A link to a test, as its requirement sees it. */
  readonly testLink = (link: TestLink): Connection => {
    const { test, provenance, by, agent } = link;
    const connection: Connection = this.testLinks.get(link) ?? {
      relation: 'tested-by',
      direction: 'out',
      phrase: RELATIONS['tested-by'][0],
      node: this.add(this.nodeOf(test)),
      provenance,
      agent: agent ? by : undefined,
      at: undefined,
    };
    this.testLinks.set(link, connection);
    return connection;
  };

  private addTestList(tests: readonly TestLink[]): TestList {
    const list = { links: tests.map(this.testLink), requirements: [] };
    this.testLists.set(tests, list);
    return list;
  }

  private requirementsOf(test: GraphNode): Connection[] {
    if (test.kind !== 'test') return [];
    if (!this.listsOfTest) {
      this.listsOfTest = new Map();
      for (const list of this.testLists.values())
        for (const link of list.links) append(this.listsOfTest, link.node, { list, link });
    }
    return (this.listsOfTest.get(test) ?? [])
      .flatMap(({ list, link }) => list.requirements.map((requirement) => ({ ...requirement, link })))
      .sort((a, b) => a.position - b.position)
      .map(({ node, link }) => ({ ...link, direction: 'in', phrase: RELATIONS['tested-by'][1], node }));
  }

  /** A requirement's links to its tests. Requirements with the same tests give the same array. */
  testsOf(requirement: GraphNode): Connection[] {
    return this.testsOfRequirement.get(requirement) ?? NO_TESTS;
  }

  /** Whether any of a node's links passes the check. Those between requirements and tests are left out. */
  hasLink(subject: GraphNode, check: (link: Connection) => boolean): boolean {
    return this.links.get(subject)?.some(check) ?? false;
  }

  /**
   * Reasons first, then code, then tests. A link that is written twice is one link. A caller that needs few or none of
   * the links between requirements and tests, which can be very many, passes those that it wants as `testLinks`.
   */
  connections(key: string, testLinks?: Connection[]): Connection[] {
    const subject = this.nodes.get(key);
    // A test that is only suggested is not in the graph.
    if (!subject) return [];
    const tested = testLinks ?? [...this.testsOf(subject), ...this.requirementsOf(subject)];
    const rank = ({ relation, direction }: Connection) => (RANKS.get(relation) ?? 0) * 2 + Number(direction === 'in');
    const lastPhrase = new Map<GraphNode, string>();
    return [...tested, ...(this.links.get(subject) ?? [])]
      .sort((a, b) => rank(a) - rank(b))
      .filter(({ node, phrase }) => lastPhrase.get(node) !== phrase && lastPhrase.set(node, phrase));
  }

  /** Every link. A requirement that is in `testLinks` has those in place of its links to tests. */
  edges(testLinks: ReadonlyMap<GraphNode, Connection[]>): Edge[] {
    const edges: Edge[] = [];
    for (const [from, start] of this.nodes) {
      const tests = testLinks.get(start) ?? this.testsOf(start);
      if (tests.length === 0 && !this.links.has(start)) continue;
      for (const { direction, relation, node, provenance, agent, at } of this.connections(from, tests))
        if (direction === 'out') edges.push({ from, relation, to: node.key, provenance, agent, at });
    }
    return edges;
  }
}

function node(kind: NodeKind, id: string, rest: Omit<GraphNode, 'key' | 'kind' | 'id'>): GraphNode {
  return { key: nodeKey(kind, id), kind, id, ...rest };
}

function itemNode(kind: 'requirement' | 'gate', item: Requirement | Gate): GraphNode {
  const { id, title, state, reason, statement, file, line } = item;
  const written = 'negative' in item ? writtenFields(item) : [];
  const fields = written.length > 0 ? written : undefined;
  const own = { key: nodeKey(kind, id), kind, id, title, state, reason, statement, fields, file, line };
  const peer = 'negative' in item ? item.markdown?.peer : undefined;
  return peer ? { ...own, provenance: 'external-authored', peer } : own;
}

function decisionNode({ id, title, status, file, line }: Decision): GraphNode {
  return node('decision', id, { title, state: status, file, line });
}

export function codeNode(file: string, symbol?: string, line?: number, state?: string): GraphNode {
  const id = symbol ? `${file}#${symbol}` : file;
  return node('code', id, { title: symbol ?? file.slice(file.lastIndexOf('/') + 1), state, file, line });
}

function testNode({ path, result, mode, file, line }: Test, id: string): GraphNode {
  const title = path.at(-1) ?? file;
  return { key: nodeKey('test', id), kind: 'test', id, title, state: result?.outcome ?? mode, file, line };
}
