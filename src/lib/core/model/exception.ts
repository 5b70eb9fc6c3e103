import * as z from 'zod';
import { type Location, locationSchema } from './location.ts';
import { EXCEPTION_STATUSES } from './state.ts';
import { isLive, type TestFile } from './test.ts';

const citedFileSchema = z.object({
  path: z.string(),
  exists: z.boolean(),
  /** Why it shows nothing, as words that follow its name. One such file voids the row. */
  fault: z.string().optional(),
  /** It is a spec or another of Tracebook's own inputs. A row may point to one, but needs other evidence. */
  own: z.literal(true).optional(),
});
export type CitedFile = z.infer<typeof citedFileSchema>;

export const exceptionSchema = z.object({
  /** The requirement that the row is about. */
  id: z.string(),
  status: z.enum(EXCEPTION_STATUSES),
  /** The evidence or reason cell, as Markdown. */
  reason: z.string(),
  /** The owner or future gate. */
  owner: z.string().optional(),
  issue: z.string().optional(),
  /** The last day on which the row holds, as YYYY-MM-DD. */
  until: z.string().optional(),
  /** Its date cannot be read, so it excuses nothing. */
  faulty: z.literal(true).optional(),
  /** The files that an evidence row cites. */
  files: z.array(citedFileSchema),
  ...locationSchema.shape,
});
export type Exception = z.infer<typeof exceptionSchema>;

/** A word such as `Agent.define` may be a file or may be code, so it is a citation only if the file exists. */
export interface CitedPath extends Pick<CitedFile, 'path'> {
  certain: boolean;
  /** Other paths that lead to the same file. */
  aliases?: string[];
}

export type ExceptionRow = Omit<Exception, 'files'> & Location & { cited: CitedPath[] };

/** Each file that a row cites and that exists, with the fault in its contents, if there is one. */
export type EvidenceFacts = ReadonlyMap<string, string | undefined>;

/** Whether the name alone says that a file holds tests, as `test_cart.py`, `cart.spec.ts` and `CartTest.java` do. */
export function isNamedAsTest(path: string): boolean {
  return /(^|\/)test_[^/]*$|([._](test|spec)|[a-z\d]Tests?)\.\w+$/.test(path);
}

/** Why a cited file's tests make it no evidence, as words that follow its name. */
export function faultInTests(testFile: TestFile | undefined): string | undefined {
  if (!testFile || testFile.tests.some(isLive)) return undefined;
  if (testFile.tests.length > 0) return 'holds only tests that are skipped, empty, hollow or expected to fail';
  // Helpers and, in Rust, all source files are read for tests too, and are evidence like any other file.
  return isNamedAsTest(testFile.file) && !testFile.candidates?.length ? 'holds no test' : undefined;
}

export function hasExpired({ until }: Exception, today: string): boolean {
  return until !== undefined && until < today;
}

/** The files that an evidence row rests on. None if any file that it cites has a fault. */
export function evidenceOf({ files }: Exception): string[] {
  return files.some(({ fault }) => fault) ? [] : files.filter(({ own }) => !own).map(({ path }) => path);
}
