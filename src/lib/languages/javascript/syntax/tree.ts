// Presents an ESTree as the nodes that the shared readers know. A node's children are made when they are first asked for.
import type { Comment, Node as Estree, Program, Span } from 'oxc-parser';
import type { Node } from '../../../core/model/node.ts';
import { lastAtOrBefore, SourceTree, TreeNode } from '../../tree.ts';
import { type Part, partsIn } from './parts.ts';

export class ScriptTree extends SourceTree {
  readonly rootNode: Node;
  readonly comments: Comment[];
  /** The number of nodes made so far. */
  size = 0;
  isTooDeep = false;

  /** With an offset in place of the program, the tree is one empty error at that place. */
  constructor(text: string, program: Program | number, comments: Comment[] = []) {
    super(text);
    this.comments = comments;
    const root: Part =
      typeof program === 'number'
        ? { type: 'ERROR', start: program, end: program, field: undefined, source: undefined }
        : { type: 'program', start: 0, end: text.length, field: undefined, source: program };
    this.rootNode = new ScriptNode(this, root, null, 0);
  }
}

/** Keywords and punctuation have no nodes. */
class ScriptNode extends TreeNode {
  readonly tree: ScriptTree;
  readonly id: number;
  readonly type: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly parent: ScriptNode | null;
  readonly place: number;
  private readonly field: string | undefined;
  private readonly source: Estree | undefined;
  private made: ScriptNode[] | undefined;

  constructor(tree: ScriptTree, { type, start, end, field, source }: Part, parent: ScriptNode | null, place: number) {
    super();
    this.tree = tree;
    this.id = tree.size++;
    this.type = type;
    this.startIndex = start;
    this.endIndex = end;
    this.parent = parent;
    this.place = place;
    this.field = field;
    this.source = source;
  }

  get children(): ScriptNode[] {
    this.made ??= (this.source ? this.withComments(partsIn(this.type, this.source)) : []).map(
      (part, place) => new ScriptNode(this.tree, part, this, place),
    );
    return this.made;
  }
  get namedChildren(): ScriptNode[] {
    return this.children;
  }
  get isNamed(): boolean {
    return true;
  }
  get hasError(): boolean {
    return this.isError;
  }
  /** Counting would make every node. Only the limit on depth asks, and each level takes at least a character. */
  get descendantCount(): number {
    return this.endIndex - this.startIndex;
  }

  childForFieldName(name: string): Node | null {
    if (name === 'operator') return this.operator();
    for (const child of this.children) if (child.field === name) return child;
    return null;
  }

  private operator(): Node | null {
    const { source, tree } = this;
    if (source?.type !== 'BinaryExpression' && source?.type !== 'LogicalExpression') return null;
    const start = tree.text.indexOf(source.operator, source.left.end);
    const end = start + source.operator.length;
    return new ScriptNode(tree, { type: source.operator, start, end, field: 'operator', source: undefined }, this, 0);
  }

  /** A comment is a child of the smallest node around it. */
  private withComments(parts: Part[]): Part[] {
    const { comments } = this.tree;
    const firstFrom = (offset: number) => lastAtOrBefore(comments, offset - 1, startOf) + 1;
    if ((comments[firstFrom(this.startIndex)]?.start ?? Infinity) >= this.endIndex) return parts;
    const all: Part[] = [];
    const addBetween = (from: number, to: number) => {
      for (let index = firstFrom(from); (comments[index]?.start ?? Infinity) < to; index++) {
        const { start, end } = comments[index] as Comment;
        all.push({ type: 'comment', start, end, field: undefined, source: undefined });
      }
    };
    let passed = this.startIndex;
    for (const part of parts) {
      addBetween(passed, part.start);
      all.push(part);
      passed = part.end;
    }
    addBetween(passed, this.endIndex);
    return all;
  }
}

const startOf = ({ start }: Span) => start;
