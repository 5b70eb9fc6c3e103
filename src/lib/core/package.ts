import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in the installed package. This code runs from `dist`, one level below its top. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL('..', import.meta.url)), ...parts);
}

/** The WebAssembly of a grammar that the build has copied in. `imports` in package.json finds it from `src` too. */
export async function readBundledGrammar(name: string): Promise<Uint8Array> {
  const { gunzipSync } = await import('node:zlib');
  return gunzipSync(readFileSync(createRequire(import.meta.url).resolve(`#grammars/${name}`)));
}
