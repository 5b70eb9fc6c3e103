import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { htmlToHast } from 'satteri';
import { describe, expect, it } from 'vitest';
import { summaryRows } from '../../../src/lib/core/report/text.ts';
import { formatMatrix } from '../../../src/lib/features/graph/export.ts';
import { formatReport } from '../../../src/lib/features/report/document.ts';
import { elementsIn, textIn } from '../../../src/lib/site/prose/tree.ts';
import { analyzeFiles, commitAll, git, lines, tracebook, writeFiles, writeProject } from '../../support/project.ts';

const NO_SOURCES = { uncommitted: [], hashes: new Map() };
const PROJECT = {
  'tracebook.yaml': lines(
    'title: Pump',
    'requirements: [spec/*.md]',
    'levels: [{ name: System, families: [SYS] }, { name: Software, families: [SW] }]',
  ),
  'spec/pump.md': lines(
    '### SYS-001: Safe dose',
    'The pump MUST give a safe dose.',
    '### SW-001: Limit',
    '**Traces to**: SYS-001',
    '',
    'The rate MUST stay below the limit.',
    '### SW-002: Alarm',
    '**Traces to**: SYS-001',
    '',
    'The alarm MUST sound.',
  ),
  'spec/claims.yaml': lines('claims:', '  - { name: dosing, requirements: [SYS-001] }'),
  'tests/pump.test.ts': "it('SW-001 limits', () => { expect(rate()).toBe(1); });\n",
};

function read(page) {
  const elements = [...elementsIn(htmlToHast(page))];
  const byId = (id) => elements.find(({ properties }) => properties.id === id);
  const named = (node, name) => [...elementsIn(node)].filter(({ tagName }) => tagName === name);
  return {
    elements,
    byId,
    text: (id) => textIn(byId(id)),
    rows: (id) => named(byId(id), 'tr').map((row) => named(row, 'td').map(textIn)),
  };
}

async function reportOf(files) {
  return read(formatReport(await analyzeFiles(files), NO_SOURCES));
}

describe('the document', () => {
  it('AUDIT-001 has the totals of check, each wording and proof, the gaps and both directions', async () => {
    const analysis = await analyzeFiles(PROJECT);
    const page = formatReport(analysis, NO_SOURCES);
    const { text, rows } = read(page);
    for (const [label, figures] of summaryRows(analysis)) expect(text('totals')).toContain(label + figures);
    for (const { id, reason } of analysis.requirements) expect(text(`req-${id}`)).toContain(reason);
    expect(text('req-SW-001')).toMatch(/^Tested SW-001 Limit.*stay below the limit.*Live T1 SW-001 limits/s);
    expect(rows('open').filter((row) => row[1] === 'Uncovered')).toHaveLength(2);
    expect(rows('matrix').filter((row) => row.length > 0)).toEqual([
      ['SYS-001', 'Uncovered', 'SW-001, SW-002', ''],
      ['SW-001', 'Tested', '', 'T1'],
      ['SW-002', 'Uncovered', '', ''],
      ['T1', 'SW-001 limitstests/pump.test.ts:1', 'Live', 'SW-001'],
      ['SW-001', 'Tested', 'SYS-001'],
      ['SW-002', 'Uncovered', 'SYS-001'],
    ]);
    expect(page).toContain('Tracebook is not a qualified tool');
  });

  it('AUDIT-001 lists debt with its terms, and keeps the requirement among the gaps', async () => {
    const root = writeProject(PROJECT);
    tracebook(root, 'debt', 'accept', '--owner', 'Firmware', '--issue', 'P-7', '--until', '2999-01-01');
    expect(tracebook(root, 'report', '--out', 'r.html').status).toBe(0);
    const rows = read(readFileSync(join(root, 'r.html'), 'utf8')).rows('open');
    expect(rows).toContainEqual([expect.stringContaining('SW-002 is uncovered'), 'Firmware', 'P-7', '2999-01-01 ']);
    expect(rows).toContainEqual(['SW-002Alarm', 'Uncovered', expect.any(String)]);
  });

  it.each([
    ['<script>alert(1)</script> after', '<script>alert(1)</script> after'],
    ['<style>* { display: none }</style> after', '<style>* { display: none }</style> after'],
    ['Takes List<T> & more', 'Takes List<T> & more'],
    ['![Wiring](https://example.com/a.png)', '[Image: Wiring]'],
    [
      'See [the norm](https://example.com/n) and [this](javascript:run()).',
      'the norm (https://example.com/n) and this.',
    ],
    ['<details><summary>More</summary><table><tr><td id="totals" onclick="run()">open', 'open'],
    ['</div></section></main> <b>bold', 'bold'],
    ['Holds[^1].\n\n### Notes\n\n[^1]: At rest.', 'At rest.'],
  ])('AUDIT-004 keeps %j inside its entry', async (statement, shown) => {
    const { text, elements, byId } = await reportOf({
      'tracebook.yaml': lines('title: "</title><img src=x>"', 'requirements: [spec/*.md]'),
      'spec/a.md': lines(
        '### REQ-001: One',
        '',
        'It MUST hold.',
        '',
        statement,
        '',
        '### REQ-002: Two',
        'It MUST too.',
      ),
    });
    expect(text('req-REQ-001')).toContain(shown);
    expect(byId('requirements').children).toContain(byId('req-REQ-002'));
    const active = elements.filter(({ tagName }) => /^(script|img|link|details|style)$/.test(tagName));
    expect(active.map(({ tagName }) => tagName)).toEqual(['style']);
    const ids = elements.flatMap(({ properties }) => properties.id ?? []);
    expect(new Set(ids).size).toBe(ids.length);
    for (const { properties } of elements) {
      expect(properties.onClick).toBeUndefined();
      if (properties.href) expect(ids.map((id) => `#${id}`)).toContain(properties.href);
    }
  });
});

describe('the command', () => {
  function report(root, out, ...flags) {
    const { status, stderr } = tracebook(root, 'report', '--out', out, ...flags);
    return { status, stderr, page: existsSync(join(root, out)) ? readFileSync(join(root, out), 'utf8') : undefined };
  }

  it('AUDIT-002 AUDIT-003 names the commit and hashes the reports, in the same bytes each time', () => {
    const root = writeProject(PROJECT);
    const commit = commitAll(root);
    const junit = '<testsuite>\r\n<testcase classname="tests/pump.test.ts" name="SW-001 limits"/></testsuite>';
    writeFiles(root, { 'out/junit.xml': junit });
    const flags = ['--reports', 'out/junit.xml'];
    const { page } = report(root, 'a.html', ...flags);
    expect(page).toContain(commit);
    expect(page).toContain('<dd>Clean</dd>');
    expect(read(page).text('reports')).toContain(`out/junit.xml${hash('sha256', junit)}`);
    expect(read(page).text('req-SW-001')).toMatch(/^Verified.*Passed T1/s);
    expect(report(root, 'b.html', ...flags, '--today', '2999-01-01').page).toBe(page);

    writeFiles(root, { 'src/new.ts': 'export {};\n' });
    expect(report(root, 'a.html', ...flags).page).toContain('Dirty. 1 file not as committed: src/new.ts');
  });

  it('AUDIT-003 does not make a stamped run stale by lying among the code', () => {
    const root = writeProject(PROJECT);
    commitAll(root);
    const junit = '<testsuite><testcase classname="tests/pump.test.ts" name="SW-001 limits"/></testsuite>';
    const flags = ['--reports', 'junit.xml'];
    tracebook(root, 'run', ...flags, '--', process.execPath, '-e', `fs.writeFileSync('junit.xml', '${junit}')`);
    const { page } = report(root, 'tests/a.html', ...flags);
    expect(read(page).text('req-SW-001')).toMatch(/^Verified/);
    expect(report(root, 'tests/a.html', ...flags).page).toBe(page);
    writeFiles(root, { 'tests/a.html': '<!doctype html>A fixture' });
    expect(read(report(root, 'b.html', ...flags).page).text('req-SW-001')).toMatch(/^Not run/);
  });

  it('AUDIT-002 writes a failure down, whatever --warn does to the exit code', () => {
    const root = writeProject(PROJECT);
    const { status, page } = report(root, 'a.html', '--claim', 'dosing');
    expect(status).toBe(1);
    for (const words of ['The check fails', 'The claim dosing does not hold', 'No test results', 'in no git commit'])
      expect(page).toContain(words);
    expect(report(root, 'b.html', '--claim', 'dosing', '--warn')).toMatchObject({ status: 0, page });
    expect(report(root, 'c.html', '--claim', 'other')).toMatchObject({ status: 2, page: undefined });
    expect(report(root, 'c.pdf')).toMatchObject({ status: 2, page: undefined });
  });

  it('AUDIT-001 AUDIT-005 shows every record, and what changed since a tag', () => {
    const root = writeProject(PROJECT);
    commitAll(root);
    git(root, 'tag', 'v1');
    writeFiles(root, { 'spec/pump.md': PROJECT['spec/pump.md'].replace('MUST sound', 'MUST ring') });
    const attest = (...flags) => tracebook(root, 'attest', 'SW-002', '--by', 'QA', '--method', 'review', ...flags);
    attest('--result', 'fail', '--date', '2020-01-01');
    attest('--result', 'pass', '--date', '2020-01-02');
    const commit = commitAll(root);
    const { page } = report(root, 'a.html', '--since', 'v1');
    expect(page).toMatch(/<del>sound\.?<\/del><ins>ring\.?<\/ins>/);
    expect(read(page).text('records')).toMatch(/Current SW-002.*a pass.*Superseded SW-002.*a failure/s);
    expect(read(page).text('records')).toContain(`Added in ${commit.slice(0, 7)}`);
    expect(report(root, 'b.html', '--since', 'v0')).toMatchObject({ status: 2, page: undefined });
  });
});

it('GRAPH-004 gives parents and children in the CSV matrix', async () => {
  const rows = parse(formatMatrix(await analyzeFiles(PROJECT)), { bom: true, columns: true });
  expect(rows.map(({ ID, Parents, Children }) => [ID, Parents, Children])).toEqual([
    ['SYS-001', '', 'SW-001, SW-002'],
    ['SW-001', 'SYS-001', ''],
    ['SW-002', 'SYS-001', ''],
  ]);
  expect(rows[0]).not.toHaveProperty(['Parents (as written)']);
});
