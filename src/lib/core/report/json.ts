import * as z from 'zod';
import type { Feature, Registry } from '../feature.ts';
import type { Analysis } from '../model/analysis.ts';
import { diagnosticSchema } from '../model/diagnostic.ts';
import { type Requirement, requirementSchema } from '../model/requirement.ts';
import { summarySchema } from '../model/summary.ts';
import { testLinkSchema, testSchema } from '../model/test.ts';

/** The fields of a requirement that the JSON gives as they are. */
const REPORTED_FIELDS = {
  id: true,
  title: true,
  state: true,
  reason: true,
  status: true,
  priority: true,
  domain: true,
  milestone: true,
  negative: true,
  file: true,
  line: true,
  exception: true,
  parts: true,
  fields: true,
} as const;

const reportedTest = z.object({
  /** The suites and the test's own name, joined by `::`. */
  name: z.string(),
  ...testSchema.pick({ file: true, line: true, mode: true, result: true }).shape,
  ...testLinkSchema.omit({ test: true }).shape,
});

/** What `check --format json` prints. */
export const reportSchema = ({ features }: Registry) =>
  z.object({
    schema: z.literal(1),
    ok: z.boolean(),
    commit: z.string().optional(),
    summary: summarySchema,
    requirements: z.array(
      requirementSchema
        .pick(REPORTED_FIELDS)
        .extend({ ...merged(features, ({ requirementJson }) => requirementJson?.shape), tests: z.array(reportedTest) }),
    ),
    ...merged(features, ({ json }) => json?.shape),
    diagnostics: z.array(diagnosticSchema),
  });

function merged<Members extends object>(
  features: readonly Feature[],
  of: (feature: Feature) => Members | undefined,
): Members {
  return Object.assign({}, ...features.map(of));
}

export function toReport(analysis: Analysis) {
  const { ok, revision, summary, requirements, diagnostics, registry } = analysis;
  return {
    schema: 1,
    ok,
    commit: revision.commit,
    summary,
    requirements: requirements.map((requirement) => reportRequirement(requirement, analysis)),
    ...merged(registry.features, ({ json }) => json?.of(analysis)),
    diagnostics: diagnostics.map(({ rule, severity, repair: _, blocksFrom: __, folded: ___, ...rest }) => ({
      rule,
      severity,
      ...rest,
    })),
  };
}

function reportRequirement(requirement: Requirement, analysis: Analysis) {
  const fields = Object.keys(REPORTED_FIELDS).map((name) => [name, requirement[name as keyof Requirement]]);
  const tests = requirement.tests.map(({ test, provenance, via, by, agent, clauses, isWholeFile }) => ({
    name: test.path.join('::'),
    file: test.file,
    line: test.line,
    mode: test.mode,
    result: test.result,
    provenance,
    via,
    by,
    agent,
    clauses,
    isWholeFile,
  }));
  return {
    ...Object.fromEntries(fields),
    ...merged(analysis.registry.features, ({ requirementJson }) => requirementJson?.of(requirement, analysis)),
    tests,
  };
}

export function formatJson(analysis: Analysis): string {
  return `${JSON.stringify(toReport(analysis), null, 2)}\n`;
}
