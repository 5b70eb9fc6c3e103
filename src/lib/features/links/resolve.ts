import type { Linker } from '../../core/link/linker.ts';
import type { Loader } from '../../core/load/loader.ts';
import type { Facts, LoadState, Project } from '../../core/model/analysis.ts';
import type { LinkedRequirement } from '../../core/model/requirement.ts';
import { testAddress } from '../../core/model/test.ts';
import { readTestSources } from '../../core/read/test-source.ts';
import { proofOf } from '../../core/status/proof.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { readLinks } from './file.ts';
import { Fingerprints } from './fingerprints.ts';
import { type LinkEntry, linksFile, pairKey, type RecordedLink, type RecordedLinks, type StoredLink } from './model.ts';

export async function loadLinks(loader: Loader, { testFiles }: LoadState): Promise<Facts['links']> {
  const file = linksFile(loader.config);
  const existing = file && loader.repository.has(file) ? [file] : [];
  const [{ stored = [] } = {}] = (await loader.parse('links', existing, readLinks, undefined)).values();
  const fileOf = new Map(
    (stored.length > 0 ? testFiles : []).flatMap(({ tests }) => tests.map((test) => [testAddress(test), test.file])),
  );
  const named = stored.map(({ entry }) => fileOf.get(entry.test));
  // A test that is not where it was may be in any file.
  const files = named.every((each) => each !== undefined) ? named : testFiles.map((testFile) => testFile.file);
  return { file, stored, sourceOf: await readTestSources(loader.repository, files) };
}

/** Finds both sides of each entry, and gives requirements the tests of their links. */
export function resolveLinks({ links }: Facts, linker: Linker, project: Project): RecordedLinks {
  const { file, stored, sourceOf } = links;
  if (stored.length === 0) return { file, all: [], rejected: new Map() };
  const fingerprints = new Fingerprints(project.requirements, project.testFiles, sourceOf);
  const resolved = stored.map((link) => resolveLink(link, fingerprints, linker));
  const all = [...groupBy(resolved, ({ current }) => pairKey(current)).values()].flatMap(settleRepeats);
  for (const { status, current, tests } of all) {
    if (status !== 'sound' && status !== 'doubted') continue;
    for (const test of tests) {
      linker.references.referencedFiles.add(test.file);
      // Doubt takes away a test's proof. It must not take away its failure, or its absence from the reports.
      if (status === 'doubted' && ['verified', 'tested'].includes(proofOf([test], project.run).state)) continue;
      const { id, by, agent } = current;
      append(linker.recorded, id, { test, provenance: 'authored', via: 'link', by, agent });
    }
  }
  const rejected = all.filter(({ status }) => status === 'rejected');
  return { file, all, rejected: new Map(rejected.map(({ current }) => [pairKey(current), current])) };
}

function resolveLink(link: StoredLink, fingerprints: Fingerprints, linker: Linker): RecordedLink {
  const { entry } = link;
  const { requirement, isReworded } = findRequirement(entry, fingerprints, linker);
  const tests = fingerprints.tests.get(entry.test) ?? fingerprints.bodies.find(entry.body);
  if (!requirement || !tests) {
    const fault = requirement ? 'there is no such test' : 'there is no such requirement';
    return { ...link, status: entry.rejected ? 'obsolete' : 'broken', current: entry, tests: tests ?? [], fault };
  }
  let current = entry;
  if (requirement.id !== entry.id) current = { ...current, ...fingerprints.ofRequirement(requirement) };
  if (testAddress(tests[0]) !== entry.test) current = { ...current, test: testAddress(tests[0]) };
  if (entry.rejected) return { ...link, status: 'rejected', current, tests };
  const changed = [isReworded && 'the wording', !fingerprints.bodies.fits(tests, entry.body) && 'the test'];
  const what = changed.filter(Boolean).join(' and ');
  return { ...link, current, tests, ...(what ? { status: 'doubted', fault: `${what} changed` } : { status: 'sound' }) };
}

function findRequirement(
  { id, wording, statement }: LinkEntry,
  { wordings, statements }: Fingerprints,
  { requirements, ids }: Linker,
): { requirement?: LinkedRequirement; isReworded?: boolean } {
  const named = requirements.get(id);
  if (named && wordings.fits(named, wording)) return { requirement: named };
  // A team raises an item's revision to make its links be checked again.
  if (!named && ids.currentRevision(id)) return {};
  // Where IDs are positions in a list, the old wording may now have the next number.
  const moved = wordings.find(wording) ?? (named || !statement ? undefined : statements.find(statement));
  return moved ? { requirement: moved } : { requirement: named, isReworded: true };
}

const PREFERENCE: RecordedLink['status'][] = ['sound', 'doubted', 'broken', 'rejected', 'obsolete'];

/** A merge can leave several entries for one pair. The best one stands, and is in doubt if another rejects it. */
function settleRepeats(repeats: RecordedLink[]): RecordedLink[] {
  const rank = ({ status, entry }: RecordedLink) => 2 * PREFERENCE.indexOf(status) + Number(entry.agent === true);
  const [best, ...others] = repeats.toSorted((a, b) => rank(a) - rank(b)) as [RecordedLink, ...RecordedLink[]];
  const rejection = best.status === 'rejected' ? undefined : others.find(({ status }) => status === 'rejected');
  return [
    rejection ? { ...best, status: 'doubted', fault: `${rejection.entry.by} rejected it` } : best,
    ...others.map((link): RecordedLink => (link === rejection ? link : { ...link, status: 'obsolete' })),
  ];
}
