import { type Convention, joinWords } from '../../core/language.ts';
import type { Lists } from '../reading.ts';
import { moduleOf } from './model.ts';

/** The class that xcbeautify gives every case of Swift Testing. */
const NO_SUITE = 'SwiftTesting';
/** The unit of functions outside any type, for a module whose folder has another name. */
const NO_TYPE = '.';
/** The one suite that `swift test --xunit-output` writes. */
const SWIFTPM_SUITE = 'TestResults';

/** SwiftPM's class is `Module.Outer.Inner`. Tools that read Xcode's results may give only its end, or display names. */
export const convention: Convention<Lists> = {
  namesOf({ file, path, data = {} }) {
    const { names = [], suite = [], xctest } = data;
    const [module, types] = [moduleOf(file), path.slice(0, -1)];
    const short = types.length > 0 ? [types.join('.'), ...types.slice(-1), ...suite] : [NO_TYPE];
    // `Module.` is no class. It shows that the module is known, so that its cases go to no namesake in another.
    const full = module ? [[module, ...types].join('.'), `${module}.`] : [];
    const units = new Set([...full, ...short, ...(xctest ? [] : [NO_SUITE])]);
    return [...units].flatMap((unit) => names.map((name) => ({ unit, path: [name] })));
  },
  addressOf({ classname }, _name, { hasUnit }) {
    const [module = '', ...types] = classname.replaceAll('`', '').split(/[./]/);
    // A name in lower case is a package of some other language.
    const isOtherModule = /^[A-Z]\w*$/.test(module) && !hasUnit(`${module}.`);
    const guesses = isOtherModule ? [types.join('.') || (/Tests?$/.test(module) ? NO_TYPE : '')] : [];
    const unit = [classname, [module, ...types].join('.'), ...guesses].find((each) => each && hasUnit(each));
    return unit ? { units: [unit], classes: [] } : undefined;
  },
  // A row's arguments may follow the function.
  pathsOf: ({ name }) => [[name], [name.replace(/^(\w+\([\w:]+\)).+/s, '$1')]],
  keyOf: (path) =>
    joinWords(path)
      .replaceAll('`', '')
      .replace(/^"(.*)"$/, '$1')
      .replace(/\(\)$/, ''),
  hidesSkip: ({ data }, { origin }) => Boolean(data?.xctest && data.maySkip) && origin.suites.includes(SWIFTPM_SUITE),
  hasNoHooks: true,
};
