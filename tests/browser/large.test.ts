import { statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { generate } from '../../bench/generate.ts';
import { markdown } from '../../bench/inputs/projects.ts';
import { expect, test } from '../support/browser.ts';

let site = {};

const sizes = (pattern) =>
  globSync(pattern, { cwd: site.out })
    .map((path) => ({ path, size: statSync(join(site.out, path)).size }))
    .sort((a, b) => b.size - a.size);

test.beforeAll(async ({ sites }) => {
  site = await sites.build(generate(sites.write({}), markdown, 10_000));
});

test("SITE-014 the largest requirement's page loads at most 80 KB", async ({ page }) => {
  const pages = sizes('requirements/*.html');
  expect(pages).toHaveLength(10_000);
  const bodies = [];
  page.on('response', (response) => bodies.push(response.body()));
  await page.goto(site.url + pages[0].path, { waitUntil: 'networkidle' });
  expect(Buffer.concat(await Promise.all(bodies)).length).toBeLessThanOrEqual(80_000);
});

test('SITE-014 no listing is over 500 KB', () => {
  expect(sizes(['*.html', 'lists/*.html', 'guides/*.html'])[0].size).toBeLessThanOrEqual(500_000);
});

test('SITE-011 a filter reaches the rows of every page, and so does a reader without JavaScript', async ({
  page,
  browser,
}) => {
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(`${site.fileUrl}requirements.html`);
  await plain.getByRole('link', { name: 'Next', exact: true }).click();
  const id = await plain.locator('tbody .key').last().textContent();
  await plain.close();

  await page.goto(`${site.fileUrl}requirements.html`);
  await expect(page.getByRole('status')).toHaveText(/^10,000 requirements\. Showing the first/);
  await page.getByLabel('Filter requirements').fill(id);
  await expect(page.getByRole('status')).toContainText(' of 10,000');
  await expect(page.locator('tbody .key').first()).toHaveText(id);
  await page.getByRole('link', { name: id }).click();
  await expect(page).toHaveURL(`${site.fileUrl}requirements/${id}.html`);
});
