import type { Problem } from '../model/diagnostic.ts';
import { formatLocation } from '../model/location.ts';
import type { Declaration } from '../model/requirement.ts';
import { plainWording, statesObligation } from '../model/wording.ts';
import { groupBy } from '../util/collections.ts';

/** A second declaration of an ID, beside the one in use. */
export interface Repeat {
  id: string;
  other: Declaration;
  chosen: Declaration;
}

/** The repeats, less those of a summary: entries in another form that mostly use the originals' words, or label a matrix's rows. */
export function duplicatesAmong(repeats: Repeat[]): Repeat[] {
  const lists = groupBy(repeats, ({ other, chosen }) => [other.file, other.form, other.layout, chosen.file].join('\n'));
  const isSummary = (list: Repeat[]) =>
    list.filter(restates).length > list.length / 2 || (list.length > 1 && list.every(remarksOnSection));
  const summaries = new Set([...lists.values()].filter(isSummary).flat());
  return repeats.filter((repeat) => !summaries.has(repeat));
}

export function reportDuplicate({ id, other: { file, line }, chosen }: Repeat): Problem {
  const message = `${id} is declared again; the one in use is at ${formatLocation(chosen)}.`;
  const hint =
    'Give one of them a new ID. If IDs restart in each folder or file, set `scope: folder` or `scope: file`.';
  return { rule: 'id-duplicate', subject: id, detail: file, message, hint, file, line };
}

/** Whether the two promise the same, so that a test of either proves both. */
export function isCopy({ other: { fields: a }, chosen: { fields: b } }: Repeat): boolean {
  return plainWording(a.statement ?? '') === plainWording(b.statement ?? '') && a.title === b.title;
}

/** An item that promises nothing new, where the same document gives the requirement a heading: an overview, or a list of risks. */
function remarksOnSection({ other, chosen }: Repeat): boolean {
  if (other.form !== 'list' || chosen.form !== 'heading' || other.file !== chosen.file) return false;
  return !statesObligation(other.fields.statement ?? '') || sharedWording(other, chosen) >= 0.5;
}

function restates(repeat: Repeat): boolean {
  const { other, chosen } = repeat;
  if (other.form !== 'table' && chosen.form !== 'table') return false;
  if (other.form === chosen.form && other.layout === chosen.layout)
    return isCopy(repeat) && Boolean(other.isInMatrix) && other.file !== chosen.file;
  const isLabel = other.isInMatrix && !statesObligation(other.fields.statement ?? '');
  return isLabel || sharedWording(other, chosen) >= 0.5;
}

/** Whether a heading holds nothing but the title of a requirement that is worded elsewhere, to group what derives from it. */
export function isSectionTitle(heading: Declaration, worded: Declaration): boolean {
  const { title, ...fields } = heading.fields;
  const isBare = heading.form === 'heading' && heading.references.length === 0 && !Object.values(fields).some(Boolean);
  if (!isBare || !worded.fields.statement) return false;
  return !title || (!statesObligation(title) && sharedWording(heading, worded) >= 0.5);
}

const IN_ANY_REQUIREMENT = /^(the|system|shall|must|should|users?|can|and|for|with|that|when)$/;

/** The share of the shorter wording's words that the other has too. Five letters stand for a word, whatever its ending. */
export function sharedWording(a: Declaration, b: Declaration): number {
  const wordsOf = ({ fields: { title = '', statement = '' } }: Declaration) => {
    const words = `${title} ${statement}`.toLowerCase().match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]{3,}|\d+/gu) ?? [];
    return new Set(
      words.filter((word) => !IN_ANY_REQUIREMENT.test(word)).map((word) => word.replace(/s$/, '').slice(0, 5)),
    );
  };
  const [fewer, more] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.size - y.size) as [Set<string>, Set<string>];
  return [...fewer].filter((word) => more.has(word)).length / Math.max(1, fewer.size);
}
