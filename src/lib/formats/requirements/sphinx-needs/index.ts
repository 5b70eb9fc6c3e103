import type { FileFormat } from '../../../core/format.ts';
import { holdsNeeds } from './detect.ts';

export const sphinxNeeds: FileFormat = {
  name: 'sphinx-needs',
  label: 'Sphinx-Needs',
  extensions: ['rst', 'md', 'json'],
  searchGlobs: [],
  detect: (source) => /\.rst$/i.test(source.file) || holdsNeeds(source),
  // Which directives are needs depends on conf.py, so `load` does the reading.
  read: async () => ({ declarations: [], problems: [] }),
  load: async (...input) => (await import('./load.ts')).loadNeeds(...input),
  find: async (...input) => (await import('./find.ts')).findNeeds(...input),
};
