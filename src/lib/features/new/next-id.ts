import { posix } from 'node:path';
import { fileFormats } from '../../core/format.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { scopeOf } from '../../core/model/config.ts';
import { familyOf, folderOf, isId, localId } from '../../core/model/id.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { git, hasRepository } from '../../core/repository/git.ts';

const PATCHES = ['--patch', '--unified=0', '--no-ext-diff', '--no-textconv', '--no-color'];

/**
 * The full ID that `new` would give to the next requirement of this one's family and file. `root` is absent where the
 * files are not on disk.
 */
export async function nextIdAfter(model: Requirement, analysis: Analysis, root: string | undefined): Promise<string> {
  const example = isId(localId(model.id)) ? model.id : 'REQ-001';
  const local = await nextId({ file: model.file, family: familyOf(example), example }, analysis, root);
  return posix.join(folderOf(example), local);
}

/**
 * The ID after every one of the family that is declared, still cited, or anywhere in the history of the family's
 * folders. It has no folder, and takes its separator and padding from `example`.
 */
export async function nextId(
  { file, family, example }: { file: string; family: string; example: string },
  { requirements, diagnostics, documents, config, registry }: Analysis,
  root: string | undefined,
): Promise<string> {
  const [, separator = '-', digits = ''] = /^(\D?)(\d+)/.exec(localId(example).slice(familyOf(example).length)) ?? [];
  const prefix = family + separator;
  const inScope = (path: string) => scopeOf(path, config) === scopeOf(file, config);
  const members = requirements.filter((each) => inScope(each.file) && localId(each.id).startsWith(prefix));
  const files = [...new Set([file, ...members.flatMap((each) => [each.file, each.ledger?.file ?? each.file])])];
  // Other JSON beside a spec is most often a lock file, whose history is slow to read.
  const extensions = fileFormats(registry.requirementFormats)
    .flatMap((format) => format.extensions)
    .filter((extension) => extension !== 'json' || files.some((each) => each.endsWith('.json')));
  const folders = [...new Set(files.map(posix.dirname))];
  const pathspecs =
    config.scope !== 'project'
      ? [`:(literal)${file}`]
      : folders.flatMap((folder) => extensions.map((extension) => `:(glob)${folder}/*.${extension}`));
  const texts = [
    ...members.map(({ id }) => localId(id)),
    ...diagnostics.filter((each) => each.rule === 'id-unknown' && inScope(each.file)).map(({ subject }) => subject),
    ...documents.filter((document) => document.kind === 'spec' && inScope(document.file)).map(({ text }) => text),
    root ? await gitLog(root, PATCHES, pathspecs) : '',
  ];
  const pattern = new RegExp(String.raw`(?<![A-Za-z\d]|[A-Z]-)${prefix.replaceAll('.', '\\.')}(\d{1,12})`, 'g');
  const used = texts.flatMap((text) => [...text.matchAll(pattern)].map(([, number = '']) => number));
  return prefix + nextNumber(used, digits);
}

/** The number after the highest of these, padded with zeros if `example` is. */
export function nextNumber(used: readonly string[], example: string): string {
  const highest = used.reduce((most, number) => Math.max(most, Number(number)), 0);
  return String(highest + 1).padStart(example.startsWith('0') ? example.length : 1, '0');
}

/** What `git log` shows of these paths on every branch: an ID that was deleted, or taken elsewhere, is not free. */
export async function gitLog(root: string, view: string[], pathspecs: string[]): Promise<string> {
  if (!(await hasRepository(root))) return '';
  const options = ['--all', '--full-history', '--no-renames', '--no-show-signature', '--format='];
  return git(root, '-c', 'core.quotePath=false', 'log', ...options, ...view, '--', ...pathspecs);
}
