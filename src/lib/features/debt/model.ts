import { type Config, listOf, pathOrOff, type SettingsOf } from '../../core/model/config.ts';
import type { Diagnostic } from '../../core/model/diagnostic.ts';
import type { Location } from '../../core/model/location.ts';
import { normalisePath } from '../../core/util/paths.ts';

const DEFAULT_FILE = 'spec/debt.yaml';

export const debtSettings = {
  debt: pathOrOff(`Accepted findings. Defaults to ${DEFAULT_FILE}.`),
  allowlists: listOf("The team's own ratchet counts.").optional(),
  metrics: listOf('JSON from CI that gives the live size of allowlists, under the same keys.').optional(),
};

/** Where debt is kept, whether or not the file exists yet. Undefined when the setting is off. */
export function debtFile({ debt = DEFAULT_FILE }: Config): string | undefined {
  return typeof debt === 'string' ? normalisePath(debt) : undefined;
}

/** Who answers for a debt, and until when. Dates are YYYY-MM-DD. */
export interface Terms {
  owner?: string;
  issue?: string;
  /** The day on which it was taken on. */
  since?: string;
  /** The last day on which it holds. */
  until?: string;
}

export const TERM_KEYS = {
  owner: ['owner', 'owners'],
  issue: ['issue', 'ticket'],
  since: ['since', 'added'],
  until: ['until', 'exit_date', 'exit', 'expires'],
} satisfies Record<keyof Terms, string[]>;

/** What the debt file says of one accepted finding. Two findings of one identity take two entries. */
export interface DebtRecord extends Pick<Diagnostic, 'rule' | 'subject' | 'detail'>, Terms {
  /** The percentage, or the allowlist's size, that the finding is held to. */
  figure?: number;
  /** The finding depends on test reports, so a run without them cannot judge the entry. */
  reports?: boolean;
  /** The fingerprints of the findings that an area's entry accepts. Its `rule` is `AREA` and its `subject` the area. */
  holds?: string[];
}

/** Stands in place of a rule in the entry for a folder or family. */
export const AREA = 'area';

export interface DebtEntry extends DebtRecord, Location {
  /** The entry as it is written. Absent where it shares a line, and so cannot be edited by lines. */
  lines?: string[];
  /** The lines that hold only fingerprints, first and last. */
  holdsLines?: [line: number, endLine: number];
}

/** One count in a team's own ratchet file. */
export interface Allowlist extends Terms, Location {
  /** Its keys, joined by dots. */
  name: string;
  count: number;
  /** Where its live size is found: `file`, or `file#dotted.key`. */
  source?: string;
  /** The size that was measured. */
  live?: number;
}

export interface TermsStatus {
  /** Of "owner", "issue" and "exit date". */
  lacking: string[];
  /** Days since it was taken on. */
  age?: number;
  /** Negative once it has expired. */
  daysLeft?: number;
  expired: boolean;
}

export interface AllowlistStatus extends Allowlist, TermsStatus {
  /** The live size, or else the count. */
  size: number;
}

export type DebtEntryStatus = DebtEntry & TermsStatus;

export interface DebtFacts {
  /** Absent when the setting is off. */
  file?: string;
  entries: DebtEntry[];
  allowlists: Allowlist[];
}

export interface DebtStatus extends DebtFacts {
  entries: DebtEntryStatus[];
  allowlists: AllowlistStatus[];
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    debt: { facts: DebtFacts; links: DebtFacts; status: DebtStatus };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof debtSettings> {}
}
