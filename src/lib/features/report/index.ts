import type { Command } from 'commander';
import { collect, historyOption, withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';

export const report = { name: 'report', commands: registerReport } satisfies Feature;

function registerReport(program: Command): void {
  withCommonOptions(program.command('report'))
    .description('write a release report: one HTML file that prints well')
    .requiredOption('--out <file>', 'the HTML file to write')
    .option('--claim <name>', 'lead with this release claim, and fail unless it holds (repeatable)', collect)
    .option('--since <tag>', 'add what changed since this tag or other git ref')
    .addOption(historyOption())
    .action(async (options) => (await import('./command.ts')).writeReport(options));
}
