// Whether a test's source shows for certain that it checks nothing. Whatever is in doubt is live.
import { asserts, isCitingCall } from '../body.ts';
import { mayHoldId, type Reading, type Traits } from '../reading.ts';
import { blank, field, isInside, lineOf, type Node } from '../syntax.ts';
import type { Idioms } from './idioms.ts';
import { type InertCode, readInertCode } from './words.ts';

/** A decorator, annotation or attribute on a test. */
interface Mark {
  name: string;
  node: Node;
}

/** What a test's declaration adds to its body. */
interface Head {
  marks?: Mark[];
  /** Those that the runner fills with something of its own, as it does `done`. */
  parameters?: string[];
}

/** Marks that only name, label, repeat or schedule a test. Any other may run code of its own around it. */
const PLAIN_MARK =
  /^(test|fact|testmethod|displayname|description|tags?|trait|(test)?(category|property)|order|timeout|allow|cfg|doc|patch|object)$/i;

/** The traits of a test with this body. The caller has seen that the test asks for no fixture. */
export function hollowTraits(
  body: Node,
  idioms: Idioms,
  reading: Reading,
  { marks = [], parameters = [] }: Head = {},
): Traits {
  const { patterns, markers } = reading.settings;
  let { text } = body;
  const erase = (start: number, end: number) => {
    const [from, to] = [start - body.startIndex, end - body.startIndex];
    text = text.slice(0, from) + blank(text.slice(from, to)) + text.slice(to);
  };
  if (text.length > LONGEST_BODY) return {};
  if (patterns.length > 0)
    for (const each of body.namedChildren) if (isCitingCall(each, patterns)) erase(each.startIndex, each.endIndex);
  const guards = idioms.catchesAll && /\b(catch|except|rescue)\b/.test(text) ? guardsIn(body, idioms) : [];
  for (const { start, end } of guards) erase(start, end);
  if (guards.length > 0) text = text.replace(TAUTOLOGY, blank);

  const file = () => fileFactsOf(body, idioms);
  const errors = guards.flatMap(({ variable }) => variable ?? []);
  const code = readInertCode(text, idioms, { parameters, errors }, (name) => isRedefined(name, file(), idioms));
  if (!code || file().testsAssertions || file().checkingHooks.some((scope) => isInside(body, [scope]))) return {};
  const isPlain = ({ name, node }: Mark) =>
    PLAIN_MARK.test(name) || markers.some((marker) => marker.toLowerCase() === name.toLowerCase()) || mayHoldId(node);
  if (!marks.every(isPlain)) return {};

  const lineAt = (offset: number) => lineOf(body) + text.slice(0, offset).split('\n').length - 1;
  const [guard] = guards;
  if (!guard) return { mode: 'hollow', reason: reasonFor(code, text, lineAt) };
  // An assertion outside the `try` may look at what happened inside, and a helper may fail in a way of its own.
  const callsHelper = ({ guarded }: Guard) => guarded.match(/\w+(?=\()/g)?.some((name) => file().defined.has(name));
  // So may `result.length` after it, which throws if nothing was assigned.
  const readsResult = ({ guarded, end }: Guard) => {
    const after = new Set(text.slice(end - body.startIndex).match(/\w+/g));
    return guarded.match(/\b\w+(?= *=(?![=>]))/g)?.some((name) => after.has(name));
  };
  if (guards.some(readsResult)) return {};
  if (code.asserts !== undefined || file().recordsFailures || guards.some(callsHelper)) return {};
  return { mode: 'hollow', reason: `the handler on line ${guard.line} swallows every failure` };
}

/** In characters. A longer body is live, which keeps the time linear. */
const LONGEST_BODY = 20_000;

function reasonFor({ asserts, logs, returns }: InertCode, text: string, lineAt: (offset: number) => number): string {
  if (asserts !== undefined) {
    const hasNoMatcher = /^(expect|assertThat)\([^()]*\)[ \t]*(;|\}|\r?\n\s*[^\s.-]|\s*$)/.test(text.slice(asserts));
    return hasNoMatcher
      ? `the assertion on line ${lineAt(asserts)} has no matcher`
      : `line ${lineAt(asserts)} asserts only on constants or mocks of the test's own`;
  }
  if (logs !== undefined) return `line ${lineAt(logs)} only logs`;
  if (returns !== undefined) return `line ${lineAt(returns)} returns a value that nothing checks`;
  return `its body, from line ${lineAt(Math.max(0, text.search(/[^\s{]/)))}, runs none of the project`;
}

/** A `try` block and the head of a handler that catches whatever it throws. */
interface Guard {
  start: number;
  end: number;
  guarded: string;
  /** The handler's. */
  line: number;
  variable?: string;
}

/** What can fail a test without throwing, or after the block has ended: soft assertions, callbacks and mocks. */
const ESCAPES_HANDLER =
  /soft|\bassertions\b|hasAssertions|expectException|\b(done|then|catch|async|rejects|resolves|subTest|receive|expects|when|nock|pytest|check)\b|mock|exit|timeout|interval|\b(t|ctx|cy)[.,)]|\.(on|once)\(/i;

/** An assertion that is written to pass, as a handler's `assert True` is. */
const TAUTOLOGY =
  /\bexpect\(true\)\.toBe(?:\(true\)|Truthy\(\))|(?:[\w$]+(?:\.|->))?\bassert(?:\.?True)?(?:\(true\)| true(?=;?[ \t]*$))/gim;

function guardsIn(body: Node, { catchesAll }: Idioms): Guard[] {
  // In Ruby the body itself may have a handler.
  return [body, ...body.namedChildren].flatMap((statement) => {
    const handler = statement.namedChildren.find(({ type }) =>
      /^(catch_(clause|block)|except_clause|rescue)$/.test(type),
    );
    const [head, variable] = (handler && catchesAll?.exec(handler.text)) ?? [];
    if (!handler || !head) return [];
    const guarded = statement.text.slice(0, handler.startIndex - statement.startIndex);
    if (ESCAPES_HANDLER.test(guarded)) return [];
    return {
      start: statement.startIndex,
      end: handler.startIndex + head.length,
      guarded,
      line: lineOf(handler),
      variable,
    };
  });
}

interface FileFacts {
  /** The names of its functions, classes and macros. */
  defined: Set<string>;
  imported: Set<string>;
  /** The blocks whose tests are checked by a hook, such as an `afterEach` that verifies mocks. */
  checkingHooks: Node[];
  recordsFailures: boolean;
  testsAssertions: boolean;
  loadsPolyfill: boolean;
}

const DEFINITION = /\b(?:(?:def|function|func|fun|fn|void|class|define|macro_rules!) +|let!?\(:)(\w+)/g;
const factsByTree = new WeakMap<Node['tree'], FileFacts>();

/** Read only for a file with a test that is otherwise hollow. */
function fileFactsOf(
  { tree }: Node,
  { imports, hooks, recordsFailures, testsAssertions, loadsPolyfill }: Idioms,
): FileFacts {
  const known = factsByTree.get(tree);
  if (known) return known;
  const root = tree.rootNode;
  const { text } = root;
  const matches = (pattern: RegExp | undefined) => (pattern ? [...text.matchAll(pattern)] : []);
  const facts = {
    defined: new Set(matches(DEFINITION).map(([, name = '']) => name)),
    imported: new Set(matches(imports).flatMap(([, ...names]) => names.join().match(/\w+|\*/g) ?? [])),
    checkingHooks: matches(hooks).flatMap(({ index }) => scopeCheckedBy(root, root.startIndex + index) ?? []),
    recordsFailures: recordsFailures?.test(text) === true,
    testsAssertions: testsAssertions?.test(text) === true,
    loadsPolyfill: loadsPolyfill?.test(text) === true,
  };
  factsByTree.set(tree, facts);
  return facts;
}

function isRedefined(
  name: string,
  { defined, imported, loadsPolyfill }: FileFacts,
  { builtins, methods }: Idioms,
): boolean {
  if (defined.has(/(\w+)\W?$/.exec(name)?.[1] ?? '')) return true;
  if (loadsPolyfill && (builtins?.test(name) || methods?.test(name))) return true;
  return builtins?.test(name) === true && (imported.has(name.replace(/\..*/, '')) || imported.has('*'));
}

const HOOK_TYPE = /^(expression_statement|method|\w+_definition|(method|function|constructor)_declaration)$/;

/** The block around the hook at this offset, if the hook checks anything. */
function scopeCheckedBy(root: Node, offset: number): Node | undefined {
  const isHook = (node: Node) =>
    HOOK_TYPE.test(node.type) || field(node, 'block') !== undefined || node.lastChild?.type === 'call_suffix';
  let hook = root.descendantForIndex(offset);
  while (hook && !isHook(hook)) hook = hook.parent;
  if (!hook || !isCheckingHook(hook.text)) return undefined;
  return hook.parent ?? root;
}

/** Whether a hook asserts, or calls something that is named as a check. One that only sets up checks nothing. */
export function isCheckingHook(text: string): boolean {
  return asserts({ text }) || /check|validate|ensure/i.test(text);
}
