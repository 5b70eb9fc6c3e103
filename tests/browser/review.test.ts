import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/browser.ts';
import { lines } from '../support/disk.ts';
import { startDev } from '../support/servers.ts';

test('LINK-006 LINK-007 the review under dev saves each key, and keeps its place', async ({ page, sites }) => {
  const root = sites.write({
    'spec/a.md': lines('### REQ-001: Lock', '', 'The door locks.', '', '### REQ-002: Alarm', '', 'The alarm rings.'),
    'tests/a.test.ts': lines(
      "it('locks the door', () => { lock('<b>'); });",
      "it('rings the alarm', () => { ring('<b>'); });",
    ),
  });
  const saved = () => readFileSync(join(root, 'spec/links.yaml'), 'utf8');
  const dev = await startDev(root);
  const status = page.locator('#review').getByRole('status');
  try {
    await page.goto(`${dev.url}review.html`);
    await expect(page.getByRole('region', { name: 'Test' })).toContainText("('<b>')");
    await page.keyboard.press('n');
    await expect(status).toContainText('0 accepted, 1 rejected');
    expect(saved()).toContain('rejected: true');
    await page.keyboard.press('u');
    await expect(status).toContainText('0 accepted, 0 rejected');
    await page.keyboard.press('y');
    await expect(status).toContainText('1 accepted');
    await page.getByRole('button', { name: 'y Accept', exact: true }).click();
    await expect(status).toContainText('2 accepted');
    expect(saved().match(/id: REQ-\d+, test: [^,]+, by/g)).toEqual([
      'id: REQ-001, test: tests/a.test.ts::locks the door, by',
      'id: REQ-002, test: tests/a.test.ts::rings the alarm, by',
    ]);
  } finally {
    await dev.close();
  }
});
