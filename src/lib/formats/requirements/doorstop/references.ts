// Doorstop's references may point at any file. Those that point into tests are links to them.
import { posix } from 'node:path';
import type { Loader } from '../../../core/load/loader.ts';
import { NOT_OURS } from '../../../core/load/survey.ts';
import { isNamedAsTest } from '../../../core/model/exception.ts';
import type { RelatedFile } from '../../../core/model/requirement.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import type { Item, ItemReference } from './item.ts';

const COMMENT = /^\s*(#(?![a-z[])|\/\/|\/?\*|"""|--)/;

/** The files and lines that each item refers to. A reference to a test that is gone is reported. */
export async function followReferences(loader: Loader, items: Item[]): Promise<Map<Item, RelatedFile[]>> {
  const references = items.flatMap((item) => item.references);
  const everywhere = references.some(({ path }) => !path)
    ? await loader.select({ setting: 'tests', patterns: undefined, defaults: ['**/*', NOT_OURS], speculative: true })
    : [];
  const searched = references.flatMap(({ path, keyword }) => (path && keyword ? path : []));
  const files = [...new Set([...everywhere, ...searched])].filter(mayHoldTests);
  const texts = await loader.quietly(() => loader.texts(files));
  const sources = new Map(texts.map((source) => [source.file, source]));

  function filesOf({ path, keyword, line }: ItemReference): RelatedFile[] {
    const at = (source: SourceText, onlyComments?: boolean) =>
      linesWith(keyword ?? '', source, onlyComments).map(
        (found): RelatedFile => ({ path: source.file, lines: [found, found], line }),
      );
    if (path && !keyword) return [{ path, line }];
    if (path) return sources.has(path) ? at(sources.get(path) as SourceText) : [];
    // A `ref` is often the name of a function in the product, which tests call without being what it points at.
    return texts.flatMap((source) =>
      posix.basename(source.file) === keyword ? { path: source.file, line } : at(source, !/test/i.test(keyword ?? '')),
    );
  }

  function check({ declared: { id, file } }: Item, { path, keyword, line }: ItemReference): void {
    if (!path || !mayHoldTests(path)) return;
    const report = (rule: string, fault: string) => {
      const hint = 'Correct the reference, or remove it. Its path starts at the root.';
      loader.problems.push({
        rule,
        subject: id,
        detail: path,
        message: `${id} refers to ${path}, ${fault}.`,
        hint,
        file,
        line,
      });
    };
    if (!loader.repository.has(path)) report('test-file-not-found', 'but there is no such file');
    else if (keyword && !sources.get(path)?.text.includes(keyword))
      report('test-not-found', `which lacks "${keyword}"`);
  }

  for (const item of items) for (const reference of item.references) check(item, reference);
  return new Map(items.map((item) => [item, item.references.flatMap(filesOf)]));
}

function mayHoldTests(file: string): boolean {
  return (isNamedAsTest(file) || /(^|\/)_*tests?_*\//i.test(file)) && !/\.(ya?ml|md|rst|txt|json|csv)$/i.test(file);
}

/** The lines that hold the keyword as a whole word. A comment counts as the line of code directly under it. */
function linesWith(keyword: string, { text }: SourceText, onlyComments = false): number[] {
  if (!text.includes(keyword)) return [];
  const word = new RegExp(`(?<!\\w)${keyword.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?!\\w)`);
  const found: number[] = [];
  let isPending = false;
  for (const [index, line] of text.split('\n').entries()) {
    const isComment = COMMENT.test(line);
    if ((isComment || !onlyComments) && word.test(line)) isPending = true;
    if (isPending && !isComment && !/^\s*(@|#?\[)/.test(line)) {
      found.push(index + 1);
      isPending = false;
    }
  }
  return found;
}
