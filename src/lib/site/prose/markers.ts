import type { Element } from 'hast';
import { anchorsOfMarker, markerFor, VERSIONED_ID } from '../../core/read/markers.ts';
import { perSite, type SiteData } from '../site.ts';
import { element } from './tree.ts';

const MARKER = new RegExp(String.raw`^([a-z\d]+)\[${VERSIONED_ID}(?: [^\]\n]{0,300})?\]:?\s*`);

const byMarker = perSite(
  ({ analysis }) =>
    new Map(
      analysis.requirements.flatMap((each) =>
        each.markdown?.marker ? [[`${each.file} ${each.markdown.marker}`, each]] : [],
      ),
    ),
);

/** The requirement that the tracey marker at the start of a text declares, with the anchors that tracey gives it. */
export function leadingMarker(
  site: SiteData,
  text: string,
  file: string,
): { id: string; anchors: Element[]; length: number } | undefined {
  if (byMarker(site).size === 0) return undefined;
  const [written = '', prefix = '', id = '', version] = MARKER.exec(text) ?? [];
  const marker = markerFor(prefix, id, version);
  const requirement = byMarker(site).get(`${file} ${marker}`);
  const anchors = anchorsOfMarker(marker).map((anchor) => element('span', { id: anchor }));
  return requirement && { id: requirement.id, anchors, length: written.length };
}
