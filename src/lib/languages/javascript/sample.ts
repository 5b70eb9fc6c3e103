import type { Sample, SampleSubject } from '../../core/language.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { memoise } from '../../core/util/collections.ts';
import { braced, isNumber, isPlainWord, ownCitation, snakeName, UNWRITTEN } from '../sample.ts';

const CALLED = /^[ \t]*(?:await )?(it|test|specify|(?:Deno|QUnit|tap|vitest)\.(?:test|it))(?=[.(])/gm;
const IMPORTED = /^(?:import|const|let|var)\b([^;='"]{1,500})(?:\bfrom\s*['"]|=\s*require\()/gm;

/** How a new file gets its test function, for the first of these packages that the project names. */
const RUNNERS: [name: string, testFunction: string, isGlobal?: true][] = [
  ['vitest', 'test'],
  ['jest', 'test', true],
  ['mocha', 'it', true],
  ['jasmine', 'it', true],
  ['@playwright/test', 'test'],
];

export function sampleTest(subject: SampleSubject): Sample | undefined {
  const { id, key, words, host, manifest = '' } = subject;
  const cited = ownCitation(subject, {});
  if (!cited && isPlainWord(id)) return undefined;
  const citing = subject.title ?? [isNumber(id) ? `Requirement ${id}` : id, ...words].join(' ');
  // Two tests with one title cannot be told apart in a report.
  const title = cited ? `${words.join(' ')} (${key})` : citing;
  const write = (testFunction: string) => {
    const parameter = /\bt\b/.test(cited?.statement ?? '') ? 't' : '';
    const head = `${testFunction}(${JSON.stringify(title)}, (${parameter}) =>`;
    const test = braced(head, [cited?.statement, `throw new Error(${UNWRITTEN})`], '  ');
    return `${[...(cited?.above ?? []), ...test].join('\n')});`;
  };
  if (host) return { text: write(testFunctionIn(host) ?? subject.settings.functions[0] ?? 'it') };
  const [runner = 'node:test', testFunction = 'test', isGlobal] =
    RUNNERS.find(([name]) => manifest.includes(`"${name}"`)) ?? [];
  const imports = isGlobal ? '' : `import { ${testFunction} } from "${runner}";\n\n`;
  return {
    text: imports + write(testFunction),
    newFile: `tests/${snakeName(subject)}.test.${isGlobal ? 'js' : 'mjs'}`,
  };
}

/** One that the file imports comes first, since another that it calls may be a parameter of its suite. */
const testFunctionIn = memoise(({ text }: Pick<SourceText, 'text'>): string | undefined => {
  const called = [...text.matchAll(CALLED)].map(([, name = '']) => name);
  const imported = [...text.matchAll(IMPORTED)].flatMap(
    ([, names = '']) => names.match(/(?<![\w$])(it|test)(?![\w$]| as |:)/g) ?? [],
  );
  return called.find((name) => imported.includes(name)) ?? imported[0] ?? called[0];
});
