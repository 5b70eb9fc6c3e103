import * as z from 'zod';
import { type Config, listOf, type SettingsOf } from '../../core/model/config.ts';
import { idKey, inFamilies } from '../../core/model/id.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Coverage } from '../../core/model/summary.ts';
import { memoise } from '../../core/util/collections.ts';

const levelSchema = z.strictObject({
  name: z.string().trim().min(1),
  families: listOf('The ID prefixes of its requirements.').refine((list) => list.length > 0, 'expected a prefix'),
});

export const levelsSettings = {
  levels: z
    .array(levelSchema, { error: 'expected a list, as in [{ name: System, families: [SYS] }]' })
    .superRefine((levels, context) => {
      const refuseRepeats = (what: string, namesOf: (level: (typeof levels)[number]) => string[]) => {
        const seen = new Set<string>();
        for (const [index, level] of levels.entries()) {
          const repeated = namesOf(level).find((name) => seen.has(idKey(name)));
          if (repeated)
            context.addIssue({
              code: 'custom',
              path: [index],
              message: `an earlier level has the ${what} ${repeated}`,
            });
          for (const name of namesOf(level)) seen.add(idKey(name));
        }
      };
      refuseRepeats('name', ({ name }) => [name]);
      refuseRepeats('family', ({ families }) => families);
    })
    .optional()
    .describe('The levels of requirements, from top to bottom. Proof then rolls up from children to parents.'),
};

export function hasLevels({ levels = [] }: Config): boolean {
  return levels.length > 0;
}

/** Gives a requirement's place in `levels`, where 0 is the top. The longest prefix decides, so `REQ-SW` beats `REQ`. */
export const levelIndexer = memoise(({ levels = [] }: Config) => {
  const prefixes = levels
    .flatMap(({ families }, index) => families.map((prefix) => ({ prefix, index })))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const byFamily = new Map<string, number | undefined>();
  return ({ id, family }: Pick<Requirement, 'id' | 'family'>): number | undefined => {
    if (!byFamily.has(family)) byFamily.set(family, prefixes.find(({ prefix }) => inFamilies(id, [prefix]))?.index);
    return byFamily.get(family);
  };
});

/** The name of a requirement's level, if it is in one. */
export function levelOf(config: Config, requirement: Pick<Requirement, 'id' | 'family'>): string | undefined {
  return config.levels?.[levelIndexer(config)(requirement) ?? -1]?.name;
}

export interface LevelsStatus {
  /** From top to bottom. Empty without the setting. */
  all: { name: string; coverage: Coverage }[];
  /** The active requirements below the top that have neither a parent nor a reason for having none. */
  orphans: ReadonlySet<string>;
  /** By ID, the reason that a requirement gives for having no parent. */
  derived: ReadonlyMap<string, string>;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    levels: { status: LevelsStatus };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof levelsSettings> {}
}
