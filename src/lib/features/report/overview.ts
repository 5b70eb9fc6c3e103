// What a reader needs first: the verdict, what was judged, the totals and the claims.
import manifest from '../../../../package.json' with { type: 'json' };
import type { Analysis } from '../../core/model/analysis.ts';
import { formatLocation } from '../../core/model/location.ts';
import type { ReportSummary } from '../../core/model/run.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { type Coverage, formatPercent } from '../../core/model/summary.ts';
import { describeCoverage, describeFindings, describeStates, summaryRows } from '../../core/report/text.ts';
import { capitalise, inWords, plural } from '../../core/util/text.ts';
import { type Content, type Html, html } from '../../site/html.ts';
import { badge, presentStates, stateBadge } from '../../site/marks.ts';
import type { Claim } from '../claims/model.ts';
import { claimNamed } from '../claims/status.ts';
import { facts, idLinks, note, type Section, subsection, table } from './parts.ts';
import { prose } from './prose.ts';
import type { Sources } from './sources.ts';

const MOST_FILES_NAMED = 20;

export function cover(analysis: Analysis, { uncommitted }: Sources): Html {
  const { revision, run, ok, question } = analysis;
  const verdict = (tone: string, text: string) => html`<p class="verdict" data-tone="${tone}">${text}</p>\n`;
  const tree =
    uncommitted.length > 0
      ? `Dirty. ${plural(uncommitted.length, 'file')} not as committed: ${inWords(uncommitted, MOST_FILES_NAMED)}`
      : 'Clean';
  return html`${[
    // A check can pass with gaps that are excused, so passing is not green.
    verdict(ok ? 'neutral' : 'bad', `The check ${ok ? 'passes' : 'fails'}: ${describeFindings(analysis)}.`),
    askedClaims(analysis).map(({ name, holds }) =>
      verdict(holds ? 'neutral' : 'bad', `The claim ${name} ${holds ? 'holds' : 'does not hold'}.`),
    ),
    !run.supplied && verdict('warning', 'No test results were given, so nothing here shows that a test passed.'),
    uncommitted.length > 0 && verdict('warning', 'There are uncommitted changes, so this is not the commit alone.'),
    facts([
      ['Repository', revision.remote],
      ['Folder', revision.prefix],
      ['Commit', revision.commit ? html`<code>${revision.commit}</code>` : 'None: these files are in no git commit'],
      ['Committed', revision.date],
      ['Working tree', revision.commit && tree],
      ['Config', analysis.config.external && 'Given with --config, from outside the project'],
      ['Expiry judged on', dependsOnDay(analysis) && question.today],
      ['Written by', `Tracebook ${manifest.version}`],
    ]),
  ]}<p class="notice">Tracebook is not a qualified tool under ISO 26262, IEC 62304, DO-178C or any other standard. If your
process relies on this report, you have to validate it for that use. Neither the report nor a manual record is an
electronic signature.</p>\n`;
}

/** Where nothing can expire the day is left out, so that the report is the same on any day. */
function dependsOnDay({ records, debt, exceptions }: Analysis): boolean {
  return (
    [...debt.entries, ...debt.allowlists, ...exceptions].some(({ until }) => until) ||
    [...records.byRequirement.values()].flat().some(({ expires, status }) => expires || status === 'future')
  );
}

function askedClaims({ question, claims }: Analysis): Claim[] {
  // With no claims the name was not judged, because their file cannot be read. That fails the check.
  return claims.length === 0 ? [] : [...new Set(question.claims?.map((name) => claimNamed(name, claims)))];
}

export function totals(analysis: Analysis): Section {
  const { summary } = analysis;
  const states = presentStates(summary.byState).map(({ state, count }) => {
    const { counted, covered, meaning } = STATE_TRAITS[state];
    return [stateBadge(state), count, counted ? (covered ? 'Covered' : 'A gap') : 'Left out', meaning];
  });
  const groups = { priority: summary.byPriority, domain: summary.byDomain };
  return {
    id: 'totals',
    title: 'Totals',
    body: [
      facts([...summaryRows(analysis), ['Threshold', describeThreshold(summary)]]),
      table({ State: 16, Requirements: 16, 'Counts as': 14, Meaning: 54 }, states, 'There are no requirements.'),
      analysis.levels.all.length > 0 &&
        note('A parent takes the state of its least proven child, or of its own proof.'),
      [...Object.entries(groups), ...Object.entries(summary.byField ?? {})].map(coverageTable),
    ],
  };
}

function coverageTable([name, groups]: [string, Record<string, Coverage>]): Content {
  const rows = Object.entries(groups).map(([value, coverage]) => [
    value,
    `${coverage.covered} of ${coverage.counted}`,
    [formatPercent(coverage.percent), coverage.threshold !== undefined && note(describeThreshold(coverage))],
    describeStates(coverage.byState),
  ]);
  return rows.length > 0 && subsection(`By ${name}`, table({ Group: 24, Covered: 16, Share: 20, States: 40 }, rows));
}

function describeThreshold({ threshold, met }: Coverage): string | undefined {
  if (threshold === undefined) return undefined;
  return `At least ${threshold}%: ${met === undefined ? 'nothing is counted' : met ? 'met' : 'not met'}`;
}

export function claims(analysis: Analysis): Section | undefined {
  const asked = askedClaims(analysis);
  const shown = asked.length > 0 ? asked : analysis.claims;
  if (shown.length === 0) return undefined;
  return { id: 'claims', title: 'Claims', body: shown.map((claim) => claimEntry(analysis, claim)) };
}

function claimEntry(analysis: Analysis, claim: Claim): Html {
  const { name, title, description, holds, needs, strength, coverage, members, attested, blockers, file } = claim;
  const record = claim.allowsAttested ? 'a manual record will do' : 'a manual record will not do';
  return subsection(
    title === name ? name : `${title} (${name})`,
    description && prose(analysis, description, file),
    facts([
      ['Verdict', badge(holds ? { label: 'Holds', tone: 'info' } : { label: 'Does not hold', tone: 'bad' })],
      ['Needs', `${capitalise(needs)}; ${record}`],
      ['Strength', strength],
      ['Coverage', describeCoverage(coverage)],
      ['Members', idLinks(analysis, members)],
      ["On a person's word", idLinks(analysis, attested)],
      ['Blocked by', blockers.map(({ reason }) => html`<p>${reason}</p>`)],
      ['Written in', formatLocation(claim)],
    ]),
  );
}

const REPORT_STATUS: Record<ReportSummary['status'], Html> = {
  read: html`Read`,
  incomplete: badge({ label: 'Incomplete', tone: 'bad' }),
  stale: badge({ label: 'Stale', tone: 'warning' }),
  unknown: badge({ label: 'Unknown format', tone: 'warning' }),
};

export function testReports({ run }: Analysis, { hashes }: Sources): Section {
  const rows = run.reports.map(({ file, format, status, totals: cases }) => {
    const hash = hashes.get(file);
    return [
      [file, note(hash ? html`<code>${hash}</code>` : 'It is missing, or cannot be opened.')],
      [REPORT_STATUS[status], note(format)],
      cases && describeStates(cases),
    ];
  });
  const body = table({ 'File and SHA-256': 65, Status: 13, Cases: 22 }, rows, 'No reports were given.');
  return { id: 'reports', title: 'Test reports', body };
}
