import { type Command, Option } from 'commander';
import * as z from 'zod';
import { collect, withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';
import { MANUAL_METHODS, METHODS } from '../../core/model/requirement.ts';
import { linkRecords } from './link.ts';
import { methodsOf } from './methods.ts';
import { DEFAULT_RECORDS, RESULTS, recordSchema, recordsSettings } from './model.ts';
import { recordRules } from './rules.ts';
import { allRecordsOf, withRecords } from './status.ts';

export const records = {
  name: 'records',
  settings: recordsSettings,
  rules: { 'Manual verification': recordRules },
  async load(loader, { revision }) {
    const files = await loader.select({
      setting: 'records',
      patterns: loader.config.records,
      defaults: DEFAULT_RECORDS,
    });
    if (files.length === 0) return { written: [], bad: [], evidence: new Map() };
    return (await import('./load.ts')).loadRecords(loader, files, revision.commit !== undefined);
  },
  records: ({ records: { written, bad } }) => [...written, ...bad],
  link: linkRecords,
  reviseStates: withRecords,
  assess: (project, { requirements, question }) => ({
    byRequirement: new Map(
      requirements
        .filter(({ id }) => project.records.written.has(id))
        .map((requirement) => [requirement.id, allRecordsOf(requirement, project, question)]),
    ),
  }),
  inputs: ({ records: { byRequirement } }) =>
    [...byRequirement.values()]
      .flat()
      .flatMap((record) => [record, ...(record.evidence ?? [])].map(({ file }) => file)),
  requirementJson: {
    shape: { methods: z.array(z.enum(METHODS)).optional(), records: z.array(recordSchema).optional() },
    of(requirement, analysis) {
      const methods = methodsOf(requirement);
      return {
        methods: methods.length > 0 ? methods : undefined,
        records: analysis.records.byRequirement.get(requirement.id),
      };
    },
  },
  commands,
  site: () => import('./site.ts'),
} satisfies Feature<'records'>;

function commands(program: Command): void {
  withCommonOptions(program.command('attest').description('record that a person checked a requirement'))
    .argument('<ids...>', 'the requirements that were checked')
    .addOption(new Option('--result <result>', 'what the check found').choices(RESULTS).makeOptionMandatory())
    .option('--implementation <name>', 'which implementation was checked, where there are several')
    .option('--by <name>', "who checked (default: git's user.name)")
    .addOption(new Option('--method <name>', "how (default: the requirement's own method)").choices(MANUAL_METHODS))
    .option('--evidence <file>', 'a file that shows it, such as a screenshot (repeatable)', collect)
    .option('--expires <date>', 'the last day on which the record holds, as YYYY-MM-DD')
    .option('--date <date>', 'the day of the check, if that was earlier, as YYYY-MM-DD')
    .option('--note <text>', 'what was done or seen')
    .action(async (ids, options) => (await import('./attest.ts')).attest(ids, options));
}
