import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../scripts/chromium.mjs';
import { makeCorpus } from './inputs/corpus.ts';
import { markdown } from './inputs/projects.ts';
import { CLI, newFolder, printRow, printTable, run, tracebook } from './measure.ts';
import { editOnce, project } from './projects.ts';

/** Runs in the page: the time from a change to a control until the new rows are laid out. */
const TIME_CHANGES = `(async () => {
  const [text, menu] = [document.querySelector('.controls input'), document.querySelector('.controls select')];
  const time = (control, type) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
      observer.disconnect();
      done(document.body.offsetHeight && performance.now() - start);
    }).observe(document.querySelector('tbody'), { childList: true });
    control.dispatchEvent(new Event(type));
  });
  const id = document.querySelector('tbody .key').textContent;
  const times = [await time(text, 'input')];
  for (let length = 1; length <= id.length; length++) {
    text.value = id.slice(0, length);
    times.push(await time(text, 'input'));
  }
  text.value = '';
  times.push(await time(text, 'input'));
  for (let index = 1; index < Math.min(4, menu.length); index++) {
    menu.selectedIndex = index;
    times.push(await time(menu, 'change'));
  }
  return times;
})()`;

async function timed(action: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

async function readerTimes(page: Page, size: number, seed: number): Promise<Record<string, number>> {
  const site = newFolder();
  run(tracebook('build', '--out', site), project(markdown, size, seed));
  await page.goto(pathToFileURL(join(site, 'requirements.html')).href);
  const [load = 0, ...changes] = await page.evaluate<number[]>(TIME_CHANGES);

  const [first, second, third] = makeCorpus(size, seed).at(-1)?.items ?? [];
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await page.keyboard.press('/');
  const search = (id = '', words = id) =>
    timed(async () => {
      await page.getByRole('combobox').fill(words);
      await page.waitForFunction(`document.querySelector('[role=option]')?.textContent.includes('${id}')`);
    });
  const phrase = (statement = '') => statement.split(' ').slice(0, 8).join(' ');
  return {
    'Filter, first use': load,
    'Filter, slowest change': Math.max(...changes),
    'Search for an ID, first use': await search(first?.id),
    'Search the full text, first use': await search(second?.id, phrase(second?.statement)),
    'Search the full text again': await search(third?.id, phrase(third?.statement)),
  };
}

async function devTimes(page: Page, size: number, seed: number): Promise<Record<string, number>> {
  const root = project(markdown, size, seed);
  const env = { ...process.env, XDG_CACHE_HOME: newFolder() };
  const server = spawn(process.execPath, [CLI, 'dev', '--port', '0'], { cwd: root, env });
  try {
    const start = await timed(async () => {
      let address: string | undefined;
      while (!address) {
        const [output] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
        address = /http:\/\/[\w.]+:\d+/.exec(String(output))?.[0];
      }
      await page.goto(`${address}/requirements/${makeCorpus(size, seed)[0]?.items.at(-1)?.id}.html`);
    });
    const edits = [];
    while (edits.length < 5) {
      await page.waitForTimeout(500);
      edits.push(await timed(() => page.waitForFunction(`document.body?.textContent.includes('${editOnce(root)}')`)));
    }
    return { '`dev`, start to first page': start, '`dev`, slowest of five edits': Math.max(...edits) };
  } finally {
    server.kill();
  }
}

export async function inBrowser(sizes: number[], seed: number): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const columns: Record<string, number>[] = [];
  try {
    for (const size of sizes) {
      const page = await browser.newPage();
      columns.push({ ...(await readerTimes(page, size, seed)), ...(await devTimes(page, size, seed)) });
    }
  } finally {
    await browser.close();
  }
  printTable('In the browser', 'Action', ...sizes.map((size) => size.toLocaleString('en')));
  for (const action of Object.keys(columns[0] ?? {})) {
    printRow(action, ...columns.map((times) => `${Math.round(times[action] ?? Number.NaN)} ms`));
  }
}
