import type { Problem } from '../../core/model/diagnostic.ts';
import type { Measurement } from '../../core/model/measurement.ts';
import type { Origin } from '../../core/model/report.ts';
import { decodeLoosely } from '../../core/read/reader.ts';
import type { Repository } from '../../core/repository/repository.ts';
import { sourceHash } from '../../formats/reports/measurement.ts';
import type { Locator } from './locate.ts';
import type { LocatedMeasurement } from './model.ts';
import { notAsTested } from './problems.ts';

/**
 * Finds a measurement's files and tests in the repository. `home` is where the report was written. It is `stale` if it
 * holds the text of a file that now reads otherwise.
 */
export async function locateMeasurement(
  report: string,
  home: string,
  measurement: Measurement,
  { locator, repository }: { locator: Locator; repository: Repository },
): Promise<{ located: LocatedMeasurement; stale?: Problem }> {
  const candidates = await locator.locateSources(
    measurement.files.map(({ path }) => [path]),
    home,
  );
  const files = measurement.files.flatMap((file, index) => {
    const [path, ...others] = candidates[index] ?? [];
    return path && others.length === 0 && repository.has(path) ? { ...file, path } : [];
  });
  const origins = new Map<string, Origin>();
  const tests = measurement.tests.map(({ name, classname = '', file }) => {
    const key = `${classname}\0${file}`;
    if (!origins.has(key)) origins.set(key, { suites: [], classname, file });
    return { name, origin: origins.get(key) as Origin };
  });
  locator.locateOrigins(origins.values(), home);

  const changed: string[] = [];
  for (const { path, hash } of files.filter((file) => file.hash)) {
    const [text] = (await repository.read([path])).map((bytes) => (bytes instanceof Error ? '' : decodeLoosely(bytes)));
    if (typeof text !== 'string' || sourceHash(text) !== hash) changed.push(path);
  }
  const circumstances = { isEditedInRun: false, isCopy: false, lacksAll: false };
  return {
    located: { ...measurement, report, tests, files: files.filter(({ probes }) => probes.length > 0) },
    stale: changed.length > 0 ? notAsTested(report, changed, circumstances) : undefined,
  };
}
