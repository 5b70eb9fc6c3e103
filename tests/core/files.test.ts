import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, it } from 'vitest';
import { LIMITS } from '../../src/lib/core/model/config.ts';
import { webAddress } from '../../src/lib/core/repository/remote.ts';
import { globMatcher } from '../../src/lib/core/repository/repository.ts';
import { WorkingTree } from '../../src/lib/core/repository/working-tree.ts';
import { analyze } from '../../src/lib/index.ts';
import { analyzeFiles, commitAll, findingsOf, git, writeProject } from '../support/project.ts';

const glob = async (root, pattern) => (await new WorkingTree(root).glob(pattern)).sort();

it('CMD-005 skips ignored, hidden and installed files, unless they are tracked or named', async () => {
  const empty = [
    'a.md',
    'draft.md',
    'forced.md',
    'build/b.md',
    'docs/draft.md',
    'docs/local.md',
    'node_modules/c/c.md',
    '.kiro/d.md',
  ];
  const root = writeProject({
    '.gitignore': 'build/\ndraft.md\nforced.md\n',
    'docs/.gitignore': '!draft.md\n/local.md\n',
    ...Object.fromEntries(empty.map((path) => [path, ''])),
  });
  git(root, 'init', '-q');
  git(root, 'add', '--force', 'forced.md');
  expect(await glob(root, '**/*.md')).toEqual(['a.md', 'docs/draft.md', 'forced.md']);
  expect(await glob(root, 'build/*.md')).toEqual(['build/b.md']);
  expect(await glob(root, '.kiro/**/*.md')).toEqual(['.kiro/d.md']);
  expect(await glob(root, 'draft.md')).toEqual(['draft.md']);
});

it('CMD-005 matches a path just where the glob library does', () => {
  const joined = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((all) => all.join(''));
  const ending = joined('a', '.', '*', '**', '/', '**/', '{a,b}', '{,a}', '{*,.}', '{a/b,a}', '{', '}', '(a|b)', '[a]');
  const paths = fc.array(fc.array(joined('a', 'b', '.a', 'a.'), { minLength: 1, maxLength: 3 }), { minLength: 30 });
  fc.assert(
    fc.property(fc.constantFrom('**/', '**/', 'a/**/', '{a,**/', ''), ending, paths, (start, end, paths) => {
      const files = paths.map((parts) => parts.join('/'));
      const matches = picomatch(start + end);
      expect(files.filter(globMatcher(start + end))).toEqual(files.filter((file) => matches(file)));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("CMD-005 applies the repository's ignore rules in a subfolder", async () => {
  const top = writeProject({
    '.gitignore': 'dist/\n',
    'apps/web/a.md': '',
    'apps/web/.gitignore/stray': '',
    'apps/web/dist/a.md': '',
  });
  commitAll(top);
  expect(await glob(join(top, 'apps/web'), '**/*.md')).toEqual(['a.md']);
  expect((await new WorkingTree(join(top, 'apps/web')).revision()).prefix).toBe('apps/web/');
});

it('CMD-005 follows no path or link out of the root, nor round a loop', async () => {
  const top = writeProject({ 'secret/s.md': '', 'root/spec/a.md': '' });
  const root = join(top, 'root');
  symlinkSync(join(top, 'secret/s.md'), join(root, 'spec/file.md'));
  symlinkSync(join(top, 'secret'), join(root, 'spec/folder'));
  symlinkSync(root, join(root, 'spec/loop'));
  expect(await glob(root, '**/*.md')).toEqual(['spec/a.md']);
  for (const pattern of ['spec/folder/*.md', '../secret/*.md', '../secret/s.md'])
    expect(await glob(root, pattern)).toEqual([]);
  expect(await new WorkingTree(root).read(['spec/file.md'])).toEqual([expect.any(Error)]);
});

it('CMD-006 names a file that is not UTF-8 or is too large, and reads the rest', async () => {
  const root = writeProject({
    'spec/a.md': '- **REQ-001:** A.\n',
    'spec/big.md': '',
    'spec/wide.md': Buffer.from('- **REQ-002:** Café.', 'latin1'),
  });
  truncateSync(join(root, 'spec/big.md'), LIMITS.fileBytes + 1);
  const analysis = await analyze({ root });
  expect(findingsOf(analysis, 'file-unreadable')).toEqual([
    'spec/big.md:1 error file-unreadable spec/big.md',
    'spec/wide.md:1 error file-unreadable spec/wide.md',
  ]);
  expect(analysis.diagnostics.map(({ message }) => message)).toEqual(
    expect.arrayContaining(['spec/big.md is larger than the limit of 32 MB.', 'spec/wide.md is not saved as UTF-8.']),
  );
  expect(analysis.summary.total).toBe(1);
});

it.each([
  ['https://user:token@example.com/team/app.git', 'https://example.com/team/app'],
  ['https://token@example.com:8443/team/app/?private_token=x', 'https://example.com:8443/team/app'],
  ['git@example.com:team/app.git', 'https://example.com/team/app'],
  ['ssh://git@example.com:2222/team/app.git', 'https://example.com/team/app'],
  ['/srv/git/app.git', undefined],
  ['C:\\git\\app', undefined],
])('CMD-009 makes a web address of the remote %s', (remote, address) => {
  expect(webAddress(remote)).toBe(address);
});

it('CMD-009 drops credentials from the configured repository', async () => {
  const { revision } = await analyzeFiles({ 'tracebook.yaml': 'repository: https://me:token@example.com/app' });
  expect(revision.remote).toBe('https://example.com/app');
});
