import { type Convention, PLACEHOLDER, WILDCARD } from '../../../core/language.ts';
import type { CaseList, Origin, ReportCase } from '../../../core/model/report.ts';
import type { Failure, Test, TestResult } from '../../../core/model/test.ts';
import { append, groupBy } from '../../../core/util/collections.ts';

/** Gathers a test's cases from every shard and project. Any failure wins, then any pass. */
export class CaseTally {
  private readonly totals = { passed: 0, failed: 0, skipped: 0 };
  private seconds: number | undefined;
  private flaky = false;
  private failure: Failure | undefined;
  /** Whether each row that was skipped somewhere passed somewhere else. */
  private rows: Map<string, boolean> | undefined;
  hasExpectedFailure = false;

  /** `row` is given for a case whose name some report skipped. */
  add(found: ReportCase, row: string | undefined): void {
    const { seconds } = found;
    const outcome = found.outcome === 'passed' && found.failedAsExpected ? 'skipped' : found.outcome;
    this.totals[outcome]++;
    if (seconds !== undefined) this.seconds = (this.seconds ?? 0) + seconds;
    this.flaky ||= found.flaky === true;
    if (outcome === 'failed') this.failure ??= found.failure;
    else if (found.failedAsExpected) this.hasExpectedFailure = true;
    if (row === undefined) return;
    this.rows ??= new Map();
    this.rows.set(row, outcome === 'passed' || this.rows.get(row) === true);
  }

  /** With `needsEveryRow`, a row that passed nowhere was filtered out, and the others do not speak for it. */
  result(needsEveryRow: boolean): TestResult {
    const { totals: cases, seconds, failure } = this;
    const isPartial = needsEveryRow && [...(this.rows?.values() ?? [])].includes(false);
    const outcome = cases.failed > 0 ? 'failed' : cases.passed > 0 && !isPartial ? 'passed' : 'skipped';
    return {
      outcome,
      flaky: outcome === 'passed' && this.flaky,
      ...(seconds !== undefined && { seconds: Math.round(seconds * 1e6) / 1e6 }),
      cases,
      ...(failure && { failure }),
    };
  }
}

/**
 * One report's cases of one test, with each series of attempts reduced to its result. Attempts share an origin, so
 * they never span reports or projects.
 */
export function* settleRetries(
  cases: Iterable<ReportCase>,
  repeats: Convention['repeats'],
  repeatedRuns: ReadonlySet<Origin>,
): Generator<ReportCase> {
  const repeatedNames = repeats ? namesThatRepeat(cases) : new Set();
  const repeated: ReportCase[] = [];
  for (const found of cases) {
    if (repeatedNames.has(found.name) && !found.origin.marksRetries && !found.failedAsExpected) repeated.push(found);
    else yield found;
  }
  for (const attempts of bySeries(repeated)) {
    const [earlier, last] = [attempts.slice(0, -1), attempts.at(-1) as ReportCase];
    const failed = earlier.filter(({ outcome }) => outcome === 'failed');
    const retried = { ...last, flaky: last.outcome === 'passed' };
    if (earlier.length === 0) yield last;
    // pytest writes each failed attempt but the last as a clean case.
    else if (repeats === 'retry-hides-failure') yield failed[0] ?? retried;
    else if (failed.length === earlier.length && last.outcome !== 'skipped' && !repeatedRuns.has(last.origin))
      yield retried;
    else yield* attempts;
  }
}

/** A test that passes twice and never fails was not retried: the whole suite was repeated, as by `go test -count`. */
export function findRepeatedRuns(cases: CaseList): Set<Origin> {
  const failing = new Set<Origin>();
  for (const { origin, outcome } of cases) if (outcome === 'failed') failing.add(origin);
  const outermost = cases.filter(({ origin, name }) => failing.has(origin) && /^Test\w*$/.test(name));
  const repeated = bySeries(outermost).filter(
    (runs) => runs.length > 1 && runs.every(({ outcome }) => outcome === 'passed'),
  );
  return new Set(repeated.flat().map(({ origin }) => origin));
}

function bySeries(cases: Iterable<ReportCase>): ReportCase[][] {
  const byOrigin = [...groupBy(cases, ({ origin }) => origin).values()];
  return byOrigin.flatMap((all) => [...groupBy(all, ({ name }) => name).values()]);
}

function namesThatRepeat(cases: Iterable<ReportCase>): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { name } of cases) (seen.has(name) ? repeated : seen).add(name);
  return repeated;
}

/** Counts the rows that reports show of each table, since most runners leave out a row that was filtered. */
export class RowCount {
  /** Each test's cases, report by report. */
  private readonly cases = new Map<Test, Iterable<ReportCase>[]>();
  private readonly testsByFile = new Map<string, Test[]>();

  add(test: Test, cases: Iterable<ReportCase>): void {
    if (!this.cases.has(test)) append(this.testsByFile, test.file, test);
    append(this.cases, test, cases);
  }

  lacksSome(test: Test, convention: Convention | undefined): boolean {
    const { rows, path, mode } = test;
    const reports = this.cases.get(test);
    if (!rows || !reports) return false;
    // mocha-junit-reporter leaves out a row that skipped itself.
    if (convention?.hasTitles && mode !== 'live') return false;
    // Some reporters write one case for a whole table, under the test's bare name.
    const isBare = convention?.isWhole ?? (({ name }: ReportCase) => name === path.at(-1));
    if (!convention?.hasTitles && reports.some((cases) => [...cases].some(isBare))) return false;
    const shown = this.countShown(test, convention);
    return shown < rows && shown + this.countTakenFrom(test, convention) < rows;
  }

  /** A row that comes again in another report counts once. */
  private countShown(test: Test, convention: Convention | undefined): number {
    const most = new Map<string, number>();
    for (const cases of this.cases.get(test) ?? []) {
      const counts = new Map<string, number>();
      for (const found of cases) {
        const row = rowOf(test, found, convention);
        counts.set(row, convention?.rowsMayShareNames ? (counts.get(row) ?? 0) + 1 : 1);
      }
      for (const [row, count] of counts) most.set(row, Math.max(count, most.get(row) ?? 0));
    }
    return [...most.values()].reduce((sum, count) => sum + count, 0);
  }

  /** A row of `rejects %s` goes to `rejects %s twice` if its name fits both. That test then has cases to spare. */
  private countTakenFrom(test: Test, convention: Convention | undefined): number {
    if (!test.templated) return 0;
    const title = (test.displayPath ?? test.path).at(-1) ?? '';
    const pieces = title.replace(PLACEHOLDER, WILDCARD).split(WILDCARD);
    const fits = ({ name }: ReportCase) => pieces.every((piece) => name.includes(piece.trim()));
    let taken = 0;
    for (const other of this.testsByFile.get(test.file) ?? []) {
      if (other === test || !this.cases.get(other)?.some((cases) => [...cases].some(fits))) continue;
      taken += Math.max(0, this.countShown(other, convention) - (other.rows ?? (other.templated ? 0 : 1)));
    }
    return taken;
  }
}

/** Which row of a test a case is. The rows of `describe.each` differ only in their suites. */
export function rowOf({ templated }: Test, found: ReportCase, convention?: Convention): string {
  if (convention?.rowOf) return convention.rowOf(found);
  const { origin, name } = found;
  return templated && convention?.hasTitles ? [...origin.suites, origin.classname, name].join('\0') : name;
}

/** Whether a row that every report skipped leaves the test unproven, because nothing in the source explains it. */
export function needsEveryRow(test: Test, isParsed: boolean, convention: Convention | undefined): boolean {
  if (test.mode !== 'live') return test.citesByRow === true;
  if (convention?.hasTitles) return isParsed;
  // Cases that a base class, a macro or a Go helper defines are tests of their own, whose source is elsewhere.
  const isTable = !test.reportOnly && !test.generates && (test.templated || !convention?.hasSubtests);
  return isTable && !test.rowsMaySkip;
}
