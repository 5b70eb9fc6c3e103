import * as z from 'zod';
import { listOf, type SettingsOf } from '../../core/model/config.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import { type Location, locationSchema } from '../../core/model/location.ts';
import { MANUAL_METHODS } from '../../core/model/requirement.ts';

export const RECORD_FORMAT = 1;
export const DEFAULT_RECORDS = ['spec/records/**/*.{yaml,yml}'];
export const RESULTS = ['pass', 'fail'] as const;

export const recordsSettings = {
  records: listOf('Records of manual verification. Defaults to the YAML files in spec/records/.').optional(),
};

/** What a record's file holds. */
export const storedRecordSchema = z.object({
  format: z.literal(RECORD_FORMAT),
  requirement: z.string(),
  implementation: z.string().optional().describe('The implementation that was checked. Without it, all were.'),
  result: z.enum(RESULTS),
  method: z.enum(MANUAL_METHODS),
  by: z.string().describe('Who checked it, in their own words.'),
  date: z.string().describe('YYYY-MM-DD, or a time in ISO 8601 with its zone.'),
  expires: z.iso.date().optional().describe('The last day on which it holds.'),
  commit: z.string().optional().describe('The commit that was checked.'),
  wording: z.string().describe('The title and statement that were checked, without markup.'),
  fields: z.array(z.string()).optional().describe('The rest of that wording, such as a threshold.'),
  evidence: z.array(z.object({ file: z.string(), sha256: z.string() })).optional(),
  note: z.string().optional(),
});
export type StoredRecord = z.infer<typeof storedRecordSchema>;

/** `date` is a day, or a time in UTC to the millisecond, so dates sort as text. */
export type WrittenRecord = StoredRecord & Location;

/** A record that cannot be trusted. It may have said that its requirement fails. */
export interface BadRecord extends Location {
  /** The IDs that can still be made out in it. */
  names: string[];
  date?: string;
}

const commitSchema = z.object({ commit: z.string(), author: z.string(), date: z.string() });
export type RecordCommit = z.infer<typeof commitSchema>;

/** What git knows of a record's file. */
const historySchema = z.object({
  /** Absent outside git, before the file is committed, and where a shallow clone hides the commit. */
  added: commitSchema.optional(),
  /** The last commit to change it after that. */
  edited: commitSchema.optional(),
  /** The file is new, or differs from the last commit's. */
  uncommitted: z.literal(true).optional(),
});
export type RecordHistory = z.infer<typeof historySchema>;

export const recordSchema = z.object({
  ...storedRecordSchema.omit({ format: true }).shape,
  ...locationSchema.shape,
  ...historySchema.shape,
  /** Only a `current` record counts. A `superseded` one has a newer one, and the others say why the newest has lapsed. */
  status: z.enum(['current', 'superseded', 'future', 'doubtful', 'reworded', 'expired', 'evidence-changed']),
  /** The evidence files that are missing, or are not as they were. */
  changedEvidence: z.array(z.string()),
});
export type VerificationRecord = z.infer<typeof recordSchema>;

export interface RecordFacts {
  written: (WrittenRecord & RecordHistory)[];
  bad: BadRecord[];
  /** Today's SHA-256 of each evidence file that can be read. */
  evidence: ReadonlyMap<string, string>;
}

export interface RecordLinks extends Pick<RecordFacts, 'evidence'> {
  /** By the requirement's full ID, newest first. */
  written: ReadonlyMap<string, RecordFacts['written']>;
  /** By ID, a bad record that may be the newest. */
  doubts: ReadonlyMap<string, Location>;
}

export interface RecordStatus {
  /** By the requirement's full ID. The one that decides comes first, and then the others from new to old. */
  byRequirement: ReadonlyMap<string, VerificationRecord[]>;
}

export function badRecordProblem({ file, line }: Location, message: string, hint: string): Problem {
  return { rule: 'record-invalid', subject: file, detail: message, message, hint, file, line };
}

export function dayOf({ date }: { date: string }): string {
  return date.slice(0, 10);
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    records: { facts: RecordFacts; links: RecordLinks; status: RecordStatus };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof recordsSettings> {}
}
