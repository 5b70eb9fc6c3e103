import { execFileSync } from 'node:child_process';
import { expect, test } from '../support/browser.ts';
import { CLI, commitAll, git } from '../support/disk.ts';
import { serveFolder } from '../support/servers.ts';

const RELEASED = '### REQ-001: Alarm\nIt must ring.\n';

test('REC-007 the switch leads to the same page of another version, or else to its dashboard', async ({
  page,
  sites,
}) => {
  const [remote, served, root] = [sites.write({}), sites.write({}), sites.write({ 'a.txt': '1' })];
  git(remote, 'init', '-q', '--bare');
  commitAll(root);
  git(root, 'remote', 'add', 'origin', remote);
  async function publish(spec, ...flags) {
    const { out } = await sites.build({ 'spec/a.md': spec });
    // With only this environment, a token of the job that runs the tests is never used.
    execFileSync(process.execPath, [CLI, 'ci', 'publish', out, ...flags], {
      cwd: root,
      env: { PATH: process.env.PATH },
    });
  }
  await publish(RELEASED, '--release', 'v1.0');
  await publish(`${RELEASED}\n### REQ-002: Light\nIt must blink.\n`);
  git(served, 'clone', '-q', '--branch=tracebook-pages', remote, '.');
  const { url, close } = await serveFolder(served);
  const version = page.getByLabel('Version');
  try {
    await page.goto(`${url}requirements/REQ-001.html`);
    await version.selectOption('v1.0');
    await expect(page).toHaveURL(`${url}releases/v1.0/requirements/REQ-001.html`);
    await expect(version).toHaveValue('v1.0');
    await version.selectOption('Current');
    await expect(page).toHaveURL(`${url}requirements/REQ-001.html`);
    await page.goto(`${url}requirements/REQ-002.html`);
    await version.selectOption('v1.0');
    await expect(page).toHaveURL(`${url}releases/v1.0/index.html`);
  } finally {
    close();
  }
});
