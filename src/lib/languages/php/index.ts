import type { Grammar, Language } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import type { Lists } from '../reading.ts';
import { braced, indented, pascalName, sampleCitation, UNWRITTEN } from '../sample.ts';
import type { SharedGroup } from '../shared.ts';
import { asIdentifier, blank } from '../syntax.ts';

const grammarOf = (): Grammar => ({ name: 'php', separator: '::', simplify });

export const php: Language<Lists, SharedGroup[]> = {
  name: 'PHP',
  files: /\.php$/,
  defaultTests: [
    '**/*Test.php',
    '**/{test,tests,Test,Tests}/**/*{TestCase,TestBase,Tests,Trait}.php',
    '**/{test,tests,Test,Tests}/**/{Concerns,Traits}/*.php',
  ],
  grammarOf,
  read: treeReader(grammarOf, () => import('./read.ts')),
  load: async (testFiles) => (await import('../shared.ts')).includeSharedTests(testFiles),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest(subject) {
    const cited = sampleCitation(subject, 'test');
    if (!cited) return undefined;
    const { host, key, words } = subject;
    const { above, statement, name } = cited;
    const body = [statement, `throw new \\Exception(${UNWRITTEN})`];
    if (/^(it|test|describe)\(/m.test(host?.text ?? '')) {
      const test = braced(`test('${words.join(' ')} (${name ?? key})', function ()`, body);
      return { text: `${[...above, ...test].join('\n')});` };
    }
    const method = [...above, ...braced(`public function ${name ?? `test${pascalName(subject)}`}(): void`, body)];
    if (host) return { text: method.join('\n'), isMember: true };
    const type = `${pascalName(subject)}Test`;
    const lines = [
      '<?php',
      '',
      `final class ${type} extends \\PHPUnit\\Framework\\TestCase {`,
      ...indented(method),
      '}',
    ];
    return { text: lines.join('\n'), newFile: `tests/${type}.php` };
  },
};

/** The grammar lacks `readonly` before a parameter's visibility, the `(void)` cast, and `clone` as a function. */
function simplify(text: string): string {
  return text
    .replace(/\breadonly(?= p(?:ublic|rotected|rivate)\b)|\(void\)/g, blank)
    .replace(/\bclone(?=\()/g, asIdentifier);
}
