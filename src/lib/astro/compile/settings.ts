import { relative, resolve } from 'node:path';
import type { AstroInlineConfig } from 'astro';
import { passthroughImageService } from 'astro/config';
import { packagePath } from '../../core/package.ts';
import type { CompileJob } from './index.ts';
import { moduleIntegrations } from './modules.ts';

/** Native, or large and seldom needed. All else is bundled, since a strict install hides Astro's own dependencies. */
const EXTERNAL = ['satteri', 'shiki'];

/** The renderer writes no bundled stylesheet or script, so such an element would be lost without a word. */
const refuseBundledElements = {
  name: 'tracebook:inline-only',
  load: {
    order: 'pre' as const,
    filter: { id: /\?astro&type=(style|script)/ },
    handler(id: string): never {
      const [file, query] = id.split('?');
      const element = new URLSearchParams(query).get('type');
      throw Object.assign(new Error(`Its <${element}> needs \`is:inline\`.`), { loc: { file } });
    },
  },
};

/** The compiled pages read the collections from memory. */
const contentFromMemory = {
  name: 'tracebook:content',
  resolveId: {
    order: 'pre' as const,
    filter: { id: /^astro:content$/ },
    handler: (_: string, importer = '') =>
      resolve(importer) === packagePath('src/lib/astro/content.ts') ? packagePath('src/lib/astro/entries.ts') : null,
  },
};

/** How Astro compiles both the whole renderer and a single document. Each file that goes in is added to `inputs`. */
export function astroSettings({ staging, root, ...modules }: CompileJob, inputs: string[]): AstroInlineConfig {
  // Before it is parsed, since the edit that mends a broken file has to be noticed too.
  const listInputs = {
    name: 'tracebook:inputs',
    load: { order: 'pre' as const, handler: (id: string) => void inputs.push(id) },
  };
  return {
    configFile: false,
    root: staging,
    integrations: moduleIntegrations(root, async () => modules),
    image: { service: passthroughImageService() },
    logLevel: 'silent',
    vite: {
      plugins: [contentFromMemory, listInputs, refuseBundledElements],
      environments: { ssr: { resolve: { noExternal: true, external: EXTERNAL } } },
      css: { postcss: {} },
    },
  };
}

export interface BuildError extends Error {
  id?: string;
  loc?: { file?: string; line?: number };
  errors?: BuildError[];
}

export function describeFault({ errors, loc, id, message }: BuildError, root: string): string {
  if (errors?.length) return errors.map((error) => describeFault(error, root)).join('\n');
  const file = loc?.file ?? id;
  return file ? `${relative(root, file)}:${loc?.line ?? 1}  ${message}` : message;
}
