import type { Grammar, Language, Sample, SampleSubject } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import type { Lists } from '../reading.ts';
import { indented, pascalName, sampleCitation, snakeName, UNWRITTEN } from '../sample.ts';
import type { SharedGroup } from '../shared.ts';

const grammarOf = (): Grammar => ({ name: 'ruby', separator: '::' });

export const ruby: Language<Lists, SharedGroup[]> = {
  name: 'Ruby',
  files: /\.rb$/,
  defaultTests: [
    '**/*_{spec,test}.rb',
    '**/{test,tests}/**/{test,spec}_*.rb',
    '**/{spec,test}/**/{support,shared*}/**/*.rb',
  ],
  grammarOf,
  read: treeReader(grammarOf, () => import('./read.ts')),
  load: async (testFiles) => (await import('../shared.ts')).includeSharedTests(testFiles),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest,
};

function sampleTest(subject: SampleSubject): Sample | undefined {
  const cited = sampleCitation(subject, 'test', '#');
  if (!cited) return undefined;
  const { host, key, words } = subject;
  const { above, statement, name } = cited;
  const block = (head: string, lines: (string | undefined)[]) => [head, ...indented(lines, '  '), 'end'];
  const body = [statement, `raise(${UNWRITTEN})`];
  const describe = /^\s*((?:RSpec\.)?describe)\b/m.exec(host?.text ?? '')?.[1];
  if (describe && !/^\s*class \w+(Test|Spec)\b/m.test(host?.text ?? '')) {
    const example = block(`it "${words.join(' ')}" do`, body);
    return { text: [...above, ...block(`${describe} "${name ?? key}" do`, example)].join('\n') };
  }
  const method = [...above, ...block(`def ${name ?? `test_${snakeName(subject)}`}`, body)];
  if (host) return { text: method.join('\n'), isMember: true };
  const text = [
    'require "minitest/autorun"',
    '',
    ...block(`class ${pascalName(subject)}Test < Minitest::Test`, method),
  ];
  return { text: text.join('\n'), newFile: `test/${snakeName(subject)}_test.rb` };
}
