import type { Assessment, Project } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { isLive, type TestLink } from '../../core/model/test.ts';
import { groupBy, memoise } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import {
  type Answer,
  LEVEL_WORDS,
  type Mark,
  type ProofStatus,
  type Strength,
  type StrengthLevel,
  type StrengthTotals,
} from './model.ts';
import { type Measured, strengthOf } from './strength.ts';

/** One array, so that unmarked requirements with the same tests are measured once. */
const UNMARKED: readonly Mark[] = [];

/** By requirement, for those with a test that could have run. */
const measureAll = memoise(({ requirements, proof }: Project) => {
  const measured = new Map<string, Measured>();
  if (proof.reports.length === 0) return measured;
  for (const [links, sharers] of groupBy(requirements, ({ tests }) => tests)) {
    const tests = runningTests(links);
    if (tests.length === 0) continue;
    const measure = memoise(strengthOf(tests, proof));
    const canFail = tests.some(isLive);
    for (const { id } of sharers) {
      const found = measure(proof.marks.get(id) ?? UNMARKED);
      if (!canFail && found.strength.catches === 'unknown') found.strength.catches = 'no';
      measured.set(id, found);
    }
  }
  return measured;
});

/** Tests that cannot fail count where there are no others, or gutting a test would raise the totals. */
function runningTests(links: TestLink[]) {
  const ran = links.map(({ test }) => test).filter(({ result }) => result?.outcome !== 'skipped');
  return ran.some(isLive) ? ran.filter(isLive) : ran.filter(({ mode }) => mode === 'hollow');
}

/** Takes `verified` and `tested` from the requirements whose tests are shown to check nothing of theirs. */
export function withHollow(requirements: Requirement[], project: Project): Requirement[] {
  if (project.proof.reports.length === 0) return requirements;
  return requirements.map((requirement) => {
    const { id, state, exception } = requirement;
    const strength = state === 'verified' || state === 'tested' ? measureAll(project).get(id)?.strength : undefined;
    const reason = strength && whyHollow(strength, project.proof.marks.get(id) ?? []);
    if (!reason) return requirement;
    return exception?.status === 'deferred' && exception.owner
      ? { ...requirement, state: 'deferred', reason: `${reason} Its exception row defers it to: ${exception.owner}` }
      : { ...requirement, state: 'hollow', reason };
  });
}

function whyHollow({ runs, catches, faults, survivors: [first] }: Strength, marks: Mark[]): string | undefined {
  if (runs === 'no') {
    const places = marks.map(({ file, extent }) => `${file}:${extent?.line}`);
    return `None of its tests runs the code that implements it, at ${inWords(places, 3)}.`;
  }
  if (catches !== 'no' || !first) return undefined;
  return `Its tests miss every planted fault, ${faults.survived} in all. The first is at ${first.file}:${first.line}.`;
}

export function assessProof(project: Project, { requirements }: Assessment): ProofStatus {
  const { reports } = project.proof;
  if (reports.length === 0) return { reports, strengths: new Map() };
  const all = measureAll(project);
  const counted = requirements.flatMap(({ id, state }) => (STATE_TRAITS[state].counted && all.get(id)) || []);
  const tally = (level: StrengthLevel) => {
    const count = (answer: Answer) => counted.filter(({ strength }) => strength[level] === answer).length;
    return { yes: count('yes'), no: count('no'), unknown: count('unknown') };
  };
  const [caught, survived] = [new Set<number>(), new Set<number>()];
  const distinct = new Set(counted);
  for (const each of distinct) for (const id of each.caught) caught.add(id);
  for (const each of distinct) for (const id of each.survived) if (!caught.has(id)) survived.add(id);
  return {
    reports,
    strengths: new Map([...all].map(([id, { strength }]) => [id, strength])),
    totals: {
      runs: tally('runs'),
      catches: tally('catches'),
      faults: { caught: caught.size, survived: survived.size },
    },
  };
}

/** Each figure as a share. What is not measured counts against `runs` and `catches`. */
export function strengthShares(
  { runs, catches, faults }: StrengthTotals,
  limits: Partial<Record<keyof StrengthTotals, number>> = {},
) {
  const share = ({ yes, no, unknown }: StrengthTotals['runs']) => ({ covered: yes, counted: yes + no + unknown });
  return {
    runs: { ...share(runs), threshold: limits.runs },
    catches: { ...share(catches), threshold: limits.catches },
    faults: { covered: faults.caught, counted: faults.caught + faults.survived, threshold: limits.faults },
  };
}

/** Why a requirement falls short of a level. One that has no test of its own is as strong as its weakest part. */
export function strengthShortfall(
  id: string,
  level: StrengthLevel,
  { proof, relatives }: Pick<Assessment, 'proof' | 'relatives'>,
  isCounted: (id: string) => boolean,
): string | undefined {
  const reached = new Set([id]);
  for (const each of reached) {
    const answer = proof.strengths.get(each)?.[level];
    const parts = answer ? [] : (relatives.get(each)?.children.filter(isCounted) ?? []);
    for (const part of parts) reached.add(part);
    if (answer === 'yes' || parts.length > 0) continue;
    const words = LEVEL_WORDS[level];
    return answer === 'no'
      ? `The tests of ${each} do not ${words}.`
      : `No current report shows that the tests of ${each} ${words}.`;
  }
  return undefined;
}
