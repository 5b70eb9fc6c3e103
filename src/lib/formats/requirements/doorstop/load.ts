// Joins Doorstop's items into documents, and follows their links.
import type { ParsedSpec } from '../../../core/format.ts';
import type { Loader } from '../../../core/load/loader.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { nearestFile } from '../../../core/util/paths.ts';
import { type DocumentBlock, writeDocument } from '../document.ts';
import { addOwnField } from '../fields.ts';
import { listItems, readSettings, SETTINGS_FILE } from './documents.ts';
import { type Item, readItem } from './item.ts';
import { followReferences } from './references.ts';

export async function loadDoorstop(
  listed: ReadonlyMap<string, ParsedSpec>,
  loader: Loader,
): Promise<Map<string, ParsedSpec>> {
  // An item with no settings file above it is a document by itself.
  const documentOf = (file: string) => nearestFile(file, SETTINGS_FILE, loader.repository) ?? file;
  const settingsFiles = [...new Set([...listed.keys()].map(documentOf))].filter((file) => file.endsWith(SETTINGS_FILE));
  const settings = await loader.parse('doorstop settings', settingsFiles, readSettings, {});
  const files = new Set([...listed.keys()].filter((file) => !file.endsWith(SETTINGS_FILE)));
  for (const [file, own] of settings)
    if (listed.has(file)) for (const item of await listItems(loader, file, own)) files.add(item);
  const read = await loader.parse('doorstop items', [...files], readItem, loader.config.declarations);
  const items = [...read.values()].flatMap(({ item }) => item ?? []).sort(byLevel);

  const byUid = new Map(items.map((item) => [uidKey(item.declared.id), item]));
  const related = await followReferences(
    loader,
    items.filter(({ isActive, isNormative }) => isActive && isNormative),
  );
  const declare = (item: Item): Declaration => {
    const declared = structuredClone(item.declared);
    const links = (declared.fields.parents ?? []).map((written) => ({ written, to: byUid.get(uidKey(written)) }));
    const idsOf = (some: typeof links) => [...new Set(some.map(({ written, to }) => to?.declared.id ?? written))];
    declared.fields.parents = idsOf(links.filter(({ to }) => to?.isNormative !== false));
    addOwnField(declared, 'links', idsOf(links.filter(({ to }) => to?.isNormative === false)).join(', '));
    return { ...declared, relatedFiles: related.get(item) };
  };

  // An item's ID is its file's name, so no markup can hide it, and the IDs in its text need no accounting.
  const facts = new Map<string, ParsedSpec>();
  const factsOf = (file: string) => {
    const found = facts.get(file) ?? { format: 'doorstop', declarations: [], writtenIds: [], problems: [] };
    facts.set(file, found);
    return found;
  };
  for (const file of listed.keys()) factsOf(file);
  for (const [file, own] of groupBy(items, ({ declared }) => documentOf(declared.file))) {
    const blocks = own.flatMap((item): DocumentBlock[] => {
      if (!item.isNormative) return item.isActive ? proseOf(item) : [];
      const requirement = declare(item);
      factsOf(listed.has(requirement.file) ? requirement.file : file).declarations.push(requirement);
      return item.isActive ? [{ requirement, depth: depthOf(item) }] : [];
    });
    factsOf(file).document = writeDocument(settings.get(file)?.title ?? '', blocks);
    factsOf(file).documentIncludes = own.map(({ declared }) => declared.file);
  }
  return facts;
}

/** To Doorstop, `REQ001`, `req1` and `REQ-001` are one item. */
function uidKey(uid: string): string {
  return uid.toLowerCase().replace(/[-_.]?(?<!\d)0*(\d+)$/, ' $1');
}

function byLevel({ level: a }: Item, { level: b }: Item): number {
  const at = a.findIndex((part, index) => part !== b[index]);
  return at < 0 ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? -1);
}

function depthOf({ level }: Item): number {
  return Math.max(1, level.findLastIndex((part) => part !== 0) + 1);
}

/** A heading with no header takes the first line of its text. */
function proseOf(item: Item): DocumentBlock[] {
  const { title, statement = '' } = item.declared.fields;
  const lines = statement.split('\n');
  const heading = title ?? (item.level.at(-1) === 0 ? lines.shift()?.replace(/^#+ |\*\*/g, '') : undefined);
  return [{ heading: heading ?? '', depth: depthOf(item) }, { prose: lines.join('\n') }];
}
