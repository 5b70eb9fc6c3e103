import type { Linker } from '../../core/link/linker.ts';
import { Selection } from '../../core/link/selection.ts';
import type { Assessment, Facts, Project } from '../../core/model/analysis.ts';
import type { Mention } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Selector } from '../../core/read/selectors.ts';
import { DecisionIndex } from '../decisions/ids.ts';
import type { Decision } from '../decisions/model.ts';
import { type LifecycleLinks, type Progress, STAGES, type Stage, type TraceRecord } from './model.ts';

export function linkLifecycle(facts: Facts, linker: Linker, { decisions }: Project): LifecycleLinks {
  const { traces, releases, tracedPaths } = facts.lifecycle;
  const selection = new Selection(linker);
  const progress = new Map<string, Progress>();
  const progressOf = (id: string) => {
    const found = progress.get(id) ?? { traces: [], implementations: [], releases: [] };
    progress.set(id, found);
    return found;
  };
  const named = (selectors: Selector[], citer: string) =>
    new Set(selectors.flatMap((selector) => selection.select(selector, citer)));

  const decisionIndex = new DecisionIndex(traces.length > 0 ? decisions.all : []);
  for (const trace of traces) {
    checkTrace(trace, tracedPaths, decisionIndex, linker);
    for (const id of named(trace.requirements, `The trace record ${trace.title} names`))
      progressOf(id).traces.push(trace);
  }
  for (const annotation of decisions.implementations) progressOf(annotation.id).implementations.push(annotation);
  for (const release of releases) {
    for (const id of named(release.requirements, `Release ${release.version} names`))
      progressOf(id).releases.push(release);
  }
  return { traces, releases, progress };
}

/** Checks what a trace record names besides requirements. Its tests are a plan, so they are linked to nothing. */
function checkTrace(
  trace: TraceRecord,
  existing: ReadonlySet<string>,
  decisions: DecisionIndex<Decision>,
  { references, problems }: Linker,
): void {
  const subject = trace.title;
  const report = (rule: string, { text, file, line }: Mention, fault: string, hint: string) =>
    problems.push({ rule, subject, detail: text, message: `The trace record ${subject} ${fault}.`, hint, file, line });

  for (const mention of [...trace.adrs, ...trace.decisionDependencies]) {
    const decision = decisions.resolve(mention.text);
    if (!decision) {
      const hint = 'Write the ID or the file of a decision that `decisions` lists.';
      report('trace-reference', mention, `names ${mention.text}, which is not one known decision`, hint);
    } else if (decision.status !== 'accepted' && trace.decisionDependencies.includes(mention)) {
      const hint = 'Settle the decision, or depend on the one that stands.';
      report('trace-undecided', mention, `depends on ${decision.id}, whose status is ${decision.status}`, hint);
    }
  }
  const correctPath = 'Correct the path, which starts at the root.';
  for (const mention of trace.packages) {
    if (!existing.has(mention.text))
      report('trace-reference', mention, `names the package ${mention.text}, which does not exist`, correctPath);
  }
  for (const reference of trace.verification) {
    if (!existing.has(reference.target.file)) {
      report('trace-reference', reference, `is verified by ${reference.text}, but there is no such file`, correctPath);
    } else if (reference.target.path.length > 0) {
      const { problem } = references.resolve(reference, `The trace record ${subject}`);
      if (problem) problems.push({ ...problem, subject });
    }
  }
}

type Staged = Pick<Requirement, 'id' | 'state'>;

/** Each stage has its own evidence, so a later one does not imply an earlier one. An inactive requirement has none. */
export function stagesOf({ id, state }: Staged, { progress }: LifecycleLinks): Stage[] {
  if (state === 'inactive') return [];
  const { traces = [], implementations = [], releases = [] } = progress.get(id) ?? {};
  const reached: Record<Stage, boolean> = {
    specified: true,
    planned: traces.length > 0,
    implemented: implementations.length > 0,
    verified: state === 'verified',
    released: releases.length > 0,
  };
  return STAGES.filter((stage) => reached[stage]);
}

/** The furthest stage that it has reached. */
export function stageOf(requirement: Staged, lifecycle: LifecycleLinks): Stage | undefined {
  return stagesOf(requirement, lifecycle).at(-1);
}

/** For each ancestor of a failing requirement, the nearest one that fails. */
export function failuresBelow({ requirements, relatives }: Assessment): Map<string, string> {
  const failing = requirements.filter(({ state }) => state === 'failing').map(({ id }) => id);
  return nearestBelow(failing, relatives);
}

/** For each ancestor of one of these requirements, the nearest of them. */
export function nearestBelow(ids: Iterable<string>, relatives: Assessment['relatives']): Map<string, string> {
  const below = new Map<string, string>();
  const queue = Array.from(ids, (id) => ({ id, nearest: id }));
  for (const { id, nearest } of queue) {
    for (const parent of relatives.get(id)?.parents ?? []) {
      if (below.has(parent)) continue;
      below.set(parent, nearest);
      queue.push({ id: parent, nearest });
    }
  }
  return below;
}
