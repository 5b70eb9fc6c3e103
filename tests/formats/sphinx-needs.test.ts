import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadConfig } from '../../src/lib/core/load/config.ts';
import { Loader } from '../../src/lib/core/load/loader.ts';
import { isSample } from '../../src/lib/core/load/survey.ts';
import { sphinxNeeds } from '../../src/lib/formats/requirements/sphinx-needs/index.ts';
import { registry } from '../../src/lib/registry.ts';
import { analyzeFiles, findingsOf, memoryRepository, statesOf } from '../support/project.ts';

const need = (type, id, options = '', text = 'Some words.') =>
  `.. ${type}:: Title of it\n   :id: ${id}\n${options.replace(/^(?=.)/gm, '   ')}${options && '\n'}\n   ${text}\n\n`;
const indented = (text) => text.replace(/^(?=.)/gm, '   ');
const analyze = (files, config = '') =>
  analyzeFiles({ 'tracebook.yaml': `requirements: ["docs/*.{rst,md,json}"]\n${config}`, ...files });
const idsOf = ({ requirements }) => requirements.map(({ id }) => id).sort();
const parentsOf = ({ requirements }) => Object.fromEntries(requirements.map(({ id, parents }) => [id, parents]));
const faultsOf = (analysis) => findingsOf(analysis).filter((each) => !/ info |uncovered|nothing-linked/.test(each));
const json = (needs) => JSON.stringify({ current_version: '2', versions: { 1: { needs: {} }, 2: { needs } } }, null, 2);

describe('SPHINX-002: needs', () => {
  const expected = {
    id: 'REQ_1',
    title: 'Title of it',
    statement: 'Call `stop`.',
    status: 'in_progress',
    ownFields: [{ name: 'safety', text: 'ASIL_B' }],
  };
  const options = ':status: in_progress\n:safety: ASIL_B\n:collapse: true';
  const written = { type: 'req', title: 'Title of it', content: 'Call ``stop``.', status: 'in_progress', lineno: 3 };

  it.each([
    ['a.rst', need('req', 'REQ_1', options, 'Call ``stop``.')],
    ['b.rst', need('req', 'REQ_1', options, 'Call ``stop``.').replaceAll('   ', '\t')],
    ['a.md', `\`\`\`{req} Title of it\n:id: REQ_1\n${options}\n\nCall \`stop\`.\n\`\`\`\n`],
    ['b.md', ':::{req} Title of it\n---\nid: REQ_1\nstatus: in_progress\nsafety: ASIL_B\n---\nCall `stop`.\n:::\n'],
    ['c.md', `\`\`\`{eval-rst}\n${need('req', 'REQ_1', options, 'Call ``stop``.')}\`\`\`\n`],
    ['needs.json', json({ REQ_1: { ...written, safety: 'ASIL_B', links_back: ['X'], tags: [] } })],
  ])('reads a need in %s', async (file, text) => {
    const analysis = await analyze({ [`docs/${file}`]: text });
    expect(analysis.requirements).toMatchObject([expected]);
    expect(faultsOf(analysis)).toEqual([]);
  });

  it('counts types by their names, titles and wording, unless the config lists them', async () => {
    const files = {
      'docs/conf.py': 'needs_types = [dict(directive="sy", title="System Requirement", prefix="SY_")]',
      'docs/a.rst': [
        need('sy', 'SY_1'),
        need('comp_req', 'comp_req__cart__adds'),
        need('rule', 'RULE_1', '', 'It shall stop.'),
        need('test_spec', 'TS_1', '', 'It shall be run.'),
        need('document', 'DOC_1'),
        need('comp', 'COMP_1'),
      ].join(''),
      'a.test.js': `it('adds (comp_req__cart__adds)', () => expect(add()).toBe(1));`,
    };
    const analysis = await analyze(files);
    expect(statesOf(analysis)).toEqual({ SY_1: 'uncovered', comp_req__cart__adds: 'tested', RULE_1: 'uncovered' });
    expect(findingsOf(analysis, 'left-out')).toEqual(['docs/a.rst:16 info left-out types']);
    expect(idsOf(await analyze(files, 'declarations: { types: [comp] }'))).toEqual(['COMP_1']);
  });

  it('gives a need with no ID the one that Sphinx-Needs does', async () => {
    // The SHA-1 of "abc" starts with a9993.
    expect(idsOf(await analyze({ 'docs/a.rst': '.. req:: abc\n' }))).toEqual(['R_A9993']);
  });

  it('declares nothing in examples and comments', async () => {
    const example = indented(need('req', 'REQ_9'));
    const analysis = await analyze({
      'docs/a.rst': `${need('req', 'REQ_1')}.. code-block:: rst\n\n${example}So::\n\n${example}..\n${example}`,
      'docs/b.md':
        '```{req} Two\n:id: REQ_2\n```\n\n````md\n```{req} No\n:id: REQ_8\n```\n````\n\n% ```{req} No\n% :id: REQ_7\n',
      'docs/c.md': '### REQ_3: Three\n\nIt must work.\n\n````\n```{req} No\n:id: REQ_6\n```\n````\n',
    });
    expect(idsOf(analysis)).toEqual(['REQ_1', 'REQ_2', 'REQ_3']);
    expect(faultsOf(analysis)).toEqual([]);
  });

  it('takes a need once from its source and a built needs.json, and applies needextend', async () => {
    const analysis = await analyze({
      'docs/a.rst': `${need('req', 'REQ_1')}.. needextend:: REQ_1\n   :status: deprecated\n`,
      'docs/needs.json': json({ REQ_1: written, REQ_2: written, REQ_3: { ...written, is_external: true } }),
    });
    expect(statesOf(analysis)).toEqual({ REQ_1: 'inactive', REQ_2: 'uncovered' });
    expect(faultsOf(analysis)).toEqual([]);
  });
});

describe('SPHINX-003: links', () => {
  it('takes links that go up, and nesting, as parents', async () => {
    const analysis = await analyze({
      'docs/a.rst': [
        need('req', 'REQ_1', ':links: SPEC_1'),
        indented(need('req', 'REQ_2', '', 'Inner words.')),
        need('req', 'REQ_3', ':derived_from: REQ_1[version==2],\n   REQ_2.a\n:blocks: REQ_4'),
        need('req', 'REQ_4', ':links: REQ_5'),
        need('req', 'REQ_5', ':links: REQ_4'),
        need('spec', 'SPEC_1', ':details: REQ_3\n:links: REQ_1; IMPL_1'),
        need('impl', 'IMPL_1'),
      ].join(''),
    });
    const parents = { REQ_1: [], REQ_2: ['REQ_1'], REQ_3: ['REQ_1', 'REQ_2'], REQ_4: [], REQ_5: [] };
    expect(parentsOf(analysis)).toEqual({ ...parents, SPEC_1: ['REQ_3', 'REQ_1'] });
    expect(analysis.requirements[0].statement).toBe('Some words.');
    expect(faultsOf(analysis)).toEqual([]);
  });

  it('follows a test case to its requirements, and takes no test case for proof', async () => {
    const analysis = await analyze({
      'docs/a.rst': [
        need('req', 'REQ_1'),
        need('req', 'REQ_2', ':verified_by: TC_1'),
        need('req', 'REQ_3'),
        need('test', 'TC_1', ':verifies: REQ_1\n:blocks: REQ_3'),
        need('test', 'TC_2', ':verifies: REQ_3\n:status: passed'),
      ].join(''),
      'test_a.py': '@pytest.mark.requirement("TC_1")\ndef test_adds():\n    assert add() == 1\n',
    });
    expect(statesOf(analysis)).toEqual({ REQ_1: 'tested', REQ_2: 'tested', REQ_3: 'uncovered' });
    expect(faultsOf(analysis)).toEqual([]);
  });
});

describe('SPHINX-004: what is not read', () => {
  it.each([
    ['one colon', 'a.rst', '.. req: Two\n   :id: REQ_2\n'],
    ['no space after the dots', 'a.rst', '..req:: Two\n   :id: REQ_2\n'],
    ['no blank line above', 'a.rst', 'Words.\n.. req:: Two\n   :id: REQ_2\n'],
    ['options that are not indented', 'a.rst', '.. req:: Two\n:id: REQ_2\n'],
    ['a blank line above the options', 'a.rst', '.. req:: Two\n\n   :id: REQ_2\n'],
    ['a need that is left open', 'a.md', '```{req} One\n:id: REQ_3\n\nWords.\n\n```{req} Two\n:id: REQ_2\n```\n'],
    [
      'code that is left open',
      'a.md',
      '```{req} One\n:id: REQ_3\n```\n```c\nint a;\n\n```{req} Two\n:id: REQ_2\n```\n',
    ],
  ])('reports a need that is hidden by %s', async (_, file, text) => {
    const analysis = await analyze({ 'docs/0.rst': need('req', 'REQ_1'), [`docs/${file}`]: text });
    expect(findingsOf(analysis, 'id-unread')).toEqual([expect.stringMatching(/^docs\/a.* error id-unread REQ_2$/)]);
  });

  it('reads or reports a need whichever character of its first line is lost', async () => {
    const text = need('req', 'REQ_2');
    const isAccountedFor = async (at) => {
      const analysis = await analyze({ 'docs/a.rst': need('req', 'REQ_1') + text.slice(0, at) + text.slice(at + 1) });
      expect(idsOf(analysis).includes('REQ_2') || findingsOf(analysis, 'id-unread').length > 0).toBe(true);
    };
    await fc.assert(fc.asyncProperty(fc.nat(text.indexOf(':id:')), isAccountedFor), { seed: 1, numRuns: 150 });
  });

  it('reports what only Sphinx can run, and a needs.json that is damaged', async () => {
    const analysis = await analyze({
      'docs/a.rst': `${need('req', 'REQ_1')}.. needimport:: ../b.json\n\n.. needextend:: type == "req"\n   :status: open\n`,
      'docs/needs.json': json({}).slice(0, -1),
    });
    expect(
      faultsOf(analysis)
        .map((each) => each.replace(/json:\d+/, 'json'))
        .sort(),
    ).toEqual([
      'docs/a.rst:6 warning need-unread ../b.json',
      'docs/a.rst:8 warning need-unread needextend',
      'docs/needs.json error file-unreadable docs/needs.json',
    ]);
  });
});

it('SPHINX-005: reports parents in other projects once, and a slip as an error', async () => {
  const analysis = await analyze({
    'docs/a.rst': need('req', 'SRS_1', ':satisfies: SYS_1, SYS_2') + need('req', 'SRS_2', ':satisfies: SYS_1, SRS_9'),
  });
  expect(parentsOf(analysis).SRS_1).toEqual(['SYS_1', 'SYS_2']);
  expect(faultsOf(analysis).sort()).toEqual([
    'docs/a.rst:3 warning id-external parents',
    'docs/a.rst:9 error id-unknown SRS_9',
  ]);
});

it('SPHINX-006: finds sources and their imports, and leaves out test data and built files', async () => {
  const repository = memoryRepository({
    'docs/conf.py': 'needs_import_keys = {"old": "/old/needs.json"}',
    'docs/sw/a.rst': `${need('req', 'REQ_1')}.. needimport:: old\n`,
    'docs/old/needs.json': json({ REQ_2: { type: 'req' } }),
    'public/needs.json': json({ REQ_1: { type: 'req' } }),
    'tests/data/a.rst': need('req', 'REQ_1'),
  });
  const loader = new Loader(repository, await loadConfig(repository, registry), new Map());
  expect(await sphinxNeeds.find(loader, (path) => !isSample(path))).toEqual(['docs/**/*.rst', 'docs/old/needs.json']);
});

it('SPHINX-005: reports what tests name outside the project once, and a slip as an error', async () => {
  const values = ['sw_req__adds', 'SCR-1, SCR-2', '::shop::Cart', 'sw_req__gone'];
  const tests = values.map(
    (value, at) => `TEST(A, T${at}) { RecordProperty("Verifies", "${value}"); EXPECT_TRUE(a()); }`,
  );
  const analysis = await analyze({ 'docs/a.rst': need('sw_req', 'sw_req__adds'), 'a_test.cpp': tests.join('\n') });
  expect(statesOf(analysis)).toEqual({ sw_req__adds: 'tested' });
  expect(faultsOf(analysis).sort()).toEqual([
    'a_test.cpp:2 warning id-external tests',
    'a_test.cpp:4 error id-unknown sw_req__gone',
  ]);
});
