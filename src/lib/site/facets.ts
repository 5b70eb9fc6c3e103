import { fieldsOf, valuesOf } from '../core/model/fields.ts';
import { fieldKey } from '../core/model/written-fields.ts';
import { capitalise } from '../core/util/text.ts';
import { type Facet, perSite } from './site.ts';

/** The filters that the list of requirements always has. */
export const STANDARD_FILTERS = ['state', 'priority', 'domain', 'milestone', 'owner', 'change'];

/** A facet for each of the team's own fields. `field` is its key in `summary.byField`. */
export const fieldFacets = perSite((site): (Facet & { field: string })[] => {
  const ofFeatures = site.contributions.flatMap((feature) => feature.facets?.(site) ?? []).map(({ name }) => name);
  const taken = new Set([...STANDARD_FILTERS, ...ofFeatures, 'q', 'sort', 'id']);
  return fieldsOf(site.analysis.config).map(({ name: field }) => {
    let name = fieldKey(field).replace(/[^\p{L}\d]+/gu, '-');
    while (taken.has(name)) name = `own-${name}`;
    taken.add(name);
    return { field, name, label: capitalise(field), valuesOf: (requirement) => valuesOf(requirement, field) };
  });
});

export const facets = perSite((site): Facet[] => [
  ...site.contributions.flatMap((feature) => feature.facets?.(site) ?? []),
  ...fieldFacets(site),
]);
