import type { Assessment, Project } from '../../core/model/analysis.ts';
import type { LinkedRequirement, Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { isLive } from '../../core/model/test.ts';
import { memoise } from '../../core/util/collections.ts';
import { inWords, plural } from '../../core/util/text.ts';
import type { Answer, Mark, ProofStatus, Strength, StrengthLevel, StrengthTotals } from './model.ts';
import { type Measured, measureStrength } from './strength.ts';

/** By requirement, for those with a test that could have run. */
const measureAll = memoise(({ requirements, proof }: Project) => {
  const measured = new Map<string, Measured>();
  for (const requirement of proof.reports.length > 0 ? requirements : []) {
    const tests = runningTests(requirement);
    const marks = proof.marks.get(requirement.id) ?? [];
    if (tests.length > 0) measured.set(requirement.id, measureStrength(tests, marks, proof));
  }
  return measured;
});

function runningTests({ tests }: LinkedRequirement) {
  return tests.map(({ test }) => test).filter((test) => isLive(test) && test.result?.outcome !== 'skipped');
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
  return `Its tests let every planted fault through: ${plural(faults.survived, 'fault')}, from ${first.file}:${first.line} on.`;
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
  for (const each of counted) for (const id of each.caught) caught.add(id);
  for (const each of counted) for (const id of each.survived) if (!caught.has(id)) survived.add(id);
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
export function sharesOf({ runs, catches, faults }: StrengthTotals) {
  const share = ({ yes, no, unknown }: StrengthTotals['runs']) => ({ covered: yes, counted: yes + no + unknown });
  return {
    runs: share(runs),
    catches: share(catches),
    faults: { covered: faults.caught, counted: faults.caught + faults.survived },
  };
}
