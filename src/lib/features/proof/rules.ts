import type { Assessment, Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import type { Finding } from '../../core/model/diagnostic.ts';
import { formatPercent } from '../../core/model/summary.ts';
import { displayPercent, exactPercent } from '../../core/status/coverage.ts';
import { strengthShares } from './status.ts';

export const proofRules: Rule[] = [
  {
    name: 'strength-missed',
    severity: 'error',
    summary: 'The strength of proof is under a threshold',
    explanation:
      'A figure is under its limit in `thresholds.strength`, or no current report measures it. A check with no reports at all does not judge it.',
    check: missedThresholds,
  },
  {
    name: 'strength-unmatched',
    severity: 'warning',
    summary: 'A coverage or mutation report cannot be matched to tests',
    explanation:
      'None of the tests or files that it names is in the project, so it says nothing for or against any test.',
  },
];

const FIGURES = {
  runs: ['The share of requirements whose tests run their code', 'Have each test call the code that it is linked to.'],
  catches: ['The share of requirements whose tests catch a fault', 'Make the tests assert on what the code does.'],
  faults: ['The share of planted faults that are caught', "Write tests for the faults on the requirements' pages."],
} as const;

function missedThresholds({ config, run, proof: { totals } }: Assessment): Finding[] {
  if (run.reports.length === 0) return [];
  return (['runs', 'catches', 'faults'] as const).flatMap((name) => {
    const least = config.thresholds?.strength?.[name];
    const shares = totals && strengthShares(totals);
    const isMeasured = shares && shares[name].counted > 0 && (name === 'runs' || shares.faults.counted > 0);
    const figure = (isMeasured && exactPercent(shares[name])) || 0;
    if (least === undefined || figure >= least) return [];
    const [label, remedy] = FIGURES[name];
    const { covered = 0, counted = 0 } = shares?.[name] ?? {};
    const shown = `${formatPercent(displayPercent(covered, counted))} (${covered} of ${counted}), under`;
    const lacking = name === 'runs' ? 'coverage by test, or a mutation report,' : 'a mutation report';
    return {
      subject: `thresholds.strength.${name}`,
      message: `${label} is ${isMeasured ? shown : 'not measured, so it cannot meet'} its threshold of ${least}%.`,
      hint: isMeasured ? remedy : `Pass ${lacking} from a current run to --reports.`,
      figure,
      ...settingLocation(config, 'thresholds', 'strength', name),
    };
  });
}
