import { ReportError, type ReportOptions, type ReportParser } from '../../core/format.ts';
import type { Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import { addLabel, gather, lineParser, noteTime, parseJsonLine, withText } from './details.ts';

/** One run of one package's test binary. */
interface PackageRun {
  running: Map<string, { found: ReportCase; output: string }>;
  finished: Set<string>;
  output: string;
  hasFailure: boolean;
  timedOut: boolean;
  /** All its tests have ended, so only `TestMain` is still running. */
  hasVerdict?: boolean;
  hasMainPanicked?: boolean;
}

const OUTCOMES = new Map<string, ReportCase['outcome']>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

export function goTestParser(content: ReportContent, options: ReportOptions): ReportParser {
  const origins = new Map<string, Origin>();
  const runs = new Map<string, PackageRun>();

  function read(line: string, number: number): void {
    // Before 1.24, Go writes a failed build as plain text.
    const unbuilt = /^FAIL\s+(\S+) \[(build|setup) failed\]$/.exec(line)?.[1];
    if (unbuilt) {
      const origin = { suites: [], classname: unbuilt };
      content.cases.push({ origin, name: '', outcome: 'failed', failure: { kind: 'error' } });
    }
    if (!line.startsWith('{')) return;
    const event = parseJsonLine(line, number);
    const text = (key: string) => (typeof event[key] === 'string' ? event[key] : '');
    const [action, classname, name] = [text('Action'), text('Package'), text('Test')];
    if (action.startsWith('build-')) return;
    const origin = origins.get(classname) ?? { suites: [], classname };
    origins.set(classname, origin);
    const run: PackageRun = runs.get(classname) ?? {
      running: new Map(),
      finished: new Set(),
      output: '',
      hasFailure: false,
      timedOut: false,
    };
    runs.set(classname, run);
    run.timedOut ||= text('Output').startsWith('panic: test timed out');
    const outcome = OUTCOMES.get(action);
    const output = options.failureText ? text('Output') : '';
    if (name === '') {
      run.output = gather(run.output, output);
      run.hasVerdict ||= /^(PASS|FAIL)\n$/.test(text('Output'));
      run.hasMainPanicked ||= run.hasVerdict && /^(panic|fatal error): /.test(text('Output'));
      if (!outcome) return;
      noteTime(content, text('Time'));
      if (outcome === 'failed') failPackage(run, origin);
      runs.delete(classname);
      return;
    }
    // `-count` repeats a test within one run of the binary. That is no retry, so it gets an origin of its own.
    const found: ReportCase = { origin: run.finished.has(name) ? { ...origin } : origin, name, outcome: 'failed' };
    const test = run.running.get(name) ?? { found, output: '' };
    if (action === 'run') run.running.set(name, test);
    test.output = gather(test.output, output);
    if (action === 'attr') addLabel(test.found, text('Key'), text('Value'), options);
    if (!outcome) return;
    Object.assign(test.found, { outcome, seconds: typeof event.Elapsed === 'number' ? event.Elapsed : undefined });
    if (outcome === 'failed') test.found.failure = withText({ kind: 'failure' }, [test.output], options);
    run.hasFailure ||= outcome === 'failed';
    run.running.delete(name);
    run.finished.add(name);
    content.cases.push(test.found);
  }

  /** Tests that never ended were killed. With no test to blame, the build or `TestMain` failed. */
  function failPackage(run: PackageRun, origin: Origin): void {
    const failure = (output: string) => withText({ kind: run.timedOut ? 'timeout' : 'error' }, [output], options);
    for (const { found, output } of run.running.values()) content.cases.push({ ...found, failure: failure(output) });
    if (!run.hasMainPanicked && (run.hasFailure || run.running.size > 0)) return;
    content.cases.push({ origin, name: '', outcome: 'failed', failure: failure(run.output) });
  }

  return lineParser(read, (lastLine) => {
    if (runs.size > 0) throw new ReportError('is cut short', lastLine);
  });
}
