import type { GateState } from '../core/model/state.ts';
import { DEVICE_NAME, encodePath, percentEncoded } from '../core/util/paths.ts';
import { compareText } from '../core/util/text.ts';
import { perSite, type SiteData } from './site.ts';

/**
 * Stands for the top of the site in every URL that a view makes. It becomes the way up from the finished page, so a
 * view never needs to know where it is shown. It is a control character of one byte, since any wider one would
 * double the size of every page in memory.
 */
export const SITE_ROOT = '\x7f/';

export type Query = Record<string, string | number | readonly string[] | undefined>;

/** The URL of one of the site's files, such as `findings.html`. A query presets the filters of its table. */
export function siteUrl(path: string, query: Query = {}): string {
  const pairs: string[] = [];
  for (const [name, values = []] of Object.entries(query))
    for (const value of typeof values === 'object' ? values : [values])
      pairs.push(`${name}=${percentEncoded(`${value}`)}`);
  return SITE_ROOT + encodePath(path) + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
}

/** The URL as seen from the top of the site, for use outside a page. */
export function fromTop(url: string): string {
  return url.replaceAll(SITE_ROOT, '');
}

/** Makes every URL in the HTML relative to the page. Each then starts with a dot, so none can name a scheme. */
export function relativeTo(pageUrl: string, html: string): string {
  return html.replaceAll(SITE_ROOT, '../'.repeat(fromTop(pageUrl).split('/').length - 1) || './');
}

export interface PageSet {
  has(key: string): boolean;
  /** The route parameter of the key's page. */
  slug(key: string): string;
  url(key: string): string;
}

/**
 * Gives each key a page of its own, `<folder>/<key>.html`. Keys that a file system would confuse, such as those that
 * differ only in case, get `~2`, `~3` and so on.
 */
export function pageSet(folder: string, keys: Iterable<string>, nameOf = (key: string) => key): PageSet {
  const slugs = new Map<string, string>();
  const uses = new Map<string, number>();
  const named = [...new Set(keys)].map((key) => ({ key, name: safePath(nameOf(key)) }));
  // A key that is already a safe name keeps it, whatever else would come out the same.
  named.sort((a, b) => Number(b.key === b.name) - Number(a.key === a.name) || compareText(a.key, b.key));
  for (const { key, name } of named) {
    const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), use);
    slugs.set(key, use === 1 ? name : `${name}~${use}`);
  }
  const slug = (key: string) => slugs.get(key) ?? safePath(nameOf(key));
  return { has: (key) => slugs.has(key), slug, url: (key) => `${SITE_ROOT}${folder}/${encodeURI(slug(key))}.html` };
}

/** A path that stays inside its folder, and that every file system and static host accepts. */
function safePath(path: string): string {
  // Most IDs need no change, and `dev` lists them all after each edit.
  if (/^[A-Za-z][\w-]{0,200}-\d{1,12}$/.test(path)) return path;
  return path.split('/').map(safeSegment).join('/');
}

function safeSegment(segment: string): string {
  const letters = segment.normalize('NFC').replace(/[^\p{L}\p{N}._-]|^\.|\.$/gu, '-');
  // A letter beyond ASCII takes up to four bytes of the 255 that a file name may have.
  const name = (/[^ -~]/.test(letters) ? [...letters].slice(0, 60).join('') : letters.slice(0, 240)) || '-';
  // Astro reads a last segment of `index` or `x.html` as another page's.
  return name.replace(DEVICE_NAME, '$&-').replace(/^index$|\.html$/i, '$&-');
}

export const requirementPages = perSite(({ analysis }) =>
  pageSet(
    'requirements',
    analysis.requirements.map(({ id }) => id),
  ),
);

/** Files that a feature publishes on a page of its own, such as decisions, with that page's URL. */
export const featureFiles = perSite((site) => {
  const files = site.contributions.flatMap((feature) => feature.publishedFiles?.(site) ?? []);
  return new Map(files.map((published) => [published.file, published]));
});

export const documentPages = perSite((site) =>
  pageSet(
    'documents',
    site.analysis.documents.map(({ file }) => file).filter((file) => !featureFiles(site).has(file)),
    (file) => file.replace(/\.[^./]+$/, ''),
  ),
);

export function requirementUrl(site: SiteData, id: string): string {
  return requirementPages(site).url(id);
}

const convertedInto = perSite(
  ({ analysis }) =>
    new Map(analysis.documents.flatMap(({ file, convertedFrom = [] }) => convertedFrom.map((part) => [part, file]))),
);

/** The document that shows a file: itself, unless its format makes one document of many files. */
export function documentOf(site: SiteData, file: string): string {
  return convertedInto(site).get(file) ?? file;
}

/** The page that shows a file, if the site publishes it. */
export function documentUrl(site: SiteData, path: string): string | undefined {
  const file = documentOf(site, path);
  return documentPages(site).has(file) ? documentPages(site).url(file) : featureFiles(site).get(file)?.url;
}

/** The list of requirements, filtered by `state`, `priority`, `domain`, `milestone`, `owner` or the text `q`. */
export function requirementsUrl(query?: Query): string {
  return siteUrl('requirements.html', query);
}

/** The list of findings, filtered by `severity`, `rule` or the text `q`. */
export function findingsUrl(query?: Query): string {
  return siteUrl('findings.html', query);
}

export function ruleUrl(rule: string): string {
  return `${siteUrl('rules.html')}#${rule}`;
}

export function guideUrl(id: string): string {
  return siteUrl(`guides/${id}.html`);
}

export function stateUrl(state: GateState): string {
  return `${guideUrl('states')}#${state}`;
}
