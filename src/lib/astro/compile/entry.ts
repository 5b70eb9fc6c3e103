import { relativeTo } from '../../site/urls.ts';
import { type Component, pageRenderer } from '../internals.ts';
import { outputPaths, outputPrefix, type Route } from '../routes.ts';

type Props = Record<string, unknown>;
type Params = Record<string, string>;
type Page = { default: Component };
type Endpoint = { GET(context: { props: Props; params: Params }): Response | Promise<Response> };
type RouteModule = (Page | Endpoint) & { getStaticPaths?(): Promise<{ params: Params; props?: Props }[]> };

const PAGES = '../../../pages/';
const modules = import.meta.glob<RouteModule>(['../../../pages/**/*.{astro,ts}', '!**/_*'], { eager: true });

/** Where a route's first parameter stands. A fixed route has none. */
const fixedLength = (file: string) => (file.includes('[') ? file.indexOf('[') : Number.MAX_SAFE_INTEGER);

/**
 * What Astro compiles into a renderer: every route in `src/pages`. The most specific come first, as they do in Astro,
 * so `dev` finds a page without listing those of a catch-all route.
 */
export const routes: Route[] = Object.entries(modules)
  .sort(([a], [b]) => fixedLength(b) - fixedLength(a))
  .map(([file, module]) => routeOf(file.slice(PAGES.length), module));

function routeOf(source: string, module: RouteModule): Route {
  const pathOf = outputPaths(source);
  return {
    prefix: outputPrefix(source),
    async files() {
      const renderPage = await pageRenderer();
      return ((await module.getStaticPaths?.()) ?? [{ params: {} }]).map(({ params, props = {} }) => {
        const path = pathOf(params);
        const content = async () =>
          'default' in module
            ? relativeTo(path, await renderPage(module.default, props))
            : new Uint8Array(await (await module.GET({ props, params })).arrayBuffer());
        return { path, content };
      });
    },
  };
}
