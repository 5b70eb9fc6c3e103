import { keepBookmark, returnTo, savedBookmark } from './bookmark.ts';
import { create } from './dom.ts';
import {
  addStatements,
  compareNaturally,
  facetsOf,
  filterRows,
  loadRows,
  type Row,
  rowOf,
  sortRows,
  subjectOf,
  type View,
} from './rows.ts';

/** For the first page of a long list: where all its rows are, how many, and each filter's values. */
interface Whole {
  src: string;
  count: number;
  values: Record<string, string[]>;
}

/** Laying out rows is what takes time, so a long result is shown in steps. */
const STEP = 50;

/** Adds filtering and sorting. Only a page's first table keeps its view in the URL. */
export function setUpTable(listing: HTMLElement, index: number): void {
  const body = listing.querySelector('tbody');
  if (!body) return;
  const { label = 'rows', filters: names = '', whole: described } = listing.dataset;
  const filters = names.match(/\S+/g) ?? [];
  const whole: Whole | undefined = described && JSON.parse(described);
  const bookmark = savedBookmark(index);
  const view = new URLSearchParams(index === 0 ? location.search : bookmark?.view);
  const shipped = Array.from(body.rows, rowOf);
  const total = whole?.count ?? shipped.length;
  const status = create('p', { role: 'status' });
  const clear = create('a', { href: location.pathname, hidden: '' }, 'Clear filters');
  const more = create('button', { type: 'button', class: 'more' }, 'Show more');
  const print = create('button', { type: 'button' }, 'Print');
  let loading: Promise<Row[]> | undefined;
  let sorted: { order?: string; rows: Row[] } | undefined;
  let limit = shipped.length;
  let loadingStatements: Promise<void> | undefined;
  /** Says what the text filter has not read, until the statements are there. */
  let caveat = shipped.some(subjectOf) ? 'Statements are still loading.' : '';

  const allRows = () => {
    loading ??= whole ? loadRows(whole.src) : Promise.resolve(shipped);
    return loading;
  };

  async function loadStatements(): Promise<void> {
    try {
      await addStatements(await allRows());
      caveat = '';
    } catch {
      caveat = 'Statements could not be loaded, so they are not searched.';
    }
  }

  function describe(matching: number, shown: number): void {
    const filter = describeView(filters, view);
    const count = (number: number) => number.toLocaleString('en-US');
    const all = total === 1 ? '1 row' : `${count(total)} ${label}`;
    const found = filter ? `${count(matching)} of ${all}: ${filter}` : all;
    const notes = [shown < matching && `Showing the first ${count(shown)}.`, view.has('q') && caveat].filter(Boolean);
    status.textContent = notes.length > 0 ? `${found}. ${notes.join(' ')}` : found;
    clear.hidden = !filter;
    more.hidden = shown >= matching;
  }

  async function show(rowLimit: number): Promise<void> {
    listing.ariaBusy = 'true';
    const rows = await allRows().catch(() => undefined);
    listing.ariaBusy = null;
    if (!rows) return status.replaceChildren('The full list could not be loaded, so these rows are not filtered.');
    const order = orderAsked();
    if (!sorted || sorted.order !== JSON.stringify(order))
      sorted = { order: JSON.stringify(order), rows: order ? sortRows(rows, order.column, order.direction) : rows };
    const matching = filterRows(sorted.rows, filters, view);
    limit = Math.min(rowLimit, matching.length);
    const fragment = document.createDocumentFragment();
    for (const { element } of matching.slice(0, limit)) fragment.append(element);
    body?.replaceChildren(fragment);
    describe(matching.length, limit);
  }

  /** The rows' own text answers at once. Their statements, which are far larger, join in when they arrive. */
  async function showFromTop(rowLimit = whole ? STEP : total): Promise<void> {
    const lacksStatements = view.has('q') && caveat !== '';
    await show(rowLimit);
    if (!lacksStatements) return;
    loadingStatements ??= loadStatements();
    await loadingStatements;
    await show(Math.max(rowLimit, limit));
  }

  function onChange(): void {
    if (index === 0) history.replaceState(null, '', (view.size > 0 ? `?${view}` : location.pathname) + location.hash);
    void showFromTop();
  }

  const orderAsked = sortButtons([...listing.querySelectorAll<HTMLElement>('thead th')], view, onChange);
  const valuesOf = (name: string) => whole?.values[name] ?? [...new Set(shipped.flatMap((row) => facetsOf(row, name)))];
  // There are too many IDs for a menu, so it offers only the one that a link asked for.
  const menus = filters.flatMap((name) => filterMenu(name, name === 'id' ? [] : valuesOf(name), view, onChange));
  const controls = create('div', { class: 'controls' }, textFilter(label, view, onChange), ...menus);
  listing.prepend(controls, create('div', { class: 'outcome' }, status, clear, print));
  listing.append(more);
  document.querySelector('.pager')?.remove();
  // Reaching for a filter starts the load, so that the rows are there by the first keystroke.
  for (const type of ['pointerover', 'focusin']) controls.addEventListener(type, () => allRows().catch(() => {}));
  more.addEventListener('click', () => show(limit + 10 * STEP));
  print.addEventListener('click', () => show(total).then(() => window.print()));
  describe(total, shipped.length);
  keepBookmark(body, index, view);
  if (view.size === 0 && (!bookmark || bookmark.shown === shipped.length)) return;
  // Someone who followed a number here wants its rows first, not the summary that they came from.
  if (view.size > 0) document.querySelector('.intro:has(.tally)')?.remove();
  if (bookmark) void showFromTop(whole ? Math.max(bookmark.shown, STEP) : total).then(() => returnTo(bookmark, body));
  else void showFromTop();
}

/** The bundler fills this in from the table of states, so that pages need not load the whole table. */
declare const GAP_STATES: string[];

/** Filters whose values have an order of their own. Others are alphabetical. */
const ORDER = ['critical', 'high', 'medium', 'low', 'error', 'warning', 'info', ...GAP_STATES];

function labelOf(name: string, values: string[]): string {
  return values.map((value) => (name === 'state' ? value.replace('-', ' ') : value) || 'None').join(' or ');
}

/** A menu of one filter's values. A link may ask for several at once, which then show as one choice. */
function filterMenu(name: string, values: string[], view: View, onChange: () => void): HTMLSelectElement[] {
  const asked = view.getAll(name);
  if (values.length < 2 && asked.length === 0) return [];
  const rank = (value: string) => (value === '' ? ORDER.length + 2 : ORDER.indexOf(value) + 1 || ORDER.length + 1);
  const choices = [
    [],
    ...values.toSorted((a, b) => rank(a) - rank(b) || compareNaturally(a, b)).map((value) => [value]),
  ];
  const isAsked = (choice: string[]) => JSON.stringify(choice) === JSON.stringify(asked);
  if (!choices.some(isAsked)) choices.splice(1, 0, asked);
  const title = name === 'id' ? 'ID' : name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
  const options = choices.map((choice) => create('option', {}, labelOf(name, choice) || `${title}: all`));
  const menu = create('select', { 'aria-label': title }, ...options);
  menu.selectedIndex = choices.findIndex(isAsked);
  menu.addEventListener('change', () => {
    view.delete(name);
    for (const value of choices[menu.selectedIndex] ?? []) view.append(name, value);
    onChange();
  });
  return [menu];
}

function textFilter(label: string, view: View, onChange: () => void): HTMLInputElement {
  const input = create('input', { type: 'search', placeholder: `Filter ${label}`, 'aria-label': `Filter ${label}` });
  input.value = view.get('q') ?? '';
  input.addEventListener('input', () => {
    if (input.value) view.set('q', input.value);
    else view.delete('q');
    onChange();
  });
  return input;
}

/** Makes each heading a button that sorts, and gives a way to ask for the present order. */
function sortButtons(headings: HTMLElement[], view: View, onChange: () => void) {
  const names = headings.map((heading) => heading.textContent?.trim().toLowerCase() ?? '');
  for (const [index, heading] of headings.entries()) {
    const name = names[index];
    if (!name) continue;
    const button = create('button', { type: 'button' }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener('click', () => {
      view.set('sort', view.get('sort') === name ? `-${name}` : name);
      onChange();
    });
  }
  return (): { column: number; direction: 1 | -1 } | undefined => {
    const asked = view.get('sort') ?? '';
    const column = asked ? names.indexOf(asked.replace(/^-/, '')) : -1;
    const direction = asked.startsWith('-') ? -1 : 1;
    for (const [index, heading] of headings.entries())
      heading.ariaSort = index === column ? (direction === 1 ? 'ascending' : 'descending') : null;
    return column < 0 ? undefined : { column, direction };
  };
}

function describeView(filters: string[], view: View): string {
  const parts = filters
    .filter((name) => view.has(name))
    .map((name) => `${name === 'id' ? 'for' : name} ${labelOf(name, view.getAll(name))}`);
  return [...parts, ...(view.has('q') ? [`“${view.get('q')}”`] : [])].join(', ');
}
