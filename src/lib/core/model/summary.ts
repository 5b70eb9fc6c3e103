import * as z from 'zod';
import { STATES } from './state.ts';

export const coverageSchema = z.object({
  total: z.int(),
  counted: z.int(),
  covered: z.int(),
  /** Those of the covered that rest on files cited as evidence, and not on a linked test. */
  byEvidence: z.int(),
  /** Inactive and process requirements, which the percentage leaves out. */
  excluded: z.int(),
  /** To two decimals, for display; never 100 or 0 unless exact. Null when nothing is counted. */
  percent: z.number().nullable(),
  byState: z.partialRecord(z.enum(STATES), z.int()),
  threshold: z.number().optional(),
  /** Whether the unrounded figure reaches the threshold. Absent with no threshold, or with nothing counted. */
  met: z.boolean().optional(),
});
export type Coverage = z.infer<typeof coverageSchema>;

/** Cases in the reports. Errors count as failed. */
export const resultTotalsSchema = z.object({ passed: z.int(), failed: z.int(), skipped: z.int() });
export type ResultTotals = z.infer<typeof resultTotalsSchema>;

export const summarySchema = z.object({
  ...coverageSchema.shape,
  /** Most urgent first. Requirements with no priority are in no group. */
  byPriority: z.record(z.string(), coverageSchema),
  byDomain: z.record(z.string(), coverageSchema),
  /** For each field that the config names, by its value. A requirement with several values is in each of their groups. */
  byField: z.record(z.string(), z.record(z.string(), coverageSchema)).optional(),
  /** Each implementation's own coverage, without the requirements that it has opted out of. */
  byImplementation: z.record(z.string(), coverageSchema).optional(),
  /** The requirements that have parts. `withGaps` are covered by their own tests, while a part is not. */
  wholes: z.object({ covered: z.int(), counted: z.int(), withGaps: z.int() }).optional(),
  /** Criteria, scenarios and covering items that have no parts of their own. Present when `wholes` is. */
  parts: z.object({ covered: z.int(), counted: z.int() }).optional(),
  results: resultTotalsSchema,
  /** Lines of code that ran. Absent unless the reports hold line coverage. */
  lines: z.object({ covered: z.int(), total: z.int() }).optional(),
});
export type Summary = z.infer<typeof summarySchema>;

export function formatPercent(percent: number | null): string {
  return percent === null ? 'n/a' : `${percent}%`;
}

/** The two figures that coverage mixes where requirements have parts, each with its label. */
export function describeWholes({ wholes, parts }: Summary): [label: string, text: string][] {
  if (!wholes || !parts) return [];
  const gaps = wholes.withGaps > 0 ? `, ${wholes.withGaps} of them with a part that is not` : '';
  return [
    ['Wholes', `${wholes.covered} of ${wholes.counted} covered${gaps}`],
    ['Parts', `${parts.covered} of ${parts.counted} covered`],
  ];
}

export const BY_EVIDENCE = 'by cited files';
export const BY_RECORD = 'by manual records';

/** "196 of 200 covered, 107 by cited files, 2 left out" */
export function formatCounts(
  coverage: Pick<Coverage, 'covered' | 'counted' | 'byEvidence' | 'excluded'> & Partial<Coverage>,
  suffix = '',
): string {
  const { covered, counted, byEvidence, excluded, byState } = coverage;
  const attested = byState?.attested ? `, ${byState.attested} ${BY_RECORD}` : '';
  const cited = byEvidence > 0 ? `, ${byEvidence} ${BY_EVIDENCE}` : '';
  return `${covered} of ${counted}${suffix}${attested}${cited}, ${excluded} left out`;
}
