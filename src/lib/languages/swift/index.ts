import type { Grammar, Language } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import type { Lists } from '../reading.ts';
import { indented, pascalName, sampleCitation, UNWRITTEN } from '../sample.ts';
import { asIdentifier, blank } from '../syntax.ts';
import type { SwiftFile } from './model.ts';

const GRAMMAR: Grammar = {
  name: 'swift',
  isBundled: true,
  isCompiled: true,
  simplify: (text) =>
    text
      .replace(/^[ \t]*#(if|elseif|else|endif)\b.*|(?<=@\w{1,100})\(\)/gm, blank)
      .replace(/\b\w{1,100}::(?=\w)|@convention\(c\)|\b(_const|__owned|__shared) /g, blank)
      // The grammar takes the `??` of `as? String ?? ""` for part of the type.
      .replace(/ \?\?(?<=\bas[?!]? [\w.[\]<>:, ]{1,100} \?\?)/g, ' ||')
      // It takes the block of `if await ready { … }` for a closure.
      .replace(/await(?= )(?<=\b(?:if|while|switch) (?:try )?await)/g, blank)
      // A function's type as a value: `(() -> Int).self`.
      .replace(/\( *\([^()\n]{0,300}\)[^()\n]{1,200}\)(?=\.self)/g, asIdentifier)
      .replace(/(?<=\b(func|struct|class|enum|actor|extension) )`[^`\n]+`|`\w+ [\w -]+`|#_\w+/g, asIdentifier),
};

export const swift: Language<Lists, SwiftFile> = {
  name: 'Swift',
  files: /\.swift$/,
  defaultTests: ['**/*Tests/**/*.swift', '**/*{Test,Tests}.swift', '!**/{Pods,Carthage}/**/*.swift'],
  read: treeReader<SwiftFile>(
    () => GRAMMAR,
    () => import('./read.ts'),
  ),
  load: async (testFiles) => (await import('./load.ts')).joinTypes(testFiles),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest(subject) {
    const cited = sampleCitation(subject, 'test');
    if (!cited) return undefined;
    const { above, statement, name = `test${pascalName(subject)}` } = cited;
    const written = (head: string, fail: string) => [
      ...above,
      head,
      ...indented([statement, `${fail}(${UNWRITTEN})`]),
      '}',
    ];
    if (/\bimport Testing\b/.test(subject.host?.text ?? ''))
      return { text: written(`@Test func ${name}() {`, 'Issue.record').join('\n') };
    // A class of its own, since a file often ends in a helper type.
    const type = `${pascalName(subject)}Tests`;
    const lines = [`final class ${type}: XCTestCase {`, ...indented(written(`func ${name}() {`, 'XCTFail')), '}'];
    if (subject.host) return { text: lines.join('\n') };
    return { text: ['import XCTest', '', ...lines].join('\n'), newFile: `Tests/RequirementTests/${type}.swift` };
  },
};
