import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findingsOf, statesOf } from '../../support/project.ts';
import { analyzeSpecs, messagesOf, workbook } from './support.ts';

const HEADER = ['ID', 'Statement'];
const read = (sheets, files) => analyzeSpecs({ 'a.xlsx': workbook(sheets), ...files });

it('XCH-002 reads the shared strings, number formats, formulas and merged cells that LibreOffice wrote', async () => {
  const analysis = await analyzeSpecs({ 'a.xlsx': readFileSync(new URL('libreoffice.xlsx', import.meta.url)) });
  const own = (fields) => Object.entries(fields).map(([name, text]) => ({ name, text }));
  expect(analysis.requirements).toMatchObject([
    {
      id: 'SYS-001',
      line: 4,
      statement: 'The cart shall add items.',
      ownFields: own({ Area: 'Cart', Target: '99.5%', Due: '2026-03-15' }),
    },
    {
      id: 'SYS-002',
      line: 5,
      endLine: 6,
      statement: 'The total shall include tax.\nIt shall be rounded.',
      ownFields: own({ Area: 'Cart' }),
    },
    { id: 'SW-1', line: 2, statement: 'Größen shall be shown.', parents: ['SYS-001'] },
  ]);
  expect(messagesOf(analysis, 'left-out')).toEqual(['No requirement is read from sheet "Revision history" of a.xlsx.']);
  expect(findingsOf(analysis, 'schema', 'id-unread', 'id-undeclared')).toEqual([]);
});

it('XCH-002 names the sheet and the row in each finding', async () => {
  const analysis = await read({
    System: [['Shop'], HEADER, ['REQ-1', 'It shall add.'], ['REQ 2', 'It shall remove.']],
    Software: [
      [...HEADER, 'Parent'],
      ['REQ-1', 'It shall save.'],
      ['REQ-3', 'It shall load.', 'REQ-9'],
    ],
    Loose: [[], ['REQ-4', 'It shall print the bill.']],
  });
  const places = (rule) => messagesOf(analysis, rule).map((message) => message.replace(/.* See /, ''));
  expect(places('schema')).toEqual(['sheet "System", row 4.']);
  expect(places('id-duplicate')).toEqual(['sheet "Software", row 2.']);
  expect(places('id-unknown')).toEqual(['sheet "Software", row 3.']);
  expect(places('id-unread')).toEqual(['sheet "Loose", row 2.']);
  expect(places('requirement-uncovered')).toEqual(['sheet "System", row 3.', 'sheet "Software", row 3.']);
});

it('XCH-002 adds the tests of a matrix to the requirement that it repeats', async () => {
  const analysis = await read(
    {
      System: [HEADER, ['REQ-1', 'It shall add.']],
      Matrix: [
        ['ID', 'Title', 'Tests', 'Status'],
        ['REQ-1', 'It shall add.', 'a.test.js > adds', 'Proposed'],
      ],
    },
    { 'a.test.js': "it('adds', () => expect(add()).toBe(1));" },
  );
  expect(statesOf(analysis)).toEqual({ 'REQ-1': 'tested' });
  expect(analysis.findings.errors).toBe(0);
});

it('XCH-002 reads rich text, a long decimal, and a cell with no header', async () => {
  const rich = '<c t="inlineStr"><is><r><t>It shall </t></r><r><t>add._x000D_</t></r><rPh><t>hint</t></rPh></is></c>';
  const { requirements } = await read({ A: [HEADER, ['<c><v>1.1000000000000001</v></c>', rich, 'Soon']] });
  expect(requirements).toMatchObject([
    { id: '1.1', statement: 'It shall add.', ownFields: [{ name: 'Column 3', text: 'Soon' }] },
  ]);
});

it('XCH-002 refuses a workbook with no header, and an ID whose formula has no saved value', async () => {
  expect(messagesOf(await read({ A: [['1', '2']] }), 'schema')).toEqual(['a.xlsx has no sheet with a header row.']);
  expect(messagesOf(await read({ A: [HEADER, ['<c><f>ROW()</f></c>', 'It shall add.']] }), 'schema')).toEqual([
    'a.xlsx has a row whose ID is "=ROW()". See sheet "A", row 2.',
  ]);
});

it("XCH-002 passes over Excel's lock file", async () => {
  const analysis = await read({ A: [HEADER, ['REQ-1', 'It shall add.']] }, { '~$a.xlsx': 'locked' });
  expect(findingsOf(analysis, 'file-unreadable')).toEqual([]);
});

it('XCH-002 takes no heading or information in a DOORS export for a requirement', async () => {
  const analysis = await read({
    Module: [
      ['Object Identifier', 'Object Heading', 'Object Text', 'Requirement Type'],
      ['SRS-1', 'Brakes'],
      ['SRS-2', '', 'Brakes stop the car.', 'Information'],
      ['SRS-3', '', 'It shall stop.', 'Safety'],
    ],
  });
  expect(analysis.requirements).toMatchObject([{ id: 'SRS-3', statement: 'It shall stop.' }]);
  expect(analysis.documents[0].text).toBe('# a\n\n## Brakes\n\nBrakes stop the car.\n\n### SRS-3\n\nIt shall stop.\n');
  expect(findingsOf(analysis, 'left-out', 'id-unread')).toEqual(['a.xlsx:2 info left-out a.xlsx']);
});

it('XCH-002 passes over a title block, and takes no wording from a matrix that comes first', async () => {
  const analysis = await read({
    Traceability: [
      ['Req ID', 'Description'],
      ['REQ-1', 'Add one item'],
      ['REQ-1', 'Add two items'],
    ],
    System: [['Document ID', 'D-1', 'Title', 'Cart'], ['Author', 'QA'], HEADER, ['REQ-1', 'It shall add.']],
  });
  expect(analysis.requirements).toMatchObject([{ id: 'REQ-1', line: 4, statement: 'It shall add.' }]);
  expect(findingsOf(analysis, 'schema', 'id-duplicate', 'id-unread')).toEqual([]);
});

it('XCH-002 takes no list in a cell for a lost requirement, but tells of an ID that nothing declares', async () => {
  const analysis = await read({
    A: [HEADER, ['7', 'Steps: &lt;li&gt;1, then it shall add.'], ['REQ-1', 'See REQ-9.']],
  });
  expect(findingsOf(analysis, 'id-unread', 'id-undeclared')).toEqual(['a.xlsx:3 warning id-undeclared REQ-9']);
});
