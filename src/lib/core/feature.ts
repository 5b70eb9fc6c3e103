import type { Command } from 'commander';
import * as z from 'zod';
import type { ReportFormat, RequirementFormat } from './format.ts';
import type { Language } from './language.ts';
import type { IdIndex } from './link/ids.ts';
import type { Linker } from './link/linker.ts';
import type { Loader } from './load/loader.ts';
import type { Proposal } from './load/survey.ts';
import type { Analysis, Assessment, Facts, LoadState, Project, Question, Rule } from './model/analysis.ts';
import { type Config, coreSettings, type Settings } from './model/config.ts';
import type { Diagnostic, Problem } from './model/diagnostic.ts';
import type { Requirement } from './model/requirement.ts';
import { CORE_RULES } from './rules/index.ts';

/** What a feature keeps under its own name at one stage, as it declared in `FeatureParts`. */
type Part<Stage, Name> = Name extends keyof Stage ? Stage[Name] : unknown;

/** One line of the totals that `check` prints. */
export type SummaryRow = [label: string, text: string];

/** Members of the JSON that `check` prints, with the schema that describes them. */
interface JsonMembers<Input extends unknown[]> {
  shape: z.ZodRawShape;
  of(...input: Input): object;
}

/**
 * All that one subject, such as gates, adds to Tracebook. Each stage of the analysis calls the features in the order
 * of the registry, so a feature can use what those before it have made.
 */
export interface Feature<Name extends string = string> {
  name: Name;
  /** Its keys in `tracebook.yaml`. */
  settings?: z.ZodRawShape;
  /** By the heading that they have in the manual. */
  rules?: Record<string, Rule[]>;
  /** Completes the working tree's config from its own settings, before the command line overrides any. */
  configure?(config: Config, question: Question): Config;
  /** Test files that its own settings name. */
  listTests?(loader: Loader): Promise<string[]>;
  /** Whether it takes the IDs under `Traces to:` for links, so that they declare nothing. */
  readsTraces?(config: Config): boolean;
  /** Reads its files. It may add to `sources`, such as the tests that it names, unless it `loadsLast`. */
  load?(loader: Loader, sources: LoadState, registry: Registry): Promise<Part<Facts, Name>>;
  /** Its `load` needs every document and test, and so runs once they are read. */
  loadsLast?: true;
  /** Gives tests their results, before anything is linked to them. */
  joinResults?(facts: Facts, ids: IdIndex, problems: Problem[]): Pick<Project, 'testFiles' | 'run'>;
  /** Adds to the `parents` of requirements, before those are resolved. */
  linkParents?(linker: Linker, config: Config): void;
  /** Without this, its facts pass on unchanged. */
  link?(facts: Facts, linker: Linker, project: Project): Part<Project, Name>;
  /** Changes the states that requirements have from their own tests and exception rows, by evidence of another kind. */
  reviseStates?(requirements: Requirement[], project: Project, question: Question): Requirement[];
  /** Changes states by those of other requirements, once each whole has taken account of its parts. `own` is from before that. */
  rollUp?(requirements: Requirement[], project: Project, own: Requirement[]): Requirement[];
  /** Gives the states by judging several views of the project. Undefined where the project is judged as one. */
  judgeInParts?(
    project: Project,
    question: Question,
    judge: (view: Project) => Requirement[],
  ): Requirement[] | undefined;
  /** Without this, its links pass on unchanged. Requirements have their states by now. */
  assess?(project: Project, assessment: Assessment): Part<Assessment, Name>;
  /** The last word on the findings, once every rule has run. */
  reviseFindings?(diagnostics: Diagnostic[], assessment: Assessment): Diagnostic[];
  /** The records that it read. Their files state promises, and so are no evidence for one. */
  records?(facts: Facts): ({ file?: string } | undefined)[];
  /** Those of its files whose contents decide states. */
  inputs?(analysis: Analysis): string[];
  summaryRows?(analysis: Analysis): SummaryRow[];
  json?: JsonMembers<[Analysis]>;
  /** What it adds to each requirement in the JSON. */
  requirementJson?: JsonMembers<[Requirement, Analysis]>;
  /** More values of `check --format`. */
  checkFormats?: Record<string, (analysis: Analysis) => Promise<string>>;
  commands?(program: Command): void;
  /** The settings that `init` should write for it, in a repository that has no config. */
  propose?(loader: Loader, registry: Registry): Promise<Proposal[]>;
  /** How many items it traces. `init` reports this, and a project with none of any kind fails. */
  count?(assessment: Assessment): [count: number, noun: string];
}

interface Extensions {
  languages: readonly Language[];
  requirementFormats: readonly RequirementFormat[];
  reportFormats: readonly ReportFormat[];
  features: readonly Feature[];
}

/** The languages, formats and features that a run knows. Its members are private, so an analysis stays plain data. */
export class Registry {
  readonly #extensions: Extensions;
  readonly #builtIn: Extensions;
  readonly #ruleGroups = new Map(Object.entries(CORE_RULES));
  readonly #rules = new Map<string, Rule>();
  #settings: z.ZodType<Settings> | undefined;

  constructor(extensions: Extensions, builtIn = extensions) {
    this.#builtIn = builtIn;
    this.#extensions = extensions;
    for (const [heading, rules] of extensions.features.flatMap((feature) => Object.entries(feature.rules ?? {})))
      this.#ruleGroups.set(heading, [...(this.#ruleGroups.get(heading) ?? []), ...rules]);
    for (const rule of [...this.#ruleGroups.values()].flat()) {
      if (this.#rules.has(rule.name))
        throw new Error(`There is already a rule named ${rule.name}. Give the new one another name.`);
      this.#rules.set(rule.name, rule);
    }
  }

  /** A new registry that has these as well. */
  with({ languages = [], requirementFormats = [], reportFormats = [], features = [] }: Partial<Extensions>): Registry {
    const twin = languages.find(({ name }) => this.languages.some((known) => known.name === name));
    if (twin) throw new Error(`There is already a language named ${twin.name}. Give the new one another name.`);
    const extensions = {
      languages: [...this.languages, ...languages],
      requirementFormats: [...this.requirementFormats, ...requirementFormats],
      reportFormats: [...this.reportFormats, ...reportFormats],
      features: [...this.features, ...features],
    };
    return new Registry(extensions, this.#builtIn);
  }

  /** False for what `with` added, which worker threads do not know. */
  isBuiltIn(extension: Extensions[keyof Extensions][number]): boolean {
    return Object.values(this.#builtIn).some((list) => list.includes(extension));
  }

  get languages(): readonly Language[] {
    return this.#extensions.languages;
  }

  /** Where several languages match a file, the one that was added last reads it. */
  languageOf(file: string): Language | undefined {
    return this.languages.findLast(({ files }) => files.test(file));
  }

  get requirementFormats(): readonly RequirementFormat[] {
    return this.#extensions.requirementFormats;
  }

  get reportFormats(): readonly ReportFormat[] {
    return this.#extensions.reportFormats;
  }

  get features(): readonly Feature[] {
    return this.#extensions.features;
  }

  get ruleGroups(): ReadonlyMap<string, readonly Rule[]> {
    return this.#ruleGroups;
  }

  /** Every rule by name, in the order in which findings are best read: causes before their effects. */
  get rules(): ReadonlyMap<string, Rule> {
    return this.#rules;
  }

  /** The schema of `tracebook.yaml`. */
  get settings(): z.ZodType<Settings> {
    this.#settings ??= z.strictObject(
      Object.assign({}, coreSettings, ...this.features.map(({ settings }) => settings)),
    ) as unknown as z.ZodType<Settings>;
    return this.#settings;
  }
}

declare module './model/analysis.ts' {
  interface CommonData {
    registry: Registry;
  }
}
