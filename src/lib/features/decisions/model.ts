import * as z from 'zod';
import { listOf, type SettingsOf } from '../../core/model/config.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import { type Location, locationSchema } from '../../core/model/location.ts';

export const decisionSettings = {
  decisions: listOf('Decision records.').optional(),
  sources: listOf('Code that may carry annotations.').optional(),
  annotation: z.string().default('@adr').describe('As in `// @adr:0001`.'),
};

/** `unstated`: the record gives no status, which MADR allows. `unknown`: it gives a word that is none of these. */
export const DECISION_STATUSES = [
  'accepted',
  'proposed',
  'draft',
  'deferred',
  'rejected',
  'deprecated',
  'superseded',
  'unstated',
  'unknown',
] as const;
export type DecisionStatus = (typeof DECISION_STATUSES)[number];

const OTHER_WORDS: Partial<Record<DecisionStatus, string[]>> = {
  accepted: ['approved', 'adopted', 'active', 'agreed', 'decided', 'implementable', 'implemented', 'amended', 'final'],
  proposed: [
    'for review',
    'in review',
    'under review',
    'review',
    'pending',
    'proposal',
    'provisional',
    'in consideration',
    'under consideration',
    'rfc',
  ],
  deferred: ['on hold', 'postponed'],
  rejected: ['declined', 'withdrawn', 'abandoned', 'reverted'],
  deprecated: ['obsolete', 'retired'],
  superseded: ['superceded', 'replaced'],
};

/** In the languages whose column headers are read. */
const TRANSLATIONS: Partial<Record<DecisionStatus, RegExp>> = {
  accepted:
    /^(aceit[oa]|aceptad[oa]|apro[vb]ad[oa]|accepté|accettat[oa]|akzeptiert|angenommen|geaccepteerd|accepterad|zaakceptowan|принят|已?(接受|采纳|採納|批准)|承認済|採用|승인|채택)/u,
  proposed:
    /^(propost[oa]|propuest[oa]|proposé|vorgeschlagen|voorgesteld|föreslagen|proponowan|предложен|提议|提案|제안)/u,
  rejected:
    /^(rejeitad[oa]|rechazad[oa]|rejeté|rifiutat[oa]|abgelehnt|afgewezen|avvisad|odrzucon|отклон|已?拒绝|却下|거부)/u,
  superseded:
    /^(sub?stitu[ií]d[oa]|reemplazad[oa]|remplacé|sostituit[oa]|ersetzt|abgelöst|vervangen|ersatt|zastąpion|замен[её]н)/u,
};

/** The statuses that a person can write. */
export const WRITTEN_STATUSES = DECISION_STATUSES.filter((status) => status !== 'unstated' && status !== 'unknown');

/** A status is its leading word: `✅ Accepted (amended in July)` is accepted. */
export function statusNamed(text: string): DecisionStatus {
  const words = `${(text.toLowerCase().match(/\p{L}+/gu) ?? []).slice(0, 3).join(' ')} `;
  // What is replaced only in part still holds.
  if (
    /^(partially|partly) (super[sc]eded|replaced|implemented|accepted) |^(super[sc]eded|replaced) (in part|partially|partly) /.test(
      words,
    )
  )
    return 'accepted';
  const opens = (word: string) => words.startsWith(`${word} `);
  return (
    WRITTEN_STATUSES.find(
      (status) => opens(status) || OTHER_WORDS[status]?.some(opens) || TRANSLATIONS[status]?.test(words),
    ) ?? 'unknown'
  );
}

export interface TextAtLine {
  text: string;
  line: number;
}

/** `header` is the summary table, or the labelled lines at the top. */
export type FieldValue = TextAtLine & { place: 'front matter' | 'header' };

export interface HistoryRow {
  version: string;
  /** YYYY-MM-DD. */
  date?: string;
  line: number;
}

/** What one decision's file says, before it is joined to anything. */
export interface DecisionRecord extends Location {
  id: string;
  title: string;
  /** YYYY-MM-DD. */
  date?: string;
  /** Each place that gives a status. The first one counts. */
  statuses: FieldValue[];
  versions: FieldValue[];
  /** `text` is YYYY-MM-DD. */
  lastModified?: TextAtLine;
  history: HistoryRow[];
  /** Decisions as they are named: an ID, a number, a file or a web address. */
  successors: NamedDecision[];
  predecessors: NamedDecision[];
  /** A `Supersedes` or `Superseded by` field that names no decision. */
  unnamed: TextAtLine[];
}

export interface NamedDecision extends TextAtLine {
  /** Only some of the older decision is replaced, so it still holds. */
  inPart?: true;
}

/** A `[[path#Symbol]]` or `[[path]]` in a document. Its `file` and `line` are the document's. */
const codeLinkSchema = z.object({
  /** As written between the brackets, without a label. */
  text: z.string(),
  /** The file or folder, from the root. */
  path: z.string(),
  symbol: z.string().optional(),
  /** `unchecked`: the file exists, but there is no grammar to look for the symbol with. */
  state: z.enum(['resolved', 'unchecked', 'broken']),
  /** The line of the symbol in `path`. */
  targetLine: z.int().optional(),
  provenance: z.literal('authored'),
  ...locationSchema.shape,
});
export type CodeLink = z.infer<typeof codeLinkSchema>;

/** An `@adr:0001` or `@implements REQ-001` in a comment. */
const annotationSchema = z.object({
  /** The decision or requirement that it names. */
  id: z.string(),
  /** The definition that the comment is above or inside. */
  symbol: z.string().optional(),
  provenance: z.literal('derived'),
  ...locationSchema.shape,
});
export type Annotation = z.infer<typeof annotationSchema>;

export interface WrittenAnnotation extends Location {
  kind: 'decision' | 'requirement';
  written: string;
  symbol?: string;
  extent?: Extent;
}

/** The lines of the definition that an annotation marks. */
export interface Extent {
  line: number;
  endLine: number;
  /**
   * Present where all that it does happens in calls: for a function, or a class of nothing but methods. Each body runs
   * from its first statement to its last line.
   */
  bodies?: [first: number, last: number][];
}

/** A link as a document writes it: `code` between double brackets, or `markdown`. */
export interface WrittenLink extends Location {
  kind: 'code' | 'markdown';
  text: string;
  /** Empty for a link within the document. */
  path: string;
  fragment?: string;
}

/** Something that a source file defines, a key of a YAML file, or an anchor of a document. */
export interface Definition {
  /** The definitions around it, outermost first, then its own name. */
  path: string[];
  /** How many leading parts of the path a link may leave out: namespaces, and a class named after its file. */
  implied: number;
  line: number;
  endLine: number;
}

export interface Outline {
  kind: 'symbols' | 'anchors';
  /** What joins the parts of a path in this language. */
  separator: string;
  definitions: Definition[];
  lineCount: number;
  /** The first line that does not parse: what is defined near it may be missing. */
  errorLine?: number;
  problems: Problem[];
}

/** A written link with the file or folder that it leads to, if there is one. */
export type LocatedLink = WrittenLink & { found?: string };

export interface DecisionFacts {
  records: (DecisionRecord & { text: string })[];
  /** The links in decisions and in published documents. */
  links: LocatedLink[];
  /** What is defined in each file that a link points into. A file in a language with no grammar has none. */
  outlines: ReadonlyMap<string, Outline>;
  annotations: WrittenAnnotation[];
}

export const decisionReportSchema = z.object({
  /** `ADR-0001` for a numbered record; otherwise the file's name without its extension. */
  id: z.string(),
  title: z.string(),
  status: z.enum(DECISION_STATUSES),
  /** YYYY-MM-DD. */
  date: z.string().optional(),
  version: z.string().optional(),
  ...locationSchema.shape,
  supersedes: z.array(z.string()),
  supersededBy: z.array(z.string()),
  /** The same where only some of the older decision is replaced, so that it still holds. */
  supersedesInPart: z.array(z.string()),
  supersededInPartBy: z.array(z.string()),
  /** The requirements that name it as their source. */
  requirements: z.array(z.string()),
  links: z.array(codeLinkSchema),
  annotations: z.array(annotationSchema),
});

/** `text` is the whole file. */
export type Decision = z.infer<typeof decisionReportSchema> & { text: string; record: DecisionRecord };

export interface DecisionLinks {
  /** In the order of their files. Of records that share an ID, only the first is here. */
  all: Decision[];
  /** Every `[[…]]` link, in decisions and in published documents. */
  codeLinks: CodeLink[];
  /** Every `@implements` that names a known requirement. */
  implementations: Annotation[];
}

export interface Span {
  start: number;
  end: number;
  text: string;
}

/** Replaces stretches of a text, by offset. One that lies inside another is dropped. */
export function applySpans(text: string, spans: readonly Span[]): string {
  let result = '';
  let next = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start < next) continue;
    result += text.slice(next, span.start) + span.text;
    next = span.end;
  }
  return result + text.slice(next);
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    decisions: { facts: DecisionFacts; links: DecisionLinks; status: DecisionLinks };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof decisionSettings> {}
}
