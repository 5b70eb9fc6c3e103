import * as z from 'zod';
import type { Feature } from '../../core/feature.ts';
import type { Analysis, Rule } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { RULES_HEADING } from '../baseline/rules.ts';
import { lifecycleSettings, STAGES } from './model.ts';
import { loadLifecycle } from './read.ts';
import { failuresBelow, linkLifecycle, stageOf } from './status.ts';

const rules: Rule[] = [
  {
    name: 'trace-reference',
    severity: 'error',
    summary: 'A trace record names something that does not exist',
    explanation: 'Each decision, package and verification file in a record must be in the repository.',
  },
  {
    name: 'trace-undecided',
    severity: 'warning',
    summary: 'Planned work depends on a decision that does not stand',
    explanation: 'A decision under `decision_dependencies` is not accepted, so the work may rest on nothing.',
  },
  {
    name: 'selector-invalid',
    severity: 'error',
    summary: 'A range or a family takes in nothing',
    explanation:
      'A claim, trace record or release names requirements in words that cannot be resolved. A claim with such a part never holds.',
  },
  {
    name: 'release-unproven',
    severity: 'warning',
    summary: 'A release names a requirement that nothing proves',
    explanation:
      'A manifest says that the requirement shipped, and today it is a gap or only proposed. One that has been retired since is no finding.',
    check: ({ requirements, lifecycle: { progress } }) =>
      requirements.flatMap(({ id, state, status, reason }) => {
        const { counted, covered } = STATE_TRAITS[state];
        if (covered || !(counted || status === 'proposed')) return [];
        return (progress.get(id)?.releases ?? []).map(({ version, package: name, file, line }) => {
          const release = name ? `${name} ${version}` : version;
          return {
            subject: id,
            detail: release,
            message: `Release ${release} names ${id}, which is ${state}. ${reason}`,
            hint: `Prove ${id}, or take it out of the release.`,
            file,
            line,
          };
        });
      }),
  },
];

/** What each requirement gains in the JSON. A field is absent where there is nothing to say. */
const reportSchema = z.object({
  stage: z.enum(STAGES).optional(),
  parents: z.array(z.string()).optional(),
  children: z.array(z.string()).optional(),
  successors: z.array(z.string()).optional(),
  /** The nearest failing descendant. */
  failingBelow: z.string().optional(),
  /** Its evidence needs another look. */
  reworded: z.literal(true).optional(),
  /** The parents that were reworded since it was last looked at. */
  rewordedParents: z.array(z.string()).optional(),
});

export const lifecycle = {
  name: 'lifecycle',
  settings: lifecycleSettings,
  rules: { [RULES_HEADING]: rules },
  async load(loader, sources) {
    const facts = await loadLifecycle(loader);
    const verification = facts.traces.flatMap((trace) => trace.verification);
    sources.references = sources.references.concat(verification.filter(({ target }) => target.path.length > 0));
    return facts;
  },
  records: ({ lifecycle: { traces, releases } }) => [...traces, ...releases],
  link: linkLifecycle,
  assess: (project, assessment) => ({ ...project.lifecycle, failingBelow: failuresBelow(assessment) }),
  requirementJson: { shape: reportSchema.shape, of: report },
  site: () => import('./site.ts'),
} satisfies Feature<'lifecycle'>;

function report(requirement: Requirement, analysis: Analysis): z.infer<typeof reportSchema> {
  const { id } = requirement;
  const { parents, children, successors } = analysis.relatives.get(id) ?? {};
  const ifAny = (ids?: string[]) => (ids?.length ? ids : undefined);
  return {
    stage: stageOf(requirement, analysis.lifecycle),
    parents: ifAny(parents),
    children: ifAny(children),
    successors: ifAny(successors),
    failingBelow: analysis.lifecycle.failingBelow.get(id),
    reworded: analysis.baseline.reworded.has(id) || undefined,
    rewordedParents: analysis.baseline.inDoubt.get(id)?.map(({ parent }) => parent),
  };
}
