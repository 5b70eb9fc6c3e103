import type { Project } from '../model/analysis.ts';
import type { Config } from '../model/config.ts';
import { compareValues, fieldsOf, thresholdsFor, valueKey, valuesOf } from '../model/fields.ts';
import { comparePriorities, type Requirement } from '../model/requirement.ts';
import { STATE_TRAITS, STATES, type State } from '../model/state.ts';
import { type Coverage, formatPercent, type Summary } from '../model/summary.ts';
import { append, groupBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';

/** How many items are in each state, in the order of `states`, leaving out those with none. */
export function countStates<Name extends string>(items: readonly { state: Name }[], states: readonly Name[]) {
  const groups = groupBy(items, ({ state }) => state);
  const present = states.filter((state) => groups.has(state));
  return Object.fromEntries(present.map((state) => [state, groups.get(state)?.length])) as Partial<
    Record<Name, number>
  >;
}

/** The one place where coverage is computed. */
export function coverageOf(items: readonly { state: State }[], threshold?: number): Coverage {
  const byState = countStates(items, STATES);
  const sum = (trait: 'covered' | 'counted') =>
    STATES.reduce((total, state) => total + (STATE_TRAITS[state][trait] ? (byState[state] ?? 0) : 0), 0);
  const covered = sum('covered');
  const counted = sum('counted');
  const coverage = {
    total: items.length,
    counted,
    covered,
    byEvidence: byState.evidence ?? 0,
    excluded: items.length - counted,
    percent: displayPercent(covered, counted),
    byState,
  };
  if (threshold === undefined) return coverage;
  const exact = exactPercent(coverage);
  return exact === null ? { ...coverage, threshold } : { ...coverage, threshold, met: exact >= threshold };
}

export function gapCount({ covered, counted }: Pick<Coverage, 'covered' | 'counted'>): number {
  return counted - covered;
}

export function unverifiedCount({ counted, byState }: Coverage): number {
  return counted - (byState.verified ?? 0);
}

/** For comparing. Multiplying first keeps 57 of 100 at exactly 57. */
export function exactPercent({ covered, counted }: Pick<Coverage, 'covered' | 'counted'>): number | null {
  return counted === 0 ? null : (covered * 100) / counted;
}

/** For showing: two decimals, and never rounded to all or nothing. */
export function displayPercent(covered: number, counted: number): number | null {
  const exact = exactPercent({ covered, counted });
  if (exact === null || covered === 0 || covered === counted) return exact;
  return Math.min(99.99, Math.max(0.01, Math.round(exact * 100) / 100));
}

export function summarise(requirements: Requirement[], { config, run, relatives }: Project): Summary {
  const { thresholds } = config;
  const coverageBy = (field: 'priority' | 'domain', order: (a: string, b: string) => number) => {
    const groups = groupBy(requirements, (requirement) => requirement[field]);
    const limits = new Map(
      Object.entries(thresholds?.[field] ?? {}).map(([name, least]) => [name.toLowerCase(), least]),
    );
    const names = [...groups.keys()].filter((name) => name !== undefined).sort(order);
    return Object.fromEntries(
      names.map((name) => [name, coverageOf(groups.get(name) ?? [], limits.get(name.toLowerCase()))]),
    );
  };
  return {
    ...coverageOf(requirements, thresholds?.overall),
    byPriority: coverageBy('priority', comparePriorities),
    byDomain: coverageBy('domain', compareText),
    ...coverageByField(requirements, config),
    ...coverageByImplementation(requirements, config),
    ...countWholes(requirements, relatives),
    results: run.totals,
    ...(run.lineCoverage && { lines: { covered: run.lineCoverage.covered, total: run.lineCoverage.counted } }),
  };
}

function coverageByField(requirements: Requirement[], config: Config): Pick<Summary, 'byField'> {
  const fields = fieldsOf(config).map((field) => {
    const { name } = field;
    const groups = new Map<string, Requirement[]>();
    for (const requirement of requirements)
      for (const value of valuesOf(requirement, name)) append(groups, value, requirement);
    const limits = thresholdsFor(config, name);
    const byValue = [...groups]
      .sort(([a], [b]) => compareValues(field, a, b))
      .map(([value, members]) => [value, coverageOf(members, limits.get(valueKey(name, value)))]);
    return [name, Object.fromEntries(byValue)];
  });
  return fields.length > 0 ? { byField: Object.fromEntries(fields) } : {};
}

function coverageByImplementation(requirements: Requirement[], config: Config): Pick<Summary, 'byImplementation'> {
  const judged = requirements.find(({ implementations }) => implementations)?.implementations;
  const limits = new Map(Object.entries(config.thresholds?.implementations ?? {}));
  const groups = judged?.map(({ name }, index) => {
    const states = requirements.map((requirement) => requirement.implementations?.[index] ?? requirement);
    return [name, coverageOf(states, limits.get(name))];
  });
  return groups ? { byImplementation: Object.fromEntries(groups) } : {};
}

function countWholes(requirements: Requirement[], relatives: Project['relatives']): Pick<Summary, 'wholes' | 'parts'> {
  const wholes = requirements.filter(({ parts }) => parts);
  if (wholes.length === 0) return {};
  const partIds = new Set(wholes.flatMap(({ id }) => relatives.get(id)?.children ?? []));
  const tally = ({ covered, counted }: Coverage) => ({ covered, counted });
  const withGaps = wholes.filter(({ state, parts }) => STATE_TRAITS[state].covered && parts && gapCount(parts) > 0);
  return {
    wholes: { ...tally(coverageOf(wholes)), withGaps: withGaps.length },
    parts: tally(coverageOf(requirements.filter(({ id, parts }) => !parts && partIds.has(id)))),
  };
}

/** A stored percentage, shown as coverage is. */
export function showPercent(percent: number): string {
  return formatPercent(displayPercent(percent, 100));
}

/** Two percentages with the fewest decimals, from two up, that tell them apart. Less than 100 never shows as 100. */
export function describeDrop(before: number, now: number | null): [before: string, now: string] {
  if (now === null) return [showPercent(before), formatPercent(null)];
  const show = (percent: number, decimals: number) => Number(percent.toFixed(decimals));
  const isClear = (decimals: number) =>
    show(before, decimals) !== show(now, decimals) &&
    [before, now].every((percent) => percent === 100 || show(percent, decimals) < 100);
  const decimals = [2, 3, 4, 5, 6, 7, 8].find(isClear) ?? 9;
  return [`${show(before, decimals)}%`, `${show(now, decimals)}%`];
}
