import { expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { findingsOf, lines, statesOf } from '../../support/project.ts';
import { initIn } from './support.ts';

it("INIT-002 prefers a requirement's own page to an index, whatever words its name has", async () => {
  const names = ['add', 'review', 'pay'];
  const pages = names.map((name, at) => [
    `specs/us-00${at + 1}-${name}.md`,
    `# US-00${at + 1}: ${name}\n\nIt shall ${name}.`,
  ]);
  const index = lines('| ID | Title |', '|-|-|', ...names.map((name, at) => `| US-00${at + 1} | ${name} |`));
  const { root } = await initIn({ ...Object.fromEntries(pages), 'specs/index.md': index });
  const analysis = await analyze({ root });
  expect(analysis.requirements.map(({ statement }) => statement)).toEqual(names.map((name) => `It shall ${name}.`));
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
});

it('INIT-003 reads a list of IDs past their revisions', async () => {
  const test = (name, ids) => lines(`// Trace: ${ids}`, `it('${name}', () => run());`);
  const { root } = await initIn({
    'spec.md': lines(...[1, 2, 3].map((number) => `- **US-${number}:** It must work.`)),
    'a.test.js': lines(test('a', 'US-1@r2 US-2@r1'), test('b', 'US-1@r2')),
  });
  expect(statesOf(await analyze({ root }))).toEqual({ 'US-1': 'tested', 'US-2': 'tested', 'US-3': 'uncovered' });
});

it.each([
  ['FR-9', ['requirements/traceability.yaml:4 error ledger-only FR-9']],
  ['UC-9', ['docs/spec.md:3 error ledger-missing FR-3']],
])(
  'INIT-002 holds a ledger with no wording to the documents, unless %s is of a family of its own',
  async (id, findings) => {
    const entry = (id) => `  ${id}: { tests: [tests/test_a.py] }`;
    const { root } = await initIn({
      'docs/spec.md': lines(...[1, 2, 3].map((number) => `- **FR-${number}:** It must work.`)),
      'requirements/traceability.yaml': lines('requirements:', ...['FR-1', 'FR-2', id].map(entry)),
      'tests/test_a.py': 'def test_a():\n    assert run()',
    });
    expect(findingsOf(await analyze({ root }), 'ledger-missing', 'ledger-only')).toEqual(findings);
  },
);

it('INIT-002 takes nothing in tests/data for a spec, even if tests hold its IDs', async () => {
  const { config } = await initIn({
    'tests/data/spec.md': lines(...[1, 2, 3].map((number) => `- **REQ-${number}:** It must work.`)),
    'a.test.js': "it('parses', () => expect(parse()).toEqual(['REQ-1', 'REQ-2', 'REQ-3']));",
  });
  expect(config).toBeUndefined();
});

it('CITE-007 reads a matrix with a section for each feature', async () => {
  const spec = lines('- **FR-001:** It must work.', '- **FR-002:** It must last.');
  const section = (heading, id) => lines(heading, '', '| FR | Test |', '|-|-|', `| ${id} | tests/test_a.py |`);
  const { root } = await initIn({
    'specs/001-cart/spec.md': spec,
    'specs/002-till/spec.md': spec,
    'docs/traceability/all.md': lines(
      '# FR-to-Test',
      section('## 002-till\n### Core', 'FR-001'),
      section('## Others', 'FR-002'),
    ),
    'tests/test_a.py': 'def test_a():\n    assert run()',
  });
  const analysis = await analyze({ root });
  const { requirements } = analysis;
  expect(findingsOf(analysis, 'table-unread')).toEqual([]);
  expect(requirements).toHaveLength(4);
  expect(requirements.filter(({ state }) => state === 'tested').map(({ id }) => id)).toEqual(['002-till/FR-001']);
});
