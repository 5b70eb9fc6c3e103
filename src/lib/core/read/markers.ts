// The markers that StrictDoc and tracey put in comments. Callers decide which matches stand in a comment, and on what.
import { isNamedAsTest } from '../model/exception.ts';

const UID = String.raw`(?!scope=|role=)[A-Za-z][\w/.-]{0,200}`;
/** A list may wrap, and the next line may start with the marks that carry a comment on. */
const COMMA = String.raw`[ \t]{0,9},[\s*/#!]{0,200}`;
const RELATION = new RegExp(
  String.raw`@relation[({][\s*/#!]{0,200}(${UID}(?:${COMMA}${UID}){0,500})((?:${COMMA}(?:scope|role)=\w{1,40}){0,2})[\s*/#!]{0,200}[)}]`,
  'g',
);

/** StrictDoc's `@relation(REQ-1, REQ-2, scope=function, role=Test)`. */
export interface RelationMarker {
  ids: string[];
  scope?: string;
  role?: string;
  start: number;
  end: number;
}

export function relationMarkers(text: string): RelationMarker[] {
  if (!text.includes('@relation')) return [];
  return [...text.matchAll(RELATION)].map(({ 0: whole, 1: list = '', 2: options = '', index }) => ({
    ids: list.split(new RegExp(COMMA)),
    scope: /scope=(\w+)/.exec(options)?.[1],
    role: /role=(\w+)/.exec(options)?.[1],
    start: index,
    end: index + whole.length,
  }));
}

/** Whether a relation to a test claims proof. Roles are a team's own words, so only `Implementation` and its kin deny it. */
export function claimsProof(role: string | undefined): boolean {
  return !/^impl/i.test(role ?? '');
}

/**
 * Whether a relation to a whole file, or to a range of it, is about its tests. A Rust module keeps its tests beside its
 * code, and there it is about the code.
 */
export function isAboutTests(file: string, role: string | undefined): boolean {
  return isNamedAsTest(file) || /(^|\/)(_*tests?_*|specs?|e2e)[/.]/i.test(file) || /test|verif/i.test(role ?? '');
}

/** Regular expression source for tracey's `auth.login+2`, with a group for the ID and one for the version. */
export const VERSIONED_ID = String.raw`([\w-]{1,100}(?:\.[\w-]{1,100}){0,30})(?:\+([1-9]\d{0,8}))?`;
const REFERENCE = new RegExp(String.raw`(?<![\w.\x60])([a-z\d]{1,20})\[(?:(impl|verify) {1,9})?${VERSIONED_ID}\]`, 'g');
const IGNORE = /@tracey:ignore-(?:next-line.*\n.*|start[\s\S]*?(?:@tracey:ignore-end.*|$))/g;

/** tracey's `r[verify auth.login+2]`. With no verb it is `impl`. */
export interface TraceyReference {
  verb: string;
  prefix: string;
  /** The marker that would declare it. */
  marker: string;
  start: number;
  end: number;
}

export function traceyReferences(text: string): TraceyReference[] {
  const read = text.replace(IGNORE, (ignored) => ' '.repeat(ignored.length));
  return [...read.matchAll(REFERENCE)].map(
    ({ 0: whole, 1: prefix = '', 2: verb = 'impl', 3: id = '', 4: version, index }) => ({
      verb,
      prefix,
      marker: markerFor(prefix, id, version),
      start: index,
      end: index + whole.length,
    }),
  );
}

/** The one spelling of a marker. Version 1 is implied. */
export function markerFor(prefix: string, id: string, version = '1'): string {
  return `${prefix}[${id}${version === '1' ? '' : `+${version}`}]`;
}

/** The parts of what `markerFor` wrote, or undefined for any other text. */
export function partsOfMarker(text: string): { prefix: string; id: string; version: string } | undefined {
  const [, prefix, id = '', version = '1'] = /^([a-z\d]+)\[([^+\]]+)(?:\+(\d+))?\]$/.exec(text) ?? [];
  return prefix ? { prefix, id, version } : undefined;
}

/** Whether the text before an ID opens a marker that claims no proof, or that counts only by its own rules. */
export function opensMarker(before: string): boolean {
  return /(?:\br\[|\w\[(?:impl|verify|depends|related) |@relation[({][^)}]*)$/.test(before);
}

/** The anchors by which a spec links to a marker's requirement. tracey has written them in both ways. */
export function anchorsOfMarker(marker: string): string[] {
  const { prefix, id } = partsOfMarker(marker) ?? {};
  return prefix ? [`${prefix}--${id}`, `${prefix}-${id}`] : [];
}
