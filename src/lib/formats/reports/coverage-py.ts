import { ReportError, type ReportParser } from '../../core/format.ts';
import type { FileLines, ReportContent } from '../../core/model/report.ts';
import { noteTime } from './details.ts';
import { jsonParser } from './json.ts';
import { MeasurementBuilder, parseTestName } from './measurement.ts';

const PATHS = ['$.meta.timestamp', '$.files.*.executed_lines', '$.files.*.missing_lines', '$.files.*.contexts.*'];

/** `coverage json`. With `--show-contexts` it names the tests that ran each line. */
export function coveragePyParser(content: ReportContent): ReportParser {
  const builder = new MeasurementBuilder();
  builder.measurement.omitsIdleTests = true;

  function addContexts(path: string, line: number, contexts: string[]): void {
    const probe = builder.line(path, line);
    for (const context of contexts) {
      // A fixture may be set up once, in the first test's name, and then serve many.
      probe.isShared ||= context === '' || /\|(setup|teardown)$/.test(context);
      if (context === '') continue;
      probe.ranBy.push(builder.test(context, testOf));
      content.measurement = builder.measurement;
    }
  }

  return jsonParser(PATHS, (value, [top, path = '', member, line]) => {
    if (top === 'meta') return noteTime(content, String(value));
    const type = member === 'contexts' ? 'string' : 'number';
    if (!Array.isArray(value) || value.some((each) => typeof each !== type) || Number.isNaN(Number(line ?? 0)))
      throw new ReportError(`has a file whose \`${member}\` is not as coverage.py writes it`);
    if (member === 'contexts') return addContexts(path, Number(line), value);
    if (content.lines.at(-1)?.paths[0] !== path) content.lines.push({ paths: [path], hit: [], missed: [] });
    (content.lines.at(-1) as FileLines)[member === 'executed_lines' ? 'hit' : 'missed'] = value;
    if (member === 'missing_lines') for (const missed of value) builder.line(path, missed);
  });
}

/** A label from `--context` may come first, and pytest-cov adds the phase: `linux|tests/test_a.py::test_b|run`. */
function testOf(context: string) {
  return parseTestName(context.replace(/\|(setup|run|teardown)$/, '').replace(/^[^|[]*\|/, ''));
}
