import { type Convention, joinWords, type UnitIndex, withoutParameters } from '../../core/language.ts';
import type { Origin } from '../../core/model/report.ts';
import { plainPath } from '../../core/util/paths.ts';
import { pythonModuleOf } from '../python/reports.ts';
import type { ScenarioData } from './read.ts';

const LONGEST_PATH = 500;
const CLASS_UNIT = 'class ';
/** pytest-bdd reports a scenario as a function of some module, and names no feature. */
const PYTEST_UNIT = 'pytest-bdd';

/** A scenario is sought in its file where the report names one, and otherwise under its feature's name. */
export const convention: Convention<ScenarioData> = {
  namesOf({ file, data }) {
    const { feature = '', scenario = '', names = [] } = data ?? {};
    const units = [file, featureUnit(feature)];
    const generated = { unit: classUnit(`${feature}Feature`), path: [lettersOf(scenario)] };
    const inPytest = { unit: PYTEST_UNIT, path: [`test${lettersOf(scenario).replace(/^\d+/, '')}`] };
    return [...units.flatMap((unit) => names.map((name) => ({ unit, path: [name] }))), generated, inPytest];
  },
  addressOf(origin, name, sources) {
    const units = unitsOf(origin, name, sources).filter(sources.hasUnit);
    return units.length > 0 ? { units, classes: [] } : undefined;
  },
  pathsOf({ origin: { classname }, name }, { units }) {
    if (units[0] === PYTEST_UNIT) return [[lettersOf(withoutParameters(name))]];
    if (units[0]?.startsWith(CLASS_UNIT)) return [[lettersOf(name)], [lettersOf(withoutParameters(name))]];
    // Cucumber for the JVM may start with the feature, and once wrote `Example #1.2`. Ruby's adds the row's cells.
    const own = name.replace(/ - Example #(?=\d)/, ' - #').replace(/ \(outline example : .*/s, '');
    const unprefixed = own.startsWith(`${classname} - `) ? [own.slice(`${classname} - `.length)] : [];
    return [name, own, ...unprefixed].map((each) => [each]);
  },
  keyOf: joinWords,
  testNames: /^test_/,
};

function featureUnit(name: string): string {
  return `Feature: ${joinWords([name])}`;
}

/** Reqnroll and SpecFlow make a class of each feature and a method of each scenario: `CartFeature.AddsAnItem`. */
function classUnit(name: string): string {
  return CLASS_UNIT + lettersOf(name);
}

function lettersOf(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

function unitsOf({ file, located, classname, isOneFile }: Origin, name: string, sources: UnitIndex): string[] {
  if (pythonModuleOf(classname)) return [PYTEST_UNIT];
  if (file) return located?.endsWith('.feature') ? [located] : sources.endingIn(plainPath(file));
  if (classname === '' && !isOneFile) return [];
  // The JUnit reader drops a class that repeats the case's name, as it does when a scenario is named after its feature.
  const whole = featureUnit(classname || name);
  if (sources.hasUnit(whole)) return [whole];
  // behave writes the path with dots, and then the feature: `shop.cart.Shopping cart`.
  for (const { index } of classname.slice(0, LONGEST_PATH).matchAll(/\./g)) {
    if (!sources.hasUnit(featureUnit(classname.slice(index + 1)))) continue;
    const path = classname.slice(0, index);
    const files = [path.replaceAll('.', '/'), path].flatMap((each) => sources.endingIn(`${each}.feature`));
    if (files.length > 0) return [...new Set(files)];
  }
  return classname.endsWith('Feature') ? [classUnit(classname.replace(/.*\./, ''))] : [];
}
