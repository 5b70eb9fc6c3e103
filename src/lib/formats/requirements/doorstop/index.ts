import type { FileFormat } from '../../../core/format.ts';
import { isMarkdownFile, type SourceText } from '../../../core/read/reader.ts';

const ATTRIBUTE = /^(active|derived|level|links|normative|ref|reviewed|text)(?=:)/gm;

export const doorstop: FileFormat = {
  name: 'doorstop',
  label: 'Doorstop',
  extensions: ['yml', 'yaml', 'md'],
  searchGlobs: [],
  detect: (source) => /(^|\/)\.doorstop\.yml$/.test(source.file) || looksLikeItem(source),
  // What an item means depends on its document, so `load` does the reading.
  read: async () => ({ declarations: [], problems: [] }),
  load: async (...input) => (await import('./load.ts')).loadDoorstop(...input),
  find: async (...input) => (await import('./documents.ts')).findDocuments(...input),
};

/** For an item that is listed by itself. Its ID is its file's name, where a ledger's entry has an `id`. */
function looksLikeItem({ file, text }: SourceText): boolean {
  const attributes = isMarkdownFile(file) ? (/^---[ \t]*\n.*?\n---/s.exec(text)?.[0] ?? '') : text;
  // In Markdown the text is no attribute, and front matter has many other uses.
  const fewest = /^id:/m.test(attributes) ? 5 : isMarkdownFile(file) ? 3 : 2;
  return new Set(attributes.match(ATTRIBUTE)).size >= fewest;
}
