import type { FileFormat } from '../../../core/format.ts';

export const reqif: FileFormat = {
  name: 'reqif',
  label: 'ReqIF',
  extensions: ['reqif', 'reqifz'],
  isDedicated: true,
  read: async (...input) => (await import('./read.ts')).readReqif(...input),
  load: async (...input) => (await import('./relations.ts')).relateAcrossFiles(...input),
};
