import type { FileFormat } from '../../../core/format.ts';

export const ledger: FileFormat = {
  name: 'ledger',
  label: 'YAML',
  extensions: ['yml', 'yaml', 'json'],
  defaultGlobs: ['spec/{ledger,requirements}.{yml,yaml}', 'spec/{ledger,requirements}/**/*.{yml,yaml}'],
  // Most JSON is data, or is generated from a spec.
  searchGlobs: ['**/*.{yml,yaml}', '**/requirements.json'],
  read: async (...input) => (await import('./read.ts')).readLedger(...input),
  draft: async (model, lines, draft) => (await import('./draft.ts')).draftLedger(model, lines, draft),
};
