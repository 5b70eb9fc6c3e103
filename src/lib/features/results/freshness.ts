import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Convention } from '../../core/language.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { type Config, settingLocation } from '../../core/model/config.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import type { CaseList, ReportContent } from '../../core/model/report.ts';
import type { Revision } from '../../core/model/revision.ts';
import { groupBy } from '../../core/util/collections.ts';
import { Checkout, hashFile } from './checkout.ts';
import { findRepeatedRuns, settleRetries } from './link/tally.ts';
import {
  changedSinceRun,
  mayBeOlder,
  missingJob,
  notAsTested,
  otherCommit,
  runFailed,
  staleRunFailed,
  unreadStamp,
} from './problems.ts';
import { pathHere, readStamps, type Stamp, type StampFile } from './stamps.ts';
import { TestInputs } from './test-inputs.ts';
import { TimestampCheck } from './timestamps.ts';

interface StampedRun {
  stamp: Stamp;
  /** The stamp's file. */
  file: string;
  changed: string[];
  /** A report of test results that the run wrote, and that was read. */
  report?: string;
  /** An older report that was read, and that the run left as it was. */
  leftOver?: string;
  hasFailure: boolean;
}

interface Verdict {
  /** Why the report is stale, if it is. */
  stale?: Problem;
  /** Why a report with no stamp is only presumed to be current. */
  doubt?: Problem;
  /** The folder that its stamp says that it ran in. */
  folder?: string;
  /** It is current, and its stamp records an exit code other than 0. */
  hasRunFailed?: boolean;
}

/** Judges whether each report is for the files as they are now, and whether the stamped runs are complete. */
export class Freshness {
  private readonly config: Config;
  private readonly revision: Revision;
  private readonly checkout: Checkout;
  private readonly inputs: TestInputs;
  private readonly timestamps: TimestampCheck;
  private readonly conventions: readonly Convention[];
  private readonly stampFiles: StampFile[];
  private readonly stamps: { file: string; stamp: Stamp }[];
  private readonly runs = new Map<string, StampedRun>();
  private hasCurrentResults = false;

  constructor(
    config: Config,
    revision: Revision,
    checkout: Checkout,
    inputs: TestInputs,
    conventions: readonly Convention[],
  ) {
    this.config = config;
    this.revision = revision;
    this.checkout = checkout;
    this.inputs = inputs;
    this.conventions = conventions;
    this.timestamps = new TimestampCheck(checkout, inputs);
    this.stampFiles = readStamps(checkout.directory, [...inputs.reports], config.reports ?? []);
    this.stamps = this.stampFiles.flatMap(({ file, stamp }) => (typeof stamp === 'string' ? [] : { file, stamp }));
  }

  /** Judges a report of test results or of line coverage. */
  async judge(file: string, content: ReportContent): Promise<Verdict> {
    const beside = this.stamps.filter(({ file: path }) => posix.dirname(path) === posix.dirname(file));
    const name = posix.basename(file);
    const hash = beside.length > 0 ? hashFile(resolve(this.checkout.directory, file)) : '';
    for (const each of beside) if (each.stamp.leftOver[name] === hash) this.runOf(each).leftOver = file;

    // Two jobs can write the same bytes, so a name decides where it can. A renamed report is known by its content.
    const named = beside.filter(({ stamp }) => stamp.reports[name] === hash);
    const own = named.length > 0 ? named : beside.filter(({ stamp }) => Object.values(stamp.reports).includes(hash));
    const runs = own.map((each) => this.runOf(each));
    const holdsResults = content.lines.length === 0 && !content.measurement;
    for (const run of holdsResults ? runs : []) {
      run.report ??= file;
      run.hasFailure ||= (run.stamp.exitCode !== 0 || run.changed.length > 0) && this.endsInFailure(content.cases);
    }
    const run = runs.find(({ changed }) => changed.length === 0) ?? runs[0];
    const verdict = run ? this.judgeStamped(file, run) : await this.judgeUnstamped(file, content);
    this.hasCurrentResults ||= holdsResults && !verdict.stale;
    return verdict;
  }

  /** What may hide a failure of any test: a runner that failed and does not say where, or a job that never reported. */
  gaps(): Problem[] {
    for (const each of this.stamps) if (each.stamp.exitCode !== 0 && !this.isLeftOut(each)) this.runOf(each);
    const runs = [...this.runs.values()];
    const current = runs.filter(({ changed }) => changed.length === 0);
    const unexplained = current.filter(
      ({ stamp, hasFailure }) => stamp.signal || (stamp.exitCode !== 0 && !hasFailure),
    );
    const present = new Set(current.filter(({ report }) => report).map(({ stamp }) => stamp.job));
    const overruled = this.hasCurrentResults ? runs.filter((run) => this.isStaleFailure(run, present)) : [];
    return [
      ...this.stampFiles.flatMap(({ file, stamp }) => (typeof stamp === 'string' ? unreadStamp(file, stamp) : [])),
      ...unexplained.map((run) => runFailed(run)),
      ...overruled.map((run) => staleRunFailed(run)),
      ...(this.config.jobs ?? []).flatMap((job, index) =>
        present.has(job) ? [] : missingJob(job, settingLocation(this.config, 'jobs', index)),
      ),
    ];
  }

  /**
   * A run that failed on this commit with other content, as when one job's install rewrites a lock file. The passes of
   * other runs must not stand in for it.
   */
  private isStaleFailure(run: StampedRun, currentJobs: ReadonlySet<string | undefined>): boolean {
    const { stamp, changed, report, leftOver, hasFailure } = run;
    const { commit } = this.revision;
    if (changed.length === 0 || (stamp.exitCode === 0 && !hasFailure)) return false;
    if (stamp.commit && commit && stamp.commit !== commit) return false;
    if (stamp.isRepeated || (stamp.job && currentJobs.has(stamp.job))) return false;
    // Otherwise its reports were since replaced, as by a plain run after a fix.
    return Boolean(report ?? leftOver) || stamp.unwritten.length > 0;
  }

  /** Whether the stamp's reports are here, but are not among those that were asked for. */
  private isLeftOut({ file, stamp }: { file: string; stamp: Stamp }): boolean {
    const listed = Object.keys({ ...stamp.reports, ...stamp.leftOver }).map((name) =>
      posix.join(posix.dirname(file), name),
    );
    const isUnasked = (report: string) =>
      !this.inputs.reports.has(report) && existsSync(resolve(this.checkout.directory, report));
    return listed.length > 0 && listed.every(isUnasked);
  }

  private runOf({ file, stamp }: { file: string; stamp: Stamp }): StampedRun {
    const known = this.runs.get(stamp.id);
    if (known) return known;
    const all = this.stamps.map((each) => each.stamp);
    const run = { stamp, file, changed: changedSinceStamp(stamp, all, this.checkout, this.inputs), hasFailure: false };
    this.runs.set(stamp.id, run);
    return run;
  }

  /** A runner does not exit with an error for a failure that passed on retry. */
  private endsInFailure(cases: CaseList): boolean {
    const repeatsOf = (name: string) =>
      this.conventions.find(({ repeats, testNames }) => repeats && testNames?.test(name))?.repeats;
    const failedNames = new Set<string>();
    for (const { name, outcome } of cases) if (outcome === 'failed') failedNames.add(name);
    const attempts = cases.filter(({ name }) => failedNames.has(name));
    const repeatedRuns = findRepeatedRuns(cases);
    return [...groupBy(attempts, ({ name }) => repeatsOf(name))].some(([repeats, group]) =>
      [...settleRetries(group, repeats, repeatedRuns)].some(({ outcome }) => outcome === 'failed'),
    );
  }

  private judgeStamped(file: string, { stamp, changed }: StampedRun): Verdict {
    const folder = pathHere(stamp, this.checkout, stamp.folder);
    if (changed.length === 0) return { folder, hasRunFailed: stamp.exitCode !== 0 };
    const had = byPathHere(stamp, this.checkout, { ...stamp.tested, ...stamp.outputs });
    const isCopy = stamp.prefix === undefined && this.checkout.prefix !== undefined;
    const circumstances = {
      isEditedInRun: stamp.edited.length > 0,
      isCopy,
      lacksAll: !changed.some((path) => had.has(path)),
    };
    return { folder, stale: notAsTested(file, changed, circumstances) };
  }

  private async judgeUnstamped(file: string, { commits, recorded }: ReportContent): Promise<Verdict> {
    const { commit: head, date = '' } = this.revision;
    for (const commit of commits) {
      if (!head || head.startsWith(commit)) continue;
      if (!(await this.timestamps.testedHead(file, recorded, commit, date)))
        return { stale: otherCommit(file, commit, this.revision) };
    }
    const changed = await this.timestamps.changedAfter(file, recorded);
    if (changed.length > 0) return { stale: changedSinceRun(file, changed) };
    return commits.size === 0 && this.timestamps.mayPredate(date, recorded) ? { doubt: mayBeOlder(file) } : {};
  }
}

function byPathHere(stamp: Stamp, checkout: Checkout, hashes: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(hashes).map(([file, hash]) => [pathHere(stamp, checkout, file), hash]));
}

/** The files that are not as the run tested them. `all` is every stamp here, since one job finds the logs of another. */
function changedSinceStamp(stamp: Stamp, all: Stamp[], checkout: Checkout, inputs: TestInputs): string[] {
  // Without git on one side, only the files under the root are known on both.
  const bothHaveGit = stamp.prefix !== undefined && checkout.prefix !== undefined;
  const here = (files: string[]) => new Set(files.map((file) => pathHere(stamp, checkout, file)));
  const [edited, untracked, executable] = [here(stamp.edited), here(stamp.untracked), here(stamp.executable)];
  const tested = byPathHere(stamp, checkout, stamp.tested);
  const unfiltered = byPathHere(stamp, checkout, stamp.unfiltered);
  const outputs = byPathHere(stamp, checkout, stamp.outputs);
  const everyOutput = all.map((each) => byPathHere(each, checkout, each.outputs));
  const isAsIn = (file: string) => (hashes: ReadonlyMap<string, string>) => {
    const hash = hashes.get(file);
    return hash !== undefined && checkout.hasHash(file, hash);
  };

  const hasChanged = (file: string): boolean => {
    if (!bothHaveGit && file.startsWith('../')) return false;
    if (edited.has(file)) return true;
    const now = checkout.files.get(file);
    const wasTracked = tested.has(file) && !untracked.has(file);
    if ([tested, unfiltered, outputs].some(isAsIn(file)))
      return bothHaveGit && wasTracked && now?.isExecutable === !executable.has(file);

    const isThere = checkout.hashOf(file) !== undefined;
    if (!isThere && everyOutput.some((made) => made.has(file)) && !now?.staged) return false;
    if (wasTracked) return true;
    // Code that the run found may have been tested wherever it lies, as in a package that is not yet added.
    if (tested.has(file)) return Boolean(now?.staged) || inputs.isAmongCode(file) || (isThere && inputs.isCode(file));
    // A walk without git skips hidden folders.
    if (!isThere || (stamp.prefix === undefined && /(^|\/)\./.test(file))) return false;
    return Boolean(now?.staged) || (inputs.isAmongCode(file) && !everyOutput.some(isAsIn(file)));
  };
  const files = new Set([...tested.keys(), ...checkout.files.keys()]);
  return [...files].filter((file) => hasChanged(file) && inputs.includes(file));
}

/** The files that tests may depend on and that differ from `HEAD`, and whether git tracks each. */
export async function uncommittedInputs(directory: string, { config, revision, run, registry }: Analysis) {
  const checkout = await Checkout.open(directory, revision);
  const reports = run.reports.map(({ file }) => file);
  const inputs = new TestInputs(checkout, config, reports, registry);
  const edited = [...checkout.files.keys()].filter((file) => checkout.isEdited(file));
  return [...new Set([...edited, ...(await checkout.stagedChanges())])]
    .filter((file) => inputs.includesNew(file))
    .map((file) => ({ file, isTracked: checkout.files.get(file)?.isTracked !== false }));
}
