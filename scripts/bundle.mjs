import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { build as rolldown } from 'rolldown';
import { globSync } from 'tinyglobby';

rmSync('dist', { recursive: true, force: true });

// Cached facts are good only for the code that made them.
const buildId = createHash('sha1');
for (const file of globSync(['package.json', 'src/lib/**']).sort()) buildId.update(`${file}\0${readFileSync(file)}\0`);
const BUILD_ID = buildId.digest('hex');

/** Bundles the Markdown parser's JavaScript, and leaves its native part in the installed package. */
const nativeSatteri = {
  name: 'native-satteri',
  resolveId: { filter: { id: /^#binding$/ }, handler: () => '\0binding.cjs' },
  load: {
    filter: { id: /^\0binding/ },
    // An alias, so that the call is left for Node.
    handler: () =>
      "const load = require;\nmodule.exports = load(load.resolve('satteri').replace(/dist.index\\.js$/, 'index.js'));",
  },
};

/** Node aborts the whole process if a worker is stopped while it `require`s an ES module, so workers import that part. */
const nativeSatteriInWorker = {
  name: 'native-satteri-in-worker',
  resolveId: { filter: { id: /^#binding$/ }, handler: () => '\0binding' },
  load: {
    filter: { id: /^\0binding/ },
    async handler() {
      const names = Object.keys(await import(new URL('../index.js', import.meta.resolve('satteri')).href));
      return `export const { ${names} } = await import(new URL('../index.js', import.meta.resolve('satteri')).href);`;
    },
  },
};

/** Each call makes chunks of its own, so a program starts from few files and loads the rest only as it needs them. */
function bundleForNode(input, satteri = nativeSatteri) {
  return rolldown({
    input,
    platform: 'node',
    external: [
      /^(astro|vite|@astrojs\/mdx|@modelcontextprotocol\/server|web-tree-sitter|oxc-parser|tinypool|shiki)(\/|$)/,
      // Few projects load these, and each bundle would hold its own copy.
      /^(@cucumber\/gherkin|adm-zip|numfmt|@exodus\/bytes\/encoding\.js)$/,
    ],
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20', define: { TRACEBOOK_BUILD_ID: JSON.stringify(BUILD_ID) } },
    plugins: [satteri],
    output: { dir: 'dist', minify: { mangle: false } },
  });
}

await bundleForNode({ cli: 'src/lib/cli/main.ts' });
for (const file of globSync('src/lib/**/*.worker.ts'))
  await bundleForNode({ [basename(file, '.ts')]: file }, nativeSatteriInWorker);
await bundleForNode({
  index: 'src/lib/index.ts',
  astro: 'src/lib/astro/index.ts',
  collections: 'src/lib/astro/collections.ts',
  'site-config': 'src/lib/astro/config.ts',
  precompile: 'src/lib/astro/compile/precompile.ts',
});
chmodSync('dist/cli.js', 0o755);
// npm packs no package-lock.json, and a pinned copy installs its dependencies from this one.
cpSync('package-lock.json', 'dist/lock.json');

// Two grammars out of a package of many. Compressed, they take a twelfth of the space.
mkdirSync('dist/grammars');
cpSync('scripts/grammar-licences.txt', 'dist/grammars/LICENSE');
for (const name of ['kotlin', 'swift']) {
  const wasm = readFileSync(`node_modules/@cursorless/tree-sitter-wasms/out/tree-sitter-${name}.wasm`);
  writeFileSync(`dist/grammars/${name}.wasm.gz`, gzipSync(wasm));
}

const states = await transform(readFileSync('src/lib/core/model/state.ts'), { loader: 'ts' });
const { GAP_STATES, STATE_TRAITS } = await import(`data:text/javascript,${encodeURIComponent(states.code)}`);

/** Writes each state's colours and icon from the table of states, where a style sheet imports `tracebook:states`. */
const stateStyles = {
  name: 'state-styles',
  setup(bundler) {
    bundler.onResolve({ filter: /^tracebook:states$/ }, ({ path }) => ({ path, namespace: 'states' }));
    bundler.onLoad({ filter: /./, namespace: 'states' }, () => {
      const rows = Object.entries(STATE_TRAITS);
      const fills = rows.map(([state, { colour }]) => `--state-${state}: ${colour.fill};`);
      const marks = rows.map(
        ([state, { colour, icon }]) =>
          `[data-state="${state}"] { --ink: ${colour.ink}; --fill: var(--state-${state}); --icon: var(--icon-${icon}); }`,
      );
      return { contents: `:root { ${fills.join(' ')} } ${marks.join(' ')}`, loader: 'css' };
    });
  },
};

// Classic scripts, because browsers refuse modules in a site opened from file://.
await build({
  entryPoints: globSync(['src/client/*.ts', 'src/styles/*.css', '!**/*.d.ts']),
  outdir: 'dist/public/assets',
  entryNames: '[name]',
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome111', 'firefox121', 'safari16.4'],
  loader: { '.svg': 'dataurl', '.woff2': 'dataurl' },
  define: { GAP_STATES: JSON.stringify(GAP_STATES) },
  plugins: [stateStyles],
  logLevel: 'warning',
});
// Mermaid's own classic build. It lies outside `public`, since only a site with a diagram gets it.
const fromMermaid = (path) => readFileSync(`node_modules/mermaid/${path}`, 'utf8');
writeFileSync(
  'dist/mermaid.js.gz',
  gzipSync(`/*!\n${fromMermaid('LICENSE')}*/\n${fromMermaid('dist/mermaid.min.js')}`),
);
if (existsSync('public')) cpSync('public', 'dist/public', { recursive: true });
