import { type BodyDialect, bodyTraits } from '../body.ts';
import { verifiesAbove, verifiesIn } from '../comments.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addHelper,
  addTest,
  cites,
  combine,
  enter,
  FILE_SCOPE,
  markerCitations,
  type Reading,
  type Scope,
  stringsIn,
  type Traits,
} from '../reading.ts';
import { field, isComment, lastName, type Node } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';

const TEST_ATTRIBUTE = /^(test|\w+_test|rstest|test_case|test_matrix|quickcheck|proptest)$/;
const ROW = /^(case|test_case)$/;
const WITH_CASES = /^(case|values|files|test_case|test_matrix|apply)$/;

const DIALECT: BodyDialect = {
  mayStop: /\b(todo|unimplemented)!/,
  stopTypes: ['macro_invocation'],
  stopOf: ({ text }) => (/^(todo|unimplemented)!/.test(text) ? { mode: 'todo' } : undefined),
  isFiller: ({ text }) => /^(;|\(\);?|Ok\(\(\)\))$/.test(text),
};

interface Attribute {
  name: string;
  /** What stands between the brackets. */
  text: string;
  node: Node;
}

export function findTests(root: Node, reading: Reading): void {
  // Searching the tree takes as long as the rest of the reading, and few files define a macro.
  const macros = reading.text.includes('macro_rules!') ? root.descendantsOfType('macro_definition') : [];
  const testMacros = macros
    .filter(({ text }) => /#\[(\w+::)?test\b/.test(text))
    .map((macro) => field(macro, 'name')?.text ?? '');
  readModule(root, FILE_SCOPE, { ...reading, testMacros });
}

function readModule(body: Node, outer: Scope, reading: Reading & { testMacros: string[] }): void {
  let scope = outer;
  let attributes: Attribute[] = [];
  let generator: Node | undefined;
  for (const item of body.namedChildren) {
    const node = (item.type === 'expression_statement' && item.firstChild) || item;
    if (isComment(node)) {
      if (/^\/[/*]!/.test(node.text)) scope = combine(scope, verifiesIn(node));
    } else if (node.type === 'inner_attribute_item')
      scope = combine(scope, attributeTraits(attributeOf(node), reading));
    else if (node.type === 'attribute_item') attributes.push(attributeOf(node));
    else {
      const inner = node.type === 'mod_item' ? field(node, 'body') : undefined;
      if (inner) readModule(inner, enterItem(scope, field(node, 'name') ?? node, node, attributes, reading), reading);
      else if (node.type === 'function_item') readFunction(node, attributes, scope, reading);
      else if (node.type === 'macro_invocation' && !readMacro(node, scope, reading)) {
        const macro = lastName(field(node, 'macro')?.text ?? '');
        if (reading.testMacros.includes(macro) || /test|cases/.test(macro)) generator ??= node;
      }
      attributes = [];
    }
  }
  if (generator && scope.path.length > 0) addTest(reading, combine(scope, { generates: true }), generator);
}

function readFunction(node: Node, attributes: Attribute[], scope: Scope, reading: Reading): void {
  const [name = node, body] = [field(node, 'name'), field(node, 'body')];
  const has = (pattern: RegExp) => attributes.some((attribute) => pattern.test(attribute.name));
  if (!has(TEST_ATTRIBUTE)) {
    addHelper(reading, [...scope.path, name.text], node);
    return;
  }
  const ofBody = body && !has(/^should_panic$/) ? bodyTraits(body, DIALECT, reading.settings.patterns) : {};
  // A parameter is a fixture, or a row that may be built by the project's code.
  const hollow =
    body && field(node, 'parameters')?.text === '()' ? hollowTraits(body, IDIOMS, reading, { marks: attributes }) : {};
  const cases: Traits = has(WITH_CASES) || field(node, 'parameters')?.text.includes('#[') ? { generates: true } : {};
  // A row may be compiled out, or ignored and so left out of the report.
  const rows = has(/^(cfg|cfg_attr)$/)
    ? []
    : attributes.filter(({ name, text }) => ROW.test(name) && !/=>\s*(ignore|inconclusive)/.test(text));
  const listed = { rows: rows.length > 1 ? rows.length : undefined };
  addTest(reading, combine(enterItem(scope, name, node, attributes, reading), ofBody, hollow, cases, listed), node);
}

/** Tests written out inside a macro, as with `proptest!`, where the grammar sees only tokens. */
function readMacro(macro: Node, scope: Scope, reading: Reading): boolean {
  const before = reading.found.tests.length;
  const tokens = macro.text.includes('#[test]') ? (macro.lastNamedChild?.children ?? []) : [];
  let attributes: Attribute[] = [];
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    if (token.text === '#' && next?.type === 'token_tree') attributes.push({ ...attributeOf(next), node: token });
    if (token.text !== 'fn' || !next) continue;
    if (attributes.some(({ name }) => name === 'test')) {
      addTest(reading, enterItem(scope, next, token, attributes, reading), next);
    }
    attributes = [];
  }
  return reading.found.tests.length > before;
}

function enterItem(scope: Scope, name: Node, item: Node, attributes: Attribute[], reading: Reading): Scope {
  const comments = [...attributes.map(({ node }) => node), item].map((node) => verifiesAbove(node, reading));
  const marked = attributes.map((attribute) => attributeTraits(attribute, reading));
  return enter(scope, name.text, cites('name', name.text, name), ...comments, ...marked);
}

function attributeOf(node: Node): Attribute {
  const text = node.text.replace(/^#?!?\[\s*|\s*\]$/g, '');
  const path = /^[\w:]*/.exec(text)?.[0] ?? '';
  return { name: path.startsWith('case::') ? 'case' : lastName(path), text, node };
}

function attributeTraits({ name, text, node }: Attribute, { settings }: Reading): Traits {
  if (settings.markers.includes(name)) return markerCitations(stringsIn(node).map((value) => ({ text: value, node })));
  if (name === 'ignore') return { mode: 'skipped', reason: stringsIn(node)[0] };
  if (name === 'cfg_attr') return /,\s*ignore\b/.test(text) ? { mode: 'conditional', reason: text } : {};
  if (name !== 'cfg' || text === 'cfg(test)') return {};
  return { mode: /^cfg\((any\(\)|false|not\(test\))\)$/i.test(text) ? 'skipped' : 'conditional', reason: text };
}
