import { hash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../model/diagnostic.ts';
import { isTemporaryOf, OpenError, tryDisk } from './disk.ts';

/** No edit takes this long, so an older claim was left by a run on another machine, or under a process ID now reused. */
const ABANDONED_AFTER_MS = 60_000;

/**
 * Runs an edit while no other run edits the file. Each run makes a claim file of its own, and goes on only if it then
 * sees no other. With one shared lock file, two runs that both found it abandoned could each remove the other's.
 */
export async function withFileLock<Result>(path: string, edit: () => Result): Promise<Result> {
  const folder = dirname(path);
  const prefix = `.${basename(path)}.lock-`;
  const machine = hash('sha256', hostname(), 'hex').slice(0, 8);
  const own = `${prefix}${machine}-${process.pid}-${randomUUID()}`;
  const isHeld = (name: string) => {
    const [host, pid] = name.slice(prefix.length).split('-');
    const made = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made < ABANDONED_AFTER_MS && (host !== machine || isRunning(Number(pid)))) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  };
  for (;;) {
    const failure = tryDisk(() => {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, own), '');
      return 'claimed';
    });
    if (failure !== 'claimed')
      throw new UsageError(
        `${folder} ${failure instanceof OpenError ? failure.message : 'is no folder'}, so nothing was written.`,
      );
    try {
      const names = readdirSync(folder);
      if (!names.some((name) => name.startsWith(prefix) && name !== own && isHeld(name))) {
        // Only a run that was killed while it wrote can have left one.
        for (const name of names) if (isTemporaryOf(basename(path), name)) rmSync(join(folder, name), { force: true });
        return edit();
      }
    } finally {
      rmSync(join(folder, own), { force: true });
    }
    await sleep(5 + Math.random() * 50);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
