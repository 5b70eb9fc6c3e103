/**
 * A piece of source code, as the readers that languages share see it. A tree-sitter node is one, and any other parser
 * names its nodes and fields as tree-sitter's grammars do. Offsets count UTF-16 units.
 */
export interface Node {
  /** Unique in its tree. Two objects may stand for the same node. */
  readonly id: number;
  readonly type: string;
  readonly text: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly startPosition: Position;
  readonly endPosition: Position;
  /** False for a keyword or a punctuation mark. */
  readonly isNamed: boolean;
  /** A comment, or anything else that may stand between any two tokens. */
  readonly isExtra: boolean;
  readonly isError: boolean;
  readonly isMissing: boolean;
  readonly hasError: boolean;
  readonly descendantCount: number;

  readonly tree: {
    readonly rootNode: Node;
    /** The parser gave up, because the code nests too deeply. */
    readonly isTooDeep?: boolean;
  };
  readonly parent: Node | null;
  readonly children: Node[];
  readonly firstChild: Node | null;
  readonly lastChild: Node | null;
  readonly nextSibling: Node | null;
  readonly namedChildren: Node[];
  readonly namedChildCount: number;
  readonly firstNamedChild: Node | null;
  readonly lastNamedChild: Node | null;
  readonly nextNamedSibling: Node | null;
  readonly previousNamedSibling: Node | null;

  child(place: number): Node | null;
  childForFieldName(name: string): Node | null;
  childrenForFieldName(name: string): Node[];
  /** In the order of the source, starting with the node itself. */
  descendantsOfType(types: string | string[]): Node[];
  /** The smallest node that spans the range. */
  descendantForIndex(start: number, end?: number): Node | null;
}

/** Both count from zero. */
export interface Position {
  row: number;
  column: number;
}
