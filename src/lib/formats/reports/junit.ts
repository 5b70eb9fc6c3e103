import type { ReportOptions, ReportParser } from '../../core/format.ts';
import type { HiddenFailures, Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import { MOCHA_ROOT } from '../../core/model/report.ts';
import {
  addLabel,
  EXPECTED_FAILURE,
  FAILED,
  failureOf,
  gather,
  isTestFileName,
  looksLikeSourceFile,
  noteCommit,
  noteTime,
  secondsIn,
  withText,
} from './details.ts';
import { noteStacks, type TeardownScope, teardownScopeIn } from './traces.ts';
import { type Attributes, xmlParser } from './xml.ts';

interface Suite {
  names: string[];
  file?: string;
  origins: Map<string, Origin>;
  /** The suites directly inside it. */
  inner: Suite[];
  hasCases?: true;
  isBroken?: true;
  /** The classes and modules in which a fixture that pytest shares among tests failed to tear down. */
  brokenScopes?: Set<string>;
  /** The failed teardowns whose traceback shows no scope. */
  teardowns: Teardown[];
}

interface Teardown {
  found: ReportCase;
  line: number;
  /** The class or module of the case that came after it. */
  next?: string;
}

/** Any other word, such as `untested` or `blocked`, is not a pass. */
const PASSED = /^(|run|pass(ed)?|ok|success(ful)?|succeeded|completed?|flaky|\d+)$/i;
const CTEST_STATUS = /^(run|fail|notrun|disabled)$/;
/** jest-junit and mocha-junit-reporter write UTC with no zone. */
const UTC_WRITER = /^(jest tests|Mocha Tests)$/;
/** JUnit 4 writes a class that failed as a whole with this as both its class and its name. */
const CLASS_NAME = /^([\w$]+\.)*[A-Z][\w$]*$/;

/** Results come from the cases. The totals in headers are often too low, and serve only to find hidden failures. */
export function junitParser(content: ReportContent, options: ReportOptions): ReportParser {
  const top: Suite = { names: [], origins: new Map(), inner: [], teardowns: [] };
  const totals = new JunitTotals(content.cases.hidden);
  const suites: Suite[] = [];
  let current: ReportCase | undefined;
  let isTodo = false;
  /** The failures written inside the current case, with those of its retries. */
  let attempts = 0;
  let texts: string[] = [];
  let isGathering = false;
  let isInFailure = false;
  /** The `<error>` that is open, if it is that of a teardown in pytest. */
  let teardown: { line: number; scope?: TeardownScope } | undefined;
  let property: string | undefined;
  let zone = '';

  function openCase({ name = '', classname = '', time, status = '', result = '', ...rest }: Attributes): ReportCase {
    const suite = suites.at(-1) ?? top;
    // Of the runners that repeat a case's name as its class, only CTest gives it a status.
    const isCommand = name !== '' && classname === name && CTEST_STATUS.test(status);
    const origin = isCommand ? commandsOf(suite) : originOf(suite, classname, name, fileOf(name, rest));
    const ran = PASSED.test(status) && PASSED.test(result) ? 'passed' : 'skipped';
    const outcome = FAILED.test(status) || FAILED.test(result) ? 'failed' : ran;
    isTodo = false;
    attempts = 0;
    texts = [];
    return { origin, name: name.trim(), outcome, seconds: secondsIn(time) };
  }

  function openInCase(found: ReportCase, element: string, { name = '', value, type, message }: Attributes): void {
    if (/^(failure|error|(rerun|flaky)(Failure|Error))$/.test(element)) attempts++;
    if (/^(failure|error|rerun(Failure|Error))$/.test(element)) {
      found.outcome = 'failed';
      found.failure ??= failureOf(/error/i.test(element) ? 'error' : 'failure', type, message);
      if (options.failureText) texts.push(message ?? '');
    } else if (element === 'skipped') {
      if (found.outcome === 'passed') found.outcome = 'skipped';
      isTodo ||= type === 'todo';
      if (EXPECTED_FAILURE.test(type ?? '')) found.failedAsExpected = true;
    } else if (element === 'flakyFailure' || element === 'flakyError') found.flaky = true;
    else if (element === 'property') {
      // Playwright records `test.fail()` as a property.
      if (name === 'fail') found.failedAsExpected = true;
      if (value === undefined) property = name;
      else addLabel(found, name, value, options);
    }
    isInFailure = element === 'failure' || element === 'error';
    isGathering = options.failureText && /^(failure|error|system-(out|err))$/.test(element);
    if (isGathering) texts.push('');
  }

  function closeCase(found: ReportCase): void {
    // node:test runs a todo, and writes its failure too.
    if (isTodo && attempts > 0) found.failedAsExpected = true;
    if (isTodo) Object.assign(found, { outcome: 'skipped', failure: undefined });
    if (found.outcome === 'failed') found.failure = withText(found.failure ?? { kind: 'failure' }, texts, options);
    totals.addCase(found.outcome === 'failed', attempts);
    content.cases.push(found);
    current = undefined;
  }

  return xmlParser({
    open(element, attributes, line) {
      if (current) {
        openInCase(current, element, attributes);
        if (element === 'error' && attributes.message?.startsWith('failed on teardown')) teardown = { line };
      } else if (element === 'testcase') {
        for (const suite of suites) suite.hasCases = true;
        current = openCase(attributes);
        const last = suites.at(-1)?.teardowns.at(-1);
        if (last) last.next ??= current.origin.classname;
      } else if (element === 'property') {
        noteCommit(content, attributes.name ?? '', attributes.value);
        totals.addProperty(attributes.name);
      } else if (element === 'error' || element === 'failure') {
        (suites.at(-1) ?? top).isBroken = true;
        const found = openCase({});
        openInCase(found, element, attributes);
        closeCase(found);
      } else if (element === 'testsuite' || element === 'testsuites') {
        if (element === 'testsuites' && UTC_WRITER.test(attributes.name ?? '')) zone = 'Z';
        noteTime(content, attributes.timestamp?.replace(/(?<=T[\d:.]+)$/, zone));
        totals.open(attributes, line);
        if (element === 'testsuites') return;
        const { name = '', file = attributes.filepath } = attributes;
        // Cypress names the file only on an empty first suite.
        if (name === MOCHA_ROOT) top.file = file;
        const outer = suites.at(-1) ?? top;
        const named = file ?? (looksLikeSourceFile(name) ? name : outer.file);
        const suite: Suite = {
          names: [...outer.names, name],
          file: named,
          origins: new Map(),
          inner: [],
          teardowns: [],
        };
        if (outer !== top) outer.inner.push(suite);
        suites.push(suite);
      }
    },
    text(text) {
      if (teardown) teardown.scope ??= teardownScopeIn(text);
      else if (current && isInFailure) noteStacks(current, text);
      if (current && property !== undefined) addLabel(current, property, text, options);
      else if (current && isGathering) texts.push(gather(texts.pop() ?? '', text));
    },
    comment: (text, line) => totals.addComment(text, line),
    close(element) {
      property = undefined;
      isGathering = false;
      isInFailure = false;
      if (current && teardown) noteTeardown(suites.at(-1) ?? top, current, teardown.scope, teardown.line);
      teardown = undefined;
      if (element === 'testsuite') {
        const suite = suites.pop();
        if (suite?.hasCases) markBroken(suite);
        for (const each of suite ? sharedTeardowns(suite) : []) content.cases.hidden.push(each);
        totals.close(() => (suite?.hasCases ? originsIn(suite) : undefined));
      } else if (element === 'testsuites') totals.close(() => undefined);
      else if (element === 'testcase' && current) closeCase(current);
    },
  });
}

/** pytest charges a shared fixture's teardown to the last test that ran. */
function noteTeardown(suite: Suite, found: ReportCase, scope: TeardownScope | undefined, line: number): void {
  const { classname } = found.origin;
  if (!scope) suite.teardowns.push({ found, line });
  else if (scope === 'package' || scope === 'session') suite.isBroken = true;
  else if (scope !== 'function') {
    suite.brokenScopes ??= new Set();
    suite.brokenScopes.add(scope === 'class' ? classname : withoutClasses(classname));
  }
}

/**
 * The cases that could share each teardown of unknown scope. pytest tears a fixture down when the next test is outside
 * its scope, so that is at most the outermost package, module or class that the next case is not in.
 */
function* sharedTeardowns(suite: Suite): Generator<HiddenFailures> {
  const seen = new Set<string>();
  for (const { found, line, next } of suite.teardowns) {
    const [own, following] = [found.origin.classname.split('.'), next?.split('.')];
    const depth = following ? own.findIndex((name, index) => name !== following[index]) + 1 : 0;
    const scope = [...own.slice(0, depth), ''].join('.');
    if ((following && depth === 0) || seen.has(scope)) continue;
    seen.add(scope);
    const origins = originsIn(suite).filter(({ classname }) => `${classname}.`.startsWith(scope));
    yield { teardownOf: found.name, count: 1, line, origins };
  }
}

function withoutClasses(classname: string): string {
  return classname.replace(/\.[A-Z]\w*(?=(\.[A-Z]\w*)*$)/g, '');
}

function markBroken(suite: Suite): void {
  const { isBroken, brokenScopes } = suite;
  if (!isBroken && !brokenScopes) return;
  for (const origin of originsIn(suite)) {
    const scopes = [origin.classname, withoutClasses(origin.classname)];
    if (isBroken || scopes.some((scope) => brokenScopes?.has(scope))) origin.isSuiteBroken = true;
  }
}

function originsIn({ origins, inner }: Suite): Origin[] {
  return [...origins.values(), ...inner.flatMap(originsIn)];
}

function fileOf(name: string, { file, filepath, failure }: Attributes): string | undefined {
  // Mocha writes this for a hook outside any suite.
  if (file === 'undefined') return undefined;
  // Node 20 names no files, but a test file that fails as a whole is a case that bears its path.
  const isNodeFile = failure !== undefined && isTestFileName(name);
  return file ?? filepath ?? (isNodeFile ? name : undefined);
}

function commandsOf(suite: Suite): Origin {
  const origin = suite.origins.get('') ?? { suites: suite.names, classname: '', isCommand: true };
  suite.origins.set('', origin);
  return origin;
}

function originOf(suite: Suite, written: string, name: string, file: string | undefined): Origin {
  // jest-junit repeats the name as the class, and names each file's suite after whichever `describe` comes first.
  const repeatsName =
    written.trim() === name.trim() && name.trim() !== '' && !looksLikeSourceFile(name) && !CLASS_NAME.test(name);
  const isOneFile = repeatsName && suite.names.at(-1) !== MOCHA_ROOT;
  const classname = repeatsName ? '' : written.trim();
  const key = `${classname}\0${file}\0${isOneFile}`;
  const known = suite.origins.get(key);
  if (known) return known;
  const named = file ?? (looksLikeSourceFile(classname) ? classname : suite.file);
  const origin = { suites: suite.names, classname, file: named, isOneFile };
  suite.origins.set(key, origin);
  return origin;
}

/** An open `<testsuite>` or `<testsuites>`. */
interface Header {
  failures: number;
  errors: number;
  line: number;
  /** What `shown` and `failedCases` were when it opened. */
  shownBefore: number;
  failedBefore: number;
}

/** Web Test Runner, which puts its launcher in each suite's name, counts a failure as an error too. */
const COUNTS_TWICE = /_(puppeteer|playwright|webdriver|selenium)_/;

/** Finds the failures that a JUnit report's headers, or the comments that end one from `node:test`, count but do not show. */
class JunitTotals {
  private readonly hidden: HiddenFailures[];
  private readonly headers: Header[] = [];
  /** The most failures that a header could be counting: some count each assertion or attempt, and Node a failed todo. */
  private shown = 0;
  private failedCases = 0;
  private failedSuites = 0;
  private nodeFailures = 0;
  private isGo = false;

  constructor(hidden: HiddenFailures[]) {
    this.hidden = hidden;
  }

  open({ name = '', failures, errors }: Attributes, line: number): void {
    this.headers.push({
      failures: countOf(failures),
      errors: COUNTS_TWICE.test(name) ? 0 : countOf(errors),
      line,
      shownBefore: this.shown,
      failedBefore: this.failedCases,
    });
  }

  addCase(isFailed: boolean, failureElements: number): void {
    if (isFailed) this.failedCases++;
    this.shown += Math.max(failureElements, Number(isFailed));
  }

  addProperty(name: string | undefined): void {
    this.isGo ||= name === 'go.version';
  }

  /** Node writes a test that has subtests as a suite, and counts it as failed when one of them fails. */
  addComment(text: string, line: number): void {
    const [, label, written] = /^ (fail|cancelled) (\d+) $/.exec(text) ?? [];
    if (label === 'fail') this.nodeFailures = countOf(written);
    if (label !== 'cancelled') return;
    const count = this.nodeFailures + countOf(written) - this.failedCases - this.failedSuites;
    if (count > 0) this.hidden.push({ count, line: line - 1 });
  }

  /** `origins` gives the cases inside the element, or nothing to stand for the whole report. */
  close(origins: () => Origin[] | undefined): void {
    const { failures, errors, line, shownBefore, failedBefore } = this.headers.pop() as Header;
    if (this.failedCases > failedBefore) this.failedSuites++;
    // At the root, gotestsum counts as errors the lines of standard error, such as a linker's warnings.
    const counted = failures + (this.isGo && this.headers.length === 0 ? 0 : errors);
    const count = counted - (this.shown - shownBefore);
    if (count <= 0) return;
    this.hidden.push({ count, line, origins: origins() });
    // The headers around this one count the same failures.
    this.shown += count;
  }
}

function countOf(written = ''): number {
  return Math.max(0, Number.parseInt(written, 10) || 0);
}
