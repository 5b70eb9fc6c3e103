import { type Command, InvalidArgumentError } from 'commander';
import { analyze, openWorkspace } from '../core/analyze.ts';
import { type CommonOptions, collect, formatOption, passes, wantsColour, withCommonOptions } from '../core/command.ts';
import type { Registry } from '../core/feature.ts';
import { milestoneNumber } from '../core/read/reader.ts';
import { formatJson } from '../core/report/json.ts';
import { formatText } from '../core/report/text.ts';

export function registerCheck(program: Command, { features }: Registry): void {
  const formats = new Map(features.flatMap(({ checkFormats = {} }) => Object.entries(checkFormats)));
  withCommonOptions(program.command('check'))
    .description('reconcile the spec with tests and reports')
    .addOption(formatOption(['text', 'json', ...formats.keys()]))
    .option('--all', 'list every finding, not only the first few of each rule')
    .option('--milestone <n>', 'ask whether this milestone could be declared today', milestoneOption)
    .option('--claim <name>', 'fail unless this release claim holds (repeatable)', collect)
    .option('--implementation <name>', 'judge this implementation alone')
    .option('--compare <ref>', 'fail if the baseline was lowered or deleted, with no reason, since this git ref')
    .action(async (options: CommonOptions & { format: string; all?: boolean; claim?: string[]; compare?: string }) => {
      const asked = { ...options, claims: options.claim };
      const analysis = options.compare
        ? await (await import('../features/baseline/compare.ts')).analyzeSince(
            await openWorkspace(asked),
            options.compare,
          )
        : await analyze(asked);
      const format = options.format === 'json' ? formatJson : formats.get(options.format);
      process.stdout.write(
        format ? await format(analysis) : formatText(analysis, { all: options.all, colour: wantsColour() }),
      );
      process.exitCode = passes(analysis, options) ? 0 : 1;
    });
}

function milestoneOption(text: string): number {
  const number = milestoneNumber(text);
  if (number === undefined) throw new InvalidArgumentError('Write a whole number, as in 3 or M3.');
  return number;
}
