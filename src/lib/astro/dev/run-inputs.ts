import { resolve } from 'node:path';
import type { Workspace } from '../../core/analyze.ts';
import { uncommittedFiles } from '../../core/repository/git.ts';
import { stampOf } from '../../core/repository/memory.ts';
import { globReach } from '../../core/repository/repository.ts';

/**
 * Results depend on files that are no part of the workspace: the reports, and any edited file, which makes them stale.
 * Gives a text that changes when one of those does, and tells `follow` where reports are or may come.
 */
export async function stampRunInputs(workspace: Workspace, follow: (file: string) => void): Promise<string> {
  const { reports = [] } = workspace.config;
  const { directory } = workspace.repository;
  if (reports.length === 0) return '';
  const { findReports } = await import('../../features/results/read.ts');
  const [{ files }, edited] = await Promise.all([findReports(directory, reports), uncommittedFiles(directory)]);
  const found = files.map(({ file }) => file);
  // To follow any name in a folder is to hear of the files that come there.
  const places = reports.map((pattern) => `${globReach(pattern).base || '.'}/*`);
  for (const file of [...found, ...places]) follow(resolve(directory, file));
  return [...found, ...edited].map((file) => `${file} ${stampOf(resolve(directory, file))}`).join('\n');
}
