import { createReadStream, statSync } from 'node:fs';
import { basename, posix, relative, resolve } from 'node:path';
import { isDynamicPattern } from 'tinyglobby';
import type { Registry } from '../../core/feature.ts';
import type { ReportFormat, ReportOptions } from '../../core/format.ts';
import type { Loader } from '../../core/load/loader.ts';
import { progressOf } from '../../core/load/progress.ts';
import { settingLocation } from '../../core/model/config.ts';
import type { ReportContent, TestReport } from '../../core/model/report.ts';
import { CaseList, countOutcomes } from '../../core/model/report.ts';
import type { Revision } from '../../core/model/revision.ts';
import type { ReportSummary } from '../../core/model/run.ts';
import { globDisk, OpenError, tryDisk } from '../../core/repository/disk.ts';
import { globMatcher, namesFolder } from '../../core/repository/repository.ts';
import { compareText } from '../../core/util/text.ts';
import { readReport } from '../../formats/reports/read.ts';
import { Checkout } from './checkout.ts';
import { Freshness } from './freshness.ts';
import { LineTally, Locator } from './locate.ts';
import { locateMeasurement } from './measurements.ts';
import type { LocatedMeasurement, ReportFacts } from './model.ts';
import { incomplete, missing, noResults, unknownFormat } from './problems.ts';
import { isStampFile, splitPatterns } from './stamps.ts';
import { TestInputs } from './test-inputs.ts';

export async function readReports(
  { config, repository, problems }: Loader,
  directory: string,
  revision: Revision,
  registry: Registry,
): Promise<ReportFacts> {
  const { languages, reportFormats: formats } = registry;
  const { files: found, unmatched } = await findReports(directory, config.reports ?? []);
  const files = found.filter(({ file }) => !isStampFile(file));
  const listed = unmatched.map(({ pattern }): ReportSummary => ({ file: pattern, status: 'incomplete' }));
  for (const { pattern, index } of unmatched)
    problems.push(missing(pattern, settingLocation(config, 'reports', index)));

  const options = { markers: config.citations.markers, failureText: config.failureText };
  const conventions: ReportFacts['conventions'] = new Map();
  for (const language of languages) if (language.convention) conventions.set(language, await language.convention());
  const checkout = await Checkout.open(directory, revision);
  const inputs = new TestInputs(
    checkout,
    config,
    files.map(({ file }) => file),
    registry,
  );
  const freshness = new Freshness(config, revision, checkout, inputs, [...conventions.values()]);
  const locator = new Locator(repository);
  const lines = new LineTally(locator);
  const tests: TestReport[] = [];
  const measurements: LocatedMeasurement[] = [];
  let hasUnreadResults = false;

  async function addReport(file: string, isNamed: boolean, content: ReportContent): Promise<ReportSummary['status']> {
    const { format, cases } = content;
    const unread = isNamed && !format ? { fault: 'is in no format that Tracebook reads', line: 1 } : undefined;
    const error = content.error ?? unread;
    hasUnreadResults ||= error?.fault === UNREAD_RESULTS;
    if (error) problems.push(incomplete(file, error, formats));
    else if (!format) problems.push(unknownFormat(file, formats));
    const hasResults = holdsResults(content, formats);
    if (!hasResults && (error || !format)) return error ? 'incomplete' : 'unknown';

    const { stale: outdated, doubt, folder, hasRunFailed } = await freshness.judge(file, content);
    // A runner writes paths from the folder that it ran in.
    const home = folder ? posix.join(folder, posix.basename(file)) : file;
    const measured =
      content.measurement && !outdated
        ? await locateMeasurement(file, home, content.measurement, { locator, repository })
        : undefined;
    const stale = outdated ?? measured?.stale;
    if (measured && !stale) measurements.push(measured.located);
    if (stale) problems.push(stale);
    if (doubt && hasResults) problems.push(doubt);
    const isStale = stale !== undefined;
    if (!error && !isStale) problems.push(...(await lines.add(file, content, folder)));
    if (!hasResults) return isStale ? 'stale' : 'read';

    locator.locateOrigins(cases.origins, home);
    // A damaged report verifies nothing, but a failure in the part that was read is still a failure.
    tests.push({
      file,
      cases: error ? cases.filter(({ outcome }) => outcome === 'failed') : cases,
      isStale,
      hasRunFailed,
    });
    return error ? 'incomplete' : isStale ? 'stale' : 'read';
  }

  for (const { file, isNamed } of files) {
    const content = await openReport(resolve(directory, file), formats, options);
    const status = await addReport(file, isNamed, content);
    const counts = status === 'read' && holdsResults(content, formats);
    listed.push({ file, format: content.format, status, ...(counts && { totals: countOutcomes(content.cases) }) });
  }

  const isWhole = listed.every(({ status }) => status !== 'incomplete');
  // Naming line coverage alone asks for no results. A wildcard that finds only coverage may have lost them.
  const supplied = !isWhole || tests.length > 0 || found.some(({ isNamed }) => !isNamed);
  if (supplied && isWhole && tests.every(({ cases }) => cases.length === 0)) {
    problems.push(
      noResults(
        files.map(({ file }) => file),
        settingLocation(config, 'reports'),
      ),
    );
  }
  const gaps = supplied ? freshness.gaps() : [];
  problems.push(...gaps);
  if (gaps.length > 0) for (const report of listed) if (report.totals) report.status = 'incomplete';
  return {
    supplied,
    tests,
    verifiesNothing: gaps.length > 0 || hasUnreadResults,
    listed,
    conventions,
    lineCoverage: lines.total(),
    measurements,
  };
}

const MOST_MEGABYTES = 500;
/** Such a file may hold a failure of any test, so no other report verifies anything either. */
const UNREAD_RESULTS = 'may hold test results, but is in no format that Tracebook reads';

/** What test results hold, in a format that is read or in another. */
const SIGNS_OF_RESULTS = [
  // JUnit, TRX, NUnit, xUnit.net and TestNG.
  /<(test-?(suites?|case|run|results)|assembl(y|ies)|testng-results)[\s>]/i,
  // TAP.
  /^(TAP version \d|(not )?ok \d)/m,
  // The plain output of a failed `go test`.
  /^(\s{0,40}--- FAIL: |FAIL\t)/m,
  // CTRF, Go, and the JSON of Jest, Vitest, Mocha, Playwright, pytest, RSpec, Cucumber and libtest.
  /"(Action|tests|testResults|suites|testsuites|examples|elements)"\s*:\s*["[]|"type"\s*:\s*"(test|suite)"/,
];

/** A report's content, with `error` set for whatever makes it unfit to verify anything. */
async function openReport(
  path: string,
  formats: readonly ReportFormat[],
  options: ReportOptions,
): Promise<ReportContent> {
  const unread = (fault: string): ReportContent => ({
    cases: new CaseList(),
    lines: [],
    commits: new Set(),
    error: { fault, line: 1 },
  });
  try {
    const { size: bytes } = statSync(path);
    if (bytes > MOST_MEGABYTES * 2 ** 20) return unread(`is larger than ${MOST_MEGABYTES} MB`);
    const content = await readReport(piecesOf(path, bytes), formats, options);
    if (!content.error && !content.format && (await mayHoldResults(path))) return unread(UNREAD_RESULTS);
    const size = content.cases.length + content.lines.length + (content.measurement?.files.length ?? 0);
    if (content.error || !content.format || size > 0) return content;
    // Surefire and Gradle write a file for each class, even for one that only holds nested classes.
    if (/^TEST-.+\.xml$/.test(basename(path))) return content;
    return { ...content, ...unread(holdsResults(content, formats) ? 'holds no test case' : 'covers no file') };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    return unread(`cannot be opened (${code})`);
  }
}

async function* piecesOf(path: string, bytes: number): AsyncIterable<string> {
  const step = progressOf('Reading a report', bytes);
  try {
    for await (const piece of createReadStream(path, 'utf8')) {
      step(piece.length);
      yield piece;
    }
  } finally {
    step(bytes);
  }
}

/** Whether a file in an unknown format could hide a failure, unlike a lint report or a page of coverage. */
async function mayHoldResults(path: string): Promise<boolean> {
  let before: string | undefined;
  for await (const piece of createReadStream(path, 'utf8')) {
    // A runner's crash, or a server's error page, was saved in place of the report.
    const isMisnamed =
      /\.(xml|trx|tap|jsonl?|ndjson)$/i.test(path) && !/^\s*([[{]|<(?!html|!doctype html))/i.test(piece);
    if (before === undefined && isMisnamed) return true;
    const text = (before ?? '') + piece;
    // Stryker's HTML page lists tests, but holds none of their results.
    if (path.endsWith('.html') && text.includes('mutation-test-report-app')) return false;
    if (SIGNS_OF_RESULTS.some((sign) => sign.test(text))) return true;
    before = piece.slice(-100);
  }
  return false;
}

function holdsResults({ format }: ReportContent, formats: readonly ReportFormat[]): boolean {
  return formats.some(({ name, holds }) => name === format && holds === 'results');
}

export interface FoundReports {
  /** `isNamed`: a pattern gives its very path, with no wildcard. */
  files: { file: string; isNamed: boolean }[];
  unmatched: { pattern: string; index: number }[];
}

/**
 * Unlike sources, reports may be ignored by git, or lie outside the root where CI downloaded them. A folder that may hold
 * some and cannot be opened is listed as a named file, so that reading it fails and makes the run incomplete.
 */
export async function findReports(directory: string, written: readonly string[]): Promise<FoundReports> {
  const patterns = written.map((pattern) => pattern.replaceAll('\\', '/'));
  const { exclusions } = splitPatterns(written);
  const fromRoot = (path: string) => relative(directory, resolve(directory, path)).replaceAll('\\', '/');
  const named = new Map<string, boolean>();
  const unmatched: FoundReports['unmatched'] = [];
  for (const [index, pattern] of patterns.entries()) {
    if (pattern.startsWith('!')) continue;
    const stats = tryDisk(() => statSync(resolve(directory, pattern)));
    const isNamed = stats instanceof OpenError ? !isDynamicPattern(pattern) : stats?.isFile() === true;
    const ignore = pattern.includes('node_modules') ? exclusions : [...exclusions, '**/node_modules/**'];
    const options = { cwd: directory, ignore, expandDirectories: !isDynamicPattern(pattern) };
    const found = isNamed ? { files: [pattern], failures: new Map() } : globDisk(pattern, options);
    const closed = [...found.failures.keys()]
      .map(fromRoot)
      .filter((path) => namesFolder(pattern, path) || globMatcher(pattern)(path))
      .filter((path) => !exclusions.some((exclusion) => globMatcher(exclusion)(path)));
    if (found.files.length + closed.length === 0) unmatched.push({ pattern, index });
    for (const file of found.files.map(fromRoot)) named.set(file, isNamed || named.get(file) === true);
    for (const path of closed) named.set(path, true);
  }
  const files = [...named].map(([file, isNamed]) => ({ file, isNamed }));
  return { files: files.sort((a, b) => compareText(a.file, b.file)), unmatched };
}
