import { ReportError, type ReportParser } from '../../core/format.ts';
import type { FileLines, ReportContent } from '../../core/model/report.ts';
import { lineParser } from './details.ts';
import { MeasurementBuilder, parseTestName } from './measurement.ts';
import { xmlParser } from './xml.ts';

const LONGEST_BLOCK = 100_000;

export function lcovParser(content: ReportContent): ReportParser {
  let current: FileLines | undefined;
  // A test's name holds for every record up to the next `TN:`.
  let test = '';
  const records: [test: string, lines: FileLines][] = [];
  return lineParser(
    (line) => {
      if (line.startsWith('DA:')) {
        const [number, hits] = line.slice(3).split(',');
        current?.[Number(hits) > 0 ? 'hit' : 'missed'].push(Number(number));
      } else if (line.startsWith('SF:')) {
        current = { paths: [line.slice(3)], hit: [], missed: [] };
        content.lines.push(current);
        records.push([test, current]);
      } else if (line.startsWith('TN:')) test = line.slice(3).trim();
      else if (line === 'end_of_record') current = undefined;
    },
    (lastLine) => {
      if (current) throw new ReportError('is cut short', lastLine);
      if (records.some(([name]) => name)) content.measurement = linesByTest(records);
    },
  );
}

function linesByTest(records: [test: string, lines: FileLines][]) {
  const builder = new MeasurementBuilder();
  for (const [name, { paths, hit, missed }] of records) {
    const [path = ''] = paths;
    const test = name ? builder.test(name, parseTestName) : undefined;
    for (const line of missed) builder.line(path, line);
    for (const line of hit) {
      const probe = builder.line(path, line);
      if (test === undefined) probe.isShared = true;
      else probe.ranBy.push(test);
    }
  }
  return builder.measurement;
}

/** Go counts blocks of statements. Each line of a block counts as the block does. */
export function goCoverParser(content: ReportContent): ReportParser {
  return lineParser((line, number) => {
    if (line === '' || line.startsWith('mode:')) return;
    const [, path, first, last, hits] = /^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/.exec(line) ?? [];
    if (path === undefined || Number(last) - Number(first) > LONGEST_BLOCK) {
      throw new ReportError('is cut short, or holds a line that is not a block', number);
    }
    if (content.lines.at(-1)?.paths[0] !== path) content.lines.push({ paths: [path], hit: [], missed: [] });
    const lines = content.lines.at(-1)?.[Number(hits) > 0 ? 'hit' : 'missed'];
    for (let each = Number(first); each <= Number(last); each++) lines?.push(each);
  });
}

export function coberturaParser(content: ReportContent): ReportParser {
  const sources: string[] = [];
  let current: FileLines | undefined;
  let inSource = false;
  let inMethods = false;
  let hasPackages = false;
  const parser = xmlParser({
    open(element, { filename, number, hits }) {
      if (element === 'packages') hasPackages = true;
      inSource = element === 'source';
      // A method repeats lines of its class, or adds its signature, which the totals leave out.
      if (element === 'methods') inMethods = true;
      if (element === 'class' && filename) {
        current = { paths: [...sources.map((source) => `${source}/${filename}`), filename], hit: [], missed: [] };
        content.lines.push(current);
      }
      if (element === 'line' && !inMethods) current?.[Number(hits) > 0 ? 'hit' : 'missed'].push(Number(number));
    },
    text(text) {
      if (inSource && text.trim()) sources.push(text.trim());
    },
    close(element) {
      inSource = false;
      if (element === 'methods') inMethods = false;
    },
  });
  // Clover's root is `coverage` too.
  return { ...parser, isConfirmed: () => hasPackages };
}

/** JaCoCo counts the instructions of each line. A line ran if any of them did. */
export function jacocoParser(content: ReportContent): ReportParser {
  let folder = '';
  let isJacoco = false;
  const parser = xmlParser({
    open(element, { name = '', nr, ci, covered }) {
      isJacoco ||= element === 'sessioninfo' || element === 'sourcefile' || (element === 'counter' && !!covered);
      if (element === 'package') folder = name && `${name}/`;
      if (element === 'sourcefile') content.lines.push({ paths: [folder + name], hit: [], missed: [] });
      if (element === 'line') content.lines.at(-1)?.[Number(ci) > 0 ? 'hit' : 'missed'].push(Number(nr));
    },
  });
  // Many tools call their root `report`.
  return { ...parser, isConfirmed: () => isJacoco };
}
