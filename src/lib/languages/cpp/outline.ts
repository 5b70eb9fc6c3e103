// Finds a file's functions and macro calls by their brackets alone. A grammar cannot, since macros may stand anywhere.
import { unescaped } from '../reading.ts';
import { MAX_DEPTH } from '../syntax.ts';
import type { Token } from './tokens.ts';

/** A word and the parentheses after it. */
export interface Call {
  name: Token;
  open: Token;
  close: Token;
  values: Token[][];
}

/** A function, or a macro with a block such as `TEST(Cart, Adds) { … }`. */
export interface Definition {
  /** The first token of its head. */
  first: Token;
  /** The calls in its head. The last is its own, and macros may stand before it. */
  calls: Call[];
  /** The word before its name: its type, or its class if it is written as `Class::name`. */
  qualifier?: string;
  /** The class or `TEST_SUITE` around it. */
  parent?: Container;
  /** Where its braces are among the tokens. */
  open: number;
  close: number;
}

/** A namespace, class or `TEST_SUITE`. */
export interface Container {
  parent?: Container;
  className?: string;
  /** The words after its name, among which are its bases. */
  bases: string[];
  suite?: Call;
  open: number;
  close: number;
}

/** C and C++ tokens, with their brackets paired. */
export class Outline {
  readonly code: Token[];
  readonly definitions: Definition[] = [];
  readonly containers: Container[] = [];
  /** The calls outside any function, in order. */
  readonly calls: Call[] = [];
  /** The first bracket with no partner. Nothing is read from the function that holds it, or after it. */
  fault: { token: Token; isTooDeep?: true } | undefined;
  private readonly partners = new Map<number, number>();

  constructor(code: Token[]) {
    this.code = code;
    this.readDeclarations(0, this.pairBrackets());
  }

  partnerOf(index: number): number | undefined {
    return this.partners.get(index);
  }

  /** The call whose name is the token at an index. */
  callAt(index: number): Call | undefined {
    const { code } = this;
    const [name, open, end] = [code[index], code[index + 1], this.partnerOf(index + 1)];
    if (name?.kind !== 'word' || open?.text !== '(' || end === undefined) return undefined;
    const values: Token[][] = [];
    for (let [from, at] = [index + 2, index + 2]; at <= end; at++) {
      if (at < end && code[at]?.text !== ',') at = this.partnerOf(at) ?? at;
      else {
        if (at > index + 2 || at < end) values.push(code.slice(from, at));
        from = at + 1;
      }
    }
    return { name, open, close: code[end] as Token, values };
  }

  /** The calls with such a name between two tokens. */
  callsIn(from: number, to: number, names: RegExp): Call[] {
    const calls: Call[] = [];
    for (let index = from; index < to; index++) {
      const call = this.code[index + 1]?.text === '(' && names.test(this.code[index]?.text ?? '') && this.callAt(index);
      if (!call) continue;
      calls.push(call);
      index = this.partnerOf(index + 1) ?? index;
    }
    return calls;
  }

  /** Returns how many tokens can be read. */
  private pairBrackets(): number {
    const open: number[] = [];
    for (const [index, token] of this.code.entries()) {
      if (token.kind !== 'mark') continue;
      const opener = '({['[')}]'.indexOf(token.text)];
      if ('({['.includes(token.text) && open.push(index) > MAX_DEPTH) this.fault = { token, isTooDeep: true };
      // A macro may have opened a namespace.
      else if (opener && (open.length > 0 || opener !== '{')) {
        const start = open.pop() ?? -1;
        if (this.code[start]?.text === opener) this.partners.set(start, index);
        else this.fault = { token };
      }
      if (this.fault) return index;
    }
    const unclosed = this.code[open.at(-1) ?? -1];
    if (unclosed) this.fault = { token: unclosed };
    return this.code.length;
  }

  private readDeclarations(from: number, to: number, parent?: Container): void {
    const { code } = this;
    let head: Token[] = [];
    let calls: Call[] = [];
    for (let index = from; index < to; index++) {
      const token = code[index] as Token;
      const call = NOT_A_NAME.test(token.text) ? undefined : this.callAt(index);
      if (call) {
        calls.push(call);
        this.calls.push(call);
      }
      const close = this.partnerOf(index);
      if (token.text === '{') {
        const last = calls.at(-1);
        const after = head.slice(last ? head.indexOf(last.name) : 0).map(({ text }) => text);
        const keyword = after.findLastIndex((text) => /^(namespace|extern|class|struct)$/.test(text));
        const suite = last && /^(DOCTEST_)?TEST_SUITE$/.test(last.name.text) ? last : undefined;
        if (keyword >= 0 || suite) {
          const className = /^(class|struct)$/.test(after[keyword] ?? '') ? after[keyword + 1] : undefined;
          const container = {
            parent,
            className,
            bases: after.slice(keyword + 2),
            suite,
            open: index,
            close: close ?? to,
          };
          this.containers.push(container);
          this.readDeclarations(index + 1, container.close, container);
        } else if (last && close !== undefined && !after.includes('=')) {
          const before = head.slice(0, head.indexOf(last.name)).findLast(({ kind }) => kind === 'word');
          const first = head[0] ?? token;
          this.definitions.push({ first, calls, qualifier: before?.text, parent, open: index, close });
        }
        if (close === undefined) return;
      }
      if (/^[;{}]$/.test(token.text)) [head, calls] = [[], []];
      else head.push(token);
      index = close ?? index;
    }
  }
}

const NOT_A_NAME = /^(noexcept|throw|decltype|alignas|__attribute__)$/;

export function textOf(tokens: Token[] = []): string {
  return tokens.map(({ text }) => text).join('');
}

/** The value of the string literals that the tokens start with, which the compiler joins. */
export function stringOf(tokens: Token[] = []): string | undefined {
  const end = tokens.findIndex(({ kind }) => kind !== 'string');
  const literals = end < 0 ? tokens : tokens.slice(0, end);
  const contentOf = ({ text }: Token) => /^\w*R"(.*?)\((.*)\)\1"$/s.exec(text)?.[2] ?? unescaped(text.slice(1, -1));
  return literals.length > 0 ? literals.map(contentOf).join('') : undefined;
}
