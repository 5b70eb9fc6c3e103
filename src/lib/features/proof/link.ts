import type { Linker } from '../../core/link/linker.ts';
import type { Facts, Project } from '../../core/model/analysis.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import { formatLocation } from '../../core/model/location.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import { append } from '../../core/util/collections.ts';
import { Matcher } from '../results/link/match.ts';
import type { LocatedMeasurement } from '../results/model.ts';
import type { JoinedReport, Mark, PlacedProbe, ProofLinks } from './model.ts';

export function linkProof(facts: Facts, { problems }: Linker, { testFiles, decisions }: Project): ProofLinks {
  const { measurements = [], listed } = facts.results;
  const marks = new Map<string, Mark[]>();
  if (measurements.length === 0) return { reports: [], marks, blindSpots: facts.proof };

  const extents = new Map(facts.decisions.annotations.map((each) => [formatLocation(each), each.extent]));
  for (const each of decisions.implementations)
    append(marks, each.id, { file: each.file, extent: extents.get(formatLocation(each)) });

  const findTests = testFinder({ ...facts, testFiles });
  const faultIds = new Map<string, number>();
  const reports = measurements.flatMap((measurement) => {
    const report = join(measurement, findTests, faultIds);
    if (report.own.size > 0 && report.probesByFile.size > 0) return report;
    // Most LCOV files have a project's name where a test's could be.
    const isLcov = listed.some(({ file, format }) => file === measurement.report && format === 'lcov');
    if (!isLcov) problems.push(unmatched(measurement.report, report.own.size > 0 ? 'file' : 'test'));
    return [];
  });
  return { reports, marks, blindSpots: facts.proof };
}

type TestFinder = (reported: LocatedMeasurement['tests'][number]) => { tests: Test[]; isSure: boolean; file?: string };

/** Names are read as those of a test report are, or else by their letters and digits, which is all that LCOV keeps. */
function testFinder(facts: Facts): TestFinder {
  const matcher = new Matcher(facts);
  const squash = (names: string[]) => names.join('').replace(/[^\p{L}\d]/gu, '');
  const byLetters = new Map<string, Test[]>();
  for (const test of facts.testFiles.flatMap(({ tests }) => tests)) {
    const { file, path } = test;
    const spellings = [path.slice(-1), path, [file, ...path], [file.replace(/\.\w+$/, ''), ...path]];
    for (const key of new Set(spellings.map(squash))) append(byLetters, key, test);
  }
  return ({ name, origin }) => {
    if (!name && !origin.classname) return { tests: [], isSure: false };
    const { tests, detached, inside, file } = matcher.match({ name, origin, outcome: 'passed' });
    const found = [...tests, ...detached, ...inside];
    if (found.length > 0 || origin.file)
      return { tests: found, isSure: tests.length === 1 && inside.length === 0, file };
    const alike = byLetters.get(squash([origin.classname, name])) ?? [];
    return { tests: alike, isSure: alike.length === 1, file };
  };
}

function join(measurement: LocatedMeasurement, findTests: TestFinder, faultIds: Map<string, number>): JoinedReport {
  const [own, doubtful] = [new Map<string, number[]>(), new Map<string, number[]>()];
  const found = measurement.tests.map(findTests);
  for (const [index, { tests, isSure, file }] of found.entries()) {
    for (const test of tests) append(isSure ? own : doubtful, testAddress(test), index);
    if (tests.length === 0 && file) append(doubtful, file, index);
  }
  const couldBeAny = found.map(({ tests, file }) => tests.length === 0 && !file);

  const probesByFile = new Map<string, PlacedProbe[]>();
  const probesByTest = found.map((): PlacedProbe[] => []);
  for (const { path: file, probes } of measurement.files) {
    for (const { line, endLine, ranBy, isShared, fault } of probes) {
      const probe: PlacedProbe = { file, line, endLine, ranBy, isShared, fault, faultId: undefined };
      if (fault) {
        const key = [file, line, fault.position, fault.description, fault.replacement].join('\0');
        if (!faultIds.has(key)) faultIds.set(key, faultIds.size);
        probe.faultId = faultIds.get(key);
      }
      append(probesByFile, file, probe);
      for (const indexes of [ranBy, fault?.killedBy ?? []]) {
        for (const index of indexes) {
          probe.isShared ||= couldBeAny[index] === true;
          if (probesByTest[index]?.at(-1) !== probe) probesByTest[index]?.push(probe);
        }
      }
    }
  }
  for (const probes of probesByFile.values()) probes.sort((a, b) => a.line - b.line);
  const active = found.filter((_, index) => probesByTest[index]?.length);
  return {
    omitsIdleTests: measurement.omitsIdleTests === true,
    listsEveryKiller: measurement.listsEveryKiller === true,
    probesByFile,
    probesByTest,
    own,
    doubtful,
    activeFiles: new Set(active.flatMap(({ tests }) => tests.map(({ file }) => file))),
  };
}

function unmatched(report: string, lacking: 'test' | 'file'): Problem {
  const hint =
    lacking === 'test'
      ? 'Have the tool record each test: `--cov-context=test` in pytest, `coverageAnalysis: "perTest"` in Stryker, `fullMutationMatrix` in PIT.'
      : "Keep the report inside its package's folder, or have the tool write paths from the repository's root.";
  const message = `${report} names no ${lacking} of this project, so it does not measure the strength of any proof.`;
  return { rule: 'strength-unmatched', subject: report, message, hint, file: report, line: 1 };
}
