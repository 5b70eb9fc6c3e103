import { widelySharedLists } from '../core/link/shared-lists.ts';
import type { Requirement } from '../core/model/requirement.ts';
import { type Failure, isLive, type Test, type TestLink, type TestMode, type TestResult } from '../core/model/test.ts';
import { hasFailed } from '../core/status/proof.ts';
import { groupBy, memoise } from '../core/util/collections.ts';
import { inWords } from '../core/util/text.ts';
import { formatCount, type Html, html, linkToAll } from './html.ts';
import { wrappable } from './marks.ts';
import { refOf, repositorySource, type Source, sourceOf } from './refs.ts';
import { perSite, type Ref, type SiteData, type Tone } from './site.ts';
import { siteUrl } from './urls.ts';

export type TestList = ReturnType<typeof testList>;

type ListedLink = Pick<TestLink, 'test'> & Partial<TestLink>;

/** Given a page that has every test, a longer list is cut short and links there. */
const MOST_LISTED = 25;

/** Tests with their outcomes and source links. The worst come first, since they explain the state. */
export function testList(site: SiteData, links: readonly ListedLink[], allHref?: string) {
  const more = allHref && links.length > MOST_LISTED ? linkToAll(links.length, allHref, 'tests') : undefined;
  const tests = (more ? worstListed(site, links) : worstFirst(site, links)).map(
    ({ test, provenance, clauses, by, agent, isWholeFile }) => ({
      outcome: outcomeLabel(site, test),
      name: testName(test),
      reason: test.reason,
      source: testSource(site, test),
      duration: test.result?.seconds === undefined ? undefined : formatSeconds(test.result.seconds),
      flaky: test.result?.flaky,
      provenance,
      isWholeFile,
      linkedBy: by ? { name: by, isAgent: agent === true } : undefined,
      clauses: clauses && `${clauses.length > 1 ? 'Clauses' : 'Clause'} ${inWords(clauses, 10)}`,
      details: testDetails(test),
    }),
  );
  return { tests, more };
}

function worstFirst(site: SiteData, links: readonly ListedLink[]): ListedLink[] {
  const urgency = (test: Test) => ['bad', 'warning', 'info', 'good'].indexOf(outcomeLabel(site, test).tone);
  return links.toSorted((a, b) => urgency(a.test) - urgency(b.test));
}

/** The tests that a page has room for. */
export function worstListed(site: SiteData, links: readonly ListedLink[]): ListedLink[] {
  return links.length > MOST_LISTED ? startOfLongList(site)(links) : worstFirst(site, links);
}

/** Requirements that share a list share this too. */
const startOfLongList = perSite((site) =>
  memoise((links: readonly ListedLink[]) => worstFirst(site, links).slice(0, MOST_LISTED)),
);

/** The list of tests, filtered to those of one requirement. */
export function testsUrl({ analysis }: SiteData, { id }: Requirement): string {
  const wide = widelySharedLists(analysis.requirements).get(id);
  return siteUrl('tests.html', { id: wide ? [id, groupName(wide.sharers)] : id });
}

/** Requirements that share a long list go under one name in the filter, or each test's row would have to hold them all. */
function groupName(sharers: { id: string }[]): string {
  return `${sharers[0]?.id} and ${formatCount(sharers.length - 1)} others`;
}

/** What a test is linked to. Of the requirements that share a long list, `refs` has the first and `count` has all. */
export interface LinkedItems {
  refs: Ref[];
  count: number;
  /** The values of the `id` filter that show the test. */
  filterValues: string[];
}

/** The requirements and gates of each test. A failed test also belongs to those that cite its file as evidence. */
export const linksByTest = perSite((site) => {
  const { requirements, testFiles } = site.analysis;
  const failed = groupBy(
    testFiles.flatMap(({ tests }) => tests.filter(hasFailed)),
    ({ file }) => file,
  );
  const links = new Map<Test, LinkedItems>();
  const add = (tests: Iterable<Test>, ref: Ref, count = 1, value = ref.id) => {
    for (const test of tests) {
      const items = links.get(test) ?? { refs: [], count: 0, filterValues: [] };
      items.refs.push(ref);
      items.count += count;
      items.filterValues.push(value);
      links.set(test, items);
    }
  };
  const sharedTests = memoise((list: TestLink[]) => new Set(list.map(({ test }) => test)));
  for (const requirement of requirements) {
    const ref = refOf(site, requirement);
    const inEvidence = requirement.exception?.files.flatMap(({ path }) => failed.get(path) ?? []) ?? [];
    const wide = widelySharedLists(requirements).get(requirement.id);
    if (wide) {
      const shared = sharedTests(wide.links);
      const isFirst = requirement === wide.sharers[0];
      if (isFirst) add(shared, ref, wide.sharers.length, groupName(wide.sharers));
      for (const test of new Set([...wide.ownLinks(requirement.tests).map(({ test }) => test), ...inEvidence])) {
        // A shared test has counted this requirement already, and names it only if it is the first.
        if (!shared.has(test)) add([test], ref);
        else if (!isFirst) add([test], ref, 0);
      }
    } else add(new Set([...requirement.tests.map(({ test }) => test), ...inEvidence]), ref);
  }
  for (const { ref, tests } of site.contributions.flatMap((feature) => feature.testedItems?.(site) ?? []))
    add(tests, ref);
  return links;
});

const MODE_LABELS: Record<TestMode, string> = {
  live: 'Live',
  conditional: 'Conditional',
  skipped: 'Skipped',
  todo: 'Todo',
  'expected-failure': 'Expected failure',
  empty: 'Empty',
  hollow: 'Hollow',
};

/** What is known of a test. Only a live test that passed is green. */
export function outcomeLabel({ analysis }: Pick<SiteData, 'analysis'>, test: Test): { label: string; tone: Tone } {
  const outcome = test.result?.outcome;
  if (outcome === 'failed') return { label: 'Failed', tone: 'bad' };
  if (!isLive(test)) return { label: MODE_LABELS[test.mode], tone: 'warning' };
  if (outcome === 'passed') return { label: 'Passed', tone: 'good' };
  if (outcome === 'skipped') return { label: 'Skipped in the run', tone: 'warning' };
  return analysis.run.supplied
    ? { label: 'No result', tone: 'warning' }
    : { label: MODE_LABELS[test.mode], tone: 'info' };
}

export function testName({ path }: Test): Html {
  if (path.length === 1) return wrappable(path[0] as string);
  const suites = path.slice(0, -1).map((suite) => [wrappable(suite), ' › ']);
  return html`${suites.length > 0 && html`<span class="muted">${suites}</span>`}${wrappable(path.at(-1) ?? '')}`;
}

export function testSource(site: SiteData, test: Test): Source {
  return test.reportOnly ? repositorySource(site, test) : sourceOf(site.analysis.revision, test);
}

export type TestDetails = NonNullable<ReturnType<typeof testDetails>>;

/** What is said under a test, after its outcome and duration. Undefined for most tests. */
export function testDetails({ result, doubt, reportOnly }: Test) {
  const { kind, type, text } = result?.failure ?? {};
  const notes = [
    result && casesSentence(result),
    result?.flaky && 'It passed only on a retry.',
    doubt && DOUBTS[doubt],
    reportOnly && 'Known only from the report.',
  ].filter(Boolean);
  if (!kind && !text && notes.length === 0) return undefined;
  return { failure: kind && FAILURES[kind], errorType: type, notes: notes.join(' '), text };
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.001) return '<1 ms';
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

const FAILURES: Record<Failure['kind'], string> = {
  failure: 'A check in the test failed',
  error: 'The test ended in an error',
  timeout: 'The test timed out',
  suite: 'The file or suite around it failed to load, set up or tear down',
};

const DOUBTS: Record<NonNullable<Test['doubt']>, string> = {
  stale: 'Its only result is stale: it is for another commit, or older than this file.',
  ambiguous: 'The report does not tell it from another test with the same name.',
  unexplained: 'It passed, but a report holds an unexplained failure that could concern it.',
};

function casesSentence({ cases }: TestResult): string | undefined {
  const counts = (['failed', 'skipped', 'passed'] as const).filter((outcome) => cases[outcome] > 0);
  if (cases.failed + cases.skipped + cases.passed < 2) return undefined;
  return `Cases: ${counts.map((outcome) => `${formatCount(cases[outcome])} ${outcome}`).join(', ')}.`;
}
