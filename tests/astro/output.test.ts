import { existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { markSite, replaceSite } from '../../src/lib/astro/output.ts';
import { outputPaths } from '../../src/lib/astro/routes.ts';
import { writeFiles, writeProject } from '../support/project.ts';
import { readFiles } from '../support/site.ts';

const publish = (out, files) =>
  replaceSite(out, async (folder) => {
    writeFiles(folder, files);
    markSite(folder, Object.keys(files));
  });

function filesOf(out) {
  const { '.tracebook-site.json': _, ...files } = readFiles(out);
  return files;
}

afterEach(() => vi.restoreAllMocks());

describe.each(['swapped', 'overwritten'])('a site that is %s', (way) => {
  function newOut() {
    const out = join(writeProject(), 'site');
    // The current folder is one of those that cannot be swapped.
    if (way === 'overwritten') vi.spyOn(process, 'cwd').mockReturnValue(out);
    return out;
  }

  it('PUB-003 loses its old pages and keeps what others put there', async () => {
    const out = newOut();
    await publish(out, { 'index.html': 'old', 'requirements/A.html': 'a', 'gates/G.html': 'g' });
    const theirs = { CNAME: 'example.com', '.git/HEAD': 'ref', 'requirements/notes.txt': 'mine' };
    writeFiles(out, theirs);
    await publish(out, { 'index.html': 'new', 'requirements/B.html': 'b' });
    expect(filesOf(out)).toEqual({ ...theirs, 'index.html': 'new', 'requirements/B.html': 'b' });
    expect(readdirSync(dirname(out))).toEqual(['site']);
  });

  it('PUB-003 removes nothing outside itself, whatever its marker says', async () => {
    const out = newOut();
    writeFiles(dirname(out), {
      'keep.txt': 'x',
      'site/.tracebook-site.json': '{"files":["../keep.txt","up/keep.txt"]}',
    });
    symlinkSync(dirname(out), join(out, 'up'));
    await publish(out, { 'index.html': 'new' });
    expect(existsSync(join(dirname(out), 'keep.txt'))).toBe(true);
  });

  it('PUB-004 stays as it was when writing fails', async () => {
    const out = newOut();
    await publish(out, { 'index.html': 'old' });
    const failing = replaceSite(out, async (folder) => {
      writeFiles(folder, { 'index.html': 'half' });
      throw new Error('The disk is full.');
    });
    await expect(failing).rejects.toThrow('disk is full');
    expect(filesOf(out)).toEqual({ 'index.html': 'old' });
    expect(readdirSync(dirname(out))).toEqual(['site']);
  });
});

it('PUB-001 writes through a link to the output folder', async () => {
  const [real, link] = [writeProject(), join(writeProject(), 'site')];
  symlinkSync(real, link);
  await publish(link, { 'index.html': 'new' });
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(filesOf(real)).toEqual({ 'index.html': 'new' });
});

it.each([
  ['index.astro', {}, 'index.html'],
  ['gates/index.astro', {}, 'gates.html'],
  ['requirements/[...id].astro', { id: '001-login/FR-001' }, 'requirements/001-login/FR-001.html'],
  ['debt/[...page].astro', { page: undefined }, 'debt.html'],
  ['[...page].astro', { page: undefined }, 'index.html'],
  ['badges/[name].svg.ts', { name: '$&' }, 'badges/$&.svg'],
])('PUB-005 puts %s where Astro does', (source, params, path) => {
  expect(outputPaths(source)(params)).toBe(path);
});
