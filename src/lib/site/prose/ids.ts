import { IdIndex } from '../../core/link/ids.ts';
import { idsInText } from '../../core/link/mentions.ts';
import { folderOf, localId } from '../../core/model/id.ts';
import { foldersAbove } from '../../core/util/paths.ts';
import { type Html, html } from '../html.ts';
import { idLink } from '../marks.ts';
import { mentions, requirementRef } from '../refs.ts';
import { perSite, type Ref, type SiteData } from '../site.ts';

/** Plain text, with its IDs linked. */
export function linkedText(site: SiteData, text: string, file = ''): Html {
  let linked = html``;
  let end = 0;
  for (const { index, written, ref } of mentionsIn(site, text, file)) {
    linked = html`${linked}${text.slice(end, index)}${idLink({ ...ref, id: written })}`;
    end = index + written.length;
  }
  return html`${linked}${text.slice(end)}`;
}

/** A place where text names a requirement, gate or decision. */
interface IdMention {
  index: number;
  written: string;
  ref: Ref;
}

/** The requirements, gates and decisions that a piece of the file's text names, in order. */
export function mentionsIn(site: SiteData, text: string, file: string): IdMention[] {
  const found: IdMention[] = [];
  for (const candidate of idsInText(text, idIndex(site))) {
    const mention = requirementMention(site, text, file, candidate);
    if (mention) found.push(mention);
  }
  const words = mentions(site);
  if (words.size === 0) return found;
  for (const { 0: written, index } of joinedWords(text)) {
    const ref = words.get(written);
    if (ref) found.push({ index, written, ref });
  }
  found.sort((a, b) => a.index - b.index);
  let end = 0;
  return found.filter(({ index, written }) => {
    if (index < end) return false;
    end = index + written.length;
    return true;
  });
}

/** Words such as `ADR-0004`. Most pieces of text have none, and a test is far quicker than an empty search. */
function joinedWords(text: string): Iterable<RegExpExecArray> {
  return /\w[.-]\w/.test(text) ? text.matchAll(/\b\w+(?:[.-]\w+)+/g) : [];
}

function requirementMention(
  site: SiteData,
  text: string,
  file: string,
  { written, index, id }: ReturnType<typeof idsInText>[number],
): IdMention | undefined {
  if (scopes(site).size === 0) {
    const ref = id === undefined ? undefined : requirementRef(site, id);
    return ref && { index, written, ref };
  }
  // A bare ID means the one in the file's own folder, never another folder's that happens to be the only one.
  const folder =
    written.includes('/') || text[index - 1] !== '/'
      ? ''
      : (/(?:[\w.-]+\/)+$/.exec(text.slice(Math.max(0, index - 200), index))?.[0] ?? '');
  const named = requirementRef(site, folder + written);
  if (named) return { index: index - folder.length, written: folder + written, ref: named };
  const local = requirementRef(site, scopeAround(site, file) + written);
  return local && { index, written, ref: local };
}

const idIndex = perSite(({ analysis }) => new IdIndex(analysis.requirements.map(({ id }) => id)));

/** For folder-scoped IDs: the scope of the requirements that each folder, or each file, declares. */
const scopes = perSite(
  ({ analysis }) =>
    new Map(
      analysis.requirements
        .filter(({ id }) => id.includes('/'))
        .map(({ id, file }) => [
          analysis.config.scope === 'file' ? file : folderOf(file),
          id.slice(0, -localId(id).length),
        ]),
    ),
);

function scopeAround(site: SiteData, file: string): string {
  const scoped = [file, ...foldersAbove(file)].find((folder) => scopes(site).has(folder));
  return scopes(site).get(scoped ?? '') ?? '';
}
