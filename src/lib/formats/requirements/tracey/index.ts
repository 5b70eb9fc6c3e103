import type { Dialect } from '../../../core/format.ts';
import { traceyWriter } from './write.ts';

export const tracey: Dialect = {
  name: 'tracey',
  label: 'tracey',
  within: 'markdown',
  load: async () => (await import('./read.ts')).tracey,
  find: async (loader) => (await import('./find.ts')).findTraceySpecs(loader),
  writer: traceyWriter,
};
