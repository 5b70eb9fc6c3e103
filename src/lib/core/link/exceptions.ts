import type { Facts } from '../model/analysis.ts';
import { type CitedFile, type CitedPath, type Exception, type ExceptionRow, faultInTests } from '../model/exception.ts';
import { familyOf, idKey, localId } from '../model/id.ts';
import type { TestFile } from '../model/test.ts';
import { groupBy, uniqueBy } from '../util/collections.ts';
import { unknownId } from './citations.ts';
import type { IdIndex } from './ids.ts';
import type { Linker } from './linker.ts';

/** Gives each requirement its first row, and returns every row that names a requirement. */
export function linkExceptions(facts: Facts, testFiles: TestFile[], linker: Linker): Exception[] {
  const { evidence } = facts;
  const isOwn = ownFileTest(facts);
  const { ids, requirements, problems } = linker;
  const byFile = new Map(testFiles.filter(({ file }) => evidence.has(file)).map((each) => [each.file, each]));
  const describe = ({ path, aliases = [] }: CitedPath): CitedFile => {
    if (!evidence.has(path)) return { path, exists: false, fault: 'does not exist' };
    if ([path, ...aliases].some(isOwn)) return { path, exists: true, own: true };
    return { path, exists: true, fault: evidence.get(path) ?? faultInTests(byFile.get(path)) };
  };
  return aboutRequirements(facts, ids).flatMap(({ cited, ...row }) => {
    const requirement = requirements.get(ids.from(row.file).resolve(row.id) ?? '');
    if (!requirement) {
      problems.push(unknownId(row.id, 'An exception row names', row, ids));
      return [];
    }
    const named = cited.filter(({ path, certain }) => certain || evidence.has(path));
    const exception = { ...row, id: requirement.id, files: uniqueBy(named, ({ path }) => path).map(describe) };
    requirement.exception ??= exception;
    return exception;
  });
}

/** A spec may list the topics that it defers under numbers of their own, such as `D-1`. Those rows excuse nothing. */
function aboutRequirements({ exceptionRows, config, declarations }: Facts, ids: IdIndex): ExceptionRow[] {
  if (config.exceptions || exceptionRows.length === 0) return exceptionRows;
  const specs = new Set(declarations.map(({ file }) => file));
  const isTopic = ({ id, status, file }: ExceptionRow) =>
    status === 'deferred' &&
    specs.has(file) &&
    !ids.knows(localId(id)) &&
    !ids.families.has(idKey(familyOf(id))) &&
    !ids.resembles(id);
  return [...groupBy(exceptionRows, ({ file }) => file).values()].filter((rows) => !rows.every(isTopic)).flat();
}

/** Tells the files that state promises, or that Tracebook keeps, from those that could show a promise to be kept. */
function ownFileTest(facts: Facts): (path: string) => boolean {
  const { config, declarations, exceptionRows, registry } = facts;
  const ofFeatures = registry.features.flatMap(({ records }) => records?.(facts) ?? []);
  const files = new Set([config, declarations, exceptionRows, ofFeatures].flat().map((record) => record?.file));
  return (path) => files.has(path) || isSnapshotOrStamp(path);
}

function isSnapshotOrStamp(path: string): boolean {
  return /(^|\/)([\da-f]{40,64}\.json|tracebook-\w+\.stamp)$/.test(path);
}
