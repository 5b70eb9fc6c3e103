import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UsageError } from '../../core/model/diagnostic.ts';
import { INDEX_FILE, indexText, PUBLISHED_FOLDER } from '../history/model.ts';
import { type BranchOptions, FETCH, GitStore, type Tree } from './git-store.ts';
import { fitPreviews, type Limits, sharePages } from './previews.ts';
import { RELEASES_FOLDER, withVersions } from './releases.ts';

/** Marks the branch, and a site that is served from it, as ours. It holds the commit that the main site is from. */
export const SOURCE_FILE = '.tracebook-pages';
/** In a preview, the time at which it was published. */
const DATE_FILE = '.published';
const PREVIEW = /^pr-\d+$/;
const ATTEMPTS = 12;

export interface Update {
  /** The previews that the branch holds afterwards, by number. */
  previews: number[];
  /** What to tell the user about the limits. */
  notes: string[];
}

/**
 * The branch that holds the published site: the default branch's at the top, each preview under `pr-N/`, each
 * release under `releases/`, and every snapshot under `history/`.
 *
 * It is always one commit, so old sites do not weigh on clones. Each update is made from
 * the latest commit and pushed only if that is still the latest, so runs at the same time lose nothing.
 */
export class PagesBranch {
  private readonly store: GitStore;

  constructor(options: BranchOptions) {
    this.store = new GitStore(options);
  }

  /** While the site may not be published, its snapshots go to a branch that no host serves. */
  private get unpublished(): PagesBranch {
    const { target } = this.store;
    return new PagesBranch({ ...target, branch: `${target.branch}-history` });
  }

  exportAll(folder: string): void {
    this.store.exportFolder(this.fetch().tree, folder);
  }

  exportHistory(folder: string): void {
    const { store } = this;
    const snapshots = [this.unpublished, this].map((branch) =>
      store.readTree(branch.fetch().tree.get(PUBLISHED_FOLDER)),
    );
    store.exportFolder(this.withIndex(new Map(snapshots.flatMap((tree) => [...tree]))), folder);
  }

  previews(): number[] {
    return previewsIn(this.fetch().tree);
  }

  /** Makes the branch with no site on it, so that the host's settings can name it. */
  async reserve(): Promise<void> {
    await this.update('Reserve the branch', (tree) => (tree.size === 0 ? tree : undefined));
  }

  /** Keeps a site's snapshots, and publishes nothing. */
  async keepHistory(folder: string): Promise<void> {
    const snapshots = join(checkSite(folder), PUBLISHED_FOLDER);
    if (!existsSync(snapshots)) return;
    const ours = this.store.importFolder(snapshots);
    const commit = this.store.run(['rev-parse', 'HEAD']);
    await this.unpublished.update(`Record ${commit}`, (old) => this.withHistory(old, old, ours, commit));
  }

  /** `closed` lists the previews to remove in the same update. */
  publishMain(folder: string, limits: Limits, closed: number[]): Promise<Update> {
    const { store } = this;
    const site = store.readTree(store.importFolder(checkSite(folder)));
    const commit = store.run(['rev-parse', 'HEAD']);
    return this.updateWithin(limits, closed, `Publish ${commit}`, (old) => {
      const kept = [...old].filter(([name]) => PREVIEW.test(name) || name === RELEASES_FOLDER || name === 'CNAME');
      const tree = this.holdsLaterSite(old, commit)
        ? old
        : new Map([...site, ...kept, [SOURCE_FILE, store.writeText(commit)]]);
      return withVersions(store, this.withHistory(tree, old, site.get(PUBLISHED_FOLDER), commit));
    });
  }

  publishPreview(folder: string, number: number, limits: Limits, closed: number[]): Promise<Update> {
    const { store } = this;
    const site = store.readTree(this.importPreview(checkSite(folder)));
    // No page reads the snapshots, and the main site has them all.
    site.delete(PUBLISHED_FOLDER);
    const preview = this.dated(site);
    return this.updateWithin(limits, closed, `Publish preview ${number}`, (tree) => tree.set(`pr-${number}`, preview));
  }

  publishRelease(folder: string, name: string, limits: Limits, closed: number[]): Promise<Update> {
    const { store } = this;
    const site = store.readTree(store.importFolder(checkSite(folder)));
    site.delete(PUBLISHED_FOLDER);
    return this.updateWithin(limits, closed, `Publish release ${name}`, (tree) => {
      const releases = store.readTree(tree.get(RELEASES_FOLDER)).set(name, store.writeTree(site));
      return withVersions(store, tree.set(RELEASES_FOLDER, store.writeTree(releases)));
    });
  }

  /** Returns whether there was one. */
  removeRelease(name: string): Promise<boolean> {
    const { store } = this;
    return this.update(`Remove release ${name}`, (tree) => {
      const releases = store.readTree(tree.get(RELEASES_FOLDER));
      return releases.delete(name)
        ? withVersions(store, tree.set(RELEASES_FOLDER, store.writeTree(releases)))
        : undefined;
    });
  }

  /** Returns whether there was one. */
  removePreview(number: number): Promise<boolean> {
    return this.update(`Remove preview ${number}`, (tree) => (tree.delete(`pr-${number}`) ? tree : undefined));
  }

  private importPreview(folder: string): string {
    const scratch = mkdtempSync(join(tmpdir(), 'tracebook-preview-'));
    const [main, preview] = [join(scratch, 'main'), join(scratch, 'preview')];
    try {
      const mainSite = [...this.fetch().tree].filter(
        ([name]) => !PREVIEW.test(name) && name !== PUBLISHED_FOLDER && name !== RELEASES_FOLDER,
      );
      this.store.exportFolder(new Map(mainSite), main);
      cpSync(folder, preview, { recursive: true });
      sharePages(preview, main);
      return this.store.importFolder(preview);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  private dated(preview: Tree): string {
    return this.store.writeTree(preview.set(DATE_FILE, this.store.writeText(new Date().toISOString())));
  }

  /** Gives `tree` the snapshots of `old`, and those in the folder `snapshots` that it lacks. */
  private withHistory(tree: Tree, old: Tree, snapshots: string | undefined, commit: string): Tree {
    const { store } = this;
    const published = store.readTree(old.get(PUBLISHED_FOLDER));
    // Published snapshots of other commits stay: they may hold test results, which our backfilled copies lack.
    const added = [...store.readTree(snapshots)].filter(([name]) => !published.has(name) || name === `${commit}.json`);
    const history = this.withIndex(new Map([...published, ...added]));
    return history.size === 0 ? tree : tree.set(PUBLISHED_FOLDER, store.writeTree(history));
  }

  /** The index is written anew, since each job's own lacks the snapshots of jobs that ran at the same time. */
  private withIndex(history: Tree): Tree {
    history.delete(INDEX_FILE);
    return history.size === 0 ? history : history.set(INDEX_FILE, this.store.writeText(indexText(history.keys())));
  }

  /** Whether the published site is from a later commit than this one, as when an older commit's job finishes last. */
  private holdsLaterSite(tree: Tree, commit: string): boolean {
    const source = tree.get(SOURCE_FILE);
    const published = source ? this.store.readText(source) : '';
    if (published === commit || !/^[0-9a-f]{40,}$/.test(published)) return false;
    this.store.attempt([...FETCH, '--', this.store.target.remote, published]);
    return typeof this.store.attempt(['merge-base', '--is-ancestor', commit, published]) === 'string';
  }

  private fetch(): { commit: string | undefined; tree: Tree } {
    const commit = this.store.fetch();
    const tree = this.store.readTree(commit);
    if (commit === undefined || tree.has(SOURCE_FILE)) return { commit, tree };
    throw new UsageError(
      `The branch ${this.store.target.branch} was not written by Tracebook, so it is left alone. Name another with --branch.`,
    );
  }

  /** Makes a change, then drops the previews that are closed, too old, or in the way of the size limit. */
  private async updateWithin(limits: Limits, closed: number[], message: string, change: (tree: Tree) => Tree) {
    const { store } = this;
    let result: Update = { previews: [], notes: [] };
    await this.update(message, (old) => {
      const tree = change(old);
      for (const number of closed) tree.delete(`pr-${number}`);
      const sizes = store.sizes(tree);
      const previews = previewsIn(tree).map((number) => {
        const name = `pr-${number}`;
        const files = store.readTree(tree.get(name));
        // A preview with no date is as old as the first update that finds it.
        if (!files.has(DATE_FILE)) tree.set(name, this.dated(files));
        const published = Date.parse(store.readText(files.get(DATE_FILE) as string));
        return { number, published, bytes: sizes.get(name) ?? 0 };
      });
      const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
      const { removed, notes } = fitPreviews(previews, total, limits, Date.now());
      for (const number of removed) tree.delete(`pr-${number}`);
      result = { previews: previewsIn(tree), notes };
      return tree;
    });
    return result;
  }

  /** Returns whether `change` asked for an update. */
  private async update(message: string, change: (tree: Tree) => Tree | undefined): Promise<boolean> {
    const { store } = this;
    let latest = this.fetch();
    for (let attempt = 1; ; attempt++) {
      const tree = change(latest.tree);
      if (!tree) return false;
      const empty = store.writeText('');
      const whole = new Map([[SOURCE_FILE, empty], ['.nojekyll', empty], ...tree]);
      const outcome = store.push(latest.commit, whole, message);
      if (typeof outcome === 'string') return true;
      await setTimeout(Math.random() * 300 * attempt);
      const seen = latest.commit;
      latest = this.fetch();
      // With the branch unmoved the push was refused for some other cause, such as permissions.
      if (attempt === ATTEMPTS || (latest.commit === seen && attempt > 1)) throw outcome;
    }
  }
}

function previewsIn(tree: Tree): number[] {
  return [...tree.keys()].filter((name) => PREVIEW.test(name)).map((name) => Number(name.slice('pr-'.length)));
}

function checkSite(folder: string): string {
  if (existsSync(join(folder, 'index.html'))) return folder;
  throw new UsageError(`${folder} holds no site. Run \`tracebook build --out ${folder}\` first.`);
}
