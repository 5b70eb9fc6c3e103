import { loadEntries, loadTexts } from '../search/data.ts';
import { fold, termsOf } from '../search/words.ts';
import { fromTop, load, pause } from './dom.ts';

export interface Row {
  element: HTMLTableRowElement;
  /** What the text filter reads, folded. */
  text: string;
}

/** What a table is asked to show. It is kept in the URL: `?state=a&state=b&q=words&sort=-title`. */
export type View = URLSearchParams;

export function rowOf(element: HTMLTableRowElement): Row {
  return { element, text: fold(Array.from(element.children, (cell) => cell.textContent).join(' ')) };
}

export async function loadRows(src: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const packed of await load<string[]>(src)) {
    const body = document.createElement('tbody');
    body.innerHTML = await inflate(packed);
    rows.push(...Array.from(body.rows, rowOf));
    await pause();
  }
  return rows;
}

function inflate(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
}

/** The link to the requirement, gate or decision that a row stands for. */
export function subjectOf({ element }: Row): HTMLAnchorElement | null {
  return element.querySelector('a.key');
}

/** Lets the text filter read each row's statement. They come from the search data, so that lists need not carry them. */
export async function addStatements(rows: Row[]): Promise<void> {
  const [entries, texts] = await Promise.all([loadEntries(), loadTexts()]);
  const byAddress = new Map(entries.map(({ href }, position) => [fromTop(href), texts[position]]));
  for (const row of rows) row.text += ` ${fold(byAddress.get(subjectOf(row)?.href ?? '') ?? '')}`;
}

/** A row's values for a filter, which stand on a line each. */
export function facetsOf({ element }: Row, name: string): string[] {
  return (element.getAttribute(`data-${name}`) ?? '').split('\n');
}

/** Statements mention other IDs, so the row whose own ID was typed comes first, as in a search. */
export function filterRows(rows: Row[], filters: string[], view: View): Row[] {
  const terms = termsOf(view.get('q') ?? '');
  const wanted = filters.filter((name) => view.has(name)).map((name) => ({ name, values: view.getAll(name) }));
  const matching = rows.filter(
    (row) =>
      terms.every((term) => row.text.includes(term)) &&
      wanted.every(({ name, values }) => facetsOf(row, name).some((value) => values.includes(value))),
  );
  if (!view.has('q')) return matching;
  const named = matching.find((row) => fold(subjectOf(row)?.textContent ?? '') === terms.join('/'));
  return named ? [named, ...matching.filter((row) => row !== named)] : matching;
}

export const compareNaturally = new Intl.Collator('en', { numeric: true }).compare;

/** Empty cells come last in either direction. */
export function sortRows(rows: Row[], column: number, direction: 1 | -1): Row[] {
  const keyed = rows.map((row) => {
    const cell = row.element.children[column];
    const key = cell?.getAttribute('data-sort') ?? cell?.textContent?.trim() ?? '';
    return { row, key, number: Number(key.replace(/[,%]/g, '')) };
  });
  keyed.sort((a, b) => {
    if (a.key === '' || b.key === '') return Number(a.key === '') - Number(b.key === '');
    const difference = a.number - b.number;
    return direction * (Number.isNaN(difference) ? compareNaturally(a.key, b.key) : difference);
  });
  return keyed.map(({ row }) => row);
}
