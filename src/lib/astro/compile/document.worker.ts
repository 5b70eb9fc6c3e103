import { getViteConfig } from 'astro/config';
import { createBuilder, moduleRunnerTransform, type Rolldown } from 'vite';
import * as keys from 'vite/module-runner';
import type { CompileResult } from './index.ts';
import { astroSettings, type BuildError, describeFault } from './settings.ts';

// Compiles one MDX document at a time for `dev`, with what it imports, by the plugins that a build uses.

const [root = '.'] = process.argv.slice(2);
const inputs: string[] = [];
let document = '';

const ENTRY = 'virtual:tracebook/document';
const entry = {
  name: 'tracebook:document',
  resolveId: (id: string) => (id === ENTRY ? `\0${id}` : null),
  load: (id: string) => (id === `\0${ENTRY}` ? `export { default } from ${JSON.stringify(document)};` : null),
};

/** Compiling Astro's runtime along with each document would take longer than the document does. */
const RUNTIME = /^astro\/(jsx-runtime|compiler-runtime|runtime\/server\/index\.js)$/;

async function openBuilder() {
  const rolldownOptions = { input: ENTRY, external: RUNTIME, output: { codeSplitting: false } };
  const build = { write: false, minify: false, rolldownOptions };
  const settings = astroSettings({ staging: process.cwd(), root, documents: [], components: [] }, inputs);
  const configOf = getViteConfig({ plugins: [entry], environments: { ssr: { build } }, logLevel: 'silent' }, settings);
  return createBuilder({ ...(await configOf({ command: 'build', mode: 'production' })), configFile: false });
}

const opening = openBuilder();

/** Node never frees a module that it has imported, so each version of a document is run as a function. */
async function asFunction(module: string): Promise<string> {
  const body = await moduleRunnerTransform(module, null, document, module);
  return `async (${keys.ssrImportKey}, ${keys.ssrImportMetaKey}) => {
    'use strict';
    const ${keys.ssrDynamicImportKey} = ${keys.ssrImportKey};
    const ${keys.ssrModuleExportsKey} = {};
    const ${keys.ssrExportNameKey} = (name, get) => Object.defineProperty(${keys.ssrModuleExportsKey}, name, { get });
    ${body?.code}
    return ${keys.ssrModuleExportsKey};
  }`;
}

async function compile(file: string): Promise<CompileResult> {
  const builder = await opening;
  document = file;
  inputs.length = 0;
  try {
    const { output } = (await builder.build(builder.environments.ssr as never)) as Rolldown.RolldownOutput;
    return { inputs, code: await asFunction(output[0].code) };
  } catch (error) {
    return { inputs, fault: describeFault(error as BuildError, root) };
  }
}

process.once('disconnect', () => process.exit());
process.on('message', async (file: string) => process.send?.(await compile(file)));
