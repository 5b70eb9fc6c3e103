import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { analyze } from '../../src/lib/index.ts';
import { analyzeFiles, findingsOf, lines, statesOf, TODAY, writeProject } from '../support/project.ts';

const FILES = {
  'tracebook.yaml': 'tests: [tests/**]\nrules: { requirement-uncovered: off, test-file-orphan: off }',
  'spec/a.md': '- **REQ-001:** A refund is paid.',
  'spec/ledger.yml': 'REQ-001: { priority: high }',
  'spec/claims.yaml': 'all: all REQ',
  'spec/debt.yaml': 'entries: []',
  'spec/milestones.yaml': 'milestones: { 1: Start }',
  'spec/audit.md': 'Ten refunds were sampled, and each was paid.',
  'scan.png': Buffer.from([0x89, 0x50, 0xff, 0x00]),
  'empty.js': '',
  'blank.txt': '\uFEFF \r\n\t\n',
  'blank-utf16.txt': Buffer.from('\uFEFF\r\n', 'utf16le'),
  'tests/helper.js': 'export const pay = () => 1;',
  'tests/live.test.js': lines("it('pays', () => run());", "it('retries', () => run());", "it.todo('later');"),
  'tests/online.test.js': "it.skipIf(offline)('pays', () => run());",
  'tests/none.test.js': "// it('pays', () => run());",
  'tests/idle.test.js': lines("it.skip('a', () => run());", "it('b', () => {});", "it.fails('c', () => run());"),
  'checks/later.js': "it.skip('pays', () => run());",
  'e2e/unlisted.spec.js': "it.skip('pays', () => run());",
};
const citing = (paths) => ({
  ...FILES,
  'spec/exceptions.md': lines('| ID | Status | Evidence |', '|-|-|-|', `| REQ-001 | evidence | ${paths} |`),
});

it.each(['spec/audit.md', 'scan.png', 'tests/helper.js', 'tests/live.test.js', 'tests/live.test.js, see spec/a.md'])(
  'STATE-015 takes %s as evidence',
  async (paths) => {
    const analysis = await analyzeFiles(citing(paths));
    expect([statesOf(analysis)['REQ-001'], analysis.ok]).toEqual(['evidence', true]);
  },
);

it.each([
  'empty.js',
  'blank.txt',
  'blank-utf16.txt',
  'spec/a.md',
  'spec/ledger.yml',
  'spec/exceptions.md',
  'spec/claims.yaml',
  'spec/debt.yaml',
  'spec/milestones.yaml',
  'tracebook.yaml',
  'tests/none.test.js',
  'tests/idle.test.js',
  'e2e/unlisted.spec.js',
  'checks/later.js',
  'spec/audit.md, tests/idle.test.js',
])('STATE-015 takes %s as none', async (paths) => {
  const analysis = await analyzeFiles(citing(paths), { claims: ['all'] });
  expect([statesOf(analysis)['REQ-001'], findingsOf(analysis, 'exception-evidence', 'claim-unmet')]).toEqual([
    'uncovered',
    ['spec/a.md:1 error claim-unmet all', 'spec/exceptions.md:3 error exception-evidence REQ-001'],
  ]);
});

it.each([
  ['live', { pays: '', retries: '' }, 'evidence'],
  ['live', { pays: '', retries: '<failure/>' }, 'failing'],
  ['live', { pays: '', retries: '<skipped/>' }, 'not-run'],
  ['live', {}, 'not-run'],
  ['online', { pays: '<skipped/>' }, 'skipped'],
])('STATE-015 judges tests/%s.test.js with the results %j as %s', async (name, outcomes, state) => {
  const file = `tests/${name}.test.js`;
  const cases = Object.entries(outcomes).map(
    ([title, body]) => `<testcase classname="${file}" name="${title}">${body}</testcase>`,
  );
  const report = `<testsuite>${cases.join('')}<testcase classname="other" name="other"/></testsuite>`;
  const root = writeProject({ ...citing(file), 'junit.xml': report });
  const analysis = await analyze({ root, reports: ['junit.xml'], today: TODAY });
  expect([statesOf(analysis)['REQ-001'], analysis.ok]).toEqual([state, state === 'evidence']);
});

it.each([
  ['test/cart_test.exs', '<testcase classname="other" name="totals"/>', 'not-run'],
  ['test/cart_test.exs', '<testcase file="test/cart_test.exs" name="totals"/>', 'evidence'],
  ['test/cart_test.exs', '<testcase classname="Shop::CartTest" name="totals"/>', 'evidence'],
  ['src/CartTest.scala', '<testcase classname="shop.CartTest$Empty" name="totals"><failure/></testcase>', 'failing'],
  ['docs/test_plan.md', '<testcase classname="other" name="totals"/>', 'evidence'],
  ['junit.xml', '<testcase classname="other" name="totals"/>', 'uncovered'],
  ['tracebook-1a.stamp', '<testcase classname="other" name="totals"/>', 'uncovered'],
])('STATE-015 judges %s beside %s as %s', async (file, testcase, state) => {
  const root = writeProject({ ...citing(file), [file]: 'text', 'junit.xml': `<testsuite>${testcase}</testsuite>` });
  expect(statesOf(await analyze({ root, reports: ['junit.xml'], today: TODAY }))['REQ-001']).toBe(state);
});

it.each([
  ['spec/../spec/a.md', 'uncovered'],
  ['link.md', 'uncovered'],
  ['real.md', 'uncovered'],
  ['spec/../spec/audit.md', 'evidence'],
])('STATE-015 knows a spec under any path: %s leaves it %s', async (path, state) => {
  const root = writeProject(citing(path));
  renameSync(join(root, 'spec/a.md'), join(root, 'real.md'));
  symlinkSync('../real.md', join(root, 'spec/a.md'));
  symlinkSync('spec/a.md', join(root, 'link.md'));
  expect(statesOf(await analyze({ root, today: TODAY }))['REQ-001']).toBe(state);
});
