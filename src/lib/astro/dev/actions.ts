import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { UsageError } from '../../core/model/diagnostic.ts';
import type { LiveSite } from './live-site.ts';

const MOST_BYTES = 1024 * 1024;

/** Another site can point its own name at this machine, and then read the answers. */
export function namesThisMachine({ headers }: IncomingMessage): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(headers.host ?? '');
}

/**
 * Whether a page that this server sent is asking, in a browser on this machine. The token is in that page alone. The
 * origin and the address matter under `astro dev`, which lets other local ports read its pages, and may serve the network.
 */
function isFromOwnPage(live: LiveSite, request: IncomingMessage): boolean {
  const { headers, socket } = request;
  return (
    /^(::1|(::ffff:)?127\.0\.0\.1)$/.test(socket.remoteAddress ?? '') &&
    namesThisMachine(request) &&
    headers.origin?.replace(/^https?:\/\//, '') === headers.host &&
    headers['x-tracebook-token'] === live.token
  );
}

/** Runs one of the features' actions, and gives the status and the JSON of the answer. */
export async function runAction(live: LiveSite, name: string, request: IncomingMessage): Promise<[number, unknown]> {
  if (request.method !== 'POST') return [405, { error: 'Send a POST.' }];
  if (!isFromOwnPage(live, request))
    return [
      403,
      { error: 'Only a page from this server may ask, on localhost. If the server was restarted, reload the page.' },
    ];
  if (!(Number(request.headers['content-length']) <= MOST_BYTES))
    return [413, { error: 'Send at most 1 MB, with its length.' }];
  try {
    const input = await json(request);
    const site = await live.data();
    const owner = site.contributions.find(({ actions = {} }) => Object.hasOwn(actions, name));
    const result = await owner?.actions?.[name]?.(site, input);
    return result === undefined ? [404, { error: `This site has no action ${name}.` }] : [200, result];
  } catch (error) {
    if (error instanceof z.ZodError) return [400, { error: z.prettifyError(error) }];
    return [
      error instanceof UsageError || error instanceof SyntaxError ? 400 : 500,
      { error: (error as Error).message },
    ];
  }
}
