import type { Dialect } from '../../../core/format.ts';
import { kiroWriter } from './write.ts';

export const kiro: Dialect = {
  name: 'kiro',
  label: 'Kiro',
  within: 'markdown',
  defaultGlobs: ['.kiro/specs/**/requirements.md'],
  searchGlobs: ['**/.kiro/specs/**/requirements.md'],
  layouts: [{ path: /^(.*\.kiro\/specs\/).+\/requirements\.md$/, glob: '**/requirements.md' }],
  load: async () => (await import('./read.ts')).kiro,
  writer: kiroWriter,
};
