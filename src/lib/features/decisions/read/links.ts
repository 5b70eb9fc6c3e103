import type { Root } from 'mdast';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { descendants, lineOf, parseMarkdown } from '../../../core/read/markdown.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { percentDecoded } from '../../../core/util/paths.ts';
import type { WrittenLink } from '../model.ts';

const CODE_LINK = /(?<![\\[])\[\[([^[\]\n|]{1,500}?)(?:\\?\|([^[\]\n]{0,500}))?\]\](?!\()/g;
const LITERAL = new Set(['code', 'inlineCode', 'html', 'yaml', 'toml', 'math', 'inlineMath', 'link', 'image']);

interface BracketedLink {
  text: string;
  label?: string;
  line: number;
  start: number;
  end: number;
}

export function readLinks(source: SourceText): { links: WrittenLink[]; problems: Problem[] } {
  const { tree, problems } = parseMarkdown(source);
  return { links: linksIn(source, tree), problems };
}

/** The `[[…]]` links, and the Markdown links that stay inside the repository. */
export function linksIn({ file, text }: SourceText, tree: Root): WrittenLink[] {
  const links: WrittenLink[] = bracketedLinks(text, tree).map(({ text: written, line }) => {
    const [path = '', ...fragment] = written.split('#').map((part) => part.trim());
    return { kind: 'code', text: written, path, fragment: fragment.join('#') || undefined, file, line };
  });
  for (const node of descendants(tree)) {
    if (node.type !== 'link' && node.type !== 'image' && node.type !== 'definition') continue;
    // A template's placeholder, such as `{url}`, is not meant to lead anywhere yet.
    if (/^([a-z][a-z\d+.-]*:|\/\/|#?$)|[{}<>]|^(\.{3}|…)$/i.test(node.url)) continue;
    const [address = '', anchor = ''] = node.url.split('#');
    const path = percentDecoded(address.replace(/\?.*/, ''));
    const fragment = percentDecoded(anchor) || undefined;
    links.push({ kind: 'markdown', text: node.url, path, fragment, file, line: lineOf(node) });
  }
  return links;
}

/** Read from the source and not from the tree's text, where the underscores of `__init__.py` would be emphasis. */
export function bracketedLinks(text: string, tree: Root): BracketedLink[] {
  if (!text.includes('[[')) return [];
  const literals = descendants(tree).flatMap(({ type, position }) => (LITERAL.has(type) && position) || []);
  const links: BracketedLink[] = [];
  let next = 0;
  let line = 1;
  let counted = 0;
  for (const { 0: whole, 1: written = '', 2: label, index: start } of text.matchAll(CODE_LINK)) {
    while (next < literals.length && (literals[next]?.end.offset ?? 0) <= start) next++;
    if ((literals[next]?.start.offset ?? text.length) <= start) continue;
    line += text.slice(counted, start).split('\n').length - 1;
    counted = start;
    links.push({ text: written.replaceAll('`', '').trim(), label, line, start, end: start + whole.length });
  }
  return links;
}
