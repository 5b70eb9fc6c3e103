import * as z from 'zod';
import type { Assessment } from '../../core/model/analysis.ts';
import { type Config, pathOrOff, type SettingsOf } from '../../core/model/config.ts';
import type { Location } from '../../core/model/location.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import type { TestSources } from '../../core/read/test-source.ts';
import { normalisePath } from '../../core/util/paths.ts';

const DEFAULT_FILE = 'spec/links.yaml';
export const LINKS_FORMAT = 1;

export const linksSettings = {
  links: pathOrOff(`The links that \`tracebook link\` records. Defaults to ${DEFAULT_FILE}.`),
};

/** Where links are kept, whether or not the file exists yet. Undefined when the setting is off. */
export function linksFile({ links = DEFAULT_FILE }: Config): string | undefined {
  return typeof links === 'string' ? normalisePath(links) : undefined;
}

const fingerprint = z.string().regex(/^[\da-f]{12}$/);

export const linkEntrySchema = z.strictObject({
  id: z.string().min(1).describe("The requirement's full ID."),
  test: z.string().min(1).describe('The address of one test, as file::suite::name.'),
  rejected: z.boolean().optional().describe('The test does not prove the requirement, so it is not offered again.'),
  by: z.string().trim().min(1).describe('Who decided that.'),
  agent: z.boolean().optional().describe('An agent decided it, and no person has confirmed it.'),
  wording: fingerprint.describe("The fingerprint of the requirement's wording."),
  statement: fingerprint.optional().describe('The same less the title, where the ID is made from the title.'),
  body: fingerprint.describe("The fingerprint of the test's code."),
});
export type LinkEntry = z.infer<typeof linkEntrySchema>;

export const linksFileSchema = z.strictObject({ format: z.literal(LINKS_FORMAT), links: z.array(linkEntrySchema) });

export type Author = Pick<LinkEntry, 'by' | 'agent'>;
export type Pair = Pick<LinkEntry, 'id' | 'test'>;
/** A requirement and a test as they were when someone read them. */
export type FingerprintedPair = Omit<LinkEntry, keyof Author | 'rejected'>;

/** `remove` takes out entries that are still exactly as given. Each of `put` replaces any for the same pair. */
export interface LinkChange {
  remove?: LinkEntry[];
  put?: LinkEntry[];
}

export interface StoredLink extends Location {
  entry: LinkEntry;
}

export interface RecordedLink extends StoredLink {
  /** Only a `sound` link is proof. An `obsolete` entry repeats another, or is a rejection of something that is gone. */
  status: 'sound' | 'doubted' | 'broken' | 'rejected' | 'obsolete';
  /** The entry under today's names. It is `entry` itself unless a side was renamed or moved. */
  current: LinkEntry;
  /** Those at the address. Tests may share a name. */
  tests: Test[];
  /** Why it is doubted or broken, as a clause. */
  fault?: string;
}

export interface RecordedLinks {
  file?: string;
  all: RecordedLink[];
  /** Each rejection, by its `pairKey`. */
  rejected: ReadonlyMap<string, LinkEntry>;
}

export function pairKey({ id, test }: Pair): string {
  return `${id}\0${test}`;
}

/** Whether a person has said that the test does not prove the requirement. An agent hides nothing from people. */
export function isRejected({ links }: Pick<Assessment, 'links'>, id: string, test: Test): boolean {
  const rejection = links.rejected.get(pairKey({ id, test: testAddress(test) }));
  return rejection !== undefined && !rejection.agent;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    links: {
      facts: { file?: string; stored: StoredLink[]; sourceOf: TestSources };
      links: RecordedLinks;
      /** `restingOnAgents` are the requirements that would not be covered without the links that agents made. */
      status: RecordedLinks & { restingOnAgents: ReadonlySet<string> };
    };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof linksSettings> {}
}
