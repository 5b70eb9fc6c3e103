import type { Measurement } from './measurement.ts';
import type { ResultTotals } from './summary.ts';
import type { Citation, Failure, TestResult } from './test.ts';

/** The suite in which mocha-junit-reporter puts the outermost tests and hooks of every file. */
export const MOCHA_ROOT = 'Root Suite';

/** Where a report says that cases come from. The cases of one class, in one suite and project, share one object. */
export interface Origin {
  /** The suite itself failed, outside any of its cases. */
  isSuiteBroken?: true;
  /** The suites around the cases, outermost first. */
  suites: string[];
  classname: string;
  /** The source file, as the report writes it. */
  file?: string;
  /** The cases come from one file, though the report does not say which. */
  isOneFile?: boolean;
  /** Each case is a command that ran the tests of its name, as in CTest. */
  isCommand?: true;
  /** The format marks retries, so a name that comes again is never one. */
  marksRetries?: true;
  /** The runner charges a failed `afterAll` to the test that ran last, as Playwright does. */
  chargesHooksToTests?: true;
  /** The file in the repository that `file` or `classname` names. */
  located?: string;
}

/** `file` is only the last part of the path. */
export interface StackFrame {
  file: string;
  line: number;
}

export interface ReportCase {
  origin: Origin;
  name: string;
  outcome: TestResult['outcome'];
  seconds?: number;
  flaky?: boolean;
  /** The case failed as expected, which the report shows as a pass or a skip. */
  failedAsExpected?: boolean;
  failure?: Failure;
  /** The JavaScript stack trace of each of its errors. */
  stacks?: StackFrame[][];
  /** Its tags, and the properties that carry IDs. */
  labels?: Omit<Citation, 'line'>[];
}

/** Milliseconds since 1970. A time with no zone is known only to within a day. */
export interface TimeSpan {
  earliest: number;
  latest: number;
}

/** Failures that a report's totals count and that none of its cases shows, or that may not be their case's own. */
export interface HiddenFailures {
  /** The case that a failed teardown is charged to, though others may share the fixture. */
  teardownOf?: string;
  count: number;
  line: number;
  /** The cases that those totals cover. Absent when that is the whole report. */
  origins?: Origin[];
}

/** What one file holds: cases or lines, depending on its format. */
export interface ReportContent {
  /** The name of its format. Absent when that is not one that is read. */
  format?: string;
  cases: CaseList;
  lines: FileLines[];
  /** Present where it tells tests apart: coverage by test, or planted faults. */
  measurement?: Measurement;
  /** A merged report may record several. */
  commits: Set<string>;
  /** The last time that the report records. */
  recorded?: TimeSpan;
  /** What is wrong with it, as words that follow its name. */
  error?: { fault: string; line: number };
}

export interface TestReport {
  file: string;
  cases: CaseList;
  /** The code has changed since its run, so none of its cases is current. */
  isStale: boolean;
  /** Its stamp says that the runner exited with an error. */
  hasRunFailed?: boolean;
}

export function countOutcomes(cases: Iterable<Pick<ReportCase, 'outcome'>>): ResultTotals {
  const totals = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome } of cases) totals[outcome]++;
  return totals;
}

export function addTotals(all: readonly ResultTotals[]): ResultTotals {
  const sum = (outcome: keyof ResultTotals) => all.reduce((total, totals) => total + totals[outcome], 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

type Details = Omit<ReportCase, 'origin' | 'name' | 'seconds'>;

const BLOCK_SIZE = 128;

/** The cases of a block, by column. Their names are one string. */
interface Block {
  origins: Origin[];
  details: Details[];
  seconds: Float64Array;
  names: string;
  nameEnds: Uint32Array;
}

/**
 * A report's cases, packed. A 50 MB report can hold half a million, which as objects would take ten times its size,
 * so each is made when it is asked for.
 */
export class CaseList implements Iterable<ReportCase> {
  length = 0;
  readonly origins = new Set<Origin>();
  readonly hidden: HiddenFailures[] = [];
  private readonly blocks: Block[] = [];
  private open: ReportCase[] = [];

  push(found: ReportCase): void {
    this.length++;
    this.origins.add(found.origin);
    if (this.open.push(found) < BLOCK_SIZE) return;
    this.blocks.push(pack(this.open));
    this.open = [];
  }

  at(index: number): ReportCase {
    const [block, place] = [this.blocks[Math.floor(index / BLOCK_SIZE)], index % BLOCK_SIZE];
    if (!block) return this.open[place] as ReportCase;
    const { outcome, flaky, failedAsExpected, failure, stacks, labels } = block.details[place] as Details;
    const name = block.names.slice(block.nameEnds[place - 1] ?? 0, block.nameEnds[place]);
    const seconds = Number.isNaN(block.seconds[place]) ? undefined : block.seconds[place];
    const origin = block.origins[place] as Origin;
    return { origin, name, outcome, seconds, flaky, failedAsExpected, failure, stacks, labels };
  }

  *[Symbol.iterator](): Iterator<ReportCase> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** The cases at these indexes. Unlike a generator, it can be read again. */
  pick(indexes: readonly number[]): Iterable<ReportCase> {
    const list = this;
    return {
      *[Symbol.iterator]() {
        for (const index of indexes) yield list.at(index);
      },
    };
  }

  filter(keeps: (found: ReportCase) => boolean): CaseList {
    const kept = new CaseList();
    for (const each of this.hidden) kept.hidden.push(each);
    for (const found of this) if (keeps(found)) kept.push(found);
    return kept;
  }
}

function pack(cases: ReportCase[]): Block {
  const shared = new Map<string, Details>();
  const details = cases.map(({ outcome, flaky, failedAsExpected, failure, stacks, labels }) => {
    const isPlain = !flaky && !failedAsExpected && !failure && !labels;
    const key = isPlain ? outcome : JSON.stringify({ outcome, flaky, failedAsExpected, failure, stacks, labels });
    // Parsing the key copies its text, where a slice would keep a whole piece of the report alive.
    if (!shared.has(key)) shared.set(key, isPlain ? { outcome } : JSON.parse(key));
    return shared.get(key) as Details;
  });
  let end = 0;
  const nameEnds = Uint32Array.from(cases, ({ name }) => {
    end += name.length;
    return end;
  });
  return {
    origins: cases.map(({ origin }) => origin),
    details,
    seconds: Float64Array.from(cases, ({ seconds }) => seconds ?? Number.NaN),
    names: cases.map(({ name }) => name).join(''),
    nameEnds,
  };
}

/** What one report says of one source file. */
export interface FileLines {
  /** The paths that the report may mean, likeliest first. */
  paths: string[];
  hit: number[];
  missed: number[];
}
