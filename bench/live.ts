// `dev` and `mcp`, which stay up between edits.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type Item, makeCorpus } from './inputs/corpus.ts';
import { markdown } from './inputs/projects.ts';
import { CLI, millisecondsOf, newFolder, printRow, printTable, ratio } from './measure.ts';
import { cold, editOnce, project } from './projects.ts';

type Row = [action: string, result: string];

const SAVES = 7;
const PAUSE_MILLISECONDS = 500;
const MDX_FILE = 'docs/guide.mdx';

const inMilliseconds = (time: number) => `${Math.round(time)} ms`;
const shareOf = (time: number, check: number) => `${inMilliseconds(time)}, ${(time / check).toFixed(2)} of \`check\``;

async function middleOf(action: (round: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < SAVES) {
    await setTimeout(PAUSE_MILLISECONDS);
    times.push(await millisecondsOf(() => action(times.length)));
  }
  return times.sort((a, b) => a - b)[Math.floor(SAVES / 2)] as number;
}

/** A page with a component of the project's, one of Tracebook's and a block of code. */
function addMdx(root: string, id: string): void {
  mkdirSync(join(root, 'docs'));
  writeFileSync(join(root, 'docs/Note.astro'), '<aside><slot /></aside>\n');
  const blocks = ["import Note from './Note.astro';", '# Guide', '<Note>Read on.</Note>', `<Requirement id="${id}" />`];
  writeFileSync(join(root, MDX_FILE), `${blocks.join('\n\n')}\n\n\`\`\`js\nconst isOpen = true;\n\`\`\`\n\n`);
  appendFileSync(join(root, 'tracebook.yaml'), `docs: [${MDX_FILE}]\n`);
}

async function devRows(root: string, { id }: Item, check: number): Promise<Row[]> {
  const started = performance.now();
  const env = { ...process.env, XDG_CACHE_HOME: newFolder() };
  const server = spawn(process.execPath, [CLI, 'dev', '--port', '0'], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exit = once(server, 'exit');
  try {
    const address = /http:\S+/.exec(String(await Promise.race([once(server.stdout, 'data'), exit])))?.[0];
    const open = async (path: string, words: string) => {
      if (!(await (await fetch(address + path)).text()).includes(words)) throw new Error(`${path} lacks "${words}".`);
    };
    const [page, mdxPage] = [`requirements/${id}.html`, 'documents/docs/guide.html'];
    await open(page, id);
    const start = performance.now() - started;

    // As a browser does, it asks for the page when the server says that something has changed.
    const events = (await fetch(`${address}__tracebook/events`)).body?.getReader();
    await events?.read();
    const saving = (path: string, save: (round: number) => string) =>
      middleOf(async (round) => {
        const words = save(round);
        await events?.read();
        await open(path, words);
      });
    const appending = (file: string, line: (words: string) => string) => (round: number) => {
      appendFileSync(join(root, file), `${line(`saved ${round} times`)}\n`);
      return `saved ${round} times`;
    };
    const spec = await saving(page, () => editOnce(root));
    const addTest = (words: string) => `it('${id} ${words}', () => { expect(run(0)).toBe(true); });`;
    const test = await saving(page, appending('tests/chapter0001.test.ts', addTest));
    const firstMdx = await millisecondsOf(() => open(mdxPage, 'Read on.'));
    const mdx = await saving(mdxPage, appending(MDX_FILE, String));
    await events?.cancel();
    return [
      ['`dev`, start to first page', inMilliseconds(start)],
      ['`dev`, from saving a spec to the new page', shareOf(spec, check)],
      ['`dev`, the same for a test', shareOf(test, check)],
      ['`dev`, first MDX page', inMilliseconds(firstMdx)],
      ['`dev`, saving an MDX page', `${inMilliseconds(mdx)}, ${ratio(mdx, spec)} a spec's`],
    ];
  } finally {
    server.kill();
    await exit;
  }
}

async function mcpRows(root: string, { id, title }: Item, check: number): Promise<Row[]> {
  const client = new Client({ name: 'benchmark', version: '1.0.0' });
  const call = async (name: string, input: Record<string, unknown> = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
  };
  const env = { ...process.env, XDG_CACHE_HOME: newFolder() };
  try {
    const first = await millisecondsOf(async () => {
      await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root, env }));
      await call('check');
    });
    const rows: Row[] = [['`mcp`, start to first answer', shareOf(first, check)]];
    for (const [name, input] of Object.entries({
      check: {},
      list: { kind: 'requirement' },
      explain: { target: id },
      search: { query: title },
      list_unlinked: {},
      candidates: { id },
      search_tests: { query: title },
      read_test: { test: 'tests/chapter0001.test.ts' },
    })) {
      const edited = await middleOf(() => {
        editOnce(root);
        return call(name, input);
      });
      const again = await millisecondsOf(() => call(name, input));
      rows.push([`\`mcp\`, \`${name}\` after an edit`, `${shareOf(edited, check)}; again ${inMilliseconds(again)}`]);
    }
    return rows;
  } finally {
    await client.close();
  }
}

export async function whileRunning(sizes: number[], seed: number): Promise<void> {
  const columns: Row[][] = [];
  for (const size of sizes) {
    const root = project(markdown, size, seed);
    // The requirement that `editOnce` rewords.
    const item = makeCorpus(size, seed)[0]?.items.at(-1) as Item;
    addMdx(root, item.id);
    const check = cold(root, 'check').seconds * 1000;
    const rows = [...(await devRows(root, item, check)), ...(await mcpRows(root, item, check))];
    columns.push([['Cold `check`', inMilliseconds(check)], ...rows]);
  }
  printTable('While running', 'Action', ...sizes.map((size) => size.toLocaleString('en')));
  for (const [index, [action]] of (columns[0] ?? []).entries())
    printRow(action, ...columns.map((rows) => rows[index]?.[1] ?? ''));
}
