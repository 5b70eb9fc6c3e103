import { getPage } from '../lib/astro/content.ts';

export async function GET(): Promise<Response> {
  return new Response(await getPage('graphJson'), { headers: { 'content-type': 'application/json; charset=utf-8' } });
}
