import type { Facts, Project } from '../model/analysis.ts';
import { readFields } from '../model/fields.ts';
import { familyOf } from '../model/id.ts';
import type { TestRun } from '../model/run.ts';
import { accountForIds } from './accounting.ts';
import { mergeDeclarations } from './declarations.ts';
import { linkExceptions } from './exceptions.ts';
import { absentFeatures, unknownFeatures } from './features.ts';
import { locationsInParts } from './file-parts.ts';
import { IdIndex, indexOf } from './ids.ts';
import type { Linker } from './linker.ts';
import { linkMatrices } from './matrices.ts';
import { linkNames } from './names.ts';
import { ReferenceResolver } from './references.ts';
import { linkRelatives } from './relatives.ts';
import { inUnreadSpecs, withUndeclaredStories } from './restarts.ts';
import { linkTests, withExpectedFailures } from './tests.ts';

/** Joins the facts. It changes none of them, since they may be cached. */
export function linkProject(facts: Facts): Project {
  const { config, registry, revision, documents, remembered } = facts;
  const problems = [...facts.problems];
  const requirements = mergeDeclarations(facts.declarations, config, problems);
  readFields(requirements, config);
  const ids = indexOf(
    requirements.map(({ id, markdown, statement }) => ({
      id,
      clauses: withLetters(markdown?.clauses, statement),
      marker: markdown?.marker,
    })),
    [...facts.writtenIds.values()],
  );
  for (const { file } of withUndeclaredStories(documents, facts.declarations)) ids.shareFamily('US', file);
  for (const { id, file } of inUnreadSpecs(facts)) ids.shareFamily(familyOf(id), file);
  for (const feature of absentFeatures(facts.testFiles, ids)) ids.shareFamily('Requirement', feature);
  problems.push(...unknownFeatures(config, ids));
  const inSource = facts.testFiles.map(
    (testFile) => registry.languageOf(testFile.file)?.link?.(testFile, facts.hasResults) ?? testFile,
  );
  const { testFiles: withResults, run } = registry.features.reduce(
    (joined, { joinResults }) => joinResults?.({ ...facts, testFiles: joined.testFiles }, ids, problems) ?? joined,
    { testFiles: inSource, run: NO_RUN },
  );
  const testFiles = withExpectedFailures(withResults);
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const gone = remembered.map(({ id }) => id).filter((id) => !byId.has(id));
  const linker: Linker = {
    ids,
    everyId: gone.length === 0 ? ids : new IdIndex([...ids.all, ...gone]),
    requirements: byId,
    references: new ReferenceResolver(testFiles, facts.citedFiles),
    proofs: [],
    recorded: new Map(),
    problems,
  };
  for (const { linkParents } of registry.features) linkParents?.(linker, config);
  const project = {
    config,
    registry,
    revision,
    documents,
    testFiles,
    requirements,
    relatives: linkRelatives(linker, remembered) as Project['relatives'],
    exceptions: linkExceptions(facts, testFiles, linker),
    referencedFiles: linker.references.referencedFiles as Project['referencedFiles'],
    locationsInParts: locationsInParts(facts),
    run,
    problems,
    unread: facts.unread,
  } as Project;
  for (const { name, load, link } of registry.features)
    if (load || link)
      Object.assign(project, { [name]: link ? link(facts, linker, project) : facts[name as keyof Facts] });
  linkMatrices(facts.matrixRows, linker);
  linkNames(testFiles, linker);
  for (const problem of accountForIds(facts, requirements, ids, problems)) problems.push(problem);
  linkTests(testFiles, linker, facts.writtenIds);
  return project;
}

/** In any format, `(a)` and `(b)` in a statement mark clauses. */
function withLetters(clauses: string[] | undefined, statement: string): string[] | undefined {
  return statement.includes('(a)')
    ? [...(clauses ?? []), ...new Set(statement.match(/(?<=(?<!\w)\()[a-z](?=\))/g))]
    : clauses;
}

const NO_RUN: TestRun = { supplied: false, totals: { passed: 0, failed: 0, skipped: 0 }, reports: [] };
