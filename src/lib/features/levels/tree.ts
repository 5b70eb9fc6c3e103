// Lays requirements out under their parents, on pages of a bounded size. Nothing here recurses, since a chain of
// parents can be as long as the project.
import type { Analysis } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { GAP_STATES } from '../../core/model/state.ts';
import { groupBy } from '../../core/util/collections.ts';
import { nearestBelow } from '../lifecycle/status.ts';
import { hasLevels, levelIndexer } from './model.ts';

export const TESTS_SHOWN = 5;
/** The rows of a page, counting tests. */
const PAGE_ROWS = 900;
/** A branch that goes deeper starts again at the margin. */
const DEEPEST = 7;
/** Up to this many rows, a requirement with several parents is opened under each. Beyond, repeats could multiply. */
const MOST_WITH_REPEATS = 2 * PAGE_ROWS;

export interface Row {
  requirement: Requirement;
  depth: number;
  section: string;
  /** `open` has its tests and children under it, `link` leads to such a row, and `continued` repeats one on a new page. */
  kind: 'open' | 'link' | 'continued';
}

export function isGap({ levels }: Analysis, { id, state }: Requirement): boolean {
  return GAP_STATES.includes(state) || levels.orphans.has(id);
}

/** The gaps, and the requirements above them. */
export function pathsToGaps(analysis: Analysis): Requirement[] {
  const gaps = new Set(analysis.requirements.filter((each) => isGap(analysis, each)).map(({ id }) => id));
  const above = nearestBelow(gaps, analysis.relatives);
  return analysis.requirements.filter(({ id }) => gaps.has(id) || above.has(id));
}

/** Each of the requirements has an `open` row, and each link between two of them has a row. */
export function treePages(analysis: Analysis, requirements: Requirement[]): Row[][] {
  return inPages(rowsOf(analysis, requirements, MOST_WITH_REPEATS) ?? rowsOf(analysis, requirements) ?? []);
}

/** With `repeatsUpTo`, every branch is opened in full, and there is no result if that takes more rows. */
function rowsOf(analysis: Analysis, requirements: Requirement[], repeatsUpTo?: number): Row[] | undefined {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const rows: Row[] = [];
  const opened = new Set<Requirement>();
  let size = 0;
  for (const { requirement: root, section } of rootsOf(analysis, byId)) {
    const starts = [root];
    for (const start of starts) {
      const stack = opened.has(start) ? [] : [{ requirement: start, path: [] as Requirement[] }];
      for (let next = stack.pop(); next; next = stack.pop()) {
        const { requirement, path } = next;
        const isRepeat = repeatsUpTo ? path.includes(requirement) : opened.has(requirement);
        const isTooDeep = path.length > DEEPEST;
        const row: Row = { requirement, depth: path.length, section, kind: isRepeat || isTooDeep ? 'link' : 'open' };
        rows.push(row);
        size += sizeOf(row);
        if (repeatsUpTo && size > repeatsUpTo) return undefined;
        if (isTooDeep) starts.push(requirement);
        if (row.kind === 'link') continue;
        opened.add(requirement);
        const below = [...path, requirement];
        for (const id of analysis.relatives.get(requirement.id)?.children.toReversed() ?? []) {
          const child = byId.get(id);
          if (child) stack.push({ requirement: child, path: below });
        }
      }
    }
  }
  return rows;
}

/** Those with no parent, under their headings. All the others follow, so that a cycle with no way in is shown too. */
function rootsOf({ config, relatives }: Analysis, byId: Map<string, Requirement>) {
  const indexOf = levelIndexer(config);
  const sections = hasLevels(config)
    ? [...(config.levels ?? []).map(({ name }, index) => (index ? `${name}, with no parent` : name)), 'In no level']
    : ['With children', 'With no parent and no child'];
  const placeOf = (requirement: Requirement) => {
    const { parents = [], children = [] } = relatives.get(requirement.id) ?? {};
    if (parents.some((parent) => byId.has(parent))) return sections.length;
    return (hasLevels(config) ? indexOf(requirement) : children.length > 0 ? 0 : undefined) ?? sections.length - 1;
  };
  const places = groupBy(byId.values(), placeOf);
  return [...sections, 'On or under a cycle'].flatMap((section, place) =>
    (places.get(place) ?? []).map((requirement) => ({ requirement, section })),
  );
}

function sizeOf({ kind, requirement }: Row): number {
  return 1 + (kind === 'open' ? Math.min(requirement.tests.length, TESTS_SHOWN) : 0);
}

/** A page ends between two branches where it can. One that starts inside a branch repeats the way down to it. */
function inPages(rows: Row[]): Row[][] {
  const branchSizes = new Map<Row, number>();
  let root: Row | undefined;
  for (const row of rows) {
    if (row.depth === 0 || !root) root = row;
    branchSizes.set(root, (branchSizes.get(root) ?? 0) + sizeOf(row));
  }
  const pages: Row[][] = [];
  const path: Row[] = [];
  let [page, size] = [[] as Row[], 0];
  for (const row of rows) {
    path.length = row.depth;
    const branch = branchSizes.get(row) ?? Number.POSITIVE_INFINITY;
    if (size + (branch <= PAGE_ROWS ? branch : sizeOf(row)) > PAGE_ROWS) {
      pages.push(page);
      [page, size] = [path.map((above) => ({ ...above, kind: 'continued' })), 0];
    }
    page.push(row);
    path.push(row);
    size += sizeOf(row);
  }
  return [...pages, page];
}
