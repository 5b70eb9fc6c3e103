import { type ImplementationState, type Requirement, testedIn } from '../../core/model/requirement.ts';
import { DISPLAY_ORDER, GAP_STATES } from '../../core/model/state.ts';
import { formatCounts, formatPercent } from '../../core/model/summary.ts';
import { gapCount } from '../../core/status/coverage.ts';
import { countedBar, thresholdLabel } from '../../site/coverage.ts';
import { countOf, html } from '../../site/html.ts';
import { cell, type Listing, row } from '../../site/lists/listing.ts';
import { badge, stateBadge, wrappable } from '../../site/marks.ts';
import type { Label, NavEntry, Panels, SiteData } from '../../site/site.ts';
import { requirementUrl, siteUrl } from '../../site/urls.ts';

const TITLE = 'Implementations';
const OPTED_OUT: Label = { label: 'Opted out' };
const LOOK_AGAIN: Label = { label: 'Look again', tone: 'warning' };

export const panels: Panels = {
  dashboard: [{ component: 'implementations/components/DashboardSection.astro', order: 4, view: coverageList }],
  requirement: [{ component: 'implementations/components/RequirementPanel.astro', order: 30, view: requirementPanel }],
};

function isInUse({ analysis }: SiteData): boolean {
  return analysis.summary.byImplementation !== undefined;
}

export function navigation(site: SiteData): NavEntry[] {
  return isInUse(site) ? [{ section: 'Trace', label: TITLE, href: siteUrl('implementations.html') }] : [];
}

export function lists(site: SiteData) {
  return isInUse(site) ? [{ name: 'implementations', view: matrix }] : [];
}

/** Its tests were written for other words. */
function mustLookAgain({ analysis }: SiteData, requirement: Requirement, { name }: ImplementationState): boolean {
  return analysis.baseline.reworded.has(requirement.id) && testedIn(requirement).includes(name);
}

export function matrix(site: SiteData): Listing {
  const { requirements, summary } = site.analysis;
  const columns = Object.entries(summary.byImplementation ?? {});
  const rows = requirements.map((requirement) => {
    const { id, title, state, domain } = requirement;
    const cells = columns.map(([name]) => {
      const own = requirement.implementations?.find((each) => each.name === name);
      const shown = own?.state ?? state;
      const caution = own && mustLookAgain(site, requirement, own) && [' ', badge(LOOK_AGAIN)];
      const mark = own?.optedOut ? badge(OPTED_OUT) : stateBadge(shown);
      return html`<td data-name="${name}" data-sort="${-DISPLAY_ORDER.indexOf(shown)}">${mark}${caution}</td>`;
    });
    return row(
      { state, domain, gap: gapsOf(requirement) },
      cell(html`<a class="key" href="${requirementUrl(site, id)}">${wrappable(id)}</a>`, 'nowrap'),
      cell(title, 'main'),
      cells,
    );
  });
  const figures = columns.map(([name, coverage]) => `${name} ${formatPercent(coverage.percent)}`);
  return {
    name: 'implementations',
    noun: 'requirements',
    title: TITLE,
    lead: `The state of ${countOf(requirements.length, 'requirement')} in each implementation. Covered: ${figures.join(', ')}.`,
    columns: ['ID', 'Title', ...columns.map(([name]) => name)],
    filters: ['state', 'gap', 'domain'],
    rows,
    empty: { title: 'No requirements', advice: 'A row appears with the first requirement.' },
  };
}

function gapsOf({ implementations = [] }: Requirement): string[] {
  return implementations.filter(({ state }) => GAP_STATES.includes(state)).map(({ name }) => name);
}

export function coverageList(site: SiteData) {
  if (!isInUse(site)) return undefined;
  const groups = Object.entries(site.analysis.summary.byImplementation ?? {}).map(([name, coverage]) => ({
    name,
    href: siteUrl('implementations.html', gapCount(coverage) > 0 ? { gap: name } : undefined),
    counts: formatCounts(coverage),
    percent: formatPercent(coverage.percent),
    threshold: thresholdLabel(coverage),
    bar: countedBar(coverage),
  }));
  return { groups, more: { label: 'Matrix', href: siteUrl('implementations.html') } };
}

export function requirementPanel(site: SiteData, requirement: Requirement) {
  const rows = requirement.implementations?.map((own) => ({
    name: own.name,
    state: own.state,
    optedOut: own.optedOut && OPTED_OUT,
    caution: mustLookAgain(site, requirement, own) && LOOK_AGAIN,
    reason: own.reason,
  }));
  return rows && { rows };
}
