import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { navigation } from '../../../src/lib/features/levels/site.ts';
import { pathsToGaps, treePages } from '../../../src/lib/features/levels/tree.ts';
import { analyzeFiles } from '../../support/project.ts';
import { project, siteOf, tested } from '../baseline/support.ts';
import { LEVELS, spec, under } from './support.ts';

/** Enough of an analysis to lay out, from each node's parents. */
function graph(parentsOf) {
  const relatives = new Map(
    parentsOf.map((parents, n) => [`R-${n}`, { parents: parents.map((p) => `R-${p}`), children: [] }]),
  );
  for (const [id, { parents }] of relatives) for (const parent of parents) relatives.get(parent).children.push(id);
  const requirements = [...relatives.keys()].map((id) => ({ id, family: 'R', tests: [] }));
  return { config: {}, relatives, requirements };
}

function expectWhole(analysis) {
  const pages = treePages(analysis, analysis.requirements);
  const [opened, links] = [new Set(), new Set()];
  for (const page of pages) {
    const path = [];
    for (const { requirement, depth, kind } of page) {
      path[depth] = requirement.id;
      if (kind === 'open') opened.add(requirement.id);
      if (depth > 0) links.add(`${path[depth - 1]} ${requirement.id}`);
    }
  }
  const written = [...analysis.relatives].flatMap(([id, { parents }]) => parents.map((parent) => `${parent} ${id}`));
  expect(opened.size).toBe(analysis.requirements.length);
  expect([...links].sort()).toEqual(written.sort());
  return pages;
}

describe('LEVEL-006 the tree', () => {
  it('has every requirement and every link, whatever cycles there are', () => {
    const parents = fc.array(fc.uniqueArray(fc.nat(11), { maxLength: 4 }), { minLength: 12, maxLength: 12 });
    fc.assert(
      fc.property(parents, (each) => void expectWhole(graph(each))),
      { seed: 21, numRuns: 100 },
    );
  });

  it.each([
    ['one wide branch', (n) => (n ? [0] : [])],
    ['one chain', (n) => (n ? [n - 1] : [])],
    ['a ladder with two parents at each step', (n) => (n > 1 ? [n - 1, n - 2] : [])],
  ])('keeps pages small and rows few for 10,000 in %s', (_, parentsOf) => {
    const pages = expectWhole(graph(Array.from({ length: 10_000 }, (_, n) => parentsOf(n))));
    expect(Math.max(...pages.map(({ length }) => length))).toBeLessThan(1000);
    expect(pages.flat().length).toBeLessThan(30_000);
  });

  it('is there without levels if any requirement has a parent, and leads down to gaps under what is covered', async () => {
    const analysis = await analyzeFiles({
      ...spec({ 'A-1': '', 'A-2': 'Parent: A-1', 'A-3': '' }),
      ...tested('A-1', 'A-3'),
    });
    expect(navigation(siteOf(analysis))).toHaveLength(1);
    expect(pathsToGaps(analysis).map(({ id }) => id)).toEqual(['A-1', 'A-2']);
    expect(navigation(siteOf(await analyzeFiles(spec({ 'A-1': '' }))))).toEqual([]);
  });

  it('LEVEL-007 is built down to the tests, beside a list that filters by level and by field', () => {
    const page = project({
      'tracebook.yaml': `${LEVELS['tracebook.yaml']}\nfields: [Safety class]`,
      ...spec({
        'UN-1': '',
        'UN-2': '',
        'SYS-1': `${under('UN-1')}\nSafety class: <b>`,
        'SW-1': under('SYS-1'),
        'SW-2': 'Derived: a <i>design</i> choice',
      }),
      ...tested('SW-1 rings', 'SW-2 logs'),
    }).build();
    const { text, html } = page('traceability.html');
    expect(text).toMatch(/UN-1 About it 1 child Tested .* SYS-1 .* SW-1 About it 1 test Tested .* Live SW-1 rings/);
    expect(html).toContain('Why it has no parent: a &lt;i&gt;design');
    expect(page('traceability/gaps.html').text.match(/\b(UN|SYS|SW)-\d(?= About)/g)).toEqual(['UN-2']);
    expect(page('requirements.html').html).toContain('data-level="System" data-safety-class="&lt;b&gt;"');
    expect(page('index.html').text).toMatch(/By Safety class .* By level/);
  }, 60_000);
});
