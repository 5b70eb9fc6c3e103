import type { Analysis } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import { inWords } from '../../core/util/text.ts';
import type { RecordChange } from '../diff/model.ts';
import { implementationsOf } from './config.ts';

/** What a change to `implementations` demands less of. */
export function loosenedImplementations(before: Analysis, after: Analysis): RecordChange[] {
  const at = (message: string, ...path: string[]) => ({
    id: ['implementations', ...path].join('.'),
    message,
    ...settingLocation(after.config, 'implementations', ...path),
  });
  const [had, has] = [implementationsOf(before.config), implementationsOf(after.config)];
  const removed = had.filter(({ name }) => !has.some((now) => now.name === name));
  return [
    ...removed.map(({ name }) => at('removed, so it no longer has to prove anything', name)),
    ...has.flatMap(({ name, peer, hasFile }) => {
      const was = had.find((each) => each.name === name);
      const borrowed = after.testFiles
        .map(({ file }) => file)
        .filter((file) => was && hasFile(file) && !was.hasFile(file) && had.some((other) => other.hasFile(file)));
      const optOuts = [...(after.implementations.get(name) ?? [])]
        .filter(([id]) => !before.implementations.get(name)?.has(id))
        .map(([id, reason]) => ({ ...at(`no longer applies to ${name}: ${reason}`, name, 'except', id), id }));
      return [
        ...(borrowed.length > 0 ? [at(`now takes another's tests: ${inWords(borrowed, 3)}`, name, 'tests')] : []),
        ...(was && peer && peer !== was.peer ? [at(`now takes its results from ${peer}`, name, 'peer')] : []),
        ...optOuts,
      ];
    }),
  ];
}
