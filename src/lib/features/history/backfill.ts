import { openWorkspace, type Workspace } from '../../core/analyze.ts';
import { analyzeCommit } from '../../core/analyze-commit.ts';
import { type CommonOptions, type HistoryOptions, say } from '../../core/command.ts';
import { progressOf } from '../../core/load/progress.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { type Commit, shortHash } from '../../core/model/revision.ts';
import type { Ancestry } from '../../core/repository/commits.ts';
import {
  findCommit,
  isShallow,
  listAncestry,
  readCommits,
  readHead,
  UNSHALLOW,
} from '../../core/repository/commits.ts';
import { GitError } from '../../core/repository/git.ts';
import { plural } from '../../core/util/text.ts';
import { heaviestLine } from './load.ts';
import { hasStates, snapshotOf, unreadFiles } from './measure.ts';
import { isMeasured } from './snapshot.ts';
import { displayPath, folderToWrite, readStoreAndWarn, saveSnapshot, snapshotName, warn } from './store.ts';

type BackfillOptions = CommonOptions & HistoryOptions & { limit: number };

/** Adds snapshots of past commits until the folder has `limit` of them, so a second run has nothing to do. */
export async function backfill(options: BackfillOptions): Promise<void> {
  const workspace = await openWorkspace(options);
  const { directory } = workspace.repository;
  const folder = folderToWrite(workspace, options);
  await readHead(directory);
  if (await isShallow(directory)) warn(`This clone is shallow, so its older commits cannot be read. ${UNSHALLOW}`);

  const stored = readStoreAndWarn(folder);
  const ancestry = await listAncestry(directory);
  const snapshots = ancestry.flatMap(({ commit }) => stored.snapshots.get(commit)?.snapshot ?? []);
  const line = densestLine(ancestry);
  const start = await firstCommitWithSpec(workspace, line);
  // This is not an error, so that a project with only decisions can use the same CI steps as any other.
  if (!start) return say('Wrote nothing: the last commit holds no requirements or gates. Are they committed?');
  const candidates = ancestry.slice(ancestry.findIndex(({ commit }) => commit === start));
  const onLine = new Set(line);
  const damaged = new Set(stored.damaged.map(({ file }) => file));
  const picked = spreadOverTime(
    candidates.filter(({ commit }) => !damaged.has(snapshotName(commit))),
    options.limit - snapshots.filter(({ origin }) => origin === 'backfilled').length,
    onLine,
    new Set(snapshots.map(({ commit }) => commit)),
  );
  // Gaps are tried again, since their missing files may have been fetched.
  const retried = snapshots.filter((snapshot) => snapshot.origin === 'backfilled' && !isMeasured(snapshot));
  const hashes = [...picked, ...retried].map(({ commit }) => commit);

  let written = 0;
  let gaps = 0;
  const commits = await readCommits(directory, hashes);
  const step = progressOf('Reading commits', commits.size);
  for (const commit of commits.values()) {
    const measured = await tryAnalyzeCommit(workspace, commit);
    step();
    // A branch that forked before the spec was written is skipped.
    if (!onLine.has(commit.commit) && hasNoSpec(measured)) continue;
    const snapshot = snapshotOf(commit, 'backfilled', measured);
    if (!isMeasured(snapshot)) warn(`${shortHash(commit.commit)} is a gap. ${snapshot.gap}`);
    if (saveSnapshot(folder, snapshot).keptBecause) continue;
    if (isMeasured(snapshot)) written++;
    else gaps++;
    if ((written + gaps) % 25 === 0) warn(`Read ${written + gaps} of ${hashes.length} commits.`);
  }

  const total = new Set([...snapshots, ...picked].map(({ commit }) => commit)).size;
  const wrote = `Wrote ${plural(written, 'snapshot')}${gaps > 0 ? ` and ${plural(gaps, 'gap')}` : ''} to ${displayPath(folder)}.`;
  const since = `${plural(candidates.length, 'commit')} since ${shortHash(start)}, the first with requirements or gates`;
  say(`${wrote} It samples ${since}.${total < candidates.length ? ' Raise --limit for more.' : ''}`);
}

/** A commit on a side branch is picked only if it is this many times farther from the others than any on the main line. */
const MAIN_LINE_WEIGHT = 4;

/** The line of descent with the shortest waits between commits. It follows a merged branch if the work was done there. */
function densestLine(ancestry: readonly Ancestry[]): string[] {
  const first = ancestry[0]?.date ?? '';
  return heaviestLine(
    ancestry,
    ({ date }, parent) => 1 - ((Date.parse(date) - Date.parse(parent?.date ?? first)) / 1000) ** 2,
  );
}

/**
 * Picks commits spread over time: the two ends, and then again and again the commit farthest from any that is picked
 * or already `taken`. The result is in the order of `commits`.
 */
export function spreadOverTime<Node extends Ancestry>(
  commits: readonly Node[],
  count: number,
  line: ReadonlySet<string>,
  taken: ReadonlySet<string>,
): Node[] {
  // A millisecond for each place in the order tells apart the commits of one second.
  const candidates = commits.map((node, place) => ({
    node,
    time: Date.parse(node.date) + place,
    weight: line.has(node.commit) ? MAIN_LINE_WEIGHT : 1,
    distance: Number.MAX_SAFE_INTEGER,
    isPicked: false,
  }));
  type Candidate = (typeof candidates)[number];
  const open = new Set(candidates);
  const markTaken = (chosen: Candidate) => {
    open.delete(chosen);
    for (const other of open) other.distance = Math.min(other.distance, Math.abs(other.time - chosen.time));
  };
  for (const candidate of candidates) if (taken.has(candidate.node.commit)) markTaken(candidate);

  const ends = [candidates.at(-1), candidates[0]];
  for (let left = count; left > 0 && open.size > 0; left--) {
    const next =
      ends.find((end) => end && open.has(end)) ??
      [...open].reduce((best, other) => (other.distance * other.weight > best.distance * best.weight ? other : best));
    next.isPicked = true;
    markTaken(next);
  }
  return candidates.filter(({ isPicked }) => isPicked).map(({ node }) => node);
}

/** Bisects for the commit that began the spec, so that no sample is spent on the time before it. */
async function firstCommitWithSpec(workspace: Workspace, line: string[]): Promise<string | undefined> {
  const isEmptyAt = async (place: number) => {
    const commit = await findCommit(workspace.repository.directory, line[place] ?? '');
    return commit !== undefined && hasNoSpec(await tryAnalyzeCommit(workspace, commit));
  };
  let [low, high] = [0, line.length];
  // Where the first commit has a spec, a later period without one is a gap, not the start.
  if (!(await isEmptyAt(0))) high = 0;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (await isEmptyAt(middle)) low = middle + 1;
    else high = middle;
  }
  return line[low];
}

/** The analysis, or why there is none. */
async function tryAnalyzeCommit(workspace: Workspace, commit: Commit): Promise<Analysis | string> {
  try {
    return (await analyzeCommit(workspace, commit)).analysis;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (!(error instanceof GitError)) return error.message;
    // A gap's reason is published, and git's words may hold local paths.
    warn(error.message);
    return 'Some of its files are missing from this clone, or damaged.';
  }
}

function hasNoSpec(measured: Analysis | string): boolean {
  return typeof measured !== 'string' && !hasStates(measured) && unreadFiles(measured).length === 0;
}
