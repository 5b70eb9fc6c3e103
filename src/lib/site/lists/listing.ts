import type { Tally } from '../findings.ts';
import { attribute, type Content, type Html, html } from '../html.ts';
import type { PageOptions } from '../layout.ts';
import type { StateCounts } from '../marks.ts';
import { siteUrl } from '../urls.ts';

/**
 * A table that may be too long for one page. Its first page is `<name>.html`. The browser loads the rows of the others
 * to filter and sort them all, so rows are `Html` and not components.
 */
export interface Listing {
  name: string;
  /** What its rows are, where the name does not say. */
  noun?: string;
  title: string;
  lead: string;
  /** Shown above the table: the requirements in each state, or the findings of each rule. */
  states?: StateCounts;
  tally?: Tally;
  columns: Column[];
  filters: string[];
  rows: Row[];
  /** What to do when there are no rows. */
  empty: { title: string; advice: string };
}

export type Column = string | { label: string; numeric: true };

export interface Row extends Html {
  /** What the filters match. A row with a list matches each value in it. */
  facets: Record<string, string | number | string[] | undefined>;
}

export function numericColumns(...labels: string[]): Column[] {
  return labels.map((label) => ({ label, numeric: true }));
}

export function row(facets: Row['facets'], ...cells: Content[]): Row {
  const data = Object.entries(facets).map(([name, value]) =>
    attribute(`data-${name}`, Array.isArray(value) ? value.join('\n') || undefined : value),
  );
  return { facets, html: html`<tr${data}>${cells}</tr>`.html };
}

export function cell(content: Content, className?: string, sort?: number): Html {
  return html`<td${attribute('class', className)}${attribute('data-sort', sort)}>${content}</td>`;
}

const PAGE_ROWS = 250;
/** Characters, of up to three bytes each. */
const PAGE_LENGTH = 140_000;

export function listingPages({ name, title, lead, rows }: Listing) {
  const chunks: Row[][] = [];
  let [chunk, length] = [[] as Row[], 0];
  for (const row of rows) {
    if (chunk.length === PAGE_ROWS || (chunk.length > 0 && length + row.html.length > PAGE_LENGTH)) {
      chunks.push(chunk);
      [chunk, length] = [[], 0];
    }
    chunk.push(row);
    length += row.html.length;
  }
  return [...chunks, chunk].map((rows, index) => {
    const slug = index === 0 ? name : `lists/${name}-${index + 1}`;
    const url = siteUrl(`${slug}.html`);
    const crumbs = [{ label: title, href: siteUrl(`${name}.html`) }];
    const options: PageOptions =
      index === 0 ? { url, title, lead } : { url, title: `${title}, page ${index + 1}`, crumbs };
    return { slug, options, rows };
  });
}

function facetValues(facet: Row['facets'][string]): string[] {
  return Array.isArray(facet) && facet.length > 0 ? facet : [String(facet ?? '')];
}

/** The values of each filter but `id`, so that the menus can be shown before the other pages' rows are loaded. */
export function filterValues({ filters, rows }: Listing): Record<string, string[]> {
  const valuesOf = (name: string) => {
    const distinct = new Set(rows.map(({ facets }) => facets[name]));
    return [...new Set([...distinct].flatMap(facetValues))];
  };
  return Object.fromEntries(filters.filter((name) => name !== 'id').map((name) => [name, valuesOf(name)]));
}
