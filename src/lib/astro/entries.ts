import * as z from 'zod';
import { type Collection, perSite, type SiteData } from '../site/site.ts';
import { currentSite } from './session.ts';

/** The collections of a site, by name. The views of which it has one each are the entries of `pages`. */
export const collectionsOf = perSite(({ contributions }): Record<string, Collection> => {
  const views = contributions
    .flatMap(({ pages = {} }) => Object.entries(pages))
    .map(([id, view]) => ({ id, view: perSite(view) }));
  const pages: Collection<(typeof views)[number]> = {
    schema: z.object({ id: z.string() }),
    items: () => views,
    id: ({ id }) => id,
    page: (site, { view }) => view(site),
  };
  return Object.assign({ pages }, ...contributions.map(({ collections }) => collections));
});

export interface CollectionEntry {
  id: string;
  slug?: string;
  /** The item, as the collection's schema gives it back. Throws where it does not fit. */
  fields(): Record<string, unknown>;
  page(): unknown;
}

/** Fields and pages are worked out on demand, since `dev` shows one entry of thousands after each edit. */
export function loadEntries(name: string, collection: Collection, site: SiteData): CollectionEntry[] {
  return collection.items(site).map((item) => {
    const id = collection.id(item);
    const slug = collection.slug ? collection.slug(site, item) : id;
    return {
      id,
      slug,
      fields() {
        const { data, error } = collection.schema.safeParse(item);
        if (error) throw new Error(`The entry ${id} does not fit the collection ${name}.\n${z.prettifyError(error)}`);
        return data as Record<string, unknown>;
      },
      page: () => (slug === undefined ? undefined : collection.page?.(site, item)),
    };
  });
}

/** What `getEntry` gives a route as the entry's `data`. */
export async function pageData({ fields, slug, page }: CollectionEntry): Promise<Record<string, unknown>> {
  const checked = fields();
  // With the spread first, V8 would give each entry a shape of its own.
  return { slug, page: await page(), ...checked };
}

// The precompiled pages run with no Astro build to fill a store, so the functions below stand in for `astro:content`.

const loaded = perSite(() => new Map<string, Map<string, CollectionEntry>>());

async function entriesOf(name: string): Promise<Map<string, CollectionEntry>> {
  const site = await currentSite();
  const known = loaded(site).get(name);
  if (known) return known;
  const collection = collectionsOf(site)[name];
  if (!collection) throw new Error(`No collection is named ${name}.`);
  const entries = new Map(loadEntries(name, collection, site).map((entry) => [entry.id, entry]));
  loaded(site).set(name, entries);
  return entries;
}

/** The entries have only their `slug`. `getEntry` gives the rest. */
export async function getCollection(name: string) {
  return [...(await entriesOf(name)).values()].map(({ id, slug }) => ({ id, data: { slug } }));
}

export async function getEntry(name: string, id: string) {
  const entry = (await entriesOf(name)).get(id);
  return entry && { id, data: await pageData(entry) };
}
