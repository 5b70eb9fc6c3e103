import { constants, deflateSync } from 'node:zlib';
import { getLists } from '../../lib/astro/lists.ts';
import { dataScript, html } from '../../lib/site/html.ts';
import type { Row } from '../../lib/site/lists/listing.ts';
import { relativeTo, siteUrl } from '../../lib/site/urls.ts';

export async function getStaticPaths() {
  const long = (await getLists()).filter(({ pages }) => pages.length > 1);
  return long.map(({ listing: { name }, pages }) => ({ params: { name }, props: { name, pages } }));
}

/** Every row of a long list, for its first page. They repeat the other pages, so each page's rows are compressed. */
export function GET({ props: { name, pages } }: { props: { name: string; pages: { rows: Row[] }[] } }): Response {
  const packed = pages.map(({ rows }) => {
    const markup = relativeTo(siteUrl(`${name}.html`), html`${rows}`.html);
    return deflateSync(markup, { level: constants.Z_BEST_SPEED }).toString('base64');
  });
  return dataScript(packed);
}
