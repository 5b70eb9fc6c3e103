import { describe, expect, it } from 'vitest';
import { writeArchive } from '../../../src/lib/formats/requirements/archive.ts';
import { findingsOf, statesOf } from '../../support/project.ts';
import { analyzeSpecs, messagesOf, reqif, requirement, specification, specObject } from './support.ts';

const read = (objects, rest, config) => analyzeSpecs({ 'a.reqif': reqif(objects, rest) }, config);
const idsOf = ({ requirements }) => requirements.map(({ id }) => id);
const parentsOf = ({ requirements }) => Object.fromEntries(requirements.map(({ id, parents }) => [id, parents]));

describe('objects', () => {
  it('XCH-001 counts headings, information and blanks apart, and shows them in the document', async () => {
    const objects = [
      specObject('h', { 'ReqIF.ChapterName': 'Brakes' }),
      specObject('i', { 'ReqIF.Text': 'Brakes stop cars.', 'IE Object Type': 'Information' }),
      specObject('n', { 'ReqIF.Text': 'A remark.' }, 'Note'),
      specObject('e', { 'ReqIF.Text': '<div/>', 'ReqIF.ForeignCreatedBy': 'import' }),
      requirement('SYS-1', { Type: 'Information security' }),
    ];
    const analysis = await read(objects, { specifications: [specification('Car', ['h', 'i', '_SYS-1'])] });
    expect(idsOf(analysis)).toEqual(['SYS-1']);
    expect(messagesOf(analysis, 'left-out')).toEqual([
      'a.reqif has 5 spec objects: 1 requirement, 1 heading, 2 information objects and 1 object with no text.',
    ]);
    expect(analysis.documents[0].text).toBe(
      '# Car\n\n## Brakes\n\nBrakes stop cars.\n\n## SYS-1\n\nIt shall do SYS-1.\n',
    );
  });

  it('XCH-001 takes a chapter name for a title where headings have their own type', async () => {
    const named = (id, type) => specObject(id, { 'ReqIF.ForeignID': id, 'ReqIF.ChapterName': 'Stop' }, type);
    const { requirements } = await read([named('SW-1', 'Heading'), named('SW-2', 'Software Requirement')]);
    expect(requirements).toMatchObject([{ id: 'SW-2', title: 'Stop' }]);
  });

  it('XCH-001 reads choices, defaults and own fields by their names', async () => {
    const definitions = `<DATATYPES><D><SPECIFIED-VALUES><ENUM-VALUE IDENTIFIER="b" LONG-NAME="B"/><ENUM-VALUE IDENTIFIER="c" LONG-NAME="C"/></SPECIFIED-VALUES></D></DATATYPES>
      <SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="Object"><SPEC-ATTRIBUTES><A IDENTIFIER="asil" LONG-NAME="ASIL"/>
      <A IDENTIFIER="p" LONG-NAME="Priority"><DEFAULT-VALUE><ATTRIBUTE-VALUE-STRING THE-VALUE="High"/></DEFAULT-VALUE></A></SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>`;
    const choices =
      '<ATTRIBUTE-VALUE-ENUMERATION><DEFINITION><R>asil</R></DEFINITION><VALUES><R>b</R><R>c</R></VALUES></ATTRIBUTE-VALUE-ENUMERATION>';
    const objects = [
      requirement('SYS-1').replace('<VALUES>', `$&${choices}`),
      requirement('SYS-2', { p: 'Low', 'ReqIF.ForeignDeleted': 'true', 'ReqIF.ForeignModifiedOn': '2026-01-01' }),
    ];
    const { requirements } = await analyzeSpecs({ 'a.reqif': reqif(objects).replace('<SPEC-TYPES>', definitions) });
    expect(requirements).toMatchObject([
      { priority: 'high', ownFields: [{ name: 'ASIL', text: 'B, C' }] },
      { priority: 'low', status: 'retired', ownFields: [{ name: 'Modified On', text: '2026-01-01' }] },
    ]);
  });

  it.each([
    ['<div>Stop <b>now </b>if a &lt; b.</div>', 'Stop **now** if a \\< b.'],
    ['<div>One<br/>two<br/><br/>three</div>', 'One\\\ntwo\n\nthree'],
    ['<div>Do:<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol></div>', 'Do:\n\n1. a\n\n   - b\n2. c'],
    ['<table><tr><td>a|b</td></tr><tr><td>1</td><td>2</td></tr></table>', '| a\\|b |  |\n| --- | --- |\n| 1 | 2 |'],
    ['<p>See <object data="a.png">no image</object></p>', 'See \\[attachment: a.png\\]'],
    ['<p><a href="https://example.com/">a</a> <a href="file:b">b</a></p>', '[a](<https://example.com/>) b'],
    ['Use &lt;b&gt; and *.txt', 'Use \\<b\\> and \\*.txt'],
  ])('XCH-001 reads the text %s', async (text, statement) => {
    expect((await read([requirement('SYS-1', { 'ReqIF.Text': text })])).requirements[0].statement).toBe(statement);
  });

  it('XCH-001 cuts a title from the text without its escapes', async () => {
    const { requirements } = await read([requirement('SYS-1', { 'ReqIF.Text': 'Speed &lt; 5 [m/s]' })]);
    expect(requirements[0].title).toBe('Speed < 5 [m/s]');
  });

  it('XCH-001 decodes the encoding that the file names', async () => {
    const text = `<?xml version="1.0" encoding="ISO-8859-1"?>${reqif([requirement('SYS-1', { 'ReqIF.Text': 'Größe' })])}`;
    expect((await analyzeSpecs({ 'a.reqif': Buffer.from(text, 'latin1') })).requirements[0].statement).toBe('Größe');
  });
});

describe('IDs', () => {
  it("XCH-001 prefers a team's ID to an object number, and gives a number its module's prefix", async () => {
    const prefix = '<V THE-VALUE="SRS-"><DEFINITION><R>ReqIF.Prefix</R></DEFINITION></V>';
    const objects = [requirement('7'), requirement('8', { 'IE PUID': 'SYS-1' }), requirement('9', { Customer: 'C-4' })];
    const specifications = [specification('Car', ['_7', '_8', '_9'], prefix)];
    const analysis = await read(objects, { specifications }, { declarations: { columns: { id: 'Customer' } } });
    expect(idsOf(analysis)).toEqual(['SRS-7', 'SYS-1', 'C-4']);
  });

  it('XCH-001 keeps apart the numbers of two modules', async () => {
    const objects = [requirement('1'), requirement('2', { 'ReqIF.ForeignID': '1' })];
    const specifications = [specification('Brakes', ['_1']), specification('Lights', ['_2'])];
    expect(idsOf(await read(objects, { specifications }))).toEqual(['brakes/1', 'lights/1']);
  });

  it('XCH-001 reports a repeated ID, unless every object has it', async () => {
    const same = ['a', 'b', 'c'].map((key) => requirement(key, { 'ReqIF.ForeignID': 'SYS-1' }));
    expect(idsOf(await read(same))).toEqual(['a', 'b', 'c']);
    expect(findingsOf(await read([...same.slice(1), requirement('SYS-2')]), 'id-duplicate')).toEqual([
      'a.reqif:3 error id-duplicate SYS-1',
    ]);
  });

  it('XCH-001 warns of a file that lists an object which it lacks', async () => {
    const analysis = await read([requirement('SYS-1')], { specifications: [specification('Car', ['lost'])] });
    expect(findingsOf(analysis, 'left-out')).toEqual(['a.reqif:4 warning left-out a.reqif']);
  });
});

describe('relations', () => {
  it.each([
    ['satisfies', { 'A-1': ['A-2'], 'A-2': [] }],
    ['Derived from', { 'A-1': ['A-2'], 'A-2': [] }],
    ['is refined by', { 'A-1': [], 'A-2': ['A-1'] }],
    ['Child', { 'A-1': [], 'A-2': ['A-1'] }],
    ['is child of', { 'A-1': ['A-2'], 'A-2': [] }],
    ['relates to', { 'A-1': [], 'A-2': [] }],
  ])('XCH-001 reads the direction of "%s"', async (type, parents) => {
    const analysis = await read([requirement('A-1'), requirement('A-2')], { relations: [['A-1', type, 'A-2']] });
    expect(parentsOf(analysis)).toEqual(parents);
  });

  it('XCH-001 follows a relation into an archive, and tells of one that leads nowhere', async () => {
    const relations = ['SYS-1', 'SYS-9'].map((parent) => ['SW-1', 'refines', parent]);
    const analysis = await analyzeSpecs({
      'a.reqif': reqif([requirement('SW-1')], { relations }),
      'b.reqifz': writeArchive({ 'picture.png': '', 'system/b.reqif': reqif([requirement('SYS-1')]) }),
      'a.test.js': "it('SW-1 works', () => expect(run()).toBe(1));",
    });
    expect(parentsOf(analysis)).toEqual({ 'SW-1': ['SYS-1'], 'SYS-1': [] });
    expect(statesOf(analysis)['SW-1']).toBe('tested');
    expect(messagesOf(analysis, 'left-out')).toEqual([
      'a.reqif has 1 relation with an object that is in no file that is read.',
    ]);
    expect(messagesOf(analysis, 'requirement-uncovered')[0]).toContain('See system/b.reqif, line 2.');
  });
});
