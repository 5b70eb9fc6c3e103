import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { commitAll, lines, tracebook, writeFiles, writeProject } from '../support/project.ts';
import { startDev } from '../support/servers.ts';
import { DOOR } from '../support/site.ts';

const root = writeProject({ ...DOOR, 'secret.txt': 'private' });
const dev = await startDev(root);
afterAll(() => dev.close());

const page = async (path) => (await fetch(dev.url + path)).text();
const eventually = (path) => expect.poll(() => page(path), { timeout: 60_000 });
const spec = (statement) => lines('### REQ-003: Window', '', statement);

it('PUB-009 serves only the site, and only to loopback names', async () => {
  const status = async (path, headers) =>
    (await once(get(dev.url, { path, headers }), 'response'))[0].resume().statusCode;
  expect(new URL(dev.url).hostname).toBe('127.0.0.1');
  expect(await status('/requirements/REQ-001.html')).toBe(200);
  expect(await status('/', { host: 'example.com' })).toBe(403);
  for (const path of ['/secret.txt', '/files/secret.txt', '/assets/../../cli.js', '/%zz'])
    expect(await status(path)).toBe(404);
});

it('PUB-008 follows a file saved in a new folder, saved by renaming, and put back with its folder', async () => {
  const path = 'requirements/REQ-003.html';
  mkdirSync(join(root, 'spec/more'));
  await page(path);
  writeFiles(root, { 'spec/more/window.md': spec('It shuts.') });
  await eventually(path).toContain('It shuts.');

  writeFiles(root, { 'spec/more/.saving': spec('It slides.') });
  renameSync(join(root, 'spec/more/.saving'), join(root, 'spec/more/window.md'));
  await eventually(path).toContain('It slides.');

  rmSync(join(root, 'spec/more'), { recursive: true });
  for (const statement of ['It tilts.', 'It turns.']) {
    writeFiles(root, { 'spec/more/window.md': spec(statement) });
    await eventually(path).toContain(statement);
  }
});

it('PUB-009 says so when the port is taken', () => {
  const { status, stderr } = tracebook(root, 'dev', '--port', new URL(dev.url).port);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('is in use') });
});

it('PUB-008 follows a report that comes, is written again, and goes stale', async () => {
  const project = writeProject({
    'tracebook.yaml': 'reports: [out/junit/*.xml]',
    '.gitignore': 'out',
    'spec/requirements.md': spec('It shuts.'),
    'src/window.js': '',
    'tests/window.test.js': "it('REQ-003 shuts', () => expect(shut()).toBe(true));",
  });
  commitAll(project);
  const server = await startDev(project);
  onTestFinished(() => server.close());
  const report = (inside) => ({
    'out/junit/a.xml': `<testsuite><testcase classname="tests/window.test.js" name="REQ-003 shuts">${inside}</testcase></testsuite>`,
  });
  // Unlike a page, this file is served without a look at the disk, so only the watcher can bring it up to date.
  const state = async () =>
    (await (await fetch(`${server.url}graph.json`)).json()).nodes.find(({ id }) => id === 'REQ-003').state;
  expect(await state()).toBe('not-run');
  for (const [inside, expected] of [
    ['', 'verified'],
    ['<failure/>', 'failing'],
    ['', 'verified'],
  ]) {
    writeFiles(project, report(inside));
    await expect.poll(state, { timeout: 20_000 }).toBe(expected);
  }
  await setTimeout(1100);
  writeFiles(project, { 'src/window.js': 'edited();' });
  await fetch(server.url);
  expect(await state()).toBe('not-run');
});
