// Gives ESTree's nodes the types and fields that the shared readers know from other languages.
import { type Node as Estree, type TemplateLiteral, visitorKeys } from 'oxc-parser';

/** A child of a node. */
export interface Part {
  type: string;
  start: number;
  end: number;
  /** What it is to its parent, such as the `body`. */
  field: string | undefined;
  /** Where its own children come from, unless it has none. */
  source: Estree | undefined;
}

/** Any other type keeps its name: `TSAsExpression` is `as_expression`. */
const RENAMED: Partial<Record<Estree['type'], string>> = {
  AccessorProperty: 'field_definition',
  ArrayExpression: 'array',
  ArrowFunctionExpression: 'arrow_function',
  BlockStatement: 'statement_block',
  ClassExpression: 'class',
  ConditionalExpression: 'ternary_expression',
  ExportAllDeclaration: 'export_statement',
  ExportDefaultDeclaration: 'export_statement',
  ExportNamedDeclaration: 'export_statement',
  ForOfStatement: 'for_in_statement',
  ImportDeclaration: 'import_statement',
  ImportExpression: 'call_expression',
  JSXIdentifier: 'identifier',
  LogicalExpression: 'binary_expression',
  ObjectExpression: 'object',
  PropertyDefinition: 'field_definition',
  StaticBlock: 'class_static_block',
  TaggedTemplateExpression: 'call_expression',
  TemplateLiteral: 'template_string',
  TSAbstractAccessorProperty: 'field_definition',
  TSAbstractMethodDefinition: 'method_signature',
  TSAbstractPropertyDefinition: 'field_definition',
  TSDeclareFunction: 'function_signature',
  TSEnumMember: 'enum_assignment',
  TSExportAssignment: 'export_statement',
  TSImportEqualsDeclaration: 'import_statement',
  TSModuleBlock: 'statement_block',
  TSModuleDeclaration: 'module',
};

const snakeCase = (type: string) =>
  type
    .replace(/^TS/, '')
    .replace(/(?<=.)[A-Z](?=[a-z])/g, '_$&')
    .toLowerCase();
const TYPES = new Map(
  Object.keys(visitorKeys).map((type) => [type, RENAMED[type as Estree['type']] ?? snakeCase(type)]),
);

/** The fields that readers ask for, by ESTree's name for them. */
const FIELDS = new Map(
  Object.entries({
    alternate: 'alternative',
    body: 'body',
    callee: 'function',
    consequent: 'consequence',
    declaration: 'declaration',
    id: 'name',
    init: 'value',
    key: 'name',
    left: 'left',
    object: 'object',
    property: 'property',
    quasi: 'arguments',
    right: 'right',
    source: 'source',
    tag: 'function',
    test: 'condition',
    value: 'value',
  }),
);

/** The children of a node of this type, in order. One ESTree node may be the source of several, as a call is of its `arguments`. */
export function partsIn(type: string, source: Estree): Part[] {
  if (type === 'arguments')
    return partsAt(source, source.type === 'ImportExpression' ? ['source', 'options'] : ['arguments']);
  if (type === 'parameters') return partsAt(source, ['params']);
  if (type === 'template_substitution') return [partOf(source)];
  switch (source.type) {
    case 'Program': {
      const { hashbang } = source;
      const statements = partsAt(source, ['body']);
      return hashbang ? [span('hash_bang_line', hashbang.start, hashbang.end), ...statements] : statements;
    }
    case 'CallExpression':
    case 'NewExpression': {
      const { callee, typeArguments, end } = source;
      const called = partOf(callee, source.type === 'CallExpression' ? 'function' : undefined);
      const list = span('arguments', (typeArguments ?? callee).end, end, 'arguments', source);
      return typeArguments ? [called, partOf(typeArguments), list] : [called, list];
    }
    case 'ImportExpression': {
      const open = source.start + 'import'.length;
      return [span('import', source.start, open, 'function'), span('arguments', open, source.end, 'arguments', source)];
    }
    case 'MemberExpression': {
      const { object, property, computed } = source;
      return [partOf(object, 'object'), computed ? partOf(property) : propertyName(property, 'property')];
    }
    case 'Literal':
      return [span('regex_pattern', source.start + 1, source.end)];
    case 'ObjectPattern':
      return partsAt(source, ['properties']).map((part) =>
        part.type === 'pair' ? { ...part, type: 'pair_pattern' } : part,
      );
    case 'TemplateLiteral':
      return templateParts(source);
    case 'Property':
    case 'MethodDefinition':
    case 'TSAbstractMethodDefinition': {
      const isPair = type.startsWith('pair');
      const key = source.computed ? partOf(source.key) : propertyName(source.key, isPair ? 'key' : 'name');
      if (isPair) return [key, partOf(source.value, 'value')];
      // A method has its function's parameters and body as its own.
      return [...partsAt(source, ['decorators']), key, ...partsIn(type, source.value)];
    }
    case 'VariableDeclarator': {
      const parts = partsAt(source, ['id', 'init']);
      const annotation = annotationOf(source.id);
      return annotation ? parts.toSpliced(1, 0, partOf(annotation)) : parts;
    }
    case 'ForStatement':
      return [...(source.init ? [partOf(source.init)] : []), ...partsAt(source, ['test', 'update', 'body'])];
    case 'ForInStatement':
    case 'ForOfStatement': {
      const { left } = source;
      const variable = left.type === 'VariableDeclaration' ? (left.declarations[0]?.id ?? left) : left;
      return [partOf(variable, 'left'), ...partsAt(source, ['right', 'body'])];
    }
    case 'ImportSpecifier':
      return renaming(source.imported, source.local);
    case 'ExportSpecifier':
      return renaming(source.local, source.exported);
    case 'TSModuleDeclaration':
      return partsAt(source, source.global ? ['body'] : ['id', 'body']);
    default:
      return partsAt(source, visitorKeys[source.type] ?? []);
  }
}

function partsAt(source: Estree, keys: readonly string[]): Part[] {
  const parts: Part[] = [];
  for (const key of keys) {
    const value = (source as unknown as Record<string, Estree | (Estree | null)[] | null | undefined>)[key];
    if (Array.isArray(value)) {
      if (key !== 'params' || keys.length === 1) {
        for (const each of value) if (each) parts.push(partOf(each));
      } else if (value[0]) {
        parts.push(span('parameters', value[0].start, (value.at(-1) ?? value[0]).end, 'parameters', source));
      }
    } else if (value && !(key === 'typeAnnotation' && isBinding(source))) parts.push(partAt(source, key, value));
  }
  return parts;
}

function partAt(parent: Estree, key: string, child: Estree): Part {
  if (key === 'key' && 'computed' in parent) return parent.computed ? partOf(child) : propertyName(child, 'name');
  const namesNoVariable =
    key === 'label' || key === 'typeName' || key === 'property' || (key === 'name' && parent.type === 'JSXAttribute');
  return namesNoVariable ? propertyName(child) : partOf(child, FIELDS.get(key));
}

function partOf(source: Estree, field?: string): Part {
  const { start, end } = source;
  switch (source.type) {
    case 'ChainExpression':
      return partOf(source.expression, field);
    case 'Identifier': {
      // In TypeScript its span takes in a `?` and a type.
      const nameEnd = source.optional || source.typeAnnotation ? start + source.name.length : end;
      return span(source.name === 'undefined' ? 'undefined' : 'identifier', start, nameEnd, field);
    }
    case 'Literal': {
      if ('regex' in source) return span('regex', start, end, field, source);
      const { value } = source;
      if (value === null || typeof value === 'boolean') return span(String(value), start, end, field);
      return span(typeof value === 'string' ? 'string' : 'number', start, end, field);
    }
    case 'Property':
      if (!source.shorthand)
        return span(source.method || source.kind !== 'init' ? 'method_definition' : 'pair', start, end, field, source);
      return source.value.type === 'Identifier'
        ? span('shorthand_property_identifier', start, end)
        : partOf(source.value);
    default:
      return span(typeOf(source), start, isBinding(source) ? (annotationOf(source)?.start ?? end) : end, field, source);
  }
}

function typeOf(source: Estree): string {
  if (source.type === 'MemberExpression' && source.computed) return 'subscript_expression';
  if (source.type === 'AssignmentExpression' && source.operator !== '=') return 'augmented_assignment_expression';
  if (source.type === 'MethodDefinition' && !source.value.body) return 'method_signature';
  // `export default function () {}`
  if (source.type === 'FunctionDeclaration' && !source.id) return 'function_expression';
  return TYPES.get(source.type) ?? source.type;
}

/** Its span takes in its type, which readers must not take for a part of its name. */
function isBinding({ type }: Estree): boolean {
  return type === 'ObjectPattern' || type === 'ArrayPattern' || type === 'RestElement';
}

function annotationOf(binding: Estree): Estree | undefined {
  return (binding as { typeAnnotation?: Estree | null }).typeAnnotation ?? undefined;
}

function span(type: string, start: number, end: number, field?: string, source?: Estree): Part {
  return { type, start, end, field, source };
}

/** A name that is no use of a variable. */
function propertyName(name: Estree, field?: string): Part {
  return name.type.endsWith('Identifier')
    ? span('property_identifier', name.start, name.end, field)
    : partOf(name, field);
}

/** `name as alias`, or just `name`, which ESTree gives twice. */
function renaming(name: Estree, alias: Estree): Part[] {
  return name.start === alias.start ? [partOf(name, 'name')] : [partOf(name, 'name'), partOf(alias, 'alias')];
}

function templateParts({ start, quasis, expressions }: TemplateLiteral): Part[] {
  // In TypeScript, the span of each piece of text takes in the marks on either side of it.
  const mark = quasis[0]?.start === start ? 1 : 0;
  return quasis.flatMap((quasi, index) => {
    const [expression, next] = [expressions[index], quasis[index + 1]];
    const text = span('string_fragment', quasi.start + mark, quasi.end - mark * (next ? 2 : 1));
    return next ? [text, span('template_substitution', text.end, next.start + mark, undefined, expression)] : [text];
  });
}
