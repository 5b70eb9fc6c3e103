import { posix } from 'node:path';
import { type Config, settingLocation } from '../model/config.ts';
import { type Problem, unreadable } from '../model/diagnostic.ts';
import { emptyComments, findComments, mayHoldComment, type Span } from '../read/comments.ts';
import {
  decode,
  isMarkdownFile,
  isReadAsBytes,
  type Reader,
  type ReaderInput,
  type SourceText,
  sourceOf,
} from '../read/reader.ts';
import { OpenError } from '../repository/disk.ts';
import { blobHash, type ClosedFolder, globMatcher, type Repository } from '../repository/repository.ts';
import { memoise } from '../util/collections.ts';
import { normalisePath } from '../util/paths.ts';
import { compareText } from '../util/text.ts';
import type { ParseCache } from './cache.ts';
import { progressOf } from './progress.ts';
import { WorkerPool } from './worker-pool.ts';

/** A setting that names files by globs. */
interface FileSetting {
  /** The setting's dotted path. */
  setting: string;
  patterns: readonly string[] | undefined;
  defaults?: readonly string[];
  /** Whether an empty glob would hide promises, and not just proof, which makes it an error. */
  required?: boolean;
  /** Whether the project has no known use for these files, so that a folder that cannot be opened is no fault. */
  speculative?: boolean;
}

const DATA_FILE = /\.(rst|ya?ml|toml|json|csv|tsv|sdoc|sgra)$/i;

interface Content {
  bytes: Uint8Array | Error;
  hash?: string;
  text?: string | Error;
}

/** A tree that outlives an edit gives the same bytes for a file that is unchanged, so its hash and text are kept too. */
const contentsByName = memoise((_bytes: Content['bytes']) => new Map<string, Content>());

/** Finds, reads and parses a repository's files, and gathers the problems met on the way. */
export class Loader {
  readonly repository: Repository;
  readonly config: Config;
  readonly problems: Problem[] = [];
  private readonly cache: ParseCache;
  private readonly contents = new Map<string, Content>();
  private readonly parsed = new Set<string>();
  private readonly workers = new WorkerPool();

  constructor(repository: Repository, config: Config, cache: ParseCache) {
    this.repository = repository;
    this.config = config;
    this.cache = cache;
  }

  /** The sorted files that a setting names. A pattern that starts with `!` takes files out. */
  async select({ setting, patterns, defaults = [], required = false, speculative }: FileSetting): Promise<string[]> {
    const files = new Set<string>();
    const closed: ClosedFolder[] = [];
    const exclusions: ((path: string) => boolean)[] = [];
    for (const [index, pattern] of (patterns ?? defaults).entries()) {
      if (pattern.startsWith('!')) {
        exclusions.push(globMatcher(normalisePath(pattern.slice(1))));
        continue;
      }
      const closedBefore = closed.length;
      const matched = await this.repository.glob(normalisePath(pattern), (folder) => {
        if (required || !(speculative || folder.isUntracked)) closed.push(folder);
      });
      for (const file of matched) files.add(file);
      if (matched.length > 0 || closed.length > closedBefore || !patterns) continue;
      this.problems.push({
        rule: 'glob-empty',
        severity: required ? 'error' : 'warning',
        subject: setting,
        detail: pattern,
        message: `\`${setting}\` names ${pattern}, which matches no file.`,
        hint: 'Correct or remove it. Paths start at the root, a folder needs /** after it, and wildcards skip ignored files.',
        ...outsideRoot(setting, pattern),
        ...settingLocation(this.config, ...setting.split('.'), index),
      });
    }
    const isWanted = (path: string) => !exclusions.some((excludes) => excludes(path));
    for (const folder of closed) if (isWanted(folder.path)) this.reportClosed(folder, setting);
    return [...files].filter(isWanted).sort(compareText);
  }

  /** Several settings may reach one folder, which is reported once. */
  reportClosed({ path, fault, remedy = 'Make it readable', isLink }: ClosedFolder, setting?: string): void {
    if (this.problems.some(({ rule, file }) => rule === 'file-unreadable' && file === path)) return;
    const hint = `${remedy}${setting ? `, or leave it out of \`${setting}\` with the pattern "!${path}/**"` : ''}.`;
    this.problems.push(
      unreadable(path, `The ${isLink ? 'link' : 'folder'} ${path} ${fault}, so nothing in it counts.`, hint),
    );
  }

  /** The text of each file that can be read. The others become problems. */
  async texts(files: readonly string[]): Promise<SourceText[]> {
    await this.fetch(files);
    const sources = files.flatMap((file) => this.inputOf(file) ?? []).map(sourceOf);
    return sources.map(({ written, ...source }) => source);
  }

  /**
   * Runs a reader over each file that can be read, or takes its facts from the cache, and gathers their problems.
   * The facts are shared with later runs, so nothing may change them. `name` is unique to the reader.
   */
  async parse<Options, Facts extends { problems: Problem[] }>(
    name: string,
    files: readonly string[],
    reader: Reader<Options, Facts>,
    options: Options,
    { isIncidental = false } = {},
  ): Promise<Map<string, Facts>> {
    // A file that is read only for its links or headings may still be a spec that nothing accounts for.
    if (!isIncidental) for (const file of files) this.parsed.add(file);
    const { jobs, unread } = await this.prepare(name, files, options);
    const step = progressOf(`Reading ${name}`, unread.length);
    for (const { job, input } of unread.toReversed()) {
      let json = await this.workers.take(job.key);
      // Strings that were cut from a text keep all of it in memory. Those that come from JSON do not.
      if (json === undefined && 'code' in input) json = JSON.stringify(await reader(sourceOf(input), options));
      job.facts = json === undefined ? await reader(sourceOf(input), options) : JSON.parse(json);
      this.cache.set(job.key, job.facts, json);
      step();
    }
    const parsed = new Map(jobs.flatMap(({ file, facts }) => (facts ? [[file, facts as Facts] as const] : [])));
    for (const facts of parsed.values()) for (const problem of facts.problems) this.problems.push(problem);
    return parsed;
  }

  /** Whether some reader has been given the file. */
  hasParsed(file: string): boolean {
    return this.parsed.has(file);
  }

  /** Does some reading, and drops the problems that it meets. */
  async quietly<Result>(read: () => Promise<Result>): Promise<Result> {
    const { length } = this.problems;
    const result = await read();
    this.problems.length = length;
    return result;
  }

  /** A loader for another version of the files. It shares the parses, and keeps its problems to itself. */
  over(repository: Repository): Loader {
    return new Loader(repository, this.config, this.cache);
  }

  close(): void {
    this.workers.stop();
    this.cache.save?.();
  }

  /** Finds what the cache lacks, and starts the worker thread on it. Call it early to give `parse` a head start. */
  async prepare(name: string, files: readonly string[], options: unknown) {
    await this.fetch(files.filter((file) => !this.repository.blobHash?.(file)));
    const salt = `${name}\0${JSON.stringify(options)}`;
    const jobs = files.map((file) => {
      const key = `${salt}\0${file}\0${this.hashOf(file)}`;
      return { file, key, facts: this.cache.get(key) };
    });
    const missed = jobs.filter(({ facts }) => !facts);
    await this.fetch(missed.map(({ file }) => file));
    const unread = missed.flatMap((job) => {
      const input = this.inputOf(job.file);
      return input ? { job, key: job.key, input } : [];
    });
    // A commit has few files that were not parsed before, and a new thread for each commit costs more than it saves.
    if (this.repository.directory) this.workers.offer(name, options, unread);
    return { jobs, unread };
  }

  private async fetch(files: readonly string[]): Promise<void> {
    const wanted = files.filter((file) => !this.contents.has(file));
    if (wanted.length === 0) return;
    for (const [index, bytes] of (await this.repository.read(wanted)).entries()) {
      const file = wanted[index] as string;
      const content = contentsByName(bytes).get(file) ?? { bytes };
      contentsByName(bytes).set(file, content);
      this.contents.set(file, content);
    }
  }

  /** Git's own hash, so that the working tree and every commit share cached facts. */
  hashOf(file: string): string | undefined {
    const known = this.repository.blobHash?.(file);
    const content = this.contents.get(file);
    if (known || !(content?.bytes instanceof Uint8Array)) return known;
    const { bytes } = content;
    content.hash ??= blobHash('sha1', () => [bytes]);
    return content.hash;
  }

  private withEmptyComments(source: SourceText): SourceText {
    const { file, text } = source;
    if (!isMarkdownFile(file) || !mayHoldComment(source)) return source;
    const key = `comments\0${file}\0${this.hashOf(file)}`;
    const cached = this.cache.get(key) as Span[] | undefined;
    const comments = cached ?? findComments(source);
    if (!cached) this.cache.set(key, comments);
    return { file, text: emptyComments(text, comments), written: text };
  }

  private inputOf(file: string): ReaderInput | undefined {
    const content = this.contents.get(file) as Content;
    const { bytes } = content;
    if (bytes instanceof Uint8Array && isReadAsBytes(file)) return { file, text: '', bytes };
    if (bytes instanceof Uint8Array && !isMarkdownFile(file) && !DATA_FILE.test(file)) return { file, code: bytes };
    content.text ??= decode(bytes);
    const { text } = content;
    if (typeof text === 'string') return this.withEmptyComments({ file, text });
    if (text instanceof OpenError && text.folder)
      return void this.reportClosed({ path: text.folder, fault: text.message });
    const hint = 'Correct that, or leave the file out in the config with a pattern that starts with "!".';
    this.problems.push(unreadable(file, `${file} ${text.message}.`, hint));
    return undefined;
  }
}

/** The truer words for a path that climbs out of the root, where its files may well exist. */
function outsideRoot(setting: string, path: string): Pick<Problem, 'message' | 'hint'> | undefined {
  if (!/^\.\.(\/|$)/.test(posix.normalize(normalisePath(path)))) return undefined;
  return {
    message: `\`${setting}\` names ${path}, which is outside the root, so it is not read.`,
    hint: 'Give --root a folder that holds these files too, or bring them in as a submodule.',
  };
}

/** The one file that a setting names, or else its default if that exists. `[]` names none. */
export function selectFile(
  { repository, config, problems }: Loader,
  setting: string,
  written: string | [] | undefined,
  { fallback, hint }: { fallback?: string; hint?: string } = {},
): string | undefined {
  const path = written ?? fallback;
  if (typeof path !== 'string') return undefined;
  const file = normalisePath(path);
  if (repository.has(file)) return file;
  if (written === undefined) return undefined;
  problems.push({
    rule: 'glob-empty',
    severity: 'error',
    subject: setting,
    detail: path,
    message: `\`${setting}\` names ${path}, and there is no such file.`,
    hint: hint ?? 'Correct or remove it. It takes one path, which starts at the root.',
    ...outsideRoot(setting, path),
    ...settingLocation(config, ...setting.split('.')),
  });
  return undefined;
}
