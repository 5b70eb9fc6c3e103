// Respells a file so that the grammar can parse it whatever its macros are. Every offset stays as it was, and the text
// of a node is still the file's own.
import { asIdentifier, blank } from '../syntax.ts';
import type { Call, Definition, Outline } from './outline.ts';
import type { Token } from './tokens.ts';

/** A definition that the tree must have, with the token at which it starts there. */
export interface Kept {
  definition: Definition;
  first: Token;
}

const STATEMENT_START = /^([;{})]|else)$/;
const CONTROL = /^(if|for|while|switch|catch|constexpr)$/;

/**
 * Only comments, suites and the `kept` functions remain. Each head becomes `_()`, and any other line a lone `;`, which
 * keeps a comment from the test below that line.
 */
export class Skeleton {
  private readonly outline: Outline;
  private readonly kept: Kept[];
  /** A token with no entry is left out. */
  private readonly spellings = new Map<Token, string>();

  constructor(outline: Outline, kept: Kept[]) {
    this.outline = outline;
    this.kept = kept;
    for (const { suite, close } of outline.containers) {
      if (!suite || outline.code[close]?.text !== '}') continue;
      this.spellings.set(suite.name, '{');
      this.spell(close);
    }
    for (const { definition, first } of kept) {
      const { open, close } = definition.calls.at(-1) as Call;
      this.spellings.set(first, '_').set(open, '(').set(close, ')');
      this.copy(definition);
    }
  }

  /** Reduces a body to its blocks and branches, with `_;` for each other statement. The grammar always takes that. */
  simplify({ open, close }: Definition): void {
    const { code } = this.outline;
    const { branch } = code[open] as Token;
    for (const token of code.slice(open, close)) this.spellings.delete(token);
    const isOff = (index: number) => this.isOff(index, branch);
    /** The end of each open block, and whether a branch there still needs its statement or may take an `else`. */
    const blocks = [{ close, isAwaiting: false, branches: 0 }];
    this.spell(open);
    for (let index = open + 1, block = blocks[0]; block; index++, block = blocks.at(-1)) {
      const { text } = code[index] as Token;
      if (index === block.close) {
        this.spell(index);
        blocks.pop();
        continue;
      }
      if (isOff(index) || (/^(try|do)$/.test(text) && code[index + 1]?.text === '{')) continue;
      if (text === 'else' && block.branches > 0 && !block.isAwaiting && index + 1 < block.close) {
        this.spell(index);
        block.branches--;
        block.isAwaiting = true;
        continue;
      }
      if (!block.isAwaiting) block.branches = 0;
      const head = this.blockHeadAt(index, true);
      block.isAwaiting = head !== undefined;
      if (head !== undefined) {
        block.branches++;
        index = this.spellAsBranch(index, head);
      } else if (text === '{') {
        this.spell(index);
        blocks.push({ close: this.outline.partnerOf(index) ?? close, isAwaiting: false, branches: 0 });
      } else index = this.spellAsStatement(index, block.close, branch);
    }
  }

  textOf(text: string, asides: Token[]): string {
    const { kept, spellings } = this;
    const { code } = this.outline;
    const pieces: string[] = [];
    let [end, line, next] = [0, 0, 0];
    for (const token of [...code, ...asides].sort((a, b) => a.start - b.start)) {
      while ((code[kept[next]?.definition.close ?? -1]?.start ?? token.start) < token.start) next++;
      const around = (kept[next]?.first.start ?? token.start) < token.start ? kept[next]?.first : undefined;
      const isOff = around && around.branch !== token.branch && token.branch.isCompiled === false;
      const filler = around || token.line === line ? '' : ';';
      const spelling = token.kind === 'comment' && !isOff ? token.text : (spellings.get(token) ?? filler);
      if (!spelling) continue;
      pieces.push(blank(text.slice(end, token.start)), spelling);
      end = token.start + spelling.length;
      if (token.kind !== 'comment') line = token.line;
    }
    return pieces.join('') + blank(text.slice(end));
  }

  private copy({ open, close }: Definition): void {
    const { code } = this.outline;
    const { branch } = code[open] as Token;
    for (let index = open; index < close; index++) {
      const token = code[index] as Token;
      // A `return` that only some builds have does not end the test.
      if (this.isOff(index, branch) || (token.text === 'return' && token.branch !== branch)) continue;
      const head = STATEMENT_START.test(code[index - 1]?.text ?? '') ? this.blockHeadAt(index, false) : undefined;
      if (head === undefined) this.spell(index);
      else index = this.spellAsBranch(index, head);
    }
    this.spell(close);
  }

  /** Where the parentheses open, if a macro with a block starts at the index, as `SECTION("a") {` does. */
  private blockHeadAt(index: number, takesKeywords: boolean): number | undefined {
    const { code } = this.outline;
    const { kind, text } = code[index] as Token;
    const open = index + (text === 'if' && code[index + 1]?.text === 'constexpr' ? 2 : 1);
    const close = this.outline.partnerOf(open) ?? open;
    if (kind !== 'word' || text.length < 2 || code[open]?.text !== '(' || close < open + 2) return undefined;
    const next = code[close + 1]?.text;
    return (CONTROL.test(text) ? takesKeywords && next !== '}' : next === '{') ? open : undefined;
  }

  /** Writes `if (_)`, and returns where that ends. A lone word is left to be evaluated. */
  private spellAsBranch(index: number, open: number): number {
    const close = this.outline.partnerOf(open) ?? open;
    const condition = this.outline.code.slice(open + 1, close);
    const stand = condition.find(({ kind }) => kind !== 'word') ?? (condition[0] as Token);
    const word = /^(true|false)$/.test(stand.text) ? stand.text : asIdentifier(stand.text);
    this.spellings.set(stand, stand.kind === 'word' ? word : '_');
    this.spell(index, 'if');
    this.spell(open);
    this.spell(close);
    return close;
  }

  /** Writes `_;` or `return;`, and returns where that ends. */
  private spellAsStatement(start: number, limit: number, branch: Token['branch']): number {
    const { code } = this.outline;
    let end = start;
    while (end < limit && code[end]?.text !== ';') end = (this.outline.partnerOf(end) ?? end) + 1;
    const isReturn = code[start]?.text === 'return' && code[start]?.branch === branch;
    this.spell(start, isReturn && end < limit ? 'return' : '_');
    // A macro may need no semicolon.
    const last = Math.min(end, limit - 1);
    this.spell(last, ';');
    return last;
  }

  /** Whether the preprocessor takes a token out of the body that is in `branch`. */
  private isOff(index: number, branch: Token['branch']): boolean {
    const own = this.outline.code[index]?.branch;
    return own !== branch && own?.isCompiled === false;
  }

  private spell(index: number, spelling?: string): void {
    const token = this.outline.code[index] as Token;
    this.spellings.set(token, spelling ?? token.text);
  }
}
