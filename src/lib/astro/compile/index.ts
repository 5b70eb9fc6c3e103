import { type ChildProcess, fork } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../../../package.json' with { type: 'json' };
import { cacheDirectory } from '../../core/load/cache.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { packagePath } from '../../core/package.ts';
import type { Contribution, SiteData } from '../../site/site.ts';
import type { Route } from '../routes.ts';
import { abandonedScratch, createScratch } from '../scratch.ts';

/** What is compiled along with the pages, though no page imports it. */
export interface Modules {
  /** The project's `.mdx` files. */
  documents: string[];
  /** The components of the features' panels and embeds. */
  components: string[];
}

export interface CompileJob extends Modules {
  staging: string;
  root: string;
}

export interface CompileResult {
  /** Every file that went in. */
  inputs: string[];
  fault?: string;
  /** Of a single document: the source of a `CompiledModule`. */
  code?: string;
}

/** Our pages as Astro compiled them. */
export interface Renderer {
  routes: Route[];
  close(): void;
}

export function modulesOf({ analysis, contributions }: SiteData): Modules {
  const documents = analysis.documents.map(({ file }) => file).filter((file) => file.endsWith('.mdx'));
  return { documents, components: componentsOf(contributions) };
}

export function componentsOf(contributions: readonly Contribution[]): string[] {
  const users = contributions.flatMap(({ panels = {}, embeds = {} }) => [
    ...Object.values(panels).flat(),
    ...Object.values(embeds),
  ]);
  return [...new Set(users.map(({ component }) => component))];
}

/**
 * Compiling takes longer than rendering thousands of pages, so the package ships its pages compiled. A project's own
 * MDX, and a component from outside the package, are code that has to be compiled with them.
 */
export async function openRenderer(root: string, modules: Modules, onRead?: (file: string) => void): Promise<Renderer> {
  const shipped = packagePath('dist/renderer');
  const isShipped = modules.documents.length === 0 && !modules.components.some(isAbsolute);
  if (isShipped && existsSync(shipped)) return { routes: await importRoutes(shipped), close() {} };
  const staging = createStaging();
  const close = () => removeStaging(staging);
  try {
    return { routes: await importRoutes(await compile({ staging, root, ...modules }, onRead)), close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Astro keeps global state, and a host site's Astro may be running in this process, so it compiles in another. */
export function startWorker(name: 'compile' | 'document', staging: string, ...args: string[]): ChildProcess {
  return fork(packagePath(`dist/${name}.worker.js`), args, {
    cwd: staging,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    env: { ...process.env, NODE_ENV: 'production', ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' },
  });
}

/** Sends a job, and gives the next answer. `onRead` hears of each file that went in, even if it did not compile. */
export async function askWorker(
  child: ChildProcess,
  job: CompileJob | string,
  onRead?: (file: string) => void,
): Promise<CompileResult> {
  const result = await new Promise<CompileResult>((resolve, reject) => {
    child.once('message', resolve).once('error', reject);
    child.once('exit', (code, signal) => reject(new Error(`Astro stopped while compiling (${signal ?? code}).`)));
    child.send(job);
  }).finally(() => child.removeAllListeners('exit').removeAllListeners('error'));
  // Vite writes paths with forward slashes on Windows too.
  for (const file of result.inputs) onRead?.(normalize(file));
  return result;
}

/** Returns the renderer's folder. */
export async function compile(job: CompileJob, onRead?: (file: string) => void): Promise<string> {
  const child = startWorker('compile', job.staging);
  const { fault } = await askWorker(child, job, onRead);
  child.disconnect();
  if (fault) throw job.documents.length > 0 ? mdxError(fault) : new Error(fault);
  return join(job.staging, 'dist/server');
}

export function mdxError(fault: string): UsageError {
  return new UsageError(
    `${fault.trim()}\n  Correct the MDX, or leave the file out of \`docs\` with a pattern that starts with "!".`,
  );
}

async function importRoutes(folder: string): Promise<Route[]> {
  const { routes }: { routes: Route[] } = await import(pathToFileURL(join(folder, 'entry.mjs')).href);
  return routes.map(({ prefix, files }) => ({
    prefix,
    files: async () =>
      (await files().catch(explain)).map(({ path, content }) => ({ path, content: () => content().catch(explain) })),
  }));
}

function explain(error: Error & { mdxFile?: string }): never {
  throw error.mdxFile ? mdxError(`${error.mdxFile}  ${error.message}`) : error;
}

const PREFIX = 'tracebook-staging-';

/**
 * Makes a folder for Astro to take as its project. Astro writes there as it works, which it may do neither in the
 * user's repository nor in our package.
 */
export function createStaging(): string {
  const staging = realpathSync.native(newFolder());
  const guides = JSON.stringify(packagePath('src/lib/astro/loaders.ts'));
  mkdirSync(join(staging, 'src/pages'), { recursive: true });
  writeFileSync(join(staging, 'package.json'), '{ "type": "module", "private": true }\n');
  writeFileSync(
    join(staging, 'src/content.config.ts'),
    `import { guides } from ${guides};\nexport const collections = { guides };\n`,
  );
  for (const name of Object.keys(manifest.dependencies)) {
    const places = createRequire(import.meta.url).resolve.paths(name) ?? [];
    const installed = places.map((folder) => join(folder, name)).find(existsSync);
    if (!installed) continue;
    const link = join(staging, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync.native(installed), link, 'junction');
  }
  return staging;
}

export function removeStaging(staging: string): void {
  rmSync(staging, { recursive: true, force: true });
}

function newFolder(): string {
  try {
    const folder = createScratch(cacheDirectory(), PREFIX);
    for (const abandoned of abandonedScratch(cacheDirectory(), PREFIX)) removeStaging(abandoned);
    return folder;
  } catch {
    return createScratch(tmpdir(), PREFIX);
  }
}
