import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { CLI, tracebook, writeProject } from '../../support/project.ts';
import { readFiles } from '../../support/site.ts';

const graph = (statement) =>
  JSON.stringify({
    schema: 1,
    commit: '<script>alert(1)</script>',
    nodes: [
      {
        key: 'requirement:R-1',
        kind: 'requirement',
        id: 'R-1',
        title: statement,
        statement,
        state: 'tested',
        file: 'a',
      },
    ],
    edges: [],
  });
const [OLD, NEW] = [graph('It MUST add.'), graph('It MUST add twice.')];
const BODIES = { '/new': NEW, '/login': '<html>Sign in</html>', '/huge': ' '.repeat(33 * 1024 * 1024) };

const requests = [];
const server = createServer(({ url, headers }, response) => {
  requests.push(headers);
  if (url === '/cut') response.writeHead(200, { 'content-length': 9999 }).write(NEW, () => response.destroy());
  else response.writeHead(url in BODIES ? 200 : 404).end(BODIES[url]);
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close());

/** The server is in this process, so the command must not block it. */
function run(command, path, user = '') {
  const from = `http://${user}127.0.0.1:${server.address().port}${path}`;
  const root = writeProject({
    'tracebook.yaml': `peers: { spec: { file: spec.json, from: "${from}" } }`,
    'spec.json': OLD,
  });
  requests.length = 0;
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, command], { cwd: root }, (error, output) =>
      resolve({ status: error?.code ?? 0, output, pinned: readFileSync(join(root, 'spec.json'), 'utf8') }),
    );
  });
}

it('PEER-005 refreshes the file with no credentials, and says what was reworded', async () => {
  expect(await run('pull', '/new')).toEqual({
    status: 0,
    pinned: NEW,
    output: expect.stringContaining('Reworded: R-1'),
  });
  expect(requests.map(({ authorization, cookie }) => [authorization, cookie])).toEqual([[undefined, undefined]]);
});

it.each([
  ['/gone', '404'],
  ['/login', 'is not JSON'],
  ['/huge', 'limit of 32 MB'],
  ['/cut', 'could not be fetched'],
])('PEER-005 leaves the old file after %s', async (path, words) => {
  expect(await run('pull', path)).toEqual({ status: 1, pinned: OLD, output: expect.stringContaining(words) });
});

it('PEER-005 refuses an address with a password, and does not print it', async () => {
  const { status, output } = await run('pull', '/new', 'me:sesame@');
  expect([status, output.includes('sesame'), requests]).toEqual([1, false, []]);
});

it('PEER-005 asks the server for nothing during a check', async () => {
  expect((await run('check', '/new')).output).toContain('R-1');
  expect(requests).toEqual([]);
});

it("PEER-004 PEER-006 publishes the export, and keeps a peer's markup out of pages", () => {
  const pinned = graph('It MUST <script>alert(1)</script> <img src=x onerror=alert(1)> [add](javascript:alert(1)).');
  const root = writeProject({ 'tracebook.yaml': 'peers: { spec: spec.json }', 'spec.json': pinned });
  tracebook(root, 'build', '--warn', '--out', 'site');
  const files = readFiles(join(root, 'site'));
  const exported = JSON.parse(tracebook(root, 'export').stdout);
  expect(JSON.parse(files['graph.json'])).toEqual(exported);
  expect(files['graph.json'].split(/,?\n/)).toContain(JSON.stringify(exported.nodes[0]));
  const pages = Object.entries(files).flatMap(([path, text]) => (path.endsWith('.html') ? String(text) : []));
  expect(pages.join()).toContain('From other projects');
  expect(pages.join()).not.toMatch(/<script>alert|<img[^>]* onerror|href="javascript/);
});
