import * as z from 'zod';
import type { Requirement } from '../../core/model/requirement.ts';
import { sourceUrl } from '../../core/model/revision.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { capitalise } from '../../core/util/text.ts';
import { firstOf } from '../../site/html.ts';
import { linkedText } from '../../site/prose/ids.ts';
import { refOf, requirementRef, type Source, sourceOf } from '../../site/refs.ts';
import {
  collection,
  type Label,
  type NavEntry,
  type Panels,
  perSite,
  type SearchEntry,
  type SiteData,
} from '../../site/site.ts';
import { siteUrl } from '../../site/urls.ts';
import { deletedIds, idList, retiredPages, retirements } from '../baseline/site.ts';
import { type Release, STAGES, type Stage, type TraceRecord } from './model.ts';
import { stageOf, stagesOf } from './status.ts';

const FAILURE_BELOW: Label = { label: 'Failure below', tone: 'bad' };

const STAGE_TEXTS: Record<Stage, { reached: string; notReached: string }> = {
  specified: { reached: 'It is written down and active.', notReached: '' },
  planned: { reached: 'A trace record names it.', notReached: 'No trace record names it.' },
  implemented: {
    reached: 'An @implements comment in the code names it.',
    notReached: 'No @implements comment names it.',
  },
  verified: { reached: 'Its tests ran and passed.', notReached: 'No report shows its tests passing.' },
  released: { reached: 'A release manifest names it.', notReached: 'No release manifest names it.' },
};

const NOT_KNOWN = 'Not known: some trace records or release manifests cannot be read.';

export const pages = { lifecycle: lifecyclePage };

export const collections = {
  retired: collection({
    schema: z.object({ id: z.string() }),
    items: (site) => deletedIds(site).map((id) => ({ id })),
    id: ({ id }) => id,
    slug: (site, { id }) => retiredPages(site).slug(id),
    page: retiredPage,
  }),
};

export const panels: Panels = {
  requirement: [
    { component: 'lifecycle/components/NoticesPanel.astro', order: 10, view: notices },
    { component: 'lifecycle/components/RequirementPanel.astro', order: 80, view: requirementPanel },
  ],
  dashboard: [{ component: 'lifecycle/components/DashboardSection.astro', order: 42, view: stageCounts }],
};

export function navigation(site: SiteData): NavEntry[] {
  return isInUse(site) || site.analysis.unread.lifecycle
    ? [{ section: 'Plan', label: 'Lifecycle', href: siteUrl('lifecycle.html') }]
    : [];
}

export function searchEntries(site: SiteData): SearchEntry[] {
  return deletedIds(site).map((id) => {
    const successors = site.analysis.relatives.get(id)?.successors ?? [];
    const title = successors.length > 0 ? `Replaced by ${successors.join(', ')}` : 'Retired';
    return { kind: 'Retired ID', id, title, href: retiredPages(site).url(id) };
  });
}

export function cautions({ analysis: { lifecycle, baseline } }: SiteData, { id, state }: Requirement): Label[] {
  const labels = lifecycle.failingBelow.has(id) && state !== 'failing' ? [FAILURE_BELOW] : [];
  const needsLook = baseline.reworded.has(id) || baseline.inDoubt.has(id);
  return needsLook ? [...labels, { label: 'Needs another look', tone: 'warning' }] : labels;
}

/** With no trace record, annotation or manifest, a stage would only repeat the state. */
function isInUse({ analysis }: SiteData): boolean {
  return analysis.lifecycle.progress.size > 0;
}

const byStage = perSite(({ analysis }) => groupBy(analysis.requirements, (each) => stageOf(each, analysis.lifecycle)));

export type LifecyclePage = NonNullable<ReturnType<typeof lifecyclePage>>;

function lifecyclePage(site: SiteData) {
  const counts = stageCounts(site);
  if (!counts) return undefined;
  const { lifecycle, revision } = site.analysis;
  const named = new Map<TraceRecord | Release, string[]>();
  for (const [id, { traces, releases }] of lifecycle.progress) {
    for (const record of [...traces, ...releases]) append(named, record, id);
  }
  const row = (record: TraceRecord | Release, name: string) => ({
    name,
    source: sourceOf(revision, record),
    ids: idList(site, named.get(record), 8),
  });
  const texts = (mentions: { text: string }[]) => mentions.map(({ text }) => text);
  const furthestFirst = STAGES.toReversed().flatMap((stage) =>
    (byStage(site).get(stage) ?? []).map((each) => ({ each, stage })),
  );
  const elsewhere = 'the list of requirements, and each page gives its stage';
  return {
    ...counts,
    requirements: firstOf(furthestFirst, 800, elsewhere, ({ each, stage }) => ({
      ...refOf(site, each),
      state: each.state,
      stage,
    })),
    traces: firstOf(lifecycle.traces, 80, 'their files', (trace) => ({
      ...row(trace, trace.title),
      decisions: linkedText(site, texts([...trace.adrs, ...trace.decisionDependencies]).join(', ') || '–'),
      packages: texts(trace.packages),
      verification: texts(trace.verification),
    })),
    releases: firstOf(lifecycle.releases, 50, 'their files', (release) => row(release, releaseName(release))),
  };
}

function stageCounts(site: SiteData) {
  if (!isInUse(site)) return undefined;
  const stages = STAGES.map((stage) => ({
    label: capitalise(stage),
    meaning: STAGE_TEXTS[stage].reached,
    count: byStage(site).get(stage)?.length ?? 0,
    href: `${siteUrl('lifecycle.html', { stage })}#requirements`,
  }));
  return { stages };
}

function releaseName(release: Release): string {
  return [release.package, release.version].filter(Boolean).join(' ');
}

/** What qualifies a requirement's state, and so belongs right beside it. Most requirements have none. */
export function notices(site: SiteData, { id }: { id: string }) {
  const { relatives, baseline, lifecycle } = site.analysis;
  const successors = idList(site, relatives.get(id)?.successors);
  const isReworded = baseline.reworded.has(id);
  const failing = lifecycle.failingBelow.get(id);
  const rewordedParents = idList(
    site,
    baseline.inDoubt.get(id)?.map(({ parent }) => parent),
  );
  if (!successors && !isReworded && !rewordedParents && !failing) return undefined;
  return { id, successors, isReworded, rewordedParents, failing: idList(site, failing ? [failing] : []) };
}

/** Whether the requirement's page has the heading "Lifecycle" from this feature. */
export function hasLifecycleSection(site: SiteData, { id, state }: Requirement): boolean {
  return (isInUse(site) && state !== 'inactive') || Boolean(site.analysis.relatives.get(id)?.predecessors.length);
}

/** Where a requirement stands among the others, and in its lifecycle. */
export function requirementPanel(site: SiteData, requirement: Requirement) {
  const { relatives, lifecycle } = site.analysis;
  const hasSection = hasLifecycleSection(site, requirement);
  if (!hasSection && !relatives.has(requirement.id)) return undefined;
  const { parents = [], children = [], predecessors } = relatives.get(requirement.id) ?? {};
  const family = Object.entries({ Parents: parents, Children: children }).flatMap(([title, ids]) => {
    const refs = ids.flatMap((id) => requirementRef(site, id) ?? []);
    const notesOn = (id: string) => (lifecycle.failingBelow.has(id) ? [FAILURE_BELOW] : []);
    return refs.length > 0
      ? { title, ...firstOf(refs, 40, 'the spec', (ref) => ({ notes: notesOn(ref.id), ...ref })) }
      : [];
  });
  const stages = isInUse(site) ? stageRows(site, requirement) : [];
  return { family, hasSection, stages, predecessors: idList(site, predecessors) };
}

function stageRows({ analysis: { lifecycle, revision, unread } }: SiteData, requirement: Requirement) {
  const reached = stagesOf(requirement, lifecycle);
  const { traces = [], implementations = [], releases = [] } = lifecycle.progress.get(requirement.id) ?? {};
  const evidence: Partial<Record<Stage, Source[]>> = {
    planned: traces.map((trace) => ({ text: trace.title, href: sourceUrl(revision, trace) })),
    implemented: implementations.map((place) => sourceOf(revision, place)),
    released: releases.map((release) => ({ text: releaseName(release), href: sourceUrl(revision, release) })),
  };
  const notReached = (stage: Stage) =>
    unread.lifecycle && (stage === 'planned' || stage === 'released') ? NOT_KNOWN : STAGE_TEXTS[stage].notReached;
  return (reached.length > 0 ? STAGES : []).map((stage) => ({
    stage,
    isReached: reached.includes(stage),
    isCurrent: stage === reached.at(-1),
    text: reached.includes(stage) ? STAGE_TEXTS[stage].reached : notReached(stage),
    evidence: firstOf(evidence[stage] ?? [], 10, 'the repository', (link) => link),
  }));
}

/** Stands at the address of a retired requirement whose text is deleted, so that old links still lead somewhere. */
function retiredPage(site: SiteData, { id }: { id: string }) {
  const { children, predecessors } = site.analysis.relatives.get(id) ?? {};
  const { date, reason } = retirements(site).get(id) ?? {};
  return {
    url: retiredPages(site).url(id),
    notices: notices(site, { id }),
    date,
    reason,
    predecessors: idList(site, predecessors),
    children: idList(site, children),
  };
}
