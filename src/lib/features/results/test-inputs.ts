import { fstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import type { Registry } from '../../core/feature.ts';
import type { Config } from '../../core/model/config.ts';
import { isMarkdownFile } from '../../core/read/reader.ts';
import { foldersAbove, normalisePath } from '../../core/util/paths.ts';
import { isCode } from '../../languages/index.ts';
import { linksFile } from '../links/model.ts';
import { isReleaseReport } from '../report/opening.ts';
import type { Checkout } from './checkout.ts';
import { isStampFile } from './stamps.ts';

/** A folder that holds one of these is the top of a package. */
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|Package\.swift|pom\.xml|build\.gradle(\.kts)?|[^/]+\.csproj)$/;

const OTHER_MARKUP = /\.(rst|adoc)$/i;
const TEST_DATA = /(^|\/)(tests?|testdata|fixtures)\//;
const README = /(^|\/)readme\.[^/]*$/i;
/** Prose that is not markup, by its path from the top of a package. */
const PLAIN_PROSE =
  /^(readme|licen[cs]e|copying|notice|authors|changelog)(\.txt)?$|^docs?\/.*\.(txt|png|jpe?g|gif|svg|webp|pdf)$/i;

/** What tools write in the midst of the code, where the folder cannot tell it from a new source file. */
const TOOL_FOLDER =
  /(^|\/)(\.[^./][^/]*|node_modules|site-packages|__pycache__|[^/]+\.egg-info)\/|^(coverage|htmlcov)\//;

const DEFAULT_RECORDS = [
  'tracebook.{yaml,yml}',
  '.tracebook/**',
  '.spec-baseline.json',
  'spec/**/*.md',
  'spec/{milestones,debt,traces,releases,claims}.{yaml,yml}',
  'spec/{gates,traces,releases,claims,records}/**/*.{yaml,yml}',
  'spec/history/**',
];

/**
 * Tells which files can change the result of a test. A tracked file can, unless it is prose or Tracebook's own. An
 * untracked one can if it lies among the code.
 */
export class TestInputs {
  readonly isCode: (file: string) => boolean;
  readonly reports: ReadonlySet<string>;
  private readonly checkout: Checkout;
  private readonly ownMatchers: ((file: string) => boolean)[];
  private layout: { packages: Set<string>; codeFolders: Set<string> } | undefined;
  /** The files that this process prints to, as in `tracebook check > findings.txt`. */
  private readonly printedTo = [fstatSync(1), fstatSync(2)].filter((stats) => stats.isFile());

  constructor(
    checkout: Checkout,
    config: Config,
    reports: readonly string[],
    { languages, requirementFormats }: Registry,
  ) {
    this.isCode = (file) => isCode(file, languages);
    this.checkout = checkout;
    this.reports = new Set(reports);
    const specs = config.requirements ?? requirementFormats.flatMap(({ defaultGlobs = [] }) => defaultGlobs);
    this.ownMatchers = [specs, DEFAULT_RECORDS, ...recordSettings(config)].map(matcherOf);
  }

  /** Whether a run that had this file may depend on it, wherever it lies. */
  includes(file: string): boolean {
    if (this.reports.has(file) || isStampFile(file)) return false;
    if (!this.isCode(file) && (this.isProse(file) || this.ownMatchers.some((matches) => matches(file)))) return false;
    if (foldersAbove(file).some((folder) => this.checkout.files.has(`${folder}/.tracebook-site.json`))) return false;
    // A file that is gone may have been tracked.
    const here = this.checkout.files.get(file);
    if (!here || here.staged) return true;
    if (TOOL_FOLDER.test(file) || isReleaseReport(join(this.checkout.directory, file))) return false;
    const stats = this.checkout.stat(file);
    return !this.printedTo.some(({ ino, dev }) => ino === stats?.ino && dev === stats.dev);
  }

  /** Whether a file that may have appeared after the run counts as a change. */
  includesNew(file: string): boolean {
    return (this.checkout.files.get(file)?.isTracked !== false || this.isAmongCode(file)) && this.includes(file);
  }

  /**
   * True for `src/rates.json` and for a new `conftest.py` at the top, but not for `test.log` or `dist/app.js`: the
   * file's outermost folder within its package must hold tracked code.
   */
  isAmongCode(file: string): boolean {
    const { top, path } = this.inPackage(file);
    const [outermost = '', ...rest] = path.split('/');
    if (rest.length === 0) return this.isCode(file);
    const isHidden = posix.basename(file).startsWith('.');
    return !isHidden && this.readLayout().codeFolders.has(top + outermost);
  }

  private isProse(file: string): boolean {
    const { path } = this.inPackage(file);
    if (!isMarkdownFile(file) && !OTHER_MARKUP.test(file)) return PLAIN_PROSE.test(path);
    // Elsewhere among the code, markup may be a prompt, a page or a test's expected output.
    return README.test(file) || /^(docs?\/|\.)/i.test(path) || !(this.isAmongCode(file) || TEST_DATA.test(path));
  }

  /** The top of the file's package, or else of the repository, and its path from there. */
  private inPackage(file: string): { top: string; path: string } {
    const whole = this.fromRepositoryTop(file);
    const folder = foldersAbove(whole).find((above) => this.readLayout().packages.has(above));
    const top = folder ? `${folder}/` : '';
    return { top, path: whole.slice(top.length) };
  }

  private readLayout() {
    if (this.layout) return this.layout;
    const packages = new Set([(this.checkout.prefix ?? '').replace(/\/$/, '')]);
    const codeFolders = new Set<string>();
    for (const [file, { isTracked }] of this.checkout.files) {
      if (!isTracked) continue;
      const folder = posix.dirname(this.fromRepositoryTop(file));
      if (MANIFEST.test(file)) packages.add(folder);
      if (codeFolders.has(folder) || !this.isCode(file)) continue;
      for (const above of foldersAbove(`${folder}/`)) codeFolders.add(above);
    }
    this.layout = { packages, codeFolders };
    return this.layout;
  }

  private fromRepositoryTop(file: string): string {
    return this.checkout.prefix ? posix.join(this.checkout.prefix, file) : file;
  }
}

/** The globs of each setting that names documents or records. */
function recordSettings(config: Config): string[][] {
  const { file, exceptions, docs, decisions, baseline, debt, allowlists, metrics, traces, releases, claims } = config;
  const { registry, specs, map, milestones } = config.gates ?? {};
  const history = typeof config.history === 'string' ? `${config.history}/**` : undefined;
  const documents = [exceptions, docs, decisions, specs, map];
  const records = [file, registry, milestones, baseline, debt, allowlists, metrics, traces, releases, claims, history];
  return [linksFile(config), ...documents, ...records, config.records].map((patterns) => [patterns ?? []].flat());
}

/** A pattern that starts with `!` takes files out. One that ends in `#name` names a part of a file. */
function matcherOf(patterns: readonly string[]): (file: string) => boolean {
  const globs = (isExclusion: boolean) =>
    patterns
      .filter((pattern) => pattern.startsWith('!') === isExclusion)
      .map((pattern) => normalisePath(pattern.replace(/^!|#.*/g, '')))
      .filter(Boolean);
  return picomatch(globs(false), { dot: true, ignore: globs(true) });
}
