import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Workspace } from '../../core/analyze.ts';
import type { Draft } from '../../core/format.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { applyLineEdits, UsageError } from '../../core/model/diagnostic.ts';
import { isId, localId } from '../../core/model/id.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { isReadAsBytes } from '../../core/read/reader.ts';
import { printable } from '../../core/report/text.ts';
import { readForEditing, writeAtomically } from '../../core/repository/disk.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { collapseSpace, inWords } from '../../core/util/text.ts';
import { refuse } from '../../formats/requirements/draft.ts';
import { editsFor, isNested } from './edits.ts';
import { analyzeWith, type DraftOptions, Interview, openProject } from './interview.ts';
import { nextId } from './next-id.ts';

type Options = DraftOptions & Partial<Record<'statement' | 'family' | 'file' | 'priority' | 'source', string>>;

export async function newRequirement(options: Options): Promise<void> {
  const { workspace, root, analysis } = await openProject(options);
  const interview = new Interview(options);
  const title = collapseSpace(await interview.require(options.title, 'What is it called, in a few words?', '--title'));
  const statement =
    (await interview.ask(options.statement, 'What must be true, in words that a test could check?')) ?? title;
  await interview.warnOfSimilar(analysis, 'requirement', title, `${title} ${statement}`);
  const placement = await choosePlacement(analysis.requirements, options, interview);
  const priority = await interview.ask(
    options.priority,
    'How much does it matter (critical, high, medium, low; Enter to skip)?',
  );
  const source = await interview.ask(options.source, 'Which decision or request does it come from (Enter to skip)?');
  const draft = { id: await nextId(placement, analysis, root), title, statement, priority, source };

  const textOf = (file: string) =>
    existsSync(join(root, file)) && !isReadAsBytes(file) ? readForEditing(root, file) : '';
  for (const model of [placement.model?.markdown, placement.model?.ledger])
    if (model?.variant && !isId(model.id)) refuse(model, 'IDs that are not a prefix and a number');
  const edits = await editsFor(placement, draft, textOf, analysis);
  const texts = new Map(edits.map((edit) => [edit.file, applyLineEdits(textOf(edit.file), [edit])]));
  const id = await confirmReadable(workspace, analysis, texts, draft);
  for (const { file, line, lines } of edits) {
    if (options.dryRun) console.log(lines.map((text) => text.replace(/\S.*/, printable)).join('\n'));
    else writeAtomically(join(root, file), texts.get(file) ?? '');
    const at = line + lines.findIndex((text) => text.includes(draft.id));
    console.log(printable(`${options.dryRun ? 'Would add' : 'Added'} ${id} at ${file}:${at}`));
  }
  console.error(`It is uncovered until a test cites ${id}.`);
}

/** Reads the project as it would be, and gives the draft's full ID if that is the only change. */
async function confirmReadable(
  workspace: Workspace,
  before: Analysis,
  texts: Map<string, string>,
  draft: Draft,
): Promise<string> {
  const after = await analyzeWith(workspace, texts);
  const wording = new Map(before.requirements.map(({ id, statement }) => [id, statement]));
  const [added, ...changed] = after.requirements.filter(({ id, statement }) => wording.get(id) !== statement);
  const isWhole = after.requirements.length === before.requirements.length + 1 && changed.length === 0;
  if (added && isWhole && localId(added.id) === draft.id) return added.id;
  const cause = added
    ? 'adding it would change how the other requirements are read. Keep the statement to plain sentences'
    : after.diagnostics.some(({ rule }) => rule === 'file-unreadable')
      ? 'the layout there could not be followed. Add it by hand'
      : 'it would not be read as a requirement there. Check the file against `requirements`, and the family against `families`, in the config';
  throw new UsageError(`Nothing was written to ${[...texts.keys()].join(' or ')}, because ${cause}.`);
}

interface Placement {
  file: string;
  family: string;
  /** An ID whose separator and padding the new one copies. */
  example: string;
  /** The requirement that the draft follows and takes its style from. None in a file that has no requirement yet. */
  model?: Requirement;
}

/** Settles the file and the family, asking only where there is a choice. */
async function choosePlacement(
  requirements: Requirement[],
  given: { file?: string; family?: string },
  interview: Interview,
): Promise<Placement> {
  const choose = async (choices: string[], noun: string, flag: string) => {
    const distinct = [...new Set(choices)];
    if (distinct.length === 1) return distinct[0] as string;
    const listed = distinct.length > 0 ? ` (${inWords(distinct, 12, 'or')})` : '';
    return interview.require(undefined, `Which ${noun}${listed}?`, flag);
  };
  const inFile = (file: string) => requirements.filter((each) => each.file === file || each.ledger?.file === file);
  const named = given.file === undefined ? undefined : posix.normalize(normalisePath(given.file));
  const families = (named === undefined ? requirements : inFile(named)).map(({ family }) => family);
  const asked = given.family ?? (requirements.length === 0 ? 'REQ' : await choose(families, 'family', '--family'));
  const wanted = asked.replace(/[-_]$/, '');
  if (!isId(`${wanted}-1`))
    throw new UsageError(`"${asked}" cannot start an ID. Write a prefix such as REQ or REQ-AUTH.`);

  const members = requirements.filter(({ family }) => family.toLowerCase() === wanted.toLowerCase());
  const documents = members.filter(({ markdown }) => markdown);
  const homes = [documents, members, requirements].find(({ length }) => length > 0)?.map(({ file }) => file);
  const file = named ?? (homes ? normalisePath(await choose(homes, 'file', '--file')) : 'spec/requirements.md');
  const lineIn = (each: Requirement) => (each.file === file ? each.line : (each.ledger?.line ?? 0));
  const neighbours = inFile(file)
    .filter((each) => !isNested(each))
    .sort((a, b) => lineIn(a) - lineIn(b));
  const model = neighbours.findLast((each) => each.family === members[0]?.family) ?? neighbours.at(-1);
  const example = (model && members.includes(model) ? model : (members[0] ?? model))?.id ?? 'REQ-001';
  return { file, family: members[0]?.family ?? wanted, example, model };
}
