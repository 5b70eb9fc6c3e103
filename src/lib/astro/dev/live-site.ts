import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { Workspace } from '../../core/analyze.ts';
import { LiveWorkspace } from '../../core/live-workspace.ts';
import type { SiteData, SiteOptions } from '../../site/site.ts';
import { DocumentCompiler } from '../compile/documents.ts';
import { componentsOf, openRenderer, type Renderer } from '../compile/index.ts';
import type { Route, SiteFile } from '../routes.ts';
import { staticRoute } from '../routes.ts';
import type { Session } from '../session.ts';
import { loadSite } from '../site-data.ts';
import { stampRunInputs } from './run-inputs.ts';
import { Watcher } from './watcher.ts';

/** One save can be several events, and a checkout is many. */
const SETTLE_MS = 10;

interface Source {
  workspace: Workspace;
  runInputs: string;
}

/** A site that follows edits to its project. It emits `change` when it is out of date, and renders on demand. */
export class LiveSite extends EventEmitter {
  /** Differs after every change, and from one server to the next. */
  version = Date.now();
  /** A secret of this server's, which a page must send with an action. */
  readonly token = randomUUID();
  readonly session: Session = { site: () => this.data(), compileMdx: (file) => this.documents.compile(file) };
  private readonly options: SiteOptions;
  private readonly root: string;
  private readonly watcher: Watcher;
  private readonly documents: DocumentCompiler;
  /** The files that went into the renderer. */
  private readonly compiled = new Set<string>();
  private readonly workspace: LiveWorkspace;
  /** What the site was made from, once it is made. */
  private source?: Source;
  private site?: Promise<SiteData>;
  private listings = new Map<Route, Promise<Map<string, SiteFile>>>();
  private renderer?: { key: string; opening: Promise<Renderer> };
  private timer?: NodeJS.Timeout;

  constructor(options: SiteOptions) {
    super();
    this.options = { ...options, dev: { token: this.token } };
    this.root = realpathSync.native(options.root ?? '.');
    this.watcher = new Watcher(this.root, (file) => this.noticeChange(file));
    this.documents = new DocumentCompiler(this.root, (file) => this.follow(file));
    this.workspace = new LiveWorkspace(options, (path) => this.follow(join(this.root, path)));
  }

  data(): Promise<SiteData> {
    this.site ??= this.load();
    return this.site;
  }

  /** Notices what no watcher tells of, such as a commit or a new day, or has not told of yet. */
  async catchUp(): Promise<void> {
    const { source } = this;
    if (!source) return;
    const current = await this.workspace.use((workspace) => this.sourceOf(workspace)).catch(() => undefined);
    const isSame = current?.workspace === source.workspace && current.runInputs === source.runInputs;
    if (this.source === source && !isSame) this.invalidate();
  }

  async file(path: string): Promise<SiteFile | undefined> {
    const { listings } = this;
    const { routes } = await this.openRenderer(componentsOf((await this.data()).contributions));
    for (const route of [staticRoute, ...routes].filter(({ prefix }) => path.startsWith(prefix))) {
      const listing =
        listings.get(route) ?? route.files().then((files) => new Map(files.map((file) => [file.path, file])));
      listings.set(route, listing);
      const file = (await listing).get(path);
      if (file) return file;
    }
    return undefined;
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.watcher.close();
    this.documents.close();
    await this.dropRenderer();
  }

  private load(): Promise<SiteData> {
    const { options, version } = this;
    this.watcher.clear();
    if (options.config) this.watcher.add(resolve(options.config));
    for (const file of [...this.compiled, ...this.documents.inputs]) this.follow(file);
    return this.workspace.use(async (workspace) => {
      const source = await this.sourceOf(workspace);
      const site = await loadSite(workspace, options);
      if (version === this.version) this.source = source;
      return site;
    });
  }

  private async sourceOf(workspace: Workspace): Promise<Source> {
    return { workspace, runInputs: await stampRunInputs(workspace, (file) => this.follow(file)) };
  }

  private follow(file: string): void {
    if (file.startsWith(this.root + sep)) this.watcher.add(file);
  }

  private openRenderer(components: string[]): Promise<Renderer> {
    const key = JSON.stringify(components);
    if (this.renderer?.key === key) return this.renderer.opening;
    this.dropRenderer();
    const onRead = (file: string) => {
      if (file.includes(`${sep}node_modules${sep}`)) return;
      this.compiled.add(file);
      this.follow(file);
    };
    const opening = openRenderer(this.root, { documents: [], components }, onRead);
    this.renderer = { key, opening };
    // The remedy may be a file that does not exist yet, so after a failure any change is worth another try.
    opening.catch(() => this.once('change', () => this.dropRenderer()));
    return opening;
  }

  private async dropRenderer(): Promise<void> {
    const opening = this.renderer?.opening;
    this.renderer = undefined;
    (await opening?.catch(() => undefined))?.close();
  }

  private noticeChange(file: string): void {
    if (this.compiled.has(file)) this.dropRenderer();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.invalidate(), SETTLE_MS);
  }

  private invalidate(): void {
    clearTimeout(this.timer);
    this.site = undefined;
    this.source = undefined;
    this.listings = new Map();
    this.documents.invalidate();
    this.version++;
    this.emit('change');
  }
}
