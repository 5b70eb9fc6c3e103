import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { lookup } from 'mrmime';
import type { Analysis } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { formatFindings } from '../../core/report/text.ts';
import { percentDecoded } from '../../core/util/paths.ts';
import { plural } from '../../core/util/text.ts';
import { html } from '../../site/html.ts';
import { namesThisMachine, runAction } from './actions.ts';
import type { LiveSite } from './live-site.ts';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 4321;

/** Serves on loopback, and returns the address. With no port given, it takes the usual one or else any free one. */
export async function startServer(live: LiveSite, port?: number): Promise<string> {
  const server = createServer((request, response) => {
    if (namesThisMachine(request)) serveSite(live, '/', request, response);
    else response.writeHead(403).end('This server answers only to localhost.');
  });
  const listening = (await listen(server, port ?? USUAL_PORT)) || (port === undefined && (await listen(server, 0)));
  if (!listening) throw new UsageError(`Port ${port} is in use. Choose another with --port.`);
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}

const EVENTS = '__tracebook/events';
const ACTIONS = '__tracebook/actions/';
const SCRIPT = '__tracebook/reload.js';

// A browser allows only six connections to a server, so a hidden tab gives up its own.
// A page that makes edits itself would lose its place with each one.
const RELOAD = `{
  const { src, dataset } = document.currentScript;
  let events;
  const listen = () => {
    events?.close();
    if (document.hidden || document.querySelector('[data-keep-on-edit]')) return;
    events = new EventSource(new URL('events', src));
    events.onmessage = ({ data }) => data === dataset.version || location.reload();
  };
  document.addEventListener('visibilitychange', listen);
  listen();
}`;

/** Answers a request for a file of a live site, which is served below `mount`. */
export async function serveSite(live: LiveSite, mount: string, request: IncomingMessage, response: ServerResponse) {
  const path = requestedPath(request.url ?? '', mount);
  if (path.endsWith('.html')) await live.catchUp();
  const { version } = live;
  const send = (status: number, path: string, content: string | Uint8Array) => {
    const type = lookup(path) ?? 'application/octet-stream';
    const contentType = type.startsWith('text/') ? `${type}; charset=utf-8` : type;
    response.writeHead(status, { 'content-type': contentType, 'cache-control': 'no-store' }).end(content);
  };
  const sendPage = (status: number, page: string, panel = '') => {
    const extras = `${panel}<script src="${mount}${SCRIPT}" data-version="${version}"></script>`;
    const end = page.includes('</body>') ? page.lastIndexOf('</body>') : page.length;
    send(status, 'page.html', page.slice(0, end) + extras + page.slice(end));
  };
  if (path === EVENTS) return sendVersions(live, response);
  if (path === SCRIPT) return send(200, path, RELOAD);
  if (path.startsWith(ACTIONS)) {
    const [status, answer] = await runAction(live, path.slice(ACTIONS.length), request);
    return send(status, 'answer.json', JSON.stringify(answer));
  }
  try {
    const content = await (await live.file(path))?.content();
    if (content === undefined) sendPage(404, noticePage('No such page', `The site has no ${path}.`, mount));
    else if (typeof content === 'string') sendPage(200, content, errorPanel((await live.data()).analysis));
    else send(200, path, content);
  } catch (error) {
    const text = error instanceof UsageError ? error.message : String((error as Error).stack ?? error);
    sendPage(500, noticePage('The site cannot be built', text, mount));
  }
}

function requestedPath(url: string, mount: string): string {
  return percentDecoded(url.replace(/\?.*/s, '').slice(mount.length) || 'index.html');
}

function sendVersions(live: LiveSite, response: ServerResponse): void {
  const send = () => response.write(`retry: 500\ndata: ${live.version}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  response.once('close', () => live.off('change', send));
  live.on('change', send);
  send();
}

/** Sticky, so that it takes room of its own after the end of the page. */
const PANEL =
  'position:sticky;bottom:0;grid-column:1/-1;z-index:1000;max-height:40vh;overflow:auto;margin:0;padding:.6rem 1rem;' +
  'border:0;border-top:3px solid #ff7b72;border-radius:0;background:#2d1214;color:#fff;font:14px/1.5 system-ui,sans-serif';
const TEXT = 'white-space:pre-wrap;overflow-wrap:anywhere;background:none;color:inherit;border:0;padding:0';

/** The errors that would stop a build, laid over a page. */
function errorPanel({ diagnostics, registry }: Analysis): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return '';
  const summary = html`<summary>${plural(errors.length, 'error')} would stop the build</summary>`;
  const list = html`<pre style="${TEXT}">${formatFindings(errors, registry).trimEnd()}</pre>`;
  return html`<details id="tracebook-errors" open style="${PANEL}">${summary}${list}</details>`.html;
}

/** Stands in for a page that cannot be shown. */
function noticePage(title: string, text: string, home: string): string {
  return html`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>${title}</title>
<body style="font:16px/1.5 system-ui,sans-serif;margin:2rem"><h1>${title}</h1>
<pre style="${TEXT}">${text}</pre><p><a href="${home}">Dashboard</a></p></body></html>`.html;
}
