// Python's lexical rules: https://docs.python.org/3/reference/lexical_analysis.html

export interface Comment {
  start: number;
  end: number;
  /** Infinite for one that is part of a logical line. */
  indent: number;
}

const KEYWORDS = `False None True and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);
/** Gives one string for all the uses of a keyword, which is quicker to compare than a slice of the source. */
const KEYWORD = new Map(KEYWORDS.map((keyword) => [keyword, keyword]));

const NAME = /[\p{XID_Start}_]\p{XID_Continue}*/uy;
const STRING_START = /(?:[bftu]r?|r[bft]?)?(?:"""|'''|"|')/iy;
const NUMBER = /0[box][\da-f_]+l?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d[\d_]*)?[jl]?/iy;
const OPERATOR = /\.\.\.|->|<>|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=?|[.;~]/y;
const JOINED_LINE = /\\\r?\n/y;

const code = (character: string) => character.charCodeAt(0);
const [TAB, NEWLINE, SPACE, HASH, BACKSLASH] = [code('\t'), code('\n'), code(' '), code('#'), code('\\')];
const [QUOTE, APOSTROPHE, UNDERSCORE, LAST_ASCII] = [code('"'), code("'"), code('_'), 127];
const [A, Z, ZERO, NINE, LOWER_CASE] = [code('a'), code('z'), code('0'), code('9'), 32];
const IGNORED = new Set(['\r', '\f', '\uFEFF'].map(code));

const isLetter = (each: number) => ((each | LOWER_CASE) >= A && (each | LOWER_CASE) <= Z) || each === UNDERSCORE;
const isDigit = (each: number) => each >= ZERO && each <= NINE;

/** Holds one token at a time. The parser reads the inside of a string itself, since that may hold code. */
export class Tokenizer {
  readonly text: string;
  /** A keyword or an operator as written, or `identifier`, `number`, `string_start`, `newline`, `end` or `invalid`. */
  token = 'newline';
  start = 0;
  end = 0;
  /** Where the token's logical line starts, and how far that is indented. At the end of the file the indent is -1. */
  lineStart = 0;
  indent = 0;
  /** How many brackets are open. Inside one, a line break ends nothing. */
  brackets = 0;
  /** Those that were passed on the way to the token, until the parser takes them. */
  comments: Comment[] = [];

  constructor(text: string) {
    this.text = text;
  }

  /** Goes to the first token at or after this offset, which must be the start of a line. */
  restartAt(offset: number): void {
    this.token = 'newline';
    this.end = offset;
    this.brackets = 0;
    this.comments = [];
    this.next();
  }

  next(): void {
    const { text } = this;
    const startsLine = this.token === 'newline';
    const mayEndLine = !startsLine && this.brackets === 0;
    let at = this.end;
    let indent = 0;
    for (; at < text.length; at++) {
      const each = text.charCodeAt(at);
      if (each === SPACE) indent++;
      else if (each === TAB) indent += 8;
      else if (each === NEWLINE && !mayEndLine) indent = 0;
      else if (each === HASH) at = this.passComment(at, startsLine ? indent : Number.POSITIVE_INFINITY) - 1;
      else if (each === BACKSLASH && this.matchEnd(JOINED_LINE, at)) at = JOINED_LINE.lastIndex - 1;
      else if ((each > SPACE && each <= LAST_ASCII) || !IGNORED.has(each)) break;
    }
    this.start = at;
    this.end = at + 1;
    if (startsLine) {
      this.lineStart = at;
      this.indent = at < text.length ? indent : -1;
    }
    if (at < text.length) this.token = this.readToken(at);
    else this.token = mayEndLine ? 'newline' : 'end';
  }

  /** Where the sticky pattern's match at this offset ends, or 0 if it has none. */
  matchEnd(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : 0;
  }

  private passComment(start: number, indent: number): number {
    const lineEnd = this.text.indexOf('\n', start);
    const end = lineEnd < 0 ? this.text.length : lineEnd;
    this.comments.push({ start, end, indent });
    return end;
  }

  private readToken(at: number): string {
    if (isLetter(this.text.charCodeAt(at))) return this.readWord(at);
    const character = this.text.charAt(at);
    switch (character) {
      case '(':
      case '[':
      case '{':
        this.brackets++;
        return character;
      case ')':
      case ']':
      case '}':
        this.brackets--;
        return character;
      case ',':
        return character;
      case '\n':
        return 'newline';
      case '"':
      case "'":
        this.read(STRING_START);
        return 'string_start';
    }
    if (isDigit(this.text.charCodeAt(character === '.' ? at + 1 : at)) && this.read(NUMBER)) return 'number';
    if (this.read(OPERATOR)) return this.text.slice(at, this.end);
    return this.read(NAME) ? 'identifier' : 'invalid';
  }

  /** Most tokens are words in ASCII, and this loop reads them faster than `NAME` does. */
  private readWord(start: number): string {
    const { text } = this;
    let end = start;
    let after = 0;
    do after = ++end < text.length ? text.charCodeAt(end) : 0;
    while (isLetter(after) || isDigit(after));
    if ((after === QUOTE || after === APOSTROPHE) && this.read(STRING_START)) return 'string_start';
    this.end = after > LAST_ASCII ? this.matchEnd(NAME, start) : end;
    return (this.end - start <= 'continue'.length && KEYWORD.get(text.slice(start, this.end))) || 'identifier';
  }

  private read(pattern: RegExp): boolean {
    const end = this.matchEnd(pattern, this.start);
    if (end) this.end = end;
    return end > 0;
  }
}
