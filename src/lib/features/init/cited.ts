import { idKey } from '../../core/model/id.ts';
import type { SourceText } from '../../core/read/reader.ts';

/** The most words and numbers that an ID is made of. */
const LONGEST_ID = 10;

/** Whether some test file holds an ID, even as part of a longer word such as `Tests_SRS_001` or `testFr001Adds`. */
export function citedIn(tests: SourceText[]): (id: string) => boolean {
  const partsOf = (word: string) =>
    idKey(word.replace(/(?<=[a-z\d])(?=[A-Z][A-Za-z])|(?<=[A-Za-z])(?=0\d)/g, '-')).split('-');
  const index = () => {
    const marked = ({ text }: SourceText) => text.match(/[\w.~-]+/g)?.filter((word) => /\d|-\w+-/.test(word)) ?? [];
    const runs = new Set<string>();
    for (const parts of [...new Set(tests.flatMap(marked))].map(partsOf))
      for (let start = 0; start < parts.length; start++)
        for (let end = Math.min(parts.length, start + LONGEST_ID); end > start; end--)
          runs.add(parts.slice(start, end).join('-'));
    return runs;
  };
  let held: Set<string> | undefined;
  return (id) => {
    held ??= index();
    return held.has(partsOf(id).join('-'));
  };
}
