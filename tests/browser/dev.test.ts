import { expect, test } from '../support/browser.ts';
import { lines, writeFiles } from '../support/disk.ts';
import { startDev } from '../support/servers.ts';

const spec = (statement, ...more) => ({ 'spec/a.md': lines('### REQ-001: Lock', '', statement, '', ...more) });

test('PUB-008 dev reloads the page on edits, and shows errors in it until they are put right', async ({
  page,
  sites,
}) => {
  const root = sites.write({
    ...spec('The door locks.'),
    'tests/a.test.ts': "it('REQ-001 locks', () => { lock(); });",
  });
  const dev = await startDev(root);
  const errors = page.locator('#tracebook-errors');
  try {
    await page.goto(`${dev.url}requirements/REQ-001.html`);
    await expect(page.locator('.statement')).toHaveText('The door locks.');
    await expect(errors).toHaveCount(0);

    writeFiles(root, spec('The door bolts.', '### REQ-002: Open', '', 'It opens.'));
    await expect(page.locator('.statement')).toHaveText('The door bolts.');
    await expect(errors).toContainText('spec/a.md:5');
    await expect(errors).toContainText('REQ-002');

    writeFiles(root, { 'tracebook.yaml': 'tset: []\n' });
    await expect(page.getByText('tracebook.yaml:1')).toBeVisible();

    writeFiles(root, { 'tracebook.yaml': '', 'tests/new/b.test.ts': "it('REQ-002 opens', () => { open(); });" });
    await expect(page.locator('.statement')).toHaveText('The door bolts.');
    await expect(errors).toHaveCount(0);
  } finally {
    await dev.close();
  }
});

test('PUB-008 leaves the end of the page clear of the errors', async ({ page, sites }) => {
  const dev = await startDev(sites.write(spec('The door locks.')));
  try {
    await page.goto(`${dev.url}rules.html`);
    await page.evaluate(() => scrollTo({ top: document.body.scrollHeight, behavior: 'instant' }));
    const footer = await page.locator('footer').boundingBox();
    const errors = await page.locator('#tracebook-errors').boundingBox();
    expect(footer.y + footer.height).toBeLessThan(errors.y + 1);
  } finally {
    await dev.close();
  }
});
