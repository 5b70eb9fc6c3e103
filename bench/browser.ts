import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../scripts/chromium.mjs';
import { makeCorpus } from './inputs/corpus.ts';
import { markdown } from './inputs/projects.ts';
import { millisecondsOf, newFolder, printRow, printTable, run, tracebook } from './measure.ts';
import { project } from './projects.ts';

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

async function readerTimes(page: Page, size: number, seed: number): Promise<Record<string, number>> {
  const site = newFolder();
  run(tracebook('build', '--out', site), project(markdown, size, seed));
  await page.goto(pathToFileURL(join(site, 'requirements.html')).href);
  const [load = 0, ...changes] = await page.evaluate<number[]>(TIME_CHANGES);

  const [first, second, third] = makeCorpus(size, seed).at(-1)?.items ?? [];
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await page.keyboard.press('/');
  const search = (id = '', words = id) =>
    millisecondsOf(async () => {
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

export async function inBrowser(sizes: number[], seed: number): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const columns: Record<string, number>[] = [];
  try {
    for (const size of sizes) {
      const page = await browser.newPage();
      columns.push(await readerTimes(page, size, seed));
    }
  } finally {
    await browser.close();
  }
  printTable('In the browser', 'Action', ...sizes.map((size) => size.toLocaleString('en')));
  for (const action of Object.keys(columns[0] ?? {})) {
    printRow(action, ...columns.map((times) => `${Math.round(times[action] ?? Number.NaN)} ms`));
  }
}
