// Python's syntax tree. Its nodes and fields are named as in tree-sitter's grammars, which the shared readers expect.
import { childOfType, type Node, partsOf } from '../../syntax.ts';
import { SourceTree, TreeNode } from '../../tree.ts';

const [START, END, FIRST, WIDTH] = [0, 1, 2, 3];

/**
 * Readers visit few of a file's nodes, so the tree is kept as numbers, and an object is made for a node only when it is
 * visited. Each node comes straight after its descendants, and its ID is its place in that order.
 */
export class Tree extends SourceTree {
  /** The number of nodes. Lowering it drops the latest. */
  size = 0;
  /** Set once an `ERROR` node is added. */
  hasRecovered = false;
  /** Set when the parser's stack overflows. */
  isTooDeep = false;
  private readonly types: string[] = [];
  /** For each node: its two offsets, and the ID of its first descendant, or its own if it has none. */
  private numbers = new Int32Array(WIDTH * 1024);
  private root: Node | undefined;

  /** Adds a node whose descendants are those from the ID `first` on. */
  add(type: string, start: number, end: number, first: number): void {
    const at = this.size * WIDTH;
    if (at === this.numbers.length) {
      const larger = new Int32Array(at * 4);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers[at + START] = start;
    this.numbers[at + END] = end;
    this.numbers[at + FIRST] = first;
    this.types[this.size++] = type;
  }

  addLeaf(type: string, start: number, end: number): void {
    this.add(type, start, end, this.size);
  }

  addEmpty(type: string): void {
    this.addLeaf(type, this.endOf(this.size - 1), this.endOf(this.size - 1));
  }

  /** Adds a node that spans the latest ones. */
  wrap(type: string, first: number): void {
    this.add(type, this.startOf(first), this.endOf(this.size - 1), first);
  }

  rename(id: number, type: string): void {
    this.types[id] = type;
  }

  get rootNode(): Node {
    this.root ??= new PythonNode(this, this.size - 1, null, 0);
    return this.root;
  }

  get lastType(): string {
    return this.typeOf(this.size - 1);
  }

  typeOf(id: number): string {
    return this.types[id] as string;
  }

  startOf(id: number): number {
    return this.numbers[id * WIDTH + START] as number;
  }

  endOf(id: number): number {
    return this.numbers[id * WIDTH + END] as number;
  }

  firstOf(id: number): number {
    return this.numbers[id * WIDTH + FIRST] as number;
  }

  childrenOf(id: number): number[] {
    const children: number[] = [];
    for (let child = id - 1; child >= this.firstOf(id); child = this.firstOf(child) - 1) children.push(child);
    return children.reverse();
  }

  /** Whether the node, or one inside it, is an error. */
  holdsError(id: number): boolean {
    if (!this.hasRecovered) return false;
    for (let each = this.firstOf(id); each <= id; each++) if (this.types[each] === 'ERROR') return true;
    return false;
  }
}

/** Any other node with no children is a keyword or a mark. */
const NAMED_LEAVES = new Set(
  'identifier number true false none ellipsis comment string_start string_content string_end escape_sequence block module'.split(
    ' ',
  ),
);

type Field = (node: Node) => Node | null | undefined;

const first: Field = (node) => node.firstNamedChild;
const last: Field = (node) => node.lastNamedChild;
const ofType = (type: string) => (node: Node) => childOfType(node, type);
const block = ofType('block');

/** The fields that readers ask for. */
const FIELDS: Record<string, Record<string, Field>> = {
  function_definition: { name: first, parameters: ofType('parameters'), body: last },
  class_definition: { name: first, superclasses: ofType('argument_list'), body: last },
  decorated_definition: { definition: last },
  type_alias_statement: { left: (node) => partsOf(node)[1] },
  if_statement: { condition: first, consequence: block },
  elif_clause: { condition: first, consequence: block },
  while_statement: { condition: first, body: block },
  for_statement: { left: first, right: (node) => partsOf(node)[1], body: block },
  assignment: { left: first, right: (node) => (node.lastChild?.type === 'type' ? null : node.lastChild) },
  augmented_assignment: { left: first, right: last },
  boolean_operator: { left: first, operator: (node) => node.children.find(({ isNamed }) => !isNamed), right: last },
  call: { function: first, arguments: last },
  keyword_argument: { name: first, value: last },
  subscript: { value: first },
};

class PythonNode extends TreeNode {
  readonly tree: Tree;
  readonly id: number;
  readonly type: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly parent: PythonNode | null;
  readonly place: number;
  private all: PythonNode[] | undefined;
  private named: PythonNode[] | undefined;

  constructor(tree: Tree, id: number, parent: PythonNode | null, place: number) {
    super();
    this.tree = tree;
    this.id = id;
    this.type = tree.typeOf(id);
    this.startIndex = tree.startOf(id);
    this.endIndex = tree.endOf(id);
    this.parent = parent;
    this.place = place;
  }

  get children(): PythonNode[] {
    this.all ??= this.tree.childrenOf(this.id).map((id, place) => new PythonNode(this.tree, id, this, place));
    return this.all;
  }
  get namedChildren(): PythonNode[] {
    this.named ??= this.children.filter(({ isNamed }) => isNamed);
    return this.named;
  }
  get descendantCount() {
    return this.id - this.tree.firstOf(this.id) + 1;
  }
  get isNamed() {
    return this.descendantCount > 1 || NAMED_LEAVES.has(this.type);
  }
  get hasError() {
    return this.tree.holdsError(this.id);
  }

  childForFieldName(name: string): Node | null {
    return FIELDS[this.type]?.[name]?.(this) ?? null;
  }
}
