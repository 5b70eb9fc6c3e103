import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { packagePath } from '../core/package.ts';

/** One file of a site. Text is written as UTF-8. */
export interface SiteFile {
  /** From the top of the site, with forward slashes. */
  path: string;
  content(): Promise<string | Uint8Array>;
}

export interface Route {
  /** What the paths of all its files start with. */
  prefix: string;
  files(): Promise<SiteFile[]>;
}

const PARAMETER = /\[(?:\.\.\.)?(\w+)\]/g;

/** From a page's parameters to the path that Astro's `file` format gives it, for a file in `src/pages`. */
export function outputPaths(source: string): (params?: Record<string, string | number | undefined>) => string {
  const pattern = source.replace(/(\/index)?\.astro$/, '.html').replace(/\.ts$/, '');
  // Every second piece is a parameter's name.
  const pieces = pattern.split(PARAMETER);
  return (params = {}) => {
    const path = pieces.reduce((start, piece, at) => start + (at % 2 ? (params[piece] ?? '') : piece));
    return path === '.html' ? 'index.html' : path.endsWith('/.html') ? `${path.slice(0, -6)}.html` : path;
  };
}

export function outputPrefix(source: string): string {
  return source.includes('[') ? source.slice(0, source.indexOf('[')).replace(/\/$/, '') : outputPaths(source)();
}

/** The files that are the same in every site: scripts, stylesheets and `public`. */
export const staticRoute: Route = {
  prefix: '',
  async files() {
    const folder = packagePath('dist/public');
    return (await glob('**', { cwd: folder, dot: true })).map((path) => ({
      path,
      content: () => readFile(join(folder, path)),
    }));
  },
};
