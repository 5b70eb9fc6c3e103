import { ANY_FILE, type Convention, joinWords, type ReportedName } from '../../core/language.ts';
import type { Test } from '../../core/model/test.ts';
import { plainPath } from '../../core/util/paths.ts';
import type { Lists } from '../reading.ts';

/** `test_adds`, Minitest's `test_0001_adds` for an `it`, and test-unit's `test: adds`. */
const METHOD = /^test(_|: )/;
/** What old versions of minitest-reporters write in place of every class. */
const NO_CLASS = 'Minitest::Result';
/** The unit of every test class. The file that a report gives is the method's, which may be inherited. */
const CLASSES = 'classes';

/**
 * RSpec reports a file and the titles around an example, joined. Minitest and test-unit report a class and a method.
 * A `describe` may be either's, so it has both names.
 */
export const convention: Convention<Lists> = {
  namesOf(test) {
    const { file, path, namespace, generates, data } = test;
    const suites = generates ? path : path.slice(0, -1);
    const own = path.at(-1) ?? '';
    const method = generates ? [] : [methodKey(data?.method ? own.replace(METHOD, '') : own)];
    const classless: ReportedName[] =
      generates || data?.untitled ? [] : [{ unit: CLASSES, path: [NO_CLASS, ...method] }];
    if (namespace)
      return [{ unit: CLASSES, path: [[namespace, ...suites.slice(1)].join('::'), ...method] }, ...classless];
    const inRSpec = descriptionsOf(test).map((titles) => ({ unit: file, path: titles.map(unqualified) }));
    if (data?.untitled) return inRSpec;
    const inMinitest = [file, ANY_FILE].map((unit) => ({ unit, path: [describeKey(suites.join('::')), ...method] }));
    return [...inRSpec, ...inMinitest, ...classless];
  },
  addressOf({ located, file }, name, { hasUnit, endingIn }) {
    if (!file) return METHOD.test(name) ? { units: [ANY_FILE, CLASSES], classes: [] } : undefined;
    const files = located ? [located].filter(hasUnit) : endingIn(plainPath(file).replace(/^(\.\.?\/)+/, ''));
    return file.endsWith('.rb') ? { units: [...files, CLASSES], classes: [] } : undefined;
  },
  pathsOf({ origin: { classname }, name }) {
    if (!METHOD.test(name)) return [[unqualified(name)]];
    const written = name.replace(METHOD, '');
    // test-unit adds the label of a row, and some of its reporters the class.
    const spellings = [written, written.replace(/^\d{4,}_/, ''), written.replace(/\[.*|\([A-Z].*/s, '')];
    // Newer versions of Minitest name a `describe` after the class that it stands in.
    const owners = [classname, describeKey(classname), describeKey(classname.replace(/^[\w:]*?(Test|Spec)::/, ''))];
    return [...owners.flatMap((owner) => spellings.map((method) => [owner, methodKey(method)])), [unqualified(name)]];
  },
  // RSpec puts no space between a class and `#method`, `.method` or `::Constant`.
  keyOf: (path) => joinWords(path).replace(/ ?(#|\.|::)/g, ' $1'),
  hasTitles: true,
  hasNoHooks: true,
  rowsMayShareNames: true,
};

/** An example with no title is named after its matcher. If it reaches none, it has its group's name or its own place. */
function descriptionsOf({ path, line, mode, data }: Test<Lists>): string[][] {
  if (!data?.untitled) return [path];
  const group = path.slice(0, -1);
  if (mode === 'todo') return [group];
  return [[...group, 'is expected $matcher'], [...group, `example at $file:${line}`], group];
}

/** Source may name a class without the modules around it, which a report spells out. */
function unqualified(text: string): string {
  return text.replace(/\b[A-Z]\w{0,100}::(?=[A-Z])/g, '');
}

/** Rails puts underscores for the spaces of a title. */
function methodKey(name: string): string {
  return name.replace(/\s+/g, '_');
}

/** The class that Minitest makes of a `describe`, kept apart from a written class of that name. */
function describeKey(name: string): string {
  return `describe:${unqualified(name)}`;
}
