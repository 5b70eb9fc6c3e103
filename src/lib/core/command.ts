import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { type AnalyzeOptions, analyzeRepository, type Workspace } from './analyze.ts';
import type { Analysis } from './model/analysis.ts';
import { type Diagnostic, UsageError } from './model/diagnostic.ts';
import { formatFindings, printable } from './report/text.ts';
import { readForEditing, writeAtomically } from './repository/disk.ts';

declare module './feature.ts' {
  interface Feature<Name extends string = string> {
    /** Settles, for `fix`, those of its findings whose `repair` is empty, in a file that other runs may be writing. */
    repair?(workspace: Workspace, analysis: Analysis): Promise<void>;
  }
}

export interface VerdictOptions {
  warn?: boolean;
  strict?: boolean;
}

export type CommonOptions = AnalyzeOptions & VerdictOptions;

export function collect(value: string, earlier?: string[] | false): string[] {
  return [...(earlier || []), value];
}

export function withCommonOptions(command: Command): Command {
  return command
    .option('--root <dir>', "the project's folder", '.')
    .option('--config <file>', "a config in place of the root's tracebook.yaml")
    .option('--reports <glob>', 'test reports, in place of the configured ones (repeatable)', collect)
    .option('--no-reports', 'judge from source alone, whatever reports are configured')
    .option('--today <date>', 'the day to judge expiry by, as YYYY-MM-DD')
    .addOption(new Option('--warn', 'exit 0 despite findings').conflicts('strict'))
    .option('--strict', 'fail on warnings too');
}

export function formatOption(formats: string[]): Option {
  return new Option('--format <name>', 'the output format').choices(formats).default(formats[0]);
}

export function passes({ ok, findings }: Analysis, { warn, strict }: VerdictOptions): boolean {
  return warn === true || (ok && !(strict && findings.warnings > 0));
}

/** Not in CI or a pipe, where the output is often parsed. */
export function wantsColour(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

export interface HistoryOptions {
  history?: string;
}

export function historyOption(): Option {
  return new Option('--history <dir>', 'the folder of snapshots, in place of the configured one');
}

export interface EditableFile {
  file: string;
  /** As it is on disk. Undefined when there is no file yet. */
  text: string | undefined;
  /** Returns whether that changed the file. */
  write(text: string): boolean;
}

/** Opens the file that a setting names, which must be one that `check` will read. `file` is undefined when it is off. */
export function openEditableFile(
  { config, repository }: Workspace,
  setting: string,
  file: string | undefined,
): EditableFile {
  if (file === undefined) throw new UsageError(`\`${setting}\` is turned off in ${config.file}. Give it a path.`);
  const path = join(repository.directory, file);
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  const fromRoot = relative(repository.directory, realpathSync.native(existing));
  if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot) || (existing === path && !repository.has(file)))
    throw new UsageError(`\`${setting}\` names ${file}, which is not a file inside the root.`);
  const text = existing === path ? readForEditing(repository.directory, file) : undefined;
  return {
    file,
    text,
    write(next) {
      if (next !== text) writeAtomically(path, next);
      return next !== text;
    },
  };
}

/** What a run with no reports would find, so that what is recorded now holds for such a run too. */
export async function analyzeWithoutReports(workspace: Workspace, analysis: Analysis): Promise<Analysis> {
  if (!analysis.run.supplied) return analysis;
  return analyzeRepository({ ...workspace, config: { ...workspace.config, reports: [] } });
}

export function say(...lines: string[]): void {
  for (const line of lines) console.log(printable(line));
}

/** Shows the findings that stand in the way, and makes the command exit 1. */
export function stop({ registry }: Workspace, findings: Diagnostic[], ...lines: string[]): void {
  process.stdout.write(formatFindings(findings, registry));
  say(...lines);
  process.exitCode = 1;
}
