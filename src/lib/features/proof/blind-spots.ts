import { posix } from 'node:path';
import type { Registry } from '../../core/feature.ts';
import type { Loader } from '../../core/load/loader.ts';
import { type TestFile, testAddress } from '../../core/model/test.ts';
import { append, groupBy } from '../../core/util/collections.ts';

/** What a test's source shows that a report may not have seen. Each of these only ever speaks for the test. */
export interface BlindSpot {
  /** It may run code in another process, over the network, or alongside other tests. */
  mayRunUnseen: boolean;
  /** It may get a result that was computed for another test. */
  mayUseCache: boolean;
  /** It uses the project's code or a fixture, so a report that leaves it out may be from a run without it. */
  usesProject: boolean;
  /** For each module of the project that it uses, the files that may be that module. */
  modules: string[][];
}

/** By the test's address. */
export type BlindSpots = ReadonlyMap<string, BlindSpot>;

/** Libraries and calls that start a process or a worker, or run tests side by side. */
const PROCESS =
  /\b(subprocess|child_process|multiprocessing|worker_threads|concurrent|execa|zx|pexpect|pytester|Popen|ProcessBuilder|Open3|os\/exec|exec\.Command|Command::\w+|Process\.Start|getRuntime|new Worker)\b|\b(spawn\w*|fork|popen|system|exec(File|[lv]\w*)?Sync|exec[lv]\w*)\(/;
/** Those that reach a server. In the project's own code they call other services, so they count only in test code. */
const NETWORK =
  /\b(import|from) (requests|httpx|aiohttp|urllib\d?|socket)\b|\b(axios|HttpClient|playwright|puppeteer|selenium|docker|testcontainers|http\.(Get|Post)|node:(https?|net))\b|\bfetch\(/;
const CACHE = /cache|memo(?!r)|singleton/i;
/** Comments and strings. A string of one word is kept, since it may name a module. */
const PROSE = /(?:^|\s)(?:\/\/|# ).*|^[ \t]*\/?\*.*|(['"`])[^'"`\n]*\1/gm;
const IMPORT =
  /^[ \t]*(?:import\s[^;'"()=]{0,2000}?\bfrom\s*['"].*|from\s+\S+\s+import\s+\([^)]{0,2000}\)|(?:import|from|using|use|#include)\s.*|(?:const|let|var)\s[^=;]{0,2000}=\s*require\(.*)/gm;
const DEFINITION = /\b(?:def|function|class|const|let|var)\s+(\w+)|^(\w+) ?=/gm;
const KEYWORDS = new Set('import from as type const let var require using use include static'.split(' '));
const SUPPORT_FILE = /(^|\/)((__)?(tests?|specs?|e2e)(__)?\/|conftest\.py$)/;

interface Module {
  file: string;
  runsUnseen: boolean;
  hasCache: boolean;
  /** It does more than pass on what other files export. */
  hasCode: boolean;
  names: string[];
}

/** Reads names, not syntax: a name that only happens to match errs on the side of the test. */
export async function findBlindSpots(
  loader: Loader,
  testFiles: readonly TestFile[],
  registry: Registry,
): Promise<BlindSpots> {
  const withTests = testFiles.filter(({ tests }) => tests.length > 0);
  const isTestFile = new Set(withTests.map(({ file }) => file));
  const code = (await loader.repository.glob('**/*')).filter((file) => registry.languageOf(file));
  const texts = new Map((await loader.quietly(() => loader.texts(code))).map(({ file, text }) => [file, text]));
  const modules = new Map<string, Module>();
  for (const [file, text] of texts) {
    const names = definedIn(text);
    modules.set(file, {
      file,
      runsUnseen: mentionsUnseen(text, SUPPORT_FILE.test(file)),
      hasCache: CACHE.test(withoutProse(text)),
      hasCode: names.length > 0,
      names,
    });
  }
  const byName = groupBy(
    [...modules.values()].filter(({ file }) => !isTestFile.has(file)),
    ({ file }) => moduleName(file),
  );
  spreadToHelpers(modules, texts, byName);
  const spots = new Map<string, BlindSpot>();
  for (const testFile of withTests) {
    const text = texts.get(testFile.file);
    const fixtures = (testFile.reliesOn ?? []).flatMap((file) => modules.get(file) ?? []);
    if (text !== undefined) addSpots(spots, testFile, text, byName, fixtures);
  }
  return spots;
}

/** A test helper that imports a launcher is a launcher too, however long the chain of helpers. */
function spreadToHelpers(
  modules: ReadonlyMap<string, Module>,
  texts: ReadonlyMap<string, string>,
  modulesByName: ReadonlyMap<string, Module[]>,
): void {
  const importers = new Map<string, Module[]>();
  for (const [file, helper] of modules) {
    const imports = (SUPPORT_FILE.test(file) && texts.get(file)?.match(IMPORT)) || [];
    for (const name of new Set(imports.flatMap(moduleWordsOf))) append(importers, name, helper);
  }
  const named = [...modulesByName].filter(([, each]) => each.some(({ runsUnseen }) => runsUnseen));
  const launchers = new Set(named.map(([name]) => name));
  for (const name of launchers) {
    for (const helper of importers.get(name) ?? []) {
      helper.runsUnseen = true;
      if (modulesByName.has(moduleName(helper.file))) launchers.add(moduleName(helper.file));
    }
  }
}

function addSpots(
  spots: Map<string, BlindSpot>,
  { tests }: TestFile,
  text: string,
  modulesByName: ReadonlyMap<string, Module[]>,
  fixtures: Module[],
): void {
  const lines = text.split('\n');
  const outside = [...lines];
  for (const { line, endLine } of tests) outside.fill('', line - 1, endLine);
  const around = outside.join('\n');
  const setUp = around.replace(IMPORT, '');

  const unseen = new Set(fixtures.flatMap(({ runsUnseen, names }) => (runsUnseen ? names : [])));
  const own = new Set([...definedIn(setUp), ...fixtures.flatMap(({ names }) => names)]);
  const cached = new Set(fixtures.flatMap(({ hasCache, names }) => (hasCache ? names : [])));
  const imported = new Map<string, string[]>();
  for (const [statement] of around.matchAll(IMPORT)) {
    const words = wordsOf(statement).filter((word) => !KEYWORDS.has(word));
    const modules = moduleWordsOf(statement).flatMap((word) => modulesByName.get(word) ?? []);
    const runsUnseen = mentionsUnseen(statement) || modules.some((module) => module.runsUnseen);
    const files = codeFiles(modules);
    const isOwn = modules.length > 0 || /['" ]\./.test(statement);
    for (const word of words) {
      if (runsUnseen) unseen.add(word);
      if (modules.some(({ hasCache }) => hasCache)) cached.add(word);
      if (isOwn) own.add(word);
      if (files.length > 0) imported.set(word, files);
    }
  }
  // In Java and C# a class of the same package needs no import.
  const classesNamed = (word: string) => (/^[A-Z]/.test(word) && modulesByName.get(word)) || [];
  const isUnseen = (word: string) => unseen.has(word) || classesNamed(word).some(({ runsUnseen }) => runsUnseen);
  const runsUnseen = (code: string) => mentionsUnseen(code) || wordsOf(withoutProse(code)).some(isUnseen);
  const isSetUpUnseen = runsUnseen(setUp);
  const isSetUpCached = CACHE.test(withoutProse(setUp));
  const isCached = (word: string) => cached.has(word) || classesNamed(word).some(({ hasCache }) => hasCache);

  for (const test of tests) {
    const body = lines.slice(test.line - 1, test.endLine).join('\n');
    const words = [...new Set(wordsOf(withoutProse(body)))];
    spots.set(testAddress(test), {
      mayRunUnseen: isSetUpUnseen || runsUnseen(body),
      mayUseCache: isSetUpCached || words.some(isCached),
      usesProject: words.some((word) => own.has(word)) || /\b(import|self\.(?!assert))/.test(body),
      modules: words.map((word) => imported.get(word) ?? codeFiles(classesNamed(word))).filter(({ length }) => length),
    });
  }
}

function mentionsUnseen(text: string, isTestCode = true): boolean {
  const code = withoutProse(text);
  return PROCESS.test(code) || (isTestCode && NETWORK.test(code));
}

function withoutProse(text: string): string {
  return text.replace(PROSE, (found, quote) => (quote && !found.includes(' ') ? found : ' '));
}

function codeFiles(modules: Module[]): string[] {
  return modules.flatMap(({ file, hasCode }) => (hasCode && !SUPPORT_FILE.test(file) ? file : []));
}

/** The word by which an import names the file. */
function moduleName(file: string): string {
  const { name, dir } = posix.parse(file);
  return /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
}

function definedIn(text: string): string[] {
  return [...text.matchAll(DEFINITION)].map(([, declared, assigned]) => (declared ?? assigned) as string);
}

function moduleWordsOf(statement: string): string[] {
  return statement.match(/[\w-]+/g) ?? [];
}

function wordsOf(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}
