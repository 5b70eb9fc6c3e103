import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportGraph, graphJson } from '../../../src/lib/features/graph/json.ts';
import { readPeerGraph } from '../../../src/lib/features/peers/read.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';

const SPEC = lines(
  '### REQ-001: Adding',
  '**Priority**: High',
  '**Notes**: 2 s',
  '',
  'An item MUST be added to the cart.',
  '',
  '### REQ-002: Totals',
  '**Parents**: REQ-001',
  '',
  'The total MUST be the sum of its lines.',
);
const test = (id) => `it('${id} works', () => expect(shop()).toBe(1));`;

async function exported(files, commit = 'a'.repeat(40)) {
  const analysis = await analyzeFiles(files);
  return graphJson({ ...analysis, revision: { ...analysis.revision, commit } });
}
const spec = (text = SPEC, more = {}) => ({ 'tracebook.yaml': 'title: Spec', 'spec/shop.md': text, ...more });
const sdk = (pinned) => ({
  'tracebook.yaml': 'title: SDK\npeers: { spec: spec.json }',
  'spec.json': pinned,
  'a.test.js': test('REQ-001'),
});
async function gathering(text) {
  const js = await exported(sdk(await exported(spec())), 'b'.repeat(40));
  return spec(text, {
    'tracebook.yaml': 'title: Spec\npeers: { js: js.json }\nimplementations: { js: { peer: js } }',
    'js.json': js,
  });
}

describe('peers', () => {
  it("PEER-001 takes a peer's requirements, and none of its proof", async () => {
    const analysis = await analyzeFiles(sdk(await exported(spec(SPEC, { 'b.test.js': test('REQ-002') }))));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested', 'REQ-002': 'uncovered' });
    expect(analysis.requirements).toMatchObject([
      {
        title: 'Adding',
        priority: 'high',
        notes: '2 s',
        file: 'spec.json',
        line: 7,
      },
      { parents: ['REQ-001'] },
    ]);
  });

  it('PEER-001 says how to get a file that was never pulled', async () => {
    const config = 'peers: { spec: { file: spec.json, from: "https://example.com/graph.json" } }';
    const { diagnostics } = await analyzeFiles({ 'tracebook.yaml': config });
    expect(diagnostics.find(({ rule }) => rule === 'glob-empty').hint).toContain('tracebook pull spec');
  });

  it('PEER-001 lets the parts of a taken requirement prove it', async () => {
    const text = lines(
      '### Requirement: Adding',
      'It SHALL add.',
      '#### Scenario: One item',
      '- **WHEN** one is added',
    );
    const pinned = await exported({
      'openspec/specs/cart/spec.md': text,
      'tracebook.yaml': 'requirements: [openspec/**]',
    });
    const [whole, part] = JSON.parse(pinned).nodes.map(({ id }) => id);
    const analysis = await analyzeFiles({
      ...sdk(pinned),
      'a.test.js': `describe('cart/Adding', () => { ${test('One item:')} });`,
    });
    expect(statesOf(analysis)).toEqual({ [whole]: 'tested', [part]: 'tested' });
  });

  it('PEER-001 takes none where the setting says so', async () => {
    const config = 'peers: { spec: { file: spec.json, requirements: false } }';
    const analysis = await analyzeFiles({ ...sdk(await exported(spec())), 'tracebook.yaml': config });
    expect(analysis.requirements).toEqual([]);
  });

  it('PEER-001 does not get a deleted requirement back from a peer that took it', async () => {
    const files = await gathering(SPEC.split('### REQ-002')[0]);
    const analysis = await analyzeFiles({ ...files, 'tracebook.yaml': 'title: Spec\npeers: { js: js.json }' });
    expect(Object.keys(statesOf(analysis))).toEqual(['REQ-001']);
  });

  it.each([
    ['nothing', '', '', 'tested'],
    ['a line break', 'added to', 'added\nto', 'tested'],
    ['the priority', 'High', 'Low', 'tested'],
    ['the statement', 'MUST be added', 'MAY be added', 'not-run'],
    ['the title', 'Adding', 'Adding twice', 'not-run'],
    ['a note', '2 s', '1 s', 'not-run'],
  ])("PEER-002 judges a peer's result after a change to %s", async (_, from, to, state) => {
    const analysis = await analyzeFiles(await gathering(SPEC.replace(from, to)));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': state, 'REQ-002': 'uncovered' });
    const expected = state === 'tested' ? [] : ['spec/shop.md:1 warning peer-outdated REQ-001'];
    expect(findingsOf(analysis, 'peer-outdated')).toEqual(expected);
  });

  it('PEER-002 has no result from a peer that is not listed', async () => {
    const analysis = await analyzeFiles(spec(SPEC, { 'tracebook.yaml': 'implementations: { js: { peer: js } }' }));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'not-run', 'REQ-002': 'not-run' });
    expect(findingsOf(analysis, 'peer-unknown')).toEqual(['tracebook.yaml:1 error peer-unknown js']);
  });

  it('PEER-003 keeps the labels through a third project', async () => {
    const second = await exported(await gathering(SPEC));
    const third = exportGraph(await analyzeFiles({ 'tracebook.yaml': 'peers: { up: up.json }', 'up.json': second }));
    expect(third.edges.map(({ to, provenance, peer }) => [to, provenance, peer.name, peer.commit[0]])).toEqual([
      ['requirement:REQ-001', 'external-authored', 'up', 'a'],
      ['test:js:a.test.js::REQ-001 works', 'external-derived', 'js', 'b'],
    ]);
    expect(third.nodes.map(({ provenance }) => provenance)).toEqual([
      'external-authored',
      'external-authored',
      'external-derived',
    ]);
  });

  it.each([
    ['cut short', (text) => text.slice(0, 200)],
    ['of a later format', (text) => text.replace('"schema": 1', '"schema": 2')],
    ['with an unknown state', (text) => text.replace('"uncovered"', '"fine"')],
    ['with a path for an ID', (text) => text.replaceAll('REQ-002', '../../index')],
    ['with a repeated ID', (text) => text.replaceAll('REQ-002', 'REQ-001')],
    ['with a link to nothing', (text) => text.replace('"to": "requirement:', '"to": "gate:')],
    ['that is nested without end', () => `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
  ])('PEER-004 refuses a file %s', async (_, damage) => {
    const analysis = await analyzeFiles(sdk(damage(await exported(spec()))));
    expect(findingsOf(analysis, 'file-unreadable')).toEqual([expect.stringMatching(/^spec.json:\d+ error/)]);
    expect(analysis.requirements).toEqual([]);
  });

  it('PEER-004 reads a file with a byte order mark and CRLF', async () => {
    const text = await exported(spec());
    const saved = await analyzeFiles(sdk(`\uFEFF${text.replaceAll('\n', '\r\n')}`));
    expect(saved.requirements).toEqual((await analyzeFiles(sdk(text))).requirements);
  });

  it('PEER-004 names a fault for any entry that is no node', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (node) => {
        expect(readPeerGraph(JSON.stringify({ schema: 1, nodes: [node], edges: [] }))).toHaveProperty('fault');
      }),
      { seed: 1 },
    );
  });
});
