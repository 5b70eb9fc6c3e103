import { getCollection, getEntry } from 'astro:content';
import type { features } from '../registry.ts';
import type { Collection } from '../site/site.ts';
import type { CORE_CONTRIBUTIONS } from './site-data.ts';

// Astro cannot infer the types of collections that features bring, so they are worked out from the registry.

type SiteOf<Feature> = Feature extends { site(): Promise<infer Site> } ? Site : never;
type Contributions = (typeof CORE_CONTRIBUTIONS)[number] | SiteOf<(typeof features)[number]>;
/** One record with the members that every contribution has under a key. */
type Gathered<Key extends string, Each = Contributions> = (
  Each extends Record<Key, infer Members>
    ? (members: Members) => void
    : never
) extends (members: infer All) => void
  ? All
  : never;

type Collections = Gathered<'collections'>;
type Pages = Gathered<'pages'>;
type Data<Name extends keyof Collections> =
  Collections[Name] extends Collection<infer _, infer Fields, infer Page>
    ? Fields & { slug?: string; page: Page }
    : never;

/** The ID and slug of every entry of a collection. */
export async function getEntries(name: keyof Collections) {
  const entries: { id: string; data: unknown }[] = await getCollection(name as never);
  return entries as { id: string; data: { slug?: string } }[];
}

/** Makes the `getStaticPaths` of a route with a page for each entry. The page gets the entry's `id` as its prop. */
export function entryPaths(name: keyof Collections, parameter: string) {
  return async () =>
    (await getEntries(name))
      .filter(({ data }) => data.slug !== undefined)
      .map(({ id, data }) => ({ params: { [parameter]: data.slug }, props: { id } }));
}

/** An entry's fields, and under `page` what its own page shows. */
export async function getData<Name extends keyof Collections>(name: Name, id: string): Promise<Data<Name>> {
  const entry = (await getEntry(name as never, id)) as { data: Data<Name> } | undefined;
  if (!entry) throw new Error(`The collection ${name} has no entry ${id}.`);
  return entry.data;
}

/** A view of which the site has one. */
export async function getPage<Id extends keyof Pages>(id: Id) {
  const { page } = await getData('pages' as keyof Collections, id);
  return page as Pages[Id] extends (...site: never[]) => infer View ? Awaited<View> : never;
}
