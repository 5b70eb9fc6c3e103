import type { Dialect } from '../../../core/format.ts';
import { openSpecWriter } from './write.ts';

export const openSpec: Dialect = {
  name: 'openspec',
  label: 'OpenSpec',
  within: 'markdown',
  defaultGlobs: ['openspec/specs/**/spec.md'],
  layouts: [{ path: /^(.*openspec\/specs\/).+\/spec\.md$/, glob: '**/spec.md' }],
  // A change under `changes/` is a proposal, or the record of one; only `specs/` says what holds today.
  ignores: (file) => /(^|\/)(openspec\/changes\/|changes\/(archive\/)?[^/]+\/specs\/)/.test(file),
  load: async () => (await import('./read.ts')).openSpec,
  writer: openSpecWriter,
};
