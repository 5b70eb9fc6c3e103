import * as z from 'zod';
import type { Workspace } from '../../core/analyze.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import {
  collection,
  type Label,
  type NavEntry,
  type Panels,
  type SiteData,
  type SiteOptions,
} from '../../site/site.ts';
import { siteUrl } from '../../site/urls.ts';
import { linkEntrySchema, linksFile } from './model.ts';
import { describeLinks, faultyLinks } from './status.ts';

declare module '../../site/site.ts' {
  interface SiteData {
    /** Present only under `dev`, where links can be recorded. */
    review?: { workspace: Workspace; token: string; file: string };
  }
}

export async function load(workspace: Workspace, analysis: Analysis, { dev }: SiteOptions): Promise<Partial<SiteData>> {
  const file = linksFile(analysis.config);
  return dev && file && analysis.requirements.length > 0 ? { review: { workspace, token: dev.token, file } } : {};
}

export const collections = {
  /** A built site has no entry, and so no such page. */
  reviews: collection({
    schema: z.object({ token: z.string(), file: z.string() }),
    items: ({ review }) => (review ? [review] : []),
    id: () => 'review',
  }),
};

export const panels: Panels = {
  requirement: [
    {
      component: 'links/components/AgentPanel.astro',
      order: 10,
      view: ({ analysis }, { id }) => (analysis.links.restingOnAgents.has(id) ? {} : undefined),
    },
  ],
};

export function navigation({ review }: SiteData): NavEntry[] {
  return review ? [{ section: 'Trace', label: 'Review links', href: siteUrl('review.html') }] : [];
}

/** A browser draws one card at a time, and gets the rest when it asks again. */
const MOST_CARDS = 1500;
const entries = z.array(linkEntrySchema).optional();

export const actions = {
  async 'list-cards'({ review, analysis }: SiteData, input: unknown) {
    if (!review) return undefined;
    const { area } = z.object({ area: z.string() }).parse(input);
    const [{ openEditor, personAt }, { reviewCards }] = await Promise.all([
      import('./editor.ts'),
      import('./review.ts'),
    ]);
    const { workspace } = review;
    const cards = await reviewCards(workspace, await openEditor(workspace, analysis), area.trim() || undefined);
    return { cards: cards.slice(0, MOST_CARDS), by: await personAt(workspace) };
  },
  async 'write-links'({ review }: SiteData, input: unknown) {
    if (!review) return undefined;
    const change = z.strictObject({ remove: entries, put: entries }).parse(input);
    await (await import('./store.ts')).writeLinks(review.workspace, change);
    return {};
  },
};

export function coverageNotes({ analysis }: SiteData): [string, string][] {
  const text = describeLinks(analysis);
  return text ? [['Links', text]] : [];
}

export function cautions({ analysis: { links } }: SiteData, { id }: Requirement): Label[] {
  const [faulty] = faultyLinks(links).get(id) ?? [];
  const labels: Label[] = [];
  if (faulty) labels.push({ label: faulty.status === 'doubted' ? 'Link in doubt' : 'Broken link', tone: 'warning' });
  if (links.restingOnAgents.has(id)) labels.push({ label: "Agent's link", tone: 'info' });
  return labels;
}
