import { parseArgs } from 'node:util';

export const { values: options } = parseArgs({
  options: {
    sizes: { type: 'string', default: '1000,10000' },
    seed: { type: 'string', default: '1' },
    runs: { type: 'string' },
    only: { type: 'string' },
    rows: { type: 'string', default: '' },
    project: { type: 'string', multiple: true, default: [] },
  },
});
