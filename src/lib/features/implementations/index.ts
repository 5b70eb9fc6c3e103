import * as z from 'zod';
import type { Feature, SummaryRow } from '../../core/feature.ts';
import { STATES } from '../../core/model/state.ts';
import { describeCoverage } from '../../core/report/text.ts';
import { listOwnTests, withOwnReports, withoutOthersJobs } from './config.ts';
import { implementationSettings } from './model.ts';
import { implementationRules, withoutOthersFindings } from './rules.ts';
import { judgeEach, linkOptOuts } from './status.ts';

const stateSchema = z.object({
  name: z.string(),
  /** `inactive` where it has opted out. */
  state: z.enum(STATES),
  reason: z.string(),
  optedOut: z.literal(true).optional(),
  /** How many of the requirement's tests are its own. */
  tests: z.int(),
});

export const implementations = {
  name: 'implementations',
  settings: implementationSettings,
  rules: { Implementations: implementationRules },
  configure: (config, question) => withoutOthersJobs(withOwnReports(config, question), question),
  listTests: listOwnTests,
  link: linkOptOuts,
  judgeInParts: judgeEach,
  reviseFindings: withoutOthersFindings,
  summaryRows: ({ summary: { byImplementation = {} } }) =>
    Object.entries(byImplementation).map(([name, coverage], index): SummaryRow => {
      return [index === 0 ? 'Coverage in' : '', `${name}: ${describeCoverage(coverage)}`];
    }),
  requirementJson: {
    shape: { implementations: z.array(stateSchema).optional() },
    of: ({ implementations }) => ({
      implementations: implementations?.map((each) => stateSchema.parse({ ...each, tests: each.tests.length })),
    }),
  },
  site: () => import('./site.ts'),
} satisfies Feature<'implementations'>;
