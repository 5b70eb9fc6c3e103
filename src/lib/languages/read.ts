import { posix } from 'node:path';
import type { Grammar } from '../core/language.ts';
import type { CitationSettings } from '../core/model/config.ts';
import type { Problem } from '../core/model/diagnostic.ts';
import type { TestFile } from '../core/model/test.ts';
import type { Reader } from '../core/read/reader.ts';
import { readTags } from './comments.ts';
import { readMarkers } from './markers.ts';
import { readPassages } from './passages.ts';
import { readPatterns } from './patterns.ts';
import type { Lists, Reading } from './reading.ts';
import { endLineOf, finishedPartsOf, isTooDeep, lineOf, MAX_DEPTH, type Node, withTree } from './syntax.ts';
import { isUnparsed } from './tree.ts';

/** The reader of a language that has a grammar. The code that finds its tests is loaded on first use. */
export function treeReader<FileData>(
  grammarOf: (file: string) => Grammar,
  load: () => Promise<{ findTests(root: Node, reading: Reading<FileData>): void }>,
): Reader<CitationSettings, TestFile<Lists, FileData>> {
  let loading: ReturnType<typeof load> | undefined;
  return async ({ file, text }, settings) => {
    loading ??= load();
    const { findTests } = await loading;
    const grammar = grammarOf(file);
    const reading: Reading<FileData> = { text, settings, found: { file, tests: [], helpers: [], problems: [] } };
    return withTree(grammar, reading, (root) => {
      if (root.tree.isTooDeep || isTooDeep(root)) return refuseFile(file);
      if (isUnparsed(root)) {
        const problems = mayHoldTests(file, reading) ? [syntaxProblem(file, lineOf(root), 'its tests')] : [];
        return { ...reading.found, problems };
      }
      try {
        findTests(root, reading);
        readCitations(root, reading);
        if (root.hasError) discardUnreadable(reading.found, root, grammar);
        return reading.found;
      } catch (error) {
        // Helpers that call one another can nest deeper than the file's own syntax.
        if (error instanceof RangeError) return refuseFile(file);
        throw error;
      }
    });
  };
}

/** No test can be declared or switched off without one of these, whatever it is imported as. */
const TEST_WORD = /test|spec|suite|describe|context|skip|\b[xf]?it\b/i;

/** False for input that only lies among the tests, such as a program in another dialect that they compile. */
function mayHoldTests(file: string, { text, settings }: Reading): boolean {
  return TEST_WORD.test(`${posix.basename(file)} ${text}`) || settings.functions.some((name) => text.includes(name));
}

/** Adds what comments and a team's own patterns cite, once a file's tests are known. */
export function readCitations(root: Node, reading: Reading): void {
  readTags(root, reading);
  readMarkers(root, reading);
  readPatterns(root, reading);
  readPassages(root, reading);
}

interface Lines {
  line: number;
  endLine: number;
  /** The body of the function or macro that the syntax error stays within, if it does. */
  body?: Node;
}

/** Reports the first syntax error, and drops every test that one touches. */
function discardUnreadable(found: TestFile, root: Node, { isCompiled }: Grammar): void {
  const errors = errorLines(root, endLineOf(root));
  // A compiler judges what a function's body holds, where the grammar may merely lag behind the language.
  const bodies = new Map(errors.map(({ body }) => [body?.id, body]));
  if (isCompiled && [...bodies.values()].every((body) => body && isBalanced(body))) return;
  const isIntact = (test: Lines) => !errors.some(({ line, endLine }) => line <= test.endLine && test.line <= endLine);
  found.tests = found.tests.filter(isIntact);
  found.candidates &&= found.candidates.filter(isIntact);
  found.problems.unshift(syntaxProblem(found.file, errors[0]?.line ?? 1));
}

export function syntaxProblem(file: string, line: number, lost = 'the tests in this part'): Problem {
  const message = `${file} does not parse here, so ${lost} prove nothing.`;
  const hint = 'Fix the syntax. If the file is not a test, leave it out of `tests` in the config.';
  return { rule: 'test-syntax', subject: file, file, line, message, hint };
}

/** No version of a language leaves a bracket without its partner. */
function isBalanced(body: Node): boolean {
  const count = (brackets: string[]) => body.descendantsOfType(brackets).filter(({ isMissing }) => !isMissing).length;
  return count(['(', '[', '{', '${', '\\(']) === count([')', ']', '}']);
}

export function refuseFile(file: string): TestFile<never, never> {
  const message = `${file} nests more than ${MAX_DEPTH} levels deep, so it was not read and proves nothing.`;
  const hint = 'If the file is generated data, leave it out of `tests` in the config.';
  return {
    file,
    tests: [],
    helpers: [],
    problems: [{ rule: 'test-syntax', subject: file, file, line: 1, message, hint }],
  };
}

/** The body of a function or macro, and Rust's items but modules. */
function declaresNoTest(node: Node): boolean {
  // An item that is left unfinished may swallow the `#[ignore]` of the test below it.
  if (/^(function|type|const|static)_item$/.test(node.type)) return !node.text.includes('#');
  return /^(block|function_body|macro_definition|(struct|enum|trait)_item)$/.test(node.type);
}

function errorLines(node: Node, lastLine: number, body?: Node): Lines[] {
  if (node.isError || node.isMissing) {
    // What follows a bracket or a decorator that lost its place may belong to a skipped suite.
    const opens = node.text.split(/[{([]/).length > node.text.split(/[})\]]/).length || node.text.startsWith('@');
    const line = lineOf(node.child(finishedPartsOf(node).length) ?? node);
    return [{ line, endLine: opens ? lastLine : endLineOf(node), body: opens ? undefined : body }];
  }
  const within = node.children
    .filter((child) => child.hasError)
    .flatMap((child) => errorLines(child, lastLine, body ?? (declaresNoTest(node) ? node : undefined)));
  // A missing token that the grammar hides has no node of its own.
  return within.length > 0 ? within : [{ line: lineOf(node), endLine: endLineOf(node), body }];
}
