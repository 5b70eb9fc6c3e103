// A thousand requirements may each name a file of a thousand tests. They then hold the very same `tests` array, so work
// that is memoised on the array, or done once for each distinct array, does not grow with the number of pairs.
// Where each has a test of its own as well, the arrays differ. The functions here then work on the shared part once.
import type { LinkedRequirement } from '../model/requirement.ts';
import type { Test, TestLink } from '../model/test.ts';
import { append, getOrCompute, groupBy, lazyArray, memoise, memoisePair } from '../util/collections.ts';

type Linked = Pick<LinkedRequirement, 'id' | 'tests'>;

/** Past this many tests, and this many requirements that share them, the pairs are not written out. */
export const MOST_SHARED = 100;
/** A list of up to this many links is quicker to go through again than to look up. */
const FEW = 8;

/** How a list was merged from long lists, which others may share, and short ones. */
interface Layers {
  sources: TestLink[][];
  /** The long sources, merged. */
  shared: TestLink[];
  /** The merged list's links to the tests of the short sources. */
  own: TestLink[];
  /** The links in `shared` that `own` takes the place of. */
  replaced: TestLink[];
}

const layersOf = new WeakMap<readonly Pick<TestLink, 'test'>[], Layers>();

export function isLong(list: readonly unknown[]): boolean {
  return list.length > MOST_SHARED;
}

/** Merges lists of links, and gives the same array each time that it is given the same lists. */
export function linkMerger(): (lists: TestLink[][]) => TestLink[] {
  let count = 0;
  const numberOf = memoise((_: TestLink[]) => count++);
  const usesOf = memoise((_: TestLink[]) => ({ count: 0 }));
  const merged = new Map<string, TestLink[]>();

  function merge(lists: TestLink[][]): TestLink[] {
    const sources = lists.filter((list) => list.length > 0);
    const [first] = sources;
    if (first && sources.length === 1) return withoutRepeats(first);
    return getOrCompute(merged, sources.map(numberOf).join(), () =>
      sources.some(isLong) && !sources.every(isLong) ? mergeInLayers(sources) : oneLinkToEachTest(sources),
    );
  }

  function mergeInLayers(sources: TestLink[][]): TestLink[] {
    const shared = merge(sources.filter(isLong));
    const tests = new Set(sources.flatMap((list) => (isLong(list) ? [] : list.map(({ test }) => test))));
    const own = oneLinkToEachTest(sources.map((list) => (isLong(list) ? linksTo(tests, list) : list)));
    const replaced = linksTo(tests, shared);
    const writeOut = () => oneLinkToEachTest(sources);
    const isWide = ++usesOf(shared).count > MOST_SHARED;
    const links = isWide ? lazyArray(shared.length + own.length - replaced.length, writeOut) : writeOut();
    layersOf.set(links, { sources, shared, own, replaced });
    return links;
  }

  return merge;
}

const positionsByTest = memoise((links: TestLink[]) => groupBy(links.keys(), (position) => links[position]?.test));

/** `links.filter` for these tests, in time that does not grow with the list. */
function linksTo(tests: Set<Test>, links: TestLink[]): TestLink[] {
  const positions = [...tests].flatMap((test) => positionsByTest(links).get(test) ?? []);
  return positions.sort((a, b) => a - b).map((position) => links[position] as TestLink);
}

/**
 * The first link to each test, with every clause that the test cites. It is partial if any of its links is, and to a
 * whole file if all are.
 */
export function oneLinkToEachTest(lists: TestLink[][]): TestLink[] {
  const byTest = new Map<Test, TestLink[]>();
  for (const list of lists) for (const link of list) append(byTest, link.test, link);
  return Array.from(byTest.values(), combine);
}

function combine(links: TestLink[]): TestLink {
  if (links.length === 1) return links[0] as TestLink;
  const { isWholeFile, ...first } = links[0] as TestLink;
  const clauses = new Set(links.flatMap(({ clauses = [] }) => clauses));
  return {
    ...first,
    ...(clauses.size > 0 && { clauses: [...clauses] }),
    ...(links.some(({ isPartial }) => isPartial) && { isPartial: true }),
    ...(links.every((link) => link.isWholeFile) && { isWholeFile }),
  };
}

/** A link, or a test that stands in for one. */
export type Link = Pick<TestLink, 'test'> & Partial<TestLink>;
/** Answers are remembered by the function, so it must be a constant. */
export type LinkFilter = (link: Link) => boolean;

const remembered = memoisePair((links: readonly Link[], isWanted: LinkFilter) => links.filter(isWanted));

function matching(links: readonly Link[], isWanted: LinkFilter): Link[] {
  return links.length > FEW ? remembered(links, isWanted) : links.filter(isWanted);
}

export function countLinks(links: readonly Link[], isWanted: LinkFilter): number {
  const layers = isLong(links) && layersOf.get(links);
  if (!layers) return matching(links, isWanted).length;
  return countLinks(layers.shared, isWanted) + countLinks(layers.own, isWanted) - countLinks(layers.replaced, isWanted);
}

/** The first `most` tests that are wanted. `isWanted` may look only at the link's test. */
export function firstTests(links: readonly Link[], isWanted: LinkFilter, most: number): Test[] {
  const layers = isLong(links) && layersOf.get(links);
  const firstIn = (list: readonly Link[]) =>
    matching(list, isWanted)
      .slice(0, most)
      .map(({ test }) => test);
  if (!layers) return firstIn(links);
  // A source may link to one test twice.
  return [...new Set(layers.sources.map(withoutRepeats).flatMap(firstIn))].slice(0, most);
}

const withoutRepeats = memoise((links: TestLink[]) => {
  const distinct = oneLinkToEachTest([links]);
  return distinct.length < links.length ? distinct : links;
});

/** Each wanted test that is linked to any of the requirements, once. */
export function linkedTestsOf(requirements: readonly Linked[], isWanted = (_: Test) => true): Test[] {
  const linked = new Set<Test>();
  const seen = new Set<TestLink[]>();
  const add = (links: TestLink[]) => {
    if (links.length > FEW) {
      if (seen.has(links)) return;
      seen.add(links);
    }
    const layers = isLong(links) && layersOf.get(links);
    if (layers) layers.sources.forEach(add);
    else for (const { test } of links) if (isWanted(test)) linked.add(test);
  };
  for (const { tests } of requirements) add(tests);
  return [...linked];
}

/** For each wanted test: how many of the requirements it is linked to, and the IDs of the first `most`. */
export function requirementsByTest(
  requirements: readonly Linked[],
  isWanted: (test: Test) => boolean,
  most: number,
): Map<Test, { ids: string[]; count: number }> {
  const found = new Map(
    linkedTestsOf(requirements, isWanted).map((test) => [test, { positions: [] as number[], count: 0 }]),
  );
  if (found.size === 0) return new Map();
  const holders = new Map<TestLink[], number[]>();
  requirements.forEach(({ tests }, position) => {
    const layers = layersOf.get(tests);
    append(holders, layers?.shared ?? tests, position);
    if (!layers) return;
    const { own, shared } = layers;
    append(
      holders,
      own.filter(({ test }) => !positionsByTest(shared).has(test)),
      position,
    );
  });
  for (const [links, positions] of holders) {
    for (const { test } of links) {
      const known = found.get(test);
      if (!known) continue;
      known.positions = [...known.positions, ...positions.slice(0, most)].sort((a, b) => a - b).slice(0, most);
      known.count += positions.length;
    }
  }
  const idAt = (position: number) => requirements[position]?.id as string;
  return new Map([...found].map(([test, { positions, count }]) => [test, { ids: positions.map(idAt), count }]));
}

/** A list that is too long and too widely shared to write out for each requirement that has it. */
interface WideList {
  links: TestLink[];
  sharers: LinkedRequirement[];
  /** Those of a sharer's links that are not the list's. */
  ownLinks(links: TestLink[]): TestLink[];
}

/** By the ID of each requirement that shares one. */
export const widelySharedLists = memoise((requirements: readonly LinkedRequirement[]) => {
  const lists = new Map<string, WideList>();
  const long = requirements.filter(({ tests }) => isLong(tests));
  for (const [links, sharers] of groupBy(long, ({ tests }) => layersOf.get(tests)?.shared ?? tests)) {
    if (!isLong(links) || !isLong(sharers)) continue;
    const list = { links, sharers, ownLinks: (all: TestLink[]) => layersOf.get(all)?.own ?? [] };
    for (const { id } of sharers) lists.set(id, list);
  }
  return lists;
});
