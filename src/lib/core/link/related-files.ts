import type { LinkedRequirement, RelatedFile } from '../model/requirement.ts';
import type { Test, TestFile, TestLink } from '../model/test.ts';
import { claimsProof, isAboutTests } from '../read/markers.ts';
import type { Linker } from './linker.ts';
import { referenceLinks } from './references.ts';

/** Links the tests in the files that a requirement relates to. A relation to any other code proves nothing. */
export function relatedFileLinker(testFiles: TestFile[], { references, problems }: Linker) {
  const byFile = new Map(testFiles.map((testFile) => [testFile.file, testFile]));
  const known = new Map<string, Test[]>();
  return ({ id, file, markdown, deadReferences }: LinkedRequirement): TestLink[][] =>
    (markdown?.relatedFiles ?? []).map((related) => {
      const { path, symbol, lines, role, line } = related;
      const testFile = byFile.get(path);
      if (!testFile?.tests.length || !claimsProof(role)) return [];
      const key = JSON.stringify([path, symbol, lines, role]);
      const tests = known.get(key) ?? testsOf(related, testFile);
      known.set(key, tests);
      if (tests.length > 0) return referenceLinks(tests, !symbol && !lines);
      if (!symbol || !isAboutTests(path, role)) return [];
      if (testFile.helpers.some((helper) => isNamed(helper.path, symbol))) return [];
      const reference = { text: `${path}::${symbol}`, target: { file: path, path: [symbol] }, file, line };
      const { problem } = references.resolve(reference, id);
      if (problem) problems.push(problem);
      deadReferences.push(reference);
      return [];
    });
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
