import type { Assessment, Rule } from '../model/analysis.ts';
import { settingLocation } from '../model/config.ts';
import type { Finding } from '../model/diagnostic.ts';
import { fieldNamed, valueKey } from '../model/fields.ts';
import { isPriority, type Requirement } from '../model/requirement.ts';
import type { State } from '../model/state.ts';
import { type Coverage, formatCounts, formatPercent } from '../model/summary.ts';
import { exactPercent } from '../status/coverage.ts';
import { extended } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';

type Verdict = Pick<Requirement, 'reason' | 'weakestPart' | 'parts' | 'remedy'> & { name?: string };

/** A finding for each implementation that has the state, so that debt can accept one and not another. */
function inState(state: State, { requirements }: Assessment, hint: (id: string) => string): Finding[] {
  const hasState = (each: { state: State }) => each.state === state;
  const affected = requirements.filter((each) => hasState(each) || each.implementations?.some(hasState));
  return affected.flatMap((requirement) => {
    const { id, file, line, implementations } = requirement;
    const inSome = implementations?.filter(hasState) ?? [];
    const found: Verdict[] = inSome.length > 0 ? inSome : [requirement];
    return found.map(({ name, reason, weakestPart, parts, remedy }) => ({
      subject: id,
      ...(name && { detail: name }),
      message: `${id} is ${state}${name ? ` in ${name}` : ''}. ${reason}`,
      hint: weakestPart
        ? `Prove each of its ${parts ? 'parts' : 'children'}, starting with ${weakestPart}.`
        : (remedy ?? hint(id)),
      file,
      line,
    }));
  });
}

/** With thresholds, they decide how many gaps are too many. That of an implementation decides only for its own. */
function gaps(state: State, assessment: Assessment, hint: (id: string) => string): Finding[] {
  const { overall, priority, domain, fields = {}, implementations = {} } = assessment.config.thresholds ?? {};
  const hasThresholds =
    overall !== undefined ||
    [priority, domain, ...Object.values(fields)].some((group) => Object.keys(group ?? {}).length > 0);
  return inState(state, assessment, hint).map((finding) =>
    hasThresholds || (finding.detail && Object.hasOwn(implementations, finding.detail))
      ? extended(finding, { severity: 'warning' as const })
      : finding,
  );
}

export const stateRules: Rule[] = [
  {
    name: 'requirement-failing',
    severity: 'error',
    locked: true,
    summary: 'A requirement has a failing test or record',
    explanation: 'One failure in any case, project or shard outweighs every pass.',
    check: (assessment) => inState('failing', assessment, () => 'Fix the code or the test, and run it again.'),
  },
  {
    name: 'requirement-not-run',
    severity: 'error',
    locked: true,
    summary: "A requirement's test did not run, or its record has lapsed",
    explanation:
      'Reports were supplied, and a live test is not in them, was filtered out, or changed after they were written. Or the newest record has expired, was made for other wording, or has lost its evidence.',
    check: (assessment) =>
      inState('not-run', assessment, () => 'Run every test, and pass all the reports to --reports.'),
  },
  {
    name: 'requirement-uncovered',
    severity: 'error',
    summary: 'A requirement has no test and no exception',
    explanation: 'Every gap needs a test or a reason. With `thresholds` this is a warning, and the thresholds decide.',
    check: (assessment) => gaps('uncovered', assessment, (id) => `Cite ${id} in a test, or add an exception row.`),
  },
  {
    name: 'requirement-hollow',
    severity: 'error',
    summary: "A requirement's tests check nothing",
    explanation:
      'Its tests would pass whatever the code did. With `thresholds` this is a warning, and the thresholds decide.',
    check: (assessment) =>
      gaps(
        'hollow',
        assessment,
        () => 'Make a test call the code and assert on what it does, or add a `deferred` exception row.',
      ),
  },
  {
    name: 'requirement-skipped',
    severity: 'error',
    summary: "None of a requirement's tests runs, or one is expected to fail",
    explanation: 'Its tests exist but prove nothing. With `thresholds` this is a warning, and the thresholds decide.',
    check: (assessment) =>
      gaps('skipped', assessment, () => 'Let its tests run and pass, or add a `deferred` exception row.'),
  },
];

interface Threshold {
  path: string[];
  label: string;
  coverage: Coverage | undefined;
  /** The names that it could have had. */
  names: string[];
  /** Its field lists it among its `values`. */
  isOnScale?: boolean;
}

function configuredThresholds({ config, summary, question }: Assessment): Threshold[] {
  const { thresholds } = config;
  const named = (kind: 'priority' | 'domain', groups: Record<string, Coverage>) =>
    Object.keys(thresholds?.[kind] ?? {}).flatMap((name) => {
      const names = Object.keys(groups);
      const matches = names.filter((group) => group.toLowerCase() === name.toLowerCase());
      const threshold = { path: ['thresholds', kind, name], label: `Coverage of ${kind} ${name}`, names };
      return matches.length > 0
        ? matches.map((group) => ({ ...threshold, coverage: groups[group] }))
        : { ...threshold, coverage: undefined };
    });
  const overall = { path: ['thresholds', 'overall'], label: 'Overall coverage', coverage: summary, names: [] };
  return [
    ...(thresholds?.overall === undefined ? [] : [overall]),
    ...named('priority', summary.byPriority),
    ...named('domain', summary.byDomain),
    ...Object.keys(thresholds?.implementations ?? {})
      .filter((name) => name === (question.implementation ?? name))
      .map((name) => ({
        path: ['thresholds', 'implementations', name],
        label: `Coverage of ${name}`,
        coverage: summary.byImplementation?.[name],
        names: Object.keys(summary.byImplementation ?? {}),
      })),
    ...Object.entries(thresholds?.fields ?? {}).flatMap(([field, limits]) => {
      const { name = field, values: scale = [] } = fieldNamed(config, field) ?? {};
      const groups = summary.byField?.[name] ?? {};
      return Object.keys(limits).map((value) => ({
        path: ['thresholds', 'fields', field, value],
        label: `Coverage of ${field} ${value}`,
        coverage: Object.entries(groups).find(([name]) => valueKey(field, name) === valueKey(field, value))?.[1],
        names: Object.keys(groups),
        isOnScale: scale.some((name) => valueKey(field, name) === valueKey(field, value)),
      }));
    }),
  ];
}

export const thresholdRules: Rule[] = [
  {
    name: 'threshold-missed',
    severity: 'error',
    summary: 'Coverage is under a threshold',
    explanation: 'Coverage is covered ÷ counted, compared unrounded. Inactive and process requirements are left out.',
    check: (assessment) =>
      configuredThresholds(assessment).flatMap(({ path, label, coverage }) => {
        if (coverage?.met !== false) return [];
        const { covered, counted, percent, threshold = 0 } = coverage;
        const needed = Math.max(1, Math.ceil((threshold * counted) / 100) - covered);
        return {
          subject: path.join('.'),
          message: `${label} is ${formatPercent(percent)} (${formatCounts(coverage)}), under its threshold of ${threshold}%.`,
          hint: `Cover ${plural(needed, 'more requirement')}.`,
          figure: exactPercent(coverage) ?? 0,
          ...settingLocation(assessment.config, ...path),
        };
      }),
  },
  {
    name: 'threshold-unused',
    severity: 'warning',
    summary: 'A threshold guards nothing',
    explanation: 'No counted requirement falls under it, so it can never fail. A mistyped domain is the usual cause.',
    check: (assessment) =>
      configuredThresholds(assessment)
        .filter(({ coverage }) => !coverage?.counted)
        .map(({ path, label, coverage, names, isOnScale }) => ({
          subject: path.join('.'),
          // A full scale of priorities is often set before each is in use.
          severity: names.length > 0 && (coverage || isOnScale || isPriority(path.at(-1) ?? '')) ? 'info' : undefined,
          message: `${label} has a threshold, but no requirement counts towards it.`,
          hint:
            names.length > 0 ? `Remove it, or use ${inWords(names, 8, 'or')}.` : 'Remove it, or add such requirements.',
          ...settingLocation(assessment.config, ...path),
        })),
  },
];
