import * as z from 'zod';
import type { Feature, SummaryRow } from '../../core/feature.ts';
import type { Analysis, Rule } from '../../core/model/analysis.ts';
import { inWords } from '../../core/util/text.ts';
import { RULES_HEADING } from '../baseline/rules.ts';
import { defaultYamlPaths } from '../lifecycle/read.ts';
import { claimReportSchema, claimsSettings } from './model.ts';
import { readClaims } from './read.ts';
import { assessClaims, claimNamed, linkClaims } from './status.ts';

const claimUnmet: Rule = {
  name: 'claim-unmet',
  severity: 'error',
  locked: true,
  summary: 'A release claim does not hold',
  explanation:
    'Only the claims named with `check --claim` are enforced. Each finding is one thing that blocks the claim.',
  check({ claims, question, problems }) {
    // The claim may be in the file that cannot be read, which is then the thing to report.
    if (claims.length === 0 && problems.some(({ rule }) => rule === 'file-unreadable')) return [];
    return (question.claims ?? []).flatMap((asked) => {
      const { name, blockers } = claimNamed(asked, claims);
      return blockers.map(({ id, reason, file, line }) => ({
        subject: name,
        detail: id ?? reason,
        message: `The claim ${name} does not hold: ${reason}`,
        hint: 'Settle this, or narrow the claim.',
        file,
        line,
      }));
    });
  },
};

export const claims = {
  name: 'claims',
  settings: claimsSettings,
  rules: { [RULES_HEADING]: [claimUnmet] },
  async load(loader) {
    const defaults = defaultYamlPaths('claims');
    const files = await loader.select({ setting: 'claims', patterns: loader.config.claims, defaults, required: true });
    const parsed = await loader.parse('claims', files, readClaims, undefined);
    return [...parsed.values()].flatMap((facts) => facts.claims);
  },
  records: (facts) => facts.claims,
  link: linkClaims,
  assess: (project, assessment) => assessClaims(project.claims, assessment),
  summaryRows,
  json: {
    shape: { claims: z.array(claimReportSchema) },
    of: (analysis) => ({ claims: analysis.claims.map((claim) => claimReportSchema.parse(claim)) }),
  },
  site: () => import('./site.ts'),
} satisfies Feature<'claims'>;

function summaryRows(analysis: Analysis): SummaryRow[] {
  const named = (holds: boolean, one: string, many: string) => {
    const names = analysis.claims.filter((claim) => claim.holds === holds).map(({ name }) => name);
    return names.length > 0 && `${inWords(names)} ${names.length === 1 ? one : many}`;
  };
  const verdicts = [named(true, 'holds', 'hold'), named(false, 'does not hold', 'do not hold')].filter(Boolean);
  const onWord = analysis.claims
    .filter(({ attested }) => attested.length > 0)
    .map(({ name, attested }): SummaryRow => ['', `${name} rests on a person's word for ${inWords(attested)}`]);
  return verdicts.length > 0 ? [['Claims', verdicts.join('; ')], ...onWord] : [];
}
