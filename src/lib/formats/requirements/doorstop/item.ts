// Reads one Doorstop item: a YAML file, or Markdown with the same attributes as its front matter.
import { posix } from 'node:path';
import type { DeclarationSettings } from '../../../core/model/config.ts';
import { type Problem, unreadable } from '../../../core/model/diagnostic.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { withoutComments } from '../../../core/read/comments.ts';
import { isMarkdownFile, type SourceText } from '../../../core/read/reader.ts';
import {
  entryOf,
  itemsOf,
  parseYaml,
  plainValue,
  scalarText,
  type YamlEntry,
  type YamlNode,
} from '../../../core/read/yaml.ts';
import { normalisePath } from '../../../core/util/paths.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import { ownField } from '../columns.ts';
import { addOwnField, fieldNamed, newDeclaration, schemaProblem, setField } from '../fields.ts';

/** An entry of `references`, which has a path, or the older `ref`, which is sought in every file. */
export interface ItemReference {
  path?: string;
  keyword?: string;
  line: number;
}

export interface Item {
  /** Its parents are the links as they are written. */
  declared: Declaration;
  /** `[1, 2, 0]` for 1.2.0. A last 0 marks a heading. */
  level: number[];
  isNormative: boolean;
  isActive: boolean;
  references: ItemReference[];
}

/** The attributes that are no own fields. `doc` holds the title page, which Doorstop copies into each new item. */
const STANDARD = /^(active|derived|doc|header|level|links|normative|ref|references|reviewed|text)$/i;

export function readItem(source: SourceText, { columns }: DeclarationSettings): { item?: Item; problems: Problem[] } {
  const { file } = source;
  const parts = isMarkdownFile(file) ? splitMarkdown(source.text) : { yaml: source.text };
  const { documents, problems } = parseYaml({ file, text: parts?.yaml ?? '' });
  if (problems.length > 0) return { problems };
  const [root] = documents;
  if (root?.kind !== 'map' || documents.length > 1) {
    const hint = 'Write one set of attributes, such as `level: 1.1`. In Markdown they stand between two `---` lines.';
    return { problems: [unreadable(file, `${file} is named as a Doorstop item, but is not one.`, hint)] };
  }

  const declared = newDeclaration(posix.parse(file).name, 'heading', file, 1);
  declared.endLine = source.text.trimEnd().split('\n').length;
  const refuse = ({ key, line }: YamlEntry, hint: string) =>
    problems.push(schemaProblem(declared, line, `has a value for \`${key}\` that is not understood`, hint));
  const text = (key: string) => {
    const entry = entryOf(root, key);
    if (entry && entry.value.kind !== 'scalar') refuse(entry, `Write text there, after \`${key}: |\`.`);
    return scalarText(entry?.value);
  };
  const flag = (key: string) => {
    const [entry, word = ''] = [entryOf(root, key), text(key)];
    if (/^(true|yes|on|1|false|no|off|0)$/i.test(word)) return /^(true|yes|on|1)$/i.test(word);
    if (entry) refuse(entry, 'Write true or false.');
    return undefined;
  };

  const { fields } = declared;
  fields.title = collapseSpace(parts?.header ?? text('header') ?? '') || undefined;
  fields.statement = withoutComments(parts?.body ?? text('text') ?? '').trim() || undefined;
  for (const { key, line, value } of root.entries.filter(({ key }) => !STANDARD.test(key))) {
    const field = ownField(key, columns) ?? fieldNamed(key);
    const values = itemsOf(value).map((each) => withoutComments(textOf(each)));
    if (!field || field === 'id' || (field === 'title' && fields.title)) addOwnField(declared, key, values.join(', '));
    else for (const each of values) setField(declared, field, each, line, problems);
  }
  const links = entryOf(root, 'links');
  if (links) {
    fields.parents = [...(fields.parents ?? []), ...itemsOf(links.value).flatMap(linkedIds)];
    declared.fieldLines.parents = links.line;
  }
  if (flag('derived')) addOwnField(declared, 'derived', 'true');
  const isActive = flag('active') ?? true;
  if (!isActive) fields.status = 'retired';
  const references = referencesOf(root);
  const written = references.map(({ path, keyword }) => [path, keyword].filter(Boolean).join(': '));
  addOwnField(declared, 'references', written.map((each) => `\`${each}\``).join(', '));
  const level = (text('level')?.match(/\d+/g) ?? ['1']).map(Number);
  return { item: { declared, level, isNormative: flag('normative') ?? true, isActive, references }, problems };
}

/** A first heading of level 1 is the item's header, and the rest is its text. */
function splitMarkdown(text: string): { yaml: string; header?: string; body?: string } | undefined {
  const [front, yaml] = /^(---[ \t]*\n.*?\n)---[ \t]*(?:\n|$)/s.exec(text) ?? [];
  if (!front || !yaml) return undefined;
  const rest = text.slice(front.length).trimStart();
  const [heading = '', header] = /^#[ \t]+(.*)/.exec(rest) ?? [];
  return { yaml, header, body: rest.slice(heading.length) || undefined };
}

/** A link is `REQ001`, or `REQ001: stamp` once it has been reviewed. */
function linkedIds(link: YamlNode): string[] {
  return link.kind === 'map' ? link.entries.map(({ key }) => key) : itemsOf(link).map(textOf);
}

function referencesOf(root: YamlNode): ItemReference[] {
  const listed = itemsOf(entryOf(root, 'references')?.value).map((node) => ({
    path: normalisePath(textOf(entryOf(node, 'path')?.value ?? node)),
    keyword: scalarText(entryOf(node, 'keyword')?.value),
    line: node.line,
  }));
  const ref = entryOf(root, 'ref');
  const keyword = scalarText(ref?.value);
  return ref && keyword ? [...listed, { keyword, line: ref.line }] : listed;
}

function textOf(node: YamlNode): string {
  return scalarText(node) ?? JSON.stringify(plainValue(node));
}
