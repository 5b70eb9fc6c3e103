import type { Problem } from '../../core/model/diagnostic.ts';
import { type Annotation, type ClassDialect, classReading, hasModifier, nameOf, readType } from '../annotated.ts';
import { argumentsIn, callOf, statementsIn } from '../calls.ts';
import { JAVA } from '../java/read.ts';
import { addHelper, FILE_SCOPE, type Reading, stringsIn } from '../reading.ts';
import { childOfType, lastName, lineOf, type Node, partsOf } from '../syntax.ts';
import { declarationsIn, isMisread } from './grammar.ts';
import { IDIOMS } from './idioms.ts';
import { readSpec, STYLES } from './kotest.ts';

/** These do nothing but run their lambda. */
const COROUTINE = /^(runTest|runBlocking|runBlockingTest)$/;

/** JUnit's rules hold as they do in Java, and kotlin.test has the same names. */
const KOTLIN: ClassDialect = {
  ...JAVA,
  idioms: IDIOMS,
  annotationsOf,
  basesOf,
  membersOf: (type) => partsOf(childOfType(type, 'class_body')),
  isTest(method, annotations, type) {
    if (JAVA.isTest(method, annotations, type)) return true;
    const isJUnit3 = basesOf(type).some(({ text }) => /\bTestCase\(/.test(text));
    return isJUnit3 && nameOf(method).startsWith('test') && !hasModifier(method, 'private');
  },
  // A nested class is static unless it is `inner`.
  isCollected: (type, annotations) => !hasModifier(type, 'inner') || annotations.some(({ name }) => name === 'Nested'),
  statementsOf,
  readRegistered: readSpec,
  frameworkBases: STYLES,
  mayStop: new RegExp(String.raw`${JAVA.mayStop.source}|\bTODO\(`),
  stopTypes: ['call_expression', 'jump_expression'],
  stopOf: (node) => (node.text.startsWith('TODO(') ? { mode: 'todo', reason: stringsIn(node)[0] } : JAVA.stopOf(node)),
  hasBareCalls: true,
  // `fun adds() = { check() }` returns its lambda, and never calls it.
  isFiller: ({ type, text }) => type === 'lambda_parameters' || type === 'lambda_literal' || text === 'Unit',
};

export function findTests(root: Node, reading: Reading): void {
  const namespace = /^package +([^\s;/]+)/m.exec(reading.text)?.[1]?.replaceAll('`', '');
  const aliases = new Map(
    [...reading.text.matchAll(/^import [\w.]*\.(\w+) as (\w+)/gm)].map(([, name, alias]) => [alias, name]),
  );
  const classes = classReading(root, reading, {
    ...KOTLIN,
    annotationsOf: (node) =>
      annotationsOf(node).map((each) => ({ ...each, name: aliases.get(each.name) ?? each.name })),
  });
  for (const node of declarationsIn(root)) {
    // It may be the annotation that disables the next class.
    if (isMisread(node) && !root.hasError) return void reading.found.problems.push(misread(reading.found.file, node));
    if (node.type === 'function_declaration') addHelper(reading, [nameOf(node)], node);
    else readType(node, { ...FILE_SCOPE, ...(namespace && { namespace }) }, classes);
  }
}

function misread(file: string, node: Node): Problem {
  const message = `${file} does not parse as a declaration here, so the tests from this line on prove nothing.`;
  const hint = 'If the code is right, give the file a `package` line.';
  return { rule: 'test-syntax', subject: file, file, line: lineOf(node), message, hint };
}

/** `@[Test Ignore]` holds two. */
function annotationsOf(declaration: Node): Annotation[] {
  const written = partsOf(childOfType(declaration, 'modifiers')).filter(({ type }) => type === 'annotation');
  return written.flatMap((node) =>
    partsOf(node).map((each) => {
      const name = lastName((childOfType(each, 'user_type') ?? each).text);
      const annotation: Annotation = { name, values: [], named: new Map(), node };
      for (const { key = 'value', value } of argumentsIn(each)) {
        if (key === 'value') annotation.values.push(value);
        else annotation.named.set(key, value);
      }
      return annotation;
    }),
  );
}

function basesOf(type: Node): Node[] {
  return partsOf(type).filter((part) => part.type === 'delegation_specifier');
}

/** `fun adds() = runTest { }` is as empty as its lambda. */
function statementsOf(body: Node): Node {
  const statements = statementsIn(body);
  const [only, ...others] = partsOf(statements);
  const call = others.length === 0 ? callOf(only) : undefined;
  return call?.lambda && COROUTINE.test(call.callee.text) ? statementsOf(call.lambda) : statements;
}
