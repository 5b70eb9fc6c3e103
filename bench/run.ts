import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { inBrowser } from './browser.ts';
import { growth, realProjects } from './large.ts';
import { whileRunning } from './live.ts';
import { SCRATCH } from './measure.ts';
import { options } from './options.ts';
import { buildAgainstPeers, checkAgainstPeers } from './peers.ts';
import { eachCommand, eachFeature, eachFormat, eachLanguage, eachReport } from './scale.ts';

const PARTS: Record<string, (sizes: number[], seed: number) => unknown> = {
  check: checkAgainstPeers,
  build: buildAgainstPeers,
  formats: eachFormat,
  languages: eachLanguage,
  reports: eachReport,
  features: eachFeature,
  commands: eachCommand,
  browser: inBrowser,
  live: whileRunning,
  growth,
  projects: () => options.project.length > 0 && realProjects(options.project),
};

console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, seed ${options.seed}`,
);
if (!process.env.OFT_COMMAND) console.error('OpenFastTrace is left out: set OFT_COMMAND, as in "java -jar oft.jar".');
try {
  for (const name of options.only?.split(',') ?? Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part ${name}. --only takes ${Object.keys(PARTS).join(', ')}.`);
    await part(options.sizes.split(',').map(Number), Number(options.seed));
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
