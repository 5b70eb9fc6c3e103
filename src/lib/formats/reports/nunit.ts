import type { ReportOptions, ReportParser } from '../../core/format.ts';
import type { Origin, ReportCase, ReportContent } from '../../core/model/report.ts';
import { addLabel, failureOf, gather, noteTime, secondsIn, withMethod, withText } from './details.ts';
import { type Attributes, xmlParser } from './xml.ts';

/** The run, or an assembly, namespace, class or table of rows in it. */
interface Suite extends Pick<ReportCase, 'labels'> {
  attributes: Attributes;
  line: number;
  /** Those of its own cases, by class. */
  origins: Map<string, Origin>;
  /** How many origins and failures the report had shown when it opened. */
  originsBefore: number;
  failuresBefore: number;
}

const SUITE = /^test-(run|results|suite)$/;
/** The words of NUnit 3 and of NUnit 2. Any other, such as `Inconclusive` or `Warning`, proves nothing. */
const PASSED = /^(passed|success)$/i;
const FAILED = /^(fail|error|notrunnable|cancelled)/i;

/** NUnit 3's `<test-run>`, and NUnit 2's `<test-results>`. */
export function nunitParser(content: ReportContent, options: ReportOptions): ReportParser {
  const suites: Suite[] = [];
  const origins: Origin[] = [];
  let failures = 0;
  let current: ReportCase | undefined;
  let texts: string[] = [];

  function openSuite(attributes: Attributes, line: number): void {
    const { date, time } = attributes;
    if (suites.length === 0) noteTime(content, date && time ? `${date}T${time}` : attributes['end-time']);
    suites.push({
      attributes,
      line,
      origins: new Map(),
      originsBefore: origins.length,
      failuresBefore: failures,
      // A category of a class holds for its tests.
      labels: suites.at(-1)?.labels?.slice(),
    });
  }

  function closeSuite({ attributes, line, originsBefore, failuresBefore }: Suite): void {
    // The suite around it failed first, and is charged with that.
    if (attributes.site === 'Parent') return;
    const inside = origins.slice(originsBefore);
    const shown = failures - failuresBefore;
    const isBroken =
      outcomeOf(attributes) === 'failed' && (/^(SetUp|TearDown)$/.test(attributes.site ?? '') || shown === 0);
    if (isBroken) for (const origin of inside) origin.isSuiteBroken = true;
    const counted = ['failed', 'failures', 'errors'].reduce((sum, key) => sum + (Number(attributes[key]) || 0), 0);
    // An assembly that cannot be loaded is a failed suite with no case.
    const count = isBroken ? Number(inside.length === 0) : counted - shown;
    if (count > 0) content.cases.hidden.push({ count, line, origins: inside.length > 0 ? inside : undefined });
    // The suites around this one fail for the same reason.
    failures += Math.max(count, Number(isBroken), counted - shown);
  }

  function openCase(attributes: Attributes, suite: Suite): ReportCase {
    const { result = '', label = result, duration, time } = attributes;
    const fixture = suites.findLast((each) => each.attributes.type === 'TestFixture')?.attributes.name;
    const { classname, name } = namesOf(attributes, fixture);
    const origin = suite.origins.get(classname) ?? { suites: [], classname };
    if (!suite.origins.has(classname)) origins.push(origin);
    suite.origins.set(classname, origin);
    const outcome = outcomeOf(attributes);
    const failure = outcome === 'failed' ? failureOf(/^(fail|$)/i.test(label) ? 'failure' : 'error') : undefined;
    texts = [];
    return { origin, name, outcome, failure, seconds: secondsIn(duration ?? time), labels: suite.labels?.slice() };
  }

  function closeCase(found: ReportCase): void {
    found.failure &&= withText(found.failure, texts, options);
    if (found.outcome === 'failed') failures++;
    content.cases.push(found);
    current = undefined;
  }

  return xmlParser({
    open(element, attributes, line) {
      const { name = '', value = '' } = attributes;
      const suite = suites.at(-1);
      if (SUITE.test(element)) openSuite(attributes, line);
      else if (!suite) return;
      else if (element === 'test-case') current = openCase(attributes, suite);
      else if (element === 'property') addLabel(current ?? suite, name, value, options);
      else if (element === 'category') addLabel(current ?? suite, element, name, options);
    },
    text(text) {
      if (current?.failure && options.failureText && text.trim()) texts.push(gather('', text));
    },
    close(element) {
      if (SUITE.test(element)) closeSuite(suites.pop() as Suite);
      else if (element === 'test-case' && current) closeCase(current);
    },
  });
}

/** Before 2.5, NUnit wrote only `success`. */
function outcomeOf({ result, success = '', executed = '' }: Attributes): ReportCase['outcome'] {
  const word = result ?? { true: 'passed', false: 'failed' }[success.toLowerCase()] ?? '';
  if (/^false$/i.test(executed) && result === undefined) return 'skipped';
  return FAILED.test(word) ? 'failed' : PASSED.test(word) && !/^false$/i.test(executed) ? 'passed' : 'skipped';
}

/** NUnit 2 writes one name, as `Shop.CartTests.Adds(1.5)`. */
function namesOf({ name = '', classname, methodname, fullname }: Attributes, fixture: string | undefined) {
  if (classname !== undefined) return { classname, name: withMethod(name.trim(), methodname) };
  const full = fullname ?? name;
  const start = fixture ? `.${full}`.indexOf(`.${fixture}.`) : -1;
  const dot = fixture && start >= 0 ? start + fixture.length : full.replace(/\(.*/s, '').lastIndexOf('.');
  return { classname: full.slice(0, Math.max(0, dot)), name: full.slice(dot + 1).trim() };
}
