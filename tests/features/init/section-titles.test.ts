import { expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { findingsOf, lines } from '../../support/project.ts';
import { initIn } from './support.ts';

it.each([
  ['Cart', []],
  ['Shipping', ['specs/low.md:1 error id-duplicate SYS-1']],
])('MD-002 takes wording from where it is written, and not from a section titled %s', async (title, findings) => {
  const { root } = await initIn({
    'specs/high.md': lines('## SYS-1: Cart', 'It shall keep a cart.', '## SYS-2: Till', 'It shall take money.'),
    'specs/low.md': lines(
      `## SYS-1: ${title}`,
      '### SW-1: Add',
      'It shall add.',
      '## SYS-2: Till',
      '### SW-2: Pay',
      'It shall pay.',
    ),
  });
  const analysis = await analyze({ root });
  expect(analysis.requirements.find(({ id }) => id === 'SYS-2').statement).toBe('It shall take money.');
  expect(findingsOf(analysis, 'id-duplicate')).toEqual(findings);
});
