import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportGraph } from '../../../src/lib/features/graph/json.ts';
import { readLatComments } from '../../../src/lib/features/imports/lat-read.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';

const LAT = {
  'tracebook.yaml': 'imports: { lat: lat.md }',
  'lat.md/specs/tests.md': lines(
    '---',
    'lat:',
    '  require-code-mention: true',
    '---',
    '# Tests',
    '## Cart',
    '### Adds items!',
    'It adds.',
  ),
  'src/cart.ts': 'export class Cart { add() {} }',
};
const ID = 'specs.tests.cart.adds-items';
const COMMENT = '@lat: [[tests#Cart#Adds items!]]';
const TEST = "it('adds', () => expect(add()).toBe(1));";

describe('lat.md', () => {
  it.each([
    ['above a test', 'a.test.js', [`// ${COMMENT}`, '// A remark.', TEST, TEST.replace('adds', 'other')], ['adds']],
    [
      'inside a test',
      'a.test.js',
      ["it('adds', () => {", `  // ${COMMENT}`, '  expect(add()).toBe(1);', '});'],
      ['adds'],
    ],
    ['above a suite', 'a.test.js', [`// ${COMMENT}`, "describe('cart', () => {", TEST, '});', TEST], ['cart adds']],
    [
      'above a decorator',
      'test_a.py',
      [`# ${COMMENT}`, '@mark(', '    1,', ')', 'def test_a():', '    assert add()'],
      ['test_a'],
    ],
    ['above a test that is commented out', 'a.test.js', [`// ${COMMENT}`, `// ${TEST}`, TEST], []],
    ['above one with no semicolon', 'a.test.js', [`// ${COMMENT}`, `// ${TEST.slice(0, -1)}`, TEST], []],
    ['in a template string', 'a.test.js', ["it('adds', () => expect(add(`", `// ${COMMENT}`, '`)).toBe(1));'], []],
    [
      'after an apostrophe',
      'a.test.js',
      [`it("it's on", () => expect(add()).toBe(1)); // ${COMMENT}`, TEST],
      ["it's on"],
    ],
    [
      'above a suite with a computed title',
      'a.test.js',
      [`// ${COMMENT}`, "describe.each([1])('%s', () => {", TEST, '});', TEST],
      ['%s adds'],
    ],
    [
      'that opens a class',
      'test_a.py',
      [
        'class TestA:',
        `    # ${COMMENT}`,
        '    def test_a(self):',
        '        assert add()',
        '    def test_b(self):',
        '        assert add()',
      ],
      ['TestA test_a'],
    ],
    [
      'above an attribute',
      'tests/a.rs',
      [`// ${COMMENT}`, '#[test]', 'fn adds() { assert!(add()); }', '#[test]', 'fn other() { assert!(add()); }'],
      ['adds'],
    ],
    ['apart from a Rust test', 'tests/a.rs', [`// ${COMMENT}`, '', '#[test]', 'fn adds() { assert!(add()); }'], []],
    ['above a helper', 'a.test.js', [`// ${COMMENT}`, 'const cart = 1;', TEST], []],
    ['in a string', 'a.test.js', [`it('adds', () => expect(add('// ${COMMENT}')).toBe(1));`], []],
    ['in the product', 'src/add.js', [`// ${COMMENT}`, 'export function add() {}'], []],
  ])('PEER-007 links the right tests to a comment %s', async (_, file, text, expected) => {
    const analysis = await analyzeFiles({ ...LAT, [file]: lines(...text) });
    expect(analysis.requirements[0].tests.map(({ test }) => test.path.join(' '))).toEqual(expected);
    expect(statesOf(analysis)).toEqual({ [ID]: expected.length > 0 ? 'tested' : 'uncovered' });
  });

  it('PEER-007 reads files with a byte order mark and CRLF', async () => {
    const files = Object.entries({ ...LAT, 'a.test.js': lines(`// ${COMMENT}`, TEST) });
    const saved = files.map(([file, text]) => [file, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(statesOf(await analyzeFiles(Object.fromEntries(saved)))).toEqual({ [ID]: 'tested' });
  });

  it('PEER-007 finds a comment on its own line, whatever comments stand around it', async () => {
    const around = fc.array(fc.string().map((text) => `// ${text}`));
    await fc.assert(
      fc.asyncProperty(around, around, async (before, after) => {
        const { comments } = await readLatComments({
          file: 'a.js',
          text: [...before, '// @lat: [[a#b]]', ...after].join('\n'),
        });
        expect(comments).toMatchObject([{ target: 'a#b', line: before.length + 1 }]);
      }),
      { seed: 1 },
    );
  });

  it('PEER-009 counts links by kind, and names those that do not resolve', async () => {
    const analysis = await analyzeFiles({
      ...LAT,
      'lat.md/a/notes.md': '# A',
      'lat.md/b/notes.md': '# B',
      'lat.md/design.md': lines(
        '# Design',
        '[[tests]] [[TESTS.md#cart#adds-items|it]] [[lat.md/specs/tests#Tests#Cart]] [[a/notes]] `[[code]]`',
        '[[src/cart.ts#Cart#add]] [[src/cart.ts]]',
        '[[tests#Adds items!]]',
        '[[notes]]',
        '[[src/cart.ts#remove]]',
      ),
      'src/a.py': lines('# @lat: [[design]]', '# @lat: [[gone]]'),
    });
    const taken = { 'between sections': 4, 'to code': 2, 'from comments to other sections': 1 };
    expect(analysis.imports.summaries).toEqual([{ tool: 'lat.md', taken, dropped: {}, unresolved: 4 }]);
    expect(findingsOf(analysis, 'import-unresolved').map((finding) => finding.split(' ')[0])).toEqual([
      'lat.md/design.md:4',
      'lat.md/design.md:5',
      'lat.md/design.md:6',
      'src/a.py:2',
    ]);
    const link = { from: 'document:lat.md/design.md#Design', to: `requirement:${ID}`, provenance: 'authored' };
    expect(exportGraph(analysis).edges).toContainEqual(expect.objectContaining(link));
  });

  it('PEER-009 fails on a folder that is not there', async () => {
    const analysis = await analyzeFiles({ 'tracebook.yaml': LAT['tracebook.yaml'] });
    expect(findingsOf(analysis, 'glob-empty')).toEqual(['tracebook.yaml:1 error glob-empty imports.lat']);
  });
});

describe('Graphify', () => {
  const node = (id, file_type, source_file, label = id) => ({ id, label, file_type, source_file });
  const nodes = [
    node('req', 'document', 'spec/a.md', 'REQ-001: Adding'),
    node('add', 'code', 'src/a.js', 'add()'),
    node('why', 'rationale', 'src/a.js'),
    node('plan', 'concept', 'plan.png'),
    node('old', 'paper', 'gone.pdf'),
  ];
  const links = ['req add', 'why add', 'plan add', 'old add', 'req nothing'].map((pair) => {
    const [source, target] = pair.split(' ');
    return { source, target, confidence_score: 0.8 };
  });
  const project = (graph) =>
    analyzeFiles({
      'tracebook.yaml': 'imports: { graphify: graphify-out/graph.json }',
      'graphify-out/graph.json': JSON.stringify(graph),
      'spec/a.md': '- **REQ-001:** It adds.',
      'src/a.js': '',
      'plan.png': '',
    });

  it.each(['links', 'edges'])(
    'PEER-008 PEER-009 takes %s from documents as inferred, and drops code structure',
    async (key) => {
      const analysis = await project({ nodes, [key]: links });
      expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
      expect(analysis.imports.summaries).toEqual([
        {
          tool: 'Graphify',
          taken: { 'from documents': 1, 'from images': 1 },
          dropped: { 'of code structure': 1 },
          unresolved: 2,
        },
      ]);
      expect(findingsOf(analysis, 'import-unresolved')).toHaveLength(2);
      const inferred = { relation: 'may-relate-to', to: 'code:src/a.js#add', provenance: 'inferred', score: 0.8 };
      expect(exportGraph(analysis).edges).toEqual([
        { from: 'requirement:REQ-001', ...inferred },
        { from: 'document:plan.png#plan', ...inferred },
      ]);
    },
  );

  it.each([[{ nodes }], [{ nodes: [7], links }], [{ nodes, links: [{ source: 'req' }] }]])(
    'PEER-009 refuses a damaged graph (%#)',
    async (graph) => {
      expect(findingsOf(await project(graph), 'file-unreadable')).toHaveLength(1);
    },
  );
});
