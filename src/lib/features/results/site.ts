import type { Requirement } from '../../core/model/requirement.ts';
import { countedPasses, type LineCount, type ReportSummary } from '../../core/model/run.ts';
import { formatPercent } from '../../core/model/summary.ts';
import { isLive, type Test } from '../../core/model/test.ts';
import { displayPercent } from '../../core/status/coverage.ts';
import { hasFailed } from '../../core/status/proof.ts';
import { inWords } from '../../core/util/text.ts';
import { formatCount } from '../../site/html.ts';
import { type Label, type NavEntry, type Panels, perSite, type SiteData, type Tone } from '../../site/site.ts';
import { formatSeconds, linksByTest, testDetails, testName, testSource } from '../../site/tests.ts';
import { findingsUrl, siteUrl } from '../../site/urls.ts';

export const pages = { results: resultsPage };

export const panels: Panels = {
  dashboard: [{ component: 'results/components/DashboardSection.astro', order: 30, view: runSummary }],
  requirement: [{ component: 'results/components/RequirementPanel.astro', order: 60, view: requirementPanel }],
};

export function navigation({ analysis }: SiteData): NavEntry[] {
  return analysis.run.reports.length > 0 ? [{ section: 'Health', label: 'Test results', href: reportsUrl() }] : [];
}

export function reportsUrl(section?: string): string {
  return siteUrl('results.html') + (section ? `#${section}` : '');
}

function requirementPanel(site: SiteData, { tests }: Requirement) {
  return site.analysis.run.supplied && tests.length > 0 ? runNote(site) : undefined;
}

/** Where the results come from, and what is wrong with the run, if anything. */
export const runNote = perSite(({ analysis: { run, diagnostics } }) => {
  const read = run.reports.filter(({ totals }) => totals).map(({ file }) => file);
  const source = read.length === 0 ? 'No report could be read.' : `Results come from ${inWords(read, 3)}.`;
  const warning = (rule: string, title: string, tone: Tone, effect: string) => {
    const subjects = [...new Set(diagnostics.filter((each) => each.rule === rule).map(({ subject }) => subject))];
    const text = `${effect}: ${inWords(subjects, 3)}.`;
    return subjects.length > 0 ? [{ title, tone, text, href: findingsUrl({ rule }) }] : [];
  };
  const warnings = [
    ...warning('report-incomplete', 'The run is incomplete', 'bad', 'Missing or damaged, and so may hide failures'),
    ...warning('report-stale', 'Some results are stale', 'warning', 'Older than the code, in whole or in part'),
  ];
  return { source, href: reportsUrl('reports'), warnings };
});

/** The totals that both the dashboard and the results page show. */
export function runSummary(site: SiteData) {
  const { supplied, lineCoverage } = site.analysis.run;
  const lines = lineCoverage && lineFigures(lineCoverage);
  return {
    url: reportsUrl(),
    cases: supplied ? { stats: caseStats(site), note: runNote(site) } : undefined,
    lines: lines && {
      href: reportsUrl('line-coverage'),
      stat: { value: lines.percent, label: `of lines ran: ${lines.covered} of ${lines.counted}` },
      caveat: 'The share of lines of code that ran. It says nothing about requirements, and changes no state.',
    },
  };
}

function caseStats({ analysis: { run } }: SiteData): { value: number; label: string; tone?: Tone }[] {
  const { failed, skipped } = run.totals;
  const passed = countedPasses(run);
  const uncounted = { value: run.uncountedPasses ?? 0, label: 'passed, but prove nothing', tone: 'warning' } as const;
  return [
    { value: passed, label: 'cases passed', tone: passed > 0 ? 'good' : undefined },
    ...(uncounted.value > 0 ? [uncounted] : []),
    { value: failed, label: 'failed', tone: failed > 0 ? 'bad' : undefined },
    { value: skipped, label: 'skipped', tone: skipped > 0 ? 'warning' : undefined },
  ];
}

function lineFigures({ covered, counted }: LineCount) {
  const share = displayPercent(covered, counted);
  return {
    share: share ?? 0,
    percent: formatPercent(share),
    covered: formatCount(covered),
    counted: formatCount(counted),
  };
}

function resultsPage(site: SiteData) {
  const { supplied, lineCoverage } = site.analysis.run;
  const folders = Object.entries(lineCoverage?.byFolder ?? {});
  return {
    ...runSummary(site),
    groups: supplied ? notableTests(site) : [],
    reports: reportRows(site),
    folders: folders.map(([folder, count]) => ({ folder, ...lineFigures(count) })),
  };
}

/** In the order of the table: reports that need attention come first. */
const STATUSES: Record<ReportSummary['status'], Label> = {
  incomplete: { label: 'Incomplete', tone: 'bad' },
  stale: { label: 'Stale', tone: 'warning' },
  unknown: { label: 'Unknown format', tone: 'warning' },
  read: { label: 'Read', tone: 'neutral' },
};

function reportRows({ analysis }: SiteData) {
  const order = Object.keys(STATUSES);
  return analysis.run.reports
    .toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status))
    .map(({ file, format, status, totals }) => ({
      file,
      format: analysis.registry.reportFormats.find(({ name }) => name === format)?.label ?? '',
      status: STATUSES[status],
      counts: (['passed', 'failed', 'skipped'] as const).map((outcome) => (totals ? formatCount(totals[outcome]) : '')),
    }));
}

const MAX_TESTS = 200;
const MAX_LINKS = 5;
const SLOWEST = 10;

/** The tests worth a look, in groups, each with the requirements and gates that it is linked to. */
function notableTests(site: SiteData) {
  const linked = linksByTest(site);
  const tests = site.analysis.testFiles.flatMap((testFile) => testFile.tests);
  const seconds = ({ result }: Test) => result?.seconds ?? 0;
  const timed = tests.filter((test) => seconds(test) >= 1).sort((a, b) => seconds(b) - seconds(a));

  const rowOf = (test: Test) => {
    const { refs: all = [], count = 0 } = linked.get(test) ?? {};
    const refs = all.slice(0, MAX_LINKS);
    return {
      name: testName(test),
      source: testSource(site, test),
      duration: test.result?.seconds === undefined ? undefined : formatSeconds(seconds(test)),
      refs,
      more: count > refs.length ? `and ${formatCount(count - refs.length)} more` : undefined,
      details: testDetails(test),
    };
  };
  const groups: [title: string, tests: Test[]][] = [
    ['Failed', tests.filter(hasFailed)],
    ['Linked, with no result', tests.filter((test) => linked.has(test) && isLive(test) && !test.result)],
    ['Flaky', tests.filter(({ result }) => result?.flaky)],
    ['Slowest', timed.slice(0, SLOWEST)],
  ];
  return groups
    .filter(([, all]) => all.length > 0)
    .map(([title, all]) => ({
      title,
      tests: all.slice(0, MAX_TESTS).map(rowOf),
      note: all.length > MAX_TESTS ? `The first ${MAX_TESTS} of ${formatCount(all.length)}.` : undefined,
    }));
}
