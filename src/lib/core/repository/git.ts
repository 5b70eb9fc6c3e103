import { execFile, spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { UsageError } from '../model/diagnostic.ts';
import type { Revision } from '../model/revision.ts';
import { mayBeAlias, webAddress, withRealHost } from './remote.ts';

/** A repository's own git config can name a program for `fsmonitor`, and reading a repository never runs its code. */
export const GIT_OPTIONS = ['-c', 'core.fsmonitor=false', '--no-optional-locks'];

/** Git's messages are read, so they must be in English. A partial clone that fetches must not wait for a password. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
}

/** A failure of git, in its own words, less any credentials in an address. */
export class GitError extends UsageError {
  /** Git's exit code, or the system's code, such as `ENOENT`, if git did not start. */
  readonly code: number | string | undefined;

  constructor(words: string, code?: number | string) {
    super(`git failed: ${words.trim().replace(/\/\/[^/\s@]*@/g, '//')}`);
    this.code = code;
  }
}

/** What git printed. Any failure throws, so ask `hasRepository` first where there may be none. */
export async function git(directory: string, ...args: string[]): Promise<string> {
  try {
    const options = { cwd: directory, env: gitEnvironment(), maxBuffer: 1 << 30 };
    return (await promisify(execFile)('git', [...GIT_OPTIONS, ...args], options)).stdout;
  } catch (error) {
    const { stderr, message, code } = error as Error & { stderr?: string; code?: number | string };
    throw new GitError(stderr || message, code);
  }
}

/** The paths that a command given `-z` lists. */
export async function gitPaths(directory: string, ...args: string[]): Promise<string[]> {
  return (await git(directory, ...args)).split('\0').filter(Boolean);
}

/**
 * For commands that say "there is none" by exiting 1 with no error, such as `rev-parse --verify --quiet`, `merge-base`
 * and `config --get`. Gives the trimmed answer, or undefined for none.
 */
export async function gitLookup(directory: string, ...args: string[]): Promise<string | undefined> {
  try {
    return (await git(directory, ...args)).trim();
  } catch (error) {
    if (error instanceof GitError && error.code === 1 && !/\b(error|fatal): /.test(error.message)) return undefined;
    throw error;
  }
}

/** Git's trimmed answer, or undefined if it gives none for any reason. Only for callers to whom none is the safe answer. */
export function gitLookupSync(directory: string, ...args: string[]): string | undefined {
  const options = { cwd: directory, env: gitEnvironment(), encoding: 'utf8' } as const;
  const { status, stdout } = spawnSync('git', [...GIT_OPTIONS, ...args], options);
  return status === 0 ? stdout.trim() : undefined;
}

/** Where git looks for one of the user's own files, such as `ignore`. */
export function userGitFile(name: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', name);
}

/** The nearest folder, from this one upwards, that holds a `.git`. */
export function findCheckout(directory: string): string | undefined {
  if (lstatSync(join(directory, '.git'), { throwIfNoEntry: false })) return directory;
  return dirname(directory) === directory ? undefined : findCheckout(dirname(directory));
}

/** False only where there is no repository, or git is not installed. One that git refuses or cannot read throws. */
export async function hasRepository(directory: string): Promise<boolean> {
  const checkout = findCheckout(resolve(directory));
  if (checkout === undefined && !process.env.GIT_DIR) return false;
  try {
    await git(directory, 'rev-parse', '--git-dir');
    return true;
  } catch (error) {
    const { code, message } = error as GitError;
    if (code === 'ENOENT') return false;
    if (checkout === undefined || !message.includes('not a git repository (or any')) throw error;
    // Git says the same of a damaged `.git` as of a sound one beyond a mount point or GIT_CEILING_DIRECTORIES.
    const folder = join(checkout, '.git');
    if (readdirSync(folder).length > 0) await git(directory, 'rev-parse', '--resolve-git-dir', folder);
    return false;
  }
}

/** Whether HEAD names a commit. It does not outside a repository, or on a branch that has none yet. */
export async function hasCommits(directory: string): Promise<boolean> {
  return (await hasRepository(directory)) && !(await isUnborn(directory));
}

async function isUnborn(directory: string): Promise<boolean> {
  if (await gitLookup(directory, 'rev-parse', '--verify', '--quiet', 'HEAD')) return false;
  // This fails if the branch exists and is damaged.
  await git(directory, 'symbolic-ref', 'HEAD');
  return true;
}

/** It has no commit outside a repository, or on a branch that has none yet. */
export async function readRevision(directory: string): Promise<Revision> {
  if (!(await hasRepository(directory))) return { prefix: '' };
  const format = ['--no-show-signature', '--decorate=short', '--format=%H%n%cI%n%D'];
  const [log, prefix, remotes = ''] = await Promise.all([
    git(directory, 'log', '-1', ...format, 'HEAD', '--').catch(async (error) => {
      if (!(await isUnborn(directory))) throw error;
    }),
    git(directory, 'rev-parse', '--show-prefix'),
    gitLookup(directory, 'config', '--get-regexp', '^remote\\..*\\.url$'),
  ]);
  const [commit, date, names = ''] = log?.split('\n') ?? [];
  const [, name = '', written] =
    /^remote\.(origin)\.url (.*)$/m.exec(remotes) ?? /^remote\.(\S+)\.url (.*)$/m.exec(remotes) ?? [];
  const url =
    written && mayBeAlias(written) ? await withRealHost(await expandedUrl(directory, name, written)) : written;
  return {
    commit,
    date,
    branch: /HEAD -> ([^,]+)/.exec(names)?.[1],
    prefix: prefix.replace(/\n$/, ''),
    remote: url && webAddress(url),
  };
}

/** Applies `insteadOf` to a short name such as `gh:team/shop`. For a full name it may give a mirror, which has no pages. */
async function expandedUrl(directory: string, name: string, written: string): Promise<string> {
  if (/^[^:]*\.|:\/\//.test(written)) return written;
  return (await git(directory, 'remote', 'get-url', '--', name)).trim();
}

/** The files under a folder that differ from HEAD, each with git's letter for how. An untracked file is `A`, added. */
export type Changes = [status: string, file: string][];

/** Only for a repository that has a commit. */
export async function changesSinceHead(directory: string): Promise<Changes> {
  const [fields, untracked] = await Promise.all([
    gitPaths(directory, 'diff', '--name-status', '-z', '--relative', '--no-renames', '--no-ext-diff', 'HEAD', '--'),
    gitPaths(directory, 'ls-files', '-z', ...UNTRACKED),
  ]);
  const changes: Changes = [];
  for (let index = 0; index < fields.length; index += 2) changes.push(fields.slice(index, index + 2) as Changes[0]);
  return changes.concat(untracked.map((file) => ['A', file]));
}

const UNTRACKED = ['--others', '--exclude-standard'];

/** The revision, with all that a link to a file depends on: what is not committed, and the submodules under the folder. */
export async function withWorkingState(directory: string, revision: Revision, known?: Changes): Promise<Revision> {
  if (!revision.commit || !revision.remote) return revision;
  const [changes, submodules] = await Promise.all([known ?? changesSinceHead(directory), submodulesUnder(directory)]);
  const filesWith = (letters: string) =>
    new Set(changes.filter(([status]) => letters.includes(status)).map(([, file]) => file));
  return { ...revision, edited: filesWith('MT'), added: filesWith('A'), submodules };
}

async function submodulesUnder(directory: string): Promise<Map<string, Revision>> {
  const submodules = new Map<string, Revision>();
  if (!existsSync(join(findCheckout(directory) ?? directory, '.gitmodules'))) return submodules;
  for (const entry of await gitPaths(directory, 'ls-files', '-z', '--stage')) {
    const path = /^160000 [^\t]*\t(.*)/s.exec(entry)?.[1];
    if (!path || !existsSync(join(directory, path, '.git'))) continue;
    submodules.set(path, await withWorkingState(join(directory, path), await readRevision(join(directory, path))));
  }
  return submodules;
}

/** The files under a folder that differ from HEAD or are new, with paths that start there. None outside git. */
export async function uncommittedFiles(directory: string): Promise<Set<string>> {
  if (!(await hasRepository(directory))) return new Set();
  if (await isUnborn(directory)) return new Set(await gitPaths(directory, 'ls-files', '-z', '--cached', ...UNTRACKED));
  return new Set((await changesSinceHead(directory)).map(([, file]) => file));
}
