import { LIMITS } from '../../../core/model/config.ts';
import { endLineOf, field, lineOf, type Node } from '../../../languages/syntax.ts';
import type { Definition, Extent } from '../model.ts';

/** Nothing inside these can be named from outside. */
const OPAQUE =
  /^(arrow_function|function_expression|lambda|lambda_expression|closure_expression|func_literal|anonymous_function|arguments|argument_list|array|list|dictionary|token_tree|do_block|static_initializer|class_static_block|import_statement|accessor_list|(for|for_in|while)_statement)$|comment|string/;

type Scope = Pick<Definition, 'path' | 'implied'>;

/**
 * What a file defines, in order. Locals, parameters, imports and mere uses of a name are not definitions. @adr:0003
 * `nodes` is given the node of each.
 */
export function definitionsIn(root: Node, file: string, nodes?: Map<Definition, Node>): Definition[] {
  const fileName = file.replace(/^.*\/|\..*$/g, '');
  const definitions: Definition[] = [];

  function visit(node: Node, scope: Scope, depth: number): void {
    if (depth > LIMITS.nesting || OPAQUE.test(node.type)) return;
    const role = ROLES.get(node.type);
    const names = role ? namesOf(node).filter((name) => name.length > 0) : [];
    for (const name of role === 'extension' ? [] : names) {
      const path = [...scope.path, ...name];
      const line = lineOf(field(node, 'name') ?? node);
      const definition = { path, implied: scope.implied, line, endLine: endLineOf(node) };
      definitions.push(definition);
      nodes?.set(definition, node);
    }
    if (role === 'function') return;
    const [name] = names;
    const path = name ? [...scope.path, ...name] : scope.path;
    const isImplied = scope.implied === scope.path.length && (role === 'namespace' || name?.[0] === fileName);
    const inner = { path, implied: isImplied ? path.length : scope.implied };
    // A C typedef or variable can hold the definition of its own type, which is not a member of it.
    const ownType = field(node, 'declarator') && field(node, 'type');
    for (const child of node.namedChildren) {
      if (child.type === 'variable_declarator' && name) continue;
      visit(child, ownType && child.id === ownType.id ? scope : inner, depth + 1);
    }
  }

  visit(root, { path: [], implied: 0 }, 0);
  return definitions;
}

/** See `Extent.bodies`. */
export function bodiesOf(node: Node): Extent['bodies'] {
  const isProse = (child: Node) => /comment/.test(child.type) || /^[rR]?("{3}|'{3})/.test(child.text);
  if (ROLES.get(node.type) === 'type') {
    const members = field(node, 'body')?.namedChildren.filter((child) => !isProse(child)) ?? [];
    const bodies = members.map((member) => bodiesOf(field(member, 'definition') ?? member));
    return members.length > 0 && bodies.every((each) => each !== undefined) ? bodies.flat() : undefined;
  }
  const value = field(node, 'value');
  const isValue = value && /^(arrow_function|function_expression)$/.test(value.type);
  const body = isValue ? field(value, 'body') : ROLES.get(node.type) === 'function' ? field(node, 'body') : undefined;
  // A cached function runs only for the first test that calls it, and a compiled one is never traced.
  const decorators = node.parent?.type === 'decorated_definition' ? node.parent.namedChildren.slice(0, -1) : [];
  if (!body || decorators.some(({ text }) => /cache|memo|jit\b/i.test(text))) return undefined;
  const first = /block|body|statement/.test(body.type) ? body.namedChildren.find((child) => !isProse(child)) : body;
  return [[lineOf(first ?? body), endLineOf(body)]];
}

/**
 * `function`: what is inside it is local. `type`: its members are named after it. `namespace`: the same, but a link may
 * leave it out. `extension`: it adds members to a type that it does not define.
 */
type Role = 'function' | 'value' | 'type' | 'namespace' | 'extension';

/** Node types, of every grammar, that define something. No two grammars use one of these names in different senses. */
const NODE_TYPES: Record<Role, string> = {
  function: `function_definition function_declaration function_signature function_item
    function_signature_item method method_definition method_declaration method_signature
    method_elem singleton_method constructor_declaration compact_constructor_declaration delegate_declaration
    macro_definition preproc_function_def local_function_statement annotation_type_element_declaration`,
  value: `const_item static_item type_item associated_type enum_variant enum_constant enum_assignment enumerator
    enum_member_declaration enum_case const_spec var_spec const_element type_alias type_alias_statement
    alias_declaration type_definition field_definition property_signature property_declaration
    property_element field_declaration declaration variable_declarator assignment assignment_expression
    variable_assignment pair preproc_def export_specifier`,
  type: `class class_definition class_declaration class_specifier struct_item
    struct_declaration struct_specifier union_item union_specifier enum_item enum_declaration enum_specifier trait_item
    trait_declaration interface_declaration record_declaration annotation_type_declaration type_alias_declaration
    type_spec mod_item`,
  namespace: 'module namespace_declaration file_scoped_namespace_declaration namespace_definition',
  extension: 'impl_item',
};

const ROLES: ReadonlyMap<string, Role> = new Map(
  Object.entries(NODE_TYPES).flatMap(([role, types]) => types.split(/\s+/).map((type) => [type, role as Role])),
);

/** `Type::method`, `Type.method` and `Type#method` alike, less type arguments. */
function partsOfName(node: Node | undefined): string[] {
  const bare = node?.text.replace(/[<[].*[>\]]/s, '').replace(/^(?:&(?:'\w+ )?(?:mut )?|dyn |[*$"'])|["']$/g, '') ?? '';
  return /^[\p{L}\d_$#~?!=:.\\-]+$/u.test(bare) ? bare.split(/::|[.\\]/).filter(Boolean) : [];
}

/** The names that a defining node gives, each with the owners that it spells out. */
function namesOf(node: Node): string[][] {
  const { type } = node;
  if (type === 'impl_item') return [partsOfName(field(node, 'type')).slice(-1)];
  if (type.endsWith('_specifier') && type !== 'export_specifier' && !field(node, 'body')) return [];
  if (type === 'export_specifier') {
    const isPassedOn = field(node.parent, 'source') !== undefined;
    return [partsOfName(field(node, 'alias') ?? (isPassedOn ? field(node, 'name') : undefined))];
  }
  if (type === 'const_element') return [partsOfName(node.firstNamedChild ?? undefined)];
  const left = field(node, 'left');
  if (left) return assignedNames(left, type);

  const receiver = partsOfName(field(field(node, 'receiver')?.firstNamedChild, 'type'));
  const names = ['name', 'key', 'property', 'declarator'].map((name) => node.childrenForFieldName(name));
  const written = names.find((nodes) => nodes.length > 0) ?? [];
  return written.flatMap((name) =>
    name.type.endsWith('_pattern') ? boundNames(name) : [[...receiver, ...declaredName(name)]],
  );
}

function assignedNames(left: Node, type: string): string[][] {
  if (/pattern/.test(left.type)) return boundNames(left);
  const parts = partsOfName(left);
  // In JavaScript only an export defines something by assignment.
  if (type === 'assignment_expression') return parts.at(-2) === 'exports' ? [parts.slice(-1)] : [];
  return parts.length === 1 ? [parts] : [];
}

function boundNames(pattern: Node): string[][] {
  return pattern.descendantsOfType(['identifier', 'shorthand_property_identifier']).map(partsOfName);
}

/** C wraps a name in a declarator for each pointer, array and parameter list. */
function declaredName(node: Node): string[] {
  let name = node;
  while (name.type.endsWith('_declarator')) {
    const inner = field(name, 'declarator') ?? name.firstNamedChild;
    if (!inner) return [];
    name = inner;
  }
  return partsOfName(name);
}
