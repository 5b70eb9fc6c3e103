import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toReport } from '../../../src/lib/core/report/json.ts';
import { lastingVocabulary, TextIndex } from '../../../src/lib/core/util/similarity.ts';
import { exportGraph } from '../../../src/lib/features/graph/json.ts';
import { graphSchema } from '../../../src/lib/features/graph/model.ts';
import { analyzeFiles, lines } from '../../support/project.ts';
import { PROJECT } from './support.ts';

const describeEdges = (edges) =>
  edges.map(({ from, relation, to, provenance }) => `${from} ${relation} ${to} ${provenance}`).sort();

it('GRAPH-001 gives every link a provenance, and only inferred ones a score', async () => {
  const { nodes, edges } = graphSchema.parse(exportGraph(await analyzeFiles(PROJECT)));
  expect(describeEdges(edges.filter(({ score }) => score === undefined))).toEqual([
    'code:src/session.ts#Store.load implements requirement:REQ-001 derived',
    'code:src/session.ts#Store.save follows decision:ADR-0002 derived',
    'decision:ADR-0002 links-to code:src/session.ts#Store.save authored',
    'decision:ADR-0002 supersedes decision:ADR-0001 authored',
    'requirement:REQ-001 comes-from decision:ADR-0002 authored',
    'requirement:REQ-001 links-to code:src/session.ts authored',
    'requirement:REQ-001 tested-by test:tests/session.test.ts::REQ-001 reloads derived',
  ]);
  expect(nodes.map(({ key }) => key)).toEqual(expect.arrayContaining(edges.flatMap(({ from, to }) => [from, to])));
});

it('GRAPH-001 gives a link to the innermost requirement that holds it', async () => {
  const { edges } = exportGraph(
    await analyzeFiles({
      'spec/a.md': lines('### REQ-001: Whole', '- **REQ-002:** In [[src/a.ts]].', '', 'And in [[src/b.ts]].'),
      'src/a.ts': '',
      'src/b.ts': '',
    }),
  );
  expect(describeEdges(edges.filter(({ relation }) => relation === 'links-to'))).toEqual([
    'requirement:REQ-001 links-to code:src/b.ts authored',
    'requirement:REQ-002 links-to code:src/a.ts authored',
  ]);
});

it('GRAPH-001 joins a gate to its check and to what it proves', async () => {
  const { edges } = exportGraph(
    await analyzeFiles({
      'spec/a.md': lines('### REQ-001: One', '## Hard gates', '1. **One.** It holds. **M0.**'),
      'spec/gates/a.yaml': lines(
        '- id: gate.a.one',
        '  milestone: 0',
        '  kind: case',
        '  spec: spec/a.md#hard-gates',
        '  statement: It holds.',
        '  check: tests/test_a.py::test_one',
        '  requirements: [REQ-001]',
      ),
      'tests/test_a.py': 'def test_one():\n    assert run()\n',
    }),
  );
  expect(describeEdges(edges)).toEqual([
    'gate:gate.a.one proves requirement:REQ-001 authored',
    'gate:gate.a.one tested-by test:tests/test_a.py::test_one authored',
    'requirement:REQ-001 tested-by test:tests/test_a.py::test_one authored',
  ]);
});

it('GRAPH-002 suggests live tests and near-duplicates, hides weak matches, and changes no result', async () => {
  const analysis = await analyzeFiles(PROJECT);
  const before = structuredClone(toReport(analysis));
  const inferred = exportGraph(analysis).edges.filter(({ score }) => score !== undefined);
  const likely = 'may-be-tested-by test:tests/session.test.ts::expires idle sessions after thirty minutes inferred';
  expect(describeEdges(inferred)).toEqual([
    `requirement:REQ-002 ${likely}`,
    'requirement:REQ-002 resembles requirement:REQ-003 inferred',
    `requirement:REQ-003 ${likely}`,
  ]);
  expect(toReport(analysis)).toEqual(before);
  expect(before.requirements[1].state).toBe('uncovered');
});

it('GRAPH-002 scores a text 1 against itself, and nothing above that', () => {
  const text = fc
    .array(fc.constantFrom('retry', 'queue', 'lease', 'token', 'audit', 'clock'), { minLength: 1 })
    .map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 30 }), (texts) => {
      const [best] = new TextIndex(texts, (each) => each).search(texts[0]);
      expect(best.score).toBeCloseTo(1);
    }),
  );
});

it('GRAPH-002 finds a match by its rare words among thousands that share the common ones', () => {
  const texts = [...Array.from({ length: 5000 }, () => 'user record stored'), 'user record archived nightly'];
  const [best] = new TextIndex(texts, (each) => each).search('archives user records nightly');
  expect(best).toMatchObject({ item: texts.at(-1), shared: 4 });
});

it('GRAPH-006 scores the same with a vocabulary that earlier indexes have used', () => {
  let state = 1;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return `${'bcdfghklmn'[state % 10]}o${'bcdfghklmn'[Math.floor(state / 10) % 10]}`;
  };
  const text = () => Array.from({ length: 6 }, word).join(' ');
  const vocabulary = lastingVocabulary();
  let texts = [];
  for (let round = 0; round < 30; round++) {
    texts = [text(), ...texts.slice(0, 12), text()];
    const [fresh, lasting] = [new TextIndex(texts, String), new TextIndex(texts, String, { vocabulary })];
    const query = `${text()} ${texts[1]}`;
    expect(lasting.search(query)[0].score).toBeGreaterThan(0.3);
    expect([lasting.search(query), lasting.like(texts[0], 0)]).toEqual([fresh.search(query), fresh.like(texts[0], 0)]);
  }
});
