import { posix } from 'node:path';
import { WILDCARD } from '../../../core/language.ts';
import { readCitation } from '../../../core/link/citations.ts';
import type { IdIndex } from '../../../core/link/ids.ts';
import type { Facts } from '../../../core/model/analysis.ts';
import { isNamedAsTest } from '../../../core/model/exception.ts';
import type { Origin, ReportCase, TestReport } from '../../../core/model/report.ts';
import { type Citation, isLive, type Test } from '../../../core/model/test.ts';
import { append, groupBy } from '../../../core/util/collections.ts';
import { isCode } from '../../../languages/index.ts';
import type { Match, Matcher } from './match.ts';
import { NameIndex } from './name-index.ts';

/** Past this many, cases that cite the same IDs from the same place are listed as one test. */
const MOST_LISTED = 20_000;

/** The files cited as evidence that are named as tests, in a language or for a framework that is not read. */
export function unreadTestFiles({ evidence, registry, testFiles }: Facts): string[] {
  const read = new Set(testFiles.map(({ file }) => file));
  return [...evidence.keys()].filter(
    (file) => isNamedAsTest(file) && !read.has(file) && isCode(file, registry.languages),
  );
}

/** Makes tests of the cases that say more than the source does: generated ones, and those in other languages. */
export class GeneratedTests {
  readonly all = new Map<string, Test>();
  /** IDs that a report's properties add to a test in source. */
  readonly added = new Map<Test, Citation[]>();
  private readonly ids: IdIndex;
  private readonly matcher: Matcher;
  private readonly citedFiles: ReadonlySet<string>;
  private readonly unreadByClass: Map<string, string[]>;
  private readonly parsed: Set<string>;
  private readonly unreadable: Set<string>;
  private readonly idle = new NameIndex<Test>();
  private readonly idsOfTest = new Map<Test, Set<string | undefined>>();

  constructor(facts: Facts, ids: IdIndex, matcher: Matcher) {
    const { testFiles, citedFiles } = facts;
    this.unreadByClass = groupBy(unreadTestFiles(facts), (file) => classKey(posix.parse(file).name));
    this.matcher = matcher;
    this.ids = ids;
    this.citedFiles = citedFiles;
    this.parsed = new Set(testFiles.map(({ file }) => file));
    const broken = testFiles.filter(({ problems }) => problems.some(({ rule }) => rule === 'test-syntax'));
    this.unreadable = new Set(broken.map(({ file }) => file));
    for (const { tests } of testFiles) {
      for (const test of tests) if (!isLive(test)) this.idle.add(`${WILDCARD} ${test.path.at(-1)}`, test);
    }
  }

  /** The test that stands for a case, if the case needs one of its own. */
  testFor(found: ReportCase, match: Match, report: TestReport): Test | undefined {
    const sources = [...match.tests, ...match.detached];
    const [source] = sources;
    if (match.inside.length === 0)
      return source ? this.rowOf(found, match, source, sources) : this.strayOf(found, match, report);
    // The labels of a suite's own case, such as a Go test's attributes, hold for each test inside it.
    for (const test of found.labels ? match.inside : []) {
      for (const citation of this.newCitations([], found, test.line, [test])) append(this.added, test, citation);
    }
    return undefined;
  }

  /** A row of a table may cite what its test does not. An unknown ID there is likelier to be data than a slip. */
  private rowOf(found: ReportCase, { isSkippedWithSuite }: Match, source: Test, sources: Test[]): Test | undefined {
    const { file, line, endLine, path } = source;
    const isOpen = source.templated || source.generates || source.detached;
    const isRow = isOpen || !found.name.endsWith(path.at(-1) ?? '');
    // Only the report shows the title of a computed suite, or of one that calls a shared test.
    const names = isOpen && this.matcher.conventionOf(file)?.hasTitles ? pathOf(found) : isRow ? [found.name] : [];
    const citations = this.newCitations(names, found, line, sources);
    if (citations.length === 0) return undefined;
    if (!isRow && sources.length === 1) {
      for (const citation of citations) append(this.added, source, citation);
      return undefined;
    }
    const { mode: written, reason } = sources.find((test) => !isLive(test)) ?? source;
    const mode = isSkippedWithSuite && written === 'live' ? 'skipped' : written;
    const own = [...(source.generates ? path : path.slice(0, -1)), found.name.split(/ [>›] /).at(-1) ?? ''];
    return this.remember(`${file}:${line}`, { file, line, endLine, path: own, mode, reason, citations });
  }

  private strayOf(found: ReportCase, match: Match, report: TestReport): Test | undefined {
    const { origin, name } = found;
    const { file = this.fileOfClass(origin), isSkippedWithSuite } = match;
    if (file && this.unreadable.has(file) && found.outcome !== 'failed') return undefined;
    const path = pathOf(found);
    const citations = this.cited(path, found, 1).map(({ citation }) => citation);
    // A reference or an evidence row may cite the whole file.
    const isCited = file && this.citedFiles.has(file) && (found.outcome === 'failed' || !this.parsed.has(file));
    if (citations.length === 0 && !isCited) return undefined;
    // Runners show a todo or an expected failure as a pass, so a namesake in source has the last word.
    const namesake = this.idle.fitting([` ${name}`]).find((test) => !file || test.file === file);
    const mode = namesake?.mode ?? (isSkippedWithSuite ? 'skipped' : 'live');
    const test: Test = { file: file ?? report.file, line: 1, endLine: 1, path, mode, citations, reportOnly: true };
    return this.remember(file ?? origin.file ?? '', test);
  }

  /** Reports of Scala or Dart may name only the class, as `shop.CartTest` for `cart_test.dart`. */
  private fileOfClass({ classname, file }: Origin): string | undefined {
    if (file || this.unreadByClass.size === 0) return undefined;
    const [outermost = ''] = classname.split('$');
    const [only, ...others] = this.unreadByClass.get(classKey(outermost.split(/[.:\\/]/).at(-1) ?? '')) ?? [];
    return others.length === 0 ? only : undefined;
  }

  /** What a case cites that its tests in source do not. */
  private newCitations(names: string[], found: ReportCase, line: number, sources: Test[]): Citation[] {
    return this.cited(names, found, line)
      .filter(({ id, citation }) =>
        id ? sources.every((test) => !this.idsOf(test).has(id)) : citation.form === 'marker',
      )
      .map(({ citation }) => citation);
  }

  /** One citation for each ID in a case's names and labels. */
  private cited(names: string[], { labels = [] }: ReportCase, line: number) {
    return [...names.filter((name) => /\d/.test(name)).map(labelOf), ...labels].flatMap(({ form, text }) =>
      readCitation({ form, text, line }, this.ids).map(({ id, written }) => {
        const citation: Citation = { form: form === 'marker' ? form : 'title', text: written, line };
        return { id, citation };
      }),
    );
  }

  private remember(place: string, test: Test): Test {
    const folded = [test.mode, place, ...test.citations.map(({ text }) => text)].join('\n');
    const own = [folded, ...test.path].join('\0');
    const isFolded = this.all.size >= MOST_LISTED && !this.all.has(own);
    const key = isFolded ? folded : own;
    // Keeping only copies lets the engine collect the many originals while they are young, which halves peak memory.
    const known = this.all.get(key) ?? structuredClone(isFolded ? { ...test, path: ['More generated cases'] } : test);
    this.all.set(key, known);
    return known;
  }

  private idsOf(test: Test): Set<string | undefined> {
    const ids =
      this.idsOfTest.get(test) ??
      new Set(test.citations.flatMap((each) => readCitation(each, this.ids.from(test.file))).map(({ id }) => id));
    this.idsOfTest.set(test, ids);
    return ids;
  }
}

function classKey(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

function pathOf({ origin, name }: ReportCase): string[] {
  const around = new Set([...(origin.isOneFile ? [] : origin.suites), origin.classname]);
  return [...[...around].filter((suite) => suite && suite !== origin.file && !name.includes(suite)), name];
}

function labelOf(text: string): Omit<Citation, 'line'> {
  return { form: /\s|[A-Za-z]-\d/.test(text) ? 'title' : 'name', text };
}
