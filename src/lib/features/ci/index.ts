import { type Command, InvalidArgumentError, Option } from 'commander';
import { collect, historyOption, say, withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';
import { UsageError } from '../../core/model/diagnostic.ts';

export const ci = {
  name: 'ci',
  checkFormats: {
    markdown: async (analysis) => (await import('./markdown.ts')).formatMarkdown(analysis),
    github: async (analysis) => (await import('./annotations.ts')).formatGithub(analysis),
    gitlab: async (analysis) => (await import('./annotations.ts')).formatGitlab(analysis),
    sarif: async (analysis) => (await import('./annotations.ts')).formatSarif(analysis),
  },
  commands(program) {
    addPipelineOption(program);
    addSteps(program);
  },
  site: () => import('./badges.ts'),
} satisfies Feature<'ci'>;

/** `init --ci` writes a pipeline once the config is written. */
function addPipelineOption({ commands }: Command): void {
  commands
    .find((command) => command.name() === 'init')
    ?.addOption(new Option('--ci <host>', 'also write a pipeline').choices(['github', 'gitlab']))
    .option('--reports <glob>', 'with --ci, take these reports from your own test jobs (repeatable)', collect)
    .hook('preAction', (init) => {
      const { ci: host, reports } = init.opts();
      if (reports && !host) throw new UsageError('--reports is for a pipeline. Add --ci github or --ci gitlab.');
    })
    .hook('postAction', async (init) => {
      const { root, ci: host, reports } = init.opts();
      if (host) say(...(await (await import('./pipeline.ts')).writePipeline(root, host, reports)));
    });
}

const steps = () => import('./steps.ts');

function addSteps(program: Command): void {
  const group = program.command('ci').description('the steps of the pipelines that `init --ci` writes');
  const onBranch = (usage: string, description: string) =>
    group
      .command(usage)
      .description(description)
      .option('--root <dir>', 'a checkout of the repository', '.')
      .option('--remote <name>', 'the remote, by name or address', 'origin')
      .option('--branch <name>', 'the branch that holds the published site', 'tracebook-pages');

  withCommonOptions(group.command('summary'))
    .description("print the findings and a pull request's changes as Markdown")
    .option('--compare <ref>', 'include the changes since this git ref')
    .option('--link <url>', 'where the full report can be read')
    .addOption(historyOption())
    .action(async (options) => (await steps()).summary(options));
  onBranch('history <dir>', 'copy the published snapshots into a folder').action(async (folder, options) =>
    new (await import('./pages-branch.ts')).PagesBranch(options).exportHistory(folder),
  );
  onBranch('publish <dir>', 'publish a built site, keeping history, previews and releases')
    .option('--preview <n>', 'publish under pr-N/ and leave the main site alone', requestNumber)
    .addOption(releaseOption('publish under releases/NAME/, beside the main site').conflicts('preview'))
    .option('--comment <file>', "with --preview, make this Markdown the pull request's comment")
    .addOption(pagesOption())
    .option('--max-size <mb>', "the host's limit on the whole site, in megabytes", positiveNumber, 1000)
    .option('--keep-days <n>', 'how long a preview outlives its last update', positiveNumber, 30)
    .action(async (folder, options) => (await steps()).publish(folder, options));
  onBranch('unpublish', "remove a pull request's preview, or a release's site")
    .addOption(releaseOption('the release to remove'))
    .argument('[n]', "the pull request's number", requestNumber)
    .action(async (number, options) => (await steps()).unpublish(number, options));
  onBranch('export <dir>', 'copy the published site, with its previews, into a folder')
    .addOption(pagesOption())
    .action(async (folder, options) => (await steps()).exportSite(folder, options));
  group
    .command('pin <dir>')
    .description('store this version of Tracebook in a folder, with a script that runs it')
    .action(async (folder) => say(...(await (await import('./pin.ts')).pinCommand(folder))));
}

function pagesOption(): Option {
  return new Option('--pages <mode>', "public lets a private repository's site go to a public address")
    .env('TRACEBOOK_PAGES')
    .choices(['auto', 'public', 'off'])
    .default('auto');
}

function releaseOption(description: string): Option {
  return new Option('--release <name>', description).argParser((name) => {
    if (/^\w[\w.@+-]{0,99}$/.test(name) && !name.endsWith('.')) return name;
    throw new InvalidArgumentError('It names a folder, so write letters, digits and . _ - + @ only, as in v1.2.0.');
  });
}

function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Write a number above 0.');
  return Number(text);
}

function requestNumber(text: string): number {
  if (!/^[1-9]\d{0,9}$/.test(text)) throw new InvalidArgumentError("Write the pull request's number.");
  return Number(text);
}
