// Writes a file of another format as the Markdown that the site shows for it.
import type { Declaration } from '../../core/model/requirement.ts';
import { collapseSpace } from '../../core/util/text.ts';

/** `depth` is 1 for a heading or requirement at the top, below the document's title. `prose` is Markdown. */
export type DocumentBlock =
  { heading: string; depth: number } | { prose: string } | { requirement: Declaration; depth: number };

export function writeDocument(title: string, blocks: readonly DocumentBlock[]): string {
  const written = blocks.flatMap((block) => {
    if ('prose' in block) return block.prose;
    return 'heading' in block ? heading(block.heading, block.depth) : requirement(block.requirement, block.depth);
  });
  return `${[heading(title, 0), ...written].filter((text) => text.trim() !== '').join('\n\n')}\n`;
}

/** Plain text as Markdown that shows just that text. */
export function textAsMarkdown(text: string): string {
  return text
    .replace(/[\\`*[\]<>|~#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu, '\\$&')
    .replace(/^[ \t]+/gm, '')
    .replace(/^[-+=]|(?<=^\d{1,9})[.)](?= |$)/gm, '\\$&');
}

export function fenced(code: string, language = ''): string {
  const fence = '`'.repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return code && `${fence}${language}\n${code}\n${fence}`;
}

/** The first row is the header. It is made as wide as any row, since Markdown drops the cells beyond it. */
export function markdownTable([head = [], ...body]: string[][]): string {
  const width = body.reduce((most, { length }) => Math.max(most, length), Math.max(1, head.length));
  const header = Array.from({ length: width }, (_, column) => head[column] ?? '');
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function listItem(marker: string, text: string): string {
  return marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
}

export function quoted(text: string): string {
  return text.replace(/^(?=.)/gm, '> ').replace(/\n(?=\n)/g, '\n>');
}

function heading(text: string, depth: number): string {
  return text.trim() && `${'#'.repeat(Math.min(depth + 1, 6))} ${textAsMarkdown(collapseSpace(text))}`;
}

function requirement({ id, fields }: Declaration, depth: number): string[] {
  const { title, statement = '', rationale, parents = [] } = fields;
  return [
    heading(title && title !== statement ? `${id}: ${title}` : id, depth),
    statement,
    rationale ? `**Rationale**\n\n${rationale}` : '',
    parents.length > 0 ? `**Parents:** ${textAsMarkdown(parents.join(', '))}` : '',
  ];
}
