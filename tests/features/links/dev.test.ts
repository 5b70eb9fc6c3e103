import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { tracebook, writeProject } from '../../support/project.ts';
import { startDev } from '../../support/servers.ts';
import { readFiles } from '../../support/site.ts';
import { EXPIRED, entriesIn, LOCKED, linked, PROJECT } from './support.ts';

const AGENT = { by: '<b>bot', agent: true };
const root = writeProject(await linked(PROJECT, [EXPIRED], AGENT));
const dev = await startDev(root);
afterAll(() => dev.close());

it('LINK-007 takes a write from its own page, and from nothing else', async () => {
  const token = /data-token="(.+?)"/.exec(await (await fetch(`${dev.url}review.html`)).text())[1];
  const own = { origin: new URL(dev.url).origin, 'x-tracebook-token': token };
  const post = (action, input, headers = own) =>
    fetch(`${dev.url}__tracebook/actions/${action}`, { method: 'POST', headers, body: JSON.stringify(input) });
  const { cards } = await (await post('list-cards', { area: LOCKED[0] })).json();
  const put = [{ ...cards[0].pair, by: 'ada' }];

  expect((await post('write-links', { put }, { origin: own.origin })).status).toBe(403);
  expect((await post('write-links', { put }, { ...own, 'x-tracebook-token': 'old' })).status).toBe(403);
  expect((await post('write-links', { put }, { ...own, origin: 'http://localhost:1' })).status).toBe(403);
  expect((await post('write-links', { put, file: 'other.yaml' })).status).toBe(400);
  expect((await fetch(`${dev.url}__tracebook/actions/write-links`)).status).toBe(405);
  expect(entriesIn(root)).toHaveLength(1);
  expect(await (await fetch(dev.url)).text()).not.toContain(token);

  expect((await post('write-links', { put })).status).toBe(200);
  expect(entriesIn(root)[1]).toContain(`test: ${LOCKED[1]}, by: ada`);
});

it("LINK-007 LINK-008 builds a site that cannot write, and that labels an agent's link", async () => {
  const root = writeProject(await linked(await linked(PROJECT, [LOCKED]), [EXPIRED], AGENT));
  expect(tracebook(root, 'build').status).toBe(0);
  const site = readFiles(join(root, 'site'));
  expect(Object.keys(site).filter((file) => /review\.html|data-token/.test(file + site[file]))).toEqual([]);
  const page = readFileSync(join(root, 'site/requirements', `${EXPIRED[0]}.html`), 'utf8');
  expect(page).toMatch(/Linked by &lt;b&gt;bot.*Agent(&#39;|')s link/s);
  expect(site['requirements/auth/sign-in.html']).toContain('Rests on an agent');
  expect(site['index.html']).toMatch(/2 requirements rest/);
});
