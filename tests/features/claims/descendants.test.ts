import fc from 'fast-check';
import { expect, it } from 'vitest';
import { descendantSearch } from '../../../src/lib/features/claims/descendants.ts';

/** `parents[n]` are the parents of requirement `n`. Cycles are allowed. */
function hierarchy(parents) {
  const ids = parents.map((_, index) => `R${index}`);
  const relatives = new Map(ids.map((id) => [id, { parents: [], children: [] }]));
  for (const [index, id] of ids.entries()) {
    for (const parent of new Set(parents[index].map((number) => ids[number % ids.length]))) {
      relatives.get(id).parents.push(parent);
      relatives.get(parent).children.push(id);
    }
  }
  const config = { levels: [{ name: 'All', families: ['R'] }] };
  return { config, relatives, requirements: ids.map((id) => ({ id, state: 'tested' })) };
}

it('SCALE-003 finds what a breadth-first walk down from each requirement finds', () => {
  const parents = fc.array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 1, maxLength: 12, size: 'max' });
  fc.assert(
    fc.property(parents, fc.array(fc.nat(11), { maxLength: 4 }), (parents, numbers) => {
      const project = hierarchy(parents);
      const wanted = numbers.map((number) => `R${number}`);
      const search = descendantSearch(project)(({ id }) => wanted.includes(id));
      for (const { id } of project.requirements) {
        const below = new Set([id]);
        for (const each of below) for (const child of project.relatives.get(each).children) below.add(child);
        expect(search(id)?.id).toBe([...below].find((each) => wanted.includes(each)));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('SCALE-003 looks at each requirement of a chain once', () => {
  const project = hierarchy(Array.from({ length: 200 }, (_, index) => (index > 0 ? [index - 1] : [])));
  let looks = 0;
  const search = descendantSearch(project)(({ id }) => ++looks > 0 && id === 'R199');
  expect(new Set(project.requirements.map(({ id }) => search(id).id))).toEqual(new Set(['R199']));
  expect(looks).toBe(200);
});
