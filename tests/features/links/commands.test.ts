import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { withFileLock } from '../../../src/lib/core/repository/lock.ts';
import { CLI, commitAll, git, PACKAGE_ROOT, tracebook, writeFiles, writeProject } from '../../support/project.ts';
import { EXPIRED, edited, entriesIn, LINKS, LOCKED, linked, PROJECT, SPEC, TESTS } from './support.ts';

const BOTH = await linked(PROJECT, [LOCKED, EXPIRED]);
const review = (root, input, ...args) =>
  spawnSync(process.execPath, [CLI, 'link', '--review', '--by', 'ada', ...args], {
    cwd: root,
    input,
    encoding: 'utf8',
  });
const stateIn = (root, ...args) =>
  JSON.parse(tracebook(root, 'check', '--format', 'json', ...args).stdout).requirements.find(
    ({ id }) => id === LOCKED[0],
  ).state;

it('LINK-001 links by address or by line, removes, and writes nothing for a wrong name', () => {
  const root = writeProject(PROJECT);
  expect(tracebook(root, 'link', ...LOCKED, `${TESTS}::refuses a lockd account`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean refuses a locked account'),
  });
  expect(existsSync(join(root, LINKS))).toBe(false);
  expect(tracebook(root, 'link', ...LOCKED, `${TESTS}:3`, '--by', 'ada').status).toBe(0);
  expect(entriesIn(root)).toHaveLength(2);
  expect(tracebook(root, 'link', '--remove', ...LOCKED).status).toBe(0);
  expect(entriesIn(root)).toEqual([expect.stringContaining(EXPIRED[1])]);
});

it('LINK-002 is never verified through a doubted link, still fails through it, and confirms it', () => {
  const root = writeProject(edited(BOTH, SPEC, 'refuse', 'refuse at once'));
  const report = (inner) => ({
    'junit.xml': `<testsuite name="${TESTS}"><testcase classname="${TESTS}" name="refuses a locked account">${inner}</testcase></testsuite>`,
  });
  writeFiles(root, report('<failure/>'));
  expect(stateIn(root, '--reports', 'junit.xml')).toBe('failing');
  writeFiles(root, report(''));
  expect(stateIn(root, '--reports', 'junit.xml')).toBe('uncovered');
  expect(tracebook(root, 'link', '--confirm').stdout).toContain(`Confirmed ${LOCKED[0]}`);
  expect(stateIn(root, '--reports', 'junit.xml')).toBe('verified');
});

it('LINK-004 fix writes the new names, and leaves a doubt standing', () => {
  const { [TESTS]: tests, ...rest } = edited(edited(BOTH, SPEC, ': Locked', ': Barred'), SPEC, 'another', 'a new one');
  const root = writeProject({ ...rest, 'tests/moved.test.js': tests });
  expect(tracebook(root, 'fix').stdout).toContain('Repaired 2 findings in 1 file.');
  const { diagnostics } = JSON.parse(tracebook(root, 'check', '--format', 'json').stdout);
  expect(diagnostics.filter(({ file }) => file === LINKS)).toMatchObject([
    { rule: 'link-doubted', subject: EXPIRED[0] },
  ]);
  expect(entriesIn(root)[0]).toContain('id: auth/sign-in.barred, test: tests/moved.test.js::refuses');
});

it('LINK-005 loses no link when runs write at once', async () => {
  const root = writeProject(PROJECT);
  const pairs = [LOCKED, EXPIRED, [LOCKED[0], EXPIRED[1]], [EXPIRED[0], LOCKED[1]]];
  await Promise.all(pairs.map((pair) => promisify(execFile)(process.execPath, [CLI, 'link', ...pair], { cwd: root })));
  expect(entriesIn(root)).toHaveLength(4);
  expect(readdirSync(join(root, 'spec'))).toEqual(['links.yaml']);
});

it('LINK-005 makes an edit wait for another, and not for a run that was killed', async () => {
  const folder = writeProject();
  const path = join(folder, 'links.yaml');
  const order = [];
  const waiting = [];
  await withFileLock(path, () => {
    waiting.push(withFileLock(path, () => order.push('second')));
    order.push('first');
  });
  await Promise.all(waiting);
  expect(order).toEqual(['first', 'second']);

  const script = `import('./src/lib/core/repository/lock.ts').then(({ withFileLock }) =>
    withFileLock(${JSON.stringify(path)}, () => process.kill(process.pid, 'SIGKILL')))`;
  spawnSync(process.execPath, ['--import', 'tsx', '-e', script], { cwd: PACKAGE_ROOT });
  expect(readdirSync(folder)).toHaveLength(1);
  writeFiles(folder, { [`links.yaml.${crypto.randomUUID()}.tmp`]: 'format: 1\nli' });
  expect(await withFileLock(path, () => 'edited')).toBe('edited');
  expect(readdirSync(folder)).toEqual([]);
});

it('LINK-006 accepts, rejects, skips and undoes by one key, and remembers a rejection', () => {
  const root = writeProject(PROJECT);
  const { stdout } = review(root, 'yun', LOCKED[0]);
  expect(stdout).toContain('the account is locked');
  expect(stdout).toContain("expect(signIn('locked'))");
  expect(entriesIn(root)).toEqual([expect.stringContaining(`${LOCKED[1]}, rejected: true`)]);
  expect(review(root, 'q', LOCKED[0]).stdout).not.toContain("expect(signIn('locked'))");
  expect(review(root, 'y', EXPIRED[0]).stdout).toContain('1 accepted');
  expect(entriesIn(root)[0]).toContain(`id: ${EXPIRED[0]}, test: ${EXPIRED[1]}, by: ada`);
  expect(review(root, 'q', 'nowhere')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nowhere holds no'),
  });
});

it("LINK-006 passes over a requirement's other candidates after y, and not after a", () => {
  const files = {
    ...PROJECT,
    'tests/more.test.js': "it('logs a locked account', () => expect(log('locked')).toBe(1));",
  };
  expect(review(writeProject(files), 'yy', LOCKED[0]).stdout).toMatch(/\n1 accepted, 0 rejected, 0 skipped.\n$/);
  expect(review(writeProject(files), 'ay', LOCKED[0]).stdout).toMatch(/\n2 accepted, 0 rejected, 0 skipped.\n$/);
});

it('LINK-006 offers the nearest test for a broken link', () => {
  const root = writeProject(edited(edited(BOTH, TESTS, 'refuses a', 'bars a'), TESTS, 'false', 'null'));
  expect(review(root, 'yq').stdout).toContain('is broken');
  expect(tracebook(root, 'check', '--strict').status).toBe(0);
});

it("LINK-008 shows an agent's new link in the diff, and not once it has only moved", () => {
  const root = writeProject(PROJECT);
  commitAll(root);
  tracebook(root, 'link', ...LOCKED, '--agent', '--by', 'bot');
  expect(tracebook(root, 'diff', 'HEAD').stdout).toMatch(/Linked by an agent \(1\)\n.*\n +bot linked tests\/auth/);
  commitAll(root);
  git(root, 'mv', TESTS, 'tests/moved.test.js');
  expect(tracebook(root, 'diff', 'HEAD').stdout).not.toContain('Linked by an agent');
});

it("LINK-008 labels an agent's link in explain and in the exports", async () => {
  const root = writeProject(await linked(await linked(PROJECT, [EXPIRED]), [LOCKED], { by: 'bot', agent: true }));
  expect(tracebook(root, 'explain', LOCKED[0]).stdout).toContain('(authored by an agent)');
  const { edges } = JSON.parse(tracebook(root, 'export', '--format', 'json').stdout);
  expect(edges.filter(({ agent }) => agent)).toMatchObject([{ from: `requirement:${LOCKED[0]}`, agent: 'bot' }]);
});

it('LINK-008 still shows people a test that an agent rejected', async () => {
  const root = writeProject(await linked(PROJECT, [LOCKED], { by: 'bot', agent: true }, true));
  expect(tracebook(root, 'explain', LOCKED[0]).stdout).toMatch(/refuses a locked account.*inferred/);
  expect(review(root, 'nn', LOCKED[0]).stdout).toContain('An agent, bot, rejected this test');
  expect(tracebook(root, 'explain', LOCKED[0]).stdout).not.toContain('refuses a locked account');
});

const MISCITED = {
  'spec/tools.md': '- **RUN-004:** Truncated tool arguments never execute.\n',
  'run.test.js': `it('RUN-004 emits a terminal event', () => expect(events()).toEqual(['end']));
it('never executes truncated tool arguments', () => expect(execute('{')).toBe(false));`,
};

it('LINK-006 offers the better test for a doubtful link, once', () => {
  const root = writeProject(MISCITED);
  expect(review(root, 'y').stdout).toContain('It is linked to "RUN-004 emits a terminal event", but');
  expect(entriesIn(root)).toEqual([expect.stringContaining('run.test.js::never executes truncated')]);
  expect(review(root, 'q').stdout).toBe('Nothing to review.\n');
});

it('LINK-001 refuses to reject a test that would go on counting', () => {
  const root = writeProject(MISCITED);
  const { status, stderr } = tracebook(root, 'link', '--reject', 'RUN-004', 'run.test.js:1');
  expect([status, stderr]).toEqual([2, expect.stringContaining('would still count for RUN-004')]);
  expect(existsSync(join(root, LINKS))).toBe(false);
});

it('LINK-005 never says that nothing is in doubt when the area is mistyped or the file is unread', () => {
  const root = writeProject(BOTH);
  expect(tracebook(root, 'link', '--confirm', 'atuh').stderr).toContain('atuh holds no requirement');
  writeFiles(root, edited(BOTH, LINKS, 'links:\n', 'links:\n<<<<<<< HEAD\n'));
  for (const mode of ['--confirm', '--review'])
    expect(tracebook(root, 'link', mode).stderr).toContain(`${LINKS}:4: ${LINKS} has a merge conflict`);
});
