import type { Assessment } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';

export type LineRange = [first: number, last: number];

export interface CodeRange {
  file: string;
  line: number;
  endLine: number;
}

export function describeRange({ file, line, endLine }: CodeRange): string {
  return endLine > line ? `${file}:${line}-${endLine}` : `${file}:${line}`;
}

export function overlaps(ranges: readonly LineRange[], [first, last]: LineRange): boolean {
  return ranges.some(([from, to]) => from <= last && first <= to);
}

/** The files for which some current report says which tests ran them. */
export function measuredFiles({ proof }: { proof: Pick<Assessment['proof'], 'reports'> }): Set<string> {
  return new Set(proof.reports.flatMap(({ probesByFile }) => [...probesByFile.keys()]));
}

/**
 * The lines that a test ran, by file, in order. A mutation report gives whole blocks that the test entered. Lines that
 * a namesake ran are included, where a report does not tell the two apart.
 */
export function linesRunBy({ proof }: Pick<Assessment, 'proof'>, test: Pick<Test, 'file' | 'path'>) {
  const address = testAddress(test);
  const probes = proof.reports.flatMap(({ own, doubtful, probesByTest }) =>
    [own, doubtful].flatMap((indexes) => indexes.get(address) ?? []).flatMap((index) => probesByTest[index] ?? []),
  );
  const lines = new Map<string, LineRange[]>();
  for (const [file, inFile] of groupBy(probes, (probe) => probe.file)) {
    const ranges: LineRange[] = [];
    for (const { line, endLine } of inFile.sort((a, b) => a.line - b.line)) {
      const last = ranges.at(-1);
      if (last && line <= last[1] + 1) last[1] = Math.max(last[1], endLine);
      else ranges.push([line, endLine]);
    }
    lines.set(file, ranges);
  }
  return lines;
}

/** Gives the lines that a requirement's tests ran, by file. The tests' own files are left out. */
export function codeRunFor(analysis: Pick<Assessment, 'proof'>, isWanted: (file: string) => boolean = () => true) {
  const linesOf = memoise((test: Test) =>
    [...linesRunBy(analysis, test)].filter(([file]) => file !== test.file && isWanted(file)),
  );
  return ({ tests }: Pick<Requirement, 'tests'>): Map<string, LineRange[]> => {
    const byFile = groupBy(
      tests.flatMap(({ test }) => linesOf(test)),
      ([file]) => file,
    );
    return new Map([...byFile].map(([file, found]) => [file, found.flatMap(([, ranges]) => ranges)]));
  };
}
