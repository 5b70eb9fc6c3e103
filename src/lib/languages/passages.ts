// Notes where a file holds something like an ID that no citation took, so that a gap can say why it did not count.
import type { Citation, Passage, Test } from '../core/model/test.ts';
import { collapseSpace } from '../core/util/text.ts';
import { commentAround, stringAround, testsOfCode, testsOfComment } from './owners.ts';
import type { Reading } from './reading.ts';
import { isRemark } from './remarks.ts';
import type { Node } from './syntax.ts';

/**
 * Readers know no IDs, so this goes by shape: capitals (or a lone R) and a number, three capitalised words with dashes,
 * `req_` and a number, OpenFastTrace's tildes, OpenSpec's slash after a label, or a dotted number or name where its surroundings set it apart from a float or a member.
 */
const SIGN = new RegExp(
  [
    String.raw`[A-Z]{2}\d|[A-Z]\d{1,3}[-_]\d|R(?<!\w.)\d|[A-Z](?:[-_][a-z]{1,30}){0,3}[-_.]\d`,
    String.raw`req_(?:[a-z]{1,30}_){0,3}\d|-[A-Z]\w{0,30}-[A-Z]|[A-Z]-[A-Z]\d|\w~\d`,
    String.raw`\d\.\d+\.\d|["']\d+\.\d+["']|(?:[Rr]eq|[Ss]pec)\w{0,9}:? \d+\.\d`,
    String.raw`(?:@\w{1,20}|:) [a-z][\w-]{0,60}/[a-z]`,
    String.raw`\[\w{1,20} [a-z]\w{0,30}[-.]\w[\w.-]{0,100}\]`,
  ].join('|'),
  'g',
);
/** Looks back from its offset, for the word that ends there. */
const WORD_START = /(?<=(\w[\w.~/-]{0,199}))/y;
const WORD_END = /^[\w.~/-]*\w|^/;
/** Enough to show a form that recurs. Data can repeat an ID thousands of times. */
const MOST_OF_A_WORD = 3;
const MOST_IN_A_FILE = 2000;
const CONTEXT = 100;

export function readPassages(root: Node, { text, found }: Reading): void {
  const { tests } = found;
  const cited = new Map<number, string>();
  const citations = new Set<Citation>();
  for (const test of tests) for (const citation of test.citations) citations.add(citation);
  for (const citation of citations)
    cited.set(citation.line, `${cited.get(citation.line) ?? ''} ${citation.text}`.slice(-2000));
  const counts = new Map<string, number>();
  const passages: Passage[] = [];
  /** One docstring or comment often holds many IDs. */
  const places = new Map<number, Place>();
  let [line, lineStart, lineEnd, passed] = [0, 0, -1, 0];
  for (const { 0: sign, index } of text.matchAll(SIGN)) {
    const inside = index + sign.search(/\w\W*$/);
    if (inside < passed) continue;
    if (passages.length === MOST_IN_A_FILE) break;
    for (; lineEnd < inside; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart) >>> 0;
    }
    WORD_START.lastIndex = inside;
    const start = inside - (WORD_START.exec(text)?.[1]?.length ?? 0);
    passed = inside + (WORD_END.exec(text.slice(inside, inside + CONTEXT))?.[0].length ?? 0);
    const word = text.slice(start, passed);
    const count = counts.get(word) ?? 0;
    if (count === MOST_OF_A_WORD || cited.get(line)?.includes(word)) continue;
    counts.set(word, count + 1);
    const node = root.descendantForIndex(start, start + 1) ?? root;
    const place = places.get(node.id) ?? placeOf(node, tests);
    places.set(node.id, place);
    const { kind, owners, call, isOnFile } = place;
    passages.push({
      kind: kind === 'comment' && isRemark(text, start, passed) ? 'remark' : kind,
      line,
      before: text
        .slice(Math.max(call?.startIndex ?? lineStart, start - 2 * CONTEXT), start)
        .replace(/\s+/g, ' ')
        .trimStart()
        .slice(-CONTEXT),
      word,
      after: collapseSpace(`.${text.slice(passed, Math.min(lineEnd, passed + CONTEXT / 2))}`).slice(1),
      isOnTest: owners.length > 0,
      isOnFile,
    });
  }
  if (passages.length > 0) found.passages = passages;
}

const CALL =
  /^(call|(\w+_)?call_expression|method_invocation|invocation_expression|annotation|attribute|macro_invocation)$/;
const ARGUMENT = /argument|^(element_value_\w+|token_tree|list|array|assignment_expression)$/;

interface Place {
  kind: Passage['kind'];
  owners: Test[];
  call?: Node;
  isOnFile?: true;
}

function placeOf(node: Node, tests: Test[]): Place {
  const comment = commentAround(node);
  if (comment) {
    const owners = testsOfComment(comment, tests);
    const isOnFile = owners.length > 0 && testsOfComment(comment, owners, { mayOpenFile: false }).length === 0;
    return { kind: 'comment', owners, isOnFile: isOnFile || undefined };
  }
  const literal = stringAround(node);
  const owners = testsOfCode(node, tests);
  const argument = (literal ?? node).parent;
  let call = argument;
  while (call && ARGUMENT.test(call.type)) call = call.parent;
  // A long string in a call is a message or data, and no argument that could be an ID.
  const isWord = !literal || !/\w \w+ \w/.test(literal.text.slice(0, 2 * CONTEXT));
  if (call && call !== argument && CALL.test(call.type) && isWord && !givesValue(call))
    return { kind: 'call', owners, call };
  return { kind: literal ? 'string' : 'code', owners };
}

/** A call that cites is a statement or a mark. One whose result is kept or passed on has the ID for its data. */
function givesValue(call: Node): boolean {
  let user = call.parent;
  while (user && /^(await\w*|expression_list|equals_value_clause)$/.test(user.type)) user = user.parent;
  const isUsed = /assign|declarator|(var|let|property)_declaration|argument|comparison|binary/.test(user?.type ?? '');
  return isUsed && !/^(annotation|attribute)$/.test(call.type) && !/^[\w.]*\bmark\./.test(call.text);
}
