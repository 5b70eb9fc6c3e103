import type { Test } from '../../core/model/test.ts';
import { skipUnfocused } from '../focus.ts';
import { addHelper, combine, DETACHED, FILE_SCOPE, type Reading, UNREACHED } from '../reading.ts';
import { field, lineOf, type Node } from '../syntax.ts';
import { GLOBALS } from './callee.ts';
import { bindParameters, CallGraph } from './values.ts';
import { applyTo, visit, visitFunction, type Walk } from './walk.ts';

export function findTests(root: Node, reading: Reading): void {
  const { functions, properties } = reading.settings;
  const words = [...GLOBALS.keys(), ...functions, ...properties].map((word) => word.replace(/\W/g, '\\$&'));
  const mayRegister = new RegExp(
    String.raw`\b(${words.join('|')})["']?\s*[(.:]|\b(it|test|describe)[A-Z]\w*\(|(Test|It)\(`,
  );
  const walk: Walk = {
    ...reading,
    mayRegister,
    uncalled: new Map(),
    called: new Set(),
    calls: new CallGraph(root),
    calling: [],
    helperCalls: 0,
    focus: [],
  };
  const suite = { traits: {}, callsOut: false };
  visit(root, { scope: FILE_SCOPE, bindings: { values: new Map() }, suite }, walk);
  applyTo(walk, 0, suite.traits);
  readSharedSuites(walk);
  dropUnreachedCopies(walk);
  applyFocus(walk);
}

/** A function that this file does not call registers tests only if some other code can reach it. */
function readSharedSuites(walk: Walk): void {
  for (const [id, { node, bindings }] of walk.uncalled) {
    if (walk.called.has(id)) continue;
    if (!walk.calls.canBeCalled(node)) {
      addHelper(walk, [field(node.type.endsWith('_declaration') ? node : node.parent, 'name')?.text ?? ''], node);
      continue;
    }
    const position = { scope: combine(FILE_SCOPE, DETACHED), bindings: bindParameters(node, bindings) };
    visitFunction(node, { ...position, suite: { traits: {}, callsOut: false } }, walk);
  }
}

/** A helper may leave a test out for some of its callers. That is no skip while another caller gets the test. */
function dropUnreachedCopies({ found }: Walk): void {
  const isUnreached = ({ reason }: Test) => reason === UNREACHED.reason;
  if (!found.tests.some(isUnreached)) return;
  const keyOf = ({ line, path }: Test) => `${line} ${path.at(-1)}`;
  const reached = new Set(found.tests.filter((test) => !isUnreached(test)).map(keyOf));
  found.tests = found.tests.filter((test) => !isUnreached(test) || !reached.has(keyOf(test)));
}

/** A runner skips every other test of a file that holds an `.only`. */
function applyFocus({ focus: written, found }: Walk): void {
  const focus = written.filter(
    ({ tests }) => tests.length === 0 || tests.some(({ reason }) => reason !== UNREACHED.reason),
  );
  const [first] = focus;
  if (!first) return;
  const line = lineOf(first.node);
  // Focus within a focused suite narrows it. Inner calls are finished first, so they come first.
  const kept = new Set<unknown>();
  for (const { tests } of focus) {
    if (!tests.some((test) => kept.has(test))) for (const test of tests) kept.add(test);
  }
  skipUnfocused(
    found,
    found.tests.filter((test) => !kept.has(test)),
    '.only',
    line,
  );
}
