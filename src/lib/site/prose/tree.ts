import type { Element, ElementContent, Nodes, Properties } from 'hast';
import { markdownToHtml } from 'satteri';
import type { IFilterXSSOptions } from 'xss';
import xss from 'xss';
import { HTML_TAGS } from '../../core/util/html-tags.ts';
import { html } from '../html.ts';

export function element(tagName: string, properties: Properties, ...children: (ElementContent | string)[]): Element {
  return {
    type: 'element',
    tagName,
    properties,
    children: children.map((child) => (typeof child === 'string' ? { type: 'text', value: child } : child)),
  };
}

export function textIn(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textIn).join('') : '';
}

export function firstElement(node: Element): Element | undefined {
  return node.children.find((child) => child.type === 'element');
}

/** Every element below the node, in document order. */
export function* elementsIn(node: Nodes): Generator<Element> {
  for (const child of 'children' in node ? node.children : []) {
    if (child.type !== 'element') continue;
    yield child;
    yield* elementsIn(child);
  }
}

export function hasClass({ properties: { className } }: Element, name: string): boolean {
  return Array.isArray(className) && className.includes(name);
}

const FILTER: IFilterXSSOptions = {
  allowList: HTML_TAGS,
  stripIgnoreTagBody: ['script', 'style'],
  safeAttrValue(_tag, name, value) {
    if (name === 'style') return /^text-align: \w+$/.test(value) ? value : '';
    if (name === 'class') return /^language-[\w+#.-]+$/.test(value) ? value : '';
    // The library refuses a relative URL such as `guide.md`, so URLs are judged once parsed, in `links.ts`.
    return value.replace(/[<>"]/g, (character) => html`${character}`.html);
  },
};

/** Markdown as HTML with no script, style, frame or form. Its URLs are still to be checked. */
export function sanitisedHtml(markdown: string): string {
  const rendered = markdownToHtml(markdown).html;
  return markdown.includes('<') ? xss(rendered, FILTER) : rendered;
}

/** Most statements hold no markup, and parsing them all would be a good part of a large build. */
export function isPlainSentence(text: string): boolean {
  return /^[A-Za-z][A-Za-z0-9 .,;:%()'"/?!-]*$/.test(text) && !/www\.|:\/\/| $/i.test(text);
}
