import type { Registry } from '../../core/feature.ts';
import { formatOf } from '../../core/format.ts';
import type { Loader } from '../../core/load/loader.ts';
import { parseSpecs } from '../../core/load/requirements.ts';
import { globsFor, type Proposal } from '../../core/load/survey.ts';
import { listTests } from '../../core/load/tests.ts';

/**
 * Test files that can declare requirements, as Gherkin's can. They are the spec only of a project that has no other,
 * since a mistyped ID in a listed file declares a requirement where it should be an error.
 */
export async function surveyTestsAsSpecs(loader: Loader, registry: Registry) {
  const tests = await listTests(loader, registry);
  const files = tests.filter((file) => formatOf({ file, text: '' }, registry.requirementFormats));
  const parsed = await parseSpecs(loader, registry, files);
  const declarations = [...parsed.values()].flatMap((facts) => facts.declarations);
  if (declarations.length === 0) return undefined;
  const declaring = new Set(declarations.map(({ file }) => file));
  const value = globsFor(
    [...declaring],
    files.filter((file) => !declaring.has(file)),
  );
  const remark = 'No other spec was found, so the IDs on these tests declare the requirements.';
  const proposals: Proposal[] = [{ key: 'requirements', value, remark }];
  return { proposals, declarations };
}
