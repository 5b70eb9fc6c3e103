import { hash } from 'node:crypto';
import { collapseSpace } from '../util/text.ts';
import type { LinkedRequirement, Requirement } from './requirement.ts';
import { asMarkdown, fieldsByKey, wordingFields } from './written-fields.ts';

export type Worded = Pick<Requirement, 'statement' | 'markdown' | 'ledger'> & { title?: string };

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\u3000-\\u303f\\uff00-\\uffef]';
const SPACE_IN_UNSPACED_SCRIPT = new RegExp(`(?<=${UNSPACED}) | (?=${UNSPACED})`, 'gu');

/** What a requirement says, its title and then its statement, on one line and free of layout. */
export function wordingOf({ title, statement, markdown, ledger }: Worded, simplify = plainWording): string {
  // A title that was cut from the statement says nothing more, and where it is cut depends on the layout.
  const written = markdown || ledger ? (ledger?.fields.title ?? markdown?.fields.title) : title;
  // A ledger's statement hides the document's, which is still the one that people read and edit.
  const parts = new Set([written ?? '', statement, markdown?.fields.statement ?? statement]);
  return [...new Set([...parts].map((part) => simplify(part)))].filter(Boolean).join(' — ');
}

/** Baselines and snapshots store this, so the same wording must give the same digits in every release. */
export function fingerprintOf(requirement: Worded): string {
  return digest(wordingOf(requirement));
}

/** The same for the rest of the wording, such as a threshold or a note, in any order. Empty if there is none. */
export function fieldsFingerprintOf(requirement: LinkedRequirement): string {
  const lines = fieldsWordingOf(requirement);
  return lines.length > 0 ? digest(lines.join('\n')) : '';
}

/** The rest of the wording as sorted lines, such as `threshold: 8 s`. */
export function fieldsWordingOf(requirement: LinkedRequirement): string[] {
  const fields = [...fieldsByKey(wordingFields(requirement))];
  return fields.map(([key, { text }]) => `${key}: ${plainWording(asMarkdown(text))}`).sort();
}

export function digest(text: string): string {
  return hash('sha256', text, 'hex').slice(0, 12);
}

/**
 * Markdown less what a formatter or a move can change: line breaks, bullets, emphasis, escapes, table rules and link
 * targets. Letter case stays, since MUST is not must.
 */
export function plainWording(markdown: string): string {
  const line = collapseSpace(
    markdown
      .normalize('NFC')
      .split(/\n\s*\n/)
      .map(withoutBlockMarks)
      .join(' '),
  );
  const words = line.split(/`+/).map((part, index) => (index % 2 === 1 ? part : withoutInlineMarks(part)));
  return collapseSpace(words.join('')).replace(SPACE_IN_UNSPACED_SCRIPT, '');
}

/** Only a block that opens with a mark has marks: in prose, a wrapped `> 5` or `- 1` is part of the sentence. */
function withoutBlockMarks(block: string): string {
  const text = (/^\s*>/.test(block) ? block.replace(/^[ \t>]+/gm, '') : block).replace(/\\$/gm, '').trimStart();
  if (text.startsWith('|')) return text.replace(/^[ \t|:-]+$/gm, '').replaceAll('|', ' | ');
  return /^([-*+]|\d+[.)])\s/.test(text) ? text.replace(/^[ \t]*([-*+]|\d+[.)])[ \t]/gm, '- ') : text;
}

function withoutInlineMarks(text: string): string {
  return text
    .replace(/\]\([^()]*\)/g, ']')
    .replace(/<br ?\/?>/gi, ' ')
    .replace(/\\(?=[^\p{L}\d\s])/gu, '')
    .replace(/[*_]+/g, (marks, at: number, whole: string) =>
      isEmphasis(whole[at - 1], whole[at + marks.length]) ? '' : marks,
    );
}

/** Not in `snake_case`, `2*3` or `a * b`. */
function isEmphasis(before = '', after = ''): boolean {
  return !/^([\p{L}\d]{2}| {2})$/u.test(before + after);
}

/** Whether the text has the verb of a requirement, which a remark on one seldom has. */
export function statesObligation(text: string): boolean {
  return /\b(must|shall|should)\b/i.test(text);
}
