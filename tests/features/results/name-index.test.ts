import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WILDCARD } from '../../../src/lib/core/language.ts';
import { NameIndex } from '../../../src/lib/features/results/link/name-index.ts';

const textOf = (...pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((chosen) => chosen.join('').replace(/ +/g, ' ').trim());

it('RPT-002 finds by its words each pattern that trying them all would find', () => {
  const patterns = fc.uniqueArray(textOf('a', 'é', '1', ' ', '_', WILDCARD).filter((text) => text.includes(WILDCARD)));
  const property = fc.property(patterns, textOf('a', 'é', '1', ' ', '_'), (all, name) => {
    const index = new NameIndex();
    for (const pattern of all) index.add(pattern, pattern);
    const weightOf = (pattern) => pattern.replaceAll(WILDCARD, '').trim().length;
    const fitting = all.filter((pattern) => new RegExp(`^${pattern.replaceAll(WILDCARD, '.*')}$`).test(name));
    const most = Math.max(...fitting.map(weightOf));
    expect(index.fitting([name])).toEqual(fitting.filter((pattern) => weightOf(pattern) === most));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
