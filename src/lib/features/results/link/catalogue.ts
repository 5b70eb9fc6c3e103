import { posix } from 'node:path';
import { type Convention, PLACEHOLDER, type UnitIndex, WILDCARD } from '../../../core/language.ts';
import type { Test, TestFile } from '../../../core/model/test.ts';
import { append, groupBy } from '../../../core/util/collections.ts';
import { foldersAbove, isSameOrEndsWith } from '../../../core/util/paths.ts';
import { NameIndex } from './name-index.ts';

/** The tests of one file, package, binary or class, by each way in which a case may name them. */
export interface Unit {
  tests: NameIndex<Test>;
  /** By their own name alone. */
  leaves: NameIndex<Test>;
  /** By each suite around them, and by the empty name. */
  suites: NameIndex<Test>;
  /** By the own name of each nested suite around them. */
  innerSuites: NameIndex<Test>;
}

/** The tests of one language. A unit is indexed when a report first names it. */
export class Catalogue implements UnitIndex {
  readonly convention: Convention;
  /** Tests that other code registers, by how their names end. */
  readonly detached = new NameIndex<Test>();
  private readonly names = new Map<string, { test: Test; path: string[] }[]>();
  private readonly units = new Map<string, Unit>();
  private readonly byBasename = new Map<string, string[]>();
  private byFolder: Map<string, [path: string, files: string[]][]> | undefined;

  constructor(convention: Convention, testFiles: TestFile[]) {
    this.convention = convention;
    for (const { file, tests, candidates = [] } of testFiles) {
      if (tests.length + candidates.length > 0) append(this.byBasename, posix.basename(file), file);
      for (const test of [...tests, ...candidates]) {
        for (const { unit, path } of convention.namesOf(test)) {
          if (test.detached) this.detached.add(`${WILDCARD} ${this.keyOf(test, path)}`, test);
          else append(this.names, unit, { test, path });
        }
      }
    }
  }

  hasUnit = (unit: string): boolean => this.names.has(unit);

  endingIn = (path: string): string[] =>
    this.byBasename.get(posix.basename(path))?.filter((file) => isSameOrEndsWith(file, path)) ?? [];

  below = (folder: string): string[] => {
    this.byFolder ??= this.indexFolders();
    const [only, ...others] =
      this.byFolder.get(posix.basename(folder))?.filter(([path]) => isSameOrEndsWith(path, folder)) ?? [];
    return only && others.length === 0 ? only[1] : [];
  };

  private indexFolders(): Map<string, [string, string[]][]> {
    const files = new Map<string, string[]>();
    for (const file of [...this.byBasename.values()].flat())
      for (const folder of foldersAbove(file)) append(files, folder, file);
    return groupBy(files, ([folder]) => posix.basename(folder));
  }

  unit(name: string): Unit {
    const known = this.units.get(name);
    if (known) return known;
    const unit: Unit = {
      tests: new NameIndex(),
      leaves: new NameIndex(),
      suites: new NameIndex(),
      innerSuites: new NameIndex(),
    };
    const { hasSubtests, omitsSuites } = this.convention;
    for (const { test, path } of this.names.get(name) ?? []) {
      const key = this.keyOf(test, path);
      // A title that is nothing but placeholders would, if they were empty, be the name of the suite around it.
      const hasOwnWords = test.templated && path.at(-1)?.replace(PLACEHOLDER, '').trim() !== '';
      if (!test.generates || path.length > 0) unit.tests.add(key, test, hasOwnWords);
      if (test.generates || hasSubtests) unit.tests.add(`${key} ${WILDCARD}`.trimStart(), test);
      if (omitsSuites && path.length > 1 && !test.generates) unit.leaves.add(this.keyOf(test, path.slice(-1)), test);
      for (let depth = 0; depth < Math.max(1, path.length); depth++) {
        unit.suites.add(this.keyOf(test, path.slice(0, depth)), test);
        if (omitsSuites && depth > 1) unit.innerSuites.add(this.keyOf(test, path.slice(depth - 1, depth)), test);
      }
    }
    this.units.set(name, unit);
    return unit;
  }

  private keyOf({ templated }: Test, path: string[]): string {
    return this.convention.keyOf(templated ? path.map((name) => name.replace(PLACEHOLDER, WILDCARD)) : path);
  }
}
