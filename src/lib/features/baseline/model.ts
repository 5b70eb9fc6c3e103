import * as z from 'zod';
import { type Config, pathOrOff, type SettingsOf } from '../../core/model/config.ts';
import type { Location } from '../../core/model/location.ts';
import type { Coverage } from '../../core/model/summary.ts';
import { normalisePath } from '../../core/util/paths.ts';

export const BASELINE_FORMAT = 1;
const DEFAULT_FILE = '.spec-baseline.json';

export const baselineSettings = {
  baseline: pathOrOff(`The coverage baseline. Defaults to ${DEFAULT_FILE}, if that exists.`),
};

/** Where the baseline is kept, whether or not it exists yet. Undefined when the setting is off. */
export function baselineFile({ baseline = DEFAULT_FILE }: Config): string | undefined {
  return typeof baseline === 'string' ? normalisePath(baseline) : undefined;
}

export interface BaselineFacts {
  /** What the file holds, if it exists and can be read. */
  stored?: Baseline;
  /** The baseline may ask for less than these versions only with a stored reason. */
  earlier: EarlierBaseline[];
}

export interface BaselineStatus extends BaselineFacts {
  floors: FloorStatus[];
  changes: Change[];
  /** The IDs whose evidence needs another look. */
  reworded: ReadonlySet<string>;
  /** With `levels`: by a child's ID, its links to parents that were reworded since it was last looked at. */
  inDoubt: ReadonlyMap<string, ParentLink[]>;
}

/** A link from an active child to an active parent, with fingerprints of the parent's wording. */
export interface ParentLink {
  parent: string;
  /** The one that the child was last held against. It is `current` unless the child is in doubt. */
  seen: string;
  current: string;
}

export type Scope = { kind: 'overall' } | { kind: 'priority' | 'domain'; name: string };

/** One stored percentage. */
export type Floor = Location & {
  scope: Scope;
  percent: number;
  /** The decimals to which it was rounded. Absent in a baseline that Tracebook wrote, which is exact. */
  decimals?: number;
};

/** What the baseline remembers of one ID. */
export const recordedRequirementSchema = z.object({
  /** The fingerprint of the title and the statement. */
  wording: z.string(),
  /** The fingerprint of the rest of the wording. In a record without it, that is not guarded. */
  fields: z.string().optional(),
  /** `reported` is covered by a test that only reports know, which a run without them cannot see. */
  standing: z.enum(['covered', 'reported', 'gap', 'process', 'proposed', 'retired']),
  /** What covered it, where that is known. */
  proof: z.enum(['test', 'record', 'evidence']).optional(),
  priority: z.string().optional(),
  successors: z.array(z.string()).optional(),
  /** With `levels`: by ID, the fingerprints of each parent as it was worded when this was last looked at. */
  parents: z.record(z.string(), z.string()).optional(),
  /** The implementations that had a live test of it in source. */
  implementations: z.array(z.string()).optional(),
});
export type RecordedRequirement = z.infer<typeof recordedRequirementSchema>;
export type RecordedState = RecordedRequirement['standing'];

/** A lowering of the baseline that was agreed, with why. The file lists these as `concessions`. */
export const agreedDecreaseSchema = z.object({ date: z.iso.date(), reason: z.string(), changes: z.array(z.string()) });
export type AgreedDecrease = z.infer<typeof agreedDecreaseSchema>;

export interface Baseline {
  file: string;
  floors: Floor[];
  /** Whether it was recorded with test reports. Unknown for a baseline that another tool wrote. */
  reports?: boolean;
  requirements: (RecordedRequirement & { id: string; line: number })[];
  /** The count that each allowlist had, by name. */
  allowlists: Record<string, number>;
  concessions: AgreedDecrease[];
}

/** The baseline as a commit held it. */
export type EarlierBaseline = Baseline & { commit: string };

/** What is written to the file. With no `coverage`, the stored figures stay as they are. */
export interface BaselineContent extends Pick<Baseline, 'allowlists' | 'concessions'> {
  coverage?: { overall: number | null; by_priority: Map<string, number>; by_domain: Map<string, number> };
  reports: boolean;
  requirements: Map<string, RecordedRequirement>;
}

/** `overall`, `priority.high` or `domain.SEC`. */
export function scopeKey(scope: Scope): string {
  return scope.kind === 'overall' ? scope.kind : `${scope.kind}.${scope.name}`;
}

export function scopeLabel(scope: Scope): string {
  return scope.kind === 'overall' ? 'Overall coverage' : `Coverage of ${scope.kind} ${scope.name}`;
}

export interface FloorStatus extends Floor {
  /** Today's coverage of the scope, measured as the baseline was. */
  coverage: Coverage;
  /** Its percentage, unrounded. Null when nothing is counted in the scope. */
  exact: number | null;
  verdict: 'below' | 'level' | 'above' | 'empty';
  /** The gaps in this scope that the baseline did not have. */
  newGaps: string[];
}

/** How one ID differs from what the baseline remembers. */
export type Change = Location & { id: string } & (
    | { kind: 'added' }
    | { kind: 'removed'; renamedTo?: string }
    | { kind: 'reused'; sameWording: boolean }
    | { kind: 'reworded'; wording: string; implementations?: string[] }
    /** `fault` continues a sentence that starts with the ID. `milestone` is the one whose promise it withdraws. */
    | {
        kind: 'weakened';
        aspect: 'proposed' | 'process' | 'proof' | 'record' | 'evidence' | 'priority' | 'implementation';
        fault: string;
        milestone?: number;
      }
  );

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    baseline: { facts: BaselineFacts; links: BaselineFacts; status: BaselineStatus };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof baselineSettings> {}
}
