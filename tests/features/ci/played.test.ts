// Generates pipelines, commits them, and plays them from fresh clones. It needs the npm registry.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { CLI, commitAll, git, lines, PACKAGE_ROOT, writeFiles, writeProject } from '../../support/project.ts';
import { HOSTS } from './hosts.ts';
import { PROJECTS } from './projects.ts';
import { ALL, installPinned, startTeam } from './team.ts';

const QUICK = PROJECTS['node:test'];
const REWORDED = '- **REQ-001:** It works well.\n- **REQ-002:** It stays.\n';
const VERIFIED = 'verdict" data-state="verified"';

/** Plays an event, and expects exactly these jobs to end in some other way than success. */
async function expectRun(team, event, others = {}, artifacts) {
  const { log, artifacts: made, ...jobs } = await team.play(event, artifacts);
  const ended = Object.entries(jobs).filter(([, result]) => result !== 'success' && result !== 'skipped');
  expect(Object.fromEntries(ended), log).toEqual(others);
  return { ...jobs, log, artifacts: made };
}

// The pipelines' scripts are written for Linux, and need GNU's `cp` and `xargs`.
describe.runIf(process.platform === 'linux')('a generated pipeline', { timeout: 900_000, concurrent: true }, () => {
  beforeAll(installPinned);
  const kinds = Object.keys(PROJECTS).filter((kind) => kind !== 'node:test');
  const cases = kinds.flatMap((kind, index) =>
    Object.keys(HOSTS).flatMap((name, turn) => (ALL || index % 2 === turn ? [[kind, name]] : [])),
  );

  it.each(cases)('PIPE-008 PIPE-009 takes a %s project to a site and a comment on %s', async (kind, name) => {
    const host = await HOSTS[name]();
    const team = await startTeam(host, PROJECTS[kind]);
    await team.init();
    const written = git(team.root, 'status', '--porcelain', '--ignored')
      .split('\n')
      .filter((line) => !/node_modules|\.yarn|\.pnp/.test(line));
    expect(written).toEqual(name === 'github' ? ['?? .github/'] : ['?? .gitlab-ci.yml', '?? .gitlab/']);

    const first = team.merge();
    if (ALL) await expectRun(team, first);
    const request = team.open(1, { 'spec/a.md': REWORDED });
    await expectRun(team, request);
    expect(host.visit('pr-1/requirements/REQ-001.html')).toContain(VERIFIED);
    if (ALL) expect(host.visit('requirements/REQ-001.html')).toContain(VERIFIED);
    expect(host.comments(1)).toEqual([expect.stringContaining(`(${host.address}pr-1/changes.html)`)]);
    expect(host.comments(1)[0]).toContain('✅');
  });

  it.each(Object.keys(HOSTS))(
    'PIPE-005 PIPE-006 PIPE-012 carries history through two merges, a late run and a closed preview on %s',
    async (name) => {
      const host = await HOSTS[name]();
      const team = await startTeam(host, QUICK);
      const library = writeProject({ 'b.md': '- **REQ-003:** It is shared.\n' });
      commitAll(library);
      git(team.root, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library, 'spec/shared');
      writeFiles(team.root, { 'a.test.js': team.read('a.test.js').replace('REQ-002', 'REQ-002 REQ-003') });
      await team.init();

      const late = team.merge();
      const second = team.merge({ 'spec/a.md': REWORDED });
      await expectRun(team, second);
      await expectRun(team, late);
      expect(host.visit('requirements/REQ-001.html')).toContain('It works well.');
      expect(host.visit('requirements/REQ-003.html')).toContain(VERIFIED);

      const request = team.open(1, { 'spec/a.md': `${REWORDED}- **REQ-004:** It has no test.\n` });
      await expectRun(team, request, { check: 'failure' });
      expect(host.comments(1)).toEqual([expect.stringMatching(/❌.*REQ-004 is uncovered/s)]);
      expect(host.comments(1)[0]).toContain(request.head.slice(0, 7));
      expect(host.visit('pr-1/requirements/REQ-004.html')).toContain('It has no test.');
      expect(host.visit('pr-1/requirements/REQ-002.html')).toContain(
        '<a href="../../requirements/REQ-002.html">This page is unchanged.',
      );

      await expectRun(team, team.close(request));
      expect(host.visit('pr-1/index.html')).toBeUndefined();
      const results = [late, second].map(({ commit }) => JSON.parse(host.visit(`history/${commit}.json`)).results);
      expect(results).toMatchObject([{ passed: 1 }, { passed: 1 }]);
    },
  );

  it('PIPE-010 PIPE-008 leaves a site on GitHub alone, and shows a failing test in the artifact and the comment', async () => {
    const host = await HOSTS.github({ pages: { source: { branch: 'main' }, public: true } });
    const team = await startTeam(host, QUICK);
    await team.init();
    team.merge();
    const request = team.open(1, { 'a.test.js': team.read('a.test.js').replace('add(1, 1)', 'add(1, 2)') });
    const { artifacts } = await expectRun(team, request, { test: 'failure', check: 'failure' });
    expect(host.builds).toEqual([]);
    expect(host.comments(1)).toEqual([
      expect.stringMatching(/artifacts of \[this run\].*another site.*requirement-failing/s),
    ]);
    expect(existsSync(join(artifacts.get('tracebook'), 'site/index.html'))).toBe(true);
  });

  it("PIPE-010 PIPE-013 takes the reports of GitLab's existing job, and leaves the existing site", async () => {
    const host = await HOSTS.gitlab({ served: writeProject({ 'index.html': 'Handbook' }) });
    const own = lines(
      'include: [.gitlab/tracebook.yml]',
      'stages: [verify]',
      'unit:',
      '  stage: verify',
      '  script: [mkdir out, node --test --test-reporter=junit --test-reporter-destination=out/unit.xml]',
      '  artifacts: { when: always, paths: [out] }',
    );
    const team = await startTeam(host, { files: { ...QUICK.files, '.gitlab-ci.yml': own } });
    await team.init('--reports', "'out/*.xml'");
    expect(team.read('.gitlab-ci.yml')).toBe(own);
    // Even where someone turns publishing on.
    team.merge({ '.gitlab/tracebook.yml': team.read('.gitlab/tracebook.yml').replace('PAGES: "off"', 'PAGES: auto') });
    const jobs = await expectRun(team, team.open(1, { 'spec/a.md': REWORDED }), { pages: 'warning' });
    expect(jobs).not.toHaveProperty('test');
    expect(host.visit('index.html')).toBe('Handbook');
    expect(host.comments(1)).toEqual([expect.stringMatching(/another site.*✅.*2 verified/s)]);
  });

  it("PIPE-013 PIPE-007 takes the reports of a matrix in GitHub's existing workflow, and publishes no other branch", async () => {
    const host = await HOSTS.github();
    const team = await startTeam(host, QUICK);
    await team.init('--reports', "'out/*.xml'");
    const event = team.merge();
    const report = (inside) =>
      writeProject({
        'unit.xml': `<testsuite><testcase classname="a.test.js" name="REQ-001 REQ-002">${inside}</testcase></testsuite>`,
      });
    const artifacts = new Map([
      ['tracebook-reports-test-0', report('<failure/>')],
      ['tracebook-reports-test-1', report('')],
    ]);
    const jobs = await expectRun(team, { ...event, branch: 'topic' }, { check: 'failure' }, artifacts);
    expect(jobs).toMatchObject({ publish: 'skipped', log: expect.stringContaining('title=requirement-failing') });
    expect(jobs).not.toHaveProperty('test');
  });

  it('PIPE-007 checks a fork and the merge queue on GitHub, and publishes neither', async () => {
    const host = await HOSTS.github();
    const team = await startTeam(host, QUICK);
    await team.init();
    const events = [
      { ...team.merge(), event: 'merge_group' },
      { ...team.open(1, { 'spec/a.md': REWORDED }), from: 'other/app' },
    ];
    for (const event of events)
      expect(await expectRun(team, event)).toMatchObject({ check: 'success', publish: 'skipped' });
    expect(host.files()).toEqual([]);
  });

  it("PIPE-007 warns when GitLab's token is protected, and runs no job with it for a fork", async () => {
    const host = await HOSTS.gitlab();
    host.credentials = {};
    const team = await startTeam(host, QUICK);
    await team.init();
    team.merge();
    const request = team.open(1, { 'spec/a.md': REWORDED });
    const { log } = await expectRun(team, request, { preview: 'warning', pages: 'warning' });
    expect(log).toContain('TRACEBOOK_TOKEN is not set, or is protected');
    expect(Object.keys(await expectRun(team, { ...request, from: 'other/app' }))).toEqual([
      'test',
      'check',
      'log',
      'artifacts',
    ]);
  });

  it('PIPE-009 gives the hook the same pinned version', async () => {
    const team = await startTeam(await HOSTS.github(), PROJECTS.Go);
    await team.init();
    const manual = readFileSync(join(PACKAGE_ROOT, 'docs/ci.md'), 'utf8');
    const { entry } = parse(/```yaml\n(repos:.*?)```/s.exec(manual)[1]).repos[0].hooks[0];
    expect(await team.run(entry)).toContain('2 tested');
    writeFiles(team.root, { 'spec/b.md': '- **REQ-004:** It has no test.\n' });
    await expect(team.run(entry)).rejects.toThrow('REQ-004 is uncovered');
  });

  it.each([
    ['github', '.github/workflows/tracebook.yml'],
    ['gitlab', '.gitlab-ci.yml'],
  ])('PIPE-014 still runs when 0.1.0 wrote it for %s', async (name, file) => {
    const host = await HOSTS[name]();
    const { files } = PROJECTS.npm;
    const manifest = JSON.parse(files['package.json']);
    manifest.devDependencies.tracebook = 'file:tool';
    const team = await startTeam(host, {
      setUp: 'npm install --package-lock-only',
      files: {
        ...files,
        'package.json': JSON.stringify(manifest),
        'tool/package.json': '{ "name": "tracebook", "version": "1.0.0", "bin": "cli.mjs" }',
        'tool/cli.mjs': `#!/usr/bin/env node\nawait import(${JSON.stringify(CLI)});\n`,
        [file]: readFileSync(join(PACKAGE_ROOT, `tests/fixtures/pipelines-0.1.0/${name}.yml`), 'utf8'),
      },
    });
    await expectRun(team, team.merge());
    const request = team.open(1, { 'spec/a.md': REWORDED });
    await expectRun(team, request);
    expect([host.visit('requirements/REQ-001.html'), host.visit('pr-1/requirements/REQ-001.html')]).toEqual([
      expect.stringContaining(VERIFIED),
      expect.stringContaining('It works well.'),
    ]);
    expect(host.comments(1)).toHaveLength(1);
    await expectRun(team, team.close(request));
    expect(host.visit('pr-1/index.html')).toBeUndefined();
  });
});
