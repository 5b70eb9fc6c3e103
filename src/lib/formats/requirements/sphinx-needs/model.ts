import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Location } from '../../../core/model/location.ts';
import type { DocumentBlock } from '../document.ts';
import type { Option } from '../rst-blocks.ts';

/** A need of any type: a requirement, but also a test case, a document or a part of the architecture. */
export interface Need extends Location {
  id: string;
  type: string;
  title: string;
  /** Markdown, less the needs that are nested in it. */
  content: string;
  options: Option[];
  /** The ID of the need that it is nested in. */
  outer?: string;
  /** It belongs to another project. */
  isExternal?: boolean;
  endLine: number;
}

/** A `needextend` directive. Its target is an ID, or a filter in Python. */
export interface Extension extends Location {
  target: string;
  options: Option[];
}

export interface NeedsFile {
  title: string;
  /** The document in order, with each need in its place. */
  outline: (DocumentBlock | { need: Need; depth: number })[];
  extensions: Extension[];
  /** The paths that `needimport` names, as they are written. */
  imports: { path: string; line: number }[];
  /** The first and last lines of examples, comments and options. An ID in those starts no requirement. */
  inertLines: [number, number][];
  problems: Problem[];
}

export function needsIn({ outline }: NeedsFile): Need[] {
  return outline.flatMap((part) => ('need' in part ? part.need : []));
}

export function emptyFile(): NeedsFile {
  return { title: '', outline: [], extensions: [], imports: [], inertLines: [], problems: [] };
}
