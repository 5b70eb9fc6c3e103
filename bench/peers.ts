import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDirectory } from '../src/lib/core/load/cache.ts';
import { generate } from './generate.ts';
import { markdown, markdownWithPython, mkdocs, openfasttrace, openfasttraceWithPython } from './inputs/projects.ts';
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
  withMemory,
} from './measure.ts';
import { afterOneEdit, cold, coldBuild, project } from './projects.ts';

function installMkdocs(): string | undefined {
  const prefix = join(cacheDirectory(), 'bench-mkdocs');
  const program = join(prefix, 'bin/mkdocs');
  if (!existsSync(program))
    spawnSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'mkdocs-material']);
  if (existsSync(program)) return program;
  console.error('MkDocs Material is left out: micromamba could not install it.');
  return undefined;
}

/** Times `oft trace`, where `OFT_COMMAND` says how to run it. */
export function openFastTrace(root: string, ...args: string[]): Timing | undefined {
  const command = process.env.OFT_COMMAND?.split(' ');
  return command && median(() => run([...command, 'trace', ...args], root));
}

function compare(name: string, size: number, ours: Timing, ...peers: (Timing | undefined)[]): void {
  const theirs = peers.flatMap((peer) => [seconds(peer), ratio(peer?.seconds, ours.seconds)]);
  printRow(name, size.toLocaleString('en'), withMemory(ours), ...theirs);
}

const TEST_LANGUAGES = [
  ['TypeScript', markdown, openfasttrace],
  ['Python', markdownWithPython, openfasttraceWithPython],
] as const;

export function checkAgainstPeers(sizes: number[], seed: number): void {
  printTable('Check', 'Run', 'Requirements', 'Tracebook', 'OpenFastTrace', 'Ratio');
  for (const size of sizes) {
    for (const [language, ourStyle, theirStyle] of TEST_LANGUAGES) {
      const theirs = openFastTrace(generate(newFolder(), theirStyle, size, seed), 'spec', 'tests');
      const root = project(ourStyle, size, seed);
      compare(`${language} tests`, size, cold(root, 'check'), theirs);
      compare(`${language} tests, after one edit`, size, afterOneEdit(root, 'check'), theirs);
    }
  }
}

export function buildAgainstPeers(sizes: number[], seed: number): void {
  const program = installMkdocs();
  printTable('Build', 'Run', 'Requirements', 'Tracebook', 'MkDocs Material', 'Ratio', 'OpenFastTrace', 'Ratio');
  for (const size of sizes) {
    const docs = generate(newFolder(), mkdocs, size, seed);
    const site = program
      ? median(() => run([program, 'build', '--quiet', '--site-dir', newFolder()], docs))
      : undefined;
    const asHtml = ['--output-format', 'html', '--output-file', join(newFolder(), 'report.html')];
    const report = openFastTrace(generate(newFolder(), openfasttrace, size, seed), ...asHtml, 'spec', 'tests');
    const root = project(markdown, size, seed);
    const built = coldBuild(root);
    compare(`Empty cache, writing ${Math.round(folderMegabytes(built.out))} MB`, size, built, site, report);
    compare('After one edit', size, afterOneEdit(root, 'build', '--out', newFolder()), site, report);
  }
}
