import { REVISED_ID_PATTERN, withScenarioDots } from '../core/model/id.ts';
import type { Citation } from '../core/model/test.ts';
import { RANGE_END } from '../core/read/citation-patterns.ts';
import { commentAround, isCommentedOutTest, testsOfComment } from './owners.ts';
import type { Reading, Traits } from './reading.ts';
import { isRemark } from './remarks.ts';
import { isComment, lineOf, type Node } from './syntax.ts';

const ID_LIKE = String.raw`[\x60\[]?[\w./-]*\d\w*${RANGE_END}?[\x60\]]?`;
/** An ID that ends in no number, such as `auth/sign-in`, could be any word, so it must be all that follows. */
const NAMED = String.raw`[\p{L}\d]+(?:[-_./][\p{L}\d]+)+(?=\.?\s*$)`;
// The word must open a line or a sentence, so that "nothing verifies REQ-001 yet" claims nothing.
const VERIFIES = new RegExp(
  String.raw`(?:^[\s/*#!@"'-]*(?:<\w+>\s*)?|\.\s+)verifies:?\s+(${NAMED}|${ID_LIKE}(?:(?:[\s,;&+]|and\b)+${ID_LIKE})*)`,
  'giu',
);

const MAY_VERIFY = /verifies/iu;

export function verifiesIn(comment: Node): Traits {
  return { citations: verifiesInText(comment.text, lineOf(comment)) };
}

export function verifiesInText(comment: string, firstLine: number): Citation[] {
  if (!MAY_VERIFY.test(comment)) return [];
  return withScenarioDots(comment)
    .split('\n')
    .flatMap((line, index) =>
      [...line.matchAll(VERIFIES)]
        .filter((match) => !isRemark(line, match.index + match[0].search(/verifies/i), match.index + match[0].length))
        .map(([, text = '']): Citation => ({ form: 'comment', text, line: firstLine + index })),
    );
}

/** The `Verifies` comments directly above a node. A blank line detaches a comment, as does code on its line. */
export function verifiesAbove(node: Node, { text }: Reading): Traits {
  const citations: Citation[] = [];
  for (let below = node; ; ) {
    let end = below.startIndex;
    while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
    if (/\n.*\n/s.test(text.slice(end, below.startIndex))) break;
    const comment = end > 0 ? commentAt(node.tree.rootNode, end - 1) : undefined;
    if (!comment || isCommentedOutTest(comment)) break;
    if (text.slice(text.lastIndexOf('\n', comment.startIndex) + 1, comment.startIndex).trim()) break;
    citations.unshift(...(verifiesIn(comment).citations ?? []));
    below = comment;
  }
  return { citations };
}

function commentAt(root: Node, index: number): Node | undefined {
  let node = root.descendantForIndex(index, index + 1);
  // Rust's grammar divides a comment into its markers and its text.
  if (node && /doc_comment|^\*\/$|^\/\/$|^\/$/.test(node.type)) node = node.parent;
  if (node?.type.endsWith('_marker')) node = node.parent;
  return node && isComment(node) ? node : undefined;
}

const NUMBERS = String.raw`\d(?:[\d ,;&–-]|\.\d|and (?=\d)|requirements? (?=\d)){0,400}(?<=\d)`;
/** An OpenFastTrace ID that has lost its type or its revision. It is cited as written, so that it is reported. */
const PARTIAL_ID = String.raw`[\w.-]{1,200}~[\w.~-]{0,200}(?= ?\])`;
/** Kiro's line, which must open with the claim, or an OpenFastTrace tag of a kind of test. */
const TAG = new RegExp(
  String.raw`requirement(?<=^[ \t/*#"'_-]{0,60}(?:validates[:* ]{1,6})?requirement)s?[:* ]{1,6}${NUMBERS}` +
    String.raw`|\[ ?(\w{0,20}test)(?:~[^\s>\]]{0,200})? {0,3}-> {0,3}(${REVISED_ID_PATTERN}(?:, ?${REVISED_ID_PATTERN})*|${PARTIAL_ID})`,
  'gimu',
);
/** It takes a label: a file that several features have added to often mentions just one of them in passing. */
const FEATURE = /\b(?:feature|spec|capability)\W{0,2}:[ *`]*[\w./-]+/gi;

/** It must open its line, or follow the feature's name there. */
const PROPERTY = /Property(?<=^[ \t/*#"'_=-]{0,60}(?:Feature: [\w.-]{1,100}[, ]{1,3})?Property) \d+[:：].+/gm;

/** Gives tests the Kiro and OpenFastTrace tags in their comments, and notes the features that comments name. */
export function readTags(root: Node, { text, found }: Reading): void {
  if (found.tests.length === 0) return;
  const commentOrDocstringAt = (index: number) => commentAround(root.descendantForIndex(index, index + 1));
  const named = [...text.matchAll(FEATURE)].filter(({ index }) => commentOrDocstringAt(index));
  if (named.length > 0) found.features = [...new Set(named.map(([written]) => written))];
  for (const { 0: written, index } of text.matchAll(PROPERTY)) {
    const comment = commentOrDocstringAt(index);
    if (!comment || isRemark(text, index, index + written.length) || isRemark(written, 0, 0)) continue;
    const naming: Citation = { form: 'comment', text: written, line: lineOf(comment) };
    for (const test of testsOfComment(comment, found.tests))
      test.propertyComments = [...(test.propertyComments ?? []), naming];
  }
  if (!/requirements?[:* ]{1,6}\d|~\d|test ?->/i.test(text)) return;
  for (const { 0: all, 1: kind, 2: ids, index } of text.matchAll(TAG)) {
    const comment = commentOrDocstringAt(index);
    if (!comment || isRemark(text, index, index + all.length)) continue;
    // With no "Validates" before it, "Requirement 1.1 needs a server" is a sentence about the requirement.
    const isClaimed = kind || /validates[:* ]+$/i.test(text.slice(Math.max(0, index - 20), index));
    if (!isClaimed && /^ (?!through|to )[a-z]/.test(text.slice(index + all.length, index + all.length + 10))) continue;
    const before = text.slice(comment.startIndex, index);
    const above = comment.previousNamedSibling;
    const feature = `${above && isComment(above) ? above.text : ''}\n${comment.text}`.match(FEATURE)?.at(-1);
    const line = lineOf(comment) + before.split('\n').length - 1;
    // An item may need several kinds of test, so a tag's kind stays with its IDs.
    const tag = kind && `${kind} -> ${ids}`;
    const citation: Citation =
      ids && !/~.+~\d/.test(ids)
        ? { form: 'marker', text: ids, line }
        : { form: 'comment', text: tag ?? (feature ? `${feature}, ${all}` : all), line };
    for (const test of testsOfComment(comment, found.tests)) test.citations = [...test.citations, citation];
  }
}
