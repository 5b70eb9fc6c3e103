import { join } from 'node:path';
import { expect, it } from 'vitest';
import { load, sourcePanel } from '../../../src/lib/features/code/site.ts';
import {
  analyzeFiles,
  commitAll,
  lines,
  memoryRepository,
  tracebook,
  writeFiles,
  writeProject,
} from '../../support/project.ts';
import { startDev } from '../../support/servers.ts';
import { readFiles } from '../../support/site.ts';
import { siteOf } from '../baseline/support.ts';
import { cart, mutant, stryker, TESTS } from '../proof/support.ts';
import { requirements } from '../results/support.ts';

const BODY = "expect(total('<b>privateBody')).toBe(3);";
const FAULTS = [
  mutant(3, 'Killed', [1], [1]),
  mutant(3, 'Survived', [1], [], { column: 9, replacement: 'a <privateFault' }),
];

/** An edited test, an ID that cites nothing and a surviving fault, so that every page that could quote source has cause to. */
function project(config = '') {
  const root = writeProject(
    cart('', { 'tracebook.yaml': `reports: [reports/*]\n${config}`, 'spec/cart.md': requirements(3) }),
  );
  commitAll(root);
  const tests = TESTS.replace(
    'expect(total(1, 2)).toBe(tax(12));',
    `${BODY} tax('privateText REQ-003 privateText'); /* privateText REQ-003 privateText */`,
  );
  writeFiles(root, { 'tests/cart.test.js': tests });
  writeFiles(root, { 'reports/measured': stryker(FAULTS) });
  return root;
}

function built(root) {
  tracebook(root, 'build', '--warn', '--compare', 'HEAD');
  return readFiles(join(root, 'site'));
}

function expectSourceIn(page) {
  expect(page).toContain('&lt;b&gt;privateBody');
  expect(page).toContain('<code>a &lt;privateFault</code>');
}

it('CODE-001 puts no source in any file of a site by default', () => {
  const site = built(project());
  expect(site['requirements/REQ-001.html']).toContain('ArithmeticOperator');
  expect(site['changes.html']).toContain('REQ-001');
  const quoting = Object.keys(site).filter((file) => /private(Body|Fault|Text)|amount \/ 4/i.test(site[file]));
  expect(quoting).toEqual([]);
});

it('CODE-002 shows tests and faults as text with site.code', () => {
  expectSourceIn(built(project('site: { code: true }'))['requirements/REQ-001.html']);
});

it('CODE-002 always shows them under dev', async () => {
  const dev = await startDev(project('site: { code: false }'));
  try {
    expectSourceIn(await (await fetch(`${dev.url}requirements/REQ-001.html`)).text());
  } finally {
    await dev.close();
  }
});

async function panelOf(tests) {
  const files = { 'tracebook.yaml': 'site: { code: true }', 'spec/a.md': requirements(1), ...tests };
  const analysis = await analyzeFiles(files);
  const loaded = await load({ repository: memoryRepository(files) }, analysis, {});
  return sourcePanel({ ...siteOf(analysis), hasFile: () => true, ...loaded }, analysis.requirements[0]);
}

it.each(['\n', '\r\n'])(
  'CODE-002 shows a test with its decorators and nothing around it, where lines end in %j',
  async (end) => {
    const own = ['@pytest.mark.requirement("REQ-001")', 'def test_adds(self):', '    assert add(1) == 2'];
    const file = ['class TestCart:', ...own.map((line) => `    ${line}`), 'KEY = 1'].join(end);
    expect((await panelOf({ 'tests/test_a.py': file })).tests).toMatchObject([{ text: own.join('\n'), isCut: false }]);
  },
);

it('CODE-002 cuts long tests and long lists, and says so', async () => {
  const bodies = ['run();\n'.repeat(200), `run('${'x'.repeat(9000)}');`, ...Array(10).fill('run();')];
  const file = lines(...bodies.map((body, index) => `it('REQ-001 case ${index}', () => { ${body} });`));
  const { tests, more } = await panelOf({ 'tests/a.test.js': file });
  expect(tests.map(({ isCut }) => isCut)).toEqual([true, true, ...Array(8).fill(false)]);
  expect([tests[0].text.split('\n').length, tests[1].text.length, more]).toEqual([80, 6000, 'And 2 more tests.']);
});

it('CODE-002 repeats the wording without its anchors', async () => {
  const { wording } = await panelOf({
    'spec/a.md': lines('### REQ-001: Works', '', 'It sets `a id="b"`.', '', '#### Steps', '', 'Run it.'),
    'tests/a.test.js': "it('REQ-001', () => { run(); });",
  });
  expect(wording.html).toMatch(/a id="b".*Steps/s);
  expect(wording.html).not.toContain('id="steps"');
});
