import { ReportError, type ReportOptions, type ReportParser } from '../../core/format.ts';
import { LIMITS } from '../../core/model/config.ts';
import type { Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import { failureOf, gather, isTestFileName, lineParser, looksLikeSourceFile, secondsIn, withText } from './details.ts';

/** An `ok` or `not ok` line, with the YAML block and the subtests that belong to it. */
interface TestPoint {
  name: string;
  isOk: boolean;
  directive?: string;
  line: number;
  milliseconds?: string;
  /** It only groups its subtests. */
  isSuite?: boolean;
  /** From `node:test`: `subtestsFailed`, `hookFailed`, `testTimeoutFailure` and so on. */
  failureType?: string;
  text: string;
  subtests?: TestSet;
}

/** The test points at one depth, and their plan. */
interface TestSet {
  /** Those that are not yet cases. */
  points: TestPoint[];
  count: number;
  highestNumber: number;
  plan?: number;
  hasFailure?: boolean;
}

interface Output {
  content: ReportContent;
  options: ReportOptions;
  /** The origins of the outermost test points that name a file. */
  files: Map<string, Origin>;
}

const TEST_POINT = /^(not )?ok(?:\s+(\d+))?(?:\s+-)?(\s.*)?$/s;
const PLAN = /^1\.\.(\d+)\s*(#.*)?$/;
const DIRECTIVE = /\s#\s*(?:(skip|todo)|time=([\d.]+)ms)/gi;
const SUBTEST_INDENT = 4;

/** The Test Anything Protocol, to version 14. Lines that are not TAP are the tests' own output, and are passed over. */
export function tapParser(content: ReportContent, options: ReportOptions): ReportParser {
  const root: Origin = { suites: [], classname: '' };
  const output: Output = { content, options, files: new Map() };
  /** By depth. Subtests come before the point that they belong to, unless braces enclose them. */
  const sets = [newSet()];
  let last: { point: TestPoint; indent: number } | undefined;
  let yamlIndent: number | undefined;

  function flush(): void {
    for (const point of sets[0]?.points.splice(0) ?? []) addCases(point, root, output);
  }

  /** Several programs may write to one file, one after another. */
  function endDocument(line: number): void {
    flush();
    const [top, ...unfinished] = sets.splice(0, sets.length, newSet());
    for (const point of unfinished.flatMap(({ points }) => points)) addCases(point, root, output);
    const fault = unfinished.length > 0 ? 'is cut short' : top && planFault(top);
    if (fault) throw new ReportError(fault, line);
  }

  /** The set at a depth, and the subtests that have just ended beneath it. */
  function enter(depth: number, line: number): [TestSet, TestSet | undefined] {
    if (depth > LIMITS.nesting) throw new ReportError(`nests more than ${LIMITS.nesting} levels deep`, line);
    while (sets.length <= depth) sets.push(newSet());
    const [subtests, ...orphans] = sets.splice(depth + 1);
    // A test that dies leaves its subtests with no line to sum them up.
    if (subtests) for (const { points } of orphans) subtests.points = subtests.points.concat(points);
    if (subtests && orphans.length > 0) subtests.plan = undefined;
    return [sets[depth] as TestSet, subtests];
  }

  function readPoint([, not, number, rest = '']: RegExpExecArray, depth: number, line: number): TestPoint {
    const [top] = sets;
    if (depth === 0 && number === '1' && top?.plan === top?.count) {
      const subtests = sets.splice(1);
      endDocument(line);
      sets.push(...subtests);
    }
    if (depth === 0) flush();
    const [set, subtests] = enter(depth, line);
    const point: TestPoint = { ...describe(rest), isOk: !not, line, text: '', subtests };
    set.points.push(point);
    set.count++;
    set.highestNumber = Math.max(set.highestNumber, Number(number ?? 0));
    set.hasFailure ||= !point.isOk && !point.directive;
    return point;
  }

  function readPlan([, count, reason]: RegExpExecArray, depth: number, line: number): void {
    if (depth === 0 && sets[0]?.plan !== undefined) endDocument(line);
    const [set, unfinished] = enter(depth, line);
    if (unfinished) sets.push(unfinished);
    set.plan = Number(count);
    if (depth === 0 && set.plan === 0 && reason) content.cases.push({ origin: root, name: '', outcome: 'skipped' });
  }

  function closeBraces(depth: number): void {
    const point = sets[depth]?.points.at(-1);
    if (!point || point.subtests || !point.name.endsWith('{')) return;
    const [, subtests] = enter(depth, point.line);
    Object.assign(point, { name: point.name.slice(0, -1).trimEnd(), isSuite: true, subtests });
  }

  /** Whether the line is part of the YAML block of the last test point. */
  function readYaml(text: string, indent: number): boolean {
    if (!last) return false;
    if (yamlIndent === undefined) {
      if (text === '---' && indent > last.indent) yamlIndent = indent;
      return yamlIndent !== undefined;
    }
    const isInside = indent >= yamlIndent;
    const isOwn = indent === yamlIndent;
    if (isInside && !(isOwn && text === '...')) noteDiagnostic(last.point, text, isOwn, options);
    else [last, yamlIndent] = [undefined, undefined];
    return isInside;
  }

  function read(text: string, line: number, indent: number): void {
    if (text === '' || readYaml(text, indent)) return;
    if (/^Bail out!/i.test(text)) {
      flush();
      throw new ReportError('says that the run bailed out', line);
    }
    const depth = indent / SUBTEST_INDENT;
    if (!Number.isInteger(depth)) return;
    const [point, plan] = [TEST_POINT.exec(text), PLAN.exec(text)];
    if (point) last = { point: readPoint(point, depth, line), indent };
    else if (plan) readPlan(plan, depth, line);
    else if (text === '}') closeBraces(depth);
    else if (depth === 0 && /^K?TAP version \d+$/.test(text) && sets[0]?.count) endDocument(line);
  }

  return lineParser(read, endDocument);
}

function newSet(): TestSet {
  return { points: [], count: 0, highestNumber: 0 };
}

function planFault({ plan, count, highestNumber }: TestSet): string | undefined {
  if (plan === undefined) return 'is cut short, or has no plan such as 1..4';
  if (count < plan) return `is cut short after ${count} of the ${plan} tests in its plan`;
  return Math.max(count, highestNumber) > plan ? 'has a test outside its plan' : undefined;
}

/** What follows a test point's number. An opening brace stays on the name until its partner shows what it is. */
function describe(rest: string): Pick<TestPoint, 'name' | 'directive' | 'milliseconds'> {
  const notes = [...rest.matchAll(DIRECTIVE)];
  const brace = notes.length > 0 && rest.endsWith(' {') ? ' {' : '';
  return {
    name:
      rest
        .slice(0, notes[0]?.index)
        .trim()
        .replace(/\\([\\#])/g, '$1') + brace,
    directive: notes.find(([, word]) => word)?.[1]?.toLowerCase(),
    milliseconds: notes.find(([, , time]) => time)?.[2],
  };
}

/** The block has no standard keys. These are the ones that `node:test` writes, each on one line. */
function noteDiagnostic(point: TestPoint, text: string, isOwnKey: boolean, { failureText }: ReportOptions): void {
  const [, key, value] = (isOwnKey && /^(\w+): '?([\w.]+)'?$/.exec(text)) || [];
  if (key === 'duration_ms') point.milliseconds = value;
  else if (key === 'type' && value === 'suite') point.isSuite = true;
  else if (key === 'failureType') point.failureType = value;
  if (failureText && !point.isOk) point.text = gather(point.text, `${text}\n`);
}

/** Adds the cases of a test point and its subtests. Returns the origins of those subtests. */
function addCases(point: TestPoint, origin: Origin, output: Output): Origin[] {
  const { content } = output;
  const { name, subtests, isOk, directive, failureType = 'subtestsFailed' } = point;
  const fault = subtests && planFault(subtests);
  if (fault && isOk && !directive) content.cases.hidden.push({ count: 1, line: point.line });
  if (!subtests?.points.length) {
    content.cases.push(caseOf(point, origin, output));
    return [];
  }
  const file = looksLikeSourceFile(name) ? name : origin.file;
  const inner: Origin = { suites: [...origin.suites, name], classname: '', file };
  const inside = subtests.points.flatMap((each) =>
    addCases({ ...each, directive: each.directive ?? directive }, inner, output),
  );
  inside.push(inner);
  const isExplained = subtests.hasFailure && !fault && failureType === 'subtestsFailed';
  if (!isOk && !directive && !isExplained) for (const each of inside) each.isSuiteBroken = true;
  // Where subtests are assertions, as in node-tap, their parent is the test that the source shows.
  const hasPassed = isOk && subtests.points.every((each) => each.isOk && !each.directive && !each.subtests);
  if (hasPassed && !point.isSuite) content.cases.push(caseOf(point, origin, output));
  return inside;
}

function caseOf(point: TestPoint, outer: Origin, { options, files }: Output): ReportCase {
  const { isOk, directive, isSuite, subtests, failureType = '' } = point;
  // Vitest's flat reporter starts each name with the file.
  const [first = '', ...rest] = point.name.split(' > ');
  const hasFile = rest.length > 0 && isTestFileName(first);
  const name = hasFile ? rest.join(' > ') : point.name;
  // A test file that fails as a whole is a test point that bears its path.
  const namesFile = outer.suites.length === 0 && (hasFile || (!isOk && isTestFileName(name)));
  const origin = namesFile ? (files.get(first) ?? { suites: [], classname: '', file: first }) : outer;
  if (namesFile) files.set(first, origin);
  const milliseconds = secondsIn(point.milliseconds);
  const found: ReportCase = { origin, name, outcome: 'skipped', seconds: milliseconds && milliseconds / 1000 };
  if (directive) return { ...found, failedAsExpected: directive === 'todo' && !isOk };
  if (isOk) return isSuite || subtests?.count === 0 ? found : { ...found, outcome: 'passed' };
  const failure = withText(failureOf(/timeout/i.test(failureType) ? 'timeout' : 'failure'), [point.text], options);
  return { ...found, outcome: 'failed', failure };
}
