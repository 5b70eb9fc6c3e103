import type { Problem } from '../model/diagnostic.ts';
import type { Location } from '../model/location.ts';
import type { LinkedRequirement } from '../model/requirement.ts';
import type { Test, TestLink } from '../model/test.ts';
import type { IdIndex } from './ids.ts';
import type { ReferenceResolver } from './references.ts';

/** What each step of linking looks things up in, and where it puts its problems. */
export interface Linker {
  ids: IdIndex;
  requirements: ReadonlyMap<string, LinkedRequirement>;
  /** `ids`, and the IDs that once existed as well. */
  everyId: IdIndex;
  references: ReferenceResolver;
  /** Tests that a feature, such as a gate, offers as proof of a requirement. */
  proofs: (Location & { requirement: string; tests: Test[] })[];
  /** Links that are kept apart from both spec and tests, by requirement. A link of any other kind takes their place. */
  recorded: Map<string, TestLink[]>;
  problems: Problem[];
}
