import type { Convention } from '../../../core/language.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { formatLocation } from '../../../core/model/location.ts';
import type { ReportCase, TestReport } from '../../../core/model/report.ts';
import { isLive, type Test, testAddress } from '../../../core/model/test.ts';
import { append, groupBy } from '../../../core/util/collections.ts';
import { inWords } from '../../../core/util/text.ts';
import type { GeneratedTests } from './generated.ts';
import type { Match, Matcher } from './match.ts';
import { FailureScopes } from './scopes.ts';
import { CaseTally, findRepeatedRuns, RowCount, rowOf, settleRetries } from './tally.ts';

/** What the reports say of each test, as it is gathered from one report after another. */
export class Evidence {
  readonly tallies = new Map<Test, CaseTally>();
  readonly rows = new RowCount();
  /** The tests that a failure with no owner may concern. */
  readonly withheld = new Set<Test>();
  /** A failure with no owner may concern any test. */
  withholdsAll = false;
  readonly doubts = new Map<Test, Test['doubt']>();
  readonly problems: Problem[] = [];
  /** The name of every case that any report skipped. */
  readonly skippedNames = new Set<string>();
  /** The current cases that failed as expected, and that their report shows as passes. */
  readonly expectedFailures: number = 0;

  constructor(reports: TestReport[]) {
    for (const { cases, isStale } of reports) {
      for (const { name, outcome, failedAsExpected } of cases) {
        if (outcome === 'skipped') this.skippedNames.add(name);
        else if (outcome === 'passed' && failedAsExpected && !isStale) this.expectedFailures++;
      }
    }
  }
}

/** Gives each test its cases in one report. */
export function joinReport(report: TestReport, matcher: Matcher, generated: GeneratedTests, evidence: Evidence): void {
  const { tallies, rows, withheld, doubts, problems, skippedNames } = evidence;
  const record = (test: Test, found: ReportCase) => {
    if (report.isStale) return void doubts.set(test, 'stale');
    const tally = tallies.get(test) ?? new CaseTally();
    tallies.set(test, tally);
    const convention = matcher.conventionOf(test.file);
    const mayHaveSkipped =
      test.mode === 'conditional' && found.outcome === 'passed' && convention?.hidesSkip?.(test, found);
    const row = skippedNames.has(found.name) ? rowOf(test, found, convention) : undefined;
    if (mayHaveSkipped) problems.push(skipUnreported(test, report.file));
    tally.add(mayHaveSkipped ? { ...found, outcome: 'skipped' } : found, row);
  };
  const { file, cases } = report;
  matcher.inferFiles(cases);
  const own = new Groups();
  const suites = new Groups();
  const scopes = new FailureScopes(report, matcher);
  const failedNames = new Set<string>();
  for (let index = 0; index < cases.length; index++) {
    const found = cases.at(index);
    const match = matcher.match(found);
    own.add(ownersOf(found, match), index, match.convention);
    own.add(match.isSkippedWithSuite ? match.detached.filter(({ mode }) => mode !== 'live') : match.detached, index);
    suites.add(match.inside, index, match.convention);
    const made = generated.testFor(found, match, report);
    if (made) record(made, found);
    scopes.add(found, match, made);
    if (found.outcome === 'failed') failedNames.add(found.name);
  }

  const repeatedRuns = findRepeatedRuns(cases);
  const failed = new Set<Test>();
  const seen = new Set(own.all.flatMap(({ tests }) => tests));
  const take = (test: Test, found: ReportCase) => {
    if (found.outcome === 'failed') failed.add(test);
    const isExpected = found.outcome === 'failed' && matcher.conventionOf(test.file)?.failsAsExpected?.(test, found);
    record(test, isExpected ? { ...found, outcome: 'skipped', failedAsExpected: true } : found);
  };
  for (const { tests, indexes, convention } of own.all) {
    const [test] = tests;
    if (test && tests.length === 1) {
      if (!report.isStale) rows.add(test, cases.pick(indexes));
      // Only Go keeps the names of a table's rows apart. Elsewhere a repeated name may be another row.
      const repeats = test.templated && !convention?.hasSubtests ? undefined : convention?.repeats;
      const parents = convention?.hasSubtests ? parentsAmong(cases.pick(indexes)) : undefined;
      for (const found of settleRetries(cases.pick(indexes), repeats, repeatedRuns)) {
        // Go passes a test whose subtests all skip.
        if (found.outcome !== 'passed' || found.flaky || !parents?.has(found.name)) take(test, found);
      }
      continue;
    }
    const shared = [...cases.pick(indexes)];
    const hasOriginPerFile = convention?.hasOriginPerFile || shared.every(({ origin }) => origin.isOneFile);
    const { isClear, casesOf } = shareOut(tests, shared, hasOriginPerFile);
    if (!isClear) problems.push(ambiguous(tests, shared, file));
    for (const each of tests) {
      if (!isClear) doubts.set(each, 'ambiguous');
      for (const found of casesOf(each)) take(each, found);
    }
  }
  const fail = (tests: Iterable<Test>, cause: ReportCase) => {
    const failure: ReportCase = { ...cause, seconds: undefined, failure: { ...cause.failure, kind: 'suite' } };
    for (const test of tests)
      if (test.mode !== 'skipped' && test.mode !== 'todo' && !failed.has(test)) take(test, failure);
  };
  // Inner suites come first, so that a failure is laid on no more tests than it must be.
  for (const { tests, indexes, convention } of suites.all.sort((a, b) => a.tests.length - b.tests.length)) {
    const settled = [...settleRetries(cases.pick(indexes), convention?.repeats, repeatedRuns)];
    // A suite that skips itself, as a module does with `importorskip`, is the only case that its tests get.
    const skip = settled.find(({ outcome }) => outcome === 'skipped');
    if (skip) for (const test of tests) if (test.mode === 'conditional' && !seen.has(test)) take(test, skip);
    const pass = settled.find((found) => found.outcome === 'passed' && convention?.isWhole?.(found));
    if (pass) for (const test of tests) if (test.mode === 'live') take(test, { ...pass, seconds: undefined });
    const broken = settled.find(({ outcome }) => outcome === 'failed');
    if (!broken) continue;
    // Go fails a test whenever one of its subtests fails, which says nothing of the others.
    const isGoParent = (found: ReportCase) => convention?.hasSubtests && convention.testNames?.test(found.name);
    const hook = settled.find((found) => found.outcome === 'failed' && !isGoParent(found));
    if (hook) fail([...scopes.withGenerated(tests), ...scopes.unplacedBeside(hook)], hook);
    else if (!tests.some((test) => failed.has(test))) fail(scopes.withGenerated(tests), broken);
  }
  for (const { tests, cause } of scopes.failedHooks()) fail(tests, cause);
  if (report.isStale) return;
  for (const { tests, problem } of scopes.unexplained(failed)) {
    for (const test of tests ?? []) withheld.add(test);
    evidence.withholdsAll ||= !tests;
    problems.push(problem);
  }
  if (report.hasRunFailed && failedNames.size > 0) problems.push(runFailed(file, [...failedNames]));
}

function skipUnreported({ file, line, path }: Test, report: string): Problem {
  return {
    rule: 'skip-unreported',
    subject: testAddress({ file, path }),
    message: `${path.at(-1)} may skip itself, and ${report} would show that as a pass too, so it counts as skipped.`,
    hint: 'Pass a report that marks skips, such as that of xcbeautify, or take the skip out.',
    file,
    line,
  };
}

function runFailed(report: string, names: string[]): Problem {
  const failed = inWords(
    names.map((name) => (name ? `"${name}"` : 'a suite')),
    3,
  );
  return {
    rule: 'run-failed',
    subject: report,
    message: `The run that wrote ${report} exited with an error: ${failed} failed.`,
    hint: 'Fix that, and run the tests again. A failed test can hide a crash, an unhandled error or an early stop.',
    file: report,
    line: 1,
  };
}

/** A suite that calls a shared one learns nothing from a skip or a pass that the shared source explains away. */
function ownersOf({ outcome }: ReportCase, { tests, detached }: Match): Test[] {
  if (outcome === 'failed' || detached.length === 0) return tests;
  const isIdle = detached.every((test) => (outcome === 'skipped' ? test.mode !== 'live' : !isLive(test)));
  return isIdle ? tests.filter(({ generates }) => !generates) : tests;
}

function parentsAmong(cases: Iterable<ReportCase>): Set<string> {
  const parents = new Set<string>();
  for (const { name } of cases) if (name.includes('/')) parents.add(name.slice(0, name.lastIndexOf('/')));
  return parents;
}

interface Group {
  tests: Test[];
  indexes: number[];
  convention?: Convention;
}

/** Cases by the set of tests that they matched. */
class Groups {
  readonly all: Group[] = [];
  private readonly byFirst = new Map<Test, Group[]>();

  add(tests: Test[], index: number, convention?: Convention): void {
    const [first] = tests;
    if (!first) return;
    const isSame = (group: Group) => group.tests.length === tests.length && group.tests.at(-1) === tests.at(-1);
    const known = this.byFirst.get(first)?.find(isSame);
    if (known) {
      known.indexes.push(index);
      return;
    }
    const group = { tests, indexes: [index], convention };
    this.all.push(group);
    append(this.byFirst, first, group);
  }
}

/**
 * For tests that a report does not tell apart, and the cases that could each be any of them.
 * It does not matter which case is which when all were skipped, or when there is a pass for every test that runs.
 * Otherwise a failure counts for each of those tests, and a pass for none. One case stands for the rest.
 */
function shareOut(tests: Test[], cases: ReportCase[], hasOriginPerFile: boolean) {
  const having = (wanted: ReportCase['outcome']) => cases.filter(({ outcome }) => outcome === wanted);
  const [passed, failed, skipped] = [having('passed'), having('failed'), having('skipped')];
  if (skipped.length === cases.length) return { isClear: true, casesOf: () => skipped.slice(0, 1) };
  const running = tests.filter(({ mode }) => mode !== 'skipped');
  const isSkipExplained = skipped.length === 0 || running.length < tests.length;
  // The many rows of one file's table are no pass for its namesake in another file.
  const files = hasOriginPerFile ? new Set(running.map(({ file }) => file)).size : 0;
  const hasEachFile = new Set(passed.map(({ origin }) => origin)).size >= files;
  const isClear = failed.length === 0 && isSkipExplained && hasEachFile && hasPassForEach(running, passed);
  const shared = (isClear ? passed : failed).slice(0, 1).map((found) => ({ ...found, seconds: undefined }));
  return { isClear, casesOf: ({ mode }: Test) => (mode === 'skipped' ? [] : shared) };
}

function hasPassForEach(tests: Test[], passed: ReportCase[]): boolean {
  // Branches of one `if` may each define the test, and only one of them runs.
  const needed = new Set(tests.map((test) => (test.mode === 'conditional' ? testAddress(test) : test))).size;
  // Gradle numbers the rows of each parameterised method from 1.
  const passes = passed.filter(({ name }) => !/^\[(?!1\])\d+\]/.test(name));
  if (passes.every(({ origin }) => origin.isOneFile)) return passes.length >= needed;
  // Two projects that ran one test are not two tests.
  const twins = groupBy(passes, ({ origin, name }) =>
    JSON.stringify([origin.suites, origin.classname, origin.file, name]),
  );
  const projects = [...twins.values()].reduce(
    (most, all) => Math.max(most, new Set(all.map(({ origin }) => origin)).size),
    1,
  );
  return passes.length >= needed * projects;
}

function ambiguous(tests: Test[], cases: ReportCase[], report: string): Problem {
  const { file, line, path } = tests[0] as Test;
  const effect = cases.some(({ outcome }) => outcome === 'failed') ? 'its failure counts for each' : 'it verifies none';
  return {
    rule: 'result-ambiguous',
    subject: testAddress({ file, path }),
    message: `A case in ${report} could be the test at ${inWords(tests.map(formatLocation), 3, 'or')}, so ${effect}.`,
    hint: "Give the tests different names, or have the runner write each case's file (jest-junit: addFileAttribute).",
    file,
    line,
  };
}
