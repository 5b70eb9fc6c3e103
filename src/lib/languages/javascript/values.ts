import { append, getOrCompute, memoise } from '../../core/util/collections.ts';
import { type Constants, evaluate, LITERALS_ONLY, type Step, type Truth } from '../flow.ts';
import { computedTitle, type Title, unescaped } from '../reading.ts';
import { field, isInside, type Node, partsOf } from '../syntax.ts';

/** The variables and functions of one block, inside those of the blocks around it. */
export interface Bindings {
  values: Map<string, Binding>;
  outer?: Bindings;
}

/** A value with the variables that it can see. With no node, as for a loop's variable, the value is unknown. */
export interface Binding {
  node?: Node;
  bindings: Bindings;
}

export type Value = Required<Binding>;

export function lookUp(name: string, bindings: Bindings | undefined): Binding | undefined {
  return bindings && (bindings.values.get(name) ?? lookUp(name, bindings.outer));
}

/** The node types by which code names a variable. */
const MENTIONS = ['identifier', 'shorthand_property_identifier'];

/** Finds where a file names a variable. It starts from the text, since a walk would make every node of the tree. */
const mentionsIn = memoise((root: Node) => {
  const offsets = new Map<string, number[]>();
  for (const word of root.text.matchAll(/[\p{ID_Continue}$]+/gu)) append(offsets, word[0], word.index);
  const found = new Map<string, Node[]>();
  return (name: string) =>
    getOrCompute(found, name, () =>
      (offsets.get(name) ?? [])
        .flatMap((offset) => root.descendantForIndex(offset) ?? [])
        .filter(({ type, text }) => MENTIONS.includes(type) && text === name),
    );
});

const WRAPPERS = /^(parenthesized|as|satisfies|non_null|await)_expression$/;

export function unwrap(node: Node): Node {
  const inner = WRAPPERS.test(node.type) ? partsOf(node)[0] : undefined;
  return inner ? unwrap(inner) : node;
}

/** Follows variables to the value. The bound also ends `const a = b, b = a`. */
export function resolve(node: Node, bindings: Bindings, steps = 8): Value {
  const value = unwrap(node);
  const bound = steps > 0 && value.type === 'identifier' ? lookUp(value.text, bindings) : undefined;
  return bound?.node ? resolve(bound.node, bound.bindings, steps - 1) : { node: value, bindings };
}

export function isFunction(node: Node): boolean {
  return /^(arrow_function|function_(expression|declaration)|method_definition)$/.test(node.type);
}

export function stringOf(node: Node | undefined, bindings: Bindings): string | undefined {
  const title = node && titleOf(node, bindings);
  return title && !title.templated ? title.text : undefined;
}

export function titleOf(written: Node, outer: Bindings, steps = 8): Title {
  if (written.type === 'string') return { text: unescaped(written.text.slice(1, -1)), templated: false, node: written };
  const { node, bindings } = resolve(written, outer);
  if (node.type === 'string') return titleOf(node, bindings);
  const joined = node.type === 'binary_expression' && field(node, 'operator')?.text === '+';
  if (steps === 0 || !(joined || node.type === 'template_string')) return computedTitle(written);
  const parts = partsOf(node).map((part): Title => {
    if (joined) return titleOf(part, bindings, steps - 1);
    if (part.type === 'template_substitution') return titleOf(partsOf(part)[0] ?? part, bindings, steps - 1);
    return { text: unescaped(part.text), templated: false, node: part };
  });
  return { text: parts.map(({ text }) => text).join(''), templated: parts.some(({ templated }) => templated), node };
}

export function truthOf(node: Node | undefined, bindings: Bindings): Truth {
  return evaluate(node, constantsIn(bindings));
}

/** Bindings that take time to find may be given as a function, since few conditions need them. */
export function constantsIn(known: Bindings | (() => Bindings), steps = 8): Constants {
  const scope = typeof known === 'function' ? known : () => known;
  return {
    truthOf(written) {
      if (written.type === 'string') return written.text.length > 2;
      if (steps === 0 || (written.type !== 'identifier' && !WRAPPERS.test(written.type))) return undefined;
      const { node, bindings } = resolve(written, scope());
      return evaluate(node, node.type === 'identifier' ? LITERALS_ONLY : constantsIn(bindings, steps - 1));
    },
    isEmpty(written) {
      const list = unwrap(written);
      const { node } = list.type === 'identifier' ? resolve(list, scope()) : { node: list };
      if (node.type !== 'array' || partsOf(node).length > 0) return false;
      // Any use of a variable besides its declaration and this one may fill it.
      const name = field(node.parent, 'name')?.text;
      return node === list || (name === list.text && mentionsIn(node.tree.rootNode)(name).length === 2);
    },
  };
}

export function propertiesOf(object: Node): Map<string, Node> {
  const properties = new Map<string, Node>();
  for (const part of partsOf(object)) {
    const key = field(part, 'key') ?? field(part, 'name') ?? part;
    properties.set(key.text.replace(/^["']|["']$/g, ''), field(part, 'value') ?? part);
  }
  return properties;
}

/** The variables, functions and renamed imports that a block's statements declare. */
export function declare(statements: Node[], outer?: Bindings): Bindings {
  const bindings: Bindings = { values: new Map(), outer };
  const bind = (name: Node | undefined, node: Node | undefined) => {
    if (name) bindings.values.set(name.text, { node, bindings });
  };
  for (const written of statements) {
    if (written.type === 'expression_statement') continue;
    const statement = field(written, 'declaration') ?? written;
    if (isFunction(statement)) {
      bind(field(statement, 'name'), statement);
    } else if (statement.type === 'import_statement') {
      for (const specifier of statement.descendantsOfType('import_specifier')) {
        bind(field(specifier, 'alias'), field(specifier, 'name'));
      }
    } else if (statement.type === 'variable_declaration') {
      const constant = !/^(let|var)\b/.test(statement.text);
      for (const declarator of partsOf(statement)) {
        const [name, value] = [field(declarator, 'name'), field(declarator, 'value')];
        // A flag or a counter that is declared with `let` may be set again.
        if (name?.type === 'identifier')
          bind(name, constant || !mayBeSetAgain(name, value, statements) ? value : undefined);
        else for (const pair of partsOf(name)) bind(field(pair, 'value'), field(pair, 'key'));
      }
    }
  }
  return bindings;
}

function mayBeSetAgain(name: Node, value: Node | undefined, statements: Node[]): boolean {
  if (!value || /^(true|false|null|undefined|number|(unary|binary)_expression)$/.test(value.type)) return true;
  if (value.type !== 'string' && value.type !== 'identifier') return false;
  const assignment = new RegExp(String.raw`\b${name.text.replaceAll('$', '\\$')}\s*[+|&?]*=(?!=)`, 'g');
  return statements.flatMap(({ text }) => text.match(assignment) ?? []).length > 1;
}

/** A function's parameters, bound to the arguments of one call where those are known. */
export function bindParameters(
  callback: Node,
  outer: Bindings,
  call?: { values: Node[]; bindings: Bindings },
): Bindings {
  const bindings: Bindings = { values: new Map(), outer };
  for (const [index, parameter] of partsOf(field(callback, 'parameters')).entries()) {
    const pattern = field(parameter, 'left') ?? parameter;
    const node = pattern.type === 'identifier' ? call?.values[index] : undefined;
    for (const name of pattern.text.match(/[\w$]+/g) ?? []) {
      bindings.values.set(name, { node, bindings: call?.bindings ?? outer });
    }
  }
  return bindings;
}

/** What holds a function without calling it or handing it on. */
const CONTAINER = /^(pair|object|array|class|class_body|field_definition|(parenthesized|as|satisfies)_expression)$/;

/** Says which functions of a file anything can call: those that are exported, or named in code that can run. */
export class CallGraph {
  /** What the walk has passed, by node. Code in a helper may run for one call and not for another. */
  private readonly unreached = new Map<number, Node>();
  private readonly reached = new Set<number>();
  private readonly root: Node;

  constructor(root: Node) {
    this.root = root;
  }

  note({ node, runs }: Step): void {
    if (runs !== false) {
      this.reached.add(node.id);
      this.unreached.delete(node.id);
    } else if (!this.reached.has(node.id)) this.unreached.set(node.id, node);
  }

  canBeCalled(callback: Node): boolean {
    // The map grows while it is read: each function that names one in it is added in turn.
    const callers = new Map([[callback.id, callback]]);
    for (const caller of callers.values()) {
      const holder = holderOf(caller);
      if (holder.type === 'expression_statement') continue;
      if ([holder.parent, holder.parent?.parent].some((each) => each?.type === 'export_statement')) return true;
      const name = /_(declarator|declaration)$/.test(holder.type) ? field(holder, 'name') : undefined;
      for (const use of name?.type.endsWith('identifier') ? this.usesOf(name) : [caller]) {
        const around = functionAround(use);
        if (!around) return true;
        callers.set(around.id, around);
      }
    }
    return false;
  }

  private usesOf(name: Node): Node[] {
    const unreached = [...this.unreached.values()];
    return mentionsIn(this.root)(name.text).filter((use) => use.id !== name.id && !isInside(use, unreached));
  }
}

/** The declaration that names a function, or else the code that it is given to. */
function holderOf(callback: Node): Node {
  if (callback.type.endsWith('_declaration')) return callback;
  let holder = callback.parent ?? callback;
  while (holder.parent && CONTAINER.test(holder.type)) holder = holder.parent;
  return holder;
}

function functionAround(node: Node): Node | undefined {
  let around = node.parent;
  while (around && !isFunction(around)) around = around.parent;
  return around ?? undefined;
}
