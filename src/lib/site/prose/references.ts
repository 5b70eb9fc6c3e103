import { createHash } from 'node:crypto';
import type { Element } from 'hast';
import type { Analysis } from '../../core/model/analysis.ts';
import { descendants, parseMarkdown, sourceOf } from '../../core/read/markdown.ts';
import { memoise } from '../../core/util/collections.ts';
import { collapseSpace } from '../../core/util/text.ts';
import type { SiteData } from '../site.ts';
import { elementsIn } from './tree.ts';

// A statement is cut from its file, but its reference links and footnotes may be defined anywhere in that file.

/** For each document, a function that gives its definitions. Few documents are asked, so few are parsed. */
const definitionsByFile = memoise((analysis: Analysis) => {
  const lazily = (document: { file: string; text: string }) => {
    let definitions: Map<string, string> | undefined;
    return () => (definitions ??= definitionsIn(document));
  };
  return new Map(analysis.documents.map((document) => [document.file, lazily(document)]));
});

/** The Markdown of each definition, by its label. A footnote's label starts with `^`. */
function definitionsIn(document: { file: string; text: string }): Map<string, string> {
  const definitions = new Map<string, string>();
  if (!document.text.includes(']:')) return definitions;
  for (const node of descendants(parseMarkdown(document).tree)) {
    if (node.type !== 'definition' && node.type !== 'footnoteDefinition') continue;
    const label = normalLabel(`${node.type === 'definition' ? '' : '^'}${node.label}`);
    if (!definitions.has(label)) definitions.set(label, sourceOf(document.text, node));
  }
  return definitions;
}

function normalLabel(label: string): string {
  return collapseSpace(label).toLowerCase();
}

function labelsIn(markdown: string): string[] {
  return [...markdown.matchAll(/\[([^[\]]+)\]/g)].map(([, label = '']) => normalLabel(label));
}

/** A piece of a file, preceded by the definitions that it uses. */
export function withDefinitions({ analysis }: Pick<SiteData, 'analysis'>, file: string, markdown: string): string {
  const labels = new Set(labelsIn(markdown));
  const used: string[] = [];
  // The set grows during the loop, since a footnote can use further labels.
  for (const label of labels) {
    const definition = definitionsByFile(analysis).get(file)?.().get(label);
    if (!definition) continue;
    used.push(definition);
    for (const inner of labelsIn(definition)) labels.add(inner);
  }
  return [...used, markdown].join('\n\n');
}

const FOOTNOTE_ANCHOR = /^#?user-content-fn/;

/** A link to a footnote, or back from it. It stays on the page that shows it. */
export function isFootnoteLink({ properties: { href } }: Element): boolean {
  return typeof href === 'string' && href.startsWith('#') && FOOTNOTE_ANCHOR.test(href);
}

/** One page shows several pieces, so each gets footnote anchors of its own, and no "Footnotes" heading. */
export function scopeFootnotes(root: Element, markdown: string): void {
  if (!markdown.includes('[^')) return;
  const suffix = createHash('sha256').update(markdown).digest('hex').slice(0, 6);
  for (const node of elementsIn(root)) {
    const { properties } = node;
    for (const name of ['id', 'href'])
      if (FOOTNOTE_ANCHOR.test(String(properties[name]))) properties[name] = `${properties[name]}-${suffix}`;
    delete properties.ariaDescribedBy;
    const rest = node.children.filter((child) => child.type !== 'element' || child.properties.id !== 'footnote-label');
    if (rest.length < node.children.length)
      Object.assign(node, { properties: { className: ['footnotes'] }, children: rest });
  }
}
