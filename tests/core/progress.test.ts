import { syncBuiltinESMExports } from 'node:module';
import tty from 'node:tty';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { progressOf, showWhile } from '../../src/lib/core/load/progress.ts';

const ERASE = '\r\x1b[K';
let written = [];
let hour = 0;

function setTerminal(isTerminal) {
  vi.spyOn(tty, 'isatty').mockReturnValue(isTerminal);
  syncBuiltinESMExports();
}

beforeEach(() => {
  written = [];
  vi.useFakeTimers({ now: ++hour * 3_600_000 });
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => written.push(text) > 0);
  setTerminal(true);
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

function work(label, parts, millisecondsEach) {
  const step = progressOf(label, parts);
  for (let part = 0; part < parts; part++) {
    vi.advanceTimersByTime(millisecondsEach);
    step();
  }
}

it('SCALE-004 counts slow work, and erases the line at its end', () => {
  work('Reading', 4, 400);
  expect(written).toEqual([`${ERASE}Reading: 50%\r`, `${ERASE}Reading: 75%\r`, ERASE]);
});

it('SCALE-004 shows quick steps once they add up, and is quiet again after a pause', () => {
  work('Reading', 2, 300);
  expect(written).toEqual([]);
  work('Writing', 2, 300);
  expect(showWhile('Linking', () => 'linked')).toBe('linked');
  expect(written).toEqual([`${ERASE}Writing: 50%\r`, ERASE, `${ERASE}Linking\r`, ERASE]);
  vi.advanceTimersByTime(5000);
  work('Reading', 2, 300);
  expect(written).toHaveLength(4);
});

it('SCALE-004 erases the line when the work fails', () => {
  work('Reading', 1, 800);
  expect(() => showWhile('Linking', () => JSON.parse(''))).toThrow(SyntaxError);
  expect(written).toEqual([`${ERASE}Linking\r`, ERASE]);
});

it('SCALE-004 writes nothing to a log', () => {
  setTerminal(false);
  work('Reading', 4, 400);
  showWhile('Linking', () => {});
  expect(written).toEqual([]);
});
