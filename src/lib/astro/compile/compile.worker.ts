import { type AstroIntegration, build } from 'astro';
import { packagePath } from '../../core/package.ts';
import type { CompileJob, CompileResult } from './index.ts';
import { astroSettings, type BuildError, describeFault } from './settings.ts';

const adapter: AstroIntegration = {
  name: 'tracebook:renderer',
  hooks: {
    'astro:config:done': ({ setAdapter }) =>
      setAdapter({
        name: adapter.name,
        entrypointResolution: 'auto',
        serverEntrypoint: packagePath('src/lib/astro/compile/entry.ts'),
        supportedAstroFeatures: { serverOutput: 'stable' },
      }),
  },
};

async function compile(job: CompileJob): Promise<CompileResult> {
  const inputs: string[] = [];
  try {
    await build({ ...astroSettings(job, inputs), output: 'server', adapter });
    return { inputs };
  } catch (error) {
    return { inputs, fault: describeFault(error as BuildError, job.root) };
  }
}

process.once('disconnect', () => process.exit());
process.once('message', async (job: CompileJob) => process.send?.(await compile(job)));
