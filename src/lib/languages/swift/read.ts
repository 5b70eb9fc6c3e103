// XCTest and Swift Testing, as far as one file tells. `load.ts` adds what the declarations of types say.

import { hasModifier, nameCitations, nameOf } from '../annotated.ts';
import { type BodyDialect, bodyTraits } from '../body.ts';
import { callOf, statementsIn } from '../calls.ts';
import { verifiesAbove } from '../comments.ts';
import { evaluate, isEmptyList, LITERALS_ONLY, not, type Truth } from '../flow.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addHelper,
  addTest,
  cites,
  combine,
  markerCitations,
  type Reading,
  setUpTraits,
  type Traits,
  unescaped,
} from '../reading.ts';
import { childOfType, field, lastName, type Node, partsOf } from '../syntax.ts';
import { readDirectives } from './directives.ts';
import { IDIOMS } from './idioms.ts';
import type { SwiftFile, SwiftType } from './model.ts';

interface SwiftReading extends Reading<SwiftFile> {
  dialect: BodyDialect;
  isCompiled(node: Node): Truth;
  types: SwiftType[];
}

const SKIP = /^(?:throw XCTSkip\b|(?:try )?(?:XCTSkip(If|Unless)\((?:(true|false) *[,)])?|Test\.cancel\())/;
const EXPECTS_FAILURE = /\b(XCTExpectFailure|withKnownIssue)\b/;
/** A trait that Swift Testing does not bring, and that may run code around the test. */
const OWN_TRAIT = /(^@Test\(|,)\s*(?!\s|"|\.(tags|bug|timeLimit|serialized)\b)/;
const SET_UP = /^(setUp|setUpWithError)$/;

const SWIFT: BodyDialect = {
  mayStop: /\bXCTSkip|\bTest\.cancel\(/,
  stopTypes: ['control_transfer_statement', 'try_expression', 'call_expression'],
  stopOf(node) {
    const [isSkip, condition, literal] = SKIP.exec(node.text) ?? [];
    const skips = !condition || (literal === undefined ? undefined : (literal === 'true') === (condition === 'If'));
    return isSkip && skips !== false ? skipIf(skips, stringsIn(node)[0]) : undefined;
  },
  hasBareCalls: true,
  isFiller: ({ type }) => type === 'directive',
};

export function findTests(root: Node, reading: Reading<SwiftFile>): void {
  const constants = readDirectives(root, reading.text);
  const dialect = { ...SWIFT, constants };
  const types: SwiftType[] = [];
  const throwers = root.descendantsOfType('function_declaration').flatMap((node) => {
    // Each override of a set-up has the same name, and is followed through its own class.
    if (SET_UP.test(nameOf(node))) return [];
    const skips = SWIFT.mayStop.test(node.text);
    const calls = callsIn(node);
    return skips || calls.length > 0 ? { name: nameOf(node), skips, calls } : [];
  });
  reading.found.data = { types, throwers };
  readMembers(root, [], {}, { ...reading, dialect, isCompiled: constants.isCompiled, types });
}

/** `outer` is what the extensions around the members say. */
function readMembers(body: Node | undefined, path: string[], outer: Traits, reading: SwiftReading): void {
  for (const node of partsOf(body)) {
    if (node.type === 'class_declaration') readType(node, path, outer, reading);
    if (node.type === 'function_declaration') readFunction(node, path, outer, reading);
  }
}

function readType(node: Node, around: string[], outer: Traits, reading: SwiftReading): void {
  const kind = field(node, 'declaration_kind')?.text;
  const path = [...around, ...(kind === 'extension' ? nameOf(node).split('.') : [nameOf(node)])];
  const body = field(node, 'body');
  const traits = declarationTraits(node, 'Suite', reading);
  if (kind !== 'extension' && reading.isCompiled(node) !== false) {
    const setUps = partsOf(body).filter(
      (member) => member.type === 'function_declaration' && SET_UP.test(nameOf(member)),
    );
    const stops = setUps
      .map((each) => traitsOfBody(each, reading))
      .map((traits) => ({ ...setUpTraits(traits), data: traits.data }));
    const base = childOfType(node, 'inheritance_specifier')?.text.replace(/<.*/s, '');
    reading.types.push({
      name: path.join('.'),
      isClass: kind === 'class',
      base: base && lastName(base),
      traits: combine(traits, nameCitations(field(node, 'name') ?? node)),
      setUp: combine({}, ...stops),
      displayName: displayNameOf(attributeOf(node, 'Suite')),
    });
  }
  // The members of a private extension are private.
  const isHidden = kind === 'extension' && isPrivate(node);
  const passed = combine(outer, kind === 'extension' ? traits : {}, isHidden ? { data: { hidden: [] } } : {});
  readMembers(body, path, passed, reading);
}

function readFunction(node: Node, around: string[], outer: Traits, reading: SwiftReading): void {
  const name = nameOf(node);
  const path = [...around, name];
  const attribute = attributeOf(node, 'Test');
  const labels = partsOf(node).flatMap((part) => (part.type === 'parameter' ? `${part.firstNamedChild?.text}:` : []));
  const isHidden = outer.data?.hidden || isPrivate(node) || hasModifier(node, 'static') || hasModifier(node, 'class');
  const isMethod =
    around.length > 0 && name.startsWith('test') && labels.length === 0 && !isHidden && !returnsValue(node);
  if (!attribute && !isMethod) {
    addHelper(reading, path, node);
    return;
  }
  const display = displayNameOf(attribute);
  const body = field(node, 'body');
  const names = [`${name}(${labels.join('')})`, ...(display ? [display] : [])];
  const traits = [
    nameCitations(field(node, 'name') ?? node),
    declarationTraits(node, 'Test', reading),
    traitsOfBody(node, reading),
    body && labels.length === 0 && !OWN_TRAIT.test(attribute?.text ?? '')
      ? hollowTraits(statementsIn(body), IDIOMS, reading)
      : {},
    { data: { names, ...(!attribute && { xctest: [] }) } },
  ];
  addTest(reading, combine({ ...outer, path }, ...traits), node);
}

function isPrivate(node: Node): boolean {
  return hasModifier(node, 'private') || hasModifier(node, 'fileprivate');
}

function returnsValue(node: Node): boolean {
  const arrow = node.children.find(({ text }) => text === '->');
  return arrow !== undefined && !/^(Void|\(\))$/.test(arrow.nextNamedSibling?.text ?? '');
}

function traitsOfBody(declaration: Node, { dialect, settings }: SwiftReading): Traits {
  const body = field(declaration, 'body');
  if (!body) return { mode: 'empty' };
  const traits = bodyTraits(statementsIn(body), dialect, settings.patterns);
  const calls = callsIn(declaration);
  return combine(traits, knownIssueIn(body), {
    data: { calls, ...(traits.mode === 'conditional' && { maySkip: [] }) },
  });
}

/** Reports show a known issue as a pass, so one that applies only sometimes counts too. */
function knownIssueIn(body: Node): Traits {
  const calls = EXPECTS_FAILURE.test(body.text) ? body.descendantsOfType('call_expression').map(callOf) : [];
  const known = calls.find((call) => call && EXPECTS_FAILURE.test(calledName(call.callee)));
  return known ? { mode: 'expected-failure', reason: stringsIn(known.arguments[0]?.value)[0] } : {};
}

/** The names that a function calls, if it lets their errors through. A skip is such an error. */
function callsIn(declaration: Node): string[] {
  if (!childOfType(declaration, 'throws')) return [];
  const callees = declaration.descendantsOfType('call_expression').flatMap((call) => call.firstNamedChild ?? []);
  return [...new Set(callees.map(calledName))];
}

function calledName(callee: Node): string {
  return callee.lastNamedChild ? calledName(callee.lastNamedChild) : callee.text;
}

/** What the attributes and comments of a declaration say, and the `#if` around it. */
function declarationTraits(node: Node, macro: string, reading: SwiftReading): Traits {
  const attributes = attributesOf(node);
  const comments = [node, ...attributes.slice(1)].map((each) => verifiesAbove(each, reading));
  const said = attributes.flatMap((attribute) => {
    const [name, values] = [attributeName(attribute), partsOf(attribute).slice(1)];
    if (name === macro) return macroTraits(values, reading);
    if (name === 'available' && /\*\s*,\s*unavailable/.test(attribute.text)) return skipIf(true, attribute.text);
    return markerTraits(name, values, reading);
  });
  return combine(skipIf(not(reading.isCompiled(node)), '#if'), ...comments, ...said);
}

/** The arguments of `@Test` or `@Suite`: a display name, traits, and then rows. */
function macroTraits(values: Node[], reading: SwiftReading): Traits[] {
  const label = values.findIndex(({ text }) => text === 'arguments');
  const [own, tables] = label < 0 ? [values, []] : [values.slice(0, label), values.slice(label + 1)];
  const traits = own.map((value) => {
    const call = callOf(value);
    if (!call) return combine({}, ...stringsIn(value).map((text) => cites('title', text, value)));
    const name = lastName(call.callee.text);
    const given = call.arguments.map((argument) => argument.value);
    if (name === 'tags') return combine({}, ...given.map((tag) => cites('name', lastName(tag.text), tag)));
    if (name !== 'disabled' && name !== 'enabled') return markerTraits(name, given, reading);
    const condition = call.lambda ?? call.arguments.find(({ key }) => key === 'if')?.value;
    const holds = condition ? evaluate(condition, LITERALS_ONLY) : true;
    const comment = call.arguments.find(({ key }) => !key)?.value;
    return skipIf(name === 'disabled' ? holds : not(holds), stringsIn(comment)[0] ?? value.text);
  });
  return [
    ...traits,
    skipIf(
      tables.some((table) => isEmptyList(table, LITERALS_ONLY)),
      'It has no arguments.',
    ),
  ];
}

function markerTraits(name: string, values: Node[], { settings }: SwiftReading): Traits {
  if (!settings.markers.some((marker) => marker.toLowerCase() === name.toLowerCase())) return {};
  return markerCitations(values.flatMap((node) => stringsIn(node).map((text) => ({ text, node }))));
}

function skipIf(skips: Truth, reason: string | undefined): Traits {
  return skips === false ? {} : { mode: skips ? 'skipped' : 'conditional', reason };
}

function attributesOf(declaration: Node): Node[] {
  const parts = [...partsOf(declaration), ...partsOf(childOfType(declaration, 'modifiers'))];
  return parts.filter(({ type }) => type === 'attribute');
}

function attributeName(attribute: Node): string {
  return lastName(attribute.firstNamedChild?.text ?? '');
}

function attributeOf(declaration: Node, name: string): Node | undefined {
  return attributesOf(declaration).find((attribute) => attributeName(attribute) === name);
}

function displayNameOf(attribute: Node | undefined): string | undefined {
  const [, first] = partsOf(attribute);
  return first?.type.endsWith('string_literal') ? stringsIn(first)[0] : undefined;
}

function stringsIn(node: Node | undefined): string[] {
  const literals = node?.descendantsOfType(['line_string_literal', 'multi_line_string_literal', 'raw_string_literal']);
  return (literals ?? []).map(({ text }) => {
    const content = text.replace(/^#*("""|")(.*)\1#*$/s, '$2');
    return text.startsWith('#') ? content : unescaped(content);
  });
}
