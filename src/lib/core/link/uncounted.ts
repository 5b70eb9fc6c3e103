// Where test files mention declared IDs without citing them.
import type { Location } from '../model/location.ts';
import type { Citation, Passage, TestFile } from '../model/test.ts';
import { getOrCompute, memoise } from '../util/collections.ts';
import { idsInSlot, readCitation } from './citations.ts';
import { seenFrom } from './features.ts';
import type { IdIndex } from './ids.ts';

export interface UncountedMention extends Location, Omit<Passage, 'word'> {
  written: string;
  /** Undefined where it is declared in several features, and the file names none of them. */
  id: string | undefined;
}

export function uncountedMentions(testFiles: readonly TestFile[], index: IdIndex): UncountedMention[] {
  const wordsSeenFrom = memoise((_: IdIndex) => new Map<string, FoundId | undefined>());
  const mentions: UncountedMention[] = [];
  for (const testFile of testFiles) {
    const ids = seenFrom(testFile, index);
    const words = wordsSeenFrom(ids);
    for (const passage of [...(testFile.passages ?? []), ...uncitingNames(testFile, ids)]) {
      const found = getOrCompute(words, passage.word, (word) => findId(word, ids));
      if (!found) continue;
      const { written, id, start } = found;
      const { word, kind, line, isOnTest, isOnFile } = passage;
      const before = passage.before + word.slice(0, start);
      const after = word.slice(start + written.length) + passage.after;
      mentions.push({ kind, line, isOnTest, isOnFile, before, after, written, id, file: testFile.file });
    }
  }
  return mentions;
}

interface FoundId {
  written: string;
  id: string | undefined;
  start: number;
}

/** The ID may be joined to a word before it, as in `Tests_SRS_001`. */
function findId(word: string, ids: IdIndex): FoundId | undefined {
  const numbered = ids.folders.withNames(word);
  const ofFeature = numbered === word ? undefined : ids.resolve(numbered);
  if (ofFeature) return { written: word, id: ofFeature, start: 0 };
  const starts = word.includes('_') ? word.matchAll(/^|(?<=[A-Za-z]_|\d_(?=[A-Z]))/g) : [{ index: 0 }];
  for (const { index } of starts) {
    for (const { written, id = ids.resolveClause(written)?.id } of idsInSlot(word.slice(index), ids, false)) {
      // A scenario may be set off by a slash, where its ID has a dot.
      const start = word.replaceAll('/', '.').indexOf(written.replaceAll('/', '.'), index);
      if (start >= 0 && (id || ids.knows(written))) return { written, id, start };
    }
  }
  return undefined;
}

/** Names that hold a number, and from which no ID was read. */
function uncitingNames({ tests }: TestFile, ids: IdIndex): Passage[] {
  const names = new Set<Citation>();
  for (const { citations } of tests) {
    if (citations.some(({ isFromPattern, form }) => isFromPattern && form === 'name')) continue;
    for (const citation of citations)
      if (citation.form === 'name' && /_\d+_\d|[A-Z]_\d/.test(citation.text)) names.add(citation);
  }
  return [...names]
    .filter((name) => !readCitation(name, ids).some(({ id }) => id))
    .map(({ text, line }) => ({ kind: 'name', line, before: '', word: text, after: '', isOnTest: true }));
}
