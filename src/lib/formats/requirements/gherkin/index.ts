import type { FileFormat } from '../../../core/format.ts';

export const gherkin: FileFormat = {
  name: 'gherkin',
  label: 'Gherkin',
  extensions: ['feature'],
  read: async (source) => (await import('./read.ts')).readFeature(source),
  load: async (read, { config }) => (await import('./read.ts')).withoutRepeats(read, config.scope === 'folder'),
};
