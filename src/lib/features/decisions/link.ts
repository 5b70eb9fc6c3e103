import { unknownId } from '../../core/link/citations.ts';
import type { Linker } from '../../core/link/linker.ts';
import type { Facts } from '../../core/model/analysis.ts';
import type { Problem } from '../../core/model/diagnostic.ts';
import { familyOf, idKey } from '../../core/model/id.ts';
import { isAboutTests, partsOfMarker } from '../../core/read/markers.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { DecisionIndex, decisionKey, logOf, mentionsIn, numberedId, scopeOf } from './ids.ts';
import { resolveLinks } from './link-code.ts';
import { linkSuccession } from './link-succession.ts';
import { type Annotation, type Decision, type DecisionFacts, type DecisionLinks, statusNamed } from './model.ts';

export function linkDecisions(facts: Facts, linker: Linker): DecisionLinks {
  const codeLinks = resolveLinks(facts.decisions, linker);
  const linksByFile = groupBy(codeLinks, ({ file }) => file);
  const all = firstOfEachId(qualifyByFolder(facts.decisions.records), linker.problems).map(
    ({ text, ...record }): Decision => {
      const { id, title, date, file, line, statuses, versions, history } = record;
      return {
        id,
        title,
        status: statuses[0] ? statusNamed(statuses[0].text) : 'unstated',
        date: date ?? history.flatMap((row) => row.date ?? []).sort()[0],
        version: versions[0]?.text,
        file,
        line,
        supersedes: [],
        supersededBy: [],
        supersedesInPart: [],
        supersededInPartBy: [],
        requirements: [],
        links: linksByFile.get(file) ?? [],
        annotations: [],
        text,
        record,
      };
    },
  );
  const index = new DecisionIndex(all);
  linkSuccession(all, index, linker.problems);
  if (all.length > 0) linkSources(index, linker);
  return { all, codeLinks, implementations: linkAnnotations(facts, index, linker) };
}

function firstOfEachId(records: DecisionFacts['records'], problems: Problem[]): DecisionFacts['records'] {
  return [...groupBy(records, ({ id }) => decisionKey(id)).values()].flatMap(([first, ...repeats]) => {
    for (const { id, file, line } of repeats) {
      const message = `${id} is also the ID of ${first?.file}.`;
      const hint = 'Give one of them the next free number, in its file name and in any `id` that it states.';
      problems.push({ rule: 'decision-duplicate', subject: id, detail: file, message, hint, file, line });
    }
    return first ?? [];
  });
}

/** A source is free text, and may cite a record that is kept elsewhere, so one that names no decision is no fault. */
function linkSources(index: DecisionIndex<Decision>, { requirements }: Linker): void {
  for (const { id, file, source = '' } of requirements.values()) {
    const named = mentionsIn(source).flatMap(({ text }) =>
      /^https?:/.test(text) ? [] : (index.resolve(text, file) ?? []),
    );
    for (const decision of new Set(named)) decision.requirements.push(id);
  }
}

/**
 * MADR's categories and a monorepo's packages each keep a log of their own. Where two such logs use one ID, the records
 * of both go by their folder, as in `billing/ADR-0001`. A folder that does not count from the start, such as an archive,
 * shares the series of the others, and a number that it repeats is a duplicate.
 */
function qualifyByFolder(records: DecisionFacts['records']): DecisionFacts['records'] {
  const folderOf = ({ file }: { file: string }) => logOf(file);
  const logs = new Set(records.filter(({ id }) => !numberedId(id) || /-0*[01]$/.test(id)).map(folderOf));
  const clashing = new Set(
    [...groupBy(records, ({ id }) => decisionKey(id)).values()].flatMap((namesakes) => {
      const folders = [...new Set(namesakes.map(folderOf))].filter((folder) => logs.has(folder));
      return folders.length > 1 ? folders : [];
    }),
  );
  const byName = groupBy(clashing, nameOf);
  return records.map((record) => {
    const folder = folderOf(record);
    if (!clashing.has(folder)) return record;
    return { ...record, id: `${byName.get(nameOf(folder))?.length === 1 ? nameOf(folder) : folder}/${record.id}` };
  });
}

/** `billing` for `packages/billing/docs/adr`. */
function nameOf(folder: string): string {
  return scopeOf(folder).split('/').at(-1) || folder || 'root';
}

/** Gives each decision its annotations, and returns those that name requirements. */
function linkAnnotations(
  { config, decisions, testFiles }: Facts,
  index: DecisionIndex<Decision>,
  { ids, requirements, problems }: Linker,
): Annotation[] {
  const isTestFile = new Set(testFiles.filter(({ tests }) => tests.length > 0).map(({ file }) => file));
  const implementations = [...requirements.values()].flatMap(({ id, markdown }) =>
    (markdown?.relatedFiles ?? [])
      .filter(({ path, role }) => !(isTestFile.has(path) && isAboutTests(path, role)))
      .map(
        ({ path, symbol, lines }): Annotation => ({
          id,
          symbol,
          provenance: 'derived',
          file: path,
          line: lines?.[0] ?? 1,
        }),
      ),
  );
  // Where the config names neither sources nor decisions, a marker may belong to another tool.
  const expectsDecisions = config.decisions?.length !== 0 && (decisions.records.length > 0 || config.sources);
  for (const { kind, written, symbol, file, line } of decisions.annotations) {
    const annotation = (id: string): Annotation => ({ id, symbol, provenance: 'derived', file, line });
    const id = kind === 'requirement' ? (ids.resolve(written) ?? ids.resolveMarker(written)) : undefined;
    const decision = id === undefined && (kind === 'decision' || /^ADR/i.test(written)) && index.resolve(written, file);
    if (id !== undefined) implementations.push(annotation(id));
    else if (decision) decision.annotations.push(annotation(decision.id));
    else if (kind === 'requirement') {
      if (config.sources || partsOfMarker(written) || ids.families.has(idKey(familyOf(written))))
        problems.push(unknownId(written, 'A comment says that the code implements', { file, line }, ids));
    } else if (expectsDecisions) {
      const meant = index.candidates(written, file).map((candidate) => candidate.id);
      problems.push({
        rule: 'annotation-unknown',
        subject: written,
        detail: file,
        message: `A comment names the decision ${written}, which ${meant.length > 0 ? 'could be several' : 'does not exist'}.`,
        hint: meant.length > 0 ? `Write ${inWords(meant, 3, 'or')}.` : 'Correct the number, or remove the annotation.',
        file,
        line,
      });
    }
  }
  return implementations;
}
