// Which files and reports belong to which implementation.
import type { Loader } from '../../core/load/loader.ts';
import type { Question } from '../../core/model/analysis.ts';
import { type Config, settingLocation } from '../../core/model/config.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { globMatcher } from '../../core/repository/repository.ts';
import { memoise } from '../../core/util/collections.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { inWords } from '../../core/util/text.ts';
import type { Implementation } from './model.ts';

export const implementationsOf = memoise(({ implementations = {} }: Config): Implementation[] =>
  Object.entries(implementations).map(([name, settings]) => ({
    name,
    ...settings,
    hasFile: matcherOf(settings.tests),
    hasReport: matcherOf(settings.reports),
  })),
);

/** A pattern takes the files that it matches, and those in a folder that it matches. One with `!` takes them out. */
function matcherOf(patterns: string[]): (file: string) => boolean {
  const matchers = (isExclusion: boolean) =>
    patterns
      .filter((pattern) => pattern.startsWith('!') === isExclusion)
      .map((pattern) => normalisePath(pattern.replace(/^!/, '')).replace(/\/$/, '') || '**')
      .flatMap((pattern) => [globMatcher(pattern), globMatcher(`${pattern}/**`)]);
  const [wanted, excluded] = [matchers(false), matchers(true)];
  const known = new Map<string, boolean>();
  return (file) => {
    if (!known.has(file)) known.set(file, wanted.some((has) => has(file)) && !excluded.some((has) => has(file)));
    return known.get(file) === true;
  };
}

/** The implementations whose `reports` name a report, or else those in whose folders it lies. */
export function ownersOfReport(config: Config, file: string): Implementation[] {
  const all = implementationsOf(config);
  const naming = all.filter(({ hasReport }) => hasReport(file));
  return naming.length > 0 ? naming : all.filter(({ hasFile }) => hasFile(file));
}

/** Whether a file belongs to some implementation, and not to this one. */
export function belongsToOthers(config: Config, name: string, file: string): boolean {
  const owners = ownersOfReport(config, file);
  return owners.length > 0 && !owners.some((owner) => owner.name === name);
}

export function judgedImplementations(config: Config, { implementation }: Pick<Question, 'implementation'>) {
  return implementationsOf(config).filter(({ name }) => implementation === undefined || name === implementation);
}

/** False where every report that is asked for is listed under another implementation. */
export function expectsResults(config: Config, implementation: Implementation): boolean {
  const listed = new Set(implementationsOf(config).flatMap(({ reports }) => reports));
  return implementation.reports.length > 0 || (config.reports ?? []).some((pattern) => !listed.has(pattern));
}

/** Adds the reports of the implementations that are judged to the project's. */
export function withOwnReports(config: Config, question: Question): Config {
  const judged = judgedImplementations(config, question);
  if (question.implementation !== undefined && judged.length === 0) {
    const names = implementationsOf(config).map(({ name }) => name);
    const hint = names.length > 0 ? `Use ${inWords(names, 8, 'or')}.` : 'List them under `implementations`.';
    throw new UsageError(`${config.file} has no implementation named "${question.implementation}". ${hint}`);
  }
  if (judged.every(({ reports }) => reports.length === 0)) return config;
  const [reports, lines] = [[...(config.reports ?? [])], { ...config.lines }];
  for (const { name, reports: own } of judged) {
    for (const [index, pattern] of own.entries()) {
      lines[`reports.${reports.length}`] = settingLocation(config, 'implementations', name, 'reports', index).line;
      reports.push(pattern);
    }
  }
  return { ...config, reports, lines };
}

/** A job with the name of an implementation that is not judged is not asked for. */
export function withoutOthersJobs(config: Config, { implementation }: Question): Config {
  if (implementation === undefined || !config.jobs) return config;
  const isAsked = (job: string) => job === implementation || !Object.hasOwn(config.implementations ?? {}, job);
  const asked = [...config.jobs.entries()].filter(([, job]) => isAsked(job));
  const lines = asked.map(([was], index) => [`jobs.${index}`, settingLocation(config, 'jobs', was).line]);
  return { ...config, jobs: asked.map(([, job]) => job), lines: { ...config.lines, ...Object.fromEntries(lines) } };
}

/** The files that a pattern names one by one, as `web/checks/*.js` does. A whole folder also holds other code. */
export async function listOwnTests(loader: Loader): Promise<string[]> {
  const files: string[] = [];
  for (const { name, tests } of implementationsOf(loader.config)) {
    const defaults = tests.filter((pattern) => pattern.startsWith('!') || !pattern.endsWith('**'));
    files.push(...(await loader.select({ setting: `implementations.${name}.tests`, patterns: undefined, defaults })));
  }
  return files;
}
