import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  linkedTestsOf,
  linkMerger,
  MOST_SHARED,
  oneLinkToEachTest,
  requirementsByTest,
} from '../../src/lib/core/link/shared-lists.ts';
import { proofOfLinks } from '../../src/lib/core/status/proof.ts';
import { graphOf } from '../../src/lib/features/graph/graph.ts';
import { exportGraph, siteGraphJson } from '../../src/lib/features/graph/json.ts';
import { requirementPanel } from '../../src/lib/features/peers/site.ts';
import { testListing } from '../../src/lib/site/lists/tests.ts';
import { requirementPage } from '../../src/lib/site/requirement.ts';
import { siteOf } from '../site/support.ts';
import { analyzeFiles, lines, statesOf } from '../support/project.ts';

const idOf = (index) => `REQ-${String(index + 1).padStart(3, '0')}`;
const specNaming = (references) =>
  lines(...references.map((text, index) => `### ${idOf(index)}: Rule\n**Tests**: \`${text}\`\n\nIt MUST hold.\n`));
const test = (title) => `it('${title}', () => expect(shop()).toBe(1));`;

/** As many requirements as tests, and each names the whole file. */
const square = (length, titleOf = (index) => `case ${index}`) => ({
  'spec/shop.md': specNaming(Array(length).fill('a.test.js')),
  'a.test.js': lines(...Array.from({ length }, (_, index) => test(titleOf(index)))),
});

it.each(['a.test.js', 'a.test.js::cart', 'a.test.js::add*'])('SCALE-001 keeps one list for %s', async (reference) => {
  const { requirements } = await analyzeFiles({
    'spec/shop.md': specNaming([reference, reference]),
    'a.test.js': lines("describe('cart', () => {", test('adds'), test('adds twice'), '});'),
  });
  expect(requirements[0].tests).toHaveLength(2);
  expect(requirements[1].tests).toBe(requirements[0].tests);
});

it("SCALE-001 lends no requirement another's own test", async () => {
  const analysis = await analyzeFiles({
    'spec/shop.md': specNaming(Array(5).fill('a.test.js')),
    'a.test.js': "it.skip('adds', () => expect(shop()).toBe(1));",
    'b.test.js': test('REQ-002 totals'),
  });
  expect(Object.values(statesOf(analysis))).toEqual(['skipped', 'tested', 'skipped', 'skipped', 'skipped']);
  expect(analysis.diagnostics.find(({ rule }) => rule === 'test-skipped').message).toContain(
    'for REQ-001, REQ-002, REQ-003 and 2 more.',
  );
  const linked = graphOf(analysis).connections('test:a.test.js::adds');
  expect(linked.map(({ node }) => node.id)).toEqual([0, 1, 2, 3, 4].map(idOf));
});

it('SCALE-001 counts the requirements of a test as a walk over every pair does', () => {
  const tests = ['a', 'b', 'c', 'd'];
  const lists = fc.array(fc.shuffledSubarray(tests.map((test) => ({ test }))), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(lists, fc.array(fc.nat()), (lists, choices) => {
      const requirements = choices.map((choice, index) => ({ id: idOf(index), tests: lists[choice % lists.length] }));
      const found = requirementsByTest(requirements, () => true, 3);
      for (const test of tests) {
        const ids = requirements.filter((each) => each.tests.some((link) => link.test === test)).map(({ id }) => id);
        expect(found.get(test)).toEqual(ids.length > 0 ? { ids: ids.slice(0, 3), count: ids.length } : undefined);
      }
    }),
    { seed: 1 },
  );
});

const WIDE = MOST_SHARED + 1;

it('SCALE-001 judges own tests beside a shared list as it judges the list that is written out', () => {
  const outcomes = [undefined, { outcome: 'passed' }, { outcome: 'failed' }, { outcome: 'skipped' }];
  const traits = fc.record({
    mode: fc.constantFrom('live', 'conditional', 'skipped', 'todo', 'hollow', 'expected-failure'),
    result: fc.constantFrom(...outcomes),
  });
  // Few tests, so that own ones repeat, and are often the shared list's odd ones.
  const ownLinks = fc.array(fc.record({ index: fc.nat(7), isPartial: fc.constantFrom(true, undefined) }), {
    maxLength: 3,
  });
  const odd = fc.array(traits, { maxLength: 8 });
  fc.assert(
    fc.property(traits, odd, ownLinks, ownLinks, fc.boolean(), (usual, odd, before, after, supplied) => {
      const tests = Array.from({ length: WIDE + 3 }, (_, index) => ({ ...(odd[index] ?? usual), path: [`${index}`] }));
      const linksOf = (own) => own.map(({ index, isPartial }) => ({ test: tests[index], isPartial }));
      const shared = tests.slice(3).map((test) => ({ test }));
      const merge = linkMerger();
      const sources = Array.from({ length: WIDE + 1 }, () => [linksOf(before), shared, linksOf(after)]);
      const merged = sources.map((lists, index) => ({ id: idOf(index), tests: merge(lists) })).slice(-3);
      const plain = merged.map(({ id }) => ({ id, tests: oneLinkToEachTest(sources[0]) }));

      expect(proofOfLinks(merged[2].tests, { supplied })).toEqual(proofOfLinks(plain[2].tests, { supplied }));
      expect(linkedTestsOf(merged)).toEqual(linkedTestsOf(plain));
      expect([...requirementsByTest(merged, () => true, 2)]).toEqual([...requirementsByTest(plain, () => true, 2)]);
      expect(merged[2].tests.length).toBe(plain[2].tests.length);
      expect(JSON.stringify(merged)).toBe(JSON.stringify(plain));
    }),
    { seed: 1, numRuns: 150 },
  );
});

it.each([
  ['cite nothing', undefined],
  ['each cite an ID', idOf],
])('SCALE-002 writes about twice as much for twice the input, where tests %s', async (_, titleOf) => {
  const sizesOf = (site) => [
    siteGraphJson(site.analysis).length,
    testListing(site).rows.reduce((sum, { html }) => sum + html.length, 0),
  ];
  const [small, large] = [
    sizesOf(await siteOf(square(WIDE, titleOf))),
    sizesOf(await siteOf(square(2 * WIDE, titleOf))),
  ];
  for (const [index, size] of large.entries()) expect(size / small[index]).toBeLessThan(2.2);
});

it('SCALE-002 leads from any of the requirements to every test, on the site and on a peer', async () => {
  const site = await siteOf({ ...square(WIDE), 'b.test.js': lines(test(idOf(0)), test(idOf(WIDE - 1))) });
  const { href } = requirementPage(site, site.analysis.requirements.at(-1)).tests.more;
  const wanted = new URL(href, 'https://example.com').searchParams.getAll('id');
  const rows = testListing(site).rows.filter(({ facets }) => facets.id.some((id) => wanted.includes(id)));
  expect(rows).toHaveLength(WIDE + 1);
  expect(rows[0].html).toContain(`and ${WIDE - 1} more`);

  const peer = await siteOf({
    'tracebook.yaml': 'peers: { shop: shop.json }',
    'shop.json': siteGraphJson(site.analysis),
  });
  const { peers } = requirementPanel(peer, peer.analysis.requirements.at(-1));
  expect(peers[0].tests).toMatchObject({ shown: { length: 50 }, rest: expect.stringContaining('52') });
  expect(exportGraph(site.analysis).edges.filter(({ relation }) => relation === 'tested-by')).toHaveLength(
    WIDE ** 2 + 2,
  );
});

it('SCALE-001 gives gates that name one file one list of its tests', async () => {
  const gate = (name) => `- { id: gate.a.${name}, milestone: 1, kind: case, statement: It holds., check: test_a.py }\n`;
  const { gates } = await analyzeFiles({
    'tracebook.yaml': 'gates: { registry: [gates/a.yaml], current: 1 }',
    'gates/a.yaml': gate('one') + gate('two'),
    'test_a.py': 'def test_a():\n    assert run()\n\ndef test_b():\n    assert run()\n',
  });
  const [one, two] = gates.all;
  expect(one.tests.map(({ path }) => path)).toEqual([['test_a'], ['test_b']]);
  expect(two.tests).toBe(one.tests);
});
