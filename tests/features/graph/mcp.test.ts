import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { CLI, writeFiles, writeProject } from '../../support/project.ts';
import { PROJECT } from './support.ts';

const root = writeProject(PROJECT);
const client = new Client({ name: 'test', version: '1.0.0' });
const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).structuredContent;

beforeAll(() =>
  client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '--root', root], env: process.env }),
  ),
);
afterAll(() => client.close());

it('GRAPH-006 offers read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['explain', 'search', 'list', 'check', 'list_unlinked', 'candidates', 'search_tests', 'read_test'].map((name) => [
      name,
      true,
    ]),
  );
});

it('GRAPH-006 explains, searches, lists and checks', async () => {
  const { subject, links } = await call('explain', { target: 'REQ-001', limit: 1 });
  expect(subject.state).toBe('tested');
  expect(links).toMatchObject({ total: 4, items: [{ provenance: 'authored', node: { id: 'ADR-0002' } }] });
  expect((await call('search', { query: 'tax on an invoice' })).matches).toMatchObject([
    { id: 'REQ-004', provenance: 'inferred' },
  ]);
  expect(await call('list', { kind: 'requirement', state: 'uncovered', offset: 2 })).toMatchObject({
    total: 3,
    items: [{ id: 'REQ-004' }],
  });
  expect(await call('check', { severity: 'error' })).toMatchObject({ ok: false, errors: 3, findings: { total: 3 } });
});

it('GRAPH-006 answers a bad question with an error, and goes on to see an edit', async () => {
  const refusal = await client.callTool({ name: 'explain', arguments: { target: 'REQ-01' } });
  expect(refusal).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Did you mean REQ-001?') }],
  });
  writeFiles(root, { 'tests/more.test.ts': "it('REQ-002 expires', () => { run(); });\n" });
  expect((await call('explain', { target: 'REQ-002' })).subject.state).toBe('tested');
});
