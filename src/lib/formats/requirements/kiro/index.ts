import type { Dialect } from '../../../core/format.ts';
import { kiroWriter } from './write.ts';

export const kiro: Dialect = {
  name: 'kiro',
  label: 'Kiro',
  within: 'markdown',
  defaultGlobs: ['.kiro/specs/**/{requirements,bugfix}.md'],
  searchGlobs: ['**/.kiro/specs/**/{requirements,bugfix}.md'],
  layouts: [
    { path: /^(.*\.kiro\/specs\/).+\/requirements\.md$/, glob: '**/requirements.md' },
    { path: /^(.*\.kiro\/specs\/).+\/bugfix\.md$/, glob: '**/bugfix.md' },
  ],
  load: async () => (await import('./read.ts')).kiro,
  writer: kiroWriter,
};
