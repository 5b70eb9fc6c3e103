import type { Test } from '../model/test.ts';
import type { Repository } from '../repository/repository.ts';
import { memoise } from '../util/collections.ts';
import { decodeLoosely } from './reader.ts';

/** Gives a test's own lines as they are written. Undefined if its file was not read, or only a report knows the test. */
export type TestSources = (
  test: Pick<Test, 'file' | 'line' | 'endLine' | 'reportOnly'>,
  options?: { withDecorators?: boolean },
) => string | undefined;

/** Reads these test files. One that cannot be read has no tests, and the analysis has reported it. */
export async function readTestSources(repository: Repository, files: Iterable<string>): Promise<TestSources> {
  const wanted = [...new Set(files)].filter((file) => repository.has(file));
  const contents = wanted.length > 0 ? await repository.read(wanted) : [];
  const bytesOf = new Map(wanted.map((file, index) => [file, contents[index]]));
  return ({ file, line, endLine, reportOnly }, { withDecorators } = {}) => {
    const bytes = reportOnly ? undefined : bytesOf.get(file);
    const all = bytes instanceof Uint8Array ? linesOf(bytes) : undefined;
    return all?.slice(withDecorators ? decoratedFrom(all, line - 1) : line - 1, endLine).join('\n');
  };
}

const linesOf = memoise((bytes: Uint8Array) => decodeLoosely(bytes).split('\n'));

/** The index of the first decorator or attribute above a line. In Python and Rust these hold a test's rows. */
function decoratedFrom(lines: string[], start: number): number {
  const indentOf = (index: number) => lines[index]?.search(/\S/) ?? -1;
  let first = start;
  for (let index = start - 1; index >= 0; index--) {
    if (indentOf(index) < 0 || indentOf(index) > indentOf(start)) continue;
    const text = lines[index]?.trimStart() ?? '';
    if (/^(@|#\[)/.test(text) && indentOf(index) === indentOf(start)) first = index;
    else if (!/^([)\]]|#|\/\/)/.test(text)) break;
  }
  return first;
}
