import { folderOf } from '../model/id.ts';
import type { Mention } from '../model/location.ts';
import type { LinkedRequirement } from '../model/requirement.ts';
import type { Citation, TestFile } from '../model/test.ts';
import { append, groupBy } from '../util/collections.ts';
import { readCitation } from './citations.ts';
import { IdIndex } from './ids.ts';

export function listedCases({ markdown, ledger }: Pick<LinkedRequirement, 'markdown' | 'ledger'>): Mention[] {
  return [...(ledger?.listedCases ?? []), ...(markdown?.listedCases ?? [])];
}

/** A document gives a test case to a requirement. */
interface Listing {
  requirement: LinkedRequirement;
  file: string;
}

function listedIn(listings: Listing[]): Set<LinkedRequirement> {
  return new Set(listings.map(({ requirement }) => requirement));
}

/** The listings of an ID surely mean one case if they are of one feature, and one document has them all. */
function isOneCase(listings: Listing[]): boolean {
  const all = listedIn(listings);
  const features = new Set([...all].map(({ id }) => folderOf(id)));
  const byFile = [...groupBy(listings, ({ file }) => file).values()];
  return features.size === 1 && byFile.some((own) => listedIn(own).size === all.size);
}

/** Test cases that a spec or a matrix links to requirements. A test that cites one is a test of those requirements. */
export class TestCases {
  private readonly verified = new Map<string, LinkedRequirement[]>();
  private readonly ids: IdIndex;

  constructor(requirements: Iterable<LinkedRequirement>, testFiles: TestFile[]) {
    const undeclared = new Map<string, Listing[]>();
    for (const requirement of requirements) {
      for (const id of requirement.markdown?.testCases ?? []) append(this.verified, id, requirement);
      for (const { text, file } of requirement.caseIds ?? []) append(undeclared, text, { requirement, file });
    }
    this.ids = new IdIndex([...this.verified.keys(), ...undeclared.keys()]);
    if (undeclared.size === 0) return;
    // Nothing declares these cases, so each test file, document or feature may number its own from `TC-001`.
    const filesOf = new Map<string, string[]>();
    for (const { file, tests } of testFiles) {
      const citations = new Set(tests.flatMap(({ citations }) => citations));
      for (const id of new Set([...citations].flatMap((each) => this.casesIn(each)))) append(filesOf, id, file);
    }
    for (const [id, listings] of undeclared)
      if (filesOf.get(id)?.length === 1 && isOneCase(listings))
        for (const requirement of listedIn(listings)) append(this.verified, id, requirement);
  }

  has(written: string): boolean {
    return this.ids.knows(written);
  }

  /** Whether tests can count for a requirement through this case. */
  links(id: string): boolean {
    return this.verified.has(id);
  }

  verifiedBy(citation: Citation): LinkedRequirement[] {
    if (this.verified.size === 0) return [];
    return this.casesIn(citation).flatMap((id) => this.verified.get(id) ?? []);
  }

  private casesIn(citation: Citation): string[] {
    return readCitation(citation, this.ids).flatMap(({ id }) => id ?? []);
  }
}
