import { comparePriorities, type Requirement } from '../../core/model/requirement.ts';
import { DISPLAY_ORDER } from '../../core/model/state.ts';
import { formatPercent } from '../../core/model/summary.ts';
import { countedBar, coverageCounts, coverageSentence, thresholdLabel, worstFirst } from '../coverage.ts';
import { facets, STANDARD_FILTERS } from '../facets.ts';
import { type Html, html } from '../html.ts';
import { badge, changed, stateBadge, stateBar, wrappable } from '../marks.ts';
import { cautionsOf, changesOf, type SiteData } from '../site.ts';
import { requirementsUrl, requirementUrl } from '../urls.ts';
import { cell, type Listing, numericColumns, row } from './listing.ts';

export function requirementListing(site: SiteData, requirements = site.analysis.requirements): Listing {
  const { summary, config } = site.analysis;
  const priorities = Object.keys(summary.byPriority).sort(comparePriorities);
  const optional: [label: string, field: keyof Requirement, cellOf: (requirement: Requirement) => Html][] = [
    [
      'Priority',
      'priority',
      ({ priority }) => cell(priority, undefined, priority ? priorities.indexOf(priority) : undefined),
    ],
    ['Milestone', 'milestone', ({ milestone }) => cell(milestone !== undefined && `M${milestone}`)],
    ['Owner', 'owner', ({ owner }) => cell(owner)],
  ];
  const used = optional.filter(([, field]) => requirements.some((requirement) => requirement[field] !== undefined));
  // A folder-scoped ID already shows its domain.
  if (config.scope !== 'folder') used.push(['Domain', 'domain', ({ domain }) => cell(domain)]);
  const more = facets(site);
  const rows = requirements.map((requirement) => {
    const { id, title, state, priority, domain, milestone, owner, tests } = requirement;
    const changes = changesOf(site, 'requirement', id);
    const cautions = cautionsOf(site, requirement);
    const values = more.map(({ name, valuesOf }) => [name, valuesOf(requirement)] as const);
    return row(
      { state, priority, domain, milestone, owner, change: changes, ...Object.fromEntries(values) },
      cell(
        html`<a class="key" href="${requirementUrl(site, id)}">${wrappable(id)}</a>`,
        id.length > 24 ? 'long-id' : 'nowrap',
      ),
      cell([title, changes.map(changed), cautions.map((caution) => [' ', badge(caution)])], 'main'),
      cell(stateBadge(state), undefined, -DISPLAY_ORDER.indexOf(state)),
      used.map(([, , cellOf]) => cellOf(requirement)),
      values.map(([, own]) => cell(own.join(', '))),
      html`<td class="number" data-name="Tests">${tests.length}</td>`,
    );
  });
  return {
    name: 'requirements',
    title: 'Requirements',
    lead: coverageSentence(summary),
    states: summary.byState,
    columns: [
      'ID',
      'Title',
      'State',
      ...used.map(([label]) => label),
      ...more.map(({ label }) => label),
      ...numericColumns('Tests'),
    ],
    filters: [...STANDARD_FILTERS, ...more.map(({ name }) => name)],
    rows,
    empty: {
      title: 'No requirements',
      advice: 'List the files that declare them under “requirements” in tracebook.yaml.',
    },
  };
}

export function domainListing({ analysis }: SiteData): Listing {
  const rows = worstFirst(analysis.summary.byDomain).map(([domain, coverage]) => {
    const [threshold, percent] = [thresholdLabel(coverage), coverage.percent ?? undefined];
    return row(
      {},
      cell(html`<a href="${requirementsUrl({ domain })}">${domain}</a>`, 'main'),
      cell(stateBar(countedBar(coverage)), 'bar-cell', percent),
      cell([threshold && badge(threshold), ' ', formatPercent(coverage.percent)], 'number', percent),
      cell(coverageCounts(coverage, { domain }), 'number', coverage.counted),
    );
  });
  return {
    name: 'domains',
    title: 'Domains',
    lead: 'Coverage of each domain, lowest first.',
    columns: ['Domain', 'States', ...numericColumns('Coverage', 'Requirements')],
    filters: [],
    rows,
    empty: { title: 'No domains', advice: 'A domain appears with its first requirement.' },
  };
}
