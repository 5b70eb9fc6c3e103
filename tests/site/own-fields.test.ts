import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { formatMatrix } from '../../src/lib/features/graph/export.ts';
import { exportGraph } from '../../src/lib/features/graph/json.ts';
import { writeVault } from '../../src/lib/features/graph/vault.ts';
import { project } from '../features/baseline/support.ts';
import { lines } from '../support/project.ts';

const repo = project({
  'spec/a.md': lines(
    '| ID | Requirement | SLO | Kind | Assignee | Notes |',
    '|---|---|---|---|---|---|',
    '| REQ-001 | It must answer. | > 99% | latency | on-call | Not at night. |',
    '| REQ-002 | It must list. | | | | |',
  ),
});
let analysis = {};
beforeAll(async () => {
  analysis = await repo.check();
});

it("DIFF-009 shows a team's own columns on the page, and searches them", () => {
  const page = repo.build();
  const { text } = page('requirements/REQ-001.html');
  expect(text).toContain('SLO &gt; 99% Kind latency Notes Not at night.');
  expect(text).toContain('Assignee on-call');
  expect(page('requirements/REQ-002.html').text).not.toContain('SLO');
  expect(page('search/texts.js').html).toContain('latency Not at night. on-call');
});

it('DIFF-009 exports them in the graph', () => {
  expect(exportGraph(analysis).nodes.map(({ fields }) => fields)).toEqual([
    [
      { name: 'SLO', text: '> 99%' },
      { name: 'Kind', text: 'latency' },
      { name: 'Notes', text: 'Not at night.' },
      { name: 'Assignee', text: 'on-call' },
    ],
    undefined,
  ]);
});

it('DIFF-009 gives each a column in the matrix, apart from its own columns', () => {
  expect(parse(formatMatrix(analysis), { bom: true, columns: true })).toMatchObject([
    { Kind: 'requirement', SLO: '> 99%', 'Kind (as written)': 'latency', Notes: 'Not at night.', Assignee: 'on-call' },
    { ID: 'REQ-002', SLO: '' },
  ]);
});

it('DIFF-009 writes them into the vault', () => {
  writeVault(analysis, `${repo.root}/vault`);
  expect(repo.read('vault/Requirements/REQ-001.md')).toContain('**SLO**: > 99%\n\n**Kind**: latency');
});
