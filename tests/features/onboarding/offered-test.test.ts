import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../../src/lib/core/analyze.ts';
import { firstTasks, taskOf } from '../../../src/lib/features/onboarding/tasks.ts';
import { registry } from '../../../src/lib/registry.ts';
import { analyzeFiles, findingsOf, lines, PACKAGE_ROOT, statesOf, TODAY, writeProject } from '../../support/project.ts';
import { guideOf, pasted, withBody } from './support.ts';

/** The specs of each style. Requirements share a title, so that only their IDs can tell their tests apart. */
const STYLES = {
  'plain IDs': { 'spec/a.md': lines('### REQ-1.1: Won\'t "break" REQ-11 */ \\', "### REQ-11: Won't break") },
  'IDs that restart': {
    'spec/login/spec.md': '### FR-001: Holds',
    'spec/logout/spec.md': '### FR-001: Holds',
  },
  numbers: { 'spec/requirements.csv': lines('ID,Title', '1.10,保持', '11.0,保持') },
  'dotted names': { 'spec/requirements.csv': lines('ID,Title', 'door.opens,Holds', 'door.shuts,Holds') },
  Kiro: { '.kiro/specs/door/requirements.md': lines('### Requirement 1', '1. It holds.', '2. It holds.') },
  OpenSpec: {
    'openspec/specs/door/spec.md': lines(
      '### Requirement: Opens',
      '#### Scenario: With a key',
      '#### Scenario: Returns 404 late',
    ),
  },
  OpenFastTrace: {
    'spec/a.md': lines('## Holds', '`dsn~a~1`', '', 'Needs: utest', '## Holds', '`dsn~b~2`', '', 'Needs: itest'),
  },
};
const configFor = (style) => (style === 'IDs that restart' ? { 'tracebook.yaml': 'scope: folder' } : {});

const SOURCE = { 'src/a.mjs': 'export const run = () => 1;' };
const IMPORT = "import { run } from '../src/a.mjs';";

const HOSTS = {
  'node:test': {
    ...SOURCE,
    'tests/a.test.mjs': lines("import { test } from 'node:test';", IMPORT, "test('runs', () => { run(); });"),
  },
  vitest: {
    ...SOURCE,
    'tests/a.test.js': lines("import { it } from 'vitest';", IMPORT, "it('runs', () => { run(); });"),
  },
  pytest: { 'tests/test_a.py': lines('def test_runs():', '    assert int("1")') },
  unittest: {
    'tests/test_a.py': lines(
      'from unittest import TestCase',
      'class A(TestCase):',
      '    def test_runs(self): int("1")',
    ),
  },
  go: {
    'go.mod': 'module shop\n\ngo 1.20\n',
    'a_test.go': lines('package shop', 'import "testing"', 'func TestRuns(t *testing.T) { run(t) }'),
  },
  cargo: { 'tests/a.rs': lines('#[test]', 'fn runs() { run(); }') },
  JUnit: { 'src/test/java/ATest.java': lines('class ATest {', '@Test', 'void runs() { run(); }', '}') },
  'kotlin.test': { 'src/test/kotlin/ATest.kt': lines('class ATest {', '@Test', 'fun runs() { run() }', '}') },
  Kotest: {
    'src/test/kotlin/ATest.kt': lines(
      'import io.kotest.core.spec.style.StringSpec',
      'class ATest : StringSpec({ "runs" { run() } })',
    ),
  },
  XCTest: { 'Tests/ATests/ATests.swift': lines('class ATests: XCTestCase {', 'func testRuns() { run() }', '}') },
  NUnit: { 'ATests.cs': lines('public class ATests {', '[Test]', 'public void Runs() { Run(); }', '}') },
  'no JavaScript test': { 'src/a.js': '' },
  'no Python test': { 'src/a.py': '' },
  'no Go test': { 'a.go': '' },
  'no Rust test': { 'src/lib.rs': '' },
  'no Java test': { 'src/main/java/A.java': '' },
  'no C# test': { 'A.cs': '' },
};

/** Pastes the test of every task, as they were all offered at the start. */
async function withOffers(files, edit) {
  const site = await guideOf(files);
  const tasks = firstTasks(site);
  const project = tasks.reduce((sofar, task) => pasted(sofar, taskOf(site, task), edit), files);
  return { project, ids: tasks.map(({ id }) => id) };
}

const proofOf = ({ requirements }, ids) =>
  requirements.filter(({ id }) => ids.includes(id)).map(({ state, tests }) => `${state} by ${tests.length}`);

describe.each(Object.keys(STYLES))('with %s', (style) => {
  it.each(Object.keys(HOSTS))(
    'SITE-012 a test offered to %s cites one requirement, and counts once written',
    async (host) => {
      const files = { ...STYLES[style], ...configFor(style), ...HOSTS[host] };
      const { project, ids } = await withOffers(files);
      expect(proofOf(await analyzeFiles(project), ids)).toEqual(['skipped by 1', 'skipped by 1']);
      const written = await analyzeFiles((await withOffers(files, withBody)).project);
      expect(proofOf(written, ids)).toEqual(['tested by 1', 'tested by 1']);
      expect(findingsOf(written, 'id-unknown', 'id-ambiguous', 'test-syntax')).toEqual([]);
      const names = written.testFiles.flatMap(({ tests }) => tests.map(({ path }) => path.at(-1)));
      expect(names).toEqual([...new Set(names)]);
    },
  );
});

describe('with the real runner', () => {
  const RUNNERS = {
    'node:test': [[process.execPath, '--test', '--test-reporter=junit', 'tests/a.test.mjs'], 'run()'],
    vitest: [[process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--reporter=junit'], 'run()'],
    pytest: [['pytest', '-q', '--junitxml=reports/run.xml'], 'assert pow(1, 2)'],
    go: [['go', 'test', '-json', '-vet=off', './...'], 't.Log(t.Name())'],
  };
  // One project holds every style, so that each runner starts only twice.
  const SPECS = {
    ...STYLES.Kiro,
    ...STYLES.numbers,
    'openspec/specs/bell/spec.md': STYLES.OpenSpec['openspec/specs/door/spec.md'],
    'spec/a.md': STYLES['plain IDs']['spec/a.md'],
    'spec/b.md': STYLES.OpenFastTrace['spec/a.md'],
  };

  async function statesAfterRun(runner, edit) {
    const [[command, ...args]] = RUNNERS[runner];
    const { project, ids } = await withOffers({ ...SPECS, ...HOSTS[runner] }, edit);
    const root = writeProject(project);
    mkdirSync(join(root, 'reports'));
    if (runner === 'vitest') symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(root, 'node_modules'));
    const { status, stdout } = spawnSync(command, args, { cwd: root, encoding: 'utf8' });
    if (runner !== 'pytest') writeFileSync(join(root, 'reports/run.xml'), stdout);
    const analysis = await analyze({ root, reports: ['reports/run.xml'], today: TODAY, registry });
    const outcomes = analysis.testFiles.flatMap(({ tests }) => tests.map(({ result }) => result?.outcome));
    return { status, outcomes, proof: proofOf(analysis, ids) };
  }

  async function play(runner) {
    // Each fails by its placeholder, so the file loaded, and its own test still passes.
    expect(await statesAfterRun(runner)).toMatchObject({
      status: 1,
      outcomes: ['passed', ...Array(10).fill('failed')],
    });
    const written = await statesAfterRun(runner, (test) => withBody(test, RUNNERS[runner][1]));
    expect(written).toMatchObject({ status: 0, proof: Array(10).fill('verified by 1') });
  }

  it.each(['node:test', 'vitest'])('SITE-012 %s runs the offered tests, which verify once written', play);

  // These cite nothing, since a machine that lacks the runner would leave the requirement unverified.
  const lacks = (command, ...args) => spawnSync(command, args).status !== 0;
  it.skipIf(lacks('pytest', '--version'))('pytest runs the offered tests', () => play('pytest'));
  it.skipIf(lacks('go', 'version'))('go runs the offered tests', () => play('go'));
});

const TWO = { 'spec/a.md': lines('### REQ-001: Opens', '### REQ-002: Shuts') };
const withPattern = (pattern) => ({ ...TWO, 'tracebook.yaml': JSON.stringify({ citations: { patterns: [pattern] } }) });

async function firstTask(files) {
  const site = await guideOf(files);
  return taskOf(site, firstTasks(site)[0]);
}

it.each([
  [TWO, 'a.test.js', "const test = require('node:test');\ntest('REQ-001', () => run());", /^test\("REQ-002 shuts"/],
  [TWO, 'a.test.ts', "Deno.test('REQ-001', () => run());", /^Deno\.test\(/],
  [TWO, 'test_a.py', 'def test_req_001():\n    run()', /^def test_req_002_shuts\(\)/],
  [
    TWO,
    'test_a.py',
    'from pytest import mark\n@mark.requirement("REQ-001")\ndef test_a(): run()',
    /^import pytest\n+@pytest.mark.requirement\("REQ-002"\)/,
  ],
  [TWO, 'ATests.cs', '[TestClass] public class A {\n[TestMethod]\npublic void Req001() { Run(); } }', /\[TestMethod\]/],
  [
    withPattern('covers("{id}")'),
    'test_a.py',
    '@spec.covers("REQ-001")\ndef test_a(): run()',
    /^@spec\.covers\("REQ-002"\)/,
  ],
  [
    withPattern('covers("{id}")'),
    'test_a.py',
    'def test_a():\n    covers("REQ-001")\n    run()',
    /:\n {4}covers\("REQ-002"\)/,
  ],
  [
    withPattern('trace.Req(t, "{id}")'),
    'a.test.js',
    "it('REQ-001', () => run());",
    /^it\("REQ-002 shuts", \(\) => \{\n {2}throw/,
  ],
  [
    STYLES.Kiro,
    'a.test.js',
    "// Feature: door\n// Validates: Requirements 1.1\nit('a', () => run());",
    /^\/\/ Feature: door\n\/\/ Validates: Requirements 1\.2\nit\(/,
  ],
  [STYLES.OpenSpec, 'a.test.js', "it('Scenario: Returns 404 late', () => run());", /^it\("Scenario: With a key"/],
  [STYLES.OpenFastTrace, 'a.test.js', "// [utest->dsn~a~1]\nit('a', () => run());", /^\/\/ \[itest->dsn~b~2\]\n/],
])('SITE-012 follows the file that it names: %#', async (spec, file, text, expected) => {
  const files = { ...spec, [file]: `${text}\n` };
  const task = await firstTask(files);
  expect(task).toMatchObject({ step: { source: { text: file } }, test: expect.stringMatching(expected) });
  expect(new Set(Object.values(statesOf(await analyzeFiles(pasted(files, task, withBody)))))).toEqual(
    new Set(['tested']),
  );
});

it('SITE-012 cites by a marker where the project does, though the file that it names does not', async () => {
  const task = await firstTask({
    ...TWO,
    'test_a.py': lines('def test_req_001_a(): run()', 'def test_req_001_b(): run()'),
    'test_b.py': lines('import pytest', '@pytest.mark.requirement("REQ-001")', 'def test_c(): run()'),
  });
  expect([task.step.source.text, task.test]).toEqual(['test_a.py', expect.stringMatching(/^import pytest\n+@pytest/)]);
});

it("SITE-012 leaves the bare numbers in another feature's file as they were", async () => {
  const files = {
    '.kiro/specs/bell/requirements.md': lines('### Requirement 1', '1. It rings.'),
    '.kiro/specs/door/requirements.md': lines('### Requirement 1', '1. It opens.'),
    'tests/door/a.test.js': lines('run();', '// Validates: Requirements 1.1', "it('opens', () => run());"),
  };
  const after = await analyzeFiles(pasted(files, await firstTask(files), withBody));
  expect(proofOf(after, ['bell/1.1', 'door/1.1'])).toEqual(['tested by 1', 'tested by 1']);
});

it('SITE-012 says that it has no test to offer to a project in Zig', async () => {
  const task = await firstTask({ ...TWO, 'src/a.zig': '', 'src/b.zig': '', 'docs/menu.js': '' });
  expect(task.test).toBeUndefined();
  expect(task.step.before).toMatch(/no test to offer.*Put REQ-001 in the name/);
});

it('SITE-012 points to a test that is begun, and offers no second one', async () => {
  const task = await firstTask({ ...TWO, 'a.test.js': "\nit.todo('REQ-001');" });
  expect([task.step.source.text, task.test]).toEqual(['a.test.js:2', undefined]);
});

it('SITE-012 offers no test for an item that needs another item', async () => {
  const spec = lines('## A', '`req~a~1`', '', 'Needs: dsn', '## B', '`dsn~b~1`', '', 'Needs: utest');
  const site = await guideOf({ 'spec/a.md': spec, ...HOSTS.vitest });
  const task = taskOf(
    site,
    site.analysis.requirements.find(({ id }) => id === 'req~a~1'),
  );
  expect([task.step.before, task.test]).toEqual([expect.stringContaining('It needs dsn.'), undefined]);
});
