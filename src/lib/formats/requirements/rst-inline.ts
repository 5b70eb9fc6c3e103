// Inline reStructuredText as Markdown. What is plain text in the one stays plain text in the other.
import { collapseSpace } from '../../core/util/text.ts';
import { textAsMarkdown } from './document.ts';

/** The addresses of a file's named links, by their names in lower case. */
export type Targets = ReadonlyMap<string, string>;

/** Markup starts and ends only at the edge of a word. Its length is bounded to keep the time linear. */
const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>.)`,
    String.raw`(?<url>\bhttps?://[^\s<>\x60]*[\w/])`,
    String.raw`(?<![\p{L}\d_])(?:${[
      String.raw`\x60\x60(?<code>\S.{0,1000}?)(?<=\S)\x60\x60(?!\x60)`,
      String.raw`(?::(?<role>[\w.+:-]{1,60}):)?\x60(?<phrase>[^\s\x60][^\x60]{0,1000})\x60(?<link>_{0,2})`,
      String.raw`(?<stars>\*\*?)(?<stressed>[^\s*].{0,1000}?)(?<=[^\s\\])\k<stars>`,
      String.raw`(?<word>[\p{L}\d][\p{L}\d.-]{0,80})_`,
      String.raw`\[(?<note>[#*\w-]{1,40})\]_`,
    ].join('|')})(?![\p{L}\d_])`,
    // An underscore within a word means nothing in Markdown, and IDs are easier to search for without a backslash.
    String.raw`(?<special>[\x60*[\]<~$]|&(?=#?\w+;)|(?<![\p{L}\d_])_+|(?<!_)_+(?![\p{L}\d_]))`,
  ].join('|'),
  'gsu',
);

const CODE_ROLE = /^(code|literal|math|file|samp|command|program|option|envvar|kbd|func|class|meth|mod|attr)$|:/;

export function inlineMarkdown(text: string, targets: Targets): string {
  return text.replace(MARKUP, (whole: string, ...rest) => {
    const { escaped, code, role, phrase, link, stars, stressed, word, note, special }: Partial<Record<string, string>> =
      rest.at(-1);
    if (escaped) return /\s/.test(escaped) ? '' : textAsMarkdown(escaped);
    if (code) return codeSpan(code);
    if (phrase) return link ? linkTo(phrase, targets) : roleText(role, phrase);
    if (stressed) return `${stars}${textAsMarkdown(stressed.replace(/\\(.)/g, '$1'))}${stars}`;
    if (word) return targets.has(word.toLowerCase()) ? linkTo(word, targets) : textAsMarkdown(whole);
    if (note) return textAsMarkdown(`[${note}]`);
    return special ? special.replace(/./g, '\\$&') : whole;
  });
}

/** The text of a role such as :ref:`the guide <guide>`. */
export function roleText(role: string | undefined, phrase: string): string {
  if (role && CODE_ROLE.test(role)) return codeSpan(phrase);
  const text = textAsMarkdown(splitLink(phrase).label);
  if (role === 'strong') return `**${text}**`;
  return !role || role === 'emphasis' ? `*${text}*` : text;
}

function linkTo(phrase: string, targets: Targets): string {
  const { label, address = targets.get(label.toLowerCase()) } = splitLink(phrase);
  return address ? `[${textAsMarkdown(label)}](${destination(address)})` : textAsMarkdown(label);
}

function splitLink(phrase: string): { label: string; address?: string } {
  const [, label, address] = /^(?:([^<]*) )?<([^<>]+)>$/.exec(collapseSpace(phrase)) ?? [];
  return { label: label ?? address ?? collapseSpace(phrase), address };
}

/** An address as it can stand between a Markdown link's parentheses. */
export function destination(address: string): string {
  return address.replace(/\s/g, '').replace(/[()<>\\]/g, '\\$&');
}

function codeSpan(code: string): string {
  const text = code.replaceAll('\n', ' ');
  const ticks = '`'.repeat(longestRun(text) + 1);
  return text.includes('`') ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

/** The most backticks in a row. */
function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0);
}
