import type { Declaration, Requirement } from '../../../core/model/requirement.ts';
import { markerFor, partsOfMarker } from '../../../core/read/markers.ts';
import { slugOf } from '../../../core/util/text.ts';
import type { DialectWriter } from '../writer.ts';

export const traceyWriter: DialectWriter = {
  declares: ({ marker }) => marker !== undefined,
  cite: ({ markdown }) => ({ tag: markdown?.marker?.replace('[', '[verify ') }),
  example(siblings, { title, statement }) {
    const model = siblings.at(-1) as Requirement;
    const id = `${model.domain}.${slugOf(title)}`;
    const marker = markerFor(partsOfMarker(model.markdown?.marker ?? '')?.prefix ?? 'r', id);
    const markdown = { ...(model.markdown as Declaration), marker };
    return { text: `${marker}\n${statement}`, testable: { ...model, id, title, markdown, tests: [] } };
  },
};
