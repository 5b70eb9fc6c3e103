import { ID_PATTERN } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { partsOfMarker, relationMarkers, traceyReferences } from '../../../core/read/markers.ts';
import type { WrittenAnnotation } from '../model.ts';

export type AnnotationKind = WrittenAnnotation['kind'];

const REQUIREMENT = String.raw`(?:[\w.-]+/)?${ID_PATTERN}`;
const NUMBER = String.raw`(?:[A-Za-z][\w.-]*/)*(?:[A-Za-z]{2,10}-)?\d(?:[\w.-]*\w)?`;

/** An annotation names something with a number in it, so `@adr:config` and JSDoc's `@implements {Type}` are not ones. */
export function patternsFor(marker: string): [AnnotationKind, RegExp][] {
  const escaped = marker.replace(/:$/, '').replace(/[^\w\s@]/g, '\\$&');
  const list = (item: string, joiner: string) => String.raw`(${item}(?:${joiner}${item})*)(?!\w)`;
  return [
    ['decision', new RegExp(String.raw`(?<![\w@])${escaped}(?::[ \t]*|[ \t]+|[-(])${list(NUMBER, ', ?')}`, 'gi')],
    [
      'requirement',
      new RegExp(String.raw`(?<![\w@])@implements[:( \t]+${list(REQUIREMENT, '(?:[, \\t]|and )+')}`, 'gi'),
    ],
  ];
}

export interface AnnotationSyntax {
  /** The word that names a decision. */
  marker: string;
  /** Whether some requirements are StrictDoc's. */
  hasRelations: boolean;
  /** The prefixes of the tracey markers that declare requirements. */
  prefixes: string[];
}

export function syntaxFor(marker: string, declarations: Declaration[]): AnnotationSyntax {
  const prefixes = declarations.flatMap(({ marker }) => (marker && partsOfMarker(marker)?.prefix) || []);
  const hasRelations = declarations.some(({ file }) => file.endsWith('.sdoc'));
  return { marker, hasRelations, prefixes: [...new Set(prefixes)] };
}

/** What StrictDoc's and tracey's markers say that the code implements, each with its offset. */
export function toolMarkers(text: string, { hasRelations, prefixes }: AnnotationSyntax) {
  const relations = hasRelations ? relationMarkers(text).filter(({ scope }) => scope !== 'range_end') : [];
  const references = prefixes.length > 0 ? traceyReferences(text) : [];
  return [
    ...relations.flatMap(({ ids, start }) => ids.map((written) => ({ written, start }))),
    ...references
      .filter(({ verb, prefix }) => verb === 'impl' && prefixes.includes(prefix))
      .map(({ marker, start }) => ({ written: marker, start })),
  ];
}
