import { join } from 'node:path';
import {
  folderMegabytes,
  median,
  newFolder,
  printRow,
  printTable,
  ratio,
  run,
  seconds,
  type Timing,
  tracebook,
  withMemory,
} from './measure.ts';
import { openFastTrace } from './peers.ts';
import { cold, coldBuild, editOnce, project } from './projects.ts';

export function eachStyle(sizes: number[], seed: number): void {
  printTable('Other inputs', 'Input', 'Items', '`check`', '`build`');
  for (const style of ['ledger', 'gates', 'reports'] as const) {
    for (const size of sizes) {
      const root = project(style, size, seed);
      printRow(style, size.toLocaleString('en'), withMemory(cold(root, 'check')), withMemory(coldBuild(root)));
    }
  }
}

export function eachCommand(sizes: number[], seed: number): void {
  printTable('Other commands', 'Command', ...sizes.map((size) => size.toLocaleString('en')));
  const roots = sizes.map((size) => project('markdown', size, seed));
  const commands: Record<string, () => string[]> = {
    'check --format json': () => [],
    'diff HEAD': () => [],
    'history record': () => ['--history', newFolder()],
    'history backfill': () => ['--history', newFolder()],
    'explain REQ-AAX-00001': () => [],
    'export --format json': () => [],
    'export --format csv': () => [],
    'export --format reqif': () => ['--out', join(newFolder(), 'all.reqif')],
    'export --format xlsx': () => ['--out', join(newFolder(), 'all.xlsx')],
    report: () => ['--out', join(newFolder(), 'report.html')],
    'fix --dry-run': () => [],
    'debt accept': () => ['--owner', 'Benchmark', '--issue', '1', '--until', '2999-01-01'],
    'baseline update': () => [],
  };
  for (const [command, flags] of Object.entries(commands)) {
    const timings = roots.map((root) => median(() => run(tracebook(...command.split(' '), ...flags()), root)));
    printRow(`\`${command}\``, ...timings.map(seconds));
  }
}

export function growth(_sizes: number[], seed: number): void {
  printTable('Growth from 5,000 to 50,000 requirements', 'Command', '5,000', '50,000', 'Time', 'Memory', 'Output');
  const roots = [5000, 50_000].map((size) => project('markdown', size, seed));
  for (const root of roots) editOnce(root);
  for (const args of [['check'], ['diff', 'HEAD'], ['build']]) {
    const timings = roots.map((root) => (args[0] === 'build' ? coldBuild(root) : cold(root, ...args)));
    const [small, large] = timings as [Timing & { out?: string }, Timing & { out?: string }];
    const output = small.out && large.out ? ratio(folderMegabytes(large.out), folderMegabytes(small.out)) : '';
    printRow(
      `\`${args[0]}\``,
      withMemory(small),
      withMemory(large),
      ratio(large.seconds, small.seconds),
      ratio(large.megabytes, small.megabytes),
      output,
    );
  }
}

/** Each project is `ROOT`, `ROOT=CONFIG`, or `ROOT=CONFIG=FOLDERS` with those that OpenFastTrace is to read. */
export function realProjects(projects: string[]): void {
  printTable('Real repositories', 'Repository', '`check`', 'OpenFastTrace', 'Ratio', '`check`, cached', '`build`');
  for (const [root = '', config, folders] of projects.map((named) => named.split('='))) {
    const flags = ['--warn', '--root', root, ...(config ? ['--config', config] : [])];
    const cache = newFolder();
    run(tracebook('check', ...flags), '.', cache);
    const cached = median(() => run(tracebook('check', ...flags), '.', cache));
    const ours = cold('.', 'check', ...flags);
    const theirs = folders ? openFastTrace(root, ...folders.split(',')) : undefined;
    printRow(
      root.split('/').at(-1) ?? root,
      seconds(ours),
      seconds(theirs),
      ratio(theirs?.seconds, ours.seconds),
      seconds(cached),
      withMemory(coldBuild('.', ...flags)),
    );
  }
}
