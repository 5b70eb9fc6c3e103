import { git, gitLookup, hasCommits } from '../../core/repository/git.ts';

const MOST_COMMITS = 300;

/** The files that each of the latest commits changed, as paths from the directory. None outside git. */
export async function recentChanges(directory: string): Promise<string[][]> {
  if (!(await hasCommits(directory))) return [];
  // A clone that was made without its trees would fetch them, commit by commit.
  if (await gitLookup(directory, 'config', '--get-regexp', '\\.partialclonefilter$', 'tree:')) return [];
  const options = ['--no-merges', '--no-renames', '--no-show-signature', '--relative', '--name-only', '-z'];
  const log = await git(directory, 'log', `-${MOST_COMMITS}`, ...options, '--format=%x01', 'HEAD', '--');
  return log.split('\x01\0').map((commit) => commit.replace(/^\n/, '').split('\0').filter(Boolean));
}
