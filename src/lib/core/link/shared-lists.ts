// A thousand requirements may each name a file of a thousand tests. They then hold the very same `tests` array, so work
// that is memoised on the array, or done once for each distinct array, does not grow with the number of pairs.
import type { LinkedRequirement } from '../model/requirement.ts';
import type { Test, TestLink } from '../model/test.ts';
import { groupBy, memoise } from '../util/collections.ts';

type Linked = Pick<LinkedRequirement, 'id' | 'tests'>;

/** Merges lists of links, and gives the same array each time that it is given the same lists. */
export function linkMerger(): (lists: TestLink[][]) => TestLink[] {
  let count = 0;
  const numberOf = memoise((_: TestLink[]) => count++);
  const merged = new Map<string, TestLink[]>();
  return (lists) => {
    const key = lists.flatMap((list) => (list.length > 0 ? numberOf(list) : [])).join();
    const links = merged.get(key) ?? oneLinkToEachTest(lists);
    merged.set(key, links);
    return links;
  };
}

/**
 * The first link to each test, with every clause that the test cites. It is partial if any of its links is, and to a
 * whole file if all are.
 */
export function oneLinkToEachTest(lists: TestLink[][]): TestLink[] {
  const byTest = new Map<Test, TestLink>();
  for (const list of lists) {
    for (const link of list) {
      const first = byTest.get(link.test);
      byTest.set(link.test, first ? combine(first, link) : link);
    }
  }
  return [...byTest.values()];
}

function combine({ isWholeFile, ...first }: TestLink, next: TestLink): TestLink {
  return {
    ...first,
    ...(next.clauses && { clauses: [...new Set([...(first.clauses ?? []), ...next.clauses])] }),
    ...(next.isPartial && { isPartial: true }),
    ...(isWholeFile && next.isWholeFile && { isWholeFile }),
  };
}

/** Each test that is linked to any of the requirements, once. */
export function linkedTestsOf(requirements: readonly Linked[]): Test[] {
  const linked = new Set<Test>();
  for (const links of new Set(requirements.map(({ tests }) => tests))) for (const { test } of links) linked.add(test);
  return [...linked];
}

/** For each wanted test: how many of the requirements it is linked to, and the IDs of the first `most`. */
export function requirementsByTest(
  requirements: readonly Linked[],
  isWanted: (test: Test) => boolean,
  most: number,
): Map<Test, { ids: string[]; count: number }> {
  const found = new Map<Test, { positions: number[]; count: number }>();
  for (const [links = [], positions] of groupBy(requirements.keys(), (position) => requirements[position]?.tests)) {
    for (const { test } of links) {
      if (!isWanted(test)) continue;
      const known = found.get(test) ?? { positions: [], count: 0 };
      const earliest = [...known.positions, ...positions.slice(0, most)].sort((a, b) => a - b).slice(0, most);
      found.set(test, { positions: earliest, count: known.count + positions.length });
    }
  }
  const idAt = (position: number) => requirements[position]?.id as string;
  return new Map([...found].map(([test, { positions, count }]) => [test, { ids: positions.map(idAt), count }]));
}

/** Past this many tests, and this many requirements that share them, a site does not write out every pair. */
export const MOST_SHARED = 100;

const namedParts = new WeakMap<TestLink[], TestLink[]>();

/** Records that `links` are those of `named`, which others may share, together with a requirement's own. */
export function noteNamedPart(links: TestLink[], named: TestLink[]): void {
  if (links !== named) namedParts.set(links, named);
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
  const long = requirements.filter(({ tests }) => tests.length > MOST_SHARED);
  for (const [links, sharers] of groupBy(long, ({ tests }) => namedParts.get(tests) ?? tests)) {
    if (links.length <= MOST_SHARED || sharers.length <= MOST_SHARED) continue;
    const shared = new Set(links);
    const ownLinks = (all: TestLink[]) => (all === links ? [] : all.filter((link) => !shared.has(link)));
    const list = { links, sharers, ownLinks };
    for (const { id } of sharers) lists.set(id, list);
  }
  return lists;
});
