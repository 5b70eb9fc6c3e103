import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { ReaderInput } from '../read/reader.ts';
import { BUILD_ID } from './cache.ts';

export interface ParseBatch {
  /** The name that `Loader.parse` was given. */
  reader: string;
  options: unknown;
  inputs: ReaderInput[];
  /** One flag for each input, in shared memory. The thread that sets it reads the file. */
  taken: Int32Array;
}

/** The facts of each input as JSON, with a hole for each that the worker did not read. */
export type ParsedBatch = (string | undefined)[];

/** About as many characters as a thread reads in the time that it takes to start one. */
const WORTH_A_THREAD = 100_000;
/** Each thread compiles the readers afresh, so another one needs far more to read than the first. */
const WORTH_ANOTHER = 1_000_000;
/** With more, the main thread's own work decides the time, and each costs memory. */
const MOST_WORKERS = 3;

/** Shares parsing with worker threads, which read each batch from the front while this one reads from the back. */
export class WorkerPool {
  private readonly workers: ParseWorker[] = [];
  private readonly jobs = new Map<string, { index: number; taken: Int32Array; parsed: Promise<ParsedBatch> }>();

  offer(reader: string, options: unknown, files: { key: string; input: ReaderInput }[]): void {
    const fresh = files.filter(({ key }) => !this.jobs.has(key));
    const size = fresh.reduce((total, { input }) => total + ('code' in input ? input.code : input.text).length, 0);
    if (!BUILD_ID || size < WORTH_A_THREAD) return;
    const count = Math.min(availableParallelism() - 1, MOST_WORKERS, Math.ceil(size / WORTH_ANOTHER));
    for (let turn = 0; turn < count; turn++) {
      const share = fresh.filter((_, index) => index % count === turn);
      const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * share.length));
      const worker = this.workers[turn] ?? new ParseWorker();
      this.workers[turn] = worker;
      const parsed = worker.run({ reader, options, inputs: share.map(({ input }) => input), taken });
      for (const [index, { key }] of share.entries()) this.jobs.set(key, { index, taken, parsed });
    }
  }

  /** The file's facts as JSON if a worker has read it, or undefined if the caller is to read it. */
  async take(key: string): Promise<string | undefined> {
    const job = this.jobs.get(key);
    return job && Atomics.exchange(job.taken, job.index, 1) === 1 ? (await job.parsed)[job.index] : undefined;
  }

  stop(): void {
    for (const worker of this.workers) worker.stop();
  }
}

/** If it fails, the main thread reads its files, and meets the same fault if that lies in a reader. */
class ParseWorker {
  private readonly thread = new Worker(new URL('./parse.worker.js', import.meta.url), { execArgv: [] });
  /** It answers its batches in order. */
  private readonly waiting: ((parsed: ParsedBatch) => void)[] = [];
  private readonly ended = new Promise<ParsedBatch>((resolve) => this.thread.on('exit', () => resolve([])));

  constructor() {
    this.thread.on('message', (parsed: ParsedBatch) => {
      this.waiting.shift()?.(parsed);
      // An idle thread must not keep the program running.
      if (this.waiting.length === 0) this.thread.unref();
    });
    // An exit follows, which is where a failure is handled.
    this.thread.on('error', () => {});
  }

  run(batch: ParseBatch): Promise<ParsedBatch> {
    this.thread.ref();
    this.thread.postMessage(batch);
    return Promise.race([new Promise<ParsedBatch>((resolve) => this.waiting.push(resolve)), this.ended]);
  }

  stop(): void {
    void this.thread.terminate();
  }
}
