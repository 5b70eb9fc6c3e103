// Where an offered test goes: the test file that suits each domain, and the project's language if it has no tests.

import { extname } from 'node:path';
import type { Language } from '../../core/language.ts';
import { linkedTestsOf } from '../../core/link/shared-lists.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { isLive, type Test } from '../../core/model/test.ts';
import { decode, type SourceText } from '../../core/read/reader.ts';
import type { Repository } from '../../core/repository/repository.ts';
import { groupBy } from '../../core/util/collections.ts';
import { isCode } from '../../languages/index.ts';

export interface Hosts {
  /** The file that holds most of a domain's tests. */
  byDomain: Map<string, SourceText>;
  /** The same for each language that has tests, the commonest first. */
  byLanguage: SourceText[];
  /** The language of the code in a project with no tests, if Tracebook reads it. */
  language?: Language;
  manifest?: string;
}

/** The distinct values, the most frequent first. */
export function byFrequency<Value>(values: Value[]): Value[] {
  return [...groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length).map(([value]) => value);
}

export async function loadHosts(repository: Pick<Repository, 'glob' | 'read'>, analysis: Analysis): Promise<Hosts> {
  const { requirements, testFiles, registry } = analysis;
  const cited = citingFiles(requirements);
  // Where only reports cite, the project's tests are in a language that is not read, whatever other tests lie about.
  const isByReport = cited.length === 0 && linkedTestsOf(requirements).some(({ reportOnly }) => reportOnly);
  if (isByReport) return { byDomain: new Map(), byLanguage: [] };
  const running = testFiles
    .map(({ file, tests }) => ({ file, count: tests.filter((test) => isLive(test) && !test.detached).length }))
    .filter(({ count }) => count > 0);
  const total = (files: FileCount[]) => files.reduce((sum, { count }) => sum + count, 0);
  const ofLanguages = [...groupBy(cited.length > 0 ? cited : running, ({ file }) => registry.languageOf(file)).values()]
    .sort((a, b) => total(b) - total(a))
    .flatMap(fullestFile);
  const ofDomains = [...groupBy(requirements, ({ domain }) => domain)].flatMap(([domain, members]) =>
    fullestFile(citingFiles(members)).map((file) => ({ domain, file })),
  );
  const files = [...new Set([...ofLanguages, ...ofDomains.map(({ file }) => file), 'package.json'])];
  const sources = new Map<string, SourceText>();
  for (const [index, bytes] of (await repository.read(files)).entries()) {
    const [file, text] = [files[index] as string, decode(bytes)];
    if (typeof text === 'string') sources.set(file, { file, text });
  }
  const byDomain = new Map<string, SourceText>();
  for (const { domain, file } of ofDomains) {
    const source = sources.get(file);
    if (source) byDomain.set(domain, source);
  }
  const byLanguage = ofLanguages.flatMap((file) => sources.get(file) ?? []);
  if (byLanguage.length > 0) return { byDomain, byLanguage };
  const code = (await repository.glob('**/*')).filter((file) => isCode(file, registry.languages));
  const [commonest] = byFrequency(code.map((file) => registry.languageOf(file) ?? extname(file)));
  const language = typeof commonest === 'string' ? undefined : commonest;
  return { byDomain, byLanguage, language, manifest: sources.get('package.json')?.text };
}

interface FileCount {
  file: string;
  count: number;
}

/** The file with the highest count, if there is any. */
function fullestFile(files: FileCount[]): string[] {
  return files
    .toSorted((a, b) => b.count - a.count)
    .slice(0, 1)
    .map(({ file }) => file);
}

/** Each file with its links to tests that run. A test pasted into a file that is skipped, or is a shared suite, would not. */
function citingFiles(requirements: Requirement[]): FileCount[] {
  const runs = (test: Test) => isLive(test) && !test.reportOnly && !test.detached;
  const counts = new Map<string, number>();
  for (const [links, sharers] of groupBy(requirements, ({ tests }) => tests))
    for (const { test } of links) if (runs(test)) counts.set(test.file, (counts.get(test.file) ?? 0) + sharers.length);
  return [...counts].map(([file, count]) => ({ file, count }));
}
