import { getData } from '../lib/astro/content.ts';

export async function GET(): Promise<Response> {
  const { page } = await getData('graph', 'json');
  return new Response(page, { headers: { 'content-type': 'application/json; charset=utf-8' } });
}
