import { byPriority, type Requirement } from '../core/model/requirement.ts';
import { commitUrl, shortHash } from '../core/model/revision.ts';
import { countedPasses } from '../core/model/run.ts';
import { GAP_STATES, type GateState, STATE_TRAITS, type State } from '../core/model/state.ts';
import { describeWholes } from '../core/model/summary.ts';
import { groupFindings } from '../core/report/text.ts';
import { gapCount } from '../core/status/coverage.ts';
import { capitalise } from '../core/util/text.ts';
import { coverageUrls, worstFirst } from './coverage.ts';
import { fieldFacets } from './facets.ts';
import { findingTally } from './findings.ts';
import { countOf, formatCount, linkToAll } from './html.ts';
import { frameView, type PageOptions } from './layout.ts';
import { refOf } from './refs.ts';
import { type Answer, featureAssets, panelsOn, type SiteData } from './site.ts';
import { findingsUrl, guideUrl, requirementsUrl, siteUrl } from './urls.ts';

const GROUPS_SHOWN = 8;

/** A section with nothing to say is undefined. */
export function dashboardPage(site: SiteData) {
  const { summary, diagnostics } = site.analysis;
  const { scripts, styles } = featureAssets(site, (feature) => feature.dashboardAssets);
  const options: PageOptions = { url: siteUrl('index.html'), title: frameView(site).title, scripts, styles };
  const urgent = attention(site, 6);
  const tally = findingTally(groupFindings(diagnostics, site.analysis.registry).slice(0, 10));
  const domains = worstFirst(summary.byDomain);
  const notes = [...describeWholes(summary), ...site.contributions.flatMap((each) => each.coverageNotes?.(site) ?? [])];
  return {
    options,
    answers: [
      health(site),
      ...site.contributions.flatMap((feature) => feature.answers?.(site) ?? []),
      provenance(site),
    ],
    coverage: summary.total > 0 ? { summary, notes, more: linkToAll(summary.total, requirementsUrl()) } : undefined,
    attention: urgent.count > 0 ? { refs: urgent.refs, more: linkToAll(urgent.count, urgent.href) } : undefined,
    findings: tally.length > 0 ? { tally, more: linkToAll(diagnostics.length, findingsUrl()) } : undefined,
    priorities: Object.entries(summary.byPriority),
    fields: fieldFacets(site).flatMap(({ field, name }) => {
      const groups = Object.entries(summary.byField?.[field] ?? {});
      if (groups.length === 0) return [];
      const more =
        groups.length > GROUPS_SHOWN ? linkToAll(summary.total, requirementsUrl(), 'requirements') : undefined;
      const shown = more ? worstFirst(Object.fromEntries(groups)).slice(0, GROUPS_SHOWN) : groups;
      return { title: `By ${field}`, by: name, groups: shown, more };
    }),
    domains:
      domains.length > 1
        ? { groups: domains.slice(0, 5), more: linkToAll(domains.length, siteUrl('domains.html')) }
        : undefined,
    panels: panelsOn(site, 'dashboard', undefined),
  };
}

function health(site: SiteData): Answer {
  const { ok, findings, run, diagnostics, summary } = site.analysis;
  const accepted = diagnostics.filter((finding) => finding.accepted).length;
  const item = (count: number, noun: string, href?: string, suffix = '') => ({
    count,
    text: countOf(count, noun) + suffix,
    href,
  });
  // A check can pass over these: the gap is deferred, the test is linked to nothing, or the rule is turned off.
  const tolerated = [
    item(run.totals.failed, 'failed test', reportsUrl(site)),
    item(gapCount(summary), 'requirement', coverageUrls(summary).gaps, ' not covered'),
    ...site.contributions.flatMap((feature) => feature.gaps?.(site) ?? []),
  ];
  const counts = [
    item(findings.errors, 'error', findingsUrl({ severity: 'error' })),
    item(findings.warnings, 'warning', findingsUrl({ severity: 'warning' })),
    item(accepted, 'finding', findingsUrl({ severity: 'info' }), ' accepted as debt'),
    ...(ok ? tolerated : []),
  ];
  const items = counts.filter(({ count }) => count > 0).map(({ text, href }) => ({ text, href }));
  const asked = { question: 'Are we healthy?', href: findingsUrl(), items };
  if (!ok) return { ...asked, headline: 'The check fails', tone: 'bad', detail: whyCheckFails(site) };
  const passes = { ...asked, headline: 'The check passes' };
  // Without results, a passing check says that tests exist, not that they pass, so it is not green.
  if (!run.supplied && expectsTests(site))
    return { ...passes, tone: 'info', detail: 'Whether the tests pass is not known.' };
  return items.length > 0
    ? { ...passes, tone: 'warning' }
    : { ...passes, tone: 'good', detail: 'No errors and no warnings.' };
}

function whyCheckFails({ analysis }: SiteData): string {
  const isWhole = Object.keys(analysis.unread).length === 0;
  return isWhole ? 'The specs and the tests disagree.' : 'Some input cannot be read, so the totals may be too low.';
}

function provenance(site: SiteData): Answer {
  const { revision, run } = site.analysis;
  const { commit, branch, date } = revision;
  const { failed, skipped } = run.totals;
  const uncounted = run.uncountedPasses ? `, ${formatCount(run.uncountedPasses)} passed but prove nothing` : '';
  const unread = run.reports.filter(({ status }) => status === 'incomplete' || status === 'stale').length;
  const reports = [
    `${countOf(run.reports.length, 'report')}${unread > 0 ? `, ${unread} incomplete or stale` : ''}`,
    `${formatCount(countedPasses(run))} passed, ${formatCount(failed)} failed, ${formatCount(skipped)} skipped${uncounted}`,
  ].map((text) => ({ text, href: reportsUrl(site) }));
  const advice = { text: 'No test reports: how to add them', href: `${guideUrl('states')}#from-tested-to-verified` };
  return {
    question: 'Which commit and reports?',
    headline: commit ? shortHash(commit) : 'No commit',
    href: commitUrl(revision, commit),
    detail: commit
      ? [branch, date?.slice(0, 10), site.uncommitted && 'with uncommitted changes'].filter(Boolean).join(' · ')
      : 'The project is not in a git repository.',
    items: run.supplied ? reports : expectsTests(site) ? [advice] : [],
  };
}

function reportsUrl({ contributions }: SiteData): string | undefined {
  return contributions.find((feature) => feature.reportsUrl)?.reportsUrl?.();
}

/** A project of decisions alone has nothing for a test to prove. */
function expectsTests(site: SiteData): boolean {
  const { analysis, contributions } = site;
  return analysis.requirements.length > 0 || contributions.some((feature) => feature.testedItems?.(site).length);
}

/** A deferred gap is left out, since someone has already attended to it. */
const URGENT_STATES: GateState[] = GAP_STATES.filter((state) => state !== 'deferred');

/** Faults in the run come first, with their reasons. Gaps that need a test follow, all by priority. */
function attention(site: SiteData, limit: number) {
  const urgent = site.analysis.requirements.filter(({ state }) => URGENT_STATES.includes(state));
  const rank = (state: State) => (STATE_TRAITS[state].needsTest ? URGENT_STATES.length : URGENT_STATES.indexOf(state));
  const isInherited = ({ weakestPart }: Requirement) => Number(weakestPart !== undefined);
  const refs = urgent
    .sort((a, b) => rank(a.state) - rank(b.state) || byPriority(a, b) || isInherited(a) - isInherited(b))
    .slice(0, limit)
    .map((requirement) => {
      const { priority, state, reason } = requirement;
      const facts = [priority && `${capitalise(priority)} priority`, !STATE_TRAITS[state].needsTest && reason];
      const note = facts.filter(Boolean).join(' · ');
      return { ...refOf(site, requirement), notes: note ? [note] : [] };
    });
  const states = URGENT_STATES.filter((state) => urgent.some((requirement) => requirement.state === state));
  return { refs, count: urgent.length, href: requirementsUrl({ state: states }) };
}
