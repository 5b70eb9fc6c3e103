// Finds the files that would be passed over in silence: specs that no setting names, and tests that are not read.
import { posix } from 'node:path';
import type { Registry } from '../feature.ts';
import { fileFormats } from '../format.ts';
import type { Facts } from '../model/analysis.ts';
import type { Problem } from '../model/diagnostic.ts';
import { isNamedAsTest } from '../model/exception.ts';
import { REVISED_ID_PATTERN } from '../model/id.ts';
import type { Declaration } from '../model/requirement.ts';
import { traceyReferences } from '../read/markers.ts';
import type { SourceText } from '../read/reader.ts';
import { scanIds } from '../read/scan.ts';
import { groupBy } from '../util/collections.ts';
import { inWords } from '../util/text.ts';
import type { Loader } from './loader.ts';
import { defaultRequirements, parseSpecs } from './requirements.ts';
import { literal, NOT_OURS } from './survey.ts';
import { loadTests } from './tests.ts';

/** Formats in which people write specs, and of which only the raw text is scanned. */
const OTHER_TEXT = ['txt', 'rst', 'adoc', 'asciidoc', 'org', 'tex'];
const OFFICE_FILE = /\.(docx?|odt|xlsx?|ods|reqifz?)$/i;
const SPEC_NAMES = '{[Ss]pec,[Ss]pecs,[Ss]pecification,[Ss]pecifications,[Rr]equirements,reqs,SPEC,REQUIREMENTS}';
const USUAL_PLACES = [`{,doc/,docs/}${SPEC_NAMES}/**`, `{,doc/,docs/}${SPEC_NAMES}.*`];

/**
 * Reads the files beside the `listed` ones, and where `requirements` is not set, those in the usual places too.
 * Call it last, since a file that another setting has read is accounted for.
 */
export async function loadUnlistedSpecs(
  loader: Loader,
  registry: Registry,
  listed: string[],
): Promise<Facts['unlistedSpecs']> {
  const { requirements } = loader.config;
  const formats = registry.requirementFormats;
  // Where each feature has a folder, the plans and tasks beside its spec number other things.
  const layouts = formats.flatMap(({ layouts = [] }) => layouts);
  const plain = listed.filter((file) => !layouts.some(({ path }) => path.test(file)));
  const folders = new Set(plain.map((file) => posix.dirname(file)));
  const exclusions = (requirements ?? defaultRequirements(registry)).filter((pattern) => pattern.startsWith('!'));
  const beside = [...folders].map((folder) => (folder === '.' ? '*' : `${literal(folder)}/*`));
  const defaults = [...beside, ...(requirements ? [] : USUAL_PLACES), ...exclusions, NOT_OURS];
  const near = await loader.select({ setting: 'requirements', patterns: undefined, defaults, speculative: true });

  const extensions = new Set([...fileFormats(formats).flatMap(({ extensions }) => extensions), ...OTHER_TEXT]);
  const isBeside = (file: string) => folders.has(posix.dirname(file));
  const others = near.filter((file) => !loader.hasParsed(file) && file !== loader.config.file);
  // Away from the specs, JSON is a schema, a snapshot or test data.
  const texts = others.filter(
    (file) => extensions.has(extensionOf(file)) && (isBeside(file) || extensionOf(file) !== 'json'),
  );
  // These files may be anything, so what is wrong with them is no finding.
  const parsed = await loader.quietly(() => parseSpecs(loader, registry, texts));
  const isLost = (file: string) =>
    OFFICE_FILE.test(file) && !parsed.get(file)?.declarations.length && !formats.some(({ ignores }) => ignores?.(file));
  if (!requirements) loader.problems.push(...others.filter(isLost).map(officeFile));
  return [...parsed].map(([file, { declarations, writtenIds }]) => ({
    file,
    isBeside: isBeside(file),
    declarations,
    writtenIds,
  }));
}

function extensionOf(file: string): string {
  return posix.extname(file).slice(1).toLowerCase();
}

function officeFile(file: string): Problem {
  const message = `${file} lies among the specs, and no requirement can be read from it.`;
  const hint =
    'List your specs under `requirements`. Export this one as Markdown, CSV or .xlsx, with a column of IDs, if it is one.';
  return { rule: 'file-unread', severity: 'warning', subject: file, message, hint, file, line: 1 };
}

/** What lies among tests and holds none. */
const TEST_DATA =
  /^(|json[l5c]?|ya?ml|toml|ini|cfg|conf|xml|[ct]sv|txt|mdx?|rst|html?|css|snap|golden|out|log|map|lock|pyc|png|jpe?g|gif|svg|pdf|zip|gz|bin|\w+proj)$/;

const NAMED_AS_TESTS = ['**/{test_*,test-*,*_test,*.test,*_spec,*.spec,*Test,*Tests}.*', '**/*.{robot,bats}', NOT_OURS];

/** One finding for each kind of test file that no language reads. */
export async function unreadTests(
  loader: Loader,
  registry: Registry,
  listed: string[],
  { declarations, testFiles }: Pick<Facts, 'declarations' | 'testFiles'>,
): Promise<Problem[]> {
  const { tests, reports } = loader.config;
  const isUnknown = (file: string) => !registry.languageOf(file) && !TEST_DATA.test(extensionOf(file));
  // A wildcard also takes in scripts and samples. A pattern that spells the extension means these files.
  const isMeant = (file: string) =>
    isNamedAsTest(file) || tests?.some((pattern) => pattern.split(/[.{},]/).includes(extensionOf(file)));
  const unread = listed.filter((file) => isUnknown(file) && isMeant(file));
  // The defaults name only the languages that are read. A test in another matters if it cites, and no report speaks for it.
  if (!tests && !reports?.length) {
    const named = await loader.select({
      setting: 'tests',
      patterns: undefined,
      defaults: NAMED_AS_TESTS,
      speculative: true,
    });
    const read = new Set(testFiles.map(({ file }) => file));
    const passedOver = new Set(listed.filter((file) => registry.languageOf(file) && !read.has(file)));
    const sources = await loader.quietly(() =>
      loader.texts(named.filter((file) => isUnknown(file) || passedOver.has(file))),
    );
    const declared = new Set(
      sources.length > 0 ? declarations.flatMap(({ id, marker }) => (marker ? [id, marker] : id)) : [],
    );
    for (const source of sources) {
      const tagged = source.text.match(new RegExp(REVISED_ID_PATTERN, 'gu')) ?? [];
      const marked = traceyReferences(source.text).flatMap(({ verb, marker }) => (verb === 'verify' ? marker : []));
      if ([...scanIds(source).map(({ id }) => id), ...tagged, ...marked].some((id) => declared.has(id)))
        unread.push(source.file);
    }
  }
  const languages = inWords(
    registry.languages.map(({ name }) => name),
    registry.languages.length,
  );
  return [...groupBy(unread, extensionOf)].map(([extension, files]) => ({
    rule: 'test-unread',
    subject: `*.${extension}`,
    message: `No test is read from ${inWords(files, 3)}, because no reader knows ${files.some(isUnknown) ? `.${extension} files` : 'that test framework'}.`,
    hint: `Tests are read in ${languages}. For others, put the IDs in test names and pass the reports.${tests ? ' Leave these files out of `tests`.' : ''}`,
    file: files[0] as string,
    line: 1,
  }));
}

export const NEAR_TESTS = [
  '**/{test,tests,spec,specs,e2e}/**',
  '**/*{test,tests,Test,Tests,spec,Spec,Specs,IT}.*',
  NOT_OURS,
];

/** Files that the default globs miss, though their tests cite a declared ID. Call it after the tests are loaded. */
export async function missedTests(loader: Loader, registry: Registry, declarations: Declaration[]): Promise<Problem[]> {
  if (loader.config.tests || declarations.length === 0) return [];
  const declared = new Set(declarations.map(({ id }) => id));
  const namesId = (source: SourceText) => scanIds(source).some(({ id }) => declared.has(id));
  const near = await loader.select({ setting: 'tests', patterns: undefined, defaults: NEAR_TESTS, speculative: true });
  const others = near.filter((file) => registry.languageOf(file) && !loader.hasParsed(file));
  const testFiles = await loader.quietly(async () => {
    const files = (await loader.texts(others)).filter(namesId).map(({ file }) => file);
    return loadTests(loader, registry, files);
  });
  return testFiles
    .filter(({ file, tests }) => tests.some(({ citations }) => citations.some(({ text }) => namesId({ file, text }))))
    .map(({ file }) => ({
      rule: 'test-unread',
      subject: file,
      message: `${file} holds tests that cite requirements, but is not among the usual test files, so they do not count.`,
      hint: 'List your test files under `tests`, with this one if your runner runs it.',
      file,
      line: 1,
    }));
}
