import * as z from 'zod';
import type { Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { groupBy } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { countOf, formatCount, type Html, linkToAll } from '../../site/html.ts';
import type { PageOptions } from '../../site/layout.ts';
import { refOf } from '../../site/refs.ts';
import {
  cautionsOf,
  collection,
  type Label,
  type More,
  type NavEntry,
  type Panels,
  perSite,
  type Ref,
  type SiteData,
} from '../../site/site.ts';
import { outcomeLabel, testName, testsUrl, worstListed } from '../../site/tests.ts';
import { requirementPages, siteUrl } from '../../site/urls.ts';
import { hasLevels, levelOf } from './model.ts';
import { isGap, pathsToGaps, type Row, TESTS_SHOWN, treePages } from './tree.ts';

const TITLE = 'Traceability';
const ORPHAN: Label = { label: 'No parent', tone: 'bad' };

type View = 'all' | 'gaps';

interface TreePage {
  view: View;
  index: number;
  rows: Row[];
}

const hasTree = perSite(({ analysis: { config, requirements, relatives } }) =>
  hasLevels(config) ? requirements.length > 0 : [...relatives.values()].some(({ parents }) => parents.length > 0),
);

const aboveGaps = perSite(({ analysis }) => new Set(pathsToGaps(analysis)));

/** Each view's pages, and the row that links to a requirement lead to. */
const trees = perSite((site) => {
  const treeOf = (view: View, requirements: Requirement[]) => {
    const pages = treePages(site.analysis, requirements).map((rows, index): TreePage => ({ view, index, rows }));
    const homes = new Map<string, { row: Row; page: TreePage }>();
    for (const page of pages)
      for (const row of page.rows)
        if (row.kind === 'open' && !homes.has(row.requirement.id)) homes.set(row.requirement.id, { row, page });
    return { pages, homes };
  };
  return { all: treeOf('all', site.analysis.requirements), gaps: treeOf('gaps', [...aboveGaps(site)]) };
});

function slugOf({ view, index }: Pick<TreePage, 'view' | 'index'>): string {
  if (index === 0) return view === 'all' ? 'traceability' : 'traceability/gaps';
  return `traceability/${view}-${index + 1}`;
}

function pageUrl(view: View, index = 0): string {
  return siteUrl(`${slugOf({ view, index })}.html`);
}

function rowUrl(site: SiteData, view: View, id: string): string {
  const index = trees(site)[view].homes.get(id)?.page.index;
  return `${pageUrl(view, index)}#${encodeURI(requirementPages(site).slug(id))}`;
}

export const collections = {
  traceability: collection({
    schema: z.object({}),
    items: (site) => (hasTree(site) ? Object.values(trees(site)).flatMap(({ pages }) => pages) : []),
    id: slugOf,
    page: treePage,
  }),
};

export const panels: Panels = {
  dashboard: [{ component: 'levels/components/DashboardSection.astro', order: 5, view: levelList }],
};

export function navigation(site: SiteData): NavEntry[] {
  return hasTree(site) ? [{ section: 'Trace', label: TITLE, href: pageUrl('all') }] : [];
}

export function cautions({ analysis }: SiteData, { id }: Requirement): Label[] {
  return analysis.levels.orphans.has(id) ? [ORPHAN] : [];
}

export function facets({ analysis: { config } }: SiteData) {
  const valuesOf = (requirement: Requirement) => [levelOf(config, requirement) ?? []].flat();
  return hasLevels(config) ? [{ name: 'level', label: 'Level', valuesOf }] : [];
}

export function levelList({ analysis: { levels } }: SiteData) {
  if (levels.all.length === 0) return undefined;
  const groups = levels.all.map(({ name, coverage }): [string, typeof coverage] => [name, coverage]);
  return { groups, more: { label: TITLE, href: pageUrl('all') } };
}

export interface Branch {
  ref: Ref;
  anchor?: string;
  labels: Label[];
  /** "3 children · 5 tests" */
  contents: string;
  /** Where its tests and children are, if they are not under this row. */
  elsewhere?: string;
  isOpen: boolean;
  /** Why it has its state. */
  note?: string;
  tests: { outcome: Label; name: Html }[];
  moreTests?: More;
  children: Branch[];
}

const totals = perSite((site) => {
  const { analysis } = site;
  return {
    links: analysis.requirements.reduce((sum, { id }) => sum + (analysis.relatives.get(id)?.parents.length ?? 0), 0),
    gaps: [...aboveGaps(site)].filter((requirement) => isGap(analysis, requirement)).length,
  };
});

function treePage(site: SiteData, { view, index, rows }: TreePage) {
  const { analysis } = site;
  const { length } = trees(site)[view].pages;
  const title = view === 'all' ? TITLE : `${TITLE}: gaps`;
  const isFirst = view === 'all' && index === 0;
  const { links, gaps } = totals(site);
  const rule = hasLevels(analysis.config)
    ? 'Each is as proven as the least proven of its children and its own evidence.'
    : 'No levels are set, so only criteria, scenarios and covering items count towards their parent.';
  const options: PageOptions = {
    url: pageUrl(view, index),
    title: index === 0 ? title : `${title}, page ${index + 1}`,
    lead: `${countOf(analysis.requirements.length, 'requirement')}, with ${countOf(links, 'link')} to a parent. ${rule}`,
    crumbs: isFirst ? [] : [{ label: TITLE, href: pageUrl('all') }],
    styles: ['traceability'],
  };
  const counts = { all: `All ${formatCount(analysis.requirements.length)}`, gaps: countOf(gaps, 'gap') };
  const sections = [...groupBy(rows, ({ section }) => section)];
  return {
    options,
    levels: isFirst ? levelList(site)?.groups : undefined,
    views: (['all', 'gaps'] as const).map((each) => ({
      label: counts[each],
      href: pageUrl(each),
      isCurrent: each === view,
    })),
    sections: sections.map(([heading, own]) => ({ heading, branches: nest(site, view, own) })),
    pager: length > 1 && {
      text: `Page ${index + 1} of ${length}`,
      previous: index > 0 ? pageUrl(view, index - 1) : undefined,
      next: index + 1 < length ? pageUrl(view, index + 1) : undefined,
    },
  };
}

function nest(site: SiteData, view: View, rows: Row[]): Branch[] {
  const siblingsAt: Branch[][] = [[]];
  for (const row of rows) {
    const branch = branchOf(site, view, row);
    siblingsAt[row.depth]?.push(branch);
    siblingsAt[row.depth + 1] = branch.children;
  }
  return siblingsAt[0] ?? [];
}

function branchOf(site: SiteData, view: View, row: Row): Branch {
  const { analysis } = site;
  const { requirement, kind } = row;
  const { id, state, reason, tests } = requirement;
  const children = analysis.relatives.get(id)?.children.length ?? 0;
  const derived = analysis.levels.derived.get(id);
  const labels = cautionsOf(site, requirement);
  const hidesGap = STATE_TRAITS[state].covered && !isGap(analysis, requirement) && aboveGaps(site).has(requirement);
  if (hidesGap && labels.length === 0) labels.push({ label: 'Gap below', tone: 'warning' });
  if (derived) labels.push({ label: 'Derived' });
  const contents = [
    children > 0 && plural(children, 'child', 'children'),
    tests.length > 0 && countOf(tests.length, 'test'),
  ];
  const isExpandable = kind === 'open';
  const shownTests = isExpandable ? worstListed(site, tests).slice(0, TESTS_SHOWN) : [];
  const note = derived ? `${reason} Why it has no parent: ${derived}` : reason;
  const hasMoreTests = isExpandable && tests.length > TESTS_SHOWN;
  return {
    ref: refOf(site, requirement),
    labels,
    contents: kind === 'continued' ? 'continued' : contents.filter(Boolean).join(' · '),
    isOpen: kind === 'continued' || (view === 'gaps' && children > 0),
    elsewhere: kind === 'link' ? rowUrl(site, view, id) : undefined,
    anchor: trees(site)[view].homes.get(id)?.row === row ? requirementPages(site).slug(id) : undefined,
    note: isExpandable ? note : undefined,
    tests: shownTests.map(({ test }) => ({ outcome: outcomeLabel(site, test), name: testName(test) })),
    moreTests: hasMoreTests ? linkToAll(tests.length, testsUrl(site, requirement), 'tests') : undefined,
    children: [],
  };
}
