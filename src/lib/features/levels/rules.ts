import type { Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import { inFamilies } from '../../core/model/id.ts';
import { fieldLocation } from '../../core/model/requirement.ts';
import { uniqueBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { hasLevels, levelIndexer, levelOf } from './model.ts';

export const levelRules: Rule[] = [
  {
    name: 'requirement-orphan',
    severity: 'error',
    summary: 'A requirement below the top level has no parent',
    explanation:
      'Nothing says which need it serves, and its failure would reach no requirement above it. Name a parent, or give the reason for having none.',
    check: ({ config, requirements, levels: { orphans } }) =>
      requirements
        .filter(({ id }) => orphans.has(id))
        .map((requirement) => {
          const { id } = requirement;
          const above = config.levels?.[(levelIndexer(config)(requirement) ?? 0) - 1];
          return {
            subject: id,
            message: `${id} is at the level ${levelOf(config, requirement)}, and has no parent above it.`,
            hint: `Give it a parent from the level ${above?.name}, or say why it has none in a field named Derived.`,
            ...fieldLocation(requirement, 'parents'),
          };
        }),
  },
  {
    name: 'level-unused',
    severity: 'warning',
    summary: 'A level names a family that has no requirement',
    explanation:
      'If the prefix has a slip, the requirements that it was meant for are in no level, and need no parent.',
    check({ config, requirements }) {
      if (!hasLevels(config)) return [];
      const samples = uniqueBy(requirements, ({ family }) => family);
      const free = samples.filter((sample) => !levelOf(config, sample)).map(({ family }) => family);
      return (config.levels ?? []).flatMap(({ name, families }, index) =>
        families
          .filter((family) => !samples.some(({ id }) => inFamilies(id, [family])))
          .map((family) => ({
            subject: family,
            message: `The level ${name} has the family ${family}, but no requirement's ID starts with that.`,
            hint: `Remove it, or ${free.length > 0 ? `use ${inWords(free, 8, 'or')}` : 'add such requirements'}.`,
            ...settingLocation(config, 'levels', index),
          })),
      );
    },
  },
];
