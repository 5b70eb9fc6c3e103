import { ReportError, type ReportParser } from '../../core/format.ts';
import type { Fault, ReportedTest } from '../../core/model/measurement.ts';
import type { ReportContent } from '../../core/model/report.ts';
import { MeasurementBuilder } from './measurement.ts';
import { xmlParser } from './xml.ts';

/** Any other status, such as `TIMED_OUT`, decides nothing. */
const OUTCOMES = new Map<string, Fault['outcome']>([
  ['KILLED', 'killed'],
  ['SURVIVED', 'survived'],
  ['NO_COVERAGE', 'survived'],
]);

/** PIT's `mutations.xml`. Only with `fullMutationMatrix` does it name the tests that let a fault through. */
export function pitParser(content: ReportContent): ReportParser {
  const builder = new MeasurementBuilder();
  content.measurement = builder.measurement;
  const descriptions = new Map<string, string>();
  let mutation: { status: string; line: number; fields: Map<string, string> } | undefined;
  let element = '';

  function add({ status, line: reportLine, fields }: NonNullable<typeof mutation>): void {
    if (status === 'NON_VIABLE' || status === 'EQUIVALENT') return;
    const text = (name: string) => fields.get(name)?.trim() ?? '';
    const testsIn = (name: string) =>
      text(name)
        .split(name === 'killingTest' ? '\0' : /\|(?=[\w$]+\.)/)
        .flatMap((written) => (written && written !== 'none' ? builder.test(written, testOf) : []));
    if (!text('sourceFile') || !/^\d+$/.test(text('lineNumber')) || !status)
      throw new ReportError('has a mutation with no status, file or line', reportLine);
    const line = Number(text('lineNumber'));
    const killedBy = [...testsIn('killingTest'), ...testsIn('killingTests')];
    const ranBy = new Uint32Array(new Set([...killedBy, ...testsIn('succeedingTests'), ...testsIn('coveringTests')]));
    const isMatrix = fields.has('succeedingTests');
    builder.measurement.listsEveryKiller = isMatrix;
    const outcome = OUTCOMES.get(status) ?? 'undecided';
    const written = text('description') || text('mutator').replace(/.*\./, '');
    if (!descriptions.has(written)) descriptions.set(written, written);
    const isKnown = isMatrix && ranBy.length > 0 && outcome !== 'undecided';
    const folders = text('mutatedClass').split('.').slice(0, -1);
    builder.file([...folders, text('sourceFile')].join('/')).probes.push({
      line,
      endLine: line,
      ranBy,
      isShared: !isKnown && status !== 'NO_COVERAGE',
      fault: {
        description: descriptions.get(written) as string,
        position: [text('mutatedMethod'), text('index')].join(' '),
        outcome,
        killedBy,
      },
    });
  }

  return xmlParser({
    open(name, { status = '' }, line) {
      element = name;
      if (name === 'mutation') mutation = { status, line, fields: new Map() };
      else if (!mutation?.fields.has(name)) mutation?.fields.set(name, '');
    },
    text: (text) => mutation?.fields.set(element, (mutation.fields.get(element) ?? '') + text),
    close(name) {
      element = '';
      if (name === 'mutation' && mutation) add(mutation);
    },
  });
}

/**
 * JUnit 5: `a.CartTest.[engine:junit-jupiter]/[class:a.CartTest]/[nested-class:Total]/[method:adds()]`.
 * JUnit 4 and TestNG: `a.CartTest.adds(a.CartTest)`. With no method, the name is empty and means the whole class.
 */
function testOf(written: string): ReportedTest {
  if (!written.includes('[engine:')) {
    const path = written.replace(/[([].*/s, '');
    const dot = path.lastIndexOf('.');
    return { classname: path.slice(0, Math.max(0, dot)), name: path.slice(dot + 1) };
  }
  const classes = [...written.matchAll(/\[(?:class|nested-class|runner):([\w.$]+)/g)].map(([, name]) => name);
  const [, name = ''] = /\[(?:method|test-template|test-factory|test):([^(\]%]+)/.exec(written) ?? [];
  return { classname: classes.join('$') || written.replace(/\.?\[.*/s, ''), name };
}
