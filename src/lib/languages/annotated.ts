import { groupBy } from '../core/util/collections.ts';
import { type BodyDialect, bodyTraits } from './body.ts';
import { verifiesAbove } from './comments.ts';
import type { Idioms } from './hollow/idioms.ts';
import { hollowTraits } from './hollow/traits.ts';
import {
  addHelper,
  addSubclass,
  addTest,
  cites,
  combine,
  enter,
  type MarkerArgument,
  markerCitations,
  type Reading,
  type Scope,
  stringsIn,
  type Traits,
} from './reading.ts';
import { childOfType, field, lastName, type Node, partsOf } from './syntax.ts';

/** A Java or Kotlin annotation, or a C# attribute. */
export interface Annotation {
  name: string;
  /** Its unnamed arguments. */
  values: Node[];
  named: Map<string, Node>;
  node: Node;
}

/** What differs between the languages whose tests are annotated methods of classes. */
export interface ClassDialect extends BodyDialect {
  idioms: Idioms;
  annotationsOf(declaration: Node): Annotation[];
  traitsOf(annotation: Annotation, reading: Reading): Traits;
  rowsOf(annotations: Annotation[]): Traits;
  basesOf(type: Node): Node[];
  membersOf(type: Node): Node[];
  isTest(method: Node, annotations: Annotation[], type: Node): boolean;
  /** Whether a runner looks into this class, when it is not abstract. */
  isCollected(type: Node, annotations: Annotation[], nested: boolean): boolean;
  /** What a report may show in place of the name, with a placeholder wherever the runner fills one in. */
  displayName(annotations: Annotation[]): string | undefined;
  /** The node that holds a method's statements, where that is not its body itself. */
  statementsOf?(body: Node): Node;
  /** Adds the tests that a class registers by calls, as a Kotest spec does. */
  readRegistered?(type: Node, scope: Scope, reading: ClassReading): void;
  /** Matches the framework's own base classes, which bring no tests. */
  frameworkBases?: RegExp;
}

export interface ClassReading extends Reading {
  dialect: ClassDialect;
  /** Every type of the file, by name. */
  types: Map<string, Node[]>;
}

const TYPES = ['class_declaration', 'interface_declaration', 'record_declaration', 'object_declaration'];
const METHODS = ['method_declaration', 'function_declaration'];

export function classReading(root: Node, reading: Reading, dialect: ClassDialect): ClassReading {
  return { ...reading, dialect, types: groupBy(root.descendantsOfType(TYPES), nameOf) };
}

export function readType(type: Node, outer: Scope, reading: ClassReading): void {
  if (!TYPES.includes(type.type)) return;
  const { dialect, found } = reading;
  const annotations = dialect.annotationsOf(type);
  const abstract = type.children.some((child) => child.type === 'interface') || hasModifier(type, 'abstract');
  const baseNames = (each: Node) => dialect.basesOf(each).map(({ text }) => text.replace(/[<(].*/s, ''));
  const lineage = new Set([type]);
  const foreign: string[] = [];
  for (const each of lineage) {
    for (const base of baseNames(each).map(lastName)) {
      const [local] = reading.types.get(base) ?? [];
      if (local) lineage.add(local);
      else if (!dialect.frameworkBases?.test(base)) foreign.push(base);
    }
  }
  // Subclasses in this file bring an abstract class's tests; otherwise subclasses elsewhere may.
  const extended = abstract && [...reading.types.values()].flat().flatMap(baseNames).includes(nameOf(type));
  const collected = abstract ? !extended : dialect.isCollected(type, annotations, outer.path.length > 0);
  const scope = combine(enterDeclaration(outer, type, annotations, reading), abstract ? { detached: true } : {});
  const before = found.tests.length;
  const overridden = new Set<string>();
  for (const owner of lineage) {
    const members = dialect.membersOf(owner);
    if (collected) dialect.readRegistered?.(owner, scope, reading);
    for (const member of members) {
      if (owner === type) readType(member, scope, reading);
      if (!METHODS.includes(member.type) || overridden.has(nameOf(member))) continue;
      const own = dialect.annotationsOf(member);
      const body = field(member, 'body') ?? childOfType(member, 'function_body');
      if (collected && body && dialect.isTest(member, own, owner)) {
        const statements = dialect.statementsOf?.(body) ?? body;
        const traits = [bodyTraits(statements, dialect, reading.settings.patterns), dialect.rowsOf(own)];
        if (!takesContext(member, annotations))
          traits.push(hollowTraits(statements, dialect.idioms, reading, { marks: own }));
        addTest(reading, combine(enterDeclaration(scope, member, own, reading), ...traits), member);
      } else if (owner === type) addHelper(reading, [...scope.path, nameOf(member)], member);
    }
    for (const member of members) overridden.add(nameOf(member));
  }
  const inherits = foreign.some((base) => /(Tests?|Contract|Spec|Suite)(Base)?$/.test(base));
  if (collected && !abstract && inherits) addSubclass(reading, scope, type, found.tests.length > before);
}

/** Whether the project runs before the body does: to make its arguments, or to start under `@SpringBootTest`. */
function takesContext(method: Node, ofClass: Annotation[]): boolean {
  const parameters = field(method, 'parameters') ?? childOfType(method, 'function_value_parameters');
  return Boolean(parameters?.namedChildCount) || ofClass.some(({ name }) => /.Test$/.test(name));
}

function enterDeclaration(outer: Scope, node: Node, annotations: Annotation[], reading: ClassReading): Scope {
  const name = nameOf(node);
  const markers = reading.settings.markers.map((marker) => marker.toLowerCase());
  const marked = annotations.map((annotation) =>
    markers.includes(annotation.name.toLowerCase())
      ? markerCitations(argumentsOf(annotation))
      : reading.dialect.traitsOf(annotation, reading),
  );
  const comments = [node, ...annotations.slice(1).map((each) => each.node)].map((each) => verifiesAbove(each, reading));
  const scope = enter(outer, name, nameCitations(identifierOf(node) ?? node), ...comments, ...marked);
  const display = reading.dialect.displayName(annotations);
  if (display || outer.displayPath) scope.displayPath = [...(outer.displayPath ?? outer.path), display ?? name];
  return scope;
}

/** A name in backticks is free text, and may still spell an ID as `REQ_001`. */
export function nameCitations(identifier: Node): Traits {
  const name = identifier.text.replaceAll('`', '');
  if (!/[\s-]/.test(name)) return cites('name', name, identifier);
  const words = name.split(' ').filter((word) => /_\d/.test(word));
  return combine(cites('title', name, identifier), ...words.map((word) => cites('name', word, identifier)));
}

function argumentsOf({ values, named }: Annotation): MarkerArgument[] {
  const all = [...values.map((node) => ({ node })), ...[...named].map(([key, node]) => ({ key, node }))];
  return all.flatMap((argument) => stringsIn(argument.node).map((text) => ({ ...argument, text })));
}

export function citing(form: 'title' | 'marker', values: (Node | undefined)[]): Traits {
  return combine({}, ...values.flatMap((node) => (node ? stringsIn(node).map((text) => cites(form, text, node)) : [])));
}

export function hasModifier(declaration: Node, word: string): boolean {
  return partsOf(declaration)
    .filter(({ type }) => type.startsWith('modifier'))
    .some((modifiers) => modifiers.text === word || modifiers.children.some(({ text }) => text === word));
}

export function nameOf(declaration: Node): string {
  return identifierOf(declaration)?.text.replaceAll('`', '') ?? '';
}

/** Kotlin's grammar names no fields. */
function identifierOf(declaration: Node): Node | undefined {
  return (
    field(declaration, 'name') ?? declaration.namedChildren.find(({ type }) => /^(simple|type)_identifier$/.test(type))
  );
}
