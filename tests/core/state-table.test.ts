import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DISPLAY_ORDER, GAP_STATES, GATE_STATES, STATE_TRAITS } from '../../src/lib/core/model/state.ts';
import { readSnapshot } from '../../src/lib/features/history/snapshot.ts';

const rows = Object.values(STATE_TRAITS);

describe('the table of states', () => {
  it('STATE-016 makes it a type error to leave out any part of a new state', () => {
    const source = readFileSync('src/lib/core/model/state.ts', 'utf8');
    const folder = mkdtempSync(join(tmpdir(), 'states-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const parts = Object.keys(STATE_TRAITS.verified);
    const files = ['whole', ...parts].map((part) => {
      const row = JSON.stringify({ ...STATE_TRAITS.verified, [part]: undefined });
      writeFileSync(join(folder, `${part}.ts`), source.replace('const REQUIREMENT_STATES = {', `$& novel: ${row},`));
      return `${part}.ts`;
    });
    const compiler = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--lib', 'es2023'];
    const { stdout } = spawnSync(process.execPath, [...compiler, ...files], { cwd: folder, encoding: 'utf8' });
    expect(new Set(stdout.match(/^\w+(?=\.ts\()/gm))).toEqual(new Set(parts));
  });

  it('STATE-016 gives each state a place, a fill and an icon of its own', () => {
    const values = rows.map(({ order, partRank, colour, icon }) => [order, partRank, colour.fill, icon]);
    for (const column of [0, 1, 2, 3]) expect(new Set(values.map((row) => row[column])).size).toBe(rows.length);
  });

  it('STATE-016 shows what is covered first, then the gaps, then what is not counted', () => {
    const groups = DISPLAY_ORDER.map((state) => -STATE_TRAITS[state].covered - +STATE_TRAITS[state].counted);
    expect(groups).toEqual(groups.toSorted((a, b) => a - b));
    expect(GAP_STATES).toEqual(['failing', 'not-run', 'uncovered', 'hollow', 'skipped', 'deferred']);
  });

  it.each(GATE_STATES)('STATE-016 writes the colours and icon of %s into the style sheet', (state) => {
    const sheet = readFileSync('dist/public/assets/site.css', 'utf8').replace(/[\s"]/g, '');
    const { colour, icon } = STATE_TRAITS[state];
    const [ink, fill] = [colour.ink, colour.fill].map((value) => value.replaceAll(' ', ''));
    expect(sheet).toContain(
      `[data-state=${state}]{--ink:${ink};--fill:var(--state-${state});--icon:var(--icon-${icon})}`,
    );
    expect(sheet).toContain(`--state-${state}:${fill}`);
    expect(sheet).toContain(`--icon-${icon}:url(`);
  });

  it.each([
    ['failing', 'verified'],
    ['verified', 'failing'],
  ])('STATE-016 reads a snapshot that lists %s before %s by their names', (...order) => {
    const ids: Record<string, string[]> = { failing: ['REQ-001'], verified: ['REQ-002..003'] };
    const counts: Record<string, number> = { failing: 1, verified: 2 };
    const inOrder = (values: Record<string, unknown>) =>
      Object.fromEntries(order.map((state) => [state, values[state]]));
    const totals = { total: 3, covered: 2, counted: 3, byPriority: {}, byDomain: {} };
    const head = {
      schema: 1,
      commit: 'a'.repeat(40),
      parents: [],
      date: '2025-01-01T00:00:00Z',
      subject: '',
      origin: 'recorded',
    };
    const text = JSON.stringify({ ...head, requirements: { ...totals, byState: inOrder(counts), ids: inOrder(ids) } });
    expect(readSnapshot(text)).toMatchObject({ snapshot: { requirements: { byState: counts, ids } } });
  });
});
