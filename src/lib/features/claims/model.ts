import * as z from 'zod';
import { listOf, type SettingsOf } from '../../core/model/config.ts';
import { type Location, locationSchema } from '../../core/model/location.ts';
import { type Coverage, coverageSchema } from '../../core/model/summary.ts';
import type { Selector } from '../../core/read/selectors.ts';
import type { StrengthLevel } from '../proof/model.ts';

export const claimsSettings = {
  claims: listOf('Release claims. Defaults to spec/claims.yaml and spec/claims/.').optional(),
};

export interface WrittenClaim extends Location {
  /** What `--claim` takes. */
  name: string;
  /** The name as it stands in a URL. */
  slug: string;
  title: string;
  /** Markdown. */
  description?: string;
  /** `verified` accepts only tests that ran and passed. */
  needs: 'covered' | 'verified';
  /** What coverage by test or a mutation report must show of each member's tests. */
  strength?: StrengthLevel;
  /** Whether a person's record will do. By default it does, unless the claim needs `verified`. */
  allowsAttested: boolean;
  selectors: Selector[];
}

export interface LinkedClaim extends WrittenClaim {
  /** Declared IDs, and those that only the baseline remembers. */
  members: string[];
  /** The members that it names one by one. */
  named: ReadonlySet<string>;
  unresolved: Selector[];
}

export interface Blocker extends Location {
  /** The requirement, unless the fault is in the claim or the input. */
  id?: string;
  /** Plain text, with a sentence or two for each cause. */
  reason: string;
}

export interface Claim extends LinkedClaim {
  holds: boolean;
  /** The members that rest on a person's word. */
  attested: string[];
  blockers: Blocker[];
  coverage: Coverage;
}

/** `Durable Node/SQLite` is `durable-node-sqlite`, and `v1.2` stays as it is. */
export function claimSlug(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\d]+(\.\d+)*/gu) ?? []).join('-').slice(0, 60);
}

/** What `check --format json` says of a claim. */
export const claimReportSchema = z.object({
  name: z.string(),
  title: z.string(),
  holds: z.boolean(),
  members: z.array(z.string()),
  attested: z.array(z.string()),
  coverage: coverageSchema,
  blockers: z.array(z.object({ id: z.string().optional(), reason: z.string(), ...locationSchema.shape })),
});

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    claims: { facts: WrittenClaim[]; links: LinkedClaim[]; status: Claim[] };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof claimsSettings> {}
}
