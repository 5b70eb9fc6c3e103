import type { Analysis } from '../core/model/analysis.ts';
import type { Requirement } from '../core/model/requirement.ts';
import type { RequirementFilter } from '../site/embeds.ts';
import type { SiteData } from '../site/site.ts';

export type MdxContent = (props: { components: Record<string, unknown> }) => unknown;

/** What loaders and components are given, by the command or the integration that runs them. */
export interface Session {
  /** The same object throughout a build, and a new one after each edit in `dev`. */
  site(): Promise<SiteData>;
  /** Each loader calls this first. It throws if the findings must stop the build. */
  beforeLoad?(collection: string): Promise<void>;
  /** Under `dev`, compiles an `.mdx` file as it is now, and gives the function that runs it. */
  compileMdx?(file: string): Promise<() => Promise<{ default: MdxContent }>>;
  /** Present where our pages are mounted in another site. */
  host?(site: SiteData): Host;
}

/** Our pages as a host site sees them. Each address starts at the top of its domain. */
export interface Host {
  analysis: Analysis;
  /** Handed over, since a component that imported it would have the host bundle our native Markdown parser. */
  select(filter: RequirementFilter): Requirement[];
  dashboardUrl: string;
  requirementUrl(id: string): string;
}

// Astro compiles its own copy of every module that pages and loaders import, so only a global reaches them all.
const SESSION = Symbol.for('tracebook.session');
const globals = globalThis as { [SESSION]?: Session };

export function startSession(session: Session): void {
  globals[SESSION] = session;
}

export function currentSession(): Session {
  const session = globals[SESSION];
  if (!session) throw new Error('Tracebook is not set up. Add tracebook() to `integrations` in the Astro config.');
  return session;
}

/** For loaders and MDX. Routes read the collections, through `content.ts`. */
export function currentSite(): Promise<SiteData> {
  return currentSession().site();
}

/** For our components in a host site, which need not have added any of our collections. */
export async function getHost(): Promise<Host> {
  const { host, site } = currentSession();
  if (!host) throw new Error('These components are for sites that have tracebook() among their `integrations`.');
  return host(await site());
}
