import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { recentChanges } from '../../../src/lib/features/suggestions/commits.ts';
import { loadRanker, TestRanker, worthShowing } from '../../../src/lib/features/suggestions/ranker.ts';
import { analyzeFiles, commitAll, lines, memoryRepository, tracebook, writeProject } from '../../support/project.ts';

const spec = (requirements) =>
  lines(...Object.entries(requirements).map(([id, [title, text = '']]) => `### ${id}: ${title}\n\n${text}\n`));
const test = (name, body = 'run();') => `it('${name}', () => { ${body} });`;

async function rankerFor(files, budget) {
  const analysis = await analyzeFiles(files);
  const ranker = await loadRanker(analysis, memoryRepository(files), budget);
  const candidates = (id) => ranker.candidates(analysis.requirements.find((each) => each.id === id));
  return { analysis, ranker, candidates, first: (id) => candidates(id)[0]?.test };
}

const LEASE = { 'spec/a.md': spec({ 'REQ-1': ['Leases', 'An expired lease MUST be renewed.'] }) };
const BY_BODY = {
  ...LEASE,
  'tests/a.test.ts': lines(test('case one', 'openDoor();'), test('case two', 'renewExpiredLease();')),
};

describe('SUG-001 ranking', () => {
  it('finds a test by its body, and says by which words', async () => {
    const { candidates } = await rankerFor(BY_BODY);
    expect(candidates('REQ-1').map(({ test, words }) => [test.path, words])).toEqual([
      [['case two'], ['leases', 'expired', 'renewed']],
    ]);
  });

  it('gives a comment to the test below it', async () => {
    const tests = lines(test('one'), '// Renews the expired lease.', test('two'), test('three'));
    const { candidates } = await rankerFor({ ...LEASE, 'tests/a.test.ts': tests.replaceAll('\n', '\r\n') });
    expect(candidates('REQ-1').map(({ test }) => test.path)).toEqual([['two']]);
  });

  it('prefers the identifier that both name to its words apart', async () => {
    const { first } = await rankerFor({
      'spec/a.md': spec({ 'REQ-1': ['Limit', 'It MUST obey `maxRetries`.'] }),
      'tests/a.test.ts': lines(test('one', 'set(retries, max);'), test('two', 'set(max_retries);')),
    });
    expect(first('REQ-1').path).toEqual(['two']);
  });

  const twins = (other) => ({ 'tests/a.test.ts': test('is renewed'), [other]: test('is renewed') });

  it('tells twins apart by their paths', async () => {
    expect((await rankerFor({ ...LEASE, ...twins('tests/lease.test.ts') })).first('REQ-1').file).toBe(
      'tests/lease.test.ts',
    );
  });

  it("tells twins apart by where a neighbour's tests are", async () => {
    const { first } = await rankerFor({
      'spec/a.md': spec({ 'REQ-1': ['Renewed daily'], 'REQ-2': ['Audited'] }),
      'tests/a.test.ts': test('is renewed'),
      'tests/b.test.ts': lines(test('is renewed'), test('REQ-2')),
    });
    expect(first('REQ-1').file).toBe('tests/b.test.ts');
  });

  it('tells twins apart by the commits that changed both', async () => {
    const analysis = await analyzeFiles({ ...LEASE, ...twins('tests/b.test.ts') });
    const commits = [['tests/a.test.ts'], ['spec/a.md', 'tests/b.test.ts']];
    const ranker = new TestRanker(analysis, { sourceOf: () => undefined, commits, length: 0 });
    expect(ranker.candidates(analysis.requirements[0])[0].test.file).toBe('tests/b.test.ts');
  });

  it('reads commits from a folder of a repository, and none outside git', async () => {
    const root = writeProject({ 'app/spec/a b.md': 'one', 'app/é.ts': 'one', 'other.ts': 'one' });
    commitAll(root);
    expect((await recentChanges(`${root}/app`)).flat()).toEqual(['spec/a b.md', 'é.ts']);
    expect(await recentChanges(writeProject())).toEqual([]);
  });

  it('offers no test that is skipped or already linked, and shows none on one shared word', async () => {
    const tests = lines(
      test('REQ-1 renews an expired lease'),
      "it.skip('renews an expired lease', () => { run(); });",
      test('lease'),
    );
    const found = (await rankerFor({ ...LEASE, 'tests/a.test.ts': tests })).candidates('REQ-1');
    expect([found.map(({ test }) => test.path), worthShowing(found)]).toEqual([[['lease']], []]);
  });

  it('reads no source where the budget would leave too little of each test', async () => {
    expect((await rankerFor(BY_BODY, 100)).candidates('REQ-1')).toEqual([]);
  });

  it('reaches the export as an inferred edge, and leaves the requirement uncovered', () => {
    const { nodes, edges } = JSON.parse(tracebook(writeProject(BY_BODY), 'export').stdout);
    expect(edges).toMatchObject([
      { relation: 'may-be-tested-by', to: 'test:tests/a.test.ts::case two', provenance: 'inferred' },
    ]);
    expect(nodes[0]).toMatchObject({ id: 'REQ-1', state: 'uncovered' });
  });

  it('leaves a rejected test out of the export', () => {
    const root = writeProject(BY_BODY);
    expect(tracebook(root, 'link', 'REQ-1', 'tests/a.test.ts::case two', '--reject', '--by', 'qa').status).toBe(0);
    expect(JSON.parse(tracebook(root, 'export').stdout).edges).toEqual([]);
  });

  it('gives scores from 0 to 1, best first, whatever the text', async () => {
    const { ranker } = await rankerFor(BY_BODY);
    const words = fc.array(
      fc.oneof(fc.constantFrom('lease', 'expired', 'door', 'case'), fc.string({ unit: 'binary' })),
    );
    fc.assert(
      fc.property(words, (each) => {
        const scores = ranker.search(each.join(' ')).map(({ score }) => score);
        expect(scores).toEqual(scores.filter((score) => score >= 0 && score <= 1).sort((a, b) => b - a));
      }),
      { seed: 20 },
    );
  });
});

describe('SUG-002 doubtful links', () => {
  const doubtsWith = async (...tests) => {
    const { ranker, analysis } = await rankerFor({ ...LEASE, 'tests/a.test.ts': lines(...tests) });
    expect([analysis.requirements[0].state, analysis.diagnostics]).toEqual(['tested', []]);
    return ranker.doubtfulLinks().map(({ requirement, better }) => [requirement.id, ...better.test.path]);
  };
  const [astray, apt] = [test('REQ-1 emits a terminal event'), test('renews an expired lease')];

  it('names the better test where every linked one is about something else', async () => {
    expect(await doubtsWith(astray, apt)).toEqual([['REQ-1', 'renews an expired lease']]);
  });

  it('is quiet where one linked test fits, or no better one exists', async () => {
    expect(await doubtsWith(astray, apt, test('REQ-1 an expired lease is renewed once'))).toEqual([]);
    expect(await doubtsWith(astray, test('opens the door'))).toEqual([]);
  });
});
