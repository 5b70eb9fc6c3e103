import { expect, it } from 'vitest';
import { LIMITS } from '../../../src/lib/core/model/config.ts';
import { writeArchive } from '../../../src/lib/formats/requirements/archive.ts';
import { parseXml } from '../../../src/lib/formats/requirements/xml.ts';
import { analyzeSpecs, messagesOf, reqif, requirement, workbook } from './support.ts';

const GOOD = reqif([requirement('SYS-1')]);

/** An archive whose directory gives another size for its one file. */
function statingSize(size) {
  const bytes = Buffer.from(writeArchive({ 'a.reqif': GOOD }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

it.each([
  ['a.reqif', 'declares XML entities', `<!DOCTYPE REQ-IF [<!ENTITY more SYSTEM "more.txt">]>${GOOD}`],
  ['a.reqif', 'is cut short', GOOD.slice(0, -9)],
  ['a.reqif', 'is cut short', ''],
  ['a.reqif', 'holds <RIF> where ReqIF has <REQ-IF>', '<RIF/>'],
  ['a.reqif', 'nests more than 100 levels deep', '<a>'.repeat(200)],
  ['a.reqifz', 'unpacks to more than the limit of 64 MB', statingSize(LIMITS.unpackedBytes + 1)],
  ['a.reqifz', 'is damaged', statingSize(20)],
  ['a.reqifz', 'holds no .reqif file', writeArchive({ 'a.txt': '' })],
  ['a.xlsx', 'is damaged, encrypted or no zip archive', 'ID,Title'],
  ['a.xlsx', 'lacks its part xl/workbook.xml', writeArchive({ 'a.txt': '' })],
  ['a.xlsx', 'lacks the text of A1', workbook({ A: [['<c r="A1" t="s"><v>3</v></c>']] })],
  ['a.xlsx', 'has cells that hold more than the limit', workbook({ A: Array(600).fill(['<c r="XFD1"><v>1</v></c>']) })],
])('XCH-003 refuses %s that %s', async (file, fault, content) => {
  const analysis = await analyzeSpecs({ [file]: content });
  expect(messagesOf(analysis, 'file-unreadable')).toEqual([expect.stringContaining(`${file} ${fault}`)]);
  expect(analysis.requirements).toEqual([]);
});

it('XCH-003 stops at the limit of elements', () => {
  expect(() => parseXml(Buffer.from('<a><b/><b/></a>'), { elements: 2 })).toThrow('XML elements');
});
