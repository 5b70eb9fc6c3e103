// The common part of the syntax trees that do not come from tree-sitter.
import type { Node, Position } from '../core/model/node.ts';

export abstract class SourceTree {
  readonly text: string;
  abstract readonly rootNode: Node;
  private lineStarts: number[] | undefined;

  constructor(text: string) {
    this.text = text;
  }

  positionOf(offset: number): Position {
    this.lineStarts ??= lineStartsOf(this.text);
    const row = lastAtOrBefore(this.lineStarts, offset, (start) => start);
    return { row, column: offset - (this.lineStarts[row] ?? 0) };
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** The index of the last of the sorted items that starts at or before the offset, or -1. */
export function lastAtOrBefore<Item>(items: Item[], offset: number, startOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (startOf(items[middle] as Item) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Finds its way about a tree, given each node's children. */
export abstract class TreeNode implements Node {
  abstract readonly tree: SourceTree;
  abstract readonly id: number;
  abstract readonly type: string;
  abstract readonly startIndex: number;
  abstract readonly endIndex: number;
  abstract readonly parent: TreeNode | null;
  /** Its index among its parent's children. */
  abstract readonly place: number;
  abstract readonly children: TreeNode[];
  abstract readonly namedChildren: TreeNode[];
  abstract readonly isNamed: boolean;
  abstract readonly hasError: boolean;
  abstract readonly descendantCount: number;
  abstract childForFieldName(name: string): Node | null;

  get text(): string {
    return this.tree.text.slice(this.startIndex, this.endIndex);
  }
  get startPosition(): Position {
    return this.tree.positionOf(this.startIndex);
  }
  get endPosition(): Position {
    return this.tree.positionOf(this.endIndex);
  }
  get isExtra(): boolean {
    return this.type === 'comment';
  }
  get isError(): boolean {
    return this.type === 'ERROR';
  }
  get isMissing(): boolean {
    return false;
  }
  get namedChildCount(): number {
    return this.namedChildren.length;
  }
  get firstChild(): Node | null {
    return this.child(0);
  }
  get lastChild(): Node | null {
    return this.children.at(-1) ?? null;
  }
  get firstNamedChild(): Node | null {
    return this.namedChildren[0] ?? null;
  }
  get lastNamedChild(): Node | null {
    return this.namedChildren.at(-1) ?? null;
  }
  get nextSibling(): Node | null {
    return this.parent?.child(this.place + 1) ?? null;
  }
  get nextNamedSibling(): Node | null {
    return this.namedSibling(1);
  }
  get previousNamedSibling(): Node | null {
    return this.namedSibling(-1);
  }

  child(place: number): TreeNode | null {
    return this.children[place] ?? null;
  }

  childrenForFieldName(name: string): Node[] {
    const child = this.childForFieldName(name);
    return child ? [child] : [];
  }

  descendantsOfType(types: string | string[]): Node[] {
    const wanted = [types].flat();
    const found: Node[] = [];
    const waiting: TreeNode[] = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (wanted.includes(node.type)) found.push(node);
      const { children } = node;
      for (let place = children.length - 1; place >= 0; place--) waiting.push(children[place] as TreeNode);
    }
    return found;
  }

  descendantForIndex(start: number, end = start): Node {
    for (let node: TreeNode = this; ; ) {
      const child = node.child(lastAtOrBefore(node.children, start, ({ startIndex }) => startIndex));
      if (!child || child.endIndex < Math.max(end, start + 1)) return node;
      node = child;
    }
  }

  private namedSibling(step: number): TreeNode | null {
    for (let place = this.place + step; ; place += step) {
      const sibling = this.parent?.child(place) ?? null;
      if (!sibling || sibling.isNamed) return sibling;
    }
  }
}

/** Whether the parser gave up on the whole file. The root then stands at the fault. */
export function isUnparsed(root: Node): boolean {
  return root.isError && root.firstChild === null;
}
