import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines } from '../support/project.ts';

const read = (...text) => analyzeFiles({ 'tracebook.yaml': 'requirements: [a.toml]', 'a.toml': lines(...text) });

it('MD-004 reads TOML tables that are named for their IDs, each at its line', async () => {
  const { requirements } = await read(
    '[requirements.REQ-1]',
    'title = "Add"',
    '[requirements."REQ-1.2"]',
    'title = "Sum"',
  );
  expect(requirements.map(({ id, title, line }) => `${line} ${id} ${title}`)).toEqual(['1 REQ-1 Add', '3 REQ-1.2 Sum']);
});

it('MD-004 reports an ID that a TOML file has twice, and a file that is not TOML', async () => {
  const entry = (text) => ['[[requirement]]', 'id = "REQ-1"', `statement = "${text}"`];
  expect(findingsOf(await read(...entry('It adds.'), ...entry('It sums.')), 'id-duplicate')).toEqual([
    'a.toml:5 error id-duplicate REQ-1',
  ]);
  expect(findingsOf(await read(...entry('It "adds.')), 'file-unreadable')).toEqual([
    'a.toml:3 error file-unreadable a.toml',
  ]);
});

it('MD-004 reports an ID that TOML would split at its dot', async () => {
  const analysis = await read('[requirements.REQ-1]', 'title = "Add"', '[requirements.REQ-1.1]', 'title = "Sum"');
  expect(findingsOf(analysis, 'file-unreadable')).toEqual(['a.toml:3 error file-unreadable a.toml']);
});
