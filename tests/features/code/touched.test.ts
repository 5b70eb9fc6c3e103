import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editedLines } from '../../../src/lib/features/diff/ran.ts';
import { sectionsOf } from '../../../src/lib/features/diff/sections.ts';
import { lookUp } from '../../../src/lib/features/graph/explain.ts';
import { commitAll, writeFiles, writeProject } from '../../support/project.ts';
import { compareIn } from '../diff/support.ts';
import { CODE, cart, mutant, stryker } from '../proof/support.ts';
import { analyzeWithReports } from '../results/support.ts';

const PLAIN = CODE.replace('// @implements REQ-001', 'const RATE = 4;');
const reportOn = (source) => stryker([mutant(3, 'Killed', [1, 3], [1]), mutant(6, 'Killed', [1, 2], [2])], { source });

function compareWith(code, measured = code) {
  const root = writeProject(cart('', { 'src/cart.js': PLAIN }));
  commitAll(root);
  writeFiles(root, { 'src/cart.js': code, 'reports/measured': reportOn(measured) });
  return compareIn(root, 'HEAD', { reports: [`${root}/reports/measured`] });
}

it('CODE-003 lists the requirements whose tests ran an edit, and no others', async () => {
  const comparison = await compareWith(PLAIN.replace('/ 4', '/ RATE'));
  expect(comparison.requirements.touched).toMatchObject([
    { id: 'REQ-001', tests: [], code: [], ran: [{ file: 'src/cart.js', line: 3, endLine: 3 }] },
  ]);
  expect(JSON.stringify(sectionsOf(comparison))).toContain('its tests run src/cart.js:3');
  const shared = await compareWith(PLAIN.replace('a + b', 'b + a'));
  expect(shared.requirements.touched.map(({ id }) => id)).toEqual(['REQ-001', 'REQ-002']);
});

it('CODE-003 names an edit that no linked test ran', async () => {
  const { requirements, notes } = await compareWith(PLAIN.replace('= 4', '= 5'));
  expect(requirements.touched).toEqual([]);
  expect(notes.join()).toContain('no linked test running src/cart.js:1');
});

it('CODE-003 takes no lines from a report on other code, and says so', async () => {
  const { requirements, notes } = await compareWith(PLAIN.replace('/ 4', '/ RATE'), PLAIN);
  expect(requirements.touched).toEqual([]);
  expect(notes.join()).toContain('reports/measured is stale');
});

it.each([
  ['a,b,c', 'a,x,y,c', [[2, 3]]],
  ['a,b,c', 'a,,c', [[1, 3]]],
  ['a,b', 'b', [[1, 1]]],
  ['a,b', 'a', [[1, 1]]],
  ['a,b', ',a ,,b', []],
  ['a,b', 'a,  b', [[2, 2]]],
])('CODE-003 finds the edits from %j to %j', (before, after, edits) => {
  expect(editedLines(before.split(','), after.split(','))).toEqual(edits);
});

it('CODE-003 has every new line in some edit', () => {
  const file = fc.array(fc.constantFrom(...'abcdef'));
  const holds = (before, after) => {
    const edits = editedLines(before, after);
    const isEdited = (line) => edits.some(([first, last]) => first <= line && line <= last);
    expect(edits.length > 0).toBe(before.join() !== after.join());
    expect(after.filter((text, index) => !before.includes(text) && !isEdited(index + 1))).toEqual([]);
  };
  fc.assert(fc.property(file, file, holds), { seed: 19 });
});

it('CODE-003 explains a line, a file, a folder and a requirement by what tests ran', async () => {
  const files = cart(reportOn(PLAIN), { 'src/cart.js': PLAIN });
  const [analysis, root] = [await analyzeWithReports(files, ['reports/*']), writeProject(files)];
  const ran = (query) =>
    lookUp(analysis, root, query).links.flatMap(({ relation, node }) => (relation === 'runs' ? node.id : []));
  expect(ran('src/cart.js:3')).toEqual(['REQ-001']);
  expect(ran('src/cart.js:1')).toEqual([]);
  expect(ran('src/cart.js')).toEqual(['REQ-001', 'REQ-002']);
  expect(ran('src')).toEqual(['REQ-001', 'REQ-002']);
  expect(ran('spec')).toEqual([]);
  expect(ran('REQ-002')).toEqual(['src/cart.js']);
});
