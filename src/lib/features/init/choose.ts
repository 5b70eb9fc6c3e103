// Tells the files that state requirements from those that only repeat them, or that use IDs for something else.
import { posix } from 'node:path';
import { familyOf, isId } from '../../core/model/id.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { groupBy } from '../../core/util/collections.ts';
import { isNamedFor } from '../../core/util/paths.ts';
import { compareText } from '../../core/util/text.ts';
import { hasSpecWord, type Role, roleOf } from './paths.ts';

/** A file from which a reader took at least one declaration. */
export interface Candidate {
  file: string;
  declarations: Declaration[];
}

export interface Choice {
  chosen: Candidate[];
  /** They declare IDs that a chosen file has. */
  repeats: Candidate[];
  /** They have IDs of their own, and too little else says that those are requirements. */
  doubtful: Candidate[];
}

const RANKS: Role[] = ['spec', 'plain', 'secondary', 'sample'];
/** Fewer IDs than this, in a file that is not named as a spec, are more often a remark than a list. */
export const SEVERAL = 3;
export const OBLIGATION = /\b(shall|must|should)\b|\bdeve(m|r[áã]o?)?\b|\b(muss|soll|doit|debe)\b|^as an? /i;
const USUAL_FAMILY = /^(REQ|NEG|N?FR|RN?F|SRS?|SYS|SWR|US|UC|[HL]LR)$/i;
const USUAL_PLACE = /^(docs?\/)?(spec|(specs\/)?requirements)[/.]/i;

/** `features` are specs already, by their layout. `isCited` says whether some test file holds an ID. */
export function chooseSpecs(candidates: Candidate[], features: Candidate[], isCited: (id: string) => boolean): Choice {
  const choice: Choice = { chosen: [], repeats: [], doubtful: [] };
  const holders = new Map<string, Declaration>();
  const families = new Set<string>();
  const plainFamilies = new Set<string>();
  const hold = ({ declarations }: Candidate) => {
    for (const each of declarations) {
      if (!holders.has(each.id) || each.origin === 'markdown') holders.set(each.id, each);
      families.add(prefixOf(each.id));
      if (!each.candidate) plainFamilies.add(prefixOf(each.id));
    }
  };
  features.forEach(hold);
  const featureFamilies = new Set(families);

  function isRepeat({ file, declarations }: Candidate, role: Role): boolean {
    const held = declarations.flatMap((own) => {
      const first = holders.get(own.id);
      // A loosely written ID may count only because this file declares its family.
      const needsThis = role === 'spec' && first?.candidate && !own.candidate && !plainFamilies.has(prefixOf(own.id));
      return first && !needsThis ? { own, first } : [];
    });
    // ReqIF that only repeats a spec was exported from it.
    if (declarations[0]?.variant === 'object' && held.length === declarations.length)
      return held.every(({ own, first }) => first.variant !== 'object' || wordingOf(own) === wordingOf(first));
    if (isMap(declarations) && held.length >= declarations.length * 0.75) return true;
    // A sheet that lists more than the documents do is the team's register.
    const isRegister =
      role === 'plain' &&
      held.length < declarations.length &&
      held.every(({ own, first }) => own.origin === 'ledger' && first.origin === 'markdown');
    // To leave out a neighbour that means something else by the same IDs would give its tests to the wrong requirements.
    const clashes = ({ own, first }: Pair) =>
      posix.dirname(own.file) === posix.dirname(first.file) &&
      roleOf(first.file) === role &&
      own.form === first.form &&
      own.fields.title !== first.fields.title;
    const isRival = held.some(restartsBeside) || (held.length > 0 && role === 'plain' && held.every(clashes));
    if (role !== 'spec') return !isRegister && held.length >= declarations.length / 2 && !isRival;
    // A ledger and a document describe the same requirements on purpose. Two specs that clash are for `check` to report.
    const alike = held.filter(({ own, first }) => own.origin === first.origin);
    // Where a spec gives an ID a section, a stray list item that starts with that ID is a remark on it.
    const remarks = alike.filter(({ own, first }) => own.form === 'list' && first.form === 'heading');
    if (remarks.length === declarations.length && remarks.length < SEVERAL) return true;
    // A version that has many IDs of its own is more than a copy, and leaving it out would lose them.
    const superseded = alike.filter(({ first }) => isVersionOf(file, first.file));
    if (superseded.length >= declarations.length * 0.75) return true;
    const isCopy = ({ own, first }: Pair) => own.origin === first.origin && saysMuchTheSame(own, first);
    return held.length >= declarations.length * 0.9 && mostOf(held, isCopy);
  }

  function isSpec({ file, declarations }: Candidate, role: Role): boolean {
    const cited = declarations.filter(({ id }) => isDistinctive(id) && isCited(id));
    const isProven = cited.length >= Math.min(SEVERAL, declarations.length / 2);
    const obliges = mostOf(declarations, (each) => OBLIGATION.test(wordingOf(each)));
    const isKin = mostOf(declarations, (each) => isNumbered(each) && families.has(prefixOf(each.id)));
    const isUsual = mostOf(declarations, ({ id }) => hasUsualFamily(id));
    // Every feature has an FR-001, so a test that holds one says nothing about another document.
    const isOwnFamily = cited.length >= SEVERAL && !cited.some(({ id }) => featureFamilies.has(prefixOf(id)));
    if (declarations[0]?.variant === 'object') return true;
    if (features.length > 0)
      return role === 'spec' && (USUAL_PLACE.test(file) || (isOwnFamily && hasSpecWord(posix.basename(file))));
    if (role === 'sample') return false;
    if (declarations[0]?.origin === 'ledger' && !mostOf(declarations, isNumbered)) {
      // Linters, pipelines and forms have entries with names and descriptions too.
      const namesTests = mostOf(declarations, ({ fieldLines }) => fieldLines.tests !== undefined);
      const isNamed = hasSpecWord(posix.basename(file)) || /(^|\/)(specs?|requirements|reqs)\//i.test(file);
      return namesTests || (role === 'spec' && isNamed);
    }
    // Beside specs that list many requirements, an ID of another family that only names its file or title numbers a document.
    const isDocument =
      !isKin &&
      !isUsual &&
      declarations.every(({ id, form, line }) => isNamedFor(file, id) || (form === 'heading' && line === 1));
    if (isDocument && choice.chosen.some((each) => each.declarations.length >= SEVERAL)) return false;
    if (role === 'spec') {
      // Where the requirements have a file of that name, what else lies in `specs` must show that it holds some too.
      const hasOwnFile = choice.chosen.some((each) => /(^|\/)requirements\.\w+$/i.test(each.file));
      const isInSpecFolder = /(^|\/)specs?\/[^/]+$/.test(file) && !hasSpecWord(posix.basename(file));
      return !(hasOwnFile && isInSpecFolder) || isKin || isUsual || obliges || isProven;
    }
    if (role === 'secondary') {
      // With no other spec, a team keeps its requirements in a plan or a matrix, or has a feature with such a name.
      const isOnlyHome =
        choice.chosen.length === 0 &&
        (cited.filter(({ id }) => hasUsualFamily(id)).length >= SEVERAL || (isUsual && hasSpecWord(file)));
      // The design and tasks beside a file that is named as the spec number things of their own.
      const isCompanion = choice.chosen.some((each) => isNamedSpec(each) && folderOf(each) === posix.dirname(file));
      if (isCompanion) return isKin;
      return isOnlyHome || (hasSpecWord(file) && (isKin || isProven || (obliges && isBesideChosen(file))));
    }
    const isFamiliar = isKin || isUsual;
    if (declarations.length < SEVERAL) return isFamiliar && (isProven || obliges);
    // A team that names its specs seldom keeps more under other names.
    const hasNamedSpecs = choice.chosen.some((each) => roleOf(each.file) === 'spec');
    return isProven || (hasNamedSpecs ? obliges && isFamiliar : obliges || isFamiliar);
  }

  /** A ledger that gives the documents' requirements their test files adds to them, whatever it is called. */
  function namesTestsOfChosen({ declarations }: Candidate): boolean {
    const origins = declarations.map(({ id }) => holders.get(id)?.origin);
    const isFirstLedger = !choice.chosen.some((each) => each.declarations[0]?.origin === 'ledger');
    const namesFile = ({ origin, references }: Declaration) =>
      origin === 'ledger' && references.some(({ target }) => /\.\w+$/.test(target.file));
    return isFirstLedger && origins.includes('markdown') && !isMap(declarations) && mostOf(declarations, namesFile);
  }

  const choose = (candidate: Candidate) => {
    choice.chosen.push(candidate);
    hold(candidate);
  };
  const isBesideChosen = (file: string) => choice.chosen.some((each) => folderOf(each) === posix.dirname(file));
  const byRole = groupBy(candidates.toSorted(fullestFirst), roleByContent);
  for (const role of RANKS) {
    const ranked = byRole.get(role) ?? [];
    // In a folder of plans that repeat the spec, the odd plan with IDs of its own is still a plan.
    const repeating = new Set(role === 'secondary' ? ranked.filter((each) => isRepeat(each, role)).map(folderOf) : []);
    for (const candidate of ranked) {
      const isAmongRepeats = repeating.has(folderOf(candidate)) && !isBesideChosen(candidate.file);
      const isVersion = choice.chosen.some(({ file }) => isVersionOf(file, candidate.file));
      if (role !== 'sample' && namesTestsOfChosen(candidate)) choose(candidate);
      else if (isRepeat(candidate, isVersion ? 'spec' : role)) choice.repeats.push(candidate);
      else if (isAmongRepeats || !isSpec(candidate, role)) choice.doubtful.push(candidate);
      else choose(candidate);
    }
  }
  // The pages that a register links to describe its rows again, often in older words.
  const registers = choice.chosen.filter(
    ({ file, declarations }) => roleOf(file) === 'plain' && declarations[0]?.variant === 'row',
  );
  const registered = new Set(registers.flatMap(({ declarations }) => declarations.map(({ id }) => id)));
  const isPage = ({ declarations }: Candidate) =>
    mostOf(declarations, ({ id, origin }) => origin === 'markdown' && registered.has(id));
  choice.repeats.push(...choice.chosen.filter(isPage));
  choice.chosen = choice.chosen.filter((candidate) => !isPage(candidate));
  choice.doubtful = choice.doubtful.filter(
    ({ file, declarations }) => declarations.length >= SEVERAL || hasSpecWord(file),
  );
  return choice;
}

/** In `REVIEW-001-rules.md` the word is part of an ID that the file declares, and says nothing of its purpose. */
function roleByContent({ file, declarations }: Candidate): Role {
  const role = roleOf(file);
  const name = posix.basename(file);
  return role === 'secondary' && hasSpecWord(file) && declarations.some(({ id }) => name.startsWith(id))
    ? 'spec'
    : role;
}

/** Whether a ledger has every ID of the features' specs and more, so that those are only a view of it. */
export function isLedgerOf({ file, declarations }: Candidate, features: Candidate[]): boolean {
  if (declarations[0]?.origin !== 'ledger' || roleOf(file) !== 'spec') return false;
  const unmatched = new Set(declarations.map(({ id }) => id));
  const ids = features.flatMap((feature) => feature.declarations.map(({ id }) => id));
  return ids.length >= SEVERAL && ids.every((id) => unmatched.delete(id)) && unmatched.size > 0;
}

type Pair = { own: Declaration; first: Declaration };

/** Namesakes in sibling folders, with other wording under the same ID, are the specs of two features. */
export function restartsBeside({ own, first }: Pair): boolean {
  const [a, b] = [own.file, first.file].map((file) => file.split('/')) as [string[], string[]];
  const differences = a.filter((name, at) => name !== b[at]).length;
  return a.length === b.length && differences === 1 && a.at(-1) === b.at(-1) && wordingOf(own) !== wordingOf(first);
}

/** A sheet that gives its IDs several rows each maps them to something else, such as scenarios. */
function isMap(declarations: Declaration[]): boolean {
  const ids = new Set(declarations.map(({ id }) => id));
  return declarations[0]?.variant === 'row' && declarations.length - ids.size >= SEVERAL;
}

/**
 * Maps come last, and a file that is named as a spec comes before one that only lies among them. Of two versions of
 * one spec with the same IDs, the later comes first.
 */
function fullestFirst(a: Candidate, b: Candidate): number {
  const size = ({ declarations }: Candidate) => new Set(declarations.map(({ id }) => id)).size;
  return (
    Number(isMap(a.declarations)) - Number(isMap(b.declarations)) ||
    Number(isNamedSpec(b)) - Number(isNamedSpec(a)) ||
    size(b) - size(a) ||
    compareText(b.file, a.file)
  );
}

function isNamedSpec({ file, declarations }: Candidate): boolean {
  return declarations.length >= SEVERAL && roleOf(posix.basename(file)) === 'spec';
}

function isVersionOf(file: string, other: string): boolean {
  const unversioned = (path: string) =>
    path.replace(/[-_./ ]v\d+(\.\d+)*(?=[-_./ ])|_\d+_(draft|reviewed|published|final)(?=\.)/gi, '');
  return unversioned(file) === unversioned(other);
}

export function mostOf<Item>(items: Item[], holds: (item: Item) => boolean): boolean {
  return items.filter(holds).length >= items.length / 2;
}

function folderOf({ file }: Candidate): string {
  return posix.dirname(file);
}

function wordingOf({ fields }: Declaration): string {
  return `${fields.title ?? ''} ${fields.statement ?? ''}`.trim();
}

/** Whether most words of the shorter are in the other, as in a copy that was edited. */
function saysMuchTheSame(a: Declaration, b: Declaration): boolean {
  const wordsIn = (each: Declaration) =>
    new Set(
      wordingOf(each)
        .toLowerCase()
        .match(/\p{L}{3,}|\d+/gu),
    );
  const [fewer, more] = [wordsIn(a), wordsIn(b)].sort((x, y) => x.size - y.size) as [Set<string>, Set<string>];
  const telling = [...fewer].filter((word) => !/^(the|system|shall|must|should|users?|can|and)$/.test(word));
  return wordingOf(a) === wordingOf(b) || telling.filter((word) => more.has(word)).length > telling.length * 0.6;
}

export function hasUsualFamily(id: string): boolean {
  return USUAL_FAMILY.test(prefixOf(id));
}

function isNumbered({ id }: Declaration): boolean {
  return isId(id) || id.includes('~');
}

/** `R1` and `1.2` turn up in any test by chance. */
function isDistinctive(id: string): boolean {
  return /[A-Za-z]{2}.*[-_.~]|^[A-Z]{2,}\d\d/.test(id);
}

/** `REQ` for `REQ-MCP-001`. */
export function prefixOf(id: string): string {
  return familyOf(id).replace(/[-_.].*/, '');
}
