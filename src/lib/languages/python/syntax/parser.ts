import { Tokenizer } from './tokenizer.ts';
import { Tree } from './tree.ts';

/** Thrown at the first token that the grammar does not allow. */
export class UnexpectedToken extends Error {}

/** Reads one rule of the grammar, and adds its node to the tree. */
export type Rule = (parser: Parser) => void;

/** Moves tokens into a tree. A rule calls `open`, takes its parts, and calls `close` to make them a node. */
export class Parser extends Tokenizer {
  readonly tree = new Tree(this.text);

  at(token: string): boolean {
    return this.token === token;
  }

  /** Marks the start of a node. Comments before it stay outside. */
  open(): number {
    if (this.comments.length > 0) this.takeComments();
    return this.tree.size;
  }

  /** A mark may be closed again, which wraps the node in another: `a`, then `a.b`, then `a.b()`. */
  close(type: string, mark: number): void {
    this.tree.wrap(type, mark);
  }

  take(type = this.token): void {
    this.open();
    this.tree.addLeaf(type, this.start, this.end);
    this.next();
  }

  /** Takes the token if it is this one. */
  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.take();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail();
  }

  /** Takes the token and what the rule reads after it, as one node. */
  prefixed(type: string, rule: Rule): void {
    const mark = this.open();
    this.take();
    rule(this);
    this.close(type, mark);
  }

  endLine(): void {
    if (this.token !== 'newline') this.fail();
    this.open();
    this.next();
  }

  /** Takes the waiting comments, up to the first that is indented less than this. */
  takeComments(least = 0): void {
    const outside = this.comments.findIndex(({ indent }) => indent < least);
    for (const { start, end } of this.comments.splice(0, outside < 0 ? this.comments.length : outside))
      this.tree.addLeaf('comment', start, end);
  }

  fail(): never {
    throw new UnexpectedToken();
  }
}
