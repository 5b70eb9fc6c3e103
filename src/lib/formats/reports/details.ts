import { stripVTControlCharacters } from 'node:util';
import { ReportError, type ReportOptions, type ReportParser } from '../../core/format.ts';
import { withoutParameters } from '../../core/language.ts';
import type { ReportCase, ReportContent } from '../../core/model/report.ts';
import type { Failure } from '../../core/model/test.ts';

const MOST_TEXT = 4000;
const HOUR = 3_600_000;
const TIMEOUT = /^(\w*Error: )?(Failed: )?(test |hook )?(time ?out|timed ?out)|\bTimeout(Error|Exception)?$|TimedOut/i;

/** The words for a failure in a case's status. */
export const FAILED = /^(fail(ed|ure)?|error(ed)?|timed?[ _-]?out|broken|crash(ed)?)$/i;
export const EXPECTED_FAILURE = /xfail|expected.?fail/i;

/** The message helps to tell a timeout, and is not kept. */
export function failureOf(kind: Failure['kind'], type = '', message = ''): Failure {
  const timedOut = TIMEOUT.test(type) || TIMEOUT.test(message.slice(0, 80));
  // Some runners put the message in `type`, so only what looks like the name of a class is kept.
  const isClass = /^[A-Za-z_][\w.$:]{0,100}(Error|Exception|Failure|Failed)$/.test(type);
  return { kind: timedOut ? 'timeout' : kind, ...(isClass && { type }) };
}

/** Adds the message, trace and output to a failure, if `failureText` asks for them. */
export function withText(failure: Failure, parts: (string | undefined)[], { failureText }: ReportOptions): Failure {
  if (!failureText) return failure;
  const plain = parts.map((part) => stripVTControlCharacters(part ?? '').trim()).filter(Boolean);
  // A trace usually repeats the message.
  const text = plain.filter((part, index) => !plain[index + 1]?.includes(part)).join('\n\n');
  return text ? { ...failure, text: text.length > MOST_TEXT ? `${text.slice(0, MOST_TEXT)}…` : text } : failure;
}

/** Appends to captured output, and stops soon after the length that is kept. */
export function gather(text: string, more: string): string {
  return text.length > MOST_TEXT ? text : text + more.slice(0, 2 * MOST_TEXT);
}

/** Keeps a property or tag of a case, if it is of a kind that may carry an ID. */
export function addLabel(
  found: Pick<ReportCase, 'labels'>,
  name: string,
  text: string,
  { markers }: ReportOptions,
): void {
  const key = name.toLowerCase();
  const isMarker = markers.some((marker) => [key, key.replace(/s$/, '')].includes(marker.toLowerCase()));
  if (!isMarker && !/^(tags?|(test)?category)$/.test(key)) return;
  found.labels ??= [];
  // pytest writes a list as `['A-1', 'A-2']`.
  found.labels.push({ form: isMarker ? 'marker' : 'title', text: text.replace(/[[\]()'"]/g, ' ') });
}

export function noteCommit(content: ReportContent, name: string, value = ''): void {
  const names = /^((git|github|ci|vcs)[._-]?)?(commit([._-]?(id|sha|hash))?|sha|revision)$/i;
  if (names.test(name) && /^[\da-f]{7,64}$/i.test(value)) content.commits.add(value.toLowerCase());
}

/** Keeps the latest time that a report records. One with no zone may be from any zone. */
export function noteTime(content: ReportContent, written: string | number | undefined): void {
  if (!written) return;
  const hasZone = typeof written === 'number' || /(Z|GMT|UTC|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d)$/.test(written);
  const time = new Date(hasZone ? written : `${written}Z`).getTime();
  // Runners write 1970 for a suite that never started.
  if (!(time > Date.UTC(2000, 0))) return;
  const span = hasZone ? { earliest: time, latest: time } : { earliest: time - 14 * HOUR, latest: time + 12 * HOUR };
  if (span.latest > (content.recorded?.latest ?? 0)) content.recorded = span;
}

export function looksLikeSourceFile(text: string): boolean {
  // `Node.js` is likelier to be a suite's title than a file.
  return (
    /^[^<>"]*[./\\_-][^<>"]*\.([cm]?[jt]sx?|py|rb|php|feature|dart|exs|cc?|[ch](pp|xx))$/.test(text) &&
    !/ \S*$/.test(text.replace(/.*[/\\]/, ''))
  );
}

export function isTestFileName(text: string): boolean {
  return looksLikeSourceFile(text) && /test|spec/i.test(text);
}

/** Old versions of Surefire group thousands; some locales write a decimal comma. */
export function secondsIn(written = ''): number | undefined {
  const seconds = Number.parseFloat(written.replace(/,(?=.*\.)/g, '').replace(',', '.'));
  return seconds >= 0 && seconds < 1e9 ? seconds : undefined;
}

/** A .NET display name may be computed, so the method that it hides is put before it, as if it were an argument. */
export function withMethod(name: string, method = ''): string {
  const isShown = `.${withoutParameters(name)}`.endsWith(`.${method}`);
  return /^[\p{L}\d_]+$/u.test(method) && !isShown ? `${method} (${name})` : name;
}

export function parseJsonLine(line: string, number: number): Record<string, unknown> {
  try {
    return JSON.parse(line);
  } catch {
    throw new ReportError('is cut short, or holds a line that is not JSON', number);
  }
}

/** `read` gets each line without the white space around it, and how far it was indented. */
export function lineParser(
  read: (line: string, number: number, indent: number) => void,
  end?: (lastLine: number) => void,
): ReportParser {
  let rest = '';
  let number = 0;
  const take = (line: string) => read(line.trim(), ++number, line.length - line.trimStart().length);
  return {
    write(piece) {
      const lines = piece.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      for (const line of lines) take(line);
    },
    end() {
      if (rest) take(rest);
      end?.(number);
    },
  };
}
