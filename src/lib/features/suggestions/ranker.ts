import { MOST_SHARED } from '../../core/link/shared-lists.ts';
import type { Assessment } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Revision } from '../../core/model/revision.ts';
import { isLive, type Test } from '../../core/model/test.ts';
import { readTestSources, type TestSources } from '../../core/read/test-source.ts';
import type { Repository } from '../../core/repository/repository.ts';
import { append, groupBy, memoise } from '../../core/util/collections.ts';
import { sharedWords, TextIndex, type TextMatch } from '../../core/util/similarity.ts';
import { recentChanges } from './commits.ts';

export interface Candidate {
  test: Test;
  /** From 0 to 1, and comparable across requirements. */
  score: number;
  /** How many words, and pairs of words, the two have in common. */
  shared: number;
  /** The words themselves. */
  readonly words: string[];
}

export interface DoubtfulLink {
  /** Its present tests are all far less like it than `better` is. */
  requirement: Requirement;
  better: Candidate;
}

/** What the ranking reads beyond the analysis. */
export interface RankingInput {
  sourceOf: TestSources;
  /** The files that each commit changed. */
  commits: string[][];
  /** How many characters of each test's source count. */
  length: number;
}

/** docs/suggestions.md gives the measurements behind the weights and the thresholds. */
const WEIGHTS = { name: 0.2, source: 0.7, path: 0.2, neighbours: 0.25, commits: 0.015, rival: 0.25 };
export const LEAST_SCORE = 0.2;
/** A runner-up is shown only if it has this share of the best score. */
const CLOSE_TO_BEST = 0.75;
const MOST_SHOWN = 3;
const DOUBTFUL_BELOW = 0.5;

/** A larger spec than this has shorter shortlists, down to a quarter, so that a site's build stays quick. */
const FULL_EFFORT_UP_TO = 2000;
const SHORTLIST = { size: 30, visits: 2000 };
const LEAST_EFFORT = 0.25;
/** How many requirements on each side, in the same file, are neighbours. */
const NEIGHBOURS = 2;
/** A neighbour's real link to a file counts as a strong match with it would. */
const LINKED = 0.3;
/** Characters of test source to index in all. A larger suite has only the start of each test read. */
export const SOURCE_BUDGET = { command: 12_000_000, site: 1_500_000 };
/** A shorter start of a test only repeats its name. */
const LEAST_LENGTH = 100;

/** Whether a candidate is worth showing unasked. One shared word is a coincidence, however rare the word. */
export function isLikely(candidate: Candidate, least = LEAST_SCORE): boolean {
  return candidate.score >= least && candidate.shared > 1;
}

/** Of candidates that are ranked best first, those that pages and exports show. */
export function worthShowing(ranked: Candidate[], least = LEAST_SCORE): Candidate[] {
  const floor = Math.max(least, (ranked[0]?.score ?? 0) * CLOSE_TO_BEST);
  return ranked.slice(0, MOST_SHOWN).filter((candidate) => isLikely(candidate, floor));
}

const rankers = new WeakMap<Assessment, TestRanker>();

/** Under `dev` and `mcp`, a tree gives the same revision until git's state changes. */
const commitsByRevision = new WeakMap<Revision, string[][]>();

async function commitsBefore(revision: Revision, directory: string): Promise<string[][]> {
  const commits = commitsByRevision.get(revision) ?? (await recentChanges(directory));
  commitsByRevision.set(revision, commits);
  return commits;
}

/** Reads the tests' source and the latest commits. Nothing is indexed until the first question. */
export async function loadRanker(
  analysis: Assessment,
  repository: Repository,
  budget = SOURCE_BUDGET.command,
): Promise<TestRanker> {
  const tests = liveTests(analysis);
  const length = Math.floor(budget / tests.length);
  const files = length < LEAST_LENGTH ? [] : tests.map(({ file }) => file);
  const [commits, sourceOf] = await Promise.all([
    repository.directory && files.length > 0 ? commitsBefore(await repository.revision(), repository.directory) : [],
    readTestSources(repository, files),
  ]);
  const ranker = new TestRanker(analysis, { sourceOf, commits, length });
  rankers.set(analysis, ranker);
  return ranker;
}

/** The ranker that was loaded for an analysis, or else one that goes by names and paths alone. */
export function rankerOf(analysis: Assessment): TestRanker {
  const ranker =
    rankers.get(analysis) ?? new TestRanker(analysis, { sourceOf: () => undefined, commits: [], length: 0 });
  rankers.set(analysis, ranker);
  return ranker;
}

type Indexes = ReturnType<TestRanker['buildIndexes']>;
type Context = ReturnType<TestRanker['buildContext']>;

/** Ranks live tests by how likely they are to test a requirement. No state or finding may rest on it. @adr:0004 */
export class TestRanker {
  private readonly analysis: Assessment;
  private readonly input: RankingInput;
  private built: { indexes?: Indexes; context?: Context } = {};
  private readonly changedWith = new Map<string, Map<string, number>>();

  constructor(analysis: Assessment, input: RankingInput) {
    this.analysis = analysis;
    this.input = input;
  }

  /** The tests that are not linked to it, best first, however weak. */
  candidates(requirement: Requirement, limit = 10): Candidate[] {
    const linked = linkedTests(requirement);
    return this.rank(requirement)
      .filter(({ test }) => !linked.has(test))
      .slice(0, limit);
  }

  search(text: string, limit = 10): Candidate[] {
    const found = this.likeness(text, SHORTLIST).map((match) => this.candidate(text, match, match.score));
    return bestFirst(found).slice(0, limit);
  }

  /** Requirements whose every linked test is far less like them than an unlinked one. The widest gap comes first. */
  doubtfulLinks(): DoubtfulLink[] {
    const found = this.analysis.requirements.flatMap((requirement) => {
      const linked = linkedTests(requirement);
      if (linked.size === 0 || requirement.state === 'inactive') return [];
      const ranked = this.rank(requirement);
      const [present, better] = [true, false].map((wanted) => ranked.find(({ test }) => linked.has(test) === wanted));
      if (!present || !better || !isLikely(better) || present.score >= better.score * DOUBTFUL_BELOW) return [];
      return { requirement, better, gap: better.score - present.score };
    });
    return found.sort((a, b) => b.gap - a.gap).map(({ requirement, better }) => ({ requirement, better }));
  }

  /** Every test on the requirement's shortlist, which includes those that are linked to it. */
  rank(requirement: Requirement): Candidate[] {
    const { likenesses, shortlist, bestLikeness, neighbours } = this.context();
    const text = textOf(requirement);
    const likeness =
      likenesses.get(requirement) ??
      this.likeness(text, likenesses.has(requirement) ? shortlist : SHORTLIST, linkedTests(requirement));
    const files = [...new Set(likeness.map(({ item }) => item.file))];
    const byPath = this.indexes().paths.scores(`${requirement.title} ${wordsOfId(requirement)}`, files);
    const near = neighbours.get(requirement) ?? [];
    const changed = this.changesWith(requirement.file);
    const byFile = new Map(
      files.map((file, index) => {
        const amongNeighbours = near.reduce((sum, scores) => sum + (scores.get(file) ?? 0) / near.length, 0);
        const together = changed.get(file) ?? 0;
        const score =
          WEIGHTS.path * (byPath[index] ?? 0) +
          WEIGHTS.neighbours * amongNeighbours +
          (WEIGHTS.commits * together) / (together + 1);
        return [file, score];
      }),
    );
    return bestFirst(
      likeness.map((match) => {
        const { item: test, score: own } = match;
        // A test that is more like some other requirement is probably that one's.
        const behind = Math.max(0, (bestLikeness.get(test) ?? 0) - own);
        return this.candidate(text, match, own + (byFile.get(test.file) ?? 0) - WEIGHTS.rival * behind);
      }),
    );
  }

  /** Frees the indexes, which in a large project are a good part of its memory. A later question builds them again. */
  release(): void {
    this.built = {};
  }

  private indexes(): Indexes {
    this.built.indexes ??= this.buildIndexes();
    return this.built.indexes;
  }

  private context(): Context {
    this.built.context ??= this.buildContext();
    return this.built.context;
  }

  private candidate(text: string, { item, shared }: TextMatch<Test>, score: number): Candidate {
    const findWords = () => sharedWords(text, this.indexes().textOf(item));
    return new RankedTest(item, Math.min(Math.max(score, 0), 1), shared, findWords);
  }

  /** How much a text is like the name and source of each test that shares its rarer words, and of those in `also`. */
  private likeness(text: string, shortlist: typeof SHORTLIST, also: Iterable<Test> = []): TextMatch<Test>[] {
    const { names, sources } = this.indexes();
    const matches = sources.closest(text, shortlist, also);
    const byName = names.scores(
      text,
      matches.map(({ item }) => item),
    );
    for (const [at, match] of matches.entries())
      match.score = WEIGHTS.source * match.score + WEIGHTS.name * (byName[at] ?? 0);
    return matches;
  }

  private buildIndexes() {
    const tests = liveTests(this.analysis);
    const { sourceOf, length } = this.input;
    const nameOf = ({ path }: Test) => path.join(' ');
    const textOf = (test: Test) => `${nameOf(test)} ${sourceWithComment(test, sourceOf).slice(0, length)}`;
    return {
      textOf,
      names: new TextIndex(tests, nameOf),
      sources: new TextIndex(tests, textOf, { pairs: true }),
      paths: new TextIndex([...new Set(tests.map(({ file }) => file))], (file) => file),
    };
  }

  /** What the other requirements say about a test. It takes one search for each, so it is done once. */
  private buildContext() {
    const active = this.analysis.requirements.filter(({ state }) => state !== 'inactive');
    const effort = Math.max(LEAST_EFFORT, Math.min(1, FULL_EFFORT_UP_TO / active.length));
    const shortlist = { size: Math.ceil(SHORTLIST.size * effort), visits: Math.ceil(SHORTLIST.visits * effort) };
    const likenesses = new Map<Requirement, TextMatch<Test>[] | undefined>();
    const bestLikeness = new Map<Test, number>();
    const neighbours = new Map<Requirement, Map<string, number>[]>();
    for (const inFile of groupBy(active, ({ file }) => file).values()) {
      inFile.sort((a, b) => a.line - b.line);
      for (const [position, requirement] of inFile.entries()) {
        const byFile = new Map<string, number>();
        for (const { test } of requirement.tests) byFile.set(test.file, LINKED);
        const likeness = this.likeness(textOf(requirement), shortlist, linkedTests(requirement));
        // A long one is worked out again when it is asked for. Keeping all would take memory for every linked pair.
        likenesses.set(requirement, requirement.tests.length > MOST_SHARED ? undefined : likeness);
        for (const { item: test, score } of likeness) {
          raise(bestLikeness, test, score);
          raise(byFile, test.file, score);
        }
        for (const other of inFile.slice(Math.max(0, position - NEIGHBOURS), position + NEIGHBOURS + 1))
          if (other !== requirement) append(neighbours, other, byFile);
      }
    }
    return { likenesses, shortlist, bestLikeness, neighbours };
  }

  /** How often each file changed together with this one. A commit of many files says little about any. */
  private changesWith(file: string): Map<string, number> {
    const known = this.changedWith.get(file);
    if (known) return known;
    const counts = new Map<string, number>();
    for (const files of commitsByFile(this.input).get(file) ?? [])
      for (const other of files) counts.set(other, (counts.get(other) ?? 0) + 2 / files.length);
    this.changedWith.set(file, counts);
    return counts;
  }
}

/** Finding the shared words means reading the test again, and few candidates are ever asked for them. */
class RankedTest implements Candidate {
  readonly test: Test;
  readonly score: number;
  readonly shared: number;
  readonly #findWords: () => string[];

  constructor(test: Test, score: number, shared: number, findWords: () => string[]) {
    this.test = test;
    this.score = score;
    this.shared = shared;
    this.#findWords = findWords;
  }

  get words(): string[] {
    return this.#findWords();
  }
}

/** An import or a reformatting, which says nothing about what belongs together. */
const SWEEPING_COMMIT = 200;

const commitsByFile = memoise(({ commits }: RankingInput) => {
  const byFile = new Map<string, string[][]>();
  for (const files of commits)
    if (files.length < SWEEPING_COMMIT) for (const file of files) append(byFile, file, files);
  return byFile;
});

const COMMENT_LINES = 8;

/** A test's source, after the comments and annotations that stand right above it. */
function sourceWithComment(test: Test, sourceOf: TestSources): string {
  const { file, line, reportOnly } = test;
  const above =
    sourceOf({ file, line: Math.max(1, line - COMMENT_LINES), endLine: line - 1, reportOnly })?.split('\n') ?? [];
  const start = above.findLastIndex((text) => !/^\s*(\/\/|#|\/?\*|@)/.test(text)) + 1;
  return `${above.slice(start).join(' ')} ${sourceOf(test) ?? ''}`;
}

/** A title that was made from the statement's first words adds nothing to it. */
export function wordingOf({ title, statement = '' }: { title: string; statement?: string }): string[] {
  return statement.slice(0, 60).replace(/[`*]/g, '').startsWith(title.slice(0, 20)) ? [statement] : [title, statement];
}

function textOf(requirement: Requirement): string {
  return `${wordingOf(requirement).join(' ')} ${wordsOfId(requirement)}`;
}

/** An ID such as `auth.token.expiry` is a name, and one such as `REQ-CACHE-004` names its subject. */
function wordsOfId({ id }: Requirement): string {
  return id.replace(/[\d_./-]+/g, ' ');
}

function liveTests({ testFiles }: Assessment): Test[] {
  return testFiles.flatMap(({ tests }) => tests.filter(isLive));
}

function linkedTests({ tests }: Requirement): Set<Test> {
  return new Set(tests.map(({ test }) => test));
}

function bestFirst(candidates: Candidate[]): Candidate[] {
  return candidates.sort((a, b) => b.score - a.score);
}

function raise<Key>(highest: Map<Key, number>, key: Key, score: number): void {
  if (score > (highest.get(key) ?? 0)) highest.set(key, score);
}
