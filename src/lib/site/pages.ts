import * as z from 'zod';
import { exceptionSchema } from '../core/model/exception.ts';
import { requirementSchema } from '../core/model/requirement.ts';
import { dashboardPage } from './dashboard.ts';
import { ruleGroups } from './findings.ts';
import { customStyles, frameView, notFoundPage } from './layout.ts';
import { documentListing } from './lists/documents.ts';
import { exceptionsById, exceptionView } from './lists/exceptions.ts';
import { findingListing } from './lists/findings.ts';
import type { Listing } from './lists/listing.ts';
import { domainListing, requirementListing } from './lists/requirements.ts';
import { testListing } from './lists/tests.ts';
import { requirementPage } from './requirement.ts';
import { collection, perSite } from './site.ts';
import { unreadInput } from './unread.ts';
import { requirementPages } from './urls.ts';

declare module './site.ts' {
  interface Contribution {
    /** Its long tables, each with a page of that name. */
    lists?(site: SiteData): { name: string; view(site: SiteData): Listing }[];
  }
}

const LISTS = Object.entries({
  requirements: requirementListing,
  domains: domainListing,
  tests: testListing,
  documents: documentListing,
  findings: findingListing,
}).map(([name, view]) => ({ name, view: perSite<Listing>(view) }));

/** The collections of the pages that every site has. */
export const collections = {
  requirements: collection({
    // Astro stores every entry as text and reads it back, so the long lists stay out.
    schema: requirementSchema.omit({ tests: true, deadReferences: true, exception: true }),
    items: ({ analysis }) => analysis.requirements,
    id: ({ id }) => id,
    slug: (site, { id }) => requirementPages(site).slug(id),
    page: requirementPage,
  }),
  exceptions: collection({
    schema: exceptionSchema,
    items: (site) => [...exceptionsById(site).values()].flatMap((rows) => rows[0]?.exception ?? []),
    id: ({ id }) => id,
    page: (site, { id }) =>
      (exceptionsById(site).get(id) ?? []).map(({ exception, position }) => exceptionView(site, exception, position)),
  }),
  lists: collection({
    schema: z.object({ name: z.string() }),
    items: (site) => [...LISTS, ...site.contributions.flatMap((feature) => feature.lists?.(site) ?? [])],
    id: ({ name }) => name,
    page: (site, { view }) => view(site),
  }),
};

export const pages = {
  frame: frameView,
  notFound: notFoundPage,
  dashboard: dashboardPage,
  rules: ruleGroups,
  unread: unreadInput,
  customStyles,
};
