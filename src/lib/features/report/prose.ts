import type { Element, Nodes } from 'hast';
import { htmlToHast, markdownToHtml } from 'satteri';
import xss from 'xss';
import type { Analysis } from '../../core/model/analysis.ts';
import { HTML_TAGS } from '../../core/util/html-tags.ts';
import { attribute, type Content, html } from '../../site/html.ts';
import { withDefinitions } from '../../site/prose/references.ts';
import { isPlainSentence, textIn } from '../../site/prose/tree.ts';

/** The tags that carry meaning on paper. Any other gives way to its content, so `<details>` hides nothing. */
const KEPT = new Set(
  'b blockquote caption code dd del dl dt em i ins li ol p pre s strike strong sub sup table tbody td tfoot th thead tr u ul'.split(
    ' ',
  ),
);
const AS_PARAGRAPH = /^(h\d|div|section|summary|figcaption)$/;

/**
 * A user's Markdown as HTML that loads nothing and links nowhere. It is rebuilt from its tree, so a tag that is left
 * open cannot reach the rest of the report. `file` is where it is written.
 */
export function prose(analysis: Analysis, markdown: string, file: string): Content {
  if (isPlainSentence(markdown)) return html`<p>${markdown}</p>`;
  // The leading line keeps a piece that opens with `---` from being taken for front matter.
  const rendered = markdownToHtml(`\n${withDefinitions({ analysis }, file, markdown)}`).html;
  // Unlike the site's filter, this keeps `<script>` as text, since a report must give the whole wording.
  const filtered = markdown.includes('<')
    ? xss(rendered, { allowList: HTML_TAGS, safeAttrValue: (_tag, _name, value) => value.replaceAll('"', '&quot;') })
    : rendered;
  return rebuild(htmlToHast(filtered, { fragment: true }) as Nodes);
}

function rebuild(node: Nodes): Content {
  if (node.type === 'text') return node.value;
  const content = 'children' in node ? node.children.map(rebuild) : undefined;
  return node.type === 'element' ? rebuildElement(node, content) : content;
}

function rebuildElement(node: Element, content: Content): Content {
  const { tagName, properties } = node;
  const written = (name: string) => properties[name]?.toString();
  if (tagName === 'br' || tagName === 'hr') return html`<br>`;
  if (tagName === 'input') return properties.checked ? '[x]' : '[ ]';
  if (tagName === 'img') return `[Image: ${written('alt') || written('src') || 'not named'}]`;
  if (tagName === 'a') {
    const href = written('href') ?? '';
    return [content, /^https?:/i.test(href) && href !== textIn(node) && ` (${href})`];
  }
  if (AS_PARAGRAPH.test(tagName)) return html`<div>${content}</div>`;
  if (!KEPT.has(tagName)) return content;
  const attributes = ['start', 'colSpan', 'rowSpan'].map((name) => attribute(name.toLowerCase(), written(name)));
  return html`<${tagName}${attributes}>${content}</${tagName}>`;
}
