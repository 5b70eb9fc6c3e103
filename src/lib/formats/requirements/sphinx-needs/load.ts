// Reads the needs of all files together, since types, links and changes span them.
import { posix } from 'node:path';
import type { ParsedSpec } from '../../../core/format.ts';
import type { Loader } from '../../../core/load/loader.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { familyOf } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import type { WrittenId } from '../../../core/read/scan.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { inWords, nearest } from '../../../core/util/text.ts';
import { type DocumentBlock, textAsMarkdown, writeDocument } from '../document.ts';
import { declareNeeds } from './declare.ts';
import { extendNeeds } from './extend.ts';
import { type Need, type NeedsFile, needsIn } from './model.ts';
import { readNeeds } from './read.ts';
import { confOf, importedFile, loadSettings, type NeedType } from './settings.ts';
import { requirementTypes } from './types.ts';

/** The needs in each file, as copies that may be changed, with the types and other projects' needs that conf.py adds. */
export async function parseNeeds(loader: Loader, paths: string[]) {
  const files = new Map<string, NeedsFile>();
  const types: NeedType[] = [];
  const external: Need[] = [];
  for (const [conf, own] of groupBy(paths, (file) => confOf(file, loader))) {
    const settings = await loadSettings(conf, loader);
    types.push(...settings.types);
    for (const [file, read] of await loader.parse('sphinx-needs', own, readNeeds, settings))
      files.set(file, structuredClone(read));
    for (const { file, prefix } of settings.external.filter(({ file }) => loader.repository.has(file)))
      for (const read of (await loader.parse('sphinx-needs', [file], readNeeds, settings)).values())
        for (const need of needsIn(read)) external.push({ ...need, id: prefix + need.id, isExternal: true });
  }
  return { files, types, external };
}

export async function loadNeeds(
  listed: ReadonlyMap<string, ParsedSpec>,
  loader: Loader,
): Promise<Map<string, ParsedSpec>> {
  const { config, problems } = loader;
  const { files, types, external } = await parseNeeds(loader, [...listed.keys()]);
  const needs = withoutRepeats([...external, ...[...files.values()].flatMap(needsIn)]);
  const extensions = [...files.values()].flatMap((each) => each.extensions);
  problems.push(...extendNeeds(needs, extensions), ...unlistedImports(files, loader));

  const own = needs.filter(({ isExternal }) => !isExternal);
  const chosen = config.declarations.types ?? [];
  const counted = chosen.length > 0 ? new Set(chosen) : requirementTypes(own, types);
  const isRequirement = ({ type, isExternal }: Need) => counted.has(type) && !isExternal;
  const declared = declareNeeds(needs, isRequirement, config.declarations.columns, problems);
  problems.push(...misspeltTypes(own, counted, types));
  if (chosen.length === 0) problems.push(...uncountedTypes(own.filter((need) => !isRequirement(need))));

  const ids = new Set(needs.map(({ id }) => id));
  const shown = new Set(own);
  return new Map(
    [...files].map(([file, read]) => {
      const blocks = read.outline.flatMap((part) => {
        if (!('need' in part)) return part;
        return shown.has(part.need) ? blocksOf(part, declared.get(part.need)) : [];
      });
      const facts: ParsedSpec = {
        format: 'sphinx-needs',
        declarations: needsIn(read).flatMap((need) => declared.get(need) ?? []),
        writtenIds: unexplainedIds(listed.get(file)?.writtenIds ?? [], read, ids),
        document: blocks.length > 0 || read.title ? writeDocument(read.title, blocks) : undefined,
        problems: [],
      };
      return [file, facts];
    }),
  );
}

/** A needs.json that was built from the sources repeats their needs. */
function withoutRepeats(needs: Need[]): Need[] {
  const isBuilt = ({ file }: Need) => posix.extname(file) === '.json';
  const written = new Set(needs.filter((need) => !isBuilt(need)).map(({ id }) => id));
  return needs.filter((need) => !isBuilt(need) || !written.has(need.id));
}

/** A page with no need, such as a changelog, may well name IDs that are gone. */
function unexplainedIds(written: WrittenId[], read: NeedsFile, known: Set<string>): WrittenId[] {
  const inert = new Uint8Array(written.reduce((last, { line }) => Math.max(last, line), 0) + 1);
  for (const [first, last] of read.inertLines) inert.fill(1, first, last + 1);
  const hasNeeds = needsIn(read).length > 0;
  return written.filter(({ id, line, lead }) => !known.has(id) && !inert[line] && (hasNeeds || lead));
}

function blocksOf({ need, depth }: { need: Need; depth: number }, requirement?: Declaration): DocumentBlock[] {
  if (requirement) return [{ requirement, depth }];
  const label = `**${textAsMarkdown(need.title || need.id)}** (${textAsMarkdown(`${need.type} ${need.id}`)})`;
  return [{ prose: label }, { prose: need.content }];
}

function unlistedImports(files: Map<string, NeedsFile>, loader: Loader): Problem[] {
  return [...files].flatMap(([file, { imports }]) =>
    imports
      .filter(({ path }) => !files.has(importedFile(path, file, loader)))
      .map(({ path, line }) => ({
        rule: 'need-unread',
        subject: path,
        message: `The needs that are imported from ${path} are not read.`,
        hint: 'List that file under `requirements`.',
        file,
        line,
      })),
  );
}

/** A need of an undefined type that is nearly a requirement's, with an ID of a requirement's family. */
function misspeltTypes(needs: Need[], counted: Set<string>, defined: NeedType[]): Problem[] {
  const families = new Set(needs.filter(({ type }) => counted.has(type)).map(({ id }) => familyOf(id)));
  const known = new Set([...counted, ...defined.map(({ directive }) => directive)]);
  return needs.flatMap(({ id, type, file, line }) => {
    const meant = !known.has(type) && families.has(familyOf(id)) && nearest(type, counted, 2);
    const message = `${id} is not counted, because its type \`${type}\` is not known.`;
    return meant ? { rule: 'id-unread', subject: id, message, hint: `Did you mean \`${meant}\`?`, file, line } : [];
  });
}

function uncountedTypes(needs: Need[]): Problem[] {
  const [first] = needs;
  if (!first) return [];
  const counts = [...groupBy(needs, ({ type }) => type)].map(([type, own]) => `${type} (${own.length})`);
  const message = `Needs of these types are not counted as requirements: ${inWords(counts, counts.length)}.`;
  const hint = 'To choose for yourself, list the types that are requirements under `declarations.types`.';
  return [{ rule: 'left-out', subject: 'types', message, hint, file: first.file, line: first.line }];
}
