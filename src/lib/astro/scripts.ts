import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import { packagePath } from '../core/package.ts';
import { hasDiagrams } from '../site/prose/diagrams.ts';
import { collection } from '../site/site.ts';

export const collections = {
  /** The scripts that only some sites get. Mermaid is larger than most whole sites. */
  scripts: collection({
    schema: z.object({ name: z.string() }),
    items: (site) => (hasDiagrams(site) ? [{ name: 'mermaid' }] : []),
    id: ({ name }) => name,
    page: async (_site, { name }) => gunzipSync(await readFile(packagePath(`dist/${name}.js.gz`))).toString(),
  }),
};
