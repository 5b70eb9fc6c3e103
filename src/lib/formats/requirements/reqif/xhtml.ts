// Turns the XHTML of a ReqIF value into Markdown.
import { collapseSpace } from '../../../core/util/text.ts';
import { fenced, listItem, markdownTable, quoted, textAsMarkdown } from '../document.ts';
import { elementsOf, select, textIn, type XmlElement } from '../xml.ts';

const BLOCK = /^(div|p|h[1-6]|ul|ol|dl|dt|dd|table|pre|blockquote|hr|address|caption)$/;
const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', del: '~~', s: '~~', strike: '~~' }));

export function xhtmlAsMarkdown(element: XmlElement): string {
  return blocksOf(element).join('\n\n');
}

/** The words alone, for a title or an ID. */
export function xhtmlAsText(node: XmlElement | string): string {
  if (typeof node === 'string') return node.replace(/\s+/g, ' ');
  const text = node.children.map(xhtmlAsText).join('');
  return BLOCK.test(node.name) || /^(br|li|tr)$/.test(node.name)
    ? `${text}\n`
    : /^t[dh]$/.test(node.name)
      ? `${text} `
      : text;
}

function blocksOf({ children }: XmlElement): string[] {
  const groups: (XmlElement | XmlElement['children'])[] = [];
  for (const child of children) {
    const last = groups.at(-1);
    if (typeof child !== 'string' && BLOCK.test(child.name)) groups.push(child);
    else if (Array.isArray(last)) last.push(child);
    else groups.push([child]);
  }
  return groups.flatMap((group) => (Array.isArray(group) ? paragraphs(group) : block(group))).filter(Boolean);
}

/** Two line breaks in a row are how DOORS parts paragraphs. */
function paragraphs(nodes: XmlElement['children']): string[] {
  const lines = inline(nodes).split('\n').map(collapseSpace).join('\n');
  return lines.split(/\n{2,}/).map((text) => text.trim().replaceAll('\n', '\\\n'));
}

function block(element: XmlElement): string | string[] {
  const { name } = element;
  if (name === 'table') return [...select(element, 'caption').flatMap(blocksOf), table(element)];
  if (name === 'pre') return fenced(textIn(element).replace(/^\n/, '').trimEnd());
  if (name === 'blockquote') return quoted(xhtmlAsMarkdown(element));
  if (name !== 'ul' && name !== 'ol') return blocksOf(element);
  const items = elementsOf(element).map((item, index) =>
    listItem(name === 'ol' ? `${index + 1}. ` : '- ', [block(item)].flat().join('\n\n')),
  );
  return items.join('\n');
}

function table(element: XmlElement): string {
  const rows = [
    ...select(element, 'thead', 'tr'),
    ...select(element, 'tr'),
    ...select(element, 'tbody', 'tr'),
    ...select(element, 'tfoot', 'tr'),
  ];
  const cells = rows.map((row) =>
    elementsOf(row).flatMap(({ children, attributes }) => [
      collapseSpace(inline(children).trim().replace(/\n+/g, '<br>')),
      ...Array.from({ length: Math.min(Number(attributes.colspan) || 1, 20) - 1 }, () => ''),
    ]),
  );
  return cells.length > 0 ? markdownTable(cells) : '';
}

function inline(nodes: XmlElement['children']): string {
  return nodes
    .map((node) => (typeof node === 'string' ? spaced(node.replace(/\s+/g, ' '), textAsMarkdown) : span(node)))
    .join('');
}

function span({ name, attributes, children }: XmlElement): string {
  if (name === 'br') return '\n';
  if (name === 'object' || name === 'img')
    return textAsMarkdown(
      `[attachment: ${collapseSpace(attributes.name ?? attributes.data ?? attributes.alt ?? name)}]`,
    );
  const text = inline(children);
  const mark = /line-through/.test(attributes.style ?? '') ? '~~' : MARKS.get(name);
  if (mark) return spaced(text, (words) => `${mark}${words}${mark}`);
  if (name === 'sub' || name === 'sup') return spaced(text, (words) => `<${name}>${words}</${name}>`);
  if (name === 'a' && /^(https?|mailto):[^\s<>|\\]+$/.test(attributes.href ?? ''))
    return spaced(text, (words) => `[${words}](<${attributes.href}>)`);
  return BLOCK.test(name) || /^(li|t[rdh])$/.test(name) ? `${text}\n` : text;
}

/** Rewrites the words of each line, and keeps the white space around them outside any mark. */
function spaced(text: string, write: (words: string) => string): string {
  return text.replace(/\S(?:.*\S)?/g, (words) => write(words));
}
