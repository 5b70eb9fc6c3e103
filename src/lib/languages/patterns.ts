// Finds `citations.patterns` in a file whose tests are known. One pass serves every language.
import { withScenarioDots } from '../core/model/id.ts';
import type { Citation, Test } from '../core/model/test.ts';
import {
  type CitationPattern,
  CRITERIA,
  compilePattern,
  GLOSS,
  IN_PROSE,
  RANGE_MARK,
} from '../core/read/citation-patterns.ts';
import { isPlainDescription, type PlaceInComment, tagsSummary } from './descriptions.ts';
import { commentAround, stringAround, testsOfCode, testsOfComment } from './owners.ts';
import type { Reading } from './reading.ts';
import { isAside, isRemark } from './remarks.ts';
import { lineOf, type Node } from './syntax.ts';

export function readPatterns(root: Node, { text, settings, found: { tests } }: Reading): void {
  if (tests.length === 0) return;
  const patterns = settings.patterns.map(compilePattern);
  for (const pattern of patterns.filter(({ kind }) => kind !== 'prose')) {
    for (const test of tests) test.citations = test.citations.flatMap((each) => inTitleOrName(each, pattern));
    if (pattern.kind === 'bare') continue;
    for (const match of text.matchAll(pattern.expression)) {
      const start = startOf(match);
      const node = root.descendantForIndex(start, start + 1);
      if (!node) continue;
      const comment = commentAround(node);
      if (comment) inComment(match, start, comment, pattern, text, tests);
      // In a string it is data, or a title, which has been read.
      else if (pattern.kind === 'code' && !stringAround(node))
        cite(testsOfCode(node, tests), citationOf(match, isQuoted(match) ? 'marker' : 'name', lineOf(node)));
    }
  }
  const wordless = patterns.filter(({ kind }) => kind === 'bare' || kind === 'prose');
  citeNarrowest(wordless.flatMap((pattern) => mentionsOf(pattern, root, text, tests)));
  if (!settings.descriptions) return;
  const tags = mentionsOf(compilePattern(IN_PROSE), root, text, tests, (place) => tagsSummary(place, text));
  citeNarrowest(tags.filter((tag) => isPlainDescription(tag, tag.owners, text)));
}

function startOf({ index, groups }: RegExpExecArray): number {
  return index + (groups?.margin?.length ?? 0);
}

/** One ID in a comment that makes no claim in words, with the tests that the comment is on. */
interface Mention extends PlaceInComment {
  citation: Citation;
  owners: Test[];
}

function mentionsOf(
  { kind, expression }: CitationPattern,
  root: Node,
  text: string,
  tests: Test[],
  isTag?: (place: PlaceInComment) => boolean,
): Mention[] {
  const isInProse = kind === 'prose';
  return [...text.matchAll(expression)].flatMap((match) => {
    const [start, end] = [startOf(match), match.index + match[0].length];
    const comment = commentAround(root.descendantForIndex(start, start + 1));
    if (!comment || isRemark(text, start, end) || (isInProse ? isAside(text, start, end) : isWrapped(text, start, end)))
      return [];
    if (isTag && !isTag({ comment, start, end })) return [];
    // A list at the top of a file, as under "References:", does not say that each test there proves each ID.
    const owners = testsOfComment(comment, tests, { mayOpenFile: isInProse && !isTag });
    const citation = { ...citationOf(match, 'comment', lineAt(start, comment, text)), ...(isInProse && { isInProse }) };
    return citation.text
      .split(' ')
      .map((word) => ({ citation: { ...citation, text: word }, owners, comment, start, end }));
  });
}

/** One clause that says what a test checks, in Go's style or after a label. Even if it ran on to the ID, it would claim that. */
const SUMMARY =
  /^\W*(?:Test\w+ (?:checks|verifies|validates|tests|ensures)|@test|@brief|TEST:|Test:) (?!.*(?:[,;]|\. |\bbut\b))/;
const ENDS_OPEN = /\b(?:about|and|as|by|for|from|in|of|on|or|the|to|with)\s*$/;

/** Whether a line of a comment starts at `start` only because the sentence on the line above was wrapped there. */
function isWrapped(text: string, start: number, end: number): boolean {
  const [above = '', margin = ''] = text
    .slice(Math.max(0, start - 400), start)
    .split('\n')
    .slice(-2);
  const marks = /^\s*(\/\/+|#+|\*|)\s*$/.exec(margin)?.[1];
  if (
    marks === undefined ||
    !above
      .trimStart()
      .replace(/^\/(?=\*)/, '')
      .startsWith(marks)
  )
    return false;
  // `REQ-1: It adds` starts afresh under a summary with no full stop.
  if (/^: \p{Lu}/u.test(text.slice(end - 1, end + 2)) && SUMMARY.test(above) && !ENDS_OPEN.test(above)) {
    const joined = `${above.trimEnd()} ${text.slice(start, end)}`;
    return [isRemark, isAside].some((holds) => holds(joined, joined.length - (end - start), joined.length));
  }
  // A line that leads with an ID of its own is the previous entry of a list.
  return /\p{L} .*[\p{Ll},(]\s*$/u.test(above) && !/^\W*[A-Z][\w.-]*\d/.test(above);
}

/**
 * The narrowest mention of an ID decides. A comment on a file or class often lists what its tests cite one by one, and
 * the other tests there prove nothing about it.
 */
function citeNarrowest(mentions: Mention[]): void {
  for (const { citation, owners } of mentions.sort((a, b) => a.owners.length - b.owners.length)) {
    // A range sums up its tests if one of them names either end.
    const ends = citation.text.split('..');
    const isCited = owners.some(({ citations }) =>
      citations.some(({ text }) => text.split(/[^\w.~/-]+|\.\./).some((word) => ends.includes(word))),
    );
    if (!isCited) cite(owners, citation);
  }
}

function lineAt(index: number, comment: Node, text: string): number {
  return lineOf(comment) + text.slice(comment.startIndex, index).split('\n').length - 1;
}

export function inTitleOrName(citation: Citation, { kind, expression }: CitationPattern): Citation[] {
  const { form, text, line, isFromPattern } = citation;
  if (isFromPattern || (form !== 'title' && (form !== 'name' || kind !== 'name'))) return [citation];
  const found = [...text.matchAll(expression)].map((match) => ({ ...citation, ...citationOf(match, form, line) }));
  // The rest of `Test_S_003_FR_004_and_FR_005` is about the same feature.
  const feature = found[0]?.feature;
  return [...found, feature ? { ...citation, feature } : citation];
}

function inComment(
  match: RegExpExecArray,
  start: number,
  comment: Node,
  { kind }: CitationPattern,
  text: string,
  tests: Test[],
): void {
  const end = match.index + match[0].length;
  const isCommentedOut =
    kind === 'name'
      ? text.charAt(end) === '('
      : kind === 'code' && (isQuoted(match) || /#\[\w/.test(text.slice(Math.max(0, start - 2), start + 3)));
  if (isCommentedOut || isRemark(text, start, end)) return;
  cite(testsOfComment(comment, tests), citationOf(match, 'comment', lineAt(start, comment, text)));
}

function isQuoted([written]: RegExpExecArray): boolean {
  return /["']$/.test(written);
}

const BESIDE_ID = new RegExp(`${CRITERIA}|${GLOSS}`, 'g');
const RANGE_MARKS = new RegExp(`(?<=\\d)${RANGE_MARK}`, 'gi');

function citationOf({ groups = {} }: RegExpExecArray, form: Citation['form'], line: number): Citation {
  const { ids = '', feature } = groups;
  const words = withScenarioDots(ids)
    .replace(BESIDE_ID, '')
    .replace(RANGE_MARKS, '..')
    .replace(/(?<=\d), ?(?=0\d)/g, '/')
    .split(/(?:[\s,;&+|"'`*#!→]|->|__|\B\/|\/\B)+/)
    .filter((word) => word && word !== 'and');
  return { form, text: words.join(' '), line, isFromPattern: true, ...(feature && { feature }) };
}

function cite(tests: Test[], citation: Citation): void {
  // Tests share the list that their suite gave them.
  for (const test of tests) test.citations = [...test.citations, citation];
}
