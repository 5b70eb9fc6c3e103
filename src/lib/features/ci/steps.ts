import { existsSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, say } from '../../core/command.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { COMMENT_BYTES, inertLink } from '../../core/report/markdown.ts';
import { analyzeSince } from '../baseline/compare.ts';
import { compareWithRef } from '../diff/compare.ts';
import type { BranchOptions } from './git-store.ts';
import { findHost, type Host, type Pages } from './hosts.ts';
import { formatMarkdown } from './markdown.ts';
import { PagesBranch } from './pages-branch.ts';
import type { Limits } from './previews.ts';
import { RELEASES_FOLDER } from './releases.ts';

/** Room in the comment for the marker, the preview's link and the notes, which are added later. */
const RESERVED_BYTES = 3000;
const NOTES_IN_COMMENT = 5;
/** The exit code of an export that must not be deployed. GitLab's pipeline shows it as a warning. */
const NOT_DEPLOYED = 3;

export async function summary(options: CommonOptions & { compare?: string; history?: string; link?: string }) {
  const { compare, history, link } = options;
  const workspace = await openWorkspace(options);
  const analysis = await analyzeSince(workspace, compare);
  const comparison = compare ? await compareWithRef(workspace, analysis, compare, history) : undefined;
  process.stdout.write(formatMarkdown(analysis, { comparison, link, limit: COMMENT_BYTES - RESERVED_BYTES }));
}

interface PagesOptions extends BranchOptions {
  pages: 'auto' | 'public' | 'off';
}

interface PublishOptions extends PagesOptions, Limits {
  preview?: number;
  release?: string;
  comment?: string;
}

/** What became of a site. It is filled in step by step, so that the comment can tell it even after a failure. */
interface Outcome {
  address?: string;
  notes: string[];
}

export async function publish(folder: string, options: PublishOptions): Promise<void> {
  const { preview, comment } = options;
  const host = findHost(process.env);
  const outcome: Outcome = { notes: [] };
  try {
    await publishSite(folder, options, host, outcome);
  } catch (error) {
    outcome.notes.push("Publishing failed, so any preview may be of an earlier commit. The job's log says why.");
    // The first failure is the one to show. A job that built no site wrote no summary either.
    if (preview && comment && existsSync(comment))
      await host?.comment(preview, commentText(comment, outcome, host)).catch(warn);
    throw error;
  }
  if (outcome.address) say(`Published at ${outcome.address}`);
  for (const note of outcome.notes) warn(note);
  if (!(preview && comment)) return;
  if (host) await host.comment(preview, commentText(comment, outcome, host));
  else warn('No comment was written: neither GITHUB_TOKEN nor TRACEBOOK_TOKEN is set in a CI job.');
}

async function publishSite(folder: string, options: PublishOptions, host: Host | undefined, outcome: Outcome) {
  const { preview, release } = options;
  const branch = new PagesBranch(options);
  const keepHistory = async () => void (preview || release || (await branch.keepHistory(folder)));
  if (options.pages === 'off') {
    await keepHistory();
    return say('The site is not published, since TRACEBOOK_PAGES is off.');
  }

  // Results that are not recorded now cannot be backfilled, so they are kept even when the host's API is down.
  const { pages, closed } = await askHost(host, branch, options).catch(async (error) => {
    await keepHistory();
    throw error;
  });
  if (preview && closed.includes(preview)) return say(`Number ${preview} is closed, so it gets no preview.`);
  if (isWithheld(pages, options)) {
    await keepHistory();
    if (host?.name === 'GitHub') await branch.reserve();
    return void outcome.notes.push(WITHHELD);
  }

  const { previews, notes } = await (preview
    ? branch.publishPreview(folder, preview, options, closed)
    : release
      ? branch.publishRelease(folder, release, options, closed)
      : branch.publishMain(folder, options, closed));
  outcome.notes.push(...notes);
  say(`Pushed to ${options.branch}.`);
  if (pages.obstacle) outcome.notes.push(pages.obstacle);
  if (!host || !pages.address) return;
  if (release) outcome.address = `${pages.address}${RELEASES_FOLDER}/${release}/`;
  else if (!preview) outcome.address = pages.address;
  else if (previews.includes(preview)) outcome.address = `${pages.address}pr-${preview}/changes.html`;
  outcome.notes.push(...(await host.deploy(preview !== undefined)));
}

/** Every preview is asked about, since GitHub starts no workflow when a pull request with conflicts is closed. */
async function askHost(host: Host | undefined, branch: PagesBranch, { preview, branch: name }: PublishOptions) {
  const closed: number[] = [];
  if (!host) return { pages: { leaks: false } as Pages, closed };
  for (const number of new Set([...branch.previews(), ...(preview ? [preview] : [])]))
    if (await host.isClosed(number)) closed.push(number);
  return { pages: await host.pages(name), closed };
}

const WITHHELD =
  'The site is not published, since the repository is private and its Pages address would be public. ' +
  'Restrict access to Pages, or set TRACEBOOK_PAGES in the pipeline: to public to publish it anyway, or to off.';

function isWithheld({ leaks }: Pages, { pages }: PagesOptions): boolean {
  return leaks && pages !== 'public';
}

function commentText(file: string, { address, notes }: Outcome, { runUrl }: Host): string {
  const artifact = runUrl ? [`The site is in the artifacts of ${inertLink('this run', runUrl)}.`] : [];
  const lead = address ? [`**${inertLink('Open the preview', address)}**`] : artifact;
  return [...lead, ...notes.slice(-NOTES_IN_COMMENT).map((note) => `> ${note}`), readFileSync(file, 'utf8')].join(
    '\n\n',
  );
}

/** On GitHub a warning is an annotation too, since nobody opens the log of a job that passed. */
function warn(note: string | Error): void {
  say(`${process.env.GITHUB_ACTIONS ? '::warning::' : ''}${note instanceof Error ? note.message : note}`);
}

export async function unpublish(
  number: number | undefined,
  options: BranchOptions & { release?: string },
): Promise<void> {
  const { release } = options;
  if (!number === !release) throw new UsageError("Give either a pull request's number or --release NAME.");
  const host = findHost(process.env);
  const branch = new PagesBranch(options);
  const wasThere = await (release ? branch.removeRelease(release) : branch.removePreview(number as number));
  say(`${options.branch} holds no ${release ? `release ${release}` : `pr-${number}`}.`);
  if (host && wasThere && (await host.pages(options.branch)).address)
    for (const note of await host.deploy(!release)) warn(note);
}

export async function exportSite(folder: string, options: PagesOptions): Promise<void> {
  const host = findHost(process.env);
  // GitLab deploys the folder `public` when the job succeeds, so failing is the only way to stop it.
  const refusal = host?.name === 'GitLab' && basename(resolve(folder)) === 'public' && (await refusalOf(host, options));
  if (!refusal) return new PagesBranch(options).exportAll(folder);
  warn(refusal);
  process.exitCode = NOT_DEPLOYED;
}

async function refusalOf(host: Host, options: PagesOptions): Promise<string | undefined> {
  if (options.pages === 'off') return 'Nothing is deployed, since TRACEBOOK_PAGES is off.';
  const pages = await host.pages(options.branch);
  return pages.obstacle ?? (isWithheld(pages, options) ? WITHHELD : undefined);
}
