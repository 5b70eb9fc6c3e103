import { expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { lines, statesOf } from '../../support/project.ts';
import { initIn, listing } from './support.ts';

const test = (comment, index) => lines(`def test_${'abcd'[index]}():`, `    """${comment}"""`, '    assert run()');

it('INIT-003 learns a second label that links more tests, though no more requirements', async () => {
  const comments = ['Covers: REQ-001', 'Covers: REQ-002', 'Covers: REQ-003', 'Requirements: REQ-001'];
  const { config } = await initIn({ 'spec.md': listing('REQ'), 'test_a.py': lines(...comments.map(test)) });
  expect(config.citations.patterns).toEqual(['Covers: {ids}', 'Requirements: {ids}']);
});

it('INIT-003 learns a label before IDs as short as R1', async () => {
  const spec = lines('- R1. It adds.', '- R2. It sums.', '- R3. It pays.');
  const { config } = await initIn({
    'spec.md': spec,
    'test_a.py': lines(...['Covers: R1', 'Covers: R2, R3'].map(test)),
  });
  expect(config.citations.patterns).toEqual(['Covers: {ids}']);
});

it('INIT-003 learns IDs after an arrow, and takes a heading about tests for no claim', async () => {
  const spec = lines(listing('REQ'), '', '| Requirement | Test case |', '|-|-|', '| REQ-003 | TC-9 |');
  const tests = ['TC-1 -> REQ-001.', 'TC-2 -> REQ-001, REQ-002.'].map(test);
  const { root } = await initIn({
    'spec.md': spec,
    'test_a.py': lines(...tests),
    'test_b.py': lines('"""Cart tests (REQ-003)."""', test('Sums.', 0)),
    'test_c.py': lines('"""Till tests (REQ-003)."""', test('Pays.', 0)),
  });
  expect(statesOf(await analyze({ root }))).toEqual({
    'REQ-001': 'tested',
    'REQ-002': 'tested',
    'REQ-003': 'uncovered',
  });
});

it('INIT-003 learns one label, wherever its bold ends', async () => {
  const comments = ['**Validates**: REQ-001', '**Validates:** REQ-002', 'Validates: REQ-003'];
  const { root, config } = await initIn({ 'spec.md': listing('REQ'), 'test_a.py': lines(...comments.map(test)) });
  expect(config.citations.patterns).toEqual(['Validates: {ids}']);
  expect(Object.values(statesOf(await analyze({ root })))).toEqual(['tested', 'tested', 'tested']);
});

it('INIT-003 finds requirements.json, and learns a label before its lower-case IDs', async () => {
  const ids = ['feat_req_cart_1', 'feat_req_cart_2', 'feat_req_cart_3'];
  const { root } = await initIn({
    'data/requirements.json': JSON.stringify(ids.map((id) => ({ id, text: `It shall do ${id.at(-1)}.` }))),
    'tools/requirements.json': JSON.stringify({ requirements: [{ name: 'node', version: '20' }] }),
    'test_a.py': lines(...ids.slice(1).map((id, index) => test(`Covers: ${id}`, index))),
  });
  const analysis = await analyze({ root });
  expect(Object.values(statesOf(analysis))).toEqual(['uncovered', 'tested', 'tested']);
  expect(analysis.diagnostics.filter(({ file }) => file.startsWith('tools/'))).toEqual([]);
});

it('INIT-003 names a table of IDs with no wording, where it finds nothing else', async () => {
  const rows = [1, 2, 3].map((number) => `| REQ-00${number} | done |`);
  const { said } = await initIn({ 'docs/traceability.md': lines('| ID | State |', '|-|-|', ...rows) });
  expect(said).toContain('Not read, though IDs start entries there: docs/traceability.md.');
});

it("INIT-003 takes GSD's requirements, and only names the papers of its phases", async () => {
  const { config, said } = await initIn({
    '.planning/REQUIREMENTS.md': listing('CART'),
    '.planning/milestones/v1-phases/01-cart/01-UI-SPEC.md': listing('DEC'),
    'test_a.py': test('Covers: CART-001, DEC-001, DEC-002, DEC-003', 0),
  });
  expect(config.requirements.join()).not.toContain('phases');
  expect(said).toContain('01-UI-SPEC.md');
});

it.each([
  ['AC', 'file'],
  ['BC', undefined],
])('INIT-003 takes a clash across folders for a restart only if neighbours restart too: %s', async (family, scope) => {
  const { config } = await initIn({
    'plan/prd.md': lines(listing('FR', 'Orders must ship.'), listing('NFR', 'Pages must load fast.')),
    'tech/spec-1.md': lines(...['FR', 'NFR', 'AC'].map((each) => listing(each, 'Images must build.'))),
    'tech/spec-2.md': listing(family, 'Databases must migrate.'),
  });
  expect(config.scope).toBe(scope);
});
