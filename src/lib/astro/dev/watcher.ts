import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

/** Editors keep swap and backup files beside the one being edited. */
const SCRATCH_FILE = /^[.#]|~$|\.(tmp|swp)$|^\d+$/;

/**
 * Watches only the folders of what was looked at, so that a repository's dependencies and build output cost nothing.
 * chokidar stats and watches each file too: for 8,000 paths it took 2 s and 110 MB, against 0.1 s and 10 MB here.
 */
export class Watcher {
  private readonly root: string;
  private readonly onChange: (file: string) => void;
  private readonly files = new Set<string>();
  private readonly folders = new Map<string, FSWatcher>();

  constructor(root: string, onChange: (file: string) => void) {
    this.root = root;
    this.onChange = onChange;
  }

  /** Reports edits to the file, which need not exist yet, and files that come or go beside it. */
  add(file: string): void {
    this.files.add(file);
    let folder = dirname(file);
    this.watchFolder(folder);
    while (folder.startsWith(this.root + sep)) {
      this.files.add(folder);
      folder = dirname(folder);
      this.watchFolder(folder);
    }
  }

  /** Forgets which files matter. Files that come or go are still reported. */
  clear(): void {
    this.files.clear();
  }

  close(): void {
    for (const watcher of this.folders.values()) watcher.close();
    this.folders.clear();
  }

  private watchFolder(folder: string): void {
    if (this.folders.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) =>
        this.notice(event, join(folder, name ?? '')),
      );
      this.folders.set(
        folder,
        watcher.on('error', () => this.forget(folder)),
      );
    } catch (error) {
      // A folder that does not exist yet is noticed by the one around it. The analysis reports a closed one.
      if (!['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  private notice(event: string, file: string): void {
    if (event === 'rename') this.forget(file);
    if (this.files.has(file) || (event === 'rename' && !SCRATCH_FILE.test(basename(file)))) this.onChange(file);
  }

  /** A watch follows a folder when it is moved or deleted, and must be set again on what takes its place. */
  private forget(path: string): void {
    if (!this.folders.has(path)) return;
    for (const [folder, watcher] of this.folders) {
      if (!`${folder}${sep}`.startsWith(path + sep)) continue;
      watcher.close();
      this.folders.delete(folder);
    }
  }
}
