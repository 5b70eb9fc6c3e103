import { LiveSite } from '../astro/dev/live-site.ts';
import { startServer } from '../astro/dev/server.ts';
import { startSession } from '../astro/session.ts';
import { openWorkspace } from '../core/analyze.ts';
import { describeCoverage, describeFindings } from '../core/report/text.ts';
import type { SiteOptions } from '../site/site.ts';

export async function runDev(options: SiteOptions & { port?: number }): Promise<void> {
  // Bad usage ends the command now. Later, a broken config is only an edit in progress.
  await openWorkspace(options);
  const live = new LiveSite(options);
  startSession(live.session);
  console.log(`Serving ${await startServer(live, options.port)}`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => live.close().finally(() => process.exit()));
  live.on('change', () => report(live));
  await report(live);
}

async function report(live: LiveSite): Promise<void> {
  try {
    const { analysis } = await live.data();
    const { summary } = analysis;
    const counts = describeFindings(analysis);
    console.error(summary.total > 0 ? `Coverage ${describeCoverage(summary)}; ${counts}` : counts);
  } catch (error) {
    console.error((error as Error).message);
  }
}
