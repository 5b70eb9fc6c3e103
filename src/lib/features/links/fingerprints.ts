import type { LinkedRequirement } from '../../core/model/requirement.ts';
import { type Test, type TestFile, testAddress } from '../../core/model/test.ts';
import { digest, fieldsFingerprintOf, fingerprintOf, plainWording } from '../../core/model/wording.ts';
import type { TestSources } from '../../core/read/test-source.ts';
import { append, groupBy, memoise } from '../../core/util/collections.ts';
import { collapseSpace } from '../../core/util/text.ts';
import type { FingerprintedPair } from './model.ts';
import { codeTokens } from './tokens.ts';

/**
 * An item has several fingerprints: of its content alone, then with more and more of its name. A link stores the first
 * that no other item shares. So a renamed item can be found again, and a deleted one is not mistaken for its twin.
 */
class FingerprintIndex<Item extends object> {
  private readonly items: Iterable<Item>;
  private readonly keysOf: (item: Item) => string[];
  private holders: Map<string, Item[]> | undefined;

  constructor(items: Iterable<Item>, keysOf: (item: Item) => string[]) {
    this.items = items;
    this.keysOf = memoise(keysOf);
  }

  fits(item: Item, fingerprint: string): boolean {
    return this.keysOf(item).includes(fingerprint);
  }

  of(item: Item): string | undefined {
    return this.keysOf(item).find((key) => this.find(key) === item);
  }

  /** The only item with this fingerprint. */
  find(fingerprint: string): Item | undefined {
    if (!this.holders) {
      this.holders = new Map();
      for (const item of this.items) for (const key of this.keysOf(item)) append(this.holders, key, item);
    }
    const [item, twin] = this.holders.get(fingerprint) ?? [];
    return twin ? undefined : item;
  }
}

/** The tests at one address, which are one test unless names repeat. */
export type Namesakes = [Test, ...Test[]];

/** Both sides of every possible link. Nothing is hashed until it is asked for. */
export class Fingerprints {
  readonly tests: ReadonlyMap<string, Namesakes>;
  readonly wordings: FingerprintIndex<LinkedRequirement>;
  readonly statements: FingerprintIndex<LinkedRequirement>;
  readonly bodies: FingerprintIndex<Namesakes>;

  constructor(requirements: readonly LinkedRequirement[], testFiles: readonly TestFile[], sourceOf: TestSources) {
    const inSource = testFiles.flatMap(({ tests }) => tests.filter(({ reportOnly }) => !reportOnly));
    this.tests = groupBy(inSource, testAddress) as Map<string, Namesakes>;
    this.wordings = new FingerprintIndex(requirements, wordingKeys);
    this.statements = new FingerprintIndex(requirements, statementKeys);
    this.bodies = new FingerprintIndex(this.tests.values(), (tests) => bodyKeys(tests, sourceOf));
  }

  ofRequirement(requirement: LinkedRequirement): Pick<FingerprintedPair, 'id' | 'wording' | 'statement'> {
    const wording = this.wordings.of(requirement) as string;
    return { id: requirement.id, wording, statement: this.statements.of(requirement) };
  }

  ofPair(requirement: LinkedRequirement, tests: Namesakes): FingerprintedPair {
    return { ...this.ofRequirement(requirement), test: testAddress(tests[0]), body: this.bodies.of(tests) as string };
  }
}

function wordingKeys(requirement: LinkedRequirement): string[] {
  const version = /\+\d+/.exec(requirement.markdown?.marker ?? '') ?? '';
  const wording = fingerprintOf(requirement) + fieldsFingerprintOf(requirement) + version;
  return [digest(wording), digest(`${requirement.id}\0${wording}`)];
}

/** A new title gives a scenario a new ID, so only the rest of its wording can show that it is the same one. */
function statementKeys(requirement: LinkedRequirement): string[] {
  const { markdown, statement, title } = requirement;
  if (!markdown?.named || statement === '' || statement === title) return [];
  return [digest(plainWording(statement) + fieldsFingerprintOf(requirement))];
}

function bodyKeys(tests: Namesakes, sourceOf: TestSources): string[] {
  const body = JSON.stringify(tests.map((test) => withoutName(test, sourceOf(test, { withDecorators: true }) ?? '')));
  const [{ file, path }] = tests;
  return [[], path, [file, '', ...path]].map((names) => digest([body, ...names].join('\0')));
}

function withoutName({ file, path }: Test, source: string): string[] {
  const name = path.at(-1) ?? '';
  // Gherkin is prose, in which quotes and brackets are ordinary characters.
  if (file.endsWith('.feature')) return [collapseSpace(source.replace(/^[ \t]*[#@].*/gm, '').replace(name, ''))];
  const tokens = codeTokens(file, source);
  const at = tokens.findIndex((token) => token === name || token === `"${name}`);
  return at < 0 ? tokens : tokens.toSpliced(at, 1);
}
