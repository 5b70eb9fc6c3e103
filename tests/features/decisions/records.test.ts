import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { statusNamed } from '../../../src/lib/features/decisions/model.ts';
import { readDecision } from '../../../src/lib/features/decisions/read/record.ts';
import { analyzeFiles, findingsOf, lines } from '../../support/project.ts';
import { adr } from './support.ts';

async function read(text, file = '0007-use-postgres.md') {
  const { decisions } = await analyzeFiles({ [`docs/adr/${file}`]: text });
  return decisions.all[0];
}

const STYLES = {
  'front matter and no H1': lines(
    '---',
    "title: 'ADR: Use Postgres'",
    'status: accepted # or not',
    'date: 2026-03-04',
    '---',
    '## Context',
  ),
  'a summary table': lines(
    '# ADR-0007: Use Postgres',
    '',
    '| | |',
    '|-|-|',
    '| **State** | Accepted |',
    '| Date | 4 March 2026 |',
  ),
  'a table with one row': lines('# Use Postgres', '', '| Date | Status |', '|-|-|', '| 2026-03-04 | ✅ Accepted |'),
  bullets: lines('# ADR 7 – Use Postgres', '', '* **Status:** Accepted (amended 2026-07-24)', '* **Date:** 2026-03-04'),
  'lines in one paragraph': lines('# Use `Postgres`', '', '**Date**: 2026-03-04', '**STATUS**: ~~Proposed~~ Approved'),
  'one line': lines('# Use Postgres', '', '> Status: Accepted | Date: 2026-03-04'),
  sections: lines('# 7. Use Postgres', '', 'Date: 2026-03-04', '', '## Status', '', '**Accepted v6** (reviewed)'),
  'a status in a heading': lines('# Use Postgres', '## Status: Accepted', '## Date', '2026-03-04'),
  'a status section below the context': lines(
    '# Use Postgres',
    '## Context',
    'Status: broken',
    '## Status',
    'Accepted',
    '## Date',
    '2026-03-04',
  ),
};

describe('reading a decision', () => {
  it.each(Object.entries(STYLES))('DEC-001 reads %s, however it is saved', async (_, text) => {
    const expected = { id: 'ADR-0007', title: 'Use Postgres', status: 'accepted', date: '2026-03-04' };
    expect(await read(text)).toMatchObject(expected);
    expect(await read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toMatchObject(expected);
  });

  it.each([
    ['0007-use-postgres.md', 'ADR-0007'],
    ['adr-007-use-postgres.md', 'ADR-007'],
    ['DR-12_use_postgres.md', 'DR-12'],
    ['0007-use-postgres/README.md', 'ADR-0007'],
    ['2026-03-04-1-use-postgres.md', '2026-03-04-1-use-postgres'],
    ['20260304-use-postgres.md', '20260304-use-postgres'],
    ['use-postgres.md', 'use-postgres'],
  ])('DEC-001 takes the ID, and a title if there is no other, from %s', async (file, id) => {
    expect(await read(lines('Status: Draft', '```sh', '# a comment', '```'), file)).toMatchObject({
      id,
      title: 'Use postgres',
    });
  });

  it('DEC-001 leaves out index, README and template files, but not a decision about templates', async () => {
    const names = ['README', 'index', 'template', '0000-template', 'adr-template', '0003-use-a-template'];
    const { decisions } = await analyzeFiles(
      Object.fromEntries(names.map((name) => [`docs/adr/${name}.md`, adr('Accepted')])),
    );
    expect(decisions.all.map(({ id }) => id)).toEqual(['ADR-0003']);
  });

  it('DEC-001 reads any text without throwing', () => {
    const piece = fc.constantFrom(
      '---',
      '# ',
      '## Status',
      'Status:',
      'Superseded by',
      '| a | b |',
      '|-|-|',
      '[[',
      ']]',
      'a.ts#',
      '- ',
      '> ',
      '`',
      '\n',
      '\n\n',
      ' ',
      'é😀',
      '](%',
      ')',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        const text = pieces.join('');
        const { record, links } = readDecision({ file: '0001-a.md', text });
        expect(record.title).not.toBe('');
        for (const { line } of [...links, ...record.statuses])
          expect(line).toBeLessThanOrEqual(text.split('\n').length);
      }),
    );
  });
});

describe('IDs and statuses', () => {
  it('DEC-002 reports a repeated number, but not records that share a date', async () => {
    const analysis = await analyzeFiles({
      'docs/adr/0001-a.md': adr('Accepted'),
      'docs/adr/001-b.md': adr('Accepted'),
      'docs/adr/0002-c.md': lines('---', 'adr-id: "0001"', 'status: draft', '---'),
      'docs/adr/2026-01-01-1-d.md': adr('Accepted'),
      'docs/adr/2026-01-01-1-e.md': adr('Accepted'),
    });
    expect(findingsOf(analysis)).toEqual([
      'docs/adr/0002-c.md:1 error decision-duplicate ADR-0001',
      'docs/adr/001-b.md:1 error decision-duplicate ADR-001',
    ]);
  });

  it('DEC-002 reads a status in another language', () => {
    const written = ['Aceito · 2026-06', '已接受', 'Vorgeschlagen', 'Rejeitada', 'Não aceito'];
    expect(written.map(statusNamed)).toEqual(['accepted', 'accepted', 'proposed', 'rejected', 'unknown']);
  });

  it('DEC-002 fails on an unknown status, notes a missing one and warns of two', async () => {
    const analysis = await analyzeFiles({
      'docs/adr/0001-a.md': adr('Acepted'),
      'docs/adr/0002-b.md': '# No status\n',
      'docs/adr/0003-c.md': lines('---', 'status: For Review', '---', 'Status: Accepted'),
    });
    expect(findingsOf(analysis)).toEqual([
      'docs/adr/0001-a.md:3 error decision-status-unknown ADR-0001',
      'docs/adr/0003-c.md:4 warning decision-status-conflict ADR-0003',
      'docs/adr/0002-b.md:1 info decision-status-missing ADR-0002',
    ]);
    expect(analysis.diagnostics[0].hint).toBe('Did you mean accepted?');
  });
});

describe('versions', () => {
  const versioned = ({ front = '1.10', table = '1.10', modified = '2026-03-02', rows = ['1.9', '1.10'] }) =>
    lines(
      ...['---', 'status: Accepted', `version: ${front}`, `last-modified: ${modified}`, '---', '# T', ''],
      ...['| | |', '|-|-|', `| Document version | ${table} |`, ''],
      ...['## Version history', '', '| Date | Version |', '|-|-|'],
      ...rows.map((version, index) => `| 2026-03-0${index + 1} | ${version} |`),
    );
  const check = async (...records) =>
    findingsOf(
      await analyzeFiles(
        Object.fromEntries(records.map((record, index) => [`docs/adr/${index + 1}.md`, versioned(record)])),
      ),
    );

  it('DEC-004 takes 1.10 to follow 1.9, and allows a project to list the newest first', async () => {
    expect(await check({})).toEqual([]);
    expect(await check({ rows: ['1.10', '1.9'] })).toEqual([]);
  });

  it.each([
    [{ front: '1.1' }, '3 error decision-version-mismatch'],
    [{ table: '1.9' }, '10 error decision-version-mismatch'],
    [{ rows: ['1.8', '1.9'] }, '17 error decision-version-mismatch'],
    [{ rows: ['1.8', '1.10', '1.9'], modified: '2026-03-03' }, '18 error decision-history-order'],
    [{ rows: ['1.10', '1.10'] }, '17 error decision-history-order'],
    [{ modified: '2026-03-01' }, '4 error decision-modified-stale'],
  ])('DEC-004 reports %j', async (record, finding) => {
    expect(await check(record)).toEqual([`docs/adr/1.md:${finding} ADR-1`]);
  });

  it("DEC-004 reports a history that runs against the project's", async () => {
    expect(await check({}, { rows: ['1.10', '1.9'] })).toEqual(['docs/adr/2.md:17 error decision-history-order ADR-2']);
  });
});
