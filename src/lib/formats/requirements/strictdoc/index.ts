import type { FileFormat } from '../../../core/format.ts';

export const strictDoc: FileFormat = {
  name: 'strictdoc',
  label: 'StrictDoc',
  extensions: ['sdoc'],
  isDedicated: true,
  read: async (source) => (await import('./read.ts')).readStrictDoc(source),
  load: async (...input) => (await import('./load.ts')).loadStrictDoc(...input),
  find: async (...input) => (await import('./find.ts')).findStrictDocs(...input),
};
