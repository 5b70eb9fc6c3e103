import * as z from 'zod';
import type { Feature, SummaryRow } from '../../core/feature.ts';
import { coverageSchema } from '../../core/model/summary.ts';
import { describeCoverage } from '../../core/report/text.ts';
import { hasLevels, levelOf, levelsSettings } from './model.ts';
import { rollUp } from './roll-up.ts';
import { levelRules } from './rules.ts';
import { assessLevels } from './status.ts';
import { linkTraces } from './traces.ts';

export const levels = {
  name: 'levels',
  settings: levelsSettings,
  readsTraces: hasLevels,
  rules: { Levels: levelRules },
  linkParents(linker, config) {
    if (hasLevels(config)) linkTraces(linker, config);
  },
  rollUp: (requirements, project, own) =>
    hasLevels(project.config) ? rollUp(requirements, project, own) : requirements,
  assess: (_, assessment) => assessLevels(assessment),
  summaryRows: ({ levels }) =>
    levels.all.map(({ name, coverage }, index): SummaryRow => {
      return [index === 0 ? 'Levels' : '', `${name}: ${describeCoverage(coverage)}`];
    }),
  json: {
    shape: { levels: z.array(z.object({ name: z.string(), coverage: coverageSchema })).optional() },
    of: ({ levels }) => (levels.all.length > 0 ? { levels: levels.all } : {}),
  },
  requirementJson: {
    /** `derived` is its reason for having no parent. */
    shape: { level: z.string().optional(), derived: z.string().optional() },
    of: (requirement, { config, levels }) => ({
      level: levelOf(config, requirement),
      derived: levels.derived.get(requirement.id),
    }),
  },
  site: () => import('./site.ts'),
} satisfies Feature<'levels'>;
