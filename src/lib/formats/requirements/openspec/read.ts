import { hash } from 'node:crypto';
import type { RootContent } from 'mdast';
import { isId } from '../../../core/model/id.ts';
import { textOf } from '../../../core/read/markdown.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { collapseSpace, foldName, slugOf } from '../../../core/util/text.ts';
import type { MarkdownDialect } from '../markdown/body.ts';

const LABELLED = /^(?:(requirement|scenario) ?: *(?=.))?(.*?)(?: \{#[\w.-]+\})?$/i;
/** Only in OpenSpec's own folder does a heading's place, with no label, say what it is. */
const OWN_FILE = /(^|\/)openspec\/specs\//;

/** A heading that declares a requirement, or a scenario of `whole`. */
interface Entry {
  name: string;
  depth: number;
  whole?: Entry;
  slug: string;
}

/** A slug depends on the names beside it, so a file's headings are read together, once. */
const outlines = new WeakMap<RootContent[], Map<RootContent, Entry>>();

/** OpenSpec: `### Requirement: Name`, with each `#### Scenario: Name` as a part of it. */
export const openSpec: MarkdownDialect = {
  open(heading, { declare, enclosing, file, block, blocks }) {
    if (!/^(requirement|scenario) ?:/i.test(heading) && !OWN_FILE.test(file)) return undefined;
    const outline = outlines.get(blocks) ?? outlineOf(blocks, OWN_FILE.test(file));
    outlines.set(blocks, outline);
    const entry = outline.get(block);
    if (!entry) return undefined;
    const { name: title, slug, whole } = entry;
    if (!whole) return declare(slug, { scoped: true, named: true, needs: [], fields: { title } });
    if (enclosing?.dialect !== openSpec) return undefined;
    const { id } = enclosing.body.declared;
    return declare(`${id}.${slug}`, { scoped: true, named: true, fields: { title, parents: [id] } });
  },
};

/** OpenSpec takes each heading under `## Requirements` for a requirement, and each one under that for a scenario. */
function outlineOf(blocks: RootContent[], isOwnFile: boolean): Map<RootContent, Entry> {
  const entries = new Map<RootContent, Entry>();
  let open: Entry[] = [];
  let isInRequirements = false;
  for (const [index, block] of blocks.entries()) {
    if (block.type !== 'heading') continue;
    const { depth } = block;
    const [, label, name = ''] = LABELLED.exec(collapseSpace(textOf(block))) ?? [];
    if (depth <= 2) isInRequirements = /^requirements$/i.test(name);
    open = open.filter((entry) => entry.depth < depth);
    const around = open.at(-1);
    let kind = label?.toLowerCase();
    if (isOwnFile && around && !around.whole) kind ??= 'scenario';
    else if (isOwnFile && isInRequirements && depth === 3 && !isDivider(blocks[index + 1])) kind ??= 'requirement';
    if (!kind || (kind === 'scenario' && !around)) continue;
    const entry = { name, depth, slug: slugOf(name), whole: kind === 'scenario' ? around : undefined };
    entries.set(block, entry);
    open.push(entry);
  }
  for (const siblings of groupBy(entries.values(), ({ whole }) => whole).values())
    for (const namesakes of groupBy(siblings, ({ slug }) => slug).values()) tellApart(namesakes);
  return entries;
}

/** A heading that only introduces the requirements after it, as headings or as rows, promises nothing itself. */
function isDivider(next: RootContent | undefined): boolean {
  if (next?.type === 'table') return next.children.slice(1).some(({ children: [cell] }) => cell && isId(textOf(cell)));
  return next?.type === 'heading' && /^requirement ?:/i.test(textOf(next));
}

/**
 * `Compile C`, `Compile C#` and `Compile C++` have one slug. The shortest name keeps it, and each of the others adds a
 * digest of itself, which stays the same when headings move.
 */
function tellApart(namesakes: Entry[]): void {
  const plain = namesakes.reduce((best, next) => (next.name.length < best.name.length ? next : best));
  for (const entry of namesakes) {
    const name = foldName(entry.name);
    if (name !== foldName(plain.name)) entry.slug += `-${hash('sha256', name, 'hex').slice(0, 6)}`;
  }
}
