import type { Language } from '../../core/language.ts';
import { capitalise } from '../../core/util/text.ts';
import { indented, isNumber, isPlainWord, ownCitation, UNWRITTEN } from '../sample.ts';

export const gherkin: Language = {
  name: 'Gherkin',
  files: /\.feature$/,
  defaultTests: ['**/*.feature'],
  read: async (...input) => (await import('./read.ts')).readScenarios(...input),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest(subject) {
    const { id, key, words, host } = subject;
    // Only a tag can hold an ID here, unless the project's pattern fits in a comment.
    const comment = ownCitation(subject, { comment: '#' })?.above ?? [];
    const above = comment[0]?.startsWith('#') ? comment : [tagFor(id, subject.settings.markers)];
    if (!above[0]) return undefined;
    const title = capitalise(words.join(' '));
    const lines = indented([...above, `Scenario: ${title}`, `  * ${UNWRITTEN}`], '  ');
    // A file in another spoken language has other keywords.
    if (host && !/^\s*#\s*language\s*:(?!\s*en\b)/m.test(host.text)) return { text: lines.join('\n') };
    const newFile = (host?.file ?? 'features/').replace(/[^/]*$/, `${key.toLowerCase()}.feature`);
    return { text: [`Feature: ${title}`, '', ...lines].join('\n'), newFile };
  },
};

function tagFor(id: string, [marker]: string[]): string {
  if (!isPlainWord(id) && !isNumber(id)) return `@${id}`;
  return marker ? `@${marker}:${id}` : '';
}
