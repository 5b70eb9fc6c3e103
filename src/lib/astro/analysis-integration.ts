import type { AstroIntegration } from 'astro';
import { openWorkspace } from '../core/analyze.ts';
import { passes, type VerdictOptions } from '../core/command.ts';
import { formatText } from '../core/report/text.ts';
import { registry } from '../registry.ts';
import type { SiteData, SiteOptions } from '../site/site.ts';
import { LiveSite } from './dev/live-site.ts';
import { type Session, startSession } from './session.ts';
import { type HostDefaults, loadSite } from './site-data.ts';

export type AnalysisOptions = Partial<SiteOptions> & VerdictOptions;

interface Hooks extends Pick<Session, 'host'> {
  onLive?(live: LiveSite): void;
  onLoad?(collection: string): void;
}

/** Gives an Astro build its analysis, and stops the build on errors. In `astro dev`, the analysis follows edits. */
export function analysisIntegration(
  given: AnalysisOptions & HostDefaults,
  { host, onLive, onLoad }: Hooks,
): AstroIntegration {
  const options = { registry, ...given };
  let live: LiveSite | undefined;
  let site: Promise<SiteData> | undefined;
  const session: Session = {
    host,
    site() {
      site ??= openWorkspace(options).then((workspace) => loadSite(workspace, options));
      return site;
    },
  };
  async function failOnErrors() {
    const { analysis } = await session.site();
    if (passes(analysis, options)) return;
    throw Object.assign(new Error(`The spec and the tests disagree.\n\n${formatText(analysis)}`), { stack: '' });
  }
  function beforeLoad(collection: string) {
    onLoad?.(collection);
    return failOnErrors();
  }
  return {
    name: 'tracebook:analysis',
    hooks: {
      'astro:config:setup'({ command }) {
        if (command === 'dev') {
          live = new LiveSite(options);
          onLive?.(live);
        }
        startSession(command === 'build' ? { ...session, beforeLoad } : { ...session, ...live?.session });
      },
      'astro:server:setup'({ server, refreshContent, logger }) {
        live?.on('change', async () => {
          await refreshContent?.({ loaders: ['tracebook'] }).catch((error) => logger.error(error.message));
          server.hot.send({ type: 'full-reload' });
        });
      },
      'astro:server:done': () => live?.close(),
      // A site need not add our collections, and then no loader has looked at the findings.
      'astro:build:start': failOnErrors,
    },
  };
}
