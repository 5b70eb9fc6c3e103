import { describe, expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';
import { analyzeRun, edited, gateStates, PROJECT, QUEUE, STORE, without } from './support.ts';

const TESTS = 'tests/test_gates.py';
const skip = (marker) => [TESTS, 'def test_order', `@pytest.mark.${marker}\ndef test_order`];
const OPTIONAL = [QUEUE, /$/, lines('  optional: true', '  precondition: a broker is running')];

describe('GATE-011 a due gate must hold', () => {
  it.each([
    'check: tests/pending.py::pending',
    'check: ./tests/pending.py::pending',
    'check: TODO',
    'check:',
    'notes: none',
  ])('refuses "%s"', async (check) => {
    const analysis = await analyzeFiles(edited([QUEUE, /check: .*/, check]));
    const line = check.startsWith('check') ? 6 : 1;
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:${line} error gate-placeholder gate.queue.order`]);
    expect(gateStates(analysis).order).toBe('uncovered');
  });

  it('HOL-003 refuses a check that cannot fail', async () => {
    const analysis = await analyzeFiles(edited([TESTS, 'assert order()', 'assert True']));
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:6 error gate-hollow gate.queue.order`]);
    expect(gateStates(analysis).order).toBe('hollow');
  });

  it('refuses a check that is skipped in source', async () => {
    const analysis = await analyzeFiles(edited(skip('skip')));
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:6 error gate-skipped gate.queue.order`]);
  });

  it.each([
    ['passed', 'verified', []],
    ['failed', 'failing', [`${QUEUE}:6 error gate-failing gate.queue.order`]],
    ['absent', 'not-run', [`${QUEUE}:6 error gate-not-run gate.queue.order`]],
    ['skipped', 'skipped', [`${QUEUE}:6 error gate-skipped gate.queue.order`]],
  ])('takes a check that is %s in the report as %s', async (order, state, findings) => {
    const analysis = await analyzeRun(edited(skip('skipif(offline(), reason="no broker")')), { order });
    expect(findingsOf(analysis)).toEqual(findings);
    expect(gateStates(analysis)).toMatchObject({ order: state, crash: 'verified', compaction: 'pending' });
  });

  it('only warns of a failing check before its gate is due', async () => {
    const analysis = await analyzeRun(edited(['tracebook.yaml', 'current: 2', 'current: 1']), { order: 'failed' });
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:6 warning gate-failing-early gate.queue.order`]);
  });

  it('needs every check in a list', async () => {
    const analysis = await analyzeFiles(edited([QUEUE, /check: (.*)/, 'check: ["$1", "tests/gone.py::test_it"]']));
    expect(gateStates(analysis).order).toBe('uncovered');
  });
});

describe('GATE-012 an optional gate', () => {
  it('may skip for its precondition, and is then not shown as proven', async () => {
    const analysis = await analyzeRun(edited(OPTIONAL, skip('skipif(offline(), reason="")')), { order: 'skipped' });
    expect(findingsOf(analysis)).toEqual([]);
    expect(analysis.gates.all[0]).toMatchObject({ state: 'skipped', holds: true, precondition: 'a broker is running' });
  });

  it.each([
    ['failed', 'gate-failing'],
    ['absent', 'gate-not-run'],
  ])('may not be %s', async (order, rule) => {
    expect(findingsOf(await analyzeRun(edited(OPTIONAL), { order }))).toEqual([
      `${QUEUE}:6 error ${rule} gate.queue.order`,
    ]);
  });

  it('may not be switched off in source', async () => {
    const analysis = await analyzeRun(edited(OPTIONAL, skip('skip')), { order: 'skipped' });
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:6 error gate-skipped gate.queue.order`]);
  });

  it('draws a warning if it names no precondition, and may then not skip', async () => {
    const files = edited([QUEUE, /$/, '  optional: true\n'], skip('skipif(offline(), reason="")'));
    const warning = `${QUEUE}:7 warning gate-optional-unexplained gate.queue.order`;
    const passed = await analyzeRun(files);
    expect([gateStates(passed).order, findingsOf(passed)]).toEqual(['verified', [warning]]);
    expect(findingsOf(await analyzeRun(files, { order: 'skipped' }))).toEqual([
      `${QUEUE}:6 error gate-skipped gate.queue.order`,
      warning,
    ]);
  });

  it('draws a warning when it is the second', async () => {
    const analysis = await analyzeFiles(edited(OPTIONAL, [STORE, /$/, '  optional: a licence key\n']));
    expect(findingsOf(analysis)).toEqual([`${STORE}:21 warning gate-optional-second gate.store.keys`]);
  });
});

describe('GATE-013 a corpus', () => {
  const drained = {
    ...without(PROJECT, 'corpus/keys/dots.txt'),
    'corpus/keys/README.md': '',
    'corpus/keys/.gitkeep': '',
  };

  it('under its minimum fails a due gate, though its check passes', async () => {
    const analysis = await analyzeRun(drained);
    expect(findingsOf(analysis)).toEqual([`${STORE}:20 error gate-corpus-small gate.store.keys`]);
    expect(gateStates(analysis).keys).toBe('uncovered');
    expect(analysis.diagnostics[0].figure).toBe(50);
  });

  it('adds no second error to a gate whose check is not written', async () => {
    const files = without(edited([STORE, 'tests/test_gates.py::test_keys', 'TODO']), 'corpus/keys/dots.txt');
    expect(findingsOf(await analyzeFiles(files))).toEqual([`${STORE}:18 error gate-placeholder gate.store.keys`]);
  });

  it('may be small until its gate is due', async () => {
    expect(findingsOf(await analyzeFiles(drained, { milestone: 1 }))).toEqual([]);
  });

  it.each([
    ['corpus/keys/d*.txt', '', 1],
    ['keys.jsonl', '"a"\n\n"b"\n"c"\n', 3],
    ['keys.json', '[\n"a",\n"b"\n]\n', 2],
    ['keys.yaml', '[]\n', 0],
    ['keys.json', '{ "version": 1, "cases": [] }', 0],
    ['keys.yaml', 'version: 1\ncases:\n', 0],
    ['keys.yaml', 'cases: [a, b, c]\n', 3],
    ['keys.yaml', 'dots: { key: .. }\nslash: { key: / }\n', 2],
    ['keys.csv', 'key\n', 0],
    ['keys.csv', 'key\n"a\nb"\n\nc\n', 2],
    ['nowhere', undefined, 0],
  ])('counts the members of %s', async (path, text, members) => {
    const files = { ...edited([STORE, 'corpus/keys/', path]), ...(text && { [path]: text }) };
    expect((await analyzeFiles(files)).gates.all.at(-1).members).toBe(members);
  });

  it('should be named by a due corpus gate', async () => {
    const analysis = await analyzeFiles(edited([STORE, / {2}corpus: .*\n.*\n/, '']));
    expect(findingsOf(analysis)).toEqual([`${STORE}:15 warning gate-corpus-unnamed gate.store.keys`]);
  });
});

describe("GATE-014 a gate's check proves the requirements that it names", () => {
  const requirements = { 'spec/requirements/all.md': lines('### REQ-001: Keys are safe', '', 'They must be.') };
  const proving = (after) => ({ ...edited([STORE, after, `$&\n  requirements: [REQ-001]`]), ...requirements });

  it('when the check is live', async () => {
    expect(statesOf(await analyzeFiles(proving('::test_keys')))).toEqual({ 'REQ-001': 'tested' });
  });

  it('never through the placeholder, even one that is a passing test', async () => {
    const files = { ...proving('::pending'), 'tests/pending.py': lines('def test_pending():', '    assert pending()') };
    for (const file of [STORE, 'tracebook.yaml']) files[file] = files[file].replace('::pending', '::test_pending');
    const analysis = await analyzeFiles(files);
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
    expect(gateStates(analysis).compaction).toBe('pending');
  });

  it('never over a drained corpus', async () => {
    const analysis = await analyzeFiles(without(proving('::test_keys'), 'corpus/keys/dots.txt'));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'uncovered' });
  });
});

describe('GATE-015 an entry that cannot be understood is reported at its line, and counted as unproven', () => {
  it.each([
    [[QUEUE, 'milestone: 2', 'milestone: soon'], 2],
    [[QUEUE, 'milestone: 2', 'milestone: 2.5'], 2],
    [[QUEUE, 'structural', 'unit'], 3],
    [[QUEUE, / {2}statement.*\n/, ''], 1],
    [[QUEUE, / {2}spec.*\n/, ''], 1],
    [[QUEUE, 'check:', 'chek:'], 6],
    [[QUEUE, /$/, '  minimum_members: 3\n'], 7],
  ])('%s', async (edit, line) => {
    const analysis = await analyzeFiles(edited(edit));
    expect(findingsOf(analysis)).toEqual([`${QUEUE}:${line} error schema gate.queue.order`]);
    expect(analysis.gates.all[0]).toMatchObject({
      id: 'gate.queue.order',
      milestone: 2,
      state: 'uncovered',
      holds: false,
    });
    expect(analysis.gates.milestones[1]).toMatchObject({ cumulative: 3, open: { gates: 1 } });
  });

  it('proves no requirement, and still fails one', async () => {
    const files = {
      ...edited([QUEUE, 'structural', 'unit\n  requirements: [REQ-001]']),
      'spec/a.md': '- **REQ-001:** Jobs keep their order.',
    };
    expect(statesOf(await analyzeRun(files))).toEqual({ 'REQ-001': 'uncovered' });
    const failed = await analyzeRun(files, { order: 'failed' });
    expect([statesOf(failed), gateStates(failed).order]).toEqual([{ 'REQ-001': 'failing' }, 'failing']);
  });

  it('offers no census repair while a file cannot be read', async () => {
    const analysis = await analyzeFiles({ ...PROJECT, [QUEUE]: '- id: [' });
    expect(analysis.diagnostics.map(({ rule }) => rule)).toEqual(['file-unreadable']);
  });

  it("accepts other spellings, and a team's own fields", async () => {
    const files = edited(
      [QUEUE, 'milestone: 2', 'Milestone: M2\n  owner: platform'],
      [QUEUE, 'structural', 'Structural'],
    );
    expect(findingsOf(await analyzeFiles(files))).toEqual([]);
  });
});
