import { isNamedAsTest } from '../model/exception.ts';
import { isCaseId } from '../model/id.ts';
import type { LinkedRequirement, MatrixRow } from '../model/requirement.ts';
import type { TestReference } from '../model/test.ts';
import { append, uniqueBy } from '../util/collections.ts';
import { readCitation } from './citations.ts';
import type { Linker } from './linker.ts';

/** Adds the tests that matrices give for a requirement to those that it names itself. */
export function linkMatrices(rows: readonly MatrixRow[], { ids, requirements, references }: Linker): void {
  const listed = new Map<LinkedRequirement, TestReference[]>();
  // A matrix also names source files, commands and settings. Only what is surely meant as a test can be a dead reference.
  const isTest = (reference: TestReference) =>
    isNamedAsTest(reference.target.file) || references.resolve(reference, '').tests.length > 0;
  /** `tests/test_cart.py:42` means the test at that line. Lines drift, so one that is in no test is passed over. */
  const byName = (reference: TestReference): TestReference[] => {
    const { file, path } = reference.target;
    if (!/^\d+$/.test(path.join())) return [reference];
    const { tests } = references.resolve({ ...reference, target: { file, path: [] } }, '');
    const test = tests.find(({ line, endLine }) => line <= Number(path[0]) && Number(path[0]) <= endLine);
    return test ? [{ ...reference, text: `${file}:${path[0]}`, target: { file, path: test.path } }] : [];
  };
  // Under a header such as `Validates`, another requirement is no test case.
  const isCase = (id: string) => !ids.knows(id) || isCaseId(id);
  for (const { ids: text, file, line, references: named, caseIds, headings = [] } of rows) {
    const tests = named.flatMap(byName).filter(isTest);
    const features = headings.map((heading) => ids.folders.inText(heading)).findLast(({ length }) => length > 0);
    const seen = ids.from(file).within(features ?? []);
    for (const { id = '' } of readCitation({ form: 'marker', text, line }, seen)) {
      const requirement = requirements.get(id);
      if (!requirement) continue;
      for (const test of tests) append(listed, requirement, { ...test, isFromMatrix: true });
      for (const each of caseIds.filter(isCase)) {
        requirement.caseIds ??= [];
        requirement.caseIds.push(each);
      }
    }
  }
  for (const [requirement, tests] of listed) {
    const origin = requirement.markdown ? 'markdown' : 'ledger';
    const declared = requirement[origin];
    if (!declared) continue;
    // The row may be the very one that declares it, and then its `Tests` column has been read.
    const rowsRead = new Set(declared.references.map(({ file, line }) => `${file}:${line}`));
    const others = tests.filter(({ file, line }) => !rowsRead.has(`${file}:${line}`));
    requirement[origin] = {
      ...declared,
      references: uniqueBy([...declared.references, ...others], ({ text }) => text),
    };
  }
}
