import type { Diagnostic } from '../../core/model/diagnostic.ts';
import { type Revision, sourceUrl } from '../../core/model/revision.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { findingsAbout } from '../../site/findings.ts';
import { firstOf, formatCount, html } from '../../site/html.ts';
import { linkedText } from '../../site/prose/ids.ts';
import { sourceOf } from '../../site/refs.ts';
import { type Label, type NavEntry, type Panels, perSite, type SiteData } from '../../site/site.ts';
import { siteUrl } from '../../site/urls.ts';
import { debtChart } from '../history/charts.ts';
import { describeArea } from './areas.ts';
import type { AllowlistStatus, DebtEntryStatus, Terms, TermsStatus } from './model.ts';
import { allowlistsWithTerms, priceDebt } from './price.ts';
import { carriedEntries, debtTotals, isAboutAllowlist, isInForce, missingFields, reconcileDebt } from './status.ts';

const DUE_SOON_DAYS = 14;
const SETTLED: Label = { label: 'Settled', tone: 'neutral' };

export const pages = { debt: debtPage };

export const panels: Panels = {
  dashboard: [{ component: 'debt/components/DashboardSection.astro', order: 41, view: debtStats }],
};

export function navigation(site: SiteData): NavEntry[] {
  return hasDebt(site) || site.analysis.unread.debt
    ? [{ section: 'Health', label: 'Debt', href: siteUrl('debt.html') }]
    : [];
}

function hasDebt({ analysis: { debt } }: SiteData): boolean {
  return debt.entries.length + debt.allowlists.length > 0;
}

const debtPrice = perSite(({ analysis, history }) => priceDebt(analysis, history?.snapshots ?? []));

export type DebtTotals = NonNullable<ReturnType<typeof debtStats>>;

function debtStats(site: SiteData) {
  if (!hasDebt(site)) return undefined;
  const { entries, allowlists } = site.analysis.debt;
  const { agreements: _, ...price } = debtPrice(site);
  const totals = debtTotals(site.analysis);
  const uncounted = entries.filter((entry) => !isAboutAllowlist(entry)).length - carriedEntries(site.analysis).length;
  return { ...totals, ...price, uncounted, hasAllowlists: allowlists.length > 0 };
}

export type DebtPage = ReturnType<typeof debtPage>;

function debtPage(site: SiteData) {
  const { revision, debt, question } = site.analysis;
  const price = debtPrice(site);
  const hasRuns = price.runs > 0;
  const allowlists = allowlistsWithTerms(debt, question.today);
  const isInvariant = ({ count, size }: AllowlistStatus) => count === 0 && size === 0;
  const carried = allowlists.filter((allowlist) => !isInvariant(allowlist));
  const linkTo = (allowlist: AllowlistStatus) => ({ text: allowlist.name, href: sourceUrl(revision, allowlist) });
  return {
    today: question.today,
    totals: debtStats(site),
    burnDown: debtChart(site),
    priceColumns: ['Entries', 'Entry-days', ...(hasRuns ? ['Entries × CI runs'] : [])],
    priceNote: priceNote(price),
    agreements: firstOf(price.agreements, 100, 'the files', (agreement) => ({
      verdict: verdictOnTerms(agreement),
      terms: termCells(revision, agreement),
      figures: [agreement.entries, agreement.entryDays, ...(hasRuns ? [agreement.entryRuns] : [])].map(figureCell),
    })),
    allowlists: firstOf(carried, 150, 'their files', (allowlist) => ({
      verdict: verdictOnAllowlist(site, allowlist),
      name: linkTo(allowlist),
      figures: [allowlist.count, allowlist.live].map(figureCell),
      terms: termCells(revision, allowlist),
    })),
    invariants: allowlists
      .filter(isInvariant)
      .map((each) => ({ name: linkTo(each), isMeasured: each.live !== undefined })),
    findings: findingRows(site),
  };
}

function priceNote({ runs, undated }: ReturnType<typeof priceDebt>): string {
  return [
    'Entry-days are entries times their age.',
    undated > 0 && `They leave out ${plural(undated, 'entry', 'entries')} with no start date.`,
    runs > 0
      ? `Each entry is counted once for every CI run since it was taken on, out of ${formatCount(runs)} recorded.`
      : 'No CI run is recorded yet: “tracebook history record” in CI adds a price in CI runs, and the burn-down.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** What needs attention comes first, so that the limit never hides it. */
function findingRows(site: SiteData) {
  const { revision, debt } = site.analysis;
  const entries = debt.entries.filter((entry) => !isAboutAllowlist(entry));
  const { findingOf, isSettled, sizeOf } = reconcileDebt(site.analysis);
  const judged = entries
    .map((entry) => ({ entry, verdict: isSettled(entry) ? SETTLED : verdictOnEntry(entry, findingOf.get(entry)) }))
    .sort((a, b) => Number(b.verdict.tone === 'bad') - Number(a.verdict.tone === 'bad'));
  return firstOf(judged, 300, debt.file ?? '', ({ entry, verdict }) => {
    const finding = entry.holds ? undefined : findingOf.get(entry);
    const text = entry.holds
      ? html`${plural(sizeOf(entry), 'finding')} in ${describeArea(entry.subject)}`
      : html`${entry.subject} ${entry.detail}`;
    return {
      verdict,
      rule: entry.holds ? undefined : entry.rule,
      message: finding ? linkedText(site, finding.message, finding.file) : text,
      source: sourceOf(revision, finding ?? entry),
      terms: termCells(revision, entry),
    };
  });
}

function verdictOnEntry(entry: DebtEntryStatus, finding: Diagnostic | undefined): Label {
  const lacking = missingFields(entry, finding);
  if (lacking.length > 0) return verdictOnTerms({ ...entry, lacking });
  if (!finding) return { label: 'Not seen in this run', tone: 'neutral' };
  return finding.accepted || !isInForce(entry) ? verdictOnTerms(entry) : { label: 'Worse', tone: 'bad' };
}

function verdictOnAllowlist(site: SiteData, allowlist: AllowlistStatus): Label {
  const { name, count, size } = allowlist;
  if (size > count) return { label: 'Grown', tone: 'bad' };
  const terms = verdictOnTerms(allowlist);
  if (terms.tone === 'bad') return terms;
  if (findingsAbout(site, name).some(({ severity }) => severity === 'error')) return { label: 'Raised', tone: 'bad' };
  return size < count ? { label: `Slack of ${count - size}`, tone: 'warning' } : terms;
}

function verdictOnTerms({ lacking, expired, daysLeft = 0 }: TermsStatus): Label {
  if (lacking.length > 0)
    return { label: lacking.includes('owner') ? 'Unowned' : `No ${inWords(lacking, 2, 'or')}`, tone: 'bad' };
  if (expired) return { label: 'Expired', tone: 'bad' };
  return daysLeft <= DUE_SOON_DAYS ? { label: 'Due soon', tone: 'warning' } : { label: 'Carried', tone: 'info' };
}

function figureCell(value: number | undefined) {
  return { sort: value ?? -1, text: value === undefined ? '–' : formatCount(value) };
}

export type TermCells = ReturnType<typeof termCells>;

function termCells(revision: Revision, { owner, issue, age, until, daysLeft }: Terms & TermsStatus) {
  return { owner, issue, issueHref: issue && issueUrl(revision, issue), age, until, daysLeft };
}

function issueUrl({ remote }: Revision, issue: string): string | undefined {
  if (/^https?:\/\/\S+$/i.test(issue)) return issue;
  return remote && /^#\d+$/.test(issue) ? `${remote}/issues/${issue.slice(1)}` : undefined;
}
