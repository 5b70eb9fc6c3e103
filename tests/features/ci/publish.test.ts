import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { fitPreviews } from '../../../src/lib/features/ci/previews.ts';
import { CLI, commitAll, git, tracebook, writeFiles, writeProject } from '../../support/project.ts';
import { HOSTS, OUR_PAGES } from './hosts.ts';

function setUp(remote = writeProject()) {
  git(remote, 'init', '-q', '--bare');
  const root = writeProject({ 'a.txt': '1' });
  const commit = commitAll(root);
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', '-q', 'origin', 'main');
  const published = () =>
    git(remote, 'ls-tree', '-r', '--name-only', 'tracebook-pages')
      .split('\n')
      .filter((path) => !/(^|\/)\./.test(path));
  return { remote, root, commit, published };
}

/** With only this environment, so that a token of the job that runs the tests is never used. */
const runAlone = (root, env, ...args) =>
  promisify(execFile)(process.execPath, [CLI, ...args], { cwd: root, env: { PATH: process.env.PATH, ...env } });

it('PIPE-005 keeps every preview and snapshot when jobs publish at once', async () => {
  const { remote, root, published } = setUp();
  const site = (name) => writeProject({ 'index.html': name, [`history/${name}.json`]: name });
  await Promise.all([
    ...['a', 'b'].map((name) => runAlone(root, {}, 'ci', 'publish', site(name))),
    ...['1', '2', '3'].map((number) =>
      runAlone(root, {}, 'ci', 'publish', writeProject({ 'index.html': number }), '--preview', number),
    ),
  ]);
  expect(published()).toEqual([
    'history/a.json',
    'history/b.json',
    'history/index.json',
    'index.html',
    'pr-1/index.html',
    'pr-2/index.html',
    'pr-3/index.html',
  ]);
  expect(JSON.parse(git(remote, 'show', 'tracebook-pages:history/index.json')).files).toEqual(['a.json', 'b.json']);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

it('REC-007 keeps a site for each release, and tells each of the others', async () => {
  const { remote, root, published } = setUp();
  const ci = (...args) => runAlone(root, {}, 'ci', ...args);
  const site = () => writeProject({ 'index.html': 'page', 'assets/site.js': 'start();' });
  const script = (folder = '') => git(remote, 'show', `tracebook-pages:${folder}assets/site.js`);
  const versions = (folder) => JSON.parse(/^start\(\);\nglobalThis.tracebookVersions=(.*);$/.exec(script(folder))[1]);
  const releases = ['v1.10.0', 'v1.10.0-rc1', 'v1.9.0'];
  for (const name of releases) await ci('publish', site(), '--release', name);
  expect(versions('releases/v1.9.0/')).toEqual({ release: 'v1.9.0', releases, hasCurrent: false });
  await ci('publish', site());
  expect(versions()).toEqual({ releases, hasCurrent: true });
  expect(versions('releases/v1.9.0/').hasCurrent).toBe(true);
  await expect(ci('publish', site(), '--release', '../v1')).rejects.toMatchObject({ code: 2 });
  for (const name of releases) await ci('unpublish', '--release', name);
  expect([published(), script()]).toEqual([['assets/site.js', 'index.html'], 'start();']);
});

it("PIPE-005 takes only the snapshot from an older commit's late run", async () => {
  const { remote, root, commit } = setUp();
  const late = writeProject();
  git(late, 'clone', '-q', '--depth=1', `file://${remote}`, '.');
  writeFiles(root, { 'a.txt': '2' });
  commitAll(root);
  git(root, 'push', '-q', 'origin', 'main');
  await runAlone(
    root,
    {},
    'ci',
    'publish',
    writeProject({ 'index.html': 'new', [`history/${commit}.json`]: 'backfilled', 'history/b.json': 'recorded' }),
  );
  await runAlone(
    late,
    {},
    'ci',
    'publish',
    writeProject({ 'index.html': 'old', [`history/${commit}.json`]: 'recorded', 'history/b.json': 'backfilled' }),
  );
  const shown = ['index.html', `history/${commit}.json`, 'history/b.json'].map((path) =>
    git(remote, 'show', `tracebook-pages:${path}`),
  );
  expect(shown).toEqual(['new', 'recorded', 'recorded']);
});

it("PIPE-005 leaves another's branch alone, and never takes an unreachable remote for an empty history", () => {
  const { remote, root, commit } = setUp();
  const refused = tracebook(root, 'ci', 'publish', writeProject({ 'index.html': '' }), '--branch', 'main');
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('not written by Tracebook') });
  expect(git(remote, 'rev-parse', 'main')).toBe(commit);
  expect(tracebook(root, 'ci', 'history', writeProject()).status).toBe(0);
  expect(tracebook(root, 'ci', 'history', writeProject(), '--remote', `${remote}/gone`).status).toBe(2);
});

/** A checkout on a stand-in host, with a site and a summary to publish. `ci` runs a step there, and never throws. */
async function onHost(name, state) {
  const host = await HOSTS[name](state);
  const { root, commit, published } = setUp(host.remote);
  writeFiles(root, { 'summary.md': 'Summary', 'site/index.html': 'Specs', [`site/history/${commit}.json`]: '{}' });
  const ci = (...args) =>
    runAlone(root, { ...host.env, ...host.credentials }, 'ci', ...args).then(
      (output) => ({ code: 0, ...output }),
      (error) => error,
    );
  const preview = (number, ...args) =>
    ci('publish', 'site', '--preview', `${number}`, '--comment', 'summary.md', ...args);
  return { host, root, commit, published, ci, preview };
}

it.each([
  ['github', 'closed'],
  ['gitlab', 'merged'],
])(
  'PIPE-005 removes a preview whose close on %s started no job, and a late run does not bring it back',
  async (name, state) => {
    const { host, ci, preview, published } = await onHost(name);
    for (const number of [1, 2]) await preview(number);
    host.states[1] = state;
    await ci('publish', 'site');
    await preview(1);
    expect(published().filter((path) => path.startsWith('pr-'))).toEqual(['pr-2/index.html']);
  },
);

it.each(Object.keys(HOSTS))('PIPE-006 comments once on %s, then updates that comment', async (name) => {
  const { host, root, preview } = await onHost(name);
  await preview(7);
  writeFiles(root, { 'summary.md': 'Second' });
  await preview(7);
  expect(host.comments(7)).toEqual([
    `<!-- tracebook -->\n**[Open the preview](${host.address}pr-7/changes.html)**\n\nSecond`,
  ]);
});

it('PIPE-006 says that there is no site when the check left none, and writes no comment', async () => {
  const { host, ci } = await onHost('gitlab');
  const result = await ci('publish', 'gone', '--preview', '7', '--comment', 'gone.md');
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('gone holds no site') });
  expect(host.comments(7)).toEqual([]);
});

it.each([
  [[500, { message: 'Server Error' }], '500 (Server Error). The fault is with the host.'],
  [[403, { message: 'Resource not accessible by integration' }], "Check the token's permissions."],
  [[403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0' }], 'A rate limit was reached.'],
  [[429, '<html>Slow down</html>'], '429. A rate limit was reached.'],
])('PIPE-006 still comments when a Pages build gets %j, and names the cause', async (answer, cause) => {
  const { host, preview } = await onHost('github', { faults: { 'POST /repos/team/app/pages/builds': [answer] } });
  expect(await preview(7)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(host.comments(7)).toEqual([expect.stringMatching(/Publishing failed.*Summary/s)]);
});

it('PIPE-011 PIPE-005 asks a failing API again, and without an answer keeps the snapshot and publishes nothing', async () => {
  const faults = { 'GET /repos/team/app': Array(4).fill([502, 'Bad Gateway']) };
  const { host, ci, commit } = await onHost('github', { faults });
  expect((await ci('publish', 'site')).code).toBe(2);
  expect([host.files(), host.files('tracebook-pages-history')]).toEqual([
    [],
    expect.arrayContaining([`history/${commit}.json`]),
  ]);
  expect((await ci('publish', 'site')).code).toBe(0);
  expect(host.visit('index.html')).toBe('Specs');
});

it.each([
  ['github', { isPrivate: true }, false],
  ['github', { isPrivate: true, pages: undefined }, false],
  ['github', { isPrivate: true, pages: { ...OUR_PAGES, public: false } }, true],
  ['gitlab', { visibility: 'private', access: 'public' }, false],
  ['gitlab', { visibility: 'internal', access: 'enabled', hasAccessControl: false }, false],
  ['gitlab', { visibility: 'private', access: 'private', hasAccessControl: false }, false],
  ['gitlab', { visibility: 'private', access: 'private' }, true],
  ['gitlab', { visibility: 'public', access: 'enabled', hasAccessControl: false }, true],
])('PIPE-011 on %s with %j, publishes by default: %s', async (name, state, isPublished) => {
  const { host, ci } = await onHost(name, state);
  expect((await ci('publish', 'site')).code).toBe(0);
  expect(host.files().filter((path) => !path.startsWith('.')).length > 0).toBe(isPublished);
  if (name === 'gitlab') expect((await ci('export', 'public')).code).toBe(isPublished ? 0 : 3);
});

it('PIPE-011 keeps the history of a private site until it is made public, and links the artifact', async () => {
  const { host, root, commit, ci, preview } = await onHost('github', { isPrivate: true });
  await ci('publish', 'site');
  await preview(7);
  expect([host.files(), host.builds]).toEqual([['.nojekyll', '.tracebook-pages'], []]);
  expect(host.comments(7)).toEqual([
    expect.stringMatching(/\(https:\/\/example.com\/team\/app\/actions\/runs\/9\).*TRACEBOOK_PAGES/s),
  ]);
  await ci('history', 'kept');
  expect(readdirSync(join(root, 'kept'))).toEqual([`${commit}.json`, 'index.json']);
  await ci('publish', 'site', '--pages', 'public');
  expect(host.visit('index.html')).toBe('Specs');
});

it.each([
  [{ 'index.html': 'Handbook' }, {}, 3],
  [{ 'index.html': 'Handbook' }, { servesAnyPath: true }, 3],
  [{ 'v1/index.html': 'Handbook' }, { role: 'Maintainer' }, 3],
  [{}, { faults: { 'GET /site/': Array(2).fill([302, '', { location: '/auth?domain=site' }]) } }, 3],
  [{ 'index.html': 'Specs', '.tracebook-pages': 'abc123' }, { role: 'Maintainer' }, 0],
  [undefined, { role: 'Maintainer' }, 0],
])('PIPE-010 where GitLab serves %j, with %j, exports with exit code %i', async (files, state, code) => {
  const { ci } = await onHost('gitlab', { served: files && writeProject(files), ...state });
  expect((await ci('export', 'public', '--pages', 'public')).code).toBe(code);
});

it("PIPE-012 warns before GitHub's tenth build of the hour, and keeps the last two for the default branch", async () => {
  const ago = (minutes) => ({ created_at: new Date(Date.now() - minutes * 60_000).toISOString() });
  const { host, ci, preview } = await onHost('github', { builds: [1, 2, 3, 4, 5, 6, 7, 61, 62].map(ago) });
  await preview(1);
  await preview(2);
  expect([host.comments(1), host.comments(2)]).toEqual([
    [expect.stringContaining('used 8 of the 10 builds')],
    [expect.stringContaining('will change with the next build')],
  ]);
  expect(host.visit('pr-2/index.html')).toBeUndefined();
  await ci('publish', 'site');
  expect(host.visit('pr-2/index.html')).toBe('Specs');
});

it('PIPE-012 warns near the size limit, then removes the oldest preview, and later the expired one', async () => {
  const { host, root, ci, preview, published } = await onHost('github');
  writeFiles(root, { 'site/index.html': 'x'.repeat(450_000) });
  for (const number of [3, 1, 2]) await preview(number, '--max-size', '1');
  expect(host.comments(1)[0]).toContain('At the limit, the oldest previews will be removed.');
  expect(published()).toEqual(['pr-1/index.html', 'pr-2/index.html']);
  expect((await ci('publish', 'site', '--keep-days', '1e-9')).stdout).toContain('The preview pr-2 had no update');
  expect(published().filter((path) => path.startsWith('pr-'))).toEqual([]);
});

it('PIPE-012 removes a preview that can never fit, and not the others to make room for it', () => {
  const previews = [1e5, 2e6].map((bytes, index) => ({ number: index + 1, published: index, bytes }));
  expect(fitPreviews(previews, 2.2e6, { maxSize: 1, keepDays: 30 }, 2).removed).toEqual([2]);
});

it('PIPE-012 shares only the pages of a preview that say what the main site says', async () => {
  const { remote, root } = setUp();
  const build = (failure, time, ...args) => {
    const cases = `<testcase classname="a.test.js" name="REQ-001" time="${time}"/><testcase classname="a.test.js" name="REQ-002">${failure}</testcase>`;
    commitAll(root);
    writeFiles(root, { 'out/a.xml': `<testsuite>${cases}</testsuite>` });
    tracebook(root, 'build', '--warn', '--reports', 'out/a.xml', ...args);
  };
  writeFiles(root, {
    '.gitignore': 'site\nout\n',
    'tracebook.yaml': 'title: App\n',
    'spec/a.md': '- **REQ-001:** It works.\n- **REQ-002:** It stays.\n',
    'a.test.js': "it('REQ-001', () => run());\nit('REQ-002', () => run());\n",
  });
  git(root, 'remote', 'set-url', 'origin', 'https://github.com/team/app');
  build('', 0.3);
  await runAlone(root, {}, 'ci', 'publish', 'site', '--remote', remote);
  build('<failure/>', 2.5, '--compare', 'HEAD~');
  await runAlone(root, {}, 'ci', 'publish', 'site', '--remote', remote, '--preview', '1');
  const page = (id) => git(remote, 'show', `tracebook-pages:pr-1/requirements/${id}.html`);
  expect(page('REQ-001')).toContain('location.replace("../../requirements/REQ-001.html"');
  expect(page('REQ-002')).toContain('data-state="failing"');
});
