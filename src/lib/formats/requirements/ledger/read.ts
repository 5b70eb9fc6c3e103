import type { SpecFacts, SpecOptions } from '../../../core/format.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { canBeId, isId } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import {
  entryOf,
  isBlank,
  itemsOf,
  parseYaml,
  scalarText,
  type YamlEntry,
  type YamlMap,
  type YamlNode,
} from '../../../core/read/yaml.ts';
import { nearest } from '../../../core/util/text.ts';
import { type OwnNames, ownField } from '../columns.ts';
import {
  addOwnField,
  FIELD_LABELS,
  type FieldName,
  fieldNamed,
  newDeclaration,
  schemaProblem,
  setField,
  takesList,
} from '../fields.ts';

const LEDGER_KEY = /^req(uirement)?s$/i;
/** Keys that say that what they hold are requirements, as `non_functional_requirements` does. */
const SECTION_KEYS = /^(?!related|parent|linked)([\w -]+[ _-]|sub)?(requirements|reqs)$|^(non[ _-]?)?functional$/i;
const GROUP_KEYS = /^(groups?|sections|children|items|features|categories|specs?)$/i;
/** Keys under which a requirement, rather than a group, holds others. */
const CHILD_KEYS = /^(children$|sub)/i;

/** Reads requirements from YAML: a map from ID to fields, or entries with an `id`, in a list or nested in groups. */
export function readLedger(source: SourceText, options: SpecOptions): SpecFacts {
  const { file } = source;
  // After a pasted non-breaking space, YAML takes a key and its value for one text.
  const text = source.text.replace(/^([ -]{0,200}\w[\w.-]{0,200}:)\u00a0/gm, '$1 ');
  const { documents, problems } = parseYaml({ file, text });
  return readDocuments(documents, file, options, problems);
}

export function readDocuments(
  documents: YamlNode[],
  file: string,
  options: SpecOptions,
  problems: Problem[],
): SpecFacts {
  const declarations: Declaration[] = [];
  const groupIds: string[] = [];
  const add = (entry: YamlEntry, form: 'entry' | 'item', parent?: string) => {
    const declared = readEntry(entry, form, file, problems);
    if (declared) declarations.push(declared);
    if (declared && parent) declared.fields.parents ??= [parent];
  };
  const visit = (node: YamlNode, isListed: boolean, parent?: string): void => {
    if (node.kind === 'list') for (const item of itemsOf(node)) visit(item, isListed, parent);
    if (node.kind !== 'map') return;
    const id = entryOf(node, 'id');
    const groups = node.entries.filter(isGroup);
    const isItem = id && isRequirement(node, groups, isListed);
    const own = isItem ? (scalarText(id.value) ?? '') : undefined;
    if (own !== undefined) add({ key: own, line: id?.line ?? node.line, value: node }, 'item', parent);
    else if (id && groups.length > 0) groupIds.push(scalarText(id.value) ?? '');
    else if (!id && isListed && groups.length === 0 && node.entries.some(isStatement))
      problems.push(schemaProblem({ id: file, file }, node.line, 'has a requirement with no `id`', 'Give it one.'));
    for (const entry of own === undefined ? node.entries : groups) {
      const isSection = SECTION_KEYS.test(entry.key);
      if (isId(entry.key) && holdsEntries(entry.value)) groupIds.push(entry.key);
      if (own === undefined && isId(entry.key) && !holdsEntries(entry.value)) add(entry, 'entry');
      else if (LEDGER_KEY.test(entry.key) && entry.value.kind === 'map' && !entryOf(entry.value, 'id')) {
        for (const inner of entry.value.entries) {
          if (holdsEntries(inner.value) && !isId(inner.key)) visit(inner.value, true, own ?? parent);
          else add(inner, 'entry', own);
        }
      } else visit(entry.value, isSection || (isListed && GROUP_KEYS.test(entry.key)), own ?? parent);
    }
  };
  for (const document of documents) {
    renameKeys(document, options.declarations.columns);
    const before = declarations.length + problems.length;
    visit(document, document.kind === 'list');
    const section = entryOf(document, 'requirements')?.value;
    const isEmptyLedger = section && (section.kind === 'map' || itemsOf(section).length === 0);
    if (declarations.length + problems.length > before || isEmptyLedger) continue;
    const hint = 'Give it a `requirements:` map from each ID to its fields, or a list of entries with an `id`.';
    problems.push(schemaProblem({ id: file, file }, (section ?? document).line, 'is not a ledger', hint));
  }
  return { declarations, groups: groupIds, problems };
}

/** Puts the field that it stands for in place of each of the team's own keys. */
function renameKeys(node: YamlNode, names: OwnNames): void {
  if (node.kind === 'list') for (const item of itemsOf(node)) renameKeys(item, names);
  if (node.kind !== 'map') return;
  for (const entry of node.entries) {
    entry.key = ownField(entry.key, names) ?? entry.key;
    renameKeys(entry.value, names);
  }
}

function isGroup({ key, value }: YamlEntry): boolean {
  if (value.kind === 'scalar' || itemsOf(value)[0]?.kind === 'scalar') return false;
  if (GROUP_KEYS.test(key) || LEDGER_KEY.test(key)) return true;
  // `system_requirements: { os: Linux }` is only a field.
  if (SECTION_KEYS.test(key)) return holdsEntries(value);
  return !fieldNamed(key) && itemsOf(value).some(isStated);
}

/** For a map with an `id`. A group may have an ID, a name and a description too, so those alone do not decide. */
function isRequirement(node: YamlMap, groups: YamlEntry[], isListed: boolean): boolean {
  const has = (field: FieldName) => node.entries.some(({ key, value }) => fieldNamed(key) === field && !isBlank(value));
  if (groups.length === 0) return isListed || has('statement');
  if (entryOf(node, 'statement') ?? entryOf(node, 'text')) return true;
  const isContainer = ({ key }: YamlEntry) => (GROUP_KEYS.test(key) || SECTION_KEYS.test(key)) && !CHILD_KEYS.test(key);
  const isWorded = has('statement') || entryOf(node, 'title') !== undefined;
  return (
    isListed && isWorded && isId(scalarText(entryOf(node, 'id')?.value ?? node) ?? '') && !groups.some(isContainer)
  );
}

function isStatement({ key, value }: YamlEntry): boolean {
  return /^(statement|text)$/i.test(key) && !isBlank(value);
}

function isStated(node: YamlNode): boolean {
  return Boolean(entryOf(node, 'id') && (entryOf(node, 'statement') ?? entryOf(node, 'text')));
}

/** Whether it is a group of requirements, and not the fields of one. */
function holdsEntries(node: YamlNode): boolean {
  if (node.kind !== 'map') return itemsOf(node).some((item) => entryOf(item, 'id'));
  const isOwnField = (key: string) =>
    /^(statement|priority|status|tests)$/.test(fieldNamed(key) ?? '') && key.toLowerCase() !== 'description';
  const keys = node.entries.map(({ key }) => key);
  return !keys.some(isOwnField) && keys.some((key) => isId(key) || SECTION_KEYS.test(key));
}

/** The fields of one requirement, whose ID is its key in a map or its `id` in a list. */
function readEntry(
  { key: id, line, value }: YamlEntry,
  form: 'entry' | 'item',
  file: string,
  problems: Problem[],
): Declaration | undefined {
  const declared = newDeclaration(id || file, 'entry', file, line);
  if (form === 'item') declared.variant = form;
  const refuse = (at: number, fault: string, hint: string) => problems.push(schemaProblem(declared, at, fault, hint));
  if (!(isId(id) || (canBeId(id) && (form === 'item' || /[-.]/.test(id))))) {
    const hint = 'Write a prefix and a number, as in REQ-001, or correct the indentation.';
    refuse(line, id ? 'is not an ID' : 'has an empty `id`', hint);
    return undefined;
  }
  declared.endLine = Math.max(line, value.endLine);
  if (value.kind === 'scalar') setField(declared, 'statement', value.text.trim(), line, problems);
  if (value.kind === 'list') refuse(line, 'holds a list', 'Give it fields, such as `title:` and `tests:`.');
  for (const entry of value.kind === 'map' ? lastOfEachKey(value.entries, declared, problems) : []) {
    const field = fieldNamed(entry.key) ?? (isObligation(entry) ? 'priority' : undefined);
    if (!field) {
      checkUnknownKey(entry, declared, problems);
      const holdsOthers = form === 'item' && isGroup(entry) && holdsId(entry.value);
      if (!holdsOthers && !/^id$/i.test(entry.key)) addOwnField(declared, entry.key, markdownOf(entry.value));
      continue;
    }
    declared.fieldLines[field] = entry.line;
    const items = takesList(field) || field === 'notes' || field === 'source' ? itemsOf(entry.value) : [entry.value];
    const values = field === 'tests' ? items.map(asTestReference) : items;
    const wrong = values.find((item) => item.kind !== 'scalar');
    if (wrong)
      refuse(wrong.line, `has a ${wrong.kind} in \`${entry.key}\``, 'Write text there, in quotes if it holds ": ".');
    else if (field === 'source') setField(declared, field, values.map(scalarText).join(', '), entry.line, problems);
    else for (const item of values) setField(declared, field, scalarText(item) ?? '', item.line, problems);
  }
  return declared;
}

const FILE_KEY = /^(file|path)$/i;
const NAME_KEY = /^(test|name|function)$/i;
const REMARK_KEY = /^(type|kind|level|notes?|description)$/i;

/** `{ file: a.py, test: test_adds }` as `a.py::test_adds`. Any other key may say that the test does not count. */
function asTestReference(node: YamlNode): YamlNode {
  if (node.kind !== 'map') return node;
  const parts = [FILE_KEY, NAME_KEY].flatMap((wanted) => node.entries.find(({ key }) => wanted.test(key))?.value ?? []);
  const [first] = parts;
  const isPlain = parts.length === node.entries.filter(({ key }) => !REMARK_KEY.test(key)).length;
  if (first?.kind !== 'scalar' || !isPlain || parts.some(({ kind }) => kind !== 'scalar')) return node;
  return { ...first, text: parts.map(scalarText).join('::') };
}

function holdsId(node: YamlNode): boolean {
  if (node.kind !== 'map') return node.kind === 'list' && node.items.some(holdsId);
  return node.entries.some(({ key, value }) => /^id$/i.test(key) || isId(key) || holdsId(value));
}

/** A value of any shape as Markdown. A list or a map with several members becomes a list, nested as they are. */
function markdownOf(node: YamlNode): string {
  if (node.kind === 'scalar') return node.text.trim();
  const members = node.kind === 'list' ? itemsOf(node).map(markdownOf) : node.entries.map(markdownOfEntry);
  return members.length < 2 ? members.join('') : members.map((text) => `- ${text.replaceAll('\n', '\n  ')}`).join('\n');
}

function markdownOfEntry({ key, value }: YamlEntry): string {
  const text = markdownOf(value);
  return `${key}:${text.includes('\n') ? '\n' : ' '}${text}`;
}

function isObligation({ key, value }: YamlEntry): boolean {
  return (
    /^(level|keyword|obligation|strength)$/i.test(key) && /^(must|shall|should|may)\b/i.test(scalarText(value) ?? '')
  );
}

function lastOfEachKey(entries: YamlEntry[], { id, file }: Declaration, problems: Problem[]): YamlEntry[] {
  const byKey = new Map<string, YamlEntry>();
  for (const entry of entries) {
    const earlier = byKey.get(entry.key.toLowerCase());
    byKey.set(entry.key.toLowerCase(), entry);
    if (!earlier) continue;
    const message = `${id} has \`${entry.key}\` twice; the one at line ${entry.line} replaces this one.`;
    const hint = 'Merge the two.';
    problems.push({ rule: 'duplicate-key', subject: id, detail: entry.key, message, hint, file, line: earlier.line });
  }
  return [...byKey.values()];
}

/** Teams add keys of their own, so only a misspelling of a known key is refused: `priorty` would escape its threshold. */
function checkUnknownKey({ key, line, value }: YamlEntry, declared: Declaration, problems: Problem[]): void {
  if (isId(key) && !isBlank(value)) {
    problems.push(schemaProblem(declared, line, `holds ${key} as a field`, `Indent ${key} as far as ${declared.id}.`));
    return;
  }
  const meant = nearest(key, FIELD_LABELS, 1) ?? FIELD_LABELS.find((label) => isTransposition(key, label));
  if (meant && key.length > 4 && !/^(group|spec|item)s$/.test(key))
    problems.push(schemaProblem(declared, line, `has the key \`${key}\``, `Did you mean \`${meant}\`?`));
}

function isTransposition(key: string, label: string): boolean {
  return key[0] === label[0] && [...key].sort().join('') === [...label].sort().join('');
}
