import type { LinkedRequirement, RelatedFile } from '../model/requirement.ts';
import type { Test, TestFile } from '../model/test.ts';
import { claimsProof, isAboutTests } from '../read/markers.ts';
import type { Linker } from './linker.ts';
import { referenceLink } from './references.ts';

/** Links the tests in the files that a requirement relates to. A relation to any other code proves nothing. */
export function linkRelatedFiles(
  requirement: LinkedRequirement,
  testFiles: ReadonlyMap<string, TestFile>,
  { references, problems }: Linker,
): void {
  const { id, file, markdown } = requirement;
  for (const related of markdown?.relatedFiles ?? []) {
    const { path, symbol, role, line } = related;
    const testFile = testFiles.get(path);
    if (!testFile?.tests.length || !claimsProof(role)) continue;
    const tests = testsOf(related, testFile);
    for (const test of tests) requirement.tests.push(referenceLink(test, !symbol && !related.lines));
    const isHelper = testFile.helpers.some((helper) => isNamed(helper.path, symbol ?? ''));
    if (tests.length > 0 || !symbol || isHelper || !isAboutTests(path, role)) continue;
    const reference = { text: `${path}::${symbol}`, target: { file: path, path: [symbol] }, file, line };
    const { problem } = references.resolve(reference, id);
    if (problem) problems.push(problem);
    requirement.deadReferences.push(reference);
  }
}

function testsOf({ symbol, lines, role }: RelatedFile, { file, tests }: TestFile): Test[] {
  if (symbol) return tests.filter(({ path }) => isNamed(path, symbol));
  if (!isAboutTests(file, role)) return [];
  const [first, last] = lines ?? [1, Infinity];
  return tests.filter(({ line, endLine }) => line <= last && first <= endLine);
}

/** `Cart.test_adds` names a test, and `Cart` all those in it. Rust's `shop::tests::adds` starts at the crate. */
function isNamed(path: string[], symbol: string): boolean {
  const own = path.join('.');
  const written = symbol.replaceAll('::', '.');
  return (
    `${own}.`.startsWith(`${written}.`) ||
    path.at(-1) === symbol ||
    (symbol.includes('::') && written.endsWith(`.${own}`))
  );
}
