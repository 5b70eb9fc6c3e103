import type { Loader } from './load/loader.ts';
import type { DeclarationSettings } from './model/config.ts';
import { type LineEdit, type Problem, unreadable } from './model/diagnostic.ts';
import type { ExceptionRow } from './model/exception.ts';
import type { ReportContent } from './model/report.ts';
import type { Declaration, MatrixRow } from './model/requirement.ts';
import { withoutComments } from './read/comments.ts';
import type { SourceText } from './read/reader.ts';
import { scanIds, type WrittenId } from './read/scan.ts';
import { inWords } from './util/text.ts';

declare module './model/requirement.ts' {
  interface Declaration {
    /** Its wording with the comments in it, where it has any. Older baselines hold the fingerprint of that. */
    commented?: Pick<Declaration['fields'], 'title' | 'statement'>;
  }
}

interface Format {
  name: string;
  /** What messages and pages call it. */
  label: string;
  /** Where `init` looks for such files. Without it, `init` looks for every file that has one of its `extensions`. */
  searchGlobs?: readonly string[];
}

/** One way of writing requirements down. */
export type RequirementFormat = FileFormat | Dialect;

interface SpecFormat extends Format {
  /** A format from outside changes this whenever its reader changes, since what it reads is cached. */
  version?: string;
  /** The files that are read when `requirements` is not set. */
  defaultGlobs?: readonly string[];
  /** For tools that give each feature a folder. The first group of `path` is the folder that `glob` starts in. */
  layouts?: readonly { path: RegExp; glob: string }[];
  /** Whether a file declares nothing, whatever it holds. */
  ignores?(file: string): boolean;
  /**
   * For a format that its files give away: their globs, which `init` takes over any guess. `isWanted` says which paths
   * to take, such as those that do not lie among tests or examples.
   */
  find?(loader: Loader, isWanted: (path: string) => boolean): Promise<string[]>;
}

/** Reads whole files. Where several formats fit a file, the last in the registry reads it. */
export interface FileFormat extends SpecFormat {
  /** In lower case, with no dot. */
  extensions: readonly string[];
  /** Only requirements tools write such files, so `init` needs no other sign that one is a spec. */
  isDedicated?: boolean;
  /** For a format that shares an extension with another, such as `.json`. */
  detect?(source: SourceText): boolean;
  /** The result is cached, as that of any `Reader` is. */
  read(source: SourceText, options: SpecOptions): Promise<SpecFacts>;
  /**
   * For what spans files, such as a shared grammar. It gets the facts of the files that this format read, if there are
   * any, and returns those that replace them. The facts that it gets are shared with later runs, so it must not change them.
   */
  load?(read: ReadonlyMap<string, ParsedSpec>, loader: Loader): Promise<Map<string, ParsedSpec>>;
  /** The edit that adds a requirement after `model`, written as that is. `lines` are those of its file. */
  draft?(model: Declaration, lines: string[], draft: Draft, options: SpecOptions): Promise<LineEdit>;
  /** The same for a file that has no requirement to follow, and may not exist yet. */
  draftFirst?(file: string, lines: string[], draft: Draft): Promise<LineEdit>;
}

/** A convention within another format, as Kiro is within Markdown. One file may mix several. */
export interface Dialect<Syntax = unknown> extends SpecFormat {
  /** The name of the format whose reader loads and applies it. */
  within: string;
  load(): Promise<Syntax>;
}

export interface SpecOptions {
  families: readonly string[] | undefined;
  declarations: DeclarationSettings;
  dialects: Dialect[];
  /** The project has levels, so an ID that is listed under `Traces to:` is a link and declares nothing. */
  readsTraces?: boolean;
}

export interface SpecFacts {
  declarations: Declaration[];
  exceptionRows?: ExceptionRow[];
  matrixRows?: MatrixRow[];
  /** The IDs that it took for the names of groups. Any other ID in the text that nothing declares is reported. */
  groups?: string[];
  /** The IDs in the file, where they cannot be had by scanning its text. */
  writtenIds?: WrittenId[];
  /** The file as Markdown, for the site. Without it, only a file that is Markdown is published. */
  document?: string;
  /** The other files whose requirements `document` shows. They get no page of their own. */
  documentIncludes?: string[];
  problems: Problem[];
}

/** What was read from a file, with the name of the format that read it and the IDs in its raw text. */
export interface ParsedSpec extends SpecFacts {
  format?: string;
  writtenIds: WrittenId[];
}

/** A requirement that is about to be written. */
export interface Draft {
  id: string;
  title: string;
  statement: string;
  priority?: string;
  source?: string;
}

/** One kind of file that a test run leaves. Where several formats fit a file, the last in the registry reads it. */
export interface ReportFormat extends Format {
  holds: 'results' | 'coverage' | 'faults';
  /** `start` is the first piece of the file, less leading white space. `xmlRoot` names an XML file's root element. */
  detect(file: { start: string; xmlRoot?: string }): boolean;
  /** A parser that adds what it reads to `content`. */
  open(content: ReportContent, options: ReportOptions): Promise<ReportParser>;
}

export interface ReportOptions {
  /** The property names that carry an ID. */
  markers: string[];
  /** Whether to keep failure messages and captured output. */
  failureText: boolean;
}

/** Takes a report's text piece by piece, and throws a `ReportError` where it cannot go on. */
export interface ReportParser {
  write(piece: string): void;
  end(): void;
  /** For a format whose start looks like that of others: whether what was read so far proves it to be this one. */
  isConfirmed?(): boolean;
}

/** The message follows the report's name. It never quotes the report, which may hold secrets. */
export class ReportError extends Error {
  readonly line: number;

  constructor(fault: string, line = 1) {
    super(fault);
    this.line = line;
  }
}

export function fileFormats(formats: readonly RequirementFormat[]): FileFormat[] {
  return formats.filter((format) => 'read' in format);
}

export function dialectsOf({ name }: FileFormat, formats: readonly RequirementFormat[]): Dialect[] {
  return formats.filter((format): format is Dialect => 'within' in format && format.within === name);
}

export function formatOf(source: SourceText, formats: readonly RequirementFormat[]): FileFormat | undefined {
  const name = source.file.toLowerCase();
  return fileFormats(formats).findLast(
    ({ extensions, detect }) => extensions.some((each) => name.endsWith(`.${each}`)) && (detect?.(source) ?? true),
  );
}

export function isDedicated(file: string, formats: readonly RequirementFormat[]): boolean {
  return formatOf({ file, text: '' }, formats)?.isDedicated === true;
}

/** The `Reader` of the files listed under `requirements` or `exceptions`. */
export function specReader(formats: readonly RequirementFormat[]) {
  return async (
    { file, text, written, bytes }: SourceText,
    settings: Omit<SpecOptions, 'dialects'>,
  ): Promise<ParsedSpec> => {
    const source = { file, text: withPlainHyphens(text), written, bytes };
    const asWritten = written ? { file, text: withPlainHyphens(written) } : source;
    const format = formatOf(source, formats);
    const read = async (source: SourceText) =>
      format
        ? format.read(source, { ...settings, dialects: dialectsOf(format, formats) })
        : refuseFormat(file, formats);
    const { groups, ...facts } = await read(source);
    const commented = commentedAmong(facts.declarations, source.text, asWritten.text);
    const reread = commented.length > 0 ? (await read(asWritten)).declarations : [];
    const fieldsAt = new Map(reread.map(({ id, line, fields }) => [`${line} ${id}`, fields]));
    for (const declared of facts.declarations)
      dropComments(declared, fieldsAt.get(`${declared.line} ${declared.id}`) ?? declared.fields);
    const named = new Set(groups);
    const isIgnored = formats.some(({ ignores }) => ignores?.(file));
    const writtenIds = isIgnored
      ? []
      : (facts.writtenIds ?? scanIds(asWritten, settings.declarations)).filter(({ id }) => !named.has(id));
    return { ...facts, format: format?.name, writtenIds };
  };
}

/** Word processors put a non-breaking hyphen into IDs, where it looks like the plain one that tests cite. */
function withPlainHyphens(text: string): string {
  return text.replace(/[\u2010\u2011](?<=[A-Z\d].)(?=[A-Z\d])/g, '-');
}

/** The declarations whose lines had a comment. */
function commentedAmong(declarations: Declaration[], text: string, written: string): Declaration[] {
  if (text === written) return [];
  const [lines, writtenLines] = [text.split('\n'), written.split('\n')];
  return declarations.filter(({ line, endLine }) =>
    lines.slice(line - 1, endLine).some((each, index) => each !== writtenLines[line - 1 + index]),
  );
}

/** A field of a ledger or sheet is Markdown too, and a document's field may hold what is left of an emptied comment. */
function dropComments(declared: Declaration, { title, statement }: Declaration['fields']): void {
  const { fields } = declared;
  for (const [name, value] of Object.entries(fields))
    if (typeof value === 'string' && value.includes('<!--'))
      Object.assign(fields, { [name]: withoutComments(value) || undefined });
  for (const own of declared.ownFields ?? []) own.text = withoutComments(own.text);
  declared.ownFields &&= declared.ownFields.filter(({ text }) => text !== '');
  if (title !== fields.title || statement !== fields.statement) declared.commented = { title, statement };
}

function refuseFormat(file: string, formats: readonly RequirementFormat[]): SpecFacts {
  const labels = fileFormats(formats).map(({ label }) => label);
  const message = `${file} is not in a format that holds requirements.`;
  const hint = `Narrow the glob to ${inWords(labels, labels.length)} files.`;
  return { declarations: [], problems: [unreadable(file, message, hint)] };
}
