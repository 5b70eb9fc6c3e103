// The statements that decide whether the body of a C or C++ test proves anything.
import type { BodyDialect } from '../body.ts';
import { type Constants, evaluate, FLAGS } from '../flow.ts';
import { stringsIn } from '../reading.ts';
import { field, type Node } from '../syntax.ts';

const SKIP = 'GTEST_SKIP|(?:CATCH_)?SKIP|TEST_IGNORE(?:_MESSAGE)?|ztest_test_skip';
/** ztest's assumptions, and macros such as `Z_TEST_SKIP_IFDEF` or a project's `SKIP_IF_NO_GPU`. */
const MAY_SKIP = String.raw`zassume\w*|(?:[A-Z\d]+_)*SKIP(?:_[A-Z\d]+)*`;
const UNWRITTEN = String.raw`(?:(?:GTEST_)?FAIL\(\) <<|(?:TEST_FAIL_MESSAGE|zassert_unreachable)\() ?"(?:[Ww]rite this|[Nn]ot (?:yet )?implemented|TODO)`;
const SKIPS = new RegExp(String.raw`^(?:${SKIP})\s*\(`);
const IS_UNWRITTEN = new RegExp(`^${UNWRITTEN}`);
const FILLER =
  /^(;|\(void\) ?\w+;|((this->|[\w:]*::)?RecordProperty|(GTEST_)?SUCCEED|SCOPED_TRACE|INFO|CAPTURE|MESSAGE|TEST_(PASS|MESSAGE|PASS_MESSAGE)|ztest_test_pass|ARG_UNUSED)\s*\(.*)$/s;

export const CALLS_SKIP = new RegExp(String.raw`\b(?:${SKIP}|${MAY_SKIP})\s*\(`);

export const CONSTANTS: Constants = {
  truthOf: (node) =>
    node.type === 'condition_clause' ? evaluate(field(node, 'value'), CONSTANTS) : FLAGS.truthOf(node),
};

/** `skippers` are the file's functions and macros that may skip. `isOptional` says that only some builds have a node. */
export function dialectOf(skippers: string[], isOptional: (node: Node) => boolean): BodyDialect {
  const names = [SKIP, MAY_SKIP, ...skippers].join('|');
  const maySkip = new RegExp(String.raw`^(?:this->)?(?:${names})\s*[(;]`);
  return {
    mayStop: new RegExp(String.raw`\b(?:${names})\s*[(;]|${UNWRITTEN}`),
    stopTypes: ['expression_statement'],
    stopOf(statement) {
      const { text } = statement;
      if (IS_UNWRITTEN.test(text)) return { mode: 'todo' };
      if (!maySkip.test(text)) return undefined;
      const mode = SKIPS.test(text) && !isOptional(statement) ? 'skipped' : 'conditional';
      return { mode, reason: stringsIn(statement)[0] };
    },
    isFiller: ({ text }) => FILLER.test(text),
    constants: CONSTANTS,
  };
}
