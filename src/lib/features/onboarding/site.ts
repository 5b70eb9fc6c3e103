import type { Workspace } from '../../core/analyze.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { needsTest, type Requirement } from '../../core/model/requirement.ts';
import { DISPLAY_ORDER, GATE_STATES, type GateState, STATE_TRAITS } from '../../core/model/state.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { coverageSentence } from '../../site/coverage.ts';
import { catalogue } from '../../site/documents.ts';
import { countOf, formatCount } from '../../site/html.ts';
import { anyRef, requirementsById } from '../../site/refs.ts';
import type { Panels, Ref, SiteData } from '../../site/site.ts';
import { requirementsUrl, requirementUrl } from '../../site/urls.ts';
import { gateRef, gatesUrl } from '../gates/views/refs.ts';
import { type Hosts, loadHosts } from './hosts.ts';
import { newRequirement } from './new-requirement.ts';
import { firstTasks, taskOf } from './tasks.ts';

declare module '../../site/site.ts' {
  interface SiteData {
    /** The project's folder, whose git history tells which IDs have been used. */
    root?: string;
    hosts?: Hosts;
  }
}

export async function load({ repository }: Workspace, analysis: Analysis): Promise<Partial<SiteData>> {
  return { root: repository.directory, hosts: await loadHosts(repository, analysis) };
}

export const pages = {
  /** What the guides in `src/content/guides` say about this project. */
  guides: async (site: SiteData) => ({
    readingList: readingList(site),
    states: stateGlossary(site, GATE_STATES),
    statesInUse: stateGlossary(site, statesInUse(site)),
    newRequirement: await newRequirement(site),
    openWork: openWork(site),
  }),
};

export const panels: Panels = {
  requirement: [{ component: 'onboarding/components/Task.astro', order: 45, view: proofPanel }],
};

function proofPanel(site: SiteData, requirement: Requirement) {
  return needsTest(requirement) ? { heading: 'How to prove it', ...taskOf(site, requirement) } : undefined;
}

const MOST_TASKS = 6;

/** The first gaps to close, and the gates whose checks are still to be written, soonest due first. */
export function openWork(site: SiteData) {
  const tasks = firstTasks(site);
  const gates = site.analysis.gates.all
    .filter(({ state }) => state === 'pending')
    .sort((a, b) => a.milestone - b.milestone);
  const states = [...new Set(tasks.map(({ state }) => state))];
  return {
    tasks: tasks.slice(0, MOST_TASKS).map((requirement) => {
      const { id, title, state, priority } = requirement;
      return { id, title, state, priority, href: requirementUrl(site, id), task: taskOf(site, requirement) };
    }),
    allTasksUrl: tasks.length > MOST_TASKS ? requirementsUrl({ state: states }) : undefined,
    gates: gates
      .slice(0, MOST_TASKS)
      .map((gate) => ({ ...gateRef(site, gate), notes: [`Milestone ${gate.milestone}`] })),
    allGates: { label: countOf(gates.length, 'gate'), href: gatesUrl({ state: 'pending' }) },
  };
}

/** What each state means, and how many requirements have it. */
export function stateGlossary({ analysis }: SiteData, states: readonly GateState[]) {
  const counts = new Map(Object.entries(analysis.summary.byState));
  return states.map((state) => {
    const { meaning, covered, counted } = STATE_TRAITS[state];
    const effect = counted ? (covered ? 'Covered' : 'A gap') : 'Left out of coverage';
    return { state, meaning, effect, count: counts.get(state) };
  });
}

function statesInUse({ analysis: { summary, gates } }: SiteData): readonly GateState[] {
  const inUse = DISPLAY_ORDER.filter(
    (state) => state in summary.byState || gates.all.some((gate) => gate.state === state),
  );
  return inUse.length > 0 ? inUse : GATE_STATES;
}

const MOST_LISTED = 20;

/** The domains in the order in which they are written, each with the decisions that its requirements came from. */
export function readingList(site: SiteData) {
  const { requirements, summary, gates } = site.analysis;
  const documents = new Map(catalogue(site).map((entry) => [entry.file, entry]));
  const decisions = decisionsInForce(site);
  const decisionsOf = new Map<string, Ref[]>();
  for (const { ref, requirements: ids } of decisions) {
    const domains = new Set(ids.flatMap((id) => requirementsById(site).get(id)?.domain ?? []));
    for (const domain of domains) append(decisionsOf, domain, ref);
  }
  const domains = [...groupBy(requirements, ({ domain }) => domain)];
  return {
    areas: domains.slice(0, MOST_LISTED).map(([domain, members]) => ({
      domain,
      coverage: summary.byDomain[domain] && coverageSentence(summary.byDomain[domain]),
      documents: [...new Set(members.map(({ file }) => file))]
        .flatMap((file) => documents.get(file) ?? [])
        .slice(0, 5)
        .map(({ title, url }) => ({ title, url })),
      reasons: (decisionsOf.get(domain) ?? []).slice(0, 8),
    })),
    allAreas: domains.length > MOST_LISTED ? `All ${formatCount(domains.length)} areas` : undefined,
    gateCount: gates.all.length,
    hasDecisions: decisions.length > 0,
    // Decisions are listed by themselves only where no area leads to one.
    decisions: decisionsOf.size > 0 ? [] : decisions.slice(0, MOST_LISTED).map(({ ref }) => ref),
  };
}

/** The decisions in force, oldest first, since later ones build on earlier ones. */
function decisionsInForce(site: SiteData): { ref: Ref; requirements: string[] }[] {
  return site.analysis.decisions.all
    .filter(({ status }) => status === 'accepted')
    .flatMap(({ id, title, requirements }) => {
      const ref = anyRef(site, id);
      return ref ? { ref: { ...ref, title }, requirements } : [];
    });
}
