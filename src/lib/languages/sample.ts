// What the sample tests of all languages share: where the ID goes, and what the test is called.
import type { SampleSubject } from '../core/language.ts';
import { folderOf, localId } from '../core/model/id.ts';
import { compilePattern, fillPattern } from '../core/read/citation-patterns.ts';
import { capitalise } from '../core/util/text.ts';

/** Readers take a test that only fails with this message for a todo. */
export const UNWRITTEN = '"Write this test"';

/** Where a sample test cites its ID: in lines above it, as its name, or in its first statement. */
export interface SampleCitation {
  above: string[];
  name?: string;
  statement?: string;
}

interface SampleSyntax {
  comment?: string;
  /** What the name of a test must start with. Absent where tests have titles in place of names. */
  prefix?: string;
}

/** The citation in a pattern that the file uses, else in the tag of the spec's format, else in any other pattern. */
export function ownCitation(subject: SampleSubject, syntax: SampleSyntax): SampleCitation | undefined {
  const { settings, host, tag } = subject;
  const used = settings.patterns.filter(
    (pattern) => (host?.text.search(compilePattern(pattern).expression) ?? -1) >= 0,
  );
  const [inPattern] = (tag ? used : [...used, ...settings.patterns]).flatMap(
    (pattern) => patternCitation(pattern, subject, syntax) ?? [],
  );
  return inPattern ?? (tag === undefined ? undefined : inComment(tag, syntax));
}

function inComment(text: string, { comment = '//' }: SampleSyntax): SampleCitation {
  return { above: text.split('\n').map((line) => `${comment} ${line}`) };
}

function patternCitation(
  pattern: string,
  { id, host }: SampleSubject,
  syntax: SampleSyntax,
): SampleCitation | undefined {
  const { kind, expression } = compilePattern(pattern);
  const hasFeature = pattern.includes('{feature}');
  // What `...` stands for is unknown, and a name cannot hold a folder unless its pattern has a place for one.
  const fits = hasFeature ? id.includes('/') : !id.includes('/') || /[ "]/.test(pattern);
  if (!fits || pattern.includes('...')) return undefined;
  const text = fillPattern(pattern, hasFeature ? localId(id) : id, folderOf(id));
  // `Tests_{id}` is a tag in a comment, and `TestRequirement_{id}` is a function.
  if (kind === 'name' && syntax.prefix && /^test(?!s_)/i.test(text))
    return { above: [], name: text.replace(/^test/i, syntax.prefix) };
  if (kind !== 'code') return inComment(text, syntax);
  // A call runs only in a file that has imported it. That file also shows whether it is an annotation.
  const source = host?.text ?? '';
  for (const { index } of /[)\]]$/.test(text) ? source.matchAll(expression) : []) {
    const lead = source.slice(source.lastIndexOf('\n', index) + 1, index).trimStart();
    if (!/^(@|#?\[)?[\w.:$>-]*$/.test(lead)) continue;
    const written = lead + text + (lead.includes('[') ? ']' : '');
    return /^[@#[]/.test(written) ? { above: [written] } : { above: [], statement: written };
  }
  return /["']/.test(text) ? undefined : inComment(text, syntax);
}

/** `1.10`, which only the word "Requirement" sets apart from other numbers. */
export function isNumber(id: string): boolean {
  return /^\d+(\.\d+)*$/.test(id);
}

/** An ID such as `login` is cited only by a marker or a quoted pattern, since prose is full of such words. */
export function isPlainWord(id: string): boolean {
  return /^\p{L}+$/u.test(id);
}

/** The comment that cites an ID with no pattern of the project's own. */
export function commentCitation({ id }: SampleSubject, syntax: SampleSyntax): SampleCitation | undefined {
  if (isPlainWord(id)) return undefined;
  return inComment(isNumber(id) ? `Validates: Requirement ${id}` : `Verifies ${id}`, syntax);
}

/** The citation in a language where a comment needs no setting. */
export function sampleCitation(subject: SampleSubject, prefix: string, comment?: string): SampleCitation | undefined {
  return ownCitation(subject, { prefix, comment }) ?? commentCitation(subject, { comment });
}

/** `req_001_adds_items`. A key that is not the ID tells a reader nothing, so it comes last. */
export function snakeName({ key, words, isCitedByKey }: SampleSubject): string {
  return (isCitedByKey ? [key.toLowerCase(), ...words] : [...words, key]).join('_');
}

/** `REQ_001_AddsItems`. */
export function pascalName({ key, words, isCitedByKey }: SampleSubject): string {
  const title = words.map(capitalise).join('');
  return isCitedByKey ? `${capitalise(key)}_${title}` : `${title}_${key}`;
}

export function indented(lines: (string | undefined)[], indent = '    '): string[] {
  return lines.flatMap((line) => (line === undefined ? [] : indent + line));
}

/** The lines of a function in braces, whose statements end in semicolons. */
export function braced(head: string, statements: (string | undefined)[], indent?: string): string[] {
  const ended = statements.map((statement) => statement && `${statement};`);
  return [`${head} {`, ...indented(ended, indent), '}'];
}
