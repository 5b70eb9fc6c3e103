import { markdown } from './inputs/projects.ts';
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

export function growth(_sizes: number[], seed: number): void {
  printTable('Growth from 5,000 to 50,000 requirements', 'Command', '5,000', '50,000', 'Time', 'Memory', 'Output');
  const roots = [5000, 50_000].map((size) => project(markdown, size, seed));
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
