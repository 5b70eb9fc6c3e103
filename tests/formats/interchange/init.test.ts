import { expect, it } from 'vitest';
import { initialise } from '../../../src/lib/features/init/run.ts';
import { registry } from '../../../src/lib/registry.ts';
import { writeProject } from '../../support/project.ts';
import { reqif, requirement, workbook } from './support.ts';

const init = async (files) => (await initialise(writeProject(files), registry)).join('\n');
const sample = { 'tests/import/a.reqif': reqif([requirement('T-1')]) };

it('XCH-005 takes ReqIF under any name, and a workbook of requirements, but no test data', async () => {
  const printed = await init({
    ...sample,
    'doors/module.reqif': reqif([requirement('1'), requirement('2')]),
    'docs/requirements.xlsx': workbook({
      A: [
        ['ID', 'Statement'],
        ['REQ-1', 'It shall add.'],
      ],
    }),
    'data/prices.xlsx': workbook({
      A: [
        ['ID', 'Name'],
        ['1', 'Tea'],
      ],
    }),
  });
  expect(printed).toContain('3 requirements');
});

it('XCH-005 says why it took nothing', async () => {
  const printed = await init({ ...sample, 'cut.reqif': '<REQ-IF>' });
  expect(printed).toContain('Found nothing to trace');
  expect(printed).toContain('lie among tests or examples: tests/import/a.reqif.');
  expect(printed).toMatch(/no requirement was found there.*: cut\.reqif\./);
});

it('XCH-005 leaves out an export of the specs', async () => {
  const printed = await init({
    'spec/a.md': '### REQ-1: Adds\n\nIt shall add.\n',
    'requirements.reqif': reqif([requirement('REQ-1')]),
  });
  expect(printed).toContain('the same IDs are declared elsewhere: requirements.reqif.');
});
