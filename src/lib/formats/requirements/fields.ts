import { proseReference } from '../../core/link/references.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import { isCaseId } from '../../core/model/id.ts';
import type { Declaration, RequirementFields } from '../../core/model/requirement.ts';
import { isPlaceholder } from '../../core/read/markdown.ts';
import { methodsIn } from '../../core/read/methods.ts';
import { leadingMilestone, readTestReference, SUITE_REFERENCE } from '../../core/read/reader.ts';
import { capitalise, collapseSpace } from '../../core/util/text.ts';

export type FieldName = keyof RequirementFields | 'tests';

const LABELS: Record<FieldName, string[]> = {
  title: ['title', 'name', 'summary'],
  statement: ['statement', 'description', 'requirement', 'text'],
  rationale: ['rationale'],
  notes: ['notes', 'note'],
  source: ['source', 'sources'],
  status: ['status', 'state'],
  priority: ['priority', 'prio', 'moscow'],
  domain: ['domain'],
  milestone: ['milestone'],
  owner: ['owner'],
  parents: ['parent', 'parents'],
  successors: ['successor', 'successors', 'superseded by', 'replaced by', 'split into'],
  tests: ['tests', 'test', 'test mapping', 'test mappings', 'verified by'],
};

const FIELD_BY_LABEL = new Map(
  Object.entries(LABELS).flatMap(([field, labels]) => labels.map((label) => [label, field as FieldName] as const)),
);

export const FIELD_LABELS = [...FIELD_BY_LABEL.keys()];

/** The field that a label, column or key stands for. */
export function fieldNamed(label: string): FieldName | undefined {
  return FIELD_BY_LABEL.get(label) ?? FIELD_BY_LABEL.get(collapseSpace(label.replace(/[_-]/g, ' ')).toLowerCase());
}

/** Fields of Markdown prose, which may run over several lines. */
export function isProse(field: FieldName): field is 'statement' | 'rationale' | 'notes' {
  return field === 'statement' || field === 'rationale' || field === 'notes';
}

export function takesList(field: FieldName): boolean {
  return field === 'tests' || field === 'parents' || field === 'successors';
}

/** Sets a field from what was typed. Prose and lists add to what is there. */
export function setField(
  declared: Declaration,
  field: FieldName,
  text: string,
  line: number,
  problems: Problem[],
): void {
  const { fields } = declared;
  declared.fieldLines[field] ??= line;
  if (isPlaceholder(text)) return;
  if (!isProse(field) && field !== 'tests') keepUnused(declared, field, text);
  if (isProse(field)) fields[field] = fields[field] ? `${fields[field]}\n\n${text}` : text;
  else if (field === 'tests') addReference(declared, text, line, problems);
  else if (field === 'parents' || field === 'successors') fields[field] = [...(fields[field] ?? []), ...idList(text)];
  else if (field === 'status' || field === 'priority') fields[field] = leadingWord(text);
  else if (field === 'milestone') setMilestone(declared, text, line, problems);
  else fields[field] = collapseSpace(text);
}

/** Keeps a value that no known field holds. `none` and `TBD` are values here; only a blank or a dash is not. */
export function addOwnField(declared: Declaration, name: string, text: string): void {
  if (/^[\s–—-]*$/.test(text)) return;
  declared.ownFields ??= [];
  declared.ownFields.push({ name, text: text.trim() });
}

/** Keeps what setting a field would lose: the value that it replaces, and a remark, as in `Active (since 2.0)`. */
function keepUnused(declared: Declaration, field: keyof RequirementFields, text: string): void {
  const [name, earlier] = [capitalise(field), declared.fields[field]];
  const isWord = field === 'status' || field === 'priority';
  if (typeof earlier === 'string' && earlier !== (isWord ? leadingWord(text) : collapseSpace(text)))
    addOwnField(declared, `${name} (also given)`, earlier);
  const isOneValue = isWord || (field === 'milestone' && leadingMilestone(text) !== undefined);
  // Two words, as in `Must have` or `Milestone 3`, are still only the value.
  const isLong = isOneValue && (text.match(/[\p{L}\d]\S*/gu)?.length ?? 0) > 2;
  const hasRemark = isLong || ((isOneValue || takesList(field)) && text.includes('('));
  if (hasRemark) addOwnField(declared, `${name} (as written)`, text);
}

const SYNONYMS = new Map<string | undefined, string>([
  ['shall', 'must'],
  ['deleted', 'retired'],
]);

/** `Active (since 2.0)` and `✅ **Active**` are both `active`. */
function leadingWord(text: string): string | undefined {
  const current = text
    .replace(/~~[^~]*~~/g, '')
    .normalize('NFKC')
    .toLowerCase();
  const word = /(?:(?:in|on|not|to|under) )?[\p{L}\d][\p{L}\d-]*/u.exec(current)?.[0].replace(' ', '-');
  return SYNONYMS.get(word) ?? word;
}

/** Struck through for good: wholly, or with a word that says so. Struck text with new wording after it is an edit. */
export function isStruck(markdown: string): boolean {
  return /^\**~~[^~]+~~[\s*_.(—–:-]*($|(retired|withdrawn|superseded|removed|dropped|struck|obsolete)\b)/i.test(
    markdown,
  );
}

const GONE = '(?:DELETED|REMOVED|WITHDRAWN|RETIRED|OBSOLETE)';
const ONLY_GONE = new RegExp(`^[\\s*_[(<]*${GONE}[\\s*_\\])>.]*$`, 'i');
const GONE_PREFIX = new RegExp(`^${GONE}[-_]`);
const MARKED_GONE = new RegExp(
  `^[*_]*(?:[[(]${GONE}[\\])]|${GONE}[*_]*(?:$|\\.| ?\\(| [-–—] ))|[[(]${GONE}[\\])][*_]*$`,
);

/** "DELETED" stands in place of the wording or the ID's prefix, or is set off from it. "Deleted files must…" is wording. */
export function isWithdrawn({ id, fields: { title = '', statement = '' } }: Declaration): boolean {
  if (GONE_PREFIX.test(id)) return true;
  return (
    ONLY_GONE.test(statement || title) || MARKED_GONE.test(title) || MARKED_GONE.test(statement.split('\n', 1)[0] ?? '')
  );
}

function idList(text: string): string[] {
  const bare = text.replace(/\([^()]*\)/g, ' ').replace(/[`*[\]]/g, '');
  return bare
    .split(/[\s,;]+/)
    .map((word) => word.replace(/[.:]$/, ''))
    .filter((word, _, words) => /\d|\w[-./]\w/.test(word) || (words.length === 1 && word !== ''));
}

function setMilestone(declared: Declaration, text: string, line: number, problems: Problem[]): void {
  const number = leadingMilestone(text);
  if (number !== undefined) declared.fields.milestone = number;
  // Outside a ledger, a milestone such as `MVP` is the team's own label, and no place on our numbered plan.
  else if (declared.form !== 'entry' || declared.variant)
    setField(declared, 'notes', `Milestone: ${text}`, line, problems);
  else problems.push(schemaProblem(declared, line, `has the milestone "${text}"`, 'Write a whole number, as in M3.'));
}

/** One identifier, such as `Cart_Add_KeepsOrder` or `testAdds`, and not a word such as "manual". */
const TEST_NAME = /^(?=.*(?:_|[Tt]est[A-Z]))\w+$/;

function addReference(declared: Declaration, text: string, line: number, problems: Problem[]): void {
  const { id, file } = declared;
  const reference = readTestReference(text, { file, line });
  const words = text.split(/[\s,;]+/);
  if (reference) declared.references.push(reference);
  else if (TEST_NAME.test(text) || SUITE_REFERENCE.test(text))
    declared.references.push({ text, target: { file: '', path: [text] }, file, line });
  else if (words.every(isCaseId))
    declared.listedCases = [...(declared.listedCases ?? []), ...words.map((text) => ({ text, file, line }))];
  else if (!noteMethods(declared, text)) problems.push(proseReference(id, { text, file, line }));
}

/** Keeps the methods that a list of tests names, if one of them is a person's. Returns whether one is. */
export function noteMethods(declared: Declaration, text: string): boolean {
  const methods = methodsIn(text);
  const isManual = methods.some((method) => method !== 'test');
  if (isManual) declared.methods = [...new Set([...(declared.methods ?? []), ...methods])];
  return isManual;
}

/** `fault` continues a sentence that starts with the ID. */
export function schemaProblem(about: { id: string; file: string }, line: number, fault: string, hint: string): Problem {
  const { id, file } = about;
  return { rule: 'schema', subject: id, detail: fault, message: `${id} ${fault}.`, hint, file, line };
}

export function newDeclaration(id: string, form: Declaration['form'], file: string, line: number): Declaration {
  const origin = form === 'entry' ? 'ledger' : 'markdown';
  return { id, origin, form, file, line, endLine: line, fields: {}, fieldLines: {}, references: [] };
}
