// Projects with a report in each format. Every test passes, and runs a line of code of its own.
import type { Chapter, Item } from './corpus.ts';
import { LANGUAGES } from './languages.ts';
import {
  type Files,
  functionName,
  markdown,
  markdownWithPython,
  perChapter,
  type Style,
  testTitles,
  withSettings,
} from './projects.ts';

interface Case {
  chapter: string;
  item: Item;
  words: string;
  title: string;
  /** Its function, where the ID is part of the name. */
  method: string;
  /** The line of code that it runs. */
  line: number;
  /** Its place among all cases, from 1. */
  number: number;
}

function casesOf(corpus: Chapter[]): Case[][] {
  let number = 0;
  return corpus.map(({ name: chapter, items }) =>
    items.flatMap((item, at) =>
      item.tests.map((words, index) => ({
        chapter,
        item,
        words,
        title: testTitles(item)[index] as string,
        method: functionName(`${item.id.replaceAll('-', '_')} ${words}`),
        line: 2 * at + 2,
        number: ++number,
      })),
    ),
  );
}

function reporting(style: Style | undefined, write: (chapters: Case[][]) => string): Style {
  return (corpus) =>
    withSettings({ ...style?.(corpus), 'reports/report': write(casesOf(corpus)) }, 'reports: [reports/report]');
}

/** Adds code in which each requirement has a function, under a comment that says so. */
function withCode(style: Style | undefined, extension: string, definition: (at: number) => string): Style {
  const comment = extension === 'py' ? '#' : '//';
  const code = ({ items }: Chapter) =>
    items.map(({ id }, at) => `${comment} @implements ${id}\n${definition(at)}\n`).join('');
  return (corpus): Files => ({ ...style?.(corpus), ...perChapter(corpus, (name) => `src/${name}.${extension}`, code) });
}

const typeScriptCode = withCode(markdown, 'ts', (at) => `export function rule${at}(a) { return a + ${at}; }`);
const pythonCode = withCode(markdownWithPython, 'py', (at) => `def rule${at}(a): return a + ${at}`);
const javaCode = withCode(LANGUAGES.Java, 'java', (at) => `class Rule${at} { int run(int a) { return a + ${at}; } }`);

const each = (chapters: Case[][], write: (found: Case) => string) => chapters.flat().map(write).join('\n');
const jsonLines = (values: unknown[]) => `${values.map((value) => JSON.stringify(value)).join('\n')}\n`;
const chapterOf = (cases: Case[]) => cases[0]?.chapter;
const testFileOf = (cases: Case[]) => `tests/${chapterOf(cases)}.test.ts`;

/** Every case has 2 KB of captured output. */
function junit(chapters: Case[][]): string {
  const suite = (cases: Case[]) =>
    `<testsuite name="${testFileOf(cases)}">\n${each([cases], ({ title, item }) => `<testcase classname="${testFileOf(cases)}" name="${title}" time="0.01"><system-out>${item.statement.repeat(6)}</system-out></testcase>`)}\n</testsuite>\n`;
  return `<testsuites>\n${chapters.map(suite).join('')}</testsuites>\n`;
}

function tap(chapters: Case[][]): string {
  return `TAP version 13\n${each(chapters, ({ number, title }) => `ok ${number} - ${title}`)}\n1..${chapters.flat().length}\n`;
}

function trx(chapters: Case[][]): string {
  const result = ({ number, method }: Case) =>
    `<UnitTestResult testId="${number}" testName="${method}" outcome="Passed" duration="00:00:00.01"/>`;
  const definition = ({ number, chapter, method }: Case) =>
    `<UnitTest id="${number}"><TestMethod className="${chapter}Tests" name="${method}"/></UnitTest>`;
  return `<TestRun><Results>${each(chapters, result)}</Results><TestDefinitions>${each(chapters, definition)}</TestDefinitions></TestRun>`;
}

function nunit(chapters: Case[][]): string {
  const testCase = ({ chapter, method }: Case) =>
    `<test-case name="${method}" methodname="${method}" classname="${chapter}Tests" result="Passed"/>`;
  const fixture = (cases: Case[]) =>
    `<test-suite type="TestFixture" name="${chapterOf(cases)}Tests" result="Passed">${each([cases], testCase)}</test-suite>`;
  return `<test-run result="Passed">${chapters.map(fixture).join('\n')}</test-run>`;
}

function cucumber(chapters: Case[][]): string {
  const document = (cases: Case[]) => {
    const children = cases.map(({ number, words }) => ({ scenario: { id: `s${number}`, name: words } }));
    const feature = { name: chapterOf(cases), children };
    return { gherkinDocument: { uri: `tests/${chapterOf(cases)}.feature`, feature } };
  };
  const run = ({ number }: Case) => [
    { pickle: { id: `p${number}`, astNodeIds: [`s${number}`], steps: [{}] } },
    { testCase: { id: `c${number}`, pickleId: `p${number}` } },
    { testCaseStarted: { id: `a${number}`, testCaseId: `c${number}` } },
    { testStepFinished: { testCaseStartedId: `a${number}`, testStepResult: { status: 'PASSED' } } },
    { testCaseFinished: { testCaseStartedId: `a${number}` } },
  ];
  const runs = chapters.flat().flatMap(run);
  return jsonLines([
    { testRunStarted: {} },
    ...chapters.map(document),
    ...runs,
    { testRunFinished: { success: true } },
  ]);
}

function lcov(chapters: Case[][]): string {
  return each(chapters, ({ title, chapter, line }) => `TN:${title}\nSF:src/${chapter}.ts\nDA:${line},1\nend_of_record`);
}

function jacoco(chapters: Case[][]): string {
  const lines = (cases: Case[]) => [...new Set(cases.map(({ line }) => `<line nr="${line}" mi="0" ci="3"/>`))];
  const file = (cases: Case[]) => `<sourcefile name="${chapterOf(cases)}.java">${lines(cases).join('')}</sourcefile>`;
  return `<report name="app"><package name="">${chapters.map(file).join('\n')}</package></report>`;
}

function coveragePy(chapters: Case[][]): string {
  const file = (cases: Case[]) => {
    const contexts: Record<number, string[]> = {};
    for (const { line, chapter, words } of cases)
      contexts[line] = [...(contexts[line] ?? []), `tests/test_${chapter}.py::${functionName(words)}|run`];
    const measured = { executed_lines: Object.keys(contexts).map(Number), missing_lines: [], contexts };
    return [`src/${chapterOf(cases)}.py`, measured];
  };
  return JSON.stringify({ files: Object.fromEntries(chapters.map(file)) });
}

function stryker(chapters: Case[][]): string {
  const mutant = ({ number, line }: Case) => ({
    id: `${number}`,
    mutatorName: 'ArithmeticOperator',
    status: 'Killed',
    location: { start: { line, column: 35 }, end: { line, column: 40 } },
    coveredBy: [`${number}`],
    killedBy: [`${number}`],
  });
  const tests = (cases: Case[]) => cases.map(({ number, title }) => ({ id: `${number}`, name: title }));
  return JSON.stringify({
    files: Object.fromEntries(chapters.map((cases) => [`src/${chapterOf(cases)}.ts`, { mutants: cases.map(mutant) }])),
    testFiles: Object.fromEntries(chapters.map((cases) => [testFileOf(cases), { tests: tests(cases) }])),
  });
}

function pit(chapters: Case[][]): string {
  const mutation = ({ chapter, line, method, number }: Case) =>
    `<mutation status="KILLED"><sourceFile>${chapter}.java</sourceFile><mutatedClass>Rule</mutatedClass><lineNumber>${line}</lineNumber><index>${number}</index><killingTests>${chapter}Test.${method}(${chapter}Test)</killingTests><succeedingTests/></mutation>`;
  return `<mutations>\n${each(chapters, mutation)}\n</mutations>`;
}

export const REPORTS: Record<string, Style> = {
  JUnit: reporting(markdown, junit),
  TAP: reporting(markdown, tap),
  TRX: reporting(LANGUAGES['C#'], trx),
  NUnit: reporting(LANGUAGES['C#'], nunit),
  Cucumber: reporting(LANGUAGES.Gherkin, cucumber),
  'LCOV by test': reporting(typeScriptCode, lcov),
  JaCoCo: reporting(javaCode, jacoco),
  'coverage.py': reporting(pythonCode, coveragePy),
  Stryker: reporting(typeScriptCode, stryker),
  PIT: reporting(javaCode, pit),
};
