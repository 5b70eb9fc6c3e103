import { compilePattern } from '../core/read/citation-patterns.ts';
import { allSteps, type Constants, evaluate, FLAGS, LITERALS_ONLY, type Step } from './flow.ts';
import type { Traits } from './reading.ts';
import { field, lineOf, type Node } from './syntax.ts';

/** How one language writes the statements that decide whether a test's body proves anything. */
export interface BodyDialect {
  /** Matches every body that might skip itself. Most do not, and their statements are never visited. */
  mayStop: RegExp;
  /** The node types of the calls and statements that `stopOf` knows. */
  stopTypes: string[];
  /** What happens to the test when this call or statement is reached, if it ends the test. */
  stopOf(node: Node): Traits | undefined;
  /** Whether the statement does nothing. */
  isFiller(statement: Node): boolean;
  /** Without it, only literals and the file's boolean constants are known. */
  constants?: Constants;
  /** For a language whose calls need no brackets, so that any name may be one. */
  hasBareCalls?: boolean;
  /** The function of the same file that a call names, where its `function` field does not say. */
  calleeOf?(node: Node): string | undefined;
}

const OWN_FUNCTION = /^(self\.|cls\.)?(\w+[!?]?)$/;
const IDLE_RETURN =
  /^(return(@\w+)?|next)\s*(None|undefined|null|nil|[tT]rue|\d+|Task\.CompletedTask|Promise\.resolve\(\))?;?$/;
/** Matches every body that might hold code which never runs. */
const MAY_BRANCH = /\b(return|next|if|unless|for|foreach|while)\b|&&|\|\||\? /;
const ASSERTION =
  /assert|refute|expect|should|verify|\.(must|wont)_|\b(throw|raises?|fail|flunk|panic)\b|\brequire\.|\.(Error|Fatal|Fail)\w*\(/i;
/** Those of Catch2 and doctest, which only their capitals set apart from ordinary words. */
const ASSERTION_MACRO = /\b(CATCH_|DOCTEST_)?(CHECK|REQUIRE)\w*\s*\(/;

/** `throw new Error(`, `pytest.fail(`, `t.Fatal(`, `panic!(` or `assert False,`, up to the quote of its message. */
const FAILURE = String.raw`(?:(?:throw|raise) (?:new )?[\w.\\]*|[\w.$>:-]*\b(?:fail|flunk|xctfail|fatalerror|issue\.record|fatalf?|t\.errorf?|panic!?)|assert false ?[,:])[\s(]*(?:t, )?["'\x60]`;
const UNWRITTEN = '(?:write this|not (?:yet )?implemented|not supported yet|unimplemented|implement me|todo|fixme)';
/** `assert False`, `assert!(false)`, `EXPECT_TRUE(false)` or `expect(true).toBe(false)`, with any message. */
const ALWAYS_FAILS = String.raw`(?:(?:[\w$]+(?:\.|->|::))?(?:(?:xct)?assert(?:[._]?(?:is)?true|!)?|expect_true)[ (]false(?:, ?["'][^\n]*["'])?\)?|expect\(true\)\.toBe\(false\));?$`;
const PLACEHOLDER = new RegExp(String.raw`^(?:${FAILURE}${UNWRITTEN}\b|${ALWAYS_FAILS})`, 'i');
/** What may follow the IDs in a call that only cites. Any argument but a string might be what the call checks. */
const END_OF_CITING_CALL = /^(?:\s*,\s*(?:"[^"]*"|'[^']*'))*[\s,]*\)?;?$/;

/** Whether the statement does nothing but cite, in one of `citations.patterns`. */
export function isCitingCall(statement: Node, patterns: readonly string[]): boolean {
  return patterns.map(compilePattern).some(({ kind, expression }) => {
    if (kind !== 'code') return false;
    const { text } = statement;
    const [match] = text.matchAll(expression);
    if (!match || !/^(await )?[\w.:$>-]*$/.test(text.slice(0, match.index))) return false;
    return END_OF_CITING_CALL.test(text.slice(match.index + match[0].length));
  });
}

/** The traits of a body that is one expression, if that only cites or holds the place of a test. */
export function unwrittenTraits(expression: Node, patterns: readonly string[]): Traits | undefined {
  if (isCitingCall(expression, patterns)) return { mode: 'empty' };
  return PLACEHOLDER.test(expression.text) ? { mode: 'todo' } : undefined;
}

export function bodyTraits(body: Node, dialect: BodyDialect, patterns: readonly string[]): Traits {
  const activeFrom = (start: Node | null) => {
    let node = start;
    while (node && (node.isExtra || dialect.isFiller(node) || isCitingCall(node, patterns)))
      node = node.nextNamedSibling;
    return node;
  };
  const first = activeFrom(body.firstNamedChild);
  if (!first) return { mode: 'empty' };
  if (PLACEHOLDER.test(first.text) && !activeFrom(first.nextNamedSibling)) return { mode: 'todo' };
  const { text } = body;
  const mayStop = dialect.mayStop.test(text);
  if (!mayStop && !MAY_BRANCH.test(text)) return {};
  const steps = stepsOf(body, dialect);
  const stop = mayStop ? stopsIn(steps, dialect) : {};
  return stop.mode && stop.mode !== 'conditional' ? stop : (idleTraits(steps, dialect) ?? stop);
}

function stepsOf(body: Node, { constants = FLAGS }: BodyDialect): Step[] {
  return allSteps(body, constants, true);
}

/** A body proves nothing if what runs of it does nothing, or if its only assertions never run. */
function idleTraits(steps: Step[], dialect: BodyDialect): Traits | undefined {
  const unreached = steps.filter(({ runs }) => runs === false).map(({ node }) => node);
  const reached = steps.filter(({ runs }) => runs !== false).map(({ node }) => node);
  const isIdle = (node: Node) =>
    dialect.isFiller(node) ||
    IDLE_RETURN.test(node.text) ||
    node.type.endsWith('function_declaration') ||
    // A condition, or the head of a loop, that calls nothing.
    !(
      (dialect.hasBareCalls && evaluate(node, LITERALS_ONLY) === undefined) ||
      /(statement|declaration)$/.test(node.type) ||
      /[\w)\]>!]\(/.test(node.text) ||
      ASSERTION.test(node.text)
    );
  if (reached.every(isIdle) && (unreached.length > 0 || reached.some(({ text }) => IDLE_RETURN.test(text)))) {
    return { mode: 'empty', reason: unreached[0] && `line ${lineOf(unreached[0])} never runs` };
  }
  const lost = unreached.find(asserts);
  if (!lost || reached.some(asserts)) return undefined;
  return { mode: 'empty', reason: `its assertions, from line ${lineOf(lost)}, never run` };
}

export function asserts({ text }: { text: string }): boolean {
  return ASSERTION.test(text) || ASSERTION_MACRO.test(text);
}

/** The dialect of a file in which a call to one of these functions skips the test, or may. */
export function withHelpers(dialect: BodyDialect, helpers: { name: string; body: Node | undefined }[]): BodyDialect {
  const stops = new Map<string, Traits>();
  for (const { name, body } of helpers) {
    const stop = body && dialect.mayStop.test(body.text) ? stopsIn(stepsOf(body, dialect), dialect) : {};
    if (stop.mode && stop.mode !== 'todo') stops.set(name, stop);
  }
  if (stops.size === 0) return dialect;
  return {
    ...dialect,
    mayStop: new RegExp(String.raw`${dialect.mayStop.source}|\b(${[...stops.keys()].join('|')})(?!\w)`),
    stopOf(node) {
      const [, owner, name = ''] =
        OWN_FUNCTION.exec(dialect.calleeOf?.(node) ?? field(node, 'function')?.text ?? '') ?? [];
      const stop = stops.get(name);
      // A subclass may override a method.
      return stop ? { ...stop, mode: owner ? 'conditional' : stop.mode } : dialect.stopOf(node);
    },
  };
}

function stopsIn(steps: Step[], dialect: BodyDialect): Traits {
  let traits: Traits = {};
  for (const { node: statement, runs } of steps) {
    if (runs === false || !dialect.mayStop.test(statement.text)) continue;
    for (const node of statement.descendantsOfType(dialect.stopTypes)) {
      const stop = dialect.stopOf(node);
      if (!stop) continue;
      if (runs && node.startIndex === statement.startIndex && stop.mode !== 'conditional') return stop;
      if (stop.mode !== 'todo') traits = { mode: 'conditional', reason: stop.reason };
    }
  }
  return traits;
}
