import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Analysis } from '../../core/model/analysis.ts';
import { uncommittedFiles } from '../../core/repository/git.ts';
import { compareText } from '../../core/util/text.ts';
import { isStampFile } from '../results/stamps.ts';
import { isReleaseReport } from './opening.ts';

/** What a report says of its input, beyond the analysis. */
export interface Sources {
  /** The files that differ from the commit, or that it lacks. */
  uncommitted: string[];
  /** The SHA-256 of each test report that can be opened. */
  hashes: ReadonlyMap<string, string | undefined>;
}

export async function readSources(directory: string, { run, revision }: Analysis, out: string): Promise<Sources> {
  const hashes = new Map<string, string | undefined>();
  for (const { file } of run.reports) hashes.set(file, await hashFile(resolve(directory, file)));
  // Writing a report must not change the next one, and test reports are listed with their hashes.
  const isOutput = (file: string) => {
    const path = resolve(directory, file);
    return hashes.has(file) || isStampFile(file) || path === resolve(out) || isReleaseReport(path);
  };
  const changed = revision.commit ? [...(await uncommittedFiles(directory))] : [];
  return { hashes, uncommitted: changed.filter((file) => !isOutput(file)).sort(compareText) };
}

/** Undefined for a file that cannot be read, which the analysis has already reported. */
async function hashFile(path: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code) return undefined;
    throw error;
  }
  return hash.digest('hex');
}
