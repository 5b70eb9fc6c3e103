import type { Versions } from '../../site/versions.ts';
import type { GitStore, Tree } from './git-store.ts';

export const RELEASES_FOLDER = 'releases';

/** Newest first, with `v1.10` before `v1.9`, and `v2.0` before `v2.0-rc1`. */
function newestFirst(names: Iterable<string>): string[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const core = (name: string) => name.replace(/(?<=\.\d+)-[a-z].*/i, '');
  const isFinal = (name: string) => Number(core(name) === name);
  return [...names].sort((a, b) => compare(core(b), core(a)) || isFinal(b) - isFinal(a) || compare(b, a));
}

/** Tells the current site and each release's which others there are, which no site can know when it is built. */
export function withVersions(store: GitStore, tree: Tree): Tree {
  const releases = store.readTree(tree.get(RELEASES_FOLDER));
  const shared = { releases: newestFirst(releases.keys()), hasCurrent: tree.has('index.html') };
  for (const [name, site] of releases)
    releases.set(name, store.writeTree(announce(store, store.readTree(site), { ...shared, release: name })));
  if (releases.size > 0) tree.set(RELEASES_FOLDER, store.writeTree(releases));
  else tree.delete(RELEASES_FOLDER);
  return announce(store, tree, releases.size > 0 ? shared : undefined);
}

const ANNOUNCEMENT = /\nglobalThis\.tracebookVersions=.*$/;

/** The list is the last line of the script that every page loads, so a site with no releases makes no request for it. */
function announce(store: GitStore, site: Tree, versions: Versions | undefined): Tree {
  const assets = store.readTree(site.get('assets'));
  const entry = assets.get('site.js');
  if (!entry) return site;
  const old = store.readText(entry);
  const line = versions ? `\nglobalThis.tracebookVersions=${JSON.stringify(versions)};` : '';
  const script = old.replace(ANNOUNCEMENT, '') + line;
  return script === old ? site : site.set('assets', store.writeTree(assets.set('site.js', store.writeText(script))));
}
