import type { FileFormat } from '../../../core/format.ts';

/** Excel keeps `~$name.xlsx` beside a workbook while that is open. */
const isLockFile = (file: string) => /(^|\/)~\$[^/]*\.xls[xm]$/i.test(file);

export const xlsx: FileFormat = {
  name: 'xlsx',
  label: 'Excel',
  extensions: ['xlsx', 'xlsm'],
  ignores: isLockFile,
  read: async (source, options) =>
    isLockFile(source.file)
      ? { declarations: [], problems: [] }
      : (await import('./read.ts')).readWorkbook(source, options),
};
