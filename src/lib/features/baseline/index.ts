import type { Command } from 'commander';
import { collect, withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';
import { loadBaseline } from './load.ts';
import { baselineSettings } from './model.ts';
import { changeRules, RULES_HEADING, ratchetRules, retirementRules } from './rules.ts';
import { assessBaseline } from './status.ts';

export const baseline = {
  name: 'baseline',
  settings: baselineSettings,
  rules: { [RULES_HEADING]: [...changeRules, ...ratchetRules, ...retirementRules] },
  async load(loader, sources) {
    const facts = await loadBaseline(loader, sources);
    sources.remembered = sources.remembered.concat(facts.stored?.requirements ?? []);
    return facts;
  },
  records: (facts) => [facts.baseline.stored],
  assess: (project, assessment) => assessBaseline(project.baseline, assessment),
  commands,
  site: () => import('./site.ts'),
} satisfies Feature<'baseline'>;

function commands(program: Command): void {
  const group = program.command('baseline').description('move the ratchet, and settle changes to requirements');

  withCommonOptions(group.command('update'))
    .description("record today's coverage and IDs as the least that passes")
    .option('--allow-decrease', 'lower the baseline too; needs --reason')
    .option('--reason <text>', 'why it is lowered; the baseline keeps it')
    .action(async (options) => (await import('./commands.ts')).updateBaseline(options));

  withCommonOptions(group.command('acknowledge'))
    .description('record that a requirement has been looked at since it or its parent was reworded')
    .argument('[ids...]')
    .option('--all', 'every requirement that needs another look')
    .action(async (ids, options) => (await import('./commands.ts')).acknowledge(ids, options));

  withCommonOptions(group.command('retire'))
    .description('retire IDs whose text is already deleted')
    .argument('[ids...]')
    .option('--all', 'every deleted requirement')
    .requiredOption('--reason <text>', 'why; the baseline keeps it')
    .option('--successor <id>', 'a requirement that replaces them (repeatable)', collect)
    .action(async (ids, options) => (await import('./commands.ts')).retire(ids, options));
}
