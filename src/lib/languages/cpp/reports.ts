import { posix } from 'node:path';
import { ANY_FILE, type Convention, type ReportedName } from '../../core/language.ts';
import type { ReportCase } from '../../core/model/report.ts';
import { ANY_TYPE, type Style } from './frameworks.ts';

export interface CppTest {
  style?: Style[];
  /** The prefixes of its suite's instances. Present only if it needs one to run. */
  prefixes?: string[];
}

/** The units of reports that name no file. A suite, or the stem of a Unity file, is a unit too. */
const [CTEST, CATCH2, TWISTER] = ['\0ctest', '\0catch2', '\0twister'];
const classUnit = (name: string) => `\0class ${name}`;

/** CTest's name for a GoogleTest case: `Prefix/Suite.Name/3`, `Suite.Name<int>`, or `Suite/*.Name` for all its rows. */
const CTEST_NAME = /\b(\w+)(?:\/(\w+|\*))?(?:\/(?:\w+|\*))?\.(\w+)(?=$|[/<])(.*)/s;
/** Titles with more separators than this are matched only in full. */
const MOST_CUTS = 20;

export const convention: Convention<CppTest> = {
  namesOf({ file, path: own, displayPath: path = own, data }): ReportedName[] {
    const [suite = '', name = ''] = path;
    const inUnits = (...units: string[]) => units.map((unit) => ({ unit, path }));
    const [style] = data?.style ?? [];
    if (style === 'title') return inUnits(file, CATCH2, CTEST);
    if (style === 'function') return inUnits(file, classUnit(posix.parse(file).name));
    if (style === 'ztest') return [{ unit: TWISTER, path: [suite, name.replace(/^test_/, '')] }];
    // CTest drops `DISABLED_`, and some versions put the prefix of a typed instance in place of its suite.
    const inCtest = [suite, ...(data?.prefixes ?? [])].map((each) => ({
      unit: CTEST,
      path: [`${each}.${name}`.replace(/\bDISABLED_/g, '')],
    }));
    return [...inUnits(file, classUnit(suite)), ...inCtest];
  },
  addressOf({ file, located, classname, suites, isCommand }, _name, { hasUnit, endingIn }) {
    const address = (...units: string[]) => (units.some(hasUnit) ? { units, classes: [] } : undefined);
    if (isCommand) return address(ANY_FILE, CTEST);
    if (file) return address(...(located ? [located] : endingIn(file)));
    const suite = suites.at(-1) ?? '';
    const classes = (classname || suite)
      .split(/[/\\.]/)
      .map(classUnit)
      .filter(hasUnit);
    // Catch2's class is its program, then a fixture or `global`.
    if (classname.startsWith(`${suite}.`)) return address(ANY_FILE, CATCH2, TWISTER, ...classes);
    return address(ANY_FILE, TWISTER, ...classes);
  },
  pathsOf(found, { units }) {
    const { origin, name } = found;
    if (!name || units.length === 0) return [];
    if (origin.isCommand) return [...titlesOf(found), ...ctestPaths(name)];
    const [own = '', row] = name.split('/');
    // GoogleTest's class is `Prefix/Suite` for values, and `Suite/0` or `Prefix/Suite/0` for types.
    const suite = origin.classname.split('/').at(row === undefined && origin.classname.includes('/') ? -2 : -1) ?? '';
    const dotted = name.split('.').slice(-2);
    return [[suite, own], ...titlesOf(found), [name.replace(/\(.*/s, '')], ...(dotted.length > 1 ? [dotted] : [])];
  },
  keyOf: (path) =>
    path
      .flatMap((name) => name.split('/'))
      .map((name) => name.trim())
      .join('/'),
  rowOf: ({ origin, name }) => `${origin.classname}\0${name}`,
  isWhole: ({ origin, name }) => origin.isCommand === true && !/^(<|\/[^*])/.test(CTEST_NAME.exec(name)?.[4] ?? ''),
  // CTest and Twister show an expected failure as a pass, and fail only a test that should have failed and did not.
  failsAsExpected: ({ mode, data }, { origin }) =>
    mode === 'expected-failure' && data?.style?.[0] === 'title' && !origin.isCommand,
  hasNoHooks: true,
  rowsMayShareNames: true,
};

function ctestPaths(name: string): string[][] {
  const [, first, second, own] = CTEST_NAME.exec(name) ?? [];
  return own ? [second, first].flatMap((suite) => (suite ? [[`${suite}.${own}`]] : [])) : [];
}

/**
 * Catch2 and doctest write `title/section`, with ` - int` or `<int>` after the title of a template. A section that the
 * source does not show belongs to the one around it. Catch2 writes a case for that one too, so its pass is not needed.
 */
function titlesOf({ origin, name, outcome }: ReportCase): string[][] {
  const cuts = (text: string, marks: RegExp) => [...text.matchAll(marks)].slice(0, MOST_CUTS).map(({ index }) => index);
  const typed = cuts(name, / - |</g).map((at) => name.slice(0, at) + ANY_TYPE + name.slice(at).replace(/^[^/]*/, ''));
  const whole = [name, ...typed.reverse()];
  if (outcome === 'passed' && !origin.file) return whole.map((title) => [title]);
  const outer = whole.flatMap((title) =>
    cuts(title, /\//g)
      .reverse()
      .map((at) => title.slice(0, at)),
  );
  return [...whole, ...outer].map((title) => [title]);
}
