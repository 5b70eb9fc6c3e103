import { type Convention, joinWords } from '../../core/language.ts';
import type { Origin } from '../../core/model/report.ts';
import { plainPath } from '../../core/util/paths.ts';

const HOOK = /^(setUpBeforeClass|tearDownAfterClass)$/;
const ROW = / with data set [#"].*/s;

/** PHPUnit reports a class. Pest reports a file, and a class that it makes from the file's path. */
export const convention: Convention = {
  namesOf: ({ file, namespace, path }) => [namespace ? { unit: namespace, path: path.slice(1) } : { unit: file, path }],
  addressOf(origin, _name, { hasUnit, endingIn }) {
    const type = (origin.classname || tableOf(origin)[0] || '').replaceAll('.', '\\');
    if (hasUnit(type)) return { units: [type], classes: [] };
    const [written = ''] = (origin.located ?? origin.file ?? '').split('::');
    const folders = `${type.replace(/^P\\/, '').replaceAll('\\', '/')}.php`;
    const paths = [plainPath(written), folders, folders.charAt(0).toLowerCase() + folders.slice(1)];
    const units = paths
      .map((path) => (hasUnit(path) ? [path] : endingIn(path).filter(hasUnit)))
      .find((files) => files.length > 0);
    return units && { units, classes: [] };
  },
  pathsOf({ origin, name, outcome }) {
    if (HOOK.test(name)) return [[]];
    const [, method] = tableOf(origin);
    // A provider that fails, or gives no rows, leaves one case with no class. PHPUnit 8 shows that as a pass.
    if (method && !origin.classname) return outcome === 'passed' ? [] : [[method]];
    // Pest 1 puts a row's values in brackets.
    return [[name], [name.replace(ROW, '')], [name.replace(/ with \(.*/s, '')]];
  },
  // Pest writes "`cart` → it adds".
  keyOf: (path) => joinWords(path).replace(/`| →(?= )/g, ''),
};

/** The class and method in the name of the suite that holds a table's rows. */
function tableOf({ suites }: Origin): string[] {
  const names = suites.at(-1)?.split('::') ?? [];
  return names.length === 2 ? names : [];
}
