import * as z from 'zod';
import { diagnosticSchema } from '../../core/model/diagnostic.ts';
import { locationSchema } from '../../core/model/location.ts';
import { GATE_STATES } from '../../core/model/state.ts';
import { coverageSchema } from '../../core/model/summary.ts';
import { directionSchema } from '../../core/status/direction.ts';

const state = z.enum(GATE_STATES);

const wordRunSchema = z.object({ kind: z.enum(['same', 'removed', 'added']), text: z.string() });
export type WordRun = z.infer<typeof wordRunSchema>;

/** A requirement or gate as it is now, or as it was if it is removed. */
const itemSchema = z.object({ id: z.string(), title: z.string(), state, ...locationSchema.shape });
export type Item = z.infer<typeof itemSchema>;

/** A field as plain text. Null is none. */
const fieldChangeSchema = z.object({ name: z.string(), from: z.string().nullable(), to: z.string().nullable() });
export type FieldChange = z.infer<typeof fieldChangeSchema>;

const itemChangesSchema = z.object({
  added: z.array(itemSchema),
  removed: z.array(itemSchema),
  /** `before` and `after` are the title and the statement, then each other part of the wording that changed. */
  reworded: z.array(
    itemSchema.extend({
      before: z.string(),
      after: z.string(),
      words: z.array(wordRunSchema),
      /** The implementations whose proof needs another look. */
      implementations: z.array(z.string()).optional(),
    }),
  ),
  /** Regressions first. `reason` says why it has its new state. */
  stateChanged: z.array(
    itemSchema.extend({
      from: state,
      to: state,
      direction: directionSchema,
      reason: z.string(),
      /** Present where the change is in these implementations. The overall state may have stayed. */
      implementations: z.array(z.string()).optional(),
    }),
  ),
  /** Inactive for good. `status` is the word that says so. */
  retired: z.array(itemSchema.extend({ status: z.string() })),
  /** Moved to another milestone. Null is none. */
  rescheduled: z.array(itemSchema.extend({ from: z.int().nullable(), to: z.int().nullable() })),
  /** Live tests that it had, and has no longer. */
  testsLost: z.array(
    itemSchema.extend({
      tests: z.array(
        z.object({
          name: z.string(),
          how: z.enum(['removed', 'replaced', 'unlinked', 'disabled', 'hollowed']),
          ...locationSchema.shape,
        }),
      ),
    }),
  ),
});
export type ItemChanges = z.infer<typeof itemChangesSchema>;
export type StateChange = ItemChanges['stateChanged'][number];

/** An exception row, a debt entry, an allowlist or a setting. `id` is what it is about. */
const recordSchema = z.object({ id: z.string(), message: z.string(), ...locationSchema.shape });
export type RecordChange = z.infer<typeof recordSchema>;

const recordChangesSchema = z.object({
  added: z.array(recordSchema),
  /** It lasts longer, or excuses more. */
  extended: z.array(recordSchema),
  removed: z.array(recordSchema),
});
export type RecordChanges = z.infer<typeof recordChangesSchema>;

const share = coverageSchema.pick({ covered: true, byEvidence: true, counted: true, excluded: true, percent: true });

/** What `diff --format json` prints. */
export const comparisonSchema = z.object({
  schema: z.literal(1),
  /** The merge base of `ref` and HEAD. */
  base: z.object({ ref: z.string(), commit: z.string() }),
  head: z.object({ commit: z.string(), branch: z.string().optional(), uncommitted: z.boolean() }),
  /** `results` where both sides' states rest on test results, and `source` where neither's do. */
  basis: z.enum(['results', 'source']),
  /** What limits the comparison, as sentences. */
  notes: z.array(z.string()),
  coverage: z.object({ before: share, after: share }),
  requirements: itemChangesSchema.extend({
    reprioritised: z.array(itemSchema.extend({ from: z.string().nullable(), to: z.string().nullable() })),
    /** Fields that are no wording, such as the owner or an exception's reason. */
    edited: z.array(itemSchema.extend({ fields: z.array(fieldChangeSchema) })),
    /** An agent recorded or confirmed its links to these tests, and no person has. */
    linkedByAgent: z.array(itemSchema.extend({ tests: z.array(z.object({ test: z.string(), by: z.string() })) })),
    /** Its tests or code changed. `ran` holds the edits that its tests ran, by a coverage or mutation report. */
    touched: z.array(
      itemSchema.extend({
        tests: z.array(z.string()),
        code: z.array(z.string()),
        ran: z.array(locationSchema.extend({ endLine: z.int() })),
      }),
    ),
    /** Reworded, while the decisions that are its source stayed as they were. */
    sourceNotUpdated: z.array(itemSchema.extend({ decisions: z.array(z.string()) })),
  }),
  gates: itemChangesSchema,
  /** Failing or not run in today's reports, where the base has no results to say whether that is new. */
  unproven: z.array(itemSchema.extend({ kind: z.enum(['requirement', 'gate']), reason: z.string() })),
  exceptions: recordChangesSchema,
  debt: recordChangesSchema,
  /** Thresholds, rules, gates' terms and the baseline. */
  loosened: z.array(recordSchema),
  /** The published Markdown files that are new or say something else. */
  documents: z.array(z.string()),
  findings: z.object({ new: z.array(diagnosticSchema), fixed: z.array(diagnosticSchema) }),
});
export type Comparison = z.infer<typeof comparisonSchema>;
