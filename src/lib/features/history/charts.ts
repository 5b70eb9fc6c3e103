import { comparePriorities } from '../../core/model/requirement.ts';
import { commitUrl, shortHash } from '../../core/model/revision.ts';
import { DISPLAY_ORDER, EXCEPTION_STATUSES, STATE_TRAITS, STATES } from '../../core/model/state.ts';
import { BY_EVIDENCE } from '../../core/model/summary.ts';
import { displayPercent, exactPercent } from '../../core/status/coverage.ts';
import type { ChartPoint, ChartSeries, ChartView } from '../../site/chart.ts';
import type { SiteData } from '../../site/site.ts';
import { type Figures, resultsKind, type Share } from './snapshot.ts';
import { drawnPoints, type TrendPoint } from './timeline.ts';

/** A series, with how to read its value at a point. Undefined or null is a gap. */
type SeriesReader = Omit<ChartSeries, 'values'> & { read(figures: Figures): number | null | undefined };

/** More lines than this cannot be told apart. */
const MAX_GROUPS = 7;

/** The charts, by the names that `<Trend>` takes. Each is undefined where it would have nothing to show. */
export const CHARTS = {
  states: statesChart,
  coverage: coverageChart,
  priority: (site: SiteData) => groupChart(site, 'byPriority'),
  domain: (site: SiteData) => groupChart(site, 'byDomain'),
  implementation: (site: SiteData) => groupChart(site, 'byImplementation'),
  gates: gatesChart,
  tests: testsChart,
  exceptions: exceptionsChart,
  debt: debtChart,
  lines: linesChart,
  strength: strengthChart,
};

function statesChart(site: SiteData): ChartView | undefined {
  const readers = DISPLAY_ORDER.flatMap((shown) => STATES.filter((state) => state === shown)).map(
    (state): SeriesReader => ({
      label: STATE_TRAITS[state].label,
      state,
      read: ({ requirements }) => requirements.byState[state] ?? 0,
    }),
  );
  return chartOf(site, { title: 'Requirements by state', kind: 'area' }, readers);
}

function coverageChart(site: SiteData): ChartView | undefined {
  const description = 'Inactive and process requirements are left out.';
  const readers = percentSeries('Coverage', ({ requirements }) => requirements);
  if (drawnPoints(site).some(({ figures }) => figures?.requirements.byState.evidence)) {
    readers.push({
      label: `Covered ${BY_EVIDENCE}`,
      read: ({ requirements: { byState, counted } }) => displayPercent(byState.evidence ?? 0, counted),
    });
  }
  return chartOf(site, { title: 'Requirement coverage', description, kind: 'line', unit: '%' }, readers);
}

function groupChart(site: SiteData, key: 'byPriority' | 'byDomain' | 'byImplementation'): ChartView | undefined {
  const latest = drawnPoints(site).findLast(({ figures }) => figures)?.figures?.requirements[key] ?? {};
  const groups = Object.entries(latest).filter(([, { counted }]) => counted > 0);
  // One group repeats the overall line, unless it has a threshold of its own.
  if (groups.length < 2 && groups[0]?.[1].threshold === undefined) return undefined;
  const lacksThreshold = (share: Share) => Number(share.threshold === undefined);
  const names = groups
    .sort(([, a], [, b]) => lacksThreshold(a) - lacksThreshold(b) || (exactPercent(a) ?? 0) - (exactPercent(b) ?? 0))
    .slice(0, MAX_GROUPS)
    .map(([name]) => name)
    .sort(key === 'byPriority' ? comparePriorities : undefined);
  const title = `Coverage by ${key.slice('by'.length).toLowerCase()}`;
  const description =
    groups.length > names.length
      ? `${names.length} of ${groups.length}: those with a threshold, then the least covered.`
      : undefined;
  const readers = names.flatMap((name) =>
    percentSeries(name, ({ requirements }) =>
      Object.hasOwn(requirements[key] ?? {}, name) ? requirements[key]?.[name] : undefined,
    ),
  );
  return chartOf(site, { title, description, kind: 'line', unit: '%' }, readers);
}

function gatesChart(site: SiteData): ChartView | undefined {
  const description =
    'With no test results, a gate counts once its checks exist. So does an optional gate that was skipped.';
  return chartOf(site, { title: 'Gate burn-up', description, kind: 'line' }, [
    { label: 'Tested or verified', read: ({ gates }) => gates?.holding },
    { label: 'Due', read: ({ gates }) => gates?.due },
    { label: 'All gates', state: 'process', read: ({ gates }) => gates?.total },
  ]);
}

function testsChart(site: SiteData): ChartView | undefined {
  const head = {
    title: 'Test outcomes',
    description: 'Cases in the reports. Errors count as failed.',
    kind: 'area',
  } as const;
  const readers: SeriesReader[] = [
    { label: 'Failed', state: 'failing', read: ({ results }) => results?.failed },
    { label: 'Skipped', state: 'skipped', read: ({ results }) => results?.skipped },
    {
      label: 'Passed, but prove nothing',
      state: 'process',
      read: ({ results }) => results && (results.uncounted ?? 0),
    },
    { label: 'Passed', state: 'verified', read: ({ results }) => results && results.passed - (results.uncounted ?? 0) },
  ];
  return chartOf(site, head, readers, ({ results }) => results);
}

function exceptionsChart(site: SiteData): ChartView | undefined {
  const readers = EXCEPTION_STATUSES.map(
    (state): SeriesReader => ({
      label: STATE_TRAITS[state].label,
      state,
      read: ({ exceptions }) => exceptions?.[state],
    }),
  );
  const head = { title: 'Exceptions', description: 'Rows in the exceptions table.', kind: 'area' } as const;
  return withoutHatching(chartOf(site, head, readers));
}

export function debtChart(site: SiteData): ChartView | undefined {
  const readers: SeriesReader[] = [
    { label: 'Accepted findings', read: ({ debt }) => debt?.findings },
    { label: 'Allowlist entries', read: ({ debt }) => debt?.allowlisted },
  ];
  return withoutHatching(chartOf(site, { title: 'Debt burn-down', kind: 'area' }, readers));
}

function linesChart(site: SiteData): ChartView | undefined {
  const description = 'Lines of code that the tests ran. This is not requirement coverage.';
  const readers = percentSeries('Lines run', ({ lines }) => lines);
  const head = { title: 'Line coverage', description, kind: 'line', unit: '%' } as const;
  return chartOf(site, head, readers, ({ lines }) => lines);
}

function strengthChart(site: SiteData): ChartView | undefined {
  const description =
    'Requirements whose tests run their code or catch a planted fault, and the share of faults caught.';
  const withFaults = ({ strength }: Figures) => (strength?.faults.counted ? strength : undefined);
  const readers = [
    ...percentSeries('Run their code', ({ strength }) => strength?.runs),
    ...percentSeries('Catch a fault', (figures) => withFaults(figures)?.catches),
    ...percentSeries('Faults caught', (figures) => withFaults(figures)?.faults),
  ];
  const head = { title: 'Strength of proof', description, kind: 'line', unit: '%' } as const;
  return chartOf(site, head, readers, ({ strength }) => strength);
}

/** `needs` leaves out the points that never had the figure, such as backfilled ones in a chart of results. */
function chartOf(
  site: SiteData,
  head: Pick<ChartView, 'title' | 'description' | 'kind' | 'unit'>,
  readers: SeriesReader[],
  needs: (figures: Figures) => unknown = () => true,
): ChartView | undefined {
  const all = drawnPoints(site).filter(({ figures }) => !figures || needs(figures));
  const firstMeasured = all.findIndex(({ figures }) => figures);
  const points = all.slice(Math.max(0, firstMeasured));
  // A count that is always 0 is left out, but 0% is worth showing.
  const isShown = (value: number | null) => value !== null && (value > 0 || head.unit === '%');
  const series = readers
    .map(({ read, ...rest }) => ({ ...rest, values: points.map(({ figures }) => (figures && read(figures)) ?? null) }))
    .filter(({ values }) => values.some(isShown));
  if (series.every(({ role }) => role === 'limit')) return undefined;
  return {
    ...head,
    axis: 'time',
    axisLabel: 'Commit (UTC)',
    faintLabel: 'No test results, or not all',
    points: points.map((point) => chartPointOf(site, point)),
    series,
  };
}

/** For figures that are the same with test results as without. */
function withoutHatching(chart: ChartView | undefined): ChartView | undefined {
  const plain = ({ faint, note, ...point }: ChartPoint) => (faint ? point : { ...point, note });
  return chart && { ...chart, points: chart.points.map(plain) };
}

function percentSeries(label: string, shareOf: (figures: Figures) => Share | undefined): SeriesReader[] {
  const percentOf = (share?: Share) => share && displayPercent(share.covered, share.counted);
  return [
    { label, read: (figures) => percentOf(shareOf(figures)) },
    { label: `${label} threshold`, role: 'limit', read: (figures) => shareOf(figures)?.threshold },
  ];
}

export function chartPointOf({ analysis }: SiteData, point: TrendPoint): ChartPoint {
  const { date, snapshot, figures } = point;
  return {
    x: date,
    name: snapshot ? shortHash(snapshot.commit) : 'this build',
    href: commitUrl(analysis.revision, snapshot?.commit),
    note: noteOf(point),
    faint: figures && resultsKind(figures) !== 'complete',
  };
}

function noteOf({ snapshot, figures }: TrendPoint): string | undefined {
  if (!figures) return snapshot && 'gap' in snapshot ? `Gap: ${snapshot.gap}` : 'Gap: some files cannot be read.';
  if (figures.results) return resultsKind(figures) === 'partial' ? 'Some reports were missing or stale' : undefined;
  return snapshot?.origin === 'backfilled' ? 'Backfilled: no test results' : 'No test results';
}
