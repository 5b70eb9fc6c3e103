import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from './generate.ts';
import type { Style } from './inputs/projects.ts';
import { median, newFolder, run, type Timing, tracebook } from './measure.ts';

/** A generated project with one commit. */
export function project(style: Style, size: number, seed: number): string {
  return commitAll(generate(newFolder(), style, size, seed));
}

export function commitAll(root: string): string {
  const git = ['git', '-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.com', '-c', 'gc.auto=0'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Generate'],
  ])
    run([...git, ...args], root);
  return root;
}

let edits = 0;

/** Rewords one requirement of a Markdown project, and returns the new words. */
export function editOnce(root: string): string {
  const words = `Edit number ${++edits}.`;
  appendFileSync(join(root, 'spec/chapter0001.md'), `${words}\n`);
  return words;
}

export function cold(root: string, ...args: string[]): Timing {
  return median(() => run(tracebook(...args), root));
}

export function coldBuild(root: string, ...args: string[]): Timing & { out: string } {
  let out = '';
  const timing = median(() => {
    out = newFolder();
    return run(tracebook('build', '--out', out, ...args), root);
  });
  return { ...timing, out };
}

export function afterOneEdit(root: string, ...args: string[]): Timing {
  const cache = newFolder();
  run(tracebook(...args), root, cache);
  return median(() => {
    editOnce(root);
    return run(tracebook(...args), root, cache);
  });
}
