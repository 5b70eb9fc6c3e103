import { parentPort } from 'node:worker_threads';
import { readerName } from './core/load/tests.ts';
import type { ParseBatch, ParsedBatch } from './core/load/worker-pool.ts';
import { type Reader, sourceOf } from './core/read/reader.ts';
import { languages } from './languages/index.ts';

/**
 * The readers that get enough input to be worth a second thread. The main thread runs any other itself. They are
 * listed here because the whole registry would take the worker longer to load than a small batch takes to read.
 */
const READERS: Record<string, () => Promise<unknown>> = {
  spec: async () => (await import('./formats/index.ts')).readSpec,
  ...Object.fromEntries(languages.map((language) => [readerName(language), async () => language.read])),
  'gate-registry': async () => (await import('./features/gates/read/registry.ts')).readRegistry,
  'gate-spec': async () => (await import('./features/gates/read/spec.ts')).readGateSpec,
  decision: async () => (await import('./features/decisions/read/record.ts')).readDecision,
  outline: async () => (await import('./features/decisions/read/outline.ts')).readOutline,
};

let previous: Promise<unknown> = Promise.resolve();

// One batch at a time: a parser is slow until it has warmed up, so each thread had best keep to its own.
parentPort?.on('message', (batch: ParseBatch) => {
  previous = previous.then(async () => parentPort?.postMessage(await readUntaken(batch).catch(() => [])));
});

async function readUntaken({ reader, options, inputs, taken }: ParseBatch): Promise<ParsedBatch> {
  const read = (await READERS[reader]?.()) as Reader<unknown, { problems: [] }> | undefined;
  const parsed: ParsedBatch = [];
  for (const [index, input] of inputs.entries())
    if (read && Atomics.exchange(taken, index, 1) === 0)
      parsed[index] = JSON.stringify(await read(sourceOf(input), options));
  return parsed;
}
