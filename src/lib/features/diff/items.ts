import { diffArrays } from 'diff';
import { isLive, type Test, type TestFile, testAddress } from '../../core/model/test.ts';
import { compareWorstFirst, directionOf, directionSchema } from '../../core/status/direction.ts';
import { groupBy, memoisePair } from '../../core/util/collections.ts';
import { compareWording, type Wording } from './fields.ts';
import type { Item, ItemChanges, StateChange, WordRun } from './model.ts';
import { type ChangedFiles, sourceOfTest } from './touched.ts';

/** What requirements and gates have in common. */
export interface Comparable extends Item {
  wording: Wording;
  reason: string;
  status?: string;
  milestone?: number;
  tests: Test[];
}

export function itemOf({ id, title, state, file, line }: Item): Item {
  return { id, title, state, file, line };
}

/** The items that both lists have, each as it was and as it is now. */
export function pairsOf<Entry extends { id: string }>(before: readonly Entry[], after: readonly Entry[]) {
  const earlier = new Map(before.map((entry) => [entry.id, entry]));
  return after.flatMap((now) => {
    const was = earlier.get(now.id);
    return was ? { was, now } : [];
  });
}

export function onlyIn<Entry extends { id: string }>(entries: readonly Entry[], others: readonly Entry[]): Entry[] {
  const ids = new Set(others.map(({ id }) => id));
  return entries.filter(({ id }) => !ids.has(id));
}

/** Gives each entry an `id` that is its identity and a count, so that repeats can be paired in order. */
export function numbered<Entry>(entries: readonly Entry[], identify: (entry: Entry) => string) {
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const identity = identify(entry);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return { id: `${identity}\0${seen.get(identity)}`, entry };
  });
}

/** Items are matched by ID alone, so a move to another file or line is no change. */
export function compareItems(before: Comparable[], after: Comparable[], lostTests: LostTests): ItemChanges {
  const pairs = pairsOf(before, after);
  const changed = pairs.filter(({ was, now }) => was.state !== now.state);
  return {
    added: onlyIn(after, before).map(itemOf),
    removed: onlyIn(before, after).map(itemOf),
    reworded: pairs.flatMap(({ was, now }) => {
      const texts = compareWording(was.wording, now.wording);
      return texts ? { ...itemOf(now), ...texts, words: diffWords(texts.before, texts.after) } : [];
    }),
    stateChanged: changed
      .map(({ was, now }) => ({
        ...itemOf(now),
        from: was.state,
        to: now.state,
        direction: isProposal(now) ? 'worse' : directionOf(was.state, now.state),
        reason: now.reason,
      }))
      .sort(regressionsFirst),
    retired: changed
      .filter(({ now }) => now.state === 'inactive' && !isProposal(now))
      .map(({ now }) => ({ ...itemOf(now), status: now.status ?? 'retired' })),
    rescheduled: pairs
      .filter(({ was, now }) => was.milestone !== now.milestone)
      .map(({ was, now }) => ({ ...itemOf(now), from: was.milestone ?? null, to: now.milestone ?? null })),
    testsLost: pairs.flatMap(({ was, now }) => {
      const tests = now.state === 'inactive' ? [] : lostTests(was.tests, now.tests);
      return tests.length > 0 ? { ...itemOf(now), tests } : [];
    }),
  };
}

export function regressionsFirst(a: StateChange, b: StateChange): number {
  const { options: directions } = directionSchema;
  return directions.indexOf(a.direction) - directions.indexOf(b.direction) || compareWorstFirst(a.to, b.to);
}

/** Going back to a proposal withdraws a promise and leaves no gap, where retiring one says that it is over. */
function isProposal({ state, status }: Comparable): boolean {
  return state === 'inactive' && status === 'proposed';
}

/** Beyond this many edits the texts have little in common, and comparing them takes quadratic time. */
const MAX_EDITS = 500;

/** A space, the punctuation that ends a word, or one letter of a script that has no spaces. */
const BETWEEN_WORDS = /( |[.,;:](?= |$)|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001\u3002])/u;

/** The runs that are not `added` spell `before`, and those that are not `removed` spell `after`. */
export function diffWords(before: string, after: string): WordRun[] {
  const words = (text: string) => text.split(BETWEEN_WORDS).filter(Boolean);
  const parts = diffArrays(words(before), words(after), { maxEditLength: MAX_EDITS }) ?? [
    { value: [before], removed: true, added: false },
    { value: [after], removed: false, added: true },
  ];
  const runs: WordRun[] = [];
  let [removed, added] = ['', ''];
  const endChange = () => {
    runs.push({ kind: 'removed', text: removed }, { kind: 'added', text: added });
    [removed, added] = ['', ''];
  };
  for (const [index, part] of parts.entries()) {
    const text = part.value.join('');
    // A lone space between two changes would cut one new phrase into single words.
    const isBridge = text === ' ' && index > 0 && index < parts.length - 1;
    if (part.removed || part.added || isBridge) {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    } else {
      endChange();
      runs.push({ kind: 'same', text });
    }
  }
  endChange();
  return runs.filter(({ text }) => text !== '');
}

type LostTests = (before: readonly Test[], after: readonly Test[]) => ItemChanges['testsLost'][number]['tests'];

/** A test that is gone was only moved or renamed if a new one has its name or its body. */
export function lostTestsIn(testFiles: readonly TestFile[], changed: ChangedFiles): LostTests {
  const testsNow = new Map(testFiles.flatMap(({ tests }) => tests.map((test) => [testAddress(test), test] as const)));
  const bodyOf = (test: Test, side: 'before' | 'after') => sourceOfTest(changed, test, side).replace(nameOf(test), '');

  const compare: LostTests = (before, after) => {
    const [had, has] = [before.filter(isLive), after.filter(isLive)];
    const [gone, gained] = [missingFrom(had, has), missingFrom(has, had)];
    const vanished = gone.filter((test) => !testsNow.has(testAddress(test)));
    const unmoved = unpaired(vanished, gained, nameOf);
    const left = unpaired(unmoved.before, unmoved.after, bodyOf);
    const lost = new Set(left.before);
    return gone.flatMap((test) => {
      const [name, still] = [test.path.join(' › '), testsNow.get(testAddress(test))];
      const idle = still?.mode === 'hollow' ? 'hollowed' : 'disabled';
      if (still) return { name, how: isLive(still) ? 'unlinked' : idle, file: still.file, line: still.line };
      const how = left.after.length >= lost.size ? 'replaced' : 'removed';
      return lost.has(test) ? { name, how, file: test.file, line: test.line } : [];
    });
  };
  return memoisePair(compare);
}

/** What remains of each side once the tests that share a key are paired off, one to one. */
function unpaired(before: Test[], after: Test[], keyOf: (test: Test, side: 'before' | 'after') => string) {
  const partners = groupBy(after, (test) => keyOf(test, 'after'));
  partners.delete('');
  const paired = new Set<Test>();
  const alone = before.filter((test) => {
    const partner = partners.get(keyOf(test, 'before'))?.pop();
    if (partner) paired.add(partner);
    return !partner;
  });
  return { before: alone, after: after.filter((test) => !paired.has(test)) };
}

function nameOf({ path }: Test): string {
  return path.at(-1) ?? '';
}

function missingFrom(tests: readonly Test[], others: readonly Test[]): Test[] {
  const addresses = new Set(others.map(testAddress));
  return tests.filter((test) => !addresses.has(testAddress(test)));
}
