import type { FileFormat } from '../../../core/format.ts';

export const toml: FileFormat = {
  name: 'toml',
  label: 'TOML',
  extensions: ['toml'],
  // Most TOML files are the settings of a tool.
  searchGlobs: ['**/requirements.toml', '**/{requirements,reqs,spec,specs}/**/*.toml'],
  read: async (...input) => (await import('./read.ts')).readToml(...input),
};
