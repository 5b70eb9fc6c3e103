import {
  familyOf,
  folderOf,
  idKey,
  isId,
  localId,
  numberOfCriterion,
  wholeOfCriterion,
  withoutRevision,
} from '../model/id.ts';
import { markerFor, partsOfMarker } from '../read/markers.ts';
import type { WrittenId } from '../read/scan.ts';
import { append, getOrCompute, groupBy, memoise } from '../util/collections.ts';
import { inWords, nearest } from '../util/text.ts';

/** Suggestions compare with every ID, so they stop before a flood of unknown IDs makes that quadratic. */
const MOST_SUGGESTIONS = 200;
const MOST_LOOKALIKES = 2000;

const setOf = memoise((clauses: readonly string[]) => new Set(clauses));

/** The declared IDs, and the ways in which text can reach them. */
export class IdIndex {
  readonly all: ReadonlySet<string>;
  /** Each family as declared, by its key. */
  readonly families = new Map<string, string>();
  /** The same by their letters alone, as a function's name has them: `reqnode` for `REQ-NODE`. */
  readonly joinedFamilies = new Map<string, string>();
  readonly folders = new FolderIndex();
  /** Whether some IDs are bare numbers, which text cites as `Requirement 3.1`. */
  readonly hasNumbers: boolean = false;
  /** The folders in which a bare ID is sought. */
  readonly context: readonly string[] = [];
  private readonly byKey = new Map<string, string[]>();
  private readonly byUnrevised = new Map<string, string>();
  /** For each requirement whose criteria have IDs, those IDs. */
  private readonly criteria = new Map<string, string[]>();
  /** A family that several folders declare restarts in each. */
  private readonly foldersOfFamily = new Map<string, Set<string>>();
  private readonly suggestions = { left: MOST_SUGGESTIONS };

  private readonly clauses: ReadonlyMap<string, readonly string[]>;
  private readonly lookalikes = new Map<string, boolean>();

  private readonly written: { byFile: readonly WrittenId[][]; joined?: Set<string> };
  /** What `within` has made, by its folders. Each view shares all but its `context` with `root`. */
  private readonly views = new Map<string, IdIndex>();
  private readonly root: IdIndex = this;

  /** The tracey marker of each ID that has one. */
  readonly markers: ReadonlyMap<string, string>;

  constructor(
    ids: Iterable<string>,
    clauses: ReadonlyMap<string, readonly string[]> = new Map(),
    markers: ReadonlyMap<string, string> = new Map(),
    written: readonly WrittenId[][] = [],
  ) {
    this.written = { byFile: written };
    this.markers = markers;
    this.all = new Set(ids);
    this.clauses = clauses;
    let lastFamily: string | undefined;
    for (const id of this.all) {
      const family = familyOf(id);
      const folder = folderOf(id);
      const local = localId(id);
      if (local.includes('~')) this.byUnrevised.set(withoutRevision(local), id);
      else if (/^[\d.]+$/.test(local)) this.hasNumbers = true;
      if (family !== lastFamily && (family !== 'Requirement' || (isId(local) && local.startsWith(family)))) {
        this.families.set(idKey(family), family);
        this.joinedFamilies.set(idKey(family).replaceAll('-', ''), family);
        lastFamily = family;
      }
      append(this.byKey, idKey(id), id);
      const whole = wholeOfCriterion(id);
      if (whole) append(this.criteria, whole, id);
      if (!folder) continue;
      append(this.byKey, idKey(local), id);
      this.folders.add(folder);
      this.foldersOfFamily.set(family, (this.foldersOfFamily.get(family) ?? new Set<string>()).add(folder));
    }
  }

  /** The index as a file sees it: a bare ID is sought in the folder that the file's path names. */
  from(file: string): IdIndex {
    return this.folders.size === 0 ? this : this.within(this.folders.inPath(file));
  }

  /** The index as seen from inside these folders; unchanged if there are none. */
  within(folders: readonly string[]): IdIndex {
    if (folders.length === 0) return this;
    const viewOf = (): IdIndex => Object.assign(Object.create(this.root), { context: [...new Set(folders)] });
    return getOrCompute(this.views, folders.join('\n'), viewOf);
  }

  /** Whether some ID has this spelling, in any folder. */
  knows(text: string): boolean {
    return this.byKey.has(idKey(text));
  }

  /** Whether the spec holds an ID of just these lower-case words, declared or not. */
  isWritten(words: readonly string[]): boolean {
    this.written.joined ??= new Set(this.written.byFile.flat().map(({ id }) => id.toLowerCase().replace(/[-_.]/g, '')));
    return this.written.joined.has(words.join(''));
  }

  /** Every ID that the text could mean. */
  candidates(text: string): readonly string[] {
    if (this.all.has(text)) return [text];
    const folder = text.includes('/') ? this.folders.endOf(folderOf(text)) : undefined;
    const local = localId(text);
    const folders = folder ? [folder] : local === text ? this.context.flatMap((name) => [name, bugfixOf(name)]) : [];
    const found = this.byKey.get(idKey(text)) ?? [];
    if (folders.length === 0) return found;
    const scoped = folders.flatMap((name) => {
      const id = `${name}/${local}`;
      return this.all.has(id) ? id : (this.byKey.get(idKey(id)) ?? []);
    });
    // A family of one folder, or of none, can be cited from any feature. Every feature has a `1.1`, even one that is not read.
    return scoped.length > 0 || folder || /^[\d.]+$/.test(local) || found.some((id) => this.restarts(id))
      ? scoped
      : found;
  }

  /** The one ID that the text means. Where a family restarts in each folder, a bare ID needs a feature, even if unique. */
  resolve(text: string): string | undefined {
    const found = this.candidates(text);
    if (found.length !== 1) return undefined;
    const id = found[0] as string;
    return text.includes('/') || this.context.length > 0 || !this.restarts(id) ? id : undefined;
  }

  /** The criterion of this number, however it is spelled. Where a requirement's criteria have no IDs, it stands for them. */
  criterionOf(whole: string, number: string): string | undefined {
    const criteria = this.criteria.get(whole);
    return criteria ? criteria.find((id) => numberOfCriterion(id) === numberOfCriterion(number)) : whole;
  }

  /** The ID that `r[auth.login+2]` means. One that no marker declares has no prefix or version to differ in. */
  resolveMarker(marker: string): string | undefined {
    const [id, other] = this.namedBy(marker).filter((each) => (this.markers.get(each) ?? marker) === marker);
    return other === undefined ? id : undefined;
  }

  /** The IDs that a marker could mean, whatever their prefix and version. */
  private namedBy(marker: string): string[] {
    const id = partsOfMarker(marker)?.id ?? '';
    const named = (this.byKey.get(idKey(id)) ?? []).filter((each) => localId(each) === id);
    const near = named.filter((each) => this.context.includes(folderOf(each)));
    return near.length > 0 ? near : named;
  }

  /** The requirement and the clause that `REQ-001.2` means, where `REQ-001` has a clause 2. `2a` is a part of it. */
  resolveClause(text: string): { id: string; clause: string } | undefined {
    return this.asClauses(text).find(({ id, clause }) => {
      const clauses = this.clauses.get(id);
      return clauses && (setOf(clauses).has(clause) || setOf(clauses).has(clause.replace(/\.?[a-z]$/, '')));
    });
  }

  /** Each way to read the text as a declared ID and then a number, longest ID first. */
  private asClauses(text: string): { id: string; clause: string }[] {
    if (this.clauses.size === 0) return [];
    return [
      ...text.matchAll(/(?:[._]|-(?=[A-Z])|(?<=\d)(?=[a-z]))(?=(\d+[a-z]?(?:[._](?:\d+[a-z]?|[a-z]))*|[A-Za-z])$)/g),
    ]
      .reverse()
      .flatMap((match) => {
        const id = this.resolve(text.slice(0, match.index));
        return id ? { id, clause: (match[1] ?? '').replaceAll('_', '.') } : [];
      });
  }

  /** Whether a word that does not resolve is so like a declared ID that it must be a slip. */
  resembles(word: string): boolean {
    if (/^[\d._]+$/.test(word)) return this.hasNumbers && /\d[._]\d/.test(word);
    if (word.length < 5) return false;
    // Two slips would make `ADR-001` of `FR-001`, so half of the letters must be left, unless they are only swapped.
    // Two letters are too few to go by: `AC-06` beside `C-06` is another family.
    const letters = word.replace(/[^\p{L}]/gu, '').length;
    const slips = letters > 2 ? Math.min(2, Math.floor(letters / 2)) : 0;
    const key = idKey(word);
    const isSwapped = () =>
      [...key].some((each, at) => this.byKey.has(key.slice(0, at) + key[at + 1] + each + key.slice(at + 2)));
    const isNear =
      this.lookalikes.get(word) ??
      (this.lookalikes.size < MOST_LOOKALIKES && (nearest(key, this.byKey.keys(), slips) !== undefined || isSwapped()));
    this.lookalikes.set(word, isNear);
    return isNear;
  }

  /** The declared ID that differs from the text only in its revision. */
  currentRevision(text: string): string | undefined {
    const { prefix, id } = partsOfMarker(text) ?? {};
    if (prefix && id) {
      const markers = this.namedBy(text).flatMap((each) => this.markers.get(each) ?? []);
      return markers.find((marker) => marker !== text && marker.replace(/\+\d+/, '') === markerFor(prefix, id));
    }
    return text.includes('~') ? this.byUnrevised.get(withoutRevision(localId(text))) : undefined;
  }

  /** The remedy for text that does not resolve. */
  hintFor(text: string): string {
    const found = this.candidates(text);
    if (found.length > 0) return `Write the one that you mean in full: ${inWords(found, 3, 'or')}.`;
    const [outer] = this.asClauses(text);
    const clauses = outer && this.clauses.get(outer.id);
    if (clauses) return `${outer.id} has no clause ${outer.clause}. Cite ${inWords(clauses, 8, 'or')}, or the whole.`;
    const [feature] = text.includes('/') || !this.knows(text) ? [] : this.context;
    if (feature) return `${feature} has no ${text}. Correct the ID, or put its own folder first.`;
    const meant =
      this.suggestions.left-- > 0 ? nearest(text, partsOfMarker(text) ? this.markers.values() : this.all) : undefined;
    return meant ? `Did you mean ${meant}?` : 'Correct the ID, or declare the requirement.';
  }

  /** Notes that a spec numbers things of this family without declaring them, so that a bare ID may mean one of those. */
  shareFamily(family: string, file: string): void {
    this.foldersOfFamily.get(family)?.add(file);
  }

  private restarts(id: string): boolean {
    return id.includes('/') && (this.foldersOfFamily.get(familyOf(id))?.size ?? 0) > 1;
  }
}

/** The scope of a bugfix spec that shares its folder with a feature's. A test that names the folder may mean either. */
export function bugfixOf(folder: string): string {
  return `${folder}.bugfix`;
}

/** The index of these declarations, which also knows their clauses. */
export function indexOf(
  declarations: readonly { id: string; clauses?: readonly string[]; marker?: string }[],
  written: readonly WrittenId[][] = [],
): IdIndex {
  const clausesById = new Map<string, readonly string[]>();
  const markers = new Map<string, string>();
  for (const { id, clauses, marker } of declarations) {
    if (clauses?.length) clausesById.set(id, clauses);
    if (marker) markers.set(id, marker);
  }
  return new IdIndex(
    declarations.map(({ id }) => id),
    clausesById,
    markers,
    written,
  );
}

const LABELLED = /\b(?:feature|spec|capability)\W{0,2}:[\s*`]*([\p{L}\d][\p{L}\d_.-]*)(?![\p{L}\d_./-])/giu;
const SPEC_PATH = /\bspecs\/([\w.-]+)/;

/** `login` in `login.FR-001`. */
const BEFORE_ID = /(?<![\w./-])[A-Za-z][\w-]{0,100}(?=\.[A-Z][A-Z_-]{0,40}\d)/g;

/** `billing.FR-001`, with the rest of its list. `Errors.REQ_401` is code, and `spec.FR-001` names no feature. */
const NAMED_LIST = /(?<![\w./-])(?!specs?\.)([a-z][\w-]{0,100})\.((?:REQ|N?FR)-\d[\w.]*(?:, [A-Z]+-\d[\w.]*){0,200})/g;

/**
 * A feature's number before an ID or a list of them: `006-FR-001`, `006/FR-001`, `006 §FR-001` or `spec 006 FR-001`.
 * With only a space between them, the number could be that of a test.
 */
const FEATURE_NUMBER =
  /(?:(?<=\b(?:[Ss]pec|[Ff]eature) )(\d{3})(?: [§/] ?| )|(?<![\w./-]|\d, ?)(\d{3})(?:[-/]| § ?))([A-Z]+-\d[\w.]*(?:, [A-Z]+-\d[\w.]*){0,200})/g;

/** `Feature: dark-mode` names a feature, known or not. `Feature: handles errors` and `Spec: FR-002` do not. */
function isName(word: string): boolean {
  return /[-_.][^-_.]/.test(word) && !/^[A-Z][A-Z-]*-\d/.test(word);
}

/** The folders in which IDs restart, and the ways in which a path or a title can name one. */
class FolderIndex {
  readonly all = new Set<string>();
  private readonly byKey = new Map<string, string>();
  /** `login` for `001-login`; null where two folders would share it. */
  private readonly byShortKey = new Map<string, string | null>();
  private readonly byNumber = new Map<number, string[]>();
  private readonly firstWords = new Set<string>();
  /** A suite's title is asked about once for each test in it. */
  private readonly named = new Map<string, string[]>();
  /** By directory, the innermost folder on its path. */
  private readonly innermost = new Map<string, string | undefined>();

  get size(): number {
    return this.byKey.size;
  }

  add(folder: string): void {
    if (this.all.has(folder)) return;
    this.all.add(folder);
    const key = idKey(folder);
    if (this.byKey.has(key)) return;
    this.byKey.set(key, folder);
    this.firstWords.add(key.split('-', 1)[0] ?? '');
    if (/^\d+-/.test(key)) append(this.byNumber, Number.parseInt(key, 10), folder);
    const short = key.replace(/^\d+-/, '');
    this.byShortKey.set(short, this.byShortKey.has(short) ? null : folder);
  }

  /** The folders that a name, a number or both stand for. An unknown name is kept, so that it reaches no other. */
  called(name: string): string[] {
    const folder = this.byKey.get(idKey(name)) ?? this.byShortKey.get(idKey(name));
    return folder ? [folder] : (this.byNumber.get(Number(name)) ?? [name]);
  }

  /** The text with `006-login/FR-001` for `006-FR-001`. An unknown number or name is kept, so that it reaches no other feature. */
  withNames(text: string): string {
    if (this.size === 0) return text;
    const inFolder = (ids: string, folder: string) => ids.replace(/(?<=^|, )/g, `${folder}/`);
    const named = text.replace(NAMED_LIST, (all, name: string, ids: string) =>
      this.byShortKey.has(idKey(name)) ? all : inFolder(ids, name),
    );
    if (this.byNumber.size === 0) return named;
    return named.replace(FEATURE_NUMBER, (_, labelled, joined, ids: string) => {
      const number = labelled ?? joined;
      const [folder, other] = this.called(number);
      return inFolder(ids, other ? number : folder);
    });
  }

  /** The folder that a path ends in: `001-login` for `specs/001-login`. */
  endOf(path: string): string | undefined {
    const parts = idKey(path).split('/');
    return parts.map((_, start) => this.byKey.get(parts.slice(start).join('/'))).find(Boolean);
  }

  /** A folder on the path, or the file's own name less `test` and the extension. */
  inPath(file: string): string[] {
    const directory = folderOf(file);
    const stem = localId(file).replace(/^test[_-]|([._-](test|spec)s?)?\.\w+$/g, '');
    const innermost = this.endOf(directory ? `${directory}/${stem}` : stem) ?? this.around(directory);
    return innermost ? [innermost] : this.inText(stem);
  }

  /** In `auth/login`, a feature inside another is the one that is meant. */
  private around(directory: string): string | undefined {
    if (directory === '') return undefined;
    return getOrCompute(this.innermost, directory, () => this.endOf(directory) ?? this.around(folderOf(directory)));
  }

  /**
   * A name after `Feature:` or `specs/`, one that a dot joins to an ID, or one with a number in it anywhere. A folder called
   * `login` is not named by every mention of logging in. An unknown name after the label is kept, so that it reaches no
   * other feature.
   */
  inText(text: string): string[] {
    return /[:/\d]/.test(text) ? getOrCompute(this.named, text, () => this.search(text)) : [];
  }

  private search(text: string): string[] {
    const labels = text.includes(':') ? [...text.matchAll(LABELLED)] : [];
    const labelled = labels.flatMap(([, written = '']) => {
      const key = idKey(written).replace(/-+$/, '');
      return this.byKey.get(key) ?? this.byShortKey.get(key) ?? (isName(written) ? written : []);
    });
    if (labelled.length > 0) return labelled;
    const qualifiers = (text.match(BEFORE_ID) ?? []).filter((name) => this.byShortKey.has(idKey(name)));
    if (qualifiers.length > 0) return qualifiers.flatMap((name) => this.called(name));
    const path = SPEC_PATH.exec(text)?.[1];
    const linked = path && this.endOf(path);
    if (linked) return [linked];
    if (!/\d/.test(text)) return [];
    return (idKey(text).match(/[\p{L}\d-]+/gu) ?? []).flatMap((run) => this.numberedIn(run) ?? []);
  }

  private numberedIn(run: string): string | undefined {
    const words = /\d/.test(run) ? run.split('-', 24) : [];
    const starts = [...words.keys()].filter((start) => this.firstWords.has(words[start] ?? ''));
    for (let length = words.length; length > 1; length--) {
      for (const start of starts) {
        if (start + length > words.length) break;
        const key = words.slice(start, start + length).join('-');
        if (this.byKey.has(key) && /\d/.test(key) && /\p{L}/u.test(key)) return this.byKey.get(key);
      }
    }
    return undefined;
  }
}

/** The name of each file's folder, with as many outer folders as tell it from a namesake. */
export function folderNames(files: Iterable<string>): Map<string, string> {
  const byFolder = groupBy(new Set(files), folderOf);
  const names = new Map<string, string>();
  let open = [...byFolder.keys()];
  for (let depth = 1; open.length > 0; depth++) {
    const byName = groupBy(open, (folder) => folder.split('/').slice(-depth).join('/'));
    open = [...byName.values()].filter((folders) => folders.length > 1).flat();
    for (const [name, folders] of byName)
      for (const file of folders.flatMap((folder) => byFolder.get(folder) ?? [])) names.set(file, name);
  }
  return names;
}
