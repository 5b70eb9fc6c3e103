import type { Command } from 'commander';
import * as z from 'zod';
import { collect, withCommonOptions } from '../../core/command.ts';
import type { Feature, SummaryRow } from '../../core/feature.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { locationSchema } from '../../core/model/location.ts';
import { plural } from '../../core/util/text.ts';
import { RULES_HEADING } from '../baseline/rules.ts';
import { loadAllowlists, proposeAllowlists } from './allowlists.ts';
import { readDebt } from './file.ts';
import { debtFile, debtSettings } from './model.ts';
import { allowlistRules, debtRules } from './rules.ts';
import { applyDebt, assessDebt, debtTotals } from './status.ts';

const terms = {
  owner: z.string().optional(),
  issue: z.string().optional(),
  since: z.string().optional(),
  until: z.string().optional(),
  expired: z.boolean(),
  ...locationSchema.shape,
};

const finding = { rule: z.string(), subject: z.string(), detail: z.string().optional(), figure: z.number().optional() };

const reportSchema = z.object({
  debt: z.array(z.object({ ...finding, holds: z.array(z.string()).optional(), ...terms })),
  allowlists: z.array(z.object({ name: z.string(), count: z.int(), live: z.int().optional(), ...terms })),
});

export const debt = {
  name: 'debt',
  settings: debtSettings,
  rules: { [RULES_HEADING]: [...debtRules, ...allowlistRules] },
  async load(loader) {
    const file = debtFile(loader.config);
    const existing = file && loader.repository.has(file) ? [file] : [];
    const [parsed] = (await loader.parse('debt', existing, readDebt, undefined)).values();
    return { file, entries: parsed?.entries ?? [], allowlists: await loadAllowlists(loader) };
  },
  records: (facts) => [facts.debt],
  assess: (project, { question }) => assessDebt(project.debt, question.today),
  reviseFindings: applyDebt,
  summaryRows,
  json: {
    shape: reportSchema.shape,
    of: ({ debt: { entries, allowlists } }) => reportSchema.parse({ debt: entries, allowlists }),
  },
  commands,
  propose: proposeAllowlists,
  count: (assessment) => [assessment.debt.allowlists.length, 'allowlist'],
  site: () => import('./site.ts'),
} satisfies Feature<'debt'>;

function summaryRows(analysis: Analysis): SummaryRow[] {
  const { accepted, allowlisted } = debtTotals(analysis);
  const carried = [
    accepted > 0 && plural(accepted, 'accepted finding'),
    allowlisted > 0 && plural(allowlisted, 'allowlisted entry', 'allowlisted entries'),
  ].filter(Boolean);
  return carried.length > 0 ? [['Debt', carried.join(', ')]] : [];
}

function commands(program: Command): void {
  const group = program.command('debt').description('carry findings for a time');
  withCommonOptions(group.command('accept'))
    .description("record today's errors as dated debt; with --strict, its warnings too")
    .requiredOption('--owner <name>', 'who answers for it')
    .requiredOption('--issue <reference>', 'the issue that tracks it')
    .requiredOption('--until <date>', 'the last day on which it holds, as YYYY-MM-DD')
    .option('--area <area>', 'accept only the findings in this folder or family, as one entry (repeatable)', collect)
    .option('--no-area', 'write an entry for each gap, however many there are')
    .option('--renew', 'also give these terms to entries that have expired, lack a field or got worse')
    .action(async (options) => (await import('./accept.ts')).acceptDebt(options));
  withCommonOptions(group.command('adopt'))
    .description('bring a folder or family under the check, by taking its findings out of the debt')
    .argument('<area...>', 'a folder, a file or a family')
    .action(async (areas, options) => (await import('./adopt.ts')).adoptAreas(areas, options));
}
