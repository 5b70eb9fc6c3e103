import type { Dialect } from '../../../core/format.ts';
import { openFastTraceWriter } from './write.ts';

export const openFastTrace: Dialect = {
  name: 'openfasttrace',
  label: 'OpenFastTrace',
  within: 'markdown',
  load: async () => (await import('./read.ts')).openFastTrace,
  writer: openFastTraceWriter,
};
