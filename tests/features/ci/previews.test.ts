import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sharePages } from '../../../src/lib/features/ci/previews.ts';
import { html } from '../../../src/lib/site/html.ts';
import { formatSeconds } from '../../../src/lib/site/tests.ts';
import { writeProject } from '../../support/project.ts';

it.each([0.0001, 0.02, 3])('PIPE-012 shares a page that differs only in a test taking %s s', (seconds) => {
  const site = (taken) =>
    writeProject({ 'requirements/a.html': html`<main><span>${formatSeconds(taken)}</span></main>`.html });
  const preview = site(seconds);
  sharePages(preview, site(0.005));
  expect(readFileSync(join(preview, 'requirements/a.html'), 'utf8')).toContain('This page is unchanged.');
});
