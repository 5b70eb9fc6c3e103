import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { loadSite } from '../../src/lib/astro/site-data.ts';
import { analyzeRepository, openWorkspace } from '../../src/lib/core/analyze.ts';
import { LiveWorkspace } from '../../src/lib/core/live-workspace.ts';
import { toReport } from '../../src/lib/core/report/json.ts';
import { Observation } from '../../src/lib/core/repository/memory.ts';
import { openSession } from '../../src/lib/features/graph/session.ts';
import { registry } from '../../src/lib/registry.ts';
import { commitAll, git, lines, writeFiles, writeProject } from '../support/project.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['Date', 'performance'], now: new Date('2027-01-02T12:00:00Z') }));
afterEach(() => vi.useRealTimers());

const spec = (number, statement) => lines(`### REQ-00${number}: Door`, '', statement);
const test = (number) => `it('REQ-00${number} works', () => { expect(run()).toBe(1); });\n`;
const PROJECT = {
  'spec/a.md': spec(1, 'It opens.'),
  'spec/more/b.md': spec(2, 'It shuts.'),
  'spec/exceptions.md': lines(
    '| ID | Status | Reason | Owner | Until |',
    '|---|---|---|---|---|',
    '| REQ-002 | process | Seen in /srv/app/door.ts | Ann | 2027-01-03 |',
  ),
  'tests/a.test.ts': test(1),
};

/** Everything that can happen to a project between two questions. */
function changesTo(root, pick) {
  const at = (path) => join(root, path);
  const specFile = () => pick(['spec/a.md', 'spec/c.md', 'spec/more/b.md', 'spec/more/d.md']);
  const testFile = () => pick(['tests/a.test.ts', 'tests/b.test.ts', 'tests/deep/c.test.ts']);
  const number = () => pick([1, 2, 3]);
  const remove = (path) => rmSync(at(path), { recursive: true, force: true });
  const write = (path, text) => writeFiles(root, { [path]: text });
  const exists = (path) => statSync(at(path), { throwIfNoEntry: false });
  const clear = (path) => {
    remove(path);
    mkdirSync(dirname(at(path)), { recursive: true });
    return at(path);
  };
  const move = (from, to) => from !== to && exists(from) && renameSync(at(from), clear(to));
  const rules = () => pick(['', 'c.md\n', 'more/\n', '*.test.ts\n!a.test.ts\n', 'a.*\n']);
  const junit = (body) =>
    `<testsuite><testcase file="tests/a.test.ts" name="REQ-001 works">${body}</testcase></testsuite>`;
  return {
    nothing() {},
    editSpec: () => write(specFile(), spec(number(), pick(['It opens.', 'It shuts.', 'It turns.']))),
    editTest: () => write(testFile(), test(number())),
    editWithOldTime() {
      const [file, time] = [specFile(), new Date('2026-01-01')];
      write(file, spec(number(), 'It opens.'));
      utimesSync(at(file), time, time);
    },
    remove: () => remove(pick([specFile(), testFile(), 'spec/more', 'tests/deep'])),
    rename: () =>
      move(
        ...pick([
          [specFile(), specFile()],
          [testFile(), testFile()],
          ['spec/more', 'spec/moved'],
        ]),
      ),
    link() {
      const target = pick(['../notes/c.md', '../notes/a.md']);
      writeFiles(root, { 'notes/c.md': spec(4, 'It locks.'), 'notes/a.md': spec(5, 'It creaks.') });
      if (process.platform !== 'win32') symlinkSync(target, clear('spec/linked.md'));
    },
    ignore: () => write(pick(['.gitignore', 'spec/.gitignore', '.git/info/exclude']), rules()),
    configure() {
      const settings = ['', 'requirements: [spec/*.md]', 'tests: [tests/*]', 'reports: [out/*.xml]', 'tests: 3: ['];
      write('tracebook.yaml', lines(pick(settings)));
    },
    report() {
      write('tracebook.yaml', lines('reports: [out/*.xml]'));
      write('out/junit.xml', pick([junit(''), junit('<failure message="no"/>'), '<testsuite']));
    },
    commit: () => commitAll(root),
    untrack: () => git(root, 'rm', '-qf', '--cached', '--ignore-unmatch', specFile()),
    track: () => git(root, 'add', '-Af'),
    branch: () => git(root, 'checkout', '-qB', pick(['red', 'green'])),
    switchBack: () => git(root, 'checkout', '-qf', 'first'),
    remote: () => git(root, 'config', 'remote.origin.url', `https://github.com/team/${pick(['door', 'gate'])}`),
    nextDay: () => vi.setSystemTime(Date.now() + 86_400_000),
  };
}

const outcomeOf = (pending) => pending.catch((error) => error.message);
const ofAnalysis = (analysis) => ({ ...toReport(analysis), revision: analysis.revision, texts: analysis.documents });
const ofSite = ({ analysis, uncommitted }) => ({ ...ofAnalysis(analysis), uncommitted });

it.each([1, 2])('PUB-008 GRAPH-006 equals a fresh analysis after any changes, from seed %i', async (seed) => {
  let state = seed;
  const pick = (items) => {
    state = (state * 48_271) % 2_147_483_647;
    return items[Math.floor(state / 7) % items.length];
  };
  const root = writeProject(PROJECT);
  commitAll(root);
  git(root, 'branch', 'first');
  const options = { root, registry };
  const [live, session] = [new LiveWorkspace(options), await openSession(options)];
  const siteOf = (workspace) => loadSite(workspace, options).then(ofSite);
  const changes = changesTo(root, pick);
  const done = [];
  const left = Object.keys(changes).flatMap((name) => [name, name]);
  while (left.length > 0) {
    done.push(...left.splice(left.indexOf(pick(left)), 1));
    changes[done.at(-1)]();
    const fresh = openWorkspace(options);
    expect(await outcomeOf(live.use(siteOf)), done.join()).toEqual(await outcomeOf(fresh.then(siteOf)));
    expect(await outcomeOf(session(({ analysis }) => ofAnalysis(analysis))), done.join()).toEqual(
      await outcomeOf(fresh.then(analyzeRepository).then(ofAnalysis)),
    );
    // After a pause, the next change has to be found by the files' stamps.
    vi.advanceTimersByTime(pick([0, 5000]));
    await Promise.allSettled([live.use(() => {}), session(() => {}, { reports: false })]);
  }
});

it('PUB-008 GRAPH-006 sees a second save in the same tick of the clock, and then stops reading the file', () => {
  let text = 'one';
  let reads = 0;
  const observe = () =>
    new Observation(
      () => ++reads && text,
      () => 'the same stamp',
    );
  const early = observe();
  expect(early.holds()).toBe(true);
  text = 'two';
  vi.advanceTimersByTime(60_000);
  expect(early.holds()).toBe(false);

  const settled = observe();
  vi.advanceTimersByTime(60_000);
  reads = 0;
  expect([settled.holds(), settled.holds(), settled.holds(), reads]).toEqual([true, true, true, 1]);
});

it('PUB-008 GRAPH-006 keeps what an edit does not touch, and drops what it replaces', async () => {
  const root = writeProject(PROJECT);
  commitAll(root);
  const live = new LiveWorkspace({ root, registry });
  const look = () =>
    live.use(async (workspace) => {
      const { repository, cache } = workspace;
      const keys = vi.spyOn(cache, 'set');
      await analyzeRepository(workspace);
      const parsed = keys.mock.calls.map(([key]) => key);
      keys.mockRestore();
      const [bytes] = await repository.read(['tests/a.test.ts']);
      return { workspace, bytes, revision: await repository.revision(), parsed };
    });
  const first = await look();
  expect((await look()).workspace).toBe(first.workspace);

  writeFiles(root, { 'spec/a.md': spec(1, 'It turns.') });
  const edited = await look();
  expect(edited.workspace.repository).toBe(first.workspace.repository);
  expect(edited.parsed).toEqual([expect.stringContaining('spec/a.md')]);
  expect(first.parsed.filter((key) => !first.workspace.cache.get(key))).toEqual([expect.stringContaining('spec/a.md')]);

  writeFiles(root, { 'spec/new.md': spec(3, 'It locks.') });
  const added = await look();
  expect(added.parsed).toEqual([expect.stringContaining('spec/new.md')]);
  expect(added.bytes).toBe(first.bytes);
  expect(added.revision).toBe(first.revision);
});
