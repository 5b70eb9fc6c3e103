import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { tryDisk } from '../../core/repository/disk.ts';

/** How every release report starts. */
export const OPENING = '<!doctype html>\n<!-- Tracebook release report -->\n';

/** Whether `report` wrote this file, so that it is no change to the project. */
export function isReleaseReport(path: string): boolean {
  const start = tryDisk(() => {
    if (!/\.html?$/i.test(path) || !lstatSync(path).isFile()) return undefined;
    const [descriptor, bytes] = [openSync(path, 'r'), Buffer.alloc(OPENING.length)];
    try {
      readSync(descriptor, bytes);
    } finally {
      closeSync(descriptor);
    }
    return bytes.toString();
  });
  return start === OPENING;
}
