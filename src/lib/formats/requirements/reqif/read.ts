import { posix } from 'node:path';
import type { SpecOptions } from '../../../core/format.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { inWords, plural, slugOf } from '../../../core/util/text.ts';
import { Archive } from '../archive.ts';
import type { OwnNames } from '../columns.ts';
import { type DocumentBlock, writeDocument } from '../document.ts';
import { schemaProblem } from '../fields.ts';
import type { Kind } from '../kinds.ts';
import { FileError, orUnreadable, parseXml, SAVE_AGAIN } from '../xml.ts';
import { Item, meanings } from './attributes.ts';
import { documentIn, type ReqifDocument, type Specification } from './model.ts';
import { type End, type ReqifFacts, relate } from './relations.ts';

/** A spec object, and what was made of it. */
interface Entry {
  item: Item;
  kind: Kind;
  part?: string;
  /** The first specification that shows it. */
  home?: { title: string; prefix?: string };
  declared?: Declaration;
}

export function readReqif(
  { file, bytes = new Uint8Array() }: SourceText,
  { declarations: settings }: SpecOptions,
): ReqifFacts {
  return orUnreadable(file, () => {
    const documents = /z$/i.test(file) ? documentsIn(new Archive(bytes)) : [documentIn(parseXml(bytes))];
    const problems: Problem[] = [];
    const entries = entriesOf(documents, settings.columns, file, problems);
    const requirements = [...entries.values()].filter(({ kind }) => kind === 'requirement');
    const declarations = [...idsOf(requirements, file, problems)].map(([entry, id]) => {
      entry.declared = { ...entry.item.declare(id, file, problems), part: entry.part };
      return entry.declared;
    });
    const ends = new Map<string, End>(
      [...entries].map(([key, { item, declared }]) => [
        key,
        { name: declared?.id ?? item.writtenId() ?? item.title, declared },
      ]),
    );
    const outward = relate(
      documents.flatMap(({ relations }) => relations),
      ends,
    );
    const places = new Map<Declaration | undefined, number>(declarations.map((declared, at) => [declared, at]));
    const objects: ReqifFacts['objects'] = [...ends].map(([key, { name, declared }]) => [
      key,
      name,
      places.get(declared) ?? -1,
    ]);
    problems.push(...census(file, [...entries.values()]));
    return { declarations, objects, outward, document: pageOf(file, documents, entries), problems };
  });
}

function documentsIn(archive: Archive): ReqifDocument[] {
  const names = archive.names.filter((name) => /\.reqif$/i.test(name) && !name.startsWith('__MACOSX/'));
  if (names.length === 0) throw new FileError('holds no .reqif file', SAVE_AGAIN);
  return names.map((part) => ({ ...documentIn(archive.xml(part)), part }));
}

/** Every object by its identifier. Several documents of an archive may each hold a copy of one. */
function entriesOf(documents: ReqifDocument[], names: OwnNames, file: string, problems: Problem[]): Map<string, Entry> {
  const roleOf = meanings(names);
  const entries = new Map<string, Entry>();
  for (const { objects, specifications, part } of documents) {
    const places = specifications.flatMap((specification) => {
      const home = { title: titleOf(specification), prefix: new Item(specification, roleOf).prefix };
      return specification.outline.map((place) => ({ ...place, home }));
    });
    const firstPlaces = new Map(places.toReversed().map((place) => [place.identifier, place]));
    const items = objects.map((object) => new Item(object, roleOf));
    const areHeadingsTyped = items.some(({ hasHeadingType }) => hasHeadingType);
    const seen = new Set<string>();
    for (const item of items) {
      const { identifier, line } = item.object;
      if (seen.has(identifier))
        problems.push(
          schemaProblem({ id: file, file }, line, `has two objects with the IDENTIFIER "${identifier}"`, SAVE_AGAIN),
        );
      seen.add(identifier);
      const { home, isInTable = false } = firstPlaces.get(identifier) ?? {};
      if (!entries.has(identifier))
        entries.set(identifier, { item, kind: item.kind({ areHeadingsTyped, isInTable }), part, home });
    }
  }
  const outline = documents.flatMap(({ specifications }) => specifications).flatMap(({ outline }) => outline);
  const absent = outline.filter(({ identifier }) => !entries.has(identifier));
  if (absent[0]) {
    const identifiers = absent.map(({ identifier }) => identifier);
    const message = `${file} lists ${plural(absent.length, 'object')} that it does not hold: ${inWords(identifiers, 3)}.`;
    const hint = 'A requirement among them is in no total. Export the whole specification again.';
    problems.push({
      rule: 'left-out',
      severity: 'warning',
      subject: file,
      detail: 'absent',
      message,
      hint,
      file,
      line: absent[0].line,
    });
  }
  return entries;
}

function titleOf({ longName, values }: Specification): string {
  return longName || (values.find(({ name }) => name === 'ReqIF.Name')?.text ?? '');
}

/** An object with no ID of its own goes by its identifier, which is unique and lasts from one export to the next. */
function idsOf(requirements: Entry[], file: string, problems: Problem[]): Map<Entry, string> {
  const writtenId = ({ item, home }: Entry) => item.writtenId(home?.prefix);
  const namesakes = groupBy(requirements, writtenId);
  // One value on every object, as an anonymiser leaves, tells none apart. Other repeats are reported as duplicates.
  const isOneValue = namesakes.size === 1 && requirements.length > 2;
  // DOORS numbers the objects of each module from 1.
  const restarts = [...namesakes].some(
    ([id = '', same]) => /^\d+$/.test(id) && same.some(({ home }) => home !== same[0]?.home),
  );
  const unnamed = isOneValue ? requirements : (namesakes.get(undefined) ?? []);
  if (unnamed[0]) {
    const message = `In ${file}, the IDENTIFIER stands for the ID of ${plural(unnamed.length, 'requirement')} with none of ${unnamed.length > 1 ? 'their' : 'its'} own.`;
    const hint = 'Export the IDs as ReqIF.ForeignID, or name their attribute in `declarations.columns.id`.';
    problems.push({
      rule: 'left-out',
      subject: file,
      detail: 'ids',
      message,
      hint,
      file,
      line: unnamed[0].item.object.line,
    });
  }
  return new Map(
    requirements.map((entry) => {
      const id = isOneValue ? undefined : writtenId(entry);
      if (!id)
        return [
          entry,
          entry.item.object.identifier.match(/[\p{L}\d](?:.*[\p{L}\d])?/u)?.[0].replace(/[^\p{L}\d_.-]/gu, '-') ??
            'unnamed',
        ];
      return [entry, restarts && /^\d+$/.test(id) ? `${slugOf(entry.home?.title ?? '')}/${id}` : id];
    }),
  );
}

const NOUNS: Record<Kind, string> = {
  requirement: 'requirement',
  heading: 'heading',
  information: 'information object',
  empty: 'object with no text',
  'test case': 'test case',
};

/** Says what became of each object, where not all are requirements. */
function census(file: string, entries: Entry[]): Problem[] {
  const other = entries.find(({ kind }) => kind !== 'requirement');
  if (!other) return [];
  const kinds = groupBy(entries, ({ kind }) => kind as string);
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const count = kinds.get(kind)?.length;
    return count ? plural(count, noun, noun.replace(/ with|$/, 's$&')) : [];
  });
  const message = `${file} has ${plural(entries.length, 'spec object')}: ${inWords(counts)}.`;
  const hint =
    'Only the requirements count. To make an object one, give it text, and "Requirement" as its ReqIF.Category.';
  return [{ rule: 'left-out', subject: file, detail: 'objects', message, hint, file, line: other.item.object.line }];
}

/** Each specification in its order, and then the requirements that none of them shows. */
function pageOf(file: string, documents: ReqifDocument[], entries: Map<string, Entry>): string {
  const specifications = documents.flatMap((document) => document.specifications);
  const shown = new Set<Entry>();
  const blocksOf = (entry: Entry | undefined, depth: number): DocumentBlock[] => {
    if (!entry) return [];
    const { declared, item, kind } = entry;
    if (shown.has(entry)) return declared ? [{ prose: `See ${declared.id}.` }] : [];
    shown.add(entry);
    if (declared) return [{ requirement: declared, depth }];
    if (kind === 'heading' && !item.title) return [{ heading: item.statement.replace(/\\(.)|[*~]/gs, '$1'), depth }];
    return [{ heading: item.title, depth }, { prose: item.statement }];
  };
  const [only] = specifications.length === 1 ? specifications : [];
  const blocks = specifications.flatMap((specification) => [
    ...(only ? [] : [{ heading: titleOf(specification), depth: 1 }]),
    ...specification.outline.flatMap(({ identifier, depth }) =>
      blocksOf(entries.get(identifier), only ? depth : depth + 1),
    ),
  ]);
  const rest = [...entries.values()].filter((entry) => entry.declared && !shown.has(entry));
  const title = (only && titleOf(only)) || documents[0]?.title || posix.basename(file);
  return writeDocument(title, [...blocks, ...rest.flatMap((entry) => blocksOf(entry, 1))]);
}
