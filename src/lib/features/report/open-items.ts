// What is still owed: gaps, findings and debt.
import type { Analysis } from '../../core/model/analysis.ts';
import { type Diagnostic, unfolded } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { GAP_STATES, STATE_TRAITS } from '../../core/model/state.ts';
import { inWords } from '../../core/util/text.ts';
import { SEVERITY_MARKS } from '../../site/findings.ts';
import type { Content } from '../../site/html.ts';
import { badge, stateBadge } from '../../site/marks.ts';
import type { Terms, TermsStatus } from '../debt/model.ts';
import { reconcileDebt } from '../debt/status.ts';
import { idLinks, note, place, type Section, subsection, table } from './parts.ts';

export function openItems(analysis: Analysis): Section {
  const { requirements, diagnostics } = analysis;
  const gaps = GAP_STATES.flatMap((gap) => requirements.filter(({ state }) => state === gap));
  const leftOut = requirements.filter(({ state }) => !STATE_TRAITS[state].counted);
  const listed = (members: Requirement[]) =>
    table(
      { Requirement: 34, State: 14, Why: 52 },
      members.map(({ id, title, state, reason }) => [
        [idLinks(analysis, [id]), note(title)],
        stateBadge(state),
        reason,
      ]),
    );
  const findings = diagnostics
    .filter(({ accepted }) => !accepted)
    .map((finding) => [
      badge(SEVERITY_MARKS[finding.severity]),
      finding.rule,
      [finding, ...(finding.folded ?? [])].map(describeFinding),
    ]);
  return {
    id: 'open',
    title: 'Open gaps, findings and debt',
    body: [
      subsection('Gaps', listed(gaps)),
      subsection('Left out of coverage', listed(leftOut)),
      subsection('Findings', table({ Severity: 12, Rule: 22, Finding: 66 }, findings)),
      subsection('Debt', table({ Entry: 58, Owner: 15, Issue: 13, Until: 14 }, debtRows(analysis))),
    ],
  };
}

function describeFinding(finding: Diagnostic): Content {
  return [finding.message, place(finding)];
}

function debtRows(analysis: Analysis): Content[][] {
  const { entries, allowlists } = analysis.debt;
  const { findingsOf, isSettled } = reconcileDebt(analysis);
  return [
    ...entries.map((entry) => {
      const findings = unfolded(findingsOf.get(entry) ?? []).map(describeFinding);
      const unmatched = [isSettled(entry) ? 'Settled.' : 'Not seen in this run.', place(entry)];
      return [
        [note(`${entry.rule}: ${entry.subject}`), findings.length > 0 ? findings : unmatched],
        ...termCells(entry),
      ];
    }),
    ...allowlists.map((allowlist) => {
      const { name, size, count } = allowlist;
      return [
        [`The allowlist ${name} holds ${size}, and may hold ${count}.`, place(allowlist)],
        ...termCells(allowlist),
      ];
    }),
  ];
}

function termCells({ owner, issue, until, expired, lacking }: Terms & TermsStatus): Content[] {
  const missing = lacking.length > 0 && note(`No ${inWords(lacking, 3, 'or')}`);
  return [owner, issue, [until, ' ', expired && badge({ label: 'Expired', tone: 'bad' }), missing]];
}
