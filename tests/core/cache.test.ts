import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { generate } from '../../bench/generate.ts';
import { gates, ledger, markdown } from '../../bench/inputs/projects.ts';
import { analyzeRepository } from '../../src/lib/core/analyze.ts';
import { DiskCache } from '../../src/lib/core/load/cache.ts';
import { loadConfig } from '../../src/lib/core/load/config.ts';
import { formatJson } from '../../src/lib/core/report/json.ts';
import { analyze } from '../../src/lib/index.ts';
import { registry } from '../../src/lib/registry.ts';
import { memoryRepository, TODAY, tracebook, writeFiles, writeProject } from '../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

function useEmptyCache() {
  const home = writeProject();
  vi.stubEnv('XDG_CACHE_HOME', home);
  return join(home, 'tracebook/facts');
}

async function report(files, cache) {
  const repository = memoryRepository(files);
  return formatJson(
    await analyzeRepository({
      repository,
      registry,
      config: await loadConfig(repository, registry),
      question: { today: TODAY },
      cache,
    }),
  );
}

const SPECS = [
  '- **REQ-001:** A.\n',
  '\n### REQ-001: A\n**Status**: Retired\n',
  '- **REQ-002:** B.\n',
  '```\n- **REQ-001:** A.\n```\n',
];
const TESTS = [
  "it('REQ-001', () => run());",
  "it.skip('REQ-001', () => run());",
  "layer('REQ-002', () => run());",
  "it('REQ-002', (",
];
const VERSIONS = {
  'spec/a.md': SPECS,
  'spec/b.md': SPECS,
  'spec/ledger.yml': ['REQ-001: { tests: [a.test.js] }', 'REQ-002: { status: manual }', 'REQ-001: ['],
  'spec/gates/core.yaml': ['- { id: gate.core.a, milestone: 0, kind: case, statement: A, check: a.test.js }'],
  'docs/adr/0001-a.md': ['# A\n\nStatus: Accepted\n\n[[a.test.js]]\n', '# A\n\nStatus: Odd\n'],
  'a.test.js': TESTS,
  'b.test.js': TESTS,
  'tracebook.yaml': ['citations: { functions: [layer] }', 'families: [NEG]', 'scope: folder'],
};
const edit = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([path, texts]) => [...texts, undefined].map((text) => [path, text])),
);

it('CMD-008 gives the cold result after any run of edits', async () => {
  useEmptyCache();
  const dev = new DiskCache('dev', '1');
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 12 }), async (edits) => {
      const files = {};
      for (const [path, text] of edits) {
        if (text === undefined) delete files[path];
        else files[path] = text;
        const cold = await report(files, new Map());
        expect(await report(files, new DiskCache('project', '1'))).toBe(cold);
        expect(await report(files, dev)).toBe(cold);
      }
    }),
    { numRuns: 30 },
  );
});

it('CMD-008 returns what was saved, to the same version only, and nothing that is damaged', () => {
  const folder = useEmptyCache();
  const cache = new DiskCache('project', '1');
  cache.set('key', { mode: 'skipped' });
  cache.save();
  expect(new DiskCache('project', '1').get('key')).toEqual({ mode: 'skipped' });
  expect(new DiskCache('project', '2').get('key')).toBeUndefined();
  const path = join(folder, readdirSync(folder)[0]);
  const saved = readFileSync(path, 'utf8');
  for (const damaged of [saved.replace('skipped', 'live'), saved.slice(0, -5), '\0\n\n']) {
    writeFileSync(path, damaged);
    expect(new DiskCache('project', '1').get('key')).toBeUndefined();
  }
});

it('CMD-008 gives one result on two cores, from the cache, and with a cache that cannot be written', async () => {
  const folder = useEmptyCache();
  const root = generate(writeProject(), markdown, 2500);
  const expected = formatJson(await analyze({ root }));
  const check = () => tracebook(root, 'check', '--format', 'json').stdout === expected;
  expect([check(), readdirSync(folder).length, check()]).toEqual([true, 1, true]);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'a file in the way');
  expect(check()).toBe(true);
});

const many = (path, text) => Object.fromEntries(Array.from({ length: 60 }, (_, n) => [path(n + 1), text(n + 1)]));
const PROSE = 'It holds in every case that we know of, and in some more. '.repeat(60);

it.each([
  ['gates', (root) => generate(root, gates, 1500)],
  ['a ledger', (root) => generate(root, ledger, 1500)],
  [
    'decisions, and the code that they link to',
    (root) =>
      writeFiles(root, {
        ...many(
          (n) => `docs/adr/${String(n).padStart(4, '0')}-a.md`,
          (n) => `# A\n\nStatus: Accepted\n\n[[src/a${n}.js#f${n % 2}]]\n\n${PROSE}\n`,
        ),
        ...many(
          (n) => `src/a${n}.js`,
          () => `export function f0() {}\n// ${PROSE}\n`,
        ),
      }),
  ],
  [
    'a test that is too deep to read',
    (root) =>
      writeFiles(root, {
        'spec/a.md': '- **REQ-001:** A.\n',
        'a.test.js': `it('REQ-001', () => run());\nb${".add('a')".repeat(4000)};\n`,
        ...many(
          (n) => `z${n}.test.js`,
          () => "it('works', () => run());\n".repeat(600),
        ),
      }),
  ],
])('CMD-008 gives the result of one core on two, and from the cache, for %s', async (_, write) => {
  useEmptyCache();
  const root = writeProject();
  write(root);
  const expected = formatJson(await analyze({ root }));
  const check = () => tracebook(root, 'check', '--format', 'json').stdout === expected;
  expect([check(), check()]).toEqual([true, true]);
});
