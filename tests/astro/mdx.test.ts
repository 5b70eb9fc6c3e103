import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { lines, tracebook, writeFiles, writeProject } from '../support/project.ts';
import { startDev } from '../support/servers.ts';
import { DOOR, readFiles } from '../support/site.ts';

it('PUB-007 publishes listed MDX with what it imports, and names the file when it is broken', () => {
  const root = writeProject({
    ...DOOR,
    'tracebook.yaml': 'docs: [docs/guide.mdx]\n',
    // Settings that are meant for the project's own tools, whose packages are not installed.
    'tsconfig.json': '{ "extends": "@absent/tsconfig" }',
    'docs/guide.mdx': lines("import { width } from './sizes.js';", '', '# Guide', '', 'The door is {width * 2} wide.'),
    'docs/sizes.js': 'export const width = 45;',
    'docs/Box.astro': '<p>Box</p><style>p { color: red }</style>',
    'docs/unlisted.mdx': '{process.exit(9)}',
  });
  const before = readdirSync(root);
  expect(tracebook(root, 'build')).toMatchObject({ status: 0 });
  const site = readFiles(join(root, 'site'));
  expect(site['documents/docs/guide.html']).toContain('The door is 90 wide.');
  expect(readdirSync(root).sort()).toEqual([...before, 'site'].sort());

  for (const [text, fault] of [
    ['<Open>', /^docs\/guide\.mdx:3 /],
    ['<Unknown />', /^docs\/guide\.mdx.*Unknown/],
    ["import Box from './Box.astro';\n\n<Box />", /^docs\/Box\.astro:1 .*<style> needs `is:inline`/s],
  ]) {
    writeFiles(root, { 'docs/guide.mdx': lines('# Guide', '', text) });
    expect(tracebook(root, 'build')).toMatchObject({ status: 2, stderr: expect.stringMatching(fault) });
  }
  expect(readFiles(join(root, 'site'))).toEqual(site);
});

it('PUB-007 PUB-008 serves MDX as it is built, follows edits to what it imports, and shows its errors', async () => {
  const guide = lines(
    "import { basename } from 'node:path';",
    "import legacy from 'legacy';",
    "import Box from '../parts/Box.astro';",
    "import Note from './note.mdx';",
    "import { width } from '../parts/sizes.ts';",
    "export const name = await Promise.resolve(basename('a/door'));",
    '',
    '# Guide',
    '',
    'The {name} is {width * 2} wide, "as" {legacy.says} in REQ-001 <b>&amp;</b>.',
    '',
    '<Box title="a < b">*Inside*</Box>',
    '<Note />',
    '<Requirement id="REQ-001" />',
    '',
    '```js',
    'const open = true;',
    '```',
  );
  const box = (tag) => `---\nconst { title } = Astro.props;\n---\n<${tag} title={title}><slot /></${tag}>`;
  const root = writeProject({
    ...DOOR,
    'tracebook.yaml': 'docs: [docs/guide.mdx]\n',
    'docs/guide.mdx': guide,
    'docs/note.mdx': 'A *note*.',
    'parts/Box.astro': box('aside'),
    'parts/sizes.ts': 'export const width: number = 45;',
    'node_modules/legacy/index.js': "exports.says = require('node:util').format('%s', 'said');",
  });
  const dev = await startDev(root);
  onTestFinished(() => dev.close());
  const path = 'documents/docs/guide.html';
  const page = async () => (await fetch(dev.url + path)).text();
  const main = (html) => /<main.*<\/main>/s.exec(html)?.[0];
  expect(tracebook(root, 'build')).toMatchObject({ status: 0 });
  expect(await page()).toContain('The door is 90 wide');
  expect(main(await page())).toBe(main(readFileSync(join(root, 'site', path), 'utf8')));

  for (const [file, text, shown] of [
    ['parts/sizes.ts', 'export const width = 50;', /The door is 100 wide/],
    ['parts/sizes.ts', '\nexport const = ;', /parts.sizes\.ts:2 /],
    ['parts/sizes.ts', 'export const width = 60;', /The door is 120 wide/],
    ['parts/Box.astro', box('section'), /<section title="a /],
    ['parts/Box.astro', '<style>p { color: red }</style>', /parts.Box\.astro:1 .*needs `is:inline`/s],
    ['docs/guide.mdx', lines('# Guide', '', '<Open>'), /docs.guide\.mdx:3 /],
    ['docs/guide.mdx', lines('# Guide', '', '<Unknown />'), /docs.guide\.mdx.*Unknown/],
    ['docs/guide.mdx', lines("import { n } from './new';", '', 'Mended {n}.'), /docs.guide\.mdx:\d.*\.\/new/s],
    ['docs/new.ts', 'export const n = 2;', /Mended 2/],
  ]) {
    writeFiles(root, { [file]: text });
    await expect.poll(page, { timeout: 60_000 }).toMatch(shown);
  }
});
