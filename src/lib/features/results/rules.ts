import { linkedTestsOf } from '../../core/link/shared-lists.ts';
import type { Assessment, Rule } from '../../core/model/analysis.ts';
import type { Finding } from '../../core/model/diagnostic.ts';
import { testAddress } from '../../core/model/test.ts';
import { hasFailed } from '../../core/status/proof.ts';

export const resultRules: Rule[] = [
  {
    name: 'report-incomplete',
    severity: 'error',
    locked: true,
    summary: 'A report or job is missing, or a run did not end well',
    explanation:
      'A runner that crashes or loads no tests leaves a report missing, empty or cut short, and its silence may hide failures. That report verifies nothing; the others are still read. No report verifies anything when a run under `tracebook run` failed with no failing case, a stale run failed on this commit and was not repeated, or a job in `jobs` has no current report.',
  },
  {
    name: 'failure-unexplained',
    severity: 'error',
    locked: true,
    summary: 'A report holds a failure that belongs to no test',
    explanation:
      "Its totals count more failures than its cases show, the runner crashed, a failed case in a test file matches no test there, or a test is charged with an error that may be a shared hook's or another test's. No test that the failure could concern is verified, even if it passed in another report.",
  },
  {
    name: 'run-failed',
    severity: 'error',
    locked: true,
    summary: 'A stamped run failed, though no requirement did',
    explanation:
      'The tests that failed prove no requirement, so no state changes. But the exit code cannot show whether they were all that went wrong.',
    confirm: (problems, { requirements }) => (requirements.some(({ state }) => state === 'failing') ? [] : problems),
  },
  {
    name: 'test-failing',
    severity: 'warning',
    summary: 'A test that is linked to nothing failed',
    explanation: 'It changes no state. Under `tracebook run`, its run is also a `run-failed` error.',
    check: unlinkedFailures,
  },
  {
    name: 'report-stale',
    severity: 'warning',
    summary: 'A report is older than the code',
    explanation:
      'The code is not what its run tested. With a stamp from `tracebook run`, content is compared. Without one, the report records another commit, or was written before a change to anything but prose, specs and the files of Tracebook. Its results are set aside, so a requirement with no newer result is `not-run`.',
  },
  {
    name: 'report-unstamped',
    severity: 'info',
    summary: 'A report is only presumed to be current',
    explanation:
      'It has no stamp and records no commit, and its timestamp is missing or has no zone, so it may be older than the last commit. Its results count. `tracebook run` removes the doubt.',
  },
  {
    name: 'report-unknown',
    severity: 'warning',
    summary: 'A file among the reports is in an unknown format',
    explanation:
      'A wildcard in `reports` matched it. It shows no sign of test results; a file that does is `report-incomplete`.',
  },
  {
    name: 'result-ambiguous',
    severity: 'warning',
    summary: 'A case in a report could be several tests',
    explanation:
      'Tests share a name, and the report does not say enough to tell them apart. A failure counts for each of them, and a pass only when there is one for each.',
  },
  {
    name: 'skip-unreported',
    severity: 'warning',
    summary: 'A pass in a report could be a skip',
    explanation:
      'SwiftPM writes an XCTest method that skipped itself as a pass. Its pass of a method that may skip therefore verifies nothing.',
  },
  {
    name: 'coverage-unmatched',
    severity: 'warning',
    summary: 'Line coverage cannot be matched to a file',
    explanation:
      'A path in the report fits several files, or the report covers only installed packages. Those lines are left out of line coverage, since they may belong to other code.',
  },
  {
    name: 'test-not-collected',
    severity: 'warning',
    summary: 'A marker is on a function that never runs',
    explanation: 'It is a fixture or a helper, or a later function of the same name replaces it.',
  },
  {
    name: 'test-focused',
    severity: 'warning',
    summary: 'A test is focused with `.only`',
    explanation: 'The runner skips the other tests of the file, so they count as skipped.',
  },
];

function unlinkedFailures({ testFiles, requirements, gates }: Assessment): Finding[] {
  const failed = testFiles.flatMap(({ tests }) => tests.filter(hasFailed));
  if (failed.length === 0) return [];
  const linked = new Set([...linkedTestsOf(requirements), ...gates.all.flatMap(({ tests }) => tests)].map(testAddress));
  const evidence = new Set(requirements.flatMap(({ exception }) => exception?.files.map(({ path }) => path) ?? []));
  return failed
    .filter((test) => !linked.has(testAddress(test)) && !evidence.has(test.file))
    .map(({ file, line, path }) => ({
      subject: testAddress({ file, path }),
      message: `"${path.join(' › ')}" failed. It is linked to no requirement, so no state changes.`,
      hint: 'Fix the code or the test. If it proves a requirement, cite the ID.',
      file,
      line,
    }));
}
