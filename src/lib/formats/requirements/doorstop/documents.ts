// Finds Doorstop's documents and their items, by Doorstop's own rules.
import { posix } from 'node:path';
import type { Loader } from '../../../core/load/loader.ts';
import { filesMatching, literal } from '../../../core/load/survey.ts';
import { type Problem, unreadable } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { entryOf, parseYaml, scalarText, type YamlNode } from '../../../core/read/yaml.ts';
import { nearestFile } from '../../../core/util/paths.ts';

export const SETTINGS_FILE = '.doorstop.yml';

export interface DocumentSettings {
  title: string;
  prefix: string;
  /** The prefix of the document above it. */
  parent?: string;
  isMarkdown: boolean;
  problems: Problem[];
}

export function readSettings(source: SourceText): DocumentSettings {
  const { documents, problems } = parseYaml(source);
  const textAt = (...keys: string[]) =>
    scalarText(keys.reduce<YamlNode | undefined>((node, key) => entryOf(node, key)?.value, documents[0]));
  const prefix = textAt('settings', 'prefix') ?? 'REQ';
  const format = textAt('settings', 'itemformat') ?? 'yaml';
  if (format !== 'yaml' && format !== 'markdown')
    problems.push(
      unreadable(source.file, `${source.file} has the item format "${format}".`, 'Write yaml or markdown.'),
    );
  const title = textAt('attributes', 'defaults', 'doc', 'title')?.replace(/\b_|_\b|\*/g, '') ?? prefix;
  return { title, prefix, parent: textAt('settings', 'parent'), isMarkdown: format === 'markdown', problems };
}

/** The settings file of each document. Listing that is enough, so items that are added later are read too. */
export async function findDocuments(loader: Loader, isWanted: (path: string) => boolean): Promise<string[]> {
  const { repository } = loader;
  const isSkipped = (file: string) =>
    repository.has(posix.join(posix.dirname(file), '.doorstop.skip')) ||
    nearestFile(file, '.doorstop.skip-all', repository) !== undefined;
  const files = (await filesMatching(loader, `**/${SETTINGS_FILE}`)).filter((file) => !isSkipped(file));
  const own = new Set(files.map((file) => posix.dirname(file)).filter(isWanted));
  const settings = [...(await loader.parse('doorstop settings', files, readSettings, {}))];
  const prefixes = new Set(settings.filter(([file]) => own.has(posix.dirname(file))).map(([, { prefix }]) => prefix));
  // A document such as `tests/docs` describes the project's tests, where one that lies deeper is their input.
  const isTestDocument = (file: string, { prefix, parent = '' }: DocumentSettings) =>
    file.split('/').length <= 3 && prefixes.has(parent) && !prefixes.has(prefix);
  return settings
    .filter(([file, read]) => own.has(posix.dirname(file)) || isTestDocument(file, read))
    .map(([file]) => literal(file));
}

/** Items lie in the document's folder or below it, but not in another document. */
export async function listItems(loader: Loader, settingsFile: string, settings: DocumentSettings): Promise<string[]> {
  const glob = posix.join(literal(posix.dirname(settingsFile)), settings.isMarkdown ? '**/*.md' : '**/*.{yml,yaml}');
  const exclusions = loader.config.requirements?.filter((pattern) => pattern.startsWith('!')) ?? [];
  const defaults = [glob, ...exclusions];
  const files = await loader.select({ setting: 'requirements', patterns: undefined, defaults, required: true });
  const isItem = (uid: string) => /^[\w.-]+\d$/.test(uid) || /^[-_.]\w+$/.test(uid.replace(settings.prefix, ''));
  return files.filter(
    (file) => isItem(posix.parse(file).name) && nearestFile(file, SETTINGS_FILE, loader.repository) === settingsFile,
  );
}
