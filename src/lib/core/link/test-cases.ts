import type { LinkedRequirement } from '../model/requirement.ts';
import type { Citation } from '../model/test.ts';
import { append } from '../util/collections.ts';
import { readCitation } from './citations.ts';
import { IdIndex } from './ids.ts';

/** Test cases that a spec describes and links to requirements. A test that cites one is a test of those requirements. */
export class TestCases {
  private readonly verified = new Map<string, LinkedRequirement[]>();
  private readonly ids: IdIndex;

  constructor(requirements: Iterable<LinkedRequirement>) {
    for (const requirement of requirements)
      for (const id of requirement.markdown?.testCases ?? []) append(this.verified, id, requirement);
    this.ids = new IdIndex(this.verified.keys());
  }

  has(written: string): boolean {
    return this.ids.knows(written);
  }

  verifiedBy(citation: Citation): LinkedRequirement[] {
    if (this.verified.size === 0) return [];
    return readCitation(citation, this.ids).flatMap(({ id = '' }) => this.verified.get(id) ?? []);
  }
}
