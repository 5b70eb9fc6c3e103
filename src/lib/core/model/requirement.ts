import * as z from 'zod';
import { memoise } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import type { Problem } from './diagnostic.ts';
import { exceptionSchema } from './exception.ts';
import { type Location, locationSchema, type Mention } from './location.ts';
import { STATE_TRAITS, STATES } from './state.ts';
import { type TestLink, type TestReference, testLinkSchema, testReferenceSchema } from './test.ts';

export const PRIORITIES = ['critical', 'high', 'medium', 'low'] as const;

/** The words of RFC 2119 and MoSCoW, which some teams use as priorities. */
export const OBLIGATIONS = ['must', 'should', 'could', 'may'] as const;
const RANKED: readonly string[] = [...PRIORITIES, ...OBLIGATIONS];

export function isPriority(word: string): boolean {
  return PRIORITIES.some((priority) => priority === word.toLowerCase());
}

/** Most urgent first; a team's own words, such as `p0`, follow in alphabetical order. */
export function comparePriorities(a: string, b: string): number {
  const rank = (priority: string) => RANKED.indexOf(priority) + 1 || RANKED.length + 1;
  return rank(a) - rank(b) || compareText(a, b);
}

/** Orders requirements by priority, with those that have none last. */
export function byPriority(a: { priority?: string }, b: { priority?: string }): number {
  if (a.priority === undefined || b.priority === undefined) return Number(!a.priority) - Number(!b.priority);
  return comparePriorities(a.priority, b.priority);
}

/** The ways in which a person verifies a requirement. `manual` does not say which. */
export const MANUAL_METHODS = ['demonstration', 'inspection', 'analysis', 'review', 'manual'] as const;
export const METHODS = ['test', ...MANUAL_METHODS] as const;
export type Method = (typeof METHODS)[number];

/** The fields that a ledger entry and a document can both give, and so disagree on. */
const fieldsSchema = z.object({
  title: z.string().optional(),
  /** Markdown, as are `rationale` and `notes`. */
  statement: z.string().optional(),
  rationale: z.string().optional(),
  notes: z.string().optional(),
  source: z.string().optional(),
  /** One lower-case word. */
  status: z.string().optional(),
  priority: z.string().optional(),
  domain: z.string().optional(),
  milestone: z.int().optional(),
  owner: z.string().optional(),
  parents: z.array(z.string()).optional(),
  /** The requirements that replace a split or retired one. */
  successors: z.array(z.string()).optional(),
});
export type RequirementFields = z.infer<typeof fieldsSchema>;

/** A column, key or label with its value, which is Markdown. */
export const writtenFieldSchema = z.object({ name: z.string(), text: z.string() });
export type WrittenField = z.infer<typeof writtenFieldSchema>;

/** One place where a requirement is written down. */
export interface Declaration extends Location {
  id: string;
  origin: 'markdown' | 'ledger';
  form: 'heading' | 'list' | 'table' | 'entry';
  /**
   * A `paragraph` is a list item with no bullet. An ID may be `trailing` after its title, in a `field`, in a `custom`
   * pattern, or a bare number in a `numbered` heading. A table may be `html`. An entry may be an `item` of a YAML
   * list, a `row` of a sheet, or a spec `object` of ReqIF. A `tag` on a scenario only cites an ID that is declared
   * anywhere else, or by an earlier tag.
   */
  variant?: 'paragraph' | 'trailing' | 'field' | 'custom' | 'numbered' | 'html' | 'item' | 'row' | 'object' | 'tag';
  /** It may only be a remark on the ID, so it declares nothing that is declared in another form. */
  tentative?: true;
  /** Its table is not headed in English, so it may be a translation of what is declared elsewhere. */
  translated?: true;
  /** Its table has a column about tests, so it may only repeat what is declared elsewhere. */
  isInMatrix?: true;
  /** A table's headers, or the marks around a candidate's ID. Another layout only mentions the ID again. */
  layout?: string;
  /** Its style restarts IDs in each folder, whatever `scope` says. */
  scoped?: true;
  /** The IDs of the test cases that the spec links to it. They are no requirements, and a test may cite one in its place. */
  testCases?: string[];
  /** The IDs of test cases in its list of tests, as in "Verified by: TC-004". Nothing need declare them. */
  listedCases?: Mention[];
  /** Its format lets a parent be kept in another repository. */
  mayLinkOutside?: true;
  /** Its ID is made from its title, so a test may cite it by that. */
  named?: true;
  /** For a named one whose file is not in its capability's folder, such as a peer's pinned file. */
  capabilityFolder?: string;
  /** How tracey declares it, as in `r[auth.login+2]`. A comment must give the same prefix and version. */
  marker?: string;
  relatedFiles?: RelatedFile[];
  /** Present where its children can prove it; lists the types of item, tag or test that must cover it. */
  needs?: string[];
  /** The numbers of the clauses listed under it, such as `2`, `2.1` and `2a`. Clause 2 of `REQ-001` is `REQ-001.2`. */
  clauses?: string[];
  /**
   * Its form is also that of a reference, so it declares only if its family is in use, which linking decides. What is
   * wrong with its fields is reported only then.
   */
  candidate?: {
    problems: Problem[];
    /** It is bold or says "must", as a reference seldom does, and so speaks for its family being in use. */
    vouches?: true;
  };
  /** The sheet of a workbook, as `sheet "Name"`, or the file in an archive, that its lines are counted in. */
  part?: string;
  endLine: number;
  fields: RequirementFields;
  /** What is written here and has no place in `fields`, such as a `Threshold` column. */
  ownFields?: WrittenField[];
  fieldLines: Partial<Record<keyof RequirementFields | 'tests', number>>;
  /** By `fieldKey`, the line of each label such as `Traces to`, which stays in the text. */
  traceLines?: Record<string, number>;
  references: TestReference[];
  /** Present where its list of tests says that a person checks it, as in "Verified by: demonstration". */
  methods?: Method[];
}

/** A row of a traceability matrix. */
export interface MatrixRow extends Location {
  /** The cell that starts with the IDs. */
  ids: string;
  references: TestReference[];
  /** The IDs of test cases, such as `TC-004`, which tests may carry. */
  caseIds: string[];
  /** The tests of a row that is marked as planned, partial or the like. */
  unproven?: string[];
  /** The headings above it, outermost first. One may name the feature whose IDs these are. */
  headings?: string[];
}

/** A file that a requirement names without saying whether it is code or a test. `line` is where it does so. */
export interface RelatedFile {
  path: string;
  /** A function or class in it. */
  symbol?: string;
  lines?: [first: number, last: number];
  role?: string;
  line: number;
}

export const requirementSchema = z.object({
  id: z.string(),
  ...fieldsSchema.required({
    title: true,
    statement: true,
    status: true,
    domain: true,
    parents: true,
    successors: true,
  }).shape,
  /** The team's own columns and keys, and whatever else is written that the fields above do not hold. */
  ownFields: z.array(writtenFieldSchema).optional(),
  /** Its values for each field that the `fields` setting names. */
  fields: z.record(z.string(), z.array(z.string())).optional(),
  family: z.string(),
  /** The criterion, scenario, covering item or child whose state it has taken. */
  weakestPart: z.string().optional(),
  /** Present on a whole: how many of its parts are covered, and the state of the least proven. */
  parts: z.object({ covered: z.int(), counted: z.int(), weakest: z.enum(STATES) }).optional(),
  /** A negative obligation: something that the product must never do. */
  negative: z.boolean(),
  /** Where it is written: in the document if there is one, otherwise in the ledger. */
  ...locationSchema.shape,
  endLine: z.int(),
  tests: z.array(testLinkSchema),
  deadReferences: z.array(testReferenceSchema),
  exception: exceptionSchema.optional(),
  state: z.enum(STATES),
  /** Why it has this state, as a sentence of plain text. */
  reason: z.string(),
});

export type Requirement = Omit<z.infer<typeof requirementSchema>, 'tests'> & {
  /** Once linking is done, other requirements may hold the same array, so it must not be changed. */
  tests: TestLink[];
  markdown?: Declaration;
  ledger?: Declaration;
  /** Another wording under the same ID. */
  rival?: Declaration;
  coveringTags?: CoveringTag[];
  /** The test cases that it lists, or that matrices give for it. */
  caseIds?: Mention[];
  /** It asks for proof of its own, such as a record of a demonstration, so its children cannot stand in for that. */
  needsOwnProof?: true;
  /** A person has recorded a check of it, whether or not that still holds. */
  hasRecord?: true;
  /** Only a person's record would close its gap. */
  awaitsRecord?: true;
  /** What closes its own gap, where the usual advice about tests would not. */
  remedy?: string;
  /** Its state in each implementation that is judged. Absent where it is inactive, or the project names none. */
  implementations?: ImplementationState[];
};

export interface ImplementationState
  extends Pick<Requirement, 'state' | 'reason' | 'tests' | 'weakestPart' | 'parts' | 'remedy'> {
  name: string;
  /** The requirement does not apply to it. The state is then `inactive`, and `reason` is the team's own. */
  optedOut?: true;
}

/** The implementations with tests or other proof that a change of wording would put in doubt. */
export function testedIn({ implementations = [] }: Pick<Requirement, 'implementations'>): string[] {
  return implementations
    .filter(({ optedOut, tests, state }) => !optedOut && (tests.length > 0 || STATE_TRAITS[state].covered))
    .map(({ name }) => name);
}

/** An OpenFastTrace tag outside a test. `[impl->dsn~a~1]` has the type `impl`. */
export interface CoveringTag extends Location {
  type: string;
}

/** The types of the project's items and tags. A need for any other type cannot be checked. */
export function typesInUse(requirements: readonly Requirement[]): Set<string> {
  return new Set(
    requirements.flatMap(({ family, coveringTags = [] }) => [family, ...coveringTags.map(({ type }) => type)]),
  );
}

/** A requirement with its links, before its state is known. */
export type LinkedRequirement = Omit<Requirement, 'state' | 'reason'>;

/** Where a field is written, or else where the requirement is. */
export function fieldLocation(requirement: LinkedRequirement, field: keyof RequirementFields): Location {
  const declaration = [requirement.ledger, requirement.markdown].find((written) => written?.fields[field]);
  const { file, line } = declaration ?? requirement;
  return { file, line: declaration?.fieldLines[field] ?? line };
}

export const indexById = memoise(
  ({ requirements }: { requirements: readonly Requirement[] }) => new Map(requirements.map((each) => [each.id, each])),
);

/** A gap that a new test would close. One that comes from a part or a child is closed there. */
export function needsTest({ state, weakestPart, awaitsRecord }: Requirement): boolean {
  return !weakestPart && !awaitsRecord && STATE_TRAITS[state].needsTest;
}

/** Inactive for good, which a proposal is not. */
export function isRetired({ state, status }: Pick<Requirement, 'state' | 'status'>): boolean {
  return state === 'inactive' && status !== 'proposed';
}

/** A requirement's relatives, by their full IDs. */
export interface Relatives {
  parents: string[];
  children: string[];
  successors: string[];
  predecessors: string[];
}

/** A file that the site publishes, as Markdown or MDX. */
export const documentSchema = z.object({
  file: z.string(),
  /** `spec` files declare requirements, exceptions or gates; `doc` files are listed under `docs`. */
  kind: z.enum(['spec', 'doc']),
  text: z.string(),
  /** Present where `text` was made from another format: the files that it shows. Their line numbers are not its own. */
  convertedFrom: z.array(z.string()).optional(),
});
export type Document = z.infer<typeof documentSchema>;

/** A requirement that a stored record still knows, whether or not its text remains. */
export interface RememberedId {
  id: string;
  successors?: string[];
}
