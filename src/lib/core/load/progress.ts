// One line of a terminal, which says what a command is doing once it turns out to be slow.
import { isatty } from 'node:tty';

const QUIET_MILLISECONDS = 700;
const REDRAW_MILLISECONDS = 100;
/** After such a pause, as between two edits under `dev`, new work starts quietly again. */
const IDLE_MILLISECONDS = 1000;

let lastActive = 0;
let nextDraw = 0;
let isShown = false;

function start(): void {
  if (Date.now() - lastActive > IDLE_MILLISECONDS) nextDraw = Date.now() + QUIET_MILLISECONDS;
  lastActive = Date.now();
}

function draw(text: string): void {
  lastActive = Date.now();
  if (lastActive < nextDraw) return;
  // The cursor goes back, so that a warning or an error is written over the line and not after it.
  process.stderr.write(`\r\x1b[K${text}\r`);
  isShown = true;
  nextDraw = lastActive + REDRAW_MILLISECONDS;
}

function erase(): void {
  lastActive = Date.now();
  if (!isShown) return;
  process.stderr.write('\r\x1b[K');
  isShown = false;
  nextDraw = 0;
}

/** Shows a percentage. Call the result as each part of the `total` is done. */
export function progressOf(label: string, total: number): (amount?: number) => void {
  if (!isatty(2)) return () => {};
  let done = 0;
  start();
  return (amount = 1) => {
    done += amount;
    if (done >= total) erase();
    else draw(`${label}: ${Math.floor((100 * done) / total)}%`);
  };
}

/** Names work that has no parts to count. */
export function showWhile<Result>(label: string, work: () => Result): Result {
  if (!isatty(2)) return work();
  start();
  draw(label);
  try {
    return work();
  } finally {
    erase();
  }
}
