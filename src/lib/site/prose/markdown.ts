import type { Element, ElementContent } from 'hast';
import { hastToHtml } from 'satteri';
import { localId } from '../../core/model/id.ts';
import { groupBy } from '../../core/util/collections.ts';
import { type Html, html } from '../html.ts';
import { perSite, rewritten, type SiteData } from '../site.ts';
import { documentOf } from '../urls.ts';
import { highlight } from './code.ts';
import { hasDiagrams, isDiagram, markDiagram } from './diagrams.ts';
import { enhance, type Heading, type Prose } from './enhance.ts';
import { linkedText } from './ids.ts';
import { scopeFootnotes, withDefinitions } from './references.ts';
import { element, elementsIn, isPlainSentence, sanitisedHtml } from './tree.ts';

/**
 * A piece of a user's Markdown, such as a statement, as safe HTML with its IDs linked. `file` is where it is written,
 * which relative links and folder-scoped IDs start from.
 */
export function renderMarkdown(site: SiteData, markdown: string, file: string): Html {
  if (isPlainSentence(markdown)) return html`<p>${linkedText(site, markdown, file)}</p>`;
  const whole = rewritten(site, file, withDefinitions(site, file, markdown));
  // The leading line keeps a piece that opens with `---` from being taken for front matter.
  const { root, codeBlocks } = enhance(site, sanitisedHtml(`\n${whole}`), file);
  scopeFootnotes(root, markdown);
  for (const block of codeBlocks) if (isDiagram(block) && hasDiagrams(site)) markDiagram(block);
  return { html: hastToHtml(root.children).trim() };
}

/** The same for a table cell or a label: a lone paragraph loses its `<p>`. */
export function renderInline(site: SiteData, markdown: string, file: string): Html {
  const { html } = renderMarkdown(site, markdown, file);
  const isOneParagraph = html.lastIndexOf('<p>') === 0 && html.endsWith('</p>');
  return { html: isOneParagraph ? html.slice('<p>'.length, -'</p>'.length) : html };
}

/** It lacks the H1 that its page shows as the title. */
export interface RenderedDocument extends Html {
  /** For the table of contents. */
  headings: Heading[];
}

export const requirementsByDocument = perSite((site) =>
  groupBy(site.analysis.requirements, ({ file }) => documentOf(site, file)),
);

/** A whole Markdown file as safe HTML, with heading anchors, highlighted code and diagrams. */
export function renderDocument(
  site: SiteData,
  { file, text, title }: { file: string; text: string; title?: string },
): Promise<RenderedDocument> {
  return finishDocument(site, sanitisedHtml(rewritten(site, file, text)), file, title);
}

/** The same from HTML that is already trusted: what an MDX file rendered. With no `title`, any opening H1 is the title. */
export async function finishDocument(
  site: SiteData,
  html: string,
  file: string,
  title = '',
): Promise<RenderedDocument> {
  const prose = enhance(site, html, file);
  removeTitle(prose, title);
  for (const { node, id } of prose.headings) addAnchor(node, id);
  for (const block of prose.codeBlocks) await (isDiagram(block) ? markDiagram : highlight)(block);
  anchorDeclarations(prose, requirementsByDocument(site).get(file) ?? []);
  return {
    html: hastToHtml(prose.root.children),
    headings: prose.headings
      .filter(({ depth, id }) => depth <= 3 && id)
      .map(({ depth, id, text }) => ({ depth, id, text })),
  };
}

/** The page shows the title already. The heading's anchor stays, and so do its images, such as a logo. */
function removeTitle(prose: Prose, title: string): void {
  const [heading] = prose.headings;
  if (heading?.depth !== 1 || !heading.text.includes(title)) return;
  prose.headings.shift();
  const inside = new Set(elementsIn(heading.node));
  prose.idLinks = prose.idLinks.filter(({ node }) => !inside.has(node));
  const images = heading.node.children.filter(holdsImage);
  Object.assign(heading.node, element(images.length > 0 ? 'p' : 'span', { id: heading.id }, ...images));
}

function holdsImage(node: ElementContent): boolean {
  return node.type === 'element' && (node.tagName === 'img' || node.children.some(holdsImage));
}

function addAnchor(heading: Element, id: string): void {
  if (id === '') return;
  heading.properties.id = id;
  heading.children.push(element('a', { className: ['anchor'], href: `#${id}`, ariaLabel: 'Link to this section' }));
}

/** Gives each requirement of the file the anchor that its page links back to. */
function anchorDeclarations({ root, idLinks, headings }: Prose, declared: { id: string }[]): void {
  const linksById = groupBy(idLinks, ({ id }) => id);
  const taken = new Set(headings.map(({ id }) => id));
  for (const { id } of declared) {
    if (taken.has(localId(id))) continue;
    const links = linksById.get(id) ?? [];
    const link = links.find(({ leads }) => leads) ?? links[0];
    if (link) link.node.properties.id = localId(id);
    else root.children.unshift(element('span', { id: localId(id) }));
  }
}
