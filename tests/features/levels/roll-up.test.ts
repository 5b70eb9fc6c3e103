import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';
import { ledger, project, reported, tested, WITH_REPORTS } from '../baseline/support.ts';
import { byId, LEVELS, spec, under } from './support.ts';

const CHAIN = { 'UN-1': '', 'SYS-1': under('UN-1'), 'SW-1': under('SYS-1'), 'SW-2': under('SYS-1') };
async function statesWith(requirements, ...more) {
  const files = Object.assign({}, LEVELS, spec(requirements), ...more);
  return statesOf(await ('junit.xml' in files ? project(files).check(WITH_REPORTS) : analyzeFiles(files)));
}
const results = (outcomes) => ({
  ...tested(...Object.keys(outcomes)),
  ...reported(outcomes),
});

describe('LEVEL-001 roll-up', () => {
  it.each([
    [{ 'SW-1': 'passed', 'SW-2': 'passed' }, 'verified'],
    [{ 'SW-1': 'passed', 'SW-2': 'failure' }, 'failing'],
    [{ 'SW-1': 'passed', 'SW-2': 'skipped' }, 'not-run'],
    [{ 'SW-1': 'passed' }, 'uncovered'],
    [{ 'SW-1': 'passed', 'SYS-1': 'passed' }, 'uncovered'],
    [{ 'SW-1': 'passed', 'SW-2': 'passed', 'SYS-1': 'failure' }, 'failing'],
  ])('takes the least proven of the children and its own tests: %o', async (outcomes, state) => {
    expect(await statesWith(CHAIN, results(outcomes))).toMatchObject({ 'UN-1': state, 'SYS-1': state });
  });

  it('says where a state comes from, and that a need has no child', async () => {
    const analysis = await analyzeFiles({ ...LEVELS, ...spec({ ...CHAIN, 'UN-2': '' }), ...tested('SW-1') });
    expect(byId(analysis)['UN-1'].reason).toBe('It has 1 child, and takes the state of SYS-1, which has it from SW-2.');
    expect(byId(analysis)['UN-2'].reason).toMatch(/^No active requirement has it as a parent/);
    expect(analysis.levels.all.map(({ coverage }) => coverage.covered)).toEqual([0, 0, 1]);
  });

  it('changes nothing without levels', async () => {
    const analysis = await analyzeFiles({ ...spec({ ...CHAIN, 'SW-2': 'Parent: SYS-1' }), ...tested('SW-1', 'SW-2') });
    expect(statesOf(analysis)).toMatchObject({ 'UN-1': 'uncovered', 'SYS-1': 'uncovered' });
    expect(analysis.relatives.get('SYS-1')).toMatchObject({ parents: [], children: ['SW-2'] });
  });

  it.each([
    ['retired', 'tested', 'uncovered'],
    ['proposed', 'tested', 'uncovered'],
    ['manual', 'process', 'process'],
  ])('counts a child that is %s', async (status, beside, alone) => {
    const child = `${under('SYS-1', 'SYS-2')}\nStatus: ${status}`;
    const states = await statesWith({ ...CHAIN, 'SYS-2': '', 'SW-2': child }, tested('SW-1'));
    expect(states).toMatchObject({ 'SYS-1': beside, 'SYS-2': alone });
  });

  it('passes a deferral up, and lets one on a parent stand against gaps alone', async () => {
    const defer = (id) => ({
      'spec/exceptions.md': lines(
        '| ID | Status | Reason | Owner |',
        '|-|-|-|-|',
        `| ${id} | deferred | Later | Core |`,
      ),
    });
    expect(await statesWith(CHAIN, tested('SW-1'), defer('SW-2'))).toMatchObject({ 'UN-1': 'deferred' });
    expect(await statesWith(CHAIN, tested('SW-1'), defer('SYS-1'))).toMatchObject({ 'UN-1': 'deferred' });
    expect(await statesWith(CHAIN, results({ 'SW-1': 'failure' }), defer('SYS-1'))).toMatchObject({
      'UN-1': 'failing',
    });
  });

  it.each(['Tests: tests/gone.test.js::gone', 'Verification: Demonstration'])(
    'lets no child stand in for proof that the parent promises: %s',
    async (line) => {
      const states = await statesWith({ ...CHAIN, 'SYS-1': `${under('UN-1')}\n${line}` }, tested('SW-1', 'SW-2'));
      expect(states).toMatchObject({ 'SYS-1': 'uncovered', 'UN-1': 'uncovered' });
    },
  );

  it('rolls up through a family that is in no level', async () => {
    const files = { 'SYS-1': '', 'HAZ-1': under('SYS-1'), 'SW-1': under('HAZ-1') };
    expect(await statesWith(files, tested('SW-1'))).toMatchObject({ 'SYS-1': 'tested', 'HAZ-1': 'tested' });
  });

  it('proves nothing round a cycle, and still passes a failure up', async () => {
    const ring = { ...CHAIN, 'SYS-1': under('UN-1', 'SYS-2'), 'SYS-2': under('SYS-1') };
    const passing = await statesWith(ring, results({ 'SW-1': 'passed', 'SW-2': 'passed', 'UN-1': 'passed' }));
    expect(passing).toMatchObject({ 'UN-1': 'uncovered', 'SYS-1': 'uncovered', 'SYS-2': 'uncovered' });
    expect(await statesWith(ring, results({ 'SW-1': 'failure' }))).toMatchObject({ 'UN-1': 'failing' });
  });

  it('settles a whole again once its parts are proven from below', async () => {
    const item = (id, ...more) => lines(`### ${id}`, `\`${id}\``, '', 'It must work.', '', ...more, '');
    const files = {
      'tracebook.yaml':
        'levels: [{ name: A, families: [req] }, { name: B, families: [dsn] }, { name: C, families: [SW] }]',
      'spec/a.md': item('req~a~1', 'Needs: dsn') + item('dsn~b~1', 'Covers:', '* `req~a~1`'),
      'spec/ledger.yml': ledger({ 'SW-1': { refines: 'dsn~b~1' } })['spec/ledger.yml'],
    };
    expect(statesOf(await analyzeFiles(files))['req~a~1']).toBe('uncovered');
    expect(statesOf(await analyzeFiles({ ...files, ...tested('SW-1') }))['req~a~1']).toBe('tested');
  });

  it("lets no test of a whole stand in for a criterion's", async () => {
    const files = {
      'openspec/specs/alarm/spec.md': lines(
        '### Requirement: Alarm',
        'It SHALL ring.',
        '#### Scenario: Night',
        '- WHEN it is dark',
      ),
      'tests/a.test.js': "it('Alarm', () => expect(ring()).toBe(1));",
    };
    const wholeIn = async (more) => (await analyzeFiles({ ...files, ...more })).requirements.find(({ parts }) => parts);
    expect([(await wholeIn({})).state, (await wholeIn(LEVELS)).state]).toEqual(['tested', 'uncovered']);
  });

  it('counts a child that traces to "derived from" its parent', async () => {
    const states = await statesWith({ ...CHAIN, 'SW-2': under('Derived from SYS-1') }, tested('SW-1'));
    expect(states['SYS-1']).toBe('uncovered');
  });

  it('follows a chain of 10,000', async () => {
    const rows = Array.from({ length: 10_000 }, (_, n) => `SW-${n},It must work,${n ? `SW-${n - 1}` : ''}`);
    const config = `${LEVELS['tracebook.yaml']}\nrequirements: a.csv`;
    const files = { 'tracebook.yaml': config, 'a.csv': lines('ID,Statement,Refines', ...rows), ...tested('SW-9999') };
    expect((await analyzeFiles(files)).summary.byState).toEqual({ tested: 10_000 });
  }, 60_000);

  it('covers a requirement exactly when every path down from it ends in a test', async () => {
    const node = fc.record({ parents: fc.uniqueArray(fc.nat(7), { maxLength: 3 }), hasTest: fc.boolean() });
    const property = fc.asyncProperty(fc.array(node, { minLength: 8, maxLength: 8 }), async (nodes) => {
      const parentsOf = (n) => nodes[n].parents.filter((parent) => parent < n);
      const isProven = (n) => {
        const children = [...nodes.keys()].filter((child) => parentsOf(child).includes(n));
        return children.length > 0 ? children.every(isProven) : nodes[n].hasTest;
      };
      const written = nodes.map((_, n) => [`SW-${n}`, under(...parentsOf(n).map((parent) => `SW-${parent}`))]);
      const tests = tested(...nodes.flatMap(({ hasTest }, n) => (hasTest ? `SW-${n}` : [])));
      const states = await statesWith(Object.fromEntries(written), tests);
      expect(Object.values(states)).toEqual(nodes.map((_, n) => (isProven(n) ? 'tested' : 'uncovered')));
    });
    await fc.assert(property, { seed: 21, numRuns: 40 });
  });

  it('is no drop from a baseline without reports when a child skips itself at run time', async () => {
    const test = { 'tests/a.test.js': "it.skipIf(onWindows)('SW-1', () => { expect(run()).toBe(1); });" };
    const repo = project({
      ...LEVELS,
      ...spec({ 'UN-1': '', 'SYS-1': under('UN-1'), 'SW-1': under('SYS-1') }),
      ...test,
    });
    await repo.update();
    repo.write(reported({ 'SW-1': 'skipped' }));
    const analysis = await repo.check(WITH_REPORTS);
    expect(statesOf(analysis)['UN-1']).toBe('skipped');
    expect(findingsOf(analysis, 'baseline-regressed', 'requirement-weakened')).toEqual([]);
  });
});
