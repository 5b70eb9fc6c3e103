import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readIfFile, tryDisk } from './disk.ts';
import { findCheckout, gitLookupSync, userGitFile } from './git.ts';

/** All that a working tree learns from the disk and from git goes through this, so that it can be checked later. */
export interface Memory {
  /** Hears of each path from the root that is looked at. */
  onLook?(path: string): void;
  /** Finds out what is where. Give `path` if the answer can change only when that file or folder is written to. */
  note<Value>(look: () => Value, path?: string): Value;
  /** Gives the same object for as long as the file holds the same bytes. */
  readFile(path: string): ReturnType<typeof readBytes>;
  /** Asks a question that only commits, refs, the index and git's config bear on. */
  askGit<Value>(directory: string, question: string, ask: () => Value): Value;
}

function readBytes(path: string) {
  return tryDisk(() => readFileSync(path));
}

/** For a command that runs once. */
export const NO_MEMORY: Memory = { note: (look) => look(), readFile: readBytes, askGit: (_, __, ask) => ask() };

/** Longer than a tick of any disk's clock. FAT's is two seconds. */
const TICK_MILLISECONDS = 2500;

/** What a look found, with the means to tell whether it would find the same now. */
export class Observation<Value> {
  readonly value: Value;
  private readonly look: () => Value;
  private readonly stampOf: (() => string) | undefined;
  private stamp: string | undefined;
  private stampedAt: number;
  private trustsStamp = false;

  /** A stamp is cheaper than a look, and changes with each write that comes in a new tick of the disk's clock. */
  constructor(look: () => Value, stampOf?: () => string) {
    this.look = look;
    this.stampOf = stampOf;
    this.stamp = stampOf?.();
    this.stampedAt = performance.now();
    this.value = look();
  }

  /**
   * Two saves in one tick leave the same stamp, so it is trusted only after a look that came a whole tick later.
   * That is timed by our own clock, since a network disk's may be set differently.
   */
  holds(): boolean {
    const isTickOver = performance.now() - this.stampedAt > TICK_MILLISECONDS;
    const stamp = this.stampOf?.();
    const isSameStamp = stamp !== undefined && stamp === this.stamp;
    if (isSameStamp && this.trustsStamp) return true;
    if (!isSameStamp) this.stampedAt = performance.now();
    this.stamp = stamp;
    const holds = isDeepStrictEqual(this.look(), this.value);
    // A failure may pass with no write.
    this.trustsStamp = holds && isSameStamp && isTickOver && !(this.value instanceof Error);
    return holds;
  }
}

function observe<Value>(look: () => Value, path?: string): Observation<Value> {
  return new Observation(look, path === undefined ? undefined : () => stampOf(path));
}

/** A program can set a file's `mtime` back, but not its `ctime`. */
export function stampOf(path: string): string {
  const stats = tryDisk(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats || stats instanceof Error) return String(stats);
  return `${stats.dev} ${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

const holds = (observation: Observation<unknown>) => observation.holds();

/** The memory of a working tree that outlives an edit. */
export class LiveMemory implements Memory {
  private readonly follow: ((path: string) => void) | undefined;
  private readonly looked = new Set<string>();
  private layout: Observation<unknown>[] = [];
  private files = new Map<string, Observation<ReturnType<typeof readBytes>>>();
  private earlierFiles: typeof this.files = new Map();
  private readonly checkouts = new Map<string, { state: Observation<unknown>[]; answers: Map<string, unknown> }>();

  constructor(follow?: (path: string) => void) {
    this.follow = follow;
  }

  onLook(path: string): void {
    this.looked.add(path);
    this.follow?.(path);
  }

  note<Value>(look: () => Value, path?: string): Value {
    const observation = observe(look, path);
    this.layout.push(observation);
    return observation.value;
  }

  readFile(path: string) {
    let file = this.files.get(path);
    if (!file) {
      const earlier = this.earlierFiles.get(path);
      file = earlier?.holds() ? earlier : observe(() => readBytes(path), path);
      this.files.set(path, file);
    }
    return file.value;
  }

  askGit<Value>(directory: string, question: string, ask: () => Value): Value {
    const checkout = this.checkouts.get(directory) ?? { state: observeGit(directory), answers: new Map() };
    this.checkouts.set(directory, checkout);
    if (!checkout.answers.has(question)) checkout.answers.set(question, ask());
    return checkout.answers.get(question) as Value;
  }

  /**
   * Forgets what is no longer true, and says what that was. After a change of `contents` the tree can go on. After one of
   * `layout` it must be replaced, and the new one still gets the files and git's answers that did not change.
   */
  refresh(): 'layout' | 'contents' | undefined {
    for (const path of this.looked) this.follow?.(path);
    const moved = [...this.checkouts].filter(([, { state }]) => !state.every(holds));
    for (const [directory] of moved) this.checkouts.delete(directory);
    if (moved.length > 0 || !this.layout.every(holds)) {
      this.forgetLayout();
      return 'layout';
    }
    const edited = [...this.files].filter(([, file]) => !file.holds());
    for (const [path] of edited) this.files.delete(path);
    return edited.length > 0 ? 'contents' : undefined;
  }

  /** Keeps only the files' bytes, and of those only what the next tree reads. */
  reset(): void {
    this.checkouts.clear();
    this.forgetLayout();
  }

  private forgetLayout(): void {
    this.looked.clear();
    this.layout = [];
    this.earlierFiles = this.files;
    this.files = new Map();
  }
}

const OF_WORKTREE = ['HEAD', 'index', 'config.worktree', 'reftable/tables.list'];
const OF_REPOSITORY = ['config', 'packed-refs', 'reftable/tables.list', 'shallow', 'info/exclude', 'info/grafts'];

/** The files that hold git's state. Checking them takes far less time than starting git from a large process. */
function observeGit(directory: string): Observation<unknown>[] {
  const state: Observation<unknown>[] = [observe(() => findCheckout(directory))];
  const addFile = (path: string) => state.push(observe(() => readIfFile(path), path));
  const addFolder = (folder: string) => {
    const listing = observe(() => tryDisk(() => readdirSync(folder, { withFileTypes: true })), folder);
    state.push(listing);
    for (const entry of Array.isArray(listing.value) ? listing.value : [])
      (entry.isDirectory() ? addFolder : addFile)(join(folder, entry.name));
  };
  const top = findCheckout(directory) ?? directory;
  for (const name of ['.git', '.git/HEAD']) addFile(join(top, name));
  const [own, common] = gitLookupSync(top, 'rev-parse', '--git-dir', '--git-common-dir')?.split('\n') ?? [];
  if (!own || !common) return state;
  for (const name of OF_WORKTREE) addFile(resolve(top, own, name));
  for (const name of OF_REPOSITORY) addFile(resolve(top, common, name));
  addFolder(resolve(top, common, 'refs'));
  const origins = gitLookupSync(top, 'config', '--list', '--show-origin', '--name-only', '-z')?.split('\0') ?? [];
  const configs = origins.filter((origin) => origin.startsWith('file:')).map((origin) => resolve(top, origin.slice(5)));
  for (const path of new Set([join(homedir(), '.gitconfig'), userGitFile('config'), ...configs])) addFile(path);
  return state;
}
