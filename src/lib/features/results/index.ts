import type { Command } from 'commander';
import { collect } from '../../core/command.ts';
import type { Feature, Registry, SummaryRow } from '../../core/feature.ts';
import type { Loader } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import { formatPercent, type Summary } from '../../core/model/summary.ts';
import { displayPercent } from '../../core/status/coverage.ts';
import { joinByImplementation } from '../implementations/results.ts';
import { linkResults } from './link/index.ts';
import { type ReportFacts, resultSettings } from './model.ts';
import { resultRules } from './rules.ts';

export const results = {
  name: 'results',
  settings: resultSettings,
  rules: { Reports: resultRules },
  async load(loader, sources, registry) {
    const facts = await loadReports(loader, sources, registry);
    sources.hasResults = facts.supplied;
    sources.hasMeasurements = Boolean(facts.measurements?.length);
    return facts;
  },
  loadsLast: true,
  records: ({ results }) => results.listed,
  joinResults: (facts, ids, problems) => joinByImplementation(facts, (some) => linkResults(some, ids, problems)),
  // The cases live on in each test's result, and a large run's are too many to keep.
  link: () => undefined,
  summaryRows({ run: { supplied, uncountedPasses }, summary: { results: totals, lines } }) {
    const rows: SummaryRow[] = [];
    const caveat = uncountedPasses ? ` (${uncountedPasses} of them not counted as proof)` : '';
    if (supplied)
      rows.push(['Test cases', `${totals.passed} passed${caveat}, ${totals.failed} failed, ${totals.skipped} skipped`]);
    if (lines) rows.push(['Lines of code', describeLines(lines)]);
    return rows;
  },
  commands: registerRun,
  site: () => import('./site.ts'),
} satisfies Feature<'results'>;

/** Reports are build output: they are read from the disk, whether or not git ignores them, and a commit has none. */
async function loadReports(loader: Loader, { revision }: LoadState, registry: Registry): Promise<ReportFacts> {
  const { directory } = loader.repository;
  if (!directory || !loader.config.reports?.length) {
    return { supplied: false, tests: [], listed: [], conventions: new Map() };
  }
  const { readReports } = await import('./read.ts');
  return readReports(loader, directory, revision, registry);
}

function describeLines({ covered, total }: NonNullable<Summary['lines']>): string {
  return `${formatPercent(displayPercent(covered, total))} (${covered} of ${total} ran)`;
}

function registerRun(program: Command): void {
  program
    .command('run')
    .description('run the tests, and stamp their reports with what was tested and the exit code')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the test command and its arguments')
    .option('--reports <glob>', 'the reports that it writes, in place of the configured ones (repeatable)', collect)
    .option('--job <name>', 'the name that the `jobs` setting gives this run')
    .option('--root <dir>', "the project's folder", '.')
    .option('--config <file>', "a config in place of the root's tracebook.yaml")
    .action(async (command, options) => (await import('./run.ts')).run(command, options));
}
