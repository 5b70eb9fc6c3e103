import { memoise } from '../../core/util/collections.ts';
import {
  type Annotation,
  type ClassDialect,
  citing,
  classReading,
  hasModifier,
  nameOf,
  readType,
} from '../annotated.ts';
import { combine, FILE_SCOPE, type Reading, stringsIn, type Traits } from '../reading.ts';
import { childOfType, field, lastName, type Node, partsOf } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';

const TEST = /^(\w*Test|TestFactory|TestTemplate|Property|Example|Theory)$/;
const LATER_FRAMEWORK = /@(\w*Test|RunWith|ExtendWith)\b/;
const SET_UP = /^(Before|After)Test$/;
const THROWS_SKIP = /^throw (new )?[\w.]*\b(Skip|TestAborted|AssumptionViolated)Exception\(/;

/** JUnit 3, 4 and 5, and TestNG. */
export const JAVA: ClassDialect = {
  idioms: IDIOMS,
  annotationsOf: (declaration) =>
    partsOf(childOfType(declaration, 'modifiers')).map((node) => {
      const annotation: Annotation = { name: lastName(nameOf(node)), values: [], named: new Map(), node };
      for (const argument of partsOf(field(node, 'arguments'))) {
        const key = field(argument, 'key')?.text ?? 'value';
        const value = field(argument, 'value') ?? argument;
        if (key === 'value') annotation.values.push(value);
        else annotation.named.set(key, value);
      }
      return annotation;
    }),
  traitsOf,
  rowsOf,
  basesOf: (type) => [...partsOf(field(type, 'superclass')), ...partsOf(field(type, 'interfaces')).flatMap(partsOf)],
  membersOf: (type) => partsOf(field(type, 'body')),
  isTest(method, annotations, type) {
    if (hasModifier(method, 'private') || hasModifier(method, 'static')) return false;
    if (annotations.some(({ name }) => TEST.test(name) && !SET_UP.test(name))) return true;
    return nameOf(method).startsWith('test') && isJUnit3(type, method);
  },
  isCollected: (type, annotations, nested) =>
    !nested || hasModifier(type, 'static') || annotations.some(({ name }) => name === 'Nested'),
  displayName(annotations) {
    const find = (pattern: RegExp) => annotations.find(({ name }) => pattern.test(name));
    const [display] = stringsIn(find(/^DisplayName$/)?.values[0]);
    const repeated = find(/^(ParameterizedTest|RepeatedTest|TestFactory)$/);
    if (!repeated) return display;
    const usual = { ParameterizedTest: '[{index}]{arguments}', RepeatedTest: 'repetition {n} of {total}' }[
      repeated.name
    ];
    const [pattern = usual ?? '{name}'] = stringsIn(repeated.named.get('name'));
    return pattern
      .replaceAll("''", "'")
      .replace(/\{[^}]*\}/g, (slot) => (slot === '{displayName}' && display) || `$${slot}`);
  },
  mayStop: /\b(assum\w+|abort|(Skip|TestAborted|AssumptionViolated)Exception)\(/,
  stopTypes: ['method_invocation', 'throw_statement'],
  stopOf(node) {
    const [reason] = stringsIn(node);
    if (THROWS_SKIP.test(node.text)) return { mode: 'skipped', reason };
    if (!/^((\w+\.)*Assum(e|ptions)\.)?(assum(e|ing)[A-Z]\w*|abort)\(/.test(node.text)) return undefined;
    const isCertain = /^[\w.]*(abort\(|assumeTrue\(false\b|assumeFalse\(true\b)/.test(node.text);
    return { mode: isCertain ? 'skipped' : 'conditional', reason };
  },
  isFiller: () => false,
};

export function findTests(root: Node, reading: Reading): void {
  const namespace = partsOf(childOfType(root, 'package_declaration')).at(-1)?.text;
  const classes = classReading(root, reading, JAVA);
  for (const node of partsOf(root)) readType(node, { ...FILE_SCOPE, ...(namespace && { namespace }) }, classes);
}

/** A base such as `BasePlatformTestCase` may be of any version, so it counts only in a file with no sign of a later one. */
function isJUnit3(type: Node, method: Node): boolean {
  const base = field(type, 'superclass')?.text ?? '';
  if (/\bTestCase$/.test(base)) return true;
  const isRunnable =
    hasModifier(method, 'public') &&
    field(method, 'type')?.text === 'void' &&
    partsOf(field(method, 'parameters')).length === 0;
  return /TestCase(<.*>)?$/.test(base) && isRunnable && !usesLaterFramework(type.tree);
}

const usesLaterFramework = memoise((tree: Node['tree']) => LATER_FRAMEWORK.test(tree.rootNode.text));

function traitsOf({ name, values, named, node }: Annotation): Traits {
  if (/^(Disabled|Ignored?)$/.test(name)) return { mode: 'skipped', reason: stringsIn(values[0])[0] };
  if (name === 'ExpectedToFail') return { mode: 'expected-failure', reason: stringsIn(values[0])[0] };
  if (/^(Disabled|Enabled)(If|On|For|In|Until)/.test(name)) return { mode: 'conditional', reason: node.text };
  if (/^(Tags?|DisplayName)$/.test(name)) return citing('title', values);
  if (!TEST.test(name)) return {};
  return combine(
    citing('title', [named.get('groups'), named.get('description')]),
    named.get('enabled')?.text === 'false' ? { mode: 'skipped' } : {},
    name !== 'Test' || named.has('dataProvider') || named.has('invocationCount') ? { templated: true } : {},
  );
}

/** The rows that a JUnit 5 method's annotations list. A computed source beside them only adds more. */
function rowsOf(annotations: Annotation[]): Traits {
  const rows = annotations.reduce((sum, annotation) => sum + rowsListedBy(annotation), 0);
  return rows > 1 ? { rows } : {};
}

function rowsListedBy({ name, values, named }: Annotation): number {
  const [value] = values;
  switch (name) {
    case 'RepeatedTest':
      return /^[1-9]\d*$/.test(value?.text ?? '') ? Number(value?.text) : 0;
    case 'ValueSource':
      return countElements([...named.values()][0]);
    case 'EnumSource':
      return named.has('mode') ? 0 : countElements(named.get('names'));
    case 'CsvSource':
      return Math.max(
        0,
        values.reduce((sum, each) => sum + countElements(each), 0) +
          countRecords(named.get('textBlock')) -
          Number(named.has('useHeadersInDisplayName')),
      );
    case 'NullSource':
    case 'EmptySource':
      return 1;
    case 'NullAndEmptySource':
      return 2;
    default:
      return 0;
  }
}

function countElements(value: Node | undefined): number {
  if (!value) return 0;
  return /^(element_value_array_initializer|collection_literal)$/.test(value.type) ? partsOf(value).length : 1;
}

/** A quoted value may span lines, and `#` starts a comment. */
function countRecords(textBlock: Node | undefined): number {
  if (textBlock?.type !== 'string_literal') return 0;
  const [text = ''] = stringsIn(textBlock);
  const records = text.replace(/^\s*#.*/gm, '').replace(/'[^']*'|"[^"]*"/g, 'value');
  return records.split('\n').filter((line) => line.trim()).length;
}
