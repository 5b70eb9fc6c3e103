import type { FileFormat } from '../../../core/format.ts';

export const csv: FileFormat = {
  name: 'csv',
  label: 'CSV',
  extensions: ['csv', 'tsv'],
  defaultGlobs: ['spec/{ledger,requirements}.csv', 'spec/{ledger,requirements}/**/*.csv'],
  read: async (...input) => (await import('./sheet.ts')).readCsv(...input),
  draft: async (...input) => (await import('./sheet.ts')).draftCsv(...input),
};
