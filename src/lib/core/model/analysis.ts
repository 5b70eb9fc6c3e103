import type { WrittenId } from '../read/scan.ts';
import type { Config } from './config.ts';
import type { Diagnostic, Finding, Problem, Severity } from './diagnostic.ts';
import type { EvidenceFacts, Exception, ExceptionRow } from './exception.ts';
import type { PartLocation } from './location.ts';
import type {
  Declaration,
  Document,
  LinkedRequirement,
  MatrixRow,
  Relatives,
  RememberedId,
  Requirement,
} from './requirement.ts';
import type { Revision } from './revision.ts';
import type { TestRun } from './run.ts';
import type { Summary } from './summary.ts';
import type { TestFile, TestReference } from './test.ts';

/** What a run is asked, beyond the config. */
export interface Question {
  /** YYYY-MM-DD. */
  today: string;
  /** Judge gates as though this milestone were the current one. */
  milestone?: number;
  /** Release claims that must hold. */
  claims?: string[];
  /** Judge this implementation alone. */
  implementation?: string;
}

/**
 * What each feature keeps under its name as an analysis goes on. A feature adds its own member, by declaration merging:
 * `gates: { facts: GateFacts; links: GateLinks; status: GateStatus }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: features fill it in
export interface FeatureParts {}

type PartsAt<Stage extends 'facts' | 'links' | 'status'> = {
  [Name in keyof FeatureParts]: FeatureParts[Name] extends Record<Stage, infer Part> ? Part : never;
};

/** What every stage of an analysis carries. */
export interface CommonData {
  config: Config;
  revision: Revision;
  documents: Document[];
  testFiles: TestFile[];
  problems: Problem[];
  /**
   * Why input was lost while loading, by what it was read for: `requirements`, `exceptions`, `tests` or a feature's name.
   * Where there is an entry, an empty list of such items does not mean that the project has none.
   */
  unread: Partial<Record<string, Problem[]>>;
}

/** What features share as they load. */
export interface LoadState {
  revision: Revision;
  declarations: Declaration[];
  exceptionRows: ExceptionRow[];
  documents: Document[];
  /** Tests that are named, so that their files are read even outside `tests`. */
  references: TestReference[];
  /** IDs that once existed, which can still be named. */
  remembered: RememberedId[];
  /** Empty until the features that load last. */
  testFiles: TestFile[];
  /** Test results were asked for, even if none could be read. */
  hasResults: boolean;
  /** Some current report says which tests ran which code. */
  hasMeasurements?: boolean;
}

/** What `load` read. Nothing is joined yet. */
export interface Facts extends CommonData, LoadState, PartsAt<'facts'> {
  /** The IDs in the raw text of each requirements file. */
  writtenIds: ReadonlyMap<string, WrittenId[]>;
  matrixRows: MatrixRow[];
  /** Files that no setting names, and that lie beside the specs or where specs usually do. */
  unlistedSpecs: { file: string; isBeside: boolean; declarations: Declaration[]; writtenIds: WrittenId[] }[];
  /** The files that exist, of those that references and exception rows cite. */
  citedFiles: ReadonlySet<string>;
  evidence: EvidenceFacts;
}

interface Links extends CommonData {
  /** Every row that names a known requirement, repeats included. */
  exceptions: Exception[];
  /** By ID, for the requirements that have any. */
  relatives: ReadonlyMap<string, Relatives>;
  /** Test files that a reference or a gate names. */
  referencedFiles: ReadonlySet<string>;
  locationsInParts: PartLocation[];
  run: TestRun;
}

/** What `link` made of the facts. Nothing has a state yet. */
export interface Project extends Links, PartsAt<'links'> {
  requirements: LinkedRequirement[];
}

/** The project with every state and total: what rules read. */
export interface Assessment extends Links, PartsAt<'status'> {
  question: Question;
  requirements: Requirement[];
  summary: Summary;
}

/** The one result behind every report and page. */
export interface Analysis extends Assessment {
  /** Errors first, then by file and line. */
  diagnostics: Diagnostic[];
  findings: { errors: number; warnings: number; infos: number };
  /** No errors. */
  ok: boolean;
}

export interface Rule {
  name: string;
  severity: Severity;
  /** What went wrong, in a few words; it heads a group of findings. */
  summary: string;
  /** Why it matters and what to do, in a sentence or two of Markdown. */
  explanation: string;
  /** Failing tests and unreadable input stay errors: the config cannot soften them, and debt cannot accept them. */
  locked?: true;
  /** Absent where the fault is met while reading or linking, which records a `Problem` under the rule's name. */
  check?(assessment: Assessment): Finding[];
  /** Keeps those of the rule's problems that the states bear out. */
  confirm?(problems: Problem[], assessment: Assessment): Problem[];
}

/**
 * Whether a finding says no to the milestone that is asked about. Debt and the `rules` setting decide what fails a
 * build; they cannot change that answer. A required path that matches nothing could hide any promise.
 */
export function blocksMilestone(problem: Problem, { milestone }: Pick<Question, 'milestone'>): boolean {
  const from = problem.rule === 'glob-empty' && problem.severity === 'error' ? 0 : problem.blocksFrom;
  return milestone !== undefined && from !== undefined && from <= milestone;
}
