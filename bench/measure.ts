import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { options } from './options.ts';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
export const SCRATCH = mkdtempSync(join(tmpdir(), 'tracebook-bench-'));

const REPORT_PEAK = fileURLToPath(new URL('report-peak.cjs', import.meta.url));

export interface Timing {
  seconds: number;
  megabytes: number;
}

export function newFolder(): string {
  return mkdtempSync(join(SCRATCH, 'run-'));
}

/** Runs a command once. A run that breaks must not pass for a quick one, so it throws. */
export function run(command: string[], cwd: string, cache = newFolder()): Timing {
  const [program = '', ...args] = command;
  const started = performance.now();
  const result = spawnSync(program, args, {
    cwd,
    env: { ...process.env, XDG_CACHE_HOME: cache },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (result.status !== 0)
    throw new Error(
      `${command.join(' ')} failed in ${cwd}: ${result.error ?? `${result.stdout}${result.stderr}`.slice(-2000)}`,
    );
  return { seconds, megabytes: Number(result.output[3]) / 1024 };
}

export function tracebook(...args: string[]): string[] {
  return [process.execPath, '--require', REPORT_PEAK, CLI, ...args];
}

/** The middle of several runs, and of fewer where each is long. */
export function median(once: () => Timing): Timing {
  const first = once();
  const runs = Number(options.runs) || (first.seconds > 20 ? 1 : first.seconds > 3 ? 3 : 7);
  const timings = [first, ...Array.from({ length: runs - 1 }, once)];
  return timings.sort((a, b) => a.seconds - b.seconds)[Math.floor(timings.length / 2)] as Timing;
}

export async function millisecondsOf(action: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

export function folderMegabytes(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => statSync(join(folder, path)));
  return files.reduce((total, stats) => total + (stats.isFile() ? stats.size : 0), 0) / 1024 / 1024;
}

export function printTable(title: string, ...headers: string[]): void {
  console.log(`\n## ${title}\n\n| ${headers.join(' | ')} |\n|${headers.map(() => '---|').join('')}`);
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function seconds(timing: Pick<Timing, 'seconds'> | undefined): string {
  return timing ? `${timing.seconds.toFixed(2)} s` : 'not run';
}

export function withMemory(timing: Timing): string {
  return `${seconds(timing)}, ${Math.round(timing.megabytes)} MB`;
}

export function ratio(numerator: number | undefined, denominator: number): string {
  return numerator === undefined ? '' : `${(numerator / denominator).toFixed(1)}×`;
}
