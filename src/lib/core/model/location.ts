import * as z from 'zod';

export const locationSchema = z.object({
  /** Relative to the root, with forward slashes. */
  file: z.string(),
  /** Counted from 1. */
  line: z.int().min(1),
});
export type Location = z.infer<typeof locationSchema>;

export const provenanceSchema = z.enum(['derived', 'authored', 'inferred']);
export type Provenance = z.infer<typeof provenanceSchema>;

export function locationOf({ file, line }: Location): Location {
  return { file, line };
}

export function formatLocation({ file, line }: Location): string {
  return `${file}:${line}`;
}

export type Mention = Location & { text: string };

/** Where an ID stands in a file of several parts, such as the sheets of a workbook. */
export type PartLocation = Location & { id: string; endLine: number; part?: string };
