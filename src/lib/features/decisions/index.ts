import * as z from 'zod';
import type { Feature } from '../../core/feature.ts';
import { linkDecisions } from './link.ts';
import { loadDecisions } from './load.ts';
import { decisionReportSchema, decisionSettings } from './model.ts';
import { decisionRules } from './rules.ts';

export const decisions = {
  name: 'decisions',
  settings: decisionSettings,
  rules: { Decisions: decisionRules },
  load: loadDecisions,
  loadsLast: true,
  link: linkDecisions,
  summaryRows: ({ decisions: { all } }) => (all.length > 0 ? [['Decisions', String(all.length)]] : []),
  json: {
    shape: { decisions: z.array(decisionReportSchema) },
    of: ({ decisions: { all } }) => ({ decisions: all.map((decision) => decisionReportSchema.parse(decision)) }),
  },
  propose: async (...input) => (await import('./propose.ts')).proposeDecisions(...input),
  count: (analysis) => [analysis.decisions.all.length, 'decision'],
  site: () => import('./site.ts'),
} satisfies Feature<'decisions'>;
