import type { Grammar } from '../../core/language.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import type { Test, TestFile } from '../../core/model/test.ts';
import type { Traits } from '../reading.ts';

/**
 * What a Python test depends on that its own source does not settle. An imported name is written in full, as
 * `tests.marks.broken` or `..marks.broken`.
 */
export type PytestUsage = {
  /** Markers from other files. */
  imported?: string[];
  /** Markers from other files that are on single rows of its table. */
  importedByRows?: string[];
  /** The names of its own marks, such as `slow`, which a hook may look for. */
  marks?: string[];
  /** The fixtures that it asks for. */
  requests?: string[];
  /** The names that a decorator fills in, which hide fixtures. */
  parameters?: string[];
  /** The fixtures whose own parameters `parametrize` replaces. */
  indirect?: string[];
};

export type PythonTest = Test<PytestUsage>;
export type PythonTestFile = TestFile<PytestUsage, PythonFile>;

/** Among `parameters`, where a decorator such as `patch` does not say which it fills. */
export const ANY_NAME = '*';

/** What a marker, a class or a fixture passes on to its tests. */
export interface Effect
  extends Pick<Traits, 'mode' | 'reason' | 'citations' | 'rows' | 'rowsMaySkip' | 'hasExpectedFailure'> {
  data?: PytestUsage;
}

/** A set-up method is an automatic fixture, since a subclass overrides both alike. Uncounted `params` are one row. */
export interface Fixture extends Effect {
  name: string;
  autouse?: true;
}

export interface Hooks {
  /** The skips and expected failures that they give to every test, or to those with a mark. */
  stops: (Effect & { mark?: string })[];
  /** The names that `pytest_generate_tests` may fill in, in place of fixtures. */
  parameters: string[];
}

export interface PythonClass {
  /** With those of its bases in the same file, nearest first. */
  fixtures: Fixture[];
  /** Its bases from other files. */
  bases: string[];
  /** Whether it has others too, from a library or a computed name. */
  hasUnknownBases: boolean;
  /** The names that it defines, which hide a base's tests. */
  members: string[];
  /** Those of them that a subclass must define before pytest collects it. */
  abstract: string[];
  /** The value of `__test__`. */
  collect?: boolean;
}

/** What a file of tests holds besides them. */
export interface PythonFile {
  fixtures: Fixture[];
  /** The imports that may be fixtures. One that ends in `*` is all of a module's. */
  fixtureImports: string[];
  /** The names that its own `pytest_generate_tests` may fill in. */
  generated?: string[];
  /** Those with fixtures or with bases from other files. `self` holds what a class passes on to its tests. */
  classes: (PythonClass & { self: PythonTest })[];
  /** Added once the file is read. */
  context?: PytestContext;
}

/** A marker, a fixture or a class that another file may import. */
export interface Export {
  name: string;
  effect?: Effect;
  fixture?: Fixture;
  class?: PythonClass & { tests: PythonTest[] };
}

/** A `conftest.py`, or a module that tests import from. */
export interface PythonModule {
  file: string;
  exports: Export[];
  /** Each imported name, with what it stands for. A star import has the name `*`. */
  imports: [name: string, imported: string][];
  plugins: string[];
  /** A skip that runs when the module is imported. */
  stop?: Effect;
  hooks?: Hooks;
  /** The literal entries of `collect_ignore` and `collect_ignore_glob`, where it sets them. */
  ignoredPaths?: string[];
  ignoredGlobs?: string[];
  problems: Problem[];
}

/** An export, with those that it imports in turn. */
export interface Imported extends Export {
  file: string;
  imported: Map<string, Imported>;
}

/** What other files hold for one file of tests. It is gathered on every run, and never cached. */
interface PytestContext {
  /** Nearest first. */
  conftests: PythonModule[];
  /** From its imports, then from each `conftest.py`. */
  fixtures: Fixture[];
  imported: Map<string, Imported>;
}

export function markersImportedBy({ data }: Effect = {}): string[] {
  return [...(data?.imported ?? []), ...(data?.importedByRows ?? [])];
}

/** With all that they import in turn, each once. */
export function allImported(first: Iterable<Imported>): Set<Imported> {
  const all = new Set(first);
  for (const { imported } of all) for (const each of imported.values()) all.add(each);
  return all;
}

let syntax: Promise<typeof import('./syntax/statements.ts')> | undefined;

const GRAMMAR: Grammar = {
  name: 'python',
  async parse(text) {
    syntax ??= import('./syntax/statements.ts');
    return (await syntax).parse(text);
  },
};

export const grammarOf = (): Grammar => GRAMMAR;
