import { posix } from 'node:path';
import type { Workspace } from '../core/analyze.ts';
import type { Registry } from '../core/feature.ts';
import { inputsOf } from '../core/load/facts.ts';
import type { Config } from '../core/model/config.ts';
import { changesSinceHead, withWorkingState } from '../core/repository/git.ts';
import { analyzeSince } from '../features/baseline/compare.ts';
import * as documents from '../site/documents.ts';
import * as embeds from '../site/embeds.ts';
import * as pages from '../site/pages.ts';
import * as search from '../site/search.ts';
import type { Contribution, SiteData, SiteOptions } from '../site/site.ts';
import { hideLocalPaths } from './local-paths.ts';
import * as scripts from './scripts.ts';

/** What a site that mounts the pages supplies, where the config is silent. */
export interface HostDefaults {
  home?: Config['site']['home'];
}

export async function loadSite(workspace: Workspace, options: SiteOptions & HostDefaults): Promise<SiteData> {
  const { repository } = workspace;
  const [changes, analysis] = await Promise.all([
    repository.revision().then(({ commit }) => (commit ? changesSinceHead(repository.directory) : [])),
    analyzeSince(workspace, options.compare),
  ]);
  const inputs = inputsOf(analysis).add(analysis.config.file);
  analysis.revision = await withWorkingState(repository.directory, analysis.revision, changes);
  await hideLocalPaths(analysis, repository);
  const { logo, css, home = options.home } = analysis.config.site;
  analysis.config = { ...analysis.config, site: { ...analysis.config.site, home } };
  // A logo or style sheet may be built, and so ignored, but the config asks for it by name.
  const named = new Set([logo ?? [], css].flat().map(posix.normalize));
  const hasFile = (path: string) =>
    repository.has(path) && !(named.has(path) ? repository.leadsToIgnored(path) : repository.isIgnored(path));
  const contributions = await contributionsOf(workspace.registry);
  const loaded: Partial<SiteData> = {};
  for (const { load } of contributions) Object.assign(loaded, await load?.(workspace, analysis, options));
  return {
    ...loaded,
    analysis,
    contributions,
    uncommitted: changes.some(([, file]) => inputs.has(file)),
    hasFile,
    async readFile(path) {
      const [bytes] = hasFile(path) ? await repository.read([path]) : [];
      return bytes instanceof Uint8Array ? bytes : undefined;
    },
  };
}

/** What a site has before any feature adds to it. */
export const CORE_CONTRIBUTIONS = [pages, documents, search, embeds, scripts] as const;

export function contributionsOf({ features }: Registry): Promise<Contribution[]> {
  return Promise.all([...CORE_CONTRIBUTIONS, ...features.flatMap((feature) => feature.site?.() ?? [])]);
}
