import type * as z from 'zod';
import type { AnalyzeOptions, Workspace } from '../core/analyze.ts';
import type { Analysis } from '../core/model/analysis.ts';
import type { Requirement } from '../core/model/requirement.ts';
import type { GateState } from '../core/model/state.ts';
import type { Test } from '../core/model/test.ts';
import { memoise } from '../core/util/collections.ts';

/** All that a site is made from. A feature adds what it loads for the site, by declaration merging. */
export interface SiteData {
  analysis: Analysis;
  /** Some spec, test or config file differs from the commit. */
  uncommitted?: boolean;
  contributions: readonly Contribution[];
  /** Whether the path is a file inside the root. */
  hasFile(path: string): boolean;
  /** A file's bytes, unless it is missing, outside the root or too large. */
  readFile(path: string): Promise<Uint8Array | undefined>;
}

/** Computes a view once for each analysis. `dev` makes a new `SiteData` after each edit, so nothing goes stale. */
export function perSite<View>(compute: (site: SiteData) => View): (site: SiteData) => View {
  return memoise(compute);
}

/** What a feature adds to the parts of the site that all features share. A feature that is not in use adds nothing. */
export interface Contribution {
  /** What its pages need beyond the analysis. */
  load?(workspace: Workspace, analysis: Analysis, options: SiteOptions): Promise<Partial<SiteData>>;
  collections?: Record<string, Collection>;
  /** The views of which a site has one each, such as the list of gates. They make up the `pages` collection. */
  pages?: Record<string, (site: SiteData) => unknown>;
  panels?: Panels;
  /** By the name that documents use. */
  embeds?: Record<string, Embed>;
  navigation?(site: SiteData): NavEntry[];
  searchEntries?(site: SiteData): SearchEntry[];
  answers?(site: SiteData): Answer[];
  /** What a passing check lets through, such as an unproven gate. With any of it, the dashboard is not green. */
  gaps?(site: SiteData): { count: number; text: string; href: string }[];
  /** Lines under the dashboard's coverage figure, on what that figure rests on. */
  coverageNotes?(site: SiteData): [label: string, text: string][];
  /** The page that shows the test reports. */
  reportsUrl?(): string;
  /** What tests prove besides requirements, such as gates. */
  testedItems?(site: SiteData): { ref: Ref; tests: readonly Test[] }[];
  /** More columns for the list of requirements, each with a filter. */
  facets?(site: SiteData): Facet[];
  /** Badges for a requirement's row in lists, for what a covered state would hide. */
  cautions?(site: SiteData, requirement: Requirement): Label[];
  /** The marks of an item that changed in a preview, such as "Reworded", chief first. A document's ID is its file. */
  changesOf?(site: SiteData, kind: ItemKind, id: string): string[];
  /** The scripts and style sheets that its dashboard section needs, and those that its MDX components need. */
  dashboardAssets?(site: SiteData): Assets;
  embedAssets?(site: SiteData): Assets;
  /** Words that become links wherever they stand in prose, such as a gate's ID. */
  mentions?(site: SiteData): [word: string, ref: Ref][];
  /** Markdown files that the feature shows on its own pages, so that links lead there and their images are copied. */
  publishedFiles?(site: SiteData): { file: string; text: string; url: string }[];
  /** What its pages may ask `dev` to do, by name, with JSON in and out. Undefined means that the action is off. */
  actions?: Record<string, (site: SiteData, input: unknown) => Promise<object | undefined>>;
  /** Changes a file's Markdown before it is rendered. */
  rewriteMarkdown?(site: SiteData, file: string, markdown: string): string;
}

declare module '../core/feature.ts' {
  interface Feature<Name extends string = string> {
    /** Loaded only when a site is built. */
    site?(): Promise<Contribution>;
  }
}

/** Data that reaches pages: one entry for each item. Astro stores entries as text, so they hold only plain data. */
export interface Collection<Item = unknown, Fields = unknown, Page = unknown> {
  /** Checks each item as it loads, and keeps the fields that it names. */
  schema: z.ZodType<Fields>;
  items(site: SiteData): readonly Item[];
  id(item: Item): string;
  /** The route parameter of the item's page. Defaults to its ID. Undefined where the item has no page. */
  slug?(site: SiteData, item: Item): string | undefined;
  /** What the item's own page shows. */
  page?(site: SiteData, item: Item): Page | Promise<Page>;
}

/** Only infers the types. */
export function collection<Item, Fields, Page = undefined>(definition: Collection<Item, Fields, Page>) {
  return definition;
}

export const NAV_SECTIONS = ['Overview', 'Trace', 'Plan', 'Health', 'Learn'] as const;

export interface NavEntry {
  section: (typeof NAV_SECTIONS)[number];
  label: string;
  href: string;
}

export interface Facet {
  /** Its name in the list's URL. */
  name: string;
  label: string;
  valuesOf(requirement: Requirement): string[];
}

export interface SearchEntry {
  /** "Gate", "Decision" and so on. */
  kind: string;
  id?: string;
  title: string;
  href: string;
  state?: GateState;
  /** Plain text or Markdown, for full-text search. */
  text?: string;
}

/** A card in the dashboard's first screen. */
export interface Answer {
  /** "What got worse?" */
  question: string;
  /** A few words: "3 regressions". */
  headline: string;
  tone?: Tone;
  href?: string;
  /** One short sentence. */
  detail?: string;
  /** Up to four of the items behind the headline. */
  items?: { text: string; href?: string; state?: GateState }[];
}

/** More of `src/client` and `src/styles` to load, by name. */
export interface Assets {
  scripts?: string[];
  styles?: string[];
}

/** The pages that take panels, with what each is about. */
export interface PanelSubjects {
  /** On every page, and search engines are then told to skip the site. The 404 page cannot link to others. */
  banner: { canLink: boolean };
  dashboard: undefined;
  requirement: Requirement;
}

/** A part of a shared page that a feature draws. */
export interface Panel<Subject> {
  /** A path from `src/lib/features`, such as `gates/components/RequirementPanel.astro`, or an absolute one. */
  component: string;
  /** Lowest first. A requirement's page has its own details at 20, its tests at 40 and its findings at 50. */
  order: number;
  /** The component's props, or undefined where it has nothing to show. */
  view(site: SiteData, subject: Subject): object | undefined;
}

export type Panels = { [Place in keyof PanelSubjects]?: Panel<PanelSubjects[Place]>[] };

export interface PanelView {
  component: string;
  order: number;
  props: object;
}

/** A component that a project's MDX documents can use without importing it. */
export interface Embed {
  /** As for a panel. */
  component: string;
  /** The component's props, from the attributes that the document gives it. */
  view(site: SiteData, attributes: object): object;
}

export interface SiteOptions extends AnalyzeOptions {
  /** A git ref to show changes against. */
  compare?: string;
  /** The folder of snapshots, in place of the configured one. */
  history?: string;
  /** Present while the site is served and not built. A page needs the token to ask for an action. */
  dev?: { token: string };
}

/** For what is not a state: a verdict, a severity, a decision's status. Each tone has an icon as well as a colour. */
export type Tone = 'good' | 'bad' | 'warning' | 'info' | 'neutral';

/** All that a link to a requirement, gate or decision shows. */
export interface Ref {
  id: string;
  title: string;
  href: string;
  state?: GateState;
  /** How a preview marks it, such as "Reworded". */
  change?: string;
}

/** What a badge shows. */
export interface Label {
  label: string;
  tone?: Tone;
}

/** A link to all of what a page shows in part. */
export interface More {
  label: string;
  href: string;
}

export function panelsOn<Place extends keyof PanelSubjects>(
  site: SiteData,
  place: Place,
  subject: PanelSubjects[Place],
): PanelView[] {
  const views: PanelView[] = [];
  for (const { component, order, view } of offered(site).panels[place]) {
    const props = view(site, subject);
    if (props) views.push({ component, order, props });
  }
  return views;
}

/** What the features offer for each item. It is gathered once, since most of them offer nothing. */
const offered = perSite(({ contributions }) => {
  const inOrder = <Place extends keyof PanelSubjects>(place: Place) =>
    contributions
      .flatMap(({ panels }): Panel<PanelSubjects[Place]>[] => panels?.[place] ?? [])
      .sort((a, b) => a.order - b.order);
  const panels: { [Place in keyof PanelSubjects]: Panel<PanelSubjects[Place]>[] } = {
    banner: inOrder('banner'),
    dashboard: inOrder('dashboard'),
    requirement: inOrder('requirement'),
  };
  return {
    panels,
    changes: contributions.flatMap(({ changesOf }) => changesOf ?? []),
    cautions: contributions.flatMap(({ cautions }) => cautions ?? []),
  };
});

export function cautionsOf(site: SiteData, requirement: Requirement): Label[] {
  return offered(site).cautions.flatMap((cautions) => cautions(site, requirement));
}

/** The scripts and style sheets that the features ask for, each once. */
export function featureAssets(
  site: SiteData,
  ask: (feature: Contribution) => Contribution['dashboardAssets'],
): Required<Assets> {
  const assets = site.contributions.map((feature) => ask(feature)?.(site) ?? {});
  return {
    scripts: [...new Set(assets.flatMap(({ scripts = [] }) => scripts))],
    styles: [...new Set(assets.flatMap(({ styles = [] }) => styles))],
  };
}

export type ItemKind = 'requirement' | 'gate' | 'exception' | 'document';

export function changesOf(site: SiteData, kind: ItemKind, id: string): string[] {
  return offered(site).changes.flatMap((changes) => changes(site, kind, id));
}

/** The mark that an item wears where there is room for one. */
export function changeOf(site: SiteData, kind: ItemKind, id: string): string | undefined {
  return changesOf(site, kind, id)[0];
}

export function rewritten(site: SiteData, file: string, markdown: string): string {
  return site.contributions.reduce(
    (source, feature) => feature.rewriteMarkdown?.(site, file, source) ?? source,
    markdown,
  );
}
