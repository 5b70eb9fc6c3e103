// Which leads declare a requirement. A list of references is written much as a list of requirements is, so a lead
// declares by itself only in the plainest forms. In the others it is a candidate, which linking confirms.

import type { SpecOptions } from '../../../core/format.ts';
import { inFamilies, isId, meansRequirement, stemOf } from '../../../core/model/id.ts';
import { statesObligation } from '../../../core/model/wording.ts';
import { idAfterTitle, isSentence, type Lead, leadOf, withoutDot } from '../../../core/read/leads.ts';

/** A lead that declares a requirement, or is a candidate to. */
export interface Entry extends Lead {
  isCandidate: boolean;
  /** The ID follows the title. */
  isTrailing?: true;
}

type Settings = Partial<Pick<SpecOptions, 'families' | 'declarations'>>;

/** `Requirement 1.1.1` or `Conditional Requirement 1.2`. A bare `Requirement 3` is Kiro's. */
const NUMBERED =
  /^(?:\p{L}{1,20} requirement (\d{1,4}(?:\.\d{1,4}){1,11})|requirement (\d{1,4}(?:\.\d{1,4}){2,11}))\.?(?:$|\s*[:–—-]\s*|\s+)(.*)$/iu;
/** Standards and algorithms, whose names have the shape of an ID. */
const STANDARD = /^(AES|CVE|CWE|ECMA|IEC|IEEE|ISO|PEP|RFC|RSA|SHA|TLS|UTF)[-_.]?\d/;
const PLAIN_OPENING = /^(~~)?(\*\*|__)?(~~)?`?$/;

/** For a heading's plain text. All that follows the ID is its title. */
export function headingEntry(text: string, { declarations }: Settings): Entry | undefined {
  const lead = leadOf(text, declarations?.patterns);
  if (!lead) return undefined;
  const title = lead.remark ? text.slice(text.indexOf(lead.remark) - 1) : lead.rest;
  const separator = lead.remark ? undefined : (lead.separator ?? (title ? undefined : ''));
  const isCandidate = !lead.custom && !isPlainlyId(lead, separator);
  if (isCandidate && separator === undefined && (continuesSentence(title) || mayBeName(lead.id))) return undefined;
  return { isCandidate, ...lead, title: withoutDot(title), separator, remark: undefined, rest: '' };
}

export function numberedEntry(text: string): Entry | undefined {
  const [, qualified, deep, title = ''] = NUMBERED.exec(text) ?? [];
  const id = qualified ?? deep;
  return id === undefined ? undefined : { ...bareEntry(id, title), isCandidate: false };
}

/** For a heading or a bold title, as plain text. */
export function trailingEntry(text: string): Entry | undefined {
  const found = idAfterTitle(text);
  if (!found || !isId(found.id) || mayBeName(found.id) || isId(found.title)) return undefined;
  return { ...bareEntry(found.id, found.title), isTrailing: true };
}

/** A candidate whose ID does not lead the block. */
export function bareEntry(id: string, title: string): Entry {
  return {
    id,
    title,
    named: false,
    opening: '',
    bold: false,
    struck: false,
    separator: ':',
    rest: '',
    isCandidate: true,
  };
}

/** For the Markdown of a list item or paragraph. */
export function textEntry(markdown: string, { declarations }: Settings = {}): Entry | undefined {
  const lead = leadOf(markdown, declarations?.patterns);
  if (!lead) return titledEntry(markdown);
  if (lead.custom || declaresAlone(lead)) return { isCandidate: false, ...lead };
  return mayDeclare(lead) ? { isCandidate: true, ...lead } : undefined;
}

/** `**Backups (REQ-011):** text` or `**Backups** (REQ-011): text`. */
function titledEntry(markdown: string): Entry | undefined {
  const [lead, inside, outside = ''] =
    /^\*\*([^*\n]{1,300}?)(?::\*\*|\*\*( ?[([][^\s*]{3,200}[)\]])? ?[:–—])\s*/.exec(markdown) ?? [];
  const entry = lead === undefined ? undefined : trailingEntry(inside + outside);
  return entry && { ...entry, opening: '**', rest: markdown.slice(lead?.length) };
}

/** `**ID** text` and `ID: text`; and `[ID] text` or `ID — text` where the prefix means a requirement. */
function declaresAlone(lead: Lead): boolean {
  const { id, opening, separator, bold } = lead;
  if (lead.link !== undefined || lead.remark) return false;
  if (PLAIN_OPENING.test(opening) && (bold || /[:：]/.test(separator ?? ''))) return isPlainlyId(lead, separator);
  // `R1.` numbers a list as `1.` does.
  if (opening === '' && separator === '.' && /^R\d+$/.test(id)) return /\p{L}/u.test(lead.rest);
  const isSetOff = /^[*_]{0,2}\[$/.test(opening) || (/^[*_]?$/.test(opening) && /[^.]/.test(separator ?? ''));
  return isSetOff && !lead.named && /^[A-Z]/.test(id) && meansRequirement(id) && lead.rest !== '';
}

/**
 * `Step-1`, `utf-8`, `Q1` and `EC2` have an ID's shape. In lower case it takes a colon and a padded number to be one.
 * With nothing before the number it takes a separator, and a padded number or a prefix that means a requirement.
 */
function isPlainlyId({ id, named }: Lead, separator: string | undefined): boolean {
  if (named || STANDARD.test(id)) return false;
  if (/^[^\d]*[a-z]/.test(id)) return /^[A-Z]{2,}-.*\.\d/.test(id) || (separator === ':' && /[-_]0\d/.test(id));
  if (/[-_.]\d/.test(id.replace(/^([A-Z]+)\d+(\.\d+)+$/, '$1'))) return true;
  return Boolean(separator) && /^([A-Z]*R|REQ|US|UC)\d|^[A-Z_.-]+0\d/.test(id);
}

/** Whether wording of its own follows the ID, and not a link's text, a list of IDs or the rest of a sentence. */
function mayDeclare({ id, opening, link, bold, named, title, separator, rest }: Lead): boolean {
  const wording = title || rest;
  // A row belongs to its table, even after a blank line.
  if (opening.includes('|')) return false;
  if (opening.includes('[') && /^[^[\n]*\][([]/.test(title + rest)) return false;
  if (link !== undefined && !/^https?:/.test(link) && !statesObligation(rest)) return false;
  if (wording === '') return bold;
  if (!/\p{L}/u.test(wording) || leadOf(wording)?.rest === '') return false;
  if (separator && (separator !== '.' || !(named || mayBeName(id)))) return true;
  // The name of a function, in code, may start the wording.
  const isSetOff = bold || (opening.endsWith('[') && link === undefined && !named && !mayBeName(id));
  return !continuesSentence(wording) && (isSetOff || (!named && !mayBeName(id) && isSentence(wording)));
}

/** `R2` and `S3` name products as often as requirements. */
function mayBeName(id: string): boolean {
  return /^[A-Z]+[1-9]\d*$/.test(id) && !meansRequirement(id);
}

function continuesSentence(text: string): boolean {
  if (/^(the|an?|each|every|when|if|while) /.test(text)) return false;
  return /^(\p{Ll}|[,;)&/+=']|(MUST|SHALL|SHOULD|MAY)\b)/u.test(text);
}

/** Whether the reader can tell, with no other file, that an ID is of a family in use. */
export function isKnownFamily(id: string, enclosing: string | undefined, { families }: Settings): boolean {
  if (families?.length) return inFamilies(id, families);
  return meansRequirement(id) || (enclosing !== undefined && stemOf(enclosing) === stemOf(id));
}

interface Part {
  entry?: Entry;
  written: string;
  line: number;
  endLine: number;
}

/** Requirements on consecutive lines are one paragraph to Markdown. This cuts it before each of them. */
export function splitAtEntries(
  source: string,
  firstLine: number,
  entryIn: (markdown: string) => Entry | undefined,
): Part[] {
  const first = entryIn(source);
  if (!source.includes('\n')) return [{ entry: first, written: source, line: firstLine, endLine: firstLine }];
  const lines = source.split('\n');
  const starts = [...lines.keys()].filter((index) => {
    const entry = index === 0 ? undefined : entryIn(lines[index] ?? '');
    if (!entry || entry.isTrailing) return index === 0;
    // Otherwise a sentence may only have been wrapped before an ID.
    const followsSentence = /[.:!?。\]][*_\s\\]*$/.test((lines[index - 1] ?? '').slice(-12));
    const isSetOff = entry.bold || /[:：]/.test(entry.separator ?? '');
    if (entry.custom || (entry.bold && entry.separator === ':')) return true;
    return first ? isSetOff || (followsSentence && entry.opening === first.opening) : isSetOff && followsSentence;
  });
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? lines.length;
    const written = lines.slice(start, end).join('\n');
    const entry = starts.length === 1 ? first : entryIn(written);
    return { entry, written, line: firstLine + start, endLine: firstLine + end - 1 };
  });
}
