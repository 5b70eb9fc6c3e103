import { hash } from 'node:crypto';
import type { Loader } from './load/loader.ts';
import type { CitationSettings } from './model/config.ts';
import { isId } from './model/id.ts';
import type { Node } from './model/node.ts';
import type { Origin, ReportCase } from './model/report.ts';
import type { Test, TestFile } from './model/test.ts';
import type { Reader, SourceText } from './read/reader.ts';

/**
 * All that Tracebook knows about the tests of one programming language. `TestData` and `FileData` are what it keeps in
 * the `data` of its tests and files, which no other code reads.
 */
export interface Language<TestData = unknown, FileData = unknown> {
  /** As the manual and the site show it. No two languages share one. */
  name: string;
  /** A language from outside changes this whenever its reader changes, since what it reads is cached. */
  version?: string;
  /** Matches the paths of its source files. */
  files: RegExp;
  /** Where its tests are when the config does not say. A glob that starts with `!` takes files out. */
  defaultTests: string[];
  read: Reader<CitationSettings, TestFile<TestData, FileData>>;
  /** The tree-sitter grammar of one of its files, where it has one. */
  grammarOf?(file: string): Grammar;
  /** Adds what other files say about its tests, such as a manifest. It returns copies, since its input is cached. */
  load?(testFiles: TestFile<TestData, FileData>[], loader: Loader): Promise<TestFile<TestData, FileData>[]>;
  /** Settles a file's tests once everything is loaded, and before they get their results. It too returns a copy. */
  link?(testFile: TestFile<TestData, FileData>, hasResults: boolean): TestFile;
  /** Without it, no case in a report is joined to a test in source. */
  convention?(): Promise<Convention<TestData>>;
  /** A todo that cites the ID, and runs where it is pasted. None if the language has no way to cite such an ID. */
  sampleTest(subject: SampleSubject): Sample | undefined;
}

export interface Sample {
  text: string;
  /** The text is a whole file, to be saved under this path. Otherwise it goes into the subject's `host`. */
  newFile?: string;
  /** It goes inside the host's class, and not at the end of the file. */
  isMember?: boolean;
}

/** Where a sample test is to go. */
export interface SampleContext extends SampleStyle {
  settings: CitationSettings;
  /** The test file to paste it into. A project with no tests has none. */
  host?: SourceText;
  /** The project's `package.json`, which names the runner where there is no host. */
  manifest?: string;
  /** Other tests of the project, in this language, cite by a marker. */
  usesMarkers?: boolean;
}

/** How the format of a requirement has tests cite it. */
export interface SampleStyle {
  /** The text of a comment. */
  tag?: string;
  /** A whole title, for tests that have titles. */
  title?: string;
}

export interface SampleSubject extends SampleContext {
  id: string;
  /** Part of an identifier, which no other requirement has: `REQ_001`, or letters made from an ID of another shape. */
  key: string;
  /** A name that holds the key cites the ID. */
  isCitedByKey: boolean;
  words: string[];
}

/** A language's sample test for a requirement. Numbers in the title are left out, since they could cite another ID. */
export function sampleTest(language: Language, id: string, title: string, context: SampleContext): Sample | undefined {
  const plain = title.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
  const words = (plain.match(/[a-z0-9]+/g) ?? []).filter((word) => !/\d/.test(word)).slice(0, 6);
  const isCitedByKey = isId(id) && /^[A-Za-z]+([-_.][A-Za-z]+)*([-_.]\d+)+$/.test(id);
  const key = isCitedByKey ? id.replace(/\W/g, '_') : lettersFrom(id);
  return language.sampleTest({ ...context, id, key, isCitedByKey, words: words.length > 0 ? words : ['holds'] });
}

/** `login/FR-001` in a name would cite the `FR-001` of the file's own feature. Consonants cite and spell nothing. */
function lettersFrom(id: string): string {
  const digits = [...hash('sha256', id, 'hex').slice(0, 7)];
  return digits.map((digit) => 'bcdfghjkmnpqrstv'.charAt(Number.parseInt(digit, 16))).join('');
}

export interface Grammar {
  /** Its name in `@vscode/tree-sitter-wasm`, unless it is bundled or has its own parser. */
  name: string;
  /** The language's own parser, in place of tree-sitter. It gives the root of the tree. */
  parse?(text: string): Promise<Node>;
  /** The build puts it in `dist/grammars`. */
  isBundled?: boolean;
  /** What joins a type and its member, where that is not a dot. */
  separator?: string;
  /** A compiler checks the file, so a syntax error inside a function that is no test is the grammar's own. */
  isCompiled?: boolean;
  /** Rewrites valid code that the grammar rejects, keeping every offset. Tried only when parsing fails. */
  simplify?(text: string): string;
  /** Does the same for code that the grammar accepted and misread. Undefined if the tree is right. */
  disambiguate?(text: string, root: Node): string | undefined;
}

/** How the runners of one language name its tests in their reports. */
export interface Convention<TestData = unknown> {
  namesOf(test: Test<TestData>): ReportedName[];
  /** Undefined when the case is not from a test file in this language. */
  addressOf(origin: Origin, name: string, units: UnitIndex): Address | undefined;
  /** The paths that a case may have, likeliest first. An empty one is the unit itself. */
  pathsOf(found: ReportCase, address: Address): string[][];
  /** One spelling for a path, whichever way a runner joins or escapes it. */
  keyOf(path: string[]): string;
  /** Whether the report would show this case as a pass even if the test had skipped itself. */
  hidesSkip?(test: Test<TestData>, found: ReportCase): boolean;
  /** What the same name means when it comes again in one suite of one report. */
  repeats?: 'retry-after-failure' | 'retry-hides-failure';
  /** A case with such a name is one test, and no hook, even where the source does not show it. */
  testNames?: RegExp;
  /** The part of a case's name that marks it as a failed set-up or tear-down. */
  hookNames?: RegExp;
  /**
   * Tests and suites have free-text titles, as in `describe('cart', …)`. Reports may then name no file, the rows of a
   * table may differ only in their suites, and a test that a filter left out is shown as skipped.
   */
  hasTitles?: boolean;
  /** Runners may leave out the suites between the unit and the test. */
  omitsSuites?: boolean;
  /** Any test may have cases beneath it. */
  hasSubtests?: boolean;
  /** Every case is a test, and none is a set-up or a tear-down. */
  hasNoHooks?: boolean;
  /** The cases that share a class and a suite all come from one file. */
  hasOriginPerFile?: boolean;
  /** Whether a failed case is the failure that its test expects, which the runner does not hold against the run. */
  failsAsExpected?(test: Test<TestData>, found: ReportCase): boolean;
  /** Which row of its test a case is, where its name alone does not tell. */
  rowOf?(found: ReportCase): string;
  /** Whether one case stands for everything beneath its name: each row of a table, or each test of a suite. */
  isWhole?(found: ReportCase): boolean;
  /** Two rows of a table may have the same name. */
  rowsMayShareNames?: boolean;
}

/** A name under which reports may show a test. `unit` is what they tell apart: a file, package, binary or class. */
export interface ReportedName {
  unit: string;
  path: string[];
}

/** Where an origin's cases may be, and the classes that stand between the unit and a case's own name. */
export interface Address {
  units: string[];
  classes: string[];
}

/** The units and test files of one language in a project. */
export interface UnitIndex {
  hasUnit(unit: string): boolean;
  /** The test files that end in a path, which a report wrote from some folder below the root. */
  endingIn(path: string): string[];
  /** The test files below the one folder that ends in a path. */
  below(folder: string): string[];
}

/** The unit of every test, for reports that name no file. */
export const ANY_FILE = '*';

/** Stands for any text in a reported name. */
export const WILDCARD = '\0';

/** What a runner fills in when it names a case: a template's expression, `$name`, `$0` or a printf verb. */
export const PLACEHOLDER = /\$\{[^}]*\}|\$[\w#]+(?:\.\w+)*|%[+#]?[\d.]*[a-zA-Z]|%[#$%]/g;

export function joinWords(path: string[]): string {
  return path.join(' ').replace(/\s+/g, ' ').trim();
}

/** The name of a function without the parameters that a runner adds: `[1-2]`, `(a: 1)` or `{String}`. */
export function withoutParameters(name: string): string {
  return name.replace(/\s*[[({<].*/s, '');
}
