import GithubSlugger from 'github-slugger';
import type { List, ListItem, Nodes, Root, RootContent } from 'mdast';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { descendants, lineOf, parseMarkdown, sourceOf, textOf } from '../../../core/read/markdown.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { collapseSpace, nearest } from '../../../core/util/text.ts';
import type { GateItem, GateSpec } from '../model.ts';

const HEADING = 'Hard gates';

/** Reads a document's anchors, the gates that it declares and its tracked metrics. */
export function readGateSpec(source: SourceText): { spec: GateSpec; problems: Problem[] } {
  const { file, text } = source;
  const { tree, problems } = parseMarkdown(source);
  const parts = outlineOf(tree);
  const metricsHead = parts.find((part) => nameOf(part) === 'tracked metrics');
  const metrics = new Set(metricsHead ? sectionAt(parts, metricsHead) : []);
  const heads = gateHeadings(parts);
  const inside = new Set(heads.flatMap((head) => sectionAt(parts, head)).filter((part) => !metrics.has(part)));
  const lists = [...inside].flatMap(listsOf);
  const items = readItems(
    lists.filter(({ ordered }) => ordered),
    source,
  );

  const note = (rule: string, detail: string, line: number, message: string, hint: string, severity?: 'info') =>
    problems.push({ rule, severity, subject: file, detail, message, hint, file, line });
  for (const part of parts) {
    const written = `${'#'.repeat(part.depth)} ${part.title}`;
    if (heads.includes(part) && (part.depth !== 2 || !part.title.includes(HEADING))) {
      const message = `"${written}" was read as "## ${HEADING}".`;
      note('gate-heading', part.title, part.line, message, 'Spell it that way, as every spec does.', 'info');
    } else if (!inside.has(part) && !metrics.has(part) && seemsToDeclare(part)) {
      const message = `"${written}" seems to declare gates, but only items under "## ${HEADING}" are read.`;
      note('gate-heading', part.title, part.line, message, `If they are gates, rename the heading "## ${HEADING}".`);
    }
  }
  const bullets = lists.filter((list) => !list.ordered && (items.length === 0 || countWithTokens(list) > 0));
  for (const [index, list] of bullets.entries()) {
    const message = `${file} lists gates as bullets, and only numbered items declare gates.`;
    note('gate-bullets', String(index + 1), lineOf(list), message, 'Number them, and end each with **M<n>.**');
  }

  for (const block of [...inside].flatMap((part) => part.blocks)) {
    const number = block.type === 'paragraph' ? /^\d+(?=[.)]\D)/.exec(textOf(block))?.[0] : undefined;
    const message = `Markdown reads gate ${number} as a paragraph, and only numbered items declare gates.`;
    if (number)
      note('gate-bullets', `gate ${number}`, lineOf(block), message, 'Put an ordinary space after its number.');
  }

  const blocks = [...metrics].flatMap((part) => part.blocks);
  const spec: GateSpec = {
    file,
    title: parts.find(({ depth }) => depth === 1)?.title,
    anchors: parts.flatMap(({ anchors }) => anchors),
    section: heads[0] && { line: heads[0].line, anchors: [...inside].flatMap(({ anchors }) => anchors), items },
    metrics: metricsHead && blocks[0] && { line: metricsHead.line, markdown: sourceOf(text, blocks[0], blocks.at(-1)) },
  };
  return { spec, problems };
}

/** For a project that keeps its gates in the registry alone, where a spec is only cited. */
export function readSpecAnchors(source: SourceText): ReturnType<typeof readGateSpec> {
  const { spec } = readGateSpec(source);
  return { spec: { ...spec, section: undefined }, problems: [] };
}

/** A heading, and the blocks between it and the next heading of any level. */
interface Part {
  depth: number;
  line: number;
  title: string;
  anchors: string[];
  blocks: RootContent[];
}

const CUSTOM_ANCHOR = /\{:? ?#([^\s}]+) ?\}$/;

/** A document's parts. The first holds what comes before any heading. */
export function outlineOf(tree: Root): Part[] {
  const slugger = new GithubSlugger();
  let part: Part = { depth: 0, line: 1, title: '', anchors: [], blocks: [] };
  const parts = [part];
  for (const block of tree.children) {
    if (block.type === 'heading') {
      const written = collapseSpace(textOf(block));
      const title = written.replace(CUSTOM_ANCHOR, '').trim();
      const anchors = [slugger.slug(title), ...(CUSTOM_ANCHOR.exec(written)?.slice(1) ?? [])];
      part = { depth: block.depth, line: lineOf(block), title, anchors, blocks: [] };
      parts.push(part);
    } else part.blocks.push(block);
    for (const node of descendants(block)) {
      if (node.type !== 'html') continue;
      for (const [, anchor = ''] of node.value.matchAll(/\s(?:id|name)=["']([^"']+)/g)) part.anchors.push(anchor);
    }
  }
  return parts;
}

/** A part with the parts beneath it. */
function sectionAt(parts: Part[], head: Part): Part[] {
  const start = parts.indexOf(head);
  const end = parts.findIndex((part, index) => index > start && part.depth <= head.depth);
  return parts.slice(start, end < 0 ? undefined : end);
}

/** Without a section number before it or a colon after it. */
function nameOf({ title }: Part): string {
  return title.toLowerCase().replace(/^[\d.)]+ |[:.]$/g, '');
}

function listsOf({ blocks }: Part): List[] {
  return blocks.filter((block) => block.type === 'list');
}

/** A "Hard gates" heading below or above level 2 may only explain gates, so it counts only if an item has a token. */
function gateHeadings(parts: Part[]): Part[] {
  const named = parts.filter((part) => nameOf(part) === HEADING.toLowerCase());
  return named.filter((part) => part.depth === 2 || listsOf(part).some((list) => countWithTokens(list) > 0));
}

function seemsToDeclare(part: Part): boolean {
  const name = nameOf(part);
  const isNear = /^hard.?gates?( ?\(|$)/.test(name) || nearest(name, [HEADING], 2) !== undefined;
  // Build steps carry tokens too, so other headings must speak of checking.
  const isAboutChecks = /\b(gates?|evaluation|invariants?|acceptance|checks?|guarantees?)\b/.test(name);
  const isAboutSteps = /\b(build|steps?|sequence)\b/.test(name);
  return listsOf(part).some(
    (list) =>
      (isNear && part.depth > 1) ||
      (isAboutChecks && !isAboutSteps && countWithTokens(list) * 2 >= list.children.length),
  );
}

/** The top-level numbered items of a section, which prose or subheadings may split into several lists. */
function readItems(lists: List[], { file, text }: { file: string; text: string }): GateItem[] {
  const nodes = lists.flatMap(({ children }) => children);
  const typed = nodes.map(({ position }) => {
    const offset = position?.start.offset ?? 0;
    return Number.parseInt(text.slice(offset, offset + 16), 10);
  });
  // A gap left by a removed gate keeps the map's numbers right; `1.` on every item means "count them for me".
  const isCounted = typed.every((number, index) => number > (typed[index - 1] ?? -1));
  return nodes.map((node, index) => ({
    file,
    line: lineOf(node),
    number: (isCounted ? typed[index] : undefined) ?? index + 1,
    title: leadOf(node),
    text: collapseSpace(textWithoutTokens(node)),
    tokens: tokensOf(node),
  }));
}

function countWithTokens({ children }: List): number {
  return children.filter((item) => tokensOf(item).length > 0).length;
}

/** Without its full stop, `**M2**` is a token only at the end: elsewhere it is emphasis. */
function tokensOf(item: ListItem): GateItem['tokens'] {
  const tokens = descendants(item).flatMap((node) => {
    const [, digits, stop] = matchToken(node) ?? [];
    return digits ? [{ milestone: Number(digits), line: lineOf(node), stop, written: textOf(node) }] : [];
  });
  const words = textOf(item).replace(/[.\s]$/, '');
  return tokens
    .filter(({ stop, written }, index) => stop || (index === tokens.length - 1 && words.endsWith(written)))
    .map(({ milestone, line }) => ({ milestone, line }));
}

function matchToken(node: Nodes): RegExpExecArray | null {
  return node.type === 'strong' ? /^M ?(\d{1,6})(\.?)$/i.exec(textOf(node).trim()) : null;
}

function textWithoutTokens(node: Nodes): string {
  if (matchToken(node)) return '';
  const isBlock = node.type === 'listItem' || node.type === 'list';
  return isBlock || node.type === 'paragraph'
    ? node.children.map(textWithoutTokens).join(isBlock ? ' ' : '')
    : textOf(node);
}

function leadOf({ children: [paragraph] }: ListItem): string | undefined {
  const lead = paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined;
  return lead?.type === 'strong' && !matchToken(lead) ? collapseSpace(textOf(lead)).replace(/[.:]$/, '') : undefined;
}
