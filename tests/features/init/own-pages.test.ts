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
