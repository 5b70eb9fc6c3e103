import type { Workspace } from '../../core/analyze.ts';
import { isInArea } from '../../core/model/area.ts';
import { formatLocation } from '../../core/model/location.ts';
import { needsTest, type Requirement } from '../../core/model/requirement.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import { wordingFields } from '../../core/model/written-fields.ts';
import { uniqueBy } from '../../core/util/collections.ts';
import { inWords, nearest } from '../../core/util/text.ts';
import { type Candidate, loadRanker, type TestRanker } from '../suggestions/ranker.ts';
import type { LinkEditor } from './editor.ts';
import type { Namesakes } from './fingerprints.ts';
import { pairKey, type RecordedLink } from './model.ts';
import type { Card } from './progress.ts';

const CANDIDATES_EACH = 3;
/** How far down the ranking to look for candidates that are in the folder and not rejected. */
const RANKED = 50;

/** A whole is proven by its parts, and a test that is linked to it would hide their gaps. */
export function needsLink(requirement: Requirement): boolean {
  return needsTest(requirement) && !requirement.parts;
}

/** A requirement's likeliest tests, less those that were rejected or are recorded already. */
export function candidatesFor(editor: LinkEditor, ranker: TestRanker, requirement: Requirement): Candidate[] {
  return ranker.candidates(requirement, RANKED).filter(({ test }) => isOpen(editor, requirement, test));
}

function isOpen(editor: LinkEditor, { id }: Requirement, test: Test): boolean {
  return !test.reportOnly && editor.recordedFor({ id, test: testAddress(test) }).length === 0;
}

/**
 * What to ask, in order: links in doubt, broken links, suggestions from the best down, better tests for doubtful links,
 * and agents' answers. `area` holds requirements, or else tests.
 */
export async function reviewCards({ repository }: Workspace, editor: LinkEditor, area?: string): Promise<Card[]> {
  const { analysis } = editor;
  const inArea = editor.inArea(area);
  const testFolder = inArea.length === 0 ? area : undefined;
  const requirements = new Set(
    (testFolder === undefined ? inArea : analysis.requirements).filter(({ state }) => state !== 'inactive'),
  );
  const isWanted = ({ file }: Test) => testFolder === undefined || isInArea({ file }, testFolder);
  const cardOf = (
    requirement: Requirement | undefined,
    test: Test | undefined,
    reason: string,
    link?: RecordedLink,
  ) => {
    if (!requirement || !test || !requirements.has(requirement) || !isWanted(test)) return [];
    return [makeCard(editor, requirement, test, reason, link)];
  };
  const ofLinks = (keep: (link: RecordedLink) => unknown, reason: (link: RecordedLink) => string) =>
    analysis.links.all.filter(keep).flatMap((link) => {
      const requirement = editor.requirements.get(link.current.id) ?? likelyRequirement(editor, link);
      return cardOf(requirement, link.tests[0] ?? likelyTest(editor, link), reason(link), link);
    });

  const ranker = await loadRanker(analysis, repository);
  const suggested = [...requirements]
    .filter(needsLink)
    .map((requirement) => {
      const candidates = candidatesFor(editor, ranker, requirement).filter(({ test }) => isWanted(test));
      return { requirement, candidates: candidates.slice(0, CANDIDATES_EACH) };
    })
    .sort((a, b) => (b.candidates[0]?.score ?? 0) - (a.candidates[0]?.score ?? 0));
  const unlinked = new Set(suggested.map(({ requirement }) => requirement.id));
  const cards = [
    ...ofLinks(
      ({ status }) => status === 'doubted',
      ({ entry, fault }) => `${entry.by} linked these. The link is in doubt, because ${fault}.`,
    ),
    ...ofLinks(
      ({ status }) => status === 'broken',
      ({ entry }) => `The link from ${entry.id} to ${entry.test} is broken. These have the nearest names.`,
    ),
    ...suggested.flatMap(({ requirement, candidates }) =>
      candidates.flatMap((candidate) => cardOf(requirement, candidate.test, `Suggested: ${describeMatch(candidate)}.`)),
    ),
    ...ranker
      .doubtfulLinks()
      .filter(({ requirement, better }) => isOpen(editor, requirement, better.test))
      .flatMap(({ requirement, better }) => {
        const present = inWords(
          requirement.tests.map(({ test }) => `"${test.path.at(-1)}"`),
          3,
        );
        const reason = `It is linked to ${present}, but this test is far more like it: ${describeMatch(better)}.`;
        return cardOf(requirement, better.test, `${reason} Accepting adds this link and removes none.`);
      }),
    ...ofLinks(
      ({ status, entry }) => status === 'sound' && entry.agent,
      ({ entry }) => `An agent, ${entry.by}, linked these. Accepting makes the link yours.`,
    ),
    ...ofLinks(
      ({ status, entry, current }) => status === 'rejected' && entry.agent && unlinked.has(current.id),
      ({ entry }) => `An agent, ${entry.by}, rejected this test, and the requirement still needs one.`,
    ),
  ];
  return uniqueBy(cards, ({ pair }) => pairKey(pair));
}

function describeMatch({ score, words }: Candidate): string {
  return `score ${score.toFixed(2)}${words.length > 0 ? `, from ${words.slice(0, 6).join(', ')}` : ''}`;
}

function likelyRequirement({ requirements }: LinkEditor, { entry }: RecordedLink): Requirement | undefined {
  return requirements.get(nearest(entry.id, requirements.keys()) ?? '');
}

/** The nearest name in the same file, or else the same name in another. */
function likelyTest({ fingerprints: { tests } }: LinkEditor, { entry }: RecordedLink): Test | undefined {
  const cut = entry.test.indexOf('::');
  const [file, name] = [entry.test.slice(0, cut + 2), entry.test.slice(cut)];
  const addresses = [...tests.keys()];
  const neighbours = addresses.filter((address) => address.startsWith(file));
  return tests.get(nearest(entry.test, neighbours) ?? addresses.find((address) => address.endsWith(name)) ?? '')?.[0];
}

function makeCard(editor: LinkEditor, requirement: Requirement, test: Test, reason: string, link?: RecordedLink): Card {
  const tests = editor.fingerprints.tests.get(testAddress(test)) as Namesakes;
  const pair = editor.fingerprints.ofPair(requirement, tests);
  const earlier = new Set([...editor.recordedFor(pair), ...(link ? [link] : [])]);
  return {
    pair,
    earlier: [...earlier].map(({ entry }) => entry),
    reason,
    requirement: showRequirement(editor, requirement),
    test: showTest(editor, tests),
  };
}

export function showRequirement({ analysis, requirements }: LinkEditor, requirement: Requirement): Card['requirement'] {
  const { id, title, statement } = requirement;
  const whole = requirements.get(analysis.relatives.get(id)?.parents[0] ?? '');
  const fields = wordingFields(requirement).map(({ name, text }) => `${name}: ${text}`);
  return {
    title,
    statement: [statement, ...fields].join('\n\n'),
    place: formatLocation(requirement),
    whole: whole?.title,
  };
}

export function showTest({ sourceOf }: LinkEditor, tests: Namesakes): Card['test'] {
  const source = tests.map((test) => dedent(sourceOf(test, { withDecorators: true }) ?? '')).join('\n\n');
  return { name: tests[0].path.join(' › '), place: formatLocation(tests[0]), source };
}

function dedent(source: string): string {
  const [indent = ''] = /^[ \t]*/.exec(source) ?? [];
  return source
    .split('\n')
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n');
}
