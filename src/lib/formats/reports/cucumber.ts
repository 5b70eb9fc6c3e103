import * as z from 'zod';
import { ReportError, type ReportOptions, type ReportParser } from '../../core/format.ts';
import type { Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import type { Failure } from '../../core/model/test.ts';
import { reportedName, scenariosOf } from '../../core/read/gherkin.ts';
import { addLabel, failureOf, lineParser, noteCommit, noteTime, parseJsonLine, withText } from './details.ts';

const id = z.string();
const name = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const list = <Schema extends z.ZodType>(schema: Schema) => z.array(schema).default([]);
const time = z.object({ seconds: z.coerce.number().default(0), nanos: z.number().default(0) }).optional();
const row = z.object({ id, cells: list(z.object({ value: name })) });
const examples = z.object({ name, tableHeader: row.optional(), tableBody: list(row) });
const scenario = z.object({ id, name, examples: list(examples) }).optional();
const rule = z.object({ name, children: list(z.object({ scenario })) }).optional();
const feature = z.object({ name, children: list(z.object({ scenario, rule })) }).optional();
const exception = z.object({ type: name, message: name }).optional();
const result = z.object({ status: z.string(), duration: time, message: name, exception });

/** What is read of each line. The lines that hold anything else, such as an attachment, parse as empty. */
const envelopeSchema = z
  .object({
    meta: z.object({ ci: z.object({ git: z.object({ revision: name }).optional() }).optional() }),
    gherkinDocument: z.object({ uri: name, feature }),
    pickle: z.object({ id, astNodeIds: list(id), tags: list(z.object({ name })), steps: list(z.unknown()) }),
    parseError: z.object({}),
    testRunStarted: z.object({}),
    testCase: z.object({ id, pickleId: id }),
    testCaseStarted: z.object({ id, testCaseId: id, attempt: z.number().default(0) }),
    testStepFinished: z.object({ testCaseStartedId: id, testStepResult: result }),
    testCaseFinished: z.object({ testCaseStartedId: id, willBeRetried: z.boolean().optional() }),
    testRunHookFinished: z.object({ result }),
    testRunFinished: z.object({ success: z.boolean().optional(), exception, timestamp: time }),
  })
  .partial();

type Envelope = z.infer<typeof envelopeSchema>;
type StepResult = z.infer<typeof result>;
/** Cucumber's word for a scenario, or one row of an outline, that is ready to run. */
type Pickle = Pick<ReportCase, 'origin' | 'name' | 'labels'> & { hasSteps?: boolean };

/** The newline-delimited JSON that Cucumber's `message` formatter writes. */
export function cucumberParser(content: ReportContent, options: ReportOptions): ReportParser {
  /** By the ID of a scenario or row, of its pickle, and of its test case. */
  const [scenarios, pickles, testCases] = [
    new Map<string, Pickle>(),
    new Map<string, Pickle>(),
    new Map<string, Pickle>(),
  ];
  const attempts = new Map<string, { pickle: Pickle; isRetry: boolean; steps: StepResult[] }>();
  let openRuns = 0;
  let hasFinished = false;
  /** Something that the report shows accounts for a run that did not succeed. */
  let isFailureExplained = false;

  function readDefinitions({ gherkinDocument, pickle, testCase }: Envelope, line: number): void {
    if (gherkinDocument?.feature) {
      const file = gherkinDocument.uri.replace(/^(classpath:\/?|file:(\/\/)?)/, '');
      const origin: Origin = { suites: [], classname: gherkinDocument.feature.name, file, marksRetries: true };
      for (const each of scenariosOf(gherkinDocument.feature))
        scenarios.set((each.example?.row ?? each.scenario).id, { origin, name: reportedName(each) });
    }
    if (pickle) {
      const found = { ...known(scenarios, pickle.astNodeIds.at(-1), line), hasSteps: pickle.steps.length > 0 };
      for (const tag of pickle.tags) addLabel(found, 'tag', tag.name, options);
      pickles.set(pickle.id, found);
    }
    if (testCase) testCases.set(testCase.id, known(pickles, testCase.pickleId, line));
  }

  function readAttempts({ testCaseStarted, testStepFinished, testCaseFinished }: Envelope, line: number): void {
    if (testCaseStarted) {
      const pickle = known(testCases, testCaseStarted.testCaseId, line);
      attempts.set(testCaseStarted.id, { pickle, isRetry: testCaseStarted.attempt > 0, steps: [] });
    }
    if (testStepFinished)
      known(attempts, testStepFinished.testCaseStartedId, line).steps.push(testStepFinished.testStepResult);
    if (!testCaseFinished) return;
    const { pickle, isRetry, steps } = known(attempts, testCaseFinished.testCaseStartedId, line);
    attempts.delete(testCaseFinished.testCaseStartedId);
    if (testCaseFinished.willBeRetried) return;
    isFailureExplained ||= steps.some(({ status }) => status !== 'PASSED' && status !== 'SKIPPED');
    const failed = steps.find(isFailed);
    // An undefined, pending or skipped step leaves the scenario unproven.
    const isPassed = pickle.hasSteps && steps.length > 0 && steps.every(({ status }) => status === 'PASSED');
    content.cases.push({
      origin: pickle.origin,
      name: pickle.name,
      labels: pickle.labels,
      outcome: failed ? 'failed' : isPassed ? 'passed' : 'skipped',
      flaky: isPassed && isRetry,
      seconds: steps.reduce((sum, { duration }) => sum + secondsOf(duration), 0),
      failure: failed && failureIn(failed, options),
    });
  }

  function readRun(envelope: Envelope, line: number): void {
    const { meta, parseError, testRunStarted, testRunHookFinished: hook, testRunFinished: end } = envelope;
    noteCommit(content, 'commit', meta?.ci?.git?.revision);
    if (parseError) throw new ReportError('says that a feature file does not parse', line);
    if (testRunStarted) openRuns++;
    if (hook && isFailed(hook.result)) {
      const failure = failureIn(hook.result, options);
      content.cases.push({ origin: { suites: [], classname: '' }, name: '', outcome: 'failed', failure });
      isFailureExplained = true;
    }
    if (!end) return;
    noteTime(content, secondsOf(end.timestamp) * 1000);
    if (end.exception || (end.success === false && !isFailureExplained)) content.cases.hidden.push({ count: 1, line });
    openRuns--;
    hasFinished = true;
    isFailureExplained = false;
  }

  return lineParser(
    (text, line) => {
      // On standard output, the messages are mixed with what the steps print.
      if (!text.startsWith('{')) return;
      const envelope = envelopeSchema.safeParse(parseJsonLine(text, line)).data;
      if (!envelope) throw new ReportError("holds a line that is not one of Cucumber's messages", line);
      readDefinitions(envelope, line);
      readAttempts(envelope, line);
      readRun(envelope, line);
    },
    (lastLine) => {
      if (!hasFinished || openRuns > 0 || attempts.size > 0) throw new ReportError('is cut short', lastLine);
    },
  );
}

function known<Item>(items: Map<string, Item>, key: string | undefined, line: number): Item {
  const item = items.get(key ?? '');
  if (!item) throw new ReportError('refers to a scenario that no earlier message defines', line);
  return item;
}

function isFailed({ status }: StepResult): boolean {
  return status === 'FAILED' || status === 'AMBIGUOUS';
}

function failureIn({ status, exception, message }: StepResult, options: ReportOptions): Failure {
  const failure = failureOf(status === 'FAILED' ? 'failure' : 'error', exception?.type, exception?.message);
  return withText(failure, [exception?.message, message], options);
}

function secondsOf(written: z.infer<typeof time>): number {
  return written ? written.seconds + written.nanos / 1e9 : 0;
}
