import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { progressOf } from '../core/load/progress.ts';
import { packagePath } from '../core/package.ts';
import type { SiteData } from '../site/site.ts';
import { modulesOf, openRenderer } from './compile/index.ts';
import { markSite, replaceSite } from './output.ts';
import type { Route } from './routes.ts';
import { staticRoute } from './routes.ts';

/**
 * Renders the current session's site into `out`, and returns how many files it has. Every page is rendered every time,
 * so none can be stale.
 */
export async function buildSite(site: SiteData, root: string, out: string): Promise<number> {
  const renderer = await openRenderer(root, modulesOf(site));
  const previous = existsSync(out) ? out : undefined;
  try {
    return await replaceSite(out, (folder) => writeSite([staticRoute, ...renderer.routes], { folder, previous }));
  } finally {
    renderer.close();
  }
}

async function writeSite(routes: Route[], destination: Destination): Promise<number> {
  const writer = new SiteWriter(destination);
  const written = new Set<string>();
  try {
    for (const route of routes) {
      const files = await route.files();
      const step = progressOf(`Writing ${route.prefix || 'pages'}`, files.length);
      for (const { path, content } of files) {
        if (path.split(/[/\\]/).includes('..')) throw new Error(`The page ${path} would lie outside the site.`);
        if (!written.has(path)) await writer.write(path, await content());
        written.add(path);
        step();
      }
    }
    await writer.flush();
  } finally {
    await writer.close();
  }
  markSite(destination.folder, written);
  return written.size;
}

interface Destination {
  folder: string;
  /** The site that this one will replace. */
  previous?: string;
}

export interface Batch extends Destination {
  files: [path: string, content: string | Uint8Array][];
}

const BATCH_SIZE = 256 * 1024;
/** Bounds the memory that a slow disk can take up. */
const BATCHES_IN_FLIGHT = 16;

/** Writes files on a second core, while this one renders. */
class SiteWriter {
  private readonly pool = new Tinypool({
    filename: pathToFileURL(packagePath('dist/write.worker.js')).href,
    execArgv: [],
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: BATCHES_IN_FLIGHT + 1,
    // It keeps nothing from one batch to the next.
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  private readonly inFlight: Promise<void>[] = [];
  private readonly batch: Batch;
  private size = 0;

  constructor(destination: Destination) {
    this.batch = { ...destination, files: [] };
  }

  async write(path: string, content: string | Uint8Array): Promise<void> {
    this.batch.files.push([path, content]);
    this.size += content.length;
    if (this.size >= BATCH_SIZE) await this.flush(BATCHES_IN_FLIGHT);
  }

  /** Waits until every file is written, or all but so many batches. Throws what the writing threw. */
  async flush(unconfirmed = 0): Promise<void> {
    const written = this.pool.run({ ...this.batch, files: this.batch.files.splice(0) });
    // A failure is thrown when its batch is awaited below, which may be in a later call.
    written.catch(() => {});
    this.inFlight.push(written);
    this.size = 0;
    while (this.inFlight.length > unconfirmed) await this.inFlight.shift();
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
