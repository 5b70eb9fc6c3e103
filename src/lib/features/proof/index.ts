import type { Feature, SummaryRow } from '../../core/feature.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { linkProof } from './link.ts';
import { strengthSchema, strengthTotalsSchema } from './model.ts';
import { proofRules } from './rules.ts';
import { assessProof, strengthShares, withHollow } from './status.ts';

export const proof = {
  name: 'proof',
  rules: { Reports: proofRules },
  async load(loader, sources, registry) {
    if (!sources.hasMeasurements) return new Map();
    return (await import('./blind-spots.ts')).findBlindSpots(loader, sources.testFiles, registry);
  },
  loadsLast: true,
  link: linkProof,
  reviseStates: withHollow,
  assess: assessProof,
  summaryRows,
  json: {
    shape: { strength: strengthTotalsSchema.optional() },
    of: ({ proof }) => ({ strength: proof.totals }),
  },
  requirementJson: {
    shape: { strength: strengthSchema.optional() },
    of: ({ id }, { proof }) => ({ strength: proof.strengths.get(id) }),
  },
  site: () => import('./site.ts'),
} satisfies Feature<'proof'>;

function summaryRows({ proof: { totals } }: Analysis): SummaryRow[] {
  if (!totals) return [];
  const { runs, catches, faults } = strengthShares(totals);
  const caught =
    faults.counted > 0
      ? `${catches.covered} catch a fault; ${faults.covered} of ${faults.counted} faults caught`
      : 'faults not measured';
  return [['Strength', `${runs.covered} of ${runs.counted} run their code, ${caught}`]];
}
