import { join } from 'node:path';
import type { Command } from 'commander';
import { analyzeRepository, openWorkspace } from '../core/analyze.ts';
import { type CommonOptions, withCommonOptions } from '../core/command.ts';
import { applyLineEdits, UsageError } from '../core/model/diagnostic.ts';
import { formatLocation } from '../core/model/location.ts';
import { formatFindings, printable } from '../core/report/text.ts';
import { readForEditing, writeAtomically } from '../core/repository/disk.ts';
import { groupBy } from '../core/util/collections.ts';
import { plural } from '../core/util/text.ts';

export function registerFix(program: Command): void {
  withCommonOptions(program.command('fix'))
    .description('remove stale exception rows and drained debt, rewrite a stale census, and follow renames in links')
    .option('--dry-run', 'say what would change, and write nothing')
    .action(fix);
}

async function fix(options: CommonOptions & { dryRun?: boolean }): Promise<void> {
  const workspace = await openWorkspace(options);
  const analysis = await analyzeRepository(workspace);
  const { diagnostics } = analysis;
  const unread = diagnostics.filter(({ rule }) => rule === 'file-unreadable');
  if (unread.length > 0) {
    // What an unread file holds would look gone, and a repair would then delete its records.
    throw new UsageError(
      `${formatFindings(unread, workspace.registry)}Nothing was changed, because some input cannot be read.`,
    );
  }
  const repairable = diagnostics.filter(({ repair }) => repair);
  for (const finding of repairable) console.log(printable(`${formatLocation(finding)}  ${finding.message}`));
  const edits = groupBy(
    repairable.flatMap(({ repair = [] }) => repair),
    ({ file }) => file,
  );
  for (const [file, fileEdits] of options.dryRun ? [] : edits) {
    const path = join(workspace.repository.directory, file);
    writeAtomically(path, applyLineEdits(readForEditing(workspace.repository.directory, file), fileEdits));
  }
  const selfRepaired = repairable.filter(({ repair }) => repair?.length === 0).map(({ file }) => file);
  if (selfRepaired.length > 0 && !options.dryRun)
    for (const { repair } of workspace.registry.features) await repair?.(workspace, analysis);
  const files = new Set([...edits.keys(), ...selfRepaired]);
  const done = `${options.dryRun ? 'Would repair' : 'Repaired'} ${plural(repairable.length, 'finding')} in ${plural(files.size, 'file')}.`;
  console.log(repairable.length > 0 ? done : 'Nothing to repair.');
}
