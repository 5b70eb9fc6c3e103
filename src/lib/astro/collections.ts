import { defineCollection } from 'astro/content/config';
import type { Loader } from 'astro/loaders';
import type * as z from 'zod';
import { collections as ofDecisions } from '../features/decisions/site.ts';
import { collections as ofGates } from '../features/gates/site.ts';
import { collections as ofDocuments } from '../site/documents.ts';
import { collections as ofRequirements } from '../site/pages.ts';
import type { Collection } from '../site/site.ts';
import { loaderOf } from './loaders.ts';

// This is `tracebook/collections`.

export const requirements = forHost(ofRequirements.requirements);
export const exceptions = forHost(ofRequirements.exceptions);
export const gates = forHost(ofGates.gates);
export const milestones = forHost(ofGates.milestones);
export const decisions = forHost(ofDecisions.decisions);
export const documents = forHost(ofDocuments.documents);

/** A host site gets each entry's fields, typed by the schema, without what our own page for it shows. */
function forHost<Item, Fields>(
  collection: Collection<Item, Fields>,
): ReturnType<typeof defineCollection<z.ZodType<Fields>, Loader>> {
  return defineCollection({ schema: collection.schema, loader: loaderOf(collection, async ({ fields }) => fields()) });
}
