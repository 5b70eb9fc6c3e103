import { say } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';
import { noRequirementsRule } from './no-requirements.ts';
import { foldUnlinked, nothingLinkedRule } from './nothing-linked.ts';

export const init = {
  name: 'init',
  commands(program) {
    program
      .command('init')
      .description('look at the repository and write tracebook.yaml')
      .option('--root <dir>', "the project's folder", '.')
      .option('--example', 'where there are no requirements yet, also write one and its test')
      .action(async ({ root, registry, example }) =>
        say(...(await (await import('./run.ts')).initialise(root, registry, { example }))),
      );
  },
} satisfies Feature<'init'>;

/** It is listed apart from `init`, since it must see the findings after debt has accepted some. */
export const firstRun = {
  name: 'firstRun',
  rules: { Input: [noRequirementsRule], States: [nothingLinkedRule] },
  reviseFindings: foldUnlinked,
} satisfies Feature<'firstRun'>;
