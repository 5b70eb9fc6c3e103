import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { buildSite } from '../astro/build.ts';
import { checkOutput } from '../astro/output.ts';
import { startSession } from '../astro/session.ts';
import { loadSite } from '../astro/site-data.ts';
import { openWorkspace } from '../core/analyze.ts';
import { passes, type VerdictOptions, wantsColour } from '../core/command.ts';
import { formatText, printable } from '../core/report/text.ts';
import { plural } from '../core/util/text.ts';
import type { SiteOptions } from '../site/site.ts';

export async function runBuild(options: SiteOptions & VerdictOptions & { out?: string }): Promise<void> {
  // A page is garbage once it is written, but V8 would let the heap grow to four times what is in use before clearing it.
  setFlagsFromString('--heap-growing-percent=50');
  const workspace = await openWorkspace(options);
  const root = workspace.repository.directory;
  const out = resolve(options.out ?? join(root, 'site'));
  checkOutput(out);
  const site = await loadSite(workspace, options);
  process.stdout.write(formatText(site.analysis, { colour: wantsColour() }));
  if (!passes(site.analysis, options)) {
    console.error('The site was not written. --warn writes it despite the findings, and shows them.');
    process.exitCode = 1;
    return;
  }
  for (const { file, fault } of site.history?.damaged ?? [])
    console.error(printable(`${file} ${fault}; it is left out of the trends.`));
  // Exiting, unlike dying of the signal, lets the half-written site be removed.
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  startSession({ site: async () => site });
  const files = await buildSite(site, root, out);
  console.error(`Wrote ${plural(files, 'file')}. Open ${join(out, 'index.html')}`);
}
