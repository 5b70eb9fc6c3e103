import type { Command } from 'commander';
import { formatOption, withCommonOptions } from '../../core/command.ts';
import type { Feature } from '../../core/feature.ts';

function registerGraph(program: Command): void {
  withCommonOptions(program.command('explain'))
    .description('show the state, links and findings of an ID, or what governs a path')
    .argument('<id-or-path>', 'a requirement, gate or decision; or a file, folder or path#Symbol')
    .addOption(formatOption(['text', 'json']))
    .option('--all', 'list every link and finding, not only the first few')
    .action(async (query, options) => (await import('./explain.ts')).explain(query, options));

  withCommonOptions(program.command('export'))
    .description('write the graph as JSON, a traceability matrix as CSV or a workbook, ReqIF, or an Obsidian vault')
    .addOption(formatOption(['json', 'csv', 'xlsx', 'reqif', 'obsidian']))
    .option('--out <path>', "the file to write in place of stdout, or the vault's folder")
    .action(async (options) => (await import('./export.ts')).exportProject(options));

  withCommonOptions(program.command('mcp'))
    .description('serve the look-ups to coding agents over stdio')
    .option('--allow-write', "let agents record links, which are labelled as an agent's")
    .action(async (options) => (await import('./mcp.ts')).serveMcp(options));
}

export const graph = { name: 'graph', commands: registerGraph, site: () => import('./site.ts') } satisfies Feature;
