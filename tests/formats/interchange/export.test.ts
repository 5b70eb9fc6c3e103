import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeReqif } from '../../../src/lib/formats/requirements/reqif/write.ts';
import { sheetsIn } from '../../../src/lib/formats/requirements/xlsx/workbook.ts';
import { writeWorkbook } from '../../../src/lib/formats/requirements/xlsx/write.ts';
import { statesOf, tracebook, writeProject } from '../../support/project.ts';
import { analyzeSpecs } from './support.ts';

const PIECES = ['a', ' ', '\n', '\t', '<b>', '&amp;', '"', ']]>', '**', '\\', '=1+1', '_x0041_', '007', 'é', '😀'];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => `${pieces.join('')}x`.trim());
const written = ({ requirements }) =>
  requirements.map(({ file, line, endLine, markdown, ledger, tests, ...fields }) => fields);

it('XCH-004 reads exported ReqIF back as the same requirements', async () => {
  const tests = { 'a.test.js': "it('adds', () => expect(add()).toBe(1));" };
  await fc.assert(
    fc.asyncProperty(text, text, text, async (statement, title, threshold) => {
      const requirements = [
        {
          id: 'REQ-1',
          statement,
          title,
          threshold,
          type: 'Note',
          priority: 'high',
          milestone: 2,
          tests: ['a.test.js > adds'],
        },
        { id: 'REQ-2', statement, rationale: threshold, parents: ['REQ-1'], status: 'retired', successors: ['REQ-1'] },
      ];
      const before = await analyzeSpecs({ 'a.json': JSON.stringify({ requirements }), ...tests });
      expect(statesOf(before)).toEqual({ 'REQ-1': 'tested', 'REQ-2': 'inactive' });
      expect(written(await analyzeSpecs({ 'a.reqif': writeReqif(before), ...tests }))).toEqual(written(before));
    }),
    { numRuns: 25, seed: 1 },
  );
});

it('XCH-004 takes no state from an export', async () => {
  const before = await analyzeSpecs({
    'a.md': '### REQ-1: Adds\n\nIt shall add.\n',
    'a.test.js': "it('REQ-1 adds', () => expect(add()).toBe(1));",
  });
  expect(writeReqif(before)).toContain('THE-VALUE="tested"');
  expect(statesOf(await analyzeSpecs({ 'a.reqif': writeReqif(before) }))).toEqual({ 'REQ-1': 'uncovered' });
});

it('XCH-004 keeps the text of every cell', () => {
  fc.assert(
    fc.property(fc.array(fc.array(text, { minLength: 30, maxLength: 30 }), { minLength: 1, maxLength: 3 }), (rows) => {
      expect(sheetsIn(writeWorkbook('A', rows))[0].rows.map(({ cells }) => cells)).toEqual(rows);
    }),
    { numRuns: 20, seed: 1 },
  );
});

it('XCH-004 exports the matrix as a workbook, only to a file', () => {
  const root = writeProject({ 'spec/a.md': '### REQ-1: =1+1\n\nIt shall add.\n' });
  expect(tracebook(root, 'export', '--format', 'xlsx').status).toBe(2);
  expect(tracebook(root, 'export', '--format', 'xlsx', '--out', 'a.xlsx').status).toBe(0);
  const [{ rows }] = sheetsIn(readFileSync(join(root, 'a.xlsx')));
  expect(rows[1].cells.slice(0, 4)).toEqual(['REQ-1', 'requirement', '=1+1', 'It shall add.']);
});
