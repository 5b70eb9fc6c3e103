import { audit } from '../site/audit.ts';
import { expect, test } from '../support/browser.ts';

const PROJECT = {
  'tracebook.yaml': `levels: [{ name: User needs, families: UN }, { name: Software, families: SW }]
fields: [Safety class]
`,
  'spec/a.md': `| ID | Title | Traces to | Safety class |
|-|-|-|-|
| UN-1 | Alarms are heard | | |
| UN-2 | Values are shown | | |
| SW-1 | The timer fires | UN-1 | C |
| SW-2 | The pulse is drawn | UN-2 | B |
`,
  'tests/a.test.js': "it('SW-1 fires in time', () => expect(fire()).toBe(1));",
};

let site = {};
test.beforeAll(async ({ sites }) => {
  site = await sites.build(PROJECT);
});

test('LEVEL-006 the tree opens down to a test, and filters to the gaps, with no JavaScript', async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto(`${site.fileUrl}traceability.html`);
  await expect(page.getByText('fires in time')).toBeHidden();
  await page.getByText('Alarms are heard').click();
  await page.getByText('The timer fires').click();
  await expect(page.getByText('fires in time')).toBeVisible();
  await expect(page.getByText('The pulse is drawn')).toBeHidden();
  await page.getByLabel('Expand all').check();
  await expect(page.getByText('The pulse is drawn')).toBeVisible();
  await page.getByRole('link', { name: '2 gaps' }).click();
  await expect(page.locator('.tree .key')).toHaveText(['UN-2', 'SW-2']);
});

test('LEVEL-006 the tree is accessible, and fits a phone', async ({ page }) => {
  for (const path of ['traceability.html', 'traceability/gaps.html'])
    expect(await audit(page, site.url, path)).toEqual([]);
});

test('LEVEL-007 a level and a value of a field lead to their requirements', async ({ page }) => {
  await page.goto(`${site.fileUrl}index.html`);
  await page.locator('#levels').getByRole('link', { name: 'User needs' }).click();
  await expect(page.locator('tbody .key')).toHaveText(['UN-1', 'UN-2']);
  await page.goto(`${site.fileUrl}requirements.html`);
  await page.getByLabel('Safety class').selectOption('C');
  await expect(page.locator('tbody .key')).toHaveText(['SW-1']);
});
