import type { Assessment } from '../../core/model/analysis.ts';
import { indexById } from '../../core/model/requirement.ts';
import type { Repository } from '../../core/repository/repository.ts';
import { memoise } from '../../core/util/collections.ts';
import { lastingVocabulary, TextIndex, type TextMatch, type Vocabulary } from '../../core/util/similarity.ts';
import { isRejected } from '../links/model.ts';
import { type Candidate, rankerOf, wordingOf, worthShowing } from '../suggestions/ranker.ts';
import { graphOf, outlineOf } from './graph.ts';
import { type Connection, type GraphNode, RELATIONS } from './model.ts';

/** Weaker matches are not shown. */
export const LEAST_SCORE = { duplicate: 0.7, draft: 0.5 };
const MOST_SHOWN = 3;

export const suggestionsOf = memoise((analysis: Assessment) => new Suggestions(analysis));

const vocabularyOf = memoise((_tree: Repository) => lastingVocabulary());

/** Inferred links, from text similarity. Nothing that computes a state or a finding may read them. @adr:0004 */
export class Suggestions {
  private readonly analysis: Assessment;
  private readonly found = new Map<GraphNode, Connection[]>();
  private readonly kinds = new Map<string, TextIndex<GraphNode>>();
  private vocabulary: Vocabulary | undefined;

  constructor(analysis: Assessment) {
    this.analysis = analysis;
  }

  /** Under `dev` and `mcp`, the analyses of one tree share the work of reading each wording. */
  shareWith(tree: Repository): void {
    this.vocabulary = vocabularyOf(tree);
  }

  /** Likely tests if it is uncovered, and the requirements that say nearly the same. */
  for(node: GraphNode): Connection[] {
    if (node.kind !== 'requirement' || node.state === 'inactive') return [];
    const found = this.found.get(node) ?? this.find(node);
    this.found.set(node, found);
    return found;
  }

  private find(node: GraphNode): Connection[] {
    const { analysis } = this;
    const tests = node.state === 'uncovered' ? this.likelyTests(node.id) : [];
    const { parents = [], children = [] } = analysis.relatives.get(node.id) ?? {};
    const isJoined = (other: GraphNode) =>
      parents.includes(other.id) ||
      children.includes(other.id) ||
      outlineOf(analysis).hasLink(node, (link) => link.node === other);
    const others = this.indexOf('requirement')
      .like(node, LEAST_SCORE.duplicate)
      .filter(({ item }) => item.state !== 'inactive' && !isJoined(item));
    return [
      ...tests.map(({ test, score }) => inferred('may-be-tested-by', graphOf(analysis).nodeOf(test), score)),
      ...strongest(others, LEAST_SCORE.duplicate).map(({ item, score }) => inferred('resembles', item, score)),
    ];
  }

  private likelyTests(id: string): Candidate[] {
    const requirement = indexById(this.analysis).get(id);
    const candidates = requirement ? rankerOf(this.analysis).candidates(requirement, Infinity) : [];
    return worthShowing(candidates.filter(({ test }) => !isRejected(this.analysis, id, test)));
  }

  /** Requirements, gates or decisions, by how much they are like a text. */
  rank(kind: 'requirement' | 'gate' | 'decision', text: string): TextMatch<GraphNode>[] {
    return this.indexOf(kind).search(text);
  }

  private indexOf(kind: string): TextIndex<GraphNode> {
    const nodes = () => [...outlineOf(this.analysis).nodes.values()].filter((node) => node.kind === kind);
    const index = this.kinds.get(kind) ?? new TextIndex(nodes(), wordingOf, { vocabulary: this.vocabulary });
    this.kinds.set(kind, index);
    return index;
  }
}

/** One shared word is a coincidence, however rare the word. */
export function strongest<Item>(matches: TextMatch<Item>[], least: number): TextMatch<Item>[] {
  return matches.filter(({ score, shared }) => score >= least && shared > 1).slice(0, MOST_SHOWN);
}

export function roundScore(score: number): number {
  return Math.round(score * 100) / 100;
}

function inferred(relation: 'may-be-tested-by' | 'resembles', node: GraphNode, score: number): Connection {
  const [phrase] = RELATIONS[relation];
  return { relation, direction: 'out', phrase, node, provenance: 'inferred', score: roundScore(score) };
}
