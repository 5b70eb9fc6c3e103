import * as z from 'zod';
import { commitSchema } from '../../core/model/revision.ts';
import { GATE_STATES, STATES } from '../../core/model/state.ts';
import { compareText } from '../../core/util/text.ts';

/**
 * Teams keep snapshots for years. A later release may add optional fields to this version; any other change takes a
 * new version, and a reader for this one stays.
 */
export const SNAPSHOT_VERSION = 1;

const count = z.int().min(0);

const shareSchema = z.object({ covered: count, counted: count, threshold: z.number().optional() });
export type Share = z.infer<typeof shareSchema>;

const idsSchema = z.partialRecord(z.enum(STATES), z.array(z.string()));

const figuresSchema = z.object({
  requirements: z.object({
    total: count,
    ...shareSchema.shape,
    byState: z.partialRecord(z.enum(STATES), count),
    byPriority: z.record(z.string(), shareSchema),
    byDomain: z.record(z.string(), shareSchema),
    byImplementation: z.record(z.string(), shareSchema).optional(),
    /** The IDs in each state, with ranges written as `REQ-001..012`. */
    ids: idsSchema,
    idsByImplementation: z.record(z.string(), idsSchema).optional(),
  }),
  gates: z
    .object({
      total: count,
      due: count,
      /** Gates that are proven, or optional and skipped for their precondition. */
      holding: count,
      /** The IDs in each state, as for requirements. */
      ids: z.partialRecord(z.enum(GATE_STATES), z.array(z.string())),
    })
    .optional(),
  exceptions: z.object({ evidence: count, deferred: count, process: count }).optional(),
  /** Accepted findings, and the sum of the allowlists' counts. */
  debt: z.object({ findings: count, allowlisted: count }).optional(),
  /** Test cases. Absent when no reports were supplied; `partial` when one was missing, damaged or stale. */
  results: z
    .object({
      passed: count,
      failed: count,
      skipped: count,
      /** Those of `passed` that prove nothing. */
      uncounted: count.optional(),
      partial: z.literal(true).optional(),
    })
    .optional(),
  /** Lines of code. */
  lines: z.object({ covered: count, counted: count }).optional(),
  /** The requirements whose tests run their code and catch a fault, and the planted faults that are caught. */
  strength: z.object({ runs: shareSchema, catches: shareSchema, faults: shareSchema }).optional(),
});
export type Figures = z.infer<typeof figuresSchema>;

const headSchema = z.object({
  schema: z.literal(SNAPSHOT_VERSION),
  ...commitSchema.shape,
  origin: z.enum(['recorded', 'backfilled']),
});

const measuredSchema = z.object({ ...headSchema.shape, ...figuresSchema.shape });
type Measured = z.infer<typeof measuredSchema>;

/** A commit that could not be read whole has no figures, and `gap` says why. */
const gapSchema = z.object({ ...headSchema.shape, gap: z.string() });

export const snapshotSchema = z.union([measuredSchema, gapSchema]);
export type Snapshot = z.infer<typeof snapshotSchema>;

export function isMeasured(snapshot: Snapshot): snapshot is Measured {
  return !('gap' in snapshot);
}

/** `partial`: a report was missing, damaged or stale, or the reports held no case. */
export function resultsKind({ results }: Figures): 'none' | 'partial' | 'complete' {
  if (!results) return 'none';
  return results.partial || results.passed + results.failed + results.skipped === 0 ? 'partial' : 'complete';
}

/** Ranks the snapshots of one commit: a gap, backfilled, recorded, with some test results, and with all. */
export function completenessOf(snapshot: Snapshot): number {
  if (!isMeasured(snapshot)) return 0;
  return { none: snapshot.origin === 'recorded' ? 2 : 1, partial: 3, complete: 4 }[resultsKind(snapshot)];
}

/** Numbers of more digits than this are left as they are, so that a range is never longer than 100,000. */
const NUMBERED_ID = /^(.*?)(\d{1,5})$/s;
const RANGE = /^(.*?)(\d{1,5})\.\.(\d{1,5})$/s;

/** Sorts IDs and writes neighbours as ranges: `REQ-001`, `REQ-002` and `REQ-003` become `REQ-001..003`. */
export function toRanges(ids: readonly string[]): string[] {
  const ranges: { first: string; next?: string; last?: string }[] = [];
  for (const id of ids.toSorted((a, b) => a.length - b.length || compareText(a, b))) {
    const [, stem, digits] = NUMBERED_ID.exec(id) ?? [];
    const next = digits && stem + String(Number(digits) + 1).padStart(digits.length, '0');
    const range = ranges.at(-1);
    // A range ends where the numbers gain a digit, so that both of its ends split at the same place.
    if (range?.next === id && range.first.length === id.length) Object.assign(range, { next, last: digits });
    else ranges.push({ first: id, next });
  }
  return ranges.map(({ first, last }) => (last ? `${first}..${last}` : first)).sort(compareText);
}

export function fromRange(range: string): string[] {
  const [, stem, first, last] = RANGE.exec(range) ?? [];
  if (!first) return [range];
  return Array.from(
    { length: Number(last) - Number(first) + 1 },
    (_, step) => stem + String(Number(first) + step).padStart(first.length, '0'),
  );
}

/** Each ID's state, from a snapshot's lists. */
export function statesFromRanges<Name extends string>(ranges: Partial<Record<Name, string[]>>): Map<string, Name> {
  const lists = Object.entries(ranges) as [Name, string[]][];
  return new Map(lists.flatMap(([state, list]) => list.flatMap(fromRange).map((id) => [id, state] as const)));
}

/** `fault` continues a sentence that starts with the file's name. */
export function readSnapshot(text: string): { snapshot: Snapshot } | { fault: string; isNewer?: true } {
  let data: { schema?: unknown; gap?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    return { fault: 'is not whole JSON' };
  }
  if (typeof data?.schema === 'number' && data.schema > SNAPSHOT_VERSION)
    return { fault: `has format ${data.schema}, which needs a later release of Tracebook`, isNewer: true };
  const parsed = (data?.gap === undefined ? measuredSchema : gapSchema).safeParse(data);
  if (parsed.success) return { snapshot: parsed.data };
  const field = parsed.error.issues[0]?.path.join('.');
  return { fault: field ? `has no valid \`${field}\`` : 'is not a snapshot' };
}
