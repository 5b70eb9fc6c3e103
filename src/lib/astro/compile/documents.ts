import type { ChildProcess } from 'node:child_process';
import { join, sep } from 'node:path';
import { runInThisContext } from 'node:vm';
import type { MdxContent } from '../session.ts';
import { askWorker, createStaging, mdxError, removeStaging, startWorker } from './index.ts';

/** A document with all that it imports, but for Node's modules and Astro's runtime, which `load` gives it. */
type CompiledModule = (load: (id: string) => Promise<unknown>, meta: object) => Promise<{ default: MdxContent }>;

/**
 * Compiles the MDX documents that `dev` is asked for, each by itself, in a process that stays up between edits.
 * Nothing compiled outlives an edit, so nothing can be stale.
 */
export class DocumentCompiler {
  private readonly root: string;
  private readonly onRead: (file: string) => void;
  private worker: { child: ChildProcess; staging: string } | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private compiled = new Map<string, Promise<CompiledModule>>();
  private isClosed = false;
  private lastAsked: string | undefined;
  /** The project's files that went into the document that was compiled last. */
  inputs: string[] = [];

  constructor(root: string, onRead: (file: string) => void) {
    this.root = root;
    this.onRead = onRead;
  }

  /** Throws a `UsageError` with the file and line if the document does not compile. */
  async compile(file: string): Promise<() => ReturnType<CompiledModule>> {
    this.lastAsked = file;
    const run = await this.start(file);
    return () => run((id) => import(/* @vite-ignore */ id), { url: import.meta.url });
  }

  /** Call it after an edit. The page that is open will reload, so its document is compiled while the analysis runs. */
  invalidate(): void {
    this.compiled = new Map();
    if (this.lastAsked) this.start(this.lastAsked);
    this.lastAsked = undefined;
  }

  close(): void {
    this.isClosed = true;
    this.stopWorker();
  }

  private stopWorker(): void {
    const { worker } = this;
    this.worker = undefined;
    worker?.child.kill();
    if (worker) removeStaging(worker.staging);
  }

  private start(file: string): Promise<CompiledModule> {
    const compiled = this.compiled.get(file) ?? this.queue.then(() => this.compileNow(file));
    this.compiled.set(file, compiled);
    this.queue = compiled.catch(() => {});
    return compiled;
  }

  private async compileNow(file: string): Promise<CompiledModule> {
    if (this.isClosed) throw new Error('The server has stopped.');
    if (!this.worker?.child.connected) {
      this.stopWorker();
      const staging = createStaging();
      this.worker = { child: startWorker('document', staging, this.root), staging };
    }
    const inputs: string[] = [];
    const { code, fault = '' } = await askWorker(this.worker.child, join(this.root, file), (input) => {
      if (!input.includes(`${sep}node_modules${sep}`)) inputs.push(input);
    });
    this.inputs = inputs;
    for (const input of inputs) this.onRead(input);
    if (!code) throw mdxError(fault);
    return runInThisContext(code, { filename: file });
  }
}
