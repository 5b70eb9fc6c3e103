// A test's code less all that a formatter changes. Stored fingerprints are made from this, so it reads characters and
// not a syntax tree: a new grammar must not put every link in doubt.
import { memoise } from '../../core/util/collections.ts';

interface Token {
  text: string;
  /** Its indentation, if it is the first on its line. */
  indent?: number;
}

interface Syntax {
  files: RegExp;
  comment?: RegExp;
  verbatim?: RegExp;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const STRING = [
  /"""[\s\S]*?"""|'''[\s\S]*?'''/,
  /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/,
  // On one line, since a lone quote may start a Rust lifetime.
  /'[^'\\\n]*(?:\\.[^'\\\n]*)*'/,
];
/** A regular expression, in which a quote or `//` starts nothing. */
const PATTERN = /\/(?<=[(,=:[~!&|?]\s{0,80}\/)(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\//;
const CODE = /[\p{L}\p{N}_$]+|[=!<>]=+|=>|[^\s]/u;

// The `//` of a URL starts no comment, even in text that is not seen as a string, such as JSX.
const SLASH_COMMENT = /(?<!:)\/\/.*|\/\*[\s\S]*?\*\//;
const HEREDOC = /<<[<~-]?['"]?(?<end>[A-Z_]+)\b[\s\S]*?\n[ \t]*\k<end>\b/;

/**
 * `verbatim` is text that must be kept as it is written: a raw string, in which a quote or a backslash would put the
 * lexer out of step, or a comment that is itself an assertion.
 */
const SYNTAXES: Syntax[] = [
  { files: /\.py$/, comment: /#.*/ },
  // Without a space before it, `#` is more likely part of a pattern or of `%q(…)`.
  { files: /\.rb$/, comment: /(?<!\S)#(?!\{).*/, verbatim: HEREDOC },
  { files: /\.php$/, comment: new RegExp(`#(?!\\[).*|${SLASH_COMMENT.source}`), verbatim: HEREDOC },
  { files: SCRIPT, verbatim: /\/\/ *@ts-expect-error.*/ },
  { files: /\.go$/, verbatim: /`[^`]*`|\/\/ *(?:Unordered o|O)utput:.*(?:\n[ \t]*\/\/.*)*/ },
  { files: /\.rs$/, verbatim: /[bc]?r(?<end>#*)"[\s\S]*?"\k<end>/ },
  { files: /\.swift$/, verbatim: /(?<!#)(?<end>#+)"[\s\S]*?"\k<end>/ },
  { files: /\.cs$/, verbatim: /(?:\$@|@\$?)"[^"]*(?:""[^"]*)*"/ },
  { files: /\.[ch](c|h|pp|xx|\+\+)?$/, verbatim: /(?:u8|[uUL])?R"(?<end>[^\s()\\]{0,16})\([\s\S]*?\)\k<end>"/ },
];

const OTHER_SYNTAX: Syntax = { files: /^/ };

const lexerOf = memoise(({ comment = SLASH_COMMENT, verbatim }: Syntax): RegExp => {
  const string = STRING.map(({ source }) => source).join('|');
  const kinds = [
    verbatim?.source,
    `(?<comment>${comment.source}|\\\\\\n)`,
    `(?<string>${string})`,
    PATTERN.source,
    CODE.source,
  ];
  return new RegExp(kinds.filter(Boolean).join('|'), 'gu');
});

const OPENER = /^[([{]$/;
const CLOSER = /^[)\]}]$/;
const WORD = /^[\p{L}\p{N}_$]+$/u;
/** What a whole expression follows. */
const LEAD = /^(=|=>|[([,:]|return)$/;
const PYTHON_LEAD = /^(=|[([,:]|return|assert|with|in|if|elif|while|import)$/;
const OPERATOR_WORD = /^(and|or|not|if|else|for|in|is|await|async|new|as)$/;
const isOperand = (text: string) =>
  text === '.' || text.startsWith('"') || (WORD.test(text) && !OPERATOR_WORD.test(text));

/** Leaves out comments, spacing, the kind of quote, and the commas, semicolons and brackets that change nothing. */
export function codeTokens(file: string, source: string): string[] {
  const isPython = file.endsWith('.py');
  const isScript = SCRIPT.test(file);
  const all = lex(source, lexerOf(SYNTAXES.find(({ files }) => files.test(file)) ?? OTHER_SYNTAX));
  const tokens = all.filter(({ text }, at) => !(text === ',' && /^[\]}]$/.test(all[at + 1]?.text ?? '')));
  const idle = idleBrackets(tokens, isPython ? PYTHON_LEAD : LEAD);
  const blocks = isPython ? blockDepths(tokens) : undefined;
  return tokens.flatMap(({ text }, at) => {
    const next = tokens[at + 1]?.text;
    const depth = blocks?.get(at);
    const isDocstring = depth !== undefined && text.startsWith('"') && (!next || blocks?.has(at + 1));
    if (isDocstring) return [];
    const start = depth === undefined ? [] : [`\n${depth}`];
    if (idle.has(at) || text === ';' || (text === ',' && next === ')')) return start;
    const isKey = isScript && text.startsWith('"') && next === ':' && /^[{,]$/.test(tokens[at - 1]?.text ?? '');
    if (isKey) return [text.slice(1)];
    // A formatter also lays out the code in a template's `${}` and in an f-string's `{}`.
    const isTemplate = isScript || (isPython && /^r?fr?$/i.test(tokens[at - 1]?.text ?? ''));
    const slots = isScript ? /(?<=\$\{)[^{}]*(?=\})/g : /(?<=\{)[^{}]*(?=\})/g;
    return [
      ...start,
      isTemplate ? text.replace(slots, (code) => code.replaceAll("'", '"').replace(/\s*\n\s*/g, '')) : text,
    ];
  });
}

/** A string becomes `"` and then its content. */
function lex(source: string, lexer: RegExp): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  let indent: number | undefined;
  // `matchAll` would copy the expression for every test.
  for (let match = lexer.exec(source); match; match = lexer.exec(source)) {
    const { 0: text, groups, index } = match;
    const { comment, string } = groups ?? {};
    const gap = source.slice(end, index);
    if (end === 0 || gap.includes('\n')) indent = gap.length - gap.lastIndexOf('\n') - 1;
    end = index + text.length;
    const marks = /^("""|''')/.test(text) ? 3 : 1;
    const content = string
      ?.slice(marks, -marks)
      .replace(/\\([\s\S])/g, (all, next) => (/["']/.test(next) ? next : all));
    if (comment) continue;
    tokens.push({ text: content === undefined ? text : `"${content}`, indent });
    indent = undefined;
  }
  return tokens;
}

/** The positions of round brackets that hold a whole expression or one operand, as in `assert (a == b)` and `(x) =>`. */
function idleBrackets(tokens: Token[], lead: RegExp): Set<number> {
  const idle = new Set<number>();
  const open: { at: number; hasComma: boolean; hasOperator: boolean }[] = [];
  for (const [at, { text }] of tokens.entries()) {
    const inner = open.at(-1);
    if (OPENER.test(text)) open.push({ at, hasComma: false, hasOperator: false });
    else if (!inner) continue;
    else if (!CLOSER.test(text)) {
      inner.hasComma ||= text === ',';
      inner.hasOperator ||= !isOperand(text);
    } else {
      open.pop();
      if (text !== ')' || inner.at === at - 1) continue;
      const [before = '', after] = [tokens[inner.at - 1]?.text, tokens[at + 1]];
      // Anywhere else, a comma makes a tuple or a list of arguments.
      if (inner.hasComma && before !== 'import' && before !== 'with') continue;
      const isCall = !lead.test(before) && (isOperand(before) || /^[)\]>!]$/.test(before));
      const endsExpression =
        !after || /^[,;:)\]}]$/.test(after.text) || (after.indent !== undefined && WORD.test(after.text));
      if (!isCall && (!inner.hasOperator || (lead.test(before) && endsExpression))) idle.add(inner.at).add(at);
    }
  }
  return idle;
}

/** How many blocks deep each Python statement is, by the position of its first token. */
function blockDepths(tokens: Token[]): Map<number, number> {
  const depths = new Map<number, number>();
  let indents: number[] = [];
  let brackets = 0;
  for (const [at, { text, indent }] of tokens.entries()) {
    if (indent !== undefined && brackets === 0) {
      indents = [...indents.filter((outer) => outer < indent), indent];
      depths.set(at, indents.length);
    }
    brackets += Number(OPENER.test(text)) - Number(CLOSER.test(text));
  }
  return depths;
}
