import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analyze, analyzeRepository } from '../../src/lib/core/analyze.ts';
import { joinWords, sampleTest } from '../../src/lib/core/language.ts';
import { loadConfig } from '../../src/lib/core/load/config.ts';
import { registry } from '../../src/lib/registry.ts';
import { withBody } from '../features/onboarding/support.ts';
import { analyzeWithReports, junit, renewReports, requirements, testcase } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, memoryRepository, statesOf, TODAY, writeProject } from '../support/project.ts';
import { SAMPLES } from './samples.ts';

const SPEC = { 'spec/requirements.md': requirements(2) };

describe.each(registry.languages)('$name', (language) => {
  const { host } = SAMPLES.find((sample) => sample.language === language.name);
  const project = (markers = ['requirement'], patterns = [], usage = '') => {
    const { file, around } = host;
    // The number in the title must not turn into a citation of REQ-002.
    const context = { settings: { markers, patterns, functions: [] }, host: { file, text: `${usage}\n${around}` } };
    const { text } = sampleTest(language, 'REQ-001', 'Adds 002 items', context);
    return { ...SPEC, [file]: `${around.replace('%s', withBody(text))}\n` };
  };

  it.each([[['requirement']], [[]]])('SRC-009 finds its sample test by default, with markers %j', async (markers) => {
    const analysis = await analyzeFiles(project(markers));
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested', 'REQ-002': 'uncovered' });
    expect(analysis.testFiles).toMatchObject([{ tests: [{ mode: 'live' }], problems: [] }]);
  });

  const calls = [
    ['Spec("{id}")', 'Spec("REQ-001")'],
    ['trace.Req(t, "{id}")', 'trace.Req(t, "REQ-001")'],
  ];
  it.each([['@llr {ids}', '@llr REQ-001'], ...(host.hasNoCalls ? [] : calls), ['Tests_{id}', 'Tests_REQ_001']])(
    "SRC-009 writes its sample test in the project's pattern %s",
    async (pattern, written) => {
      const files = project([], [pattern], written);
      expect(files[host.file]).toContain(written);
      const analysis = await analyzeFiles({
        ...files,
        'tracebook.yaml': JSON.stringify({ citations: { patterns: pattern } }),
      });
      expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested', 'REQ-002': 'uncovered' });
    },
  );

  it.each([
    ['passed', 'verified'],
    ['failed', 'failing'],
  ])('SRC-009 joins its sample test to a case that %s', async (outcome, state) => {
    const { file, classname, name } = host;
    const report = junit(testcase(classname, name, outcome));
    const analysis = await analyzeWithReports({ ...project(), 'reports/junit.xml': report });
    expect(statesOf(analysis)['REQ-001']).toBe(state);
    expect(analysis.testFiles).toMatchObject([{ file, tests: [{ result: { outcome } }] }]);
  });
});

it('SRC-009 the manual lists exactly the registered languages', () => {
  const manual = readFileSync(new URL('../../docs/citing-tests.md', import.meta.url), 'utf8');
  const rows = /^\| Language \| Runners .*\n.*\n((?:\|.*\n)+)/m.exec(manual)[1].trim().split('\n');
  const listed = rows.map((row) => row.split('|')[1].trim());
  expect(listed.sort()).toEqual(registry.languages.map(({ name }) => name).sort());
});

describe('a language from outside', () => {
  /** Each line of a file is a test. */
  const checklist = {
    name: 'Checklist',
    files: /\.check$/,
    defaultTests: ['**/*.check'],
    read: ({ file, text }) => ({
      file,
      tests: text.split('\n').map((title, index) => {
        const line = index + 1;
        const citations = [{ form: 'title', text: title, line }];
        return { file, line, endLine: line, path: [title], mode: 'live', citations };
      }),
      helpers: [],
      problems: [],
    }),
    convention: async () => ({
      namesOf: ({ file, path }) => [{ unit: file, path }],
      addressOf: ({ classname }, _, { hasUnit }) =>
        hasUnit(classname) ? { units: [classname], classes: [] } : undefined,
      pathsOf: ({ name }) => [[name]],
      keyOf: joinWords,
    }),
    sampleTest: ({ id, words }) => ({ text: [id, ...words].join(' ') }),
  };
  const FILES = { ...SPEC, 'cart.check': 'REQ-001 adds' };

  async function statesWith(languages, files = FILES, cache = new Map()) {
    const [repository, extended] = [memoryRepository(files), registry.with({ languages })];
    const config = await loadConfig(repository, extended);
    const analysis = await analyzeRepository({
      repository,
      registry: extended,
      config,
      question: { today: TODAY },
      cache,
    });
    return Object.values(statesOf(analysis));
  }

  it('SRC-009 is read with no grammar, and joined to reports', async () => {
    const root = writeProject({ ...FILES, 'reports/junit.xml': junit(testcase('cart.check', 'REQ-001 adds')) });
    renewReports(root);
    const extended = registry.with({ languages: [checklist] });
    const analysis = await analyze({ root, reports: ['reports/**'], today: TODAY, registry: extended });
    expect(statesOf(analysis)).toEqual({ 'REQ-001': 'verified', 'REQ-002': 'uncovered' });
    expect(analysis.testFiles).toMatchObject([{ file: 'cart.check', tests: [{ result: { outcome: 'passed' } }] }]);
    expect(findingsOf(analysis, 'test-syntax')).toEqual([]);
  });

  it('SRC-009 passes its own data from its load step to its link step', async () => {
    const language = {
      ...checklist,
      load: async (testFiles, { repository }) =>
        testFiles.map((each) => ({ ...each, data: { isOff: repository.has(`${each.file}.off`) } })),
      link: ({ data, ...file }) => ({
        ...file,
        tests: file.tests.map((test) => (data.isOff ? { ...test, mode: 'skipped' } : test)),
      }),
    };
    expect(await statesWith([language])).toEqual(['tested', 'uncovered']);
    expect(await statesWith([language], { ...FILES, 'cart.check.off': '' })).toEqual(['skipped', 'uncovered']);
  });

  it('SRC-009 is given nothing that another language, or another version of it, left in the cache', async () => {
    const files = { ...SPEC, 'a.test.js': "it('REQ-001 adds', () => run());\n// REQ-002" };
    const cache = new Map();
    const overriding = { ...checklist, files: /\.js$/ };
    const next = { ...overriding, version: '2', read: ({ file }) => ({ file, tests: [], helpers: [], problems: [] }) };
    expect(await statesWith([], files, cache)).toEqual(['tested', 'uncovered']);
    expect(await statesWith([overriding], files, cache)).toEqual(['tested', 'tested']);
    expect(await statesWith([next], files, cache)).toEqual(['uncovered', 'uncovered']);
  });

  it('SRC-009 cannot take the name of a known language', () => {
    expect(() => registry.with({ languages: [{ ...checklist, name: 'Python' }] })).toThrow(/named Python/);
  });
});
