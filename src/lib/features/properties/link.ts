import { readCitation } from '../../core/link/citations.ts';
import type { Linker } from '../../core/link/linker.ts';
import { seenFrom } from '../../core/link/tests.ts';
import type { Facts, Project } from '../../core/model/analysis.ts';
import { folderOf } from '../../core/model/id.ts';
import type { Citation, Test } from '../../core/model/test.ts';
import { groupBy } from '../../core/util/collections.ts';
import { foldName } from '../../core/util/text.ts';
import type { Property } from './model.ts';
import { designOf } from './read.ts';

const NAMED = /\bProperty (\d+)[:：](.+)/;

/** Links a test that names a property to the criteria that the design gives for it. */
export function linkProperties({ properties }: Facts, { ids, requirements }: Linker, project: Project): Property[] {
  if (properties.length === 0) return properties;
  const folders = new Map(
    [...requirements.values()].map(({ id, markdown }) => [markdown && designOf(markdown), folderOf(id)]),
  );
  const byNumber = groupBy(properties, ({ number }) => number);
  for (const testFile of project.testFiles) {
    const inFile = seenFrom(testFile, ids);
    for (const test of testFile.tests) {
      const naming = namingOf(test);
      if (!naming) continue;
      const [, number, words = ''] = NAMED.exec(naming.text) ?? [];
      const { context } = inFile.within(test.path.flatMap((title) => ids.folders.inText(title)));
      // Tests often number properties of their own, so the name must be the design's too.
      const [property, other] = (byNumber.get(Number(number)) ?? []).filter(
        ({ name, file }) =>
          startsWithName(words, name) && (context.length === 0 || context.includes(folders.get(file) ?? '')),
      );
      if (!property || other) continue;
      const criteria: Citation = { form: 'title', text: property.validates, line: property.line };
      const cited = (naming.isOnPassingRow && test.passingRows) || test;
      for (const { id = '' } of readCitation(criteria, ids.within([folders.get(property.file) ?? ''])))
        requirements.get(id)?.tests.push({ test: cited, provenance: 'derived', via: naming.form });
    }
  }
  return properties;
}

/** Where a test names its property. Its own list of criteria is more exact, and a list of properties is its file's contents. */
function namingOf({ citations, propertyComments = [] }: Test): Citation | undefined {
  if (citations.some(({ text }) => /\brequirements?[:* ]+\d/i.test(text))) return undefined;
  const title = citations.findLast(({ form, text }) => form === 'title' && NAMED.test(text));
  const numberOf = ({ text }: Citation) => NAMED.exec(text)?.[1];
  return title ?? (new Set(propertyComments.map(numberOf)).size === 1 ? propertyComments[0] : undefined);
}

function startsWithName(text: string, name: string): boolean {
  const wordsOf = (each: string) =>
    `${foldName(each)
      .match(/[\p{L}\p{M}\d]+/gu)
      ?.join(' ')} `;
  return wordsOf(text).startsWith(wordsOf(name));
}
