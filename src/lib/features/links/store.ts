import { join } from 'node:path';
import type { Workspace } from '../../core/analyze.ts';
import { openEditableFile } from '../../core/command.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { withFileLock } from '../../core/repository/lock.ts';
import { WorkingTree } from '../../core/repository/working-tree.ts';
import { editLinks } from './file.ts';
import { type LinkChange, type LinkEntry, linksFile, pairKey } from './model.ts';
import { outdatedLinks } from './rules.ts';

/** The only way that links are written. The change is made to the file as it is now, so that other runs' entries stay. */
export async function writeLinks(workspace: Workspace, { remove = [], put = [] }: LinkChange): Promise<void> {
  const { directory } = workspace.repository;
  // A working tree remembers which files exist, and another run may have made this one since.
  const open = () =>
    openEditableFile({ ...workspace, repository: new WorkingTree(directory) }, 'links', linksFile(workspace.config));
  const { file } = open();
  if (remove.length + put.length === 0) return;
  const removed = new Set(remove.map(spell));
  const replacements = new Map(put.map((entry) => [pairKey(entry), entry]));
  await withFileLock(join(directory, file), () => {
    const { text, write } = open();
    const next = editLinks(file, text, (entries) => [
      ...entries.filter((entry) => !removed.has(spell(entry)) && !replacements.has(pairKey(entry))),
      ...replacements.values(),
    ]);
    if (next !== undefined) write(next);
  });
}

function spell({ id, test, rejected, by, agent, wording, statement, body }: LinkEntry): string {
  return JSON.stringify([id, test, rejected, by, agent, wording, statement, body]);
}

/** Gives entries today's names, and drops those that are obsolete. A pair that is both linked and rejected waits for a person. */
export async function repairLinks(workspace: Workspace, analysis: Analysis): Promise<void> {
  const { all, rejected } = analysis.links;
  const keysOf = (links: typeof all) => new Set(links.map(({ current }) => pairKey(current)));
  const disputed = keysOf(all.filter(({ status, current }) => status === 'doubted' && rejected.has(pairKey(current))));
  const outdated = keysOf(outdatedLinks(analysis));
  if (outdated.size === 0) return;
  const affected = all.filter(({ current }) => outdated.has(pairKey(current)) && !disputed.has(pairKey(current)));
  await writeLinks(workspace, {
    remove: affected.map(({ entry }) => entry),
    put: affected.filter(({ status }) => status !== 'obsolete').map(({ current }) => current),
  });
}
