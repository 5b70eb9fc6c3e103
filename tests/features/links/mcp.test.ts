import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CLI, writeProject } from '../../support/project.ts';
import { EXPIRED, entriesIn, LOCKED, linked, PROJECT } from './support.ts';

const root = writeProject(await linked(PROJECT, [[LOCKED[0], EXPIRED[1]]], { by: 'ada' }, true));
const client = new Client({ name: 'some-agent', version: '1.0.0' });
const call = async (name, input = {}) => {
  const { structuredContent, isError, content } = await client.callTool({ name, arguments: input });
  return isError ? content[0].text : structuredContent;
};

const transportTo = (root) => {
  const args = [CLI, 'mcp', '--allow-write', '--root', root];
  return new StdioClientTransport({ command: process.execPath, args, env: process.env });
};

beforeAll(() => client.connect(transportTo(root)));
afterAll(() => client.close());

it('LINK-008 lets an agent find, read and link a test, under its own name', async () => {
  const [id, test] = LOCKED;
  expect((await call('list_unlinked', { area: 'auth' })).items.map((item) => item.id).sort()).toEqual([EXPIRED[0], id]);
  expect((await call('candidates', { id })).candidates).toMatchObject([
    { test, source: expect.stringContaining('signIn') },
  ]);
  expect((await call('search_tests', { query: 'expired password' })).matches[0].test).toBe(EXPIRED[1]);
  expect(await call('link', { links: [{ id, test }] })).toMatchObject({ recorded: [{ id, test }] });
  expect((await call('read_test', { test })).items).toMatchObject([{ linkedTo: [id] }]);
  expect(entriesIn(root)[0]).toContain('by: some-agent, agent: true');
  expect(await call('check')).toMatchObject({ links: { byAgents: 1, restingOnAgents: 1 } });
  expect(await call('unlink', { id, test })).toEqual({ removed: [{ id, test }] });
});

it("LINK-008 lets no agent overrule or remove a person's answer", async () => {
  const rejected = { id: LOCKED[0], test: EXPIRED[1] };
  const links = [{ id: EXPIRED[0], test: EXPIRED[1] }, rejected];
  expect(await call('link', { links })).toContain('only a person can change that');
  expect(await call('unlink', rejected)).toContain('only a person can remove that');
  expect(entriesIn(root)).toEqual([expect.stringContaining('rejected: true, by: ada')]);
});

it('LINK-008 takes the name of a client that gives it with each request', async () => {
  const root = writeProject(PROJECT);
  const newer = new Client(
    { name: 'newer-agent', version: '1.0.0' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  onTestFinished(() => newer.close());
  await newer.connect(transportTo(root));
  await newer.callTool({ name: 'link', arguments: { links: [{ id: LOCKED[0], test: LOCKED[1] }] } });
  expect(entriesIn(root)).toEqual([expect.stringContaining('by: newer-agent, agent: true')]);
});
