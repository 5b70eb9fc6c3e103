import type { Requirement } from '../../core/model/requirement.ts';
import { formatPercent } from '../../core/model/summary.ts';
import { displayPercent } from '../../core/status/coverage.ts';
import { proofOfLinks, restsOnWholeFiles } from '../../core/status/proof.ts';
import { plural } from '../../core/util/text.ts';
import { formatCount } from '../../site/html.ts';
import { sourceOf } from '../../site/refs.ts';
import type { Label, Panels, SiteData } from '../../site/site.ts';
import type { Answer, Strength } from './model.ts';
import { strengthShares } from './status.ts';

export const panels: Panels = {
  dashboard: [{ component: 'proof/components/DashboardSection.astro', order: 31, view: strengthSummary }],
  requirement: [{ component: 'proof/components/RequirementPanel.astro', order: 45, view: strengthPanel }],
};

const ANSWERS: Record<Answer, Label> = {
  yes: { label: 'Yes', tone: 'good' },
  no: { label: 'No', tone: 'bad' },
  unknown: { label: 'Not measured', tone: 'neutral' },
};

const WHOLE_FILE: Label = { label: 'Whole file only', tone: 'warning' };

export function cautions(_: SiteData, { tests, state }: Requirement): Label[] {
  return state !== 'inactive' && restsOnWholeFiles(tests) ? [WHOLE_FILE] : [];
}

export function strengthPanel({ analysis, code }: SiteData, { id, tests, state }: Requirement) {
  if (tests.length === 0 || state === 'inactive') return undefined;
  const { run, revision, proof } = analysis;
  const strength = proof.strengths.get(id);
  const { state: own, hasPass } = proofOfLinks(tests, run);
  const hasPassed = own === 'verified' || (own === 'hollow' && hasPass);
  const survivors = strength?.survivors ?? [];
  const unlisted = (strength?.faults.survived ?? 0) - survivors.length;
  const hasResult = run.supplied && own !== 'not-run';
  return {
    steps: [
      // Green is kept for what ran.
      {
        name: 'Linked',
        answer: restsOnWholeFiles(tests) ? WHOLE_FILE : ({ label: 'Yes', tone: 'info' } satisfies Label),
      },
      { name: 'Passed', answer: ANSWERS[hasPassed ? 'yes' : hasResult ? 'no' : 'unknown'] },
      { name: 'Runs its code', answer: ANSWERS[strength?.runs ?? 'unknown'] },
      { name: 'Catches faults', answer: ANSWERS[strength?.catches ?? (own === 'hollow' ? 'no' : 'unknown')] },
    ],
    caveat:
      strength?.scope === 'reached' && strength.runs === 'yes'
        ? 'No @implements comment marks its code, so that is taken to be whatever its tests run.'
        : undefined,
    summary: strength && describeFaults(strength),
    survivors: survivors.map((survivor) => ({
      outcome: { label: survivor.reached ? 'Survived' : 'Not reached', tone: 'warning' } satisfies Label,
      description: survivor.description,
      replacement: code && survivor.replacement,
      source: sourceOf(revision, survivor),
    })),
    more: unlisted > 0 ? `And ${formatCount(unlisted)} more.` : undefined,
  };
}

function describeFaults({ scope, faults: { caught, survived, undecided } }: Strength): string | undefined {
  if (caught + survived + undecided === 0) return undefined;
  const where = scope === 'marked' ? 'the code that implements it' : 'the code that they run';
  const judged = `Its tests catch ${caught} of ${plural(caught + survived, 'fault')} planted in ${where}.`;
  const open = `The reports do not show whether they catch ${plural(undecided, caught + survived > 0 ? 'other' : 'planted fault')}.`;
  return [caught + survived > 0 && judged, undecided > 0 && open].filter(Boolean).join(' ');
}

export function strengthSummary({ analysis: { proof, run } }: SiteData) {
  const { totals } = proof;
  if (!totals) {
    const note =
      'Not measured. With coverage by test or a mutation report, this shows which tests would notice a fault.';
    return run.supplied ? { stats: [], note } : undefined;
  }
  const { runs, catches, faults } = strengthShares(totals);
  const count = ({ covered, counted }: typeof runs) => `${formatCount(covered)} of ${formatCount(counted)}`;
  const caught = [
    { value: count(catches), label: 'catch a fault' },
    {
      value: formatPercent(displayPercent(faults.covered, faults.counted)),
      label: `of faults caught: ${count(faults)}`,
    },
  ];
  const hasFaults = faults.counted > 0;
  const unknown = `${formatCount(totals.runs.unknown)} for running their code, ${hasFaults ? formatCount(totals.catches.unknown) : 'all'} for catching faults`;
  return {
    stats: [{ value: count(runs), label: 'run their code' }, ...(hasFaults ? caught : [])],
    note: `Requirements with a test that runs. Not measured: ${unknown}.`,
  };
}
