import { analyzeRepository, type Workspace } from '../../core/analyze.ts';
import { analyzeCommit, type CommitAnalysis, openBase, withoutReports } from '../../core/analyze-commit.ts';
import { inputsOf } from '../../core/load/facts.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { shortHash } from '../../core/model/revision.ts';
import { decode } from '../../core/read/reader.ts';
import { branchInCi, headInCi, readHead } from '../../core/repository/commits.ts';
import { uncommittedFiles } from '../../core/repository/git.ts';
import type { Repository } from '../../core/repository/repository.ts';
import { withIgnoredFiles } from '../../core/repository/with-ignored.ts';
import { inWords } from '../../core/util/text.ts';
import { unreadFiles } from '../history/measure.ts';
import { isMeasured } from '../history/snapshot.ts';
import { historyFolder, readStore } from '../history/store.ts';
import { measuredFiles } from '../proof/lines.ts';
import { compareSides } from './changes.ts';
import type { Comparison } from './model.ts';
import { editsRun } from './ran.ts';
import { linkedFiles } from './touched.ts';

/**
 * What changed between the merge base of `ref` and the working tree, of which `current` is the analysis.
 * `history` is a folder of snapshots, in place of the setting. Throws a `UsageError` if the base cannot be had.
 */
export async function compareWithRef(
  workspace: Workspace,
  current: Analysis,
  ref: string,
  history?: string,
): Promise<Comparison> {
  const { repository, config } = workspace;
  const head = await readHead(repository.directory);
  const base = await openBase(workspace, ref);
  const past = await analyzeBase(workspace, current, ref).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`The base, ${shortHash(base.commit)}, cannot be read. ${error.message}`);
  });
  const { supplied } = current.run;
  const before = past.analysis;
  const after = supplied ? await analyzeRepository({ ...workspace, config: withoutReports(config) }) : current;
  const stored = supplied ? readStore(historyFolder(workspace, history), base.commit) : undefined;
  const snapshot = stored?.snapshots.get(base.commit)?.snapshot;
  const recorded = snapshot && isMeasured(snapshot) && snapshot.results ? snapshot : undefined;

  const behind = [...new Set([...linkedFiles(before), ...linkedFiles(after), ...measuredFiles(current)])];
  const changedFiles = await readChanged(past.files, repository, behind);
  const ran = editsRun(changedFiles, current);
  const inputs = new Set([...inputsOf(before), ...inputsOf(after), ...behind, config.file]);
  const uncommitted = [...(await uncommittedFiles(repository.directory))].some((file) => inputs.has(file));
  return {
    schema: 1,
    base: { ref, commit: base.commit },
    head: {
      commit: await headInCi(repository.directory, head.commit),
      branch: current.revision.branch ?? branchInCi(),
      uncommitted,
    },
    basis: recorded ? 'results' : 'source',
    notes: [
      ...(supplied && !recorded
        ? ['The base has no snapshot with test results, so the reports are not compared.']
        : []),
      ...(stored?.damaged.map(({ file, fault }) => `The base's snapshot, ${file}, ${fault}.`) ?? []),
      ...limitsOf(past, after),
      ...ran.notes,
    ],
    ...compareSides(
      { before, after, current, recorded, changedFiles, ran: ran.byRequirement },
      workspace.registry.rules,
    ),
  };
}

async function analyzeBase(workspace: Workspace, current: Analysis, ref: string) {
  const base = await openBase(workspace, ref);
  const files = withIgnoredFiles(base.tree, workspace.repository);
  const past = await analyzeCommit(workspace, base, files);
  // An ignored file that only the base reads may be private, and its text would be published as removed.
  const inUse = new Set(inputsOf(current));
  const isPrivate = (file: string) => !inUse.has(file) && !base.tree.has(file) && files.has(file);
  if (![...inputsOf(past.analysis)].some(isPrivate)) return { ...past, files };
  return { ...(await analyzeCommit(workspace, base)), files: base.tree };
}

function limitsOf({ analysis: before, borrowedConfig }: CommitAnalysis, after: Analysis): string[] {
  const [unreadBefore, unreadAfter] = [inWords(unreadFiles(before)), inWords(unreadFiles(after))];
  return [
    borrowedConfig && 'The base has no config that can be read, so it was read with the current one.',
    unreadBefore && `At the base, ${unreadBefore} cannot be read, so what was there may be listed as new.`,
    unreadAfter && `${unreadAfter} cannot be read, so what is there may be listed as removed or lost.`,
  ].flatMap((note) => note || []);
}

/** The lines of those files whose text differs between two trees. Line ends make no difference. */
async function readChanged(before: Repository, after: Repository, files: readonly string[]) {
  const [old, current] = await Promise.all([before.read(files), after.read(files)]);
  const changed = new Map<string, { before: string[]; after: string[] }>();
  for (const [index, file] of files.entries()) {
    const [was, now] = [old[index], current[index]];
    if (was instanceof Uint8Array && now instanceof Uint8Array && Buffer.compare(was, now) === 0) continue;
    const [had, has] = [textOf(was), textOf(now)];
    const areOtherBytes = had === undefined && was instanceof Uint8Array;
    if (had !== has || areOtherBytes)
      changed.set(file, { before: had?.split('\n') ?? [], after: has?.split('\n') ?? [] });
  }
  return changed;
}

function textOf(bytes: Uint8Array | Error | undefined): string | undefined {
  const text = bytes && decode(bytes);
  return typeof text === 'string' ? text : undefined;
}
