import type { FileFormat } from '../../../core/format.ts';

export const gherkin: FileFormat = {
  name: 'gherkin',
  label: 'Gherkin',
  extensions: ['feature'],
  // Beside another spec, feature files only cite.
  searchGlobs: [],
  read: async (source) => (await import('./read.ts')).readFeature(source),
};
