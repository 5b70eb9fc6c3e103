import type { Requirement } from '../../core/model/requirement.ts';
import { describeCoverage } from '../../core/report/text.ts';
import { unverifiedCount } from '../../core/status/coverage.ts';
import { append } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { firstOf } from '../../site/html.ts';
import { linkedText } from '../../site/prose/ids.ts';
import { renderMarkdown } from '../../site/prose/markdown.ts';
import { requirementRef, sourceOf } from '../../site/refs.ts';
import {
  collection,
  type Label,
  type NavEntry,
  type Panels,
  perSite,
  type SearchEntry,
  type SiteData,
} from '../../site/site.ts';
import { pageSet, siteUrl } from '../../site/urls.ts';
import { hasLifecycleSection } from '../lifecycle/site.ts';
import { LEVEL_WORDS } from '../proof/model.ts';
import { type Claim, claimReportSchema } from './model.ts';

const claimPages = perSite(({ analysis }) =>
  pageSet(
    'claims',
    analysis.claims.map(({ slug }) => slug),
  ),
);

export const pages = { claims: claimList };

export const collections = {
  claims: collection({
    schema: claimReportSchema,
    items: ({ analysis }) => analysis.claims,
    id: ({ slug }) => slug,
    slug: (site, { slug }) => claimPages(site).slug(slug),
    page: claimPage,
  }),
};

export const panels: Panels = {
  requirement: [{ component: 'claims/components/RequirementPanel.astro', order: 81, view: requirementPanel }],
  dashboard: [{ component: 'claims/components/DashboardSection.astro', order: 40, view: claimList }],
};

export function navigation({ analysis }: SiteData): NavEntry[] {
  return analysis.claims.length > 0 || analysis.unread.claims
    ? [{ section: 'Plan', label: 'Release claims', href: siteUrl('claims.html') }]
    : [];
}

export function searchEntries(site: SiteData): SearchEntry[] {
  return site.analysis.claims.map((claim) => ({
    kind: 'Claim',
    id: claim.name,
    ...linkTo(site, claim),
    text: claim.description,
  }));
}

export type ClaimSummaries = NonNullable<ReturnType<typeof claimList>>;

function claimList(site: SiteData) {
  const { claims } = site.analysis;
  return claims.length > 0 ? { claims: claims.map((claim) => claimSummary(site, claim)) } : undefined;
}

const NEEDS = {
  covered: { allow: 'each one covered', refuse: 'each one covered, and none attested' },
  verified: { allow: 'each one verified or attested', refuse: 'each one verified' },
};

function claimPage(site: SiteData, claim: Claim) {
  const { revision } = site.analysis;
  const { description, needs, file, blockers, members } = claim;
  const blocked = new Set([...blockers.map(({ id }) => id), ...claim.attested]);
  const others = members.flatMap((id) => (blocked.has(id) ? [] : (requirementRef(site, id) ?? [])));
  return {
    ...claimSummary(site, claim),
    description: description ? renderMarkdown(site, description, file) : undefined,
    names: claim.selectors.map(({ text }) => text).join(', '),
    needs: NEEDS[needs][claim.allowsAttested ? 'allow' : 'refuse'],
    attested: firstOf(
      claim.attested.flatMap((id) => requirementRef(site, id) ?? []),
      600,
      'the list of requirements',
      (ref) => ref,
    ),
    strength: claim.strength && `, with tests that ${LEVEL_WORDS[claim.strength]}`,
    source: sourceOf(revision, claim),
    blockers: firstOf(blockers, 200, 'the output of `tracebook check --claim`', (blocker) => ({
      about: blocker.id && requirementRef(site, blocker.id)?.title,
      reason: linkedText(site, blocker.reason, blocker.file),
      source: sourceOf(revision, blocker),
    })),
    others: firstOf(others, 600, 'the list of requirements', (ref) => ref),
  };
}

function claimSummary(site: SiteData, claim: Claim) {
  const { coverage, blockers } = claim;
  const [first, ...others] = blockers;
  return {
    ...linkTo(site, claim),
    verdict: verdictOn(claim),
    // The bar shows states alone, so it can be full while something else blocks the claim.
    reason: first && linkedText(site, first.reason, first.file),
    otherBlockers: others.length > 0 ? `And ${plural(others.length, 'more blocker')}` : undefined,
    counts: coverage.byState,
    coverage: describeCoverage(coverage),
  };
}

/** Green only when every counted member ran and passed. */
function verdictOn({ holds, blockers, coverage }: Claim): Label & { detail: string } {
  if (!holds) return { label: 'Does not hold', tone: 'bad', detail: `It has ${plural(blockers.length, 'blocker')}.` };
  const unverified = unverifiedCount(coverage);
  if (unverified === 0)
    return { label: 'Holds', tone: 'good', detail: 'The tests of each counted requirement ran and passed.' };
  const onWord = coverage.byState.attested ?? 0;
  if (onWord === unverified) {
    const detail = `A person's word stands behind ${onWord} of its ${plural(coverage.counted, 'counted requirement')}.`;
    return { label: 'Holds, with manual records', tone: 'info', detail };
  }
  const detail = `Each counted requirement is covered, but ${unverified} of ${coverage.counted} by no passing result: only by a test in source${onWord > 0 ? ", by a person's record" : ''} or by cited evidence.`;
  return { label: 'Holds, not verified', tone: 'info', detail };
}

const claimsByMember = perSite(({ analysis }) => {
  const claims = new Map<string, Claim[]>();
  for (const claim of analysis.claims) for (const id of claim.members) append(claims, id, claim);
  return claims;
});

/** The claims that include a requirement. They end its page's section on the lifecycle, or else make that section. */
export function requirementPanel(site: SiteData, requirement: Requirement) {
  const claims = claimsByMember(site).get(requirement.id);
  if (!claims) return undefined;
  return { claims: claims.map((claim) => linkTo(site, claim)), needsHeading: !hasLifecycleSection(site, requirement) };
}

function linkTo(site: SiteData, { title, slug }: Claim) {
  return { title, href: claimPages(site).url(slug) };
}
