import { userInfo } from 'node:os';
import type { Workspace } from '../../core/analyze.ts';
import { indexOf } from '../../core/link/ids.ts';
import { ReferenceResolver } from '../../core/link/references.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { isInArea } from '../../core/model/area.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import { readTestReference } from '../../core/read/reader.ts';
import { readTestSources, type TestSources } from '../../core/read/test-source.ts';
import { gitLookup } from '../../core/repository/git.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { collapseSpace } from '../../core/util/text.ts';
import { refuseUnread } from './file.ts';
import { Fingerprints, type Namesakes } from './fingerprints.ts';
import { type Author, type LinkChange, type LinkEntry, type Pair, pairKey, type RecordedLink } from './model.ts';

/** Who is at the keyboard: the name given, or else git's `user.name`, or else the login. */
export async function personAt({ repository }: Workspace, given?: string): Promise<string> {
  if (given?.trim() === '') throw new UsageError('--by needs a name.');
  const name = given ?? (await gitLookup(repository.directory, 'config', '--get', 'user.name'));
  return collapseSpace(name || userInfo().username);
}

export async function openEditor({ repository }: Workspace, analysis: Analysis): Promise<LinkEditor> {
  // Links that cannot be read would look absent, and no answer could be saved.
  refuseUnread(analysis.problems.filter(({ file }) => file === analysis.links.file));
  const files = analysis.testFiles.map(({ file }) => file);
  return new LinkEditor(analysis, await readTestSources(repository, files));
}

const idsOf = memoise(({ requirements }: Analysis) => indexOf(requirements.map(({ id }) => ({ id }))));

/** Turns what a person or an agent names into changes to the links file. It writes nothing. */
export class LinkEditor {
  readonly analysis: Analysis;
  readonly sourceOf: TestSources;
  readonly fingerprints: Fingerprints;
  readonly requirements: ReadonlyMap<string, Requirement>;
  private readonly recorded: Map<string, RecordedLink[]>;

  constructor(analysis: Analysis, sourceOf: TestSources) {
    this.analysis = analysis;
    this.sourceOf = sourceOf;
    this.fingerprints = new Fingerprints(analysis.requirements, analysis.testFiles, sourceOf);
    this.requirements = new Map(analysis.requirements.map((requirement) => [requirement.id, requirement]));
    this.recorded = groupBy(analysis.links.all, ({ current }) => pairKey(current));
  }

  requirement(written: string): Requirement {
    const ids = idsOf(this.analysis);
    const requirement = this.requirements.get(ids.resolve(written) ?? '');
    if (!requirement) throw new UsageError(`${written} names no one requirement. ${ids.hintFor(written)}`);
    return requirement;
  }

  /** The tests at an address or at `file:line`, or all those of a file, a suite or a pattern. */
  tests(written: string): Namesakes[] {
    const exact = this.fingerprints.tests.get(written);
    if (exact) return [exact];
    const addresses = new Set(this.testsNamed(written).map(testAddress));
    const found = [...addresses].map((address) => this.fingerprints.tests.get(address)).filter((each) => !!each);
    if (found.length > 0) return found;
    throw new UsageError(`Only a report knows ${written}, so it has no code to link. Put the ID in its name.`);
  }

  /** The requirements in an area. It has none if it is a folder of tests. */
  inArea(area = '.'): Requirement[] {
    const { requirements, testFiles } = this.analysis;
    const found = requirements.filter((requirement) => isInArea(requirement, area));
    if (found.length > 0 || area === '.' || testFiles.some((testFile) => isInArea(testFile, area))) return found;
    throw new UsageError(`${area} holds no requirement and no test. Name a folder from the root, a family or an ID.`);
  }

  /** The entries for a pair, with the one that stands first. */
  recordedFor(pair: Pair): RecordedLink[] {
    return this.recorded.get(pairKey(pair)) ?? [];
  }

  /** Links or rejects each test. An agent leaves alone what a person has decided, until that is in doubt. */
  decide(pairs: [Requirement, Namesakes][], author: Author, rejected?: true): Required<LinkChange> {
    const change = { remove: [] as LinkEntry[], put: [] as LinkEntry[] };
    for (const [requirement, tests] of pairs) {
      const pair = this.fingerprints.ofPair(requirement, tests);
      const earlier = this.recordedFor(pair);
      // A rejection cannot take away a link that is written elsewhere, and must not seem to.
      if (rejected && requirement.tests.some(({ test, via }) => via !== 'link' && tests.includes(test)))
        throw new UsageError(
          `${pair.test} would still count for ${pair.id}. Remove the ID from the test, or the test from the requirement.`,
        );
      const personal = author.agent ? earlier.filter(({ entry, status }) => !entry.agent && status !== 'obsolete') : [];
      const opposed = personal.find(({ entry }) => Boolean(entry.rejected) !== Boolean(rejected))?.entry;
      if (opposed) {
        const verb = opposed.rejected ? 'rejected' : 'linked';
        throw new UsageError(`${opposed.by} ${verb} ${pair.test} for ${pair.id}, and only a person can change that.`);
      }
      if (personal.some(({ status }) => status !== 'doubted')) continue;
      change.remove.push(...earlier.map(({ entry }) => entry));
      change.put.push({ ...pair, ...author, rejected });
    }
    return change;
  }

  /** The entries for an ID, or for some of its tests. Neither need exist any longer. */
  entriesNamed(written: string, tests: string[], author: Pick<Author, 'agent'>): LinkEntry[] {
    const { all } = this.analysis.links;
    const withId = (id: string) => all.filter(({ entry, current }) => entry.id === id || current.id === id);
    const own = withId(written).length > 0 ? withId(written) : withId(this.requirement(written).id);
    const withTests = (addresses: string[]) =>
      own.filter(({ entry, current }) => addresses.includes(entry.test) || addresses.includes(current.test));
    const named = (tests.length > 0 ? tests : [undefined]).flatMap((test) => {
      let found = test === undefined ? own.filter(({ entry }) => !entry.rejected) : withTests([test]);
      if (test && found.length === 0) found = withTests(this.tests(test).map(([first]) => testAddress(first)));
      if (found.length === 0) throw new UsageError(`${written} has no recorded link${test ? ` to ${test}` : ''}.`);
      return found.map(({ entry }) => entry);
    });
    const personal = author.agent && named.find(({ agent }) => !agent);
    if (personal) throw new UsageError(`${personal.by} recorded ${personal.test}, and only a person can remove that.`);
    return [...new Set(named)];
  }

  private testsNamed(written: string): Test[] {
    const { testFiles } = this.analysis;
    const [, path, digits] = /^([^:]+):(\d+)$/.exec(written) ?? [];
    if (path) {
      const inFile = testFiles.find(({ file }) => file === normalisePath(path))?.tests ?? [];
      const around = inFile.filter(({ line, endLine }) => line <= Number(digits) && Number(digits) <= endLine);
      if (around.length > 0) return around;
      throw new UsageError(`No test is at ${written}.`);
    }
    const place = { file: '', line: 1 };
    const reference = readTestReference(written, place) ?? { text: written, target: { file: '', path: [] }, ...place };
    const { tests, problem } = new ReferenceResolver(testFiles, new Set()).resolve(reference, 'The link');
    if (tests.length > 0) return tests;
    if (problem?.rule === 'test-not-found' || problem?.message.includes('several'))
      throw new UsageError(`${problem.message} ${problem.hint}`);
    const hint = problem?.hint.startsWith('Did you')
      ? problem.hint
      : 'Write file::name, with a file that `tests` takes in.';
    throw new UsageError(`${written} names no test. ${hint}`);
  }
}
