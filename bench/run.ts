import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { inBrowser } from './browser.ts';
import { eachCommand, eachStyle, growth, realProjects } from './commands.ts';
import { SCRATCH } from './measure.ts';
import { buildAgainstPeers, checkAgainstPeers } from './peers.ts';

const { values } = parseArgs({
  options: {
    sizes: { type: 'string', default: '1000,10000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
    project: { type: 'string', multiple: true, default: [] },
  },
});

const PARTS: Record<string, (sizes: number[], seed: number) => unknown> = {
  check: checkAgainstPeers,
  build: buildAgainstPeers,
  inputs: eachStyle,
  commands: eachCommand,
  browser: inBrowser,
  growth,
  projects: () => values.project.length > 0 && realProjects(values.project),
};

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, seed ${values.seed}`);
if (!process.env.OFT_COMMAND) console.error('OpenFastTrace is left out: set OFT_COMMAND, as in "java -jar oft.jar".');
try {
  for (const name of values.only?.split(',') ?? Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part ${name}. --only takes ${Object.keys(PARTS).join(', ')}.`);
    await part(values.sizes.split(',').map(Number), Number(values.seed));
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
