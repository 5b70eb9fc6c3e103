import { writeArchive } from '../archive.ts';
import { escapeXml, tag, XML_DECLARATION } from '../xml.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = { xmlns: `${SCHEMAS}/spreadsheetml/2006/main` };
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** A workbook of one sheet, whose first row is its header. Every cell is text, so none is a formula, number or date. */
export function writeWorkbook(name: string, rows: string[][]): Uint8Array {
  const override = (PartName: string, type: string) =>
    tag('Override', { PartName, ContentType: `${SPREADSHEET}.${type}+xml` });
  const parts = {
    '[Content_Types].xml': tag('Types', { xmlns: `${SCHEMAS}/package/2006/content-types` }, [
      tag('Default', { Extension: 'rels', ContentType: 'application/vnd.openxmlformats-package.relationships+xml' }),
      override('/xl/workbook.xml', 'sheet.main'),
      override('/xl/worksheets/sheet1.xml', 'worksheet'),
      override('/xl/styles.xml', 'styles'),
    ]),
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': tag(
      'workbook',
      { ...MAIN, 'xmlns:r': RELATIONSHIPS },
      tag('sheets', {}, tag('sheet', { name, sheetId: '1', 'r:id': 'worksheet' })),
    ),
    'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': STYLES,
    'xl/worksheets/sheet1.xml': worksheet(rows),
  };
  return writeArchive(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, XML_DECLARATION + xml])));
}

function relationships(targets: Record<string, string>): string {
  const list = Object.entries(targets).map(([Id, Target]) =>
    tag('Relationship', { Id, Type: `${RELATIONSHIPS}/${Id}`, Target }),
  );
  return tag('Relationships', { xmlns: `${SCHEMAS}/package/2006/relationships` }, list);
}

/** Style 1 is a cell's, and 2 a header's. `quotePrefix` keeps a cell text when someone edits it. */
const STYLES = tag('styleSheet', MAIN, [
  '<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>',
  '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
  '<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>',
  '<xf quotePrefix="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
  '<xf quotePrefix="1" fontId="1" applyFont="1"/></cellXfs>',
]);

function worksheet(rows: string[][]): string {
  const [header = []] = rows;
  const columns = header.map((_, at) => {
    const longest = rows.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 0);
    return tag('col', { min: `${at + 1}`, max: `${at + 1}`, width: `${Math.min(longest + 4, 60)}`, customWidth: '1' });
  });
  const written = rows.map((cells, row) =>
    tag(
      'row',
      { r: `${row + 1}` },
      cells.map((text, at) => text && cell(`${letters(at)}${row + 1}`, text, row === 0)),
    ),
  );
  return tag('worksheet', MAIN, [
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>',
    tag('cols', {}, columns),
    tag('sheetData', {}, written),
    tag('autoFilter', { ref: `A1:${letters(header.length - 1)}${rows.length}` }),
  ]);
}

function cell(address: string, text: string, isHeader: boolean): string {
  // `_x0041_` would be read as `A`.
  const literal = text.replace(/_(?=x[\dA-Fa-f]{4}_)/g, '_x005F_');
  const string = tag('is', {}, tag('t', { 'xml:space': 'preserve' }, escapeXml(literal)));
  return tag('c', { r: address, s: isHeader ? '2' : '1', t: 'inlineStr' }, string);
}

/** `A` for column 0, and `AA` for column 26. */
function letters(column: number): string {
  return column < 0 ? '' : letters(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}
