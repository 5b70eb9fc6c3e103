import { basename } from 'node:path';
import type { Registry } from './feature.ts';
import { linkProject } from './link/project.ts';
import { openCache, type ParseCache } from './load/cache.ts';
import { checkRuleSettings, loadConfig, loadConfigFile } from './load/config.ts';
import { loadFacts } from './load/facts.ts';
import { Loader } from './load/loader.ts';
import { showWhile } from './load/progress.ts';
import type { Analysis, Question } from './model/analysis.ts';
import type { Config } from './model/config.ts';
import { UsageError } from './model/diagnostic.ts';
import type { Repository } from './repository/repository.ts';
import { WorkingTree } from './repository/working-tree.ts';
import { diagnose } from './rules/diagnose.ts';
import { assess } from './status/assess.ts';
import { isIsoDay } from './util/dates.ts';

export interface AnalyzeOptions extends Partial<Question> {
  registry: Registry;
  /** The project's folder. Defaults to the current one. */
  root?: string;
  /** A config file to use in place of the root's `tracebook.yaml`. */
  config?: string;
  /** Globs of test reports, in place of the configured ones; `false` for none. */
  reports?: string[] | false;
}

/** A working tree with its config, ready to analyse. Commands that also read commits share its cache. */
export interface Workspace {
  repository: WorkingTree;
  config: Config;
  question: Question;
  cache: ParseCache;
  registry: Registry;
}

/** Reconciles a project's working tree. Throws a `UsageError` for bad options or a bad config. */
export async function analyze(options: AnalyzeOptions): Promise<Analysis> {
  return analyzeRepository(await openWorkspace(options));
}

export async function openWorkspace(options: AnalyzeOptions): Promise<Workspace> {
  const repository = new WorkingTree(options.root ?? '.');
  return { ...(await readSettings(repository, options)), repository, cache: openCache(repository.directory) };
}

/** What the options and the config ask of an analysis, as of now. */
export async function readSettings(
  repository: WorkingTree,
  options: AnalyzeOptions,
): Promise<Pick<Workspace, 'config' | 'question' | 'registry'>> {
  const { registry, root = '.', today = new Date().toISOString().slice(0, 10), milestone, claims } = options;
  if (!isIsoDay(today)) throw new UsageError(`"${today}" is not a date. Write --today as YYYY-MM-DD.`);
  const question = { today, milestone, claims, implementation: options.implementation };
  const loaded = options.config
    ? loadConfigFile(options.config, root, registry)
    : await loadConfig(repository, registry);
  const written = registry.features.reduce((config, { configure }) => configure?.(config, question) ?? config, loaded);
  const config = {
    ...written,
    title: written.title ?? basename(repository.directory),
    reports: options.reports === false ? [] : (options.reports ?? written.reports),
  };
  return { config, question, registry };
}

/** The one analysis: load, link, status, rules. */
export async function analyzeRepository(
  workspace: Omit<Workspace, 'repository'> & { repository: Repository },
): Promise<Analysis> {
  const { repository, config, question, cache, registry } = workspace;
  checkRuleSettings(config, registry);
  const loader = new Loader(repository, config, cache);
  const facts = await loadFacts(loader, registry).finally(() => loader.close());
  return showWhile('Linking', () => diagnose(assess(linkProject(facts), question)));
}
