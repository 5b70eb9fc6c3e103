import { indexById, type Requirement } from '../core/model/requirement.ts';
import { type Revision, type SourceRange, sourceUrl } from '../core/model/revision.ts';
import { STATE_TRAITS } from '../core/model/state.ts';
import { changeOf, perSite, type Ref, type SiteData } from './site.ts';
import { requirementUrl } from './urls.ts';

export function requirementsById({ analysis }: SiteData): ReadonlyMap<string, Requirement> {
  return indexById(analysis);
}

/** Filled as they are asked for. A requirement is linked from many pages. */
const refs = perSite(() => new Map<Requirement, Readonly<Ref>>());

export function refOf(site: SiteData, requirement: Requirement): Readonly<Ref> {
  const known = refs(site).get(requirement);
  if (known) return known;
  const { id, title, state } = requirement;
  const ref = { id, title, state, href: requirementUrl(site, id), change: changeOf(site, 'requirement', id) };
  refs(site).set(requirement, ref);
  return ref;
}

export function requirementRef(site: SiteData, id: string): Ref | undefined {
  const requirement = requirementsById(site).get(id);
  return requirement && refOf(site, requirement);
}

/** Gates, decisions and the like, by each word that names them. */
export const mentions = perSite(
  (site): ReadonlyMap<string, Ref> => new Map(site.contributions.flatMap((feature) => feature.mentions?.(site) ?? [])),
);

/** The requirement, gate or decision with this ID. */
export function anyRef(site: SiteData, id: string): Ref | undefined {
  return requirementRef(site, id) ?? mentions(site).get(id);
}

/** The tooltip, which the client turns into a preview. */
export function refSummary({ title, state }: Ref): string {
  return state ? `${STATE_TRAITS[state].label}: ${title}` : title;
}

/** A place in the repository, with its address at the analysed commit where there is one. */
export interface Source {
  text: string;
  href?: string;
}

export function sourceOf(revision: Revision, place: SourceRange): Source {
  return { text: place.line ? `${place.file}:${place.line}` : place.file, href: sourceUrl(revision, place) };
}

/** Filled as files are asked about, since thousands of findings share a few files. */
const isInRepository = perSite(({ analysis }) => new Map(analysis.run.reports.map(({ file }) => [file, false])));

/** The same for a place that may not be in the repository, such as a report or a config kept elsewhere. */
export function repositorySource(site: SiteData, place: SourceRange): Source {
  const source = sourceOf(site.analysis.revision, place);
  if (!source.href) return source;
  const known = isInRepository(site);
  if (!known.has(place.file)) known.set(place.file, site.hasFile(place.file));
  return known.get(place.file) ? source : { text: source.text };
}

/** An exception's issue is a link only where it is written as a web address. */
export function issueUrl(issue: string | undefined): string | undefined {
  return issue && /^https?:\/\//.test(issue) ? issue : undefined;
}
