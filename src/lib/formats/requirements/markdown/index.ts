import type { FileFormat } from '../../../core/format.ts';
import { MARKDOWN_EXTENSIONS } from '../../../core/read/reader.ts';

export const markdown: FileFormat = {
  name: 'markdown',
  label: 'Markdown',
  extensions: MARKDOWN_EXTENSIONS,
  defaultGlobs: ['spec/**/*.md', '!spec/{adr,adrs,decisions}/**'],
  searchGlobs: ['**/*.{md,markdown}'],
  layouts: [
    { path: /^(.*specs\/)[^/]+\/spec\.md$/, glob: '*/spec.md' },
    { path: /^(.*specs\/)[^/]+\/requirements\.md$/, glob: '*/requirements.md' },
  ],
  read: async (...input) => (await import('./read.ts')).readMarkdown(...input),
  draft: async (...input) => (await import('./draft.ts')).draftMarkdown(...input),
  draftFirst: async (...input) => (await import('./draft.ts')).draftFirstMarkdown(...input),
};
