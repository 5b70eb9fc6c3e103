import type { Convention } from '../../core/language.ts';
import { convention as java } from '../java/reports.ts';
import type { Lists } from '../reading.ts';

/** Starts the path of a Kotest test, so that no method's name is compared without its first or last word. */
const KOTEST = '»';
/** What Kotest adds to a title, depending on its version and settings. A repeated title gets a number. */
const AFFIXES =
  /^(\(\d+\) )?((should|context|(Given|When|Then|And|It|Describe|Context|Feature|Scenario|Expect):) )*| (should|when)$/g;
const LONGEST_NAME = 500;

const kotestPath = (titles: string[]) => [KOTEST, ...titles.map((title) => title.trim().replace(AFFIXES, ''))];

export const convention: Convention<Lists> = {
  ...java,
  namesOf(test) {
    if (!test.data?.kotest) return java.namesOf(test);
    const [type, ...titles] = test.path;
    const unit = [test.namespace, type].filter(Boolean).join('.');
    // Gradle and Surefire leave out the containers.
    const paths = titles.length > 1 && !test.generates ? [titles, titles.slice(-1)] : [titles];
    return paths.map((path) => ({ unit, path: kotestPath(path) }));
  },
  addressOf(origin, name, units) {
    // A multiplatform build may put its task first, as in `jsNodeTest.shop.CartTest`.
    const classname = origin.classname.replace(/^[a-z]\w*Test\./, '');
    return java.addressOf(origin, name, units) ?? java.addressOf({ ...origin, classname }, name, units);
  },
  pathsOf(found, address) {
    const usual = java.pathsOf(found, address);
    const { name } = found;
    if (usual[0]?.length === address.classes.length) return usual;
    // A name in backticks may hold brackets too. After it come parameters, a row, a platform, or an internal method's module.
    const ends = [...name.slice(0, LONGEST_NAME).matchAll(/(?<=\S)[([{$]/g)].map(({ index }) => index).reverse();
    const methods = [name, ...ends.map((end) => name.slice(0, end))];
    const titles = [name, name.replace(/\[[\w, ]+\]$/, '')];
    return [
      ...methods.map((method) => [...address.classes, method]),
      ...titles.map((title) => kotestPath([...address.classes, ...title.split(/ (?:--|⇢) /)])),
      // With no class, the name starts with it.
      ...(found.origin.classname ? [] : usual),
    ];
  },
};
