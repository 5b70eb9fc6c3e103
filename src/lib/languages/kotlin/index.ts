import type { Language, SampleSubject } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import type { Lists } from '../reading.ts';
import { indented, pascalName, sampleCitation, UNWRITTEN } from '../sample.ts';
import { GRAMMAR } from './grammar.ts';

export const kotlin: Language<Lists> = {
  name: 'Kotlin',
  files: /\.kt$/,
  // Android and multiplatform projects have source sets such as `androidTest` and `commonTest`.
  defaultTests: ['**/src/{test,*Test}/**/*.kt', '!**/src/{test,*Test}/resources/**/*.kt'],
  read: treeReader(
    () => GRAMMAR,
    () => import('./read.ts'),
  ),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest(subject) {
    const cited = sampleCitation(subject, 'test');
    if (!cited) return undefined;
    const { above, statement, name = `test${pascalName(subject)}` } = cited;
    const body = indented([statement, `TODO(${UNWRITTEN})`]);
    const opening = kotestOpening(subject);
    // A spec's tests may all be in its constructor's argument, where there is no one place to paste another.
    if (opening) {
      const spec = [`class ${pascalName(subject)}Test : ${opening} {`, ...body, '} })'];
      return { text: [...above, ...spec].join('\n') };
    }
    const isImported = /^import [\w.]+\.Test$|@Test\b/m.test(subject.host?.text ?? '');
    const lines = [...above, isImported ? '@Test' : '@kotlin.test.Test', `fun ${name}() {`, ...body, '}'];
    if (subject.host) return { text: lines.join('\n'), isMember: true };
    const type = `${pascalName(subject)}Test`;
    return { text: [`class ${type} {`, ...indented(lines), '}'].join('\n'), newFile: `src/test/kotlin/${type}.kt` };
  },
};

function kotestOpening({ host, words, key }: SampleSubject): string | undefined {
  const isSpec = /^import io\.kotest\.core\.spec\./m.test(host?.text ?? '');
  return isSpec ? `io.kotest.core.spec.style.FunSpec({ test("${words.join(' ')} ${key}")` : undefined;
}
