import * as z from 'zod';
import { locationSchema } from '../../core/model/location.ts';
import type { Probe } from '../../core/model/measurement.ts';
import type { Extent } from '../decisions/model.ts';
import type { BlindSpots } from './blind-spots.ts';

/** The steps by which a proof grows stronger, after its tests are linked and have passed. */
export const STRENGTH_LEVELS = ['runs', 'catches'] as const;
export type StrengthLevel = (typeof STRENGTH_LEVELS)[number];

/** What a requirement's tests do at each level. */
export const LEVEL_WORDS: Record<StrengthLevel, string> = { runs: 'run its code', catches: 'catch a fault' };

/** `unknown` is "not measured", and is never held against a test. */
const answerSchema = z.enum(['yes', 'no', 'unknown']);
export type Answer = z.infer<typeof answerSchema>;

const survivorSchema = z.object({
  ...locationSchema.shape,
  description: z.string(),
  replacement: z.string().optional(),
  /** False where none of the requirement's tests runs the faulty code. */
  reached: z.boolean(),
});
export type Survivor = z.infer<typeof survivorSchema>;

export const strengthSchema = z.object({
  /** `marked`: the figures are for the code that `@implements` marks. `reached`: for all that its tests run. */
  scope: z.enum(['marked', 'reached']),
  runs: answerSchema,
  catches: answerSchema,
  /** `undecided` faults timed out, or were caught by another test before these had their turn. */
  faults: z.object({ caught: z.int(), survived: z.int(), undecided: z.int() }),
  /** The first of those that survived, by file and line. */
  survivors: z.array(survivorSchema),
});
export type Strength = z.infer<typeof strengthSchema>;

const tallySchema = z.object({ yes: z.int(), no: z.int(), unknown: z.int() });

export const strengthTotalsSchema = z.object({
  /** Of the counted requirements that have a test that runs. */
  runs: tallySchema,
  catches: tallySchema,
  /** Each fault once. It is caught if some requirement's own tests catch it. */
  faults: z.object({ caught: z.int(), survived: z.int() }),
});
export type StrengthTotals = z.infer<typeof strengthTotalsSchema>;

/** A probe in its file and report. */
export interface PlacedProbe extends Probe {
  file: string;
  /** The same for one fault in every report. */
  faultId?: number;
}

/** One report, joined to the tests in source. Its own tests are known by their indexes. */
export interface JoinedReport {
  omitsIdleTests: boolean;
  listsEveryKiller: boolean;
  /** In the order of their lines. */
  probesByFile: ReadonlyMap<string, PlacedProbe[]>;
  /** By index: what the test ran or caught. */
  probesByTest: PlacedProbe[][];
  /** By a source test's address: the indexes that are surely its own. */
  own: ReadonlyMap<string, number[]>;
  /** By a source test's address, or by its file: the indexes that may be its own, or another's. */
  doubtful: ReadonlyMap<string, number[]>;
  /** The test files of which some test ran measured code. */
  activeFiles: ReadonlySet<string>;
}

/** Code that an annotation gives to a requirement. With no extent, it is the whole file. */
export interface Mark {
  file: string;
  extent?: Extent;
}

export interface ProofLinks {
  /** The current reports that name tests. */
  reports: JoinedReport[];
  /** By requirement. */
  marks: ReadonlyMap<string, Mark[]>;
  blindSpots: BlindSpots;
}

export interface ProofStatus {
  reports: JoinedReport[];
  /** By requirement, for those with a test that runs. Empty when no report measures tests. */
  strengths: ReadonlyMap<string, Strength>;
  totals?: StrengthTotals;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    proof: { facts: BlindSpots; links: ProofLinks; status: ProofStatus };
  }
}
