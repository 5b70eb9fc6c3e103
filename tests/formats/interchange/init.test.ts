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
  expect(printed).toContain('lie among tests or examples: tests/import/a.reqif.');
});

it("XCH-005 takes any tool's files from among tests and examples where there are no others", async () => {
  const printed = await init({
    ...sample,
    'tests/import/b.reqif': reqif([requirement('T-1'), requirement('T-2')]),
    'tests/import/cut.reqif': '<REQ-IF>',
    'examples/a.sdoc': '[DOCUMENT]\nTITLE: A\n\n[REQUIREMENT]\nUID: S-1\nSTATEMENT: It shall add.\n',
    'examples/b/a.rst': '.. req:: Adds\n   :id: N_001\n\n   It shall add.\n',
    'examples/c/.doorstop.yml': 'settings:\n  prefix: D\n',
    'examples/c/D001.yml': 'active: true\nnormative: true\ntext: It shall add.\n',
  });
  expect(printed).toContain('5 requirements');
  expect(printed).toContain('so those were taken');
  expect(printed).toContain('repeat IDs: tests/import/a.reqif.');
});

it('XCH-005 says why it took nothing', async () => {
  const printed = await init({ 'cut.reqif': '<REQ-IF>' });
  expect(printed).toContain('Found nothing to trace');
  expect(printed).toMatch(/no requirement was found there.*: cut\.reqif\./);
});

it('XCH-005 leaves out an export of the specs', async () => {
  const printed = await init({
    'spec/a.md': '### REQ-1: Adds\n\nIt shall add.\n',
    'requirements.reqif': reqif([requirement('REQ-1')]),
  });
  expect(printed).toContain('the same IDs are declared elsewhere: requirements.reqif.');
});
