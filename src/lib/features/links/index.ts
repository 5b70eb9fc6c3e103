import { type Command, Option } from 'commander';
import * as z from 'zod';
import { withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';
import { linksSettings } from './model.ts';
import { loadLinks, resolveLinks } from './resolve.ts';
import { linkRules } from './rules.ts';
import { assessLinks, describeLinks, linkTotals, withLinkHints, withLinkReasons } from './status.ts';

const totalsSchema = z.object({
  recorded: z.int(),
  doubted: z.int(),
  broken: z.int(),
  byAgents: z.int(),
  /** The requirements that would not be covered without the links that agents made. */
  restingOnAgents: z.int(),
});

export const links = {
  name: 'links',
  settings: linksSettings,
  rules: { 'Recorded links': linkRules },
  load: loadLinks,
  loadsLast: true,
  records: (facts) => [facts.links],
  link: resolveLinks,
  reviseStates: withLinkReasons,
  assess: assessLinks,
  reviseFindings: withLinkHints,
  inputs: ({ links: { file, all } }) => (file && all.length > 0 ? [file] : []),
  repair: async (workspace, analysis) => (await import('./store.ts')).repairLinks(workspace, analysis),
  summaryRows(analysis) {
    const text = describeLinks(analysis);
    return text ? [['Links', text]] : [];
  },
  json: {
    shape: { links: totalsSchema.optional() },
    of: (analysis) => (analysis.links.all.length > 0 ? { links: linkTotals(analysis) } : {}),
  },
  commands,
  site: () => import('./site.ts'),
} satisfies Feature<'links'>;

const MODES = {
  review: 'go through doubted links and likely tests, one key each',
  confirm: 'confirm the links that are in doubt',
  reject: 'record that these tests do not prove it, so that they are not offered again',
  remove: "remove these links, or all of the ID's",
  prune: 'remove the links whose test or requirement is gone',
};

function commands(program: Command): void {
  const command = withCommonOptions(program.command('link'))
    .description('record that tests prove a requirement, with no edit to the tests')
    .argument('[id]', 'a requirement; with --review or --confirm, also a folder or a family')
    .argument('[tests...]', 'each as file::suite::name or file:line')
    .option('--by <name>', "who makes the link (default: git's user.name)")
    .option('--agent', "label the link as an agent's");
  for (const [mode, description] of Object.entries(MODES))
    command.addOption(
      new Option(`--${mode}`, description).conflicts(Object.keys(MODES).filter((other) => other !== mode)),
    );
  command.action(async (id, tests, options) => (await import('./command.ts')).runLink(id, tests, options));
}
