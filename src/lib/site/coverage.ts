import { STATE_TRAITS, STATES } from '../core/model/state.ts';
import { BY_EVIDENCE, BY_RECORD, type Coverage, formatPercent } from '../core/model/summary.ts';
import { formatCount, type Html, html } from './html.ts';
import type { Bar } from './marks.ts';
import type { Label } from './site.ts';
import { type Query, requirementsUrl } from './urls.ts';

export function coverageSentence({ percent, covered, counted, byEvidence, excluded, byState }: Coverage): string {
  const leftOut = `${formatCount(excluded)} left out`;
  if (percent === null) return `Nothing is counted towards coverage; ${leftOut}.`;
  const attested = byState.attested ? `, ${formatCount(byState.attested)} ${BY_RECORD}` : '';
  const cited = byEvidence > 0 ? `, ${formatCount(byEvidence)} ${BY_EVIDENCE}` : '';
  return `${formatPercent(percent)} covered: ${formatCount(covered)} of ${formatCount(counted)}${attested}${cited}${excluded > 0 ? `, with ${leftOut}` : ''}.`;
}

/** "138 of 151 covered · 12 by cited files · 2 left out", each number a link. */
export function coverageCounts(coverage: Coverage, query?: Query): Html {
  const urls = coverageUrls(coverage, query);
  const link = (name: 'covered' | 'counted' | 'byEvidence' | 'excluded') =>
    coverage[name] > 0 ? html`<a href="${urls[name]}">${formatCount(coverage[name])}</a>` : 0;
  const { attested = 0 } = coverage.byState;
  const manual = attested > 0 && html` · <a href="${urls.attested}">${formatCount(attested)}</a> ${BY_RECORD}`;
  const cited = coverage.byEvidence > 0 && html` · ${link('byEvidence')} ${BY_EVIDENCE}`;
  const leftOut = coverage.excluded > 0 && html` · ${link('excluded')} left out`;
  return html`${link('covered')} of ${link('counted')} covered${manual}${cited}${leftOut}`;
}

export function thresholdLabel({ threshold, met }: Coverage): Label | undefined {
  if (threshold === undefined) return undefined;
  if (met === undefined) return { label: `Needs ${threshold}%`, tone: 'neutral' };
  return met ? { label: `Meets ${threshold}%`, tone: 'info' } : { label: `Under ${threshold}%`, tone: 'bad' };
}

/** Only what is counted, so that the bar's covered part ends at the percentage and compares with the threshold. */
export function countedBar({ byState, threshold }: Coverage): Bar {
  const counted = STATES.filter((state) => STATE_TRAITS[state].counted);
  return { counts: Object.fromEntries(counted.map((state) => [state, byState[state]])), threshold };
}

/** Missed thresholds first, then the lowest coverage, then the largest. */
export function worstFirst(groups: Record<string, Coverage>): [string, Coverage][] {
  const missed = ({ met }: Coverage) => Number(met === false);
  return Object.entries(groups).sort(
    ([, a], [, b]) => missed(b) - missed(a) || (a.percent ?? 101) - (b.percent ?? 101) || b.counted - a.counted,
  );
}

/** The requirements behind each number of a coverage figure. */
export function coverageUrls({ byState }: Coverage, query: Query = {}) {
  const where = (fits: (traits: { covered: boolean; counted: boolean }) => boolean) => {
    const states = STATES.filter((state) => fits(STATE_TRAITS[state]));
    const present = states.filter((state) => byState[state]);
    return requirementsUrl({ ...query, state: present.length > 0 ? present : states });
  };
  return {
    covered: where(({ covered }) => covered),
    counted: where(({ counted }) => counted),
    byEvidence: requirementsUrl({ ...query, state: 'evidence' }),
    attested: requirementsUrl({ ...query, state: 'attested' }),
    gaps: where(({ counted, covered }) => counted && !covered),
    excluded: where(({ counted }) => !counted),
  };
}
