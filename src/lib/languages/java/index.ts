import type { Grammar, Language } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import { braced, indented, pascalName, sampleCitation, UNWRITTEN } from '../sample.ts';

const grammarOf = (): Grammar => ({ name: 'java', isCompiled: true });

export const java: Language = {
  name: 'Java',
  files: /\.java$/,
  // Cucumber's feature files are the only tests among the resources.
  defaultTests: ['**/src/test/**/*.java', '!**/src/test/resources/**/!(*.feature)'],
  grammarOf,
  read: treeReader(grammarOf, () => import('./read.ts')),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest(subject) {
    const cited = sampleCitation(subject, 'test');
    if (!cited) return undefined;
    const { above, statement, name = `test${pascalName(subject)}` } = cited;
    const isImported = /^import [\w.]+\.Test;|@Test\b/m.test(subject.host?.text ?? '');
    // JUnit 4 and TestNG run only public methods.
    const method = braced(`public void ${name}()`, [statement, `throw new AssertionError(${UNWRITTEN})`]);
    const lines = [...above, isImported ? '@Test' : '@org.junit.jupiter.api.Test', ...method];
    if (subject.host) return { text: lines.join('\n'), isMember: true };
    const type = `${pascalName(subject)}Test`;
    return { text: [`class ${type} {`, ...indented(lines), '}'].join('\n'), newFile: `src/test/java/${type}.java` };
  },
};
