import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import { LIMITS } from '../model/config.ts';
import { UsageError } from '../model/diagnostic.ts';
import type { Revision } from '../model/revision.ts';
import { OpenError, readIfFile, tryDisk } from './disk.ts';
import { findCheckout, gitPaths, hasRepository, readRevision } from './git.ts';
import { IgnoreRules } from './ignore-rules.ts';
import { type Memory, NO_MEMORY } from './memory.ts';
import {
  absentSubmodule,
  type ClosedFolder,
  globMatcher,
  globReach,
  looksInside,
  namesFolder,
  type Repository,
  tooLarge,
} from './repository.ts';

/** Windows and macOS open `Tests/a.py` for `tests/a.py`. A reference that passed there would then fail on Linux. */
function hasWrongCase(written: string, real: string): boolean {
  // On Linux such a difference is a link, as from `readme.md` to `README.md`.
  return process.platform !== 'linux' && written !== real && written.toLowerCase() === real.toLowerCase();
}

interface Entry {
  name: string;
  path: string;
  kind: 'file' | 'folder' | 'link' | 'other';
  isHidden: boolean;
  /** Asked only of what a glob reaches, and only once, since a long `.gitignore` is slow to apply. */
  isIgnored?: boolean;
}

function kindOf(dirent: Dirent): Entry['kind'] {
  if (dirent.isFile()) return 'file';
  if (dirent.isDirectory()) return 'folder';
  return dirent.isSymbolicLink() ? 'link' : 'other';
}

/** What is at a path. It leaves out all that an edit changes, so that a tree can outlive one. */
interface Stats {
  realPath: string;
  isFile: boolean;
  isFolder: boolean;
  isTooLarge: boolean;
}

/** The files on disk under a root. It remembers what exists, so make a new one to see files come or go. */
export class WorkingTree implements Repository {
  readonly directory: string;
  private readonly listings = new Map<string, Entry[] | OpenError>();
  private readonly stats = new Map<string, Stats | OpenError | undefined>();
  private readonly globs = new Map<string, { files: string[]; closed: ClosedFolder[] }>();
  private readonly ignoreRules: IgnoreRules;
  private forceAdded: Promise<string[]> | undefined;
  private absent: string[] | undefined;
  private tracked: Promise<string[]> | undefined;
  private readonly memory: Memory;

  constructor(root: string, memory = NO_MEMORY) {
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`The root ${root} is not a folder. Check --root.`);
    this.memory = memory;
    this.directory = realpathSync.native(root);
    memory.note(() => tryDisk(() => realpathSync.native(root)));
    this.ignoreRules = new IgnoreRules(this.directory, memory);
  }

  revision(): Promise<Revision> {
    const revision = this.memory.askGit(this.directory, 'revision', () => readRevision(this.directory));
    // Callers read files while git works. Node would crash on a failure that came before they await it.
    revision.catch(() => {});
    return revision;
  }

  async glob(pattern: string, onClosed?: (folder: ClosedFolder) => void): Promise<string[]> {
    let found = this.globs.get(pattern);
    if (!found) {
      const closed: ClosedFolder[] = [];
      found = { files: await this.find(pattern, (folder) => closed.push(folder)), closed };
      this.globs.set(pattern, found);
    }
    for (const folder of found.closed) onClosed?.(folder);
    return [...found.files];
  }

  private async find(pattern: string, onClosed: (folder: ClosedFolder) => void): Promise<string[]> {
    const { base, depth } = globReach(pattern);
    for (const path of this.absentSubmodules())
      if (looksInside(pattern, path)) onClosed(absentSubmodule(path, pattern));
    const start = this.stat(depth === 0 ? pattern : base);
    if (start instanceof OpenError && (start.folder || depth > 0)) {
      onClosed({ path: start.folder ?? base, fault: start.message });
      return [];
    }
    if (!start) this.reportOutside(base, onClosed, true);
    const isOpen = (path: string) => {
      if (!this.leadsToIgnored(path)) return this.has(path);
      const remedy = 'Commit that file, or name it in place of the link';
      onClosed({ path, fault: 'leads to a file that git ignores', remedy, isLink: true, isUntracked: true });
      return false;
    };
    if (depth === 0 || start instanceof OpenError || !start?.isFolder) return isOpen(pattern) ? [pattern] : [];
    const matches = globMatcher(pattern);
    const entersHidden = /(^|[/{,])\.|node_modules/.test(pattern.slice(base.length));
    const found = new Set<string>();
    const closed = new Map<string, OpenError>();
    let skippedIgnored = false;

    const walk = (folder: string, levelsLeft: number) => {
      const entries = this.list(folder);
      if (entries instanceof OpenError) return void closed.set(folder, entries);
      const fullPath = resolve(this.directory, folder);
      for (const entry of entries) {
        const { name, path, kind, isHidden } = entry;
        // Links to folders are not followed: they can loop, and their files are listed where they really are.
        const isFolder = kind === 'folder';
        const isSought = kind === 'link' && !isHidden && (matches(path) || looksInside(pattern, path));
        if (isSought) this.reportOutside(path, onClosed, matches(path));
        if (isFolder ? levelsLeft === 1 || name === '.git' || (isHidden && !entersHidden) : !matches(path)) continue;
        entry.isIgnored ??= this.ignoreRules.matches(fullPath, isFolder ? `${name}/` : name);
        if (entry.isIgnored) skippedIgnored = true;
        else if (isFolder) walk(path, levelsLeft - 1);
        else if (kind === 'file' || isOpen(path)) found.add(path);
      }
    };
    walk(base, depth);
    if (skippedIgnored) {
      // Git keeps tracking a file that `.gitignore` matches, so it is part of the project.
      this.forceAdded ??= this.listTracked('--ignored', '--exclude-standard');
      for (const path of await this.forceAdded) if (matches(path) && isOpen(path)) found.add(path);
    }
    for (const [path, { message: fault }] of closed) {
      this.tracked ??= this.listTracked();
      const tracked = await this.tracked;
      if (path === base || tracked.some((file) => file.startsWith(`${path}/`) && matches(file)))
        onClosed({ path: path || '.', fault });
      else if (namesFolder(pattern, path)) onClosed({ path, fault, isUntracked: tracked.length > 0 });
    }
    return [...found];
  }

  has(path: string): boolean {
    const stats = this.stat(path);
    return stats instanceof OpenError || stats?.isFile === true;
  }

  /** Whether git ignores the file, or the one that it is a link to. */
  isIgnored(path: string): boolean {
    return this.ignoreRules.ignores(join(this.directory, path)) || this.leadsToIgnored(path);
  }

  /** Whoever names an ignored path means it. Whoever names a link may not know where it leads. */
  leadsToIgnored(path: string): boolean {
    const written = join(this.directory, path);
    const stats = this.stat(path);
    if (stats instanceof OpenError || !stats?.isFile || stats.realPath === written) return false;
    return this.ignoreRules.ignores(stats.realPath) && !this.ignoreRules.ignores(written);
  }

  async read(paths: readonly string[]): Promise<(Uint8Array | Error)[]> {
    return paths.map((path) => {
      const stats = this.stat(path);
      if (stats instanceof OpenError) return stats;
      if (!stats?.isFile) return new Error('is not a file inside the root');
      if (stats.isTooLarge) return tooLarge();
      return this.memory.readFile(join(this.directory, path)) ?? new Error('was deleted during the run');
    });
  }

  /** Tells of a link that leads out of the root, to a folder or to a file that the pattern matches. */
  private reportOutside(path: string, onClosed: (folder: ClosedFolder) => void, isMatch: boolean): void {
    if (this.stat(path) || posix.normalize(path).startsWith('..')) return;
    const isFolder = this.memory.note(() => tryDisk(() => statSync(join(this.directory, path)).isDirectory()));
    if (typeof isFolder !== 'boolean' || !(isMatch || isFolder)) return;
    const remedy = 'Put a copy or a submodule in its place';
    onClosed({ path, fault: 'leads outside the root', remedy, isLink: true, isUntracked: true });
  }

  /** The folders that `.gitmodules` lists and that are empty, which is how git leaves one that is not checked out. */
  private absentSubmodules(): string[] {
    if (this.absent) return this.absent;
    const top = findCheckout(this.directory) ?? this.directory;
    const bytes = this.memory.note(() => readIfFile(join(top, '.gitmodules')));
    const listed = bytes instanceof Buffer ? [...bytes.toString().matchAll(/^[ \t]*path *= *"?([^"\r\n]+)/gm)] : [];
    this.absent = listed
      .map(([, path = '']) => relative(this.directory, join(top, path.trim())).replaceAll(sep, '/'))
      .filter((path) => {
        const entries = this.stat(path) && this.list(path);
        return Array.isArray(entries) && entries.length === 0;
      });
    return this.absent;
  }

  /** Undefined for what is missing, or outside the root once links are followed. */
  private stat(path: string): Stats | OpenError | undefined {
    if (!this.stats.has(path)) this.stats.set(path, this.statInsideRoot(path));
    return this.stats.get(path);
  }

  private statInsideRoot(path: string): Stats | OpenError | undefined {
    this.memory.onLook?.(path);
    const isInside = (full: string) => `${full}${sep}`.startsWith(join(this.directory, sep));
    const written = join(this.directory, path);
    const look = (): Stats | undefined => {
      const realPath = realpathSync.native(written);
      if (!isInside(realPath) || hasWrongCase(written, realPath)) return undefined;
      const stats = statSync(realPath);
      const isFile = stats.isFile();
      return { realPath, isFile, isFolder: stats.isDirectory(), isTooLarge: isFile && stats.size > LIMITS.fileBytes };
    };
    const found = this.memory.note(() => tryDisk(look));
    if (!(found instanceof OpenError)) return found;
    if (!isInside(written)) return undefined;
    const stats = new OpenError(found.cause);
    const parent = posix.dirname(path);
    const above = parent === '.' || parent === path ? undefined : this.stat(parent);
    if (above instanceof OpenError) stats.folder = above.folder ?? parent;
    else if (above && this.list(parent) instanceof OpenError) stats.folder = parent;
    return stats;
  }

  private list(folder: string): Entry[] | OpenError {
    const known = this.listings.get(folder);
    if (known) return known;
    this.memory.onLook?.(`${folder}/.gitignore`);
    // The dot makes this fail for a folder that can be listed but not entered.
    const full = `${join(this.directory, folder)}${sep}.`;
    const dirents = this.memory.note(() => tryDisk(() => readdirSync(full, { withFileTypes: true })), full) ?? [];
    const entryOf = (dirent: Dirent): Entry => {
      const { name } = dirent;
      const isHidden = name.startsWith('.') || name === 'node_modules';
      return { name, path: folder ? `${folder}/${name}` : name, kind: kindOf(dirent), isHidden, isIgnored: undefined };
    };
    const entries = dirents instanceof OpenError ? dirents : dirents.map(entryOf);
    this.listings.set(folder, entries);
    return entries;
  }

  private async listTracked(...filters: string[]): Promise<string[]> {
    const { directory } = this;
    const isInGit = await this.memory.askGit(directory, 'hasRepository', () => hasRepository(directory));
    return isInGit ? gitPaths(directory, 'ls-files', '-z', '--cached', ...filters) : [];
  }
}
