import type { ReportOptions, ReportParser } from '../../core/format.ts';
import type { Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import { addLabel, failureOf, gather, noteTime, withMethod, withText } from './details.ts';
import { type Attributes, xmlParser } from './xml.ts';

interface Result {
  testId: string;
  name: string;
  /** As the report words it. */
  outcome: string;
  seconds?: number;
  /** It only sums up other results: the rows of a table, or the tests of an ordered list. */
  isSummary: boolean;
  hasFailedRow?: boolean;
  texts?: string[];
}

interface Definition extends Pick<ReportCase, 'labels'> {
  classname: string;
  method?: string;
}

/** A message that the run logged outside any test. */
interface RunInfo {
  isError: boolean;
  text: string;
  line: number;
}

const RESULT = /^(\w+TestResult|TestResultAggregation)$/;
/** Any other outcome but `Passed`, such as `Inconclusive` or `Pending`, proves nothing. */
const FAILED = /^(Failed|Error|Timeout|Aborted|NotRunnable)$/;
/** xUnit.net 3 writes a failed `Dispose` of a shared fixture as a result with no class. */
const CLEANUP_FAILURE = /^\[Test \w+ Cleanup Failure \((.*)\)\]/s;

/** xUnit.net logs each failed test again, and Microsoft.Testing.Platform logs its exit code for failed tests. */
const REPEATS_FAILURE = /\[FAIL\]$|'2'\W.{0,100}aka\.ms\/testingplatform\/exitcodes/;

/** Visual Studio's format. A result's class is in its definition, which usually comes later, so cases are made at the end. */
export function trxParser(content: ReportContent, options: ReportOptions): ReportParser {
  const results: Result[] = [];
  const open: Result[] = [];
  const definitions = new Map<string, Definition>();
  const infos: RunInfo[] = [];
  const summary = { isFailed: false, failures: 0, line: 1 };
  const origins = new Map<string, Origin>();
  const elements: string[] = [];
  let definition: Definition | undefined;
  let property = '';

  function originOf(classname: string): Origin {
    const origin = origins.get(classname) ?? { suites: [], classname };
    origins.set(classname, origin);
    return origin;
  }

  function openResult({ testId = '', testName = '', outcome = '', duration, resultType }: Attributes): void {
    const parent = open.at(-1);
    if (parent) Object.assign(parent, { isSummary: true, hasFailedRow: parent.hasFailedRow || FAILED.test(outcome) });
    const isSummary = resultType === 'DataDrivenTest';
    const result = { testId, name: testName.trim(), outcome, seconds: secondsOf(duration), isSummary };
    open.push(result);
    results.push(result);
  }

  function addCases(): void {
    const classOfTest = new Map(results.map(({ name, testId }) => [name, definitions.get(testId)?.classname]));
    for (const { testId, name, outcome, seconds, isSummary, hasFailedRow, texts = [] } of results) {
      const isFailed = FAILED.test(outcome);
      if (isSummary && (hasFailedRow || !isFailed)) continue;
      const { classname = '', method, labels } = definitions.get(testId) ?? {};
      const cleanedUp = CLEANUP_FAILURE.exec(name)?.[1];
      const found: ReportCase = {
        origin: originOf(cleanedUp ? (classOfTest.get(cleanedUp) ?? '') : classname),
        name: cleanedUp ? '' : withMethod(name, method),
        outcome: isFailed ? 'failed' : outcome === 'Passed' ? 'passed' : 'skipped',
        seconds,
        labels,
      };
      if (isFailed)
        found.failure = withText(failureOf(outcome === 'Failed' ? 'failure' : 'error', outcome), texts, options);
      content.cases.push(found);
    }
  }

  function addRunFailures(): void {
    const { fixtures, errors } = failuresAmong(infos);
    for (const fixture of fixtures) {
      const { name } = fixture;
      const inside = [...origins.values()].filter(
        ({ classname }) => classname.startsWith(name) && /^([.+(<]|$)/.test(classname.slice(name.length)),
      );
      for (const origin of inside) origin.isSuiteBroken = true;
      if (inside.length === 0) errors.push(fixture);
    }
    const [crash] = errors;
    const shown = results.filter(({ outcome }) => FAILED.test(outcome)).length;
    const isUnexplained = crash !== undefined || (summary.isFailed && shown + fixtures.length === 0);
    const count = Math.max(summary.failures - shown, Number(isUnexplained));
    if (count > 0) content.cases.hidden.push({ count, line: (crash ?? summary).line });
  }

  const parser = xmlParser({
    open(element, attributes, line) {
      const { id = '', className = '', name, outcome = '', TestCategory = '' } = attributes;
      if (elements.at(-1) === 'TestDefinitions') {
        definition = { classname: '' };
        definitions.set(id, definition);
      } else if (RESULT.test(element)) openResult(attributes);
      else if (element === 'Times') noteTime(content, attributes.finish);
      else if (element === 'ResultSummary') Object.assign(summary, { isFailed: FAILED.test(outcome), line });
      else if (element === 'RunInfo') infos.push({ isError: FAILED.test(outcome), text: '', line });
      else if (element === 'Counters')
        for (const key of ['failed', 'error', 'timeout', 'aborted']) summary.failures += Number(attributes[key]) || 0;
      else if (definition && element === 'TestCategoryItem') addLabel(definition, 'category', TestCategory, options);
      // MSTest once put the assembly after the class: `Shop.CartTests, Shop, Version=1.0.0.0`.
      else if (definition && element === 'TestMethod')
        Object.assign(definition, { classname: className.replace(/, [^()<>]*$/, ''), method: name });
      elements.push(element);
    },
    text(text) {
      const [element = '', result, info] = [elements.at(-1), open.at(-1), infos.at(-1)];
      if (element === 'Key') property = text.trim();
      else if (element === 'Value' && definition) addLabel(definition, property, text, options);
      else if (element === 'Text' && info && elements.at(-2) === 'RunInfo') info.text += text;
      else if (result && options.failureText && FAILED.test(result.outcome) && text.trim()) {
        result.texts ??= [];
        result.texts.push(gather('', text));
      }
    },
    close(element) {
      elements.pop();
      if (RESULT.test(element)) open.pop();
      if (element === 'TestDefinitions') definition = undefined;
    },
  });
  return {
    write: parser.write,
    end() {
      addCases();
      parser.end();
      addRunFailures();
    },
  };
}

/** The classes and namespaces whose set-up or tear-down failed, and the errors that belong to none and to no test. */
function failuresAmong(infos: RunInfo[]): { fixtures: (RunInfo & { name: string })[]; errors: RunInfo[] } {
  // NUnit's adapter logs this line, as a warning in older versions, and then the message.
  const names = infos.map(({ text }) => /^(?:SetUp|TearDown) failed for test fixture (.+)$/i.exec(text.trim())?.[1]);
  return {
    fixtures: infos.flatMap((info, index) => (names[index] ? { ...info, name: names[index] } : [])),
    errors: infos.filter(
      ({ isError, text }, index) => isError && !names[index] && !names[index - 1] && !REPEATS_FAILURE.test(text.trim()),
    ),
  };
}

function secondsOf(duration = ''): number | undefined {
  const [, hours, minutes, seconds] = /^(\d+):(\d+):(\d+(?:\.\d+)?)$/.exec(duration) ?? [];
  return seconds === undefined ? undefined : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}
