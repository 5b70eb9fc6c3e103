// Shared by the terminal and the page under `dev`, so it imports nothing but types.
import type { Author, FingerprintedPair, LinkChange, LinkEntry } from './model.ts';

/** One question of a review: does this test prove this requirement? */
export interface Card {
  /** As they are shown. If either changes before the answer, the link is in doubt from the start. */
  pair: FingerprintedPair;
  /** The entries that an answer replaces. A card with none is a suggestion. */
  earlier: LinkEntry[];
  /** Why it is asked. */
  reason: string;
  requirement: { title: string; statement: string; place: string; whole?: string };
  test: { name: string; place: string; source: string };
}

export const KEYS = { y: 'accept', a: 'accept and see more', n: 'reject', s: 'skip', u: 'undo' } as const;
export type Action = (typeof KEYS)[keyof typeof KEYS];

export function actionOf(key: string): Action | undefined {
  return Object.entries(KEYS).find(([each]) => each === key.toLowerCase())?.[1];
}

/** Where a review has got to. */
export class ReviewProgress {
  private readonly cards: Card[];
  private readonly author: Author;
  private readonly save: (change: LinkChange) => Promise<unknown>;
  private readonly answers: { at: number; action: Action; entry?: LinkEntry }[] = [];
  private at = 0;

  constructor(cards: Card[], author: Author, save: (change: LinkChange) => Promise<unknown>) {
    this.cards = cards;
    this.author = author;
    this.save = save;
  }

  /** Undefined at the end. */
  get card(): Card | undefined {
    return this.cards[this.at];
  }

  get position(): string {
    return `${Math.min(this.at + 1, this.cards.length)} of ${this.cards.length}`;
  }

  get tally(): string {
    const count = (wanted: Action) => this.answers.filter(({ action }) => action.startsWith(wanted)).length;
    return `${count('accept')} accepted, ${count('reject')} rejected, ${count('skip')} skipped`;
  }

  /** Each answer is saved before the review moves on, so stopping at any time loses nothing. */
  async act(action: Action): Promise<void> {
    if (action === 'undo') return this.undo();
    const { card, at } = this;
    if (!card) return;
    const entry =
      action === 'skip' ? undefined : { ...card.pair, ...this.author, rejected: action === 'reject' || undefined };
    if (entry) await this.save({ remove: card.earlier, put: [entry] });
    this.answers.push({ at, action, entry });
    do this.at++;
    while (this.card && this.isSettled(this.card));
  }

  private async undo(): Promise<void> {
    const last = this.answers.at(-1);
    if (!last) return;
    if (last.entry) await this.save({ remove: [last.entry], put: this.cards[last.at]?.earlier });
    this.answers.pop();
    this.at = last.at;
  }

  /** After a plain accept, the requirement's weaker suggestions are not worth a key each. */
  private isSettled({ pair, earlier }: Card): boolean {
    return (
      earlier.every(({ rejected }) => rejected) &&
      this.answers.some(({ action, entry }) => action === 'accept' && entry?.id === pair.id)
    );
  }
}
