import { sampleTest } from '../../core/language.ts';
import { folderOf, isTestType } from '../../core/model/id.ts';
import { byPriority, needsTest, type Requirement, typesInUse } from '../../core/model/requirement.ts';
import { newIssueUrl } from '../../core/model/revision.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { isKnownBroken, isLive, type TestLink } from '../../core/model/test.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { globMatcher } from '../../core/repository/repository.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { inWords, slugOf } from '../../core/util/text.ts';
import { writerOf } from '../../formats/requirements/writer.ts';
import { requirementsById, type Source, sourceOf } from '../../site/refs.ts';
import { perSite, type SiteData } from '../../site/site.ts';

/** Gaps by priority. A deferred one has an owner already, so it comes after the rest. */
export function firstTasks({ analysis }: SiteData): Requirement[] {
  const isTaken = ({ state }: Requirement) => Number(state === 'deferred');
  return analysis.requirements.filter(needsTest).sort((a, b) => isTaken(a) - isTaken(b) || byPriority(a, b));
}

/** A step of a task: a sentence, with a link to a file between its two halves. */
export interface Step {
  before: string;
  source?: Source;
  after?: string;
}

export interface Offer {
  step: Step;
  /** The test to paste, if there is one to offer. */
  test?: string;
}

export interface Task extends Offer {
  /** The exception row that defers it, which is stale once it has a test. */
  row?: Source;
  issueUrl?: string;
}

export function taskOf(site: SiteData, requirement: Requirement): Task {
  const { id, title, reason, file, exception } = requirement;
  const { revision } = site.analysis;
  const step = stepWithNoNewTest(site, requirement);
  const offer = step ? { step } : offerFor(site, requirement);
  const start = offer.test ? ` Start from:\n\n\`\`\`\n${offer.test}\n\`\`\`` : '';
  const body = `${reason}\n\nIt is written in \`${file}\`.${start}`;
  return {
    ...offer,
    row: exception?.status === 'deferred' ? sourceOf(revision, exception) : undefined,
    issueUrl: newIssueUrl(revision, `Test ${id}: ${title}`.slice(0, 200), body),
  };
}

const tracedTypes = perSite(({ analysis }) => typesInUse(analysis.requirements));
const byTitle = perSite(({ analysis }) => groupBy(analysis.requirements, ({ title }) => slugOf(title)));

const links = perSite(({ analysis }) => [...new Set(analysis.requirements.map(({ tests }) => tests))].flat());
const linkedFiles = perSite((site) => new Set(links(site).map(({ test }) => test.file)));
const languagesWithMarkers = perSite((site) => {
  const marked = links(site).filter(({ via, test }) => via === 'marker' && !test.reportOnly);
  return new Set(
    [...new Set(marked.map(({ test }) => test.file))].map((file) => site.analysis.registry.languageOf(file)),
  );
});

const unfinishedTest = memoise((tests: TestLink[]) => {
  const written = tests.map(({ test }) => test).filter(({ reportOnly }) => !reportOnly);
  return written.find(isKnownBroken) ?? written.find((test) => !isLive(test));
});

/** What to do where another test would not close the gap, or would only stand beside one that is already begun. */
function stepWithNoNewTest(site: SiteData, { id, tests, markdown, coveringTags = [] }: Requirement): Step | undefined {
  const { revision, relatives } = site.analysis;
  const unfinished = unfinishedTest(tests);
  if (unfinished) {
    const source = sourceOf(revision, unfinished);
    const remedy = unfinished.mode === 'hollow' ? 'call the code and assert on what it does' : 'run and pass';
    return { before: 'It has a test at ', source, after: ` that proves nothing yet. Make that one ${remedy}.` };
  }
  const parts = (relatives.get(id)?.children ?? []).flatMap((part) => requirementsById(site).get(part) ?? []);
  const supplied = typesInUse(parts.filter(({ state }) => state !== 'inactive'));
  for (const { type } of coveringTags) supplied.add(type);
  const missing = markdown?.needs?.filter(
    (need) => !isTestType(need) && tracedTypes(site).has(need) && !supplied.has(need),
  );
  return missing?.length
    ? { before: `It needs ${inWords(missing)}. Write an item or tag of that type that covers it.` }
    : undefined;
}

/** A test for the file where the tests of its domain already are, unless another `host` is given. */
export function offerFor(site: SiteData, requirement: Requirement, otherHost?: SourceText): Offer {
  const { id, title, domain, tests } = requirement;
  const { revision, config, registry } = site.analysis;
  const lacking = requirement.implementations?.filter(({ state }) => STATE_TRAITS[state].needsTest) ?? [];
  if (lacking.length > 0) {
    // The usual host may lie in an implementation that has the test already.
    const names = inWords(
      lacking.map(({ name }) => name),
      8,
    );
    return { step: { before: `It needs a test that cites ${id}, runs and passes in ${names}.` } };
  }
  const { hosts } = site;
  const own = hosts?.byDomain.get(domain);
  const host = otherHost ?? own ?? hosts?.byLanguage[0];
  const language = host ? registry.languageOf(host.file) : hosts?.language;
  if (!language) {
    const before = `Tracebook has no test to offer in this project's language. Put ${id} in the name of a test, and pass the runner's report with --reports.`;
    return { step: { before } };
  }
  // Naming a feature in another feature's file would change what the bare IDs there mean.
  const isForeign = host && host !== own && folderOf(id) !== '' && linkedFiles(site).has(host.file);
  const isUnique = !byTitle(site)
    .get(slugOf(title))
    ?.some((other) => other.id !== id);
  const style = isForeign ? {} : writerOf(requirement, registry.requirementFormats)?.cite(requirement, isUnique);
  // An item that needs two kinds of test gets a second offer, whose name must differ from the first.
  const name = 'another '.repeat(tests.length) + title;
  const sample = sampleTest(language, id, name, {
    ...style,
    settings: config.citations,
    host,
    manifest: hosts?.manifest,
    usesMarkers: languagesWithMarkers(site).has(language),
  });
  if (!sample)
    return {
      step: {
        before: `A test in ${language.name} can cite ${id} only in a form that is listed under citations.patterns in the config.`,
      },
    };
  const { text: test, newFile, isMember } = sample;
  if (newFile || !host) {
    const isRead =
      newFile && (config.tests?.some((glob) => !glob.startsWith('!') && globMatcher(glob)(newFile)) ?? true);
    const step = isRead
      ? { before: 'Save this as ', source: { text: newFile }, after: ', and write its body.' }
      : { before: 'Save this as a new file that the tests setting matches, and write its body.' };
    return { step, test };
  }
  const before = isMember ? 'Paste this into the class in ' : 'Paste this at the end of ';
  return { step: { before, source: sourceOf(revision, { file: host.file }), after: ', and write its body.' }, test };
}
