import { append, getOrCompute } from './collections.ts';

/**
 * The share of their words that each row has in common with each column (Dice's coefficient), from 0 to 1. Use it to
 * tell whether two texts are copies of one sentence, and `TextIndex` to search for texts on one subject.
 */
export function diceScores(rows: Set<string>[], columns: Set<string>[]): number[][] {
  const columnsWith = new Map<string, number[]>();
  for (const [column, words] of columns.entries()) for (const word of words) append(columnsWith, word, column);
  return rows.map((words) => {
    const shared = columns.map(() => 0);
    for (const word of words) for (const column of columnsWith.get(word) ?? []) (shared[column] as number)++;
    return columns.map(({ size }, column) => (2 * (shared[column] as number)) / (words.size + size));
  });
}

export interface TextMatch<Item> {
  item: Item;
  /** The cosine of the two TF-IDF vectors, from 0 to 1. */
  score: number;
  /** How many terms the two texts share. */
  shared: number;
}

/** A search visits only so many entries of the index, rarest words first, so its cost does not grow with the project. */
const SHORTLIST = { size: 12, visits: 600 };

/** A list stands for its parts with spaces between. A lasting vocabulary knows a part again faster than a joined text. */
type Text = string | readonly string[];

interface IndexOptions {
  /** Two words in a row are a term too, so that a shared phrase or `compoundName` counts for more. */
  pairs?: boolean;
  /** From `lastingVocabulary`. */
  vocabulary?: Vocabulary;
}

/** For indexes that follow one another with mostly the same texts, which are then split only once. No score changes. */
export function lastingVocabulary(): Vocabulary {
  return new Vocabulary({ keepsTexts: true });
}

/** Finds the items whose text is most like a query's. */
export class TextIndex<Item> {
  private readonly items: readonly Item[];
  private readonly positions: Map<Item, number>;
  private readonly vocabulary: Vocabulary;
  private readonly frequencies: Int32Array;
  private readonly vectors: SparseVectors;
  private readonly postings: SparseVectors;
  // Scratch space, all zeros between searches: the query's weight by term, and a partial score by item.
  private readonly query: Float32Array;
  private readonly sums: Float32Array;
  private readonly met: Int32Array;
  /** Holds each query in turn, since making typed arrays costs more than a search. */
  private queryVector = emptyVectors(1, 0);

  constructor(items: readonly Item[], textOf: (item: Item) => Text, { pairs, vocabulary }: IndexOptions = {}) {
    this.vocabulary = vocabulary ?? new Vocabulary({ pairs });
    this.met = new Int32Array(items.length);
    this.items = items;
    this.positions = new Map(items.map((item, position) => [item, position]));
    const texts = items.map(textOf);
    this.vectors = trimmed(this.vocabulary.count(texts, emptyVectors(texts.length, this.vocabulary.roomFor(texts))));
    this.frequencies = documentFrequencies(this.vectors, this.vocabulary.size);
    const idfs = Float64Array.from(this.frequencies, (_, term) => this.idfOf(term));
    weigh(this.vectors, (term) => idfs[term] as number);
    this.postings = invert(this.vectors, this.frequencies);
    this.query = new Float32Array(this.frequencies.length);
    this.sums = new Float32Array(items.length);
  }

  /** The best matches that score at least `least`, best first. */
  search(text: string, least = 0): TextMatch<Item>[] {
    return this.matches(this.vectorOf(text), 0, least);
  }

  /** The items on a shortlist of this size, and those of `also` that are in the index, in no order. */
  closest(text: string, shortlist: typeof SHORTLIST, also: Iterable<Item>): TextMatch<Item>[] {
    const wanted = [...also].flatMap((item) => this.positions.get(item) ?? []);
    return this.withQuery(this.vectorOf(text), 0, (terms) =>
      [...new Set([...this.shortlist(terms, shortlist), ...wanted])].map((position) => this.compare(position)),
    );
  }

  /** The score of each of these items, which must be in the index. */
  scores(text: string, items: readonly Item[]): number[] {
    return this.withQuery(this.vectorOf(text), 0, () =>
      items.map((item) => this.compare(this.positions.get(item) as number).score),
    );
  }

  /** The same for one of the items, whose text need not be read again. It is not its own match. */
  like(item: Item, least: number): TextMatch<Item>[] {
    const position = this.positions.get(item);
    return position === undefined
      ? []
      : this.matches(this.vectors, position, least).filter((each) => each.item !== item);
  }

  /** The inverse document frequency: higher for a rarer term. */
  private idfOf(term: number): number {
    return 1 + Math.log((this.items.length + 1) / ((this.frequencies[term] ?? 0) + 1));
  }

  private vectorOf(text: string): SparseVectors {
    const room = this.vocabulary.roomFor([text]);
    if (this.queryVector.members.length < room) this.queryVector = emptyVectors(1, 2 * room);
    const vector = this.vocabulary.count([text], this.queryVector);
    weigh(vector, (term) => this.idfOf(term));
    return vector;
  }

  private matches(vectors: SparseVectors, list: number, least: number): TextMatch<Item>[] {
    return this.withQuery(vectors, list, (terms) =>
      this.shortlist(terms, SHORTLIST).map((position) => this.compare(position)),
    )
      .filter(({ score }) => score >= least)
      .sort((a, b) => b.score - a.score);
  }

  /** Runs `use` while one of the vectors is the query that `compare` and `shortlist` read. */
  private withQuery<Result>(
    { starts, members, weights }: SparseVectors,
    list: number,
    use: (terms: number[]) => Result,
  ): Result {
    const terms: number[] = [];
    for (let at = starts[list] as number; at < (starts[list + 1] as number); at++) {
      const term = members[at] as number;
      if (!this.frequencies[term]) continue;
      terms.push(term);
      this.query[term] = weights[at] as number;
    }
    const result = use(terms);
    for (const term of terms) this.query[term] = 0;
    return result;
  }

  private compare(position: number): TextMatch<Item> {
    const { starts, members, weights } = this.vectors;
    let score = 0;
    let shared = 0;
    for (let at = starts[position] as number, end = starts[position + 1] as number; at < end; at++) {
      const weight = this.query[members[at] as number] as number;
      score += weight * (weights[at] as number);
      if (weight > 0) shared++;
    }
    return { item: this.items[position] as Item, score: Math.min(score, 1), shared };
  }

  /** The items that score best on the query's rarer terms. */
  private shortlist(terms: number[], limits: typeof SHORTLIST): number[] {
    const { sums, met, frequencies } = this;
    const { starts, members, weights } = this.postings;
    let found = 0;
    let visits = 0;
    for (let next = 0; next < terms.length; next++) {
      const term = rarestFrom(terms, next, frequencies);
      const size = Math.min(frequencies[term] as number, limits.visits);
      visits += size;
      if (visits > limits.visits) break;
      const weight = this.query[term] as number;
      for (let at = starts[term] as number, end = at + size; at < end; at++) {
        const position = members[at] as number;
        if (sums[position] === 0) met[found++] = position;
        (sums[position] as number) += weight * (weights[at] as number);
      }
    }
    const best: number[] = [];
    const scores: number[] = [];
    for (let at = 0; at < found; at++) {
      const position = met[at] as number;
      const sum = sums[position] as number;
      sums[position] = 0;
      if (best.length === limits.size && sum <= (scores[limits.size - 1] as number)) continue;
      let place = Math.min(best.length, limits.size - 1);
      for (; place > 0 && (scores[place - 1] as number) < sum; place--) {
        best[place] = best[place - 1] as number;
        scores[place] = scores[place - 1] as number;
      }
      best[place] = position;
      scores[place] = sum;
    }
    return best;
  }
}

/** One step of a selection sort: a search seldom gets past its first few terms, so sorting them all is waste. */
function rarestFrom(terms: number[], start: number, frequencies: Int32Array): number {
  let rarest = start;
  for (let at = start + 1; at < terms.length; at++)
    if ((frequencies[terms[at] as number] as number) < (frequencies[terms[rarest] as number] as number)) rarest = at;
  const term = terms[rarest] as number;
  terms[rarest] = terms[start] as number;
  terms[start] = term;
  return term;
}

/**
 * Lists of weighted numbers, stored end to end: list `n` runs from `starts[n]` to `starts[n + 1]`. Typed arrays, because an
 * object for each word of ten thousand requirements keeps the garbage collector busier than the search.
 */
interface SparseVectors {
  starts: Int32Array;
  members: Int32Array;
  weights: Float32Array;
}

function partsOf(text: Text): readonly string[] {
  return typeof text === 'string' ? [text] : text;
}

function emptyVectors(lists: number, room: number): SparseVectors {
  return { starts: new Int32Array(lists + 1), members: new Int32Array(room), weights: new Float32Array(room) };
}

function trimmed({ starts, members, weights }: SparseVectors): SparseVectors {
  return { starts, members: members.slice(0, starts.at(-1)), weights: weights.slice(0, starts.at(-1)) };
}

/** Numbers the stems that it meets. It splits each run of characters between spaces, and stems each word, only once. */
export class Vocabulary {
  private readonly byStem = new Map<string, number>();
  private readonly byWord = new Map<string, number | undefined>();
  private readonly byRun = new Map<string, number[]>();
  /** For each term, where it last stood in the lists being counted, or -1. */
  private readonly lastSeenAt: number[] = [];
  /** By a hash of the two terms. Absent where pairs are not counted. */
  private readonly byPair?: Map<number, number>;
  private readonly byText?: Map<string, number[]>;

  constructor({ pairs = false, keepsTexts = false }) {
    this.byText = keepsTexts ? new Map() : undefined;
    this.byPair = pairs ? new Map() : undefined;
  }

  get size(): number {
    return this.lastSeenAt.length;
  }

  /** A term takes at least one character, and ends at most one pair. */
  roomFor(texts: readonly Text[]): number {
    let length = 0;
    for (const text of texts) for (const part of partsOf(text)) length += part.length;
    return length * (this.byPair ? 2 : 1);
  }

  /** Fills `vectors` with each text's terms, weighted by how often they stand in it. */
  count(texts: readonly Text[], vectors: SparseVectors): SparseVectors {
    const { lastSeenAt, byPair, byText } = this;
    const { starts, members, weights } = vectors;
    let end = 0;
    const add = (term: number, start: number) => {
      if ((lastSeenAt[term] as number) < start) {
        lastSeenAt[term] = end;
        weights[end] = 0;
        members[end++] = term;
      }
      (weights[lastSeenAt[term] as number] as number)++;
    };
    texts.forEach((text, index) => {
      const start = end;
      let previous = -1;
      for (const piece of byText ? partsOf(text) : partsOf(text).join(' ').split(/\s+/)) {
        for (const term of byText ? this.termsOfText(byText, piece) : this.termsOfRun(piece)) {
          add(term, start);
          if (byPair && previous >= 0) add(this.pairOf(byPair, previous, term), start);
          previous = term;
        }
      }
      starts[index + 1] = end;
    });
    for (let at = 0; at < end; at++) lastSeenAt[members[at] as number] = -1;
    return vectors;
  }

  private pairOf(byPair: Map<number, number>, first: number, second: number): number {
    // Thirty bits keep the key a small integer, which a Map finds several times faster.
    const key = (Math.imul(first, 0x9e3779b1) + second) & 0x3fffffff;
    const known = byPair.get(key);
    if (known !== undefined) return known;
    byPair.set(key, this.lastSeenAt.length);
    return this.lastSeenAt.push(-1) - 1;
  }

  private termsOfText(byText: Map<string, number[]>, text: string): number[] {
    return getOrCompute(byText, text, () => {
      const terms: number[] = [];
      for (const run of text.split(/\s+/)) for (const term of this.termsOfRun(run)) terms.push(term);
      return terms;
    });
  }

  private termsOfRun(run: string): number[] {
    return this.byRun.get(run) ?? this.learn(run);
  }

  private learn(run: string): number[] {
    const terms: number[] = [];
    for (const word of wordsIn(run)) {
      if (!this.byWord.has(word)) this.byWord.set(word, this.termOf(stemOf(word)));
      const term = this.byWord.get(word);
      if (term !== undefined) terms.push(term);
    }
    // The copy lacks the spare room that `push` leaves, which would be most of the index's memory.
    this.byRun.set(run, terms.slice());
    return terms;
  }

  private termOf(stem: string | undefined): number | undefined {
    if (stem === undefined) return undefined;
    if (!this.byStem.has(stem)) this.byStem.set(stem, this.lastSeenAt.push(-1) - 1);
    return this.byStem.get(stem);
  }
}

/** How many lists hold each of the numbers below `size`. */
function documentFrequencies({ members }: SparseVectors, size: number): Int32Array {
  const frequencies = new Int32Array(size);
  for (let at = 0; at < members.length; at++) (frequencies[members[at] as number] as number)++;
  return frequencies;
}

/** Turns counts into TF-IDF weights of unit length, in place. */
function weigh({ starts, members, weights }: SparseVectors, idfOf: (term: number) => number): void {
  for (let list = 0; list + 1 < starts.length; list++) {
    const start = starts[list] as number;
    const end = starts[list + 1] as number;
    let squares = 0;
    for (let at = start; at < end; at++) {
      const count = weights[at] as number;
      const weight = (count === 1 ? 1 : 1 + Math.log(count)) * idfOf(members[at] as number);
      weights[at] = weight;
      squares += weight * weight;
    }
    const length = Math.sqrt(squares);
    for (let at = start; at < end; at++) (weights[at] as number) /= length;
  }
}

/** From the terms of each text to the texts of each term. */
function invert({ starts, members, weights }: SparseVectors, frequencies: Int32Array): SparseVectors {
  const inverse = {
    starts: new Int32Array(frequencies.length + 1),
    members: new Int32Array(members.length),
    weights: new Float32Array(members.length),
  };
  frequencies.forEach((count, term) => {
    inverse.starts[term + 1] = (inverse.starts[term] as number) + count;
  });
  const next = inverse.starts.slice();
  for (let at = 0, list = 0; at < members.length; at++) {
    while (at === starts[list + 1]) list++;
    const place = (next[members[at] as number] as number)++;
    inverse.members[place] = list;
    inverse.weights[place] = weights[at] as number;
  }
  return inverse;
}

const STOP_WORDS = new Set(
  `a an and any are as at be been but by can do does each every for from has have if in into is it its may must no not of
  on one only or shall should so such system test tests than that the their then there these they this to under was when
  where which while will with`.split(/\s+/),
);

const ID = /(?<![A-Za-z\d])[A-Za-z]{1,20}(?:[-_][A-Z]{1,20}){0,3}[-_]\d+[a-z]?|\]\([^()]*\)?/g;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{Lo}[\p{Lo}\p{M}]?|\d+/gu;
const ENDING = /(?:ations?|ions?|ments?|ings?|edly|ed|ly|ies|ity|es|s)$/;
const STEM_LENGTH = 7;

/** The words of `text`, in lower case, whose stems `other` has too. */
export function sharedWords(text: string, other: string): string[] {
  const stems = new Set([...new Set(wordsIn(other))].flatMap((word) => stemOf(word) ?? []));
  return wordsIn(text).flatMap((word) => (stems.delete(stemOf(word) ?? '') ? word.toLowerCase() : []));
}

/** A text's words, with identifiers split and IDs left out. */
function wordsIn(text: string): string[] {
  return text.replace(ID, ' ').match(WORD) ?? [];
}

/** `retr` for `Retries` and `retry` alike. A stop word has no stem. */
function stemOf(written: string): string | undefined {
  const word = written.toLowerCase();
  if (STOP_WORDS.has(word) || /^[a-z]$/.test(word)) return undefined;
  const bare = word.replace(ENDING, '');
  const stem = bare.length < 3 ? word : bare;
  return (stem.length > 3 ? stem.replace(/(?:[eiys]+|(?<=(.))\1)$/, '') || stem : stem).slice(0, STEM_LENGTH);
}
