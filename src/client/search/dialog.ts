import type { FullText, IndexTexts } from '../full-text.ts';
import { create, fromTop, load } from '../shell/dom.ts';
import { loadEntries, loadTexts } from './data.ts';
import { type Entry, titleSearch } from './rank.ts';
import { locate } from './words.ts';

const MOST_HITS = 30;

function hitOption({ kind, id, title, href, state, excerpt }: Hit, index: number): HTMLElement {
  const heading = create('span', {}, ...(id ? [create('b', { class: 'key' }, id), ' '] : []), title);
  const badge = state ? [create('span', { class: 'badge', 'data-state': state }, state.replace('-', ' '))] : [];
  const context = excerpt ? [' · ', excerpt[0], create('mark', {}, excerpt[1]), excerpt[2]] : [];
  const attributes = { href: fromTop(href), role: 'option', id: `_hit${index}`, tabindex: '-1' };
  return create('a', attributes, heading, ...badge, create('small', {}, kind, ...context));
}

function createDialog(): HTMLDialogElement {
  const input = create('input', {
    type: 'text',
    role: 'combobox',
    placeholder: 'An ID, a title or a phrase',
    'aria-label': 'Search',
    'aria-controls': '_hits',
    'aria-expanded': 'false',
    autocomplete: 'off',
    spellcheck: 'false',
  });
  const close = create('button', { type: 'button' }, 'Close');
  const list = create('div', { id: '_hits', role: 'listbox', 'aria-label': 'Results', tabindex: '0', hidden: '' });
  const status = create('p', { role: 'status' }, 'Loading…');
  const dialog = create(
    'dialog',
    { class: 'search', 'aria-label': 'Search' },
    create('div', {}, input, close),
    list,
    status,
  );
  let engine: Engine | undefined;
  let active = 0;

  function activate(index: number): void {
    const options = [...list.children];
    active = (index + options.length) % options.length || 0;
    for (const [at, option] of options.entries()) option.ariaSelected = String(at === active);
    input.setAttribute('aria-activedescendant', options[active]?.id ?? '');
    options[active]?.scrollIntoView({ block: 'nearest' });
  }

  function search(keepAt: number): void {
    if (!engine) return;
    const query = input.value.trim();
    const { hits, total } = query ? engine.search(query, MOST_HITS) : { hits: [], total: 0 };
    list.replaceChildren(...hits.map(hitOption));
    list.hidden = total === 0;
    input.ariaExpanded = String(total > 0);
    const found = `${total === 0 ? 'No' : total.toLocaleString('en-US')} ${total === 1 ? 'result' : 'results'}`;
    status.textContent = query
      ? found + (engine.isComplete ? '' : ' so far')
      : '↑ ↓ to choose, Enter to open, Esc to close';
    activate(keepAt);
  }

  const started = startEngine(() => search(active)).then(
    (loaded) => {
      engine = loaded;
      search(0);
    },
    () => status.replaceChildren('The search data could not be loaded.'),
  );
  input.addEventListener('input', () => search(0));
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) activate(active + step);
    else if (event.key === 'Enter') void started.then(() => list.querySelectorAll('a')[active]?.click());
    else return;
    event.preventDefault();
  });
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || target === close || (target instanceof Element && target.closest('a'))) dialog.close();
  });
  return document.body.appendChild(dialog);
}

/** Opens on the button, on `/` and on Ctrl-K. Nothing is loaded until then. */
export function searchButton(): HTMLElement {
  const button = create(
    'button',
    { class: 'find', type: 'button', 'aria-label': 'Search', 'aria-keyshortcuts': '/ Control+K' },
    create('span', {}, 'Search'),
    create('kbd', { 'aria-hidden': 'true' }, '/'),
  );
  let dialog: HTMLDialogElement | undefined;
  const open = () => {
    dialog ??= createDialog();
    dialog.showModal();
    dialog.querySelector('input')?.select();
  };
  button.addEventListener('click', open);
  addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea');
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier ? event.key.toLowerCase() !== 'k' : event.key !== '/' || isTyping) return;
    event.preventDefault();
    open();
  });
  return button;
}

interface Hit extends Entry {
  /** The text around the first match, where the title did not match. */
  excerpt?: [before: string, match: string, after: string];
}

interface Engine {
  search(query: string, limit: number): { hits: Hit[]; total: number };
  /** Whether the full text is searched yet. */
  isComplete: boolean;
}

function excerptOf(text: string, terms: string[]): Hit['excerpt'] {
  const [found] = terms.map((term) => locate(term, text)).filter((range) => range !== undefined);
  if (!found) return undefined;
  const [start, end] = found;
  return [
    (start > 40 ? '…' : '') + text.slice(Math.max(0, start - 40), start),
    text.slice(start, end),
    text.slice(end, end + 120),
  ];
}

/** IDs and titles answer at once. The full text, which is far larger, joins in as it arrives. */
async function startEngine(onProgress: () => void): Promise<Engine> {
  const entries = await loadEntries();
  const searchTitles = titleSearch(entries);
  let texts: string[] = [];
  let fullText: FullText | undefined;
  const engine: Engine = {
    isComplete: false,
    search(query, limit) {
      const found = new Map<number, string[]>(searchTitles(query).map((position) => [position, []]));
      for (const { id, terms } of fullText?.search(query) ?? []) if (!found.has(id)) found.set(id, terms);
      const hits = [...found].slice(0, limit).flatMap(([position, terms]) => {
        const entry = entries[position];
        return entry ? { ...entry, excerpt: excerptOf(texts[position] ?? '', terms) } : [];
      });
      return { hits, total: found.size };
    },
  };
  void Promise.all([load<IndexTexts>(fromTop('assets/full-text.js')), loadTexts()]).then(
    async ([indexTexts, loaded]) => {
      texts = loaded;
      fullText = indexTexts(
        entries.map(({ title }, position) => ({ title, text: texts[position] ?? '' })),
        onProgress,
      );
      await fullText.ready;
      engine.isComplete = true;
      onProgress();
    },
  );
  return engine;
}
