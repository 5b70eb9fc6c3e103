import { isDeepStrictEqual } from 'node:util';
import { type AnalyzeOptions, readSettings, type Workspace } from './analyze.ts';
import { openCache, type ParseCache } from './load/cache.ts';
import { LiveMemory } from './repository/memory.ts';
import { WorkingTree } from './repository/working-tree.ts';

/** A tree remembers every path that any edit has named, so now and then it is replaced all the same. */
const EDITS_PER_TREE = 100;

/**
 * The workspace of a process that outlives edits. It checks the disk before each use and relies on no watcher, so it is
 * never behind. Only what changed is listed, read, hashed or parsed again.
 */
export class LiveWorkspace {
  private readonly options: AnalyzeOptions;
  private readonly memory: LiveMemory;
  private tree: WorkingTree | undefined;
  private edits = 0;
  private cache: PrunedCache | undefined;
  private workspace: Workspace | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** `onLook` hears, in each use, of every path that the workspace depends on, so that `dev` can watch just those. */
  constructor(options: AnalyzeOptions, onLook?: (path: string) => void) {
    this.options = options;
    this.memory = new LiveMemory(onLook);
  }

  /**
   * Runs a task on the workspace as it is now, after any earlier task has ended. It is the same object for as long as
   * the files, the config, git's state and the date are the same. Reports are no part of it: each analysis reads them.
   */
  use<Result>(task: (workspace: Workspace) => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => task(await this.refresh()));
    this.queue = result.then(
      () => this.cache?.prune(),
      // What failed may be remembered, and may work the next time.
      () => this.reset(),
    );
    return result;
  }

  private async refresh(): Promise<Workspace> {
    const change = this.memory.refresh();
    if (change) this.workspace = undefined;
    if (change === 'layout') this.tree = undefined;
    if (change && ++this.edits % EDITS_PER_TREE === 0) this.reset();
    this.tree ??= new WorkingTree(this.options.root ?? '.', this.memory);
    this.cache ??= new PrunedCache(openCache(this.tree.directory));
    const { config, question, registry } = await readSettings(this.tree, this.options);
    const known = this.workspace;
    if (known && isDeepStrictEqual([config, question], [known.config, known.question])) return known;
    this.workspace = { repository: this.tree, config, question, cache: this.cache, registry };
    return this.workspace;
  }

  private reset(): void {
    this.memory.reset();
    this.tree = undefined;
    this.workspace = undefined;
  }
}

/** Keeps in memory only the facts that the latest analysis used. */
class PrunedCache implements ParseCache {
  private readonly cache: ParseCache;
  private kept = new Set<string>();
  private used = new Set<string>();

  constructor(cache: ParseCache) {
    this.cache = cache;
  }

  get(key: string): unknown {
    this.used.add(key);
    return this.cache.get(key);
  }

  set(key: string, facts: unknown, json?: string): void {
    this.used.add(key);
    this.cache.set(key, facts, json);
  }

  save(): void {
    this.cache.save?.();
  }

  prune(): void {
    if (this.used.size === 0) return;
    for (const key of this.kept) if (!this.used.has(key)) this.cache.delete?.(key);
    this.kept = this.used;
    this.used = new Set();
  }
}
