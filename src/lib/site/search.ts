import GithubSlugger from 'github-slugger';
import type { Nodes } from 'mdast';
import * as z from 'zod';
import { localId } from '../core/model/id.ts';
import { writtenFields } from '../core/model/written-fields.ts';
import { endLineOf, lineOf, parseMarkdown, textOf } from '../core/read/markdown.ts';
import { collapseSpace } from '../core/util/text.ts';
import { type CatalogueEntry, catalogue } from './documents.ts';
import { navigation } from './layout.ts';
import { requirementsByDocument } from './prose/markdown.ts';
import { collection, perSite, type SearchEntry, type SiteData } from './site.ts';
import { fromTop, requirementUrl, ruleUrl } from './urls.ts';

export const collections = {
  search: collection({
    schema: z.object({ part: z.enum(['titles', 'texts']) }),
    items: () => [{ part: 'titles' }, { part: 'texts' }],
    id: ({ part }) => part,
    page: (site, { part }) => (part === 'titles' ? searchTitles(site) : searchTexts(site)),
  }),
};

const entries = perSite((site): SearchEntry[] => [
  ...navigation(site).map(({ label, href }) => ({ kind: 'Page', title: label, href })),
  ...site.analysis.requirements.map((requirement) => {
    const { id, title, state, statement } = requirement;
    const texts = [statement === title ? '' : statement, ...writtenFields(requirement).map(({ text }) => text)];
    return { kind: 'Requirement', id, title, state, href: requirementUrl(site, id), text: texts.join(' ') };
  }),
  ...site.contributions.flatMap((feature) => feature.searchEntries?.(site) ?? []),
  ...catalogue(site).flatMap((document) => sectionsOf(site, document)),
  ...[...site.analysis.registry.rules.values()].map(({ name, summary, explanation }) => ({
    kind: 'Rule',
    id: name,
    title: summary,
    href: ruleUrl(name),
    text: explanation,
  })),
]);

/** What a search needs at once. */
function searchTitles(site: SiteData): Omit<SearchEntry, 'text'>[] {
  return entries(site).map(({ kind, id, title, state, href }) => ({ kind, id, title, state, href: fromTop(href) }));
}

/** The text of each of those, which is loaded after them. */
function searchTexts(site: SiteData): string[] {
  return entries(site).map(({ text = '' }) => collapseSpace(text.replace(/[*`#|]+/g, ' ')));
}

/** The document, and each of its sections. A requirement has an entry of its own, so its lines are left out. */
function sectionsOf(site: SiteData, document: CatalogueEntry): SearchEntry[] {
  const declared = new Set<number>();
  const requirements = requirementsByDocument(site).get(document.file) ?? [];
  const { children } = parseMarkdown(document).tree;
  for (const { line, endLine } of document.convertedFrom ? sectionsLedBy(requirements, children) : requirements)
    for (let at = line; at <= endLine; at++) declared.add(at);
  const slugger = new GithubSlugger();
  let section = { kind: 'Document', title: document.title, href: document.url, text: '' };
  const sections = [section];
  const visit = (node: Nodes): void => {
    const isDeclared = declared.has(lineOf(node)) && declared.has(endLineOf(node));
    if (node.type === 'heading') {
      const [slug, title] = [slugger.slug(textOf(node)), collapseSpace(textOf(node))];
      if (isDeclared || title === document.title || slug === '') return;
      section = { kind: document.title, title, href: `${document.url}#${slug}`, text: '' };
      sections.push(section);
    } else if (node.type === 'paragraph' || node.type === 'tableCell' || node.type === 'code') {
      if (!isDeclared) section.text += ` ${textOf(node)}`;
    } else if ('children' in node) node.children.forEach(visit);
  };
  children.forEach(visit);
  return sections;
}

/** In a converted document, each requirement runs from a heading that starts with its ID to the next heading. */
function sectionsLedBy(requirements: { id: string }[], blocks: Nodes[]): { line: number; endLine: number }[] {
  const ids = new Set(requirements.map(({ id }) => localId(id)));
  let isInside = false;
  return blocks.flatMap((node) => {
    if (node.type === 'heading') isInside = ids.has(textOf(node).split(/:? /)[0] ?? '');
    return isInside ? { line: lineOf(node), endLine: endLineOf(node) } : [];
  });
}
