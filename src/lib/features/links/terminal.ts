import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import picocolors from 'picocolors';
import type { Workspace } from '../../core/analyze.ts';
import { say, wantsColour } from '../../core/command.ts';
import { printable } from '../../core/report/text.ts';
import type { LinkEditor } from './editor.ts';
import type { Author } from './model.ts';
import { actionOf, type Card, KEYS, ReviewProgress } from './progress.ts';
import { reviewCards } from './review.ts';
import { writeLinks } from './store.ts';

const HELP = Object.entries({ ...KEYS, q: 'quit' })
  .map((pair) => pair.join(' '))
  .join('   ');
const SCREEN = { open: '\x1b[?1049h', clear: '\x1b[H\x1b[2J', close: '\x1b[?1049l' };
/** From this width, the requirement stands beside the test and not above it. */
const TWO_COLUMNS = 140;

/** With no terminal, it prints each card in turn and takes its keys from the pipe. */
export async function reviewInTerminal(
  workspace: Workspace,
  editor: LinkEditor,
  area: string | undefined,
  author: Author,
) {
  await writeLinks(workspace, {});
  // An agent cannot vouch for agents' links, or overrule a person.
  const cards = (await reviewCards(workspace, editor, area)).filter(
    ({ earlier }) => !author.agent || earlier.length === 0,
  );
  if (cards.length === 0) return say('Nothing to review.');
  const progress = new ReviewProgress(cards, author, (change) => writeLinks(workspace, change));
  const { stdin, stdout } = process;
  const isScreen = stdin.isTTY && stdout.isTTY;
  let scrolled = 0;
  const draw = () => {
    const { card, position, tally } = progress;
    const lines = card ? cardLines(card, stdout.columns || 100) : ['That was the last one.'];
    const room = isScreen ? Math.max(1, (stdout.rows || 24) - 3) : lines.length;
    scrolled = Math.max(0, Math.min(scrolled, lines.length - room));
    const below = lines.length - room - scrolled;
    const status = `${position}: ${tally}${below > 0 ? `   ↓ ${below} more lines (space, arrows)` : ''}`;
    const shown = [...lines.slice(scrolled, scrolled + room), '', status, HELP].join('\n');
    stdout.write(isScreen ? SCREEN.clear + shown : `${shown}\n\n`);
  };

  emitKeypressEvents(stdin);
  const keys = on(stdin, 'keypress', { close: ['end'] } as object) as AsyncIterable<[string | undefined, Key]>;
  if (stdin.isTTY) stdin.setRawMode(true);
  if (isScreen) stdout.on('resize', draw).write(SCREEN.open);
  try {
    draw();
    for await (const [, { name = '', ctrl, meta }] of keys) {
      if (name === 'q' || (ctrl && (name === 'c' || name === 'd'))) break;
      const action = ctrl || meta ? undefined : actionOf(name);
      const page = (stdout.rows || 24) - 5;
      const step = { down: 1, up: -1, space: page, pagedown: page, pageup: -page }[name];
      if (action) await progress.act(action);
      else if (!step || !isScreen) continue;
      scrolled = step ? scrolled + step : 0;
      draw();
    }
  } finally {
    if (isScreen) stdout.off('resize', draw).write(SCREEN.close);
    if (stdin.isTTY) stdin.setRawMode(false);
    stdin.destroy();
    say(`${progress.tally}.`);
  }
}

function cardLines({ pair, reason, requirement, test }: Card, width: number): string[] {
  const { bold, dim, yellow } = picocolors.createColors(wantsColour());
  const leftWidth = width >= TWO_COLUMNS ? Math.floor(width * 0.38) : width;
  const rightWidth = width >= TWO_COLUMNS ? width - leftWidth - 3 : width;
  const isBeside = leftWidth < width;
  const onLeft = (text: string) => wrap(text, leftWidth).map((line) => (isBeside ? line.padEnd(leftWidth) : line));
  const left = [
    ...onLeft([requirement.whole, requirement.title].filter(Boolean).join(' › ')).map(bold),
    ...onLeft(`${pair.id}\n${requirement.place}`).map(dim),
    ...onLeft(`\n${requirement.statement}`),
  ];
  const right = [
    ...wrap(test.name, rightWidth).map(bold),
    ...wrap(test.place, rightWidth).map(dim),
    ...wrap(`\n${test.source}`, rightWidth),
  ];
  const beside = Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => `${left[row] ?? ' '.repeat(leftWidth)} ${dim('│')} ${right[row] ?? ''}`,
  );
  return [
    ...wrap(reason, width).map(yellow),
    '',
    ...(isBeside ? beside : [...left, '', dim('─'.repeat(width)), ...right]),
  ];
}

/** Breaks at a space where there is one. Control characters in the project's text would otherwise steer the terminal. */
function wrap(text: string, width: number): string[] {
  const row = new RegExp(`.{1,${width}}$|.{1,${Math.max(1, width - 1)}} |.{${width}}`, 'gu');
  return text.split('\n').flatMap((line) => printable(line.replaceAll('\t', '    ')).match(row) ?? ['']);
}
