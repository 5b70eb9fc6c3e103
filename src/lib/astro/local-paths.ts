// Reports come with paths of the machine that made them, which can name a user, a customer or another project.
import { homedir } from 'node:os';
import { posix } from 'node:path';
import type { Analysis } from '../core/model/analysis.ts';
import type { Problem } from '../core/model/diagnostic.ts';
import type { LineCount } from '../core/model/run.ts';
import { hasFileOrFolder, type Repository } from '../core/repository/repository.ts';
import { isOutsideRoot } from '../core/util/paths.ts';

const NAME = '[^\\s\\\\/:"\'`<>()]{1,255}';
const FILE_NAME = `(?=${NAME}\\.[A-Za-z]\\w{0,9}\\b)`;
/** The folders before a file's name. With no extension to the name, `/api/users` is likelier a route than a file. */
const ABSOLUTE_FOLDERS = new RegExp(
  `(?<![^\\s"'\`(\\[=,@])(?:file://)?(?:/?[A-Za-z]:)?(?:[\\\\/]{1,2}${NAME}){1,40}[\\\\/]{1,2}${FILE_NAME}`,
  'g',
);
const CLIMBING_FOLDERS = new RegExp(`(?<![\\w./\\\\])\\.\\.[\\\\/](?:${NAME}[\\\\/]){0,40}${FILE_NAME}`, 'g');

/** Rewrites what an analysis took from reports, so that a file outside the root goes by its name alone. */
export async function hideLocalPaths(analysis: Analysis, repository: Repository): Promise<void> {
  const { run, testFiles } = analysis;
  const labels = folderLabels(repository.directory ?? '', run.reports);
  const inFinding = (text: string) =>
    /[\\/]/.test(text)
      ? labels.reduce((rest, [folder, label]) => rest.replace(folder, label), text).replace(ABSOLUTE_FOLDERS, '…/')
      : text;
  const inReport = (text: string) => inFinding(text).replace(CLIMBING_FOLDERS, '…/');

  const hidden = <Finding extends Problem>(finding: Finding) => {
    // Other findings may quote a document's links, which climb with `../` too and stay inside the root.
    if (/^(report|coverage|result|glob)-/.test(finding.rule)) return withStrings(finding, inReport);
    return run.reports.length > 0 ? withStrings(finding, inFinding) : finding;
  };
  analysis.diagnostics = analysis.diagnostics.map(hidden);
  analysis.problems = analysis.problems.map(hidden);
  for (const [subject, problems = []] of Object.entries(analysis.unread))
    analysis.unread[subject] = problems.map(hidden);
  if (run.reports.length === 0) return;
  rewriteStrings(run, inReport);
  for (const testFile of testFiles) {
    if (inReport(testFile.file) !== testFile.file) testFile.file = inReport(testFile.file);
    for (const test of testFile.tests) rewriteStrings(test.reportOnly ? test : [test.result, test.doubt], inReport);
  }
  if (run.lineCoverage) run.lineCoverage.byFolder = await ownFolders(run.lineCoverage.byFolder, repository);
}

/** What to write for each folder that is known to be local. Reports' folders are numbered, to tell namesakes apart. */
function folderLabels(root: string, reports: readonly { file: string }[]): [folder: RegExp, label: string][] {
  const own = `${root.replaceAll('\\', '/')}/`;
  const outside = reports.map(({ file }) => file).filter((file) => isOutsideRoot(file) && !file.startsWith(own));
  const folders = [...new Set(outside.map((file) => `${posix.dirname(file)}/`))];
  const labels = new Map([
    [`${homedir().replaceAll('\\', '/')}/`, '/home/'],
    ...folders.map((folder, index) => [folder, folders.length > 1 ? `…${index + 1}/` : '…/'] as const),
    [own, ''],
  ]);
  const patternOf = (folder: string) => folder.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('/', '[\\\\/]');
  return [...labels]
    .filter(([folder]) => !/^[./]+$/.test(folder))
    .sort(([a], [b]) => b.length - a.length)
    .map(([folder, label]) => [new RegExp(`(?:file://|(?<![\\w./]))${patternOf(folder)}`, 'g'), label]);
}

/** A copy, since a reader's problems are cached, and `dev` shows them again after the reports are gone. */
function withStrings<Value>(value: Value, rewrite: (text: string) => string): Value {
  const copy = structuredClone(value);
  rewriteStrings(copy, rewrite);
  return copy;
}

function rewriteStrings(value: unknown, rewrite: (text: string) => string): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (typeof member !== 'string') rewriteStrings(member, rewrite);
    else if (rewrite(member) !== member) Object.assign(value, { [key]: rewrite(member) });
  }
}

/** Line coverage by folder, with the folders that the repository lacks added up under one name. */
async function ownFolders(byFolder: Record<string, LineCount>, repository: Repository) {
  const folders = new Map<string, LineCount>();
  for (const [folder, { covered, counted }] of Object.entries(byFolder)) {
    const name = (await hasFileOrFolder(repository, folder)) ? folder : '(not in the repository)';
    const sum = folders.get(name) ?? { covered: 0, counted: 0 };
    folders.set(name, { covered: sum.covered + covered, counted: sum.counted + counted });
  }
  return Object.fromEntries(folders);
}
