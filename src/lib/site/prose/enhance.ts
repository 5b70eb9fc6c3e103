import GithubSlugger from 'github-slugger';
import type { Element, ElementContent } from 'hast';
import { htmlToHast } from 'satteri';
import { LIMITS } from '../../core/model/config.ts';
import { capitalise, collapseSpace } from '../../core/util/text.ts';
import { refSummary, requirementRef } from '../refs.ts';
import type { Ref, SiteData, Tone } from '../site.ts';
import { mentionsIn } from './ids.ts';
import { resolveImage, resolveLink, shownImageUrl } from './links.ts';
import { leadingMarker } from './markers.ts';
import { isFootnoteLink } from './references.ts';
import { markScheme, splitPicture } from './schemes.ts';
import { element, firstElement, hasClass, textIn } from './tree.ts';

export interface Heading {
  depth: number;
  id: string;
  text: string;
}

/** HTML with its links resolved and its IDs linked, and the parts that a whole document works on further. */
export interface Prose {
  root: Element;
  headings: (Heading & { node: Element })[];
  codeBlocks: Element[];
  /** `leads` when the ID opens a heading, list item or table cell, as it does where it is declared. */
  idLinks: { id: string; node: Element; leads: boolean }[];
}

export function enhance(site: SiteData, html: string, file: string): Prose {
  const tree = htmlToHast(html, { fragment: true });
  const nodes = tree.type === 'root' ? tree.children : [];
  const root = element('div', {}, ...nodes.filter((node) => node.type === 'element' || node.type === 'text'));
  const prose: Prose = { root, headings: [], codeBlocks: [], idLinks: [] };
  const slugger = new GithubSlugger();
  let isAtLead = false;

  function visitChildren(parent: Element, isInLink: boolean, depth: number): Element {
    const children: ElementContent[] = [];
    for (const child of parent.children) {
      if (child.type === 'text') {
        // Half of all text nodes are the line breaks between blocks.
        if (isInLink || child.value === '\n') children.push(child);
        else
          for (const part of linkIds(child.value, parent.tagName === 'p' && child === parent.children[0]))
            children.push(part);
      }
      // A `<source>` could load from another host. Those that name a theme are images by now.
      if (child.type !== 'element' || (child.tagName === 'source' && !isPlayer(parent))) continue;
      children.push(depth < LIMITS.nesting ? visit(child, isInLink, depth + 1) : element('span', {}, '…'));
    }
    parent.children = children;
    return parent;
  }

  function visit(node: Element, isInLink: boolean, depth: number): Element {
    const { tagName } = node;
    if (hasClass(node, 'embed')) return node;
    if (tagName === 'picture') splitPicture(node, (src) => shownImageUrl(site, src, file) !== undefined);
    if (tagName === 'img' || tagName === 'a') markScheme(node);
    if (tagName === 'img') return resolveImage(site, node, file, isInLink);
    if (tagName === 'input') return taskMark(node);
    if (tagName === 'pre') {
      node.properties.tabIndex = 0;
      prose.codeBlocks.push(node);
      return visitChildren(node, true, depth);
    }
    if (tagName === 'p') keepFieldLines(node);
    if (tagName === 'a' && !isFootnoteLink(node)) resolveLink(site, node, file);
    if (/^(h\d|li|td)$/.test(tagName)) isAtLead = true;
    visitChildren(node, isInLink || node.tagName === 'a' || tagName === 'summary', depth);
    if (/^h\d$/.test(tagName)) {
      const text = textIn(node);
      const id = String(node.properties.id ?? slugger.slug(text));
      prose.headings.push({ depth: Number(tagName[1]), id, text: collapseSpace(text), node });
    }
    if (tagName === 'table') return scrollable(node);
    return tagName === 'blockquote' ? asAlert(node) : node;
  }

  function linkTo(ref: Ref, written: string, leads: boolean): Element {
    const node = element(
      'a',
      { className: ['id'], href: ref.href, dataState: ref.state, title: refSummary(ref) },
      written,
    );
    prose.idLinks.push({ id: ref.id, node, leads });
    return node;
  }

  function linkIds(text: string, opensParagraph = false): ElementContent[] {
    const marker = opensParagraph ? leadingMarker(site, text, file) : undefined;
    const declared = marker && requirementRef(site, marker.id);
    if (declared)
      return [
        ...marker.anchors,
        linkTo(declared, declared.id, true),
        element('br', {}),
        ...linkIds(text.slice(marker.length)),
      ];
    const parts: ElementContent[] = [];
    let end = 0;
    for (const { index, written, ref } of mentionsIn(site, text, file)) {
      const node = linkTo(ref, written, isAtLead && text.slice(0, index).trim() === '');
      parts.push({ type: 'text', value: text.slice(end, index) }, node);
      end = index + written.length;
    }
    if (isAtLead && text.trim() !== '') isAtLead = false;
    parts.push({ type: 'text', value: text.slice(end) });
    return parts;
  }

  visitChildren(root, false, 0);
  return prose;
}

/** Only MDX can have one. */
function isPlayer({ tagName }: Element): boolean {
  return tagName === 'video' || tagName === 'audio';
}

const ALERT_TONES: Record<string, Tone> = {
  note: 'info',
  tip: 'info',
  important: 'info',
  warning: 'warning',
  caution: 'bad',
};

/** GitHub's `> [!NOTE]`. Any other quotation stays as it is. */
function asAlert(quote: Element): Element {
  const paragraph = firstElement(quote);
  const [lead] = paragraph?.children ?? [];
  if (lead?.type !== 'text') return quote;
  const [marker = '', word = ''] = /^\[!(note|tip|important|warning|caution)\]\s*/i.exec(lead.value) ?? [];
  const kind = word.toLowerCase();
  if (!marker) return quote;
  lead.value = lead.value.slice(marker.length);
  const title = element('p', { className: ['callout-title'] }, capitalise(kind));
  return element('div', { className: ['callout'], dataTone: ALERT_TONES[kind] }, title, ...quote.children);
}

/** A wide table scrolls by itself, and the keyboard can reach it to scroll it. */
function scrollable(table: Element): Element {
  // Markdown has no table without a header, so people leave it blank.
  const head = firstElement(table);
  if (head?.tagName === 'thead' && textIn(head).trim() === '') head.children = [];
  return element('div', { className: ['scroll'], tabIndex: 0 }, table);
}

/** A task list's box is a picture of the source, not a control. */
function taskMark({ properties }: Element): Element {
  const isDone = properties.checked === true || properties.checked === '';
  return element('span', { role: 'img', ariaLabel: isDone ? 'Done' : 'Not done' }, isDone ? '☑' : '☐');
}

/** `**Status**: …` lines are fields, which Markdown would run together into one line. */
function keepFieldLines(paragraph: Element): void {
  const { children } = paragraph;
  const isLabel = (index: number) => {
    const [node, after] = [children[index], children[index + 1]];
    if (node?.type !== 'element' || node.tagName !== 'strong') return false;
    return textIn(node).endsWith(':') || (after?.type === 'text' && after.value.startsWith(':'));
  };
  if (!isLabel(0)) return;
  paragraph.children = children.flatMap((node, index) => {
    const startsLine = node.type === 'text' && /[^\n]\n$/.test(node.value);
    return startsLine && isLabel(index + 1) ? [node, element('br', {})] : node;
  });
}
