import { posix } from 'node:path';
import type { Problem } from '../../../core/model/diagnostic.ts';
import {
  MOCHA_ROOT,
  type Origin,
  type ReportCase,
  type StackFrame,
  type TestReport,
} from '../../../core/model/report.ts';
import type { Test } from '../../../core/model/test.ts';
import { groupBy } from '../../../core/util/collections.ts';
import type { Match, Matcher } from './match.ts';

/** What runners call the failure of a class or package as a whole. Some give it no name. */
const SCOPE_FAILURE =
  /^(|TestMain|initializationError|classMethod|executionError|(set_?up|tear_?down)(_?(before|after))?_?(class|module)|\[(Before|After)Suite\].*)$/i;
/** What Mocha, Vitest, pytest, Gradle and GoogleTest call a crash of the run, as `class: name`. */
const RUN_FAILURE =
  /(^|: )(vitest )?(uncaught|unhandled) (error|exception|rejection)s?( outside test suite)?(:|$)|^pytest: internal$|^Gradle Test (Executor|Run)|^NonTestSuiteFailure: $/i;

const HINT = "See in the runner's log what failed: often a hook, a test with subtests, or the runner itself.";

/** Finds the tests concerned by each failure of one report that is no test's own. */
export class FailureScopes {
  private readonly report: TestReport;
  private readonly matcher: Matcher;
  /** The tests that each origin's cases went to. */
  private readonly byOrigin = new Map<Origin, Set<Test>>();
  /** The rows and shared tests that ran as part of a test in source. */
  private readonly generated = new Map<Test, Set<Test>>();
  /** The tests made for cases that match nothing in source. */
  private readonly unplaced = new Map<Origin, Set<Test>>();
  private readonly hooks: ReportCase[] = [];
  private readonly crashes: ReportCase[] = [];
  /** Other failed cases that match nothing in source and cite nothing. */
  private readonly strays: ReportCase[] = [];
  /** Errors that a test is charged with, and that were thrown outside its lines. */
  private readonly foreign: { test: Test; origin: Origin; stack: StackFrame[] }[] = [];

  constructor(report: TestReport, matcher: Matcher) {
    this.report = report;
    this.matcher = matcher;
  }

  /** `made` is the test that was made for the case, if it needed one. */
  add(found: ReportCase, { tests, detached, inside }: Match, made: Test | undefined): void {
    const { origin, name } = found;
    const others = made ? [...detached, made] : detached;
    addAll(this.byOrigin, origin, tests);
    addAll(this.byOrigin, origin, others);
    for (const test of tests) addAll(this.generated, test, others);
    const [test] = tests;
    if (test && tests.length === 1 && !test.generates && found.outcome === 'failed') {
      for (const stack of found.stacks ?? [])
        if (!passesThrough(stack, test)) this.foreign.push({ test, origin, stack });
    }
    if (tests.length + inside.length > 0) return;
    addAll(this.unplaced, origin, others);
    if (found.outcome !== 'failed' || detached.length > 0) return;
    if (RUN_FAILURE.test(`${origin.classname || origin.suites.at(-1) || ''}: ${name}`)) this.crashes.push(found);
    else if (SCOPE_FAILURE.test(name) || this.matcher.isHook(name) || name === origin.classname) this.hooks.push(found);
    else if (!made?.citations.length) this.strays.push(found);
  }

  withGenerated(tests: Test[]): Test[] {
    return tests.flatMap((test) => [test, ...(this.generated.get(test) ?? [])]);
  }

  /** The source does not tell whether these are inside a hook's suite, so they are taken to be. */
  unplacedBeside({ origin }: ReportCase): Iterable<Test> {
    return this.unplaced.get(origin) ?? [];
  }

  /** Hooks whose scope only the report shows: the cases of their class or file, or else of their suite. */
  *failedHooks(): Generator<{ tests: Test[]; cause: ReportCase }> {
    const origins = [...this.byOrigin.keys()];
    for (const origin of origins) {
      if (origin.isSuiteBroken) yield { tests: this.testsOf([origin]), cause: { origin, name: '', outcome: 'failed' } };
    }
    if (this.hooks.length === 0) return;
    const bySuite = groupBy(origins, suiteOf);
    for (const [scope, [cause]] of groupBy(this.hooks, ({ origin }) =>
      this.namesScope(origin) ? origin : suiteOf(origin),
    )) {
      if (!cause || cause.origin.isSuiteBroken) continue;
      const isRoot = scope === '' || scope === MOCHA_ROOT;
      yield { tests: this.testsOf(typeof scope !== 'string' ? [scope] : isRoot ? origins : bySuite.get(scope)), cause };
    }
  }

  /**
   * Failures that cannot be laid on any test, each with the tests that it could concern: absent if that is all of them.
   * `failed` holds the tests that this report has failed.
   */
  *unexplained(failed: ReadonlySet<Test>): Generator<{ tests?: Test[]; problem: Problem }> {
    const { hidden } = this.report.cases;
    const everywhere = hidden.filter(({ origins }) => !origins);
    const count = everywhere.reduce((sum, each) => sum + each.count, 0);
    const merged = everywhere.slice(0, 1).map((first) => ({ ...first, count }));
    for (const { count, line, origins, teardownOf } of [...merged, ...hidden.filter(({ origins }) => origins)]) {
      const tests = this.testsOf(origins ?? [...this.byOrigin.keys()]);
      const counted = `counts ${count === 1 ? 'a failure' : `${count} failures`} that no case shows`;
      if (teardownOf) {
        const fault = `charges ${teardownOf} with the failed teardown of a fixture that may be shared`;
        const problem = this.problem(fault, 'that could share it', line);
        if (tests.some((test) => !failed.has(test))) yield { tests, problem };
      } else if (this.byOrigin.size === 0) yield { problem: this.problem(counted, 'of any report', line) };
      else yield { tests, problem: this.problem(counted, origins ? 'of that suite' : 'of this report', line) };
    }
    for (const [origin, errors] of groupBy(this.foreign, ({ origin }) => origin)) {
      // Elsewhere a trace that leads into another test is that test's assertion, made after it had ended.
      const mayOwn = (other: Test) =>
        origin.chargesHooksToTests || errors.some(({ stack }) => passesThrough(stack, other));
      const tests = this.testsOf([origin]).filter((other) => !failed.has(other) && mayOwn(other));
      if (tests.length === 0) continue;
      const fault = `charges "${errors[0]?.test.path.at(-1)}" with an error that was thrown outside that test`;
      const scope = origin.chargesHooksToTests ? 'of its file' : 'that the trace leads into';
      yield { tests, problem: this.problem(fault, scope) };
    }
    if (this.crashes.length > 0) {
      const problem = this.problem('records an error outside any test', 'of this report');
      yield { tests: this.testsOf([...this.byOrigin.keys()]), problem };
    }
    for (const strays of groupBy(this.strays, ({ origin }) => origin).values()) {
      const tests = this.matcher.testsAround(strays);
      if (!tests[0]) continue;
      const problem = this.problem(
        `has a failed case in ${tests[0].file} that matches no test there`,
        'of that class or file',
      );
      yield { tests: this.withGenerated(tests), problem };
    }
  }

  /** mocha-junit-reporter writes the hook's own title as its class. */
  private namesScope({ classname, file, isOneFile }: Origin): boolean {
    return Boolean(classname || file || isOneFile) && !this.matcher.isHook(classname);
  }

  private testsOf(origins: Origin[] = []): Test[] {
    return origins.flatMap((origin) => [...(this.byOrigin.get(origin) ?? [])]);
  }

  private problem(fault: string, scope: string, line = 1): Problem {
    const { file } = this.report;
    const message = `${file} ${fault}, so no test ${scope} is verified.`;
    return { rule: 'failure-unexplained', subject: file, message, hint: HINT, file, line };
  }
}

function passesThrough(stack: StackFrame[], { file, line, endLine }: Test): boolean {
  return stack.some((frame) => frame.line >= line && frame.line <= endLine && frame.file === posix.basename(file));
}

function suiteOf({ suites }: Origin): string {
  return suites.join('\0');
}

function addAll<Key>(sets: Map<Key, Set<Test>>, key: Key, tests: Test[]): void {
  for (const test of tests) sets.set(key, (sets.get(key) ?? new Set<Test>()).add(test));
}
