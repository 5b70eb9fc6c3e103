import { expect, it } from 'vitest';
import { briefly, declared, LENIENT, project, tested } from './support.ts';

const HOLLOW = { 'tests/a.test.js': "it('REQ-001', () => expect(true).toBe(true));" };
const errorsOf = (analysis) => briefly(analysis).filter((finding) => finding.startsWith('error'));

it('HOL-003 falls under the baseline when a test is made hollow, as when it is skipped', async () => {
  const { update, write, check } = project({ ...LENIENT, ...declared('REQ-001'), ...tested('REQ-001') });
  await update();
  write({ 'tests/a.test.js': "it.skip('REQ-001', () => run());" });
  const ofSkip = errorsOf(await check());
  write(HOLLOW);
  expect(ofSkip).not.toEqual([]);
  expect(errorsOf(await check())).toEqual(ofSkip);
});

it('HOL-003 accepts a hollow requirement as debt, and leaves it hollow', async () => {
  const { accept, check } = project({ ...declared('REQ-001'), ...HOLLOW });
  expect(errorsOf(await check())).toEqual(['error requirement-hollow REQ-001']);
  await accept();
  const analysis = await check();
  expect([errorsOf(analysis), analysis.requirements[0].state]).toEqual([[], 'hollow']);
});
