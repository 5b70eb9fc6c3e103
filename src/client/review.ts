import { type Action, actionOf, type Card, ReviewProgress } from '../lib/features/links/progress.ts';
import { fromTop } from './shell/dom.ts';

const review = document.getElementById('review') as HTMLElement;
const area = review.querySelector('input') as HTMLInputElement;
let progress: ReviewProgress | undefined;
let isBusy = false;

async function ask<Answer>(action: string, input: unknown): Promise<Answer> {
  const response = await fetch(fromTop(`__tracebook/actions/${action}`), {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-tracebook-token': review.dataset.token ?? '' },
    body: JSON.stringify(input),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function fill(texts: Record<string, string | undefined>): void {
  for (const [slot, text = ''] of Object.entries(texts))
    review.querySelector(`[data-slot="${slot}"]`)?.replaceChildren(...(text ? [text] : []));
}

function draw(): void {
  const card = progress?.card;
  (review.querySelector('.review-card') as HTMLElement).hidden = !card;
  fill({
    status: progress && `${progress.position}: ${progress.tally}`,
    reason: card?.reason ?? (progress && 'Nothing more to review. Start again to see skipped and further candidates.'),
  });
  if (!card) return;
  const { place, whole, ...wording } = card.requirement;
  fill({ ...wording, whole, id: `${card.pair.id} · ${place}`, ...card.test });
}

/** A key that comes while an answer is being saved is dropped, since it would answer a card that nobody has seen. */
async function run(step: () => Promise<void> | undefined): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  fill({ status: 'Working…', error: '' });
  try {
    await step();
  } catch (error) {
    fill({ error: `Nothing was saved. ${(error as Error).message}` });
  }
  isBusy = false;
  draw();
}

async function start(): Promise<void> {
  // A site that frames this page could trick someone into answering.
  if (window.top !== window) throw new Error('Open this page in a tab of its own.');
  history.replaceState(null, '', area.value ? `?${new URLSearchParams({ area: area.value })}` : location.pathname);
  const { cards, by } = await ask<{ cards: Card[]; by: string }>('list-cards', { area: area.value });
  progress = new ReviewProgress(cards, { by }, (change) => ask('write-links', change));
  area.blur();
}

review.addEventListener('submit', (event) => {
  event.preventDefault();
  run(start);
});
for (const button of review.querySelectorAll<HTMLButtonElement>('.review-keys button'))
  button.addEventListener('click', () => run(() => progress?.act(button.value as Action)));
addEventListener('keydown', ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  const action = actionOf(key);
  const isTyping = (target as Element).matches('input, textarea, select');
  if (action && !(isTyping || repeat || ctrlKey || metaKey || altKey)) run(() => progress?.act(action));
});
area.value = new URLSearchParams(location.search).get('area') ?? '';
run(start);
