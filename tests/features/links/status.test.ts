import { expect, it } from 'vitest';
import { editLinks, readLinks } from '../../../src/lib/features/links/file.ts';
import { describeLinks } from '../../../src/lib/features/links/status.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';
import { EXPIRED, edited, LINKS, LOCKED, linked, PROJECT, SPEC, TESTS } from './support.ts';

const BOTH = await linked(PROJECT, [LOCKED, EXPIRED]);
const stateOf = async (files, id = LOCKED[0]) => statesOf(await analyzeFiles(files))[id];
const linksOf = async (files) =>
  (await analyzeFiles(files)).links.all.map(({ status, current }) => `${status} ${current.id} ${current.test}`).sort();

it('LINK-001 counts a linked test, and says who linked it', async () => {
  const analysis = await analyzeFiles(BOTH);
  expect(Object.values(statesOf(analysis))).toEqual(['tested', 'tested', 'tested']);
  expect(findingsOf(analysis)).toEqual([]);
  expect(analysis.requirements.find(({ id }) => id === LOCKED[0]).tests).toMatchObject([{ via: 'link', by: 'ada' }]);
});

it('LINK-003 gives the same fingerprints in every release', () => {
  expect(BOTH[LINKS]).toContain('wording: 9f5990e784ac, statement: 74a1415ca3ac, body: b5abfcc998ed');
});

it.each([
  ['the wording', SPEC, 'refuse', 'let them in'],
  ['the test', TESTS, 'toBe(false)', 'toBe(true)'],
])('LINK-002 doubts a link once %s changes', async (what, file, from, to) => {
  const analysis = await analyzeFiles(edited(BOTH, file, from, to));
  expect(statesOf(analysis)).toEqual({ 'auth/sign-in': 'uncovered', [LOCKED[0]]: 'uncovered', [EXPIRED[0]]: 'tested' });
  expect(findingsOf(analysis, 'link-doubted')).toEqual([`${LINKS}:5 warning link-doubted ${LOCKED[0]}`]);
  expect(analysis.requirements.find(({ id }) => id === LOCKED[0]).reason).toContain(`because ${what} changed`);
});

it('LINK-002 keeps the bad news from a doubted link, whatever else proves the requirement', async () => {
  const files = await linked(BOTH, [[LOCKED[0], EXPIRED[1]]]);
  const expectedToFail = edited(files, TESTS, "it('refuses", "it.fails('refuses");
  expect(await stateOf(expectedToFail)).toBe('skipped');
  expect(await stateOf(edited(files, TESTS, 'toBe(false)', 'toBe(true)'))).toBe('tested');
});

it("LINK-003 sees a change to a pytest's rows, and none in its docstring", async () => {
  const files = await linked(
    {
      'spec/a.md': '### REQ-001: Adds\n\nIt MUST add.\n',
      'tests/test_a.py': lines(
        'import pytest',
        "@pytest.mark.parametrize('n', [1, 2])",
        'def test_adds(n):',
        '    assert add(n)',
      ),
    },
    [['REQ-001', 'tests/test_a.py::test_adds']],
  );
  expect(await stateOf(edited(files, 'tests/test_a.py', '(n):', '(n):\n    """Adds."""'), 'REQ-001')).toBe('tested');
  expect(await stateOf(edited(files, 'tests/test_a.py', '[1, 2]', '[1]'), 'REQ-001')).toBe('uncovered');
});

it('LINK-004 follows a renamed test, a renamed scenario and a moved capability', async () => {
  expect(await linksOf(edited(BOTH, TESTS, 'refuses a', 'bars a'))).toContain(
    `sound ${LOCKED[0]} ${TESTS}::bars a locked account`,
  );
  expect(await linksOf(edited(BOTH, SPEC, 'Scenario: Locked', 'Scenario: Barred'))).toContain(
    `sound auth/sign-in.barred ${LOCKED[1]}`,
  );
  const { [SPEC]: spec, ...rest } = BOTH;
  expect(await linksOf({ ...rest, 'openspec/specs/login/spec.md': spec })).toContain(
    `sound login/sign-in.locked ${LOCKED[1]}`,
  );
});

it('LINK-004 does not follow what was both renamed and changed', async () => {
  const files = edited(edited(BOTH, TESTS, 'refuses a', 'bars a'), TESTS, 'false', 'true');
  expect(await stateOf(files)).toBe('uncovered');
  expect(findingsOf(await analyzeFiles(files), 'link-dead')).toEqual([`${LINKS}:5 error link-dead ${LOCKED[0]}`]);
});

it('LINK-004 does not take a twin for a test or a scenario that was deleted', async () => {
  const copy = { ...PROJECT, 'tests/admin.test.js': PROJECT[TESTS] };
  const { [TESTS]: _, ...withoutTest } = await linked(copy, [LOCKED]);
  expect(await linksOf(withoutTest)).toEqual([`broken ${LOCKED.join(' ')}`]);

  const scenario = (name) => `#### Scenario: ${name}\n- **WHEN** the account is locked\n- **THEN** refuse\n`;
  const twins = await linked({ ...PROJECT, [SPEC]: `${PROJECT[SPEC]}\n${scenario('Admin')}` }, [LOCKED]);
  expect(await linksOf(edited(twins, SPEC, scenario('Locked'), ''))).toEqual([`broken ${LOCKED.join(' ')}`]);
});

it('LINK-005 settles the repeats that a union merge leaves, and doubts a disputed link', async () => {
  const changed = edited(BOTH, TESTS, 'toBe(false)', 'toBe(0)');
  expect(await linksOf(await linked(changed, [LOCKED]))).toEqual([
    `obsolete ${LOCKED.join(' ')}`,
    `sound ${EXPIRED.join(' ')}`,
    `sound ${LOCKED.join(' ')}`,
  ]);
  expect(await stateOf(await linked(BOTH, [LOCKED], { by: 'bo' }, true))).toBe('uncovered');
});

it.each([
  ['format: 1', 'format: 2', 2],
  ['by: ada', 'by: ada, agnet: true', 4],
  ['by: ada', 'by: ada, rejected: yes', 4],
  ['by: ada, ', '', 4],
  ['links:', 'link:', 2],
])('LINK-005 reports a file in which %s became %s, and will not write to it', async (from, to, line) => {
  const files = edited(BOTH, LINKS, from, to);
  expect(findingsOf(await analyzeFiles(files), 'schema')).toEqual([`${LINKS}:${line} error schema ${LINKS}`]);
  expect(await stateOf(files, EXPIRED[0])).toBe('uncovered');
  expect(() => editLinks(LINKS, files[LINKS], () => [])).toThrow('Nothing was written');
});

it('LINK-005 keeps comments and line ends, and writes any name on one line', async () => {
  const test = 'a.js::"x": {y}, #z\nnext';
  const text = `\uFEFF${BOTH[LINKS].replace('  - ', '  # Agreed in review\n  - ')}`.replaceAll('\n', '\r\n');
  const next = editLinks(LINKS, text, (entries) => [...entries, { ...entries[0], id: '1.10', test }]);
  expect(next.split('\r\n')).toHaveLength(text.split('\r\n').length + 1);
  expect(next).toContain('# Agreed in review');
  expect(await linksOf({ ...BOTH, [LINKS]: next })).toHaveLength(3);
  expect(readLinks({ file: LINKS, text: next }).stored[0].entry).toMatchObject({ id: '1.10', test });
});

it("LINK-008 counts what rests on agents' links alone, wholes included", async () => {
  const files = await linked(await linked(PROJECT, [LOCKED]), [EXPIRED, [LOCKED[0], EXPIRED[1]]], {
    by: 'bot',
    agent: true,
  });
  const analysis = await analyzeFiles(files);
  expect([...analysis.links.restingOnAgents].sort()).toEqual(['auth/sign-in', EXPIRED[0]]);
  expect(describeLinks(analysis)).toBe("3 recorded, 2 by agents; 2 requirements rest on agents' links alone");
});
