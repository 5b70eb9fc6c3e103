import type { Config } from '../model/config.ts';
import type { Problem } from '../model/diagnostic.ts';
import { domainOf, familyOf, folderOf, isNegative, wholeOfCriterion } from '../model/id.ts';
import type { Declaration, LinkedRequirement, WrittenField } from '../model/requirement.ts';
import { plainWording, statesObligation } from '../model/wording.ts';
import { labelled } from '../model/written-fields.ts';
import { partsOfMarker } from '../read/markers.ts';
import { groupBy, memoise } from '../util/collections.ts';
import { withoutTags } from '../util/html-tags.ts';
import { collapseSpace } from '../util/text.ts';
import { confirmed } from './candidates.ts';
import { duplicatesAmong, isCopy, isSectionTitle, type Repeat, reportDuplicate } from './duplicates.ts';
import { bugfixOf, folderNames } from './ids.ts';
import { listedCases } from './test-cases.ts';

const TITLE_LENGTH = 90;
/** A code span, a footnote's mark, or `[text][label]`. Code is matched only so that its brackets are left alone. */
const CODE_OR_REFERENCE = /(`[^`]*`)|\[\^[\w-]+\]|(?<![\w\]])\[([^[\]]+)\]\[[^[\]]*\]/g;

/** One requirement for each ID, with no links yet. The ledger wins on fields. */
export function mergeDeclarations(
  declarations: Declaration[],
  config: Config,
  problems: Problem[],
): LinkedRequirement[] {
  const { families, scope } = config;
  const wanted = confirmed(declarations, families);
  const isScoped = ({ scoped }: Declaration) => scoped || scope !== 'project';
  // A file that is a scope is named as a folder in its place would be.
  const pathOf = ({ file, scoped }: Declaration) =>
    scope === 'file' && !scoped ? file.replace(/(\.\w+)?$/, '/') : file;
  const folders = folderNames(wanted.filter(isScoped).map(pathOf));
  // Kiro's `bugfix.md` numbers afresh, even beside a `requirements.md`.
  for (const [file, name] of folders)
    if (file.endsWith('/bugfix.md') && folders.has(`${folderOf(file)}/requirements.md`))
      folders.set(file, bugfixOf(name));
  const prefixOf = prefixesOfNamesakes(wanted);
  const groups = groupBy(wanted, (declaration) => {
    const folder = isScoped(declaration) ? folders.get(pathOf(declaration)) : prefixOf.get(declaration);
    return folder ? `${folder}/${declaration.id}` : declaration.id;
  });
  const repeats: Repeat[] = [];
  const requirements = Array.from(groups, ([id, all]): LinkedRequirement => {
    const group = all.length > 1 ? withoutCitingTags(all) : all;
    const entries = group.filter(({ origin }) => origin === 'ledger');
    const ledger = chooseDeclaration(id, entries, repeats);
    // Beside a ledger's entry, a candidate that does not vouch for itself is a reference to it.
    const written = group.filter(
      ({ origin, candidate }) => origin === 'markdown' && (!ledger || !candidate || candidate.vouches),
    );
    const markdown = chooseDeclaration(id, written, repeats);
    for (const problem of markdown?.candidate?.problems ?? []) problems.push(problem);
    // A bare ID among its relatives is one of its own folder, if the folder has it.
    const folder = folderOf(id);
    const family = familyOf(id);
    const qualified = (other: string) => (folder && groups.has(`${folder}/${other}`) ? `${folder}/${other}` : other);
    const { file, line, endLine } = (markdown ?? ledger) as Declaration;
    const fields = markdown && ledger ? { ...markdown.fields, ...ledger.fields } : ((markdown ?? ledger)?.fields ?? {});
    // Spelled out, so that every requirement has one shape: spreading gives each its own, and slows all that reads them.
    return {
      id,
      rationale: fields.rationale,
      notes: fields.notes,
      source: fields.source,
      priority: fields.priority,
      milestone: fields.milestone,
      owner: fields.owner,
      ownFields:
        markdown && ledger ? ownFieldsOf(ledger, markdown, 'in the document') : (markdown ?? ledger)?.ownFields,
      title: fields.title ?? titleOf(fields),
      statement: fields.statement ?? '',
      status: fields.status ?? 'active',
      domain: fields.domain ?? domainOf(id, family),
      parents: union(markdown?.fields.parents, ledger?.fields.parents).map(qualified),
      successors: union(markdown?.fields.successors, ledger?.fields.successors).map(qualified),
      family,
      negative: isNegative(id),
      file,
      line,
      endLine,
      markdown,
      ledger,
      tests: [],
      deadReferences: [],
      caseIds: markdown?.listedCases || ledger?.listedCases ? listedCases({ markdown, ledger }) : undefined,
      exception: undefined,
    };
  });
  linkNumberedParts(requirements);
  const duplicates = duplicatesAmong(repeats);
  for (const duplicate of duplicates) problems.push(reportDuplicate(duplicate));
  const rivals = new Map(duplicates.filter((each) => !isCopy(each)).map(({ id, other }) => [id, other]));
  if (rivals.size > 0) for (const requirement of requirements) requirement.rival = rivals.get(requirement.id);
  return requirements;
}

/**
 * `FR-1.AC2` is a part of `FR-1`. A heading `FR-1` with no wording promises only what `FR-1.1` and `FR-1.2` under it do, so
 * they are its parts too.
 */
function linkNumberedParts(requirements: LinkedRequirement[]): void {
  const headings = requirements.filter(
    ({ markdown, statement, title }) =>
      markdown?.form === 'heading' && !statement && !markdown.needs && !statesObligation(title),
  );
  const wholes = new Map(headings.map((each) => [each.id, each]));
  for (const part of wholes.size > 0 ? requirements : []) {
    const whole = wholes.get(/^(.*\d)[.-]\d+$/.exec(part.id)?.[1] ?? '');
    if (whole?.file === part.file) addPart(whole, part);
  }
  const criteria = groupBy(requirements, ({ id }) => wholeOfCriterion(id));
  for (const whole of requirements)
    for (const part of criteria.get(whole.id) ?? []) {
      addPart(whole, part);
      if (!part.markdown?.fields.status && !part.ledger?.fields.status) part.status = whole.status;
    }
}

function addPart(whole: LinkedRequirement, part: LinkedRequirement): void {
  if (!whole.markdown) return;
  // Declarations may be cached.
  whole.markdown = { ...whole.markdown, needs: whole.markdown.needs ?? [] };
  part.parents = union(part.parents, [whole.id]);
}

/** Two tracey specs may use one ID under different prefixes. `r[api.format]` and `m[api.format]` then keep theirs. */
function prefixesOfNamesakes(declarations: Declaration[]): Map<Declaration, string | undefined> {
  const marked = declarations.filter(({ marker }) => marker);
  const prefixed = [...groupBy(marked, ({ id }) => id).values()].map((namesakes) =>
    namesakes.map((each) => [each, partsOfMarker(each.marker ?? '')?.prefix] as const),
  );
  return new Map(prefixed.filter((pairs) => pairs.some(([, prefix]) => prefix !== pairs[0]?.[1])).flat());
}

function withoutCitingTags(group: Declaration[]): Declaration[] {
  const others = group.filter(({ variant }) => variant !== 'tag');
  return others.length > 0 ? others : group.slice(0, 1);
}

/** The own fields of two declarations of one ID, and each text of `other` that a different one of `main` hides. */
function ownFieldsOf(main: Declaration, other: Declaration, where: string): WrittenField[] | undefined {
  const said = new Set([main.fields.title, main.fields.statement].map((text) => text && plainWording(text)));
  const hidden = (field: 'title' | 'statement' | 'rationale' | 'notes' | 'source' | 'owner') => {
    const [shown, text] = [main.fields[field], other.fields[field]];
    if (!shown || !text || shown === text) return undefined;
    return said.has(plainWording(text)) || plainWording(text) === plainWording(shown) ? undefined : text;
  };
  const texts = labelled({
    Title: hidden('title'),
    // Beside a ledger's statement, the document's is already part of the wording.
    Statement: main.origin === other.origin ? hidden('statement') : undefined,
    Rationale: hidden('rationale'),
    Notes: hidden('notes'),
    Source: hidden('source'),
    Owner: hidden('owner'),
  }).map(({ name, text }) => ({ name: `${name} (${where})`, text }));
  const all = [...(main.ownFields ?? []), ...(other.ownFields ?? []), ...texts];
  return all.length > 0 ? all : undefined;
}

function union(a: string[] = [], b: string[] = []): string[] {
  return a.length + b.length > 1 ? [...new Set([...a, ...b])] : a.length > 0 ? a : b;
}

/** Under `dev`, the fields of a file that was not edited are the same objects as before. */
const titleOf = memoise(({ statement = '' }: Declaration['fields']) => titleFrom(statement));

/** The statement's first sentence, cut at a word. */
export function titleFrom(statement: string): string {
  const opening = collapseSpace(
    withoutTags(statement)
      .trimStart()
      .slice(0, TITLE_LENGTH * 4)
      .split('\n\n', 1)[0] ?? '',
  );
  const plain = opening
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(CODE_OR_REFERENCE, '$1$2')
    .replace(/(?<!\\)`([^`]*)`|\\([^\p{L}\d\s])|\\(?= )|`|\*\*|~~/gu, (_, code = '', escaped = '') => code + escaped)
    .replace(/^user story: */i, '');
  const sentence = plain.split(/(?<=[a-z)]{2}[.!?]) (?=[A-Z])/, 1)[0] ?? '';
  return sentence.length <= TITLE_LENGTH ? sentence : `${sentence.slice(0, TITLE_LENGTH).replace(/[,;:]? \S*$/, '')}…`;
}

/** The declaration that counts, of several with one ID. The others are duplicates, or only mention it. */
function chooseDeclaration(id: string, all: Declaration[], repeats: Repeat[]): Declaration | undefined {
  if (all.length < 2) return all[0];
  const worded = all.find(({ fields, candidate }) => fields.statement && !candidate);
  const group = all.filter((each) => !(worded && each.file !== worded.file && isSectionTitle(each, worded)));
  const chosen = group.reduce((best, next) => (outweighs(next, best) ? next : best));
  for (const other of group) if (other !== chosen && isDuplicate(other, chosen)) repeats.push({ id, other, chosen });
  // A summary table often holds the status and priority of the sections under it.
  const summary = chosen.form !== 'table' && group.find(({ form, file }) => form === 'table' && file === chosen.file);
  if (!summary) return chosen;
  const fields = { ...summary.fields, ...chosen.fields };
  const ownFields = ownFieldsOf(chosen, summary, 'in the table');
  return { ...chosen, fields, ownFields, fieldLines: { ...summary.fieldLines, ...chosen.fieldLines } };
}

/** Of equals the first counts, unless it is a row of another file's summary, which says less. */
function outweighs(next: Declaration, best: Declaration): boolean {
  if (isLabelOf(next, best)) return false;
  if (isLabelOf(best, next)) return true;
  if (weight(next) !== weight(best)) return weight(next) > weight(best);
  const maySumUp = best.form === 'table' && !best.tentative && next.file !== best.file && next.layout !== best.layout;
  return maySumUp && (next.fields.statement ?? '').length > (best.fields.statement ?? '').length;
}

/** A matrix's short label must not replace the promise that another file makes. */
function isLabelOf(row: Declaration, worded: Declaration): boolean {
  if (!row.isInMatrix || row.file === worded.file) return false;
  return statesObligation(worded.fields.statement ?? '') && !statesObligation(row.fields.statement ?? '');
}

function weight({ form, tentative, translated, candidate }: Declaration): number {
  if (candidate) return (candidate.vouches ? -0.5 : -3) + (form === 'heading' ? 0.25 : 0);
  if (translated) return tentative ? -1 : 0.5;
  return (tentative ? 0 : 2) + (form === 'heading' ? 1 : 0);
}

function isDuplicate(other: Declaration, chosen: Declaration): boolean {
  if (other.translated !== chosen.translated) return false;
  const sameFile = other.file === chosen.file;
  // `**FR-3: why not sooner.** …` opens a discussion of the requirement.
  const isTitled = other.variant === 'paragraph' && other.fields.title !== undefined;
  const isDiscussion = isTitled && (sameFile || !statesObligation(other.fields.statement ?? ''));
  if (other.candidate) return !isDiscussion && isRival(other, chosen);
  if (other.variant === 'paragraph' && chosen.variant !== 'paragraph') return !isDiscussion && differs(other, chosen);
  if (other.form === chosen.form && other.tentative === chosen.tentative)
    return !sameFile || other.layout === chosen.layout;
  if (other.tentative) return other.form === 'heading' && chosen.form === 'heading';
  return !sameFile || (other.form !== 'table' && chosen.form !== 'table');
}

/** A candidate is a remark on the requirement, unless it is written just as that is, or makes another promise. */
function isRival(candidate: Declaration, chosen: Declaration): boolean {
  if (candidate.variant === 'trailing' && !(chosen.variant === 'trailing' && candidate.candidate?.vouches))
    return false;
  const isAlike =
    candidate.form === chosen.form && candidate.variant === chosen.variant && candidate.layout === chosen.layout;
  return (isAlike || statesObligation(candidate.fields.statement ?? '')) && differs(candidate, chosen);
}

/** Whether both have wording, and neither repeats a title or the statement of the other. */
function differs(a: Declaration, b: Declaration): boolean {
  const plain = (text = '') => plainWording(text).toLowerCase().replace(/\.$/, '');
  const [first, second] = [plain(a.fields.statement ?? a.fields.title), plain(b.fields.statement)];
  return (
    first !== '' &&
    second !== '' &&
    !second.includes(first) &&
    !first.includes(second) &&
    first !== plain(b.fields.title)
  );
}
