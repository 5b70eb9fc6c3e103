import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

/** Runs on a smaller stack than any of our threads has. An overflow that JavaScript can catch is no crash. */
const TRIAL = `
const call = () => {
  const { path, name, values } = require('node:worker_threads').workerData;
  try {
    require(path)[name](...values);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
};
const workerData = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
const settings = { eval: true, workerData, resourceLimits: { stackSizeMb: 3 } };
new (require('node:worker_threads').Worker)('(' + call + ')()', settings);`;

/** Whether a function of a native package, called with these values, kills its process. It is tried in another. */
export function crashes(packageName: string, name: string, values: unknown[]): boolean {
  const input = JSON.stringify({ path: createRequire(import.meta.url).resolve(packageName), name, values });
  const { error, status, stderr } = spawnSync(process.execPath, ['--input-type=commonjs', '--eval', TRIAL], { input });
  // Node exits with 1 for an exception. A crash ends it with a signal or, on Windows, with a code of the system's.
  if (error || status === 1) throw error ?? new Error(`${packageName} did not start: ${stderr}`);
  return status !== 0;
}
